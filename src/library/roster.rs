//! The creatures that Augury comes with: the packs' monsters, and the stock heroes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::builder;
use super::bundled::bundled_content;
use crate::core::model::{Content, Creature, Edition, EntryKind};
use crate::store::name_key;

/// One edition's monster, or its stock hero such as "Wizard 7".
pub fn creature(name: &str, edition: Edition) -> Option<&'static Arc<Creature>> {
    let name = &name_key(name);
    let mut packs = bundled_content().packs().iter().filter(|pack| pack.edition == Some(edition));
    let monster = packs.find_map(|pack| pack.monsters.get(name)).filter(|found| name_key(&found.name) == *name);
    monster.or_else(|| builder::stock_named(name, edition))
}

/// The bundled creature of the same name and edition.
pub fn namesake(of: &Creature) -> Option<&'static Arc<Creature>> {
    creature(&of.name, of.rules)
}

/// Every monster, and the stock heroes of these levels, in the packs that are switched on.
pub fn roster(content: &Content, levels: RangeInclusive<u8>) -> Vec<&'static Arc<Creature>> {
    let mut all = Vec::new();
    for pack in bundled_content().packs().iter().filter(|pack| content.is_on(pack)) {
        all.extend(pack.monsters.iter());
        for (class, edition) in pack.entries(EntryKind::Class).iter().zip(pack.edition.into_iter().cycle()) {
            all.extend(levels.clone().filter_map(|level| builder::stock_hero(class.name(), level, edition)));
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_monster_is_found_only_by_its_whole_name_and_a_companion_not_at_all() {
        let found = |name| creature(name, Edition::Of2014).map(|it| it.name());
        assert_eq!([" giant RAT ", "giant-rat", "Primal Beast"].map(found), [Some("Giant Rat"), None, None]);
        assert!(bundled_content().on_offer(Edition::Of2014).creature("Primal Beast").is_some());
    }
}
