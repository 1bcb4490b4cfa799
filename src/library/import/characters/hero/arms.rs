//! Which of a character's armour and weapons it fights with, and the figures of its attacks.

use crate::core::model::{
    self, Ability, ArmorKind, Attack, Cost, Creature, Damage, DamageType, Edition, Effect, Gear, Pick, Property,
    Recipe, Score, Target, loose_name,
};
use crate::dice::Formula;
use crate::library::builder::{self, MAGIC_BONUS, Sheet, dice_plus};
use crate::library::import::characters::character::{Armor, Character, Weapon};
use crate::library::import::characters::names::{self, catalog};
use crate::library::import::clean::one_line;

/// Of the weapons and suits that a character has, only the first so many are looked at.
const MOST_TRIED: usize = 8;
/// In points of damage, what a magic weapon's own effects are taken to add.
const WORTH_OF_A_POWER: f32 = 3.5;
const NOTHING: Gear = Gear { item: Pick::Nothing, bonus: 0 };

/// A character's weapon, with the plain one that it is a kind of.
#[derive(Clone, Copy)]
struct Held<'a> {
    own: &'a Weapon,
    base: &'static model::Weapon,
    /// The magic item that the hero has it as.
    item: Option<&'static model::Perk>,
}

impl Held<'_> {
    fn gear(self) -> Gear {
        gear(&self.base.name, self.own.plus)
    }

    fn attack_name(self) -> &'static str {
        self.item.map_or(&self.base.name, |item| &item.name)
    }

    /// In step with the damage that it deals against a usual AC.
    fn worth(self, hero: &Creature) -> f32 {
        let (strength, dexterity) = (hero.modifier(Score::Str), hero.modifier(Score::Dex));
        let is_a_monk = hero.features.iter().any(|used| used.name == "Martial Arts");
        let modifier = match self.base {
            base if base.is(Property::Finesse) || is_a_monk && base.is(Property::Monk) => strength.max(dexterity),
            base if base.is(Property::Ranged) => dexterity,
            _ => strength,
        } + self.own.plus;
        let has_a_power = self.item.is_some() || !self.own.riders.is_empty();
        let dice = f32::from(self.base.dice.0) * (f32::from(self.base.dice.1) + 1.0) / 2.0;
        let damage =
            dice + self.own.damage_bonus.or(modifier) as f32 + if has_a_power { WORTH_OF_A_POWER } else { 0.0 };
        damage * (self.own.to_hit.or(modifier + hero.proficiency) + 6) as f32
    }
}

fn gear(name: &str, plus: i32) -> Gear {
    Gear { item: Pick::Named(name.to_owned()), bonus: plus.clamp(0, (*MAGIC_BONUS.end()).into()) as u8 }
}

fn base_of(weapon: &Weapon, character: &Character) -> Option<&'static model::Weapon> {
    let named = |name: &str| names::weapon(name, character.edition);
    let as_an_item = || named(names::item(&weapon.name, character.edition)?.weapon.as_ref()?.of.first()?);
    named(&weapon.base).or_else(|| named(&weapon.name)).or_else(as_an_item)
}

/// Those that are equipped come first, and among them the best.
fn held<'a>(character: &'a Character, hero: &Creature) -> Vec<Held<'a>> {
    let items = hero.recipe.iter().flat_map(|recipe| &recipe.items);
    let held = |own: &'a Weapon| {
        let base = base_of(own, character)?;
        let fits = |magic: &model::Enchantment| magic.of.is_empty() || magic.of.contains(&base.name);
        let item = names::item(&own.name, character.edition).filter(|item| item.weapon.as_ref().is_some_and(fits));
        Some(Held { own, base, item: item.filter(|item| items.clone().any(|name| *name == item.name)) })
    };
    let mut all = Vec::from_iter(character.weapons.iter().filter_map(held));
    all.sort_by(|one, other| {
        let place = |it: &Held| (!it.own.is_equipped, it.own.is_in_off_hand);
        place(one).cmp(&place(other)).then(other.worth(hero).total_cmp(&one.worth(hero)))
    });
    all
}

