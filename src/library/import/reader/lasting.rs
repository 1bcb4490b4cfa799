//! The clauses of a hit or a save that leave something on the target, and how that ends.

use super::clauses::damage;
use super::outcome::{Outcome, Place};
use crate::core::model::{Ability, Condition, Effect, Modifier, Occasion, Quality, Set, Status, Target, Until, Who};
use crate::library::import::clean::in_title_case;
use crate::library::import::figures::words_in;
use crate::library::import::pattern::{Cursor, Groups, pattern};

const ROUNDS_A_MINUTE: u16 = 10;
pub const SWALLOWED: &str = "Swallowed";

impl Outcome {
    /// "While poisoned in this way," and "the frightened target" speak of the status before.
    pub fn read_while(&mut self, cursor: &mut Cursor) -> Option<()> {
        if cursor.skip(pattern!(
            r"^until (?:a \w+|someone|it) (?:takes|uses) an action to (?:douse|put out|extinguish) [^,]*,"
        )) {
            self.gaps.caveat("Only the victim puts out the fire.");
            self.open_status()?.until.push(Until::Escape(0.into()));
            self.extends_status = true;
            return Some(());
        }
        let found = cursor.eat(pattern!(
            r"^(?:until (?:this|the) (?:grapple|poison|effect|curse) ends,|while (?:it is )?(?:%CONDITION|swallowed|engulfed|cursed)",
            r"(?: in this way| this way)?,|(?:the|an?) (?:%CONDITION|swallowed|engulfed|cursed) (?:target|creature)\b)"
        ))?;
        self.status_mut()?;
        self.extend_status_while(found.text(0));
        Some(())
    }

    /// What follows adds to the status before, and hangs on whichever of its conditions `words` name.
    fn extend_status_while(&mut self, words: &str) {
        let poison = pattern!("poison|same duration").is_match(words).then_some(Condition::Poisoned);
        let held = self.status_mut().map_or(Set::EMPTY, |status| status.conditions);
        self.cause = poison.or_else(|| words_in(words).next()).filter(|&named| held.contains(named)).or(self.cause);
        self.extends_status = true;
    }

    /// The status that the clause being read adds to. It is a new one unless the last is still being described.
    fn open_status(&mut self) -> Option<&mut Status> {
        let is_last = self.status.is_some_and(|at| at + 1 == self.items.len() && self.items[at].place == self.place);
        let is_unfinished = is_last && self.status_mut().is_some_and(|status| status.until.is_empty());
        let is_worse = matches!(self.place, Place::Botched(_)) && !is_last;
        if self.extends_status && is_worse {
            // It lasts as long as the plain failure's status, but only a bad failure brings it.
            let until = self.status_mut()?.until.clone();
            self.status = Some(self.push(Effect::Apply(Box::new(Status { until, ..Status::default() }))));
        } else if !self.extends_status && !is_unfinished {
            self.status = Some(self.push(Effect::Apply(Box::default())));
        }
        self.status_mut()
    }

    pub fn read_condition(&mut self, cursor: &mut Cursor) -> Option<()> {
        if let Some(found) = cursor.eat(pattern!(r"^(?:is|be) (?:also )?(swallowed|engulfed)(?: by @)?")) {
            self.gaps.caveat("Those inside it stay there until it falls.");
            self.extends_status = false;
            let status = self.open_status()?;
            (status.name, status.until) = (in_title_case(found.text(1)), vec![Until::SourceGone]);
            return Some(());
        }
        let found = cursor.eat(pattern!(
            r"^(?:begins to turn to stone and )?(?:(?:is|be|becomes?|falls?|has|have|gains?) )?(?:(?:also|magically|instantly|knocked|the) )*",
            r"(%CONDITION(?:%AND(?:knocked )?%CONDITION)*)(?: conditions?)?(?: by (?:@|webbing|the \w+))?",
            r"(?: instead of the restrained condition| on a fail(?:ed save|ure))?"
        ))?;
        if matches!(self.place, Place::Passed(_)) && !found.text(0).contains(' ') || found.text(1).contains(" or ") {
            return None;
        }
        let prone = Set::of([Condition::Prone]);
        let conditions: Set<Condition> = words_in(found.text(1)).collect();
        // Being knocked prone has no duration, whatever comes with it.
        if conditions.intersects(prone) {
            self.push(Effect::Apply(Box::new(Status { conditions: prone, ..Status::default() })));
        }
        if conditions.contains(Condition::Charmed) {
            self.gaps.caveat("The charmed take no orders.");
        }
        if conditions != prone {
            let shares_ending =
                pattern!(r"^(?:while %CONDITION in this way|until (?:the|this) grapple ends|for the same duration)");
            if let Some(shared) = self.status.and_then(|_| cursor.eat(shares_ending)) {
                self.extend_status_while(shared.text(0));
            }
            let cause = self.cause.filter(|_| self.extends_status);
            let status = self.open_status()?;
            status.conditions |= conditions - prone;
            status.only_while = status.only_while.or(cause);
            self.is_web |= found.text(0).contains(" by web");
        }
        Some(())
    }

