//! A page to print, as HTML that needs no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::stat_block::{StatBlock, full_rank, opening_ac};
use super::{advice, capitalised, counted, day, figures, join_with, scene, verdict};
use crate::core::model::{Creature, Encounter, GmStyle, Group, Line, Panic, Side, Word};
use crate::core::sim::{Combatant, Day, DayReport, Report, Settings};
use crate::error::Result;

const INITIATIVES: std::ops::RangeInclusive<u8> = 1..=25;
/// A stat block of more characters would not fit one column of Letter paper, so it takes both.
const COLUMN_CHARACTERS: usize = 2_800;
/// A monster's plan names what it uses at least this often in a fight.
const OFTEN: f64 = 0.25;

pub fn of_encounter(encounter: &Encounter, report: &Report) -> String {
    document(encounter.name(), &fight(encounter, report))
}

/// The day's odds, and then each fight on a page of its own, with its odds for a rested party.
pub fn of_day(day: &Day, report: &DayReport, settings: Settings) -> Result<String> {
    let title = if day.name.trim().is_empty() { "The adventuring day" } else { &day.name };
    let encounters = (0..day.stages.len()).map(|stage| day.encounter(stage));
    let fights = encounters.map(|it| Ok(fight(&it, &crate::simulate(&it, settings)?))).collect::<Result<Vec<_>>>()?;
    let body = html! {
        section.day {
            h1 { (title) }
            p { (day::sentences(report).join(" ")) }
            table.ruled {
                tr { @for heading in day::COLUMNS { th { (heading) } } }
                @for (leg, number) in report.encounters.iter().zip(1..) {
                    tr { @for cell in day::cells(number, leg) { td { (cell) } } }
                    @if leg.short_rest_after { tr { td colspan=(day::COLUMNS.len()) { "Short rest" } } }
                }
            }
            p { "Each of the next pages gives the odds of its fight for a rested party." }
        }
        @for fight in fights { (fight) }
    };
    Ok(document(title, &body))
}

/// Whether a file holds such a page.
pub fn is_one(bytes: &[u8]) -> bool {
    let page = document("", &html! {});
    page.split_once("<title>").is_some_and(|(opening, _)| bytes.starts_with(opening.as_bytes()))
}

fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; meta name="generator" content="Augury"; title { (title) } style { (PreEscaped(include_str!("../../assets/page.css"))) } }
            body { (body) }
        }
    };
    page.into_string()
}

fn fight(encounter: &Encounter, report: &Report) -> Markup {
    let odds = advice::ODDS.into_iter().zip(advice::odds(report)).map(|(label, figure)| format!("{label}: {figure}"));
    let mut creatures: Vec<Creature> = Vec::new();
    for group in encounter.groups.iter().filter(|group| !group.is_party()) {
        let staged = group.as_staged(true);
        creatures.extend((!creatures.contains(&staged)).then(|| Creature::clone(&staged)));
    }
    html! {
        section.fight {
            h1 { (if encounter.name().trim().is_empty() { "Encounter" } else { encounter.name() }) }
            p { b { (Vec::from_iter(odds).join(" · ")) } @if let Some(losses) = verdict::lost_goal(report) { " · " (losses) } }
            p { (scene::rules(encounter.rules)) ". " (scene::sentences(encounter).join(" ")) }
            p { (encounter.notes.trim()) }
            h2 { "Initiative" }
            table.ruled.strip { tr { @for count in INITIATIVES.rev() { td { (count) } } } }
            h2 { "The party" }
            (party(encounter))
            h2 { "Hit points" }
            (hit_points(encounter))
            h2 { "How the monsters should fight" }
            @for plan in plans(encounter, report) { p { (plan) } }
            div.blocks { @for creature in &creatures { (stat_block(creature)) } }
        }
    }
}

fn party(encounter: &Encounter) -> Markup {
    let members = encounter.members().into_iter().map(|member| (member.name, &encounter.groups[member.group]));
    html! {
        table.ruled {
            tr { th { "Hero" } th {} th { "AC" } th { "HP" } th { "Perception" } th.blank { "Notes" } }
            @for (name, group @ Group { creature, .. }) in members.filter(|(_, group)| group.is_party()) {
                tr {
                    td { b { (name) } } td { (full_rank(creature)) } td { (opening_ac(creature)) } td { (opening_hp(group)) }
                    td { (creature.passive_perception()) } td {}
                }
            }
        }
    }
}

fn hit_points(encounter: &Encounter) -> Markup {
    let members = encounter.members().into_iter().map(|member| (member.name, &encounter.groups[member.group]));
    html! {
        div.boxes {
            @for (name, group) in members.filter(|(_, group)| !group.is_party()) {
                div {
                    b { (name) } br;
                    "AC " (opening_ac(&group.creature)) " · " (opening_hp(group)) " HP"
                    @for tag in advice::staging(group) { " · " (tag) }
                }
            }
        }
    }
}

/// "22", or "11 of 22" for one that starts wounded.
fn opening_hp(Group { creature, staging, .. }: &Group) -> String {
    match staging.wounds {
        0 => creature.hp.to_string(),
        _ => format!("{} of {}", staging.hp_left_of(creature.hp as f32), creature.hp),
    }
}

