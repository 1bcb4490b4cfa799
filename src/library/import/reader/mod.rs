//! The one reader that turns a stat block's English into the engine's effects.
//!
//! It goes by grammar, never by a creature's name. Every sentence is either understood or quoted in the ability's
//! note as left out, and the source's text is always kept.

mod aim;
mod attack;
mod clauses;
mod entry;
mod harmless;
mod lasting;
mod life;
mod outcome;
mod passive;
mod reading;
mod resilience;
mod routine;
mod spellcasting;
#[cfg(test)]
mod tests;
mod tidy;
mod title;
mod trigger;
mod wording;

use reading::Known;
pub use spellcasting::has_spell_list;
use tidy::Tidied;
use title::Title;
use wording::{Sentence, Subject};

use super::clean::prose;
use super::figures;
use super::pattern::{number_in, pattern};
use super::record::{Entry, Heading, Record};
use crate::core::fight::check_creature;
use crate::core::model::{Ability, Cost, Creature, Effect, Fidelity, Flaw, Line, Score, Section, Tag, Word};
use crate::library::bundled_content;

/// No stat block comes near these. They keep the work in step with the size of a file.
const MOST_ENTRIES: usize = 300;
const LONGEST_ENTRY: usize = 20_000;
const USUAL_LEGENDARY_USES: u8 = 3;

/// An entry, ready to be read.
struct Passage {
    heading: Heading,
    title: Title,
    text: String,
    sentences: Vec<Sentence>,
}

pub fn read(record: &Record) -> Result<Creature, Flaw> {
    let mut creature = figures::read(record)?;
    check_creature(&creature, bundled_content())?;
    if record.entries.len() > MOST_ENTRIES {
        return Err(Flaw::new("traits and actions", format!("there are more than {MOST_ENTRIES}")));
    }
    let Tidied { entries, legendary_introduction, notes } = tidy::entries(&record.entries);
    creature.notes = [creature.notes.as_str(), &notes].join("\n").trim().to_owned();
    let subject = Subject::of(&creature.name, entries.iter().map(|entry| entry.text.as_str()));
    let passages: Vec<_> = entries.into_iter().map(|entry| Passage::new(entry, &subject)).collect();

    // Entries that use other actions are read last, when it is known which of those can be played.
    let mut known = Known::new(&passages, subject);
    let mut readings: Vec<_> = passages
        .iter()
        .map(|passage| spellcasting::read(passage, &mut creature).or_else(|| entry::read_alone(passage, &known)))
        .collect();
    known.learn(readings.iter().flatten(), &creature.casting);
    for (passage, reading) in passages.iter().zip(&mut readings) {
        reading.get_or_insert_with(|| routine::read(passage, &known));
    }
    let has_magic_weapons = readings.iter().flatten().any(|reading| reading.makes_weapons_magical);
    creature.abilities = readings.into_iter().flatten().map(|reading| reading.finish(&known)).collect();
    if has_magic_weapons {
        creature.abilities.iter_mut().for_each(enchant);
    }
    if creature.abilities.iter().any(|ability| ability.section() == Section::LegendaryActions) {
        let stated = [prose(&record.legendary_uses), legendary_introduction]
            .iter()
            .find_map(|text| number_in(text, pattern!(r"(?i)(?:^|take |uses: ?|\()(\d+)")));
        creature.legendary_actions = stated.filter(|&uses| uses > 0).unwrap_or(USUAL_LEGENDARY_USES);
    }
    creature.line = line(&creature);
    creature.strategy = strategy(&creature);
    set_aside_the_unplayable(&mut creature)?;
    Ok(creature)
}

impl Passage {
    fn new(entry: Entry, subject: &Subject) -> Self {
        let sentences = match entry.text.len() {
            ..=LONGEST_ENTRY => subject.sentences(&entry.text),
            _ => Vec::new(),
        };
        Self { heading: entry.heading, title: Title::read(&entry.title, entry.heading), text: entry.text, sentences }
    }
}

fn enchant(ability: &mut Ability) {
    if matches!(ability.effects.first(), Some(Effect::Attack(_))) {
        ability.tags.insert(Tag::Magical);
    }
    ability.parts.iter_mut().for_each(enchant);
}

/// Those who do more harm from afar keep their distance.
fn line(creature: &Creature) -> Line {
    let best = |ranged: bool| {
        let attacks = creature.abilities.iter().filter(|ability| ability.target.range.is_some() == ranged);
        let at_will = attacks.filter(|ability| ability.cost == [Cost::Action]);
        at_will.map(plain_hit).fold(0.0, f32::max)
    };
    let has_multiattack = creature.abilities.iter().any(|it| matches!(it.effects.first(), Some(Effect::Use(_))));
    let is_frail = creature.scores.0[Score::Str.index()] < 14;
    let casts = creature.casting.slots != [0; 9] || creature.casting.known().next().is_some() && best(false) == 0.0;
    match () {
        () if is_frail && casts => Line::Back,
        () if best(true) > 2.0 * best(false) => Line::Back,
        () if is_frail && best(true) > best(false) || casts && !has_multiattack => Line::Middle,
        () => Line::Front,
    }
}

/// The mean damage of an attack, or 0 for anything else.
fn plain_hit(ability: &Ability) -> f32 {
    let Some(Effect::Attack(attack)) = ability.effects.first() else { return 0.0 };
    let amounts = attack.hit.iter().filter_map(|effect| match effect {
        Effect::Damage(damage) => damage.amount.literal().ok(),
        _ => None,
    });
    amounts.map(|amount| amount.mean()).sum()
}

/// Wits set how well it picks its targets. From 6 it finishes off the dying, which takes a keen mind.
fn strategy(creature: &Creature) -> u8 {
    match creature.scores.0[Score::Int.index()] {
        0..=1 => 1,
        2..=3 => 2,
        4..=7 => 3,
        8..=9 => 4,
        10..=13 => 5,
        14..=15 => 6,
        16..=19 => 7,
        20.. => 8,
    }
}

/// Keeps an ability that the engine refuses as words only, so that it does not sink its creature.
fn set_aside_the_unplayable(creature: &mut Creature) -> Result<(), Flaw> {
    while let Err(flaw) = check_creature(creature, bundled_content()) {
        let culprit = creature.abilities.iter_mut().find(|ability| ability.name == flaw.field && ability.is_played());
        let Some(culprit) = culprit else { return Err(flaw) };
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
