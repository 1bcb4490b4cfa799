//! Whom an ability affects: its area, its range and who is spared.

use super::outcome::Outcome;
use super::reading::Gaps;
use super::wording::count;
use crate::core::model::{Ability, Area, Check, CreatureType, Fact, Occasion, Set, Target, Who};
use crate::library::import::figures::words_in;
use crate::library::import::pattern::{Groups, number_in, pattern};

/// Up to this many feet, "around it" is read as "engaged with it".
pub const CLOSE: u16 = 10;

/// What the sentences so far have said about the target.
#[derive(Default)]
pub struct Aim {
    /// The event of a trigger supplies its own target.
    is_given: bool,
    /// The dead are engaged with nobody.
    is_dying_act: bool,
    area: Option<Area>,
    is_around_self: bool,
    range: Option<u16>,
    is_several: bool,
    is_named: bool,
    count: Option<u8>,
    filter: Vec<Check>,
}

impl Aim {
    pub fn of(piece: &Ability) -> Self {
        let is_own_moment = matches!(piece.on, Some(Occasion::Dropped | Occasion::TurnStart | Occasion::TurnEnd))
            && piece.by == Default::default();
        Self {
            is_given: piece.on.is_some() && !is_own_moment,
            is_dying_act: piece.on == Some(Occasion::Dropped),
            ..Self::default()
        }
    }

    /// Reads a sentence that names those affected. Returns it reworded to be about "the target".
    pub fn read(&mut self, words: &str, gaps: &mut Gaps) -> Option<String> {
        let (whom, rest) = match pattern!(r"^(%SCORE saving throw: dc \d+)\b,? ?(.+)$").captures(words) {
            Some(found) => (found.text(2), found.text(1).to_owned()),
            None => {
                let found = pattern!(
                    r"^(?:(.*?),? and )??((?:each|every|all|any|one|up to|creatures)\b.*?),? ((?:must|takes?) .*)$"
                )
                .captures(words)?;
                if super::wording::sounds_like_a_rule(found.text(1)) {
                    gaps.leave_out_part(found.text(1));
                }
                self.read_lead_in(found.text(1), gaps);
                (found.text(2), format!("the target {}", found.text(3)))
            }
        };
        self.read_place(whom);
        self.is_named = true;
        self.is_several = pattern!(r"^(?:each|every|all|any|creatures)\b").is_match(whom);
        self.filter.extend(filter(whom, gaps));
        Some(rest)
    }

    /// Reads a sentence such as "@ exhales frost in a 30-foot cone". Returns whether it was one.
    pub fn read_lead_in(&mut self, words: &str, gaps: &mut Gaps) -> bool {
        if pattern!(r"\b(?:must|takes|regains|gains)\b").is_match(words) {
            return false;
        }
        let whom =
            pattern!(r"\b(?:targets?|touches|kisses|on|at|chooses) ((?:one|an?|another|up to \w+) .*)").captures(words);
        if let Some(whom) = whom.filter(|whom| !pattern!(r"^an? (?:point|spot|space|area)").is_match(whom.text(1))) {
            self.is_named = true;
            self.filter.extend(filter(whom.text(1), gaps));
        }
        match pattern!(r"\b(two|three|four|five|six|seven|eight|nine|ten) \w+(.*each of which can (?:strike|target))?")
            .captures(words)
        {
            Some(several) if several.has(2) => self.count = count(several.text(1)),
            Some(several) if !words.contains("up to") => gaps.leave_out_part(several.text(0)),
            _ => {}
        }
        self.read_place(words) || self.is_named && words.starts_with('@')
    }

    fn read_place(&mut self, words: &str) -> bool {
        let shape = pattern!(
            r"(\d+)-foot(?:[- ]long)?(?:,? \d+-foot[- ]wide)?[- ](cone|line|cube|square|radius|sphere|emanation)"
        )
        .captures(words);
        let shape = shape.and_then(|found| Some((found.number(1)?, found.text(2))));
        let shape = shape.or_else(|| Some((number_in(words, pattern!(r"\bline\b.*? (\d+) feet long"))?, "line")));
        if let Some((feet, shape)) = shape {
            self.is_around_self = shape == "emanation";
            self.area = Some(match shape {
                "cone" => Area::Cone(feet),
                "line" => Area::Line(feet),
                "cube" | "square" => Area::Cube(feet),
                _ => Area::Radius(feet),
            });
        }
        let within = pattern!(r"within (\d+) feet( of (?:that|the|this|a)\b)?").captures(words);
        match &within {
            Some(found) if found.has(2) => self.area = self.area.or(found.number(1).map(Area::Radius)),
            Some(found) => self.range = found.number(1),
            None if words.contains("in @'s space") => self.range = Some(0),
            None => {}
        }
        self.count = self
            .count
            .or_else(|| count(pattern!(r"up to (%COUNT) (?:\w+ )?(?:creatures|targets)").captures(words)?.text(1)));
        shape.is_some() || within.is_some()
    }