    /// What else is said of those who have been swallowed or engulfed.
    pub fn read_gullet(&mut self, cursor: &mut Cursor) -> Option<()> {
        let inside = self.status_mut().filter(|status| !status.name.is_empty())?;
        if cursor.skip(pattern!(r"^has total cover against attacks and other effects outside (?:@|it)")) {
            inside.modifiers.extend([Quality::OutOfReach, Quality::Enclosed].map(Modifier::Is));
        } else if cursor.skip(pattern!(r"^if @ dies, .* escape from the corpse.* exiting prone$")) {
            let prone = Status { conditions: Set::of([Condition::Prone]), ..Status::default() };
            inside.on_end.push(Effect::Apply(Box::new(prone)));
        } else if cursor.skip(pattern!(r"^the grapple ends")) {
            self.push(Effect::Cure(Set::of([Condition::Grappled])));
        } else {
            cursor.eat(pattern!(r"^(?:@|an? \w+) can have only one \w+ swallowed at a time"))?;
            self.swallows_one_target = true;
        }
        Some(())
    }

    pub fn read_hindrance(&mut self, cursor: &mut Cursor) -> Option<()> {
        let quality = if cursor.skip(pattern!("^(?:can't|be unable to) regain hit points")) {
            Quality::CannotHeal
        } else if cursor.skip(pattern!("^can't (?:take|use) reactions")) {
            Quality::CannotReact
        } else if cursor.skip(pattern!("^can't cast spells")) {
            Quality::CannotCast
        } else if cursor.skip(pattern!("^(?:(?:its|the target's) speed is|ha(?:s|ve) its speed) halved")) {
            Quality::HalfSpeed
        } else if cursor.skip(pattern!(r"^(?:(?:its|the target's) speed (?:is|becomes)|ha(?:s|ve) its speed) (?:reduced to )?0\b")) {
            Quality::NoSpeed
        } else if cursor.skip(pattern!(
            r"^(?:can't make more than one attack on its turn",
            r"|can (?:take|use) either an action or a bonus action on its turn, (?:but )?not both)"
        )) {
            self.gaps.caveat("The slowed make one attack, and take an action or a bonus action.");
            Quality::Slowed
        } else if cursor
            .skip(pattern!(r"^ha(?:s|ve) disadvantage on (?:all |its )?attack rolls(?: and ability checks)?"))
        {
            Quality::AttacksWithDisadvantage
        } else if cursor.skip(pattern!(r"^ha(?:s|ve) disadvantage on strength-based (?:d20 tests|attack rolls(?:,? (?:and )?strength (?:checks|saving throws))*)")) {
            self.gaps.caveat("The weakened have disadvantage on every attack, and on nothing else.");
            Quality::AttacksWithDisadvantage
        } else {
            return None;
        };
        let modifiers = &mut self.open_status()?.modifiers;
        if !modifiers.contains(&Modifier::Is(quality)) {
            modifiers.push(Modifier::Is(quality));
        }
        Some(())
    }

    pub fn read_ongoing_damage(&mut self, cursor: &mut Cursor) -> Option<()> {
        let (damage, edge, whose) = if let Some(found) = cursor.eat(pattern!(
            r"^at the (start|end) of each of (@'s|the target's) turns, (?:the target|each \w+ grappled by (?:it|@)) takes %DAMAGE"
        )) {
            // Said this way round, it lasts as long as the grapple before it.
            self.status_mut().filter(|status| status.conditions.contains(Condition::Grappled))?;
            self.extends_status = true;
            (damage(found.text(3), found.text(4))?, found.text(1), found.text(2))
        } else {
            let found = cursor.eat(pattern!(
                r"^(?:takes? %DAMAGE|loses? (%DICE) hit points) at the (start|end) of each of (its|@'s|the target's) turns"
            ))?;
            (damage(&[found.text(1), found.text(3)].concat(), found.text(2))?, found.text(4), found.text(5))
        };
        if whose == "@'s" {
            self.gaps.caveat("The lasting damage comes on the victim's turn.");
        }
        self.open_status()?.grants.push(Ability {
            on: Some(if edge == "start" { Occasion::TurnStart } else { Occasion::TurnEnd }),
            target: Target { who: Who::Me, ..Target::default() },
            effects: vec![Effect::Damage(damage)],
            ..Ability::default()
        });
        Some(())
    }

