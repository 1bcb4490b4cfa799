//! Invented players' files.

use lopdf::{Dictionary, Document, Object, dictionary};
use serde_json::{Value, json};

pub fn modifier(kind: &str, subject: &str, value: impl Into<Value>) -> Value {
    json!({"type": kind, "subType": subject, "value": value.into()})
}

pub fn push(list: &mut Value, item: Value) {
    list.as_array_mut().unwrap().push(item);
}

pub fn beyond_class(id: u32, name: &str, level: u8, subclass: Option<&str>, features: &[(u32, &str, u8)]) -> Value {
    let feature =
        |&(id, name, level): &(u32, &str, u8)| json!({"definition": {"id": id, "name": name, "requiredLevel": level}});
    json!({
        "id": id, "level": level, "isStartingClass": id == 1, "definition": {"id": id, "name": name, "hitDice": 10},
        "subclassDefinition": subclass.map(|name| json!({"name": name})),
        "classFeatures": Vec::from_iter(features.iter().map(feature)),
    })
}

pub fn beyond_item(id: u32, definition: Value) -> Value {
    json!({"id": id, "equipped": true, "isAttuned": definition["canAttune"], "quantity": 1, "definition": definition})
}

/// A Battle Master of level 5 with Strength 18 and Constitution 14, in chain mail, with a longsword and a shield.
pub fn beyond(name: &str) -> Value {
    let stats = Vec::from_iter((1..).zip([16, 12, 14, 10, 13, 8]).map(|(id, value)| json!({"id": id, "value": value})));
    let features = [
        (10, "Proficiencies", 1),
        (11, "Fighting Style", 1),
        (12, "Second Wind", 1),
        (13, "Maneuvers", 3),
        (14, "Indomitable", 9),
    ];
    let option = |id, within, name| json!({"componentId": within, "definition": {"id": id, "name": name}});
    let trained = ["strength-saving-throws", "constitution-saving-throws", "martial-weapons", "athletics"];
    let sword = json!({
        "name": "Longsword", "type": "Longsword", "filterType": "Weapon", "categoryId": 2, "attackType": 1,
        "damage": {"diceCount": 1, "diceValue": 8}, "damageType": "Slashing",
    });
    json!({
        "id": 4711, "name": name, "username": "quill_owner", "notes": {"backstory": "A private tale"},
        "baseHitPoints": 36, "stats": stats, "bonusStats": [], "overrideStats": [],
        "race": {"fullName": "Half-Orc", "weightSpeeds": {"normal": {"walk": 30}}, "racialTraits": []},
        "classes": [beyond_class(1, "Fighter", 5, Some("Battle Master"), &features)],
        "options": {"class": [option(20, 11, "Dueling"), option(21, 13, "Rally"), option(22, 13, "Parry")]},
        "modifiers": {
            "race": [modifier("bonus", "strength-score", 2)],
            "class": trained.map(|it| modifier("proficiency", it, ())),
        },
        "inventory": [
            beyond_item(30, sword),
            beyond_item(31, json!({"name": "Chain Mail", "armorTypeId": 3, "armorClass": 16})),
            beyond_item(32, json!({"name": "Shield", "armorTypeId": 4, "armorClass": 2})),
            beyond_item(33, json!({"name": "Rope, Hempen (50 feet)"})),
        ],
        "feats": [], "actions": {"class": []}, "classSpells": [], "spells": {"feat": []},
        "characterValues": [{"typeId": 9, "valueId": "30", "value": "A private note"}],
    })
}

pub fn foundry_item(kind: &str, name: &str, system: Value) -> Value {
    json!({"_id": name, "type": kind, "name": name, "system": system, "effects": []})
}

