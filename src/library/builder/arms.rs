//! A hero's weapons, as attacks.

use super::kit::{is_slow_to_load, is_trained_with, magic_bonus};
use super::rulebook::{Property, Weapon};
use super::sheet::Sheet;
use crate::core::model::{
    Ability, Attack, Check, Cost, Damage, DamageType, Effect, Fact, Gear, Line, Score, Set, Tag, Target, Use,
};
use crate::dice::Formula;

const TAGS: [(Property, Tag); 3] =
    [(Property::Heavy, Tag::Heavy), (Property::Finesse, Tag::Finesse), (Property::Polearm, Tag::Polearm)];

/// One way to attack.
#[derive(Clone)]
pub(super) struct Strike {
    name: String,
    pub to_hit: i32,
    /// How many dice, and their sides.
    pub dice: (u8, u8),
    pub damage_bonus: i32,
    kind: DamageType,
    pub range: Option<u16>,
    tags: Set<Tag>,
    cost: Vec<Cost>,
}

#[derive(Clone, Copy, PartialEq)]
enum Hand {
    Main,
    Off,
    Spare,
}

pub(super) struct Arms<'a> {
    sheet: &'a Sheet<'a>,
    proficiency: i32,
    attacks: u8,
    martial_arts_die: Option<u8>,
}

impl<'a> Arms<'a> {
    pub fn new(sheet: &'a Sheet, proficiency: i32) -> Self {
        let dice =
            sheet.grants.iter().filter_map(|it| Some(sheet.number(it.gains.martial_arts_die.as_ref()?, it) as u8));
        let attacks = sheet.gains().map(|gains| gains.attacks).fold(1, u8::max);
        Self { sheet, proficiency, attacks, martial_arts_die: dice.max() }
    }

    /// The main weapon's comes first.
    pub fn strikes(&self) -> Vec<Strike> {
        let (kit, recipe) = (&self.sheet.kit, self.sheet.recipe);
        let main = kit.weapon.map(|weapon| self.strike(weapon, &recipe.weapon, Hand::Main));
        let mut spare = kit.spare.map(|weapon| self.strike(weapon, &recipe.spare, Hand::Spare));
        if let Some(spare) = spare.as_mut().filter(|spare| main.as_ref().is_some_and(|main| main.name == spare.name)) {
            spare.name += if spare.range.is_some() && !kit.shoots() { " (Thrown)" } else { " (Spare)" };
        }
        let off_hand = kit.off_hand.map(|weapon| self.strike(weapon, &recipe.off_hand, Hand::Off));
        let reloads = |weapon: &Weapon| weapon.is(Property::Light) && weapon.is(Property::Loading);
        let shoots_again = kit.weapon.is_some_and(reloads) && self.sheet.has(|gains| gains.quick_loading);
        let again = main.clone().filter(|_| shoots_again).map(|main| Strike {
            name: format!("{} (Second Shot)", main.name),
            cost: vec![Cost::Bonus],
            ..main
        });
        let unarmed = (self.martial_arts_die.is_some() || main.is_none()).then(|| self.unarmed());
        [main, spare, unarmed, off_hand, again].into_iter().flatten().collect()
    }

    pub fn abilities(&self, strikes: &[Strike]) -> Vec<Ability> {
        let step = Use::new(Vec::new(), i32::from(self.attacks).into());
        let routine = (self.attacks > 1).then(|| Ability {
            cost: vec![Cost::Action],
            effects: vec![Effect::Use(step)],
            ..Ability::named("Extra Attack")
        });
        // An archer or a caster fights hand to hand only when an enemy has come to it.
        let keeps_back =
            self.sheet.kit.shoots() || self.sheet.first_class().line.is_some_and(|line| line != Line::Front);
        routine.into_iter().chain(strikes.iter().map(|strike| strike.ability(keeps_back))).collect()
    }

