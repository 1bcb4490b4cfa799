//! What is wrong with a recipe, and what the builder does about it. No problem keeps a hero from fighting.

use super::kit::{is_slow_to_load, is_slowed_by, is_trained_in, is_trained_with};
use super::rulebook::{ArmorKind, Outfit, Perk, Property, is_named, rulebook};
use super::sheet::Sheet;
use super::{LEVELS, MAGIC_BONUS, magic};
use crate::core::model::{Class, Creature, Gear, Pick, Recipe, Size, Spell, Word};
use crate::library::catalog;

const MULTICLASS_SCORE: u8 = 13;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub field: Field,
    pub text: String,
}

/// The choice that a problem is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Class(usize),
    Ancestry,
    Armor,
    Weapon,
    OffHand,
    Spare,
    Styles,
    Feats,
    Options,
    Spells,
    Spell(String),
}

pub fn problems(hero: &Creature) -> Vec<Problem> {
    let mut found = Findings(hero.recipe.as_deref().map(unknowns).unwrap_or_default());
    if let Some(sheet) = Sheet::of(hero) {
        found.in_classes(&sheet);
        found.in_armor(&sheet);
        found.in_weapons(&sheet);
        found.in_styles(&sheet);
        found.in_perks(&sheet);
        found.in_spells(&sheet);
    }
    found.0
}

/// The names in a recipe that Augury does not know.
pub fn unknowns(recipe: &Recipe) -> Vec<Problem> {
    let (book, mut found) = (rulebook(), Findings::default());
    if recipe.classes.is_empty() {
        found.add(Field::Class(0), "It has no class, so its figures stay as they are.");
    }
    for (index, taken) in recipe.classes.iter().enumerate().filter(|(_, it)| Class::from_name(&it.class).is_none()) {
        let text = format!("Augury does not know the class “{}”, so its figures stay as they are.", taken.class);
        found.add(Field::Class(index), text);
    }
    let mut check = |field: Field, what: &str, name: Option<&String>, is_known: &dyn Fn(&str) -> bool| {
        if let Some(name) = name.filter(|name| !is_known(name)) {
            found.add(field, format!("Augury does not know the {what} “{name}”, and builds without it."));
        }
    };
    fn named(pick: &Pick) -> Option<&String> {
        if let Pick::Named(name) = pick { Some(name) } else { None }
    }
    let among = |perks: &'static [Perk]| move |name: &str| Perk::among(perks, name).is_some();
    let is_weapon = |name: &str| book.weapon(name).is_some();
    let is_shield = |name: &str| book.armor(name).map(|armor| armor.kind == ArmorKind::Shield);
    check(Field::Ancestry, "ancestry", recipe.ancestry.as_ref(), &among(&book.ancestries));
    check(Field::Armor, "armor", named(&recipe.armor.item), &|name| is_shield(name) == Some(false));
    check(Field::Weapon, "weapon", named(&recipe.weapon.item), &is_weapon);
    check(Field::OffHand, "weapon", named(&recipe.off_hand.item), &|it| is_weapon(it) || is_shield(it) == Some(true));
    check(Field::Spare, "weapon", named(&recipe.spare.item), &is_weapon);
    recipe.styles.iter().for_each(|style| check(Field::Styles, "fighting style", named(style), &among(&book.styles)));
    recipe.feats.iter().for_each(|feat| check(Field::Feats, "feat", Some(feat), &among(&book.feats)));
    recipe.options.iter().for_each(|option| check(Field::Options, "option", Some(option), &among(&book.options)));
    found.0
}

#[derive(Default)]
struct Findings(Vec<Problem>);

impl Findings {
    fn add(&mut self, field: Field, text: impl Into<String>) {
        self.0.push(Problem { field, text: text.into() });
    }

