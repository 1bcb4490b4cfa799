//! What has been made of one entry so far, and the label that it earns.

use super::wording::{Sentence, Subject};
use super::{Passage, harmless};
use crate::core::model::{Ability, Attack, Casting, Cost, Edition, Effect, Fidelity, Modifier, Section, Tag};
use crate::library::bundled_content;
use crate::library::import::clean::shortened;
use crate::library::import::pattern::Cursor;

const LONGEST_QUOTE: usize = 90;

pub struct Reading {
    /// Its name, text and cost. The mechanics are in `pieces` until the end.
    head: Ability,
    /// Actions and triggers.
    pub pieces: Vec<Ability>,
    pub modifiers: Vec<Modifier>,
    pub gaps: Gaps,
    /// It is played through something else, such as a list of spells or an attack's damage.
    pub is_played_elsewhere: bool,
    pub makes_weapons_magical: bool,
    /// Some sentence of it has been found to change nothing in a fight.
    pub has_harmless_words: bool,
}

/// The ways in which play falls short of the text.
#[derive(Clone, Default)]
pub struct Gaps {
    caveats: Vec<String>,
    left_out: Vec<String>,
}

impl Gaps {
    pub fn caveat(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !self.caveats.contains(&text) {
            self.caveats.push(text);
        }
    }

    pub fn leave_out(&mut self, sentence: &Sentence) {
        self.left_out.push(sentence.source.clone());
    }

    /// Takes words in the standard wording.
    pub fn leave_out_part(&mut self, words: &str) {
        self.left_out.push(format!("…{}", words.trim_matches([',', ';', ' '])));
    }

    /// For a description of a target, of which only some could be turned into checks.
    pub fn check_in_part(&mut self, words: &str) {
        self.caveat(format!("Only partly checked: “{}”.", shortened(words.trim_matches([',', ' ']), LONGEST_QUOTE)));
    }

    pub fn absorb(&mut self, other: Self) {
        other.caveats.into_iter().for_each(|caveat| self.caveat(caveat));
        self.left_out.extend(other.left_out);
    }

    fn note(&self, subject: &Subject) -> String {
        let quote = |words: &String| format!("“{}”", shortened(&subject.restore(words), LONGEST_QUOTE));
        let quotes: Vec<_> = self.left_out.iter().map(quote).collect();
        let left_out = (!quotes.is_empty()).then(|| format!("Left out: {}", quotes.join(" ")));
        self.caveats.iter().map(|caveat| subject.restore(caveat)).chain(left_out).collect::<Vec<_>>().join(" ")
    }
}

impl Reading {
    pub fn of(passage: &Passage) -> Self {
        let title = &passage.title;
        let mut gaps = Gaps::default();
        title.caveats.iter().for_each(|&caveat| gaps.caveat(caveat));
        Self {
            head: Ability { text: passage.text.clone(), cost: title.cost.clone(), ..Ability::named(&title.name) },
            pieces: Vec::new(),
            modifiers: Vec::new(),
            gaps,
            is_played_elsewhere: false,
            makes_weapons_magical: false,
            has_harmless_words: false,
        }
    }

    pub fn name(&self) -> &str {
        &self.head.name
    }

    pub fn source(&self) -> &str {
        &self.head.text
    }

    pub fn section(&self) -> Section {
        self.head.section()
    }

    pub fn cost(&self) -> Vec<Cost> {
        self.head.cost.clone()
    }

    pub fn add_cost(&mut self, cost: Cost) {
        if !self.head.cost.contains(&cost) {
            self.head.cost.push(cost);
        }
    }

    /// Adds an action or trigger at the entry's own cost.
    pub fn add(&mut self, mut piece: Ability) {
        piece.cost.retain(|cost| !self.head.cost.contains(cost));
        piece.cost.splice(0..0, self.cost());
        self.pieces.push(piece);
    }

    /// For a sentence that no rule has taken.
    pub fn pass_over(&mut self, sentence: &Sentence) {
        if harmless::is_harmless(&sentence.wording) {
            self.has_harmless_words = true;
        } else {
            self.gaps.leave_out(sentence);
        }
    }

