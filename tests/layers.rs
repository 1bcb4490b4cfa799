//! Imports run one way, between layers and within each folder, and the simulator touches no file, clock or window.

use std::collections::{BTreeMap, BTreeSet};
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

/// A path such as `["ui", "table", "row"]`.
type Segments = Vec<String>;

/// What a source file names elsewhere, and what it defines.
struct Module {
    mentions: Vec<Segments>,
    defines: BTreeSet<String>,
}

fn modules() -> BTreeMap<Segments, Module> {
    let [comment, import, inline, item] = [
        r"//.*",
        r"(?m)^\s*(?:pub\S* )?use ([^;]+);",
        r"\b(?:crate|super)(?:::\w+)+",
        r"(?m)^(?:pub\S* (?:fn|const|static|type)|\s*pub\S* (?:struct|enum|trait)) (\w+)",
    ]
    .map(|pattern| Regex::new(pattern).unwrap());
    let read = |(_, path, text): (usize, String, String)| {
        let text = comment.replace_all(&text, "");
        let mut mentions = Vec::from_iter(import.captures_iter(&text).flat_map(|found| leaves(&found[1])));
        mentions.extend(inline.find_iter(&import.replace_all(&text, "")).flat_map(|found| leaves(found.as_str())));
        let name = path.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(str::to_owned).collect();
        (name, Module { mentions, defines: item.captures_iter(&text).map(|found| found[1].to_owned()).collect() })
    };
    sources().map(read).collect()
}

/// `a::{b, c::d as e}` is `a::b` and `a::c::d`.
fn leaves(tree: &str) -> Vec<Segments> {
    let (mut leaves, mut path, mut depths) = (Vec::new(), Segments::new(), vec![0]);
    for piece in format!("{tree},").split_inclusive(['{', '}', ',']) {
        let (names, mark) = piece.split_at(piece.len() - 1);
        let names = names.split_whitespace().next().unwrap_or_default();
        path.extend(names.split("::").filter(|name| !name.is_empty()).map(str::to_owned));
        if mark == "{" {
            depths.push(path.len());
            continue;
        }
        leaves.extend((!names.is_empty()).then(|| path.clone()));
        depths.truncate(depths.len() - usize::from(mark == "}"));
        path.truncate(depths[depths.len() - 1]);
    }
    leaves
}

/// The module that holds what `path` means in `from`, through any re-exports. For another crate's item it is `from`.
fn home(modules: &BTreeMap<Segments, Module>, from: &[String], path: &[String]) -> Segments {
    let is_a_module = |name: &Segments| modules.range(name.clone()..).next().is_some_and(|it| it.0.starts_with(name));
    let mut here = from.to_vec();
    for (nth, name) in path.iter().enumerate() {
        let child = [here.as_slice(), std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => here.clear(),
            "super" => drop(here.pop()),
            _ if is_a_module(&child) => here = child,
            _ if nth == 0 || here == from => break,
            _ => {
                let mentions = modules.get(&here).into_iter().flat_map(|module| &module.mentions);
                let passed_on = mentions.filter(|it| it[0] != "crate" && it[0] != "super");
                let homes = passed_on.filter(|it| it.last().is_some_and(|last| last == name || last == "*"));
                let defines_it = |it: &Segments| modules.get(it).is_some_and(|module| module.defines.contains(name));
                let found = homes.map(|it| home(modules, &here, it)).find(defines_it);
                return found.unwrap_or(here);
            }
        }
    }
    here
}

/// The imports that lead back up, and why each has to.
const BACK_IMPORTS: [(&str, &str); 3] = [
    // The data is recursive: an effect applies a status, which has effects and grants abilities.
    ("core/model/status", "core/model/effect"),
    ("core/model/status", "core/model/ability"),
    // A plan holds the compiled room. That is defined beside the rules that read it, so that its fields stay private.
    ("core/fight/plan", "core/fight/space"),
];

/// Which of a folder's files and subfolders use which. A folder and what is in it may use each other.
fn imports_within_folders() -> BTreeSet<(String, String)> {
    let modules = modules();
    let mut imports = BTreeSet::new();
    for (user, module) in &modules {
        for used in module.mentions.iter().map(|path| home(&modules, user, path)) {
            let parting = user.iter().zip(&used).position(|(one, other)| one != other);
            imports.extend(parting.map(|at| (user[..=at].join("/"), used[..=at].join("/"))));
        }
    }
    imports
}

/// The imports that are part of a circle of any length.
fn in_circles(imports: &BTreeSet<(String, String)>) -> Vec<&(String, String)> {
    let leads_back = |(user, used): &&(String, String)| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![used]);
        while let Some(next) = waiting.pop() {
            waiting.extend(imports.iter().filter(|(from, to)| from == next && seen.insert(to)).map(|(_, to)| to));
        }
        seen.contains(user)
    };
    imports.iter().filter(leads_back).collect()
}

#[test]
fn no_imports_run_in_a_circle_within_a_folder() {
    let mut imports = imports_within_folders();
    for (user, used) in BACK_IMPORTS {
        assert!(imports.remove(&(user.to_owned(), used.to_owned())), "{user} no longer uses {used}");
    }
    let circles = in_circles(&imports);
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_long_circle_is_found_and_what_only_leads_into_it_is_not() {
    let imports = [("a", "b"), ("b", "c"), ("c", "d"), ("d", "b")].map(|(user, used)| (user.into(), used.into()));
    assert_eq!(in_circles(&imports.clone().into()), Vec::from_iter(&imports[1..]));
}
