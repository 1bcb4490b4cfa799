//! Gathers what a hit or a save does, clause by clause, and builds its effects.

use super::harmless::is_harmless;
use super::reading::Gaps;
use super::resilience::WEB_WALKER;
use super::wording::{Sentence, is_colour};
use crate::core::model::{
    Ability, Check, Condition, Damage, Effect, Fact, Occasion, Save, Set, Status, Target, Until, Who,
};
use crate::library::import::pattern::{Cursor, pattern};

/// What an effect hangs on. Indices are into [`Outcome::items`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    #[default]
    Always,
    Failed(usize),
    Passed(usize),
    /// Failed by 5 or more.
    Botched(usize),
    /// The save that the status at this index calls for on its holder's next turn.
    FailedAgain(usize),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub place: Place,
    pub guards: Vec<Check>,
    pub effect: Effect,
}

#[derive(Default)]
pub struct Outcome {
    pub name: String,
    pub occasion: Option<Occasion>,
    pub is_hit: bool,
    pub items: Vec<Item>,
    pub gaps: Gaps,
    pub place: Place,
    /// The "if" of the sentence being read.
    pub guards: Vec<Check>,
    /// The "if" of a sentence that ends in "the following effect".
    pub carried_guards: Vec<Check>,
    /// The save that "on a failure" would refer to.
    pub save: Option<usize>,
    /// The status that a duration or "while poisoned" would refer to.
    pub status: Option<usize>,
    /// Conditions go into `status`, not into one of their own.
    pub extends_status: bool,
    /// The condition that the sentence being read hangs on, as in "while poisoned in this way".
    pub cause: Option<Condition>,
    /// The status whose holder must save a second time.
    pub second_save: Option<usize>,
    pub grants_immunity: bool,
    pub is_web: bool,
    pub holds_one_target: bool,
    pub swallows_one_target: bool,
    /// What takes the place of the first damage once the attacker is down to half its hit points.
    pub bloodied_damage: Option<Damage>,
}

impl Outcome {
    pub fn new(name: &str, occasion: Option<Occasion>) -> Self {
        Self { name: name.to_owned(), occasion, ..Self::default() }
    }

