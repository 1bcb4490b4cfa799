//! A spell, a feat or the like, as a game master reads it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::phases::time_taken;
use super::stat_block::Entry as Paragraph;
use super::{Describer, Person, capitalised, counted, figures, join_with};
use crate::core::model::{
    Ability, Class, Creature, Enchantment, Entry, EntryKind, FeatureUse, Fidelity, Gains, Magic, Number, Perk, Score,
    Scores, Side, Spell, Variables, WeaponBonus, Word,
};
use crate::dice::Formula;
use crate::library::{bundled_content, catalog_of};

/// Whose figures a description is worked out with.
pub const EXAMPLE: &str = "Figures that depend on the user are shown for level 5 and scores of 16: DC 14, +6 to hit.";

pub struct Description {
    pub name: String,
    pub subtitle: String,
    pub facts: Vec<(&'static str, String)>,
    pub paragraphs: Vec<Paragraph>,
}

impl Description {
    pub fn of(entry: &Arc<Entry>) -> Self {
        let (variables, heading) = (example_variables(entry), entry.heading());
        let describer = Describer::new(&variables, person_of(entry));
        let mut paragraphs = Vec::from_iter((!heading.text.is_empty()).then(|| plain("In words", heading.text)));
        let facts = match &**entry {
            Entry::Spell(spell) => {
                paragraphs.extend(as_played(&spell.ability, &describer));
                paragraphs.extend(cast_higher(spell, &variables));
                spell_facts(spell)
            }
            Entry::Feature(feature) => {
                paragraphs.extend(as_played(&feature.ability, &describer));
                let number = |it: &Number| plain(&it.label, describer.formula(&it.default) + ".");
                paragraphs.extend(feature.numbers.values().filter(|it| !it.is_switch).map(number));
                vec![("Comes with", feature.needs.join(", "))]
            }
            Entry::Class(class) => class_facts(class),
            _ => entry.perk().map(|perk| perk_facts(perk, &describer)).unwrap_or_default(),
        };
        for gains in entry.gains() {
            paragraphs.extend(gained(gains, &describer));
        }
        if paragraphs.is_empty() {
            paragraphs.push(plain("As played", "It adds nothing more."));
        }
        (paragraphs[0].fidelity, paragraphs[0].note) = (heading.fidelity, heading.note.to_owned());
        Self {
            name: heading.name.to_owned(),
            subtitle: subtitle(entry),
            facts: facts.into_iter().filter(|(_, text)| !text.is_empty()).collect(),
            paragraphs,
        }
    }
}

/// An entry speaks to whoever chose it, but for a feature that no class, feat or the like gives: that is a monster's.
pub fn person_of(entry: &Entry) -> Person {
    let packs = bundled_content().packs();
    let entries = packs.iter().flat_map(|pack| EntryKind::ALL.iter().flat_map(|&kind| pack.entries(kind).iter()));
    let mut given = entries.flat_map(|it| it.gains()).flat_map(|gains| &gains.features);
    if entry.feature().is_none() || given.any(|used| used.name == entry.name()) { Person::You } else { Person::It }
}

/// "3rd-level evocation", "Wizard subclass".
pub fn subtitle(entry: &Entry) -> String {
    let class = entry.perk().and_then(|perk| perk.class.as_ref());
    capitalised(&match (entry.spell(), class) {
        (Some(Spell { level: 0, school, .. }), _) => {
            school.map_or("cantrip".to_owned(), |school| format!("{school} cantrip"))
        }
        (Some(spell), _) => {
            format!("{}-level {}", figures::ordinal(spell.level), spell.school.map_or("spell", Word::name))
        }
        (_, Some(class)) => format!("{class} {}", entry.kind()),
        _ => entry.kind().to_string(),
    })
}

/// The figures of [`EXAMPLE`], with the numbers of the features that the entry is or gives.
pub fn example_variables(entry: &Arc<Entry>) -> Variables {
    let given = entry.gains().iter().flat_map(|gains| gains.features.iter().cloned());
    let features = entry.feature().map(|_| FeatureUse::new(entry.name())).into_iter().chain(given).collect();
    example(features, vec![Arc::clone(entry)], entry.spell().map(|spell| spell.level))
}

fn example(features: Vec<FeatureUse>, own_entries: Vec<Arc<Entry>>, slot: Option<u8>) -> Variables {
    let blank = Creature::blank("", Side::Heroes);
    let mut user = Creature { level: 5.0, proficiency: 3, scores: Scores([16; 6]), features, own_entries, ..blank };
    (user.casting.modifier, user.casting.dc) = (3, 14);
    let mut variables = Variables::of(&user, catalog_of(&user)).unwrap_or_default();
    if let Some(slot) = slot {
        variables.set("slot", slot.into());
        variables.set("tier", 1.0);
    }
    variables
}

/// An ability with a text, which is generated if it has none. A spell gives its level.
pub fn with_words(ability: &Ability, level: Option<u8>, user: Person) -> Cow<'_, Ability> {
    if !ability.text.is_empty() {
        return Cow::Borrowed(ability);
    }
    let text = Describer::new(&example(Vec::new(), Vec::new(), level), user).mechanics(ability);
    Cow::Owned(Ability { text, ..ability.clone() })
}

