//! Traits of moving and hiding.

use std::sync::LazyLock;

use super::meaning::Meaning::{Caveat, Piece};
use super::meaning::{Meaning, noted, quality, sequel};
use crate::core::model::{Ability, Check, Cost, Effect, Fact, Modifier, Quality};
use crate::library::import::reader::build::items::myself;
use crate::library::import::reader::words::{Match, Rules, rule};

fn bonus_moves(found: &Match) -> Option<Vec<Meaning>> {
    let hide = Ability { cost: vec![Cost::Bonus], target: myself(), effects: vec![Effect::Hide], ..Ability::default() };
    let hide = Piece(Ability { requires: vec![Check::Is(Fact::CanHide)], ..hide });
    let moves = [("dash", Quality::DashesAsBonus), ("disengage", Quality::DisengagesAsBonus)];
    let moves =
        moves.into_iter().filter(|(word, _)| found.says(word)).map(|(_, it)| Meaning::Modifier(Modifier::Is(it)));
    Some(moves.chain(found.says("hide").then_some(hide)).chain([Meaning::BonusAction]).collect())
}

pub static RULES: Rules<Vec<Meaning>> = LazyLock::new(|| {
    vec![
        rule(
            "[as bonus action] ME [can] move up to its speed [or COLOUR speed] toward (enemy|hostile creature) [that] it can (see|sense)",
            |_| Some(vec![Meaning::Feature("Aggressive", Vec::new()), Meaning::BonusAction]),
        ),
        rule(
            "[on each of its turn|as bonus action] ME [can] [use bonus action to] [attempt to] [take] ([AND] (dash|disengage|hide))+ [action] \
             [as bonus action] [on each of its turn|at end of its turn] [even (while being observed|if under direct observation)]",
            bonus_moves,
        ),
        rule(
            "ME [can] (move|fly|swim) up to [{half: half}] its [COLOUR] speed [toward enemy it can see] \
             [{safely: without provoking opportunity attack}] [use any movement mode it wish]",
            |found| {
                Some(vec![Meaning::Moves {
                    share: if found.has("half") { 0.5 } else { 1.0 },
                    provokes: !found.has("safely"),
                }])
            },
        ),
        rule(
            "ME (don't provoke|provoke no) opportunity attack [when it (fly|move|swim) out of enemy 's reach] [{how: by climbing}]",
            |found| {
                let is_one_way = found.has("how") || found.says("fly") || found.says("swim");
                noted(quality(Quality::NeverProvokes)?, is_one_way, "It provokes nobody, however it moves.")
            },
        ),
        rule("ME can move through other creature and object as [if it is] difficult terrain", |_| {
            let caveat = Caveat("It passes through whatever is in its way, so it provokes nobody.");
            Some(vec![Meaning::Modifier(Modifier::Is(Quality::NeverProvokes)), caveat])
        }),
        rule("ME take AMOUNT force damage if it end its turn inside [solid] object", sequel),
        rule("ME (ignore|is unaffected by) difficult terrain", |_| quality(Quality::IgnoresDifficultGround)),
        rule(
            "MY movement (is never|isn't) (impeded|affected) by difficult terrain [{slowing: and its speed can't is reduced by ... $}]",
            |found| noted(quality(Quality::IgnoresDifficultGround)?, found.has("slowing"), "It can still be slowed."),
        ),
        rule("ME ignore movement restriction caused by (web|webbing) [and ME know location ... $]", |_| {
            Some(vec![Meaning::WebWalker])
        }),
        rule(
            "creature ME attack can't make opportunity attack against it (until start of ITS next turn|for rest of turn)",
            |_| noted(quality(Quality::NeverProvokes)?, true, "It provokes nobody, whomever it has attacked."),
        ),
    ]
});
