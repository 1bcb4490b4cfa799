//! A report in sentences.

use super::{capitalised, counted, figures, join_with};
use crate::core::ai::Idea;
use crate::core::model::{Side, Word};
use crate::core::rules::xp::{Label2014, Label2024};
use crate::core::sim::{Combatant, Lesson, Limit, Report, Review, Unplayed};
use crate::library::builder::MISSING_SUBCLASS;

pub fn headline(report: &Report) -> &'static str {
    if report.is_stalemate() { "Stalemate" } else { report.difficulty.name }
}

pub fn win_chance(report: &Report) -> String {
    figures::percent_within(report.win_rate, report.margin())
}

/// What a game master should take from the report, most important first.
pub fn sentences(report: &Report, review: &Review) -> Vec<String> {
    why_this_label(report).into_iter().chain(remarks(report, review)).chain(lessons(report)).collect()
}

/// The sentences that are about neither the label nor the rehearsal.
pub fn remarks(report: &Report, review: &Review) -> Vec<String> {
    let mut sentences = Vec::new();
    if report.is_stalemate() {
        sentences.push(stalemate(report));
    }
    sentences.push(wipes(report));
    sentences.extend(lost_goal(report));
    sentences.extend(stand_ins(report));
    let frailest = report.team(Side::Heroes).max_by(|one, other| one.down_rate.total_cmp(&other.down_rate));
    if let Some(hero) = frailest
        .filter(|hero| hero.down_rate >= 0.01 && report.tpk_rate < 0.75 && report.team(Side::Heroes).count() > 1)
    {
        sentences.push(format!("{} is the likeliest to drop.", hero.name));
    }
    if let Some(rolled) = review.notable_rolled(report) {
        let (wins, deaths) = (figures::percent(rolled.win_rate), figures::percent(rolled.any_death_rate));
        sentences.push(format!("With damage rolled, the heroes win {wins} and someone dies in {deaths} of fights."));
    }
    sentences.extend(xp_disagreement(report));
    if report.summons_left_out {
        sentences.push("Some summoned creatures were left out, as a fight holds only 128.".to_owned());
    }
    sentences
}

/// "Time runs out in 21% and someone who must live dies in 3% of fights."
pub fn lost_goal(report: &Report) -> Option<String> {
    let causes = goal_failures(report).map(|(cause, rate)| format!("{cause} in {}", figures::percent(rate)));
    (report.goal_failed_rate > 0.0).then(|| format!("{} of fights.", capitalised(&join_with(causes, "and"))))
}

/// The ways in which the heroes fail without being wiped out, of those that happen.
fn goal_failures(report: &Report) -> impl Iterator<Item = (&'static str, f64)> {
    let causes =
        [("time runs out", report.out_of_time_rate()), ("someone who must live dies", report.protected_died_rate)];
    causes.into_iter().filter(|&(_, rate)| rate > 0.0)
}

/// Names the heroes who are played as less than they are.
fn stand_ins(report: &Report) -> Vec<String> {
    const MUCH: usize = 5;
    let left_out = |hero: &Combatant| {
        let is_own = |it: &&Unplayed| it.creature == hero.name;
        Vec::from_iter(report.not_simulated.iter().filter(is_own).map(|it| it.ability.as_str()))
    };
    let remark = |hero: &Combatant| match left_out(hero) {
        names if names.iter().any(|name| name.ends_with(MISSING_SUBCLASS)) => {
            Some(format!("{} fights without a subclass, so the real party is stronger.", hero.name))
        }
        names if names.len() >= MUCH => {
            Some(format!("{} goes without {} abilities, so the real party is stronger.", hero.name, names.len()))
        }
        _ => None,
    };
    report.team(Side::Heroes).filter_map(remark).collect()
}

/// "Hard / Moderate", by the 2014 and 2024 tables.
pub fn xp_labels(report: &Report) -> String {
    format!("{} / {}", capitalised(report.xp.label_2014.name()), capitalised(report.xp.label_2024.name()))
}

