//! The fixture: makes creatures, lines them up and plays them a turn at a time.
//!
//! Heroes act before monsters, each side in the order given. A creature without orders waits.
//! The rolls given for a turn also cover the turns that lead up to it, and must all be used.

use serde_json::{Value, json};

use super::script::{Deed, LoadedDice, Order, Script, WAIT, Wish};
use crate::core::ai::Ai;
use crate::core::fight::{
    Decision, Event, Fight, Fighter, Manoeuvre, Outcome, Plan, Refill, Seat, Seats, State, View, Window,
};
use crate::core::model::{
    Condition, Creature, CreatureType, DamageMode, DamageType, Edition, Encounter, FeatureUse, Line, Recipe, Score,
    Side, Staging, Word,
};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::library::{builder, bundled_content, catalog, catalog_of};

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

#[derive(Clone)]
pub struct Actor {
    creature: Creature,
    surprised: bool,
    staging: Staging,
}

/// A level 5 humanoid with AC 15, 200 hit points, proficiency +3 and no modifiers.
/// It hits another on a 10: its Sword for 1d8 + 3 (7.5), its Bow for 1d6 + 3 (6.5).
pub fn soldier() -> Actor {
    let blank = Creature::blank("Soldier", Side::Heroes);
    let creature = Creature { level: 5.0, ac: 15, hp: 200, proficiency: 3, ..blank };
    Actor { creature, surprised: false, staging: Staging::default() }
        .weapon("Sword", None, &[("1d8+3", "slashing")])
        .weapon("Bow", Some(80), &[("1d6+3", "piercing")])
}

/// A soldier with two slots of each level, DC 15 and a +4 modifier. Its spells hit a soldier on an 8.
pub fn caster(spells: &[&str]) -> Actor {
    soldier().edit(|it| {
        (it.casting.dc, it.casting.modifier, it.casting.slots) = (15, 4, [2; 9]);
        it.casting.spells = spells.iter().map(|&name| name.into()).collect();
    })
}

pub fn bundled(name: &str) -> Actor {
    Actor {
        creature: Creature::clone(crate::library::bundled_creature(name).or(catalog().creature(name)).expect(name)),
        surprised: false,
        staging: Staging::default(),
    }
}

/// A built hero, such as "Fighter 7" or "Fighter 7 (2024)", after some choices.
pub fn hero(classes: &str, choose: impl FnOnce(&mut Recipe)) -> Actor {
    let (classes, edition) = Edition::split_off(classes);
    let edition = edition.unwrap_or_default();
    let classes = builder::read_classes(classes, bundled_content().on_offer(edition)).expect(classes);
    let mut recipe = Recipe { classes, ..Recipe::default() };
    choose(&mut recipe);
    let creature = builder::build(recipe, edition).unwrap();
    assert_eq!(builder::unknowns(&creature), []);
    Actor { creature, surprised: false, staging: Staging::default() }
}

impl Actor {
    /// The edition that its names mean.
    pub fn edition(self, edition: Edition) -> Self {
        self.edit(|it| it.rules = edition)
    }

    pub fn edit(mut self, change: impl FnOnce(&mut Creature)) -> Self {
        change(&mut self.creature);
        self
    }

    pub fn with(self, feature: &str) -> Self {
        assert!(catalog_of(&self.creature).feature(feature).is_some(), "there is no feature named {feature}");
        self.edit(|it| it.features.push(FeatureUse::new(feature)))
    }

    /// Sets a number of the feature that was added last.
    pub fn number(self, name: &str, formula: &str) -> Self {
        self.edit(|it| it.features.last_mut().unwrap().with.extend([(name.into(), formula.parse().unwrap())]))
    }

    pub fn level(self, level: u8) -> Self {
        self.edit(|it| it.level = level.into())
    }

    pub fn hp(self, hp: u32) -> Self {
        self.edit(|it| it.hp = hp)
    }

    pub fn score(self, score: Score, value: u8) -> Self {
        self.edit(|it| it.scores.0[score.index()] = value)
    }

    pub fn kind(self, kind: CreatureType) -> Self {
        self.edit(|it| it.kind = Some(kind))
    }

    pub fn line(self, line: Line) -> Self {
        self.edit(|it| it.line = line)
    }

    pub fn surprised(self) -> Self {
        Self { surprised: true, ..self }
    }

    pub fn staged(mut self, stage: impl FnOnce(&mut Staging)) -> Self {
        stage(&mut self.staging);
        self
    }

    pub fn can(self, ability: Value) -> Self {
        self.edit(|it| it.abilities.push(serde_json::from_value(ability).unwrap()))
    }

    fn action(self, name: &str, range: Option<u16>, effect: Value) -> Self {
        self.can(json!({"name": name, "cost": ["action"], "target": {"who": "enemy", "range": range}, "do": [effect]}))
    }

    /// An attack at +5, with an amount and a type for each part of its damage.
    pub fn weapon(self, name: &str, range: Option<u16>, parts: &[(&str, &str)]) -> Self {
        let hit: Vec<_> =
            parts.iter().map(|(amount, kind)| json!({"damage": {"amount": amount, "type": kind}})).collect();
        self.action(name, range, json!({"attack": {"bonus": 5, "hit": hit}}))
    }

    /// Adds "Twice", which makes two weapon attacks.
    pub fn attacks_twice(self) -> Self {
        self.can(json!({"name": "Twice", "cost": ["action"], "do": [{"use": {"times": 2}}]}))
    }

    /// Adds "Zap", which deals damage without a roll.
    pub fn zaps(self, amount: u32, kind: DamageType) -> Self {
        self.action("Zap", Some(120), json!({"damage": {"amount": amount, "type": kind}}))
    }

    /// Adds "Curse", which imposes a condition without a roll or an end.
    pub fn curses(self, condition: Condition) -> Self {
        self.action("Curse", Some(120), json!({"apply": {"conditions": [condition]}}))
    }

    /// Adds "Trap": a DC 15 save for half of 20 force damage, which is not magic.
    pub fn traps(self, score: Score) -> Self {
        let fail = json!([{"damage": {"amount": 20, "type": "force"}}]);
        self.action("Trap", Some(120), json!({"save": {"of": score, "dc": 15, "half": true, "fail": fail}}))
    }
}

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
