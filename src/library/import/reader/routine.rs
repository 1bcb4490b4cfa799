//! Multiattack, and other entries that are made of the creature's actions and spells.

use super::reading::{Action, Gaps, Kind, Known, Reading};
use super::wording::count;
use super::{Passage, attack};
use crate::core::model::{Ability, Cost, Effect, Section, Use};
use crate::library::import::figures::dice;
use crate::library::import::pattern::{Cursor, Groups, pattern};

/// So many uses, each of any of these actions.
#[derive(Clone)]
struct Step<'k> {
    options: Vec<&'k Action>,
    times: u8,
}

/// The ways in which an entry can be used, each a list of steps.
#[derive(Clone)]
struct Routines<'k> {
    known: &'k Known,
    all: Vec<Vec<Step<'k>>>,
    gaps: Gaps,
}

pub fn is_routine(passage: &Passage, known: &Known) -> bool {
    let Some(first) = passage.sentences.first() else { return false };
    if [Section::Traits.into(), Section::Reactions.into()].contains(&passage.heading) || attack::is_attack(first) {
        return false;
    }
    passage.title.name.to_lowercase().starts_with("multiattack")
        || pattern!(r"^@ (?:casts|uses spellcasting)\b").is_match(&first.wording)
        || !passage.text.contains("DC ") && Routines::new(known).read(&first.wording)
        || pattern!(r"^@ makes %COUNT (?:\w+ ){0,2}attack").is_match(&first.wording)
}

pub fn read(passage: &Passage, known: &Known) -> Reading {
    let mut reading = Reading::of(passage);
    if attack::read_with_rider(&passage.sentences, &mut reading, known).is_some() {
        return reading;
    }
    let mut routines = Routines::new(known);
    let mut cost = Vec::new();
    for sentence in &passage.sentences {
        let mut trial = routines.clone();
        if sentence.wording.contains("can't take this action again until the start of its next turn") {
            cost.extend(once_a_round(&reading));
        } else if trial.read_replacement(&sentence.wording).is_some() || trial.read(&sentence.wording) {
            routines = trial;
        } else {
            routines.gaps.leave_out(sentence);
        }
    }
    let mut unplayed = Vec::new();
    for steps in &routines.all {
        let mut effects = Vec::new();
        for step in steps.iter().filter(|step| step.times > 0) {
            let (played, others): (Vec<&Action>, _) = step.options.iter().partition(|it| it.kind != Kind::Unplayed);
            unplayed.extend(others.iter().map(|action| action.name.as_str()));
            let any_of: Vec<_> = played.iter().map(|action| action.name.clone()).collect();
            let times = i32::from(step.times).into();
            effects.extend((!any_of.is_empty()).then_some(Effect::Use(Use::new(any_of, times))));
        }
        if !effects.is_empty() {
            reading.add(Ability { effects, cost: cost.clone(), ..Ability::default() });
        }
    }
    unplayed.sort_unstable();
    unplayed.dedup();
    reading.gaps.absorb(routines.gaps);
    if !unplayed.is_empty() {
        reading.gaps.caveat(format!("It is played without {}.", unplayed.join(", ")));
    }
    reading
}

/// The cost of "can't take this action again until the start of its next turn", unless it has a limit already.
pub fn once_a_round(reading: &Reading) -> Option<Cost> {
    (reading.cost().len() == 1).then_some(Cost::RechargeChance(1.0))
}

impl<'k> Routines<'k> {
    fn new(known: &'k Known) -> Self {
        Self { known, all: vec![Vec::new()], gaps: Gaps::default() }
    }

    fn start_another(&mut self) {
        if self.all.last().is_some_and(|steps| !steps.is_empty()) {
            self.all.push(Vec::new());
        }
    }

