//! Imports run one way, between layers and within each folder, and the simulator touches no file, clock or window.

use std::path::Path;

use regex::Regex;

/// Each may use only those after it.
const LAYERS: [&str; 18] = [
    "lab",
    "ui",
    "cli",
    "api",
    "campaign",
    "tracker",
    "text",
    "advice",
    "tray",
    "library",
    "store",
    "error",
    "core/sim",
    "core/ai",
    "core/fight",
    "core/rules",
    "core/model",
    "dice",
];

/// Each source file's layer, path and text, without its tests.
fn sources() -> impl Iterator<Item = (usize, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    walkdir::WalkDir::new(&root).into_iter().flatten().filter_map(move |entry| {
        let path = entry.path().strip_prefix(&root).ok()?.to_str()?.replace('\\', "/");
        let layer = LAYERS.iter().position(|layer| path.starts_with(layer)).filter(|_| !path.contains("tests"))?;
        let text = std::fs::read_to_string(entry.path()).ok()?;
        Some((layer, path, text.split("#[cfg(test)]\nmod tests {").next()?.to_owned()))
    })
}

#[test]
fn a_module_uses_only_those_below_it() {
    let import = Regex::new(r"crate::((?:core::)?\w+)").unwrap();
    assert!(sources().count() > 50);
    for (layer, path, text) in sources() {
        for used in import.captures_iter(&text).map(|found| found[1].replace("::", "/")) {
            assert!(LAYERS.iter().position(|it| *it == used).is_none_or(|other| other >= layer), "{path} uses {used}");
        }
    }
}

#[test]
fn the_core_is_pure() {
    for (_, path, text) in sources().filter(|(_, path, _)| path.starts_with("core")) {
        assert!(["std::fs", "std::time", "std::env", "eframe"].iter().all(|word| !text.contains(word)), "{path}");
    }
}

#[test]
fn only_space_reasons_about_lines() {
    // Other code may store a line and hand it back. The model only says who can stand in the air.
    let reasoning =
        Regex::new(r"\b(Line|Density)::[A-Z][a-z]|\.(line|at|lands_in) [=!]=|\.lines\[|line\.index\(").unwrap();
    let is_outside = |path: &str| !path.starts_with("core/fight/space") && !path.starts_with("core/model");
    for (_, path, text) in sources().filter(|(_, path, _)| path.starts_with("core") && is_outside(path)) {
        assert_eq!(reasoning.find(&text).map(|found| found.as_str()), None, "{path}");
    }
}
