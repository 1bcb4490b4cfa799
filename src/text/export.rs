//! A report as Markdown, CSV and JSON.

use serde::Serialize;

use super::scene;
use super::verdict::{self, Performance};
use super::{counted, figures};
use crate::core::model::{Encounter, Side, Word};
use crate::core::sim::{Report, Review};

/// Everything that is known of an encounter.
#[derive(Clone, Copy, Serialize)]
pub struct Findings<'a> {
    #[serde(skip)]
    pub encounter: &'a Encounter,
    #[serde(flatten)]
    pub report: &'a Report,
    #[serde(flatten)]
    pub review: &'a Review,
}

pub const COLUMNS: [&str; 7] = ["Creature", "Damage", "Healing", "Drops", "Dies", "Win chance without", "Score"];

impl Findings<'_> {
    pub fn performances(self) -> Vec<Performance> {
        let groups = Side::ALL.iter().flat_map(|&side| self.encounter.side(side));
        verdict::performances(self.report, groups.map(|group| (group.creature.name(), group.count as usize)))
    }

    /// The cells under [`COLUMNS`].
    pub fn cells(self, Performance { mean, score }: &Performance) -> [String; 7] {
        let whole = |amount: f64| {
            if amount < 0.05 {
                "–".to_owned()
            } else if amount < 10.0 {
                format!("{amount:.1}")
            } else {
                format!("{amount:.0}")
            }
        };
        [
            mean.name.clone(),
            whole(mean.damage_dealt),
            whole(mean.healing_done),
            if mean.team == Side::Heroes { figures::percent(mean.down_rate) } else { String::new() },
            figures::percent(mean.death_rate),
            mean.win_rate_without.map(|rate| figures::points(rate - self.report.win_rate)).unwrap_or_default(),
            score.to_string(),
        ]
    }

    pub fn key_figures(self) -> Vec<(&'static str, String)> {
        let report = self.report;
        let figures = [
            ("Heroes win", Some(format!("{} ({})", verdict::win_chance(report), figures::margin(report.margin())))),
            ("By players", verdict::play_range(self.review)),
            ("Party wiped", Some(figures::percent_within(report.tpk_rate, report.margin()))),
            ("Someone dies", Some(figures::percent(report.any_death_rate))),
            ("Someone drops", Some(figures::percent(report.any_down_rate))),
            ("Party HP left", Some(figures::percent(report.party_hp_left))),
            ("Slots spent", report.party_slots_spent.map(figures::percent)),
            ("Rounds", Some(format!("{:.1}", report.rounds.mean))),
            (
                "By XP, 2014 / 2024",
                Some(format!("{} ({} XP)", verdict::xp_labels(report), figures::grouped(report.xp.total))),
            ),
        ];
        figures.into_iter().filter_map(|(label, figure)| Some((label, figure?))).collect()
    }

    pub fn method(self) -> String {
        format!("{} · {} damage · seed {}", counted(self.report.fights, "fight"), self.report.damage, self.report.seed)
    }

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
    use crate::core::model::Creature;
    use crate::core::sim::Settings;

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
