//! Areas and distances.

use std::sync::LazyLock;

use super::tree::Place;
use crate::core::model::Area;
use crate::library::import::reader::words::{Match, Rules, rule};

const ADJACENT: u16 = 5;

pub static PLACES: Rules<Place> = LazyLock::new(|| {
    vec![
        rule(
            "[in|within|inside] [# feet wide] {size: #} feet [long] [[and] # feet wide] (cone|line|cube|square) [area] \
             [that is FEET wide] [(originating from|adjacent to) ME]",
            |found| {
                let shapes = [("cone", Area::Cone as fn(u16) -> Area), ("line", Area::Line)];
                let shape = shapes.into_iter().find(|(name, _)| found.says(name));
                shaped(found, shape.map_or(Area::Cube, |(_, shape)| shape))
            },
        ),
        rule(
            "[in] line [of (COLOUR|TYPE)+] [that is] [FEET wide and] [up to] {size: #} feet long [and FEET wide]",
            |found| shaped(found, Area::Line),
        ),
        rule("[in|within] {size: #} feet (emanation|aura) [originating from ME]", |found| {
            Some(Place { is_around_me: true, ..shaped(found, Area::Radius)? })
        }),
        rule("that extend {size: #} feet in each direction", |found| shaped(found, Area::Radius)),
        rule("within {feet: #} feet radius [of ME]", within),
        rule(
            "[in] ({size: #} feet (radius [FEET (high|tall)] [sphere|cylinder|area]|sphere|cloud)|radius of {size: #} feet) [of effect]",
            |found| shaped(found, Area::Radius),
        ),
        rule(
            "within {size: #} feet of ([that|this|target] (point|spot)|(square|place) where (COLOUR|TYPE)+)",
            |found| shaped(found, Area::Radius),
        ),
        rule("within {feet: #} feet of ME [MY destination space]", within),
        rule("within {feet: #} feet of (MY destination space|space it left|[that] {other: WORD})", |found| {
            within(found).filter(|_| !found.has("other"))
        }),
        rule("(within|up to) {feet: #} feet [away|{other: of|high|tall|long|wide}]", |found| {
            within(found).filter(|_| !found.has("other") && (found.says("within") || found.says("away")))
        }),
        rule("(centered on|around|originating from|surrounding) ME [at its destination space]", |_| {
            Some(Place { is_around_me: true, ..Place::default() })
        }),
        rule("[centered on|at|on|originating from] [that] (point|spot) [of MY choice] [[that] ME can see]", |_| {
            Some(Place::default())
        }),
        rule(
            "(in|inside) MY [destination] space|(in|occupy) same space (as|with) ME|in space occupied by ME|(adjacent|next) to ME|(in|within) [MY] reach",
            |_| Some(Place { within: Some(ADJACENT), ..Place::default() }),
        ),
        rule(
            "there|inside it|in affected space|(in|inside|within) [MY|path of] [this|that] [affected|COLOUR|TYPE] \
             (area [of effect]|cone|line|cube|sphere|radius|cylinder|emanation|aura|cloud|path|fog|gas|mist|blast|spray|jet) [when (it|THING) (appear|is created)]",
            |_| Some(Place { is_in_area: true, ..Place::default() }),
        ),
    ]
});

fn shaped(found: &Match, shape: fn(u16) -> Area) -> Option<Place> {
    Some(Place { area: Some(shape(found.number("size")?)), ..Place::default() })
}

fn within(found: &Match) -> Option<Place> {
    Some(Place { within: Some(found.number("feet")?), ..Place::default() })
}