    fn in_classes(&mut self, sheet: &Sheet) {
        let (chosen, mut total) = (&sheet.recipe.classes, 0);
        for (index, taken) in chosen.iter().enumerate() {
            let Some(class) = Class::from_name(&taken.class) else { continue };
            if chosen[..index].iter().any(|earlier| Class::from_name(&earlier.class) == Some(class)) {
                self.add(Field::Class(index), format!("{class} is listed already, so these levels are left out."));
                continue;
            }
            total += u32::from(taken.level);
            if total > (*LEVELS.end()).into() {
                self.add(Field::Class(index), "A hero has 20 levels at most, so the rest are left out.");
            }
            for scores in rulebook().class(class).prerequisites.iter().filter(|_| sheet.classes.len() > 1) {
                if scores.iter().all(|&score| sheet.score(score) < MULTICLASS_SCORE) {
                    let scores = Vec::from_iter(scores.iter().map(|score| score.name())).join(" or ");
                    self.add(Field::Class(index), format!("A {class} with another class needs {scores} 13."));
                }
            }
        }
    }

    fn in_armor(&mut self, sheet: &Sheet) {
        for (field, armor) in [(Field::Armor, sheet.kit.armor), (Field::OffHand, sheet.kit.shield)] {
            if let Some(armor) = armor.filter(|armor| !is_trained_in(sheet, armor)) {
                self.add(field, format!("It is not trained in {}. Augury plays it as if it were.", armor.kind));
            }
        }
        if let Some(armor) = sheet.kit.armor.filter(|armor| is_slowed_by(sheet, armor)) {
            self.add(
                Field::Armor,
                format!("{} takes Strength {}, so it is 10 feet slower.", armor.name, armor.strength),
            );
        }
        for gains in sheet.forgone.iter().filter(|grant| grant.is_from_class).map(|grant| grant.gains) {
            let field = if sheet.kit.armor.is_some() { Field::Armor } else { Field::OffHand };
            for (used, outfit) in gains.features.iter().zip(gains.needs.iter().cycle()) {
                self.add(field.clone(), format!("{} works only with {outfit}, so it is left out.", used.name));
            }
        }
    }

    fn in_weapons(&mut self, sheet: &Sheet) {
        let (recipe, kit) = (sheet.recipe, &sheet.kit);
        let held = [(Field::Weapon, kit.weapon), (Field::OffHand, kit.off_hand), (Field::Spare, kit.spare)];
        for (field, weapon) in held.into_iter().filter_map(|(field, weapon)| Some((field, weapon?))) {
            if !is_trained_with(sheet, weapon) {
                self.add(field.clone(), "It is not trained with this weapon, so it adds no proficiency bonus.");
            }
            if is_slow_to_load(sheet, weapon) {
                self.add(field.clone(), "It shoots once a turn, whatever its Extra Attack, without Crossbow Expert.");
            }
            if weapon.is(Property::Heavy) && sheet.has(|gains| gains.size == Some(Size::Small)) {
                self.add(field, "A Small hero attacks with a heavy weapon at disadvantage.");
            }
        }
        if let Pick::Named(name) = &recipe.off_hand.item {
            if kit.weapon.is_some_and(|weapon| weapon.is(Property::TwoHanded)) {
                self.add(Field::OffHand, "The main weapon takes both hands, so this is left out.");
            } else if rulebook().weapon(name).is_some() && kit.off_hand.is_none() {
                self.add(Field::OffHand, "Two weapons must both be light melee weapons, so this one is left out.");
            }
        }
        let gear: [(Field, &Gear, bool); 4] = [
            (Field::Armor, &recipe.armor, kit.armor.is_some()),
            (Field::Weapon, &recipe.weapon, kit.weapon.is_some()),
            (Field::OffHand, &recipe.off_hand, !kit.has_a_hand_free()),
            (Field::Spare, &recipe.spare, kit.spare.is_some()),
        ];
        for (field, gear, is_there) in gear {
            if gear.bonus > 0 && !is_there {
                self.add(field, "There is nothing here for the magic bonus to add to.");
            } else if !MAGIC_BONUS.contains(&gear.bonus) {
                self.add(field, "A magic bonus is +3 at most.");
            }
        }
    }