/// A Champion of level 3 with Strength 12, Dexterity 16 and Constitution 12, in leather, with a rapier.
pub fn foundry(name: &str) -> Value {
    let score = |value, proficient| json!({"value": value, "proficient": proficient});
    let rolls = json!([{"type": "HitPoints", "value": {"1": "max", "2": 9, "3": "avg"}}]);
    let rapier = json!({"equipped": true, "type": {"value": "martialM", "baseItem": "rapier"}, "properties": ["fin"]});
    json!({
        "name": name, "type": "character", "effects": [],
        "system": {
            "abilities": {
                "str": score(12, 1), "dex": score(16, 0), "con": score(12, 1),
                "int": score(10, 0), "wis": score(14, 0), "cha": score(8, 0),
            },
            "attributes": {"ac": {"calc": "default"}, "hp": {"max": null}},
            "details": {"biography": {"value": "A private tale"}},
        },
        "items": [
            foundry_item("class", "Fighter", json!({"levels": 3, "hd": {"denomination": "d10"}, "advancement": rolls})),
            foundry_item("subclass", "Champion", json!({"classIdentifier": "fighter"})),
            foundry_item("race", "Human", json!({})),
            foundry_item("weapon", "Rapier", rapier),
            foundry_item("equipment", "Leather Armor", json!({"equipped": true, "type": {"value": "light"}, "armor": {"value": 11}})),
            foundry_item("consumable", "Rope", json!({})),
            foundry_item("feat", "Dash", json!({})),
        ],
    })
}

/// Each field is a line below the last. One whose name begins with "Check Box" is a box to the left of the last.
/// A name such as "Text106.0" is a row within a group.
pub fn pdf(fields: &[(&str, &str)]) -> Document {
    let (mut pdf, mut height) = (Document::with_version("1.5"), 800);
    let mut widget = |&(name, value): &(&str, &str)| {
        let (kind, value, left) = match name.starts_with("Check Box") {
            true => ("Btn", Object::Name(value.into()), 30),
            false => ("Tx", lopdf::text_string(value), 40),
        };
        height -= if kind == "Tx" { 14 } else { 0 };
        let place = Vec::from_iter([left, height, left + 8, height + 10].map(Object::from));
        let mut widget: Dictionary = dictionary! {"Subtype" => "Widget", "FT" => kind, "T" => Object::string_literal(name), "V" => value, "Rect" => place};
        if let Some((group, row)) = name.split_once('.') {
            widget.set("Parent", pdf.add_object(dictionary! {"T" => Object::string_literal(group)}));
            widget.set("T", Object::string_literal(row));
        }
        Object::from(pdf.add_object(widget))
    };
    let widgets = Vec::from_iter(fields.iter().map(&mut widget));
    let pages = pdf.new_object_id();
    let page = pdf.add_object(dictionary! {"Type" => "Page", "Parent" => pages, "Annots" => widgets});
    pdf.objects.insert(pages, dictionary! {"Type" => "Pages", "Kids" => vec![page.into()], "Count" => 1}.into());
    let root = pdf.add_object(dictionary! {"Type" => "Catalog", "Pages" => pages});
    pdf.trailer.set("Root", root);
    pdf
}

pub fn saved(mut pdf: Document) -> Vec<u8> {
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes).unwrap();
    bytes
}

/// The publisher's sheet of 2024, for a paladin of level 5.
pub const SHEET_OF_2024: &[(&str, &str)] = &[
    ("Text1", "Tamsin Vale"),
    ("Text6", "Soldier"),
    ("Text7", "Paladin"),
    ("Text8", "Orc"),
    ("Text9", "Vengeance"),
    ("Text11", "5"),
    ("Text13", "19"),
    ("Check Box3", "Yes"),
    ("Text14", "12"),
    ("Text16", "47"),
    ("Text64", "18"),
    ("Text21", "+4"),
    ("Text66", "10"),
    ("Text67", "14"),
    ("Text63", "8"),
    ("Text65", "12"),
    ("Text25", "+3"),
    ("Text75", "+5"),
    ("Text79", "+4"),
    ("Text30", "Longsword"),
    ("Text31", "+7"),
    ("Text32", "1d8+4 slashing"),
    ("Text33", "Sap"),
    ("Text54", "Lay On Hands: 25 points\nExtra Attack"),
    ("Text58", "Savage Attacker\nSentinel"),
    ("Text97", "A private history"),
    ("Text99", "Chain Mail, 2 Potions of Healing"),
    ("Text101", "Cloak of Protection"),
    ("Text111", "Charisma"),
    ("Text112", "4"),
    ("Text113", "3"),
    ("Text105.0", "1"),
    ("Text106.0", "Bless"),
    ("Text106.11", "Aid"),
];

