//! A recipe with its names looked up and its gaps filled as usual.

use super::kit::Kit;
use crate::core::model::{Catalog, Class, Creature, EntryKind, Gains, Perk, Recipe, Score, Scores, Word, is_named};
use crate::dice::{Amount, Formula};

pub struct Sheet<'a> {
    /// The hero as it was, which holds what was set by hand.
    pub(super) hero: &'a Creature,
    pub(super) recipe: &'a Recipe,
    pub catalog: Catalog<'a>,
    /// There is at least one.
    pub classes: Vec<Taken<'a>>,
    pub(super) level: u8,
    /// All that it has besides its classes and subclasses, whether chosen or usual.
    pub(super) perks: Vec<(EntryKind, &'a Perk)>,
    pub(super) grants: Vec<Grant<'a>>,
    /// What it would have with other gear.
    pub(super) forgone: Vec<Grant<'a>>,
    pub(super) scores: Scores,
    pub kit: Kit<'a>,
    /// One for each style that it may have.
    pub styles: Vec<Option<&'a Perk>>,
}

#[derive(Clone, Copy)]
pub struct Taken<'a> {
    pub rules: &'a Class,
    pub subclass: Option<&'a Perk>,
    pub level: u8,
}

impl Taken<'_> {
    pub fn lacks_a_subclass(&self) -> bool {
        self.subclass.is_none() && self.level >= self.rules.subclass_level && self.rules.subclass.is_some()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Grant<'a> {
    pub gains: &'a Gains,
    /// The kind of thing that gives it.
    pub kind: EntryKind,
    /// The place among the hero's classes of the one that it comes with.
    pub class: Option<usize>,
    /// The hero's level in that class, or else its whole level.
    pub level: u8,
}

/// The picks that a hero has in one group, such as its invocations.
pub struct Choice<'a> {
    pub group: &'a str,
    pub count: usize,
    /// The player's own, and then the usual ones that fill the rest.
    pub picked: Vec<&'a Perk>,
}

impl<'a> Sheet<'a> {
    /// Whether it is of the class and the level that a perk asks for.
    pub fn qualifies_for(&self, perk: &Perk) -> bool {
        perk.class.as_ref().map_or(self.level, |class| self.level_in(class)) >= perk.level.max(1)
    }

    pub fn choices(&self) -> Vec<Choice<'a>> {
        let mut choices: Vec<Choice> = Vec::new();
        for picks in self.gains().flat_map(|gains| &gains.choose) {
            match choices.iter_mut().find(|choice| is_named(choice.group, &picks.group)) {
                Some(choice) => choice.count += usize::from(picks.count),
                None => {
                    let picked =
                        self.perks.iter().map(|&(_, perk)| perk).filter(|it| is_named(&it.group, &picks.group));
                    choices.push(Choice { group: &picks.group, count: picks.count.into(), picked: picked.collect() });
                }
            }
        }
        choices
    }

    /// Those of its classes, or else any.
    pub(super) fn usual_styles(&self) -> impl Iterator<Item = &'a Perk> {
        let names = self.classes.iter().flat_map(|taken| &taken.rules.styles);
        let any = names.clone().next().is_none().then(|| self.catalog.perks(EntryKind::Style));
        names.filter_map(|name| self.catalog.perk(EntryKind::Style, name)).chain(any.into_iter().flatten())
    }

    pub fn perks(&self, kind: EntryKind) -> impl Iterator<Item = &'a Perk> {
        self.perks.iter().filter(move |(of, _)| *of == kind).map(|&(_, perk)| perk)
    }

    /// Its classes, its subclasses and its perks.
    pub fn entry_names(&self) -> impl Iterator<Item = (EntryKind, &'a str)> {
        let classes = self.classes.iter().map(|taken| (EntryKind::Class, taken.rules.name.as_str()));
        let subclasses = self.classes.iter().filter_map(|taken| Some((EntryKind::Subclass, taken.subclass?)));
        classes.chain(subclasses.chain(self.perks.iter().copied()).map(|(kind, perk)| (kind, perk.name.as_str())))
    }

    /// How many feats it may have besides those that it picks by a choice. Each that its ancestry does not give takes
    /// the place of better scores.
    pub fn feats_allowed(&self) -> usize {
        self.improvements() + self.sum(|gains| gains.free_feats) as usize
    }

    /// How many of those it has.
    pub fn feats_bought(&self) -> usize {
        let is_a_feat = |perk: &&&Perk| self.perks(EntryKind::Feat).any(|feat| std::ptr::eq(feat, **perk));
        let picked = |choice: &Choice| choice.picked.iter().filter(is_a_feat).count().min(choice.count);
        self.perks(EntryKind::Feat).count() - self.choices().iter().map(picked).sum::<usize>()
    }

    pub(super) fn improvements(&self) -> usize {
        let reached = |taken: &Taken| taken.rules.improvements.iter().filter(|&&level| level <= taken.level).count();
        self.classes.iter().map(reached).sum()
    }

    pub(super) fn first_class(&self) -> &'a Class {
        self.classes[0].rules
    }

    pub fn level_in(&self, class: &str) -> u8 {
        self.classes.iter().find(|taken| is_named(&taken.rules.name, class)).map_or(0, |taken| taken.level)
    }

    pub(super) fn gains(&self) -> impl Iterator<Item = &'a Gains> {
        self.grants.iter().map(|grant| grant.gains)
    }

    /// Whether its classes and perks give it a trait of this name, whatever it wears.
    pub fn grants_name(&self, name: &str) -> bool {
        self.grants.iter().chain(&self.forgone).any(|grant| grant.gains.has_trait(name))
    }

    /// Whether a spell comes with its subclass, an option or an item, whatever else the player chooses.
    pub fn always_has_spell(&self, name: &str) -> bool {
        let gives = |it: &&Grant| matches!(it.kind, EntryKind::Subclass | EntryKind::Option | EntryKind::Item);
        let gains = self.grants.iter().filter(gives).map(|grant| grant.gains);
        gains.flat_map(|it| [&it.bonus_spells, &it.at_will, &it.once_a_day]).flatten().any(|spell| spell == name)
    }

    /// Whether a spell has joined the list of one of its classes, as a patron's spells do.
    pub fn adds_to_list(&self, class: &str, spell: &str) -> bool {
        let is_of_class = |it: &&Grant| it.class.is_none_or(|place| is_named(&self.classes[place].rules.name, class));
        self.grants.iter().filter(is_of_class).flat_map(|it| &it.gains.may_learn).any(|name| is_named(name, spell))
    }

    pub(super) fn has(&self, quality: impl Fn(&Gains) -> bool) -> bool {
        self.gains().any(quality)
    }

    pub(super) fn sum<T: Into<i32>>(&self, figure: impl Fn(&Gains) -> T) -> i32 {
        self.gains().map(|gains| figure(gains).into()).sum()
    }

    pub(super) fn proficiency(&self) -> i32 {
        2 + (i32::from(self.level) - 1) / 4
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
            "pb" => Some(self.proficiency() as f32),
            _ => Score::from_any_name(name).map(|score| self.modifier(score) as f32),
        };
        formula
            .fold(&|name| variable(name).map(Amount::from))
            .map_or(0, |amount| (amount.mean() as i32).clamp(-100, 100))
    }
}