    pub fn finish(self, known: &Known) -> Ability {
        let Self { head, pieces, modifiers, mut gaps, .. } = self;
        if !modifiers.is_empty() && head.cost.iter().any(|cost| *cost != Cost::Bonus) {
            gaps.caveat("It is always in effect.");
        }
        if pieces.is_empty() && modifiers.is_empty() && !self.is_played_elsewhere {
            return match self.has_harmless_words && gaps.left_out.is_empty() {
                true => Ability { fidelity: Fidelity::NoCombatEffect, ..head },
                false => Ability { fidelity: Fidelity::NotSimulated, note: "Run it by hand.".to_owned(), ..head },
            };
        }
        let note = gaps.note(&known.subject);
        let fidelity = if note.is_empty() { Fidelity::Exact } else { Fidelity::Approximate };
        let mut parts = pieces.into_iter().peekable();
        // The stat block files an ability by its cost, so only a piece of that cost can stand for it.
        let main = parts.next_if(|first| first.cost.starts_with(&head.cost) && first.name.is_empty());
        let main = main.unwrap_or_else(|| Ability { cost: head.cost, ..Ability::default() });
        Ability { name: head.name, text: head.text, fidelity, note, modifiers, parts: parts.collect(), ..main }
    }
}

/// What one entry can know of the rest of its stat block.
pub struct Known {
    pub subject: Subject,
    pub actions: Vec<Action>,
}

/// An action or spell that another entry can name.
pub struct Action {
    pub name: String,
    stems: Vec<String>,
    pub kind: Kind,
    pub attack: Option<Attack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unplayed,
    Attack { melee: bool, ranged: bool },
    Spell { level: u8 },
    Other,
}

/// "Claws" and "claw" are one word.
fn stem(word: &str) -> String {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    word.strip_suffix("ves")
        .map_or_else(|| word.trim_end_matches('s').trim_end_matches('e').into(), |it| format!("{it}f"))
}

impl Action {
    fn new(name: &str, kind: Kind) -> Self {
        let stems = name.split('(').next().unwrap_or_default().split_whitespace().map(stem).collect();
        Self { name: name.to_owned(), stems, kind, attack: None }
    }
}

impl Known {
    pub fn new(passages: &[Passage], subject: Subject) -> Self {
        let is_action =
            |passage: &&Passage| [Section::Actions.into(), Section::BonusActions.into()].contains(&passage.heading);
        let actions = passages.iter().filter(is_action).map(|passage| Action::new(&passage.title.name, Kind::Unplayed));
        Self { subject, actions: actions.collect() }
    }

    /// Finds out which actions are played, and adds the spells.
    pub fn learn<'a>(&mut self, readings: impl Iterator<Item = &'a Reading>, casting: &Casting) {
        for reading in readings {
            let Some(main) = reading.pieces.first().filter(|main| main.on.is_none()) else { continue };
            let Some(action) = self.actions.iter_mut().find(|action| action.name == reading.name()) else { continue };
            let ranged = main.target.range.is_some();
            action.kind = Kind::Other;
            if let Some(Effect::Attack(attack)) = main.effects.first() {
                action.kind = Kind::Attack { melee: !ranged || main.tags.contains(Tag::Melee), ranged };
                action.attack = Some(attack.clone());
            }
        }
        for (name, _) in casting.known() {
            let spell = bundled_content().on_offer(Edition::Of2014).spell(name);
            let played =
                spell.filter(|it| it.ability.is_played() && it.ability.on.is_none() && !it.ability.effects.is_empty());
            self.actions
                .push(Action::new(name, played.map_or(Kind::Unplayed, |spell| Kind::Spell { level: spell.level })));
        }
    }

    /// Steps over the name of an action. Its last word alone will do, as "sword" does for "Flaming Sword".
    pub fn eat_action(&self, cursor: &mut Cursor) -> Option<&Action> {
        const LONGEST_NAME: usize = 8;
        let words: Vec<_> = cursor.0.split(' ').take(LONGEST_NAME).collect();
        let stems: Vec<_> = words.iter().map(|word| stem(word)).collect();
        let whole = self.actions.iter().rev().filter(|it| !it.stems.is_empty() && stems.starts_with(&it.stems));
        let whole = whole.max_by_key(|action| action.stems.len()).map(|action| (action, action.stems.len()));
        let is_particular =
            !["attack", "weapon", "spell", "cast", "use", "it", "of", "the"].iter().any(|it| stem(it) == stems[0]);
        let by_one_word = || self.actions.iter().find(|it| is_particular && it.stems.last() == stems.first());
        let (action, length) = whole.or_else(|| Some((by_one_word()?, 1)))?;
        let name = words[..length].join(" ");
        cursor.0 = cursor.0[name.trim_end_matches([',', ';', ':']).len()..].trim_start();
        Some(action)
    }
}
