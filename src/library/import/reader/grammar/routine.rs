//! Multiattack, and other sentences that are made of the creature's actions and spells.

use super::deeds::NO_EXTRA_MOVEMENT;
use super::names::{Action, Kind, Names};
use super::provisos;
use super::tree::Proviso;
use crate::library::import::reader::words::{Span, Words, phrase};

/// So many uses, each of any of these actions.
#[derive(Clone)]
pub struct Step<'n> {
    pub options: Vec<&'n Action>,
    pub times: u8,
}

/// The ways in which an entry can be used, each a list of steps.
#[derive(Clone)]
pub struct Routines<'n> {
    names: &'n Names,
    pub all: Vec<Vec<Step<'n>>>,
    pub proviso: Proviso,
    pub caveats: Vec<String>,
    pub left_out: Vec<Span>,
}

impl<'n> Routines<'n> {
    pub fn new(names: &'n Names) -> Self {
        Self { names, all: vec![Vec::new()], proviso: Proviso::default(), caveats: Vec::new(), left_out: Vec::new() }
    }

    /// Returns whether the sentence gave any step. If not, nothing has changed.
    pub fn read(&mut self, sentence: Words) -> bool {
        let rules = [Self::read_replacement, Self::read_once_only, Self::read_steps];
        let read = rules.into_iter().find_map(|rule| {
            let mut trial = self.clone();
            rule(&mut trial, sentence).map(|()| trial)
        });
        read.map(|read| *self = read).is_some()
    }

    fn start_another(&mut self) {
        if self.all.last().is_some_and(|steps| !steps.is_empty()) {
            self.all.push(Vec::new());
        }
    }

    fn read_opening(&mut self, words: &mut Words) {
        let is_first = self.all.iter().all(Vec::is_empty);
        if is_first && let Some(proviso) = provisos::read(words) {
            self.proviso = proviso;
        }
        if words.skip(phrase!("alternatively|or|otherwise")) {
            self.start_another();
        } else if words.skip(phrase!("if ME has THING drawn")) {
            self.caveats.push("It always has that weapon drawn.".to_owned());
        } else if words.skip(phrase!(
            "ME [can] (move|fly|swim|teleport) up to ([half] its [COLOUR] speed|FEET [to unoccupied space it can see]) \
             [without provoking opportunity attack] and"
        )) {
            self.caveats.push(NO_EXTRA_MOVEMENT.to_owned());
        }
    }

    fn read_steps(&mut self, mut words: Words) -> Option<()> {
        self.read_opening(&mut words);
        // A condition that is not understood takes its own alternative with it.
        let (mut added, mut alternative) = (0, None);
        while !words.is_empty() {
            let start = words;
            let is_alternative = words.skip(phrase!("[;] or"));
            let is_other_form = words.skip(phrase!("[;] [while] in (COLOUR|KIND|or|@)+ form"));
            let is_joined =
                words.skip(phrase!("(:|;|and)+")) || is_alternative || is_other_form || start.follow_comma();
            if words.skip(phrase!("1 of each")) {
                self.mix();
                continue;
            }
            if let Some(found) = words.eat(phrase!("each of that it can replace with [1] {new: ...} [attack] $")) {
                let substitutes = self.options(&mut found.part("new"))?;
                self.all.last_mut()?.iter_mut().for_each(|step| step.options.extend(&substitutes));
                break;
            }
            let Some(steps) = words.attempt(|words| self.steps(words)) else {
                // Words that run straight on may be a condition of what came before.
                let is_condition =
                    start.start_with(phrase!("if|when|while|unless|per|but|only|for each|against (each|any)"));
                let is_mere_remark = start.start_with(phrase!("depending on ... form"));
                if is_condition && let Some(alternative) = alternative {
                    self.all.pop();
                    self.left_out.push(Words::span(alternative));
                    break;
                }
                if added == 0 || !is_mere_remark && (is_condition || !is_joined) {
                    return None;
                }
                self.left_out.push(start.span());
                break;
            };
            if is_other_form {
                self.caveats.push("It uses the attacks of any of its forms.".to_owned());
            }
            if is_alternative || is_other_form {
                alternative = (added > 0).then_some(start);
                self.start_another();
            }
            added += steps.len();
            self.all.last_mut()?.extend(steps);
            if words.skip(phrase!("against each (target|creature|enemy) in its space")) {
                self.caveats.push("It attacks one creature.".to_owned());
            }
            words.skip(phrase!("[<] (if (it can|able|possible|[it is] available)|when available) [>]"));
        }
        (added > 0).then_some(())
    }

