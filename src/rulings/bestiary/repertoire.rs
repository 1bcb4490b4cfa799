//! Left to the AI, every bundled monster makes use of every action that it has.

use std::sync::Arc;

use serde_json::json;

use crate::core::ai::Ai;
use crate::core::fight::{Economy, Event, Fight, MoveId, Op, Plan, Seat, SeededDice};
use crate::core::model::{
    Ability, Creature, DamageMode, DamageType, Encounter, Ground, Hazard, Light, Line, Side, Size, Word,
};
use crate::library::bundled_content;

const FIGHTS_A_PARTY: u64 = 30;
const TURNS_A_FIGHT: usize = 60;

/// Opponents made to the monster's measure, each kind of which invites different actions.
#[derive(Clone, Copy, PartialEq)]
enum Party {
    /// They wear it down over several rounds.
    Brawlers,
    /// Harmless, so that there is time for everything, and unable to get up.
    Dummies,
    /// Frail enough to be dropped.
    Weaklings,
    /// Better hindered than hit.
    Champions,
    /// They start far off and stay behind.
    Archers,
    /// Out of the reach of melee, once their one companion on foot has fallen.
    Flyers,
    /// They hold it fast from a distance.
    Netters,
    /// It has wounded allies to look after.
    Pursuers,
    /// Champions, whom champions of its own side keep busy.
    Rivals,
    /// Harmless, and hard to hit.
    Armoured,
    /// Champions whom nothing can hurt.
    Untouchables,
    HurtOnlyBy(DamageType),
    /// Archers, under water.
    Divers,
    /// Archers, in the dark.
    Lurkers,
    /// Archers, in dim light, whom it meets from behind its own lines.
    Sentries,
    /// Champions, with a long drop behind them.
    Climbers,
}

use Party::*;

const PARTIES: [Party; 18] = [
    Brawlers,
    Champions,
    Dummies,
    Flyers,
    Weaklings,
    Archers,
    Netters,
    Pursuers,
    Rivals,
    Armoured,
    Untouchables,
    HurtOnlyBy(DamageType::Bludgeoning),
    HurtOnlyBy(DamageType::Piercing),
    HurtOnlyBy(DamageType::Slashing),
    Divers,
    Lurkers,
    Sentries,
    Climbers,
];

impl Party {
    fn strike(self, monster: &Creature) -> Ability {
        let damage = match self {
            Champions | Rivals | Untouchables | Climbers => 20.0 + 0.3 * monster.hp as f32,
            Brawlers | Weaklings => 0.05 * monster.hp as f32,
            _ => 0.01 * monster.hp as f32,
        };
        let mut hit = vec![json!({"damage": {"amount": damage.ceil(), "type": "force"}})];
        if self == Netters {
            hit.push(json!({"apply": {"conditions": ["grappled"], "until": [{"escape": 30}]}}));
        }
        let range = matches!(self, Archers | Flyers | Netters | Divers | Lurkers | Sentries).then_some(600);
        let strike = json!({
            "name": "Strike",
            "cost": ["action"],
            "target": {"who": "enemy", "range": range},
            "do": [{"attack": {"bonus": monster.ac - 11, "hit": hit}}],
        });
        serde_json::from_value(strike).unwrap()
    }

    fn member(self, monster: &Creature) -> Creature {
        let mut it = Creature::blank("Opponent", Side::Heroes);
        (it.hp, it.size, it.abilities) = (30 + monster.hp, Size::Small, vec![self.strike(monster)]);
        match self {
            Dummies => it.speed.walk = 0,
            Weaklings => it.hp = 2 + monster.hp / 8,
            Champions | Rivals | Climbers => (it.ac, it.hp) = (30, 10 * it.hp),
            Archers | Netters | Divers | Lurkers | Sentries => it.line = Line::Back,
            Flyers => (it.line, it.speed.fly) = (Line::Air, 60),
            HurtOnlyBy(kind) => it.defences.immune = DamageType::ALL.iter().copied().filter(|&it| it != kind).collect(),
            Untouchables => it.defences.immune = DamageType::ALL.iter().copied().collect(),
            Armoured => it.ac = 30,
            Pursuers => it.ac = monster.ac,
            Brawlers => {}
        }
        it
    }

