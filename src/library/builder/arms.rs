//! A hero's weapons, as attacks.

use super::kit::Place;
use super::outfitting::{gear_in, is_trained_with};
use super::sheet::{Grant, Sheet};
use crate::core::model::{
    Ability, Attack, Check, Cost, Damage, DamageType, Effect, Fact, FeatureUse, Line, Mastery, Pick, Property, Score,
    Set, Tag, Target, Use, Weapon, WeaponBonus, Word, is_named,
};
use crate::dice::Formula;

/// From this level, a weapon that the player has not named is taken to be a magic one.
const MAGIC_WEAPONS_FROM_LEVEL: u8 = 6;
const HANDS: [Place; 3] = [Place::Weapon, Place::OffHand, Place::Spare];
const TAGS: [(Property, Tag); 8] = [
    (Property::Heavy, Tag::Heavy),
    (Property::Finesse, Tag::Finesse),
    (Property::Polearm, Tag::Polearm),
    (Property::TwoHanded, Tag::TwoHanded),
    (Property::Reach, Tag::Reach),
    (Property::Light, Tag::Light),
    (Property::Thrown, Tag::Thrown),
    (Property::Unarmed, Tag::Unarmed),
];

/// One way to attack.
#[derive(Clone)]
pub(super) struct Strike {
    name: String,
    modifier: i32,
    to_hit: i32,
    /// How many dice, and their sides.
    dice: (u8, u8),
    damage_bonus: i32,
    kind: DamageType,
    riders: Vec<Effect>,
    range: Option<u16>,
    tags: Set<Tag>,
    cost: Vec<Cost>,
    mastery: Option<Mastery>,
    has_a_bonus_attack: bool,
}

pub(super) struct Arms<'a> {
    sheet: &'a Sheet<'a>,
    proficiency: i32,
    attacks: u8,
}

/// The weapon bonuses that fit one attack.
struct Bonuses<'a> {
    sheet: &'a Sheet<'a>,
    fitting: Vec<(&'a WeaponBonus, &'a Grant<'a>)>,
}

impl<'a> Bonuses<'a> {
    fn of(sheet: &'a Sheet<'a>, weapon: &str, properties: Set<Property>) -> Self {
        let fits = |it: &WeaponBonus| {
            properties.includes(it.with)
                && !properties.intersects(it.without)
                && (it.named.is_empty() || it.named.iter().any(|name| is_named(name, weapon)))
        };
        let all = sheet.grants.iter().flat_map(|grant| grant.gains.weapon_bonuses.iter().map(move |it| (it, grant)));
        Self { sheet, fitting: all.filter(|(bonus, _)| fits(bonus)).collect() }
    }

    fn any(&self, has: impl Fn(&WeaponBonus) -> bool) -> bool {
        self.fitting.iter().any(|(bonus, _)| has(bonus))
    }

    fn numbers(&self, of: fn(&WeaponBonus) -> &Option<Formula>) -> impl Iterator<Item = i32> {
        self.fitting.iter().filter_map(move |(bonus, grant)| Some(self.sheet.number(of(bonus).as_ref()?, grant)))
    }

    fn damage_type(&self) -> Option<DamageType> {
        self.fitting.iter().rev().find_map(|(bonus, _)| bonus.damage_type)
    }

    fn least_die(&self) -> u8 {
        self.numbers(|it| &it.die).fold(0, i32::max) as u8
    }

    /// The best that it may attack with.
    fn modifier(&self, properties: Set<Property>) -> i32 {
        let own: &[_] = match (properties.contains(Property::Finesse), properties.contains(Property::Ranged)) {
            (true, _) => &[Score::Str, Score::Dex],
            (false, true) => &[Score::Dex],
            (false, false) => &[Score::Str],
        };
        let scores = own.iter().copied().chain(self.fitting.iter().filter_map(|(bonus, _)| bonus.score));
        scores.map(|score| self.sheet.modifier(score)).max().unwrap_or(0)
    }
}

impl<'a> Arms<'a> {
    pub fn new(sheet: &'a Sheet, proficiency: i32) -> Self {
        Self { sheet, proficiency, attacks: sheet.gains().map(|gains| gains.attacks).fold(1, u8::max) }
    }

    /// Whether all its attacks count as magical, as a stock hero's come to.
    pub fn are_all_magical(&self) -> bool {
        HANDS.into_iter().all(|place| self.is_magical_as_usual(place))
    }

    fn is_magical_as_usual(&self, place: Place) -> bool {
        let is_a_named_weapon =
            matches!(&gear_in(place, self.sheet).item, Pick::Named(name) if self.sheet.catalog.weapon(name).is_some());
        self.sheet.level >= MAGIC_WEAPONS_FROM_LEVEL && !is_a_named_weapon
    }

