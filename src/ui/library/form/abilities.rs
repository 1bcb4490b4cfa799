//! A creature's own attacks, actions, reactions and traits.

use eframe::egui::{Align, Frame, Label, TextEdit, Ui};

use super::kit::{Kit, Place, actions_among, dice};
use super::templates::templates;
use super::{aim, checks, effects, formula, lists, modifiers, optional, row, section, timing, triggers};
use crate::core::model::{
    Ability, Cast, Catalog, Creature, Effect, EntryKind, Fidelity, Flaw, Occasion, Section, Set, Tag, Variables, Whose,
    loose_name, numbered,
};
use crate::library::{bundled_content, catalog_of};
use crate::text::stat_block::AttackSummary;
use crate::text::{Person, capitalised, figures};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button, chip, fields, icon_button, split};

/// The Attacks tab.
pub fn show(ui: &mut Ui, creature: &mut Creature, offer: Catalog, flaw: Option<&Flaw>) {
    let is_legendary =
        |creature: &Creature| creature.abilities.iter().any(|it| it.section() == Section::LegendaryActions);
    let was_legendary = is_legendary(creature);
    edit(creature, offer, |abilities, kit| {
        let renamed = list(ui, abilities, |ability| ability.on.is_none(), kit, flaw);
        add(ui, abilities, |ui| ui.horizontal_wrapped(|ui| action_buttons(ui, kit)).inner);
        renamed
    });
    ui.checkbox(&mut creature.magical_attacks, "All attacks are magical");
    if is_legendary(creature) {
        if !was_legendary && creature.legendary_actions == 0 {
            creature.legendary_actions = 3;
        }
        let labels =
            ["Legendary actions a round", if creature.recipe.is_none() { "Further uses in its lair" } else { "" }];
        row(ui, &labels, |ui, index, name| {
            let count = if index == 0 { &mut creature.legendary_actions } else { &mut creature.lair_uses };
            _ = !name.is_empty() && fields::whole(ui, name, count, 0..=20)
        });
    }
}

/// The Triggers tab.
pub fn show_triggers(ui: &mut Ui, creature: &mut Creature, offer: Catalog, flaw: Option<&Flaw>) {
    edit(creature, offer, |abilities, kit| {
        let renamed = list(ui, abilities, |ability| ability.on.is_some(), kit, flaw);
        add(ui, abilities, |ui| section(ui, "Add a trigger", triggers::list_of_patterns));
        renamed
    });
}

/// The mechanics of one ability, even if it has none yet.
pub fn one_ability(ui: &mut Ui, creature: &mut Creature, at: usize) {
    edit(creature, bundled_content().on_offer(creature.rules), |abilities, kit| {
        let ability = &mut abilities[at];
        let mut is_trigger = ability.on.is_some();
        let can_be_trigger = matches!(ability.section(), Section::Traits | Section::Reactions);
        if can_be_trigger && ui.checkbox(&mut is_trigger, "Something sets it off").changed() {
            ability.on = is_trigger.then_some(Occasion::Damaged);
        }
        mechanics(ui, ability, kit);
        None
    });
}

/// An ability's old name, and its new one unless it was removed.
pub type Renamed = (String, Option<String>);

/// Keeps a boss's phases pointing at an ability that the edit renames.
fn edit(creature: &mut Creature, offer: Catalog, edit: impl FnOnce(&mut Vec<Ability>, Kit) -> Option<Renamed>) {
    let variables = Variables::of(creature, catalog_of(creature)).unwrap_or_default();
    let actions = actions_among(&creature.abilities);
    let kit = Kit { variables: &variables, user: Person::of(creature.side), actions: &actions, offer, growth: None };
    let Some((old, new)) = edit(&mut creature.abilities, kit) else { return };
    for phase in &mut creature.phases {
        rename_in(&mut phase.drops, &old, new.as_deref());
        match (phase.abilities.iter_mut().find(|version| version.name == old), &new) {
            (Some(version), Some(new)) => version.name.clone_from(new),
            (Some(_), None) => continue,
            (None, _) => {}
        }
        phase.abilities.iter_mut().for_each(|ability| rename_uses(&mut ability.effects, &old, new.as_deref()));
    }
}

/// A card for each ability that `is_shown`.
pub fn list(
    ui: &mut Ui,
    abilities: &mut Vec<Ability>,
    is_shown: impl Fn(&Ability) -> bool,
    kit: Kit,
    flaw: Option<&Flaw>,
) -> Option<Renamed> {
    let names: Vec<_> = abilities.iter().map(|ability| loose_name(&ability.name)).collect();
    let mut change = None;
    for (index, ability) in abilities.iter_mut().enumerate().filter(|(_, ability)| is_shown(ability)) {
        let name = ability.name.clone();
        let others = [&names[..index], &names[index + 1..]].concat();
        let is_kept = ui
            .push_id(index, |ui| widgets::card(ui, palette(ui).panel, |ui| card(ui, ability, &others, kit, flaw)))
            .inner;
        if !is_kept || ability.name != name {
            change = Some((index, name, is_kept.then(|| ability.name.clone())));
        }
    }
    let (index, old, new) = change?;
    if new.is_none() {
        abilities.remove(index);
    }
    if abilities.iter().any(|ability| ability.name == old) {
        return None;
    }
    abilities.iter_mut().for_each(|ability| rename_uses(&mut ability.effects, &old, new.as_deref()));
    Some((old, new))
}