    pub fn read_duration(&mut self, cursor: &mut Cursor) -> Option<()> {
        let until = if let Some(found) = cursor.eat(pattern!(
            r"^(?:(?:these effects last|(?:this|the) effect lasts) )?for (?:up to )?(%COUNT) (round|minute|hour|day)s?"
        )) {
            let count = u16::from(super::wording::count(found.text(1))?);
            match found.text(2) {
                "round" => vec![Until::Rounds(count)],
                "minute" => vec![Until::Rounds(count * ROUNDS_A_MINUTE)],
                _ => vec![Until::Rounds(crate::core::model::limits::ROUNDS)],
            }
        } else if let Some(found) =
            cursor.eat(pattern!(r"^until the (start|beginning|end) of (?:(@'s)|its|their|the \w+'s) next turn"))
        {
            vec![match (found.has(2), found.text(1) == "end") {
                (true, true) => Until::SourceTurnEnd,
                (true, false) => Until::SourceTurnStart,
                (false, true) => Until::HolderTurnEnd,
                (false, false) => Until::HolderTurnStart,
            }]
        } else if let Some(found) = cursor.eat(pattern!(r"^\(escape dc ?(\d+)\)")) {
            vec![Until::Escape(found.number::<i32>(1)?.into()), Until::SourceIncapacitated, Until::HolderDrops]
        } else if cursor.skip(pattern!(r"^(?:or )?until it takes (?:any )?damage")) {
            vec![Until::Damaged]
        } else if cursor.skip(pattern!(r"^until (?:initiative count 20 on the next round|the end of its turn)")) {
            self.gaps.caveat("It lasts for a round.");
            vec![Until::Rounds(1)]
        } else if cursor.skip(pattern!(r"^after 1 minute, it succeeds automatically")) {
            vec![Until::Rounds(ROUNDS_A_MINUTE)]
        } else if cursor.skip(pattern!(r"^(?:or )?until @ dies")) {
            vec![Until::SourceGone]
        } else if let Some(found) = cursor.eat(pattern!(r"^until the \w+ is destroyed \(ac (\d+)[^()]*\)")) {
            self.is_web |= found.text(0).starts_with("until the web");
            self.gaps.caveat("Breaking free is played as a check against the AC of what holds it.");
            vec![Until::Escape(found.number::<i32>(1)?.into())]
        } else {
            return None;
        };
        self.status_mut()?.until.extend(until);
        Some(())
    }

    /// Ways out that have a sentence of their own.
    pub fn read_ending(&mut self, cursor: &mut Cursor) -> Option<()> {
        if let Some(found) = cursor.eat(pattern!(
            r"^(?:(?:can|may|must) repeat|repeats) (?:the|this) sav(?:e|ing throw) (?:at the end of|on) (?:(its next turn)|each of (?:its|their) turns)",
            r"(?: if it is still %CONDITION)?(, with disadvantage if [^,]*)?",
            r"(?:,? ending (?:the|this) (?:\w+ )?(?:effect|condition)(?: on itself)?(?: early)? (?:on|with) a success(?:ful save)?)?"
        )) {
            let status = self.status.filter(|&status| matches!(self.items[status].place, Place::Failed(_)))?;
            if found.has(2) {
                self.gaps.leave_out_part(found.text(2));
            }
            if found.has(1) {
                self.second_save = Some(status);
                if let Some(worse) = cursor.eat(pattern!(r"^, becoming (%CONDITION) on a failure or ending the effect on a success")) {
                    self.place = Place::FailedAgain(status);
                    self.push(Effect::Apply(Box::new(Status { conditions: words_in(worse.text(1)).collect(), ..Status::default() })));
                }
            } else {
                self.status_mut()?.until.push(Until::SaveEnds);
            }
        } else if let Some(found) = cursor.eat(pattern!(
            r"^(?:as an action, the \w+ (?:target|creature) can make|can (?:use its|take an) action to make) a dc (\d+) ",
            r"(?:strength|dexterity)(?: \(\w+\))? check, [\w ]+ on a success"
        )) {
            self.status_mut()?.until.push(Until::Escape(found.number::<i32>(1)?.into()));
        } else if cursor.skip(pattern!(r"^(?:wakes up|(?:this|the) effect ends(?: for a creature)?) if (?:it|the \w+) takes damage")) {
            self.status_mut().filter(|status| status.conditions.contains(Condition::Unconscious))?.until.push(Until::Damaged);
        } else {
            return self.read_immunity(cursor);
        }
        Some(())
    }

    fn read_immunity(&mut self, cursor: &mut Cursor) -> Option<()> {
        let found = cursor.eat(pattern!(
            r"^(if [^,]*(?:successful|succeeds|successfully saves)[^,]*, (?:the \w+|it) |that succeeds on the saving throw )?",
            r"is (?:then )?immune to .* for (?:the next )?\d+ hours?$"
        ))?;
        self.save.filter(|_| found.has(1) || matches!(self.place, Place::Passed(_)))?;
        self.grants_immunity = true;
        let immunity = Effect::Apply(Box::new(self.immunity()));
        if let Some(status) = self.status_mut().filter(|_| found.text(1).contains("ends")) {
            status.on_end.push(immunity);
        }
        Some(())
    }
}
