//! Puts each event of a fight into words.

use super::status::{as_adjective, is_unwelcome};
use super::{LogLine, Step, Voice};
use crate::core::fight::{Economy, Event, Manoeuvre, Move, MoveId, Op, Plan, Seat};
use crate::core::model::{Condition, Line, Occasion, Quality, Side, Word};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::core::rules::dying::Life;
use crate::text::{counted, figures, join_with};

pub type Namer<'a> = &'a dyn Fn(Seat) -> Option<String>;

pub struct Teller<'a> {
    plan: &'a Plan,
    /// There is one only at the table, where a game master is told more.
    newcomer: Option<Namer<'a>>,
    pub names: Vec<String>,
    pub lines: Vec<LogLine>,
    /// Features that changed the next roll or damage, to be named beside it.
    asides: Vec<&'a str>,
    /// Those that changed a hit's damage, and whose hit it is. A save or an answer to the hit may be told first.
    damage_asides: Vec<(Option<Seat>, &'a str)>,
    last_attacker: Option<Seat>,
    pub round: u16,
    /// The reason for a decision, until that side's next deed is told. An enemy's reaction may come first.
    pub why: Option<(Side, String)>,
}

impl<'a> Teller<'a> {
    pub fn new(plan: &'a Plan, names: Vec<String>, newcomer: Option<Namer<'a>>) -> Self {
        Self {
            plan,
            newcomer,
            names,
            lines: Vec::new(),
            asides: Vec::new(),
            damage_asides: Vec::new(),
            last_attacker: None,
            round: 0,
            why: None,
        }
    }

    /// Events that have told nothing yet, or only that a round begins, go with the next step.
    pub fn end_step(&mut self, place: usize, steps: &mut Vec<Step>) {
        if self.lines.iter().any(|line| line.voice != Voice::Heading) {
            let events = steps.last().map_or(0, |last| last.events.end)..place;
            steps.push(Step { round: self.round, events, lines: std::mem::take(&mut self.lines) });
        }
    }

    fn is_at_the_table(&self) -> bool {
        self.newcomer.is_some()
    }

    /// " (17 against DC 15, with Bless)", or less where there was no roll or no DC.
    fn roll(&mut self, total: Option<i32>, against: Option<String>) -> String {
        let roll =
            total.map(|total| format!("{total}{}", against.map(|it| format!(" against {it}")).unwrap_or_default()));
        let asides = self.take_asides();
        roll.map_or(asides.clone(), |roll| format!(" ({roll}{asides})"))
    }

    fn name(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }

    fn say(&mut self, voice: Voice, text: String) {
        let why = self.why.take_if(|(side, _)| voice == Voice::Deed(*side)).map(|(_, why)| why);
        self.lines.push(LogLine { voice, text, why });
    }

    fn deed(&mut self, doer: Seat, predicate: impl std::fmt::Display) {
        self.say(Voice::Deed(self.plan[doer].side), format!("{} {predicate}.", self.name(doer)));
    }

    fn result(&mut self, subject: Seat, predicate: impl std::fmt::Display) {
        self.say(Voice::Result, format!("{} {predicate}.", self.name(subject)));
    }

    fn take_asides(&mut self) -> String {
        self.asides.dedup();
        if self.asides.is_empty() {
            String::new()
        } else {
            format!(", with {}", join_with(self.asides.drain(..), "and"))
        }
    }

    pub fn tell_initiative(&mut self, events: &[Event]) {
        let rolled = events.iter().filter_map(|event| {
            if let Event::Initiative { seat, total } = event { Some((*total, *seat)) } else { None }
        });
        let order: Vec<_> = rolled.map(|(total, seat)| format!("{} ({total})", self.name(seat))).collect();
        self.say(Voice::Heading, "Initiative".to_owned());
        self.say(Voice::Result, order.join(", ") + ".");
    }

