//! Fills in a sheet from a recipe: classes, then perks, scores, kit and fighting styles.

use super::calling::subclass_of;
use super::kit::Kit;
use super::sheet::{Grant, Sheet, Taken};
use super::{LEVELS, scores};
use crate::core::model::{ClassLevel, Creature, EntryKind, Figure, Perk, Pick, Score, Scores, Word, is_named};
use crate::library::catalog_of;

const USUAL_ANCESTRY: &str = "Human";

impl<'a> Sheet<'a> {
    /// `None` without a recipe whose classes are known.
    pub fn of(hero: &'a Creature) -> Option<Self> {
        let recipe = hero.recipe.as_deref()?;
        let mut sheet = Self {
            hero,
            recipe,
            catalog: catalog_of(hero),
            classes: Vec::new(),
            level: 0,
            perks: Vec::new(),
            grants: Vec::new(),
            forgone: Vec::new(),
            scores: Scores::default(),
            kit: Kit::default(),
            styles: Vec::new(),
        };
        recipe.classes.iter().try_for_each(|chosen| sheet.take_class(chosen))?;
        let usual_background = sheet.classes.first()?.rules.background.as_deref();
        let usual = |name: Option<&'a str>| name.filter(|_| !recipe.is_complete);
        sheet.take_first_known(EntryKind::Ancestry, [recipe.ancestry.as_deref(), usual(Some(USUAL_ANCESTRY))]);
        sheet.take_first_known(EntryKind::Background, [recipe.background.as_deref(), usual(usual_background)]);
        let chosen =
            [(EntryKind::Feat, &recipe.feats), (EntryKind::Option, &recipe.options), (EntryKind::Item, &recipe.items)];
        for (kind, names) in chosen {
            names.iter().for_each(|name| sheet.take_first_known(kind, [Some(name.as_str())]));
        }
        sheet.take_usual_picks();
        sheet.scores = scores::usual(&sheet);
        for &score in Score::ALL.iter().filter(|&&score| recipe.overrides.contains(&Figure::Score(score))) {
            sheet.scores.0[score.index()] = hero.scores.0[score.index()];
        }
        sheet.kit = Kit::of(&sheet);
        sheet.take_styles();
        sheet.take_usual_picks();
        (sheet.grants, sheet.forgone) = sheet.grants.iter().partition(|grant| sheet.kit.allows(grant.gains.needs));
        Some(sheet)
    }

    /// Levels past the twentieth, and a class that is listed again, are left out.
    fn take_class(&mut self, chosen: &ClassLevel) -> Option<()> {
        let rules = self.catalog.class(&chosen.class)?;
        let level = chosen.level.max(*LEVELS.start()).min(LEVELS.end() - self.level);
        if level == 0 || self.level_in(&rules.name) > 0 {
            return Some(());
        }
        let subclass = subclass_of(&ClassLevel { level, ..chosen.clone() }, rules, self.catalog);
        let class = Some(self.classes.len());
        let own = rules
            .gains
            .iter()
            .filter(|gains| self.classes.is_empty() || !gains.first_class)
            .map(|it| (EntryKind::Class, it));
        let mut all =
            Vec::from_iter(own.chain(subclass.iter().flat_map(|it| &it.gains).map(|it| (EntryKind::Subclass, it))));
        all.sort_by_key(|(_, gains)| gains.level);
        all.into_iter().for_each(|(kind, gains)| self.grant(Grant { gains, kind, class, level }));
        self.classes.push(Taken { rules, subclass, level });
        self.level += level;
        Some(())
    }

    fn grant(&mut self, grant: Grant<'a>) {
        if grant.gains.level <= grant.level && !grant.gains.unless.as_ref().is_some_and(|name| self.grants_name(name)) {
            self.grants.push(grant);
        }
    }

    fn take_first_known<const N: usize>(&mut self, kind: EntryKind, names: [Option<&str>; N]) {
        if let Some(perk) = names.into_iter().flatten().find_map(|name| self.catalog.perk(kind, name)) {
            self.take_perk(kind, perk);
        }
    }

    fn has_perk(&self, perk: &Perk) -> bool {
        self.perks.iter().any(|(_, taken)| std::ptr::eq(*taken, perk))
    }

    fn take_perk(&mut self, kind: EntryKind, perk: &'a Perk) {
        if !self.has_perk(perk) {
            let class = self.class_of(perk);
            let level = class.map_or(self.level, |class| self.classes[class].level);
            self.perks.push((kind, perk));
            perk.gains.iter().for_each(|gains| self.grant(Grant { gains, kind, class, level }));
        }
    }

    fn class_of(&self, perk: &Perk) -> Option<usize> {
        self.classes.iter().position(|taken| perk.class.is_some() && perk.is_for(&taken.rules.name))
    }

    /// A pick may bring further choices, so this goes on until none is left.
    fn take_usual_picks(&mut self) {
        while let Some((kind, perk)) = self.next_usual_pick().filter(|_| !self.recipe.is_complete) {
            self.take_perk(kind, perk);
        }
    }

    fn next_usual_pick(&self) -> Option<(EntryKind, &'a Perk)> {
        let mut open = self.choices().into_iter().filter(|choice| choice.picked.len() < choice.count);
        open.find_map(|choice| {
            let usual = self.gains().flat_map(|gains| &gains.choose).filter(|it| is_named(&it.group, choice.group));
            let find = |name| {
                [EntryKind::Option, EntryKind::Feat]
                    .into_iter()
                    .find_map(|kind| Some((kind, self.catalog.perk(kind, name)?)))
            };
            let mut perks = usual.flat_map(|picks| &picks.usual).map(String::as_str).filter_map(find);
            perks.find(|(_, perk)| {
                is_named(&perk.group, choice.group) && !self.has_perk(perk) && self.qualifies_for(perk)
            })
        })
    }

    fn take_styles(&mut self) {
        let catalog = self.catalog;
        let named = |pick: &Pick| match pick {
            Pick::Named(name) => catalog.perk(EntryKind::Style, name),
            _ => None,
        };
        let chosen: Vec<_> = self.recipe.styles.iter().filter_map(named).collect();
        for index in 0..self.sum(|gains| gains.styles) as usize {
            let is_new = |style: &&Perk| !self.has_perk(style);
            let is_free = |style: &&Perk| is_new(style) && chosen.iter().all(|taken| taken.name != style.name);
            let style = match self.recipe.styles.get(index) {
                Some(Pick::Nothing) => None,
                None if self.recipe.is_complete => None,
                pick => pick
                    .and_then(named)
                    .filter(is_new)
                    .or_else(|| self.usual_styles().filter(is_free).find(|style| self.kit.allows(style.suits))),
            };
            self.styles.push(style);
            style.into_iter().for_each(|style| self.take_perk(EntryKind::Style, style));
        }
    }
}
