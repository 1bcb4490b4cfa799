//! What a hero wears and holds, and the armour class that comes of it.

use super::MAGIC_BONUS;
use super::rulebook::{Armor, ArmorKind, Outfit, Property, Weapon, rulebook};
use super::sheet::Sheet;
use crate::core::model::{Gear, Pick, Score, Size};

#[derive(Clone, Copy, Default)]
pub struct Kit {
    pub armor: Option<&'static Armor>,
    pub shield: Option<&'static Armor>,
    pub weapon: Option<&'static Weapon>,
    pub off_hand: Option<&'static Weapon>,
    pub spare: Option<&'static Weapon>,
}

/// What was picked. An unknown name is taken as the usual thing.
fn picked<T>(gear: &Gear, find: impl Fn(&str) -> Option<T>, usual: impl FnOnce() -> Option<T>) -> Option<T> {
    match &gear.item {
        Pick::Usual => usual(),
        Pick::Nothing => None,
        Pick::Named(name) => find(name).or_else(usual),
    }
}

pub(super) fn magic_bonus(gear: &Gear) -> i32 {
    gear.bonus.min(*MAGIC_BONUS.end()).into()
}

impl Kit {
    pub(super) fn of(sheet: &Sheet) -> Self {
        let (recipe, rules, book) = (sheet.recipe, sheet.first_class(), rulebook());
        let is_small = sheet.has(|gains| gains.size == Some(Size::Small));
        let usual = rules.weapons.iter().filter_map(|name| book.weapon(name));
        let usual = usual.filter(|weapon| !(is_small && weapon.is(Property::Heavy)));
        let needs_a_hand = matches!(recipe.off_hand.item, Pick::Named(_));
        let weapon = picked(
            &recipe.weapon,
            |name| book.weapon(name),
            || usual.clone().find(|weapon| !(needs_a_hand && weapon.is(Property::TwoHanded))),
        );
        let mut kit = Self { weapon, ..Self::default() };
        kit.spare = picked(
            &recipe.spare,
            |name| book.weapon(name),
            || {
                let complements = |spare: &&Weapon| match kit.shoots() {
                    true => !spare.is(Property::Ranged),
                    false => spare.range.is_some() && weapon.is_none_or(|main| main.name != spare.name),
                };
                usual.clone().find(complements)
            },
        );
        if !weapon.is_some_and(|weapon| weapon.is(Property::TwoHanded)) {
            kit.fill_off_hand(sheet);
        }
        let body_armor = |name: &str| book.armor(name).filter(|armor| armor.kind != ArmorKind::Shield);
        kit.armor = picked(&recipe.armor, body_armor, || kit.best_armor(sheet));
        kit
    }

    fn fill_off_hand(&mut self, sheet: &Sheet) {
        let (gear, book) = (&sheet.recipe.off_hand, rulebook());
        self.off_hand = picked(gear, |name| book.weapon(name), || None);
        if self.off_hand.is_some() {
            self.off_hand = self.off_hand.filter(|second| self.weapon.is_some_and(|main| can_pair(main, second)));
            return;
        }
        let is_shield = |armor: &&Armor| armor.kind == ArmorKind::Shield;
        let is_usual = sheet.first_class().shield && !self.shoots();
        self.shield = picked(
            gear,
            |name| book.armor(name).filter(is_shield),
            || book.armor.iter().find(is_shield).filter(|_| is_usual),
        );
    }

