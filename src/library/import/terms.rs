//! Finds the game's closed lists in a source's own words.

use crate::core::model::{Habitat, Set, Word};

/// The members of a closed list that some text names, in the singular or the plural.
pub fn words_in<T: Word>(text: &str) -> impl Iterator<Item = T> {
    text.split(|c: char| !c.is_alphabetic()).filter_map(|word| {
        let singular = || word.strip_suffix("ies").map(|stem| format!("{stem}y"));
        T::from_name(word).or_else(|| T::from_name(word.strip_suffix('s')?)).or_else(|| T::from_name(&singular()?))
    })
}

pub fn habitats(text: &str) -> Set<Habitat> {
    const OTHER_NAMES: [(Habitat, &[&str]); 8] = [
        (Habitat::Arctic, &["tundra"]),
        (Habitat::Coastal, &["coast", "shore"]),
        (Habitat::Forest, &["jungle", "woodland"]),
        (Habitat::Grassland, &["plains", "savanna"]),
        (Habitat::Swamp, &["marsh"]),
        (Habitat::Underdark, &["cave", "underground", "underworld"]),
        (Habitat::Underwater, &["ocean", "lake", "aquatic"]),
        (Habitat::Urban, &["settlement", "city", "sewer"]),
    ];
    let text = text.to_lowercase();
    if text.trim() == "any" {
        return Set::all();
    }
    let others = OTHER_NAMES.iter().filter(|(_, names)| names.iter().any(|name| text.contains(name)));
    words_in(&text).chain(others.map(|&(habitat, _)| habitat)).collect()
}
