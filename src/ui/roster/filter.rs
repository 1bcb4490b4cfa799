//! Which creatures the roster lists, and in what order.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use eframe::egui::{Slider, Ui, vec2};

use crate::core::model::{Creature, CreatureType, Edition, Habitat, Side, Word};
use crate::library::builder::{LEVELS, USUAL_LEVEL};
use crate::library::{self, Library, Source};
use crate::store::name_key;
use crate::text::{capitalised, figures};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, chip, menu, menu_item, pick_one};

pub type Row = (Arc<Creature>, Source);

#[derive(Clone, PartialEq)]
pub struct Filter {
    pub query: String,
    /// Each class is listed once, at this level.
    pub stock_level: u8,
    /// Otherwise they are folded away until they are searched for, so that monsters are in sight.
    pub lists_classes: bool,
    /// The table's. A twin of the other edition is listed only when it is searched for.
    pub preferred: Edition,
    edition: Option<Edition>,
    book: Option<String>,
    habitat: Option<Habitat>,
    side: Option<Side>,
    /// Whether the creature is the user's own.
    own: Option<bool>,
    /// Of the user's own.
    imported: Option<bool>,
    kind: Option<CreatureType>,
    lowest: f32,
    highest: f32,
    by_rating: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            query: String::new(),
            stock_level: USUAL_LEVEL,
            lists_classes: false,
            preferred: Edition::default(),
            edition: None,
            book: None,
            habitat: None,
            side: None,
            own: None,
            imported: None,
            kind: None,
            lowest: 0.0,
            highest: 30.0,
            by_rating: false,
        }
    }
}

impl Filter {
    /// Without a query, the user's own come first, then the classes, then the monsters.
    pub fn rows(&self, library: &Library) -> Vec<Row> {
        let (words, challenge) = self.words_and_challenge();
        let mut admitted = library.creatures_with_stock(self.stock_level..=self.stock_level);
        admitted.retain(|(creature, source)| {
            self.admits(creature, *source)
                && (self.lists_classes || !self.can_fold() || !super::is_stock(creature, *source))
                && challenge
                    .is_none_or(|wanted| creature.side == Side::Monsters && figures::rating(creature.level) == wanted)
        });
        if words.is_empty() {
            let preferred = admitted.iter().filter(|(creature, _)| creature.rules == self.preferred);
            let names = HashSet::<_>::from_iter(preferred.map(|&(creature, _)| creature.name()));
            let is_twin = |creature: &Creature| creature.rules != self.preferred && names.contains(creature.name());
            admitted.retain(|(creature, source)| *source != Source::Bundled || !is_twin(creature));
        }
        admitted.sort_by_key(|(it, source)| (*source == Source::Bundled, it.side, it.rules != self.preferred));
        let mut rows = library::rank(&words, admitted, |(it, _)| {
            format!("{} {} {} ({})", it.name, it.kind.map_or("", Word::name), it.class, it.rules)
        });
        if self.by_rating {
            rows.sort_by(|(one, _), (other, _)| one.level.total_cmp(&other.level));
        }
        // A whole name is what Enter takes.
        rows.sort_by_cached_key(|(it, source)| {
            let is_of_the_other_edition = *source == Source::Bundled && it.rules != self.preferred;
            (name_key(&it.name) != name_key(&words), is_of_the_other_edition && !self.by_rating)
        });
        rows.into_iter().map(|(creature, source)| (Arc::clone(creature), source)).collect()
    }

    /// Whether the list is of both sides, with nothing asked for.
    pub fn can_fold(&self) -> bool {
        self.query.trim().is_empty() && self.side.is_none() && self.own != Some(true)
    }

    /// Splits "giant cr 5" into its words and its rating.
    fn words_and_challenge(&self) -> (String, Option<&str>) {
        let mut words: Vec<_> = self.query.split_whitespace().collect();
        let is_rating = |word: &str| word.starts_with(|it: char| it.is_ascii_digit());
        let place = words.windows(2).position(|pair| pair[0].eq_ignore_ascii_case("cr") && is_rating(pair[1]));
        let challenge = place.and_then(|place| words.drain(place..place + 2).next_back());
        (words.join(" "), challenge)
    }

    /// The level in a query such as "wizard 7" or "Bard 4 (2024)".
    pub fn level_asked_for(&self) -> Option<u8> {
        let words = self.words_and_challenge().0;
        words.split(' ').skip(1).find_map(|word| word.parse().ok().filter(|level| LEVELS.contains(level)))
    }

