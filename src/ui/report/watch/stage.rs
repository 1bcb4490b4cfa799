//! The board of a replay: everyone in their lines, and what the present move did.

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};

use crate::core::fight::{Event, Manoeuvre, Plan, Seat, Seats, View};
use crate::core::model::{Encounter, Line, Side, Size, Word};
use crate::core::rules::d20::AttackResult;
use crate::core::rules::dying::Life;
use crate::library::Silhouette;
use crate::text::{capitalised, figures};
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Tip, Token};

const LANE_LABEL: f32 = 64.0;
const TOKEN_SIZES: std::ops::RangeInclusive<f32> = 14.0..=60.0;
/// A smaller token has its name and conditions only in its tooltip.
const LEAST_FOR_WORDS: f32 = 30.0;
/// A creature's place, as multiples of its token's size.
const CELL: Vec2 = vec2(1.9, 2.0);
const SECONDS_A_MOVE: f32 = 0.3;

/// One side's line. They are in order from the top of the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lane {
    place: i8,
    line: Line,
}

impl Lane {
    fn new(side: Side, line: Line) -> Self {
        let depth = match line {
            Line::Air => 1,
            Line::Front => 2,
            Line::Middle => 3,
            Line::Back => 4,
        };
        Self { place: if side == Side::Monsters { -depth } else { depth }, line }
    }

    /// One who has got behind the enemy's front is drawn there.
    fn of(view: View, seat: Seat) -> Self {
        let it = &view.state[seat];
        let behind = it.at.filter(|&line| it.line != Line::Air && matches!(line, Line::Middle | Line::Back));
        behind.map_or(Self::new(it.side, it.line), |line| Self::new(it.side.opposite(), line))
    }
}

pub struct Stage {
    /// By seat. Only those who begin the fight have a token of their own.
    names: Vec<String>,
    tokens: Vec<Token>,
    /// Those that are used at some time, so that the board keeps still.
    lanes: BTreeSet<Lane>,
    /// Of the room, in feet.
    width: Option<u16>,
}

struct Layout {
    centres: BTreeMap<Seat, Pos2>,
    size: f32,
}

impl Stage {
    pub fn new(encounter: &Encounter, plan: &Plan, names: Vec<String>, events: &[Event]) -> Self {
        let moves = events.iter().filter_map(|event| match *event {
            Event::Manoeuvre { seat, what: Manoeuvre::MoveTo(line) } => Some((plan[seat].side, line)),
            _ => None,
        });
        let starts = plan.principals.into_iter().map(|seat| (plan[seat].side, plan[seat].line));
        let fronts = Side::ALL.iter().map(|&side| (side, Line::Front));
        Self {
            names,
            width: encounter.room.width,
            tokens: encounter.members().iter().map(|it| Token::of(&encounter.groups[it.group].creature)).collect(),
            lanes: moves.chain(starts).chain(fronts).map(|(side, line)| Lane::new(side, line)).collect(),
        }
    }

    pub fn show(&self, ui: &mut Ui, view: View, events: &[Event]) {
        let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        ui.painter().rect_filled(rect, theme::CORNER, palette(ui).panel);
        let (layout, news) = (self.lay_out(ui, rect.shrink(theme::GAP), view), News::of(view.plan, events));
        layout.links(ui, view, &news);
        for (&seat, &centre) in &layout.centres {
            self.creature(ui, view, seat, Rect::from_center_size(centre, Vec2::splat(layout.size)), &news);
        }
    }