    /// The main weapon's comes first.
    pub fn strikes(&self) -> Vec<Strike> {
        let kit = &self.sheet.kit;
        let main = kit.weapon.map(|weapon| self.strike(weapon, Place::Weapon));
        let mut spare = kit.spare.map(|weapon| self.strike(weapon, Place::Spare));
        if let Some(spare) = spare.as_mut().filter(|spare| main.as_ref().is_some_and(|main| main.name == spare.name)) {
            spare.name += if spare.range.is_some() && !kit.shoots() { " (Thrown)" } else { " (Spare)" };
        }
        let mut off_hand = kit.off_hand.map(|weapon| self.strike(weapon, Place::OffHand));
        if main.iter().chain(&off_hand).any(|strike| strike.mastery == Some(Mastery::Nick)) {
            off_hand.iter_mut().for_each(|strike| strike.cost = vec![Cost::OncePerTurn]);
        }
        let again = main.clone().filter(|main| main.has_a_bonus_attack).map(|main| Strike {
            name: format!("{} (Second {})", main.name, if main.range.is_some() { "Shot" } else { "Blow" }),
            cost: vec![Cost::Bonus],
            ..main
        });
        let unarmed = Some(self.unarmed()).filter(|strike| strike.dice.0 > 0 || main.is_none());
        [main, spare, unarmed, off_hand, again].into_iter().flatten().collect()
    }

    pub fn abilities(&self, strikes: &[Strike]) -> Vec<Ability> {
        let routine = (self.attacks > 1).then(|| extra_attack(self.attacks));
        let nick = strikes.iter().any(|strike| strike.cost == [Cost::OncePerTurn]).then(|| Ability {
            text: "Your attack with the off hand takes no bonus action.".to_owned(),
            ..Ability::named(Mastery::Nick.name())
        });
        // An archer or a caster fights hand to hand only when an enemy has come to it.
        let keeps_back = self.sheet.kit.shoots() || self.sheet.usual_line().is_some_and(|line| line != Line::Front);
        routine.into_iter().chain(strikes.iter().map(|strike| strike.ability(keeps_back))).chain(nick).collect()
    }

    /// It masters the kinds of weapon that it has, the main one first.
    fn mastery_of(&self, weapon: &Weapon) -> Option<Mastery> {
        let kit = &self.sheet.kit;
        let mut kinds = Vec::from_iter([kit.weapon, kit.off_hand, kit.spare].into_iter().flatten().map(|it| &it.name));
        kinds.dedup();
        let mut mastered = kinds.into_iter().take(self.sheet.sum(|gains| gains.masteries) as usize);
        weapon.mastery.filter(|_| mastered.any(|name| *name == weapon.name))
    }

    /// Whether loading it costs the hero attacks.
    pub fn is_slow_to_load(&self, weapon: &Weapon) -> bool {
        let bonuses = Bonuses::of(self.sheet, &weapon.name, weapon.properties);
        weapon.is(Property::Loading) && self.attacks > 1 && !bonuses.any(|it| it.ignores_loading)
    }

    fn strike(&self, weapon: &Weapon, place: Place) -> Strike {
        let (sheet, kit) = (self.sheet, &self.sheet.kit);
        let (magic, plus) = (kit.enchantment(place), kit.magic_bonus(place, sheet));
        let is_ranged = weapon.is(Property::Ranged);
        let range = weapon.range.filter(|_| is_ranged || place == Place::Spare && !kit.shoots());
        // A spare that is swung takes the main weapon's place, so it is held as that would be.
        let is_alone = range.is_none() && kit.off_hand.is_none() && !weapon.is(Property::TwoHanded);
        let mut properties = weapon.properties | magic.map_or(Set::EMPTY, |magic| magic.properties);
        properties.set(Property::Melee, range.is_none());
        properties.set(Property::Thrown, range.is_some() && !is_ranged);
        properties.set(Property::OffHand, place == Place::OffHand);
        properties.set(Property::Alone, is_alone);
        let bonuses = Bonuses::of(sheet, &weapon.name, properties);
        // Dueling's +2 is worth more than the larger die, even with Great Weapon Fighting.
        let is_gripped = is_alone
            && weapon.is(Property::Versatile)
            && kit.has_a_hand_free()
            && !bonuses.any(|it| it.with.contains(Property::Alone));
        let name = kit.item(place).map_or(&weapon.name, |item| &item.name);
        let plain = self.plain_strike(properties, &bonuses);
        let mastery = self.mastery_of(weapon);
        let mut tags = plain.tags | mastery.and_then(tag_of).into_iter().collect();
        tags.set(Tag::TwoHanded, is_gripped || weapon.is(Property::TwoHanded));
        let is_magical = plus > 0 || magic.is_some() || self.is_magical_as_usual(place) && !self.are_all_magical();
        tags.set(Tag::Magical, is_magical || tags.contains(Tag::Magical));
        Strike {
            name: if place == Place::OffHand { format!("{name} (Off Hand)") } else { name.clone() },
            to_hit: plain.to_hit + plus + if is_trained_with(sheet, weapon) { self.proficiency } else { 0 },
            dice: (weapon.dice.0, (weapon.dice.1 + if is_gripped { 2 } else { 0 }).max(bonuses.least_die())),
            damage_bonus: plain.damage_bonus + plus,
            kind: magic.and_then(|magic| magic.damage_type).or(bonuses.damage_type()).unwrap_or(weapon.kind),
            riders: magic.map(|magic| magic.hit.clone()).unwrap_or_default(),
            range,
            tags,
            cost: match place {
                Place::OffHand => vec![Cost::Bonus],
                _ if self.is_slow_to_load(weapon) => vec![Cost::Action, Cost::OncePerTurn],
                _ => vec![Cost::Action],
            },
            mastery,
            ..plain
        }
    }

