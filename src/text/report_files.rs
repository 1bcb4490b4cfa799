//! A report as Markdown, CSV and JSON.

use super::export::{COLUMNS, Findings};
use super::scene;
use super::verdict;
use crate::core::model::Word;

impl Findings<'_> {
    pub fn markdown(self) -> String {
        let mut lines =
            vec![format!("## {}: {}", escaped(self.encounter.name()), verdict::headline(self.report)), String::new()];
        let sentences = [scene::sentences(self.encounter), verdict::sentences(self.report, self.review)].concat();
        lines.extend([escaped(&sentences.join(" ")), String::new()]);
        lines.extend(self.key_figures().iter().map(|(label, figure)| format!("- **{label}:** {}", escaped(figure))));
        lines.extend([
            String::new(),
            format!("| {} |", COLUMNS.join(" | ")),
            format!("|---|{}", "--:|".repeat(COLUMNS.len() - 1)),
        ]);
        lines.extend(
            self.performances()
                .iter()
                .map(|row| format!("| {} |", self.cells(row).map(|cell| escaped(&cell)).join(" | "))),
        );
        lines.extend(verdict::caveats(self.report).into_iter().map(|text| format!("\n{}", escaped(&text))));
        lines.push(format!("\n*{}*\n", self.method()));
        lines.join("\n")
    }

    /// One row for each combatant.
    pub fn csv(self) -> String {
        let header = [
            "name",
            "team",
            "damage_dealt",
            "damage_taken",
            "healing_done",
            "down_rate",
            "death_rate",
            "win_rate_without",
            "win_rate",
            "spells_cast",
            "uses",
        ];
        let rows = self.report.combatants.iter().map(|it| {
            let figures = [it.damage_dealt, it.damage_taken, it.healing_done, it.down_rate, it.death_rate].map(Some);
            let figures = figures.into_iter().chain([it.win_rate_without, Some(self.report.win_rate)]);
            let figures = figures.map(|figure| figure.map(|figure| format!("{figure:.4}")).unwrap_or_default());
            let lists = [&it.spells_cast, &it.uses].map(|counts| inert(&verdict::usage(counts)));
            [inert(&it.name), it.team.name().to_owned()].into_iter().chain(figures).chain(lists).collect::<Vec<_>>()
        });
        // The byte order mark tells spreadsheets that this is UTF-8.
        let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        for row in std::iter::once(header.map(str::to_owned).to_vec()).chain(rows) {
            writer.write_record(row).expect("rows are equally long, and memory takes any write");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }

    pub fn json(self) -> String {
        serde_json::to_string_pretty(&self).expect("a report has only text for keys") + "\n"
    }
}

/// Keeps a name from being read as markup.
fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '#' | '~' | '&' => format!("\\{character}"),
        _ if character.is_control() => " ".to_owned(),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

/// Keeps a name from being run as a formula by a spreadsheet.
fn inert(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::{Creature, Encounter, Side};
    use crate::core::sim::{Review, Settings};

    #[test]
    fn a_name_stays_text_in_markdown_and_csv() {
        let mut encounter = Encounter::new("<b>Test</b>");
        encounter.add(Side::Heroes, Creature::blank("=SUM(A1), \"x\"", Side::Heroes), 1);
        encounter.add(Side::Monsters, Creature::blank("a|b*", Side::Monsters), 2);
        let report = crate::simulate(&encounter, Settings { fights: 2, ..Settings::default() }).unwrap();
        let findings = Findings { encounter: &encounter, report: &report, review: &Review::default() };
        assert!(findings.markdown().starts_with("## \\<b\\>Test\\</b\\>: Stalemate"));
        assert!(findings.markdown().contains("| a\\|b\\* × 2 |"));
        assert!(findings.csv().contains("\n\"'=SUM(A1), \"\"x\"\"\",heroes,"));
    }
}
