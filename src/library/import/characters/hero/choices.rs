//! A character's classes, ancestry, feats, options and magic items, as a recipe.

use std::sync::Arc;

use crate::core::model::{
    Ability, Class, ClassLevel, Creature, Edition, Entry, EntryKind, Fidelity, Gains, Perk, Pick, Potion, Recipe, Set,
    Word, is_named,
};
use crate::library::builder::{self, Sheet};
use crate::library::import::characters::character::{self, Character, Feature, Format, Origin};
use crate::library::import::characters::names::{self, catalog, forms, words};
use crate::library::import::clean::{one_line, shortened};

const USUAL_HIT_DIE: u8 = 8;
const MOST_POTIONS: i32 = 20;
const LONGEST_NAME: usize = 60;

/// The hero that its choices make, and the features that are none of those choices.
pub fn chosen(character: &Character) -> Option<(Creature, Vec<Feature>)> {
    let (edition, mut left) = (character.edition, character.features.clone());
    let background = catalog(edition).perk(EntryKind::Background, &character.background);
    let mut recipe = Recipe {
        classes: character.classes.iter().map(|class| class_level(class, character)).collect(),
        ancestry: ancestry(character, &mut left),
        background: background.filter(|_| edition == Edition::Of2024).map(|it| it.name.clone()),
        is_complete: character.format.lists_everything(),
        ..Recipe::default()
    };
    take_potions(&mut recipe, &mut left);
    left.retain(|feature| !(feature.origin.is_an_item() && take_item(&mut recipe, feature, edition)));
    let stand_ins =
        character.classes.iter().zip(&recipe.classes).filter_map(|(it, taken)| stand_in(it, taken, edition));
    let own_entries = stand_ins.collect();
    let mut hero = builder::rebuilt(&Creature { own_entries, ..builder::unbuilt(recipe, edition) })?;
    // A feat or an option may bring a further choice.
    for _ in 0..3 {
        let (sheet, mut recipe) = (Sheet::of(&hero)?, hero.recipe.as_deref()?.clone());
        let picker = Picker { character, sheet: &sheet, options: sheet.catalog.perks(EntryKind::Option).collect() };
        left.retain(|feature| feature.origin.is_an_item() || !picker.take(feature, &mut recipe));
        hero = builder::with_recipe(&hero, |it| *it = recipe)?;
    }
    Some((with_unsaid_picks(&hero)?, left))
}

fn class_level(class: &character::Class, character: &Character) -> ClassLevel {
    let book = catalog(character.edition);
    let name = book.class(names::without_brackets(&class.name)).map_or_else(|| tidy(&class.name), |it| it.name.clone());
    let subclass = match class.subclass.as_str() {
        "" => subclass_by_features(&name, character).map(|it| it.name.clone()),
        own => Some(forms(own).find_map(|it| book.subclass(&name, it)).map_or_else(|| tidy(own), |it| it.name.clone())),
    };
    // An unknown one keeps its name, so that it is played once the user has an entry for it.
    let is_known = |subclass: &String| book.subclass(&name, subclass).is_some();
    let other_subclass = subclass.as_ref().map_or(character.format != Format::StatBlock, |it| !is_known(it));
    let has_one_by_now = book.class(&name).is_some_and(|rules| class.level >= rules.subclass_level.into());
    ClassLevel {
        subclass,
        other_subclass: other_subclass && has_one_by_now,
        ..ClassLevel::new(name, class.level as u8)
    }
}

fn tidy(name: &str) -> String {
    shortened(&one_line(name), LONGEST_NAME)
}

