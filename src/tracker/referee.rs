//! Stands in for the fight's dice and tactics while one command runs, with the answers that people have given.
//!
//! A question that has no answer is noted, and the command runs on with a harmless one, so that the saves of everyone
//! in an area can be asked at once. Such a run is thrown away.

use std::cell::RefCell;

use super::compiled::Compiled;
use super::prompt::{Answer, Die, Given, Prompt, Prompting, Topic};
use super::roller::Roller;
use crate::core::fight::{
    Choice, Command, D20, D20Test, Decision, Deed, Dice, Economy, Event, Fight, Move, MoveId, Observer, Offer, Op,
    Plan, Purpose, Seat, Seats, State, Sum, Tactics, View, Window,
};
use crate::core::model::{Occasion, Side, Tag, Who};
use crate::dice::Amount;

/// Faces for a d20 whose own face was not given. They are neither a fumble nor anyone's critical hit.
const PLAIN_FACES: (i32, i32) = (2, 17);

pub(super) struct Referee<'a> {
    compiled: &'a Compiled,
    /// The command under way. Without one, as when the turn passes, nothing may wait for an answer.
    prompt: Option<&'a Prompt>,
    prompting: Prompting,
    luck: u64,
    dice: RefCell<&'a mut Roller>,
    notes: RefCell<Notes>,
}

/// What came of one run.
#[derive(Default)]
pub(super) struct Notes {
    pub events: Vec<Event>,
    pub asked: Vec<Asking>,
    pub postponed: Vec<Command>,
    /// What the tactics decided, each with the number of events before it.
    pub decisions: Vec<(usize, Decision)>,
    /// Damage that has been rolled, by the move behind it.
    pub damage: Vec<(Option<MoveId>, f32)>,
    pub rolls: Vec<Die>,
    unused_rolls: Vec<Die>,
    unused_answers: Vec<Given>,
    /// The dice since the last d20 or the last total, and what they came to without their constants.
    sums: Vec<(Purpose, Option<MoveId>, Amount, f32)>,
    slot: Option<u8>,
}

/// A question that was put, whether or not it had an answer.
pub(super) struct Asking {
    pub seat: Seat,
    pub topic: Topic,
    pub about: About,
    pub is_answered: bool,
    /// How many events came before it.
    pub events: usize,
}

pub(super) enum About {
    /// With the dice among its bonus.
    D20(D20Test, Vec<(Option<MoveId>, Amount, f32)>),
    Total(Option<MoveId>, Amount),
    Offer {
        what: MoveId,
        subject: Seat,
        cause: Option<MoveId>,
        roll: (i32, i32),
        damage: f32,
        slots: Vec<u8>,
    },
    Target(MoveId, Seats),
    Summons(MoveId),
    /// The command says it all.
    Command,
}

pub(super) type RefereedFight<'a, 'b> = Fight<'b, &'b Referee<'a>, Referee<'a>, &'b Referee<'a>>;

impl<'a> Referee<'a> {
    pub fn new(compiled: &'a Compiled, prompt: Option<&'a Prompt>, prompting: Prompting, dice: &'a mut Roller) -> Self {
        let (unused_rolls, unused_answers) =
            prompt.map(|it| (it.rolls.clone(), it.answers.clone())).unwrap_or_default();
        let notes = Notes { rolls: unused_rolls.clone(), unused_rolls, unused_answers, ..Notes::default() };
        let luck = prompt.map_or_else(|| dice.luck(), |prompt| prompt.luck);
        Self { compiled, prompt, prompting, luck, dice: dice.into(), notes: notes.into() }
    }

    pub fn run(self, state: State, play: impl FnOnce(&mut RefereedFight<'a, '_>)) -> (State, Notes) {
        let mut fight = Fight::resume(&self.compiled.plan, state, &self, &self, &self);
        play(&mut fight);
        (fight.state, self.notes.take())
    }

