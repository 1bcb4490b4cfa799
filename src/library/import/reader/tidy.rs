//! Cleans a record's entries, and puts right what a source splits up or runs together.

use crate::core::model::Section;
use crate::library::import::clean::prose;
use crate::library::import::pattern::pattern;
use crate::library::import::record::{Entry, Heading};

const LAIR: Heading = Heading::Usual(Section::LairActions);

#[derive(Default)]
pub struct Tidied {
    pub entries: Vec<Entry>,
    /// The words that say how many legendary actions there are.
    pub legendary_introduction: String,
    pub notes: String,
}

pub fn entries(entries: &[Entry]) -> Tidied {
    let mut tidied = Tidied::default();
    for entry in entries {
        let title = prose(&entry.title).replace('\n', " ").trim_end_matches(['.', ':']).to_owned();
        let text = prose(&entry.text);
        if title.eq_ignore_ascii_case("lair actions") {
            text.lines().take(super::MOST_ENTRIES).for_each(|line| tidied.add(LAIR, String::new(), line));
        } else {
            let text = text.strip_prefix(&format!("{title}. ")).unwrap_or(&text);
            tidied.add(entry.heading, title, text);
        }
    }
    tidied
}

impl Tidied {
    fn add(&mut self, heading: Heading, title: String, text: &str) {
        let is_introduction = pattern!(r"(?i)^[^.]*can take \w+ legendary actions|^legendary action uses")
            .is_match(text)
            || pattern!(r"(?i)^legendary action(?:s\b| uses)").is_match(&title);
        let lair_actions = self.entries.iter().filter(|entry| entry.heading == LAIR).count();
        match self.entries.last_mut().filter(|last| last.heading == heading) {
            _ if is_introduction => self.legendary_introduction += &format!(" {title}: {text}"),
            _ if title.is_empty() && text.is_empty() => {}
            _ if title.is_empty() && heading == LAIR => match pattern!(r"(?i)^[^.]*\blair actions?\b").is_match(text) {
                true => self.notes += &format!("{text}\n"),
                false => {
                    let title = format!("Lair Action {}", lair_actions + 1);
                    self.entries.push(Entry { heading, title, text: text.to_owned() });
                }
            },
            Some(last) if title.is_empty() => last.text += &format!("\n{text}"),
            Some(last) if is_option_of(last, &title) => last.text += &format!("\n{title}. {text}"),
            _ => self.entries.push(Entry { heading, title, text: text.to_owned() }),
        }
    }
}

/// "Sleep Breath" after "Breath Weapons. It uses one of the following", whose limit it shares.
fn is_option_of(menu: &Entry, title: &str) -> bool {
    let noun = title.rsplit(' ').next().unwrap_or_default();
    !title.contains('(') && title.contains(' ') && menu.title.contains(noun) && menu.text.contains("of the following")
}
