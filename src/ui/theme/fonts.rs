//! The bundled fonts.

use std::sync::Arc;

use eframe::egui::{FontData, FontDefinitions, FontFamily};

pub const BOLD: &str = "Inter-SemiBold";
pub const ITALIC: &str = "Inter-Italic";
pub const DISPLAY: &str = "Cinzel-Bold";
const REGULAR: &str = "Inter-Regular";
const ICONS: &str = "Phosphor";

/// Inter is shipped without its private-use glyphs, which would hide Phosphor's icons.
pub fn definitions() -> FontDefinitions {
    let files: [(&str, &'static [u8]); 5] = [
        (REGULAR, include_bytes!("../../../assets/fonts/Inter-Regular.ttf")),
        (BOLD, include_bytes!("../../../assets/fonts/Inter-SemiBold.ttf")),
        (ITALIC, include_bytes!("../../../assets/fonts/Inter-Italic.ttf")),
        (DISPLAY, include_bytes!("../../../assets/fonts/Cinzel-Bold.ttf")),
        (ICONS, include_bytes!("../../../assets/fonts/Phosphor.ttf")),
    ];
    let mut fonts = FontDefinitions::default();
    fonts.font_data.extend(files.map(|(name, bytes)| (name.to_owned(), Arc::new(FontData::from_static(bytes)))));
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    let named = |name: &str| FontFamily::Name(name.into());
    for (family, first) in [
        (FontFamily::Proportional, &[REGULAR][..]),
        (named(BOLD), &[BOLD]),
        (named(ITALIC), &[ITALIC]),
        (named(DISPLAY), &[DISPLAY, BOLD]),
    ] {
        let own = first.iter().chain(&[ICONS]).map(|name| name.to_string());
        fonts.families.insert(family, own.chain(fallbacks.iter().cloned()).collect());
    }
    fonts
}