    /// Returns whether the sentence gave any step.
    fn read(&mut self, words: &str) -> bool {
        let mut cursor = Cursor(words);
        if cursor.skip(pattern!(r"^in [\w ]+ form,")) {
            self.gaps.caveat("It uses the attacks of any of its forms.");
            self.start_another();
        } else if cursor.skip(pattern!(r"^(?:alternatively,?|or|otherwise,) ")) {
            self.start_another();
        } else if let Some(found) = cursor.eat(pattern!(r"^if (?:it|@) has an? [\w ]+ drawn,|^if that attack hits,")) {
            self.gaps.leave_out_part(found.text(0));
        } else if cursor.skip(pattern!(r"^@ (?:can )?(?:moves?|flies|fly|teleports) up to [^,]*?(?:, and| and|, then)"))
        {
            self.gaps.caveat("It gains no extra movement.");
        }
        let mut has_read = false;
        while !cursor.is_done() {
            let mut trial = cursor;
            let is_alternative = trial.skip(pattern!(r"^[, ]*or\b"));
            trial.skip(pattern!(r"^(?:[,:;] ?|(?:and|then|if it can|if available|if possible)\b ?)+"));
            if trial.is_done() {
                break;
            }
            trial.skip(pattern!(
                r"^(?:(?:@|it|can|then|also|may) )*(?:makes?|uses?|casts?) (?:either )?(?:spellcasting to cast )?"
            ));
            let Some(steps) = self.steps(&mut trial) else {
                self.gaps.leave_out_part(cursor.0);
                break;
            };
            if is_alternative {
                self.start_another();
            }
            self.all.last_mut().into_iter().for_each(|routine| routine.extend(steps.iter().cloned()));
            (cursor, has_read) = (trial, true);
        }
        has_read && self.all.iter().any(|steps| !steps.is_empty())
    }

