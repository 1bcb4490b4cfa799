//! Well-known traits, recognised by what they say. Most are a feature of the catalogue with the stat block's figures.

mod attacks;
mod included;
mod meaning;
mod movement;
mod reactions;
mod saves;
mod surroundings;
mod survival;
mod whole_entries;

use super::attack::WEB_WALKER;
use super::context::{Context, with_numbers};
use super::items::myself;
use super::reading::Reading;
use crate::core::model::{Ability, Check, Cost, Fact, Modifier, Quality, Section, Status, Until};
use crate::library::import::reader::grammar::provisos::{self, ALLY_IS_NEAR};
use crate::library::import::reader::grammar::tree::{Proviso, apply, not};
use crate::library::import::reader::words::{Words, phrase};
use meaning::Meaning;
use meaning::Meaning::{Caveat, Companion, Needs, Piece, Sequel};

pub use whole_entries::read_whole;

const MOVING: &str = "On the move";

/// Returns whether the sentence is such a trait. If not, `reading` is as it was.
pub fn read(sentence: Words, reading: &mut Reading, context: Context) -> bool {
    let mut words = sentence;
    let mut proviso =
        words.attempt(|words| provisos::read(words).filter(|_| meanings_of(&mut words.clone()).is_some()));
    let Some(meanings) = meanings_of(&mut words) else { return false };
    proviso = proviso.or_else(|| provisos::read(&mut words));
    let (passage, proviso) = (reading.passage, proviso.unwrap_or_default());
    let is_standing = matches!(passage.section(), Section::Traits | Section::Reactions);
    let is_bonus = passage.section() == Section::BonusActions;
    let fits = |meaning: &Meaning| match meaning {
        Sequel | Needs(_) | Meaning::EvenWhenDown => !reading.pieces.is_empty() || !reading.modifiers.is_empty(),
        Meaning::Limited => passage.title.is_limited(),
        Meaning::Reaction => passage.section() == Section::Reactions,
        Meaning::BonusAction => is_bonus || sentence.mention(phrase!("bonus action")),
        Meaning::WebWalker => passage.title.name == WEB_WALKER,
        Meaning::Modifier(_) | Meaning::MagicalWeapons | Meaning::Included => proviso.checks().is_empty(),
        Meaning::Feature(name, _) => context
            .catalog
            .feature(name)
            .is_some_and(|it| it.ability.modifiers.is_empty() || proviso.checks().is_empty()),
        Meaning::InItsAttacks(dice) => {
            let mut attacks = context.names.actions.iter().filter_map(|action| action.attack.as_ref());
            attacks.any(|attack| attack.plain_damage().any(|damage| damage.amount == *dice))
        }
        Meaning::Moves { .. } => {
            (passage.section() == Section::LegendaryActions || is_bonus) && passage.words().sentences().count() == 1
        }
        Piece(_) | Companion(_) | Caveat(_) => true,
    };
    let may_be_an_action =
        meanings.iter().any(|it| matches!(it, Meaning::BonusAction | Meaning::Moves { .. } | Meaning::InItsAttacks(_)));
    if !words.is_empty() || !meanings.iter().all(fits) || !is_standing && !may_be_an_action {
        return false;
    }
    reading.gaps.caveats(&proviso.caveats);
    meanings.into_iter().all(|meaning| add(meaning, &proviso, reading, context).is_some())
}

fn meanings_of(words: &mut Words) -> Option<Vec<Meaning>> {
    // The last has a rule that fits any sentence which ends in "(included in the attack)".
    let topics = [
        &saves::RULES,
        &attacks::RULES,
        &movement::RULES,
        &surroundings::RULES,
        &survival::RULES,
        &reactions::RULES,
        &included::RULES,
    ];
    topics.into_iter().find_map(|rules| words.read(rules))
}

pub fn is_known(mut sentence: Words) -> bool {
    meanings_of(&mut sentence).is_some()
}

fn add(meaning: Meaning, proviso: &Proviso, reading: &mut Reading, context: Context) -> Option<()> {
    match meaning {
        Meaning::Feature(name, numbers) => {
            let feature = context.catalog.feature(name)?;
            let unstated = feature.numbers.iter().filter(|(name, _)| numbers.iter().all(|(stated, _)| stated != name));
            let unstated = Vec::from_iter(unstated.map(|(name, number)| (name.as_str(), number.default.clone())));
            let mut ability = Ability { name: String::new(), text: String::new(), ..feature.ability.clone() };
            let note = std::mem::take(&mut ability.note);
            if !feature.numbers.is_empty() {
                ability = with_numbers(&ability, &[numbers, unstated].concat())?;
            }
            reading.gaps.caveat(if note.starts_with("An ally is next to the target") { ALLY_IS_NEAR } else { &note });
            let is_said_to_be_once = reading.passage.title.cost.contains(&Cost::OncePerTurn)
                || reading.passage.words().mention(phrase!("once"));
            if ability.cost.contains(&Cost::OncePerTurn) && !is_said_to_be_once {
                reading.gaps.caveat("It comes once in a turn at most.");
            }
            reading.modifiers.append(&mut ability.modifiers);
            let parts = std::mem::take(&mut ability.parts);
            if !ability.effects.is_empty() {
                add(Piece(Ability { fidelity: Default::default(), ..ability }), proviso, reading, context)?;
            }
            reading.pieces.extend(parts);
        }
        Piece(mut piece) => {
            piece.requires.extend(proviso.checks());
            reading.add(piece);
        }
        Companion(piece) => reading.pieces.push(Ability { quiet: true, ..piece }),
        Meaning::Modifier(modifier) => reading.modifiers.push(modifier),
        Needs(check) => reading.pieces.first_mut()?.requires.push(check),
        Meaning::EvenWhenDown => {
            reading.pieces.first_mut()?.requires.retain(|check| *check != Check::Is(Fact::AboveZero))
        }
        Meaning::MagicalWeapons => (reading.makes_weapons_magical, reading.is_played_elsewhere) = (true, true),
        Meaning::Included | Meaning::InItsAttacks(_) | Meaning::WebWalker => reading.is_played_elsewhere = true,
        Meaning::Moves { share, provokes } => {
            let feet = (f32::from(context.creature.speed.in_a_fight()) * share) as i16;
            let modifiers =
                [Modifier::Speed(feet)].into_iter().chain((!provokes).then_some(Modifier::Is(Quality::NeverProvokes)));
            let until = vec![if reading.passage.section() == Section::BonusActions {
                Until::ThisTurnEnd
            } else {
                Until::HolderTurnEnd
            }];
            let moving = Status { name: MOVING.to_owned(), modifiers: modifiers.collect(), until, ..Status::default() };
            let when = Some(vec![not(Check::Is(Fact::EnemyInReach)), not(Check::Holds(MOVING.to_owned()))]);
            reading.gaps.caveat("It does so only with no enemy in reach, and the move is added to its own turn's.");
            add(
                Piece(Ability { when, target: myself(), effects: vec![apply(moving)], ..Ability::default() }),
                proviso,
                reading,
                context,
            )?;
        }
        Caveat(text) => reading.gaps.caveat(text),
        Sequel | Meaning::Limited | Meaning::Reaction | Meaning::BonusAction => {}
    }
    Some(())
}
