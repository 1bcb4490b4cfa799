//! The labelled figures at the top of a plain stat block, in whatever order and lines a PDF leaves them.

use regex::Regex;

use crate::core::model::{Score, Word};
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
    if let Some(found) = pattern!(r"\bPB \+?(\d+)").captures(&head) {
        record.proficiency = found.text(1).to_owned();
    }
    read_saves(&head, record);
    read_scores(&head, record);
}

/// "Str" is a label of its own, so this line is cut short by the general rule.
fn read_saves(head: &str, record: &mut Record) {
    if let Some(found) = pattern!(r"(?i)(?:saving throws|saves):?((?:[\s,]*[a-z]+ ?[+-] ?\d+)+)").captures(head) {
        record.saves = found.text(1).replace('\n', " ");
    }
}

fn read_scores(head: &str, record: &mut Record) {
    let row = pattern!(
        r"(?i)\bSTR\w*\s+DEX\w*\s+CON\w*\s+INT\w*\s+WIS\w*\s+CHA\w*\s+((?:\d+\s*(?:\([^()]*\)|[+-]\d+)?\s*){6})"
    );
    if let Some(row) = row.captures(head) {
        let values = pattern!(r"(\d+)\s*(?:\([^()]*\)|[+-]\d+)?").captures_iter(row.text(1));
        record.scores.iter_mut().zip(values).for_each(|(score, value)| *score = value.text(1).to_owned());
        return;
    }
    let pairs = pattern!(
        r"(?i)\b(s ?tr|d ?ex|c ?on|i ?nt|w ?is|c ?ha)(?:ength|terity|stitution|elligence|dom|risma)?:?\s*(\d+)",
        r"(?:\s*[+-] ?\d+\s*([+-] ?\d+|\d+\b))?"
    );
    for found in pairs.captures_iter(head) {
        let Some(score) = Score::from_any_name(&found.text(1).replace(' ', "")) else { continue };
        record.scores[score.index()] = found.text(2).to_owned();
        if found.has(3) {
            record.saves += &format!(", {score} {}", found.text(3));
        }
    }
}
