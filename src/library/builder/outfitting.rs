//! Picks a hero's kit, and works out the armour class that comes of it.

use super::MAGIC_BONUS;
use super::kit::{Kit, Place};
use super::sheet::Sheet;
use crate::core::model::{
    Armor, ArmorKind, Edition, Enchantment, EntryKind, Gear, Line, Perk, Pick, Property, Score, Size, Weapon, Word,
    is_named,
};

/// What was picked. An unknown name is taken as the usual thing.
fn picked<T>(gear: &Gear, find: impl Fn(&str) -> Option<T>, usual: impl FnOnce() -> Option<T>) -> Option<T> {
    match &gear.item {
        Pick::Usual => usual(),
        Pick::Nothing => None,
        Pick::Named(name) => find(name).or_else(usual),
    }
}

fn can_be(enchantment: &Enchantment, name: &str) -> bool {
    enchantment.of.is_empty() || enchantment.of.iter().any(|kind| is_named(kind, name))
}

impl<'a> Sheet<'a> {
    /// The weapons that it would pick, the best first: what its magic weapon can be, its subclass's, and its class's.
    fn usual_weapons(&self) -> Vec<&'a Weapon> {
        let favoured = self.classes.iter().filter_map(|taken| taken.subclass).flat_map(|it| &it.usual_weapons);
        let own = Vec::from_iter(favoured.chain(&self.first_class().weapons));
        let magic = self.perks(EntryKind::Item).find_map(|item| item.weapon.as_ref());
        let as_magic =
            magic.and_then(|magic| own.iter().copied().find(|name| can_be(magic, name)).or(magic.of.first()));
        as_magic.into_iter().chain(own).filter_map(|name| self.catalog.weapon(name)).collect()
    }

    /// Without one, it stands where its weapon calls for.
    pub(super) fn usual_line(&self) -> Option<Line> {
        self.classes[0].subclass.and_then(|subclass| subclass.line).or(self.first_class().line)
    }

    /// The kinds of armour that its magic armour can be.
    fn magic_armor(&self) -> impl Iterator<Item = &'a Armor> {
        let names = self.perks(EntryKind::Item).filter_map(|item| item.armor.as_ref()).flat_map(|magic| &magic.of);
        names.filter_map(|name| self.catalog.armor(name))
    }
}

impl<'a> Kit<'a> {
    pub(super) fn of(sheet: &Sheet<'a>) -> Self {
        let (recipe, book) = (sheet.recipe, sheet.catalog);
        let is_small = is_too_small_for_heavy_weapons(sheet);
        let usual = sheet.usual_weapons().into_iter().filter(|weapon| !(is_small && weapon.is(Property::Heavy)));
        let needs_a_hand = matches!(recipe.off_hand.item, Pick::Named(_))
            || sheet.magic_armor().any(|armor| armor.kind == ArmorKind::Shield);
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
        sheet.perks(EntryKind::Item).for_each(|item| kit.equip(item, sheet));
        kit
    }

    /// Puts a magic weapon or armour in the first place that has its kind. A weapon that fits none is the spare.
    fn equip(&mut self, item: &'a Perk, sheet: &Sheet<'a>) {
        let (places, magic): (&[_], _) = match (&item.weapon, &item.armor) {
            (Some(weapon), _) => (&[Place::Weapon, Place::OffHand, Place::Spare], weapon),
            (None, Some(armor)) => (&[Place::Armor, Place::Shield], armor),
            (None, None) => return,
        };
        let fits =
            |place: Place| self.item(place).is_none() && self.name_in(place).is_some_and(|name| can_be(magic, name));
        let as_spare = magic.of.first().and_then(|name| sheet.catalog.weapon(name));
        if let Some(place) = places.iter().copied().find(|&place| fits(place)) {
            self.items[place.index()] = Some(item);
        } else if as_spare.is_some() && self.item(Place::Spare).is_none() {
            (self.spare, self.items[Place::Spare.index()]) = (as_spare, Some(item));
        }
    }

    pub(super) fn magic_bonus(&self, place: Place, sheet: &Sheet) -> i32 {
        let plus = gear_in(place, sheet).bonus.min(*MAGIC_BONUS.end());
        self.enchantment(place).map_or(plus, |magic| magic.bonus.max(plus)).into()
    }

