//! What a class or a perk gives, level by level.

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::Ui;

use super::super::kit::{Kit, actions_among};
use super::super::{abilities, features, formula, lists, optional, row, section};
use crate::core::model::{
    ArmorKind, Condition, DamageType, EntryKind, FeatureUse, Flaw, Gains, Outfit, Picks, Score, Set, Size, Skill,
    WeaponBonus, Word, is_default,
};
use crate::dice::Formula;
use crate::library::builder::LEVELS;
use crate::text::capitalised;
use crate::text::entry::gains_title;
use crate::ui::widgets::{self, chip, fields};

/// One step is shown at a time, since a class has dozens.
pub fn show(ui: &mut Ui, steps: &mut Vec<Gains>, kind: EntryKind, kit: Kit, flaw: Option<&Flaw>) {
    let id = ui.make_persistent_id("shown step");
    let mut shown = ui.data(|data| data.get_temp(id)).unwrap_or(0).min(steps.len().saturating_sub(1));
    let actions = actions_among(steps.iter().flat_map(|gains| &gains.abilities));
    let kit = Kit { actions: &actions, ..kit };
    section(ui, "What it gives", |ui| {
        choose_step(ui, steps, &mut shown);
        let is_in_place =
            |flaw: &&Flaw| steps.get(shown).is_some_and(|it| it.abilities.iter().any(|it| it.name == flaw.field));
        if let Some(flaw) = flaw.filter(|flaw| !is_in_place(flaw)) {
            widgets::problem(ui, &capitalised(&flaw.to_string()));
        }
        let has_several = steps.len() > 1;
        let Some(gains) = steps.get_mut(shown) else { return };
        let step = |ui: &mut Ui| {
            let is_kept = if has_several {
                lists::removable(ui, "this step", |ui| conditions(ui, gains, kind))
            } else {
                conditions(ui, gains, kind);
                true
            };
            benefits(ui, gains, kit);
            is_kept
        };
        if !ui.push_id(shown, step).inner {
            steps.remove(shown);
        }
    });
    if let Some(gains) = steps.get_mut(shown) {
        ui.push_id(("abilities", shown), |ui| {
            abilities::list(ui, &mut gains.abilities, |_| true, kit, flaw);
            abilities::add_buttons(ui, &mut gains.abilities, kit);
        });
    }
    ui.data_mut(|data| data.insert_temp(id, shown));
}

fn choose_step(ui: &mut Ui, steps: &mut Vec<Gains>, shown: &mut usize) {
    widgets::chip_row(ui, |ui| {
        for (index, gains) in steps.iter().enumerate() {
            if chip(ui, &gains_title(gains), index == *shown).clicked() {
                *shown = index;
            }
        }
        if lists::adder(ui, "More at a later level").clicked() {
            let level = steps.iter().map(|gains| gains.level.max(1).saturating_add(1)).max().unwrap_or(0);
            *shown = steps.len();
            steps.push(Gains { level: level.min(*LEVELS.end()), ..Gains::default() });
        }
    });
}

fn conditions(ui: &mut Ui, gains: &mut Gains, kind: EntryKind) {
    row(ui, &["Comes at level", "Only with"], |ui, index, name| match index {
        0 => _ = fields::choice(ui, name, &mut gains.level, LEVELS, |level| (*level).max(1).to_string()),
        _ => {
            let outfits = fields::or_none::<Outfit>();
            fields::choice(ui, name, &mut gains.needs, outfits, |it| capitalised(it.map_or("any gear", Word::name)));
        }
    });
    if kind == EntryKind::Class {
        ui.checkbox(&mut gains.first_class, "Only as a hero's first class");
    }
}

