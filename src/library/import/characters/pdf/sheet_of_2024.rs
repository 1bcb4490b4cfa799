//! The publisher's fillable sheet of 2024. Its fields are only numbered, so they are given the names that they have on
//! the sheet of 2014, and then read as that one is.

use super::form::{Field, Form};
use crate::core::model::{Score, Skill, Word, loose_name};

/// Each field's number, and its name.
const FIELDS: [(u8, &str); 21] = [
    (1, "charactername"),
    (6, "background"),
    (7, "classlevel"),
    (8, "race"),
    (9, "subclass"),
    (11, "level"),
    (13, "ac"),
    (16, "hpmax"),
    (17, "hdtotal"),
    (26, "initiative"),
    (27, "speed"),
    (54, "featuresandtraits"),
    (55, "feattraits"),
    (57, "speciestraits"),
    (58, "feats"),
    (94, "spellsavedc2"),
    (99, "equipment"),
    (101, "attunedname1"),
    (102, "attunedname2"),
    (103, "attunedname3"),
    (111, "spellcastingability2"),
];
/// The numbers of a score, its modifier and its save. Its skills follow the save.
const SCORES: [(Score, [u8; 3], &[Skill]); 6] = {
    use Skill::*;
    [
        (Score::Str, [64, 21, 91], &[Athletics]),
        (Score::Dex, [66, 22, 87], &[Acrobatics, SleightOfHand, Stealth]),
        (Score::Con, [67, 24, 86], &[]),
        (Score::Int, [63, 20, 69], &[Arcana, History, Investigation, Nature, Religion]),
        (Score::Wis, [65, 23, 75], &[AnimalHandling, Insight, Medicine, Perception, Survival]),
        (Score::Cha, [68, 25, 81], &[Deception, Intimidation, Performance, Persuasion]),
    ]
};
/// An attack has four fields: its name, its bonus, its damage and notes.
const ATTACKS: [u8; 6] = [30, 34, 38, 42, 46, 50];
/// From level 1.
const SLOTS: [u8; 9] = [112, 113, 114, 117, 116, 115, 118, 119, 120];
const SPELL_NAMES: &str = "text106";
const SHIELD: &str = "checkbox3";

pub fn recognises(form: &Form) -> bool {
    ["text1", "text64", "text111", "text1060"].into_iter().all(|name| form.has(name))
}

/// Whatever has no new name is left out, as the player's backstory is.
pub fn renamed(form: Form, first_slots: usize) -> Form {
    let mut names = Vec::from_iter(FIELDS.map(|(number, name)| (number, name.to_owned())));
    for (score, [value, modifier, save], skills) in SCORES {
        let short = score.short_name();
        names.extend([(value, short.to_owned()), (modifier, format!("{short}mod")), (save, format!("st{score}"))]);
        names.extend((save + 1..).zip(skills.iter().map(|skill| skill.name().to_owned())));
    }
    for (row, first) in (1..).zip(ATTACKS) {
        names.extend((first..).zip([format!("wpnname{row}"), format!("wpn{row}atkbonus"), format!("wpn{row}damage")]));
    }
    names.extend(SLOTS.into_iter().zip((first_slots..).map(|number| format!("slotstotal{number}"))));
    let rename = |field: Field| {
        let name = match field.name.strip_prefix(SPELL_NAMES) {
            Some(row) => format!("spells{row}"),
            None if field.name == SHIELD => "shield".to_owned(),
            None => loose_name(&names.iter().find(|(number, _)| field.name == format!("text{number}"))?.1),
        };
        Some(Field { name, is_a_box: false, ..field })
    };
    Form(form.0.into_iter().filter_map(rename).collect())
}
