//! Shows what was read, with what will and will not be played, and lets the user pick what to take.

use std::collections::HashSet;
use std::sync::Arc;

use eframe::egui::{Button, Checkbox, Context, Id, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::mending::{Mending, what_is_played};
use super::outcome::{self, place_of, things};
use super::step::{Choice, default_button, step};
use crate::core::model::Creature;
use crate::library::import::{Clash, Haul, Skipped};
use crate::library::{Library, Source};
use crate::store::name_key;
use crate::text::{figures, stat_block};
use crate::ui::command::{Commands, LibraryCommand, Thing};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, button, fields, focus};

const ROW_HEIGHT: f32 = 26.0;
/// The title, the buttons and the margins around the dialog.
const CHROME_HEIGHT: f32 = 190.0;
const TALLEST: f32 = 680.0;

pub struct Preview {
    rows: Vec<Row>,
    skipped: Vec<Skipped>,
    shown: Shown,
    query: String,
    clash: Clash,
    /// The pasted text, which the user can go back and mend.
    text: Option<String>,
    /// An ability of the creature that is shown.
    mending: Option<Mending>,
}

struct Row {
    thing: Thing,
    name_key: String,
    is_taken: bool,
    /// Whose name it has, if that is taken.
    namesake: Option<Source>,
    /// It is a newer sheet of a hero in the library.
    is_an_update: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shown {
    Row(usize),
    Skipped,
}

impl Preview {
    pub fn new(haul: Haul, library: &Library, text: Option<String>) -> Self {
        let own: HashSet<_> = things(&library.clashes(&haul)).map(|thing| place_of(&thing)).collect();
        let row = |thing: Thing| Row {
            name_key: name_key(thing.name()),
            is_taken: true,
            is_an_update: matches!(&thing, Thing::Creature(it) if library.earlier_import(it).is_some()),
            namesake: match &thing {
                Thing::Creature(it) if library.earlier_import(it).is_some() => None,
                Thing::Creature(it) if library.would_hide_bundled(it) => Some(Source::Bundled),
                Thing::Pack(_) => None,
                _ => own.contains(&place_of(&thing)).then_some(Source::Own),
            },
            thing,
        };
        let rows = things(&haul).map(row).collect();
        Self {
            rows,
            skipped: haul.skipped,
            shown: Shown::Row(0),
            query: String::new(),
            clash: Clash::NumberAll,
            text,
            mending: None,
        }
    }

    pub fn show(&mut self, ctx: &Context, commands: &mut Commands) -> Option<Choice> {
        let tallest = (ctx.content_rect().height() - CHROME_HEIGHT).clamp(160.0, TALLEST);
        if self.mending.is_some() {
            self.mend(ctx, tallest);
            return None;
        }
        let has_list = self.rows.len() + self.skipped.len() > 1;
        let namesakes: Vec<_> = self.rows.iter().filter(|row| row.is_taken).filter_map(|row| row.namesake).collect();
        step(ctx, "Import", if has_list { 1080.0 } else { 820.0 }, |ui| {
            let clash_row = if namesakes.is_empty() { 0.0 } else { theme::CONTROL_HEIGHT + theme::GAP };
            let height = tallest - clash_row;
            let weights = &[0.8, 1.3, 0.85][usize::from(!has_list)..];
            widgets::columns(ui, weights, |ui, column| {
                ui.set_height(height);
                match column + usize::from(!has_list) {
                    0 => self.list(ui),
                    1 => self.scrolling(ui, |ui| self.sheet(ui)),
                    _ => {
                        self.mending = self.scrolling(ui, |ui| {
                            self.creature().and_then(|it| Some(Mending::new(it, what_is_played(ui, it)?)))
                        })
                    }
                }
            });
            if !namesakes.is_empty() {
                self.clash_choice(ui, &namesakes);
            }
            let mut next = None;
            widgets::button_row(ui, |ui| next = self.buttons(ui, commands));
            next
        })
    }

    /// Closing this dialog goes back to the preview.
    fn mend(&mut self, ctx: &Context, height: f32) {
        let (Some(mending), Shown::Row(index)) = (&mut self.mending, self.shown) else { return };
        let stays_open = widgets::dialog(ctx, "Mend an ability", 980.0, |ui| {
            mending.show(ui, height);
            widgets::button_row(ui, |ui| {
                if ui.add_enabled_ui(mending.can_be_kept(), |ui| widgets::primary(ui, "Keep", 96.0)).inner.clicked() {
                    self.rows[index].thing = Thing::Creature(mending.mended());
                    ui.close();
                }
                if button(ui, "", "Cancel").clicked() {
                    ui.close();
                }
            });
        });
        self.mending.take_if(|_| !stays_open);
    }

    /// Each row keeps its own place in the scroll.
    fn scrolling<R>(&self, ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let name = if let Shown::Row(index) = self.shown { index.to_string() } else { String::new() };
        widgets::scrolling(ui, &name, contents)
    }

    fn thing(&self) -> Option<&Thing> {
        let Shown::Row(index) = self.shown else { return None };
        self.rows.get(index).map(|row| &row.thing)
    }

    fn creature(&self) -> Option<&Arc<Creature>> {
        if let Thing::Creature(creature) = self.thing()? { Some(creature) } else { None }
    }

