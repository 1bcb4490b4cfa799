//! Names match by their letters and digits alone, in any case.

pub fn loose_name(name: &str) -> String {
    letters(name).collect()
}

pub fn is_named(name: &str, wanted: &str) -> bool {
    letters(name).eq(letters(wanted))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}
