//! `simulate`

use std::time::Instant;

use console::style;
use indicatif::{ProgressBar, ProgressStyle};

use super::effort::Dice;
use super::output::{self, Output};
use super::save::{self, Save};
use super::staging::Staged;
use crate::core::model::{Density, Encounter, Side, limits};
use crate::core::sim::{Report, Review, Settings, Simulation, Study};
use crate::error::{Error, Result};
use crate::library::bundled_content;
use crate::text::export::{COLUMNS, Findings};
use crate::text::log::{self, Voice};
use crate::text::{scene, verdict};

#[derive(clap::Args)]
#[command(mut_arg("save", |flag| flag.help("Write the line-up as an encounter file")))]
pub struct Arguments {
    /// How many fights to play
    #[arg(long, default_value_t = Settings::default().fights, value_parser = clap::value_parser!(u64).range(limits::FIGHTS))]
    fights: u64,
    #[command(flatten)]
    dice: Dice,
    /// How closely the creatures stand [default: as in the encounter, or normal]
    #[arg(long, ignore_case = true, value_parser = super::word::<Density>())]
    density: Option<Density>,
    /// Also play without each creature, with new, usual and sharp players, and with damage rolled
    #[arg(long)]
    review: bool,
    /// Print the first N fights move by move
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u64).range(0..=1_000))]
    log: u64,
    /// In those fights, say why each move was chosen
    #[arg(long, requires = "log")]
    why: bool,
    #[command(flatten)]
    save: Save,
    #[command(flatten)]
    staged: Staged,
}

pub fn run(arguments: Arguments, output: Output) -> Result<()> {
    let save_to = arguments.save.path_for::<Encounter>()?;
    let library = super::open_library()?;
    let mut encounter = arguments.staged.encounter(&library)?;
    encounter.density = arguments.density.unwrap_or(encounter.density);
    let settings = arguments.dice.settings(arguments.fights);
    let simulation = Simulation::new(&encounter, bundled_content(), settings).map_err(Error::new)?;
    if let Some(path) = save_to {
        let mut saved = encounter.clone();
        arguments.staged.lineup.name_after(path, &mut saved);
        save::encounter(path, &saved, &library)?;
    }

    let studies = match (arguments.review, output.json) {
        (true, _) => Study::all(&encounter),
        (false, false) => Study::for_a_verdict().collect(),
        (false, true) => Vec::new(),
    };
    let threads = arguments.dice.threads().build().map_err(Error::new)?;
    let (report, review) = threads.install(|| play(&encounter, &simulation, &studies));
    let findings = Findings { encounter: &encounter, report: &report, review: &review };
    let logs: Vec<_> = (0..arguments.log.min(settings.fights))
        .map(|index| log::tell(&simulation.plan, &simulation.replay(index)))
        .collect();

    #[derive(serde::Serialize)]
    struct WithLogs<'a> {
        #[serde(flatten)]
        findings: Findings<'a>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        logs: Vec<Vec<&'a str>>,
    }
    output.print(
        || WithLogs {
            findings,
            logs: logs.iter().map(|log| log.iter().map(|line| line.text.as_str()).collect()).collect(),
        },
        || {
            logs.iter().zip(1..).map(|(log, number)| told(log, number, arguments.why)).collect::<String>()
                + &summary(findings)
        },
    )
}

fn play(encounter: &Encounter, simulation: &Simulation, studies: &[Study]) -> (Report, Review) {
    let started = Instant::now();
    let look = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} fights")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let progress = ProgressBar::new(simulation.settings.fights).with_style(look);
    let mut run = simulation.start();
    while run.advance(&|| true) {
        progress.set_position(run.done());
    }
    let (mut report, mut review) = (run.report(), Review::default());
    for &study in studies {
        review.add(study, (encounter, simulation), bundled_content(), &mut report, &|| true);
    }
    progress.finish_and_clear();
    if !progress.is_hidden() {
        output::remark(format!("Played in {:.2} s.", started.elapsed().as_secs_f64()));
    }
    (report, review)
}

fn told(log: &[log::LogLine], number: u64, with_reasons: bool) -> String {
    let styled = |line: &log::LogLine| match line.voice {
        Voice::Heading => format!("{}\n", style(&line.text).bold()),
        Voice::Deed(Side::Heroes) => format!("  {}\n", style(&line.text).cyan()),
        Voice::Deed(Side::Monsters) => format!("  {}\n", style(&line.text).yellow()),
        Voice::Result => format!("    {}\n", line.text),
        Voice::Grave => format!("    {}\n", style(&line.text).red()),
    };
    let reason = |line: &log::LogLine| {
        line.why.as_ref().filter(|_| with_reasons).map(|why| format!("    {}\n", style(why).dim()))
    };
    let lines = log.iter().map(|line| styled(line) + &reason(line).unwrap_or_default());
    format!("{}\n{}\n", style(format!("Fight {number}")).bold().underlined(), lines.collect::<String>())
}

fn summary(findings: Findings) -> String {
    let Findings { encounter, report, review } = findings;
    let headline = style(verdict::headline(report)).bold();
    let headline = match report.difficulty.level {
        ..=3 => headline.green(),
        4..=5 => headline.yellow(),
        _ => headline.red(),
    };
    let performances = findings.performances();
    let is_reviewed = report.combatants.iter().any(|it| it.win_rate_without.is_some());
    let columns = if is_reviewed { COLUMNS.len() } else { COLUMNS.len() - 2 };
    let usage = performances.iter().flat_map(|row| {
        let lists = [("casts", &row.mean.spells_cast), ("uses", &row.mean.uses), ("spends", &row.mean.resources_spent)];
        lists.map(|(verb, counts)| [row.mean.name.clone(), verb.to_owned(), verdict::usage(counts)])
    });
    let paragraphs = [
        format!("{headline} ({} of 10)\n{}", report.difficulty.level, verdict::sentences(report, review).join("\n")),
        scene::sentences(encounter).join("\n"),
        output::table(&[], 0..0, findings.key_figures().into_iter().map(|(label, figure)| [label.to_owned(), figure])),
        output::table(
            &COLUMNS[..columns],
            1..columns,
            performances.iter().map(|row| findings.cells(row).into_iter().take(columns)),
        ),
        output::table(&[], 0..0, usage.filter(|[.., list]| !list.is_empty())),
        verdict::caveats(report).join("\n"),
        style(findings.method()).dim().to_string(),
    ];
    paragraphs.into_iter().filter(|paragraph| !paragraph.trim().is_empty()).collect::<Vec<_>>().join("\n\n")
}
