//! An action that has been picked, while its targets are clicked.

use eframe::egui::{Label, Modifiers, RichText, Ui};

use super::TableScreen;
use super::controls::{name_and_figures, small_button};
use crate::core::rules::d20::Edge;
use crate::text::{counted, figures, join_with};
use crate::tracker::{Act, Action, Aiming, Answer, Casting, Command as Order, Extent, Game, Id, Play, Warning};
use crate::ui::command::Commands;
use crate::ui::theme::table::{CONTROL, TEXT, TIGHT_GAP};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, Tip, chip};

/// A larger mob is offered these counts, and then all of it.
const MOST_COUNTS: usize = 20;

pub struct Aim {
    purpose: Purpose,
    /// A creature is here once for each strike or ray that it takes.
    pub targets: Vec<Id>,
    /// It was picked by its number, which still stands in the command bar.
    pub is_typed: bool,
}

enum Purpose {
    Use(Use),
    /// Whom an aura catches.
    Answer {
        prompt: usize,
        question: usize,
        text: String,
    },
}

struct Use {
    action: Action,
    casting: Casting,
    /// Those of a mob who could do it, of whom the first `count` do.
    able: Vec<Id>,
    count: usize,
    extent: Extent,
    edge: Option<Edge>,
}

impl Use {
    fn actors(&self) -> &[Id] {
        &self.able[..self.count]
    }

    fn play(&self, targets: &[Id]) -> Play {
        Play { extent: self.extent, edge: self.edge, ..Play::of(self.casting.what.clone(), targets.to_vec()) }
    }
}

impl Aim {
    /// On a mob's turn, all of it that has yet to act makes an attack. Anything else is done by one.
    pub fn action(game: &Game, actor: Id, action: &Action) -> Self {
        let (casting, able) = (action.usual().clone(), game.ready_with(actor));
        let has_the_turn = game.current().is_some_and(|it| game.mob_of(actor).iter().any(|other| other.id == it.id));
        let is_an_attack = action.spell_level.is_none() && casting.is_an_attack;
        let count = if has_the_turn && is_an_attack { able.len() } else { 1 };
        Self::new(Purpose::Use(Use { action: action.clone(), casting, able, count, extent: Extent::Whole, edge: None }))
    }

    pub fn answer(prompt: usize, question: usize, text: &str) -> Self {
        Self::new(Purpose::Answer { prompt, question, text: text.to_owned() })
    }

    fn new(purpose: Purpose) -> Self {
        Self { purpose, targets: Vec::new(), is_typed: false }
    }

    pub fn is_of(&self, action: &Action) -> bool {
        matches!(&self.purpose, Purpose::Use(it) if it.action == *action)
    }

    fn aiming(&self) -> Aiming {
        match &self.purpose {
            Purpose::Use(it) => it.casting.aiming,
            Purpose::Answer { .. } => Aiming::Area,
        }
    }

    /// Whether there is a slot to pick, or a number of a mob.
    fn has_options(&self) -> bool {
        matches!(&self.purpose, Purpose::Use(it) if it.action.castings.len() > 1 || it.able.len() > 1)
    }

    pub fn warnings(&self, game: &Game) -> Vec<Warning> {
        match &self.purpose {
            Purpose::Use(it) => game.warnings(it.actors(), &it.play(&self.targets)),
            Purpose::Answer { .. } => Vec::new(),
        }
    }

    /// Its warnings have been in view, so this goes ahead in spite of them.
    pub fn order(&self, game: &Game) -> Order {
        match &self.purpose {
            Purpose::Use(it) => {
                let play = Play { anyway: !self.warnings(game).is_empty(), ..it.play(&self.targets) };
                Order::On(it.actors().to_vec(), Act::Play(play))
            }
            &Purpose::Answer { prompt, question, .. } => {
                let answer = if self.targets.is_empty() { Answer::No } else { Answer::On(self.targets.clone()) };
                Order::Answer { prompt, question, answer }
            }
        }
    }

    /// Returns whether it now has all its targets.
    fn take(&mut self, clicked: &[Id], modifiers: Modifiers) -> bool {
        let first = clicked.iter().take(1);
        match self.aiming() {
            Aiming::Nobody => false,
            Aiming::One => {
                self.targets = first.copied().collect();
                true
            }
            Aiming::Strikes(most) => {
                self.targets.truncate(usize::from(most).saturating_sub(1));
                self.targets.extend(first);
                !modifiers.any() || self.targets.len() == usize::from(most)
            }
            aiming @ (Aiming::Several(_) | Aiming::Area) => {
                let new = Vec::from_iter(clicked.iter().filter(|id| !self.targets.contains(id)));
                if new.is_empty() && !modifiers.shift {
                    self.targets.retain(|id| !clicked.contains(id));
                }
                self.targets.extend(new);
                matches!(aiming, Aiming::Several(most) if self.targets.len() == usize::from(most))
            }
        }
    }

    fn instruction(&self) -> String {
        match self.aiming() {
            Aiming::Nobody => "It needs no target. Enter plays it.".to_owned(),
            Aiming::One | Aiming::Strikes(1) => "Click its target.".to_owned(),
            Aiming::Strikes(most) => {
                format!("Click the target of all {most}, or Shift-click to give out one at a time.")
            }
            Aiming::Several(most) => format!("Click {}, or fewer and press Enter.", counted(most, "target")),
            Aiming::Area => "Click those it catches, then press Enter. Shift-click takes a range.".to_owned(),
        }
    }

