//! What the sentences of one action or trigger have said so far.

use super::items::{Item, Items, Parent};
use super::reading::Gaps;
use crate::core::model::{Ability, Check, Condition, Cost, Effect, Occasion, Until};
use crate::library::import::reader::grammar::tree::{Limit, Moment, Proviso, Whom};
use crate::library::import::reader::words::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// What follows "Hit:".
    Hit,
    Action,
    /// A trait or a reaction, which must say when it happens.
    Trait,
}

#[derive(Clone)]
pub struct Outcome {
    pub name: String,
    pub setting: Setting,
    pub costs: Vec<Cost>,
    pub moment: Option<Moment>,
    /// Whom it is aimed at, once that is said.
    pub aim: Option<Whom>,
    /// What must hold for it to be used at all.
    pub demands: Proviso,
    pub limits: Vec<Limit>,
    pub items: Items,
    /// Triggers that come with it.
    pub companions: Vec<Ability>,
    pub gaps: Gaps,
    /// What the next effect hangs on.
    pub parent: Parent,
    /// The save that it calls for, and the one that was made last, which may be a repeat.
    pub first_save: Option<usize>,
    pub last_save: Option<usize>,
    /// The words that told what comes of failing the save.
    pub threat: Vec<String>,
    /// The status that a duration or "while poisoned" would refer to.
    pub status: Option<usize>,
    pub counts_hits: bool,
    pub not_yet_immune: Option<Check>,
    /// Some sentence was left out, so the next may be about that one.
    pub has_lost_the_thread: bool,
    pub sentence: Sentence,
}

/// What holds only until the full stop.
#[derive(Clone, Default)]
pub struct Sentence {
    /// `None` until a subject is named.
    pub is_about_me: Option<bool>,
    pub guards: Vec<Check>,
    /// The items from this one on are its own.
    pub first_item: usize,
    /// The first item of the clause before.
    pub last_clause: usize,
    /// It has said "on a failure" or the like.
    pub has_branched: bool,
    pub has_duration: bool,
    pub has_skipped: bool,
    /// The status that it has begun, and the one from before that it adds to.
    pub opened: Option<usize>,
    pub extended: Option<(usize, Option<Condition>)>,
    /// A duration that it opened with.
    pub meanwhile: Vec<Until>,
    /// Where effects went before "at the start of each of its turns".
    pub outside_turn: Option<Parent>,
    pub span: Span,
}

impl Outcome {
    pub fn new(name: &str, setting: Setting) -> Self {
        Self {
            name: name.to_owned(),
            setting,
            costs: Vec::new(),
            moment: None,
            aim: None,
            demands: Proviso::default(),
            limits: Vec::new(),
            items: Items::default(),
            companions: Vec::new(),
            gaps: Gaps::default(),
            parent: Parent::None,
            first_save: None,
            last_save: None,
            threat: Vec::new(),
            status: None,
            counts_hits: false,
            not_yet_immune: None,
            has_lost_the_thread: false,
            sentence: Sentence::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.0.is_empty()
    }

    /// Whether the words so far can still say whom it is for, and when.
    pub fn is_opening(&self) -> bool {
        self.is_empty() && self.setting != Setting::Hit
    }

    /// Whether it says what the creature always has, and not what happens.
    pub fn is_standing(&self) -> bool {
        self.setting == Setting::Trait && self.moment.is_none() && self.costs.is_empty()
    }

    pub fn occasion(&self) -> Option<Occasion> {
        self.moment.as_ref().map(|moment| moment.on)
    }

    /// Whom "it" means when the sentence has named nobody.
    pub fn is_about_me(&self) -> bool {
        let has_other_party = self.aim.is_some() || self.setting == Setting::Hit || self.first_save.is_some();
        self.sentence.is_about_me.unwrap_or(!has_other_party && self.moment.as_ref().is_none_or(|it| it.is_about_me))
    }

    pub fn push(&mut self, effect: Effect, is_on_me: bool) -> usize {
        let Sentence { guards, span, .. } = &self.sentence;
        let (parent, guards, span) = (self.parent, guards.clone(), span.clone());
        self.items.0.push(Item { parent, guards, is_on_me, effect, span, is_withdrawn: false });
        self.items.0.len() - 1
    }

    /// The damage that a hit always deals, which no later words take away.
    pub fn is_plain_hit(&self, at: usize) -> bool {
        self.setting == Setting::Hit
            && at == 0
            && self.items.0.first().is_some_and(|it| matches!(it.effect, Effect::Damage(_)))
    }

    pub fn hit_marker(&self) -> String {
        format!("Hit by {}", self.name)
    }

    pub fn immunity_marker(&self) -> String {
        format!("Immune to {}", self.name)
    }
}
