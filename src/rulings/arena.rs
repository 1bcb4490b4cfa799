//! The fixture: lines creatures up and plays them a turn at a time.
//!
//! Heroes act before monsters, each side in the order given. A creature without orders waits.
//! The rolls given for a turn also cover the turns that lead up to it, and must all be used.

use serde_json::json;

pub use super::actor::*;
use super::script::{Deed, LoadedDice, Order, Script, WAIT, Wish};
use crate::core::ai::Ai;
use crate::core::fight::{
    Decision, Event, Fight, Fighter, Manoeuvre, Outcome, Plan, Refill, Seat, Seats, State, View, Window,
};
use crate::core::model::{DamageMode, DamageType, Encounter, Line, Score, Side, Word};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::library::bundled_content;

#[derive(Clone, Copy, Debug)]
pub enum Role {
    Hero(usize),
    Monster(usize),
    Summon(usize),
}

pub const HERO: Role = Role::Hero(0);
pub const ALLY: Role = Role::Hero(1);
pub const FOE: Role = Role::Monster(0);
pub const OTHER_FOE: Role = Role::Monster(1);
pub const PET: Role = Role::Summon(0);

pub fn duel(hero: Actor, foe: Actor) -> Arena {
    battle([hero], [foe])
}

pub fn rolled_duel(hero: Actor, foe: Actor) -> Arena {
    Arena::new(DamageMode::Rolled, [hero], [foe]).begin()
}

pub fn battle(heroes: impl Into<Vec<Actor>>, monsters: impl Into<Vec<Actor>>) -> Arena {
    Arena::new(DamageMode::Average, heroes, monsters).begin()
}

/// A guard in front, and another foe behind it.
pub fn guarded(hero: Actor, line: Line) -> Arena {
    battle([hero], [soldier(), soldier().line(line)])
}

/// Rolls of one size of die.
pub fn d(sides: u32, faces: impl IntoIterator<Item = u32>) -> Vec<(u32, u32)> {
    faces.into_iter().map(|face| (sides, face)).collect()
}

pub struct Arena {
    plan: Plan,
    script: Script,
    state: State,
    dice: LoadedDice,
    /// What happened since the last orders were given.
    pub events: Vec<Event>,
}

impl Arena {
    pub fn new(mode: DamageMode, heroes: impl Into<Vec<Actor>>, monsters: impl Into<Vec<Actor>>) -> Self {
        Self::apart(0, mode, heroes, monsters)
    }

    pub fn apart(feet: u16, mode: DamageMode, heroes: impl Into<Vec<Actor>>, monsters: impl Into<Vec<Actor>>) -> Self {
        Self::set_in(Encounter { distance: feet, ..Encounter::default() }, mode, heroes, monsters)
    }

    /// With average damage, under other rules or in a room. It has yet to begin.
    pub fn staged(
        stage: impl FnOnce(&mut Encounter),
        heroes: impl Into<Vec<Actor>>,
        monsters: impl Into<Vec<Actor>>,
    ) -> Self {
        let mut encounter = Encounter::default();
        stage(&mut encounter);
        Self::set_in(encounter, DamageMode::Average, heroes, monsters)
    }

    pub fn set_in(
        mut encounter: Encounter,
        mode: DamageMode,
        heroes: impl Into<Vec<Actor>>,
        monsters: impl Into<Vec<Actor>>,
    ) -> Self {
        for (side, actors) in [(Side::Heroes, heroes.into()), (Side::Monsters, monsters.into())] {
            for actor in actors {
                let actor = actor.can(json!({"name": WAIT, "cost": ["action"], "do": [{"remove": WAIT}]}));
                let group = encounter.add(side, actor.creature, 1);
                (group.surprised, group.staging) = (actor.surprised, actor.staging);
            }
        }
        let plan = Plan::compile(&encounter, bundled_content(), mode).unwrap();
        let script =
            Script { ai: Ai::new(&plan), orders: Default::default(), asked: Default::default(), verdicts: Vec::new() };
        Self { state: State::clone(&plan.start), plan, script, dice: LoadedDice::default(), events: Vec::new() }
    }

    pub fn begin(self) -> Self {
        let d20 = |seat: Seat| (15 - seat.index() as i32 - self.plan[self.plan[seat].profile].initiative) as u32;
        let initiative: Vec<_> = self.plan.principals.into_iter().map(d20).collect();
        self.begin_with(initiative)
    }

    pub fn begin_with(mut self, initiative: impl IntoIterator<Item = u32>) -> Self {
        self.run(d(20, initiative), |fight| fight.begin());
        self
    }

    /// Plays a whole fight in which nobody has orders.
    pub fn play_out(&mut self, initiative: [u32; 2]) -> Outcome {
        self.run(d(20, initiative), |fight| fight.play())
    }

