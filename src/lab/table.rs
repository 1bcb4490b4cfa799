//! Times the table with 100 creatures: each command, and the first odds after it.

use std::time::{Duration, Instant};

use crate::core::model::{Encounter, Side};
use crate::core::sim::Settings;
use crate::library::Library;
use crate::tracker::{Game, Odds, Prompting, Roller, Session, Typed, parse};

const LINEUP: [(Side, &str, u32); 6] = [
    (Side::Heroes, "Fighter 15", 2),
    (Side::Heroes, "Cleric 15", 1),
    (Side::Heroes, "Wizard 15", 1),
    (Side::Monsters, "Goblin", 60),
    (Side::Monsters, "Orc", 35),
    (Side::Monsters, "Mage", 1),
];
/// Each is taken back, so that the fight stays as large.
const COMMANDS: [&str; 6] =
    ["next", "play", "play mob", "orc 1: damage 5", "goblin*: prone", "wizard: play fireball on goblin 1-8"];
const REPEATS: usize = 20;

pub fn report() {
    let (library, mut encounter) = (Library::in_folder("no such folder"), Encounter::default());
    for (side, name, count) in LINEUP {
        encounter.add(side, library.creature(name).expect("it is bundled"), count);
    }
    let (mut session, mut dice) = (Session::default(), Roller::seeded(1).asking(Prompting::None));
    session.set_up(Game::of(&encounter, None, &mut dice).expect("it is within the limits"));
    let mut run = |session: &mut Session, line: &str| match parse(line, session.game(), &library) {
        Ok(Typed::Do(command)) => session.run(&command, &mut dice).expect("it is a legal command"),
        _ => panic!("\"{line}\" is not a command"),
    };
    ["goblin*: init 30", "start"].into_iter().for_each(|line| run(&mut session, line));
    for line in COMMANDS {
        let (mut commands, mut odds) = (Vec::new(), Vec::new());
        for _ in 0..REPEATS {
            commands.push(timed(|| run(&mut session, line)));
            odds.push(timed(|| _ = Odds::of(session.game(), Settings::default(), &|_| false)));
            session.undo().expect("a command was run");
        }
        println!("{line}: {:.1?}, and the first odds in {:.0?}", median(commands), median(odds));
    }
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