    pub fn of_hit(name: &str) -> Self {
        Self { is_hit: true, ..Self::new(name, None) }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn is_for_self(&self) -> bool {
        self.items.iter().all(|item| matches!(item.effect, Effect::Myself(_)))
    }

    pub fn is_helpful(&self) -> bool {
        self.items.iter().all(|item| matches!(item.effect, Effect::Heal(_) | Effect::TempHp(_) | Effect::Cure(_)))
    }

    pub fn effects_when_bloodied(&self) -> Option<Vec<Effect>> {
        let damage = Effect::Damage(self.bloodied_damage.clone()?);
        Some([damage].into_iter().chain(self.effects_at(Place::Always).into_iter().skip(1)).collect())
    }

    pub fn push(&mut self, effect: Effect) -> usize {
        self.items.push(Item { place: self.place, guards: self.guards.clone(), effect });
        self.items.len() - 1
    }

    pub fn status_mut(&mut self) -> Option<&mut Status> {
        match &mut self.items.get_mut(self.status?)?.effect {
            Effect::Apply(status) => Some(status),
            _ => None,
        }
    }

    pub fn save_at(&mut self, index: usize) -> Option<&mut Save> {
        match &mut self.items.get_mut(index)?.effect {
            Effect::Save(save) => Some(save),
            _ => None,
        }
    }

    /// Reads `words`, which are all or the end of `sentence`. What it cannot read goes into the gaps.
    pub fn read(&mut self, sentence: &Sentence, words: &str) {
        if !self.try_read(words) && !is_harmless(words) {
            self.leave_out(sentence);
        }
    }

    /// For a sentence that comes before any effect, which may only set the scene.
    pub fn read_or_take_as_colour(&mut self, sentence: &Sentence, words: &str) {
        if !self.try_read(words) && !is_colour(words) {
            self.leave_out(sentence);
        }
    }

    fn leave_out(&mut self, sentence: &Sentence) {
        self.gaps.leave_out(sentence);
        // A later "on a failure" is about this save, and must not be taken for the one before.
        if pattern!(r"\b(?:must|can) (?:\w+ ){1,3}(?:the|dc \d+ \w+) (?:sav|check)").is_match(&sentence.wording) {
            (self.save, self.second_save, self.place) = (None, None, Place::Always);
        }
    }

    /// Returns whether any of it was read.
    fn try_read(&mut self, words: &str) -> bool {
        let gaps = self.gaps.clone();
        let has_read = self.read_clauses(words);
        if !has_read {
            self.gaps = gaps;
        }
        has_read
    }

    fn read_clauses(&mut self, words: &str) -> bool {
        (self.guards, self.extends_status, self.cause) = (Vec::new(), false, None);
        // Only its own sentence hangs on a bad failure.
        if let Place::Botched(save) = self.place {
            self.place = Place::Failed(save);
        }
        // A duration that opens a sentence belongs to what follows, not to the status before.
        if pattern!(r"^(?:until the (?:start|end)|for %COUNT) ").is_match(words) {
            return false;
        }
        let mut cursor = Cursor(words);
        let (mut has_read, mut newest) = (false, None);
        loop {
            let before = cursor;
            cursor.skip(pattern!(r"^(?:[,;.] ?|(?:and|but|then|also|in addition|additionally|magically)\b ?|hit: ?)+"));
            if cursor.is_done() {
                return true;
            }
            let count = self.items.len();
            if self.read_frame(&mut cursor) {
                continue;
            }
            if self.read_clause(&mut cursor) {
                (has_read, newest) = (true, (self.items.len() > count).then_some(count));
                continue;
            }
            // Words that run straight on may make the last effect conditional, so it cannot stand without them.
            let qualifies =
                pattern!(r"^(?:if|unless|when|whenever|while|for (?:every|each)|every|at the|per|against|to|only)\b");
            let is_plain_hit = self.is_hit && newest == Some(0);
            if let Some(newest) = newest.filter(|_| qualifies.is_match(before.0) && !is_plain_hit) {
                self.retract(newest);
                self.gaps.leave_out_part(words);
                return true;
            }

            let is_conditional = pattern!(r"\b(?:if|unless|when|whenever|while|until|every|or|must|instead|can)\b");
            match cursor.0.split_once(" and ").filter(|(skipped, _)| has_read && !is_conditional.is_match(skipped)) {
                Some((skipped, rest)) => {
                    self.gaps.leave_out_part(skipped);
                    (cursor, newest) = (Cursor(rest), None);
                }
                None if has_read => {
                    self.gaps.leave_out_part(cursor.0);
                    return true;
                }
                None => return false,
            }
        }
    }

    fn retract(&mut self, length: usize) {
        self.items.truncate(length);
        for index in [&mut self.save, &mut self.status, &mut self.second_save] {
            index.take_if(|index| *index >= length);
        }
        if matches!(self.place, Place::Failed(at) | Place::Passed(at) | Place::Botched(at) | Place::FailedAgain(at) if at >= length)
        {
            self.place = Place::Always;
        }
    }

    /// Gives `piece` its effects, and narrows its target to those on whom they are not wasted.
    pub fn finish(mut self, piece: &mut Ability) -> Gaps {
        if self.holds_one_target {
            let is_free = Check::Not(Box::new(Check::Is(Fact::HasMark)));
            piece.target.filter.push(Check::Any(vec![is_free, Check::Is(Fact::TargetMarked)]));
        }
        if self.is_web && self.items.iter().all(|item| matches!(item.effect, Effect::Apply(_) | Effect::Save(_))) {
            piece.target.filter.push(Check::Not(Box::new(Check::TargetHasTrait(WEB_WALKER.to_owned()))));
        }
        if self.swallows_one_target {
            piece.requires.push(Check::Not(Box::new(Check::AnyoneHolds(super::lasting::SWALLOWED.to_owned()))));
        }
        piece.effects = self.effects_at(Place::Always);
        if self.items.iter().any(|item| matches!(&item.effect, Effect::Apply(status) if is_endless(status)))
            && self.second_save.is_none()
        {
            self.gaps.caveat("What it inflicts lasts for the whole fight.");
        }
        if self.grants_immunity && !piece.effects.is_empty() {
            let is_open = Check::Not(Box::new(Check::TargetHolds(self.immunity().name)));
            if self.is_hit {
                self.gaps.caveat("A creature that saves is not immune afterwards.");
            } else if piece.target.who == Who::Other {
                piece.requires.push(is_open);
            } else {
                piece.target.filter.push(is_open);
            }
        }
        self.gaps
    }

    pub fn immunity(&self) -> Status {
        Status { name: format!("Immune to {}", self.name), ..Status::default() }
    }

    fn effects_at(&self, place: Place) -> Vec<Effect> {
        let here = self.items.iter().enumerate().filter(|(_, item)| item.place == place);
        let guarded = |(index, item): (usize, &Item)| {
            let effect = self.effect_at(index)?;
            Some(match item.guards.as_slice() {
                [] => effect,
                guards => Effect::If { checks: guards.to_vec(), then: vec![effect], otherwise: Vec::new() },
            })
        };
        here.filter_map(guarded).collect()
    }

    /// `None` for a save or a status of which nothing was understood.
    fn effect_at(&self, index: usize) -> Option<Effect> {
        let mut effect = self.items[index].effect.clone();
        match &mut effect {
            Effect::Save(save) => {
                save.fail = self.effects_at(Place::Failed(index));
                save.botch = self.effects_at(Place::Botched(index));
                if save.fail.is_empty() && save.botch.is_empty() {
                    return None;
                }
                save.success = self.effects_at(Place::Passed(index));
                save.success.extend(self.grants_immunity.then(|| Effect::Apply(Box::new(self.immunity()))));
            }
            Effect::Apply(status) => {
                status.grants.extend(self.second_save_of(index));
                if status.conditions.is_empty() && status.modifiers.is_empty() && status.grants.is_empty() {
                    return None;
                }
                if status.until.iter().any(|until| matches!(until, Until::Escape(_))) {
                    status.mark = self.holds_one_target;
                }
            }
            _ => {}
        }
        Some(effect)
    }

    fn second_save_of(&self, status: usize) -> Option<Ability> {
        let Place::Failed(first) = self.items[status].place else { return None };
        let Effect::Save(first) = &self.items[first].effect else { return None };
        let fail = self.effects_at(Place::FailedAgain(status));
        (self.second_save == Some(status) || !fail.is_empty()).then(|| Ability {
            on: Some(Occasion::TurnEnd),
            target: Target { who: Who::Me, ..Target::default() },
            effects: vec![Effect::Save(Save::new(first.of, first.dc.clone(), fail)), Effect::End],
            ..Ability::default()
        })
    }
}

/// The prone stand up and the petrified are out of the fight, so neither needs an ending.
fn is_endless(status: &Status) -> bool {
    let lasting = status.conditions - Set::of([Condition::Prone, Condition::Petrified]);
    status.until.is_empty() && !(lasting.is_empty() && status.modifiers.is_empty() && status.grants.is_empty())
}
