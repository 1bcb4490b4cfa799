//! Left to the AI, every bundled monster makes use of every action that it has.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::core::ai::Ai;
use crate::core::fight::{Economy, Event, Fight, MoveId, Op, Plan, Seat, SeededDice};
use crate::core::model::{Creature, DamageMode, Encounter, Line, Side, Size};
use crate::library::catalog;

const FIGHTS_A_PARTY: u64 = 12;
const TURNS_A_FIGHT: usize = 60;

/// Opponents made to the monster's measure, each kind of which invites different actions.
#[derive(Clone, Copy)]
enum Party {
    /// They wear it down over several rounds.
    Brawlers,
    /// Few and harmless, so that there is time for everything.
    Sparring,
    /// Frail enough to be dropped.
    Weaklings,
    /// They start far off and stay behind.
    Archers,
    /// They hold it fast from a distance.
    Netters,
    /// They hit hard, and it has an ally to look after.
    Raiders,
}

impl Party {
    const ALL: [Self; 6] = [Self::Brawlers, Self::Sparring, Self::Weaklings, Self::Archers, Self::Netters, Self::Raiders];

    fn member(self, monster: &Creature) -> Creature {
        let blow = |share: f32| json!({"damage": {"amount": (share * monster.hp as f32).ceil(), "type": "force"}});
        let net = json!({"apply": {"conditions": ["grappled"], "until": [{"escape": 30}]}});
        let (range, hit): (Option<u16>, Value) = match self {
            Self::Brawlers | Self::Weaklings => (None, json!([blow(0.05)])),
            Self::Sparring => (None, json!([blow(0.01)])),
            Self::Archers => (Some(600), json!([blow(0.03)])),
            Self::Netters => (Some(600), json!([blow(0.02), net])),
            Self::Raiders => (None, json!([blow(0.15)])),
        };
        let attack = json!({
            "name": "Strike",
            "cost": ["action"],
            "target": {"who": "enemy", "range": range},
            "do": [{"attack": {"bonus": monster.ac - 6, "hit": hit}}],
        });
        Creature {
            ac: 12,
            hp: if matches!(self, Self::Weaklings) { 5 + monster.hp / 8 } else { 30 + monster.hp },
            size: Size::Small,
            line: if range.is_some() { Line::Back } else { Line::Front },
            abilities: vec![serde_json::from_value(attack).unwrap()],
            ..Creature::blank("Opponent", Side::Heroes)
        }
    }

    fn meet(self, monster: &Arc<Creature>) -> Plan {
        let mut encounter = Encounter::default();
        encounter.add(Side::Heroes, self.member(monster), if matches!(self, Self::Sparring) { 2 } else { 4 });
        encounter.add(Side::Monsters, Arc::clone(monster), 1);
        match self {
            Self::Archers => encounter.distance = 200,
            Self::Netters => encounter.distance = 30,
            Self::Raiders => _ = encounter.add(Side::Monsters, Self::Brawlers.member(monster), 1),
            Self::Brawlers | Self::Sparring | Self::Weaklings => {}
        }
        Plan::compile(&encounter, catalog(), DamageMode::Average).unwrap()
    }
}

/// A legendary action can share its name with an action.
type Action = (String, Economy);

fn action(plan: &Plan, id: MoveId) -> Action {
    (plan[plan[id].name].clone(), plan[id].economy)
}

/// Its own actions, less its spells and those that a Multiattack can always stand in for.
fn to_be_shown(plan: &Plan, monster: Seat) -> Vec<Action> {
    let profile = &plan[plan[monster].profile];
    let actions = || profile.kit.actions.iter().map(|ladder| ladder[0]);
    let is_plain_attack = |id: MoveId| matches!(&*plan[id].ops, [Op::Attack(attack)] if attack.riders.is_empty());
    let is_covered =
        |id| actions().any(|other| plan[other].steps().any(|step| step.options.of(profile).contains(&id)));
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
                if plan[what].ops.iter().all(|op| matches!(op, Op::Separate | Op::Gain(..))) {
                    shown.push(what);
                }
            }
            Event::Damage { source, dealt, .. } if source == monster && dealt > 0.0 => shown.append(&mut under_way),
            Event::Gained { status, .. } if status != plan.dodging => shown.append(&mut under_way),
            Event::Healed { .. } | Event::Summoned { .. } | Event::Vanished(_) | Event::Dropped(_) | Event::Died(_) => {
                shown.append(&mut under_way);
            }
            _ => {}
        }
    }
    shown
}

fn never_shown(monster: &Arc<Creature>) -> Vec<Action> {
    let mut missing = None;
    for party in Party::ALL {
        let plan = party.meet(monster);
        let seat = (plan.sides[Side::Monsters as usize] & plan.principals).first().unwrap();
        let missing = missing.get_or_insert_with(|| to_be_shown(&plan, seat));
        let ai = Ai::new(&plan);
        let mut fight = Fight::new(&plan, &ai, SeededDice::new(&plan), Vec::new());
        for index in 0..FIGHTS_A_PARTY {
            if missing.is_empty() {
                return Vec::new();
            }
            fight.dice.start_fight(7, index);
            fight.begin();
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
    let monsters: Vec<_> = catalog().creatures.iter().filter(|it| it.side == Side::Monsters).collect();
    assert!(monsters.len() >= 317);
    let unused = monsters.iter().map(|monster| (monster.name(), never_shown(monster)));
    let unused: Vec<_> = unused.filter(|(_, actions)| !actions.is_empty()).map(|it| format!("{it:?}")).collect();
    assert!(unused.is_empty(), "never shown:\n{}", unused.join("\n"));
}
