//! What each move can be expected to do to each kind of creature.

use crate::core::fight::{Economy, Kit, Move, MoveId, NameId, Op, Plan, Profile, ProfileId};
use crate::core::model::{Quality, Side, Who, Word};
use crate::core::rules::d20::Edges;
use crate::core::rules::lesser;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Outlook {
    /// The chance that it lands, by [`Edges`].
    pub chance: [f32; 4],
    /// Its damage if it lands, and if it does not.
    pub landed: f32,
    pub otherwise: f32,
    pub healing: f32,
    pub temp_hp: f32,
    pub lasting: Lasting,
    /// The status by which this damage stops its target regenerating.
    pub sears: Option<NameId>,
    /// It kills outright.
    pub slays: bool,
    /// What removing the target is worth.
    pub stake: f32,
}

/// The worth of what outlasts the move, to the side that uses it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lasting {
    pub at_once: f32,
    pub per_round: f32,
    pub rounds: f32,
    pub needs_concentration: bool,
    /// It takes a foe out only while that foe is left alone.
    pub sets_aside: bool,
    /// A status that is of no use to a creature that holds it already.
    pub status: Option<NameId>,
}

impl Outlook {
    pub fn chance_with(&self, edges: Edges) -> f32 {
        self.chance[edges.index()]
    }

    pub fn hit(&self) -> Hit {
        Hit {
            chance: self.chance,
            landed: self.landed,
            otherwise: self.otherwise,
            stake: self.stake,
            healing: self.healing,
        }
    }

    pub fn damage(&self, edges: Edges, cap: f32) -> f32 {
        self.hit().damage(edges, cap)
    }

    pub fn mean_damage(&self) -> f32 {
        self.damage(Edges::NONE, f32::INFINITY)
    }
}

/// An outlook's plain figures, in half a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Hit {
    chance: [f32; 4],
    landed: f32,
    otherwise: f32,
    pub stake: f32,
    pub healing: f32,
}

impl Hit {
    #[inline(always)]
    pub fn damage(&self, edges: Edges, cap: f32) -> f32 {
        let otherwise = lesser(self.otherwise, cap);
        otherwise + self.chance[edges.index()] * (lesser(self.landed, cap) - otherwise)
    }
}

pub struct Outlooks {
    /// A row for each move, with a column for each profile.
    pub rows: Vec<Box<[Outlook]>>,
    /// By move, whose it is.
    pub owners: Vec<Option<ProfileId>>,
    /// By profile: its damage a round, and its attacks a round.
    pub threats: Vec<f32>,
    pub attacks: Vec<f32>,
    /// By side: the profile of each creature that starts the fight.
    pub rosters: [Vec<ProfileId>; 2],
}

/// The rounds of its damage that removing a creature is taken to save.
pub const HORIZON: f32 = 3.0;
/// What a healer's best cure adds to its threat, for each hit point.
const HEALING: f32 = 0.6;
/// Even a harmless creature has to be beaten.
const LEAST_THREAT: f32 = 0.5;
/// The share of rounds in which a limited action stands in for the usual one.
const LIMITED_SHARE: f32 = 0.4;
/// The share of its worth that is left to felling a creature that gets up again. It is best left for last.
const RISING_SHARE: f32 = 0.02;

impl Outlooks {
    pub fn new(plan: &Plan) -> Self {
        let tables = &plan.tables;
        let roster = |side: Side| {
            (plan.sides[side.index()] & plan.principals).into_iter().map(|seat| plan[seat].profile).collect()
        };
        let mut outlooks = Self {
            rows: vec![vec![Outlook::default(); tables.profiles.len()].into(); tables.moves.len()],
            owners: vec![None; tables.moves.len()],
            threats: Vec::new(),
            attacks: tables.profiles.iter().map(|profile| attacks_a_round(plan, profile)).collect(),
            rosters: [roster(Side::Heroes), roster(Side::Monsters)],
        };
        for (index, profile) in tables.profiles.iter().enumerate() {
            outlooks.claim_kit(plan, &profile.kit, ProfileId::new(index));
        }
        outlooks.fill(plan, |outlooks, cell| outlooks.estimate(plan, cell));
        outlooks.threats = tables.profiles.iter().map(|profile| outlooks.threat_of(plan, profile)).collect();
        let stakes: Vec<_> =
            (0..tables.profiles.len()).map(|index| outlooks.stake_in(plan, ProfileId::new(index))).collect();
        outlooks.fill(plan, |outlooks, cell| {
            let (lasting, known) = (outlooks.lasting(plan, cell), outlooks.get(cell.what, cell.target));
            Outlook { lasting, stake: stakes[cell.target.index()], ..*known }
        });
        outlooks
    }

    fn claim_kit(&mut self, plan: &Plan, kit: &Kit, owner: ProfileId) {
        for &id in kit.actions.iter().chain(kit.triggers().map(|trigger| &trigger.ladder)).flatten() {
            self.owners[id.index()] = Some(owner);
            self.claim_ops(plan, &plan[id].ops, owner);
        }
    }

    fn claim_ops(&mut self, plan: &Plan, ops: &[Op], owner: ProfileId) {
        for op in ops {
            if let Op::Apply(status) = op {
                self.claim_kit(plan, &plan[*status].kit, owner);
            }
            op.branches().for_each(|ops| self.claim_ops(plan, ops, owner));
        }
    }