    pub fn winning_coin_flips(mut self, who: Role) -> Self {
        self.dice.wins_coin_flips = Some(self.seat(who));
        self
    }

    /// For a trigger with no rule of use, which the AI would weigh.
    pub fn always(self, trigger: &'static str) -> Self {
        self.ruling_on(trigger, true)
    }

    pub fn never(self, trigger: &'static str) -> Self {
        self.ruling_on(trigger, false)
    }

    fn ruling_on(mut self, trigger: &'static str, taken: bool) -> Self {
        self.script.verdicts.push((self.known(trigger), taken));
        self
    }

    pub fn wounded(mut self, who: Role, hp: f32) -> Self {
        let seat = self.seat(who);
        self.state[seat].hp = hp;
        self
    }

    pub fn turn(&mut self, who: Role) -> Turn<'_> {
        let seat = self.seat(who);
        Turn { arena: self, seat, speaker: (seat, Window::Turn), orders: Vec::new() }
    }

    /// A turn with one action, which rolls these d20s.
    pub fn act<const N: usize>(&mut self, who: Role, name: &'static str, target: Role, d20s: [u32; N]) -> &Self {
        self.turn(who).uses(name, target).d20(d20s)
    }

    pub fn pass(&mut self, who: Role) -> &Self {
        self.turn(who).play()
    }

    pub fn pass_rounds(&mut self, who: Role, rounds: usize) -> &Self {
        for _ in 0..rounds {
            self.pass(who);
        }
        self
    }

    fn run<T>(
        &mut self,
        rolls: Vec<(u32, u32)>,
        play: impl FnOnce(&mut Fight<LoadedDice, Script, Vec<Event>>) -> T,
    ) -> T {
        self.dice.rolls = rolls.into();
        let mut fight = Fight::new(&self.plan, &self.script, std::mem::take(&mut self.dice), Vec::new());
        std::mem::swap(&mut fight.state, &mut self.state);
        let result = play(&mut fight);
        (self.state, self.dice, self.events) = (fight.state, fight.dice, fight.observer);
        assert!(self.dice.rolls.is_empty(), "rolls left over: {:?}\n{:#?}", self.dice.rolls, self.events);
        result
    }

    /// A misspelt name would make every denial true.
    fn known<'n>(&self, name: &'n str) -> &'n str {
        assert!(self.plan.tables.names.iter().any(|known| known == name), "nothing here is named {name}");
        name
    }

    pub fn seat(&self, who: Role) -> Seat {
        let principals = self.plan.principals;
        let (group, nth) = match who {
            Role::Hero(nth) => (self.plan.sides[Side::Heroes.index()] & principals, nth),
            Role::Monster(nth) => (self.plan.sides[Side::Monsters.index()] & principals, nth),
            Role::Summon(nth) => ((self.plan.sides[0] | self.plan.sides[1]) - principals, nth),
        };
        group.into_iter().nth(nth).expect("a role that somebody plays")
    }

    pub fn view(&self) -> View<'_> {
        View { plan: &self.plan, state: &self.state }
    }

    pub fn of(&self, who: Role) -> &Fighter {
        &self.state[self.seat(who)]
    }

    pub fn hp(&self, who: Role) -> f32 {
        self.of(who).hp
    }

    pub fn holds(&self, who: Role, status: &str) -> bool {
        let status = self.known(status);
        self.state.held_by(self.seat(who)).iter().any(|held| self.plan[self.plan[held.status].name] == status)
    }

    pub fn pool(&self, who: Role, name: &str) -> u16 {
        let seat = self.seat(who);
        let mut pools = self.plan[self.plan[seat].profile].pools.iter();
        let pool = pools.find(|&&id| self.plan[id].name == name && self.plan[id].refill != Refill::EachTurn);
        self.state.pool(seat, *pool.expect(name))
    }

    pub fn slots(&self, who: Role, level: u8) -> u16 {
        self.pool(who, &format!("Level {level} slots"))
    }

    /// Whether it had a say in the last turn played.
    pub fn could_act(&self, who: Role) -> bool {
        self.script.asked.get().contains(self.seat(who))
    }

    /// The damage that got past its defences, to two decimals.
    pub fn took(&self, who: Role) -> f32 {
        let dealt = self.events.iter().map(|event| match *event {
            Event::Damage { target, dealt, .. } if target == self.seat(who) => dealt,
            _ => 0.0,
        });
        (dealt.sum::<f32>() * 100.0).round() / 100.0
    }

    pub fn dealt(&self, kind: DamageType) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Damage { kinds, .. } if kinds.contains(kind)))
    }

    pub fn used(&self, name: &str) -> bool {
        let name = self.known(name);
        self.events
            .iter()
            .any(|event| matches!(*event, Event::Used { what, .. } if self.plan[self.plan[what].name] == name))
    }

    pub fn manoeuvred(&self, who: Role, what: Manoeuvre) -> bool {
        self.events.contains(&Event::Manoeuvre { seat: self.seat(who), what })
    }

    fn last<T>(&self, pick: impl Fn(Event) -> Option<T>) -> T {
        self.events.iter().rev().copied().find_map(pick).expect("such an event")
    }

    /// Of the last attack.
    pub fn blow(&self) -> AttackResult {
        self.last(|event| if let Event::Attack { blow, .. } = event { Some(blow) } else { None })
    }

    /// Of the last attack.
    pub fn edge(&self) -> Edge {
        self.last(|event| if let Event::Attack { edge, .. } = event { Some(edge) } else { None })
    }

    /// The score and DC of the last save.
    pub fn save(&self) -> (Score, i32) {
        self.last(|event| if let Event::Save { score, dc, .. } = event { Some((score, dc?)) } else { None })
    }
}