/// Each label stands for a range of difficulty levels, and disagrees with a verdict outside it.
fn xp_disagreement(report: &Report) -> Option<String> {
    let by_2014 = match report.xp.label_2014 {
        Label2014::Trivial | Label2014::Easy => 1..=2,
        Label2014::Medium => 2..=3,
        Label2014::Hard => 3..=4,
        Label2014::Deadly => 4..=10,
    };
    let (by_2024, name_2024) = match report.xp.label_2024 {
        Label2024::Low => (1..=2, "low"),
        Label2024::Moderate => (2..=3, "moderate"),
        Label2024::High => (3..=5, "high"),
        Label2024::Over => (5..=10, "over budget"),
    };
    let tables = [(by_2014, report.xp.label_2014.name(), 2014), (by_2024, name_2024, 2024)];
    let level = report.difficulty.level;
    let clauses = [("easier", true), ("harder", false)].into_iter().filter_map(|(how, is_below)| {
        let wrong =
            tables.iter().filter(|(range, ..)| if is_below { level < *range.start() } else { level > *range.end() });
        let labels = join_with(wrong.map(|(_, label, year)| format!("{label} in {year}")), "and");
        (!labels.is_empty()).then(|| format!("{how} than its XP says ({labels})"))
    });
    let clauses = join_with(clauses, "but");
    (!clauses.is_empty() && !report.is_stalemate()).then(|| format!("It plays {clauses}."))
}

fn wipes(report: &Report) -> String {
    match report.tpk_rate {
        ..=0.0 => format!("None of {} ended the party.", counted(report.fights, "fight")),
        1.0.. => "Every fight ends the party.".to_owned(),
        0.95.. => "Nearly every fight ends the party.".to_owned(),
        0.25.. => format!("About {} fights in 10 end the party.", (10.0 * report.tpk_rate).round()),
        rate => {
            let step = 10_f64.powf((1.0 / rate).log10().floor() - 1.0).max(1.0);
            format!(
                "About 1 fight in {} ends the party.",
                figures::grouped(((1.0 / rate / step).round() * step) as u64)
            )
        }
    }
}

fn stalemate(report: &Report) -> String {
    let is_harmless = |side: Side| report.team(side).map(|it| it.damage_dealt).sum::<f64>() < 1.0;
    let healed: f64 = report.combatants.iter().map(|it| it.healing_done).sum();
    let dealt: f64 = report.combatants.iter().map(|it| it.damage_dealt).sum();
    let why = match (is_harmless(Side::Heroes), is_harmless(Side::Monsters)) {
        (true, true) => "neither side can hurt the other",
        (true, false) => "the heroes cannot hurt the monsters",
        _ if healed > dealt / 3.0 => "wounds heal about as fast as they come",
        _ => "too little damage gets through",
    };
    format!("In {} of fights nobody has won after 100 rounds: {why}.", figures::percent(report.draw_rate))
}

/// Identical creatures as one row of the performance review.
pub struct Performance {
    /// The mean of the copies, under a name such as "Ogre × 2".
    pub mean: Combatant,
    /// From 0 to 100, against the best of its side.
    pub score: u8,
}

/// `groups` gives the size of each run of identical combatants, and its name.
pub fn performances<'a>(report: &Report, groups: impl Iterator<Item = (&'a str, usize)>) -> Vec<Performance> {
    let mut rest = report.combatants.as_slice();
    let mut rows = Vec::new();
    for (name, count) in groups {
        let Some((copies @ [first, ..], after)) = rest.split_at_checked(count) else { continue };
        rest = after;
        let mean = |figure: &dyn Fn(&Combatant) -> f64| copies.iter().map(figure).sum::<f64>() / count as f64;
        let means = |list: fn(&Combatant) -> &std::collections::BTreeMap<String, f64>| {
            let names = copies.iter().flat_map(|copy| list(copy).keys());
            names.map(|name| (name.clone(), mean(&|copy| list(copy).get(name).copied().unwrap_or(0.0)))).collect()
        };
        rows.push(Combatant {
            name: if count > 1 { format!("{name} × {count}") } else { first.name.clone() },
            down_rate: mean(&|it| it.down_rate),
            death_rate: mean(&|it| it.death_rate),
            damage_dealt: mean(&|it| it.damage_dealt),
            damage_taken: mean(&|it| it.damage_taken),
            healing_done: mean(&|it| it.healing_done),
            spells_cast: means(|it| &it.spells_cast),
            uses: means(|it| &it.uses),
            resources_spent: means(|it| &it.resources_spent),
            ..first.clone()
        });
    }
    rows.iter().map(|row| Performance { score: score(report, row, &rows), mean: row.clone() }).collect()
}

