//! Colours, type and spacing. Screens take every one of them from here.

mod fonts;
pub mod icons;
pub mod table;

use eframe::egui::{
    Color32, Context, CornerRadius, FontFamily, FontId, Frame, Margin, RichText, Shadow, Stroke, Style, TextStyle,
    Theme, Ui, vec2,
};

use crate::core::model::Side;

pub const GAP: f32 = 8.0;
pub const WIDE_GAP: f32 = 12.0;
pub const CORNER: u8 = 8;
pub const CONTROL_HEIGHT: f32 = 30.0;
pub const TITLE: f32 = 22.0;
pub const BODY: f32 = 14.0;
pub const SMALL: f32 = 12.0;

#[derive(Clone, Copy)]
pub struct Palette {
    pub rail: Color32,
    pub window: Color32,
    pub panel: Color32,
    pub card: Color32,
    /// A card that lies straight on the window, and not on a panel.
    pub row: Color32,
    pub rule: Color32,
    pub text: Color32,
    pub dim: Color32,
    /// The accent as text, and as a fill under `on_accent`.
    pub accent: Color32,
    pub accent_fill: Color32,
    pub on_accent: Color32,
    pub heroes: Color32,
    pub monsters: Color32,
    pub good: Color32,
    pub bad: Color32,
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const DARK: Palette = Palette {
    rail: hex(0x101216),
    window: hex(0x14161b),
    panel: hex(0x1b1e25),
    card: hex(0x242832),
    row: hex(0x242832),
    rule: hex(0x333947),
    text: hex(0xe9e6df),
    dim: hex(0x9aa1b0),
    accent: hex(0xe3b55b),
    accent_fill: hex(0xe3b55b),
    on_accent: hex(0x1b1608),
    heroes: hex(0x58b6d9),
    monsters: hex(0xe8795a),
    good: hex(0x6fc796),
    bad: hex(0xe5586b),
};

const LIGHT: Palette = Palette {
    rail: hex(0xe4e0d6),
    window: hex(0xefece5),
    panel: hex(0xfbfaf7),
    card: hex(0xf0ede6),
    row: hex(0xfbfaf7),
    rule: hex(0xd2cdc1),
    text: hex(0x22242b),
    dim: hex(0x5d6371),
    accent: hex(0x8c5f08),
    accent_fill: hex(0xe3b55b),
    on_accent: hex(0x1b1608),
    heroes: hex(0x17729a),
    monsters: hex(0xb8482a),
    good: hex(0x21774b),
    bad: hex(0xbd2a42),
};

/// Stat blocks look the same in both themes.
pub mod parchment {
    use super::{Color32, hex};

    pub const PAPER: Color32 = hex(0xf4ead5);
    pub const INK: Color32 = hex(0x2a2118);
    pub const FADED: Color32 = hex(0x6f6050);
    pub const HEADING: Color32 = hex(0x7a200d);
    pub const RULE: Color32 = hex(0xa5341c);
}

impl Palette {
    pub fn side(&self, side: Side) -> Color32 {
        match side {
            Side::Heroes => self.heroes,
            Side::Monsters => self.monsters,
        }
    }

    pub fn difficulty(&self, level: u8) -> Color32 {
        match level {
            ..=3 => self.good,
            4..=5 => self.accent,
            _ => self.bad,
        }
    }
}

pub fn palette(ui: &Ui) -> Palette {
    if ui.visuals().dark_mode { DARK } else { LIGHT }
}

pub fn install(ctx: &Context) {
    egui_extras::install_image_loaders(ctx);
    ctx.set_fonts(fonts::definitions());
    ctx.style_mut_of(Theme::Dark, |style| apply(style, DARK));
    ctx.style_mut_of(Theme::Light, |style| apply(style, LIGHT));
}

fn apply(style: &mut Style, colours: Palette) {
    for (text_style, size) in [(TextStyle::Body, BODY), (TextStyle::Button, BODY), (TextStyle::Small, SMALL)] {
        style.text_styles.insert(text_style, FontId::proportional(size));
    }
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, GAP);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size = vec2(CONTROL_HEIGHT, 18.0);
    spacing.icon_width = 16.0;
    spacing.icon_spacing = 6.0;
    spacing.menu_margin = Margin::same(8);
    spacing.window_margin = Margin::same(20);
    // Tall enough for every creature type. A list is held to both.
    (spacing.combo_height, spacing.default_area_size.y) = (460.0, 480.0);
    spacing.tooltip_width = 360.0;

    let visuals = &mut style.visuals;
    let rule = Stroke::new(1.0, colours.rule);
    (visuals.panel_fill, visuals.window_fill, visuals.window_stroke) = (colours.window, colours.panel, rule);
    visuals.extreme_bg_color = if visuals.dark_mode { colours.window } else { Color32::WHITE };
    visuals.faint_bg_color = colours.card;
    visuals.weak_text_color = Some(colours.dim);
    (visuals.hyperlink_color, visuals.warn_fg_color, visuals.error_fg_color) =
        (colours.accent, colours.accent, colours.bad);
    visuals.selection.bg_fill = colours.accent_fill.gamma_multiply(0.3);
    visuals.selection.stroke = Stroke::new(1.0, colours.accent);
    visuals.text_cursor.stroke.color = colours.accent;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(12), CornerRadius::same(CORNER));
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(60) };
    let widgets = &mut visuals.widgets;
    for (look, fill, edge) in [
        (&mut widgets.noninteractive, Color32::TRANSPARENT, colours.rule),
        (&mut widgets.inactive, Color32::TRANSPARENT, colours.rule),
        (&mut widgets.hovered, colours.rule.gamma_multiply(0.6), colours.dim),
        (&mut widgets.active, colours.rule, colours.accent),
        (&mut widgets.open, colours.card, colours.dim),
    ] {
        (look.weak_bg_fill, look.bg_fill, look.bg_stroke) = (fill, colours.rule, Stroke::new(1.0, edge));
        (look.fg_stroke, look.corner_radius, look.expansion) =
            (Stroke::new(1.5, colours.text), CornerRadius::same(6), 0.0);
    }
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(fonts::BOLD.into()))
}

pub fn italic(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(fonts::ITALIC.into()))
}

pub fn display(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(fonts::DISPLAY.into()))
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(BODY))
}

pub fn figure(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(bold(size))
}

pub fn dim(text: impl Into<String>) -> RichText {
    RichText::new(text).weak()
}

pub fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).size(SMALL).weak()
}

/// The small capitals over a card.
pub fn caption(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).font(bold(11.0)).extra_letter_spacing(0.6).weak()
}

pub fn surface(fill: Color32) -> Frame {
    Frame::new().fill(fill).corner_radius(CORNER).inner_margin(12)
}

/// Whether the window is too narrow for a page with a panel on each side, as when a laptop's is zoomed.
pub fn is_compact(ctx: &Context) -> bool {
    ctx.content_rect().width() < 920.0
}

pub fn is_low(ctx: &Context) -> bool {
    ctx.content_rect().height() < 540.0
}

/// Small windows give their margins to what is in them.
fn is_small(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < 1200.0
}

pub fn side_panel(ui: &Ui) -> Frame {
    Frame::new().fill(palette(ui).panel).inner_margin(if is_small(ui) { 12 } else { 16 })
}

pub fn page(ui: &Ui) -> Frame {
    Frame::new().fill(palette(ui).window).inner_margin(if is_small(ui) { 12.into() } else { Margin::symmetric(20, 16) })
}