    /// Runs the prompt's command.
    pub fn attempt(self, state: State) -> (State, Notes) {
        let command = self.prompt.map(|prompt| &prompt.command).filter(|command| self.is_wanted(command));
        self.run(state, |fight| command.into_iter().for_each(|command| fight.apply(command)))
    }

    /// Some commands were only opportunities, which the game master may pass up.
    fn is_wanted(&self, command: &Command) -> bool {
        let topic = match command.deed {
            Deed::Act(Window::Lair) => Topic::Lair,
            Deed::Act(_) => Topic::Legendary,
            Deed::OpportunityAttack { .. } => Topic::OpportunityAttack,
            Deed::Flee => Topic::Flight,
            _ => return true,
        };
        let Some(seat) = self.plan().seat_of(command.who) else { return false };
        match self.ask(seat, topic, true, About::Command) {
            Some(Answer::Roll) => true,
            // The game master picks a legendary or lair action by playing it, so a yes only closes the prompt.
            Some(Answer::Yes) => !matches!(command.deed, Deed::Act(_)),
            _ => false,
        }
    }

    fn plan(&self) -> &'a Plan {
        &self.compiled.plan
    }

    /// `None` if the question stays open.
    fn ask(&self, seat: Seat, topic: Topic, is_for_people: bool, about: About) -> Option<Answer> {
        let (id, mut notes) = (self.plan()[seat].id, self.notes.borrow_mut());
        let place = notes.unused_answers.iter().position(|Given(who, asked, _)| (*who, asked) == (id, &topic));
        let given = place.map(|place| notes.unused_answers.remove(place).2);
        if !is_for_people || self.prompt.is_none() || self.prompting == Prompting::None {
            return given.or(Some(Answer::Roll));
        }
        let events = notes.events.len();
        notes.asked.push(Asking { seat, topic, about, is_answered: given.is_some(), events });
        given
    }

    fn is_a_player(&self, seat: Seat) -> bool {
        self.plan()[seat].side == Side::Heroes && self.plan().party.contains(seat)
    }

    /// Whether people make a creature's recharges and its saves to keep or end something.
    fn asks_upkeep_of(&self, seat: Seat) -> bool {
        self.prompting == Prompting::All || self.is_a_player(seat)
    }

    /// The deed under way, if it is this creature's.
    fn deed_of(&self, seat: Seat) -> Option<&'a Deed> {
        self.prompt.map(|prompt| &prompt.command).filter(|it| it.who == self.plan()[seat].id).map(|it| &it.deed)
    }

    fn rolls_its_own(&self, seat: Seat) -> bool {
        use Deed::*;
        let is_upkeep = matches!(self.deed_of(seat), Some(KeepConcentration { .. } | DeathSave | Trigger { .. }));
        self.is_a_player(seat) || is_upkeep && self.asks_upkeep_of(seat)
    }

    /// Whether someone should be asked about an optional trigger. Nobody declines what keeps them standing.
    fn is_offered(&self, seat: Seat, what: &Move) -> bool {
        let is_a_choice = if self.is_a_player(seat) {
            Some(Occasion::WouldDrop) != what.on
        } else {
            Some(Occasion::WouldFail) == what.on
        };
        what.optional && !what.routine && (what.economy == Economy::Reaction || is_a_choice)
    }

    fn should_wait(&self, seat: Seat, what: &Move) -> bool {
        let has = |wanted: fn(&Op) -> bool| Op::any(&what.ops, &wanted);
        let (calls_for_a_save, heals) = (has(|op| matches!(op, Op::Save(_))), has(|op| matches!(op, Op::Heal(_))));
        let is_on_a_turn = !matches!(what.on, Some(Occasion::Damaged | Occasion::Dropped));
        let is_an_aura = calls_for_a_save && !has(|op| matches!(op, Op::End));
        let follows_one_that_waits = || {
            let is_its_trigger =
                |it: &Command| it.who == self.plan()[seat].id && matches!(it.deed, Deed::Trigger { .. });
            self.notes.borrow().postponed.last().is_some_and(is_its_trigger)
        };
        self.is_offered(seat, what)
            || what.aim.is_area() && what.aim.who != Who::Summons
            || is_on_a_turn && (what.tags.contains(Tag::Damaging) || is_an_aura)
            || is_on_a_turn && (calls_for_a_save || heals) && self.asks_upkeep_of(seat)
            || is_on_a_turn && what.kills_outright() && follows_one_that_waits()
    }

    /// Whether a trigger that was postponed, and that its creature has no say in, takes effect.
    fn confirms(&self, Offer { what, scene }: &Offer) -> bool {
        let saver = if what.aim.who == Who::Me { scene.user } else { scene.target.unwrap_or(scene.user) };
        // The save's own question is enough, as any prompt can be dismissed.
        let asks_anyway =
            matches!(what.ops.first(), Some(Op::Save(_))) && !what.aim.is_area() && self.rolls_its_own(saver);
        let topic = if matches!(*what.ops, [Op::Heal(_)]) { Topic::Regeneration } else { Topic::Effect };
        // While it is open, it runs on to find whom it would catch.
        self.ask(scene.user, topic, !asks_anyway, About::Command) != Some(Answer::No)
    }
}

