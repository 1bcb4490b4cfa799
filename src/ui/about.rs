//! The About box: whom Augury owes, and the licences of what it includes.

use eframe::egui::{CollapsingHeader, Context, Label, Ui};

use super::theme;
use super::widgets::{dialog, dialog_body};

pub const VERSION: &str = concat!("Augury ", env!("CARGO_PKG_VERSION"));

const SRD: &str = "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of \
    the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed \
    under the Creative Commons Attribution 4.0 International License available at \
    https://creativecommons.org/licenses/by/4.0/legalcode.";

const SRD_2024: &str = "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards \
    of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons \
    Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.";

const THANKS: &str = "Augury owes ideas and file formats to DnDSimulator, rpg-dice and rpgtk.";

/// Ubuntu and Hack come with egui.
const LICENCES: [(&str, &str); 7] = [
    ("Augury and its icon: MIT licence", include_str!("../../LICENSE")),
    ("The font Inter: SIL Open Font License", include_str!("../../assets/fonts/Inter-LICENSE.txt")),
    ("The font Cinzel: SIL Open Font License", include_str!("../../assets/fonts/Cinzel-LICENSE.txt")),
    ("The font Ubuntu: Ubuntu Font Licence", include_str!("../../assets/fonts/Ubuntu-LICENSE.txt")),
    ("The font Hack: MIT and Bitstream Vera licences", include_str!("../../assets/fonts/Hack-LICENSE.txt")),
    ("The Phosphor icons: MIT licence", include_str!("../../assets/fonts/Phosphor-LICENSE.txt")),
    ("The figures of game-icons.net: CC BY 3.0", include_str!("../../assets/figures/LICENSE.txt")),
];

/// Returns whether it should stay open.
pub fn show(ctx: &Context) -> bool {
    dialog(ctx, "About Augury", 580.0, |ui| {
        dialog_body(ui, |ui| {
            part(ui, "Version", env!("CARGO_PKG_VERSION"));
            part(ui, "Thanks", THANKS);
            part(ui, "The 2014 rules", SRD);
            part(ui, "The 2024 rules", SRD_2024);
            ui.label(theme::caption("Licences"));
            for (title, text) in LICENCES {
                CollapsingHeader::new(title).show(ui, |ui| ui.label(theme::small(text)));
            }
        });
    })
}

fn part(ui: &mut Ui, caption: &str, text: &str) {
    ui.label(theme::caption(caption));
    ui.add(Label::new(text).selectable(true));
    ui.add_space(theme::GAP);
}
