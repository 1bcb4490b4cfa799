//! One fight, as a text.

use eframe::egui::{Context, Label, RichText, Ui};

use crate::text::log::{LogLine, Step, Voice};
use crate::ui::glossary;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, button};

/// Returns whether it stays open.
pub fn dialog(ctx: &Context, title: &str, steps: &[Step], shows_why: &mut bool) -> bool {
    let lines = || steps.iter().flat_map(|step| &step.lines);
    widgets::dialog(ctx, title, 760.0, |ui| {
        widgets::dialog_body(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            lines().for_each(|line| tell(ui, line, *shows_why));
        });
        let (_, copy) = widgets::split(
            ui,
            theme::CONTROL_HEIGHT,
            |ui| ui.checkbox(shows_why, "Say why each move was chosen").tip(glossary::WORTH),
            |ui| button(ui, icons::COPY, "Copy"),
        );
        if copy.clicked() {
            let told = |line: &LogLine| match line.why.as_ref().filter(|_| *shows_why) {
                Some(why) => format!("{} ({why})\n", line.text),
                None => format!("{}\n", line.text),
            };
            ctx.copy_text(lines().map(told).collect());
        }
    })
}

fn tell(ui: &mut Ui, line: &LogLine, shows_why: bool) {
    let (colours, text) = (palette(ui), RichText::new(&line.text));
    let (indent, text) = match line.voice {
        Voice::Heading => {
            ui.add_space(theme::GAP);
            (0.0, theme::strong(&line.text))
        }
        Voice::Deed(side) => (12.0, text.color(colours.side(side))),
        Voice::Result => (28.0, text.color(colours.dim)),
        Voice::Grave => (28.0, text.color(colours.bad)),
    };
    let mut indented = |indent: f32, text: RichText| {
        let row = ui.horizontal(|ui| {
            ui.add_space(indent);
            ui.add(Label::new(text).wrap())
        });
        row.inner
    };
    let told = indented(indent, text);
    match &line.why {
        Some(why) if shows_why => {
            _ = indented(28.0, RichText::new(format!("{} {why}", icons::BRAIN)).font(theme::italic(13.0)));
        }
        why => widgets::explain(told, why.as_deref()),
    }
}
