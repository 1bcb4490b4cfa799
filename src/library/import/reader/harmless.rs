//! Sentences that change nothing in a fight on open ground.
//!
//! This is a list of what is known to be harmless. An unknown sentence is never assumed to be.

use crate::library::import::pattern::pattern;

/// Takes the standard wording.
pub fn is_harmless(wording: &str) -> bool {
    let senses_and_speech = pattern!(
        r"^@ (?:has (?:dis)?advantage on|makes an?) \w+ \(\w+\) checks?\b|^@ can (?:\w+ )?(?:pinpoint|sense|recall|mimic|communicate|transmit|see)\b",
        r"|^@ (?:knows|senses|sheds)\b|, @ (?:knows|learns|sheds)\b|darkness doesn't impede|can't use its blindsight|telepath",
        r"|indistinguishable from|can tell they are imitations|immune to (?:scrying|any effect that would sense)",
        r"|^\w+ \(\w+\) checks made to|^@ (?:doesn't|does not) (?:require|need) (?:air|food|to)|heads is asleep|^@ can alter the radius|otherwise works like the detect"
    );
    let getting_about = pattern!(
        r"^@ can (?:only )?(?:breathe|hold its breath|climb|burrow through|move across|move through (?:a space|any opening))\b",
        r"|hold its breath for|(?:long|high) jump|^@ ignores (?:movement restrictions|difficult terrain)|carrying capacity",
        r"|^(?:it|@) can (?:move through a space|enter a hostile creature's space and stop there$|occupy another creature's space)",
        r"|difficult terrain .*doesn't cost|doesn't disturb the material|^@ can't wear or carry anything$"
    );
    let things_and_afterwards = pattern!(
        r"^@ deals double damage to objects|^(?:the \w+ ignites|if the target is a) flammable object|^any equipment\b",
        r"|^if (?:@|it) dies, its body (?:disintegrates|crumbles|dissolves)|(?:returns to life|back to life|new body).* (?:days|hours)",
        r"|^(?:only a wish spell can prevent|the new body appears|flammable objects|it reverts to its true form if it dies)"
    );
    let bears_on_fights = pattern!(
        r"attack rolls?|saving throws?|\d (?:\w+ )?damage|%CONDITION (?:for|until)|\bmust\b|initiative|caused by web"
    );
    [senses_and_speech, getting_about, things_and_afterwards].iter().any(|kind| kind.is_match(wording))
        && !bears_on_fights.is_match(wording)
}

/// A change of shape that leaves the creature's figures as they are.
pub fn is_mere_disguise(text: &str) -> bool {
    pattern!(r"(?i)polymorph|shape-shift").is_match(text)
        && pattern!(r"(?i)(?:^|\. )(?:other than its size, )?its (?:game )?statistics(?:, other than its size,)? are the same in each form\.")
            .is_match(text)
}