    /// Returns whether it goes on being aimed.
    pub fn show(&mut self, ui: &mut Ui, game: &Game, commands: &mut Commands) -> bool {
        let warnings = self.warnings(game);
        let (title, summary, verb) = match &self.purpose {
            Purpose::Use(it) => {
                let who = if let &[only] = it.actors() {
                    game.name_of(only).to_owned()
                } else {
                    format!("{} of them", it.count)
                };
                let verb = if warnings.is_empty() { "Play" } else { "Play anyway" };
                (format!("{who}: {}", it.action.name), it.casting.summary.as_str(), verb)
            }
            Purpose::Answer { text, .. } => (text.clone(), "", "Apply"),
        };
        let heading = |ui: &mut Ui| {
            ui.label(name_and_figures(ui, (&title, theme::bold(theme::BODY)), summary, ui.available_width()))
        };
        let (_, is_cancelled) = widgets::split(ui, CONTROL, heading, |ui| {
            ui.spacing_mut().item_spacing.x = TIGHT_GAP;
            let is_cancelled = widgets::icon_button(ui, icons::X, "Cancel").clicked();
            if small_button(ui, verb).tip("Enter").clicked() {
                commands.push(self.order(game).into());
            }
            is_cancelled
        });
        widgets::scrolling(ui, "aim", |ui| {
            ui.add(Label::new(theme::dim(self.instruction()).size(TEXT)).wrap());
            if let Purpose::Use(it) = &mut self.purpose {
                options(ui, it);
            }
            warnings.iter().take(3).for_each(|warning| widgets::problem(ui, &format!("{}.", warning.text)));
            if !self.targets.is_empty() {
                let names = join_with(self.targets.iter().map(|&id| game.name_of(id)), "and");
                ui.add(Label::new(RichText::new(format!("On {names}.")).size(TEXT)).wrap());
            }
        });
        !is_cancelled
    }
}

fn options(ui: &mut Ui, it: &mut Use) {
    if it.able.len() > 1 {
        widgets::chip_row(ui, |ui| {
            ui.label(theme::small("How many"));
            for count in (1..it.able.len()).take(MOST_COUNTS).chain([it.able.len()]) {
                let chip = chip(ui, &count.to_string(), count == it.count).accessible_name(format!("{count} of them"));
                it.count = if chip.clicked() { count } else { it.count };
            }
        });
    }
    widgets::chip_row(ui, |ui| {
        for (casting, level) in it.action.castings.iter().filter_map(|casting| Some((casting, casting.slot?))) {
            let label =
                format!("{} level{}", figures::ordinal(level), if casting.is_affordable { "" } else { ", none left" });
            if chip(ui, &label, *casting == it.casting).tip(&casting.summary).clicked() {
                it.casting = casting.clone();
            }
        }
        let edges = [("Advantage", Edge::Advantage), ("Straight", Edge::Even), ("Disadvantage", Edge::Disadvantage)];
        for (label, edge) in edges.into_iter().filter(|_| it.casting.is_an_attack) {
            let tip = "Its attacks are rolled so, whatever the conditions say.";
            if chip(ui, label, it.edge == Some(edge)).tip(tip).clicked() {
                it.edge = Some(edge).filter(|_| it.edge != Some(edge));
            }
        }
        let is_lasting = it.extent == Extent::Lasting;
        let tip = "Spends what it costs and starts what lasts. Its hits, saves and damage are left to you.";
        if chip(ui, "Without dice", is_lasting).tip(tip).clicked() {
            it.extent = if is_lasting { Extent::Whole } else { Extent::Lasting };
        }
    });
}

impl TableScreen {
    /// An area begins with those who are ticked. What needs nothing more is played at once, unless it was typed.
    pub(super) fn start_aiming(&mut self, game: &Game, mut aim: Aim, commands: &mut Commands) {
        if !aim.is_typed {
            self.stop_aiming();
        }
        if aim.aiming() == Aiming::Area {
            aim.targets = self.list.ticked_in_order(game);
        }
        if aim.aiming() == Aiming::Nobody && !aim.is_typed && !aim.has_options() && aim.warnings(game).is_empty() {
            commands.push(aim.order(game).into());
        }
        (self.aim, self.list.anchor) = (Some(aim), None);
    }

    pub(super) fn stop_aiming(&mut self) {
        if self.aim.take().is_some_and(|aim| aim.is_typed) {
            self.bar.clear();
        }
    }

    /// The last target plays it, unless the rules have something to say first.
    pub(super) fn aim_at(&mut self, game: &Game, clicked: Vec<Id>, modifiers: Modifiers, commands: &mut Commands) {
        let Some(aim) = &mut self.aim else { return };
        let takes_a_range = matches!(aim.aiming(), Aiming::Several(_) | Aiming::Area);
        let clicked = if takes_a_range { self.list.reach(game, clicked, modifiers) } else { clicked };
        if aim.take(&clicked, modifiers) && aim.warnings(game).is_empty() {
            commands.push(aim.order(game).into());
        }
    }
}