    pub fn tell(&mut self, event: Event) {
        let plan = self.plan;
        match event {
            Event::Initiative { .. } | Event::Decided(_) => {}
            Event::Turn(seat) => {
                self.asides.clear();
                self.damage_asides.clear();
                if self.is_at_the_table() {
                    self.say(Voice::Result, format!("{}'s turn.", self.name(seat)));
                }
            }
            Event::Round(round) => {
                self.round = round;
                self.say(Voice::Heading, format!("Round {round}"));
            }
            Event::Surprised(seat) => self.deed(seat, "is surprised and loses a turn"),
            Event::Used { user, what, target } => self.tell_use(user, what, target),
            Event::Cancelled { user, what } => {
                self.say(Voice::Result, format!("{}'s {} fails.", self.name(user), plan[plan[what].name]))
            }
            Event::Attack { attacker, target, what, total, ac, edge, blow } => {
                self.last_attacker = Some(attacker);
                let verb = match blow {
                    AttackResult::Miss => "misses",
                    AttackResult::Hit => "hits",
                    AttackResult::Critical => "critically hits",
                };
                let edge = match edge {
                    Edge::Disadvantage => ", disadvantage",
                    Edge::Even => "",
                    Edge::Advantage => ", advantage",
                };
                let (name, roll) = (&plan[plan[what].name], self.roll(total, Some(format!("AC {ac}{edge}"))));
                let weapon = if name.starts_with("Attack") { String::new() } else { format!(" with {name}") };
                self.deed(attacker, format!("{verb} {}{weapon}{roll}", self.name(target)));
            }
            Event::Save { seat, score, total: Some(total), dc: None, .. } => {
                let asides = self.take_asides();
                self.result(seat, format!("rolls {total} on {} save{asides}", figures::with_article(score.name())));
            }
            Event::Save { seat, score, total, dc, saved } => {
                let (verb, roll) =
                    (if saved { "makes" } else { "fails" }, self.roll(total, dc.map(|dc| format!("DC {dc}"))));
                self.result(seat, format!("{verb} {} save{roll}", figures::with_article(score.name())));
            }
            Event::Concentration { seat, total, dc, kept } => {
                let roll = self.roll(total, Some(format!("DC {dc}")));
                self.result(seat, format!("{} concentration{roll}", if kept { "keeps" } else { "loses" }));
            }
            Event::Damage { source, target, dealt, before_defences, kinds, hp } => {
                let kinds =
                    if kinds.is_empty() { "damage".to_owned() } else { join_with(kinds.iter().map(Word::name), "and") };
                let own = self.damage_asides.extract_if(.., |(attacker, _)| *attacker == Some(source));
                self.asides.splice(..0, own.map(|(_, name)| name));
                let (was, asides) = (figures::amount(before_defences), self.take_asides());
                let defences =
                    if dealt == before_defences { String::new() } else { format!(" ({was} before defences)") };
                self.result(
                    target,
                    format!(
                        "takes {} {kinds}{defences}{asides}; {} HP left",
                        figures::amount(dealt),
                        figures::amount(hp)
                    ),
                );
            }
            Event::Healed { target, amount, hp, .. } => {
                self.result(target, format!("regains {}; {} HP now", figures::amount(amount), figures::amount(hp)));
            }
            Event::TempHp { seat, amount } => {
                self.result(seat, format!("has {} temporary HP", figures::amount(amount)))
            }
            Event::Gained { source, holder, status } | Event::Lost { source, holder, status } => {
                let (name, gained) = (&plan[plan[status].name], matches!(event, Event::Gained { .. }));
                let is_condition = name.starts_with(char::is_lowercase) && !plan[status].standing.conditions.is_empty()
                    || status == plan.hidden;
                let keeps_it_there = plan[status].on_end.is_some_and(|end| matches!(*plan[end].ops, [Op::Vanish]));
                let is_told_elsewhere = [plan.concentrating, plan.dodging].contains(&status)
                    || !self.is_at_the_table() && !gained && name == "prone"
                    || gained && !plan[status].forms.is_empty()
                    || !plan.principals.contains(holder) && keeps_it_there;
                let is_unwelcome = is_unwelcome(&plan[status], plan[source].side != plan[holder].side);
                match (gained, as_adjective(name, is_condition)) {
                    _ if is_told_elsewhere => {}
                    (true, _) if plan[status].standing.qualities.contains(Quality::Turncoat) => {
                        self.result(holder, format!("gains {name}, and fights for the other side"));
                    }
                    (true, Some(word)) => self.result(holder, format!("is {word}")),
                    (false, Some(word)) => self.result(holder, format!("is no longer {word}")),
                    (true, None) if is_unwelcome => self.result(holder, format!("suffers {name}")),
                    (true, None) => self.result(holder, format!("gains {name}")),
                    (false, None) if is_unwelcome => self.result(holder, format!("is free of {name}")),
                    (false, None) => self.result(holder, format!("loses {name}")),
                }
            }
            Event::Transformed { seat, form } => self
                .result(seat, format!("takes the form of {}", figures::with_article(&plan[form].name.to_lowercase()))),
            Event::Dropped(seat) => self.say(Voice::Grave, format!("{} falls unconscious.", self.name(seat))),
            Event::Died(seat) => self.say(Voice::Grave, format!("{} dies.", self.name(seat))),
            Event::DeathSave { seat, total, saves, life } => {
                let outcome = match life {
                    Life::Up => " and wakes with 1 HP".to_owned(),
                    Life::Stable => " and is stable".to_owned(),
                    Life::Dying | Life::Dead => format!(": {} made, {} failed", saves.successes, saves.failures),
                };
                let (roll, _) = (total.map(|total| format!("{total} on ")).unwrap_or_default(), self.take_asides());
                self.deed(seat, format!("rolls {roll}a death save{outcome}"));
            }
            Event::Manoeuvre { seat, what } => self.deed(seat, self.manoeuvre(what)),
            Event::Recharge { seat, pool, is_back: true } => self.deed(seat, format!("recharges {}", plan[pool].name)),
            Event::Recharge { seat, pool, .. } if self.is_at_the_table() => {
                self.deed(seat, format!("does not recharge {}", plan[pool].name));
            }
            Event::Recharge { .. } => {}
            Event::Counted { seat, pool, left } => {
                self.result(seat, format!("has {left} of {} left: {}", plan[pool].size, plan[pool].name));
            }
            Event::Unaffected { seat, what } => self.result(seat, format!("cannot be affected by {}", plan[what])),
            Event::Immune { seat, to: Condition::Exhaustion } => self.result(seat, "cannot be exhausted"),
            Event::Immune { seat, to } => self.result(seat, format!("cannot be {to}")),
            Event::Exhausted { seat, level: 0 } => self.result(seat, "is no longer exhausted"),
            Event::Exhausted { seat, level } => self.result(seat, format!("has level {level} of exhaustion")),
            Event::CannotHeal(seat) => self.result(seat, "cannot regain hit points"),
            Event::Summoned { seat, profile } => {
                let (owner, nth) = (plan[seat].owner, self.follower_number(seat));
                self.set_name(seat, format!("{}'s {} {nth}", self.name(owner), plan[profile].name));
                self.result(seat, "appears");
            }
            Event::NoRoomToSummon => self.say(Voice::Result, "There is no room for more creatures.".to_owned()),
            Event::Arrived(seat) => self.deed(seat, "joins the fight"),
            Event::Fled(seat) => self.say(Voice::Grave, format!("{} flees.", self.name(seat))),
            Event::Check { seat, score, skill, total, dc: None } => {
                self.result(
                    seat,
                    format!(
                        "rolls {total} for {}",
                        skill.map(Word::name).or(score.map(Word::name)).unwrap_or("a check")
                    ),
                );
            }
            Event::Check { seat, total, dc: Some(dc), skill, .. } => {
                let check =
                    skill.map_or("a check".to_owned(), |it| format!("{} check", figures::with_article(it.name())));
                let verb = if total >= dc { "makes" } else { "fails" };
                self.result(seat, format!("{verb} {check} ({total} against DC {dc})"));
            }
            Event::Drained { seat, max_hp } => {
                self.result(seat, format!("is drained to a maximum of {} HP", figures::amount(max_hp)));
            }
            Event::Split { seat, other, hp } => {
                let owner = plan[other].owner;
                self.set_name(other, format!("{} (piece {})", self.name(owner), self.follower_number(other) + 1));
                self.result(seat, format!("splits in two, with {} HP each", figures::amount(hp)));
            }
            Event::Slipping { seat, failures } => {
                self.result(seat, format!("has failed {}", counted(failures, "death save")));
            }
            Event::Separated(seat) => self.result(seat, "is clear of all enemies"),
            Event::Pushed { seat, feet } => self.result(seat, format!("is pushed {feet} feet")),
            Event::Pulled { seat, feet } => self.result(seat, format!("is pulled {feet} feet")),
            Event::Renewed { seat, hp } => {
                self.say(Voice::Grave, format!("{} fights on with {} HP.", self.name(seat), figures::amount(hp)));
            }
            Event::Hazard { seat, what } => {
                self.say(Voice::Grave, format!("{} catches {}.", plan[plan[what].name], self.name(seat)));
            }
            Event::Ambushed(seat) => self.result(seat, "does not notice the ambush"),
            Event::Stabilized(seat) => self.result(seat, "is stable"),
            Event::Revived(seat) => self.say(Voice::Grave, format!("{} returns to life.", self.name(seat))),
            Event::Vanished(seat) => self.result(seat, "vanishes"),
        }
    }