/// The publisher's sheet, for a cleric of level 5.
pub const FILLABLE: &[(&str, &str)] = &[
    ("CharacterName", "Odile Marrow"),
    ("PlayerName", "quill_owner"),
    ("ClassLevel", "Life cleric lvl 5"),
    ("Race ", "hill dwarf"),
    ("STR", "14"),
    ("STRmod", "2"),
    ("DEX", "+0"),
    ("DEXmod ", "10"),
    ("CON", "15"),
    ("INT", "8"),
    ("WIS", "18"),
    ("CHamod", "+1"),
    ("AC", "18 (16 asleep)"),
    ("HPMax", "45"),
    ("Speed", "25ft"),
    ("Wpn Name", "Warhammer +1"),
    ("Wpn1 AtkBonus", "+6"),
    ("Wpn1 Damage", "1d8 + 3 bludg."),
    ("Wpn Name 2", "Sacred Flame"),
    ("Wpn2 AtkBonus ", "DC 15"),
    ("Equipment", "chain mail, leather armor, a shield\r50 ft rope\r2 potions of healing"),
    ("Features and Traits", "- Darkvision\r- Feats: War Caster\r- Bell Ringer: A private note\rA private tale of mine"),
    ("Backstory", "A private tale"),
    ("Spells 1014", "sacred flame"),
    ("Spells 1015", "Guiding Bolt (4d6)"),
    ("Check Box 251", "Yes"),
    ("Spells 1023", "Bane"),
    ("Check Box 309", "Off"),
];

/// D&D Beyond's export, for a Battle Master of level 3 with two levels of wizard.
pub const EXPORT: &[(&str, &str)] = &[
    ("CharacterName", "Bram Tallow"),
    ("PLAYER NAME", "quill_owner"),
    ("CLASS  LEVEL", "Fighter 3 / Wizard 2"),
    ("RACE", "Wood Elf"),
    ("STR", "10"),
    ("DEX", "18"),
    ("CON", "14"),
    ("INT", "14"),
    ("WIS", "11"),
    ("CHA", "8"),
    ("ST Wisdom", "+1"),
    ("AC", "17"),
    ("MaxHP", "41"),
    ("Defenses", "Resistances - Cold, Fire*"),
    ("Wpn Name", "Crossbow, Light"),
    ("Wpn1 AtkBonus", "+9"),
    ("Wpn1 Damage", "1d8+4 Piercing"),
    ("Wpn Notes 1", "Simple, Two-Handed, Range (80/320)"),
    (
        "FeaturesTraits1",
        "=== FIGHTER FEATURES ===\n* Fighting Style • PHB 72\n | Archery • PHB\n* Second Wind • PHB 72\n | 1 / Short Rest • 1 Bonus Action",
    ),
    (
        "FeaturesTraits2",
        "* Combat Superiority • PHB 73\n* Maneuvers • PHB 74\n | Rally • PHB\n=== WIZARD FEATURES ===\n* Arcane Tradition • PHB 115",
    ),
    ("FeaturesTraits3", " | School of Evocation\n=== FEATS ===\n* Sharpshooter • PHB 170"),
    ("Eq Name0", "Shield"),
    ("Eq Name1", "Studded Leather"),
    ("Eq Name2", "Ring of Protection"),
    ("Eq Name3", "Amulet of Health"),
    ("Attuned Name1", "Ring of Protection"),
    ("spellName0", "Shield"),
    ("spellSource0", "Wizard"),
    ("spellPrepared0", "P"),
    ("spellName1", "Sleep"),
    ("spellSource1", "Wizard"),
    ("spellPrepared1", "O"),
];