    fn unarmed(&self) -> Strike {
        let properties = Set::of([Property::Unarmed, Property::Monk, Property::Melee]);
        let plain = self.plain_strike(properties, &Bonuses::of(self.sheet, "Unarmed Strike", properties));
        let damage_bonus = if plain.dice.0 == 0 { (plain.damage_bonus + 1).max(0) } else { plain.damage_bonus };
        Strike { to_hit: plain.to_hit + self.proficiency, damage_bonus, ..plain }
    }

    /// An attack with no weapon to it, and no proficiency.
    fn plain_strike(&self, properties: Set<Property>, bonuses: &Bonuses) -> Strike {
        let modifier = bonuses.modifier(properties);
        let adds_modifier = !properties.contains(Property::OffHand) || bonuses.any(|it| it.keeps_modifier);
        let mut tags: Set<Tag> = TAGS.into_iter().filter(|it| properties.contains(it.0)).map(|it| it.1).collect();
        tags.set(Tag::Magical, bonuses.any(|it| it.magical));
        Strike {
            name: "Unarmed Strike".to_owned(),
            modifier,
            to_hit: modifier + bonuses.numbers(|it| &it.to_hit).sum::<i32>(),
            dice: (u8::from(bonuses.least_die() > 0), bonuses.least_die()),
            damage_bonus: if adds_modifier { modifier } else { modifier.min(0) }
                + bonuses.numbers(|it| &it.damage).sum::<i32>(),
            kind: bonuses.damage_type().unwrap_or(DamageType::Bludgeoning),
            riders: Vec::new(),
            range: None,
            tags,
            cost: vec![Cost::Action],
            mastery: None,
            has_a_bonus_attack: bonuses.any(|it| it.bonus_attack),
        }
    }
}

/// So many attacks with one action.
pub fn extra_attack(attacks: u8) -> Ability {
    let step = Use::new(Vec::new(), i32::from(attacks).into());
    Ability { cost: vec![Cost::Action], effects: vec![Effect::Use(step)], ..Ability::named("Extra Attack") }
}

fn tag_of(mastery: Mastery) -> Option<Tag> {
    Tag::from_name(mastery.name())
}

impl Strike {
    fn ability(&self, keeps_back: bool) -> Ability {
        let damage =
            Damage { flat: self.dice.0 == 0, ..Damage::new(dice_plus([self.dice], self.damage_bonus), self.kind) };
        let hit = std::iter::once(Effect::Damage(damage)).chain(self.riders.iter().cloned());
        let when_engaged = (keeps_back && self.range.is_none()).then_some(Check::Is(Fact::EngagedWithTarget));
        // A second blade follows a first, and never a shot from the spare bow.
        let follows: &[_] = match (self.cost.contains(&Cost::Action), self.range) {
            (true, _) => &[],
            (false, Some(_)) => &[Fact::Attacked],
            (false, None) => &[Fact::Attacked, Fact::AttackedInMelee],
        };
        Ability {
            cost: self.cost.clone(),
            tags: self.tags,
            requires: follows.iter().copied().map(Check::Is).collect(),
            target: Target { filter: Vec::from_iter(when_engaged), ..Target::enemy(self.range) },
            effects: vec![Effect::Attack(Attack::new(self.to_hit.into(), hit.collect()))],
            ..Ability::named(&self.name)
        }
    }

    /// The feature that plays its mastery, with its modifier.
    pub fn mastery_feature(&self) -> Option<FeatureUse> {
        let (mastery, tag) = self.mastery.zip(self.mastery.and_then(tag_of))?;
        Some(FeatureUse {
            with: [(format!("{tag}_mod"), self.modifier.into())].into(),
            ..FeatureUse::new(mastery.name())
        })
    }
}

/// "3d10+2d6+5", from counts and sides.
pub fn dice_plus(dice: impl IntoIterator<Item = (u8, u8)>, bonus: i32) -> Formula {
    let dice = dice.into_iter().filter(|&(count, _)| count > 0).map(|(count, sides)| format!("{count}d{sides}"));
    let dice = dice.collect::<Vec<_>>().join("+");
    let text = if bonus == 0 { dice.clone() } else { format!("{dice}{bonus:+}") };
    text.parse().ok().filter(|_| !dice.is_empty()).unwrap_or_else(|| bonus.into())
}
