//! Works out the figures that D&D Beyond's sheet shows, since its file holds none of them.

use serde_json::Value;

use super::modifiers::{self, Modifier, is_same_id};
use crate::core::model::{ArmorKind, Condition, DamageType, Defences, Score, Scores, Skill, Word};
use crate::library::import::characters::character;
use crate::library::import::figures::{modifier, proficiency};
use crate::library::import::formats::fields::{self, is_on, items, text, whole};

const HIGHEST_SCORE: i32 = 20;
const MEDIUM_ARMOR_DEXTERITY: i32 = 2;

/// What a player can set by hand, by its `typeId` among the `characterValues`.
#[derive(Clone, Copy)]
pub enum Custom {
    Ac = 1,
    MagicAc = 2,
    OtherAc = 3,
    BaseAc = 4,
    DamageBonus = 10,
    ToHitBonus = 12,
    ToHit = 13,
    OffHand = 18,
    Skill = 23,
    OtherSkillBonus = 24,
    MagicSkillBonus = 25,
    SkillTraining = 26,
    PactWeapon = 28,
    HexWeapon = 29,
    Save = 38,
    OtherSaveBonus = 39,
    MagicSaveBonus = 40,
    SaveTraining = 41,
}

/// In the order of [`Skill`].
const SKILL_IDS: [u8; 18] = [3, 11, 6, 2, 16, 7, 12, 17, 8, 13, 9, 14, 18, 19, 10, 4, 5, 15];

pub struct Sheet<'a> {
    pub json: &'a Value,
    pub modifiers: Vec<Modifier<'a>>,
    pub scores: Scores,
    pub level: i32,
    pub proficiency: i32,
}

pub fn armor_kind(item: &Value) -> Option<ArmorKind> {
    let kinds = [ArmorKind::Light, ArmorKind::Medium, ArmorKind::Heavy, ArmorKind::Shield];
    // The oldest files name the kind, and have no number for it.
    let named = || {
        ["Light Armor", "Medium Armor", "Heavy Armor", "Shield"].iter().position(|it| item["definition"]["type"] == *it)
    };
    let numbered = whole(&item["definition"]["armorTypeId"]).and_then(|id| usize::try_from(id - 1).ok());
    kinds.get(numbered.or_else(named)?).copied()
}

impl<'a> Sheet<'a> {
    /// `None` if a score is missing.
    pub fn of(json: &'a Value) -> Option<Self> {
        let level = items(&json["classes"]).iter().filter_map(|class| whole(&class["level"])).sum();
        let modifiers = modifiers::in_effect(json);
        let mut sheet = Self { json, modifiers, scores: Scores::default(), level, proficiency: 0 };
        sheet.scores = character::scores(|score| sheet.score(score))?;
        sheet.proficiency = proficiency(level as f32) + sheet.bonus("proficiency-bonus");
        Some(sheet)
    }

