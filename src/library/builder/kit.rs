//! What a hero wears and holds.

use crate::core::model::{Armor, ArmorKind, Enchantment, Fidelity, Outfit, Perk, Property, Weapon, Word, words};

#[derive(Clone, Copy, Default)]
pub struct Kit<'a> {
    pub armor: Option<&'a Armor>,
    pub shield: Option<&'a Armor>,
    pub weapon: Option<&'a Weapon>,
    pub off_hand: Option<&'a Weapon>,
    pub spare: Option<&'a Weapon>,
    /// The magic item that is in each place.
    pub(super) items: [Option<&'a Perk>; Place::ALL.len()],
}

words! {
    pub enum Place {
        Weapon = "weapon",
        OffHand = "off hand",
        Spare = "spare weapon",
        Armor = "armor",
        Shield = "shield",
    }
}

impl<'a> Kit<'a> {
    pub(super) fn name_in(&self, place: Place) -> Option<&'a str> {
        match place {
            Place::Weapon => self.weapon.map(|it| &*it.name),
            Place::OffHand => self.off_hand.map(|it| &*it.name),
            Place::Spare => self.spare.map(|it| &*it.name),
            Place::Armor => self.armor.map(|it| &*it.name),
            Place::Shield => self.shield.map(|it| &*it.name),
        }
    }

    pub fn item(&self, place: Place) -> Option<&'a Perk> {
        self.items[place.index()]
    }

    /// Whether a magic weapon of this name is one of its attacks.
    pub(super) fn is_wielded(&self, name: &str) -> bool {
        self.items
            .iter()
            .flatten()
            .any(|item| item.weapon.is_some() && item.name == name && item.fidelity == Fidelity::Exact)
    }

    pub(super) fn uses(&self, item: &Perk) -> bool {
        self.items.iter().flatten().any(|held| std::ptr::eq(*held, item))
    }

    pub(super) fn enchantment(&self, place: Place) -> Option<&'a Enchantment> {
        self.item(place).and_then(|item| item.weapon.as_ref().or(item.armor.as_ref()))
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
            Outfit::MediumArmor => self.armor.is_some_and(|armor| armor.kind == ArmorKind::Medium),
            Outfit::HeavyArmor => self.armor.is_some_and(|armor| armor.kind == ArmorKind::Heavy),
            Outfit::NoShield => self.shield.is_none(),
            Outfit::AtMostLightArmor => {
                self.armor.is_none_or(|armor| armor.kind == ArmorKind::Light) && self.shield.is_none()
            }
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