    fn meet(self, monster: &Arc<Creature>) -> Plan {
        let mut encounter = Encounter::default();
        encounter.add(Side::Heroes, self.member(monster), 4);
        encounter.add(Side::Monsters, Arc::clone(monster), 1);
        match self {
            Archers => encounter.distance = 200,
            Divers => (encounter.distance, encounter.room.ground) = (200, Ground::Underwater),
            Lurkers => (encounter.distance, encounter.room.light) = (200, Light::Dark),
            Sentries => {
                (encounter.distance, encounter.room.light, encounter.groups[1].line) = (200, Light::Dim, Line::Back)
            }
            Climbers => encounter.room.hazards.push(long_drop()),
            Netters => encounter.distance = 30,
            Flyers => _ = encounter.add(Side::Heroes, Weaklings.member(monster), 1),
            Pursuers => _ = encounter.add(Side::Monsters, Champions.member(monster), 3),
            Rivals => _ = encounter.add(Side::Monsters, Creature { ac: 1, hp: 90_000, ..self.member(monster) }, 4),
            _ => {}
        }
        Plan::compile(&encounter, bundled_content(), DamageMode::Average).unwrap()
    }
}

fn long_drop() -> Hazard {
    let drop =
        json!({"name": "Cliff", "acts": "pushed_into", "save": "dex", "dc": 25, "damage": "60d6", "type": "force"});
    serde_json::from_value(drop).unwrap()
}

/// A legendary action can share its name with an action.
type Action = (String, Economy);

fn action(plan: &Plan, id: MoveId) -> Action {
    (plan[plan[id].name].clone(), plan[id].economy)
}

/// Its own actions, less its spells and those that a Multiattack can always stand in for.
fn to_be_shown(plan: &Plan, monster: Seat) -> Vec<Action> {
    let profile = &plan[plan[monster].profile];
    let actions = || profile.moveset.actions.iter().map(|castings| castings[0]);
    let is_plain_attack = |id: MoveId| matches!(&*plan[id].ops, [Op::Attack(attack)] if attack.riders.is_empty());
    let is_covered = |id| actions().any(|other| plan[other].steps().any(|step| step.options.of(profile).contains(&id)));
    let own = actions().filter(|&id| plan[id].spell_level.is_none() && !(is_plain_attack(id) && is_covered(id)));
    own.map(|id| action(plan, id)).collect()
}

/// The moves after which something changed, before the monster's next move or anyone's next turn.
fn effective(plan: &Plan, monster: Seat, events: &[Event]) -> Vec<MoveId> {
    let (mut under_way, mut shown) = (Vec::<MoveId>::new(), Vec::new());
    for event in events {
        match *event {
            Event::Turn(_) => under_way.clear(),
            Event::Used { user, what, .. } if user == monster && plan[what].on.is_none() => {
                under_way.retain(|&earlier| plan[earlier].steps().next().is_some());
                under_way.push(what);
                // These change the state without an event.
                if plan[what].ops.iter().all(|op| matches!(op, Op::Separate | Op::Teleport(_) | Op::Gain(..))) {
                    shown.push(what);
                }
            }
            Event::Damage { source, dealt, .. } if source == monster && dealt > 0.0 => shown.append(&mut under_way),
            Event::Gained { status, .. } if status != plan.dodging => shown.append(&mut under_way),
            Event::Healed { .. } | Event::Summoned { .. } | Event::Vanished(_) | Event::Dropped(_) | Event::Died(_) => {
                shown.append(&mut under_way);
            }
            Event::Pushed { .. } | Event::Pulled { .. } | Event::Exhausted { .. } => shown.append(&mut under_way),
            _ => {}
        }
    }
    shown
}

fn never_shown(monster: &Arc<Creature>) -> Vec<Action> {
    let mut missing = None;
    for party in PARTIES {
        let plan = party.meet(monster);
        let seat = (plan.sides[Side::Monsters.index()] & plan.principals).first().unwrap();
        let missing = missing.get_or_insert_with(|| to_be_shown(&plan, seat));
        let ai = Ai::new(&plan);
        let mut fight = Fight::new(&plan, &ai, SeededDice::new(&plan), Vec::new());
        for index in 0..FIGHTS_A_PARTY {
            if missing.is_empty() {
                return Vec::new();
            }
            fight.dice.start_fight(7, index);
            fight.begin();
            for ally in (plan.sides[Side::Monsters.index()] & plan.principals).without(seat) {
                fight.state[ally].hp /= 10.0;
            }
            for _ in 0..TURNS_A_FIGHT {
                if !fight.view().is_over() {
                    fight.play_turn();
                }
            }
            for id in effective(&plan, seat, &std::mem::take(&mut fight.observer)) {
                missing.retain(|wanted| *wanted != action(&plan, id));
            }
        }
    }
    missing.unwrap_or_default()
}

#[test]
fn every_played_action_of_every_monster_is_chosen_and_takes_effect() {
    let monsters: Vec<_> = crate::library::bundled_monsters().collect();
    assert!(monsters.len() >= 317 + 330);
    let unused = monsters.iter().map(|monster| (monster.full_name(), never_shown(monster)));
    let unused: Vec<_> = unused.filter(|(_, actions)| !actions.is_empty()).map(|it| format!("{it:?}")).collect();
    assert!(unused.is_empty(), "never shown:\n{}", unused.join("\n"));
}
