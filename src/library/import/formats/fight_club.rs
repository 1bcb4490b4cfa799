//! Fight Club 5 and Game Master 5 compendiums.

use roxmltree::{Document, Node};

use super::fields::{self, join};
use crate::core::model::Section;
use crate::library::import::limits;
use crate::library::import::pattern::{Groups, pattern};
use crate::library::import::record::{Found, Record};

const SECTIONS: [(&str, Section); 6] = [
    ("trait", Section::Traits),
    ("action", Section::Actions),
    ("bonus", Section::BonusActions),
    ("reaction", Section::Reactions),
    ("legendary", Section::LegendaryActions),
    ("lair", Section::LairActions),
];

pub fn read(text: &str) -> Result<Vec<Found>, String> {
    // The parser refuses a DTD, so no entity can read a file or expand. One that declares nothing is just dropped.
    let text = pattern!(r"<!DOCTYPE [^\[<>]*>").replace(text.trim_start(), "");
    // Hand-edited files hold HTML's entities and bare ampersands, which the cleaning of text deals with later.
    let text = pattern!(r"(?s)<!\[CDATA\[.*?(?:\]\]>|$)|&(?:amp|lt|gt|quot|apos);|(?<bare>&)")
        .replace_all(&text, |found: &regex::Captures| {
            if found.has("bare") { "&amp;" } else { found.whole() }.to_owned()
        });
    let document = Document::parse(&text).map_err(|error| match error {
        roxmltree::Error::DtdDetected => "it declares XML entities, which are not allowed".to_owned(),
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => "it is cut short".to_owned(),
        error => format!("it is not valid XML: {error}"),
    })?;
    limits::check_records(monsters(&document).count())?;
    let found: Vec<_> = monsters(&document).map(|monster| Ok(record(monster))).collect();
    if found.is_empty() {
        return Err("no stat block was found in it; expected a compendium with <monster> elements".to_owned());
    }
    Ok(found)
}

/// Those that are not inside another, whose text would be read again for each.
fn monsters<'a, 'input>(document: &'a Document<'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    let mut read_up_to = 0;
    document.descendants().filter(move |node| {
        let is_next = node.has_tag_name("monster") && node.range().start >= read_up_to;
        if is_next {
            read_up_to = node.range().end;
        }
        is_next
    })
}

fn all(parent: Node, tag: &str, separator: &str) -> String {
    let words = |node: Node| node.descendants().filter(Node::is_text).filter_map(|it| it.text()).collect::<String>();
    join(parent.children().filter(|node| node.has_tag_name(tag)).map(|node| words(node).trim().to_owned()), separator)
}

fn record(monster: Node) -> Record {
    let field = |tag: &str| all(monster, tag, ", ");
    let kind = field("type");
    let mut record = Record {
        name: field("name"),
        // What follows a comma is a book's name, which may hold any word.
        build: format!(
            "{} {}, {}",
            fields::size(&field("size")),
            kind.split(',').next().unwrap_or_default(),
            field("alignment")
        ),
        armor_class: field("ac"),
        hit_points: field("hp"),
        speed: field("speed"),
        scores: fields::scores(|short, _| field(short)),
        saves: field("save"),
        skills: field("skill"),
        vulnerabilities: field("vulnerable"),
        resistances: field("resist"),
        immunities: join([field("immune"), field("conditionImmune")], "; "),
        senses: format!("{}, passive Perception {}", field("senses"), field("passive")),
        languages: field("languages"),
        challenge: field("cr"),
        initiative: field("init"),
        book: kind
            .split_once(',')
            .map(|(_, book)| book.trim().to_owned())
            .filter(|it| !it.contains(')'))
            .unwrap_or_default(),
        habitats: field("environment"),
        notes: vec![field("description")],
        ..Record::default()
    };
    for (tag, section) in SECTIONS {
        for entry in monster.children().filter(|node| node.has_tag_name(tag)) {
            let (title, text) = (all(entry, "name", " "), all(entry, "text", "\n"));
            let section = if entry.attribute("category") == Some("lair") { Section::LairActions } else { section };
            if title == "Source" {
                record.notes.push(format!("Source: {text}"));
            } else {
                let text = if text.is_empty() { attack(&all(entry, "attack", "|")) } else { text };
                record.add_limited(section, &title, limit(&all(entry, "recharge", "")), text);
            }
        }
    }
    let spells = field("spells");
    if !spells.is_empty() && !record.lists_spells() {
        record.add_spell_lists(&spell_lists(&spells, &field("slots")));
    }
    record
}

/// For an action that has only "name|bonus|dice".
fn attack(code: &str) -> String {
    match code.split('|').collect::<Vec<_>>().as_slice() {
        [_, bonus, dice, ..] if !bonus.is_empty() => {
            format!("Melee Weapon Attack: {bonus} to hit. Hit: {} damage.", fields::printed(dice))
        }
        _ => String::new(),
    }
}

fn limit(code: &str) -> Option<String> {
    Some(match code.to_uppercase().as_str() {
        "SHORT" => "Recharges after a Short or Long Rest".to_owned(),
        "LONG" => "1/Day".to_owned(),
        code if code.contains('/') => code.to_lowercase(),
        code => format!("Recharge {}", code.strip_prefix('D')?),
    })
}

/// The file does not say which spell has which level, nor how often a caster without slots casts.
fn spell_lists(spells: &str, slots: &str) -> String {
    let spells = join(spells.split(',').map(|spell| spell.trim().to_owned()), ", ");
    let counts = (1..=9).zip(slots.split(',').map(|count| count.trim().parse::<u8>().unwrap_or_default()));
    let levels = counts.filter(|&(_, count)| count > 0);
    match join(levels.map(|(level, count)| format!("Level {level} ({count} slots):")), "\n").as_str() {
        "" => format!("Its uses are not given, so each spell is cast once.\n1/day each: {spells}"),
        levels => format!("Spells known: {spells}\n{levels}"),
    }
}
