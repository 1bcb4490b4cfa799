//! The room, the goal and the rules in words.

use super::{capitalised, counted, join_with};
use crate::advice::Place;
#[cfg(any(test, feature = "gui"))]
use crate::core::model::HouseRule;
use crate::core::model::{Ambush, Encounter, Ground, Hazard, HazardTiming, Light, Room, Ruleset, Side, Word};

/// "Corridor, 10 ft".
pub fn room_name(room: &Room) -> String {
    let own = if room.width.is_some() { "Room" } else { "Open ground" };
    let name = Place::of(room).map_or(own, |place| &place.name);
    room.width.map_or(name.to_owned(), |feet| format!("{name}, {feet} ft"))
}

/// "10 feet wide, with no room to fly and nothing to hide behind."
pub fn room(room: &Room) -> String {
    let ground = match room.ground {
        Ground::Firm => None,
        Ground::Difficult => Some("difficult ground"),
        Ground::Underwater => Some("water all around"),
    };
    let hiding = if room.bare { "nothing to hide behind" } else { "places to hide" };
    let features = [room.low_ceiling.then_some("no room to fly"), ground, Some(hiding)].into_iter().flatten();
    let hazards = room.hazards.iter().map(|hazard| format!("a hazard ({})", hazard.name));
    let width = room.width.map_or("Room for everyone".to_owned(), |feet| format!("{feet} feet wide"));
    format!("{width}, with {}.", join_with(features.map(str::to_owned).chain(hazards), "and"))
}

pub fn light_name(light: Light) -> &'static str {
    match light {
        Light::Sunlight => "Sunlight",
        Light::Bright => "Bright light",
        Light::Dim => "Dim light",
        Light::Dark => "Darkness",
    }
}

pub fn light(light: Light) -> &'static str {
    match light {
        Light::Sunlight => "Drow, kobolds, shadows and vampires suffer in it.",
        Light::Bright => "Everyone sees everyone.",
        Light::Dim => "Everyone sees, and creatures of the shadows can hide.",
        Light::Dark => "Without darkvision or a light, a creature fights blind.",
    }
}

pub fn distance(feet: u16) -> String {
    if feet == 0 { "Face to face".to_owned() } else { format!("{feet} feet apart") }
}

pub fn ambush(ambush: Option<Ambush>) -> String {
    match ambush {
        None => "No ambush".to_owned(),
        Some(Ambush { by, from_behind: false }) => format!("The {by} lie in wait"),
        Some(Ambush { by, from_behind: true }) => format!("The {by} strike from behind"),
    }
}

/// "Fire: whoever is pushed into it makes a DC 12 Dexterity save or takes 3d6 fire damage, half on a success."
pub fn hazard(hazard: &Hazard) -> String {
    let Hazard { name, save, dc, damage, kind, .. } = hazard;
    let among = hazard.against.map(|side| format!(" of the {side}")).unwrap_or_default();
    let who = match hazard.acts {
        HazardTiming::OnCount { count, catches } => format!("on count {count}, each of up to {catches}{among}"),
        HazardTiming::Entered => format!("whoever{among} first advances on foot"),
        HazardTiming::PushedInto => format!("whoever{among} is pushed into it"),
    };
    let prone = if hazard.knocks_prone { " and falls prone" } else { "" };
    let half = if hazard.half { ", with half the damage on a success" } else { "" };
    format!("{name}: {who} makes a DC {dc} {} save or takes {} {kind} damage{prone}{half}.", save.name(), damage.text())
}

pub fn has_a_goal(encounter: &Encounter) -> bool {
    encounter.clock.last_round().is_some() || encounter.groups.iter().any(|group| group.staging.is_goal)
}

