//! Inputs for a few things out of many: names, damage types, and the items of a list.

use eframe::egui::{Response, Ui};

use crate::core::model::{Catalog, EntryKind, Set, Word};
use crate::library::rank;
use crate::text::capitalised;
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, chip, fields, focus, menu, menu_item};

const MOST_OFFERED: usize = 12;
/// From the top of a label to the top of its input.
const LABEL_HEIGHT: f32 = 21.0;

/// A chip that opens a menu of things to add.
pub fn adder(ui: &mut Ui, label: &str) -> Response {
    chip(ui, &format!("{} {label}", icons::PLUS), false).accessible_name(label)
}

/// Returns the one of these that was picked from a menu under `opener`.
pub fn pick<T>(opener: &Response, options: impl IntoIterator<Item = (impl AsRef<str>, T)>) -> Option<T> {
    let mut picked = None;
    menu(opener, |ui| {
        picked = options.into_iter().filter(|(label, _)| menu_item(ui, "", label.as_ref())).last().map(|(_, it)| it);
    });
    picked
}

/// As [`pick`], with a search. The options are listed only while the menu is open.
pub fn search<T>(opener: &Response, options: impl FnOnce() -> Vec<(String, T)>) -> Option<T> {
    let (mut picked, id) = (None, opener.id.with("query"));
    menu(opener, |ui| {
        ui.set_width(260.0);
        let mut query: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let field = fields::search(ui, "Search by name", &mut query);
        let takes_first = fields::entered(ui, &field);
        if opener.clicked() {
            field.request_focus();
        }
        focus::by_default(&field);
        let found = rank(&query, options(), |(name, _)| name.clone());
        let count = found.len();
        for (index, (name, option)) in found.into_iter().take(MOST_OFFERED).enumerate() {
            if menu_item(ui, "", &name) || takes_first && index == 0 {
                picked = Some(option);
                query.clear();
                ui.close();
            }
        }
        match count {
            0 => _ = ui.label(theme::small("Nothing has that name.")),
            1..=MOST_OFFERED => {}
            _ => _ = ui.label(theme::small(format!("And {} more. Type to find them.", count - MOST_OFFERED))),
        }
        ui.data_mut(|data| data.insert_temp(id, query));
    });
    picked
}

pub fn search_names(opener: &Response, names: impl FnOnce() -> Vec<String>) -> Option<String> {
    search(opener, || names().into_iter().map(|name| (name.clone(), name)).collect())
}

pub fn names_of(offer: Catalog, kind: EntryKind) -> Vec<String> {
    offer.entries(kind).map(|entry| entry.name().to_owned()).collect()
}

/// Returns whether it was clicked away.
fn chosen(ui: &mut Ui, list: &str, name: &str) -> bool {
    chip(ui, &format!("{name} {}", icons::X), true).accessible_name(format!("{list}: remove {name}")).clicked()
}

/// A chip for each name, and a search for more.
pub fn names(ui: &mut Ui, list: &str, names: &mut Vec<String>, offered: impl FnOnce() -> Vec<String>) {
    widgets::chip_row(ui, |ui| {
        names.retain(|name| !chosen(ui, list, name));
        let opener = adder(ui, "Add").accessible_name(format!("{list}: add"));
        names.extend(search_names(&opener, offered).filter(|name| !names.contains(name)));
    });
}

/// A chip for each member, and a menu of the rest.
pub fn members<T: Word>(ui: &mut Ui, list: &str, set: &mut Set<T>) {
    widgets::chip_row(ui, |ui| {
        *set = set.iter().filter(|member| !chosen(ui, list, &capitalised(member.name()))).collect();
        let rest = (Set::all() - *set).iter().map(|member: T| (capitalised(member.name()), member));
        let opener = adder(ui, "Add").accessible_name(format!("{list}: add"));
        pick(&opener, rest).into_iter().for_each(|member| set.insert(member));
    });
}

/// Labelled inputs with a button beside them. Returns whether they are kept.
pub fn removable(ui: &mut Ui, what: &str, inputs: impl FnOnce(&mut Ui)) -> bool {
    let (mut is_kept, mut inputs, width) = (true, Some(inputs), ui.available_width());
    widgets::columns(ui, &[width - 32.0, 24.0], |ui, _| match inputs.take() {
        Some(inputs) => inputs(ui),
        None => {
            ui.add_space(LABEL_HEIGHT);
            is_kept = !widgets::icon_button(ui, icons::X, &format!("Remove {what}")).clicked();
        }
    });
    is_kept
}

/// Shows each item, and drops those for which `show` says no.
pub fn each<T>(ui: &mut Ui, list: &str, items: &mut Vec<T>, mut show: impl FnMut(&mut Ui, &mut T) -> bool) {
    let mut places = 0_usize..;
    items.retain_mut(|item| ui.push_id((list, places.next()), |ui| show(ui, item)).inner);
}
