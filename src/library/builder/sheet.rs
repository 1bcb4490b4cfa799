//! A recipe with its names looked up and its gaps filled as usual.

use super::LEVELS;
use super::kit::Kit;
use super::rulebook::{ClassRules, Gains, Perk, is_named, rulebook};
use crate::core::model::{Class, Creature, Figure, Pick, Recipe, Score, Scores, Word};
use crate::dice::{Amount, Formula};

const HIGHEST_SCORE: u8 = 20;

pub struct Sheet<'a> {
    /// The hero as it was, which holds what was set by hand.
    pub(super) hero: &'a Creature,
    pub(super) recipe: &'a Recipe,
    /// There is at least one.
    pub(super) classes: Vec<Taken>,
    pub(super) level: u8,
    pub ancestry: &'static Perk,
    pub(super) grants: Vec<Grant>,
    /// What it would have with other gear.
    pub(super) forgone: Vec<Grant>,
    pub(super) scores: Scores,
    pub kit: Kit,
    /// One for each style that it may have.
    pub styles: Vec<Option<&'static Perk>>,
}

#[derive(Clone, Copy)]
pub(super) struct Taken {
    pub rules: &'static ClassRules,
    pub level: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Grant {
    pub gains: &'static Gains,
    /// The hero's level in the class that gives it, or else its whole level.
    pub level: u8,
    pub is_from_class: bool,
}

impl<'a> Sheet<'a> {
    /// `None` without a recipe whose classes are known.
    pub fn of(hero: &'a Creature) -> Option<Self> {
        let (recipe, book) = (hero.recipe.as_deref()?, rulebook());
        let ancestry = recipe.ancestry.as_ref().and_then(|name| Perk::among(&book.ancestries, name));
        let mut sheet = Self {
            hero,
            recipe,
            classes: Vec::new(),
            level: 0,
            ancestry: ancestry.unwrap_or(&book.ancestries[0]),
            grants: Vec::new(),
            forgone: Vec::new(),
            scores: Scores::default(),
            kit: Kit::default(),
            styles: Vec::new(),
        };
        sheet.take_classes()?;
        for perk in [sheet.ancestry].into_iter().chain(sheet.feats()).chain(sheet.options()) {
            sheet.take_perk(perk);
        }
        sheet.scores = sheet.usual_scores();
        for &score in Score::ALL.iter().filter(|&&score| recipe.overrides.contains(&Figure::Score(score))) {
            sheet.scores.0[score.index()] = hero.scores.0[score.index()];
        }
        sheet.kit = Kit::of(&sheet);
        sheet.take_styles();
        (sheet.grants, sheet.forgone) = sheet.grants.iter().partition(|grant| sheet.kit.allows(grant.gains.needs));
        Some(sheet)
    }

    /// Levels past the twentieth, and a class that is listed again, are left out.
    fn take_classes(&mut self) -> Option<()> {
        for chosen in &self.recipe.classes {
            let rules = rulebook().class(Class::from_name(&chosen.class)?);
            let level = chosen.level.max(*LEVELS.start()).min(LEVELS.end() - self.level);
            if level == 0 || self.level_in(rules.class) > 0 {
                continue;
            }
            let is_first = self.classes.is_empty();
            let gained = rules.gains.iter().filter(|gains| {
                gains.level <= level && (is_first || !gains.first_class) && !(chosen.other_subclass && gains.subclass)
            });
            self.grants.extend(gained.map(|gains| Grant { gains, level, is_from_class: true }));
            self.classes.push(Taken { rules, level });
            self.level += level;
        }
        (self.level > 0).then_some(())
    }

    fn take_perk(&mut self, perk: &'static Perk) {
        let level = self.level;
        let gained = perk.gains.iter().filter(|gains| gains.level <= level);
        self.grants.extend(gained.map(|gains| Grant { gains, level, is_from_class: false }));
    }

    fn take_styles(&mut self) {
        let named = |pick: &Pick| match pick {
            Pick::Named(name) => Perk::among(&rulebook().styles, name),
            _ => None,
        };
        let chosen: Vec<_> = self.recipe.styles.iter().filter_map(named).collect();
        for index in 0..self.sum(|gains| gains.styles) as usize {
            let is_new = |style: &&Perk| self.styles.iter().flatten().all(|taken| taken.name != style.name);
            let is_free = |style: &&Perk| is_new(style) && chosen.iter().all(|taken| taken.name != style.name);
            let style = match self.recipe.styles.get(index) {
                Some(Pick::Nothing) => None,
                pick => pick
                    .and_then(named)
                    .filter(is_new)
                    .or_else(|| self.styles_on_offer().filter(is_free).find(|style| self.kit.allows(style.suits))),
            };
            self.styles.push(style);
            style.into_iter().for_each(|style| self.take_perk(style));
        }
    }