    /// Empty for "three attacks:", whose steps follow.
    fn steps(&mut self, cursor: &mut Cursor) -> Option<Vec<Step<'k>>> {
        if let Some(found) =
            cursor.eat(pattern!(r"^(?:a|one) (?:(cantrip)|spell(?: from its list of prepared spells.*)?)"))
        {
            let fits = |kind| matches!(kind, Kind::Spell { level } if level == 0 || !found.has(1));
            return Some(vec![Step { options: self.actions(fits), times: 1 }])
                .filter(|steps| !steps[0].options.is_empty());
        }
        if let Some(found) = cursor.eat(pattern!(r"^(?:@|it) attacks (?:(once|twice)|(%COUNT) times) with")) {
            let times = count(&[found.text(1), found.text(2)].concat())?;
            return Some(vec![Step { options: self.names(cursor)?, times }]);
        }
        let Some(times) = self.times(cursor) else {
            let options = self.names(cursor)?;
            let times = cursor.eat(pattern!(r"^(once|twice)|^(%COUNT) times"));
            let times = times.and_then(|found| count(&[found.text(1), found.text(2)].concat()));
            return Some(vec![Step { options, times: times.unwrap_or(1) }]);
        };
        if let Some(options) = self.names(cursor) {
            cursor.skip(pattern!(r"^attacks?\b"));
            cursor.skip(pattern!(r"^,? ?in any combination"));
            return Some(vec![Step { options, times }]);
        }
        let kind =
            cursor.eat(pattern!(r"^(melee or ranged |melee |ranged )?(?:weapon )?attacks?\b")).map(|it| it.text(1));
        if kind.is_some() && pattern!(r"^[:,] ?%COUNT (?:\w+ )?(?:with|to|attacks?)\b|^: ?%COUNT\b").is_match(cursor.0)
        {
            return Some(Vec::new());
        }
        let mut named = *cursor;
        if named.skip(pattern!(r"^[,:]? ?(?:either )?(?:with|using|to) ")) {
            let options = self.names(&mut named)?;
            named.skip(pattern!(r"^,? ?in any combination"));
            if kind == Some("ranged ") && options.iter().any(|it| matches!(it.kind, Kind::Attack { ranged: false, .. }))
            {
                self.gaps.caveat("It throws no weapon as part of this.");
            }
            *cursor = named;
            return Some(vec![Step { options, times }]);
        }
        let kind = kind?;
        let options = self.actions(|it| match it {
            Kind::Attack { melee, ranged } => (melee || kind != "melee ") && (ranged || kind != "ranged "),
            _ => false,
        });
        let mut limited = *cursor;
        if limited.skip(pattern!(r"^, only one of which can be (?:with )?"))
            && let Some(once) = self.names(&mut limited)
        {
            limited.skip(pattern!("^attack"));
            *cursor = limited;
            let others =
                options.iter().copied().filter(|option| once.iter().all(|it| it.name != option.name)).collect();
            return Some(vec![Step { options, times: 1 }, Step { options: others, times: times.saturating_sub(1) }]);
        }
        Some(vec![Step { options, times }])
    }

    fn times(&mut self, cursor: &mut Cursor) -> Option<u8> {
        if let Some(found) = cursor.eat(pattern!(r"^(\d+d\d+(?:[+-]\d+)?) ")) {
            let times = dice(found.text(1))?.literal().ok()?.mean() as u8;
            self.gaps.caveat(format!("It always makes {times} attacks."));
            return Some(times);
        }
        count(cursor.eat(pattern!(r"^(?:up to )?(%COUNT) "))?.text(1))
    }

    fn actions(&self, fits: impl Fn(Kind) -> bool) -> Vec<&'k Action> {
        self.known.actions.iter().filter(|action| fits(action.kind)).collect()
    }

    /// "its claws or its spear".
    fn names(&mut self, cursor: &mut Cursor) -> Option<Vec<&'k Action>> {
        let mut names = Vec::new();
        let mut trial = *cursor;
        loop {
            trial.skip(pattern!(
                r"^(?:(?:either|with|its|the|an?|one use of|a use of|use of|spellcasting to cast|\([a-z]\)) )+"
            ));
            let Some(action) = self.known.eat_action(&mut trial) else { break };
            names.push(action);
            if let Some(aside) = trial.eat(pattern!(r"^\([^()]*\)")) {
                self.gaps.leave_out_part(aside.text(0));
            }
            *cursor = trial;
            if !trial.skip(pattern!(r"^(?:attack )?(?:,? ?or |, )")) {
                break;
            }
        }
        Some(names).filter(|names| !names.is_empty())
    }

    /// "It can replace one attack with Roar", and "it can use Roar in place of its bite".
    fn read_replacement(&mut self, words: &str) -> Option<()> {
        let (old, new) = match pattern!(r"^(?:@|it) can replace (.*?) with (.*)$").captures(words) {
            Some(found) => (found.text(1), found.text(2)),
            None => {
                let found = pattern!(r"^(?:@|it) can (?:use|make one) (.*?)(?: attack)? (?:in place|instead) of (.*)$");
                found.captures(words).map(|found| (found.text(2), found.text(1)))?
            }
        };
        let (mut old, mut new) = (Cursor(old), Cursor(new));
        let how_many =
            old.eat(pattern!(r"^(one|any|each|an?|its|the) (?:of (?:those|these|its|the) |other |melee )?"))?;
        let replaced = self.names(&mut old);
        old.skip(pattern!("^attacks?"));
        old.is_done().then_some(())?;
        let substitutes = self.names(&mut new)?;
        new.skip(pattern!("^attack"));
        if !new.is_done() {
            self.gaps.leave_out_part(new.0);
        }
        let is_replaced = |step: &Step| match &replaced {
            Some(names) => step.options.iter().any(|option| names.iter().any(|it| it.name == option.name)),
            None => step.options.iter().any(|option| matches!(option.kind, Kind::Attack { .. })),
        };
        for steps in &mut self.all {
            if ["any", "each"].contains(&how_many.text(1)) {
                steps.iter_mut().filter(|step| is_replaced(step)).for_each(|step| step.options.extend(&substitutes));
            } else if let Some(step) = steps.iter_mut().rfind(|step| step.times > 0 && is_replaced(step)) {
                step.times -= 1;
                let options = [step.options.as_slice(), &substitutes].concat();
                steps.push(Step { options, times: 1 });
            }
        }
        Some(())
    }
}