    pub fn is_unstated(&self) -> bool {
        !self.is_named && self.area.is_none() && self.range.is_none()
    }

    /// `None` if it harms someone and never said whom.
    pub fn finish(self, outcome: &mut Outcome) -> Option<Target> {
        let is_unstated = self.is_unstated();
        let Self { mut area, mut range, filter, .. } = self;
        if self.is_given {
            return Some(Target::default());
        }
        if outcome.is_for_self() {
            return Some(Target { who: Who::Me, ..Target::default() });
        }
        if outcome.is_helpful() {
            return Some(Target { who: Who::Ally, ..Target::default() });
        }
        if is_unstated {
            return None;
        }
        let around_self = match area {
            Some(Area::Radius(feet)) if self.is_around_self => Some(feet),
            None if self.is_several => Some(range.take().unwrap_or_default()),
            _ => None,
        };
        match around_self {
            Some(..=CLOSE) if !self.is_dying_act => {
                outcome.gaps.caveat("It affects the enemies that are engaged with it.");
                return Some(Target { who: Who::Engaged, filter, ..Target::default() });
            }
            Some(feet) => area = Some(Area::Radius(feet)),
            None => {}
        }
        if area.is_some() {
            outcome.gaps.caveat("It catches a number of enemies that fits its size, and no allies.");
        }
        let range = range.filter(|&feet| feet > 5);
        let count = self.count.filter(|_| area.is_none()).map(|count| i32::from(count).into());
        Some(Target { who: Who::Enemy, range, area, count, filter, ..Target::default() })
    }
}

/// The checks in words such as "one Large or smaller creature that isn't undead".
pub fn filter(whom: &str, gaps: &mut Gaps) -> Vec<Check> {
    let (checks, unread) = describe(whom);
    if unread {
        gaps.check_in_part(whom);
    }
    if pattern!(r"(?:%CONDITION by (?:@|it)|is grappling)").is_match(whom) {
        gaps.caveat("It does not matter who gave the target its condition.");
    }
    checks
}

/// The checks in a description of a creature, and whether it says more than they do.
pub fn describe(whom: &str) -> (Vec<Check>, bool) {
    let mut checks = Vec::new();
    let not = |check| Check::Not(Box::new(check));
    let (wanted, spared) = match pattern!(r"\b(?:other than|isn't|is not|aren't|except|non-)").find(whom) {
        Some(found) => whom.split_at(found.start()),
        None => (whom, ""),
    };
    if let Some(size) = pattern!("%SIZE or smaller").find(wanted).and_then(|it| words_in(it.as_str()).next()) {
        checks.push(Check::TargetSizeAtMost(size));
    }
    let types = |words| Some(words_in(words).collect::<Set<CreatureType>>()).filter(|types| !types.is_empty());
    checks.extend(types(wanted).map(Check::TargetIs));
    checks.extend(types(spared).map(|types| not(Check::TargetIs(types))));
    if wanted.contains("living") {
        checks.push(not(Check::TargetIs(Set::of([CreatureType::Undead, CreatureType::Construct]))));
    }
    let conditions = |words: &str| {
        Some(words_in(&words.replace("grappling", "grappled")).collect::<Set<_>>()).filter(|it| !it.is_empty())
    };
    let held = conditions(wanted).into_iter().flat_map(Set::iter).map(|one| Check::TargetHas(Set::of([one])));
    checks.extend(Some(Vec::from_iter(held)).filter(|any| !any.is_empty()).map(Check::Any));
    checks.extend(conditions(spared).map(|conditions| not(Check::TargetHas(conditions))));
    if wanted.contains("has 0 hit points") {
        checks.push(Check::Is(Fact::TargetDown));
    }
    let most_hit_points = number_in::<i32>(wanted, pattern!(r"(\d+) hit points or fewer"));
    checks.extend(most_hit_points.map(|most| Check::TargetHpAtMost(most.into())));
    let understood = pattern!(
        r"^(?:(?:has \d+ hit points(?: or fewer)?|(?:see|hear) (?:the|its) \w+|or a flammable object|%SIZE or smaller|other than|aware of|up to %COUNT|\d+-foot(?:-\w+)?|\d+ feet|%CONDITION",
        r"|aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead",
        r"|each|every|all|any|one|an?|the|that|those|this|who|is|are|isn't|not|non|it|of|in|on|to|by|from|and|or|within",
        r"|creature|target|enemy|enemies|hostile|living|other|choice|can|see|hear|area|line|cone|cube|sphere|radius|space",
        r"|cylinder|emanation|originating|centered|point|long|wide|has|condition|grappling)s?\b|@(?:'s)?|[ ,-])*$"
    );
    (checks, !understood.is_match(whom))
}
