//! `show`

use std::sync::Arc;

use console::style;
use serde::Serialize;

use super::output::{self, Output};
use super::progress::Progress;
use crate::advice::{Estimate, Rater};
use crate::core::model::{Creature, Fidelity};
use crate::error::Result;
use crate::text::stat_block::{StatBlock, Summary};
use crate::text::{figures, rating};

#[derive(clap::Args)]
pub struct Arguments {
    /// A creature's file or name
    #[arg(value_name = "REF", allow_hyphen_values = true)]
    reference: String,
    /// Estimate its challenge rating too, by simulation
    #[arg(long)]
    rate: bool,
    #[command(flatten)]
    rules: super::Rules,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let (creature, _) = super::open_library()?.resolve(&arguments.reference, arguments.rules.edition())?;
    let estimate = arguments.rate.then(|| rate(&creature, output)).transpose()?;
    let remark =
        estimate.as_ref().map(|it| format!("\n{}. {}", style(rating::headline(it)).bold(), rating::likeness(it)));
    output.print(
        || Shown { summary: Summary::of(&creature), estimate: estimate.clone() },
        || printed(&StatBlock::of(&creature)) + &remark.clone().unwrap_or_default(),
    )
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<Estimate>,
}

fn rate(creature: &Arc<Creature>, output: Output) -> Result<Estimate> {
    let progress = Progress::start(output);
    let estimate = Rater::default().rate(creature, &progress);
    progress.finish(estimate)
}

pub(super) fn printed(block: &StatBlock) -> String {
    let labelled = |lines: &[(&str, String)]| {
        lines.iter().map(|(label, text)| format!("{} {text}\n", style(label).bold())).collect::<String>()
    };
    let header = block.scores.map(|(score, ..)| score.short_name());
    let scores = block.scores.map(|(_, value, modifier)| format!("{value} ({})", figures::signed(modifier)));
    let mut text = format!("{}\n{}\n\n", style(&block.name).bold().red(), block.subtitle);
    text += &format!(
        "{}\n{}\n\n{}",
        labelled(&block.basics),
        output::table(&header, 0..0, [scores]),
        labelled(&block.details)
    );
    for (section, entries) in &block.sections {
        text += &block.heading(*section).map_or("\n".to_owned(), |heading| format!("\n{}\n", style(heading).red()));
        for entry in entries {
            text += &format!("{} {}\n", style(format!("{}.", entry.title)).bold(), entry.text.replace('\n', "\n  "));
            if matches!(entry.fidelity, Fidelity::Approximate | Fidelity::NotSimulated) {
                text += &format!("  {}\n", style(format!("[{}] {}", entry.fidelity, entry.note).trim_end()).dim());
            }
        }
    }
    text + "\n" + &block.notes
}
