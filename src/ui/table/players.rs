//! The second window, for the players. It never shows odds, notes, monsters' figures or hidden creatures.

use eframe::egui::{
    Align, CentralPanel, Context, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, ViewportBuilder, ViewportId,
    vec2,
};

use super::controls::strip;
use crate::core::model::{Panic, Side, Word};
use crate::core::rules::dying::Life;
use crate::core::rules::morale;
use crate::text::capitalised;
use crate::tracker::{Game, Id, Participant, Presence, words};
use crate::ui::theme::table::{CONTROL_CORNER, ROW_GAP, TIGHT_GAP};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Token};

const USUAL_SIZE: Vec2 = vec2(640.0, 600.0);
/// Lines grow with the window, to be read across a room.
const LINE_HEIGHTS: std::ops::RangeInclusive<f32> = 22.0..=96.0;
/// A line this tall has its effects beneath its name.
const TWO_LINES: f32 = 44.0;
const NARROWEST_COLUMN: f32 = 400.0;
/// Beyond this many creatures, a mob is one line.
const MOST_APART: usize = 24;
/// Beyond this many, the fallen monsters are only counted.
const MOST_FALLEN: usize = 3;

/// What the players may know of a creature, or of a mob.
pub struct Line {
    pub name: String,
    pub health: String,
    pub effects: String,
    token: Token,
    side: Side,
    is_hurt: bool,
    has_the_turn: bool,
}

pub struct Board {
    pub lines: Vec<Line>,
    /// The next to act that the players know of.
    pub next: Option<String>,
    fallen: usize,
}

fn is_seen(it: &Participant) -> bool {
    !it.hidden && it.presence == Presence::Here
}

fn is_hurt(it: &Participant) -> bool {
    morale::is_so(Panic::Bloodied, it.hp as f32, it.max_hp as f32, true)
}

fn health(it: &Participant) -> String {
    match (it.side, it.life) {
        (Side::Heroes, Life::Up) => words::hit_points(it),
        (Side::Heroes, Life::Dying) => "Dying".to_owned(),
        (Side::Heroes, Life::Stable) => "Stable".to_owned(),
        (Side::Heroes, Life::Dead) => "Dead".to_owned(),
        (Side::Monsters, Life::Up) => if is_hurt(it) { "Bloodied" } else { "Healthy" }.to_owned(),
        (Side::Monsters, _) => "Down".to_owned(),
    }
}

/// How long something lasts would give away a DC or a hidden creature's name, so that is left out.
fn effects(game: &Game, it: &Participant) -> Vec<String> {
    let mut effects = Vec::from_iter(game.conditions(it).iter().map(|condition| capitalised(condition.name())));
    effects.extend(it.surprised.then(|| "Surprised".to_owned()));
    if it.side == Side::Heroes {
        effects.extend(it.form.as_ref().map(|form| form.body.name.clone()));
        let spells = it.effects.iter().filter(|effect| effect.origin.is_some() && effect.what.conditions.is_empty());
        effects.extend(spells.map(|effect| capitalised(&effect.what.name)));
        effects.extend(it.concentration.as_ref().map(|_| "Concentrating".to_owned()));
    }
    effects
}

fn name(game: &Game, members: &[&Participant]) -> String {
    match members {
        [first, _, ..] => format!("{} × {}", game.own_creature(first).name, members.len()),
        _ => members.iter().map(|it| it.name.as_str()).collect(),
    }
}

impl Line {
    /// `members` is not empty.
    fn of(game: &Game, members: &[&Participant], acting: &[Id]) -> Self {
        let mut effects = Vec::from_iter(members.iter().flat_map(|it| effects(game, it)));
        let mut named = std::collections::HashSet::new();
        effects.retain(|effect| named.insert(effect.clone()));
        let mut healths = Vec::from_iter(members.iter().map(|it| health(it)));
        healths.sort();
        let count = |alike: &[String]| format!("{} {}", alike.len(), alike[0].to_lowercase());
        Self {
            name: name(game, members),
            health: match &healths[..] {
                [only] => only.clone(),
                all => Vec::from_iter(all.chunk_by(String::eq).map(count)).join(", "),
            },
            effects: effects.join(", "),
            token: Token::of(game.creature(members[0])),
            side: members[0].side,
            is_hurt: members.iter().all(|it| is_hurt(it)),
            has_the_turn: members.iter().any(|it| acting.contains(&it.id) && it.takes_turns()),
        }
    }
}

impl Board {
    pub fn of(game: &Game) -> Self {
        let acting = Vec::from_iter(game.current().iter().flat_map(|it| game.mob_of(it.id)).map(|it| it.id));
        let has_fallen = |it: &Participant| it.side == Side::Monsters && it.life != Life::Up;
        let fallen = game.order().iter().filter(|it| is_seen(it) && has_fallen(it)).count();
        let fallen = if fallen > MOST_FALLEN { fallen } else { 0 };
        let is_listed = |it: &&Participant| is_seen(it) && (fallen == 0 || !has_fallen(it));
        let mobs = Vec::from_iter(game.mobs().map(|mob| Vec::from_iter(mob.iter().map(|it| &**it).filter(is_listed))));
        let together = if mobs.iter().map(Vec::len).sum::<usize>() > MOST_APART { usize::MAX } else { 1 };
        let lines = mobs.iter().flat_map(|mob| mob.chunks(together)).map(|members| Line::of(game, members, &acting));
        let place = game.mobs().position(|mob| acting.contains(&mob[0].id));
        let later = place.iter().flat_map(|&place| mobs[place + 1..].iter().chain(&mobs[..place]));
        let mut later = later.map(|mob| Vec::from_iter(mob.iter().copied().filter(|it| it.takes_turns())));
        let next = later.find(|mob| !mob.is_empty()).map(|mob| name(game, &mob));
        Self { lines: lines.collect(), next, fallen }
    }
}

