//! The editor's forms. They change a creature in place, so a part that they cannot show is never lost.

mod abilities;
mod aim;
mod basics;
mod build;
mod catalogue;
mod checks;
mod defences;
mod effects;
pub mod entry;
mod features;
mod kit;
pub mod lists;
mod modifiers;
mod phases;
mod spells;
mod tactics;
mod templates;
mod timing;
mod triggers;
mod upcasting;

use eframe::egui::Ui;

use crate::core::model::{Creature, Flaw, Side, Variables, Word, words};
use crate::dice::{DiceError, Formula};
use crate::library::Library;
use crate::text::capitalised;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, fields};
pub use abilities::one_ability;

words! {
    #[derive(Default)]
    pub enum Tab {
        #[default]
        Build = "Build",
        Basics = "Basics",
        Attacks = "Attacks",
        Triggers = "Triggers",
        Defences = "Defences",
        Features = "Features",
        Spells = "Spells",
        Phases = "Phases",
        Tactics = "Tactics",
    }
}

#[derive(Default)]
pub struct Form {
    tab: Tab,
    focus_name: bool,
    feature_query: String,
    spell_search: spells::SpellSearch,
}

impl Form {
    pub fn start_naming(&mut self) {
        (self.tab, self.focus_name) = (Tab::Build, true);
    }

    /// Forgets what was searched for, when another creature is opened.
    pub fn start_afresh(&mut self) {
        *self = Self { tab: self.tab, ..Self::default() };
    }

    /// Returns the creature as edited, if it was. A built hero's figures are worked out again.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        creature: &Creature,
        flaw: Option<&Flaw>,
        library: &Library,
    ) -> Option<Creature> {
        let offer = library.content().on_offer(creature.rules);
        let offered = || Tab::ALL.iter().copied().filter(|&tab| tab != Tab::Build || creature.recipe.is_some());
        let shown = offered().find(|&tab| tab == self.tab).unwrap_or(Tab::Basics);
        let mut tab = shown;
        widgets::tabs(ui, &mut tab, offered().map(|tab| (tab, tab.name())));
        if tab != shown {
            self.tab = tab;
        }
        let mut edited = creature.clone();
        edited.recipe.iter_mut().for_each(|recipe| build::overrides(ui, recipe, creature));
        let is_shown_in_place = |flaw: &&Flaw| match tab {
            Tab::Build | Tab::Basics => flaw.field == "name",
            Tab::Attacks | Tab::Triggers => {
                creature.abilities.iter().any(|it| it.name == flaw.field && it.on.is_some() == (tab == Tab::Triggers))
            }
            Tab::Phases => phases::shows(creature, flaw),
            _ => false,
        };
        if let Some(flaw) = flaw.filter(|flaw| !is_shown_in_place(flaw)) {
            widgets::problem(ui, &capitalised(&flaw.to_string()));
        }
        widgets::scrolling(ui, tab.name(), |ui| match tab {
            Tab::Build => build::show(ui, &mut edited, offer, flaw, std::mem::take(&mut self.focus_name)),
            Tab::Basics => basics::show(ui, &mut edited, flaw, std::mem::take(&mut self.focus_name)),
            Tab::Attacks => abilities::show(ui, &mut edited, offer, flaw),
            Tab::Triggers => abilities::show_triggers(ui, &mut edited, offer, flaw),
            Tab::Phases => phases::show(ui, &mut edited, offer, flaw),
            Tab::Defences => defences::show(ui, &mut edited),
            Tab::Features => features::show(ui, &mut edited, library, &mut self.feature_query),
            Tab::Spells => spells::show(ui, &mut edited, offer, &mut self.spell_search),
            Tab::Tactics => tactics::show(ui, &mut edited),
        });
        (edited != *creature).then(|| library.follow_edit(creature, edited))
    }
}

/// A new creature can fight at once.
pub fn newcomer(name: String, side: Side) -> Creature {
    Creature { ac: 12, hp: 20, abilities: vec![templates::plain_attack("Strike")], ..Creature::blank(name, side) }
}

fn section<R>(ui: &mut Ui, caption: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    widgets::card(ui, palette(ui).panel, |ui| {
        ui.label(theme::caption(caption));
        ui.push_id(caption, contents).inner
    })
}

/// A row of inputs, each under its label.
fn row(ui: &mut Ui, labels: &[&str], mut input: impl FnMut(&mut Ui, usize, &str)) {
    widgets::columns(ui, &vec![1.0; labels.len()], |ui, index| {
        fields::labelled(ui, labels[index], |ui| input(ui, index, labels[index]))
    });
}

/// The commonest variables, as they are shown and typed.
const VARIABLES_IN_WORDS: [(&str, &str); 4] = [
    ("spell_dc", "spell DC"),
    ("spell_attack", "spell attack"),
    ("spell_mod", "casting modifier"),
    ("pb", "proficiency"),
];

/// Dice or a number. A mistake in it shows as it is typed.
fn formula(ui: &mut Ui, name: &str, value: &mut Formula, variables: &Variables) -> bool {
    let show = |formula: &Formula| {
        VARIABLES_IN_WORDS
            .iter()
            .fold(formula.text().to_owned(), |text, (variable, words)| text.replace(variable, words))
    };
    let read = |text: &str| {
        let formula: Formula = text.parse().map_err(|error: DiceError| error.problem().to_owned())?;
        variables.fold(&formula).map(|_| formula).map_err(|_| "dice such as 2d6 + 3, or a number".to_owned())
    };
    // What it holds may read a number that only its user will have.
    let (held, held_text) = (value.clone(), show(value));
    fields::parsed(ui, name, value, show, |text| {
        let spelled = |text: String, (variable, words): &(&str, &str)| text.replace(&words.to_lowercase(), variable);
        if text == held_text {
            return Ok(held.clone());
        }
        read(text).or_else(|_| read(&VARIABLES_IN_WORDS.iter().fold(text.to_lowercase(), spelled)))
    })
}

/// A whole number that may be left empty.
fn optional<T>(ui: &mut Ui, name: &str, value: &mut Option<T>, range: std::ops::RangeInclusive<T>)
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display,
{
    let show = |value: &Option<T>| value.as_ref().map(T::to_string).unwrap_or_default();
    fields::parsed(ui, name, value, show, |text| {
        (!text.trim().is_empty()).then(|| fields::read_whole(text, &range)).transpose()
    });
}