impl Observer for &Referee<'_> {
    fn see(&mut self, event: Event) {
        self.notes.borrow_mut().events.push(event);
    }
}

impl Dice for &Referee<'_> {
    fn roll(&mut self, roller: Seat, sides: u32, purpose: Purpose) -> u32 {
        if purpose == Purpose::Recharge {
            let is_postponed = matches!(self.deed_of(roller), Some(Deed::Recharge(_)));
            match self.ask(roller, Topic::Recharge, is_postponed, About::Command) {
                Some(Answer::Roll) => {}
                Some(Answer::Yes) => return sides,
                _ => return 0,
            }
        }
        let (id, mut notes) = (self.plan()[roller].id, self.notes.borrow_mut());
        let is_the_same = |&Die(who, what_for, size, _): &Die| (who, what_for, size) == (id, purpose, sides);
        match notes.unused_rolls.iter().position(is_the_same) {
            Some(place) => notes.unused_rolls.remove(place).3.clamp(1, sides),
            None => notes.rolls.push_mut(Die(id, purpose, sides, self.dice.borrow_mut().die(sides))).3,
        }
    }

    /// It is the same each time, so that an answer does not change whom an area catches.
    fn luck(&mut self, roller: Seat) -> u64 {
        crate::core::fight::steady_luck(self.luck, self.plan()[roller].id)
    }

    fn d20(&mut self, test: &D20Test) -> D20 {
        let topic = match test.purpose {
            Purpose::Attack => Topic::Attack,
            Purpose::Save => Topic::Save,
            Purpose::Concentration => Topic::Concentration,
            Purpose::DeathSave => Topic::DeathSave,
            Purpose::Check => Topic::Check,
            _ => return test.roll(self),
        };
        let is_its_own_attack = topic == Topic::Attack && self.deed_of(test.roller).is_some();
        let edge = self.prompt.and_then(|prompt| prompt.edge).filter(|_| is_its_own_attack);
        let test = &D20Test { edge: edge.unwrap_or(test.edge), ..*test };
        let modifiers = self.notes.borrow_mut().take_sums(Purpose::Modifier);
        let ruled = |total| D20 { face: PLAIN_FACES.0 as u8, total, is_ruled: true };
        let is_a_save = topic == Topic::Save;
        match self.ask(test.roller, topic, self.rolls_its_own(test.roller), About::D20(*test, modifiers)) {
            // An open save must not drop a caster whose Bless is on those who save next.
            None if is_a_save => ruled(test.goal),
            Some(Answer::Yes) => ruled(test.goal),
            Some(Answer::No) | None => ruled(test.goal - 1),
            Some(Answer::Die(face)) => test.showing(face),
            Some(Answer::Total(total)) => {
                let face = total.saturating_sub(test.bonus).clamp(PLAIN_FACES.0, PLAIN_FACES.1) as u8;
                D20 { face, total, is_ruled: false }
            }
            Some(_) => test.roll(self),
        }
    }

    fn sum(&mut self, sum: &Sum) -> f32 {
        let total = sum.roll(self);
        if !sum.amount.dice.is_empty() {
            let dice = Amount { constant: 0.0, ..sum.amount.clone() };
            self.notes.borrow_mut().sums.push((sum.purpose, sum.cause, dice, total - sum.amount.constant));
        }
        total
    }

    /// Hit points are whole at the table, so damage that is written as a bare mean rounds down.
    fn settle(&mut self, roller: Seat, purpose: Purpose, cause: Option<MoveId>, rolled: f32) -> f32 {
        let (mut amount, rolled) = (Amount::from(rolled.floor()), rolled.floor());
        for (_, dice, faces) in self.notes.borrow_mut().take_sums(purpose) {
            amount.dice.extend(dice.dice);
            amount.constant -= faces;
        }
        let topic = if purpose == Purpose::Healing { Topic::Healing } else { Topic::Damage };
        let is_for_people = self.is_a_player(roller) && !amount.dice.is_empty();
        let total = match self.ask(roller, topic, is_for_people, About::Total(cause, amount)) {
            Some(Answer::Total(total)) => total.max(0) as f32,
            _ => rolled,
        };
        self.notes.borrow_mut().damage.extend((purpose == Purpose::Damage).then_some((cause, total)));
        total
    }

    fn pick(&mut self, roller: Seat, cause: MoveId, packs: usize) -> usize {
        let is_named = matches!(self.deed_of(roller), Some(Deed::Use(_)));
        match self.ask(roller, Topic::Summons, is_named, About::Summons(cause)) {
            Some(Answer::Pack(nth)) => nth.min(packs - 1),
            _ => self.roll(roller, packs as u32, Purpose::Other) as usize - 1,
        }
    }
}

