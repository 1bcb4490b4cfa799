//! A hero's slots and spells.

use std::collections::BTreeMap;

use super::sheet::{Sheet, Taken};
use crate::core::model::{Casting, Magic, Pact, Progression, Score, Spell, is_named};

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
pub(super) struct Caster<'a> {
    taken: Taken<'a>,
    magic: &'a Magic,
}

impl<'a> Caster<'a> {
    fn of(taken: Taken<'a>) -> Option<Self> {
        let magic = taken.rules.magic.as_ref().or(taken.subclass.and_then(|subclass| subclass.magic.as_ref()))?;
        Some(Self { taken, magic })
            .filter(|caster| taken.level >= caster.pace() || magic.slots == Progression::HalfRoundedUp)
    }

    /// How many of its levels make one of a full caster's.
    fn pace(self) -> u8 {
        match self.magic.slots {
            Progression::Full | Progression::Pact => 1,
            Progression::Half | Progression::HalfRoundedUp => 2,
            Progression::Third => 3,
        }
    }

    /// SRD 5.1, Multiclassing: a slower caster rounds up alone, and down beside another.
    fn caster_level(self, is_alone: bool) -> u8 {
        let (level, rounds_up) = (self.taken.level, is_alone || self.magic.slots == Progression::HalfRoundedUp);
        if rounds_up { level.div_ceil(self.pace()) } else { level / self.pace() }
    }

    fn has_a_pact(&self) -> bool {
        self.magic.slots == Progression::Pact
    }

    /// The highest level of spell that this class alone could cast with a slot.
    pub fn highest_spell(self) -> u8 {
        self.caster_level(true).div_ceil(2).min(if self.has_a_pact() { 5 } else { 9 })
    }

    /// How many spells it knows or prepares, cantrips apart.
    pub fn spells_allowed(self, sheet: &Sheet) -> usize {
        let level = self.taken.level;
        let prepared = (i32::from(level / self.pace()) + sheet.modifier(self.magic.score)).max(1) as usize;
        self.magic.known.get(usize::from(level) - 1).map_or(prepared, |&known| known.into())
    }

    pub fn teaches(self, spell: &Spell, sheet: &Sheet) -> bool {
        let class = &self.taken.rules.name;
        spell.classes.is_empty()
            || spell.is_of(self.magic.list.as_ref().unwrap_or(class))
            || sheet.adds_to_list(class, &spell.ability.name)
    }
}

/// The one with the highest spells comes first.
pub(super) fn casters<'a>(sheet: &Sheet<'a>) -> Vec<Caster<'a>> {
    let mut casters = Vec::from_iter(sheet.classes.iter().copied().filter_map(Caster::of));
    casters.sort_by_key(|caster| std::cmp::Reverse(caster.highest_spell()));
    casters
}

/// The score behind the modifier and the DC that a hero shows.
fn main_score(sheet: &Sheet) -> Score {
    let granted = || sheet.gains().find_map(|gains| gains.casts_with);
    casters(sheet).first().map(|caster| caster.magic.score).or_else(granted).unwrap_or(Score::Cha)
}

/// The spells that it casts with another score: that of whatever gave it the spell, or of a class that teaches it.
pub(super) fn other_modifiers(sheet: &Sheet, casting: &Casting) -> BTreeMap<String, i32> {
    let (casters, main) = (casters(sheet), main_score(sheet));
    let score_for = |name: &str| {
        let givers = sheet.grants.iter().filter(|it| {
            let lists = [&it.gains.spells, &it.gains.bonus_spells, &it.gains.at_will, &it.gains.once_a_day];
            lists.into_iter().flatten().any(|given| is_named(given, name))
        });
        let given = givers
            .filter_map(|it| it.gains.casts_with.or_else(|| Some(Caster::of(sheet.classes[it.class?])?.magic.score)));
        let spell = sheet.catalog.spell(name);
        let taught =
            casters.iter().filter(|it| spell.is_some_and(|spell| it.teaches(spell, sheet))).map(|it| it.magic.score);
        given.chain(taught).max_by_key(|&score| (sheet.modifier(score), score == main))
    };
    let others =
        casting.known().filter_map(|(name, _)| Some((name.to_owned(), score_for(name).filter(|&it| it != main)?)));
    others.map(|(name, score)| (name, sheet.modifier(score))).filter(|(_, it)| *it != casting.modifier).collect()
}

/// All but the DC and the other modifiers.
pub(super) fn casting(sheet: &Sheet) -> Casting {
    let (with_a_pact, others): (Vec<_>, Vec<_>) = casters(sheet).into_iter().partition(Caster::has_a_pact);
    let recovering = sheet.grants.iter().filter(|grant| grant.gains.recovers_slots);
    let mut casting = Casting {
        modifier: sheet.modifier(main_score(sheet)),
        slots: full_caster_slots(others.iter().map(|caster| caster.caster_level(others.len() == 1)).sum()),
        pact: with_a_pact.first().copied().map(pact),
        recovery: recovering.map(|grant| grant.level.div_ceil(2)).fold(0, u8::saturating_add),
        ..Casting::default()
    };
    if let Some(pact) = casting.pact {
        casting.slots[usize::from(pact.level) - 1] += pact.slots;
    }
    learn_spells(sheet, &mut casting);
    casting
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
        let new = Vec::from_iter(gains.at_will.iter().filter(|name| !casting.at_will.contains(name)).cloned());
        casting.at_will.extend(new);
        let daily = gains.once_a_day.iter().filter(|name| !casting.spells.contains(name));
        casting.per_day.extend(daily.map(|name| (name.clone(), 1)));
        casting.precast.extend_from_slice(&gains.precast);
    }
}