/// One field of [`Gains`].
enum Input<'a> {
    Formula(&'a mut Option<Formula>),
    Count(&'a mut u8),
    Feet(&'a mut i16),
    Switch(&'a mut bool),
    Text(&'a mut String),
    Size(&'a mut Option<Size>),
    ByScore(&'a mut BTreeMap<Score, u8>),
    Features(&'a mut Vec<FeatureUse>),
    Spells(&'a mut Vec<String>),
    Weapons(&'a mut Vec<WeaponBonus>),
    Picks(&'a mut Vec<Picks>),
    Damage(&'a mut Set<DamageType>),
    Conditions(&'a mut Set<Condition>),
    Scores(&'a mut Set<Score>),
    Skills(&'a mut Set<Skill>),
    Armor(&'a mut Set<ArmorKind>),
}

fn inputs(gains: &mut Gains) -> Vec<(&'static str, Input<'_>)> {
    vec![
        ("Features", Input::Features(&mut gains.features)),
        ("Bonus to AC", Input::Formula(&mut gains.ac)),
        ("Bonus to every save", Input::Count(&mut gains.save_bonus)),
        ("Bonus to weapon attacks", Input::Weapons(&mut gains.weapon_bonuses)),
        ("Bonus to the spell save DC", Input::Count(&mut gains.spell_dc)),
        ("Scores raised by", Input::ByScore(&mut gains.scores)),
        ("Scores of at least", Input::ByScore(&mut gains.scores_at_least)),
        ("Hit points a level", Input::Count(&mut gains.hp_per_level)),
        ("Resists", Input::Damage(&mut gains.resist)),
        ("Immune to", Input::Damage(&mut gains.immune)),
        ("Cannot be", Input::Conditions(&mut gains.cannot_be)),
        ("Spells always prepared", Input::Spells(&mut gains.bonus_spells)),
        ("Spells added to the class's list", Input::Spells(&mut gains.may_learn)),
        ("Spells at will", Input::Spells(&mut gains.at_will)),
        ("Spells once a day", Input::Spells(&mut gains.once_a_day)),
        ("Spells usually learned", Input::Spells(&mut gains.spells)),
        ("Attacks with one action", Input::Count(&mut gains.attacks)),
        ("Added to speed, feet", Input::Feet(&mut gains.speed)),
        ("Flight", Input::Switch(&mut gains.flies)),
        ("Swimming", Input::Switch(&mut gains.swims)),
        ("Size", Input::Size(&mut gains.size)),
        ("Senses", Input::Text(&mut gains.senses)),
        ("Languages", Input::Text(&mut gains.languages)),
        ("Natural armor class", Input::Formula(&mut gains.base_ac)),
        ("Proficient saves", Input::Scores(&mut gains.saves)),
        ("Skills", Input::Skills(&mut gains.skills)),
        ("Expertise", Input::Skills(&mut gains.expertise)),
        ("Armor training", Input::Armor(&mut gains.armor_training)),
        ("Simple weapons", Input::Switch(&mut gains.simple_weapons)),
        ("Martial weapons", Input::Switch(&mut gains.martial_weapons)),
        ("Feats", Input::Count(&mut gains.free_feats)),
        ("Fighting styles", Input::Count(&mut gains.styles)),
        ("Mastered weapons", Input::Count(&mut gains.masteries)),
        ("Options to pick", Input::Picks(&mut gains.choose)),
    ]
}

/// What is done alike to a field of any type.
trait Field {
    fn is_unused(&self) -> bool;
    fn reset(&mut self);
}

impl<T: Default + PartialEq> Field for T {
    fn is_unused(&self) -> bool {
        is_default(self)
    }

    fn reset(&mut self) {
        *self = T::default();
    }
}

/// Only the fields that are in use are shown, and those that were asked for and are still empty.
fn benefits(ui: &mut Ui, gains: &mut Gains, kit: Kit) {
    let id = ui.make_persistent_id("asked for");
    let mut asked: BTreeSet<&'static str> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut unused = Vec::new();
    for (name, mut input) in inputs(gains) {
        let was_in_use = !input.field().is_unused();
        if !was_in_use && !asked.contains(name) {
            unused.push((name, (name, input)));
            continue;
        }
        let editor = |ui: &mut Ui| fields::labelled(ui, name, |ui| input.show(ui, name, kit));
        if !ui.push_id(name, |ui| lists::removable(ui, &name.to_lowercase(), editor)).inner {
            input.field().reset();
            asked.remove(name);
        } else if was_in_use && input.field().is_unused() {
            asked.insert(name);
        }
    }
    if let Some((name, input)) = lists::pick(&lists::adder(ui, "A benefit"), unused) {
        asked.insert(name);
        input.start();
    }
    ui.data_mut(|data| data.insert_temp(id, asked));
}

impl Input<'_> {
    fn field(&mut self) -> &mut dyn Field {
        match self {
            Self::Formula(it) => *it,
            Self::Count(it) => *it,
            Self::Feet(it) => *it,
            Self::Switch(it) => *it,
            Self::Text(it) => *it,
            Self::Size(it) => *it,
            Self::ByScore(it) => *it,
            Self::Features(it) => *it,
            Self::Spells(it) => *it,
            Self::Weapons(it) => *it,
            Self::Picks(it) => *it,
            Self::Damage(it) => *it,
            Self::Conditions(it) => *it,
            Self::Scores(it) => *it,
            Self::Skills(it) => *it,
            Self::Armor(it) => *it,
        }
    }

    fn start(self) {
        match self {
            Self::Formula(it) => *it = Some(1.into()),
            Self::Count(it) => *it = 1,
            Self::Feet(it) => *it = 10,
            Self::Switch(it) => *it = true,
            Self::Size(it) => *it = Some(Size::Small),
            Self::Weapons(it) => it.push(WeaponBonus { to_hit: Some(1.into()), ..WeaponBonus::default() }),
            Self::Picks(it) => it.push(Picks { group: "maneuver".to_owned(), count: 1, usual: Vec::new() }),
            _ => {}
        }
    }

    fn show(&mut self, ui: &mut Ui, name: &str, kit: Kit) {
        match self {
            Self::Formula(it) => optional_formula(ui, name, it, kit),
            Self::Count(it) => _ = fields::whole(ui, name, *it, 0..=20),
            Self::Feet(it) => _ = fields::whole(ui, name, *it, -1_000..=1_000),
            Self::Switch(it) => _ = ui.checkbox(it, "Yes").accessible_name(name),
            Self::Text(it) => _ = fields::text(ui, name, it, ""),
            Self::Size(it) => it.iter_mut().for_each(|size| _ = fields::word(ui, name, size)),
            Self::ByScore(it) => by_score(ui, name, it),
            Self::Features(it) => given_features(ui, name, it, kit),
            Self::Spells(it) => lists::names(ui, name, it, || lists::names_of(kit.offer, EntryKind::Spell)),
            Self::Weapons(it) => lists::each(ui, name, it, |ui, bonus| weapon_bonus(ui, bonus, kit)),
            Self::Picks(it) => lists::each(ui, name, it, picks),
            Self::Damage(it) => lists::members(ui, name, it),
            Self::Conditions(it) => lists::members(ui, name, it),
            Self::Scores(it) => lists::members(ui, name, it),
            Self::Skills(it) => lists::members(ui, name, it),
            Self::Armor(it) => lists::members(ui, name, it),
        }
    }
}

fn optional_formula(ui: &mut Ui, name: &str, value: &mut Option<Formula>, kit: Kit) {
    let mut shown = value.clone().unwrap_or_else(|| 0.into());
    if formula(ui, name, &mut shown, kit.variables) {
        *value = Some(shown).filter(|it| it.text() != "0");
    }
}

fn by_score(ui: &mut Ui, name: &str, scores: &mut BTreeMap<Score, u8>) {
    ui.spacing_mut().item_spacing.x = 4.0;
    row(ui, &Vec::from_iter(Score::ALL.iter().map(|score| score.short_name())), |ui, index, _| {
        let score = Score::ALL[index];
        let mut value = scores.remove(&score);
        optional(ui, &format!("{name}: {score}"), &mut value, 0..=30);
        scores.extend(value.map(|value| (score, value)));
    });
}

fn given_features(ui: &mut Ui, name: &str, given: &mut Vec<FeatureUse>, kit: Kit) {
    let mut names = Vec::from_iter(given.iter().map(|used| used.name.clone()));
    lists::names(ui, name, &mut names, || lists::names_of(kit.offer, EntryKind::Feature));
    given.retain(|used| names.contains(&used.name));
    given.extend(names.into_iter().skip(given.len()).map(FeatureUse::new));
    for used in given {
        ui.push_id(used.name.clone(), |ui| features::numbers(ui, used, kit.variables, kit.offer));
    }
}

fn weapon_bonus(ui: &mut Ui, bonus: &mut WeaponBonus, kit: Kit) -> bool {
    row(ui, &["Added to hit", "Added to damage"], |ui, index, name| {
        optional_formula(ui, name, if index == 0 { &mut bonus.to_hit } else { &mut bonus.damage }, kit)
    });
    let name = "Only with a weapon that is";
    fields::labelled(ui, name, |ui| lists::members(ui, name, &mut bonus.with));
    true
}

fn picks(ui: &mut Ui, picks: &mut Picks) -> bool {
    row(ui, &["Those chosen as", "How many"], |ui, index, name| match index {
        0 => _ = fields::text(ui, name, &mut picks.group, "invocation"),
        _ => _ = fields::whole(ui, name, &mut picks.count, 0..=20),
    });
    true
}