/// What each group did in the simulated fights, so that the odds hold for a game master who does the same.
fn plans(encounter: &Encounter, report: &Report) -> Vec<String> {
    let groups = || Side::ALL.iter().flat_map(|&side| encounter.side(side));
    let rows = verdict::performances(report, groups().map(|it| (it.creature.name(), it.count as usize)));
    let monsters = groups().zip(&rows).filter(|(group, _)| group.side == Side::Monsters);
    let dying = match encounter.gm {
        GmStyle::Gentle => "They never attack a dying hero.",
        GmStyle::Fair => "Clever ones attack a dying hero if nobody else is in reach, or that hero has got up before.",
        GmStyle::Ruthless => "Clever ones finish off the dying whenever it helps.",
    };
    let lessons =
        report.lessons.iter().filter(|lesson| lesson.team == Side::Monsters && lesson.matters()).map(verdict::lesson);
    monsters.map(|(group, row)| plan(group, &row.mean)).chain(lessons).chain([dying.to_owned()]).collect()
}

fn plan(group: &Group, played: &Combatant) -> String {
    let staging = &group.staging;
    let mut favourites = Vec::from_iter(played.spells_cast.iter().chain(&played.uses).filter(|(_, it)| **it >= OFTEN));
    favourites.sort_by(|one, other| other.1.total_cmp(one.1));
    let favourites = join_with(favourites.iter().take(5).map(|(name, _)| name), "and");
    let place = if group.line == Line::Air { "the air".to_owned() } else { format!("the {} line", group.line) };
    let panics = staging.flees.iter().map(|panic| match panic {
        Panic::Bloodied => "at half hit points",
        Panic::Leaderless => "once no leader stands",
    });
    let clauses = [
        staging.arrives.map(|round| format!("arrives in round {round}")),
        Some(format!("starts in {place}")),
        staging.occupation.map(|occupation| format!("is {occupation}")),
        (!favourites.is_empty()).then(|| format!("relies on {favourites}")),
        (!staging.flees.is_empty()).then(|| format!("flees {}", join_with(panics, "or"))),
        (played.damage_dealt >= 1.0)
            .then(|| format!("deals about {} of damage", counted(played.damage_dealt.round() as u64, "point"))),
    ];
    let who = if group.count > 1 { format!("each {}", group.creature.name) } else { group.creature.name.clone() };
    format!("{} {}.", capitalised(&who), join_with(clauses.iter().flatten(), "and"))
}

fn stat_block(creature: &Creature) -> Markup {
    let block = StatBlock::of(creature);
    let length = block.entries().map(|entry| entry.title.len() + entry.text.len()).sum::<usize>() + block.notes.len();
    html! {
        article.block.long[length > COLUMN_CHARACTERS] {
            h3 { (block.name) }
            p { i { (block.subtitle) } }
            (facts(&block.basics))
            table {
                tr { @for (score, ..) in block.scores { th { (score.short_name()) } } }
                tr { @for (_, value, modifier) in block.scores { td { (value) " (" (figures::signed(modifier)) ")" } } }
            }
            (facts(&block.details))
            @for (section, entries) in &block.sections {
                @if let Some(heading) = block.heading(*section) { h4 { (heading) } }
                @for entry in entries { p { b { i { (entry.title) "." } } " " (entry.text) } }
            }
            @if !block.notes.trim().is_empty() { p { b { "Notes" } " " (block.notes.trim()) } }
        }
    }
}

/// They run on, to save paper, but a short one is not split between two lines.
fn facts(facts: &[(&str, String)]) -> Markup {
    html! { p.facts { @for (label, text) in facts { span { b { (label) } " " (text) } } } }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::Edition;
    use crate::library::example_encounter;

    #[test]
    fn a_page_has_a_box_for_each_monster_and_a_block_for_each_kind_and_names_stay_text() {
        let mut encounter = example_encounter(Edition::Of2014);
        let rat = Creature { notes: "</p><script>".into(), ..Creature::blank("<b onclick=x>Rat & Co", Side::Monsters) };
        encounter.add(Side::Monsters, rat, 1).staging.arrives = Some(3);
        encounter.groups.iter_mut().filter(|it| it.creature.name == "Troll").for_each(|it| it.staging.wounds = 50);
        encounter.name = "</title><i>".into();
        let report = crate::simulate(&encounter, Settings { fights: 4, ..Settings::default() }).unwrap();
        let page = of_encounter(&encounter, &report);
        assert_eq!((page.matches("<div><b>").count(), page.matches("<article").count()), (8, 4));
        assert!(page.contains("&lt;b onclick=x&gt;Rat &amp; Co arrives in round 3") && page.contains("Regeneration"));
        assert!(page.contains("42 of 84 HP"));
        assert!(is_one(page.as_bytes()) && !is_one(b"<!DOCTYPE html><html lang=\"en\"><head>"));
        assert!(!page.contains("<script") && !page.contains("<b onclick") && !page.contains("</title><i>"));
    }
}
