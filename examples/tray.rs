//! Rolls dice and a game roll, rolls on tables, and draws from a deck of its own.
//!
//! Give it a folder of tables to roll on those too: `cargo run --example tray -- FOLDER`.

use augury::dice::{Dialect, Expression, Roller};
use augury::tray::{Deck, DeckDesign, GameRoll, Step, Table, Tables};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut roller = Roller::new();

    let attack: Expression = "1d20+5 adv".parse()?;
    println!("{}", attack.roll(&mut roller)?);
    println!("It hits AC 15 in {:.0}% of tries.", 100.0 * attack.odds()?.totals.at_least(15));
    println!("{}", Expression::parse("6d10>=8x", Dialect::Pool)?.roll(&mut roller)?);

    let risk = GameRoll::new("Risk", "3d6").then(Step::Highest(2)).then(Step::Add(1)).success_at(10).partial_at(7);
    let result = risk.roll(&mut roller)?;
    if let Some(verdict) = result.verdict {
        println!("{result}: {verdict}");
    }

    let mut tables = Tables::bundled();
    if let Some(folder) = std::env::args_os().nth(1) {
        tables.add_folder(folder)?;
    }
    tables.insert("ambush", Table::parse("- 2d4 [bandits/wolves] outside <<names/village>>")?);
    tables.problems().for_each(|problem| eprintln!("{problem}"));
    for name in tables.names() {
        println!("{name}: {}", tables.roll(name, &mut roller).unwrap_or_else(|problem| problem.to_string()));
    }

    let omens = DeckDesign::new("Omens", &["Faint", "Loud"], &["bell", "drum"], &["Silence"]);
    let mut deck = Deck::shuffled(omens, &mut roller)?;
    println!("{}, with {} cards left", deck.draw(2)?.join(" and "), deck.remaining());
    Ok(())
}