/// Puts its armour and weapons in the recipe.
pub fn equip(character: &Character, hero: &mut Creature) {
    let weapons = held(character, hero);
    let with = |(armor, shield): (Gear, Gear)| {
        builder::with_recipe(hero, |recipe| {
            (recipe.armor, recipe.off_hand) = (armor, shield);
            if !character.weapons.is_empty() || character.format.lists_everything() {
                take_weapons(&weapons, recipe);
            }
        })
    };
    // Where the file does not say what is worn, the AC does.
    let tried = outfits(character).into_iter().filter_map(with);
    if let Some(best) = tried.min_by_key(|tried| (character.ac.or(tried.ac) - tried.ac).abs()) {
        *hero = best;
    }
}

/// The armour and the shield that it may have on, the likeliest first.
fn outfits(character: &Character) -> Vec<(Gear, Gear)> {
    let (shields, suits): (Vec<_>, Vec<_>) = character.armor.iter().partition(|it| it.kind == ArmorKind::Shield);
    let choices = |armor: Vec<&Armor>| {
        let mut gear = Vec::from_iter(armor.iter().take(MOST_TRIED).filter_map(|it| armor_gear(it, character.edition)));
        if gear.is_empty() && !character.format.lists_everything() {
            gear.push(Gear::default());
        }
        if gear.is_empty() || !character.format.says_what_is_worn() {
            gear.push(NOTHING);
        }
        gear
    };
    let (suits, shields) = (choices(suits), choices(shields));
    suits.iter().flat_map(|suit| shields.iter().map(|shield| (suit.clone(), shield.clone()))).collect()
}

/// Armour that is none of the plain kinds is the best of those that is no better, with a plus for the rest.
fn armor_gear(armor: &Armor, edition: Edition) -> Option<Gear> {
    let named = names::armor(&format!("{} {}", armor.base, armor.name), edition).map(|it| loose_name(&it.name));
    let alike = catalog(edition).all_armor().iter().filter(|it| it.kind == armor.kind);
    let rank = |it: &&model::Armor| {
        let lead = armor.ac - i32::from(it.ac);
        (lead >= 0, Some(loose_name(&it.name)) == named, -lead.abs())
    };
    alike.max_by_key(rank).map(|base| gear(&base.name, armor.plus + armor.ac - i32::from(base.ac)))
}

fn take_weapons(weapons: &[Held], recipe: &mut Recipe) {
    let has_shield = matches!(recipe.off_hand.item, Pick::Named(_));
    let main = weapons.iter().position(|it| !(has_shield && it.base.is(Property::TwoHanded)));
    let others = || weapons.iter().enumerate().filter(|&(at, _)| Some(at) != main).map(|(_, &it)| it);
    let main = main.map(|at| weapons[at]);
    let is_light = |it: &Held| it.base.is(Property::Light) && !it.base.is(Property::Ranged);
    let seconds = others().filter(|it| !has_shield && main.as_ref().is_some_and(is_light) && is_light(it));
    let second = seconds.filter(|it| it.own.is_equipped).min_by_key(|it| !it.own.is_in_off_hand);
    let spare = match main {
        Some(main) if main.base.is(Property::Ranged) => others().find(|it| !it.base.is(Property::Ranged)),
        _ => others().chain(main).filter(|it| it.base.range.is_some()).min_by_key(|it| !it.base.is(Property::Ranged)),
    };
    (recipe.weapon, recipe.spare) = (main.map_or(NOTHING, Held::gear), spare.map_or(NOTHING, Held::gear));
    if !has_shield && recipe.off_hand.item != Pick::Usual {
        recipe.off_hand = second.map_or(NOTHING, Held::gear);
    }
}