fn plain(title: &str, text: impl Into<String>) -> Paragraph {
    Paragraph { title: title.to_owned(), text: text.into(), fidelity: Fidelity::Exact, note: String::new() }
}

fn as_played(ability: &Ability, describer: &Describer) -> Option<Paragraph> {
    let title = describer.title(&Ability { cost: ability.cost.clone(), ..Ability::named("As played") });
    let text = Some(describer.mechanics(ability)).filter(|text| ability.is_played() && !text.is_empty())?;
    Some(plain(&title, time_taken(ability).to_owned() + &text))
}

fn cast_higher(spell: &Spell, variables: &Variables) -> Option<Paragraph> {
    let mut higher = variables.clone();
    let title = match spell.level {
        0 => "From level 5".to_owned(),
        9.. => return None,
        level => format!("With a slot of {} level", figures::ordinal(level + 1)),
    };
    if spell.level == 0 {
        higher.set("tier", 2.0)
    } else {
        higher.set("slot", f32::from(spell.level + 1))
    }
    let [usual, higher] = [variables, &higher].map(|it| Describer::new(it, Person::You).mechanics(&spell.ability));
    (spell.ability.is_played() && higher != usual).then(|| plain(&title, higher))
}

fn spell_facts(spell: &Spell) -> Vec<(&'static str, String)> {
    vec![
        ("Range", spell.range.clone()),
        ("Duration", spell.duration.clone()),
        ("Ritual", if spell.ritual { "yes" } else { "" }.to_owned()),
        ("Classes", Vec::from_iter(spell.classes.iter().map(|class| capitalised(class))).join(", ")),
    ]
}

fn class_facts(class: &Class) -> Vec<(&'static str, String)> {
    let usual = class.subclass.as_ref().map(|name| format!(", usually {name}")).unwrap_or_default();
    vec![
        ("Hit die", format!("d{}", class.hit_die)),
        ("Subclass", format!("from level {}{usual}", class.subclass_level)),
        ("Better scores at levels", join_with(class.improvements.iter().map(u8::to_string), "and")),
        ("Magic", class.magic.as_ref().map(magic).unwrap_or_default()),
    ]
}

fn magic(magic: &Magic) -> String {
    let list = magic.list.as_ref().map(|class| format!(", from the {}'s list", class.to_lowercase()));
    format!("{}, with {}{}", magic.slots, magic.score, list.unwrap_or_default())
}

fn perk_facts(perk: &Perk, describer: &Describer) -> Vec<(&'static str, String)> {
    let enchanted = |enchantment: &Option<Enchantment>| {
        let Some(Enchantment { of, bonus, hit, .. }) = enchantment else { return String::new() };
        let what = if of.is_empty() { "of any kind".to_owned() } else { join_with(of, "or") };
        let on_a_hit = describer.mechanics(&Ability { effects: hit.clone(), ..Ability::default() });
        let plus = if *bonus > 0 { format!("+{bonus}, ") } else { String::new() };
        if on_a_hit.is_empty() { format!("{plus}{what}") } else { format!("{plus}{what}. On a hit: {on_a_hit}") }
    };
    vec![
        ("Attunement", if perk.attunement { "needed" } else { "" }.to_owned()),
        ("From level", if perk.level > 1 { perk.level.to_string() } else { String::new() }),
        ("Chosen as", perk.group.clone()),
        ("Weapon", enchanted(&perk.weapon)),
        ("Armor", enchanted(&perk.armor)),
        ("Magic", perk.magic.as_ref().map(magic).unwrap_or_default()),
    ]
}

/// "Level 3", "With no armor".
pub fn gains_title(gains: &Gains) -> String {
    let conditions = [
        (gains.level > 0).then(|| format!("level {}", gains.level)),
        gains.first_class.then(|| "as a first class".to_owned()),
        gains.needs.map(|outfit| format!("with {outfit}")),
        gains.unless.as_ref().map(|name| format!("without {name}")),
    ];
    let conditions = Vec::from_iter(conditions.into_iter().flatten());
    if conditions.is_empty() { "Always".to_owned() } else { capitalised(&conditions.join(", ")) }
}

fn gained(gains: &Gains, describer: &Describer) -> Vec<Paragraph> {
    let benefits = benefits(gains, describer);
    let opening = if benefits.is_empty() && gains.level <= 1 && gains.needs.is_none() {
        None
    } else {
        let all = benefits.into_iter().chain(gains.abilities.iter().map(|it| it.name.clone()));
        Some(Vec::from_iter(all).join("; ")).filter(|text| !text.is_empty())
    };
    let abilities = gains.abilities.iter().map(|ability| Paragraph {
        title: describer.title(ability),
        text: time_taken(ability).to_owned() + &describer.text(ability),
        fidelity: ability.fidelity,
        note: ability.note.clone(),
    });
    opening.map(|text| plain(&gains_title(gains), capitalised(&text) + ".")).into_iter().chain(abilities).collect()
}

