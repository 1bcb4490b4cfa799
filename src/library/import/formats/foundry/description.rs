//! The text of a Foundry weapon or feature.

use super::item::Item;
use super::placeholders;
use crate::library::import::clean;
use crate::library::import::formats::fields::{join, text};
use crate::library::import::pattern::{Groups, pattern};

/// The description, with the attack or save that the item's own figures give.
pub fn of(item: &Item) -> String {
    let html = text(&item.details["description"]["value"]);
    // Outside the secret section is only what players are told.
    let secret = pattern!(r#"(?s)<section[^<>]*secret[^<>]*>(?<rules>.*?)</section>"#).captures(&html);
    let html = secret.filter(|_| !html.contains("[[")).map_or(html.as_str(), |found| found.text("rules"));
    let described = clean::prose(&placeholders::fill(html, item));
    match item.attack_roll() {
        Some(roll) => with_attack(item, &roll, &described),
        None if described.to_lowercase().contains("saving throw") => described,
        None => join([described, item.save().unwrap_or_default()], "\n"),
    }
}

fn with_attack(item: &Item, roll: &str, described: &str) -> String {
    let hit = pattern!(r"(?is)^(?<aim>.*?)\bHit: ?").captures(described);
    let Some(hit) = hit else {
        let damage = item.damage(item.main);
        let hit = if damage.is_empty() { String::new() } else { format!("Hit: {}.", damage.join(" plus ")) };
        return join(
            [
                roll.to_owned(),
                hit,
                described.to_owned(),
                item.save().filter(|_| !described.contains("DC")).unwrap_or_default(),
            ],
            " ",
        );
    };
    // The item's figures take the place of the printed ones, part for part. What the words go on to tell is kept.
    let term = pattern!(r"(?i)^(?:,? plus )?\d+ ?(?:\([^()]*\) ?)?(?:\w+ )?damage");
    let (mut rider, mut damage) = (&described[hit.whole().len()..], Vec::new());
    let mut parts = item.damage(item.main).into_iter().peekable();
    while let Some((printed, part)) = term.find(rider).and_then(|printed| Some((printed, parts.next()?))) {
        rider = &rider[printed.end()..];
        damage.push(part);
    }
    if !rider.contains("damage") && !damage.is_empty() {
        damage.extend(parts);
    }
    // Whom it can hit, and when it has advantage, is only in the words.
    let whom = pattern!(r"(?s)^.*(?:ft|feet|\dm|\d m)\b\.?,? (?<whom>.+?)[. ]*$").captures(hit.text("aim"));
    let roll = whom.map_or_else(|| roll.to_owned(), |found| roll.replace("one target", found.text("whom")));
    let edge =
        pattern!(r"(?i)\(with advantage[^()]*\)").find(hit.text("aim")).filter(|edge| !roll.contains(edge.as_str()));
    let roll =
        edge.map_or_else(|| roll.clone(), |edge| roll.replacen(" to hit", &format!(" to hit {}", edge.as_str()), 1));
    format!("{roll} Hit: {}{rider}", damage.join(" plus "))
}
