//! The one place that knows where things are: who can reach or see whom, what cover applies, whom an area catches and
//! what a move costs.
//!
//! Creatures stand in lines. Other code may store a [`Line`] and hand it back, but only this module reasons about it.

mod ambush;
mod area;
mod cover;
mod forced_movement;
mod hazards;
mod lines;
mod movement;
mod places;
mod reach;
mod sight;
mod width;

use lines::{Route, Stance};
pub use lines::{extent, spread};

use super::MoveId;
use crate::core::model::{Ambush, Creature, Density, Ground, HazardTiming, Light, Line, Room, Side, Word};

/// Where a summoned creature appears.
pub const SUMMONING_LINE: Line = Line::Front;

/// A room, compiled.
pub struct Space {
    /// The feet between the front lines at the start.
    pub distance: f32,
    width: Option<u16>,
    light: Light,
    ground: Ground,
    is_bare: bool,
    allows_flight: bool,
    ambush: Option<Ambush>,
    pub hazards: Vec<HazardPlan>,
    /// Somebody may have cover.
    pub has_cover: bool,
    /// By line, the feet from there to the enemy's back line at the start.
    widest_gaps: [f32; 4],
    /// By stance, and the line to reach.
    routes: Box<[[Route; 4]]>,
}

pub struct HazardPlan {
    pub acts: HazardTiming,
    pub against: Option<Side>,
    pub what: MoveId,
}

impl Space {
    pub fn new(room: &Room, density: Density, distance: u16) -> Self {
        let distance = f32::from(distance);
        let widest_gap = |line: usize| distance + lines::route(Line::ALL[line], Line::Back, 0, density).feet;
        Self {
            distance,
            width: room.width,
            light: room.light,
            ground: room.ground,
            is_bare: room.bare,
            allows_flight: !room.low_ceiling && room.ground != Ground::Underwater,
            ambush: room.ambush,
            hazards: Vec::new(),
            has_cover: room.width.is_some(),
            widest_gaps: std::array::from_fn(widest_gap),
            routes: Stance::all().map(|stance| stance.routes(density)).collect(),
        }
    }

    /// Whether the two front lines can all get at each other.
    fn is_open(&self) -> bool {
        self.distance == 0.0 && self.width.is_none()
    }

    pub fn allows_flight(&self) -> bool {
        self.allows_flight
    }

    pub fn is_underwater(&self) -> bool {
        self.ground == Ground::Underwater
    }

    /// The line that a creature is put in, unless that is the air and it cannot be there.
    pub fn line_for(&self, creature: &Creature, wanted: Line) -> Line {
        let can_fly = self.allows_flight && creature.can_stand_in(Line::Air);
        if wanted == Line::Air && !can_fly { Line::Front } else { wanted }
    }

    /// How many feet a creature covers in a turn here.
    pub fn speed_of(&self, creature: &Creature, ignores_difficult_ground: bool) -> f32 {
        let speeds = creature.speed;
        let (whole, halved) = match self.ground {
            Ground::Difficult if !ignores_difficult_ground => (speeds.fly, speeds.in_a_fight()),
            Ground::Underwater => (speeds.swim, speeds.walk),
            Ground::Firm | Ground::Difficult => (speeds.in_a_fight(), 0),
        };
        f32::from(whole).max(f32::from(halved) / 2.0)
    }
}
