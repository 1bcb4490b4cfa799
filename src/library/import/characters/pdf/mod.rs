//! Character sheets that are PDF forms.

mod export;
mod fillable;
mod form;
mod front_page;
mod sheet_of_2024;

use super::character::Character;
use crate::core::model::Edition;
use form::Form;

/// A PDF may have some bytes before its header.
const HEADER_WITHIN: usize = 1_024;
const UNFILLED: &str = "the character sheet is not filled in; type into its fields, save the PDF, and import that";

pub fn is_pdf(bytes: &[u8]) -> bool {
    bytes[..bytes.len().min(HEADER_WITHIN)].windows(5).any(|it| it == b"%PDF-")
}

pub fn read(bytes: &[u8]) -> Result<Character, String> {
    match Form::read(bytes)? {
        form if form.0.is_empty() => Err(String::from(
            "no stat block was found in the PDF, which has no form fields; for a character, use the PDF as it was exported or \
             filled in, and not a scan or a printed copy; for a monster, copy its text and paste that",
        )),
        form if form.0.iter().all(|field| field.value.is_empty()) => Err(UNFILLED.to_owned()),
        form if export::recognises(&form) => export::read(&form),
        form if fillable::recognises(&form) => fillable::read(&form, Edition::Of2014),
        form if sheet_of_2024::recognises(&form) => {
            fillable::read(&sheet_of_2024::renamed(form, fillable::FIRST_SLOTS), Edition::Of2024)
        }
        _ => {
            Err("the PDF is not D&D Beyond's export or the publisher's fillable sheet of 2014 or 2024; copy the character to \
                  one of those, or build it with New hero"
                .to_owned())
        }
    }
}