    fn in_styles(&mut self, sheet: &Sheet) {
        for (index, pick) in sheet.recipe.styles.iter().enumerate() {
            let Pick::Named(name) = pick else { continue };
            let Some(style) = Perk::among(&rulebook().styles, name) else { continue };
            let name = &style.name;
            match sheet.styles.get(index) {
                None => self.add(Field::Styles, format!("It has no fighting style to spend on {name}, so that waits.")),
                Some(taken) if taken.is_none_or(|taken| taken.name != *name) => {
                    self.add(Field::Styles, format!("{name} can be taken only once."))
                }
                Some(_) if sheet.styles_on_offer().all(|offered| offered.name != *name) => {
                    self.add(Field::Styles, format!("Its class does not offer {name}."))
                }
                Some(_) => self.if_unsuited(Field::Styles, style, sheet),
            }
        }
    }

    fn if_unsuited(&mut self, field: Field, perk: &Perk, sheet: &Sheet) {
        let has_a_spare_bow = sheet.kit.spare.is_some_and(|spare| spare.is(Property::Ranged));
        let suits = perk.suits.filter(|&outfit| !(outfit == Outfit::RangedWeapon && has_a_spare_bow));
        if let Some(outfit) = suits.filter(|_| !sheet.kit.allows(suits)) {
            self.add(field, format!("{} needs {outfit}.", perk.name));
        }
    }

    fn in_perks(&mut self, sheet: &Sheet) {
        let (feats, allowed) = (sheet.feats(), sheet.feats_allowed());
        if feats.len() > allowed {
            let room = if allowed == 0 { "no feat yet".to_owned() } else { format!("only {allowed}") };
            self.add(Field::Feats, format!("The rules give it {room}. Augury plays all that you choose."));
        }
        feats.iter().for_each(|feat| self.if_unsuited(Field::Feats, feat, sheet));
        for option in sheet.options() {
            let Some((class, level)) = option.subclass_of else { continue };
            let (name, subclass) = (&option.name, &rulebook().class(class).subclass);
            if sheet.level_in(class) < level {
                self.add(Field::Options, format!("{name} is for a {class} of level {level} or higher."));
            } else if sheet.recipe.classes.iter().any(|it| is_named(class.name(), &it.class) && !it.other_subclass) {
                self.add(Field::Options, format!("{name} is not of the {subclass}. Choose another subclass above."));
            }
        }
    }

    fn in_spells(&mut self, sheet: &Sheet) {
        let casters = magic::casters(sheet);
        let takes_any = sheet.has(|gains| gains.any_spells);
        let mut counted = 0;
        for name in &sheet.hero.casting.spells {
            let Some(spell) = catalog().spells.get(name) else { continue };
            let is_free = sheet.has(|gains| gains.bonus_spells.contains(name));
            counted += usize::from(spell.level > 0 && !is_free);
            if is_free || sheet.has(|gains| gains.spells.contains(name)) {
                continue;
            }
            let teaches = |spell: &Spell, class| takes_any || spell.classes.is_empty() || spell.classes.contains(class);
            let teachers = casters.iter().filter(|caster| teaches(spell, caster.taken.rules.class));
            match teachers.map(|caster| caster.highest_spell()).max() {
                None => self.add(Field::Spell(name.clone()), format!("{name} is not among its class's spells.")),
                Some(highest) if highest < spell.level => {
                    self.add(Field::Spell(name.clone()), format!("Its level is too low to learn {name}."))
                }
                Some(_) => {}
            }
        }
        let allowed: usize = casters.iter().map(|caster| caster.spells_allowed(sheet)).sum();
        if counted > allowed && !casters.is_empty() {
            self.add(
                Field::Spells,
                format!("It has {counted} spells besides cantrips, and the rules allow {allowed}."),
            );
        }
    }
}
