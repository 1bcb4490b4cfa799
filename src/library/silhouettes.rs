//! The figure that stands for a creature, chosen by the words of its class, its name or its type.

use std::collections::HashMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::search::words;
use crate::core::model::{Creature, CreatureType, Word};

static FIGURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/figures");
const LONGEST_PHRASE: usize = 2;

/// Each phrase of the index with its figure, and the number of its line. An earlier line wins.
static INDEX: LazyLock<HashMap<Vec<String>, (usize, Silhouette)>> = LazyLock::new(|| {
    let lines = include_str!("../../assets/figures/index.txt").lines().filter_map(|line| line.split_once(": "));
    let entries = lines.enumerate().flat_map(|(number, (name, phrases))| {
        let svg = FIGURES.get_file(format!("{name}.svg")).and_then(|file| file.contents_utf8());
        let figure = Silhouette { name, svg: svg.expect("the file is part of the program, and a test reads it") };
        phrases.split(',').map(move |phrase| (words(phrase), (number, figure)))
    });
    entries.collect()
});

#[derive(Clone, Copy)]
pub struct Silhouette {
    pub name: &'static str,
    pub svg: &'static str,
}

impl Silhouette {
    pub fn of(creature: &Creature) -> Self {
        let first_class = creature.class.split('/').next().and_then(Self::in_words);
        first_class.unwrap_or_else(|| Self::named(&creature.name, creature.kind))
    }

    pub fn named(name: &str, kind: Option<CreatureType>) -> Self {
        let found = [name, kind.map_or("creature", Word::name)].into_iter().find_map(Self::in_words);
        found.expect("the index has every type, and a test checks that")
    }

    fn in_words(text: &str) -> Option<Self> {
        let words = words(text);
        let phrases = (1..=LONGEST_PHRASE).flat_map(|length| words.windows(length));
        phrases.filter_map(|phrase| INDEX.get(phrase)).min_by_key(|(line, _)| line).map(|&(_, figure)| figure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::{bundled_content, roster};

    #[test]
    fn every_bundled_creature_has_a_figure_for_its_own_name_or_class() {
        let is_plain = |it: &Creature| [&it.class, &it.name].iter().all(|text| Silhouette::in_words(text).is_none());
        let plain = roster(bundled_content(), 1..=1).into_iter().filter(|it| is_plain(it)).map(|it| it.name());
        assert_eq!(Vec::from_iter(plain), [""; 0]);
    }

    #[test]
    fn the_most_telling_word_decides_and_the_type_is_the_last_resort() {
        let figure = |name| Silhouette::named(name, Some(CreatureType::Beast)).name;
        let names = ["Swarm of Giant Rats", "Goblin Warrior", "Minotaur Skeleton", "Snark"];
        assert_eq!(names.map(figure), ["rat", "goblin-head", "skeleton", "paw-print"]);
        assert!(CreatureType::ALL.iter().all(|kind| Silhouette::in_words(kind.name()).is_some()));
    }
}