fn benefits(gains: &Gains, describer: &Describer) -> Vec<String> {
    fn list(lead: &str, items: impl IntoIterator<Item = impl ToString>) -> Option<String> {
        let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
        (!items.is_empty()).then(|| format!("{lead}{}", join_with(items, "and")))
    }
    let by_score = |scores: &BTreeMap<Score, u8>, between: &str| {
        list("", scores.iter().map(|(score, value)| format!("{score} {between}{value}")))
    };
    let plus = |figure: u8, what: &str| (figure > 0).then(|| format!("+{figure} {what}"));
    let some = |count: u8, noun: &str| (count > 0).then(|| counted(count, noun));
    let text = |text: &String| (!text.is_empty()).then(|| text.clone());
    let weapons = [(gains.simple_weapons, "simple weapons"), (gains.martial_weapons, "martial weapons")];
    let weapons = weapons.into_iter().filter(|(has, _)| *has).map(|(_, name)| name);
    let training = gains.armor_training.iter().map(Word::name).chain(weapons).map(str::to_owned);
    let lines = [
        gains.size.map(|size| size.to_string()),
        gains.creature_type.map(|kind| kind.to_string()),
        list("", gains.features.iter().map(|used| &used.name).chain(&gains.outside_combat)),
        (gains.attacks > 1).then(|| format!("{} attacks with one action", gains.attacks)),
        gains.base_ac.as_ref().map(|ac| format!("AC {}", describer.formula(ac))),
        gains.ac.as_ref().map(|ac| format!("+{} AC", describer.formula(ac))),
        plus(gains.save_bonus, "to every save"),
        plus(gains.spell_dc, "to your spell save DC"),
        plus(gains.hp_per_level, "to your hit points at each level"),
        by_score(&gains.scores, "+"),
        by_score(&gains.scores_at_least, "at least "),
        list("", gains.raise.iter().map(|by| format!("+{by}"))).map(|by| by + " to the scores that you care for most"),
        (gains.speed != 0).then(|| format!("{} ft of speed", figures::signed(gains.speed.into()))),
        gains.flies.then(|| "you fly".to_owned()),
        gains.swims.then(|| "you swim".to_owned()),
        gains.never_slowed_by_armor.then(|| "armor never slows you".to_owned()),
        text(&gains.senses),
        list("you resist ", gains.resist.iter()),
        list("you are immune to ", gains.immune.iter()),
        list("you are immune to being ", gains.cannot_be.iter()),
        list("", gains.weapon_bonuses.iter().map(|bonus| weapon_bonus(bonus, describer))),
        list("you learn ", &gains.spells),
        list("you may learn ", &gains.may_learn),
        list("you always have ", &gains.bonus_spells),
        list("at will, you cast ", &gains.at_will),
        list("once a day, you cast ", &gains.once_a_day),
        gains.any_spells.then(|| "you may learn any class's spells".to_owned()),
        list("you are proficient in saves of ", gains.saves.iter()),
        list("you are skilled in ", gains.skills.iter()),
        list("you are an expert in ", gains.expertise.iter()),
        list("you are trained in ", training.chain(gains.weapon_training.iter().cloned())),
        list("you pick: ", gains.choose.iter().map(|picks| format!("{} ({})", picks.group, picks.count))),
        some(gains.free_feats, "feat"),
        some(gains.styles, "fighting style"),
        some(gains.masteries, "mastered weapon"),
        text(&gains.languages).map(|languages| format!("you speak {languages}")),
        list("you give up ", &gains.drops),
    ];
    lines.into_iter().flatten().collect()
}

fn weapon_bonus(bonus: &WeaponBonus, describer: &Describer) -> String {
    let figure = |formula: &Option<Formula>, lead: &str, tail: &str| {
        formula.as_ref().map(|it| format!("{lead}{}{tail}", describer.formula(it)))
    };
    let gives = [
        figure(&bonus.to_hit, "+", " to hit"),
        figure(&bonus.damage, "+", " damage"),
        figure(&bonus.die, "at least a d", ""),
        bonus.score.map(|score| format!("may use {score}")),
        bonus.damage_type.map(|kind| format!("{kind} damage")),
        bonus.magical.then(|| "counts as magical".to_owned()),
        bonus.keeps_modifier.then(|| "adds your modifier in the off hand".to_owned()),
        bonus.ignores_loading.then(|| "ignores loading".to_owned()),
        bonus.bonus_attack.then(|| "attacks again as a bonus action".to_owned()),
    ];
    let fitting = bonus.with.iter().map(|it| it.to_string()).chain(bonus.without.iter().map(|it| format!("not {it}")));
    let fitting = Vec::from_iter(fitting.chain(bonus.named.iter().cloned())).join(", ");
    let weapons = if fitting.is_empty() { "any weapon".to_owned() } else { format!("a weapon ({fitting})") };
    format!("{} with {weapons}", join_with(gives.into_iter().flatten(), "and"))
}