/// The subclass that is named among its features, or else the one that alone gives most of them.
fn subclass_by_features(class: &str, character: &Character) -> Option<&'static Perk> {
    let book = catalog(character.edition);
    let features = character.features.iter().filter(|it| matches!(it.origin, Origin::Class | Origin::Unsaid));
    let names = Vec::from_iter(features.flat_map(|it| forms(&it.name).skip(1).take(2)));
    let all = Vec::from_iter(book.perks(EntryKind::Subclass).filter(|it| it.is_for(class)));
    let is_called = |subclass: &Perk, name: &str| {
        std::iter::once(&subclass.name).chain(&subclass.aliases).any(|own| is_named(own, name))
    };
    let named = all.iter().find(|subclass| names.iter().any(|name| is_called(subclass, name)));
    // Many subclasses share features such as Divine Strike.
    let gives = |subclass: &Perk, name: &str| subclass.gains.iter().any(|gains| gains.has_trait(name));
    let only_giver = |name: &&str| match Vec::from_iter(all.iter().filter(|it| gives(it, name))).as_slice() {
        [only] if book.class(class).is_none_or(|it| it.gains.iter().all(|gains| !gains.has_trait(name))) => {
            Some(**only)
        }
        _ => None,
    };
    let givers = Vec::from_iter(names.iter().filter_map(only_giver));
    let commonest = givers.iter().max_by_key(|giver| givers.iter().filter(|it| it.name == giver.name).count());
    named.or(commonest).and_then(|it| book.subclass(class, &it.name))
}

/// A class for the hero to carry, where Augury lacks its own.
fn stand_in(class: &character::Class, taken: &ClassLevel, edition: Edition) -> Option<Arc<Entry>> {
    if catalog(edition).class(&taken.class).is_some() {
        return None;
    }
    let notice = Ability {
        fidelity: Fidelity::NotSimulated,
        note: "Augury does not know the class, so the hero has only what the sheet lists.".to_owned(),
        ..Ability::named(format!("{} {}", taken.class, taken.level))
    };
    let gains = Gains {
        abilities: vec![notice],
        armor_training: Set::all(),
        simple_weapons: true,
        martial_weapons: true,
        ..Gains::default()
    };
    let hit_die = class.hit_die.filter(|sides| (4..=20).contains(sides)).map_or(USUAL_HIT_DIE, |sides| sides as u8);
    Some(Arc::new(Entry::Class(Class { name: taken.class.clone(), hit_die, gains: vec![gains], ..Class::default() })))
}

fn ancestry(character: &Character, left: &mut Vec<Feature>) -> Option<String> {
    let is_a_choice =
        |it: &&Feature| it.origin == Origin::Ancestry && (!it.parent.is_empty() || it.name.contains([',', ':', '(']));
    let choices = Vec::from_iter(character.features.iter().filter(is_a_choice).map(|it| it.name.as_str()));
    let found = names::ancestry(&character.ancestry, &choices.join(" "), character.edition);
    // A whole sheet lists the traits that set a kindred ancestry apart.
    let is_told = found.is_some_and(|(_, is_the_same)| is_the_same || character.format != Format::FillablePdf);
    if !is_told && !character.ancestry.is_empty() && character.format != Format::StatBlock {
        left.push(Feature::new(&character.ancestry, Origin::Ancestry));
    }
    found.map(|(ancestry, _)| ancestry.name.clone())
}

/// The builder counts one kind of healing potion, so the most numerous is taken. Any other is a magic item.
fn take_potions(recipe: &mut Recipe, left: &mut Vec<Feature>) {
    let kind_of = |feature: &Feature| {
        let name = &words(&feature.name) - &words("of potions potion");
        let is_a_potion = feature.origin.is_an_item() && feature.name.to_lowercase().contains("potion");
        Potion::ALL.iter().copied().find(|kind| is_a_potion && words(kind.name()) == name)
    };
    let count = |kind| left.iter().filter(|it| kind_of(it) == Some(kind)).map(|it| it.quantity.max(0)).sum::<i32>();
    if let Some((count @ 1.., kind)) = Potion::ALL.iter().map(|&kind| (count(kind), kind)).max_by_key(|it| it.0) {
        (recipe.potion, recipe.potions) = (kind, count.min(MOST_POTIONS) as u8);
        left.retain(|feature| kind_of(feature) != Some(kind));
    }
}

/// Returns whether nothing more needs saying of it.
fn take_item(recipe: &mut Recipe, feature: &Feature, edition: Edition) -> bool {
    let item = names::item(&feature.name, edition);
    item.into_iter().for_each(|item| add(&mut recipe.items, item));
    item.is_some() || names::is_plain(&feature.name, edition)
}

fn add(names: &mut Vec<String>, perk: &Perk) {
    if !names.contains(&perk.name) {
        names.push(perk.name.clone());
    }
}

struct Picker<'a> {
    character: &'a Character,
    sheet: &'a Sheet<'a>,
    options: Vec<&'a Perk>,
}

