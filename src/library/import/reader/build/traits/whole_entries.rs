//! Entries of several sentences that the books print alike for many creatures.

use super::survival::{ANY_SIZE, splitting};
use crate::core::model::{Ability, Check, Cost, Edition, Effect, Fact};
use crate::library::bundled_content;
use crate::library::import::reader::build::items::myself;
use crate::library::import::reader::build::reading::Reading;
use crate::library::import::reader::words::{Words, phrase};

/// `None` unless the words are such an entry.
pub fn read_whole(words: Words, reading: &mut Reading) -> Option<()> {
    leadership(words, reading).or_else(|| shadow_jump(words, reading)).or_else(|| split(words, reading))
}

fn split(mut words: Words, reading: &mut Reading) -> Option<()> {
    let found = words.eat(phrase!(
        "trigger : while ME is SIZE or SIZE and has {least: #} plus hp it is bloodied or is subjected to {types: TYPES} damage . \
         response : ME split into 2 new (COLOUR|@)+ . each new (COLOUR|@) is 1 size smaller ... . original ... is divided evenly ... $"
    ))?;
    reading.add(Ability { when: Some(Vec::new()), ..splitting(&found)? });
    reading.gaps.caveats(&[ANY_SIZE, "Becoming bloodied does not split it."]);
    Some(())
}

/// The old editions' way to say that a creature teleports from shadow to shadow.
fn shadow_jump(words: Words, reading: &mut Reading) -> Option<()> {
    let mut sentences = words.sentences();
    let opening = phrase!("ME (can|has ability to) travel between shadow as if by mean of dimension door [spell] $");
    (sentences.next()?.start_with(opening) && !words.mention(phrase!("dc|damage|only|bonus action|reaction")))
        .then_some(())?;
    let feet = words.find(phrase!("{feet: #} feet"))?.number("feet")?;
    let is_daily = words.mention(phrase!("per day"));
    let cost = [Cost::Action].into_iter().chain(is_daily.then(|| Cost::PerDay(1.into()))).collect();
    reading.gaps.caveat(format!(
        "It jumps {feet} feet from any dim light or darkness{}.",
        if is_daily { ", once a day" } else { "" }
    ));
    let (requires, effects) = (vec![Check::Is(Fact::InShadow)], vec![Effect::Teleport(feet)]);
    reading.add(Ability { cost, requires, target: myself(), effects, ..Ability::default() });
    Some(())
}

/// A bundled monster has the mechanics of this.
fn leadership(words: Words, reading: &mut Reading) -> Option<()> {
    let leadership = phrase!(
        "for 1 minute ME can utter special command or warning when nonhostile creature [that] it can see within 30 feet of it make attack roll or save . \
         creature can add 1d4 to its roll provided it can hear and understand ME . creature can benefit from only 1 leadership die at time . \
         this effect end if ME is incapacitated [.] $"
    );
    words.start_with(leadership).then_some(())?;
    let knight = bundled_content().on_offer(Edition::Of2014).creature("Knight")?;
    let known = knight.abilities.iter().find(|ability| ability.name == "Leadership")?;
    reading.gaps.caveat(known.note.clone());
    let (name, text, note) = Default::default();
    reading.add(Ability { name, text, note, cost: Vec::new(), ..known.clone() });
    Some(())
}