    /// Also paints the names of the lanes, and the line between the sides.
    fn lay_out(&self, ui: &Ui, rect: Rect, view: View) -> Layout {
        let mut lanes = BTreeMap::from_iter(self.lanes.iter().map(|&lane| (lane, Vec::new())));
        let field = &view.state.field;
        for seat in (view.plan.principals | field.present) - field.waiting {
            lanes.entry(Lane::of(view, seat)).or_default().push(seat);
        }
        let room = rect.with_min_x(rect.left() + LANE_LABEL);
        let across = |size: f32| ((room.width() / (size * CELL.x)) as usize).max(1);
        let rows = |lane: &Lane, seats: &[Seat], size| self.rows(view, *lane, seats, across(size));
        let all_rows = |size| lanes.iter().map(|(lane, seats)| rows(lane, seats, size).len()).sum::<usize>() as f32;
        let sizes = (*TOKEN_SIZES.start() as u8..=*TOKEN_SIZES.end() as u8).rev().step_by(2).map(f32::from);
        let size = sizes.into_iter().find(|&size| all_rows(size) * size * CELL.y <= room.height());
        let size = size.unwrap_or(*TOKEN_SIZES.start());
        let (colours, row_height, mut top) = (palette(ui), room.height() / all_rows(size), room.top());
        let (mut centres, mut side) = (BTreeMap::new(), -1);
        for (lane, seats) in &lanes {
            if std::mem::replace(&mut side, lane.place.signum()) != side {
                let ends = [pos2(rect.left(), top), pos2(rect.right(), top)];
                ui.painter().extend(Shape::dashed_line(&ends, Stroke::new(1.0, colours.rule), 5.0, 5.0));
            }
            let middle = |row: usize| top + (row as f32 + 0.5) * row_height - size * 0.25;
            let name = lane.line.name().to_uppercase();
            ui.painter().text(
                pos2(rect.left() + 4.0, middle(0)),
                Align2::LEFT_CENTER,
                name,
                theme::bold(11.0),
                colours.dim,
            );
            let (rows, widest_pitch) = (rows(lane, seats, size), size * CELL.x * 1.3);
            if let Some(feet) = self.width.filter(|_| lane.line == Line::Front) {
                let from = top + if lane.place < 0 { (rows.len() - 1) as f32 * row_height } else { 0.0 };
                let opening = f32::from(feet / Size::Medium.feet()) * widest_pitch;
                walls(ui, Rect::from_x_y_ranges(room.x_range(), from..=from + row_height), opening);
            }
            for (row, seats) in rows.iter().enumerate() {
                let pitch = (room.width() / seats.len() as f32).min(widest_pitch);
                for (nth, &seat) in seats.iter().enumerate() {
                    let x = room.center().x + (nth as f32 - (seats.len() - 1) as f32 / 2.0) * pitch;
                    let glide = |axis: u8, to: f32| {
                        ui.ctx().animate_value_with_time(
                            ui.make_persistent_id((seat.index(), axis)),
                            to,
                            SECONDS_A_MOVE,
                        )
                    };
                    centres.insert(seat, pos2(glide(0, x), glide(1, middle(row))));
                }
            }
            top += rows.len() as f32 * row_height;
        }
        Layout { centres, size }
    }

    /// A lane's rows from the top, of which there is at least one. The row nearest the enemy has those who are
    /// fighting, and at the front only as many as the room is wide enough for.
    fn rows(&self, view: View, lane: Lane, seats: &[Seat], across: usize) -> Vec<Vec<Seat>> {
        let mut seats = seats.to_vec();
        seats.sort_by_key(|&seat| (!view.state[seat].is_up, view.state[seat].engaged.is_empty()));
        let mut feet_taken = 0;
        let fits = |seat: &&Seat| {
            feet_taken += view.profile(**seat).size.feet();
            self.width.is_none_or(|width| lane.line != Line::Front || feet_taken <= width)
        };
        let (nearest, behind) = seats.split_at(seats.iter().take_while(fits).count().clamp(1, across).min(seats.len()));
        let mut rows = Vec::from_iter([nearest].into_iter().chain(behind.chunks(across)).map(<[Seat]>::to_vec));
        rows.iter_mut().for_each(|row| row.sort());
        if lane.place < 0 {
            rows.reverse();
        }
        rows
    }

    fn creature(&self, ui: &Ui, view: View, seat: Seat, rect: Rect, news: &News) {
        let (colours, it, painter, size) = (palette(ui), &view.state[seat], ui.painter(), rect.width());
        let strength = if it.is_up { 1.0 } else { 0.35 };
        let own = self.tokens.get(seat.index()).filter(|_| it.true_form.is_none()).cloned();
        let token = own.unwrap_or_else(|| Token::Figure(Silhouette::named(&view.profile(seat).name, None)));
        token.paint(ui, rect.center(), size, colours.side(it.side).gamma_multiply(strength));
        if news.actor == Some(seat) {
            painter.circle_stroke(rect.center(), size / 2.0 + 3.0, Stroke::new(3.0, colours.accent));
        }
        let (share, bar) =
            (it.hp / it.max_hp, Rect::from_min_size(rect.left_bottom() + vec2(0.0, 5.0), vec2(size, 5.0)));
        painter.rect_filled(bar, 3, colours.rule);
        if share > 0.0 {
            let colour = if share > 0.5 { colours.good } else { colours.accent_fill };
            painter.rect_filled(bar.with_max_x(bar.left() + size * share.min(1.0)), 3, colour);
        }
        let (name, states) = (&self.names[seat.index()], states(view, seat).join(", "));
        if size >= LEAST_FOR_WORDS {
            let letters = (size * CELL.x / 6.0) as usize;
            let mut at = bar.center_bottom() + vec2(0.0, 2.0);
            for (text, font, colour) in
                [(name, theme::bold(11.5), colours.text), (&states, FontId::proportional(11.0), colours.accent)]
            {
                let (text, colour) = (widgets::cut(text, letters), colour.gamma_multiply(strength.max(0.6)));
                at.y = painter.text(at, Align2::CENTER_TOP, text, font, colour).bottom();
            }
        }
        if let Some((text, colour)) = news.mark(seat, ui) {
            let font = theme::bold((size * 0.3).max(11.0));
            painter.text(rect.right_top() + vec2(-size * 0.08, size * 0.1), Align2::LEFT_CENTER, text, font, colour);
        }
        let summary = format!("{name}: {} of {} HP. {states}", figures::amount(it.hp), figures::amount(it.max_hp));
        let response = ui.interact(rect, ui.make_persistent_id(seat.index()), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, summary.trim_end()));
        response.tip(summary);
    }
}

