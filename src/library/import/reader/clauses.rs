//! The clauses of a hit or a save: what they hang on, damage and healing.

use super::aim;
use super::outcome::{Outcome, Place};
use crate::core::model::Condition::{Blinded, Deafened, Paralyzed, Poisoned};
use crate::core::model::{Check, Damage, Effect, Fact, Occasion, Save, Score, Set, Word};
use crate::library::import::figures::dice;
use crate::library::import::pattern::{Cursor, Groups, pattern};

/// "Half its hit points or fewer" includes exactly half.
pub const BLOODIED: Check = Check::HpBelow(0.500_01);

/// Takes the groups of `%DAMAGE`.
pub fn damage(amount: &str, kind: &str) -> Option<Damage> {
    Some(Damage { amount: dice(amount)?, kind: Word::from_name(kind), flat: !amount.contains('d') })
}

impl Outcome {
    /// Reads words that say whom or when the next clause is about.
    pub fn read_frame(&mut self, cursor: &mut Cursor) -> bool {
        attempt(cursor, |cursor| self.read_branch(cursor))
            || attempt(cursor, |cursor| self.read_guard(cursor))
            || attempt(cursor, |cursor| self.read_while(cursor))
            || cursor.skip(pattern!(r"^(?:(?:the|that|a|each) (?:target|creature|attacker)|it) "))
    }

    pub fn read_clause(&mut self, cursor: &mut Cursor) -> bool {
        let rules = [
            Self::read_save,
            Self::read_half,
            Self::read_ongoing_damage,
            Self::read_damage,
            Self::read_other_damage,
            Self::read_condition,
            Self::read_hindrance,
            Self::read_duration,
            Self::read_ending,
            Self::read_healing,
            Self::read_drain,
            Self::read_leech,
            Self::read_collapse,
            Self::read_gullet,
            Self::read_aside,
        ];
        rules.into_iter().any(|rule| attempt(cursor, |cursor| rule(self, cursor)))
    }

    fn read_branch(&mut self, cursor: &mut Cursor) -> Option<()> {
        if cursor.skip(pattern!("^failure or success:")) {
            self.place = Place::Always;
            return Some(());
        }
        if cursor.skip(pattern!(
            r"^(?:failure by 5 or more:|if (?:the|its|it) (?:\w+ )?(?:throw )?fails (?:the sav\w+ (?:throw )?)?by 5 or more,)"
        )) {
            self.place = Place::Botched(self.save?);
            return Some(());
        }
        let found = cursor.eat(pattern!(
            r"^(?:(?:first |second )?(failure):|success:|on an? (?:(fail)(?:ure|ed sav\w+)|success(?:ful sav\w+)?)(?: throw)?,",
            r"|(?:otherwise, )?a creature that (fails) the save\b|if (?:the|a|its) (?:target|creature|save|saving throw)(?:'s saving throw)? ",
            r"(?:(fails)|succeeds|is successful)(?: (?:on )?(?:the|this|its) sav\w+(?: throw)?)?,)"
        ))?;
        let has_failed = (1..=4).any(|group| found.has(group));
        self.place = match self.second_save {
            Some(status) if has_failed => Place::FailedAgain(status),
            _ if has_failed => Place::Failed(self.save?),
            _ => Place::Passed(self.save?),
        };
        Some(())
    }

    fn read_guard(&mut self, cursor: &mut Cursor) -> Option<()> {
        let found = cursor.eat(pattern!(r"^if (?:the target|it) (?:is |can see @)([^,]*)(,|$)"))?;
        let (whom, proviso) = found.text(1).split_once(" and ").unwrap_or((found.text(1), ""));
        let (mut checks, mut says_more) = aim::describe(whom);
        if pattern!(r"^@ moved (?:at least )?\d+\+? feet straight toward").is_match(proviso) {
            self.gaps.caveat(super::trigger::CHARGES);
            checks.push(Check::Is(Fact::Charging));
        } else if pattern!(r"^@ (?:doesn't have|isn't already)\b").is_match(proviso) {
            says_more = true;
        } else if !proviso.is_empty() {
            return None;
        }
        let has_exception = pattern!(r"^a creature (?:other than|that isn't|or a)\b").is_match(whom);
        if says_more && checks.is_empty() && !has_exception {
            return None;
        }
        if says_more {
            self.gaps.check_in_part(found.text(0));
        }
        if found.has(2) {
            // A new condition on the target starts afresh from the hit.
            self.place = if self.is_hit { Place::Always } else { self.place };
            self.guards = checks;
        } else {
            let is_plain_hit = self.is_hit && self.items.len() == 1;
            self.items.last_mut().filter(|_| !is_plain_hit)?.guards.extend(checks);
        }
        Some(())
    }

