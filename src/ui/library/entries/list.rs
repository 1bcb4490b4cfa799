//! The searchable list of entries, beside their editor.

use std::sync::Arc;

use eframe::egui::{
    Align, Frame, Layout, Panel, Role, ScrollArea, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::core::model::{Edition, EntryKind, Word, loose_name};
use crate::library::{Library, PackedEntry, rank};
use crate::text::entry::subtitle;
use crate::ui::command::{Commands, EntryCommand};
use crate::ui::library::form::lists;
use crate::ui::memo::Memo;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button, clipped, fields, focus};

const SEARCH: &str = "Search entries";
const ROW_HEIGHT: f32 = 44.0;

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub query: String,
    pub kind: Option<EntryKind>,
    pub pack: Option<String>,
}

#[derive(Default)]
pub struct List {
    pub filter: Filter,
    pub wants_focus: bool,
    pub found: Memo<(Filter, Edition), Vec<PackedEntry>>,
}

pub fn plural(kind: EntryKind) -> &'static str {
    match kind {
        EntryKind::Spell => "Spells",
        EntryKind::Feature => "Features",
        EntryKind::Class => "Classes",
        EntryKind::Subclass => "Subclasses",
        EntryKind::Feat => "Feats",
        EntryKind::Ancestry => "Ancestries",
        EntryKind::Background => "Backgrounds",
        EntryKind::Style => "Fighting styles",
        EntryKind::Item => "Magic items",
        EntryKind::Option => "Class options",
    }
}

impl Filter {
    /// The user's own come first. Of two twins, that of the table's edition does.
    fn rows(&self, library: &Library, edition: Edition) -> Vec<PackedEntry> {
        let content = library.content();
        let packs = content.packs().iter().filter(|pack| match &self.pack {
            Some(name) => pack.name == *name,
            None => content.is_on(pack),
        });
        let mut rows = Vec::from_iter(packs.flat_map(|pack| pack.all_entries().map(move |entry| (pack, entry))));
        rows.retain(|(_, entry)| self.kind.is_none_or(|kind| kind == entry.kind()));
        rows.sort_by_cached_key(|(pack, it)| {
            (pack.edition.is_some(), loose_name(it.name()), pack.edition != Some(edition))
        });
        let rows = rank(&self.query, rows, |(_, entry)| entry.name().to_owned());
        rows.into_iter()
            .map(|(pack, entry)| PackedEntry { pack: pack.name.clone(), entry: Arc::clone(entry) })
            .collect()
    }

    fn show(&mut self, ui: &mut Ui, library: &Library) {
        let kinds = fields::or_none();
        fields::choice(ui, "Kind", &mut self.kind, kinds, |kind| kind.map_or("Every kind", plural).to_owned());
        let packs = [None].into_iter().chain(library.content().packs().iter().map(|pack| Some(pack.name.clone())));
        fields::choice(ui, "From", &mut self.pack, packs, |it| it.as_deref().unwrap_or("Every pack in use").to_owned());
    }
}

impl List {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        (library, edition): (&Library, Edition),
        open: Option<&PackedEntry>,
        commands: &mut Commands,
    ) {
        if self.wants_focus {
            widgets::unfold_list(ui.ctx());
        }
        widgets::list_panel(ui, "entries", |ui| {
            if std::mem::take(&mut self.wants_focus) {
                fields::focus(ui, SEARCH);
            }
            let search = fields::main_field(ui, SEARCH, fields::search_line(&mut self.filter.query, SEARCH));
            self.filter.show(ui, library);
            Panel::bottom("entry buttons").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
                ui.add_space(theme::GAP);
                let kinds = EntryKind::ALL.iter().map(|&kind| (format!("New {kind}"), kind));
                let picked = lists::pick(&button(ui, icons::PLUS, "New"), kinds);
                commands.extend(picked.map(|kind| EntryCommand::New(kind).into()));
            });
            let rows = self.found.get((self.filter.clone(), edition), || self.filter.rows(library, edition));
            let Some(first) = rows.first() else {
                return widgets::empty_state(
                    ui,
                    icons::MAGNIFYING_GLASS,
                    "Nothing fits. Try fewer words, or make one.",
                );
            };
            if fields::entered(ui, &search) {
                commands.push(EntryCommand::Open(first.clone()).into());
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
                for packed in &rows[visible] {
                    if row(ui, packed, open.is_some_and(|open| open.is(packed))) {
                        commands.push(EntryCommand::Open(packed.clone()).into());
                    }
                }
            });
        });
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, PackedEntry { pack, entry }: &PackedEntry, is_open: bool) -> bool {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let key = (pack, entry.kind(), entry.name());
    let response = ui.interact(rect, ui.make_persistent_id(key), focus::row_sense(ui, rect));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {} of {pack}", entry.name())));
    if is_open || response.contains_pointer() {
        ui.painter().rect(rect, theme::CORNER, palette(ui).card, Stroke::NONE, StrokeKind::Inside);
    }
    let inside = UiBuilder::new().id_salt(key).max_rect(rect.shrink2(vec2(8.0, 4.0)));
    let mut inside = ui.new_child(inside.layout(Layout::top_down(Align::Min)));
    inside.spacing_mut().item_spacing.y = 1.0;
    clipped(&mut inside, theme::strong(entry.name()));
    clipped(&mut inside, theme::small(format!("{pack} · {}", subtitle(entry))));
    response.clicked()
}