    fn best_armor(self, sheet: &Sheet) -> Option<&'static Armor> {
        let affordable = sheet.first_class().armor.iter().filter(|&(_, &level)| level <= sheet.level);
        let wearable = affordable
            .filter_map(|(name, _)| rulebook().armor(name))
            .filter(|armor| is_trained_in(sheet, armor) && !is_slowed_by(sheet, armor));
        // It does not give up a feature, such as Rage, for a point of AC.
        let worth = |&armor: &Option<&'static Armor>| {
            let kit = Self { armor, ..self };
            let kept = sheet.gains().filter(|gains| !gains.features.is_empty() && kit.allows(gains.needs)).count();
            (kept, kit.ac(sheet), armor.map(|it| it.ac))
        };
        wearable.map(Some).chain([None]).max_by_key(worth).flatten()
    }

    /// SRD 5.1, Armor. Of several ways to work it out, the best counts.
    pub(super) fn ac(&self, sheet: &Sheet) -> i32 {
        let dexterity = sheet.modifier(Score::Dex);
        let worn = self.armor.map_or(10 + dexterity, |armor| {
            let dexterity = match armor.kind {
                ArmorKind::Light => dexterity,
                ArmorKind::Medium => dexterity.min(2),
                ArmorKind::Heavy | ArmorKind::Shield => 0,
            };
            i32::from(armor.ac) + dexterity + magic_bonus(&sheet.recipe.armor)
        });
        let grants = || sheet.grants.iter().filter(|grant| self.allows(grant.gains.needs));
        let others = grants().filter_map(|grant| Some(sheet.number(grant.gains.base_ac.as_ref()?, grant)));
        let shield = self.shield.map_or(0, |shield| i32::from(shield.ac) + magic_bonus(&sheet.recipe.off_hand));
        others.fold(worn, i32::max) + shield + grants().map(|grant| i32::from(grant.gains.ac)).sum::<i32>()
    }

    /// Whether its main weapon is a ranged one.
    pub(super) fn shoots(&self) -> bool {
        self.weapon.is_some_and(|weapon| weapon.is(Property::Ranged))
    }

    pub(super) fn has_a_hand_free(&self) -> bool {
        self.shield.is_none() && self.off_hand.is_none()
    }

    pub(super) fn allows(&self, outfit: Option<Outfit>) -> bool {
        let melee_is = |property| !self.shoots() && self.weapon.is_some_and(|weapon| weapon.is(property));
        outfit.is_none_or(|outfit| match outfit {
            Outfit::Armor => self.armor.is_some(),
            Outfit::NoArmor => self.armor.is_none(),
            Outfit::NoHeavyArmor => self.armor.is_none_or(|armor| armor.kind != ArmorKind::Heavy),
            Outfit::NoArmorOrShield => self.armor.is_none() && self.shield.is_none(),
            Outfit::Shield => self.shield.is_some(),
            Outfit::RangedWeapon => self.shoots(),
            Outfit::OneHanded => {
                self.weapon.is_some() && !self.shoots() && !melee_is(Property::TwoHanded) && self.off_hand.is_none()
            }
            Outfit::TwoHanded => {
                melee_is(Property::TwoHanded) || melee_is(Property::Versatile) && self.has_a_hand_free()
            }
            Outfit::TwoWeapons => self.off_hand.is_some(),
            Outfit::HeavyWeapon => melee_is(Property::Heavy),
            Outfit::Polearm => melee_is(Property::Polearm),
        })
    }
}

/// SRD 5.1, Two-Weapon Fighting.
fn can_pair(main: &Weapon, second: &Weapon) -> bool {
    [main, second].iter().all(|weapon| weapon.is(Property::Light) && !weapon.is(Property::Ranged))
}

pub(super) fn is_trained_in(sheet: &Sheet, armor: &Armor) -> bool {
    sheet.has(|gains| gains.armor_training.contains(armor.kind))
}

pub(super) fn is_slowed_by(sheet: &Sheet, armor: &Armor) -> bool {
    sheet.score(Score::Str) < armor.strength && !sheet.has(|gains| gains.never_slowed_by_armor)
}

pub(super) fn is_trained_with(sheet: &Sheet, weapon: &Weapon) -> bool {
    sheet.has(|gains| {
        let by_kind = if weapon.is(Property::Martial) { gains.martial_weapons } else { gains.simple_weapons };
        by_kind || gains.weapon_training.contains(&weapon.name)
    })
}

/// Whether loading it costs the hero attacks.
pub(super) fn is_slow_to_load(sheet: &Sheet, weapon: &Weapon) -> bool {
    weapon.is(Property::Loading) && sheet.has(|gains| gains.attacks > 1) && !sheet.has(|gains| gains.quick_loading)
}