    pub fn all(&self, kind: &str, subject: &str) -> impl Iterator<Item = &Modifier<'a>> {
        self.modifiers.iter().filter(move |it| it.is(kind, subject))
    }

    pub fn has(&self, kind: &str, subject: &str) -> bool {
        self.all(kind, subject).next().is_some()
    }

    pub fn modifier(&self, score: Score) -> i32 {
        modifier(self.scores.0[score.index()].into())
    }

    fn amount(&self, it: &Modifier) -> i32 {
        let adds_proficiency = items(&it.json["bonusTypes"]).iter().any(|kind| kind == 1);
        it.value() + it.score().map_or(0, |score| self.modifier(score)) + i32::from(adds_proficiency) * self.proficiency
    }

    pub fn bonus(&self, subject: &str) -> i32 {
        self.all("bonus", subject).filter(|it| !it.is_occasional()).map(|it| self.amount(it)).sum()
    }

    /// What the player has set for the thing of this id, or with a null id for the character.
    pub fn custom(&self, what: Custom, id: &Value) -> &'a Value {
        let is_meant =
            |it: &&Value| whole(&it["typeId"]) == Some(what as i32) && (id.is_null() || is_same_id(&it["valueId"], id));
        items(&self.json["characterValues"]).iter().find(is_meant).map_or(&Value::Null, |it| &it["value"])
    }

    pub fn custom_sum(&self, kinds: &[Custom], id: &Value) -> i32 {
        kinds.iter().filter_map(|&kind| whole(self.custom(kind, id))).sum()
    }

    fn score(&self, score: Score) -> Option<i32> {
        let stated = |list: &str| {
            whole(&items(&self.json[list]).iter().find(|it| modifiers::score(&it["id"]) == Some(score))?["value"])
        };
        if let Some(fixed @ 1..) = stated("overrideStats") {
            return Some(fixed);
        }
        let (base, subject) = (stated("stats")?, format!("{}-score", score.name().to_lowercase()));
        let sum = |kind| self.all(kind, &subject).map(Modifier::value).sum::<i32>();
        let room = self.all("bonus", "ability-score-maximum").filter(|it| it.score().is_none_or(|it| it == score));
        let highest = (HIGHEST_SCORE + room.map(Modifier::value).sum::<i32>()).max(base);
        let raised = (base + sum("bonus")).min(highest) + sum("stacking-bonus") + stated("bonusStats").unwrap_or(0);
        Some(self.all("set", &subject).map(Modifier::value).fold(raised, i32::max))
    }

    pub fn hit_points(&self) -> Option<i32> {
        if let Some(fixed @ 1..) = whole(&self.json["overrideHitPoints"]) {
            return Some(fixed);
        }
        let levels =
            |it: &Modifier| it.class.and_then(|class| whole(&class["level"])).unwrap_or(self.level).clamp(0, 20);
        let toughness: i32 = self.all("bonus", "hit-points-per-level").map(|it| it.value() * levels(it)).sum();
        let once: i32 =
            self.all("bonus", "hit-points").filter(|it| it.restriction().is_empty()).map(Modifier::value).sum();
        let rolled = whole(&self.json["baseHitPoints"])? + whole(&self.json["bonusHitPoints"]).unwrap_or(0);
        Some(rolled + self.level.clamp(0, 20) * self.modifier(Score::Con) + toughness + once)
    }

    /// The best shield, or else the best suit, of those that are equipped.
    pub fn worn(&self, is_shield: bool) -> Option<&'a Value> {
        let fits = |item: &&Value| armor_kind(item).is_some_and(|kind| (kind == ArmorKind::Shield) == is_shield);
        let equipped = items(&self.json["inventory"]).iter().filter(|item| is_on(&item["equipped"])).filter(fits);
        equipped.max_by_key(|item| self.ac_of(item))
    }

    pub fn plus_of(&self, armor: &Value) -> i32 {
        let own = modifiers::of_item(armor).filter(|it| it.is("bonus", "armor-class") && !it.is_occasional());
        if modifiers::is_in_use(armor) { own.map(|it| it.value()).sum() } else { 0 }
    }

    fn ac_of(&self, armor: &Value) -> i32 {
        let most =
            self.all("set", "ac-max-dex-armored-modifier").map(Modifier::value).fold(MEDIUM_ARMOR_DEXTERITY, i32::max);
        let dexterity = match armor_kind(armor) {
            Some(ArmorKind::Light) => self.modifier(Score::Dex),
            Some(ArmorKind::Medium) => self.modifier(Score::Dex).min(most),
            _ => 0,
        };
        whole(&armor["definition"]["armorClass"]).unwrap_or(0) + dexterity + self.plus_of(armor)
    }

    /// The best way that it has to do without armour.
    fn unarmored_ac(&self, has_shield: bool) -> i32 {
        let dexterity = self.modifier(Score::Dex);
        let is_a_monks = |it: &Modifier| it.class.is_some_and(|class| text(&class["definition"]) == "Monk");
        let ways = self.all("set", "unarmored-armor-class").filter(|it| !(has_shield && is_a_monks(it)));
        let ac = |way: &Modifier| {
            let beside = |it: &&Modifier| it.json["componentId"] == way.json["componentId"];
            let ignores = self.all("ignore", "unarmored-dex-ac-bonus").any(|it| beside(&it));
            let most = self.all("set", "ac-max-dex-modifier").filter(beside).map(Modifier::value);
            10 + self.amount(way) + if ignores { 0 } else { most.fold(dexterity, i32::min) }
        };
        let least = self.all("set", "minimum-base-armor").map(Modifier::value);
        ways.map(ac).chain(least).fold(10 + dexterity, i32::max)
    }

    pub fn ac(&self) -> i32 {
        if let Some(fixed) = whole(self.custom(Custom::Ac, &Value::Null)) {
            return fixed;
        }
        let (suit, shield) = (self.worn(false), self.worn(true));
        let unarmored = self.unarmored_ac(shield.is_some());
        let body = match suit {
            Some(suit) if self.has("ignore", "unarmored-while-armored") => self.ac_of(suit).max(unarmored),
            Some(suit) => self.ac_of(suit),
            None => unarmored,
        };
        // Bracers of Defense are of no use beside a shield.
        let bare = self.all("bonus", "unarmored-armor-class").filter(|it| shield.is_none() || it.item.is_none());
        let by_outfit =
            if suit.is_some() { self.bonus("armored-armor-class") } else { bare.map(|it| self.amount(it)).sum() };
        let is_of_armor = |it: &Modifier| it.item.and_then(armor_kind).is_some();
        let others = self.all("bonus", "armor-class").filter(|it| !is_of_armor(it) && !it.is_occasional());
        let in_off_hand = |item: &Value| is_on(&item["equipped"]) && is_on(self.custom(Custom::OffHand, &item["id"]));
        let has_two_weapons = shield.is_none() && items(&self.json["inventory"]).iter().any(in_off_hand);
        whole(self.custom(Custom::BaseAc, &Value::Null)).unwrap_or(body)
            + shield.map_or(0, |shield| self.ac_of(shield))
            + by_outfit
            + others.map(|it| self.amount(it)).sum::<i32>()
            + if has_two_weapons { self.bonus("dual-wield-armor-class") } else { 0 }
            + self.custom_sum(&[Custom::MagicAc, Custom::OtherAc], &Value::Null)
    }

    /// What training adds. By hand it is set as 1 for none, 2 for half, 3 for proficiency and 4 for expertise.
    fn training(&self, subject: &str, by_hand: &Value) -> i32 {
        let by_rule = [("expertise", 4), ("proficiency", 3)].into_iter().find(|(kind, _)| self.has(kind, subject));
        match whole(by_hand).or(by_rule.map(|(_, level)| level)) {
            Some(2) => self.proficiency / 2,
            Some(3) => self.proficiency,
            Some(4) => 2 * self.proficiency,
            _ => 0,
        }
    }

    pub fn save(&self, score: Score) -> i32 {
        let (id, subject) = (Value::from(score.index() + 1), format!("{}-saving-throws", score.name().to_lowercase()));
        let by_hand = self.custom(Custom::SaveTraining, &id);
        let training = self.training(&subject, by_hand).max(self.training("saving-throws", by_hand));
        let bonuses = self.bonus("saving-throws") + self.bonus(&subject);
        let added = self.custom_sum(&[Custom::OtherSaveBonus, Custom::MagicSaveBonus], &id);
        whole(self.custom(Custom::Save, &id)).unwrap_or(self.modifier(score) + training + bonuses + added)
    }

    pub fn skill(&self, skill: Skill) -> i32 {
        let (id, subject) = (Value::from(SKILL_IDS[skill.index()]), skill.name().to_lowercase().replace(' ', "-"));
        let training = self.training(&subject, self.custom(Custom::SkillTraining, &id));
        let added = self.custom_sum(&[Custom::OtherSkillBonus, Custom::MagicSkillBonus], &id) + self.bonus(&subject);
        whole(self.custom(Custom::Skill, &id)).unwrap_or(self.modifier(skill.score()) + training + added)
    }

    /// In feet.
    pub fn walk(&self) -> Option<i32> {
        let by_hand = items(&self.json["customSpeeds"]).iter().find(|it| whole(&it["movementId"]) == Some(1));
        let base = whole(&self.json["race"]["weightSpeeds"]["normal"]["walk"]);
        let base = base.into_iter().chain(self.all("set", "innate-speed-walking").map(Modifier::value)).max();
        let suit = self.worn(false);
        let is_heavy = suit.and_then(armor_kind) == Some(ArmorKind::Heavy);
        let holds =
            |it: &&Modifier| !(it.is_occasional() || is_heavy && it.restriction().to_lowercase().contains("heavy"));
        let bonuses = self.all("bonus", "speed").chain(self.all("bonus", "speed-walking")).filter(holds);
        let unburdened = if suit.or(self.worn(true)).is_none() { self.bonus("unarmored-movement") } else { 0 };
        let needed = suit.and_then(|suit| whole(&suit["definition"]["strengthRequirement"])).unwrap_or(0);
        let is_slowed = needed > self.scores.0[Score::Str.index()].into()
            && !self
                .modifiers
                .iter()
                .any(|it| it.json["type"] == "speed-reduction" || it.is("ignore", "heavy-armor-speed-reduction"));
        let gained = bonuses.map(Modifier::value).sum::<i32>() + unburdened - if is_slowed { 10 } else { 0 };
        by_hand.and_then(|it| whole(&it["distance"])).or(base.map(|base| base + gained))
    }

    pub fn senses(&self) -> String {
        fields::senses(|sense| {
            let base = self.all("set-base", sense).chain(self.all("set", sense)).map(Modifier::value).max();
            Some(
                base.unwrap_or(0)
                    + self.all("sense", sense).filter(|it| it.item.is_some()).map(Modifier::value).sum::<i32>(),
            )
        })
    }

    pub fn languages(&self) -> String {
        let known = self.modifiers.iter().filter(|it| it.json["type"] == "language");
        let mut names = Vec::from_iter(known.map(|it| text(&it.json["friendlySubtypeName"])));
        names.retain(|name| !name.starts_with("Choose"));
        names.sort();
        names.dedup();
        fields::join(names, ", ")
    }

    pub fn defences(&self) -> Defences {
        let subjects = |kind: &'static str| {
            let standing =
                self.modifiers.iter().filter(move |it| it.json["type"] == kind && it.restriction().is_empty());
            standing.map(|it| text(&it.json["subType"]))
        };
        let types = |kind| subjects(kind).filter_map(|name| DamageType::from_name(&name)).collect();
        Defences {
            resist: types("resistance"),
            immune: types("immunity"),
            vulnerable: types("vulnerability"),
            conditions: subjects("immunity").filter_map(|name| Condition::from_name(&name)).collect(),
            ..Defences::default()
        }
    }
}
