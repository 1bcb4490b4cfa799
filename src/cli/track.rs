//! `track`

use std::io::{BufRead, Read};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::lineup::Lineup;
use super::output::{self, Output};
use crate::core::model::Word;
use crate::core::sim::Settings;
use crate::error::{Error, Result};
use crate::library::Library;
use crate::store;
use crate::text::{counted, figures};
use crate::tracker::{self, Game, Odds, Prompting, Refusal, Roller, Session, Suggestion, Summary, Topic, Typed, words};

/// Well past the longest command, so that a line with no end cannot fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 16;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    lineup: Lineup,
    /// Resume this game if the file exists, and save it after each command
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    /// Begin the game in that file even if it holds something else, which goes to Recently removed
    #[arg(long, requires = "game")]
    force: bool,
    /// What to prompt for, rather than roll or decide
    #[arg(long, value_enum, default_value_t = Prompting::All)]
    prompts: Prompting,
    /// The same seed gives the same rolls [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
}

struct Table {
    session: Session,
    library: Library,
    dice: Roller,
    settings: Settings,
    /// These two stand until the next change.
    odds: Option<Odds>,
    suggestion: Option<Suggestion>,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let library = super::open_library()?;
    let encounter = arguments.lineup.encounter(&library)?;
    if let Some(path) = &arguments.game
        && let Err(refusal) = store::check_replaceable(path, store::GAME)
    {
        if !arguments.force {
            return Err(refusal);
        }
        library.removed.replace_file(path, &[])?;
    }
    let session = arguments.game.as_deref().map_or_else(|| Ok(Session::default()), Session::open)?;
    let settings = Settings { seed: arguments.seed.unwrap_or_else(rand::random), ..Settings::default() };
    let dice = Roller::seeded(settings.seed).asking(arguments.prompts);
    let mut table = Table { session, library, dice, settings, odds: None, suggestion: None };
    if table.session.to_undo().or(table.session.to_redo()).is_some() || !table.session.game().order().is_empty() {
        if !encounter.groups.is_empty() {
            output::complain("warning", "the game is resumed, so the line-up is not used");
        }
    } else if !encounter.groups.is_empty() {
        table.session.set_up(Game::of(&encounter, None, &mut table.dice).map_err(Error::new)?);
        table.session.save()?;
    }

    let mut refused = 0_u64;
    for (line, number) in lines(std::io::stdin().lock()).zip(1..) {
        let line = line.map_err(|cause| Error::at("standard input", cause))?;
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        match table.obey(line) {
            Ok(said) if output.json || said.is_empty() => table.session.save()?,
            Ok(said) => table.session.save().and_then(|()| output::print(&said))?,
            Err(refusal) => {
                refused += 1;
                output::complain("error", format!("line {number}: {refusal}"));
            }
        }
    }
    output.print(|| table.state(), || listing(table.session.game()))?;
    if refused > 0 {
        Err(Error::new(format!("{} could not be carried out", counted(refused, "command"))))
    } else {
        Ok(())
    }
}

/// Each line as soon as it comes. UTF-16, as PowerShell writes it, is read whole.
fn lines(mut input: impl BufRead) -> impl Iterator<Item = std::result::Result<String, String>> {
    let is_utf16 = input.fill_buf().is_ok_and(|start| matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]));
    let next_chunk = move || {
        if is_utf16 {
            return Some(store::read_limited(&mut input)).filter(|text| text.as_deref() != Ok(""));
        }
        let mut bytes = Vec::new();
        match input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
            Ok(0) => return None,
            Ok(length) if length as u64 == MAX_LINE_BYTES => _ = input.skip_until(b'\n'),
            Ok(_) => {}
            Err(cause) => return Some(Err(cause.to_string())),
        }
        Some(Ok(store::decode(&bytes).unwrap_or_else(|_| "\u{fffd}".to_owned())))
    };
    std::iter::from_fn(next_chunk).flat_map(|chunk| match chunk {
        Ok(text) => text.lines().map(|line| Ok(line.to_owned())).collect(),
        Err(cause) => vec![Err(cause)],
    })
}

