//! What has been made of one entry so far, and the label that it earns.

use crate::core::model::{Ability, Cost, Fidelity, Modifier, Section};
use crate::library::import::quotes;
use crate::library::import::reader::grammar::harmless::is_known_whole;
use crate::library::import::reader::passage::Passage;
use crate::library::import::reader::words::{Span, Words};

pub struct Reading<'p> {
    pub passage: &'p Passage,
    /// Actions and triggers.
    pub pieces: Vec<Ability>,
    pub modifiers: Vec<Modifier>,
    pub gaps: Gaps,
    /// It is played through something else, such as a list of spells or an attack's damage.
    pub is_played_elsewhere: bool,
    pub makes_weapons_magical: bool,
    /// Some sentence of it has been found to change nothing in a fight.
    pub has_harmless_words: bool,
    /// Spells of its lists that are not played as they are listed.
    pub spells_set_aside: Vec<Ability>,
    /// Sentences that only set the scene, and so mean nothing unless something else is understood.
    pub scenery: Vec<Span>,
    /// Sentences that were not understood, but that have no word of a fight in them.
    pub lore: Vec<Span>,
    /// The names of the actions and spells that it uses and that are not played.
    pub unplayed_parts: Option<String>,
    /// Words that it must not be played without, and that were not understood.
    pub refusal: Option<Span>,
}

/// The ways in which play falls short of the text.
#[derive(Clone, Default)]
pub struct Gaps {
    caveats: Vec<String>,
    left_out: Vec<Span>,
    /// Words that seem to have no part in a fight. Beside words that are played, they may have one after all.
    passed_over: Vec<Span>,
}

impl Gaps {
    pub fn caveat(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() && !self.caveats.contains(&text) {
            self.caveats.push(text);
        }
    }

    pub fn caveats(&mut self, texts: &[&str]) {
        texts.iter().for_each(|&text| self.caveat(text));
    }

    pub fn leave_out(&mut self, span: Span) {
        self.left_out.push(span);
    }

    pub fn pass_over(&mut self, harmless: Words) {
        self.passed_over.extend((!is_known_whole(harmless)).then(|| harmless.span()));
    }

    pub fn without_caveats(self) -> Self {
        Self { caveats: Vec::new(), ..self }
    }

    pub fn absorb(&mut self, other: Self) {
        other.caveats.into_iter().for_each(|caveat| self.caveat(caveat));
        self.left_out.extend(other.left_out);
        self.passed_over.extend(other.passed_over);
    }
}

impl<'p> Reading<'p> {
    pub fn of(passage: &'p Passage) -> Self {
        let mut gaps = Gaps::default();
        gaps.caveats(&passage.title.caveats);
        Self {
            passage,
            pieces: Vec::new(),
            modifiers: Vec::new(),
            gaps,
            is_played_elsewhere: false,
            makes_weapons_magical: false,
            has_harmless_words: false,
            spells_set_aside: Vec::new(),
            scenery: Vec::new(),
            lore: Vec::new(),
            unplayed_parts: None,
            refusal: None,
        }
    }

    /// Adds an action or trigger at the entry's own cost.
    pub fn add(&mut self, mut piece: Ability) {
        let is_time = |cost: &Cost| matches!(cost, Cost::Action | Cost::Bonus | Cost::Reaction);
        // Books list bonus actions, and what happens as a creature dies, among its actions.
        let is_misfiled =
            self.passage.section() == Section::Actions && (piece.on.is_some() || piece.cost.iter().any(is_time));
        let stated = self.passage.title.cost.iter().filter(|cost| !(is_misfiled && is_time(cost)));
        let mut costs = Vec::from_iter(stated.cloned());
        for cost in piece.cost {
            let is_same_kind = |known: &Cost| std::mem::discriminant(known) == std::mem::discriminant(&cost);
            let is_a_limit = |cost: &Cost| {
                matches!(cost, Cost::PerDay(_) | Cost::PerRest(_) | Cost::Recharge(_) | Cost::OncePerRound)
            };
            if !costs.iter().any(is_same_kind) && is_a_limit(&cost) && costs.iter().any(is_a_limit) {
                self.gaps.caveat("Only the limit in its name is kept.");
            } else if !costs.iter().any(is_same_kind) {
                costs.insert(if is_time(&cost) { 0 } else { costs.len() }, cost);
            }
        }
        piece.cost = costs;
        piece.requires.extend_from_slice(&self.passage.title.requires);
        self.pieces.push(piece);
    }

    pub fn refuse(&mut self, span: Span) {
        self.refusal.get_or_insert(span);
    }

    pub fn is_played(&self) -> bool {
        let has_mechanics = !self.pieces.is_empty() || !self.modifiers.is_empty() || self.is_played_elsewhere;
        has_mechanics && self.refusal.is_none() && self.passage.title.unread.is_none()
    }

    pub fn finish(mut self) -> Ability {
        let (title, text) = (&self.passage.title, &self.passage.text);
        let head = Ability { text: text.clone(), cost: title.cost.clone(), ..Ability::named(&title.name) };
        if !self.is_played() {
            return self.unplayed(head);
        }
        if !self.modifiers.is_empty() && title.is_limited() {
            self.gaps.caveat("It is always in effect.");
        }
        let left_out =
            quotes::listed(quotes::LEFT_OUT, text, [self.gaps.left_out, self.gaps.passed_over, self.lore].concat());
        let note = Vec::from_iter(self.gaps.caveats.into_iter().chain(left_out)).join(" ");
        let fidelity = if note.is_empty() { Fidelity::Exact } else { Fidelity::Approximate };
        let mut parts = self.pieces.into_iter().peekable();
        let main = parts.next_if(|first| first.name.is_empty());
        let main = main.unwrap_or_else(|| Ability { cost: head.cost, ..Ability::default() });
        Ability {
            name: head.name,
            text: head.text,
            fidelity,
            note,
            modifiers: self.modifiers,
            parts: parts.collect(),
            ..main
        }
    }

    fn unplayed(self, head: Ability) -> Ability {
        let mut unread = self.refusal.clone().map_or([self.gaps.left_out, self.scenery].concat(), |span| vec![span]);
        if self.has_harmless_words && unread.is_empty() && self.pieces.is_empty() && self.unplayed_parts.is_none() {
            return Ability { fidelity: Fidelity::NoCombatEffect, ..head };
        }
        unread.extend(self.lore.into_iter().filter(|_| self.refusal.is_none()));
        let cause = match &self.passage.title.unread {
            Some(limit) => Some(format!("The limit “{limit}” was not understood.")),
            None if unread.is_empty() => {
                self.unplayed_parts.map(|names| format!("It uses {names}, which cannot be played."))
            }
            None => quotes::listed(quotes::NOT_UNDERSTOOD, &head.text, unread),
        };
        let note = Vec::from_iter(["Run it by hand.".to_owned()].into_iter().chain(cause)).join(" ");
        Ability { fidelity: Fidelity::NotSimulated, note, ..head }
    }
}
