//! What is wrong with a recipe, and what the builder does about it. No problem keeps a hero from fighting.

use super::arms::Arms;
use super::outfitting::{is_slowed_by, is_too_small_for_heavy_weapons, is_trained_in, is_trained_with};
use super::sheet::Sheet;
use super::{LEVELS, MAGIC_BONUS, magic};
use crate::core::model::{ArmorKind, Creature, EntryKind, Gear, Outfit, Perk, Pick, Property, Word, is_named};
use crate::library::catalog_of;

const MOST_ATTUNED: usize = 3;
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
    Background,
    Items,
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
    let mut found = Findings(unknowns(hero));
    if let Some(sheet) = Sheet::of(hero) {
        found.in_classes(&sheet);
        found.in_armor(&sheet);
        found.in_weapons(&sheet);
        found.in_styles(&sheet);
        found.in_perks(&sheet);
        found.in_items(&sheet);
        found.in_spells(&sheet);
    }
    found.0
}

/// The names in a recipe that Augury does not know.
pub fn unknowns(hero: &Creature) -> Vec<Problem> {
    let Some(recipe) = &hero.recipe else { return Vec::new() };
    let (book, mut found) = (catalog_of(hero), Findings::default());
    if recipe.classes.is_empty() {
        found.add(Field::Class(0), "There is no class, so the figures stay as they are.");
    }
    for (index, taken) in recipe.classes.iter().enumerate().filter(|(_, it)| book.class(&it.class).is_none()) {
        let text = format!("Augury does not know the class “{}”, so the figures stay as they are.", taken.class);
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
    let among = |kind| move |name: &str| book.perk(kind, name).is_some();
    for (index, taken) in recipe.classes.iter().enumerate().filter(|(_, taken)| !taken.other_subclass) {
        let what = format!("{} subclass", taken.class.to_lowercase());
        check(Field::Class(index), &what, taken.subclass.as_ref(), &|name| book.subclass(&taken.class, name).is_some());
    }
    check(Field::Background, "background", recipe.background.as_ref(), &among(EntryKind::Background));
    recipe.items.iter().for_each(|item| check(Field::Items, "magic item", Some(item), &among(EntryKind::Item)));
    let is_weapon = |name: &str| book.weapon(name).is_some();
    let is_shield = |name: &str| book.armor(name).map(|armor| armor.kind == ArmorKind::Shield);
    check(Field::Ancestry, "ancestry", recipe.ancestry.as_ref(), &among(EntryKind::Ancestry));
    check(Field::Armor, "armor", named(&recipe.armor.item), &|name| is_shield(name) == Some(false));
    check(Field::Weapon, "weapon", named(&recipe.weapon.item), &is_weapon);
    check(Field::OffHand, "weapon", named(&recipe.off_hand.item), &|it| is_weapon(it) || is_shield(it) == Some(true));
    check(Field::Spare, "weapon", named(&recipe.spare.item), &is_weapon);
    recipe
        .styles
        .iter()
        .for_each(|style| check(Field::Styles, "fighting style", named(style), &among(EntryKind::Style)));
    recipe.feats.iter().for_each(|feat| check(Field::Feats, "feat", Some(feat), &among(EntryKind::Feat)));
    recipe.options.iter().for_each(|option| check(Field::Options, "option", Some(option), &among(EntryKind::Option)));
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
            let Some((rules, class)) = sheet.catalog.class(&taken.class).map(|it| (it, &it.name)) else { continue };
            if chosen[..index].iter().any(|earlier| is_named(&earlier.class, class)) {
                self.add(Field::Class(index), format!("{class} is listed already, so these levels are left out."));
                continue;
            }
            total += u32::from(taken.level);
            if total > (*LEVELS.end()).into() {
                self.add(Field::Class(index), "A hero has 20 levels at most, so the rest are left out.");
            }
            if taken.subclass.is_some() && taken.level < rules.subclass_level {
                self.add(Field::Class(index), format!("The subclass comes at level {}.", rules.subclass_level));
            }
            for scores in rules.prerequisites.iter().filter(|_| sheet.classes.len() > 1) {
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
                self.add(
                    field,
                    format!("The hero is not trained in {}, and is played without the penalty.", armor.kind),
                );
            }
        }
        if let Some(armor) = sheet.kit.armor.filter(|armor| is_slowed_by(sheet, armor)) {
            self.add(
                Field::Armor,
                format!("{} takes Strength {}, so the hero is 10 feet slower.", armor.name, armor.strength),
            );
        }
        for gains in sheet.forgone.iter().filter(|grant| grant.class.is_some()).map(|grant| grant.gains) {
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
                self.add(field.clone(), "The hero is not trained with this weapon, and adds no proficiency bonus.");
            }
            if Arms::new(sheet, 0).is_slow_to_load(weapon) {
                self.add(
                    field.clone(),
                    "This weapon shoots once a turn, even with Extra Attack, without Crossbow Expert.",
                );
            }
            if weapon.is(Property::Heavy) && is_too_small_for_heavy_weapons(sheet) {
                self.add(field, "A Small hero attacks with a heavy weapon at disadvantage.");
            }
        }
        if let Pick::Named(name) = &recipe.off_hand.item {
            if kit.weapon.is_some_and(|weapon| weapon.is(Property::TwoHanded)) {
                self.add(Field::OffHand, "The main weapon takes both hands, so this is left out.");
            } else if sheet.catalog.weapon(name).is_some() && kit.off_hand.is_none() {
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
        // A style that no class lists, such as the user's own, is open to all.
        let is_on_a_list = |name: &String| sheet.catalog.classes().any(|class| class.styles.contains(name));
        for (index, pick) in sheet.recipe.styles.iter().enumerate() {
            let Pick::Named(name) = pick else { continue };
            let Some(style) = sheet.catalog.perk(EntryKind::Style, name) else { continue };
            let name = &style.name;
            match sheet.styles.get(index) {
                None => {
                    self.add(Field::Styles, format!("There is no fighting style to spend on {name}, so that waits."))
                }
                Some(taken) if taken.is_none_or(|taken| taken.name != *name) => {
                    self.add(Field::Styles, format!("{name} can be taken only once."))
                }
                Some(_) if sheet.usual_styles().all(|offered| offered.name != *name) && is_on_a_list(name) => {
                    self.add(Field::Styles, format!("The class does not offer {name}."))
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
        let allowed = sheet.feats_allowed();
        if sheet.feats_bought() > allowed {
            let room = if allowed == 0 { "no feat yet".to_owned() } else { format!("only {allowed}") };
            self.add(Field::Feats, format!("The rules give {room}. Augury plays all that you choose."));
        }
        sheet.perks(EntryKind::Feat).for_each(|feat| self.if_unsuited(Field::Feats, feat, sheet));
        for (kind, field) in [(EntryKind::Feat, Field::Feats), (EntryKind::Option, Field::Options)] {
            // A feat may give a pick from another class's options.
            let is_by_choice =
                |perk: &Perk| perk.level <= 1 && sheet.choices().iter().any(|it| is_named(it.group, &perk.group));
            for perk in sheet.perks(kind).filter(|perk| !sheet.qualifies_for(perk) && !is_by_choice(perk)) {
                let who = perk.class.as_deref().unwrap_or("hero");
                self.add(
                    field.clone(),
                    format!("{} is for a {who} of level {} or higher.", perk.name, perk.level.max(1)),
                );
            }
        }
        for choice in sheet.choices() {
            let picked =
                choice.picked.iter().filter(|it| sheet.perks(EntryKind::Option).any(|option| option == **it)).count();
            if picked > choice.count {
                let (count, group) = (choice.count, choice.group);
                self.add(
                    Field::Options,
                    format!("The rules give {count} of the kind “{group}”. Augury plays all {picked}."),
                );
            }
        }
    }

    fn in_items(&mut self, sheet: &Sheet) {
        let attuned = sheet.perks(EntryKind::Item).filter(|item| item.attunement).count();
        if attuned > MOST_ATTUNED {
            self.add(
                Field::Items,
                format!("A hero is attuned to {MOST_ATTUNED} items at most. Augury plays all {attuned}."),
            );
        }
        for item in
            sheet.perks(EntryKind::Item).filter(|it| (it.weapon.is_some() || it.armor.is_some()) && !sheet.kit.uses(it))
        {
            self.add(Field::Items, format!("The hero wears and holds nothing that could be the {}.", item.name));
        }
    }

    fn in_spells(&mut self, sheet: &Sheet) {
        let casters = magic::casters(sheet);
        let takes_any = sheet.has(|gains| gains.any_spells);
        let mut counted = 0;
        for name in &sheet.hero.casting.spells {
            let Some(spell) = sheet.catalog.spell(name) else { continue };
            let is_free = sheet.has(|gains| gains.bonus_spells.contains(name));
            counted += usize::from(spell.level > 0 && !is_free);
            if is_free || sheet.has(|gains| gains.spells.contains(name)) {
                continue;
            }
            let teachers = casters.iter().filter(|caster| takes_any || caster.teaches(spell, sheet));
            match teachers.map(|caster| caster.highest_spell()).max() {
                None => self.add(Field::Spell(name.clone()), format!("{name} is not among the class's spells.")),
                Some(highest) if highest < spell.level => {
                    self.add(Field::Spell(name.clone()), format!("The hero's level is too low to learn {name}."))
                }
                Some(_) => {}
            }
        }
        let allowed: usize = casters.iter().map(|caster| caster.spells_allowed(sheet)).sum();
        if counted > allowed && !casters.is_empty() {
            self.add(
                Field::Spells,
                format!("There are {counted} spells besides cantrips, and the rules allow {allowed}."),
            );
        }
    }
}