impl Table {
    /// Returns what to say of it.
    fn obey(&mut self, line: &str) -> std::result::Result<String, Refusal> {
        let prompts_before = self.session.game().prompts().to_vec();
        let said = match tracker::parse(line, self.session.game(), &self.library)? {
            Typed::Odds => {
                let odds = Odds::of(self.session.game(), self.settings, &|_| true)
                    .ok_or("the odds need both heroes and monsters")?;
                let odds = self.odds.insert(odds);
                return Ok(format!(
                    "The heroes win {}, in about {:.1} more rounds.",
                    figures::percent(odds.win_rate),
                    odds.rounds_left
                ));
            }
            Typed::Suggest { whole_mob } => {
                let game = self.session.game();
                let actor = &game.current().ok_or("the fight has not started")?.name;
                self.suggestion = Suggestion::of(game, whole_mob, 0);
                let said = self.suggestion.as_ref().map(|it| format!("{actor}: {} {}", it.turn, it.reason));
                return Ok(said.unwrap_or_else(|| format!("{actor} has nothing left to do.")));
            }
            Typed::Undo => self.session.undo()?,
            Typed::Redo => self.session.redo()?,
            Typed::Do(tracker::Command::RollAll) if prompts_before.is_empty() => return Ok(String::new()),
            Typed::Do(command) => {
                self.session.run(&command, &mut self.dice)?;
                self.session.log().next_back().unwrap_or_default().join("\n")
            }
        };
        (self.odds, self.suggestion) = (None, None);
        self.dice.rolled.clear();
        let new_prompts = self
            .session
            .game()
            .prompts()
            .iter()
            .filter(|prompt| !prompts_before.iter().any(|old| Arc::ptr_eq(old, prompt)));
        let lines = [said].into_iter().chain(new_prompts.flat_map(|prompt| words::prompt(prompt)));
        Ok(Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n"))
    }

    fn state(&self) -> Value {
        let game = self.session.game();
        let order = game.order().iter().map(|it| {
            let resources = game.resources(it).map(|pool| (pool.name.to_owned(), json!(pool.left)));
            json!({
                "name": it.name, "team": it.side, "line": it.line, "initiative": it.initiative,
                "ac": game.armor_class(it), "hp": it.hp, "max_hp": it.max_hp, "temp_hp": it.temp_hp, "state": it.life,
                "hidden": it.hidden, "presence": it.presence, "concentrating": it.concentration.is_some(),
                "death_saves": it.death_saves, "exhaustion": it.exhaustion.level, "reaction_used": it.reaction_used,
                "summoner": it.id.summoner().map(|id| game.name_of(id)), "form": it.form.as_ref().map(|it| &it.body.name),
                "conditions": game.conditions(it).iter().map(Word::name).collect::<Vec<_>>(),
                "effects": it.effects.iter().map(|effect| &effect.what.name).collect::<Vec<_>>(),
                "resources": resources.collect::<serde_json::Map<_, _>>(),
            })
        });
        let prompts = game.prompts().iter().flat_map(|prompt| prompt.open()).map(|(_, it)| {
            let dc = it.goal.filter(|_| it.topic != Topic::DeathSave);
            json!({"kind": it.topic.kind(), "name": game.name_of(it.who), "dc": dc, "text": it.text})
        });
        json!({
            "round": game.round(), "turn": game.current().map(|it| &it.name), "odds": self.odds,
            "suggestion": self.suggestion, "order": order.collect::<Vec<_>>(), "prompts": prompts.collect::<Vec<_>>(),
            "xp": Summary::of(game).xp,
        })
    }
}

fn listing(game: &Game) -> String {
    let rows = game.order().iter().map(|it| {
        let marker = if game.current().is_some_and(|current| current.id == it.id) { ">" } else { "" };
        let states: Vec<_> = words::states(game, it).into_iter().map(|state| state.label).collect();
        [marker.to_owned(), it.initiative.to_string(), it.name.clone(), words::hit_points(it), states.join(", ")]
    });
    format!("\n{}\n{}", words::title(game), output::table(&[], 1..2, rows))
}
