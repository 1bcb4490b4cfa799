//! The Removed screen: what was deleted, replaced or closed unsaved, and a way back.

use std::collections::HashMap;
use std::time::Duration;

use eframe::egui::{Label, ScrollArea, Ui};

use super::command::{Command, Commands};
use super::memo::Memo;
use super::theme::{self, icons, palette};
use super::widgets::{self, button, card, clipped, fields, focus};
use crate::campaign::Campaign;
use crate::core::model::{Creature, Encounter};
use crate::core::sim::Day;
use crate::library::{PackFile, PackedEntry, Party, rank};
use crate::store::{self, Content, Entry, Reason, Removed, Stored};
use crate::text::entry::subtitle;
use crate::text::{advice, counted};
use crate::tray::setup::Favourite;
use crate::tray::{Deck, GameRoll};

const TEXT_HEIGHT: f32 = 40.0;

#[derive(Default)]
pub struct RemovedScreen {
    query: String,
    entries: Memo<(), Vec<Entry>>,
    found: Memo<String, Vec<Entry>>,
    /// Of the entries that have been on screen, since each takes reading a file.
    summaries: HashMap<Entry, Option<String>>,
}

impl RemovedScreen {
    pub fn list_changed(&mut self) {
        self.entries.forget();
        self.found.forget();
    }

    pub fn show(&mut self, ui: &mut Ui, removed: &Removed, commands: &mut Commands) {
        let entries = self.entries.get((), || removed.entries());
        widgets::page(ui, |ui| {
            widgets::header(ui, "Recently removed", |_| {});
            let promise =
                format!("Whatever you delete, replace or close unsaved waits here for {} days.", Removed::DAYS_KEPT);
            if entries.is_empty() {
                return widgets::empty_state(ui, icons::TRASH, &format!("Nothing has been removed.\n{promise}"));
            }
            ui.add(Label::new(theme::dim(promise)).wrap());
            fields::search(ui, "Search what was removed", &mut self.query);
            let text_of = |entry: &Entry| format!("{} {}", entry.header.name, kind(entry).1);
            let found = self.found.get(self.query.clone(), || rank(&self.query, entries.iter().cloned(), text_of));
            if found.is_empty() {
                return widgets::empty_state(ui, icons::MAGNIFYING_GLASS, "Nothing here has that name.");
            }
            ui.spacing_mut().item_spacing.y = theme::GAP;
            let height = TEXT_HEIGHT + theme::surface(palette(ui).panel).total_margin().sum().y;
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, found.len(), |ui, visible| {
                focus::paged(ui, |ui| {
                    for index in visible {
                        let summary = self.summaries.entry(found[index].clone()).or_insert_with_key(summary);
                        ui.push_id(index, |ui| row(ui, &found[index], summary.as_deref(), commands));
                    }
                });
            });
        });
    }
}

fn row(ui: &mut Ui, entry: &Entry, summary: Option<&str>, commands: &mut Commands) {
    let ((icon, kind), name) = (kind(entry), &entry.header.name);
    let story = format!("{kind} · {} {}", reason(entry), ago(entry.removed_at.elapsed().unwrap_or_default()));
    let story = summary.map_or(story.clone(), |summary| format!("{story} · {summary}"));
    let words = |ui: &mut Ui| {
        ui.label(theme::dim(icon).size(22.0));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            clipped(ui, theme::strong(if name.trim().is_empty() { "Unnamed" } else { name }));
            clipped(ui, theme::small(story));
        });
    };
    let bring_back =
        |ui: &mut Ui| button(ui, icons::ARROW_U_UP_LEFT, "Bring back").accessible_name(format!("Bring back {name}"));
    if card(ui, palette(ui).panel, |ui| widgets::split(ui, TEXT_HEIGHT, words, bring_back).1).clicked() {
        commands.push(Command::BringBack(entry.clone()));
    }
}

/// What tells one version from another.
fn summary(entry: &Entry) -> Option<String> {
    match &entry.header.content {
        Content::File(place) => Some(place.display().to_string()),
        Content::Kind(kind) => match kind.as_str() {
            Creature::KIND => entry.load().ok().map(|it: Creature| format!("AC {}, {} HP", it.ac, it.hp)),
            Party::KIND => entry.load().ok().map(|it: Party| advice::roll_call(it.members.iter())),
            Encounter::KIND => entry.load().ok().as_ref().map(advice::monsters).filter(|it| !it.is_empty()),
            PackedEntry::KIND => {
                entry.load().ok().map(|it: PackedEntry| format!("{} in {}", subtitle(&it.entry), it.pack))
            }
            PackFile::KIND => entry
                .load()
                .ok()
                .map(|it: PackFile| format!("{} in it", counted(it.contents().count() as u64, "thing"))),
            Favourite::KIND => entry.load().ok().map(|it: Favourite| it.expression),
            GameRoll::KIND => entry.load().ok().map(|it: GameRoll| it.dice),
            _ => None,
        },
    }
}

/// An icon and a word.
fn kind(entry: &Entry) -> (&'static str, &'static str) {
    let Content::Kind(kind) = &entry.header.content else { return (icons::FILE, "File") };
    match kind.as_str() {
        Creature::KIND => (icons::USER, "Creature"),
        PackedEntry::KIND => (icons::SCROLL, "Entry"),
        PackFile::KIND => (icons::BOOKS, "Pack"),
        Party::KIND => (icons::USERS, "Party"),
        Encounter::KIND => (icons::SWORD, "Encounter"),
        Campaign::KIND => (icons::MAP, "Campaign"),
        Day::KIND => (icons::SUN_HORIZON, "Adventuring day"),
        Favourite::KIND => (icons::STAR, "Favourite roll"),
        GameRoll::KIND => (icons::DICE_FIVE, "Game roll"),
        Deck::KIND => (icons::CARDS, "Deck"),
        store::GAME => (icons::LIST_NUMBERS, "Game"),
        _ => (icons::FILE, "File"),
    }
}

fn reason(entry: &Entry) -> &'static str {
    match entry.header.reason {
        Reason::Deleted => "deleted",
        Reason::Replaced => "replaced",
        Reason::Closed => "closed unsaved",
        Reason::Finished => "finished",
        Reason::SecondWindow => "saved from a second window",
    }
}

fn ago(age: Duration) -> String {
    let minutes = age.as_secs() / 60;
    let units = [(minutes / (24 * 60), "day"), (minutes / 60, "hour"), (minutes, "minute")];
    let largest = units.into_iter().find(|&(count, _)| count > 0);
    largest.map_or("just now".to_owned(), |(count, unit)| format!("{} ago", counted(count, unit)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_is_told_in_its_largest_unit() {
        let told = [59, 60, 7_300, 90_000].map(|seconds| ago(Duration::from_secs(seconds)));
        assert_eq!(told, ["just now", "1 minute ago", "2 hours ago", "1 day ago"]);
    }
}