    fn fill_off_hand(&mut self, sheet: &Sheet<'a>) {
        let (gear, book) = (&sheet.recipe.off_hand, sheet.catalog);
        let has_a_magic_shield = sheet.magic_armor().any(|armor| armor.kind == ArmorKind::Shield);
        let usual =
            sheet.first_class().off_hand.as_ref().filter(|_| !has_a_magic_shield).and_then(|name| book.weapon(name));
        let main = self.weapon;
        self.off_hand =
            picked(gear, |name| book.weapon(name), || usual.filter(|it| main.is_some_and(|main| can_pair(main, it))));
        if self.off_hand.is_some() {
            self.off_hand = self.off_hand.filter(|second| self.weapon.is_some_and(|main| can_pair(main, second)));
            return;
        }
        let is_shield = |armor: &&Armor| armor.kind == ArmorKind::Shield;
        let has_learnt_it = sheet
            .grants
            .iter()
            .any(|it| it.kind == EntryKind::Subclass && it.gains.armor_training.contains(ArmorKind::Shield));
        let is_usual = (sheet.first_class().shield || has_learnt_it || has_a_magic_shield) && !self.shoots();
        self.shield = picked(
            gear,
            |name| book.armor(name).filter(is_shield),
            || book.all_armor().iter().find(is_shield).filter(|_| is_usual),
        );
    }

    fn wearing(mut self, armor: Option<&'a Armor>) -> Self {
        self.armor = armor;
        self
    }

    fn best_armor(self, sheet: &Sheet<'a>) -> Option<&'a Armor> {
        let magic = sheet.magic_armor().filter(|armor| armor.kind != ArmorKind::Shield);
        let by_ac = |&armor: &&'a Armor| (is_trained_in(sheet, armor), self.wearing(Some(armor)).ac(sheet));
        if let Some(armor) = magic.max_by_key(by_ac) {
            return Some(armor);
        }
        let favoured = sheet.classes.iter().filter_map(|taken| taken.subclass).flat_map(|it| &it.usual_armor);
        let affordable = favoured.chain(&sheet.first_class().armor).filter(|&(_, &level)| level <= sheet.level);
        let wearable = affordable
            .filter_map(|(name, _)| sheet.catalog.armor(name))
            .filter(|armor| is_trained_in(sheet, armor) && !is_slowed_by(sheet, armor));
        // It does not give up a feature, such as Rage, for a point of AC.
        let worth = |&armor: &Option<&'a Armor>| {
            let kit = self.wearing(armor);
            let kept = sheet
                .gains()
                .filter(|gains| {
                    !(gains.features.is_empty() && gains.weapon_bonuses.is_empty()) && kit.allows(gains.needs)
                })
                .count();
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
            i32::from(armor.ac) + dexterity + self.magic_bonus(Place::Armor, sheet)
        });
        let grants = || sheet.grants.iter().filter(|grant| self.allows(grant.gains.needs));
        let others = grants().filter_map(|grant| Some(sheet.number(grant.gains.base_ac.as_ref()?, grant)));
        let shield = self.shield.map_or(0, |shield| i32::from(shield.ac) + self.magic_bonus(Place::Shield, sheet));
        others.fold(worn, i32::max)
            + shield
            + grants().filter_map(|grant| Some(sheet.number(grant.gains.ac.as_ref()?, grant))).sum::<i32>()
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
        by_kind || gains.weapon_training.iter().any(|name| is_named(name, &weapon.name))
    })
}

/// Only the 2014 rules mind a hero's size.
pub(super) fn is_too_small_for_heavy_weapons(sheet: &Sheet) -> bool {
    sheet.hero.rules == Edition::Of2014 && sheet.has(|gains| gains.size == Some(Size::Small))
}

pub(super) fn gear_in<'a>(place: Place, sheet: &Sheet<'a>) -> &'a Gear {
    match place {
        Place::Weapon => &sheet.recipe.weapon,
        Place::OffHand | Place::Shield => &sheet.recipe.off_hand,
        Place::Spare => &sheet.recipe.spare,
        Place::Armor => &sheet.recipe.armor,
    }
}
