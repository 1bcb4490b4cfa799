//! Variations on an encounter, played on the same dice, that show what its verdict hangs on.

use serde::Serialize;

use super::{Report, Settings, Simulation};
use crate::core::fight::{Op, Plan, Unplayable};
use crate::core::model::{Content, DamageMode, Encounter, Players, Side, Word};

/// Rolled damage is worth a mention when it moves a rate by more than this.
const NOTABLE: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Study {
    Rolled,
    /// The party is played by such a table.
    Table(Players),
    /// One creature of this group stays away.
    Without(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Review {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolled: Option<Rolled>,
    #[serde(rename = "win_rate_sloppy", skip_serializing_if = "Option::is_none")]
    pub win_rate_new: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_rate_usual: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_rate_sharp: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rolled {
    pub win_rate: f64,
    pub any_death_rate: f64,
}

impl Study {
    /// A study plays at most this many fights, which puts its win rate within a point.
    pub const FIGHTS: u64 = 10_000;

    /// Every study of an encounter, the most useful first.
    pub fn all(encounter: &Encounter) -> Vec<Self> {
        Self::for_a_verdict().chain((0..encounter.groups.len()).map(Self::Without)).collect()
    }

    /// Those that a verdict speaks of.
    pub fn for_a_verdict() -> impl Iterator<Item = Self> {
        Players::ALL.iter().copied().map(Self::Table).chain([Self::Rolled])
    }
}

impl Review {
    /// Plays a study and files its result here or in the report. It gives up once `goes_on` says no.
    pub fn add(
        &mut self,
        study: Study,
        of: (&Encounter, &Simulation),
        content: &Content,
        report: &mut Report,
        goes_on: &dyn Fn() -> bool,
    ) {
        let (encounter, simulation) = of;
        let mut settings = Settings { fights: simulation.settings.fights.min(Study::FIGHTS), ..simulation.settings };
        let mut varied = encounter.clone();
        match study {
            Study::Rolled if settings.damage == DamageMode::Rolled || !has_damage_dice(&simulation.plan) => return,
            Study::Rolled => settings.damage = DamageMode::Rolled,
            Study::Table(players) if players == encounter.players => {
                *self.win_rate_mut(players) = Some(report.win_rate);
                return;
            }
            Study::Table(players) => varied.players = players,
            Study::Without(group) => varied.groups[group].count = varied.groups[group].count.saturating_sub(1),
        }
        let (win_rate, any_death_rate) = match Simulation::new(&varied, content, settings) {
            Ok(simulation) => {
                let mut run = simulation.start();
                while run.advance(goes_on) {}
                if !goes_on() {
                    return;
                }
                let report = run.report();
                (report.win_rate, report.any_death_rate)
            }
            Err(Unplayable::EmptySide(side)) => (f64::from(side == Side::Monsters), 0.0),
            Err(_) => return,
        };
        match study {
            Study::Rolled => self.rolled = Some(Rolled { win_rate, any_death_rate }),
            Study::Table(players) => *self.win_rate_mut(players) = Some(win_rate),
            Study::Without(group) => {
                let members = encounter.members().into_iter().zip(&mut report.combatants);
                members
                    .filter(|(member, _)| member.group == group)
                    .for_each(|(_, it)| it.win_rate_without = Some(win_rate));
            }
        }
    }

    fn win_rate_mut(&mut self, players: Players) -> &mut Option<f64> {
        match players {
            Players::New => &mut self.win_rate_new,
            Players::Usual => &mut self.win_rate_usual,
            Players::Sharp => &mut self.win_rate_sharp,
        }
    }

    /// The win rate of each table, once all three are known.
    pub fn tables(&self) -> Option<[(Players, f64); 3]> {
        Some([
            (Players::New, self.win_rate_new?),
            (Players::Usual, self.win_rate_usual?),
            (Players::Sharp, self.win_rate_sharp?),
        ])
    }

    /// The rolled figures, if they tell another story than the report does.
    pub fn notable_rolled(&self, report: &Report) -> Option<Rolled> {
        self.rolled.filter(|rolled| {
            (rolled.win_rate - report.win_rate).abs() > NOTABLE
                || (rolled.any_death_rate - report.any_death_rate).abs() > NOTABLE
        })
    }
}

fn has_damage_dice(plan: &Plan) -> bool {
    fn rolls(op: &Op) -> bool {
        op.harms().iter().any(|harm| !harm.amount.dice.is_empty()) || op.branches().flatten().any(rolls)
    }
    plan.tables.moves.iter().flat_map(|what| &what.ops).any(rolls)
}
