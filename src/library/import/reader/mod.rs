//! The one reader that turns a stat block's English into the engine's effects.
//!
//! Text becomes [`words`] in a standard wording, the [`grammar`] parses those into clauses, and [`build`] makes
//! abilities of the clauses. It goes by wording, never by a creature's name, and the source's text is always kept.
//!
//! Every word is accounted for: it is played, known to change nothing, or quoted in the ability's note. An ability is
//! never played without words that may limit it.

mod build;
mod grammar;
mod kin;
#[cfg(any(test, feature = "gui"))]
mod marks;
mod mythic;
mod passage;
mod stance;
#[cfg(test)]
mod tests;
mod tidy;
mod title;
mod words;

use build::context::Context;
use build::reading::Reading;
use build::{entry, spellcasting};
use grammar::names::{Action, Kind, Names};
#[cfg(any(test, feature = "gui"))]
pub use marks::Marks;
use passage::Passage;
use tidy::{MOST_ENTRIES, Tidied};
use title::Title;
use words::Subject;

use super::clean::prose;
use super::figures;
use super::pattern::{number_in, pattern};
use super::record::{Entry, Heading, Record};
use crate::core::fight::check_creature;
use crate::core::model::{Ability, Creature, Effect, Fidelity, Flaw, Section, Tag};
use crate::library::{bundled_content, catalog_of};

/// No entry comes near this. It keeps the work in step with the size of a file.
const LONGEST_ENTRY: usize = 20_000;
const USUAL_LEGENDARY_USES: u8 = 3;

pub fn read(record: &Record) -> Result<Creature, Flaw> {
    let mut creature = figures::read(record)?;
    if record.entries.len() > MOST_ENTRIES {
        return Err(Flaw::new("traits and actions", format!("there are more than {MOST_ENTRIES}")));
    }
    let Tidied { entries, legendary_introduction, notes } = tidy::entries(&record.entries);
    creature.notes = [creature.notes.as_str(), &notes].join("\n").trim().to_owned();
    let passages = passages(&creature, entries);
    read_abilities(&passages, &mut creature);
    count_legendary_uses(&[prose(&record.legendary_uses), legendary_introduction], &passages, &mut creature);
    creature.abilities.iter_mut().filter(|it| pattern!(r"\+[1-3]\b").is_match(&it.name)).for_each(enchant);
    creature.line = stance::line(&creature);
    creature.strategy = stance::strategy(&creature);
    set_aside_the_unplayable(&mut creature)?;
    let kin = record.parent.as_deref().or_else(|| kin::twin(&creature)).filter(|_| !record.is_hero);
    let improved = kin.map(|kin| kin::improved(&creature, kin));
    Ok(improved.filter(|improved| check_creature(improved, bundled_content()).is_ok()).unwrap_or(creature))
}

fn passages(creature: &Creature, entries: Vec<Entry>) -> Vec<Passage> {
    let split = |entry: &Entry| if entry.text.len() <= LONGEST_ENTRY { words::split(&entry.text) } else { Vec::new() };
    let tokens = Vec::from_iter(entries.iter().map(split));
    let subject = Subject::of(&creature.name, creature.kind, tokens.iter().map(Vec::as_slice));
    let passage = |(Entry { heading, title, text }, tokens)| Passage {
        heading,
        title: Title::read(&title, heading),
        text,
        tokens: subject.mark(tokens),
    };
    entries.into_iter().zip(tokens).map(passage).collect()
}

/// Spells come first, and each entry after those that it can name.
fn read_abilities(passages: &[Passage], creature: &mut Creature) {
    let unread = std::mem::take(&mut creature.abilities);
    let mut readings = Vec::from_iter(passages.iter().map(|passage| spellcasting::read_lists(passage, creature)));
    let mut phase = None;
    if let Some((at, (reading, found))) = passages.iter().enumerate().find_map(|(at, it)| Some((at, mythic::read(it)?)))
    {
        (readings[at], phase) = (Some(reading), Some(found));
    }
    let mut names = names(passages, creature);
    let mut order = Vec::from_iter((0..passages.len()).filter(|&at| readings[at].is_none()));
    order.sort_by_cached_key(|&at| entry::stage(&passages[at]));
    for at in order {
        let passage = &passages[at];
        let reading = match passage.heading {
            Heading::Mythic if phase.is_none() => Reading::of(passage),
            _ => entry::read(passage, Context { creature, catalog: catalog_of(creature), names: &names }),
        };
        learn(&mut names, &reading);
        readings[at] = Some(reading);
    }
    let has_magic_weapons = readings.iter().flatten().any(|reading| reading.makes_weapons_magical);
    for mut reading in readings.into_iter().flatten() {
        let (is_mythic, spells) =
            (reading.passage.heading == Heading::Mythic, std::mem::take(&mut reading.spells_set_aside));
        let mut ability = reading.finish();
        if has_magic_weapons {
            enchant(&mut ability);
        }
        let list = phase.as_mut().filter(|_| is_mythic).map_or(&mut creature.abilities, |phase| &mut phase.abilities);
        list.extend([ability].into_iter().chain(spells));
    }
    creature.abilities.extend(unread);
    creature.phases.extend(phase);
}

