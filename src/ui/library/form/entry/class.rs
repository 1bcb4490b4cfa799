//! A class's hit die and magic, and what its heroes choose unless they are told otherwise.

use std::cmp::Reverse;

use eframe::egui::Ui;

use super::super::{lists, row};
use crate::core::model::{ArmorKind, Catalog, Class, EntryKind, Gains, Magic, Progression, Score, Scores, Set, Word};
use crate::library::builder::LEVELS;
use crate::text::capitalised;
use crate::ui::widgets::{self, chip, fields};

pub fn newcomer() -> Class {
    let scores = Scores([15, 13, 14, 8, 12, 10]);
    let training = Gains {
        level: 1,
        first_class: true,
        saves: Set::of([Score::Str, Score::Con]),
        armor_training: Set::of([ArmorKind::Light, ArmorKind::Medium, ArmorKind::Shield]),
        simple_weapons: true,
        ..Gains::default()
    };
    Class {
        scores,
        raises: highest_first(scores),
        improvements: vec![4, 8, 12, 16, 19],
        gains: vec![training, Gains { level: 5, attacks: 2, ..Gains::default() }],
        weapons: vec!["Spear".to_owned()],
        armor: [("Scale Mail".to_owned(), 1)].into(),
        shield: true,
        ..Class::default()
    }
}

fn highest_first(scores: Scores) -> Vec<Score> {
    let mut all = Score::ALL.to_vec();
    all.sort_by_key(|score| Reverse(scores.0[score.index()]));
    all
}

pub fn identity(ui: &mut Ui, class: &mut Class, offer: Catalog) {
    row(ui, &["Hit die", "Subclass from level"], |ui, index, name| match index {
        0 => _ = fields::choice(ui, name, &mut class.hit_die, [6, 8, 10, 12], |sides| format!("d{sides}")),
        _ => _ = fields::whole(ui, name, &mut class.subclass_level, LEVELS),
    });
    magic(ui, &mut class.magic, offer);
    fields::labelled(ui, "Better scores or a feat at levels", |ui| {
        widgets::chip_row(ui, |ui| {
            for level in LEVELS {
                let has_one = class.improvements.contains(&level);
                if chip(ui, &level.to_string(), has_one).accessible_name(format!("Better scores at {level}")).clicked()
                {
                    class.improvements.retain(|&other| other != level);
                    class.improvements.extend((!has_one).then_some(level));
                    class.improvements.sort_unstable();
                }
            }
        });
    });
}

pub fn magic(ui: &mut Ui, magic: &mut Option<Magic>, offer: Catalog) {
    let labels = &["Spell slots", "Casts with", "Spell list"][..if magic.is_some() { 3 } else { 1 }];
    row(ui, labels, |ui, index, name| match (index, magic.as_mut()) {
        (1, Some(magic)) => _ = fields::word(ui, name, &mut magic.score),
        (2, Some(magic)) => {
            let casters = offer.classes().filter(|it| it.magic.is_some()).map(|it| Some(it.name.clone()));
            let show = |list: &Option<String>| list.as_deref().map_or("Its own".to_owned(), capitalised);
            fields::choice(ui, name, &mut magic.list, [None].into_iter().chain(casters), show);
        }
        _ => {
            let mut slots = magic.as_ref().map(|it| it.slots);
            let offered = fields::or_none::<Progression>();
            if fields::choice(ui, name, &mut slots, offered, |it| capitalised(it.map_or("none", Word::name))) {
                let usual =
                    |slots| Magic { score: Score::Int, slots, known: Vec::new(), list: Some("Wizard".to_owned()) };
                *magic = slots.map(|slots| Magic { slots, ..magic.take().unwrap_or_else(|| usual(slots)) });
            }
        }
    });
}

pub fn usual_choices(ui: &mut Ui, class: &mut Class, offer: Catalog) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        row(ui, &Vec::from_iter(Score::ALL.iter().map(|score| score.short_name())), |ui, index, _| {
            if fields::whole(ui, Score::ALL[index].name(), &mut class.scores.0[index], 1..=30) {
                class.raises = highest_first(class.scores);
            }
        });
    });
    let subclasses = offer.perks(EntryKind::Subclass).filter(|it| it.is_for(&class.name));
    let subclasses = Vec::from_iter(subclasses.map(|it| Some(it.name.clone())));
    fields::labelled(ui, "Usual subclass", |ui| {
        let show = |name: &Option<String>| name.as_deref().unwrap_or("None").to_owned();
        fields::choice(ui, "Usual subclass", &mut class.subclass, [None].into_iter().chain(subclasses), show)
    });
    if let Some(name) = class.subclass.as_ref().filter(|name| offer.subclass(&class.name, name).is_none()) {
        widgets::problem(
            ui,
            &format!("{name} is for another class. Copy it, make the copy for this one, and choose it."),
        );
    }
    let weapons = || offer.weapons().iter().map(|it| it.name.clone()).collect();
    fields::labelled(ui, "Weapons, the favourite first", |ui| {
        lists::names(ui, "Usual weapons", &mut class.weapons, weapons)
    });
    let mut worn = Vec::from_iter(class.armor.keys().cloned());
    let armor =
        || offer.all_armor().iter().filter(|it| it.kind != ArmorKind::Shield).map(|it| it.name.clone()).collect();
    fields::labelled(ui, "Armor, of which the best is worn", |ui| lists::names(ui, "Usual armor", &mut worn, armor));
    class.armor = worn.into_iter().map(|name| (name.clone(), class.armor.get(&name).copied().unwrap_or(1))).collect();
    ui.checkbox(&mut class.shield, "Carries a shield");
}
