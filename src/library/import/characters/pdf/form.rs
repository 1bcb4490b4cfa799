//! The fields of a PDF's form.

use lopdf::{Dictionary, Document, LoadOptions, Object};

use crate::core::model::loose_name;
use crate::library::import::clean::plain;
use crate::library::import::pattern::{number_in, pattern};

const DAMAGED: &str = "the PDF is damaged or cut short; download or save it again";
const ENCRYPTED: &str = "the PDF is locked with a password; save a copy without one, and import that";
/// A sheet's own streams are far smaller.
const LARGEST_STREAM: usize = 32 << 20;
/// A sheet with hundreds of spells has under half as many.
const MOST_FIELDS: usize = 10_000;
/// It also ends the search where a damaged file's groups lead back to themselves.
const DEEPEST_GROUP: usize = 8;
const LONGEST_VALUE: usize = 20_000;

pub struct Field {
    /// In lower case, without the stray spaces that the sheets have.
    pub name: String,
    /// A box that is not ticked has none.
    pub value: String,
    pub is_a_box: bool,
    pub page: usize,
    /// The middle of its left edge, in points.
    pub place: Option<(f32, f32)>,
}

/// In the order of its pages.
pub struct Form(pub Vec<Field>);

impl Form {
    pub fn read(bytes: &[u8]) -> Result<Self, &'static str> {
        let is_locked = || bytes.windows(8).any(|it| it == b"/Encrypt");
        let pdf = Document::load_mem_with_options(bytes, LoadOptions::with_max_decompressed_size(LARGEST_STREAM))
            .map_err(|_| if is_locked() { ENCRYPTED } else { DAMAGED })?;
        if pdf.is_encrypted() {
            return Err(ENCRYPTED);
        }
        // D&D Beyond's export has no list of its fields, so they are found on the pages.
        let pages = Vec::from_iter(pdf.page_iter().filter_map(|page| pdf.get_dictionary(page).ok()));
        if pages.is_empty() {
            return Err(DAMAGED);
        }
        let pdf = &pdf;
        let fields = pages.into_iter().enumerate().flat_map(|(page, on_it)| {
            let widgets = on_it.get_deref(b"Annots", pdf).and_then(Object::as_array).into_iter().flatten();
            widgets.filter_map(move |it| field(pdf, pdf.dereference(it).ok()?.1.as_dict().ok()?, page))
        });
        Ok(Self(fields.take(MOST_FIELDS).collect()))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|field| field.name == name)
    }

    /// The first of these fields that is filled in.
    pub fn text(&self, names: &[&str]) -> &str {
        let filled = |name: &&str| self.0.iter().find(|field| field.name == *name && !field.value.is_empty());
        names.iter().find_map(filled).map_or("", |field| &field.value)
    }

    /// The first number in it, so that "16 (18 with shield)" is 16.
    pub fn number(&self, names: &[&str]) -> Option<i32> {
        number(self.text(names))
    }

    /// The filled fields whose names are this and a number, each with its number.
    pub fn numbered<'a>(&'a self, stem: &'a str) -> impl Iterator<Item = (&'a str, &'a Field)> {
        let numbered = move |field: &'a Field| Some((field.name.strip_prefix(stem)?, field));
        self.0
            .iter()
            .filter_map(numbered)
            .filter(|(number, field)| number.parse::<u32>().is_ok() && !field.value.is_empty())
    }
}

pub fn number(text: &str) -> Option<i32> {
    number_in(&text.replace("- ", "-"), pattern!(r"(-?\d{1,4})"))
}

fn field(pdf: &Document, widget: &Dictionary, page: usize) -> Option<Field> {
    let parent = widget.get_deref(b"Parent", pdf).and_then(Object::as_dict).ok();
    let entry = |key: &[u8]| widget.get_deref(key, pdf).ok().or_else(|| parent?.get_deref(key, pdf).ok());
    let is_a_box = entry(b"FT").and_then(|kind| kind.as_name().ok()) == Some(b"Btn");
    let value = match entry(b"V").or_else(|| entry(b"AS").filter(|_| is_a_box)) {
        Some(Object::Name(state)) if state != b"Off" => String::from_utf8_lossy(state).into_owned(),
        Some(Object::String(bytes, _)) if bytes.len() <= LONGEST_VALUE => decoded(bytes),
        _ => String::new(),
    };
    let corners = entry(b"Rect").and_then(|it| it.as_array().ok()).into_iter().flatten();
    let place = match Vec::from_iter(corners.filter_map(|it| it.as_float().ok()))[..] {
        [left, bottom, _, top] => Some((left, f32::midpoint(bottom, top))),
        _ => None,
    };
    Some(Field { name: name(pdf, widget)?, value, is_a_box, page, place })
}

/// A field that is only numbered, as a row of a table is, has the name of its group in front.
fn name(pdf: &Document, widget: &Dictionary) -> Option<String> {
    let family = std::iter::successors(Some(widget), |it| it.get_deref(b"Parent", pdf).and_then(Object::as_dict).ok());
    let mut name = String::new();
    for part in family.take(DEEPEST_GROUP).filter_map(|it| it.get_deref(b"T", pdf).and_then(Object::as_str).ok()) {
        name.insert_str(0, &loose_name(&decoded(part)));
        if name.contains(char::is_alphabetic) {
            break;
        }
    }
    Some(name).filter(|name| !name.is_empty())
}

fn decoded(bytes: &[u8]) -> String {
    let decode = |bytes: &[u8]| lopdf::decode_text_string(&Object::string_literal(bytes)).unwrap_or_default();
    let text = match std::str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) if bytes.starts_with(b"\xFE\xFF") => decode(bytes),
        // PDF's own encoding has no line breaks.
        Err(_) => Vec::from_iter(bytes.split(|byte| b"\r\n".contains(byte)).map(decode)).join("\n"),
    };
    plain(&text.replace('\r', "\n"))
}
