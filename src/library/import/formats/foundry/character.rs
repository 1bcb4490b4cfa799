//! Foundry's player characters, as choices for the builder.

use serde_json::Value;

use super::{Actor, stat_block, system};
use crate::core::model::{
    ArmorKind, ClassLevel, Gear, Pick, Potion, Property, Recipe, Section, Weapon, Word, loose_name,
};
use crate::library::builder::{LEVELS, MAGIC_BONUS};
use crate::library::import::character::{ancestry_in, book, class_named};
use crate::library::import::figures;
use crate::library::import::formats::fields::{first, is_on, items, text, whole};
use crate::library::import::pattern::{number_in, pattern};
use crate::library::import::record::{Character, Found, Record, Unreadable};

pub fn read(name: String, details: &Value, items: &[Value]) -> Found {
    let level: i32 = of_type(items, "class").map(levels).sum();
    if !(1..=i32::from(*LEVELS.end())).contains(&level) {
        return Err(Unreadable::new(name, format!("class levels: there must be 1 to 20 in all, not {level}")));
    }
    let actor = Actor { name, system: details, items, proficiency: figures::proficiency(level as f32) };
    let mut record = Record { is_hero: true, challenge: level.to_string(), ..actor.head() };
    let Some(classes) = classes(&actor) else { return Ok(as_figures(&actor, record, level)) };

    let mut sheet = Sheet { actor: &actor, character: Character::default(), notes: Vec::new() };
    sheet.character.recipe = Recipe { classes, extra_hp: extra_hit_points(&actor, level), ..Recipe::default() };
    sheet.take_origins();
    sheet.take_armor();
    sheet.take_weapons();
    sheet.take_belongings();
    sheet.character.spells = Some(prepared_spells(items));
    of_type(items, "feat").for_each(|feat| sheet.list(feat));
    // Foundry works these out as the builder does, with effects that the record leaves out.
    if !["flat", "natural", "custom"].contains(&text(&details["attributes"]["ac"]["calc"]).as_str()) {
        record.armor_class.clear();
    }
    record.speed.clear();
    record.saves = proficient_saves(&actor);
    Ok(Record { character: Some(sheet.character), notes: sheet.notes, ..record })
}

fn of_type<'a>(items: &'a [Value], kind: &'a str) -> impl Iterator<Item = &'a Value> {
    items.iter().filter(move |item| item["type"] == kind)
}

fn levels(class: &Value) -> i32 {
    whole(&system(class)["levels"]).unwrap_or(1).clamp(0, 100)
}

/// `None` if one of them is not known.
fn classes(actor: &Actor) -> Option<Vec<ClassLevel>> {
    let mut found: Vec<_> = of_type(actor.items, "class").filter(|item| levels(item) > 0).collect();
    found.sort_by_key(|item| item["_id"] != actor.system["details"]["originalClass"]);
    let taken = |item: &Value| {
        let class = class_named(&text(item)).or_else(|| class_named(&text(&system(item)["identifier"])))?;
        let is_its = |subclass: &&Value| class_named(&text(&system(subclass)["classIdentifier"])) == Some(class);
        let named = of_type(actor.items, "subclass").find(is_its);
        let subclass = named.and_then(|it| book().subclass(class, &text(it))).map(|it| it.name.clone());
        Some(ClassLevel {
            other_subclass: named.is_some() && subclass.is_none(),
            subclass,
            ..ClassLevel::new(class, levels(item) as u8)
        })
    };
    found.into_iter().map(taken).collect()
}

fn is_ours(subclass: &Value, class: &str) -> bool {
    book().subclass(class, &text(subclass)).is_some()
}

fn proficient_saves(actor: &Actor) -> String {
    let scores = ["str", "dex", "con", "int", "wis", "cha"].into_iter();
    let proficient = scores.filter(|&score| is_on(&actor.system["abilities"][score]["proficient"]));
    Vec::from_iter(proficient.map(|score| format!("{score} {:+}", actor.modifier(score) + actor.proficiency)))
        .join(", ")
}

fn hit_die(class: &Value) -> i32 {
    let die = text(&system(class)["hitDice"]) + &text(&system(class)["hd"]["denomination"]);
    number_in(&die, pattern!(r"d(\d{1,2})")).unwrap_or(8)
}

