//! The AI finds a use for every spell that is played.

use serde_json::{Value, from_value, json};

use crate::core::ai::Ai;
use crate::core::fight::{Event, Fight, Plan, SeededDice};
use crate::core::model::{
    Creature, CreatureType, DamageMode, DamageType, Encounter, Light, Line, Score, Side, Spell, Word,
};
use crate::library::bundled_content;

const FIGHTS: u64 = 4;
/// It is not worth an action in a fight, as its note says. Another ruling has it up when the fight begins.
const ONLY_CAST_BEFOREHAND: &str = "Longstrider";

fn strike(range: Option<u16>, damage: u32, rider: Option<Value>) -> Value {
    let hit: Vec<_> = std::iter::once(json!({"damage": {"amount": damage, "type": "slashing"}})).chain(rider).collect();
    let attack = json!({"attack": {"bonus": 7, "hit": hit}});
    json!({"name": "Strike", "cost": ["action"], "target": {"who": "enemy", "range": range}, "do": [attack]})
}

fn strike_of(kind: &str, damage: u32) -> Value {
    strike(None, damage, None).to_string().replace("slashing", kind).parse().unwrap()
}

fn creature(side: Side, hp: u32, attack: Value) -> Creature {
    let abilities = vec![from_value(attack).unwrap()];
    Creature { level: 17.0, ac: 12, hp, kind: Some(CreatureType::Humanoid), abilities, ..Creature::blank("Foe", side) }
}

/// It has a weak attack, one spell and slots of that spell's level.
fn knowing(spell: &Spell, side: Side, line: Line) -> Creature {
    let mut caster = Creature { line, ..creature(side, 150, strike(None, 4, None)) };
    (caster.casting.dc, caster.casting.modifier) = (17, 5);
    caster.casting.spells.push(spell.ability.name.clone());
    if let Some(index) = usize::from(spell.level).checked_sub(1) {
        caster.casting.slots[index] = 2;
    }
    caster
}

/// Kinds of foe that between them give every spell its moment.
fn foes() -> Vec<Creature> {
    let brute = |hp, damage| creature(Side::Monsters, hp, strike(None, damage, None));
    let mut beast = Creature { kind: Some(CreatureType::Beast), ac: 40, ..brute(400, 25) };
    beast.scores.0[Score::Int.index()] = 2;
    let mage = |spell| knowing(super::spell_named(spell), Side::Monsters, Line::Front);
    let cursing = |conditions: &[&str]| {
        let rider = json!({"apply": {"conditions": conditions, "until": [{"rounds": 5}]}});
        creature(Side::Monsters, 90, strike(Some(120), 10, Some(rider)))
    };
    let grip = json!({"apply": {"conditions": ["restrained"], "until": [{"escape": 30}]}});
    let grappler = creature(Side::Monsters, 200, strike(None, 25, Some(grip)));
    let fiend = Creature { kind: Some(CreatureType::Fiend), ..brute(90, 25) };
    let hulk = Creature { ac: 40, ..brute(400, 2) };
    let unarmed = |spell| Creature { abilities: Vec::new(), ..mage(spell) };
    let mut foes = vec![brute(90, 25), brute(18, 25), brute(200, 130), hulk, beast, fiend, grappler];
    let vanishing = json!({"name": "Vanish", "on": "fight_start", "do": [{"apply": {"conditions": ["invisible"]}}]});
    let mut stalker = brute(90, 25);
    stalker.abilities.push(from_value(vanishing).unwrap());
    foes.extend([
        stalker,
        Creature { ac: 40, ..brute(10, 40) },
        creature(Side::Monsters, 200, strike_of("psychic", 60)),
    ]);
    foes.extend([mage("Greater Invisibility"), mage("Hold Person"), mage("Fireball"), unarmed("Fire Bolt")]);
    foes.extend([&["paralyzed"][..], &["poisoned"], &["frightened"], &["charmed", "incapacitated"]].map(cursing));
    let mut golem = brute(90, 25);
    golem.defences.immune.insert(DamageType::Slashing);
    let mut salamander = brute(400, 25);
    salamander.defences.resist.insert(DamageType::Fire);
    let archer = creature(Side::Monsters, 200, strike(Some(120), 40, None));
    let mut flyer = Creature { line: Line::Air, ..archer.clone() };
    flyer.speed.fly = 60;
    let save = json!({"save": {"of": "wis", "dc": 11, "fail": [{"damage": {"amount": 60, "type": "force"}}]}});
    let target = json!({"who": "enemy", "range": 120});
    let gaze = json!({"name": "Gaze", "cost": ["action"], "tags": ["magical"], "target": target, "do": [save]});
    foes.extend([golem, salamander, archer, flyer, mage("Bestow Curse")]);
    foes.extend([gaze, strike_of("poison", 40)].map(|attack| creature(Side::Monsters, 200, attack)));
    foes
}

