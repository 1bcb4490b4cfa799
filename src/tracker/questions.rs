//! Puts into words what a run of a command left open.

use super::game::Game;
use super::prompt::{Answer, Prompt, Question, Topic};
use super::referee::{About, Asking, Notes};
use crate::core::fight::{
    Command, D20Test, Deed, Event, MoveId, Op, Plan, ProfileId, Refill, SaveOp, Seat, State, Tweak, View,
};
use crate::core::model::{Occasion, Word};
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;
use crate::dice::Amount;
use crate::text::{counted, figures, join_with, log};

/// One run that stopped short of an answer.
pub(super) struct Run<'a> {
    /// As it stood before the run.
    pub before: View<'a>,
    pub after: &'a State,
    pub notes: &'a Notes,
    pub command: &'a Command,
    pub names: &'a [String],
}

impl Game {
    /// By seat. An empty seat for a summoned creature has a word to go by until one comes.
    pub(super) fn seat_names(&self) -> Vec<String> {
        let plan = &self.compiled.plan;
        let mut names = vec!["a summoned creature".to_owned(); plan.seats.len()];
        self.order().iter().for_each(|it| names[self.seat(it).index()].clone_from(&it.name));
        names
    }
}

impl Run<'_> {
    /// The prompt with its questions, unless none is open.
    pub fn asking(&self, prompt: &Prompt) -> Option<Prompt> {
        let first = self.notes.first_open().filter(|first| !self.is_about_nobody(first))?;
        let mut together: Vec<&Asking> = Vec::new();
        for it in self.notes.asked.iter().filter(|it| are_one_save(first, it)) {
            // A creature's second save may hang on its first.
            match together.iter().position(|earlier| earlier.seat == it.seat) {
                Some(earlier) if together[earlier].is_answered => together[earlier] = it,
                Some(_) => {}
                None => together.push(it),
            }
        }
        let together = if together.is_empty() { vec![first] } else { together };
        let earliest = together.iter().map(|it| it.events).min().unwrap_or(0);
        let mut so_far =
            log::tell_at_the_table(self.plan(), self.names.to_vec(), &|_| None, &self.notes.events[..earliest]);
        so_far.retain(|line| super::words::whose_turn(line).is_none());
        Some(Prompt {
            title: self.title(first),
            so_far,
            questions: together.into_iter().map(|it| self.question(it)).collect(),
            rolls: self.notes.rolls.clone(),
            ..prompt.clone()
        })
    }

    fn plan(&self) -> &Plan {
        self.before.plan
    }

    fn name(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }

    fn move_name(&self, id: MoveId) -> &str {
        &self.plan()[self.plan()[id].name]
    }

    /// An aura with nobody in it is not worth a prompt.
    fn is_about_nobody(&self, it: &Asking) -> bool {
        it.topic == Topic::Effect && self.notes.events.len() == it.events
    }

    fn save_in(&self, cause: Option<MoveId>, test: &D20Test) -> Option<&SaveOp> {
        let mut found = None;
        Op::walk(&self.plan()[cause?].ops, &mut |op| match op {
            Op::Save(save) if Some(save.score) == test.score => found = found.or(Some(save)),
            _ => {}
        });
        found
    }

    fn title(&self, first: &Asking) -> String {
        let About::D20(test, _) = &first.about else { return String::new() };
        let Some(score) = test.score.filter(|_| first.topic == Topic::Save) else { return String::new() };
        let (damage, is_for_half) = match &self.command.deed {
            Deed::Damage(injury) if test.cause.is_none() => (
                Some(injury.parts.iter().map(|&(amount, _)| amount as f32).sum()),
                injury.save.is_some_and(|it| !it.negates),
            ),
            _ => {
                let is_an_area = test.cause.is_some_and(|cause| self.plan()[cause].aim.is_area());
                let rolled = self.notes.damage.iter().find(|(cause, _)| is_an_area && *cause == test.cause);
                (rolled.map(|&(_, total)| total), self.save_in(test.cause, test).is_some_and(|save| save.half))
            }
        };
        let save = format!("{score} save, DC {}{}", test.goal, if is_for_half { ", for half" } else { "" });
        let cause = test.cause.map(|cause| self.move_name(cause).to_owned());
        Vec::from_iter(cause.into_iter().chain(damage.map(|total| format!("{total} damage"))).chain([save])).join(" · ")
    }

    fn question(&self, it: &Asking) -> Question {
        let (name, plan) = (self.name(it.seat), self.plan());
        let either = |yes: &str, no: &str| vec![(yes.to_owned(), Answer::Yes), (no.to_owned(), Answer::No)];
        let (mut dice, mut goal) = (String::new(), None);
        let (text, choices) = match &it.about {
            About::D20(test, modifiers) => {
                (dice, goal) = (self.modifiers(test, modifiers), Some(test.goal));
                (
                    self.roll(it, test),
                    if it.topic == Topic::Attack { either("Hit", "Miss") } else { either("Made", "Failed") },
                )
            }
            About::Total(cause, amount) => {
                dice = notation(amount);
                let of = cause.map(|cause| format!(" for {}", self.move_name(cause))).unwrap_or_default();
                (format!("{name} rolls {dice} {}{of}.", it.topic.kind()), Vec::new())
            }
            About::Offer { what, slots, .. } => {
                let verb = if plan[*what].spell_level.is_some() { "cast" } else { "use" };
                let mut choices = either("Yes", "No");
                let by_slot = slots.iter().map(|&level| (format!("Level {level}"), Answer::Slot(level)));
                if slots.len() > 1 && self.gains_from_a_higher_slot(*what) {
                    choices.splice(..1, by_slot);
                    choices[..slots.len()].sort_by(|one, other| one.0.cmp(&other.0));
                }
                (format!("{}. Does {name} {verb} {}?", self.occasion(&it.about), self.move_name(*what)), choices)
            }
            About::Target(what, candidates) => {
                let targets =
                    candidates.into_iter().map(|seat| (self.name(seat).to_owned(), Answer::On(vec![plan[seat].id])));
                let choices = targets.chain([("Nobody".to_owned(), Answer::No)]).collect();
                (format!("On whom does {name} use {}?", self.move_name(*what)), choices)
            }
            About::Summons(what) => (format!("What does {name}'s {} bring?", self.move_name(*what)), self.packs(*what)),
            About::Command => match it.topic {
                Topic::Legendary => (self.opportunity(it), vec![("Pass".to_owned(), Answer::No)]),
                Topic::Lair => (self.opportunity(it), vec![("Done".to_owned(), Answer::Yes)]),
                Topic::Recharge => (self.opportunity(it), either("Recharged", "Not yet")),
                Topic::Effect => (self.opportunity(it), either("Apply", "Skip")),
                _ => (self.opportunity(it), either("Yes", "No")),
            },
        };
        let outcome = it.is_answered.then(|| self.outcome(it));
        Question { who: plan[it.seat].id, topic: it.topic.clone(), text, dice, goal, choices, outcome }
    }

    /// Shield is the same from any slot. Divine Smite and Counterspell are not.
    fn gains_from_a_higher_slot(&self, what: MoveId) -> bool {
        !self.plan()[what].ops.iter().all(|op| matches!(op, Op::Apply(_) | Op::Tweak(Tweak::Cancel)))
    }

    fn roll(&self, it: &Asking, test: &D20Test) -> String {
        let (name, goal) = (self.name(it.seat), test.goal);
        let cause = test.cause.map(|cause| self.move_name(cause));
        match (&it.topic, &self.command.deed) {
            (Topic::Attack, _) => {
                let target = test.other.map_or("the target", |target| self.name(target));
                format!("{name} attacks {target} with {}, against AC {goal}.", cause.unwrap_or("a weapon"))
            }
            (Topic::Concentration, Deed::KeepConcentration { damage }) => {
                let spell = self.before.state[it.seat].concentrating_on.map(|what| self.move_name(what));
                format!(
                    "{name} took {damage} damage. Constitution save, DC {goal}, to keep {}.",
                    spell.unwrap_or("concentrating")
                )
            }
            (Topic::DeathSave, _) => format!("{name} makes a death save."),
            (Topic::Check, _) => format!("{name} makes a check, DC {goal}, for {}.", cause.unwrap_or("breaking free")),
            _ => {
                let ends_it = self.save_in(test.cause, test).is_some_and(|save| matches!(*save.success, [Op::End]));
                let why = cause.map(|cause| format!(", {} {cause}", if ends_it { "to end" } else { "against" }));
                let score = test.score.map_or("", Word::name);
                format!("{name} makes {} save, DC {goal}{}.", figures::with_article(score), why.unwrap_or_default())
            }
        }
    }

    fn modifiers(&self, test: &D20Test, rolled: &[(Option<MoveId>, Amount, f32)]) -> String {
        let flat = test.bonus - rolled.iter().map(|&(.., faces)| faces as i32).sum::<i32>();
        let from =
            |cause: &Option<MoveId>| cause.map(|cause| format!(" from {}", self.move_name(cause))).unwrap_or_default();
        let dice = rolled.iter().map(|(cause, dice, _)| format!("and {}{}", notation(dice), from(cause)));
        let edge = match test.edge {
            Edge::Advantage => Some("with advantage".to_owned()),
            Edge::Disadvantage => Some("with disadvantage".to_owned()),
            Edge::Even => None,
        };
        Vec::from_iter([figures::signed(flat)].into_iter().chain(dice).chain(edge)).join(", ")
    }

    /// What has happened that a reaction could answer.
    fn occasion(&self, about: &About) -> String {
        let &About::Offer { what, subject, cause, roll: (total, goal), damage, .. } = about else {
            return String::new();
        };
        let (name, cause) = (self.name(subject), cause.map(|cause| self.move_name(cause)));
        let by = |word: &str| cause.map(|cause| format!(" {word} {cause}")).unwrap_or_default();
        match self.plan()[what].on.unwrap_or(Occasion::TurnStart) {
            Occasion::WouldBeHit => format!("{name} would be hit{}: {total} against AC {goal}", by("by")),
            Occasion::WouldMiss => format!("{name} would miss{}: {total} against AC {goal}", by("with")),
            Occasion::WouldFail if total < -1_000 => format!("{name} fails a save{}", by("against")),
            Occasion::WouldFail => format!("{name} fails a save{}: {total} against DC {goal}", by("against")),
            Occasion::Incoming => format!("{name} is about to take {damage} damage{}", by("from")),
            Occasion::Cast => format!("{name} casts {}", cause.unwrap_or("a spell")),
            on @ (Occasion::Attack | Occasion::Attacked | Occasion::Hit | Occasion::AfterHit) => {
                format!("{name} {on}{}", by("with"))
            }
            Occasion::TurnStart => format!("{name}'s turn starts"),
            Occasion::TurnEnd => format!("{name}'s turn ends"),
            on => format!("{name} {on}"),
        }
    }

    fn packs(&self, what: MoveId) -> Vec<(String, Answer)> {
        let mut choices = Vec::new();
        Op::walk(&self.plan()[what].ops, &mut |op| {
            if let Op::Summon { packs, .. } = op {
                let label = |&(profile, count): &(ProfileId, u8)| format!("{count} × {}", self.plan()[profile].name);
                choices = packs.iter().map(label).zip((0..).map(Answer::Pack)).collect();
            }
        });
        choices
    }

    /// What a postponed command would do.
    fn opportunity(&self, it: &Asking) -> String {
        let (view, name) = (self.before, self.name(it.seat));
        match &self.command.deed {
            Deed::Recharge(pool) => match view.pool_named(it.seat, pool).map(|pool| view.plan[pool].refill) {
                Some(Refill::Roll { sides, at_least }) => {
                    format!("{name} may recharge {pool}, on {at_least} or more on a d{sides}.")
                }
                _ => format!("{name} may recharge {pool}."),
            },
            Deed::Trigger { what, .. } => self.effect(it, &what.name),
            Deed::OpportunityAttack { mover } => {
                let mover = view.plan.seat_of(*mover).map_or("an enemy", |seat| self.name(seat));
                format!("Does {name} make an opportunity attack on {mover}?")
            }
            Deed::Flee => {
                let panic = view.panic_of(it.seat).map_or("afraid", Word::name);
                format!("{name} is {panic}. Flee?")
            }
            _ if it.topic == Topic::Lair => format!("Initiative 20: {name} takes a lair action."),
            _ => {
                let pool = view.resources(it.seat).find(|&pool| view.plan[pool].refill == Refill::EachRound);
                let left = pool.map_or(0, |pool| view.state.pool(it.seat, pool));
                format!("{name} may take a legendary action, and has {} left.", counted(left, "use"))
            }
        }
    }

    fn effect(&self, it: &Asking, effect: &str) -> String {
        let (name, mut caught, mut healed) = (self.name(it.seat), Vec::new(), 0.0);
        for event in &self.notes.events[it.events..] {
            match *event {
                Event::Healed { amount, .. } => healed += amount,
                Event::Save { seat, .. } | Event::Damage { target: seat, .. } | Event::Attack { target: seat, .. }
                    if !caught.contains(&self.name(seat)) =>
                {
                    caught.push(self.name(seat));
                }
                _ => {}
            }
        }
        match caught[..] {
            _ if it.topic == Topic::Regeneration => format!("{name} regains {healed} hit points, by {effect}."),
            [] => format!("{name}'s {effect} takes effect."),
            [only] if only == name => format!("{effect} acts on {name}."),
            _ => format!("{name}'s {effect} acts on {}.", join_with(caught, "and")),
        }
    }

    fn outcome(&self, it: &Asking) -> String {
        let is_made = self.notes.events[it.events..].iter().find_map(|event| match *event {
            Event::Save { seat, saved, .. } if seat == it.seat => Some(saved),
            _ => None,
        });
        let (before, after) = (&self.before.state[it.seat], &self.after[it.seat]);
        let wound = (after.hp != before.hp).then(|| format!("{} → {} HP", before.hp, after.hp));
        let fate = [(Life::Dying, "dying"), (Life::Dead, "dead")].into_iter().find(|&(life, _)| life == after.life);
        let word = if is_made == Some(true) { "Made" } else { "Failed" };
        Vec::from_iter([word.to_owned()].into_iter().chain(wound).chain(fate.map(|(_, word)| word.to_owned())))
            .join(" · ")
    }
}