    fn admits(&self, creature: &Creature, source: Source) -> bool {
        self.side.is_none_or(|side| side == creature.side)
            && self.own.is_none_or(|own| own == (source != Source::Bundled))
            && self.imported.is_none_or(|imported| imported == is_imported(creature))
            && self.edition.is_none_or(|edition| edition == creature.rules)
            && self.book.as_ref().is_none_or(|book| *book == creature.book)
            && self.habitat.is_none_or(|habitat| creature.habitats.contains(habitat))
            && self.kind.is_none_or(|kind| Some(kind) == creature.kind)
            && (self.lowest..=self.highest).contains(&creature.level.min(30.0))
    }

    fn cleared(&self) -> Self {
        let &Self { stock_level, lists_classes, preferred, by_rating, .. } = self;
        Self { stock_level, lists_classes, preferred, by_rating, ..Self::default() }
    }

    pub fn chips(&mut self, ui: &mut Ui, library: &Library) {
        widgets::chip_row(ui, |ui| {
            for &side in Side::ALL {
                if chip(ui, &capitalised(side.name()), self.side == Some(side))
                    .accessible_name(format!("Only {side}"))
                    .clicked()
                {
                    self.side = (self.side != Some(side)).then_some(side);
                }
            }
            if chip(ui, "Mine", self.own == Some(true)).clicked() {
                (self.own, self.imported) = ((self.own != Some(true)).then_some(true), None);
            }
            let unnarrowed =
                Self { query: self.query.clone(), side: self.side, own: self.own.filter(|&own| own), ..self.cleared() };
            let opener = chip(ui, icons::FUNNEL, *self != unnarrowed).accessible_name("More filters");
            menu(&opener, |ui| more_filters(ui, self, library));
        });
    }
}

pub fn is_imported(creature: &Creature) -> bool {
    !creature.book.is_empty() || creature.recipe.as_ref().is_some_and(|recipe| recipe.imported.is_some())
}

fn more_filters(ui: &mut Ui, filter: &mut Filter, library: &Library) {
    ui.set_width(300.0);
    ui.spacing_mut().item_spacing = vec2(4.0, 6.0);
    let ratings: Vec<f32> = [0.0, 0.125, 0.25, 0.5].into_iter().chain((1..=30_u8).map(f32::from)).collect();
    ui.label(theme::small(format!(
        "CR or level: {} to {}",
        figures::rating(filter.lowest),
        figures::rating(filter.highest)
    )));
    for (name, bound) in [("Lowest", &mut filter.lowest), ("Highest", &mut filter.highest)] {
        let mut step = ratings.iter().position(|rating| rating == bound).unwrap_or(0);
        ui.spacing_mut().slider_width = 220.0;
        ui.add(Slider::new(&mut step, 0..=ratings.len() - 1).show_value(false).text(name));
        *bound = ratings[step];
    }
    filter.highest = filter.highest.max(filter.lowest);
    let editions = Edition::ALL.iter().map(|&edition| (edition, edition.to_string()));
    one_or_none(ui, "Edition", &mut filter.edition, editions);
    one_or_none(ui, "Type", &mut filter.kind, CreatureType::ALL.iter().map(|&it| (it, capitalised(it.name()))));
    one_or_none(ui, "Habitat", &mut filter.habitat, Habitat::ALL.iter().map(|&it| (it, capitalised(it.name()))));
    let books = BTreeSet::from_iter(library.own.iter().map(|it| &it.book).filter(|book| !book.is_empty()));
    if !books.is_empty() {
        one_or_none(ui, "Book", &mut filter.book, books.into_iter().map(|book| (book.clone(), book.clone())));
    }
    ui.label(theme::small("Source"));
    let mut source = (filter.own, filter.imported);
    let sources = [
        ((None, None), "All"),
        ((Some(false), None), "Bundled"),
        ((Some(true), Some(false)), "Made by me"),
        ((Some(true), Some(true)), "Imported"),
    ];
    pick_one(ui, &mut source, sources.map(|(source, label)| (source, label.to_owned())));
    (filter.own, filter.imported) = source;
    ui.label(theme::small("Order"));
    pick_one(ui, &mut filter.by_rating, [(false, "By name".to_owned()), (true, "By CR or level".to_owned())]);
    if menu_item(ui, icons::X, "Clear filters") {
        *filter = filter.cleared();
    }
}

fn one_or_none<T: PartialEq>(ui: &mut Ui, label: &str, chosen: &mut Option<T>, all: impl Iterator<Item = (T, String)>) {
    ui.label(theme::small(label));
    widgets::chip_row(ui, |ui| {
        for (option, name) in all {
            let is_chosen = chosen.as_ref() == Some(&option);
            if chip(ui, &name, is_chosen).clicked() {
                *chosen = (!is_chosen).then_some(option);
            }
        }
    });
}