/// Gives it an attack for each further weapon that it has at hand, and gives all of them the sheet's figures.
pub fn take_attacks(character: &Character, by_the_rules: &Creature, hero: &mut Creature) {
    let has_shield = Sheet::of(by_the_rules).is_some_and(|sheet| sheet.kit.shield.is_some());
    let mut done = Vec::new();
    for weapon in held(character, by_the_rules).into_iter().take(MOST_TRIED) {
        let name = weapon.attack_name();
        let is_made_with_it = |it: &Ability| is_attack(it) && names::without_brackets(&it.name) == name;
        let is_barred = has_shield && weapon.base.is(Property::TwoHanded) && !weapon.base.is(Property::Ranged);
        if weapon.own.is_equipped && !is_barred && !hero.abilities.iter().any(is_made_with_it) {
            let wielding = builder::with_recipe(by_the_rules, |recipe| {
                (recipe.weapon, recipe.spare) = (weapon.gear(), NOTHING);
                recipe.items = Vec::from_iter(weapon.item.map(|item| item.name.clone()));
            });
            add_attack(hero, wielding.and_then(|it| it.abilities.into_iter().find(is_made_with_it)));
        }
        if !done.contains(&name) {
            hero.abilities.iter_mut().filter(|it| is_made_with_it(it)).for_each(|it| _ = restate(it, weapon));
            done.push(name);
        }
    }
    let others = character.weapons.iter().filter(|it| it.is_equipped && base_of(it, character).is_none());
    others.take(MOST_TRIED).for_each(|weapon| add_attack(hero, attack_with(weapon)));
}

pub fn is_attack(ability: &Ability) -> bool {
    ability.is_played() && matches!(ability.effects.first(), Some(Effect::Attack(_)))
}

/// It goes after the other attacks.
fn add_attack(hero: &mut Creature, attack: Option<Ability>) {
    if let Some(attack) = attack.filter(|new| hero.abilities.iter().all(|it| it.name != new.name)) {
        hero.abilities.insert(hero.abilities.iter().rposition(is_attack).map_or(0, |last| last + 1), attack);
    }
}

fn restate(ability: &mut Ability, weapon: Held) -> Option<()> {
    // The sheet's damage is that of a blow with the main hand.
    let (own, is_main) = (weapon.own, ability.name == weapon.attack_name());
    let Some(Effect::Attack(attack)) = ability.effects.first_mut() else { return None };
    attack.bonus = (own.to_hit.or(attack.bonus.literal().ok()?.constant as i32) + own.extra_to_hit).into();
    let Some(Effect::Damage(damage)) = attack.hit.first_mut() else { return None };
    let amount = damage.amount.literal().ok()?;
    let usual = amount.dice.first().map(|dice| (dice.count as u8, dice.sides as u8));
    // A grip or a feature may have made the plain weapon's die larger.
    let dice = own.dice.filter(|&dice| dice != weapon.base.dice).or(usual);
    let bonus = if is_main { own.damage_bonus.or(amount.constant as i32) } else { amount.constant as i32 };
    damage.amount = dice_plus(dice, bonus + own.extra_damage);
    if weapon.item.is_none() {
        damage.kind = own.kind.filter(|&kind| kind != weapon.base.kind).or(damage.kind);
        attack.hit.extend(own.riders.iter().cloned().map(Effect::Damage));
    }
    Some(())
}

/// For a weapon of no kind that Augury knows, such as claws or a pistol.
fn attack_with(weapon: &Weapon) -> Option<Ability> {
    let amount: Formula = dice_plus([weapon.dice?], weapon.damage_bonus.or(0) + weapon.extra_damage);
    let damage = Damage::new(amount, weapon.kind.unwrap_or(DamageType::Bludgeoning));
    let hit = std::iter::once(damage).chain(weapon.riders.iter().cloned()).map(Effect::Damage).collect();
    Some(Ability {
        cost: vec![Cost::Action],
        tags: (weapon.plus > 0).then_some(model::Tag::Magical).into_iter().collect(),
        target: Target::enemy(weapon.range),
        effects: vec![Effect::Attack(Attack::new((weapon.to_hit.figure()? + weapon.extra_to_hit).into(), hit))],
        ..Ability::named(Some(one_line(&weapon.name)).filter(|name| !name.is_empty())?)
    })
}