/// Whether two questions are saves against the same use of a move.
fn are_one_save(first: &Asking, other: &Asking) -> bool {
    let key = |it: &Asking| match &it.about {
        About::D20(test, _) if it.topic == Topic::Save => Some((test.cause, test.other, test.score, test.goal)),
        _ => None,
    };
    key(first).is_some() && key(first) == key(other)
}

/// "2d6 + 1d4 + 3", with dice of one size together.
pub(super) fn notation(amount: &Amount) -> String {
    let mut terms: Vec<(i32, Option<u32>)> = Vec::new();
    for handful in &amount.dice {
        match terms
            .iter_mut()
            .find(|(count, sides)| *sides == Some(handful.sides) && count.signum() == handful.count.signum())
        {
            Some((count, _)) => *count += handful.count,
            None => terms.push((handful.count, Some(handful.sides))),
        }
    }
    terms.extend((amount.constant as i32 != 0 || terms.is_empty()).then_some((amount.constant as i32, None)));
    let signed = terms.iter().map(|&(count, sides)| {
        format!(
            " {} {}{}",
            if count < 0 { '−' } else { '+' },
            count.abs(),
            sides.map(|sides| format!("d{sides}")).unwrap_or_default()
        )
    });
    let text: String = signed.collect();
    text.strip_prefix(" + ").map_or_else(|| text.replacen(" − ", "−", 1), str::to_owned)
}