impl Tactics for Referee<'_> {
    fn choose(&self, view: View, actor: Seat, window: Window, dice: &mut impl Dice) -> Option<Decision> {
        let mut decision = self.compiled.ai().choose(view, actor, window, dice)?;
        if let Decision::Use(best) = decision
            && view.plan[best.what].economy == Economy::Action
            && !view.state.field.turn.used_action
            && let Some(idea @ 1..) = self.prompt.map(|prompt| prompt.idea)
        {
            let is_another = |it: &Decision| !matches!(it, Decision::Use(it) if view.plan[it.what].name == view.plan[best.what].name);
            let others = self.compiled.ai().alternatives(view, actor, window, dice.luck(actor)).into_iter();
            let ideas = Vec::from_iter([decision].into_iter().chain(others.map(|it| it.decision).filter(is_another)));
            decision = ideas[idea % ideas.len()];
        }
        let mut notes = self.notes.borrow_mut();
        let events = notes.events.len();
        notes.decisions.push((events, decision));
        Some(decision)
    }

    fn aim(&self, view: View, actor: Seat, options: &[MoveId], among: Seats, dice: &mut impl Dice) -> Option<Choice> {
        let what = &view.plan[*options.first()?];
        let is_named = matches!(self.deed_of(actor), Some(Deed::Use(_))) && what.on.is_none() && among.is_several();
        if !is_named {
            return self.compiled.ai().aim(view, actor, options, among, dice);
        }
        let is_hostile = what.aim.who == Who::Enemy;
        let candidates =
            among & if is_hostile { view.enemies(actor) & view.state.field.up } else { view.targets(actor, what) };
        let is_for_people = !what.aim.is_area() && candidates.is_several();
        let target = match self.ask(actor, Topic::Target, is_for_people, About::Target(what.id, candidates))? {
            Answer::On(named) => view.plan.seat_of(*named.first()?)?,
            Answer::No => return None,
            _ => {
                let chosen = self.compiled.ai().aim(view, actor, options, among, dice);
                return chosen
                    .or_else(|| Some(Choice::new(what.id, (view.targets(actor, what) & candidates).first()?)));
            }
        };
        Some(Choice::new(what.id, target))
    }

    fn keep_at(&self, view: View, actor: Seat, options: &[MoveId], foe: Seat) -> Option<MoveId> {
        self.compiled.ai().keep_at(view, actor, options, foe)
    }

    fn accept(&self, view: View, offer: &Offer) -> bool {
        let (user, Offer { what, scene }) = (offer.scene.user, offer);
        if !what.optional {
            return self.confirms(offer);
        }
        let is_offered = self.is_offered(user, what);
        if is_offered && self.is_a_player(user) && self.prompt.is_none() && self.prompting != Prompting::None {
            return false;
        }
        let is_advised = || self.compiled.ai().accept(view, offer);
        // A monster is not asked about a Shield or a Parry that would not turn the blow.
        if !is_offered || !self.is_a_player(user) && what.on == Some(Occasion::WouldBeHit) && !view.could_turn(offer) {
            return is_advised();
        }
        let castings = view.profile(user).moveset.triggers().find(|trigger| trigger.castings.contains(&what.id));
        let affordable = castings
            .iter()
            .flat_map(|it| &it.castings)
            .map(|&id| &view.plan[id])
            .filter(|it| view.can_afford(user, it));
        let (moment, slots) = (scene.moment, affordable.filter_map(|it| it.slot_level(&view.plan.tables)).collect());
        let (roll, damage) = ((moment.total, moment.goal), moment.damage.total());
        let about = About::Offer { what: what.id, subject: scene.subject, cause: moment.cause, roll, damage, slots };
        match self.ask(user, Topic::Offer(view.plan[what.name].clone()), true, about) {
            Some(Answer::Roll) => is_advised(),
            Some(Answer::Slot(level)) => {
                self.notes.borrow_mut().slot = Some(level);
                true
            }
            answer => answer == Some(Answer::Yes),
        }
    }

    fn starts_in_the_air(&self, view: View, seat: Seat) -> bool {
        self.compiled.ai().starts_in_the_air(view, seat)
    }

    fn pay_with(&self, castings: &[MoveId], usual: MoveId) -> MoveId {
        let (plan, slot) = (self.plan(), self.notes.borrow_mut().slot.take());
        castings
            .iter()
            .copied()
            .find(|&id| slot.is_some() && plan[id].slot_level(&plan.tables) == slot)
            .unwrap_or(usual)
    }

    fn postpones(&self, view: View, command: impl FnOnce() -> Command) -> bool {
        if self.prompting == Prompting::None {
            return false;
        }
        let command = command();
        let waits = view.plan.seat_of(command.who).is_some_and(|seat| match &command.deed {
            Deed::KeepConcentration { .. } | Deed::DeathSave | Deed::Recharge(_) => self.asks_upkeep_of(seat),
            Deed::Trigger { what, .. } => view.move_named(seat, what).is_some_and(|what| self.should_wait(seat, what)),
            _ => true,
        });
        self.notes.borrow_mut().postponed.extend(waits.then_some(command));
        waits
    }
}

impl Notes {
    fn take_sums(&mut self, purpose: Purpose) -> Vec<(Option<MoveId>, Amount, f32)> {
        let taken = self.sums.extract_if(.., |sum| sum.0 == purpose);
        taken.map(|(_, cause, dice, faces)| (cause, dice, faces)).collect()
    }

    pub fn first_open(&self) -> Option<&Asking> {
        self.asked.iter().find(|it| !it.is_answered)
    }
}
