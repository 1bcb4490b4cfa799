//! A form that is still open when the window closes, as the workspace stores it.

use serde::{Deserialize, Serialize};

use super::forms::OpenForm;
use super::{DiceScreen, Tab};
use crate::tray::setup::{self, Favourite};
use crate::tray::{DeckDesign, GameRoll, TableDraft};
use crate::ui::command::DiceForm;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnsavedForm {
    typed: Contents,
    as_opened: Contents,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Contents {
    Favourite(Option<usize>, Favourite),
    Game(Option<usize>, GameRoll),
    Table { name: String, text: String },
    Deck(Option<usize>, DeckDesign, [String; 3]),
}

impl Contents {
    fn of(form: &DiceForm) -> Self {
        match form.clone() {
            DiceForm::Favourite(index, favourite) => Self::Favourite(index, favourite),
            DiceForm::Game(index, game) => Self::Game(index, game),
            DiceForm::Table(TableDraft { name, text, .. }, _) => Self::Table { name, text },
            DiceForm::Deck(index, design, lists) => Self::Deck(index, design, lists),
        }
    }

    /// A table's name and text are typed over those of `draft`.
    fn into_form(self, mut draft: TableDraft) -> DiceForm {
        match self {
            Self::Favourite(index, favourite) => DiceForm::Favourite(index, favourite),
            Self::Game(index, game) => DiceForm::Game(index, game),
            Self::Table { name, text } => {
                (draft.name, draft.text) = (name, text);
                DiceForm::table(draft)
            }
            Self::Deck(index, design, lists) => DiceForm::Deck(index, design, lists),
        }
    }
}

impl DiceScreen {
    pub fn unsaved_form(&self) -> Option<UnsavedForm> {
        let open = self.form.as_ref().filter(|open| open.has_changes())?;
        Some(UnsavedForm { typed: Contents::of(&open.form), as_opened: Contents::of(&open.as_opened) })
    }

    pub fn reopen(&mut self, UnsavedForm { typed, as_opened }: UnsavedForm) {
        self.tab = match typed {
            Contents::Favourite(..) => Tab::Roll,
            Contents::Game(..) => Tab::Games,
            Contents::Table { .. } => Tab::Tables,
            Contents::Deck(..) => Tab::Decks,
        };
        let mut draft = TableDraft::default();
        if let Contents::Table { name, text } = &as_opened {
            self.tables.shelf = setup::all_tables(&self.folder, &self.setup.folders);
            // If its file has changed meanwhile, this is a new table, and cannot be saved over that one.
            draft = TableDraft::of(name, &self.tables.shelf).ok().filter(|it| it.text == *text).unwrap_or_default();
        }
        self.form = Some(OpenForm { form: typed.into_form(draft.clone()), as_opened: as_opened.into_form(draft) });
    }
}