    /// "two slams, two stomps, or one of each".
    fn mix(&mut self) {
        let steps = Vec::from_iter(self.all.iter().flatten());
        let options = steps.iter().flat_map(|step| step.options.clone()).collect();
        let times = steps.iter().map(|step| step.times).min().unwrap_or(1);
        self.all = vec![vec![Step { options, times }]];
    }

    /// Empty for "three attacks:", whose steps follow.
    fn steps(&mut self, words: &mut Words) -> Option<Vec<Step<'n>>> {
        words.skip(phrase!("[ME] [can] [instead] [either] [make|use|cast|throw] [either] [spellcasting to cast]"));
        if let Some(found) = words.eat(phrase!("[1] (cantrip|spell [from its (at will|prepared|list) ... $])")) {
            let is_cantrip = found.says("cantrip") || found.says("will");
            let options = self.actions(|kind| matches!(kind, Kind::Spell { level } if level == 0 || !is_cantrip));
            return (!options.is_empty()).then(|| vec![Step { options, times: 1 }]);
        }
        if words.skip(phrase!("attack each (enemy|[hostile] creature) in its space with")) {
            self.caveats.push("It attacks one creature.".to_owned());
        }
        words.skip(phrase!("attack [with]"));
        let times = self.times(words);
        if let Some(options) = words.attempt(|words| self.options(words)) {
            let times = times.or_else(|| self.times(words)).unwrap_or(1);
            words.skip(phrase!("[throwing] attack"));
            if !words.start_with(phrase!("each of")) {
                words.skip(phrase!("[each] [in any combination]"));
            }
            return self.with_limit(words, options, times);
        }
        let kind = words.eat(phrase!("[other] [melee or ranged|melee|ranged] [weapon] attack"));
        let times = times.or(kind.as_ref().map(|_| 1))?;
        if words.start_with(phrase!("(:|;) (#|once|twice)|(#|once|twice) [attack] (with|to)")) {
            return Some(Vec::new());
        }
        let named = words.attempt(|words| {
            let is_mixed = words.eat(phrase!("[:] [either] (with|use|to) [any combination of]"))?.says("combination");
            let mut options = self.options(words)?;
            while is_mixed
                && let Some(more) = words.attempt(|words| {
                    words.skip(phrase!("[attack] [AND]"));
                    self.options(words)
                })
            {
                options.extend(more);
            }
            Some(options)
        });
        words.skip(phrase!("[attack] [in any combination]"));
        let (is_melee, is_ranged) = kind.as_ref().map_or((false, false), |it| (it.says("melee"), it.says("ranged")));
        let fits = |kind| match kind {
            Kind::Attack { is_melee: melee, is_ranged: ranged, .. } => {
                is_melee == is_ranged || is_melee && melee || is_ranged && ranged
            }
            _ => false,
        };
        let is_other = kind.as_ref().is_some_and(|found| found.says("other"));
        let mut options = named.or_else(|| kind.map(|_| self.actions(fits)))?;
        let earlier = self.all.last().into_iter().flatten().filter(|step| is_other && step.options.len() == 1);
        earlier.for_each(|step| options.retain(|it| it.name != step.options[0].name));
        self.with_limit(words, options, times)
    }

    /// "only one of which can be a bite", "one of which must be a claw".
    fn with_limit(&mut self, words: &mut Words, options: Vec<&'n Action>, times: u8) -> Option<Vec<Step<'n>>> {
        let Some(found) = words.eat(phrase!("[but] [only|no more than] 1 of (that|it) (can|must) is [with]")) else {
            return Some(vec![Step { options, times }]);
        };
        let named = self.options(words)?;
        words.skip(phrase!("attack"));
        let others = Vec::from_iter(options.iter().copied().filter(|it| named.iter().all(|one| one.name != it.name)));
        let (once, rest) =
            if found.says("must") { (named, options) } else { ([named, others.clone()].concat(), others) };
        Some(vec![Step { options: once, times: 1 }, Step { options: rest, times: times.saturating_sub(1) }])
    }

    fn times(&mut self, words: &mut Words) -> Option<u8> {
        let found = words.eat(phrase!("once|twice|[up to] {times: AMOUNT} [time]"))?;
        let Some(stated) = found.formula("times") else { return Some(if found.says("once") { 1 } else { 2 }) };
        let times = stated.literal().ok()?.mean().round() as u8;
        self.caveats.extend(stated.text().contains('d').then(|| format!("It always makes {times} attacks.")));
        Some(times)
    }

    fn actions(&self, fits: impl Fn(Kind) -> bool) -> Vec<&'n Action> {
        self.names.actions.iter().filter(|action| fits(action.kind)).collect()
    }

    /// "its claws or its spear".
    fn options(&mut self, words: &mut Words) -> Option<Vec<&'n Action>> {
        let mut options = vec![self.option(words)?];
        loop {
            // "and" lists options only in "using Bite and Claw in any combination".
            let is_mixed = words.start_with(phrase!("[attack] and (COLOUR|TYPE|KIND|attack)+ (in any combination|$)"))
                && words.mention(phrase!("in any combination"));
            let next = words.attempt(|words| {
                words.skip(phrase!("attack"));
                let is_listed = words.follow_comma()
                    && !words.start_with(phrase!("and|#|use|make"))
                    && words.mention(phrase!("or|in any combination"));
                (words.skip(phrase!("or")) || is_mixed && words.skip(phrase!("and")) || is_listed).then_some(())?;
                self.option(words)
            });
            match next {
                Some(next) => options.push(next),
                None => return Some(options),
            }
        }
    }

    fn option(&mut self, words: &mut Words) -> Option<&'n Action> {
        words.attempt(|words| {
            words.skip(phrase!("[either] [with] [its] [[1] use of] [< [COLOUR] >] [spellcasting to cast]"));
            let action = self.names.eat(words)?;
            // The spell is cast at the level that its list gives.
            if !words.skip(phrase!("< level # version >")) && !words.start_with(phrase!("< (if|when)")) {
                self.left_out.extend(words.eat(phrase!("< ... >")).map(|found| found.words.span()));
            }
            words.skip(phrase!("on itself"));
            Some(action)
        })
    }

    /// "The bite can be used only once per turn".
    fn read_once_only(&mut self, mut words: Words) -> Option<()> {
        let once = self.options(&mut words)?;
        words.eat(phrase!("[attack] can is used only once [per turn] $"))?;
        for steps in &mut self.all {
            let step = steps.iter_mut().find(|step| step.options.iter().any(|it| it.name == once[0].name))?;
            let first = Step { options: step.options.clone(), times: 1 };
            step.options.retain(|it| it.name != once[0].name);
            step.times = step.times.saturating_sub(1);
            steps.push(first);
        }
        Some(())
    }

    /// "It can replace one attack with Roar", and "it can use Roar in place of its bite".
    fn read_replacement(&mut self, mut words: Words) -> Option<()> {
        let found = words.eat(phrase!(
            "ME can (replace {old: ...} with {new: ...}|substitute [1] {new: ...} for {old: ...}\
             |[use|make] [1] {new: ...} (in place|instead) of {old: ...}) [if [it is] available] $"
        ))?;
        let (mut old, mut new) = (found.part("old"), found.part("new"));
        let how_many = old.eat(phrase!("[{any: any|each}|{count: #}] [of] [those|this|its] [other] [melee]"))?;
        let replaced = old.attempt(|old| self.options(old));
        old.eat(phrase!("[attack] $"))?;
        new.skip(phrase!("1"));
        let substitutes = self.options(&mut new)?;
        new.eat(phrase!("[attack] $"))?;
        let is_replaced = |step: &Step| match &replaced {
            Some(names) => step.options.iter().any(|option| names.iter().any(|it| it.name == option.name)),
            None => step.options.iter().any(|option| option.is_attack()),
        };
        let count = how_many.number("count").unwrap_or(1);
        let mut others = Vec::new();
        for steps in &mut self.all {
            if how_many.has("any") && found.words.find(phrase!("substitute 1")).is_none() {
                steps.iter_mut().filter(|step| is_replaced(step)).for_each(|step| step.options.extend(&substitutes));
            } else if let Some(at) = steps.iter().rposition(|step| step.times >= count && is_replaced(step)) {
                // Several attacks for one use make another way, and one for one only another option.
                let mut changed = steps.clone();
                changed[at].times -= count;
                let kept = if count == 1 { changed[at].options.as_slice() } else { &[] };
                changed.push(Step { options: [kept, &substitutes].concat(), times: 1 });
                if count == 1 { *steps = changed } else { others.push(changed) }
            }
        }
        self.all.extend(others);
        Some(())
    }
}
