//! A creature as a game master reads it.

use serde::Serialize;

use super::{Describer, Person, capitalised, counted, figures, join_with};
use crate::core::model::{
    Ability, Catalog, Creature, DamageType, Edition, Effect, EntryKind, Fidelity, Label, Modifier, Score, Section, Set,
    Side, Speeds, Variables, Word, loose_name,
};
use crate::core::rules::xp;
use crate::library::builder::{self, Sheet};
use crate::library::catalog_of;

pub struct StatBlock {
    pub name: String,
    pub subtitle: String,
    /// Labelled lines above the scores, and below them.
    pub basics: Vec<(&'static str, String)>,
    pub details: Vec<(&'static str, String)>,
    pub scores: [(Score, u8, i32); 6],
    pub sections: Vec<(Section, Vec<Entry>)>,
    pub notes: String,
    pub is_a_character: bool,
}

pub struct Entry {
    pub title: String,
    pub text: String,
    pub fidelity: Fidelity,
    pub note: String,
}

impl StatBlock {
    pub fn of(creature: &Creature) -> Self {
        let catalog = catalog_of(creature);
        let hit_dice = creature.hit_dice.as_ref().and_then(|dice| dice.literal().ok());
        let sheet = Sheet::of(creature);
        let subtitle = sheet
            .as_ref()
            .map_or_else(|| format!("{} · {}", build(creature), rank(creature)), |it| origins(creature, it));
        Self {
            name: creature.name.clone(),
            subtitle,
            basics: vec![
                ("Armor Class", armor_class(creature, sheet.as_ref(), catalog)),
                ("Hit Points", hit_dice.map_or(creature.hp.to_string(), |dice| format!("{} ({dice})", creature.hp))),
                ("Speed", speeds(creature.speed)),
            ],
            details: sheet.iter().flat_map(|sheet| character(creature, sheet)).chain(details(creature)).collect(),
            scores: std::array::from_fn(|index| {
                (Score::ALL[index], creature.scores.0[index], creature.modifier(Score::ALL[index]))
            }),
            sections: sections(creature, catalog),
            notes: creature.notes.clone(),
            is_a_character: creature.side == Side::Heroes,
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.sections.iter().flat_map(|(_, entries)| entries)
    }

    /// A monster's traits follow its figures without one.
    pub fn heading(&self, section: Section) -> Option<&'static str> {
        match section {
            Section::Traits => self.is_a_character.then_some("Features"),
            other => Some(other.name()),
        }
    }
}

/// "Medium hill dwarf · Cleric 5 (Life Domain)".
fn origins(hero: &Creature, sheet: &Sheet) -> String {
    let classes = sheet.classes.iter().map(|taken| {
        let subclass = taken.subclass.map(|subclass| format!(" ({})", subclass.name));
        format!("{} {}{}", taken.rules.name, taken.level, subclass.unwrap_or_default())
    });
    let ancestry = sheet.perks(EntryKind::Ancestry).next().map(|it| it.name.to_lowercase()).unwrap_or_default();
    format!("{} {ancestry} · {}", hero.size, Vec::from_iter(classes).join(" / "))
}

/// The lines that a player's sheet has, and a monster's block lacks.
fn character(hero: &Creature, sheet: &Sheet) -> Vec<(&'static str, String)> {
    let names = |kind| Vec::from_iter(sheet.perks(kind).map(|perk| perk.name.as_str())).join(", ");
    let variables = Variables::of(hero, sheet.catalog).unwrap_or_default();
    let initiative = hero.initiative.is_none().then(|| figures::signed(variables.initiative_of(hero, sheet.catalog)));
    let lines = [
        ("Proficiency", figures::signed(hero.proficiency)),
        ("Background", names(EntryKind::Background)),
        ("Fighting style", names(EntryKind::Style)),
        ("Feats", names(EntryKind::Feat)),
        ("Choices", names(EntryKind::Option)),
        ("Magic items", names(EntryKind::Item)),
        ("Initiative", initiative.unwrap_or_default()),
    ];
    lines.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}

/// "Large giant".
pub fn build(creature: &Creature) -> String {
    format!("{} {}", creature.size, creature.kind.map_or("creature", Word::name))
}

/// As [`rank`], with a built hero's subclasses: "Battle Master 5".
pub fn full_rank(creature: &Creature) -> String {
    builder::callings(creature).unwrap_or_else(|| rank(creature))
}

/// "CR 1/4", "Fighter 5".
pub fn rank(creature: &Creature) -> String {
    let what = match creature.side {
        Side::Monsters => "CR",
        Side::Heroes if creature.class.is_empty() => "Level",
        Side::Heroes => &creature.class,
    };
    format!("{what} {}", figures::rating(creature.level))
}

/// Its armour class as a fight begins.
pub fn opening_ac(creature: &Creature) -> i32 {
    armor_spells(creature, catalog_of(creature)).map(|(_, ac)| ac).max().unwrap_or(creature.ac)
}

/// The spells cast beforehand that raise its armour class, and to what.
fn armor_spells<'a>(creature: &'a Creature, catalog: Catalog<'a>) -> impl Iterator<Item = (&'a str, i32)> {
    creature.casting.precast.iter().filter_map(move |name| {
        let variables = Variables::of(creature, catalog).ok()?;
        let Effect::Apply(status) = catalog.spell(name)?.ability.effects.first()? else { return None };
        let bonus =
            status.modifiers.iter().find_map(|it| if let Modifier::Ac(bonus) = it { Some(bonus) } else { None });
        let bonus = Some(variables.fold(bonus?).ok()?.mean() as i32).filter(|&bonus| bonus > 0)?;
        Some((name.as_str(), creature.ac.saturating_add(bonus)))
    })
}

/// "18 (chain mail, shield)", "12 (15 with Mage Armor)".
fn armor_class(creature: &Creature, sheet: Option<&Sheet>, catalog: Catalog) -> String {
    let worn = sheet.iter().flat_map(|sheet| [sheet.kit.armor, sheet.kit.shield]).flatten();
    let with_spell = armor_spells(creature, catalog).map(|(name, ac)| format!("{ac} with {name}"));
    let remarks = worn.map(|armor| armor.name.to_lowercase()).chain(with_spell);
    match Vec::from_iter(remarks).join(", ") {
        remarks if remarks.is_empty() => creature.ac.to_string(),
        remarks => format!("{} ({remarks})", creature.ac),
    }
}

fn speeds(speeds: Speeds) -> String {
    let others = [("burrow", speeds.burrow), ("climb", speeds.climb), ("fly", speeds.fly), ("swim", speeds.swim)];
    let others = others.into_iter().filter(|&(_, feet)| feet > 0).map(|(how, feet)| format!(", {how} {feet} ft"));
    format!("{} ft{}", speeds.walk, others.collect::<String>())
}

fn details(creature: &Creature) -> Vec<(&'static str, String)> {
    fn commas(items: impl Iterator<Item = impl ToString>) -> String {
        items.map(|item| item.to_string()).filter(|item| !item.is_empty()).collect::<Vec<_>>().join(", ")
    }
    let defences = &creature.defences;
    let against = |always: Set<DamageType>, mundane: Set<DamageType>| {
        let metal = defences.bypassed_by.map(|metal| format!(" that are not {metal}")).unwrap_or_default();
        let mundane = (!mundane.is_empty())
            .then(|| format!("{} from nonmagical attacks{metal}", join_with(mundane.iter().map(Word::name), "and")));
        let lists = [commas(always.iter()), mundane.unwrap_or_default()];
        lists.into_iter().filter(|list| !list.is_empty()).collect::<Vec<_>>().join("; ")
    };
    let passive = creature.passive_perception();
    let worth = (creature.side == Side::Monsters).then(|| figures::grouped(xp::for_challenge(creature.level).into()));
    let unknowns = builder::unknowns(creature).into_iter();
    let lines = [
        ("Initiative", creature.initiative.map(figures::signed).unwrap_or_default()),
        (
            "Saves",
            commas(
                creature
                    .saves
                    .iter()
                    .map(|(score, &bonus)| format!("{} {}", score.short_name(), figures::signed(bonus))),
            ),
        ),
        ("Skills", commas(creature.skills.iter().map(|(skill, &bonus)| format!("{skill} {}", figures::signed(bonus))))),
        ("Vulnerable to", commas(defences.vulnerable.iter())),
        ("Resists", against(defences.resist, defences.resist_nonmagical)),
        ("Immune to", against(defences.immune, defences.immune_nonmagical)),
        ("Cannot be", commas(defences.conditions.iter())),
        ("Senses", commas([creature.senses.clone(), format!("passive Perception {passive}")].into_iter())),
        ("Languages", creature.languages.clone()),
        ("XP", worth.unwrap_or_default()),
        ("Set by hand", commas(builder::override_labels(creature).into_iter())),
        ("Warning", Vec::from_iter(unknowns.map(|problem| problem.text)).join(" ")),
    ];
    lines.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}

fn sections(creature: &Creature, catalog: Catalog) -> Vec<(Section, Vec<Entry>)> {
    let variables = Variables::of(creature, catalog).unwrap_or_default();
    let describer = Describer::new(&variables, Person::of(creature.side));
    let entry = |ability: &Ability| {
        let (title, text) = (describer.title(ability), describer.text(ability));
        (ability.section(), Entry { title, text, fidelity: ability.fidelity, note: ability.note.clone() })
    };
    let plain = |section, title: &str, text: String, fidelity| {
        (section, Entry { title: title.to_owned(), text, fidelity, note: String::new() })
    };
    let mut entries = Vec::new();
    if creature.magical_attacks {
        let text = format!("{} attacks are magical.", capitalised(describer.user().possessive()));
        entries.push(plain(Section::Traits, "Magic Weapons", text, Fidelity::Exact));
    }
    if creature.legendary_actions > 0 {
        let text = "One at the end of another creature's turn; all come back at the start of its own.".to_owned();
        entries.push(plain(
            Section::LegendaryActions,
            &match creature.lair_uses {
                0 => format!("{} a round", creature.legendary_actions),
                more => format!(
                    "{} a round ({} in its lair)",
                    creature.legendary_actions,
                    creature.legendary_actions.saturating_add(more)
                ),
            },
            text,
            Fidelity::Exact,
        ));
    }
    for (used, feature) in catalog.features_of(creature) {
        let Some(feature) = feature else {
            let (section, unknown) = plain(Section::Traits, &used.name, String::new(), Fidelity::NotSimulated);
            entries.push((section, Entry { note: "Augury does not know this feature.".to_owned(), ..unknown }));
            continue;
        };
        let (section, mut found) = entry(&feature.ability);
        for (name, number) in
            feature.numbers.iter().filter(|(_, number)| !number.is_switch && !number.label.starts_with("Uses"))
        {
            let value = variables.get(name).filter(|value| value.mean() != 0.0);
            found.text += &value.map(|value| format!(" {}: {value}.", number.label)).unwrap_or_default();
        }
        entries.push((section, found));
    }
    let own_traits = entries.len();
    entries.extend(creature.abilities.iter().map(entry));
    if let Some(figures) = spellcasting(creature) {
        let text = figures + &spell_lists(creature, catalog);
        let own = creature.abilities.iter().position(|it| it.name.contains("Spellcasting") && !it.text.is_empty());
        match own {
            Some(own) => entries[own_traits + own].1.text += &format!(" {text}"),
            None => entries.insert(own_traits, plain(Section::Traits, "Spellcasting", text, Fidelity::Exact)),
        }
        note_spells_left_out(&mut entries[own_traits + own.unwrap_or(0)].1, creature, catalog);
    }
    entries.extend(super::phases::as_abilities(creature, &describer).iter().map(|it| (Section::Phases, entry(it).1)));
    let mut sections: Vec<(Section, Vec<Entry>)> = Section::ALL.iter().map(|&section| (section, Vec::new())).collect();
    entries.into_iter().for_each(|(section, entry)| sections[section.index()].1.push(entry));
    sections.retain(|(_, entries)| !entries.is_empty());
    sections
}

fn note_spells_left_out(spellcasting: &mut Entry, creature: &Creature, catalog: Catalog) {
    let is_left_out = |name: &&str| catalog.spell(name).is_none_or(|it| it.ability.fidelity == Fidelity::NotSimulated);
    let left_out = join_with(creature.casting.known().map(|(name, _)| name).filter(is_left_out), "and");
    if !left_out.is_empty() {
        spellcasting.note = format!("{} Augury never casts {left_out}.", spellcasting.note).trim_start().to_owned();
        if spellcasting.fidelity != Fidelity::NotSimulated {
            spellcasting.fidelity = Fidelity::Approximate;
        }
    }
}

fn spellcasting(creature: &Creature) -> Option<String> {
    let casting = &creature.casting;
    let traits = creature.abilities.iter().filter(|it| it.name.contains("Spellcasting"));
    let own_words: String = traits.map(|it| loose_name(&it.text)).collect();
    let has_its_own_words =
        !own_words.is_empty() && casting.known().all(|(name, _)| own_words.contains(&loose_name(name)));
    let has_magic = !has_its_own_words && (casting.known().next().is_some() || casting.slots != [0; 9]);
    has_magic.then(|| {
        format!("DC {}, {} to hit.", casting.dc, figures::signed(casting.modifier.saturating_add(creature.proficiency)))
    })
}

fn spell_lists(creature: &Creature, catalog: Catalog) -> String {
    let casting = &creature.casting;
    let of_level = |wanted| {
        casting.spells.iter().filter(|name| catalog.spell(name).map(|spell| spell.level) == wanted).cloned().collect()
    };
    let mut lists: Vec<(String, Vec<String>)> =
        vec![("cantrips".into(), of_level(Some(0))), ("at will".into(), casting.at_will.clone())];
    lists.extend(casting.per_day.iter().map(|(name, uses)| (format!("{uses}/day"), vec![name.clone()])));
    for (level, &slots) in (1..).zip(&casting.slots) {
        let spells: Vec<String> = of_level(Some(level));
        let spells = if spells.is_empty() && slots > 0 { vec!["lower spells".to_owned()] } else { spells };
        let count = match casting.pact {
            Some(_) if slots == 0 => String::new(),
            Some(pact) if (pact.level, pact.slots) == (level, slots) => format!(" ({})", counted(slots, "pact slot")),
            Some(pact) if pact.level == level && slots > pact.slots => {
                format!(" ({} and {})", counted(slots - pact.slots, "slot"), counted(pact.slots, "pact slot"))
            }
            _ => format!(" ({})", counted(slots, "slot")),
        };
        lists.push((figures::ordinal(level) + &count, spells));
    }
    lists.push((
        "cast higher".into(),
        casting.levels.iter().map(|(name, &level)| format!("{name} ({})", figures::ordinal(level))).collect(),
    ));
    for modifier in std::collections::BTreeSet::from_iter(casting.modifiers.values()) {
        let spells = casting.modifiers.iter().filter(|(_, own)| *own == modifier).map(|(name, _)| name.clone());
        lists.push((
            format!("with DC {}", casting.dc.saturating_sub(casting.modifier).saturating_add(*modifier)),
            spells.collect(),
        ));
    }
    lists.push(("cast beforehand".into(), casting.precast.clone()));
    lists.retain(|(_, spells)| !spells.is_empty());
    lists.iter().map(|(heading, spells)| format!("\n{}: {}", capitalised(heading), spells.join(", "))).collect()
}

/// A creature's figures for other programs.
#[derive(Serialize)]
pub struct Summary {
    name: String,
    ac: i32,
    max_hp: u32,
    cr: Option<f32>,
    level: Option<f32>,
    rules: Edition,
    initiative: i32,
    speed: Speeds,
    attacks: Vec<AttackSummary>,
    abilities: Vec<Label>,
}

#[derive(Debug, Serialize)]
pub struct AttackSummary {
    name: String,
    to_hit: i32,
    pub mean_damage: f32,
}

impl AttackSummary {
    /// `None` unless the ability is an attack. Damage that hangs on a save or a check is left out.
    pub fn of(ability: &Ability, variables: &Variables) -> Option<Self> {
        let Effect::Attack(attack) = ability.effects.first()? else { return None };
        let mean = |formula| variables.fold(formula).map_or(0.0, |amount| amount.mean());
        let damage = attack.plain_damage().map(|damage| mean(&damage.amount));
        Some(Self {
            name: ability.name.clone(),
            to_hit: mean(&attack.bonus) as i32,
            mean_damage: damage.fold(0.0, |sum, part| sum + part),
        })
    }
}

impl Summary {
    pub fn of(creature: &Creature) -> Self {
        let catalog = catalog_of(creature);
        let variables = Variables::of(creature, catalog).unwrap_or_default();
        Self {
            name: creature.name.clone(),
            ac: creature.ac,
            max_hp: creature.hp,
            cr: (creature.side == Side::Monsters).then_some(creature.level),
            level: (creature.side == Side::Heroes).then_some(creature.level),
            rules: creature.rules,
            initiative: variables.initiative_of(creature, catalog),
            speed: creature.speed,
            attacks: creature.abilities.iter().filter_map(|ability| AttackSummary::of(ability, &variables)).collect(),
            abilities: catalog.labels(creature),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::{bundled_creature, catalog};

    #[test]
    fn further_uses_in_a_lair_are_told_apart() {
        let sections = StatBlock::of(bundled_creature("Adult Red Dragon (2024)").unwrap()).sections;
        let mut titles = sections.iter().flat_map(|(_, entries)| entries).map(|entry| entry.title.as_str());
        assert!(titles.any(|title| title == "Legendary Resistance (3/Day, or 4/Day in its lair)"));
    }

    fn says_it(text: &str) -> bool {
        text.split(|letter: char| !letter.is_alphabetic())
            .any(|word| ["it", "its", "itself"].contains(&&*word.to_lowercase()))
    }

    #[test]
    fn no_hero_of_any_class_or_subclass_is_called_it() {
        let mut generated = 0;
        for pack in crate::library::bundled_content().packs() {
            let kinds = EntryKind::ALL.iter().filter(|&&kind| kind != EntryKind::Feature);
            for entry in kinds.flat_map(|&kind| pack.entries(kind).iter()) {
                let variables = crate::text::entry::example_variables(entry);
                let given = entry.gains().iter().flat_map(|gains| &gains.abilities);
                let named = entry.gains().iter().flat_map(|gains| &gains.features);
                let named = named.filter_map(|used| Some(&catalog().feature(&used.name)?.ability));
                for ability in given.chain(named) {
                    // Written words may call a foe or a thing "it", but never before they have named one.
                    let opening = |text: &str| text.split(' ').next().unwrap_or_default().to_owned();
                    assert!(!says_it(&opening(&ability.text)), "{}: {}", entry.name(), ability.text);
                    assert!(!says_it(&opening(&ability.note)), "{}: {}", entry.name(), ability.note);
                    let words = Describer::new(&variables, Person::You).mechanics(ability);
                    assert!(!says_it(&words), "{}: {words}", entry.name());
                    generated += 1;
                }
                if let Some(spell) = entry.spell() {
                    let words = Describer::new(&variables, Person::You).mechanics(&spell.ability);
                    assert!(!says_it(&words), "{}: {words}", entry.name());
                }
            }
        }
        assert!(generated > 1000, "{generated}");
    }

    #[test]
    fn verbs_agree_with_a_hero_and_with_a_monster() {
        let ability = serde_json::json!({
            "name": "Slip", "on": "missed", "if": [{"not": {"is": "bloodied"}}], "target": {"who": "me"},
            "modifiers": [{"resist": ["fire"]}, {"is": "flying"}],
            "do": [{"teleport": 10}, {"apply": {"modifiers": [{"ac": 2}], "until": ["holder_turn_start"]}}],
        });
        let (ability, variables) = (serde_json::from_value(ability).unwrap(), Variables::default());
        assert_eq!(
            [Person::You, Person::It].map(|user| Describer::new(&variables, user).mechanics(&ability)),
            [
                "You resist fire and fly overhead. When you are missed, if you are not bloodied: you teleport 10 ft; \
                 you have +2 AC (until your next turn).",
                "It resists fire and flies overhead. When it is missed, if it is not bloodied: teleports 10 ft; \
                 has +2 AC (until its next turn).",
            ]
        );
    }

    #[test]
    fn a_caster_lists_its_spells_once_whatever_its_trait_says() {
        for (name, spell) in [("Lich", "Power Word Kill"), ("Drow", "Faerie Fire")] {
            let sections = sections(bundled_creature(name).unwrap(), catalog());
            let entries = sections.iter().flat_map(|(_, entries)| entries);
            assert_eq!(entries.filter(|entry| entry.text.contains(spell)).count(), 1, "{name}");
        }
    }
}
