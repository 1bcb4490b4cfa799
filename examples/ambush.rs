//! Asks how many ogres a level-5 party can take: `cargo run --release --example ambush`

use augury::{Encounter, Library, Line, Settings, Side};

fn main() -> Result<(), augury::Error> {
    let library = Library::open()?;
    for ogres in 2..=8 {
        let mut encounter = Encounter::new("Ambush");
        for hero in ["Fighter 5", "Cleric 5", "Rogue 5", "Wizard 5"] {
            encounter.add(Side::Heroes, library.creature(hero)?, 1).surprised();
        }
        encounter.add(Side::Monsters, library.creature("Ogre")?, ogres);
        encounter.add(Side::Monsters, library.creature("Goblin")?, 2).in_line(Line::Back);

        let report = augury::simulate(&encounter, Settings::default())?;
        println!("{ogres} ogres: {}, the heroes win {:.0}%", report.difficulty.name, 100.0 * report.win_rate);
    }
    Ok(())
}
