//! Distances between lines, and how many creatures an area catches.

use std::f32::consts::PI;

use crate::core::model::{Area, Density, Line, Word};

/// Melee cannot cross this many gaps.
const BARRED: u8 = 3;

/// The way from a line to one of the enemy's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    pub feet: f32,
    /// The same, or infinite if melee cannot cross it.
    pub on_foot: f32,
    /// It leads past a line that is held, which provokes an opportunity attack.
    pub passes_guards: bool,
}

impl Route {
    pub const NONE: Self = Self { feet: 0.0, on_foot: 0.0, passes_guards: false };
}

/// `open` counts the enemy's empty lines, from its front.
pub fn route(from: Line, to: Line, open: u8, density: Density) -> Route {
    if from == Line::Air {
        return Route::NONE;
    }
    let gaps = (depth(from) + depth(to)).saturating_sub(open);
    let gap = match density {
        Density::Loose => 50.0,
        Density::Normal => 25.0,
        Density::Dense => 12.5,
    };
    let feet = f32::from(gaps) * gap;
    Route {
        feet,
        on_foot: if gaps >= BARRED { f32::INFINITY } else { feet },
        passes_guards: gaps == 2 && from != Line::Back && depth(to) > open,
    }
}

/// Where a creature stands towards its enemy's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stance {
    pub line: Line,
    /// The enemy line that it has walked up to.
    pub at: Option<Line>,
    /// How many of the enemy's lines, from the front, have nobody standing.
    pub open: u8,
}

impl Stance {
    /// In the order of their indices.
    pub fn all() -> impl Iterator<Item = Self> {
        let places = || Line::ALL.iter().copied().map(Some).chain([None]);
        let of_line = move |&line| (0..3).flat_map(move |open| places().map(move |at| Self { line, at, open }));
        Line::ALL.iter().flat_map(of_line)
    }

    pub fn index(self) -> usize {
        (self.line.index() * 3 + usize::from(self.open)) * 5 + self.at.map_or(4, Line::index)
    }

    /// By the enemy's line.
    pub fn routes(self, density: Density) -> [Route; 4] {
        let to = |line| if self.at == Some(line) { Route::NONE } else { route(self.line, line, self.open, density) };
        std::array::from_fn(|index| to(Line::ALL[index]))
    }

    /// Whether it can strike into a line without leaving those it is engaged with.
    /// Only the line that faces it stands shoulder to shoulder.
    pub fn is_at_hand(self, line: Line) -> bool {
        let is_there = match self.at {
            Some(at) => depth(at) <= self.open && (at == Line::Front || self.line == Line::Front),
            None => self.line == Line::Front,
        };
        is_there && depth(line) <= self.open
    }
}

/// Flyers hover over the front.
pub fn depth(line: Line) -> u8 {
    match line {
        Line::Front | Line::Air => 0,
        Line::Middle => 1,
        Line::Back => 2,
    }
}

/// The lines that an area fills, starting with the one aimed at.
pub fn spreading_from(line: Line) -> [Line; 4] {
    use Line::*;
    match line {
        Front => [Front, Middle, Air, Back],
        Middle => [Middle, Front, Back, Air],
        Back => [Back, Middle, Front, Air],
        Air => [Air, Front, Middle, Back],
    }
}

pub fn square_feet(area: Area) -> f32 {
    match area {
        Area::Cone(length) => f32::from(length).powi(2) / 2.0,
        // A line is 5 feet wide, but clips the squares on both sides.
        Area::Line(length) => f32::from(length) * 10.0,
        Area::Radius(radius) | Area::Emanation(radius) => PI * f32::from(radius).powi(2),
        Area::Cube(side) => f32::from(side).powi(2),
        Area::SquareFeet(size) => size as f32,
    }
}

/// How far an area extends from where it starts.
pub fn extent(area: Area) -> f32 {
    match area {
        Area::Cone(feet) | Area::Line(feet) | Area::Radius(feet) | Area::Cube(feet) | Area::Emanation(feet) => {
            feet.into()
        }
        Area::SquareFeet(size) => (2.0 * size as f32).sqrt(),
    }
}

/// The chance that an area catches each other enemy of eight. For a 20-foot radius at normal spacing, that makes four.
pub fn spread(area: Area, density: Density) -> f32 {
    let crowding = match density {
        Density::Loose => 0.5,
        Density::Normal => 1.0,
        Density::Dense => 1.6,
    };
    crowding * 3.0 / 7.0 * (square_feet(area) / square_feet(Area::Radius(20))).sqrt()
}

/// How many enemies an area catches on average, besides the one that it is aimed at.
///
/// A crowd takes more room, so a smaller share of it is caught. Those beside the caster's allies are harder to catch.
pub fn others_caught(spread: f32, enemies: usize, beside_allies: usize) -> f32 {
    const SHIELDED: f32 = 0.4;
    if enemies <= 1 {
        return 0.0;
    }
    let (enemies, shielded) = (enemies as f32, SHIELDED * beside_allies as f32 / enemies as f32);
    (enemies - 1.0) * (spread * (8.0 / enemies).sqrt().sqrt()).min(1.0) * (1.0 - shielded)
}

/// The number caught this time, from two fractions between 0 and 1. It varies least when nearly all or none are.
pub fn caught(mean: f32, most: f32, swing: f32, rounding: f32) -> usize {
    (mean + mean.min(most - mean).max(0.0) * (swing - 0.5) + rounding) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use Line::*;

    #[test]
    fn routes_follow_the_line_table() {
        let table = [
            (Front, Front, 0, "0"),
            (Front, Middle, 0, "25"),
            (Front, Back, 0, "50 provokes"),
            (Front, Back, 1, "25"),
            (Middle, Middle, 0, "50 provokes"),
            (Middle, Back, 0, "barred"),
            (Middle, Back, 1, "50 provokes"),
            (Middle, Back, 2, "25"),
            (Back, Front, 0, "50"),
            (Back, Middle, 0, "barred"),
            (Back, Middle, 1, "50"),
            (Back, Back, 1, "barred"),
            (Back, Back, 2, "50"),
        ];
        for (from, to, open, expected) in table {
            let found = match route(from, to, open, Density::Normal) {
                Route { on_foot: f32::INFINITY, .. } => "barred".to_owned(),
                Route { feet, passes_guards: true, .. } => format!("{feet} provokes"),
                Route { feet, .. } => feet.to_string(),
            };
            assert_eq!(found, expected, "{from} to {to} with {open} open");
        }
    }

    #[test]
    fn stances_are_listed_by_their_indices() {
        assert!(Stance::all().map(Stance::index).eq(0..Stance::all().count()));
    }

    #[test]
    fn a_larger_area_never_catches_fewer() {
        let mean = |area, enemies| 1.0 + others_caught(spread(area, Density::Normal), enemies, 0);
        assert!((0..200).map(|step| mean(Area::SquareFeet(step * 25), 12)).is_sorted());
        assert_eq!([8, 30].map(|enemies| mean(Area::Radius(20), enemies).round()), [4.0, 10.0]);
    }
}