impl<'a> Picker<'a> {
    /// Returns whether the feature is a fighting style, a feat or an option.
    fn take(&self, feature: &Feature, recipe: &mut Recipe) -> bool {
        if let Some(style) = self.named(EntryKind::Style, feature).filter(|_| feature.origin != Origin::Ancestry) {
            let pick = Pick::Named(style.name.clone());
            if !recipe.styles.contains(&pick) {
                recipe.styles.push(pick);
            }
        } else if let Some(feat) = self.feat(feature) {
            add(&mut recipe.feats, feat);
        } else if let Some(option) = self.offered_option(feature).or_else(|| self.other_option(feature)) {
            add(&mut recipe.options, option);
        } else {
            return false;
        }
        true
    }

    fn named(&self, kind: EntryKind, feature: &Feature) -> Option<&'a Perk> {
        forms(&feature.name).find_map(|name| self.sheet.catalog.perk(kind, name))
    }

    /// "Resilient" with the choice "Wisdom" is "Resilient (Wisdom)".
    fn feat(&self, feature: &Feature) -> Option<&'a Perk> {
        // A halfling's trait shares the name of the feat Lucky.
        let is_a_trait = is_named(&feature.name, "Lucky") && self.sheet.grants_name("Halfling Luck");
        if feature.origin != Origin::Feat && (feature.origin != Origin::Unsaid || is_a_trait) {
            return None;
        }
        let choices = self.character.features.iter().filter(|it| it.parent == feature.name);
        let mut kinds = choices.flat_map(|it| words(&it.name)).map(|word| format!("{} {word}", feature.name));
        kinds.find_map(|name| self.sheet.catalog.perk(EntryKind::Feat, &name)).or(self.named(EntryKind::Feat, feature))
    }

    /// An answer to one of the hero's choices: "Fire Damage" within "Elemental Affinity" is "Elemental Affinity (Fire)".
    fn offered_option(&self, feature: &Feature) -> Option<&'a Perk> {
        let classes = Vec::from_iter(self.character.classes.iter().map(|class| class.name.as_str())).join(" ");
        let (own, choices) = (words(&feature.name), self.sheet.choices());
        let all = &own | &words(&format!("{} {} {classes}", feature.parent, self.character.ancestry));
        let offered = self.options.iter().filter(|it| choices.iter().any(|choice| is_named(choice.group, &it.group)));
        let named = offered.filter_map(|&it| Some((it, names::name_among(it, &all)?)));
        // Where nothing says that it is a choice, it must have no word of its own: Agile Parry is not Parry.
        let is_a_choice = !feature.parent.is_empty() || feature.name.contains([':', '(', ',']);
        let fits = |name: &_| {
            if is_a_choice { !own.is_disjoint(name) } else { own.is_subset(name) && own.len() * 2 > name.len() }
        };
        named.filter(|(_, name)| fits(name)).max_by_key(|(_, name)| name.len()).map(|(option, _)| option)
    }

    /// One that answers no choice of the builder's, such as a feature of a subclass that Augury lacks.
    fn other_option(&self, feature: &Feature) -> Option<&'a Perk> {
        let is_new = feature.origin != Origin::Ancestry && !forms(&feature.name).any(|it| self.sheet.grants_name(it));
        self.named(EntryKind::Option, feature).filter(|option| is_new && self.sheet.qualifies_for(option))
    }
}

/// A choice that the sheet says nothing of, such as the kind of a dragon ancestor, is made as usual.
fn with_unsaid_picks(hero: &Creature) -> Option<Creature> {
    let usual = builder::with_recipe(hero, |recipe| recipe.is_complete = false)?;
    let (own, usual) = (Sheet::of(hero)?, Sheet::of(&usual)?);
    let own_choices = own.choices();
    let is_unsaid = |group| own_choices.iter().any(|it| it.group == group && it.count == 1 && it.picked.is_empty());
    let picked = usual.choices().into_iter().filter(|it| is_unsaid(it.group)).flat_map(|it| it.picked);
    let options = Vec::from_iter(picked.filter(|perk| usual.perks(EntryKind::Option).any(|it| it.name == perk.name)));
    builder::with_recipe(hero, |recipe| options.iter().for_each(|option| add(&mut recipe.options, option)))
}