/// Returns whether it stays open.
pub fn show(ctx: &Context, game: &Game) -> bool {
    let window = ViewportBuilder::default().with_title("Augury: for the players").with_inner_size(USUAL_SIZE);
    ctx.show_viewport_immediate(ViewportId::from_hash_of("players"), window, |ui, _| {
        CentralPanel::default().frame(theme::page(ui)).show(ui, |ui| contents(ui, game));
        !ui.input(|input| input.viewport().close_requested())
    })
}

pub fn contents(ui: &mut Ui, game: &Game) {
    let (board, size) = (Board::of(game), (ui.available_size().min_elem() / 22.0).clamp(theme::TITLE, 56.0).round());
    let title = RichText::new(words::title(game)).font(theme::display(size));
    let next = |ui: &mut Ui| {
        let next = board.next.as_ref().map(|name| format!("Next: {}", widgets::cut(name, 28)));
        next.map(|next| ui.label(theme::figure(next, size * 0.7).color(palette(ui).accent)))
    };
    widgets::split(ui, size * 1.3, |ui| widgets::clipped(ui, title), next);
    if board.lines.is_empty() && board.fallen == 0 {
        return widgets::empty_state(ui, icons::LIST_NUMBERS, "The order of turns appears here.");
    }
    let places = board.lines.len() + usize::from(board.fallen > 0);
    let (down, cell) = grid(ui.available_size(), places);
    widgets::scrolling(ui, "players", |ui| {
        let (all, _) = ui.allocate_exact_size(vec2(ui.available_width(), cell.y * down as f32), Sense::hover());
        let place = |nth: usize| {
            let steps = vec2((nth / down) as f32, (nth % down) as f32);
            Rect::from_min_size(all.min + cell * steps, cell).shrink2(vec2(TIGHT_GAP, ROW_GAP / 2.0))
        };
        for (nth, it) in board.lines.iter().enumerate() {
            line(&mut strip(ui, &nth.to_string(), place(nth)), it);
        }
        if board.fallen > 0 {
            let count = theme::dim(format!("{} more are down", board.fallen)).size(text_size(cell.y));
            strip(ui, "fallen", place(places - 1)).label(count);
        }
        let (followed, turn) = (ui.make_persistent_id("followed turn"), game.current().map(|it| it.id));
        if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(followed, None), turn)) != turn
            && let Some(nth) = board.lines.iter().position(|it| it.has_the_turn)
        {
            ui.scroll_to_rect(place(nth), Some(Align::Center));
        }
    });
}

/// How many lines go down a column, and the size of each, so that they are as large as they can be.
fn grid(room: Vec2, count: usize) -> (usize, Vec2) {
    let with_columns = |columns: usize| {
        let (down, width) = (count.div_ceil(columns), room.x / columns as f32);
        let height = (room.y / down as f32).min(width / 8.0).floor();
        (down, vec2(width, height.min(*LINE_HEIGHTS.end())))
    };
    let most_columns = ((room.x / NARROWEST_COLUMN) as usize).max(1);
    let grids = (1..=most_columns).rev().map(with_columns);
    let (down, cell) = grids.max_by(|one, other| one.1.y.total_cmp(&other.1.y)).unwrap_or_else(|| with_columns(1));
    (down, cell.max(vec2(0.0, *LINE_HEIGHTS.start())))
}

fn text_size(height: f32) -> f32 {
    (height * 0.42).max(height.min(28.0) * 0.66).round()
}

fn line(ui: &mut Ui, it: &Line) {
    let (colours, rect) = (palette(ui), ui.max_rect());
    let edge = if it.has_the_turn { Stroke::new(2.0, colours.accent) } else { Stroke::NONE };
    ui.painter().rect(rect, CONTROL_CORNER, colours.row, edge, StrokeKind::Inside);
    let (figure, inside) = rect.split_left_right_at_x(rect.left() + rect.height());
    it.token.paint(ui, figure.center(), figure.height() * 0.8, colours.side(it.side));
    let (inside, size) = (inside.with_max_x(inside.right() - theme::WIDE_GAP), text_size(rect.height()));
    let has_two_lines = rect.height() >= TWO_LINES && !it.effects.is_empty();
    let (top, bottom) = inside.split_top_bottom_at_fraction(if has_two_lines { 0.6 } else { 1.0 });
    let marker = if it.has_the_turn { format!("{} ", icons::PLAY) } else { String::new() };
    let style = |name: &str| theme::figure(format!("{marker}{name}"), size).color(colours.side(it.side));
    let effects = theme::dim(&it.effects).size((size * 0.7).max(theme::SMALL));
    let name = |ui: &mut Ui| {
        widgets::clipped_within(ui, &it.name, style);
        (!has_two_lines && ui.available_width() > size * 2.0).then(|| widgets::clipped(ui, effects.clone()));
    };
    let health = RichText::new(&it.health).size(size * 0.9).color(if it.is_hurt { colours.bad } else { colours.text });
    let first = &mut strip(ui, "name", top);
    first.spacing_mut().item_spacing.x = theme::GAP;
    widgets::split(first, top.height(), name, |ui| ui.label(health));
    if has_two_lines {
        widgets::clipped(&mut strip(ui, "effects", bottom.translate(vec2(0.0, -ROW_GAP))), effects);
    }
}
