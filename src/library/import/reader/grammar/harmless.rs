//! Sentences that change nothing in a fight.
//!
//! A sentence is harmless only if it is on a topic that is known to be, and has no word of a fight in it.

use crate::library::import::reader::words::{Words, phrase};

pub fn is_harmless(sentence: Words) -> bool {
    is_known_whole(sentence) || is_on_a_quiet_topic(sentence) && !bears_on_fights(sentence)
}

/// It says nothing either way, as "@ is built to guard tombs" does.
pub fn is_lore(sentence: Words) -> bool {
    let acts_on_others = sentence.mention(phrase!(
        "target|action|spell|move|speed|turn|effect end|grapple|swallow|transform|polymorph|form|heal|regain|gain|lose|immune|force|must"
    ));
    is_about_itself(sentence) && !bears_on_fights(sentence) && !acts_on_others
}

/// Whether a whole entry is about the creature's senses, speech, body or travels, without a word of a fight.
pub fn is_mere_background(text: Words) -> bool {
    let fights = phrase!(
        "damage|DICE|dc|save|hp|ac|CONDITION|attack|attacker|attacked|advantage|disadvantage|reaction|round|initiative|resistance|immunity\
         |immune|vulnerability|bonus|penalty|cast|spellcasting|summon|teleport|control|obscured|cover|hide|speed|swallow|surprised|heal\
         |regain|die|kill|concentration|withdraw|provoke|enemy|ally|ethereal|exhaustion|confused|reach|grapple|fight|weapon|incorporeal"
    );
    let is_tree_stride = text.mention(phrase!("step into 1 (COLOUR|dead) tree within ... and emerge from"));
    let opens_quietly =
        text.sentences().next().is_some_and(|first| first.mention(phrase!("@")) && is_on_a_quiet_topic(first));
    is_tree_stride
        || opens_quietly
            && !text.mention(fights)
            && text.sentences().all(|it| is_about_itself(it) || it.mention(phrase!("target")))
}

/// Whether all that it tells of takes hours or days, as the course of a disease does.
pub fn is_only_for_afterwards(text: Words) -> bool {
    let slow = phrase!(
        "(each|per|after|within|in|for) (AMOUNT [consecutive] (day|week|month)|24 consecutive hour)|(each|per|after) [AMOUNT] hour|within 24 hour\
         |(each|after|during) [each] long rest|hour (later|after)|at end of [COLOUR|@] encounter"
    );
    let harm = phrase!("dc|DICE|CONDITION|damage|advantage|disadvantage|bonus|penalty|hp");
    if !text.mention(slow) || text.mention(phrase!("round|turn|action|attack|reaction|hit|immune|immunity")) {
        return false;
    }
    // Once a disease has been said to begin late, the rest is its course.
    let first = || text.sentences().find(|it| it.mention(slow) || it.mention(harm));
    if text.mention(phrase!("disease|fever"))
        && first().is_some_and(|it| it.mention(slow) && !it.mention(phrase!("CONDITION|DICE")))
    {
        return true;
    }
    let is_slow = |sentence: Words| {
        let is_sequel = sentence.start_with(phrase!("on (FAILURE|SUCCESS)|if (it|SAVE) (fail|succeed)|this reduction"));
        sentence.mention(slow) || is_sequel || !sentence.mention(harm)
    };
    let is_limit_or_duration = text.mention(phrase!("once per|CONDITION for|last"));
    !is_limit_or_duration && text.sentences().all(is_slow)
}

fn is_about_itself(sentence: Words) -> bool {
    let others = phrase!("onlooker|bystander|witness|observer|viewer|anyone|everyone");
    sentence.mention(phrase!("@|it|its|this")) && !sentence.start_with(others)
}