/// What its rolls and bonuses come to beyond the average. A stated maximum makes this needless.
fn extra_hit_points(actor: &Actor, level: i32) -> i16 {
    let luck = |class: &Value| {
        let steps = items(&system(class)["advancement"]).iter().filter(|step| step["type"] == "HitPoints");
        let rolls =
            steps.flat_map(|step| (1..=levels(class)).filter_map(|level| whole(&step["value"][level.to_string()])));
        rolls.take(LEVELS.len()).map(|roll| roll - hit_die(class) / 2 - 1).sum::<i32>()
    };
    let bonus = |key: &str| whole(&actor.system["attributes"]["hp"]["bonuses"][key]).unwrap_or_default();
    let extra = of_type(actor.items, "class").map(luck).sum::<i32>() + bonus("level") * level + bonus("overall");
    extra.clamp(-500, 500) as i16
}

/// A character of a class that the builder lacks is read as a monster is.
fn as_figures(actor: &Actor, mut record: Record, level: i32) -> Record {
    let classes = || of_type(actor.items, "class");
    if record.hit_points.is_empty() {
        let later: i32 = classes().map(|class| levels(class) * (hit_die(class) / 2 + 1)).sum();
        let first = classes().next().map_or(0, |class| hit_die(class) - hit_die(class) / 2 - 1);
        let bonuses = level * actor.modifier("con") + i32::from(extra_hit_points(actor, level));
        record.hit_points = (first + later + bonuses).max(1).to_string();
    }
    for class in classes() {
        let words = "The builder lacks one of its classes, so it has only what its sheet lists.";
        record.add(Section::Traits, format!("{} {}", text(class), levels(class)), words);
    }
    stat_block(actor, record)
}

/// Cantrips and what is prepared. Many sheets mark nothing, and then all count.
fn prepared_spells(items: &[Value]) -> Vec<String> {
    let is_cantrip = |spell: &&Value| whole(&system(spell)["level"]) == Some(0);
    let is_marked =
        |spell: &&Value| is_on(&system(spell)["preparation"]["prepared"]) || is_on(&system(spell)["prepared"]);
    let needs_preparing = |spell: &&Value| {
        let mode = text(&system(spell)["preparation"]["mode"]) + &text(&system(spell)["method"]);
        !is_cantrip(spell) && ["prepared", "spell", ""].contains(&mode.as_str())
    };
    let any_marked = of_type(items, "spell").filter(needs_preparing).any(|spell| is_marked(&spell));
    of_type(items, "spell")
        .filter(|spell| !any_marked || !needs_preparing(spell) || is_marked(spell))
        .map(text)
        .collect()
}

struct Sheet<'a> {
    actor: &'a Actor<'a>,
    character: Character,
    notes: Vec<String>,
}

