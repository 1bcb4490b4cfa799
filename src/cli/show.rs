//! `show`

use console::style;

use super::output::{self, Output};
use crate::core::model::Fidelity;
use crate::error::Result;
use crate::text::figures;
use crate::text::stat_block::{StatBlock, Summary};

#[derive(clap::Args)]
pub struct Arguments {
    /// A creature's file or name
    #[arg(value_name = "REF", allow_hyphen_values = true)]
    reference: String,
    #[command(flatten)]
    rules: super::Rules,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let (creature, _) = super::open_library()?.resolve(&arguments.reference, arguments.rules.edition())?;
    output.print(|| Summary::of(&creature), || printed(&StatBlock::of(&creature)))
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
