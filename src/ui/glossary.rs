//! What each figure means, for its tooltip. A figure that is on several screens is explained once, here.

use crate::core::model::Players;

pub const DIFFICULTY: &str =
    "From 1 to 10, by how often the party is wiped out, how often someone dies, and the hit points that are left.";
pub const HEROES_WIN: &str = "The share of simulated fights that the heroes win.";
pub const MARGIN: &str = "With endless fights, the win chance would almost surely lie within the ± margin.";
const BY_PLAYERS: &str = "The win chance with new players (strategy 2, without a rehearsal), usual ones (each hero \
    at its own strategy) and sharp ones (strategy 10).";
pub const REHEARSAL: &str = "Before the verdict, each side tries a few plans, such as whom to go for first.";
pub const WORTH: &str = "With the two best alternatives. Healing, protection and control count as damage saved.";
pub const PARTY_WIPED: &str = "Fights that the heroes lose. A party wipe kills everyone.";
pub const LOSSES: &str = "The ways to lose. The difficulty measures only the danger to the party.";
pub const SOMEONE_DIES: &str = "Fights in which at least one hero dies.";
pub const SOMEONE_DROPS: &str = "Fights in which at least one hero falls to 0 hit points.";
pub const HERO_DROPS: &str = "Fights in which this hero falls to 0 hit points.";
pub const HP_LEFT: &str = "The share of its hit points that the party has when the fight ends, on average.";
pub const SLOTS_SPENT: &str = "The share of its spell slots that the party spends, on average.";
pub const ROUNDS: &str = "How long the fight lasts, on average. 4 to 6 rounds play well.";
pub const SHORTFALL: &str =
    "Short and long have the odds that you aim for, but do not last 4 to 6 rounds. Off target misses the odds.";
pub const BY_XP: &str = "What the rulebook's XP budget calls this fight. Nothing is simulated for it.";

pub fn players(players: Players) -> &'static str {
    match players {
        Players::New => "The win chance if every hero plays at strategy 2, without a rehearsal.",
        Players::Usual => "The win chance if the heroes play at their own strategies, after a rehearsal.",
        Players::Sharp => "The win chance if every hero plays at strategy 10, after a rehearsal.",
    }
}

/// For a figure whose label comes from [`crate::text`].
pub fn meaning(label: &str) -> Option<&'static str> {
    Some(match label {
        "Verdict" => DIFFICULTY,
        "Heroes win" => HEROES_WIN,
        "By players" => BY_PLAYERS,
        "Party wiped" => PARTY_WIPED,
        "Someone dies" => SOMEONE_DIES,
        "Someone drops" => SOMEONE_DROPS,
        "Party HP left" => HP_LEFT,
        "Slots spent" => SLOTS_SPENT,
        "Rounds" => ROUNDS,
        "By XP, 2014 / 2024" => BY_XP,
        _ => return None,
    })
}
