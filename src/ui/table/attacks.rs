//! A creature's attacks and other harmful actions, a line for each.

use eframe::egui::{Label, Ui};

use crate::core::model::{Creature, Section};
use crate::library::catalog;
use crate::text::rollable::{self, Roll};
use crate::text::stat_block::{Entry, StatBlock};
use crate::ui::theme;
use crate::ui::widgets::stat_block::Clicked;
use crate::ui::widgets::{self, chip};

/// The rest are in the stat block, which a longer list would push out of sight.
const MOST_LINES: usize = 6;
const ROUTINES: [&str; 2] = ["Multiattack", "Extra Attack"];
const LONGEST_ROUTINE: usize = 160;
const LINE: f32 = 22.0;

pub struct Attacks {
    multiattack: Option<String>,
    lines: Vec<Line>,
}

struct Line {
    entry: Entry,
    /// Its bonus to hit and its dice, each with its label.
    rolls: Vec<(String, Roll)>,
}

impl Attacks {
    pub fn of(creature: &Creature) -> Self {
        let sections = StatBlock::of(creature, catalog()).sections.into_iter();
        let entries = sections.filter(|(section, _)| *section != Section::Traits).flat_map(|(_, entries)| entries);
        let (routines, others): (Vec<_>, Vec<_>) =
            entries.partition(|it| ROUTINES.iter().any(|name| it.title.starts_with(name)));
        Self {
            multiattack: routines.first().map(|it| widgets::cut(&it.text, LONGEST_ROUTINE)),
            lines: others.into_iter().filter_map(Line::of).take(MOST_LINES).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Clicked> {
        if let Some(multiattack) = &self.multiattack {
            ui.add(Label::new(theme::small(multiattack)).wrap());
        }
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = LINE;
            self.lines.iter().filter_map(|line| line.show(ui)).last()
        })
        .inner
    }
}

impl Line {
    fn of(entry: Entry) -> Option<Self> {
        let found = rollable::find(&entry.text);
        let labelled = |(range, roll): &(std::ops::Range<usize>, Roll)| {
            let has_more = matches!(roll, Roll::Dice(parts) if parts.len() > 1);
            (format!("{}{}", &entry.text[range.clone()], if has_more { " + …" } else { "" }), roll.clone())
        };
        let hit = found.iter().find(|(_, roll)| matches!(roll, Roll::D20(_)));
        let dice = found.iter().find(|(_, roll)| matches!(roll, Roll::Dice(_)));
        let rolls: Vec<_> = hit.into_iter().chain(dice).map(labelled).collect();
        (!rolls.is_empty()).then_some(Self { entry, rolls })
    }

    fn show(&self, ui: &mut Ui) -> Option<Clicked> {
        let title = &self.entry.title;
        let name = |ui: &mut Ui| ui.add(Label::new(title).show_tooltip_when_elided(false)).on_hover_text(self.words());
        let (_, clicked) = widgets::split(ui, LINE, name, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let mut is_clicked =
                |label: &str| chip(ui, label, false).accessible_name(format!("{title}: {label}")).clicked();
            self.rolls.iter().rev().filter(|(label, _)| is_clicked(label)).last()
        });
        clicked.map(|(_, roll)| Clicked { title: title.clone(), roll: roll.clone() })
    }

    fn words(&self) -> String {
        format!("{}. {}", self.entry.title, self.entry.text)
    }
}