/// Whether the caster uses the spell, and something comes of it before the next thing is done.
fn takes_effect(plan: &Plan, spell: &str, events: &[Event]) -> bool {
    let caster = plan.principals.first();
    let is_casting = |event: &Event| matches!(*event, Event::Used { user, what, .. } if Some(user) == caster && plan[plan[what].name] == spell);
    let is_next = |event: &Event| matches!(event, Event::Turn(_) | Event::Used { .. }) && !is_casting(event);
    let is_a_change = |event: &Event| {
        use Event::*;
        matches!(
            event,
            Damage { .. }
                | Healed { .. }
                | TempHp { .. }
                | Gained { .. }
                | Lost { .. }
                | Died(_)
                | Vanished(_)
                | Summoned { .. }
                | Cancelled { .. }
                | Stabilized(_)
                | Revived(_)
                | Pushed { .. }
                | Pulled { .. }
        )
    };
    let mut castings = events.iter().enumerate().filter(|(_, event)| is_casting(event));
    castings.any(|(at, _)| events[at..].iter().take_while(|event| !is_next(event)).any(is_a_change))
}

/// Changes the place, the caster or its two allies.
type Setting = fn(&mut Encounter, &mut Creature, &mut Creature);

const SETTINGS: &[Setting] = &[
    |_, _, _| {},
    |encounter, _, _| encounter.room.light = Light::Dark,
    |encounter, _, _| encounter.distance = 60,
    |encounter, _, _| encounter.distance = 120,
    |encounter, _, _| {
        let pit = json!({"name": "Pit", "acts": "pushed_into", "save": "dex", "dc": 20, "damage": 60, "type": "force"});
        encounter.room.hazards.push(from_value(pit).unwrap());
    },
    |_, caster, _| caster.abilities.clear(),
    |_, caster, _| caster.abilities = vec![from_value(strike(Some(150), 25, None)).unwrap()],
    |_, caster, _| caster.senses = "blindsight 30 ft.".into(),
    |_, _, ally| ally.abilities = vec![from_value(strike_of("fire", 25)).unwrap()],
    |_, _, ally| ally.abilities = vec![from_value(strike(Some(150), 25, None)).unwrap()],
];

fn is_of_use(mut caster: Creature, setting: Setting, foe: &Creature) -> bool {
    let (mut encounter, spell) = (Encounter::default(), caster.casting.spells[0].clone());
    let mut ally = creature(Side::Heroes, 100, strike(None, 25, None));
    setting(&mut encounter, &mut caster, &mut ally);
    encounter.add(Side::Heroes, caster, 1);
    encounter.add(Side::Heroes, ally, 2);
    encounter.add(Side::Monsters, foe.clone(), 3);
    let plan = Plan::compile(&encounter, bundled_content(), DamageMode::Average).unwrap();
    let ai = Ai::new(&plan);
    (0..FIGHTS).any(|index| {
        let mut fight = Fight::new(&plan, &ai, SeededDice::new(&plan), Vec::new());
        fight.dice.start_fight(1, index);
        fight.play();
        takes_effect(&plan, &spell, &fight.observer)
    })
}

#[test]
fn every_played_spell_is_chosen_and_takes_effect_in_some_fight() {
    let (foes, mut idle) = (foes(), Vec::new());
    for pack in bundled_content().packs() {
        let rules = pack.edition.unwrap_or_default();
        let has_a_use = |spell: &Spell| {
            let casters =
                [Line::Front, Line::Middle].map(|line| Creature { rules, ..knowing(spell, Side::Heroes, line) });
            let suits = |&setting| casters.iter().any(|it| foes.iter().any(|foe| is_of_use(it.clone(), setting, foe)));
            SETTINGS.iter().any(suits)
        };
        let spells = pack.all_entries().filter_map(|entry| entry.spell());
        let played = spells.filter(|spell| spell.ability.is_played() && spell.ability.name != ONLY_CAST_BEFOREHAND);
        idle.extend(played.filter(|spell| !has_a_use(spell)).map(|spell| (rules, spell.ability.name.clone())));
    }
    assert!(idle.is_empty(), "never of use: {idle:?}");
}
