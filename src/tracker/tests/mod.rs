//! The table, played through the lines of its command bar.

mod commands;
mod files;
mod odds;
mod prompts;
mod rules;
mod two_doors;

use super::*;
use crate::core::model::{Creature, DamageType, Defences, Encounter, Set, Side};
use crate::core::rules::dying::Life;
use crate::core::sim::Settings;
use crate::library::Library;

struct Table {
    session: Session,
    library: Library,
}

impl Table {
    /// Cleric 5, Imp, Fighter 5 and Adult Red Dragon act in that order.
    fn new() -> Self {
        Self::in_session(Session::default())
    }

    fn in_session(session: Session) -> Self {
        use DamageType::*;
        let mut table = Self { session, library: Library::in_folder("no such folder") };
        let defences = Defences {
            resist: Set::of([Fire, Thunder]),
            vulnerable: Set::of([Thunder]),
            immune: Set::of([Poison]),
            ..Defences::default()
        };
        let imp = Newcomers {
            creature: Creature { hp: 60, defences, ..Creature::blank("Imp", Side::Monsters) }.into(),
            ..Newcomers::extra("Imp", 60, Side::Monsters)
        };
        table.session.run(&Command::Add(imp), &mut Roller::middling()).unwrap();
        table.play(&["add hero cleric 5", "add hero Fighter 5", "add monster adult red dragon"]);
        table.play(&["cle: init 20", "imp: init 15", "fig: init 10", "adult: init 5", "start"]);
        table
    }

    /// Heroes and then monsters, who act in the order given. The first has the turn.
    fn of_these(heroes: &[&str], monsters: &[&str]) -> Self {
        let mut table = Self { session: Session::default(), library: Library::in_folder("no such folder") };
        let all = heroes.iter().map(|it| ("hero", it)).chain(monsters.iter().map(|it| ("monster", it)));
        for ((side, reference), initiative) in all.zip((1..=19).rev()) {
            let name = reference.split(':').next().unwrap();
            table.play(&[&format!("add {side} {reference}"), &format!("{name}*: init {initiative}")]);
        }
        table.play(&["start"]);
        table
    }

    fn try_with(&mut self, line: &str, dice: &mut Roller) -> Result<(), Refusal> {
        match parse(line, self.game(), &self.library)? {
            Typed::Do(command) => self.session.run(&command, dice),
            Typed::Undo => self.session.undo().map(drop),
            Typed::Redo => self.session.redo().map(drop),
            Typed::Odds | Typed::Suggest { .. } => Ok(()),
        }
    }

    fn play(&mut self, lines: &[&str]) -> &mut Self {
        lines.iter().for_each(|line| self.try_with(line, &mut Roller::middling().asking(Prompting::All)).unwrap());
        self
    }

    /// The faces must all be used.
    fn roll(&mut self, line: &str, faces: &[u32]) -> &mut Self {
        let mut dice = Roller::scripted(faces).asking(Prompting::All);
        self.try_with(line, &mut dice).unwrap();
        assert!(!dice.has_faces_left(), "{line}: {}", self.said());
        self
    }

    fn refusal(&mut self, line: &str) -> Refusal {
        self.try_with(line, &mut Roller::middling()).unwrap_err()
    }

    fn game(&self) -> &Game {
        self.session.game()
    }

    fn of(&self, name: &str) -> &Participant {
        self.game().order().iter().find(|it| it.name.starts_with(name)).unwrap()
    }

    fn wounds(&self, name: &str) -> u32 {
        self.of(name).max_hp - self.of(name).hp
    }

    fn effects(&self, name: &str) -> Vec<&str> {
        self.of(name).effects.iter().map(|effect| effect.what.name.as_str()).collect()
    }

    fn questions(&self) -> Vec<&Question> {
        self.game().prompts().iter().flat_map(|prompt| prompt.open()).map(|(_, question)| question).collect()
    }

    fn topics(&self) -> Vec<&str> {
        self.questions().iter().map(|question| question.topic.kind()).collect()
    }

    fn said(&self) -> String {
        self.session.log().next_back().unwrap().join(" ")
    }

    fn win_rate(&self) -> f64 {
        Odds::of(self.game(), Settings { fights: 400, ..Settings::default() }, &|_| true).unwrap().win_rate
    }
}

fn staged(stage: impl FnOnce(&mut crate::core::model::Staging)) -> Table {
    let (library, mut encounter) = (Library::in_folder("no such folder"), Encounter::default());
    encounter.add(Side::Heroes, library.creature("Wizard 5").unwrap(), 1);
    encounter.add(Side::Monsters, library.creature("Goblin").unwrap(), 1);
    stage(&mut encounter.add(Side::Monsters, library.creature("Mage").unwrap(), 1).staging);
    let mut table = Table { session: Session::default(), library };
    table.session.set_up(Game::of(&encounter, None, &mut Roller::middling()).unwrap());
    table.play(&["mage: init 20", "wiz: init 10", "gob: init 5", "start"]);
    table
}
