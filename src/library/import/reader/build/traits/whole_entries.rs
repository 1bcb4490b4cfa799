//! Entries of several sentences that the books print alike for many creatures.

use crate::core::model::{Ability, Check, Cost, Edition, Effect, Fact};
use crate::library::bundled_content;
use crate::library::import::reader::build::items::myself;
use crate::library::import::reader::build::reading::Reading;
use crate::library::import::reader::words::{Words, phrase};

/// The old editions' way to say that a creature teleports from shadow to shadow.
pub fn read_shadow_jump(words: Words, reading: &mut Reading) -> Option<()> {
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

/// Entries that the books print word for word for many creatures, and that a bundled monster has the mechanics of.
pub fn read_whole(words: Words, reading: &mut Reading) -> Option<()> {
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