    fn read_save(&mut self, cursor: &mut Cursor) -> Option<()> {
        if cursor.skip(pattern!("^is subjected to the following effect$")) {
            self.carried_guards = self.guards.clone();
            return Some(());
        }
        let found = cursor.eat(pattern!(
            r"^(?:(?:must|has to) (?:then |also )?(?:succeed|make|pass)(?: on| at)?|makes|@ can force (?:it|the \w+) to make) an? ",
            r"(?:dc ?(\d+) (\w+)( or \w+)? sav(?:ing throw|e)|(\w+) sav(?:ing throw|e) \(dc ?(\d+)\))",
            r"(?: \(target's choice\))?(?: against (?:this )?\w+)?(,? or\b)?|^(%SCORE) saving throw: dc (\d+)"
        ))?;
        let score = Score::from_any_name(&[found.text(2), found.text(4), found.text(7)].concat())?;
        let dc: i32 = [found.text(1), found.text(5), found.text(8)].concat().parse().ok()?;
        if found.has(3) {
            self.gaps.caveat(format!("The save is always {score}."));
        }
        self.guards.append(&mut self.carried_guards);
        self.place = Place::Always;
        let index = self.push(Effect::Save(Save::new(score, dc.into(), Vec::new())));
        (self.save, self.second_save, self.place) = (Some(index), None, Place::Failed(index));
        (self.guards, self.extends_status) = (Vec::new(), false);
        Some(())
    }

    fn read_half(&mut self, cursor: &mut Cursor) -> Option<()> {
        let found = cursor.eat(pattern!(
            r"^(?:or )?(?:takes? |taking )?(?:only )?half(?: as much| the| that)?(?: %TYPE)?(?: damage)?(?: only)?",
            r"( on a success(?:ful (?:one|sav\w+(?: throw)?))?| if it succeeds)?"
        ))?;
        let save = self.save.filter(|&save| found.has(1) || self.place == Place::Passed(save))?;
        self.save_at(save)?.half = true;
        Some(())
    }

    fn read_damage(&mut self, cursor: &mut Cursor) -> Option<()> {
        let found = cursor.eat(pattern!(
            r"^(?:(?:takes?|taking|suffers?|plus) )?(?:an (?:extra|additional) )?(?:extra |additional )?%DAMAGE",
            r"(?: from the attack)?(?: on a fail(?:ed sav\w+(?: throw)?|ure))?"
        ))?;
        let damage = damage(found.text(1), found.text(2))?;
        if pattern!("%TYPE%AND%TYPE").is_match(found.text(0)) {
            self.gaps.caveat(format!("Of several damage types, it always deals {}.", found.text(2)));
        }
        let circumstance = circumstance(cursor);
        let is_added = self.occasion == Some(Occasion::Hit) && self.place == Place::Always;
        let index = self.push(if is_added { Effect::AddDamage(damage) } else { Effect::Damage(damage) });
        self.items[index].guards.extend(circumstance);
        Some(())
    }

    /// "or 1d10 damage if used with two hands".
    fn read_other_damage(&mut self, cursor: &mut Cursor) -> Option<()> {
        let found = cursor.eat(pattern!(r"^\(?or %DAMAGE"))?;
        let mut trial = *cursor;
        if self.is_hit && self.items.len() == 1 && circumstance(&mut trial) == Some(BLOODIED) {
            self.bloodied_damage = Some(damage(found.text(1), found.text(2))?);
            *cursor = trial;
        } else {
            let when = cursor.eat(pattern!("^(.*?)(,? plus |, and |$)"))?;
            match pattern!(r"^(?:if|when) (?:used|wielded) (?:with|in) two hands").is_match(when.text(1)) {
                true => self.gaps.caveat("It is always used in one hand."),
                false => self.gaps.leave_out_part(&format!("{} {}", found.text(0), when.text(1))),
            }
        }
        Some(())
    }