    /// Moves come after those they use, so a cell can build on earlier rows.
    fn fill(&mut self, plan: &Plan, work_out: impl Fn(&Self, Cell) -> Outlook) {
        let sides_can_change = plan.tables.statuses.iter().any(|it| it.standing.qualities.contains(Quality::Turncoat));
        for what in (0..self.owners.len()).map(MoveId::new) {
            let Some(owner) = self.owners[what.index()] else { continue };
            for target in (0..plan.tables.profiles.len()).map(ProfileId::new) {
                let is_friend = plan[target].side == plan[owner].side;
                let can_affect = match plan[what].aim.who {
                    Who::Enemy | Who::Engaged => !is_friend || sides_can_change,
                    Who::Ally | Who::OtherAlly | Who::DeadAlly | Who::Summons => is_friend,
                    Who::Me | Who::Other => true,
                };
                if can_affect {
                    self.rows[what.index()][target.index()] = work_out(self, Cell { what, owner, target });
                }
            }
        }
    }

    pub fn get(&self, what: MoveId, target: ProfileId) -> &Outlook {
        &self.row(what)[target.index()]
    }

    /// A move's outlooks, by profile.
    pub fn row(&self, what: MoveId) -> &[Outlook] {
        &self.rows[what.index()]
    }

    pub fn foes(&self, side: Side) -> &[ProfileId] {
        &self.rosters[side.opposite().index()]
    }

    pub fn side_threat(&self, side: Side) -> f32 {
        self.rosters[side.index()].iter().map(|profile| self.threats[profile.index()]).sum()
    }

    /// All the damage of one use by `user`, against the enemies that the fight starts with.
    pub fn typical_damage(&self, plan: &Plan, id: MoveId, user: &Profile) -> f32 {
        let (what, foes) = (&plan[id], self.foes(user.side));
        let each = foes.iter().map(|&foe| self.get(id, foe).mean_damage()).sum::<f32>() / foes.len() as f32;
        let steps = what.steps().map(|step| {
            let options = step.options.of(user).iter().map(|&option| self.typical_damage(plan, option, user));
            f32::from(step.times) * options.fold(0.0, f32::max)
        });
        each * reach_of(what, foes.len()) + steps.sum::<f32>()
    }

    /// What removing a creature saves: its damage, and what it would have healed.
    fn stake_in(&self, plan: &Plan, id: ProfileId) -> f32 {
        let kit = &plan[id].kit;
        let for_others = kit.actions.iter().map(|ladder| ladder[0]).filter(|&what| plan[what].aim.who == Who::Ally);
        let healing = for_others.map(|what| self.get(what, id).healing).fold(0.0, f32::max);
        let threat = self.threats[id.index()];
        let share = if self.always_rises(plan, id) { RISING_SHARE } else { 1.0 };
        share * 0.5 * HORIZON * (threat + lesser(HEALING * healing, threat))
    }

    /// Whether it gets up after every fall, since no foe can stop it regenerating.
    fn always_rises(&self, plan: &Plan, id: ProfileId) -> bool {
        let is_foes = |owner: &Option<ProfileId>| owner.is_some_and(|owner| plan[owner].side != plan[id].side);
        let mut foes_moves = self.rows.iter().zip(&self.owners).filter(|(_, owner)| is_foes(owner));
        plan[id].kit.outlasts_zero(&plan.tables) && foes_moves.all(|(row, _)| row[id.index()].sears.is_none())
    }

    fn threat_of(&self, plan: &Plan, profile: &Profile) -> f32 {
        let best = |economy: Economy, limited: bool| {
            let moves = profile.kit.actions.iter().flatten().filter(|&&id| plan[id].economy == economy);
            let moves = moves.filter(|&&id| limited || plan[id].spends.is_empty());
            moves.map(|&id| self.typical_damage(plan, id, profile)).fold(0.0, f32::max)
        };
        let blended = |economy| (1.0 - LIMITED_SHARE) * best(economy, false) + LIMITED_SHARE * best(economy, true);
        let others = 2.0 * best(Economy::Legendary, true) + best(Economy::Lair, true);
        (blended(Economy::Action) + blended(Economy::Bonus) + others).max(LEAST_THREAT)
    }
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub what: MoveId,
    pub owner: ProfileId,
    pub target: ProfileId,
}

/// How many times a move lands its effects, with this many enemies about.
pub fn reach_of(what: &Move, enemies: usize) -> f32 {
    let targets = what.aim.caught.unwrap_or(if what.aim.who == Who::Engaged { 1.5 } else { what.aim.count.into() });
    targets.min(enemies as f32) * f32::from(what.aim.shots)
}

fn attacks_a_round(plan: &Plan, profile: &Profile) -> f32 {
    let at_will = profile.kit.actions.iter().map(|ladder| &plan[ladder[0]]).filter(|what| what.spends.is_empty());
    let attacks =
        at_will.map(|what| what.steps().map(|step| u32::from(step.times)).sum::<u32>().max(what.aim.shots.into()));
    attacks.max().unwrap_or(1) as f32
}