/// No action is known to be played yet.
fn names(passages: &[Passage], creature: &Creature) -> Names {
    let is_action =
        |it: &&Passage| matches!(it.section(), Section::Actions | Section::BonusActions) && !it.is_multiattack();
    let actions = passages.iter().filter(is_action).map(|passage| Action::new(&passage.title.name, Kind::Unplayed));
    let spells = creature.casting.known().map(|(name, _)| {
        let spell = catalog_of(creature).spell(name);
        let played =
            spell.filter(|it| it.ability.is_played() && it.ability.on.is_none() && !it.ability.effects.is_empty());
        Action::new(name, played.map_or(Kind::Unplayed, |spell| Kind::Spell { level: spell.level }))
    });
    Names { actions: actions.chain(spells).collect() }
}

fn learn(names: &mut Names, reading: &Reading) {
    let is_action = matches!(reading.passage.section(), Section::Actions | Section::BonusActions);
    let action = names.actions.iter_mut().find(|action| is_action && action.name == reading.passage.title.name);
    let (Some(action), Some(main)) = (action, reading.pieces.first().filter(|_| reading.is_played())) else { return };
    let is_ranged = main.target.range.is_some();
    action.kind = match main.effects.first() {
        _ if main.on.is_some() => Kind::Trigger,
        Some(Effect::Attack(attack)) => {
            action.attack = Some(attack.clone());
            let is_thrown = reading.pieces.get(1).is_some_and(|part| part.target.range.is_some());
            Kind::Attack { is_melee: !is_ranged || main.tags.contains(Tag::Melee), is_ranged, is_thrown }
        }
        Some(_) => Kind::Other,
        None => Kind::Unplayed,
    };
}

fn enchant(ability: &mut Ability) {
    if matches!(ability.effects.first(), Some(Effect::Attack(_))) {
        ability.tags.insert(Tag::Magical);
    }
    ability.parts.iter_mut().for_each(enchant);
}

/// `texts` may each say how many, as "Legendary Action Uses: 3 (4 in Lair)" does.
fn count_legendary_uses(texts: &[String], passages: &[Passage], creature: &mut Creature) {
    let stated = |pattern| texts.iter().find_map(|text| number_in::<u8>(text, pattern)).filter(|&uses| uses > 0);
    if passages.iter().any(|passage| passage.section() == Section::LegendaryActions) {
        creature.legendary_actions =
            stated(pattern!(r"(?i)(?:^|take |uses: ?|\()(?<uses>\d+)")).unwrap_or(USUAL_LEGENDARY_USES);
    }
    let actions = stated(pattern!(r"(?i)(?<uses>\d+) in (?:its )?lair"))
        .map(|uses| uses.saturating_sub(creature.legendary_actions));
    let resistances = passages.iter().find_map(|it| it.title.uses_in_lair?.checked_sub(it.title.uses_a_day()?));
    creature.lair_uses = actions.or(resistances).unwrap_or_default();
}

/// Keeps an ability that the engine refuses as words only, so that it does not sink its creature.
fn set_aside_the_unplayable(creature: &mut Creature) -> Result<(), Flaw> {
    while let Err(flaw) = check_creature(creature, bundled_content()) {
        let mut abilities =
            creature.abilities.iter_mut().chain(creature.phases.iter_mut().flat_map(|it| &mut it.abilities));
        let Some(culprit) = abilities.find(|ability| ability.name == flaw.field && ability.is_played()) else {
            return Err(flaw);
        };
        *culprit = Ability {
            fidelity: Fidelity::NotSimulated,
            note: format!("It cannot be played: {}.", flaw.cause),
            text: std::mem::take(&mut culprit.text),
            cost: std::mem::take(&mut culprit.cost),
            ..Ability::named(&flaw.field)
        };
    }
    Ok(())
}
