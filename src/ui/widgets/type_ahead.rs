//! Typing in an open menu moves the keyboard to the item that fits best.

use eframe::egui::{Event, Id, Key, Modifiers, Response, Ui};

use crate::library::rank;

/// After a longer pause, typing starts a new word.
const SECONDS_TO_FORGET: f64 = 1.5;

#[derive(Clone, Default)]
struct Typed {
    text: String,
    at: f64,
}

/// It is kept only while a menu is being drawn, on a frame with typing.
#[derive(Clone, Default)]
struct Items(Vec<(Id, String)>);

fn items_id() -> Id {
    Id::unique("items of the open menu")
}

/// For a control that may be in a menu.
pub fn offer(item: &Response, label: &str) {
    item.ctx.data_mut(|data| {
        if let Some(Items(mut items)) = data.remove_temp(items_id()) {
            items.push((item.id, label.to_owned()));
            data.insert_temp(items_id(), Items(items));
        }
    });
}

pub fn among(ui: &mut Ui, items: impl FnOnce(&mut Ui)) {
    let Some(typed) = typed_now(ui) else { return items(ui) };
    ui.data_mut(|data| data.insert_temp(items_id(), Items::default()));
    items(ui);
    let Items(items) = ui.data_mut(|data| data.remove_temp(items_id())).unwrap_or_default();
    if let Some(&(best, _)) = rank(&typed, items, |(_, label)| label.clone()).first() {
        ui.memory_mut(|memory| memory.request_focus(best));
        ui.ctx().request_repaint();
    }
}

/// All that has been typed without a pause, if some of it came on this frame.
fn typed_now(ui: &Ui) -> Option<String> {
    let text_of = |event: &Event| if let Event::Text(text) = event { Some(text.clone()) } else { None };
    let (more, now) = ui.input(|input| (String::from_iter(input.events.iter().filter_map(text_of)), input.time));
    if more.is_empty() || ui.ctx().text_edit_focused() {
        return None;
    }
    let id = ui.make_persistent_id("typed");
    let earlier = ui.data(|data| data.get_temp::<Typed>(id)).filter(|it| now - it.at < SECONDS_TO_FORGET);
    let text = Some(earlier.unwrap_or_default().text + &more).filter(|text| !text.trim().is_empty())?;
    // A space between two words does not press the item.
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Space));
    ui.data_mut(|data| data.insert_temp(id, Typed { text: text.clone(), at: now }));
    Some(text)
}
