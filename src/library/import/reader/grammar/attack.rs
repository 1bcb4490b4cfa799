//! The words of an attack before "Hit:", in the 2014 and 2024 wordings.

use super::provisos;
use super::tree::{Proviso, Whom};
use super::whom;
use crate::library::import::reader::words::{Span, Words, phrase};

const USUAL_RANGE: u16 = 30;

#[derive(Default)]
pub struct Roll {
    pub bonus: i32,
    pub is_melee: bool,
    pub is_spell: bool,
    pub is_magical: bool,
    pub reach: Option<u16>,
    pub range: Option<u16>,
    pub has_long_range: bool,
    pub whom: Whom,
    /// "(with Advantage if the target is Grappled)".
    pub advantage: Option<Proviso>,
    /// Remarks in brackets that were not understood.
    pub left_out: Vec<Span>,
    /// What is said of the target, and was not understood.
    pub unread: Option<Span>,
}

/// Leaves `words` at what the hit does.
pub fn read(words: &mut Words) -> Option<Roll> {
    let found = words.eat(phrase!(
        "[{kind: (melee|ranged|or|/|weapon|spell|magical)+} [attack|damage] [roll] [:|.]] \
         ({bonus: SIGNED}|plus {bonus: #}) [{label: to hit}]"
    ));
    let found = found.filter(|found| found.has("kind") || found.has("label"))?;
    let mut roll = Roll {
        bonus: found.number("bonus")?,
        is_melee: !found.says("ranged") || found.says("melee") && !found.words.start_with(phrase!("melee ranged")),
        is_spell: found.says("spell"),
        is_magical: found.says("magical"),
        range: found.says("ranged").then_some(USUAL_RANGE),
        ..Roll::default()
    };
    let label = words.find(phrase!("hit :"));
    let length = label.and_then(|label| words.tokens().iter().position(|it| it.span == label.words.tokens()[0].span));
    // Without the label, the hit begins at the first damage.
    let length = length
        .or_else(|| (0..words.tokens().len()).find(|&at| words.after(at).start_with(phrase!("[hit] (DICE|# TYPE)"))));
    let rest = words.after(length.unwrap_or(words.tokens().len()));
    roll.read_aim(words.up_to(rest));
    *words = rest;
    words.skip(phrase!("hit [:]"));
    Some(roll)
}

impl Roll {
    fn read_aim(&mut self, mut words: Words) {
        loop {
            words.skip(phrase!("(.|or|and|;)+"));
            if let Some(found) = words.eat(phrase!("< with advantage {proviso: ...} >|< ... >")) {
                let mut stated = found.part("proviso");
                self.advantage = provisos::read(&mut stated).filter(|_| stated.is_empty());
                self.left_out.extend(self.advantage.is_none().then(|| found.words.span()));
            } else if let Some(found) = words.eat(phrase!(
                "(reach|range|ranged) {near: #} [feet] [/ {far: #}] [feet]|{near: #} (/ {far: #} [feet|range]|feet)|reach"
            )) {
                let near = found.number("near");
                // Some books give a melee attack a "range" of 5 feet.
                let is_range = found.has("far") || !found.says("reach") && (self.range.is_some() || near > Some(10));
                match is_range || !self.is_melee {
                    true => (self.range, self.has_long_range) = (near.or(self.range), found.has("far")),
                    false => self.reach = self.reach.max(near),
                }
            } else if let Some(found) = words.eat(phrase!("SIGNED to hit")) {
                self.left_out.push(found.words.span());
            } else if let Some(whom) = whom::read(&mut words) {
                self.whom = std::mem::take(&mut self.whom).and(whom);
            } else {
                self.unread = (!words.is_empty()).then(|| words.span());
                return;
            }
        }
    }
}