    fn sheet(&self, ui: &mut Ui) {
        let groups = match self.thing() {
            None => return outcome::problems(ui, &self.skipped),
            Some(Thing::Creature(creature)) => return widgets::stat_block::show(ui, creature),
            Some(Thing::Pack(pack)) => return crate::ui::library::packs::arriving(ui, pack),
            Some(Thing::Party(party)) => &party.members,
            Some(Thing::Encounter(encounter)) => &encounter.groups,
        };
        widgets::card(ui, palette(ui).card, |ui| {
            widgets::clipped(ui, theme::strong(self.thing().map_or("", Thing::name)));
            for group in groups {
                widgets::figure_row(ui, &group.creature.name, &format!("×{}", group.count));
            }
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        fields::search(ui, "Search these", &mut self.query);
        let query = name_key(&self.query);
        let matching: Vec<_> = (0..self.rows.len()).filter(|&at| self.rows[at].name_key.contains(&query)).collect();
        let taken = matching.iter().filter(|&&at| self.rows[at].is_taken).count();
        let mut takes_all = taken == matching.len() && taken > 0;
        let label = format!("All {}", figures::grouped(matching.len() as u64));
        let all = Checkbox::new(&mut takes_all, label).indeterminate((1..matching.len()).contains(&taken));
        if ui.add_enabled(!matching.is_empty(), all).changed() {
            matching.iter().for_each(|&at| self.rows[at].is_taken = takes_all);
        }
        if !self.skipped.is_empty() {
            let label = format!("{} could not be read", figures::grouped(self.skipped.len() as u64));
            let text = RichText::new(format!("{} {label}", icons::WARNING)).color(palette(ui).bad);
            if ui.add(Button::selectable(self.shown == Shown::Skipped, text)).accessible_name(label).clicked() {
                self.shown = Shown::Skipped;
            }
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, matching.len(), |ui, visible| {
            focus::kept_in_sight(ui, |ui| {
                for &index in &matching[visible] {
                    let row = UiBuilder::new().scope_id(Id::unique(("imported", index)));
                    ui.scope_builder(row, |ui| self.row(ui, index));
                }
            });
        });
    }

    fn row(&mut self, ui: &mut Ui, index: usize) {
        let Row { thing, is_taken, namesake, .. } = &mut self.rows[index];
        let rank = match thing {
            Thing::Creature(creature) => stat_block::rank(creature),
            Thing::Pack(_) => "Pack".to_owned(),
            Thing::Party(_) => "Party".to_owned(),
            Thing::Encounter(_) => "Encounter".to_owned(),
        };
        let name = thing.name();
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        let pick = |ui: &mut Ui| {
            ui.scope(|ui| {
                ui.spacing_mut().interact_size = vec2(20.0, 20.0);
                ui.add(Checkbox::without_text(is_taken)).accessible_name(format!("Take {name}"));
            });
            ui.add(Button::selectable(self.shown == Shown::Row(index), name).truncate()).clicked()
        };
        let remarks = |ui: &mut Ui| {
            ui.add_space(theme::GAP);
            ui.label(theme::small(rank));
            if namesake.is_some() {
                ui.label(theme::small("name taken").color(palette(ui).accent));
            }
        };
        if widgets::split(ui, ROW_HEIGHT, pick, remarks).0 {
            self.shown = Shown::Row(index);
        }
    }

    fn clash_choice(&mut self, ui: &mut Ui, namesakes: &[Source]) {
        let (owner, replace) = match [Source::Own, Source::Bundled].map(|source| namesakes.contains(&source)) {
            [true, false] => ("Your library has", "Replace mine"),
            [true, true] => ("Your library has", "Use the new ones instead"),
            [false, _] => ("Augury comes with", "Use mine instead"),
        };
        ui.horizontal(|ui| {
            ui.set_min_height(theme::CONTROL_HEIGHT);
            ui.label(match self.rows.len() {
                1 => format!("{owner} this name already."),
                _ => format!("{owner} {} of these names already.", figures::grouped(namesakes.len() as u64)),
            });
            ui.radio_value(&mut self.clash, Clash::NumberAll, "Keep both").tip("The new one gets a number.");
            ui.radio_value(&mut self.clash, Clash::Replace, replace).tip(
                "The new one takes the other's place in the list. Encounters follow it if the other was yours, and \
                keep the other if it came with Augury.",
            );
            if self.rows.len() > 1 && button(ui, "", "Leave those out").clicked() {
                self.rows.iter_mut().for_each(|row| row.is_taken &= row.namesake.is_none());
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui, commands: &mut Commands) -> Option<Choice> {
        let taken = self.rows.iter().filter(|row| row.is_taken).count();
        let label = match self.rows.len() {
            1 if self.rows[0].is_an_update => "Update, and keep my tactics".to_owned(),
            1 => "Add to the library".to_owned(),
            _ => format!("Add {} to the library", figures::grouped(taken as u64)),
        };
        if ui.add_enabled_ui(taken > 0, |ui| default_button(ui, &label, 160.0)).inner {
            return Some(Choice::Store(self.taken(), self.clash));
        }
        if button(ui, "", "Cancel").clicked() {
            ui.close();
        }
        if let Some(creature) = self.creature().cloned() {
            let label = if self.rows.len() == 1 { "Open in the editor" } else { "Edit only this one" };
            if button(ui, icons::PENCIL_SIMPLE, label).clicked() {
                commands.push(LibraryCommand::Draft(creature).into());
                ui.close();
            }
        }
        let goes_back = self.text.is_some() && button(ui, icons::CLIPBOARD_TEXT, "Change the text").clicked();
        self.text.take_if(|_| goes_back).map(Choice::Retype)
    }

    fn taken(&self) -> Haul {
        let mut haul = Haul::default();
        for row in self.rows.iter().filter(|row| row.is_taken) {
            match row.thing.clone() {
                Thing::Creature(creature) => haul.creatures.push(creature),
                Thing::Pack(pack) => haul.packs.push(pack),
                Thing::Party(party) => haul.parties.push(party),
                Thing::Encounter(encounter) => haul.encounters.push(encounter),
            }
        }
        haul
    }
}