/// Fills a row of the board, but for an opening in its middle.
fn walls(ui: &Ui, row: Rect, opening: f32) {
    let (middle, reach) = (row.center().x, opening / 2.0);
    for wall in [row.with_max_x(middle - reach), row.with_min_x(middle + reach)].into_iter().filter(Rect::is_positive) {
        ui.painter().rect_filled(wall, 0, palette(ui).rule.gamma_multiply(0.45));
    }
}

impl Layout {
    /// Who is engaged with whom, whom an area has caught, and whom the move was aimed at.
    fn links(&self, ui: &Ui, view: View, news: &News) {
        let (colours, painter) = (palette(ui), ui.painter());
        let between = |one: Seat, other: Seat| {
            let (&from, &to) = self.centres.get(&one).zip(self.centres.get(&other))?;
            let rim = (to - from).normalized() * (self.size / 2.0 + 4.0);
            Some([from + rim, to - rim]).filter(|_| one != other)
        };
        for centre in news.caught.into_iter().filter_map(|seat| self.centres.get(&seat)) {
            painter.circle_filled(*centre, self.size * 0.9, colours.accent_fill.gamma_multiply(0.16));
        }
        for &seat in self.centres.keys() {
            for ends in view.state[seat].engaged.into_iter().filter(|&it| it > seat).filter_map(|it| between(seat, it))
            {
                painter.line_segment(ends, Stroke::new(1.5, colours.dim.gamma_multiply(0.6)));
            }
        }
        for ends @ [_, to] in news.aims.iter().filter_map(|&(from, to)| between(from, to)) {
            painter.extend(Shape::dashed_line(&ends, Stroke::new(2.0, colours.accent), 6.0, 4.0));
            painter.circle_filled(to, 4.0, colours.accent);
        }
    }
}

fn states(view: View, seat: Seat) -> Vec<String> {
    let (plan, it) = (view.plan, &view.state[seat]);
    let only = match it.life {
        _ if view.state.field.gone.contains(seat) => "Gone",
        Life::Dead => "Dead",
        Life::Dying => "Dying",
        Life::Stable => "Stable",
        Life::Up => {
            let held = view.state.held_by(seat).iter().filter(|held| held.status != plan.concentrating);
            let mut names = Vec::from_iter(held.map(|held| capitalised(&plan[plan[held.status].name])));
            names.reverse();
            names.dedup();
            names.extend(it.concentrating_on.map(|_| "Concentrating".to_owned()));
            return names;
        }
    };
    vec![only.to_owned()]
}

/// What one step's events come to.
#[derive(Default)]
struct News {
    actor: Option<Seat>,
    aims: Vec<(Seat, Seat)>,
    caught: Seats,
    /// Hit points gained, or lost.
    changes: BTreeMap<Seat, f32>,
    escapes: BTreeMap<Seat, &'static str>,
}

impl News {
    fn of(plan: &Plan, events: &[Event]) -> Self {
        let (mut news, mut is_an_area) = (Self::default(), false);
        for &event in events {
            match event {
                Event::Turn(seat) | Event::Decided(seat) => news.actor = Some(seat),
                Event::Used { user, what, target } => {
                    is_an_area |= plan[what].aim.is_area();
                    news.aims.extend(target.filter(|_| plan[what].on.is_none()).map(|target| (user, target)));
                }
                Event::Attack { attacker, target, blow, .. } => {
                    news.aims.push((attacker, target));
                    news.escapes.extend((blow == AttackResult::Miss).then_some((target, "miss")));
                }
                Event::Save { seat, saved, .. } => {
                    news.caught |= Seats::from_iter(is_an_area.then_some(seat));
                    news.escapes.extend(saved.then_some((seat, "saves")));
                }
                Event::Damage { target, dealt, .. } => *news.changes.entry(target).or_default() -= dealt,
                Event::Healed { target, amount, .. } => *news.changes.entry(target).or_default() += amount,
                _ => {}
            }
        }
        news
    }

    fn mark(&self, seat: Seat, ui: &Ui) -> Option<(String, Color32)> {
        let colours = palette(ui);
        match self.changes.get(&seat).map(|change| change.round() as i32) {
            Some(change) => Some((figures::signed(change), if change > 0 { colours.good } else { colours.bad })),
            None => self.escapes.get(&seat).map(|&word| (word.to_owned(), colours.dim)),
        }
    }
}