    fn set_name(&mut self, seat: Seat, otherwise: String) {
        self.names[seat.index()] = self.newcomer.and_then(|name| name(seat)).unwrap_or(otherwise);
    }

    fn follower_number(&self, seat: Seat) -> usize {
        self.plan[self.plan[seat].owner].followers.into_iter().position(|follower| follower == seat).unwrap_or(0) + 1
    }

    fn tell_use(&mut self, user: Seat, id: MoveId, target: Option<Seat>) {
        let (plan, what) = (self.plan, &self.plan[id]);
        let name = plan[what.name].as_str();
        if is_aside(what) && what.routine {
            return;
        }
        if is_aside(what) && what.on == Some(Occasion::Hit) {
            return self.damage_asides.push((self.last_attacker, name));
        }
        if is_aside(what) {
            return self.asides.push(name);
        }
        // What a turn's start or end brings would otherwise read as part of the last creature's action.
        if what.routine && matches!(what.on, Some(Occasion::TurnStart | Occasion::TurnEnd)) && target.is_none() {
            match what.ops.first() {
                Some(Op::Save(_)) => return self.deed(user, format!("struggles against {name}")),
                Some(Op::Kill) => return self.deed(user, "cannot recover"),
                _ => {}
            }
        }
        let speaks_for_itself =
            what.ops.iter().all(|op| matches!(op, Op::Attack(_) | Op::End)) && what.spell_level.is_none();
        if what.routine || speaks_for_itself {
            return;
        }
        let befalls = what.is_granted && what.on.is_some() && target.is_none() && what.aim.spread.is_none();
        if befalls && what.economy == Economy::Free {
            return self.say(Voice::Result, format!("{name} acts on {}.", self.name(user)));
        }
        let is_repeated =
            self.lines.iter().rev().take(6).any(|line| line.text == format!("{} uses {name}.", self.name(user)));
        if what.on == Some(Occasion::Attack) && is_repeated {
            return;
        }
        let verb = if what.spell_level.is_some() { "casts" } else { "uses" };
        let at = target
            .filter(|_| what.aim.count == 1 && (what.spell_level.is_some() || acts_on_its_target(&what.ops)))
            .map(|target| format!(" on {}", self.name(target)))
            .unwrap_or_default();
        let slot =
            what.spell_level.filter(|&level| level > 0).map(|level| format!("{} level", figures::ordinal(level)));
        let timing = matches!(what.economy, Economy::Reaction | Economy::Legendary | Economy::Lair)
            .then(|| what.economy.to_string());
        let details: Vec<_> =
            [slot, what.variant.map(|variant| plan[variant].clone()), timing].into_iter().flatten().collect();
        let details = if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
        self.deed(user, format!("{verb} {name}{at}{details}"));
    }

