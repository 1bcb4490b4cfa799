//! Giving the whole party a level.

use std::sync::Arc;

use super::{AppParts, LibraryScreen};
use crate::core::model::{Creature, Encounter, Figure};
use crate::error::Result;
use crate::library::builder;
use crate::text::join_with;
use crate::ui::command::{LibraryCommand, Swap};

impl LibraryScreen {
    pub(super) fn level_party(&mut self, app: &mut AppParts) -> Result<()> {
        let (mut swaps, mut stuck) = (Vec::new(), Vec::new());
        for hero in app.encounter.get().party().map(|it| &it.creature) {
            match builder::at_level(hero, (hero.level as u8).saturating_add(1)).filter(|next| next.level > hero.level) {
                Some(next) => {
                    let to = Arc::new(Creature { id: hero.id.clone(), ..next });
                    swaps.push(Swap { from: Arc::clone(hero), to });
                }
                None => stuck.push(hero.name.clone()),
            }
        }
        if swaps.is_empty() {
            app.notices.refuse("Nobody here can gain a level. That takes a stock or built hero below level 20.");
            return Ok(());
        }
        self.swap_heroes(&swaps, app)?;
        let news = report(&swaps, &stuck);
        let back = swaps.into_iter().map(|Swap { from, to }| Swap { from: to, to: from });
        app.notices.tell_with_undo(news, LibraryCommand::SwapHeroes(back.collect()).into());
        Ok(())
    }

    /// The user's own heroes change in the library too.
    pub(super) fn swap_heroes(&mut self, swaps: &[Swap], app: &mut AppParts) -> Result<()> {
        let is_own = |it: &&Swap| it.from.name == it.to.name && app.library.namesake(&it.from) == Some(&it.from);
        let own: Vec<_> = swaps.iter().filter(is_own).collect();
        for Swap { from, to } in &own {
            app.library.save(Some(from), to)?;
        }
        let swap_in = |encounter: &mut Encounter| {
            for group in encounter.groups.iter_mut().filter(|group| group.is_party()) {
                if let Some(Swap { to, .. }) = swaps.iter().find(|swap| Arc::ptr_eq(&swap.from, &group.creature)) {
                    (group.creature, group.linked) = (Arc::clone(to), app.library.version_of(to) == Some(to));
                }
            }
            app.library.refresh(encounter);
        };
        // The encounter's history cannot undo a change to the library, and must not undo half of a party's level.
        if own.is_empty() {
            let mut encounter = app.encounter.get().clone();
            swap_in(&mut encounter);
            app.encounter.set(encounter, None);
        } else {
            app.encounter.rewrite(swap_in);
        }
        Ok(())
    }
}

fn report(swaps: &[Swap], stuck: &[String]) -> String {
    let mut news = "The party gains a level.".to_owned();
    let keeps_hp = |hero: &&Arc<Creature>| hero.recipe.iter().any(|recipe| recipe.overrides.contains(&Figure::Hp));
    let fixed: Vec<_> = swaps.iter().map(|swap| &swap.to).filter(keeps_hp).map(|hero| &hero.name).collect();
    if !fixed.is_empty() {
        news += &format!(" The hit points of {} stay as you set them.", join_with(fixed, "and"));
    }
    if !stuck.is_empty() {
        news += &format!(" {} cannot, being of level 20 or entered as figures.", join_with(stuck, "and"));
    }
    news
}
