//! What a sentence says, before it is made into effects. Its leaves are the engine's own checks and effects.

use crate::core::model::{
    Ability, Area, Check, Condition, Cost, Damage, DamageType, Effect, Fact, Occasion, Score, Set, Status, Tag, Until,
    Whose,
};
use crate::dice::Formula;
use crate::library::import::reader::words::Span;

/// The names of the statuses that other abilities look for.
pub const GRAPPLED: &str = "Grappled";
pub const SWALLOWED: &str = "Swallowed";

#[derive(Clone, Debug)]
pub struct Node {
    pub clause: Clause,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Clause {
    /// "@ exhales frost in a 30-foot cone".
    Scene(Whom),
    /// "As a bonus action", "once per turn".
    Costs(Cost),
    When(Moment),
    /// "At the start of each of its turns". `is_mine` is for "@'s turns".
    EachTurn {
        on: Occasion,
        is_mine: bool,
    },
    Subject(Subject),
    /// It governs the rest of the sentence.
    If(Proviso),
    /// It governs the clause before it.
    OnlyIf(Proviso),
    Otherwise,
    /// What follows comes of a failure.
    Save(SaveCall),
    Branch(Branch),
    /// "A creature encased in this way", where this word told what comes of a failed save.
    Failed(String),
    Relief(Relief),
    Damage(Damage),
    /// "or 5 damage if @ is bloodied".
    OtherDamage(Vec<Damage>, Proviso),
    /// It happens to the subject.
    Do(Effect),
    /// It happens to the target, whoever the subject is.
    DoToTarget(Effect),
    /// A drain or the like, which follows from the damage however much of it lands.
    FromDamage(Effect),
    /// It changes the event, which must be this one.
    Answer(Occasion, Effect),
    /// The subject has this, or this too.
    Has(Status),
    /// "is confused, as the spell".
    AsSpell(String),
    /// "@ summons two wolves". Each is a count and a name.
    Summon {
        chance: Option<u8>,
        one_of: Vec<(Formula, String)>,
    },
    /// What follows adds to a status from before.
    While(Hold),
    /// How the status before it ends.
    Until(Vec<Until>),
    /// A duration that opens a sentence, and so belongs to what follows.
    Meanwhile(Vec<Until>),
    /// The save is made again on this occasion.
    Repeat {
        on: Occasion,
        is_once: bool,
    },
    /// "the effect ends on a success".
    Ends,
    Wakes,
    /// Whoever saves is immune afterwards.
    Immune {
        once_it_ends: bool,
        /// As in "the stench of all such beasts".
        to_all_of_its_kind: bool,
    },
    Limit(Limit),
    /// So much damage from inside makes @ save, or let go.
    Retch {
        damage: u16,
        dc: i32,
    },
    /// The words are understood, and this is how play differs from them.
    Caveat(String),
    /// The words are understood, and change nothing in a fight.
    Nothing,
    /// Words that were not understood, and that the rest of the sentence does not hang on.
    Skipped,
    /// The rest of the sentence, which was not understood.
    Unread,
}

impl Clause {
    pub fn caveat(text: &str) -> Self {
        Self::Caveat(text.to_owned())
    }
}

#[derive(Clone, Debug)]
pub enum Subject {
    Me,
    /// "It" may be either party.
    Pronoun,
    Those(Whom),
}

/// A description of creatures.
#[derive(Clone, Debug, Default)]
pub struct Whom {
    pub many: Option<Many>,
    pub is_friend: bool,
    pub proviso: Proviso,
    pub place: Place,
    /// "A poisoned creature" may be whoever has just been poisoned.
    pub hold: Option<Hold>,
    /// "that starts its turn".
    pub moment: Option<Moment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Many {
    UpTo(u8),
    Each,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub area: Option<Area>,
    /// In feet from @, of the creatures or of the middle of the area.
    pub within: Option<u16>,
    pub is_around_me: bool,
    /// "in that area".
    pub is_in_area: bool,
}

/// How a sentence refers to a status from before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    Condition(Condition),
    /// "an affected creature", "while swallowed".
    Latest,
}

#[derive(Clone, Debug, Default)]
pub struct Proviso {
    /// About @ or the roll.
    pub own: Vec<Check>,
    pub target: Vec<Check>,
    /// "if both attacks hit the same target".
    pub is_second_hit: bool,
    pub caveats: Vec<&'static str>,
}

/// The event that a trigger answers.
#[derive(Clone, Debug)]
pub struct Moment {
    pub on: Occasion,
    pub by: Whose,
    pub proviso: Proviso,
    /// An "it" that follows is @.
    pub is_about_me: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct SaveCall {
    pub of: Score,
    pub or: Option<Score>,
    pub dc: i32,
    pub against: Option<Affliction>,
}

impl SaveCall {
    pub fn new(of: Score, dc: i32) -> Self {
        Self { of, or: None, dc, against: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Affliction {
    Poison,
    Disease,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    /// Of the save that was made last, which may be a repeat.
    Failure,
    Success,
    /// The 2024 labels, which are about the save that the ability calls for.
    FirstFailure,
    FirstSuccess,
    Either,
    /// By 5 or more.
    Botch,
}

/// What a successful save does, told after the harm.
#[derive(Clone, Debug, Default)]
pub struct Relief {
    /// Without one it is the save from before.
    pub save: Option<SaveCall>,
    /// Without any types, all the damage is halved.
    pub halves: Option<Set<DamageType>>,
    pub spares_damage: bool,
    pub spares: Vec<Spared>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spared {
    Condition(Condition),
    Shove,
    /// Everything but the damage.
    TheRest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// While it holds one creature, this is for no other.
    OnlyTheHeld,
    /// It holds or swallows one creature at a time.
    HoldsOne,
    SwallowsOne,
    /// It has other limbs, so holding one creature does not keep it from the rest.
    HoldsSeveral,
}

pub fn not(check: Check) -> Check {
    Check::Not(Box::new(check))
}

/// Takes this off a d20.
pub fn less(amount: &Formula) -> Option<Effect> {
    Some(Effect::Adjust(format!("-({})", amount.text()).parse().ok()?))
}

pub fn apply(status: Status) -> Effect {
    Effect::Apply(Box::new(status))
}

/// Those who are let out of a gullet are prone, and those who were engulfed are not.
pub fn swallowed(is_a_gullet: bool) -> Status {
    let prone = apply(Status { conditions: Set::of([Condition::Prone]), ..Status::default() });
    Status {
        name: SWALLOWED.to_owned(),
        until: vec![Until::SourceGone],
        on_end: Vec::from_iter(is_a_gullet.then_some(prone)),
        ..Status::default()
    }
}

pub fn trigger(on: Occasion, requires: impl Into<Vec<Check>>, effects: impl Into<Vec<Effect>>) -> Ability {
    Ability { on: Some(on), requires: requires.into(), effects: effects.into(), ..Ability::default() }
}

impl Proviso {
    pub fn own(check: Check) -> Self {
        Self { own: vec![check], ..Self::default() }
    }

    pub fn target(check: Check) -> Self {
        Self { target: vec![check], ..Self::default() }
    }

    /// For an attack on @ "from within 5 feet".
    pub fn from_close_by(is_melee: bool) -> Self {
        match is_melee {
            true => Self::own(not(Check::Tags(Set::of([Tag::Reach]))))
                .noted("An attack with a reach weapon comes from further off, and any other from close by."),
            false => Self::target(Check::Is(Fact::EngagedWithTarget))
                .noted("A creature is that close when the two are engaged."),
        }
    }

    pub fn noted(mut self, caveat: &'static str) -> Self {
        self.caveats.push(caveat);
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.own.extend(other.own);
        for check in other.target {
            if !self.target.contains(&check) {
                self.target.push(check);
            }
        }
        self.caveats.extend(other.caveats);
        self.is_second_hit |= other.is_second_hit;
        self
    }

    pub fn checks(&self) -> Vec<Check> {
        [self.own.as_slice(), &self.target].concat()
    }
}

impl Place {
    pub fn and(self, other: Self) -> Self {
        Self {
            area: self.area.or(other.area),
            within: self.within.or(other.within),
            is_around_me: self.is_around_me || other.is_around_me,
            is_in_area: self.is_in_area || other.is_in_area,
        }
    }

    pub fn is_stated(self) -> bool {
        self.area.is_some() || self.within.is_some()
    }
}

impl Whom {
    /// Both descriptions at once.
    pub fn and(self, other: Self) -> Self {
        Self {
            many: other.many.or(self.many),
            is_friend: self.is_friend || other.is_friend,
            proviso: self.proviso.and(other.proviso),
            place: self.place.and(other.place),
            hold: other.hold.or(self.hold),
            moment: self.moment.or(other.moment),
        }
    }
}

impl From<Proviso> for Whom {
    fn from(proviso: Proviso) -> Self {
        Self { proviso, ..Self::default() }
    }
}

impl From<Place> for Whom {
    fn from(place: Place) -> Self {
        Self { place, ..Self::default() }
    }
}

impl Moment {
    /// Something that happens to @, or that it does.
    pub fn mine(on: Occasion, proviso: Proviso) -> Self {
        Self { on, by: Whose::Me, proviso, is_about_me: true }
    }

    /// One in which what follows is about the other creature.
    pub fn theirs(on: Occasion, by: Whose, proviso: Proviso) -> Self {
        Self { on, by, proviso, is_about_me: false }
    }
}