    fn manoeuvre(&self, what: Manoeuvre) -> String {
        match what {
            Manoeuvre::Dash { to, as_bonus } => {
                format!("dashes up to {}{}", self.name(to), if as_bonus { " as a bonus action" } else { "" })
            }
            Manoeuvre::Disengage => "disengages as a bonus action".to_owned(),
            Manoeuvre::Provoke { from } => format!("moves off and provokes {}", self.name(from)),
            Manoeuvre::MoveTo(Line::Air) => "takes to the air".to_owned(),
            Manoeuvre::MoveTo(line) => format!("moves to the {line} line"),
            Manoeuvre::Close { feet_left: 0 } => "closes the distance".to_owned(),
            Manoeuvre::Close { feet_left } => format!("closes to {feet_left} feet"),
            Manoeuvre::StepBack => "steps out of melee".to_owned(),
            Manoeuvre::Fall => "comes down".to_owned(),
            Manoeuvre::Dodge => "dodges".to_owned(),
            Manoeuvre::StandUp => "stands up".to_owned(),
            Manoeuvre::Escape { free: true, .. } => "breaks free".to_owned(),
            Manoeuvre::Escape { free: false, .. } => "struggles in vain".to_owned(),
        }
    }
}

fn acts_on_its_target(ops: &[Op]) -> bool {
    ops.iter().any(|op| match op {
        Op::If { .. } => op.branches().any(acts_on_its_target),
        _ => !matches!(op, Op::Tweak(_) | Op::End | Op::Myself(_) | Op::Source(_)),
    })
}

/// Whether all that a trigger does is change a roll or its damage.
fn is_aside(what: &Move) -> bool {
    fn only_tweaks(ops: &[Op]) -> bool {
        ops.iter().all(|op| {
            matches!(op, Op::Tweak(_) | Op::End) || matches!(op, Op::If { .. }) && op.branches().all(only_tweaks)
        })
    }
    what.spell_level.is_none()
        && !matches!(what.on, None | Some(Occasion::WouldDrop | Occasion::Targeted))
        && only_tweaks(&what.ops)
        && what.ops.iter().any(|op| !matches!(op, Op::End))
}