impl Sheet<'_> {
    /// Leaves an item to be mapped by its name, or listed as not simulated.
    fn list(&mut self, item: &Value) {
        self.character.features.push((text(item), text(&system(item)["description"]["value"])));
    }

    fn take_origins(&mut self) {
        let race = of_type(self.actor.items, "race").next();
        let name = race.map_or_else(|| text(&self.actor.system["details"]["race"]), text);
        let ancestry = ancestry_in(&name).map(|ancestry| ancestry.name.clone());
        if !name.is_empty() && ancestry.as_ref().is_none_or(|ours| loose_name(ours) != loose_name(&name)) {
            let words = format!("It is built as: {}.", ancestry.as_deref().unwrap_or("Human"));
            self.character.features.push((name, words));
        }
        self.character.recipe.ancestry = ancestry;
        for subclass in of_type(self.actor.items, "subclass") {
            let class = class_named(&text(&system(subclass)["classIdentifier"]));
            if !class.is_some_and(|class| is_ours(subclass, class)) {
                self.list(subclass);
            }
        }
    }

    fn take_armor(&mut self) {
        let recipe = &mut self.character.recipe;
        (recipe.armor.item, recipe.off_hand.item) = (Pick::Nothing, Pick::Nothing);
        for item in of_type(self.actor.items, "equipment").filter(|item| is_equipped(item)) {
            let details = system(item);
            let kind = match (text(&details["type"]["value"]) + &text(&details["armor"]["type"])).as_str() {
                "light" => Some(ArmorKind::Light),
                "medium" => Some(ArmorKind::Medium),
                "heavy" => Some(ArmorKind::Heavy),
                "shield" => Some(ArmorKind::Shield),
                _ => None,
            };
            let (stated, base) = (whole(&details["armor"]["value"]).unwrap_or_default(), base_name(item));
            let alike =
                book().all_armor().iter().filter(|armor| Some(armor.kind) == kind && i32::from(armor.ac) <= stated);
            let Some(armor) = alike.max_by_key(|armor| (loose_name(&armor.name) == base, armor.ac)) else {
                if kind.is_some() || is_magic(item) {
                    self.list(item);
                }
                continue;
            };
            let bonus = stated - i32::from(armor.ac) + whole(&details["armor"]["magicalBonus"]).unwrap_or_default();
            let recipe = &mut self.character.recipe;
            *if armor.kind == ArmorKind::Shield { &mut recipe.off_hand } else { &mut recipe.armor } =
                gear(&armor.name, bonus);
            self.list_if_special(item, &armor.name);
        }
    }

    fn take_weapons(&mut self) {
        let mut carried: Vec<(&Value, &Weapon)> = Vec::new();
        for item in of_type(self.actor.items, "weapon").filter(|item| text(item) != "Unarmed Strike") {
            match weapon_like(item) {
                Some(weapon) => carried.push((item, weapon)),
                None => self.list(item),
            }
        }
        carried.sort_by_key(|(item, _)| !is_equipped(item));
        let has_shield = self.character.recipe.off_hand.item != Pick::Nothing;
        let mut take = |wanted: &dyn Fn(&Value, &Weapon) -> bool| {
            carried.iter().position(|(item, weapon)| wanted(item, weapon)).map(|place| carried.remove(place))
        };
        let main = take(&|_, _| true);
        let is = |property| main.is_some_and(|(_, weapon)| weapon.is(property));
        let can_pair = !has_shield && is(Property::Light) && !is(Property::Ranged);
        let second =
            take(&|item, it| can_pair && is_equipped(item) && it.is(Property::Light) && !it.is(Property::Ranged));
        let spare = take(&|_, it| it.is(Property::Ranged) != is(Property::Ranged))
            .or_else(|| take(&|_, it| it.range.is_some()));

        let as_gear = |held: Option<(&Value, &Weapon)>| match held {
            Some((item, weapon)) => {
                gear(&weapon.name, whole(&system(item)["magicalBonus"]).or(plus_in_name(item)).unwrap_or(0))
            }
            None => Gear { item: Pick::Nothing, bonus: 0 },
        };
        let recipe = &mut self.character.recipe;
        (recipe.weapon, recipe.spare) = (as_gear(main), as_gear(spare));
        if second.is_some() {
            recipe.off_hand = as_gear(second);
        }
        [main, second, spare].into_iter().flatten().for_each(|(item, weapon)| self.list_if_special(item, &weapon.name));
        if !carried.is_empty() {
            let names: Vec<_> = carried.iter().map(|(item, _)| text(item)).collect();
            self.notes.push(format!("Weapons that it carries and does not use: {}.", names.join(", ")));
        }
    }

    /// A magic item that is more than a plus has powers that its base item does not stand for.
    fn list_if_special(&mut self, item: &Value, base: &str) {
        let plain = loose_name(&pattern!(r"(?i)\+\d|armor").replace_all(&text(item), ""));
        if is_magic(item) && plain != loose_name(base) {
            self.list(item);
        }
    }

    /// The builder has one kind of potion, so the most numerous is taken.
    fn take_belongings(&mut self) {
        let count = |item: &Value| whole(&system(item)["quantity"]).unwrap_or(1).clamp(0, 20) as u8;
        let mut things: Vec<_> = of_type(self.actor.items, "consumable").filter(|item| count(item) > 0).collect();
        things.sort_by_key(|item| std::cmp::Reverse(count(item)));
        for item in things {
            let (name, recipe) = (text(item).to_lowercase(), &mut self.character.recipe);
            match name.strip_prefix("potion of ").and_then(Potion::from_name) {
                Some(potion) if recipe.potions == 0 => (recipe.potion, recipe.potions) = (potion, count(item)),
                potion if potion.is_some() || is_magic(item) => self.list(item),
                _ => {}
            }
        }
    }
}

fn is_equipped(item: &Value) -> bool {
    is_on(&system(item)["equipped"])
}

fn is_magic(item: &Value) -> bool {
    let details = system(item);
    !["", "common"].contains(&text(&details["rarity"]).to_lowercase().as_str())
        || items(&details["properties"]).iter().any(|property| property == "mgc")
}

fn base_name(item: &Value) -> String {
    loose_name(&(text(&system(item)["type"]["baseItem"]) + &first(system(item), &["baseItem"])))
}

fn weapon_like(item: &Value) -> Option<&'static Weapon> {
    let name = loose_name(&text(item));
    let named = book().weapons().iter().filter(|weapon| name.contains(&loose_name(&weapon.name)));
    book().weapon(&base_name(item)).or_else(|| named.max_by_key(|weapon| weapon.name.len()))
}

fn plus_in_name(item: &Value) -> Option<i32> {
    number_in(&text(item), pattern!(r"\+(\d)"))
}

fn gear(name: &str, bonus: i32) -> Gear {
    Gear { item: Pick::Named(name.to_owned()), bonus: bonus.clamp(0, (*MAGIC_BONUS.end()).into()) as u8 }
}