    pub(super) fn styles_on_offer(&self) -> impl Iterator<Item = &'static Perk> {
        let names = self.classes.iter().flat_map(|taken| &taken.rules.styles);
        names.filter_map(|name| Perk::among(&rulebook().styles, name))
    }

    pub(super) fn feats(&self) -> Vec<&'static Perk> {
        chosen_among(&rulebook().feats, &self.recipe.feats)
    }

    pub(super) fn options(&self) -> Vec<&'static Perk> {
        chosen_among(&rulebook().options, &self.recipe.options)
    }

    /// How many feats it may have. Each that its ancestry does not give takes the place of better scores.
    pub fn feats_allowed(&self) -> usize {
        self.improvements() + self.sum(|gains| gains.free_feats) as usize
    }

    fn improvements(&self) -> usize {
        let reached = |taken: &Taken| taken.rules.improvements.iter().filter(|&&level| level <= taken.level).count();
        self.classes.iter().map(reached).sum()
    }

    fn usual_scores(&self) -> Scores {
        let rules = self.first_class();
        let mut scores = rules.scores;
        let add = |scores: &mut Scores, is_from_class: bool| {
            for gains in self.grants.iter().filter(|it| it.is_from_class == is_from_class).map(|it| it.gains) {
                gains.scores.iter().for_each(|(score, bonus)| scores.0[score.index()] += bonus);
                let others = rules.raises.iter().filter(|score| !gains.scores.contains_key(score));
                others.take(gains.free_scores.into()).for_each(|score| scores.0[score.index()] += 1);
            }
        };
        add(&mut scores, false);
        for _ in 0..self.feats_allowed().saturating_sub(self.feats().len()).min(self.improvements()) {
            improve(&mut scores, &rules.raises);
        }
        // What a class gives goes past the usual limit.
        add(&mut scores, true);
        scores
    }

    pub(super) fn first_class(&self) -> &'static ClassRules {
        self.classes[0].rules
    }

    pub fn level_in(&self, class: Class) -> u8 {
        self.classes.iter().find(|taken| taken.rules.class == class).map_or(0, |taken| taken.level)
    }

    pub(super) fn gains(&self) -> impl Iterator<Item = &'static Gains> {
        self.grants.iter().map(|grant| grant.gains)
    }

    /// Whether its classes and perks give it a trait of this name, whatever it wears.
    pub fn grants_name(&self, name: &str) -> bool {
        self.grants.iter().chain(&self.forgone).map(|grant| grant.gains).any(|gains| {
            let features = gains.features.iter().map(|used| &used.name);
            let mut names = features.chain(gains.abilities.iter().map(|it| &it.name)).chain(&gains.outside_combat);
            names.any(|granted| is_named(granted, name))
        })
    }

    pub(super) fn has(&self, quality: impl Fn(&Gains) -> bool) -> bool {
        self.gains().any(quality)
    }

    pub(super) fn sum<T: Into<i32>>(&self, figure: impl Fn(&Gains) -> T) -> i32 {
        self.gains().map(|gains| figure(gains).into()).sum()
    }

    pub(super) fn score(&self, score: Score) -> u8 {
        self.scores.0[score.index()]
    }

    pub(super) fn modifier(&self, score: Score) -> i32 {
        i32::from(self.score(score)) / 2 - 5
    }

    /// The whole number that one of a grant's formulas comes to.
    pub(super) fn number(&self, formula: &Formula, grant: &Grant) -> i32 {
        let variable = |name: &str| match name {
            "level" => Some(f32::from(grant.level)),
            _ => Score::from_any_name(name).map(|score| self.modifier(score) as f32),
        };
        formula.fold(&|name| variable(name).map(Amount::from)).map_or(0, |amount| amount.mean() as i32)
    }
}

fn chosen_among(perks: &'static [Perk], names: &[String]) -> Vec<&'static Perk> {
    perks.iter().filter(|perk| names.iter().any(|name| is_named(&perk.name, name))).collect()
}

/// Two points for the dearest score that has room. If one evens it out, the other evens out the next that is odd.
fn improve(scores: &mut Scores, raises: &[Score]) {
    let first = |scores: &Scores, wanted: fn(u8) -> bool| {
        raises
            .iter()
            .map(|score| score.index())
            .find(|&index| scores.0[index] < HIGHEST_SCORE && wanted(scores.0[index]))
    };
    let Some(dearest) = first(scores, |_| true) else { return };
    scores.0[dearest] += 1;
    if let Some(next) = first(scores, |score| score % 2 == 1).or_else(|| first(scores, |_| true)) {
        scores.0[next] += 1;
    }
}
