//! The clauses of a hit or a save that drain a life, or that leave it hanging at 0 hit points.

use super::outcome::{Outcome, Place};
use crate::core::model::{Check, Condition, DamageType, Drain, Effect, Fact, Leech, Set, Status, Until, limits};
use crate::library::import::figures::{dice, words_in};
use crate::library::import::pattern::{Cursor, Groups, pattern};

impl Outcome {
    pub fn read_drain(&mut self, cursor: &mut Cursor) -> Option<()> {
        let Some(found) = cursor.eat(pattern!(
            r"^(?:(?:its|the \w+'s) hit point maximum (?:is reduced|decreases)|ha(?:s|ve) its hit point maximum reduced) by ",
            r"(?:(?:an amount equal to )?the (%TYPE )?damage(?: taken| dealt| it takes)?|(%DICE))"
        )) else {
            // The engine's drain outlasts the fight and kills at 0 without being told.
            self.drained()?;
            cursor.eat(pattern!(
                r"^(?:(?:this|the) reduction lasts until .*|dies if (?:this|the) \w+ reduces its hit point maximum to 0)$"
            ))?;
            return Some(());
        };
        let amount = if found.has(2) { Some(dice(found.text(2))?) } else { None };
        let is_share_of_damage = amount.is_none();
        let drain = Effect::Drain(Drain { types: words_in(found.text(1)).collect(), amount });
        if is_share_of_damage {
            self.push_wherever_damage_lands(drain);
        } else {
            self.push(drain);
        }
        Some(())
    }

    pub fn read_leech(&mut self, cursor: &mut Cursor) -> Option<()> {
        let found = cursor.eat(pattern!(
            r"^@ regains (?:a number of )?hit points equal to (half )?",
            r"(?:(that amount)|the (%TYPE )?damage(?: dealt| taken| the \w+ takes)?)"
        ))?;
        let types = if found.has(2) { self.drained()? } else { words_in(found.text(3)).collect() };
        self.push_wherever_damage_lands(Effect::Leech(Leech { types, share: found.has(1).then_some(0.5) }));
        Some(())
    }

    pub fn read_collapse(&mut self, cursor: &mut Cursor) -> Option<()> {
        if self.place != Place::Always && cursor.skip(pattern!("^drops? to 0 hit points$")) {
            self.push(Effect::Drop);
            return Some(());
        }
        cursor.eat(pattern!(
            r"^if (?:the|this) poison(?: damage)? reduces the \w+ to 0 hit points, (?:the \w+|it) is stable but poisoned ",
            r"for 1 hour,.* paralyzed while poisoned in this way$"
        ))?;
        let conditions = Set::of([Condition::Poisoned, Condition::Paralyzed]);
        let (until, only_while) = (vec![Until::Rounds(limits::ROUNDS)], Some(Condition::Poisoned));
        let numbed = Status { conditions, until, only_while, ..Status::default() };
        self.gaps.caveat("Whoever is at 0 hit points after the poison counts as dropped by it.");
        self.push_wherever_damage_lands(Effect::If {
            checks: vec![Check::Is(Fact::TargetDown)],
            then: vec![Effect::Stabilize, Effect::Apply(Box::new(numbed))],
            otherwise: Vec::new(),
        });
        Some(())
    }

    /// The types of damage that an earlier clause drains.
    fn drained(&self) -> Option<Set<DamageType>> {
        self.items.iter().find_map(|item| match &item.effect {
            Effect::Drain(drain) => Some(drain.types),
            _ => None,
        })
    }

    /// What follows from a save's damage follows from half of it too.
    fn push_wherever_damage_lands(&mut self, effect: Effect) {
        if let Place::Failed(save) | Place::Passed(save) = self.place
            && self.save_at(save).is_some_and(|save| save.half)
        {
            for place in [Place::Passed(save), Place::Failed(save)] {
                self.place = place;
                self.push(effect.clone());
            }
        } else {
            self.push(effect);
        }
    }
}
