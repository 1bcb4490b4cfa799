//! Changes to the game at the table.

use super::TableScreen;
use super::dialogs::OpenDialog;
use crate::core::model::{Encounter, Rest};
use crate::error::Error;
use crate::text::capitalised;
use crate::tracker::{Command as Order, Game, Refusal, Rolled, Roller};
use crate::ui::command::{PartyState, TableCommand};

pub enum Setback {
    /// Nothing has changed.
    Refused(String),
    /// The game has gone on, but its file has not.
    NotSaved(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::NotSaved(error)
    }
}

fn refused(refusal: Refusal) -> Setback {
    Setback::Refused(capitalised(&refusal) + ".")
}

impl TableScreen {
    /// Returns the rolls that were made, for the history.
    pub fn apply(&mut self, command: TableCommand, encounter: &Encounter) -> Result<Vec<Rolled>, Setback> {
        self.dice.rolled.clear();
        self.dice.prompting = self.setup.prompting;
        match command {
            TableCommand::Do(order) => {
                self.session.run(&order, &mut self.dice).map_err(refused)?;
                if matches!(order, Order::Next { .. } | Order::Previous { .. } | Order::Start) {
                    (self.sheet, self.list.member) = Default::default();
                }
                self.game_changed(None);
                self.session.save()?;
            }
            TableCommand::OfferEncounter if self.session.game().order().is_empty() => {
                self.begin(encounter, PartyState::Fresh)?
            }
            TableCommand::OfferEncounter => self.dialog = Some(OpenDialog::NewGame),
            TableCommand::Begin(party) => self.begin(encounter, party)?,
            TableCommand::BeginEmpty => self.begin(&Encounter::default(), PartyState::Fresh)?,
            TableCommand::TakeOver(game) => self.put_on_the_table(*game)?,
            TableCommand::Open(dialog) => self.dialog = Some(OpenDialog::new(dialog, self.session.game())),
            TableCommand::Set(setup) => {
                self.setup = setup;
                self.bar.read_again();
            }
            TableCommand::Roll { title, roll } => self.sheet.rolls.roll(&mut self.dice, title, &roll),
        }
        Ok(std::mem::take(&mut self.dice.rolled))
    }

    fn begin(&mut self, encounter: &Encounter, party: PartyState) -> Result<(), Setback> {
        let before = match party {
            PartyState::Fresh => None,
            PartyState::AsTheyAre => Some(self.session.game().clone()),
            PartyState::AfterAShortRest => Some(
                self.session.game().after(&Order::Rest(Rest::ShortRest), &mut Roller::middling()).map_err(refused)?.0,
            ),
        };
        let game = Game::of(encounter, before.as_ref(), &mut self.dice).map_err(refused)?;
        self.put_on_the_table(game)
    }

    fn put_on_the_table(&mut self, game: Game) -> Result<(), Setback> {
        self.session.begin(game);
        // These are the table's own bookkeeping, and would crowd the history.
        self.dice.rolled.clear();
        (self.list, self.forecast, self.sheet) = Default::default();
        self.game_changed(None);
        Ok(self.session.save()?)
    }

    pub fn step_in_time(&mut self, back: bool) -> Result<(), Error> {
        let stepped = if back { self.session.undo() } else { self.session.redo() };
        let Ok(news) = stepped else { return Ok(()) };
        self.game_changed(Some(news));
        self.session.save()
    }

    /// Drops all that was worked out for the game as it was.
    fn game_changed(&mut self, news: Option<String>) {
        self.stop_aiming();
        (self.listings, self.suggested) = Default::default();
        self.bar.news = news;
        self.bar.read_again();
        self.sheet.search_again();
        let game = self.session.game();
        self.prompts.follow(game);
        self.list.follow(game);
    }
}
