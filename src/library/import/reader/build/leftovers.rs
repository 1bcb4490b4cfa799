//! Decides what becomes of an ability when some of its words are not understood.
//!
//! Words that only add something are left out, and quoted. Words that may limit, soften or end something take that
//! with them, so that nothing is ever played without its limit.

use super::context::Context;
use super::items::Parent;
use super::outcome::{Outcome, Setting};
use crate::core::model::{Effect, Until};
use crate::library::import::reader::grammar::harmless::{is_harmless, is_known_whole};
use crate::library::import::reader::grammar::sentence::{aim_in, begins_clause, tells};
use crate::library::import::reader::grammar::tree::{Clause, Node, Subject};
use crate::library::import::reader::words::{Class, Span, Words, phrase};

pub enum Verdict {
    Read,
    Harmless,
    LeftOut,
    /// The ability must not be played without these words.
    Refused(Span),
}

impl Outcome {
    pub fn read(&mut self, sentence: Words, nodes: &[Node], context: Context) -> Verdict {
        let mut kept = nodes.len();
        while kept > 0 {
            let mut trial = self.clone();
            match trial.take(&nodes[..kept], context) {
                Ok(()) => {
                    *self = trial;
                    break;
                }
                Err(failed) => kept = self.standing_alone(sentence, nodes, failed),
            }
        }
        if let Some(save) = nodes[..kept].iter().rfind(|node| matches!(node.clause, Clause::Save(_))) {
            self.threat = threat(sentence.from(save.span.end));
        }
        if kept == 0 && self.is_opening() && self.salvage(sentence, nodes, context).is_some() {
            return if is_harmless(sentence) { Verdict::Harmless } else { Verdict::Read };
        }
        match nodes.get(kept) {
            Some(_) if self.is_opening() && self.setting == Setting::Action && aim_in(sentence).is_none() => {
                Verdict::Refused(sentence.span())
            }
            None => Verdict::Read,
            Some(_) if kept == 0 && is_harmless(sentence) => {
                self.gaps.pass_over(sentence);
                Verdict::Harmless
            }
            Some(first) => {
                self.leave_out(if kept == 0 { sentence } else { sentence.from(first.span.start) }, kept == 0)
            }
        }
    }

    /// An opening sentence may say when and where in plain words, amid others that are not understood and set no terms.
    fn salvage(&mut self, sentence: Words, nodes: &[Node], context: Context) -> Option<()> {
        let is_timing = |node: &&Node| match &node.clause {
            Clause::Subject(Subject::Those(whom)) => whom.moment.is_some(),
            clause => matches!(clause, Clause::When(_) | Clause::Costs(_)),
        };
        let timing = &nodes[..nodes.iter().take_while(is_timing).count()];
        let rest = timing.last().map_or(sentence, |last| sentence.from(last.span.end));
        let aim = aim_in(rest)?;
        let is_own_clause = timing.is_empty() || rest.follow_comma() || rest.start_with(phrase!("it|@"));
        let is_conditional = rest.tokens().windows(2).any(|pair| pair[1].word == "if" && pair[0].word != "as");
        let has_terms = (is_conditional
            || sets_a_condition(rest)
            || limits_use(rest)
            || rest.mention(phrase!("when|while|CONDITION|damage|whether|of that")))
            && !is_known_whole(sentence);
        (is_own_clause && !has_terms && (aim.place.is_stated() || !timing.is_empty())).then_some(())?;
        let mut trial = self.clone();
        trial.take(timing, context).ok()?;
        trial.scene(&aim)?;
        match is_harmless(sentence) {
            true => trial.gaps.pass_over(rest),
            false => trial.gaps.leave_out(rest.span()),
        }
        *self = trial;
        Some(())
    }

    /// How many clauses, of those before one that failed, do not hang on it.
    fn standing_alone(&self, sentence: Words, nodes: &[Node], failed: usize) -> usize {
        let is_lead_in = |node: &Node| {
            use Clause::*;
            matches!(
                node.clause,
                Subject(_)
                    | If(_)
                    | When(_)
                    | Branch(_)
                    | Failed(_)
                    | While(_)
                    | EachTurn { .. }
                    | Meanwhile(_)
                    | Costs(_)
            )
        };
        let mut kept = failed;
        loop {
            // One phrase may give several clauses, which stand or fall together.
            while kept > 0 && (is_lead_in(&nodes[kept - 1]) || nodes[kept - 1].span == nodes[kept].span) {
                kept -= 1;
            }
            let Some(last) = nodes[..kept].last() else { return 0 };
            let start = nodes[kept..].iter().map(|node| node.span.start).min().unwrap_or_default();
            let rest = sentence.from(last.span.end);
            let is_more_of_a_condition = matches!(last.clause, Clause::OnlyIf(_))
                && !rest.follow_comma()
                && rest.start_with(phrase!("and [ME] (is|isn't|has|hasn't|can|can't)"));
            let is_joined = begins_clause(rest) && !is_more_of_a_condition;
            let is_plain_hit = self.setting == Setting::Hit
                && self.is_empty()
                && nodes[..kept].iter().filter(|it| tells(&it.clause)).count() == 1
                && nodes[..kept].iter().any(|it| matches!(it.clause, Clause::Damage(_)));
            let after_states = nodes[kept..].iter().find(|node| !matches!(node.clause, Clause::Has(_)));
            let loses_its_end = matches!(last.clause, Clause::Has(_))
                && after_states.is_some_and(|it| matches!(it.clause, Clause::Until(_)));
            let is_own_clause = is_joined && !loses_its_end
                || matches!(last.clause, Clause::Save(_) | Clause::Ends | Clause::Relief(_));
            if (is_own_clause || is_plain_hit) && start >= last.span.start {
                return kept;
            }
            kept -= 1;
        }
    }

