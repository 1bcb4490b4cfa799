//! Cleans a record's entries, and puts right what a source splits up, runs together or misfiles.

use crate::core::model::Section;
use crate::library::import::clean::prose;
use crate::library::import::pattern::pattern;
use crate::library::import::record::{Entry, Heading};
use crate::library::import::spell_lists;

/// No stat block comes near this. It keeps the work in step with the size of a file.
pub const MOST_ENTRIES: usize = 300;
const MOST_WORDS_IN_A_NAME: usize = 8;

const TRAITS: Heading = Heading::Usual(Section::Traits);
const ACTIONS: Heading = Heading::Usual(Section::Actions);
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
        let lists_lair_actions =
            text.contains('\n') && pattern!(r"(?i)^on initiative count 20\b[^\n]*\blair action").is_match(&text);
        if title.eq_ignore_ascii_case("lair actions") || lists_lair_actions {
            text.lines().take(MOST_ENTRIES).for_each(|line| tidied.add(LAIR, String::new(), line));
        } else {
            let text = text.strip_prefix(&format!("{title}. ")).unwrap_or(&text);
            tidied.add(entry.heading, title, text);
        }
    }
    tidied.find_the_actions();
    tidied
}

impl Tidied {
    fn add(&mut self, heading: Heading, title: String, text: &str) {
        let is_introduction = pattern!(r"(?i)^[^.]*can take \w+ legendary actions|^legendary action uses")
            .is_match(text)
            || pattern!(r"(?i)^legendary action(?:s\b| uses)").is_match(&title);
        let is_about_the_section = match heading {
            LAIR => pattern!(r"(?i)^[^.]*\b(?:lair actions?|two rounds in a row)\b").is_match(text),
            _ => heading == Heading::Mythic && text.contains("mythic"),
        };
        let lair_actions = self.entries.iter().filter(|entry| entry.heading == LAIR).count();
        match self.entries.last_mut().filter(|last| last.heading == heading) {
            _ if is_introduction => self.legendary_introduction += &format!(" {title}: {text}"),
            _ if title.is_empty() && text.is_empty() => {}
            _ if title.is_empty() && is_about_the_section => self.notes += &format!("{text}\n"),
            _ if title.is_empty() && heading == LAIR => {
                let title = format!("Lair Action {}", lair_actions + 1);
                self.entries.push(Entry { heading, title, text: text.to_owned() });
            }
            Some(last) if title.is_empty() => last.text += &format!("\n{text}"),
            Some(last) if is_option_of(last, &title) => last.text += &format!("\n{title}. {text}"),
            Some(last) if last.title.contains("pellcasting") && spell_lists::are_in(&format!("{title}:")) => {
                last.text += &format!("\n{title}: {text}");
            }
            _ => self.entries.push(Entry { heading, title, text: text.to_owned() }),
        }
    }

    /// Where the heading is missing, the actions begin with Multiattack or the first attack.
    fn find_the_actions(&mut self) {
        if self.entries.iter().any(|entry| entry.heading == ACTIONS) {
            return;
        }
        let attack = pattern!(r"^(?:Melee|Ranged)\b[\w ]*Attack");
        let opens = |entry: &Entry| entry.title.starts_with("Multiattack") || attack.is_match(&entry.text);
        let actions = self.entries.iter_mut().filter(|entry| entry.heading == TRAITS).skip_while(|entry| !opens(entry));
        actions.for_each(|entry| entry.heading = ACTIONS);
    }
}

/// "Sleep Breath" after "Breath Weapons. It uses one of the following", whose limit it shares.
fn is_option_of(menu: &Entry, title: &str) -> bool {
    let noun = title.rsplit(' ').next().unwrap_or_default();
    let is_named_alike = !title.contains('(') && title.contains(' ') && menu.title.contains(noun);
    let is_numbered = pattern!(r"^\d+(?:-\d+)?(?:$|[.:] | [A-Z]\w+$)").is_match(title);
    // Some sources take a sentence from the middle of an option for a name.
    let is_a_sentence = title.split(' ').count() > MOST_WORDS_IN_A_NAME && !title.contains('(');
    (is_named_alike || is_numbered || is_a_sentence) && pattern!(r"following|below").is_match(&menu.text)
}