    fn strike(&self, weapon: &Weapon, gear: &Gear, hand: Hand) -> Strike {
        let (sheet, kit) = (self.sheet, &self.sheet.kit);
        let monk_die = self.martial_arts_die.filter(|_| weapon.is(Property::Monk));
        let is_ranged = weapon.is(Property::Ranged);
        let modifier = match weapon.is(Property::Finesse) || monk_die.is_some() {
            true => self.better_modifier(),
            false => sheet.modifier(if is_ranged { Score::Dex } else { Score::Str }),
        };
        let range = weapon.range.filter(|_| is_ranged || hand == Hand::Spare && !kit.shoots());
        // A spare that is swung takes the main weapon's place, so it is held as that would be.
        let is_swung_alone = range.is_none() && kit.off_hand.is_none();
        let is_duelling = is_swung_alone && !weapon.is(Property::TwoHanded);
        let duelling = if is_duelling { sheet.sum(|gains| gains.one_handed_damage) } else { 0 };
        // Dueling's +2 is worth more than the larger die, even with Great Weapon Fighting.
        let is_gripped = is_swung_alone && weapon.is(Property::Versatile) && kit.has_a_hand_free() && duelling == 0;
        let (count, sides) = weapon.dice;
        let adds_modifier = hand != Hand::Off || sheet.has(|gains| gains.off_hand_modifier);

        let mut tags: Set<Tag> = TAGS.into_iter().filter(|&(property, _)| weapon.is(property)).map(|it| it.1).collect();
        tags.set(Tag::TwoHanded, is_gripped || weapon.is(Property::TwoHanded));
        tags.set(Tag::Magical, gear.bonus > 0);
        Strike {
            name: if hand == Hand::Off { format!("{} (Off Hand)", weapon.name) } else { weapon.name.clone() },
            to_hit: modifier
                + magic_bonus(gear)
                + if is_trained_with(sheet, weapon) { self.proficiency } else { 0 }
                + if is_ranged { sheet.sum(|gains| gains.ranged_to_hit) } else { 0 },
            dice: (count, (sides + if is_gripped { 2 } else { 0 }).max(monk_die.unwrap_or(0))),
            damage_bonus: if adds_modifier { modifier } else { modifier.min(0) } + magic_bonus(gear) + duelling,
            kind: weapon.kind,
            range,
            tags,
            cost: match hand {
                Hand::Off => vec![Cost::Bonus],
                _ if is_slow_to_load(sheet, weapon) => vec![Cost::Action, Cost::OncePerTurn],
                _ => vec![Cost::Action],
            },
        }
    }

    fn unarmed(&self) -> Strike {
        let is_trained = self.martial_arts_die.is_some();
        let modifier = if is_trained { self.better_modifier() } else { self.sheet.modifier(Score::Str) };
        Strike {
            name: "Unarmed Strike".to_owned(),
            to_hit: modifier + self.proficiency,
            dice: self.martial_arts_die.map_or((0, 1), |sides| (1, sides)),
            damage_bonus: if is_trained { modifier } else { (modifier + 1).max(0) },
            kind: DamageType::Bludgeoning,
            range: None,
            tags: Set::of([Tag::Unarmed]),
            cost: vec![Cost::Action],
        }
    }

    fn better_modifier(&self) -> i32 {
        self.sheet.modifier(Score::Str).max(self.sheet.modifier(Score::Dex))
    }
}

impl Strike {
    fn ability(&self, keeps_back: bool) -> Ability {
        let damage =
            Damage { flat: self.dice.0 == 0, ..Damage::new(dice_plus([self.dice], self.damage_bonus), self.kind) };
        let when_engaged = (keeps_back && self.range.is_none()).then_some(Check::Is(Fact::EngagedWithTarget));
        Ability {
            cost: self.cost.clone(),
            tags: self.tags,
            requires: Vec::from_iter(self.cost.contains(&Cost::Bonus).then_some(Check::Is(Fact::Attacked))),
            target: Target { filter: Vec::from_iter(when_engaged), ..Target::enemy(self.range) },
            effects: vec![Effect::Attack(Attack { bonus: self.to_hit.into(), hit: vec![Effect::Damage(damage)] })],
            ..Ability::named(&self.name)
        }
    }
}

/// "3d10+2d6+5", from counts and sides.
pub(super) fn dice_plus(dice: impl IntoIterator<Item = (u8, u8)>, bonus: i32) -> Formula {
    let dice = dice.into_iter().filter(|&(count, _)| count > 0).map(|(count, sides)| format!("{count}d{sides}"));
    let dice = dice.collect::<Vec<_>>().join("+");
    let text = if bonus == 0 { dice.clone() } else { format!("{dice}{bonus:+}") };
    text.parse().ok().filter(|_| !dice.is_empty()).unwrap_or_else(|| bonus.into())
}