/// "Defeat Cult Fanatic within 4 rounds, and protect Commoner".
pub fn goal(encounter: &Encounter) -> String {
    let marked = |side| {
        let groups = encounter.side(side).filter(|group| group.staging.is_goal);
        Some(join_with(groups.map(|group| group.creature.name()), "and")).filter(|names| !names.is_empty())
    };
    let (clock, rounds) = (encounter.clock, |count: u16| counted(count, "round"));
    let foes = marked(Side::Monsters).or(clock.survive.is_none().then(|| "every monster".to_owned()));
    let ways = [foes.map(|it| format!("defeat {it}")), clock.survive.map(|it| format!("hold out for {}", rounds(it)))];
    let limit = clock.within.filter(|_| clock.survive.is_none()).map(|it| format!(" within {}", rounds(it)));
    let wards = marked(Side::Heroes).map(|names| format!(", and protect {names}"));
    capitalised(&(join_with(ways.iter().flatten(), "or") + &limit.unwrap_or_default() + &wards.unwrap_or_default()))
}

/// "2024 rules, with flanking".
pub fn rules(rules: Ruleset) -> String {
    match join_with(rules.house_rules.iter().map(Word::name), "and") {
        house if house.is_empty() => format!("{} rules", rules.edition),
        house => format!("{} rules, with {house}", rules.edition),
    }
}

#[cfg(any(test, feature = "gui"))]
pub fn house_rule(rule: HouseRule) -> &'static str {
    match rule {
        HouseRule::Flanking => "A melee attack has advantage while an ally is next to the target too.",
        HouseRule::MaximisedCriticals => "The extra dice of a critical hit show their highest face.",
        HouseRule::BonusActionPotions => "Drinking a potion takes a bonus action, as it does by the 2024 rules.",
        HouseRule::AverageMonsterDamage => "Monsters deal the figure that their stat blocks print.",
    }
}

fn is_furnished(room: &Room) -> bool {
    Place::of(room).is_none_or(|place| place.room != Room::default())
}

/// As [`sentences`], in a few words each.
#[cfg(any(test, feature = "gui"))]
pub fn outline(encounter: &Encounter) -> Vec<String> {
    let it = &encounter.room;
    let parts = [
        is_furnished(it).then(|| room_name(it)),
        (it.light != Light::default()).then(|| light_name(it.light).to_owned()),
        (encounter.distance > 0).then(|| distance(encounter.distance)),
        it.ambush.is_some().then(|| ambush(it.ambush)),
        has_a_goal(encounter).then(|| goal(encounter)),
    ];
    parts.into_iter().flatten().collect()
}

/// A sentence for each thing that sets the fight apart from a brawl in a bright, open field.
pub fn sentences(encounter: &Encounter) -> Vec<String> {
    let it = &encounter.room;
    let sentences = [
        is_furnished(it).then(|| format!("{}. {}", room_name(it), room(it))),
        (it.light != Light::default()).then(|| format!("{}. {}", light_name(it.light), light(it.light))),
        (encounter.distance > 0).then(|| format!("The sides begin {}.", distance(encounter.distance))),
        it.ambush.is_some().then(|| format!("{}.", ambush(it.ambush))),
        has_a_goal(encounter).then(|| format!("{}.", goal(encounter))),
    ];
    sentences.into_iter().flatten().chain(it.hazards.iter().map(hazard)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::Creature;

    #[test]
    fn a_goal_reads_as_one_sentence_whatever_its_parts() {
        let mut encounter = Encounter::default();
        assert_eq!(goal(&encounter), "Defeat every monster");
        encounter.clock.survive = Some(3);
        assert_eq!(goal(&encounter), "Hold out for 3 rounds");
        encounter.add(Side::Monsters, Creature::blank("Priest", Side::Monsters), 1).staging.is_goal = true;
        assert_eq!(goal(&encounter), "Defeat Priest or hold out for 3 rounds");
        encounter.add(Side::Heroes, Creature::blank("Captive", Side::Heroes), 1).staging.is_goal = true;
        (encounter.clock.survive, encounter.clock.within) = (None, Some(4));
        assert_eq!(goal(&encounter), "Defeat Priest within 4 rounds, and protect Captive");
    }
}