fn rename_in(names: &mut Vec<String>, old: &str, new: Option<&str>) {
    *names = names.iter().filter_map(|name| if name == old { new } else { Some(name) }).map(str::to_owned).collect();
}

/// Keeps Multiattack and the like pointing at an action that was renamed, or drops one that was removed.
fn rename_uses(effects: &mut Vec<Effect>, old: &str, new: Option<&str>) {
    effects.retain_mut(|effect| {
        let Effect::Use(step) = effect else { return true };
        let named_some = !step.any_of.is_empty();
        rename_in(&mut step.any_of, old, new);
        !named_some || !step.any_of.is_empty()
    });
}

/// For a list that holds both actions and triggers.
pub fn add_buttons(ui: &mut Ui, abilities: &mut Vec<Ability>, kit: Kit) {
    let buttons = |ui: &mut Ui| triggers::menu_of_patterns(ui).or(action_buttons(ui, kit));
    add(ui, abilities, |ui| ui.horizontal_wrapped(buttons).inner);
}

fn action_buttons(ui: &mut Ui, kit: Kit) -> Option<Ability> {
    const WITH_A_BUTTON: usize = 3;
    let mut templates = templates(kit.actions.iter().map(String::as_str).find(|&name| name != "Multiattack"));
    let others = templates.split_off(WITH_A_BUTTON);
    let mut is_clicked =
        |label: &str| button(ui, icons::PLUS, label).accessible_name(format!("Add {}", label.to_lowercase())).clicked();
    let clicked = templates.into_iter().filter(|(label, _)| is_clicked(label)).last().map(|(_, ability)| ability);
    clicked.or(lists::pick(&button(ui, icons::PLUS, "Other").accessible_name("Add something else"), others))
}

/// What `offer` returns joins the list, and is brought into sight.
fn add(ui: &mut Ui, abilities: &mut Vec<Ability>, offer: impl FnOnce(&mut Ui) -> Option<Ability>) {
    let end_of_list = ui.cursor().with_max_y(ui.cursor().top());
    if let Some(ability) = offer(ui) {
        abilities.push(with_free_name(ability, abilities));
        ui.scroll_to_rect(end_of_list, Some(Align::Min));
    }
}

fn with_free_name(ability: Ability, others: &[Ability]) -> Ability {
    let is_taken = |name: &str| others.iter().any(|other| other.name == name);
    if is_taken(&ability.name) { Ability { name: numbered(&ability.name, 2, is_taken), ..ability } } else { ability }
}

/// Returns whether the ability is kept.
fn card(ui: &mut Ui, ability: &mut Ability, others: &[String], kit: Kit, flaw: Option<&Flaw>) -> bool {
    let (name, summary) = (ability.name.clone(), AttackSummary::of(ability, kit.variables));
    // A name on its way to being typed may be another ability's, and must not be taken for it meanwhile.
    let id = ui.make_persistent_id("typed name");
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.clone());
    let title = |ui: &mut Ui| {
        let field = TextEdit::singleline(&mut typed)
            .font(theme::bold(15.0))
            .frame(Frame::NONE)
            .char_limit(80)
            .hint_text("Name it");
        let field = field.prefix(theme::dim(format!("{} ", icons::PENCIL_SIMPLE))).desired_width(f32::INFINITY);
        let response = ui.add(field).accessible_name("Ability name");
        fields::select_all_on_focus(ui, &response);
        let is_taken = typed != name && others.contains(&loose_name(&typed));
        if is_taken && response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, typed));
        } else {
            ui.data_mut(|data| data.remove::<String>(id));
            ability.name = if is_taken { name.clone() } else { typed };
        }
    };
    let (_, removed) = split(ui, 24.0, title, |ui| {
        let removed = icon_button(ui, icons::TRASH, &format!("Remove {name}")).clicked();
        summary.inspect(|attack| {
            _ = ui.label(theme::small(format!("{} damage a hit", figures::amount(attack.mean_damage))))
        });
        removed
    });
    if let Some(flaw) = flaw.filter(|flaw| flaw.field == name) {
        widgets::problem(ui, &capitalised(&flaw.cause));
    }
    if has_mechanics(ability) {
        mechanics(ui, ability, kit);
    }
    words(ui, ability);
    !removed
}