/// Half for damage and healing, half for being missed. A difference within two points is taken for luck.
fn score(report: &Report, row: &Combatant, all: &[Combatant]) -> u8 {
    let output = |it: &Combatant| it.damage_dealt + it.healing_done;
    let missed = |it: &Combatant| it.win_rate_without.map_or(0.0, |rate| (rate - report.win_rate).abs());
    let best = |figure: &dyn Fn(&Combatant) -> f64| {
        all.iter().filter(|it| it.team == row.team).map(figure).fold(0.0, f64::max)
    };
    let by_output = output(row) / best(&output).max(f64::MIN_POSITIVE);
    let share = if best(&missed) > 0.02 { (by_output + missed(row) / best(&missed)) / 2.0 } else { by_output };
    (100.0 * share).round() as u8
}

/// "Fireball 1.6, Shield 0.7": the most used first, without those that hardly ever come up.
pub fn usage(counts: &std::collections::BTreeMap<String, f64>) -> String {
    let mut counts: Vec<_> = counts.iter().filter(|(_, count)| **count >= 0.05).collect();
    counts.sort_by(|one, other| other.1.total_cmp(one.1));
    counts.iter().map(|(name, count)| format!("{name} {count:.1}")).collect::<Vec<_>>().join(", ")
}

/// "71% new, 88% usual, 93% sharp".
pub fn play_range(review: &Review) -> Option<String> {
    Some(review.tables()?.map(|(players, rate)| format!("{} {players}", figures::percent(rate))).join(", "))
}

/// "It is Hard because someone dies in 20% of fights, where Challenging allows 12%."
pub fn why_this_label(report: &Report) -> Option<String> {
    let name = report.difficulty.name.trim_end_matches('?');
    (!report.is_stalemate()).then(|| format!("It is {name} {}.", because(report)))
}

/// "because someone dies in 20% of fights, where Challenging allows 12%", to follow the headline.
pub fn because(report: &Report) -> String {
    if report.is_stalemate() {
        return "because too many fights have no winner after 100 rounds".to_owned();
    }
    let Some((below, limit)) = report.why_not_easier() else {
        return format!("because the party keeps {} of its hit points", figures::percent(report.party_hp_left));
    };
    let beside = figures::percent_beside;
    let (found, verb, bound) = match limit {
        Limit::Wipes(most) => (format!("{} of fights end the party", beside(report.tpk_rate, most)), "allows", most),
        Limit::Deaths(most) => {
            (format!("someone dies in {} of fights", beside(report.any_death_rate, most)), "allows", most)
        }
        Limit::HpLeft(least) => {
            (format!("the party keeps {} of its hit points", beside(report.party_hp_left, least)), "needs", least)
        }
    };
    format!("because {found}, where {} {verb} {}%", below.name, figures::amount(100.0 * bound))
}

/// What the rehearsal found, a sentence for each lesson that matters.
pub fn lessons(report: &Report) -> Vec<String> {
    report.lessons.iter().filter(|it| it.matters()).map(lesson).collect()
}

pub fn lesson(Lesson { team, idea, gain }: &Lesson) -> String {
    let advice = match idea {
        Idea::LeaveOut { creature, ability } => format!("{creature} does better without {ability}"),
        Idea::OpenWith { creature, ability } => format!("{creature} does best to open with {ability}"),
        Idea::SpendFreely => "The heroes do best to hold nothing back".to_owned(),
        Idea::GoFor { creature } => format!("The heroes do best to go for {creature} first"),
        Idea::Drain => "The heroes do best to drain Legendary Resistance first".to_owned(),
        Idea::StayGrounded { creature } => format!("{creature} does better on the ground"),
    };
    format!("{advice}: about {} for the {team}.", counted((100.0 * gain).round().max(1.0) as u64, "point"))
}

/// A paragraph for what is left out, and one for what is played with a difference.
pub fn caveats(report: &Report) -> Vec<String> {
    let listed = |(heading, items): (&str, &Vec<Unplayed>)| {
        let names = items.iter().map(|item| format!("{} ({})", item.ability, item.creature));
        (!items.is_empty()).then(|| format!("{heading}: {}.", join_with(names, "and")))
    };
    [("Not simulated", &report.not_simulated), ("Approximated", &report.approximated)]
        .into_iter()
        .filter_map(listed)
        .collect()
}
