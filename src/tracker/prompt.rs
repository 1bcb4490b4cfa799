//! A command that waits for people to answer.

use serde::{Deserialize, Serialize};

use crate::core::fight::{Command, Id, Purpose};
use crate::core::model::is_default;
use crate::core::rules::d20::Edge;

/// How much Augury asks, rather than rolls or decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Prompting {
    /// As for players, and also monsters' recharges, regeneration and saves to keep or end something
    All,
    /// The players' dice, reactions, auras, and legendary and lair actions
    #[default]
    Players,
    /// Nothing: Augury rolls and decides as in a simulated fight
    None,
}

/// Nothing of its command has happened yet. Each answer runs it again, with the dice as they fell before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prompt {
    pub command: Command,
    /// What the questions are about, where they share something: "Fire Breath · 41 damage · Dexterity save, DC 17".
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// What comes before the questions, in the log's words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub so_far: Vec<String>,
    /// One, or the saves of everyone in an area.
    #[serde(default)]
    pub questions: Vec<Question>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) answers: Vec<Given>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) rolls: Vec<Die>,
    /// Settles what the rules leave to chance without a die, such as whom an area catches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) luck: u64,
    /// Which of the ideas for a turn is played. 0 is the best.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) idea: usize,
    /// How the game master has its attacks rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) edge: Option<Edge>,
    /// What must wait until this is settled, as a troll's death waits for its regeneration.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) then: Vec<Command>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub who: Id,
    pub topic: Topic,
    /// In whole sentences.
    pub text: String,
    /// What to roll: "+2, and 1d4 from Bless", or "2d6 + 4".
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: String,
    /// The DC or AC.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: Option<i32>,
    /// The answers that need no typing, under their labels. [`Answer::Roll`] always does too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choices: Vec<(String, Answer)>,
    /// Once it is answered while others are open, what will come of it: "Made · 14 → 0 HP".
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcome: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Attack,
    Save,
    Concentration,
    DeathSave,
    Check,
    Damage,
    Healing,
    Recharge,
    /// Whether to use the reaction or feature of this name.
    Offer(String),
    /// Whether an aura, or damage over time, takes effect.
    Effect,
    Regeneration,
    Target,
    Summons,
    Legendary,
    Lair,
    OpportunityAttack,
    Flight,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// Augury rolls, or decides.
    Roll,
    /// For a roll: made, or hit.
    Yes,
    No,
    /// The d20 that counts, to which Augury adds the modifiers.
    Die(u8),
    Total(i32),
    /// Yes, with a slot of this level.
    Slot(u8),
    /// Yes, on these creatures.
    On(Vec<Id>),
    /// One of the packs that can be summoned.
    Pack(usize),
}

/// An answer, to the next question of its kind that is put to its creature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Given(pub Id, pub Topic, pub Answer);

/// A die that has been rolled: by whom, what for, its sides and its face.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Die(pub Id, pub Purpose, pub u32, pub u32);

impl Prompt {
    /// A command that has yet to be tried.
    pub(super) fn new(command: Command, luck: u64) -> Self {
        let (title, so_far, questions, answers, rolls, then) = Default::default();
        Self { command, title, so_far, questions, answers, rolls, luck, idea: 0, edge: None, then }
    }

    pub(super) fn with(mut self, who: Id, topic: Topic, answer: Answer) -> Self {
        self.answers.push(Given(who, topic, answer));
        self
    }

    /// The questions that have no answer yet, with their places.
    pub fn open(&self) -> impl Iterator<Item = (usize, &Question)> {
        self.questions.iter().enumerate().filter(|(_, question)| question.outcome.is_none())
    }
}

impl Answer {
    pub const TOTALS: std::ops::RangeInclusive<i32> = -100..=100_000;
}

impl Topic {
    pub fn is_a_d20(&self) -> bool {
        matches!(self, Self::Attack | Self::Save | Self::Concentration | Self::DeathSave | Self::Check)
    }

    /// Whether a total can be typed for it.
    pub fn takes_a_total(&self) -> bool {
        self.is_a_d20() || matches!(self, Self::Damage | Self::Healing)
    }

    /// Its name in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Save => "save",
            Self::Concentration => "concentration",
            Self::DeathSave => "death_save",
            Self::Check => "check",
            Self::Damage => "damage",
            Self::Healing => "healing",
            Self::Recharge => "recharge",
            Self::Offer(_) => "reaction",
            Self::Effect => "effect",
            Self::Regeneration => "regeneration",
            Self::Target => "target",
            Self::Summons => "summons",
            Self::Legendary => "legendary",
            Self::Lair => "lair",
            Self::OpportunityAttack => "opportunity_attack",
            Self::Flight => "flight",
        }
    }
}

impl Question {
    pub fn takes(&self, answer: &Answer) -> bool {
        let topic = &self.topic;
        match answer {
            Answer::Roll => true,
            Answer::Yes => !matches!(topic, Topic::Damage | Topic::Healing | Topic::Target | Topic::Summons),
            Answer::No => !matches!(topic, Topic::Damage | Topic::Healing | Topic::Summons),
            Answer::Die(_) => topic.is_a_d20(),
            Answer::Total(_) => topic.takes_a_total(),
            Answer::On(_) => matches!(topic, Topic::Target | Topic::Effect),
            Answer::Slot(_) | Answer::Pack(_) => self.choices.iter().any(|(_, choice)| choice == answer),
        }
    }
}
