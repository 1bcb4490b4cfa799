//! A hero's slots and spells.

use super::rulebook::{Magic, Progression};
use super::sheet::{Sheet, Taken};
use crate::core::model::{Casting, Pact, Score};

/// SRD 5.1, the full casters' table.
const SLOTS: [[u8; 9]; 20] = [
    [2, 0, 0, 0, 0, 0, 0, 0, 0],
    [3, 0, 0, 0, 0, 0, 0, 0, 0],
    [4, 2, 0, 0, 0, 0, 0, 0, 0],
    [4, 3, 0, 0, 0, 0, 0, 0, 0],
    [4, 3, 2, 0, 0, 0, 0, 0, 0],
    [4, 3, 3, 0, 0, 0, 0, 0, 0],
    [4, 3, 3, 1, 0, 0, 0, 0, 0],
    [4, 3, 3, 2, 0, 0, 0, 0, 0],
    [4, 3, 3, 3, 1, 0, 0, 0, 0],
    [4, 3, 3, 3, 2, 0, 0, 0, 0],
    [4, 3, 3, 3, 2, 1, 0, 0, 0],
    [4, 3, 3, 3, 2, 1, 0, 0, 0],
    [4, 3, 3, 3, 2, 1, 1, 0, 0],
    [4, 3, 3, 3, 2, 1, 1, 0, 0],
    [4, 3, 3, 3, 2, 1, 1, 1, 0],
    [4, 3, 3, 3, 2, 1, 1, 1, 0],
    [4, 3, 3, 3, 2, 1, 1, 1, 1],
    [4, 3, 3, 3, 3, 1, 1, 1, 1],
    [4, 3, 3, 3, 3, 2, 1, 1, 1],
    [4, 3, 3, 3, 3, 2, 2, 1, 1],
];

pub fn full_caster_slots(level: u8) -> [u8; 9] {
    usize::from(level).min(SLOTS.len()).checked_sub(1).map_or([0; 9], |row| SLOTS[row])
}

/// A class that has begun to cast.
#[derive(Clone, Copy)]
pub(super) struct Caster {
    pub taken: Taken,
    magic: &'static Magic,
}

impl Caster {
    /// The highest level of spell that this class alone could cast with a slot.
    pub fn highest_spell(self) -> u8 {
        let level = self.taken.level;
        match self.magic.slots {
            Progression::Full => level.div_ceil(2).min(9),
            Progression::Half => level.div_ceil(4),
            Progression::Pact => level.div_ceil(2).min(5),
        }
    }

    /// How many spells it knows or prepares, cantrips apart.
    pub fn spells_allowed(self, sheet: &Sheet) -> usize {
        let level = self.taken.level;
        let by_level = if self.magic.slots == Progression::Half { level / 2 } else { level };
        let prepared = (i32::from(by_level) + sheet.modifier(self.magic.score)).max(1) as usize;
        self.magic.known.get(usize::from(level) - 1).map_or(prepared, |&known| known.into())
    }
}

pub(super) fn casters(sheet: &Sheet) -> Vec<Caster> {
    let all = sheet.classes.iter().filter_map(|&taken| Some(Caster { taken, magic: taken.rules.magic.as_ref()? }));
    all.filter(|caster| caster.magic.slots != Progression::Half || caster.taken.level > 1).collect()
}

/// All but the DC. One modifier serves every spell: that of the class with the highest spells.
pub(super) fn casting(sheet: &Sheet) -> Casting {
    let casters = casters(sheet);
    let main = casters.iter().rev().max_by_key(|caster| caster.highest_spell());
    let score = main.map_or(Score::Cha, |caster| caster.magic.score);
    let recovering = sheet.grants.iter().filter(|grant| grant.gains.recovers_slots);
    let mut casting = Casting {
        modifier: sheet.modifier(score),
        slots: full_caster_slots(caster_level(&casters)),
        pact: casters.iter().find(|caster| caster.magic.slots == Progression::Pact).map(|&caster| pact(caster)),
        recovery: recovering.map(|grant| grant.level.div_ceil(2)).sum(),
        ..Casting::default()
    };
    if let Some(pact) = casting.pact {
        casting.slots[usize::from(pact.level) - 1] += pact.slots;
    }
    learn_spells(sheet, &mut casting);
    casting
}

/// SRD 5.1, Multiclassing: a half caster rounds up alone, and down beside another caster.
fn caster_level(casters: &[Caster]) -> u8 {
    let is_alone = casters.iter().filter(|caster| caster.magic.slots != Progression::Pact).count() == 1;
    let share = |caster: &Caster| match (caster.magic.slots, caster.taken.level) {
        (Progression::Full, level) => level,
        (Progression::Half, level) if is_alone => level.div_ceil(2),
        (Progression::Half, level) => level / 2,
        (Progression::Pact, _) => 0,
    };
    casters.iter().map(share).sum()
}

fn pact(caster: Caster) -> Pact {
    let slots = [1, 2, 11, 17].into_iter().filter(|&level| level <= caster.taken.level).count() as u8;
    Pact { level: caster.highest_spell(), slots }
}

fn learn_spells(sheet: &Sheet, casting: &mut Casting) {
    for gains in sheet.gains() {
        for name in gains.spells.iter().chain(&gains.bonus_spells) {
            if casting.known().all(|(known, _)| known != name) {
                casting.spells.push(name.clone());
            }
        }
        casting.spells.retain(|name| !gains.drops.contains(name) && !gains.at_will.contains(name));
        casting.at_will.extend_from_slice(&gains.at_will);
        let daily = gains.once_a_day.iter().filter(|name| !casting.spells.contains(name));
        casting.per_day.extend(daily.map(|name| (name.clone(), 1)));
        casting.precast.extend_from_slice(&gains.precast);
    }
}
