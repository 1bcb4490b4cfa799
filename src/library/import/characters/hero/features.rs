//! Accounts for each feature on a sheet: it is played already, or is played now, or is listed.

use super::arms::is_attack;
use super::deeds;
use crate::core::fight::check_creature;
use crate::core::model::{Ability, Creature, Edition, FeatureUse, Fidelity, Label, is_named};
use crate::library::builder::{OUTSIDE_A_FIGHT, Sheet, extra_attack};
use crate::library::import::characters::character::{Character, Feature, Origin};
use crate::library::import::characters::names::{self, forms};
use crate::library::import::clean::{one_line, plain, prose, shortened};
use crate::library::import::pattern::pattern;
use crate::library::{bundled_content, catalog_of};

const LONGEST_NAME: usize = 100;
const LONGEST_TEXT: usize = 1_000;

/// Whether it only announces a choice, a figure that is taken from the sheet, or what anyone can do.
fn is_a_heading(name: &str) -> bool {
    let figures = pattern!(
        r"(?i)^(?:age|alignment|size|speed|creature type|hit points|(?:starting )?equipment|skills?|feat|epic boon",
        r"|(?:superior )?darkvision|expertise|skill versatility|skillful|versatile|skilled|keen senses|menacing|cantrip",
        r"|fleet of foot|(?:damage|hellish|celestial) resistance|natural armor|destroy undead|unarmed strike",
        r"|(?:strength|dexterity|constitution|intelligence|wisdom|charisma)|(?:small|medium)|core \w+ traits)$",
        r"|ability score|^increase |^activate |languages?$|proficienc|(?:weapon|armor|combat) training$|versatility$",
        r"|\bspells$|spell list$|^bonus cantrips?$|magical secrets$|^(?:drow|duergar|firbolg|fairy) magic$",
    );
    let choices = pattern!(
        r"(?i)^(?:spellcasting|pact magic|ritual casting|spellbook|(?:additional )?fighting style(?: feat)?|metamagic",
        r"|eldritch invocations?|pact boon|(?:additional )?maneuvers|channel divinity|draconic ancestry|dragon ancestor",
        r"|weapon mastery|hunter's prey|defensive tactics|superior hunter's defense|infuse item|artificer infusions",
        r"|primal path|bard college|divine domain|druid circle|sacred oath|sorcerous origin|otherworldly patron",
        r"|(?:divine|primal) order|blessed strikes|elemental fury|giant ancestry|kensei weapon|artificer specialist)$",
        r"|\b(?:archetype|tradition|subclass|options|lineage|legacy)$|subclass feature",
    );
    let anyones = pattern!(
        r"(?i)^(?:attack|dash|disengage|dodge|grapple|help|hide|improvise|influence|magic|ready|search|shove|study",
        r"|utilize|use an object|cast a spell|opportunity attack|two-weapon fighting|interact with an object",
        r"|standard actions|actions in combat|(?:short|long) rest|fall|jump|squeeze|stabili[sz]e|check cover|mount",
        r"|underwater|suffocation|ready (?:action|spell))$",
    );
    [figures, choices, anyones].iter().any(|kind| kind.is_match(name))
}

/// Only a text that has none of a fight's words is taken to have no effect in one.
fn is_harmless(feature: &Feature, text: &str, edition: Edition) -> bool {
    let of_a_fight = pattern!(
        r"(?i)damage|attack|\bhit|sav(?:e|ing)|\bAC\b|armor|initiative|action|speed|\bfly|resist|immun|advantage",
        r"|spell|cast|cantrip|\bd\d|\dd\d|\bdi(?:c?e)\b|roll|\bturn|round|combat|weapon|teleport|summon|invisib|cover",
        r"|heal|move|creature|\ball(?:y|ies)|enem|condition|%CONDITION|surprise|concentrat|\bki\b|point|\bform|see\b",
        r"|hide|sight|vision|\bDC\b|score|@|\{\{|\[\[",
    );
    let spell = deeds::scroll_spell(feature).and_then(|name| names::spell(name, edition));
    match spell {
        Some(spell) => spell.ability.fidelity == Fidelity::NoCombatEffect,
        None => !text.is_empty() && feature.deeds.is_empty() && feature.casts.is_empty() && !of_a_fight.is_match(text),
    }
}

/// What the builder has given a hero.
struct Given<'a> {
    sheet: Sheet<'a>,
    labels: Vec<Label>,
    hero: &'a Creature,
}