/// The orders for a creature's next turn. Giving the rolls plays it.
#[must_use]
pub struct Turn<'a> {
    arena: &'a mut Arena,
    seat: Seat,
    speaker: (Seat, Window),
    orders: Vec<Order>,
}

impl<'a> Turn<'a> {
    fn order(mut self, deed: Deed) -> Self {
        self.orders.push(Order { actor: self.speaker.0, window: self.speaker.1, deed });
        self
    }

    fn wish(self, deed: fn(Wish) -> Deed, name: &'static str, target: Role) -> Self {
        let wish = Wish { name: self.arena.known(name), target: self.arena.seat(target), slot: None, variant: None };
        self.order(deed(wish))
    }

    fn amend(mut self, change: impl FnOnce(&mut Wish)) -> Self {
        let Some(Order { deed: Deed::Use(wish) | Deed::Cannot(wish), .. }) = self.orders.last_mut() else {
            panic!("there is no move to amend")
        };
        change(wish);
        self
    }

    /// A move without a target of its own, such as a Multiattack, is used on its user.
    pub fn uses(self, name: &'static str, target: Role) -> Self {
        self.wish(Deed::Use, name, target)
    }

    /// Asserts that the move is illegal at this point of the turn.
    pub fn cannot(self, name: &'static str, target: Role) -> Self {
        self.wish(Deed::Cannot, name, target)
    }

    /// Aims the next step, shot or extra target.
    pub fn then(self, name: &'static str, target: Role) -> Self {
        self.wish(Deed::Aim, name, target)
    }

    /// Otherwise a spell takes the lowest slot.
    pub fn slot(self, level: u8) -> Self {
        self.amend(|wish| wish.slot = Some(level))
    }

    pub fn variant(self, feature: &'static str) -> Self {
        self.amend(|wish| wish.variant = Some(feature))
    }

    pub fn dashes(self) -> Self {
        self.order(Deed::Decide(Decision::Close))
    }

    pub fn struggles(self) -> Self {
        self.order(Deed::Decide(Decision::Escape))
    }

    pub fn dodges(self) -> Self {
        self.order(Deed::Dodge)
    }

    /// Leaves one decision to the AI, to test a rule of use.
    pub fn follows_its_habit(self) -> Self {
        self.order(Deed::AskTheAi)
    }

    /// The orders that follow are for a lair action before this turn or a legendary action after it.
    pub fn by(self, who: Role, window: Window) -> Self {
        Self { speaker: (self.arena.seat(who), window), ..self }
    }

    pub fn play(self) -> &'a Arena {
        self.rolls([])
    }

    pub fn d20(self, faces: impl IntoIterator<Item = u32>) -> &'a Arena {
        self.rolls([d(20, faces)])
    }

    pub fn rolls(self, rolls: impl IntoIterator<Item = Vec<(u32, u32)>>) -> &'a Arena {
        let Self { arena, seat, orders, .. } = self;
        // The fight borrows the script, so the turns that lead up are played apart from the one with orders.
        let (mut events, spare) = arena.run(rolls.into_iter().flatten().collect(), |fight| {
            while fight.state.order[usize::from(fight.state.field.cursor)] != seat {
                assert!(!fight.view().is_over(), "the fight is already over");
                fight.play_turn();
            }
            (std::mem::take(&mut fight.observer), std::mem::take(&mut fight.dice.rolls))
        });
        arena.script.orders.replace(orders.into());
        arena.script.asked.set(Seats::NONE);
        arena.run(spare.into(), |fight| fight.play_turn());
        events.append(&mut arena.events);
        arena.events = events;
        let unused = arena.script.orders.take();
        assert!(unused.is_empty(), "orders left over: {unused:?}");
        arena
    }
}
