//! The two sides, facing each other in their lines.

use std::sync::Arc;

use eframe::egui::{
    Align, Align2, CursorIcon, DragAndDrop, DragValue, FontId, Id, Label, LayerId, Layout, Order, Rect, RichText, Role,
    Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::{Dialog, Edit, scene};
use crate::core::model::{Creature, Edition, Encounter, GmStyle, Group, Line, Section, Side, Word};
use crate::core::rules::xp;
use crate::library::Library;
use crate::text::{self, advice, capitalised, counted, figures, stat_block};
use crate::ui::command::{Command, Commands};
use crate::ui::judge::Verdict;
use crate::ui::library::LibraryCommand;
use crate::ui::theme::{self, GAP, icons, palette};
use crate::ui::widgets::{self, Token, charts, chip, clipped, icon_button, menu, menu_item, split};
use crate::ui::{glossary, rules};

const CARD_HEIGHT: f32 = 76.0;
const TAG_LINE: f32 = 16.0;
const NARROWEST_CARD: f32 = 196.0;
const USUAL_CARD: f32 = 290.0;
/// For a long name, where there is room.
const WIDEST_CARD: f32 = 320.0;
const TOKEN: f32 = 44.0;
/// A card's token, its margins and its menu button.
const BESIDE_NAME: f32 = TOKEN + 56.0;
const LANE_LABEL: f32 = 64.0;
const EMPTY_LANE: f32 = 32.0;

/// What is being dragged.
pub enum Dragged {
    Creature(Arc<Creature>),
    Group(usize),
}

struct Board<'a> {
    encounter: &'a Encounter,
    verdict: Option<&'a Verdict>,
    library: &'a Library,
    /// The width at which every card would show its whole name.
    roomy_card: f32,
    commands: &'a mut Commands,
}

pub fn show(ui: &mut Ui, encounter: &Encounter, verdict: Option<&Verdict>, library: &Library, commands: &mut Commands) {
    let names = encounter.groups.iter().map(|group| widgets::width_of(ui, theme::strong(&group.creature.name)));
    let roomy_card = (names.fold(0.0, f32::max) + BESIDE_NAME).min(WIDEST_CARD);
    let mut board = Board { encounter, verdict, library, roomy_card, commands };
    board.side_heading(ui, Side::Monsters);
    for line in [Line::Back, Line::Middle, Line::Front, Line::Air] {
        board.lane(ui, Side::Monsters, line);
    }
    scene::show(ui, encounter, board.commands);
    for line in [Line::Air, Line::Front, Line::Middle, Line::Back] {
        board.lane(ui, Side::Heroes, line);
    }
    board.side_heading(ui, Side::Heroes);
    board.follow_pointer(ui);
}