/// It is one that the books print often, and not only on a topic that is seldom of a fight.
pub fn is_known_whole(sentence: Words) -> bool {
    let things = phrase!(
        "ME (deal|do) double damage to object [and structure] [made of ...] $|(structure|unattended object) and [unattended] (object|structure) ... damage $|[any] equipment ... $|ME can't wear or carry anything $\
         |ME (is immune to [any] spell AND effect that would alter its form|can't shape shift) $\
         |(if|when) ME (die|is destroyed|drop to 0 hp [in COLOUR terrain]) MY body (disintegrate|crumble|dissolve) (SCENE|but)+ $|ME revert to its true form [if|when] ... $"
    );
    let afterwards = phrase!(
        "[however] (if|when|unless|even if) ... (die|destroyed|killed|slain|drop to 0 hp) ... \
         (return to (life|unlife)|new body|reform|revive|rise again|brought back) ... $\
         |only wish spell can prevent ... $|new body appear ... $|permanently destroying ... $|it can is killed only by ... $\
         |@ is destroyed when reduced to 0 hp but it return to unlife ... $"
    );
    let others = phrase!(
        "ME make SKILL check $|ME can (enter [hostile] (creature|enemy) 's space and stop there|occupy another creature 's space and vice versa) \
         [[and] (ME can|can) move through ...] $|ME ignore movement restriction and damage caused by natural ... $\
         |ME can't use its blindsight while deafened $|ME can't enter residence ... $|ME can [magically] control COLOUR within FEET of itself use ... telepathy $\
         |ME needn't spend extra movement ... $|region containing ... $\
         |(no magic can observe|ME is immune to (scrying|any effect that would sense)) ... $"
    );
    let chores = phrase!(
        "[as bonus action] ME can (switch between wielding|lift|extinguish|see through|take use object action|sense spellcasting|devour any substance\
         |reach into|corrupt magic within any scroll|destroy any (COLOUR|or)+ object) ... $|... willingly accept this (COLOUR|transformation) $\
         |if ME is holding item ... $|mundane item is destroyed automatically ... $|... count as [both] KINDS for any effect ... $|ME can't move more than FEET from place ... $\
         |ME (take no ill effect from age|don't take any penalty ... encumbrance|can follow scent|is bonded to) ... $\
         |ME is never restrained by its own ... $|ME always know location ... $|ME never need to make SCORE check ... $\
         |MY speed is unimpeded by (COLOUR|or)+ terrain $|ME take 1 [point of] TYPE damage for each minute ... $\
         |ME can meld into any tree ... $|ME has advantage on (SKILL|COLOUR) check (if|made|while) ... $"
    );
    let comes_back_soon = sentence.mention(phrase!("round|(its|'s|next|that) turn"));
    sentence.start_with(things)
        || sentence.start_with(chores)
        || sentence.start_with(others)
        || sentence.start_with(afterwards) && !comes_back_soon
}

fn is_on_a_quiet_topic(sentence: Words) -> bool {
    let senses = phrase!(
        "see|sight|vision|darkvision|blindsight|tremorsense|hear|hearing|smell|scent|sense|detect|pinpoint|discern|know|recall|aware|learn\
         |recognize|notice|spot|track|tracked|tracking|perceive"
    );
    let speech = phrase!(
        "speak|converse|communicate|communication|telepathy|telepathic|telepathically|language|mimic|mimicry|imitation|thought|read\
         |indistinguishable|disguise|appearance|camouflage|resemble|proficient|proficiency|check|stealth|answer|question|tool|scroll"
    );
    let body = phrase!(
        "breathe|hold its breath|(require|need) [no] (air|food|oxygen|sleep|to)|pressure|depth|age|airless|climb|burrow|tunnel|jump|leap\
         |glide|squeeze|squeezing|(move|pass) (through|across)|terrain|carry|carrying|lift|light|glow|illumination|float|swim|encumbrance|consume|digging|ignite|extinguish"
    );
    [senses, speech, body].into_iter().any(|topic| sentence.mention(topic))
}

fn bears_on_fights(sentence: Words) -> bool {
    let is_about_checks = sentence.mention(phrase!("check|stealth"));
    sentence.mention(phrase!(
        "damage|attack|attacker|attacked|save|hp|ac|CONDITION|initiative|reaction|round|resistance|vulnerability|immunity|exhaustion|DICE\
         |cast|teleport|summon|flee|control|compelled|confused|surprised|obscured|cover|die|kill|provoke|bonus action|hide action|dash\
         |disengage|withdraw|concentration|spellcasting|speed (is|increase)|(fly|flying) speed|fly with|ally|enemy|penalty to|each turn|is subjected to|< see"
    )) || sentence.mention(phrase!("advantage|disadvantage|dc")) && !is_about_checks
        || sentence.mention(phrase!("must")) && !sentence.mention(phrase!("check|submerged|spend"))
        || sentence.mention(phrase!("strength|grapple|escape")) && is_about_checks
}

/// A change of shape that leaves the creature's figures as they are.
pub fn is_mere_disguise(text: Words) -> bool {
    let same = phrase!(
        "... (its|@ 's) [game] (statistic|stat) [other than its (size|COLOUR+ attack)] (is same in each form|don't change|is unchanged) [with exception of its attack ...] $\
         |ME can't alter either form 's appearance or capability ... $\
         |... while retaining its game statistic ... $|change in size or shape don't affect ... stat $"
    );
    let is_same =
        |sentence: Words| sentence.start_with(same) && !sentence.mention(phrase!("speed|except|other than its ac"));
    text.mention(phrase!("polymorph|shape shift|change between|(change|adjust) its (size|shape)"))
        && text.sentences().any(is_same)
}