impl Given<'_> {
    fn has(&self, name: &str) -> bool {
        let catalog = self.sheet.catalog;
        let is_it = |other: &str| is_named(other, name) || is_named(names::without_brackets(other), name);
        let feature = catalog.feature(name).map(|it| &it.ability.name);
        let is_halfling_luck = ["Lucky", "Luck"].into_iter().any(is_it) && self.sheet.grants_name("Halfling Luck");
        let is_given =
            self.sheet.grants_name(name)
                || self.labels.iter().any(|label| is_it(&label.name) || Some(&label.name) == feature)
                || self.sheet.entry_names().any(|(_, entry)| is_it(entry))
                || self.sheet.choices().iter().any(|choice| is_it(choice.group))
                || self.sheet.classes.iter().any(|taken| {
                    taken.subclass.is_some() && catalog.subclass(&taken.rules.name, name) == taken.subclass
                })
                || self.hero.abilities.iter().flat_map(|it| it.pools.keys()).any(|pool| is_it(pool))
                || is_halfling_luck;
        is_given && !name.is_empty()
    }

    /// A feature's later steps, such as "Indomitable (two uses)" and "Ki Improvement", go with it.
    fn covers(&self, name: &str) -> bool {
        let step = pattern!(r"(?i)^\d+: | improvements?$| points$| \d\S*$");
        forms(&step.replace_all(name, "")).any(|name| self.has(name))
    }

    fn accounts_for(&self, feature: &Feature) -> bool {
        let (name, parent) = (plain(&feature.name), plain(&feature.parent));
        let is_heading = |name: &str| is_a_heading(name) || is_a_heading(names::without_brackets(name));
        let is_part_of_its_parent = !parent.is_empty() && !is_heading(&parent);
        let is_a_mastery = parent.to_lowercase().contains("weapon mastery");
        let before_comma = name.split(',').next().unwrap_or_default();
        let has_its_parts = !feature.parts.is_empty() && feature.parts.iter().all(|part| self.covers(part));
        match feature.origin {
            Origin::MagicItem | Origin::Belonging => self.labels.iter().any(|label| label.name == name),
            _ if has_its_parts || is_part_of_its_parent || is_a_mastery => true,
            _ => is_heading(&name) || is_heading(before_comma) || self.covers(&name),
        }
    }
}

pub fn take(character: &Character, unclaimed: &[Feature], by_the_rules: &Creature, hero: &mut Creature) {
    let Some(sheet) = Sheet::of(by_the_rules) else { return };
    let given = Given { sheet, labels: catalog_of(by_the_rules).labels(by_the_rules), hero: by_the_rules };
    take_abilities(&character.abilities, &given, hero);
    for feature in unclaimed.iter().filter(|it| !it.name.is_empty() && !given.accounts_for(it)) {
        take_feature(feature, hero);
    }
}

/// A stat block's own attacks take the place of the class's usual weapons.
fn take_abilities(stated: &[Ability], given: &Given, hero: &mut Creature) {
    if stated.iter().any(is_attack) {
        hero.abilities.retain(|ability| !is_attack(ability));
    }
    let is_chosen = |name: &str| given.accounts_for(&Feature::new(name, Origin::Unsaid));
    hero.abilities.extend(stated.iter().filter(|it| is_attack(it) || !is_chosen(&it.name)).cloned());
}

fn take_feature(feature: &Feature, hero: &mut Creature) {
    let (name, text) = (shortened(&one_line(&feature.name), LONGEST_NAME), prose(&feature.text));
    if hero.abilities.iter().any(|it| is_named(&it.name, &name)) {
        return;
    }
    let listed = Ability {
        text: shortened(&text, LONGEST_TEXT),
        fidelity: Fidelity::NotSimulated,
        note: "Augury does not know it. Only what it adds to the sheet's figures counts.".to_owned(),
        ..Ability::named(&name)
    };
    let known = forms(&name).find_map(|name| names::catalog(hero.rules).feature(name)).map(|it| &it.ability.name);
    let read = deeds::played(feature, &listed, hero.rules);
    let is_taken = match (known.filter(|_| matches!(feature.origin, Origin::Class | Origin::Unsaid)), read) {
        _ if is_named(names::without_brackets(&name), "Extra Attack") => {
            hero.abilities.iter().any(|it| it.name == "Extra Attack")
                || add_if_playable(hero, |it| it.abilities.insert(0, extra_attack(2)))
        }
        (Some(known), _) if hero.features.iter().any(|used| used.name == *known) => true,
        (_, Some(read)) => add_if_playable(hero, |hero| hero.abilities.push(read)),
        (Some(known), None) => add_if_playable(hero, |hero| hero.features.push(FeatureUse::new(known))),
        (None, None) => false,
    };
    match () {
        () if is_taken || feature.origin == Origin::Belonging => {}
        () if is_harmless(feature, &text, hero.rules) => add_outside_a_fight(&name, hero),
        () => hero.abilities.push(listed),
    }
}

/// Returns whether the engine takes the hero with this change. If not, the hero stays as it was.
fn add_if_playable(hero: &mut Creature, change: impl FnOnce(&mut Creature)) -> bool {
    let mut changed = hero.clone();
    change(&mut changed);
    check_creature(&changed, bundled_content()).map(|()| *hero = changed).is_ok()
}

fn add_outside_a_fight(name: &str, hero: &mut Creature) {
    match hero.abilities.iter_mut().find(|ability| ability.name == OUTSIDE_A_FIGHT) {
        Some(list) if list.text.contains(name) => {}
        Some(list) => list.text = format!("{}, {name}.", list.text.trim_end_matches('.')),
        None => hero.abilities.push(Ability {
            text: format!("{name}."),
            fidelity: Fidelity::NoCombatEffect,
            ..Ability::named(OUTSIDE_A_FIGHT)
        }),
    }
}