    fn leave_out(&mut self, words: Words, is_whole: bool) -> Verdict {
        let is_live = !self.has_lost_the_thread;
        // On a hit, a limit that does not name the attack is one on what comes with it.
        let is_of_a_rider = self.setting == Setting::Hit && !words.mention(phrase!("this (attack|action|weapon)"));
        if limits_use(words) && !is_of_a_rider
            || self.is_opening() && self.setting == Setting::Action && sets_a_condition(words)
        {
            return Verdict::Refused(words.span());
        }
        self.gaps.leave_out(words.span());
        let is_slow = words.mention(phrase!("hour|day|week|rest|restoration|curse|dispel|wish|disease|comparable"));
        let has_own_save = words.mention(phrase!("must [make|succeed] [on] [successful] [second|separate] dc"));
        let is_of_things = words.start_with(phrase!("[magical] (movement|object|structure|liquid|item|flame)"));
        if is_live && !is_slow && !has_own_save && !is_of_things {
            if softens(words) || limits_use(words) {
                let doubtful = Vec::from_iter((0..self.items.0.len()).filter(|&at| !self.is_plain_hit(at)));
                doubtful.into_iter().for_each(|at| self.withdraw(at));
            } else if let Some(status) = self.status.filter(|&status| ends_something(words) && !self.ends_soon(status))
            {
                self.withdraw(status);
            }
        }
        // A later "on a failure" or "the effect ends" may be about these words.
        if has_own_save || words.mention(phrase!("following|table|below|is INSIDE instead")) {
            (self.first_save, self.last_save, self.status, self.parent) = (None, None, None, Parent::None);
        }
        self.has_lost_the_thread |= has_own_save
            || words.mention(phrase!("following (effect|table|option)|listed below"))
            || is_whole && words.mention(phrase!("if|when|while|following|table|below|each"));
        Verdict::LeftOut
    }

    /// Whether a status has a way out already, so that a further one changes little.
    fn ends_soon(&self, status: usize) -> bool {
        let is_soon = |until: &Until| !matches!(until, Until::Rounds(4..) | Until::SourceGone);
        let is_repeated = self.items.live().any(|(_, item)| item.effect == Effect::End);
        is_repeated || self.items.status(status).is_some_and(|status| status.until.iter().any(is_soon))
    }

    fn withdraw(&mut self, at: usize) {
        let is_swarms_bite = self.setting == Setting::Hit
            && self.items.0[at].parent == Parent::None
            && !self.items.0[at].guards.is_empty();
        let item = &mut self.items.0[at];
        if !(is_swarms_bite && matches!(item.effect, Effect::Damage(_))) {
            item.is_withdrawn = true;
            self.gaps.leave_out(item.span.clone());
        }
        self.has_lost_the_thread = true;
        self.status.take_if(|status| *status == at);
    }
}

/// The words by which a later sentence can name what a failed save brings. There are none if it is only for a time.
fn threat(words: Words) -> Vec<String> {
    let is_timed = words.mention(phrase!("for|until|if"));
    words.tokens().iter().filter(|it| !is_timed && it.class == Class::Colour).map(|it| it.word.to_string()).collect()
}

/// "It can use this only while flying".
pub fn limits_use(words: Words) -> bool {
    words.mention(phrase!(
        "(can|can't) is (used|taken|activated)|(can [only]|can't|to) (use|take|make) this (attack|action|ability|trait|feature|power|reaction)\
         |this (attack|action|ability|trait|feature|power|COLOUR) (don't (function|work|occur)|(function|work) only|require|has no effect)\
         |(once|twice|time) (per|each) (turn|round|minute|hour|day|week)|before it can (use|do)|until it finish (short|long) ... again"
    ))
}

/// Before anything has been said to happen.
pub fn sets_a_condition(words: Words) -> bool {
    words.start_with(phrase!("if|when|while|after|once|in|during|until"))
        || words.mention(phrase!("only|must|unless|dc|following|DICE [TYPE] damage"))
}

fn softens(words: Words) -> bool {
    words.mention(phrase!(
        "half (as much|damage|TYPE|that)|halve|halved by|negate|unaffected|no effect on (KIND|creature|target)|is [COLOUR] immune|avoid\
         |successful (dc # SCORE save|save)|succeed automatically|automatically succeed|advantage on [this|that] save"
    ))
}

fn ends_something(words: Words) -> bool {
    words.mention(phrase!(
        "repeat|escape|wake|(effect|condition|it|COLOUR) (end|last)|free (itself|it|IT)|is freed|can end|to end"
    ))
}