    fn read_healing(&mut self, cursor: &mut Cursor) -> Option<()> {
        if self.place != Place::Always && cursor.skip(pattern!("^dies?$")) {
            self.push(Effect::Kill);
            return Some(());
        }
        if let Some(found) = cursor.eat(pattern!(
            r"^is (?:freed from|cured of) (?:any )?((?:(?:%AND)?(?:curse|disease|poison|blindness|deafness|paralysis))+)$"
        )) {
            let ills = [("poison", Poisoned), ("blindness", Blinded), ("deafness", Deafened), ("paralysis", Paralyzed)];
            let cured = ills.into_iter().filter(|(ill, _)| found.text(1).contains(ill)).map(|(_, condition)| condition);
            self.push(Effect::Cure(Some(Set::from_iter(cured)).filter(|cured| !cured.is_empty())?));
            return Some(());
        }
        let found = cursor.eat(pattern!(r"^(@ )?(?:magically )?(?:re)?gains (%DICE) (temporary )?hit points"))?;
        let amount = dice(found.text(2))?;
        let effect = if found.has(3) { Effect::TempHp(amount) } else { Effect::Heal(amount) };
        self.push(if found.has(1) { Effect::Myself(vec![effect]) } else { effect });
        Some(())
    }

    /// Clauses that add no effect.
    fn read_aside(&mut self, cursor: &mut Cursor) -> Option<()> {
        if cursor.skip(pattern!(
            r"^(?:is |be )?(?:pushed|pulled|flung|thrown) (?:back |up |to |\d+ feet ?)+(?:straight )?",
            r"(?:away|back|toward)?(?: from)?(?: @| it\b)?"
        )) {
            self.gaps.caveat("Nobody is pushed or pulled.");
        } else if cursor.skip(pattern!(
            r"^@ can't (?:\w+ |use its \w+ |make \w+ attacks )(?:on |against )?(?:another|other) (?:target|creature)s?"
        )) {
            self.holds_one_target = true;
        } else if cursor.skip(pattern!(
            r"^(?:unless @ (?:is|has the)|if @ isn't) incapacitated(?: condition)?(?: and can see the \w+)?"
        )) {
            self.gaps.caveat("It works even while incapacitated.");
        } else if cursor.skip(pattern!(r"^@ can (?:then )?(?:fly|move|swim) up to (?:half )?its (?:\w+ )?speed$")) {
            self.gaps.caveat("It gains no extra movement.");
        } else if cursor.skip(pattern!(
            r"^(?:or (?:if |until )?)?(?:another creature|someone) (?:takes|uses|can use) an action to (?:shake|wake) (?:it|the \w+)(?: awake)?$"
        )) {
            self.gaps.caveat("Nobody wakes a sleeper.");
        } else {
            let is_success = matches!(self.place, Place::Passed(_));
            let nothing_more = pattern!(
                r"^(?:(?:isn't|is not) (?:knocked )?\w+(?: or (?:knocked )?\w+)*|the effect ends(?: on the target)?",
                r"|takes no damage|suffers no other effects?)"
            );
            (is_success && cursor.skip(nothing_more)).then_some(())?;
        }
        Some(())
    }
}

/// Runs a rule, and leaves the cursor where it was if the rule does not fit.
fn attempt(cursor: &mut Cursor, rule: impl FnOnce(&mut Cursor) -> Option<()>) -> bool {
    let mut trial = *cursor;
    rule(&mut trial).map(|()| *cursor = trial).is_some()
}

/// An "if" about the attacker or the roll.
fn circumstance(cursor: &mut Cursor) -> Option<Check> {
    if cursor.skip(pattern!(r"^if (?:the attack roll had|@ ha[sd]) advantage(?: on the attack roll)?")) {
        Some(Check::Is(Fact::Advantage))
    } else {
        let bloodied = pattern!(r"^if @ (?:has half (?:of )?its hit points or (?:fewer|less)|is bloodied)");
        cursor.skip(bloodied).then_some(BLOODIED)
    }
}