fn has_mechanics(ability: &Ability) -> bool {
    let Ability { effects, cost, modifiers, casts, parts, on, .. } = ability;
    let is_empty =
        effects.is_empty() && cost.is_empty() && modifiers.is_empty() && casts.is_empty() && parts.is_empty();
    ability.is_played() && (!is_empty || on.is_some())
}

/// All that an ability does, without its name and its words.
pub fn mechanics(ui: &mut Ui, ability: &mut Ability, kit: Kit) {
    let is_active = ability.on.is_some() || !ability.effects.is_empty() || !ability.cost.is_empty();
    if let Some(occasion) = &mut ability.on {
        row(ui, &["When", "Does what"], |ui, index, name| {
            _ = if index == 0 {
                fields::word::<Whose>(ui, name, &mut ability.by)
            } else {
                fields::word(ui, name, occasion)
            }
        });
    }
    if !ability.casts.is_empty() {
        casts(ui, &mut ability.casts, kit);
    }
    if !ability.effects.is_empty() || ability.casts.is_empty() && is_active {
        if !ability.effects.iter().all(|effect| matches!(effect, Effect::Use(_))) || ability.effects.is_empty() {
            aim::show(ui, ability, kit);
        }
        let place = if ability.on.is_some() { Place::Trigger } else { Place::Action };
        effects::list(ui, &mut ability.effects, place, kit);
    }
    if is_active || !ability.casts.is_empty() {
        timing::show(ui, ability, kit);
    }
    modifiers::list(ui, &mut ability.modifiers, kit);
    checks::list(ui, ability, kit.user);
    let unshown = kit.describer().mechanics(&Ability { parts: ability.parts.clone(), ..Ability::default() });
    if !unshown.is_empty() {
        ui.add(Label::new(theme::small(format!("Also, kept as it is: {unshown}"))).wrap());
    }
    widgets::chip_row(ui, |ui| {
        if is_active {
            checks::add(ui, ability, kit.user);
        }
        if !is_active && ability.casts.is_empty() || !ability.modifiers.is_empty() {
            modifiers::add(ui, &mut ability.modifiers);
        }
        if !kit.is_spell() && matches!(ability.effects.first(), Some(Effect::Attack(_))) {
            let mut tags = Set::of([Tag::Magical, Tag::Silvered, Tag::Adamantine]);
            tags.set(Tag::Reach, ability.target.range.is_none());
            fields::chips(ui, "This attack is", &mut ability.tags, tags);
        }
    });
}

/// The spells that an ability casts with its own uses.
fn casts(ui: &mut Ui, casts: &mut Vec<Cast>, kit: Kit) {
    let spells = || lists::names_of(kit.offer, EntryKind::Spell);
    let is_alone = casts.len() == 1;
    lists::each(ui, "casts", casts, |ui, cast| {
        let mut inputs = |ui: &mut Ui| {
            row(ui, &["Casts", "At level, if higher", "Spell DC"], |ui, index, name| match index {
                0 => {
                    let opener = button(ui, "", &widgets::cut(&cast.spell, 16)).accessible_name(name);
                    lists::search_names(&opener, spells).into_iter().for_each(|spell| cast.spell = spell);
                }
                1 => optional(ui, name, &mut cast.level, 1..=9),
                _ => {
                    let mut dc = cast.dc.clone().unwrap_or_else(|| dice("spell_dc"));
                    if formula(ui, name, &mut dc, kit.variables) {
                        cast.dc = Some(dc);
                    }
                }
            });
        };
        if is_alone {
            inputs(ui);
            return true;
        }
        lists::removable(ui, "this spell", inputs)
    });
    let another = lists::search_names(&lists::adder(ui, "Another spell"), spells);
    casts.extend(another.map(|spell| Cast { spell, ..Cast::default() }));
}

/// The ability's own text.
fn words(ui: &mut Ui, ability: &mut Ability) {
    let is_words_only = !has_mechanics(ability);
    let id = ui.make_persistent_id("own words");
    let has_words = is_words_only || !ability.text.is_empty() || ui.data(|data| data.get_temp(id).unwrap_or(false));
    if !has_words && chip(ui, "Use your own words", false).clicked() {
        ui.data_mut(|data| data.insert_temp(id, true));
    }
    if has_words {
        let field = fields::paragraph(ui, "Description", &mut ability.text, "What the stat block should say", 2);
        let stays_open = field.has_focus() || !field.lost_focus() && ability.text.is_empty();
        ui.data_mut(|data| data.insert_temp(id, stays_open));
    }

    if is_words_only && !ability.is_played() {
        let mut matters = ability.fidelity == Fidelity::NotSimulated;
        ui.checkbox(&mut matters, "It matters in a fight, so reports list it as not simulated");
        ability.fidelity = if matters { Fidelity::NotSimulated } else { Fidelity::NoCombatEffect };
    }
}
