//! The labelled figures at the top of a plain stat block, in whatever order and lines a PDF leaves them.

use regex::Regex;

use crate::core::model::{Edition, Score, Word};
use crate::library::import::pattern::{Groups, pattern};
use crate::library::import::record::Record;

/// Within a line only a capital marks a label: "any four languages" is not one.
pub fn label() -> &'static Regex {
    pattern!(
        r"(?m)\b(?:Armou?r Class|AC|Hit Points|HP|Speed|Initiative|Saving Throws|Saves|Skills|Gear|Senses|Languages|Challenge",
        r"|CR|Proficiency Bonus|(?:Damage |Condition )?(?:Vulnerabilit|Immunit)(?:y|ies)|(?:Damage )?Resistances?",
        r"|MOD SAVE|S ?(?:tr|TR)|Strength)\b",
        r"|^(?i:armou?r class|hit points|speed|saving throws|skills|senses|languages|challenge|proficiency bonus",
        r"|(?:damage|condition) (?:vulnerabilit|immunit|resistance)\w*|str)\b"
    )
}

/// A PDF may run a label's words together, or run it into its figure: "DamageResistances", "HitPoints60".
pub fn with_labels_apart(text: &str) -> String {
    let label = pattern!(
        r"(?m)^(?:(?<first>Damage|Condition|Saving|Armor|Hit|Proficiency|Legendary|Bonus) ?",
        r"(?<second>Resistances|Immunities|Vulnerabilities|Throws|Class|Points|Bonus|Actions)(?<joined>[a-z0-9]|[A-Z][a-z])?",
        r"|(?<first_alone>Speed|Challenge|AC|HP|CR)(?<figure>\d))"
    );
    let apart = |found: &regex::Captures| {
        let words = ["first", "second", "joined", "first_alone", "figure"].map(|group| found.text(group).to_owned());
        super::fields::join(words, " ")
    };
    label.replace_all(text, apart).into_owned()
}

pub fn read(head: &str, record: &mut Record) {
    let head = pattern!(r"(Damage|Condition|Saving|Armor|Hit|Proficiency)\n([A-Z])").replace_all(head, "$1 $2");
    for (name, value) in label().find_iter(&head).zip(label().split(&head).skip(1)) {
        let value = value.replace('\n', " ");
        let value = value.trim_start_matches([':', '.', ' ']).trim_end();
        let name = name.as_str().to_lowercase();
        let field = match name.as_str() {
            "ac" | "armor class" | "armour class" => &mut record.armor_class,
            "hp" | "hit points" => &mut record.hit_points,
            "speed" => &mut record.speed,
            "initiative" => &mut record.initiative,
            "saves" | "saving throws" => &mut record.saves,
            "skills" => &mut record.skills,
            "senses" => &mut record.senses,
            "languages" => &mut record.languages,
            "cr" | "challenge" => &mut record.challenge,
            "proficiency bonus" => &mut record.proficiency,
            _ if name.contains("vulnerab") => &mut record.vulnerabilities,
            _ if name.contains("resist") => &mut record.resistances,
            _ if name.contains("immun") => &mut record.immunities,
            "gear" => {
                record.notes.push(format!("Gear: {value}"));
                continue;
            }
            _ => continue,
        };
        *field = super::fields::join([std::mem::take(field), value.to_owned()], "; ");
    }
    record.challenge =
        record.challenge.trim_start_matches(|c: char| c.is_alphabetic() || c == ':' || c == ' ').to_owned();
    if let Some(found) = pattern!(r"\bPB \+?(?<bonus>\d+)").captures(&head) {
        record.proficiency = found.text("bonus").to_owned();
    }
    record.rules = pattern!(r"MOD\s+SAVE").is_match(&head).then_some(Edition::Of2024);
    read_saves(&head, record);
    read_scores(&head, record);
}

/// "Str" is a label of its own, so this line is cut short by the general rule.
fn read_saves(head: &str, record: &mut Record) {
    if let Some(found) = pattern!(r"(?i)(?:saving throws|saves):?(?<list>(?:[\s,]*[a-z]+ ?[+-] ?\d+)+)").captures(head)
    {
        record.saves = found.text("list").replace('\n', " ");
    }
}

fn read_scores(head: &str, record: &mut Record) {
    let row = pattern!(
        r"(?i)\bSTR\w*\s+DEX\w*\s+CON\w*\s+INT\w*\s+WIS\w*\s+CHA\w*\s+(?<row>(?:\d+\s*(?:\([^()]*\)|[+-]\d+)?\s*){6})"
    );
    if let Some(row) = row.captures(head) {
        let values = pattern!(r"(?<score>\d+)\s*(?:\([^()]*\)|[+-]\d+)?").captures_iter(row.text("row"));
        record.scores.iter_mut().zip(values).for_each(|(score, value)| *score = value.text("score").to_owned());
        return;
    }
    let pairs = pattern!(
        r"(?i)\b(?<name>s ?tr|d ?ex|c ?on|i ?nt|w ?is|c ?ha)(?:ength|terity|stitution|elligence|dom|risma)?:?\s*(?<score>\d+)",
        r"(?:\s*[+-] ?\d+\s*(?<save>[+-] ?\d+|\d+\b))?"
    );
    for found in pairs.captures_iter(head) {
        let Some(score) = Score::from_any_name(&found.text("name").replace(' ', "")) else { continue };
        record.scores[score.index()] = found.text("score").to_owned();
        if found.has("save") {
            record.saves += &format!(", {score} {}", found.text("save"));
        }
    }
}