impl Board<'_> {
    fn edit(&mut self, edit: Edit) {
        self.commands.push(edit.into());
    }

    fn side_heading(&mut self, ui: &mut Ui, side: Side) {
        let (encounter, colour) = (self.encounter, palette(ui).side(side));
        let mut summary = counted(encounter.side(side).map(|group| group.count).sum::<u32>(), "creature");
        if side == Side::Monsters {
            let total = encounter.side(side).map(|group| u64::from(group.count) * u64::from(worth(&group.creature)));
            summary += &format!(" · {} XP", figures::grouped(total.sum()));
        }
        let name = |ui: &mut Ui| {
            ui.label(theme::strong(capitalised(side.name())).color(colour));
            clipped(ui, theme::small(summary));
        };
        split(ui, 22.0, name, |ui| {
            let surprised = encounter.side(side).next().is_some() && encounter.side(side).all(|group| group.surprised);
            let toggle = chip(ui, "Surprised", surprised).accessible_name(format!("The {side} are surprised"));
            let meaning = match encounter.rules.edition {
                Edition::Of2014 => "The surprised lose their first turn.",
                Edition::Of2024 => "The surprised roll initiative with disadvantage.",
            };
            if toggle.on_hover_text(meaning).clicked() {
                self.edit(Edit::SurpriseSide(side, !surprised));
            }
            match side {
                Side::Heroes => super::toolbar::party_menu(ui, encounter, self.library, self.commands),
                Side::Monsters => {
                    self.gm_style(ui);
                    self.rules(ui);
                }
            }
        });
    }

    fn rules(&mut self, ui: &mut Ui) {
        let mut chosen = self.encounter.rules;
        let label = format!("{} rules {}", chosen.edition, icons::CARET_DOWN);
        let opener = chip(ui, &label, !chosen.house_rules.is_empty()).accessible_name("Rules");
        menu(&opener.on_hover_text(text::scene::rules(chosen)), |ui| {
            ui.set_width(300.0);
            ui.spacing_mut().item_spacing.y = 6.0;
            rules::form(ui, &mut chosen);
            let meaning = "The edition decides surprise, exhaustion and the like. Each creature keeps its own text.";
            ui.add(Label::new(theme::small(meaning)).wrap());
            if menu_item(ui, icons::CHECK, "Make these the campaign's rules") {
                self.commands.push(Command::PlayBy(chosen));
            }
        });
        if chosen != self.encounter.rules {
            self.edit(Edit::Rules(chosen));
        }
    }

    fn gm_style(&mut self, ui: &mut Ui) {
        let chosen = self.encounter.gm;
        let label = format!("{} GM {}", capitalised(chosen.name()), icons::CARET_DOWN);
        let opener = chip(ui, &label, chosen != GmStyle::default()).accessible_name("Game master's style");
        menu(&opener.on_hover_text("Whether monsters attack a dying hero."), |ui| {
            ui.set_width(320.0);
            for &style in GmStyle::ALL {
                let meaning = match style {
                    GmStyle::Gentle => "Monsters never attack a dying hero.",
                    GmStyle::Fair => "They do if nobody else is in reach, or if that hero has got up before.",
                    GmStyle::Ruthless => "They finish off the dying whenever it helps.",
                };
                if widgets::menu_option(ui, &capitalised(style.name()), meaning, style == chosen) {
                    self.edit(Edit::Gm(style));
                }
            }
            ui.separator();
            ui.add(Label::new(theme::small("Monsters below strategy 6 never think of it.")).wrap());
        });
    }

    /// What sets a group apart from the same creatures as the library has them.
    fn tags(&self, group: &Group) -> String {
        let is_adjusted =
            !group.linked && self.library.version_of(&group.creature).is_some_and(|it| *it != group.creature);
        let edition = group.creature.rules;
        let marks = [
            (group.surprised, "surprised"),
            (group.pinned, "pinned"),
            (is_adjusted, "adjusted"),
            (edition != self.encounter.rules.edition, edition.name()),
        ];
        let marks = marks.into_iter().filter(|&(holds, _)| holds);
        Vec::from_iter(advice::staging(group).into_iter().chain(marks.map(|(_, tag)| tag.to_owned()))).join(" · ")
    }

    fn dragged_creature(&self, dragged: &Dragged) -> Option<Arc<Creature>> {
        match dragged {
            Dragged::Creature(creature) => Some(Arc::clone(creature)),
            Dragged::Group(index) => self.encounter.groups.get(*index).map(|group| Arc::clone(&group.creature)),
        }
    }

    fn lane(&mut self, ui: &mut Ui, side: Side, line: Line) {
        let (encounter, colours) = (self.encounter, palette(ui));
        if line == Line::Air && !encounter.side(side).any(|group| group.creature.can_stand_in(line)) {
            return;
        }
        let groups: Vec<_> =
            encounter.groups.iter().enumerate().filter(|(_, group)| (group.side, group.line) == (side, line)).collect();
        let room = ui.available_width() - LANE_LABEL;
        let fitting = |width: f32| (room / (width + GAP)) as usize;
        // In a crowd, seeing everyone matters more than whole names.
        let across = fitting(self.roomy_card).max(groups.len().div_ceil(2)).max(2).min(fitting(NARROWEST_CARD)).max(1);
        let across = across.min(groups.len().max(2));
        let has_tags = groups.iter().any(|(_, group)| !self.tags(group).is_empty());
        let card = vec2(
            (room / across as f32 - GAP).min(self.roomy_card.max(USUAL_CARD)).floor(),
            CARD_HEIGHT + f32::from(has_tags) * TAG_LINE,
        );
        let height =
            if groups.is_empty() { EMPTY_LANE } else { GAP + groups.len().div_ceil(across) as f32 * (card.y + GAP) };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Group, true, format!("The {side}' {line} line")));

        let hovering = response.dnd_hover_payload::<Dragged>().and_then(|dragged| self.dragged_creature(&dragged));
        let welcomes = hovering.is_some_and(|creature| creature.can_stand_in(line));
        let edge = if welcomes { Stroke::new(1.5, colours.side(side)) } else { Stroke::NONE };
        ui.painter().rect(rect, theme::CORNER, colours.panel, edge, StrokeKind::Inside);
        let label_at = rect.left_top() + vec2(12.0, height.min(card.y + 2.0 * GAP) / 2.0);
        ui.painter().text(label_at, Align2::LEFT_CENTER, line.name().to_uppercase(), theme::bold(11.0), colours.dim);
        if groups.is_empty() {
            let hint = match line {
                Line::Air => "Drag a flyer here".to_owned(),
                Line::Front if encounter.side(side).next().is_none() => format!("Pick {side} from the list"),
                _ => "Drag a creature here".to_owned(),
            };
            ui.painter().text(
                rect.left_center() + vec2(LANE_LABEL + 4.0, 0.0),
                Align2::LEFT_CENTER,
                hint,
                FontId::proportional(13.0),
                colours.dim.gamma_multiply(0.8),
            );
        }
        let pitch = card + vec2(GAP, GAP);
        for (row, groups) in groups.chunks(across).enumerate() {
            // In the middle of the board, so that the sides face each other.
            let left = ((rect.width() - groups.len() as f32 * pitch.x + GAP) / 2.0).max(LANE_LABEL).floor();
            for (place, &(index, group)) in groups.iter().enumerate() {
                let corner = rect.min + vec2(left, GAP) + vec2(place as f32, row as f32) * pitch;
                self.card(ui, Rect::from_min_size(corner, card), index, group);
            }
        }
        match response.dnd_release_payload::<Dragged>().filter(|_| welcomes).as_deref() {
            Some(Dragged::Creature(creature)) => self.edit(Edit::Add { creature: Arc::clone(creature), side, line }),
            Some(&Dragged::Group(group)) => self.edit(Edit::Move { group, side, line }),
            None => {}
        }
    }

    fn card(&mut self, ui: &mut Ui, rect: Rect, index: usize, group: &Group) {
        let (colours, creature) = (palette(ui), &group.creature);
        let name = &creature.name;
        let grip = ui.interact(rect, Id::unique(("group", index)), Sense::DRAG).on_hover_cursor(CursorIcon::Grab);
        grip.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, format!("{name} × {}", group.count)));
        grip.dnd_set_drag_payload(Dragged::Group(index));
        let colour = colours.side(group.side);
        ui.painter().rect_filled(rect, theme::CORNER, colours.card.lerp_to_gamma(colour, 0.08));
        Token::of(creature).paint(ui, rect.left_center() + vec2(GAP + TOKEN / 2.0, 0.0), TOKEN, colour);

        let inside = Rect::from_min_max(rect.min + vec2(TOKEN + 2.0 * GAP, 5.0), rect.max - vec2(6.0, 4.0));
        let ui =
            &mut ui.new_child(UiBuilder::new().id_salt(index).max_rect(inside).layout(Layout::top_down(Align::Min)));
        ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
        let title = |ui: &mut Ui| {
            let shown = widgets::shortened(ui, name, |name| theme::strong(name)).unwrap_or_else(|| name.clone());
            let label = Label::new(theme::strong(shown)).truncate().show_tooltip_when_elided(false);
            widgets::stat_block::on_hover(ui.add(label), creature)
        };
        split(ui, 24.0, title, |ui| {
            menu(&icon_button(ui, icons::DOTS_THREE, &format!("More for {name}")), |ui| {
                self.card_menu(ui, index, group)
            })
        });
        let (figures, rank) =
            (format!("AC {} · {} HP", stat_block::opening_ac(creature), creature.hp), stat_block::full_rank(creature));
        let facts = match creature.side {
            _ if rank == *name => figures,
            Side::Heroes => format!("{rank} · {figures}"),
            Side::Monsters => format!("{figures} · {rank}"),
        };
        clipped(ui, theme::small(facts));
        if let Some(tags) = Some(self.tags(group)).filter(|tags| !tags.is_empty()) {
            clipped(ui, theme::small(tags).color(colours.accent));
        }
        ui.allocate_ui_with_layout(vec2(inside.width() - 6.0, 24.0), Layout::left_to_right(Align::Center), |ui| {
            if group.side == Side::Monsters || group.count > 1 {
                self.stepper(ui, index, group);
            }
            if let Some(rate) = self.drop_rate(index) {
                if group.count == 1 {
                    ui.label(theme::small("drops"));
                }
                charts::meter(ui, ui.available_width() - 42.0, rate, colours.accent_fill)
                    .on_hover_text(glossary::HERO_DROPS);
                ui.label(RichText::new(figures::percent(rate)).size(theme::SMALL)).on_hover_text(glossary::HERO_DROPS);
            }
        });
    }

    /// Of a group of heroes, once the verdict has caught up with it.
    fn drop_rate(&self, index: usize) -> Option<f64> {
        let (verdict, group) = (self.verdict?, &self.encounter.groups[index]);
        let (judged, earlier) = verdict.encounter.groups.get(..=index)?.split_last()?;
        if (group.side, judged.side) != (Side::Heroes, Side::Heroes) || judged.creature.name != group.creature.name {
            return None;
        }
        let first: u32 = earlier.iter().filter(|it| it.side == Side::Heroes).map(|it| it.count).sum();
        let members = verdict.report.team(Side::Heroes).skip(first as usize).take(judged.count as usize);
        Some(members.map(|it| it.down_rate).sum::<f64>() / f64::from(judged.count))
    }

    fn stepper(&mut self, ui: &mut Ui, index: usize, group: &Group) {
        let name = &group.creature.name;
        if chip(ui, "−", false).accessible_name(format!("One {name} fewer")).clicked() {
            self.edit(Edit::Count(index, group.count - 1));
        }
        let mut count = group.count;
        ui.scope(|ui| {
            ui.spacing_mut().button_padding = vec2(2.0, 2.0);
            ui.spacing_mut().interact_size.x = 24.0;
            ui.visuals_mut().widgets.inactive.bg_stroke = Stroke::NONE;
            let number = DragValue::new(&mut count).range(1..=128).speed(0.1).update_while_editing(false);
            ui.add(number).accessible_name(format!("Number of {name}"));
        });
        if chip(ui, "+", false).accessible_name(format!("One {name} more")).clicked() {
            count += 1;
        }
        if count != group.count {
            self.edit(Edit::Count(index, count));
        }
    }

    fn card_menu(&mut self, ui: &mut Ui, index: usize, group: &Group) {
        let (side, line) = (group.side, group.line);
        for &to in Line::ALL.iter().filter(|&&to| to != line && group.creature.can_stand_in(to)) {
            if menu_item(ui, icons::ARROWS_DOWN_UP, &format!("Move to the {to}")) {
                self.edit(Edit::Move { group: index, side, line: to });
            }
        }
        let scene = if side == Side::Heroes {
            "Wounds, cover, arrival and allies…"
        } else {
            "Waves, cover, morale and lair…"
        };
        if menu_item(ui, icons::HOURGLASS, scene) {
            self.commands.push(Command::Open(Dialog::Staging(index)));
        }
        let is_grounded = group.staging.grounded;
        let items = [
            (
                is_grounded || group.creature.can_stand_in(Line::Air),
                if is_grounded { icons::ARROW_UP } else { icons::ARROW_DOWN },
                if is_grounded { "Let it fly" } else { "Keep it on the ground" }.into(),
                Edit::Ground(index, !is_grounded),
            ),
            (
                side == Side::Monsters,
                icons::PUSH_PIN,
                if group.pinned { "Unpin" } else { "Pin, so that balancing spares it" }.into(),
                Edit::Pin(index, !group.pinned),
            ),
            (
                true,
                icons::SWAP,
                format!("Join the {}", side.opposite()),
                Edit::Move { group: index, side: side.opposite(), line },
            ),
            (
                true,
                icons::EYE_CLOSED,
                if group.surprised { "Not surprised" } else { "Surprised" }.into(),
                Edit::SurpriseGroup(index, !group.surprised),
            ),
            (side == Side::Heroes, icons::PLUS, "Add another".into(), Edit::Count(index, group.count + 1)),
            (group.count > 1, icons::ARROWS_SPLIT, "Split one off".into(), Edit::Split(index)),
            (true, icons::TRASH, "Remove".into(), Edit::Count(index, 0)),
        ];
        for (applies, icon, label, edit) in items {
            if applies && menu_item(ui, icon, &label) {
                self.edit(edit);
            }
        }
        if menu_item(ui, icons::PENCIL_SIMPLE, "Open in the editor") {
            self.commands.push(LibraryCommand::Open(Arc::clone(&group.creature)).into());
        }
    }

    fn follow_pointer(&self, ui: &Ui) {
        let creature = DragAndDrop::payload::<Dragged>(ui.ctx()).and_then(|dragged| self.dragged_creature(&dragged));
        if let (Some(creature), Some(pointer)) = (creature, ui.ctx().pointer_interact_pos()) {
            let (painter, colours) =
                (ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("dragged"))), palette(ui));
            let name = painter.layout_no_wrap(creature.name.clone(), theme::bold(theme::BODY), colours.on_accent);
            let rect = Rect::from_min_size(pointer + vec2(16.0, 12.0), name.size());
            painter.rect_filled(rect.expand2(vec2(10.0, 6.0)), theme::CORNER, colours.accent_fill);
            painter.galley(rect.min, name, colours.on_accent);
        }
    }
}

fn worth(monster: &Creature) -> u32 {
    xp::for_monster(
        monster.level,
        monster.abilities.iter().any(|it| it.is_played() && it.section() == Section::Actions),
    )
}
