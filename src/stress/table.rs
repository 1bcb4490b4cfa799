//! Any creature at the table, with odd figures in the commands and in the game's file.

use serde_json::Value;

use super::{Mangler, ODD_TEXTS, Trial, in_project, trials};
use crate::core::model::{Encounter, Side};
use crate::core::sim::Settings;
use crate::library::{Library, catalog_of};
use crate::tracker::{Game, Odds, Roller, Session, Suggestion, Summary, Typed, completions, parse, words};

const PLAIN: &[&str] = &[
    "start",
    "next",
    "next",
    "next",
    "previous",
    "undo",
    "redo",
    "roll",
    "yes",
    "no",
    "sort",
    "play",
    "play mob",
    "next mob",
    "suggest",
    "roll all",
    "rolled #",
    "total #",
    "skip",
    "rest short",
    "rest long",
    "roll initiative together",
    "add extra Mule #",
    "add monster Troll:#",
    "add monster Troll hp #",
];

/// `#` is a figure, `@` a combatant, and `$` something that the subject has.
const ACTS: &[&str] = &[
    "damage # fire + # cold crit",
    "# poison con # half",
    "# exact",
    "heal #",
    "temp #",
    "hp #",
    "max #",
    "init #",
    "kill",
    "remove",
    "prone #",
    "stunned save wis #",
    "charmed until end @",
    "restrained from @",
    "concentrate",
    "lost",
    "kept",
    "cast $ on @",
    "cast $ # on heroes",
    "play $",
    "play $ on @",
    "play $ on @",
    "play $ # on @, @ rolled # anyway",
    "exhaustion level #",
    "side heroes",
    "ac #",
    "rename #",
    "use $",
    "use $ on @",
    "use $ # on @",
    "spend $ #",
    "regain $ #",
    "clear $",
    "save dex # adv",
    "death-save #",
    "stabilize",
    "death-saves on",
    "line air",
    "surprised",
    "hide",
];

fn any_line(game: &Game, trial: &mut Trial) -> String {
    let subject = (!game.order().is_empty() && trial.number(0..3) > 0).then(|| trial.pick(game.order()));
    let mut names = vec!["Bless".to_owned()];
    names.extend(
        subject.iter().flat_map(|it| catalog_of(game.creature(it)).labels(game.creature(it))).map(|label| label.name),
    );
    let pattern = *trial.pick(if subject.is_some() { ACTS } else { PLAIN });
    let act = String::from_iter(pattern.chars().map(|sign| match sign {
        '#' if trial.number(0..3) == 0 => trial.pick(ODD_TEXTS).to_string(),
        '#' => trial.number(0..12).to_string(),
        '@' => trial.pick(game.order()).name.clone(),
        '$' => trial.pick(&names).clone(),
        other => other.to_string(),
    }));
    subject.map_or(act.clone(), |it| format!("{}: {act}", it.name))
}

/// Returns how many of the commands were obeyed.
fn play(session: &mut Session, library: &Library, commands: usize, trial: &mut Trial) -> usize {
    let (mut dice, mut obeyed) = (Roller::seeded(trial.number(0..1_000) as u64), 0);
    for _ in 0..commands {
        let before = session.game().clone();
        describe(&before);
        let line = any_line(&before, trial);
        trial.note(&line);
        completions(&line, &before, library);
        let outcome = parse(&line, &before, library).and_then(|typed| match typed {
            Typed::Do(command) => session.run(&command, &mut dice),
            Typed::Undo => session.undo().map(drop),
            Typed::Redo => session.redo().map(drop),
            Typed::Odds => Ok(()),
            Typed::Suggest { whole_mob } => Suggestion::of(&before, whole_mob, 1).map(drop).ok_or_else(String::new),
        });
        match outcome {
            Ok(()) => obeyed += 1,
            Err(_) => assert_eq!(session.game(), &before),
        }
    }
    Odds::of(session.game(), Settings { fights: 2, ..Settings::default() }, &|_| true);
    obeyed
}

fn describe(game: &Game) {
    words::title(game);
    Summary::of(game);
    game.order().iter().for_each(|it| _ = (words::states(game, it), game.actions(it)));
    game.prompts().iter().for_each(|prompt| assert!(words::prompt(prompt).count() > 0, "{prompt:?}"));
}

#[test]
fn any_creatures_take_any_commands_and_the_game_reopens_as_it_was() {
    let library = Library::in_folder("no such folder");
    let creatures = library.creatures();
    trials(40, |trial| {
        let mut encounter = Encounter::new("Trial");
        for side in [Side::Heroes, Side::Heroes, Side::Monsters, Side::Monsters] {
            let (creature, _) = *trial.pick(&creatures);
            trial.note(format!("add {side:?} {}", creature.name));
            encounter.add(side, creature.clone(), 1);
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.json");
        let mut session = Session::open(&path).unwrap();
        session.set_up(Game::of(&encounter, None, &mut Roller::seeded(1)).unwrap());
        let obeyed = play(&mut session, &library, 40, trial);
        session.save().unwrap();
        let end = session.game().clone();
        drop(session);
        assert_eq!(Session::open(&path).unwrap().game(), &end);
        obeyed > 10
    });
}

#[test]
fn a_mangled_game_is_left_alone_or_can_be_played_on() {
    let library = Library::in_folder("no such folder");
    let sample = std::fs::read_to_string(in_project("tests/formats/game.json")).unwrap();
    let entries = Vec::from_iter(sample.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let mangler = Mangler::learning_from(&entries);
    trials(150, |trial| {
        let (mut entries, folder) = (entries.clone(), tempfile::tempdir().unwrap());
        entries.truncate(trial.number(2..=entries.len()));
        trial.note(format!("in line {}, the last:", entries.len()));
        mangler.spoil(entries.last_mut().unwrap(), trial);
        let (path, text) =
            (folder.path().join("game.json"), String::from_iter(entries.iter().map(|it| format!("{it}\n"))));
        std::fs::write(&path, &text).unwrap();
        let played = Session::open(&path).map(|mut session| play(&mut session, &library, 12, trial));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
        played.is_ok()
    });
}
