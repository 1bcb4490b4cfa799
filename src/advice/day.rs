//! Brings a whole day to a chance of getting through it.
//!
//! Fights that are each fair can add up to a day that is not. Every fight is scaled alike, so the day keeps its shape.

use super::aim::Miss;
use super::draft::{Draft, factors};
use super::search::{bisect, is_clearly_off};
use super::{Aim, Change, Watcher, go_on};
use crate::core::sim::{Day, DayReport, DaySimulation, Settings, Stage};
use crate::error::{Error, Result};
use crate::library::bundled_content;

const MOST_TO_TRY: u64 = 2_000;
const MOST_TO_CONFIRM: u64 = 6_000;
/// How many times stronger or weaker the monsters may be made.
const REACH: f64 = 5.0;

/// A day, checked with fresh dice.
#[derive(Clone, Debug, PartialEq)]
pub struct DaySuggestion {
    /// For each fight.
    pub changes: Vec<Vec<Change>>,
    pub day: Day,
    pub report: DayReport,
    pub on_target: bool,
}

/// Plays a day until the settings' days are played or the report `is_enough`.
pub fn play_day<T>(
    day: &Day,
    settings: Settings,
    watcher: &dyn Watcher<T>,
    is_enough: impl Fn(&DayReport) -> bool,
) -> Result<DayReport> {
    let simulation = DaySimulation::new(day, bundled_content(), settings).map_err(Error::new)?;
    let report = simulation.report(|so_far| watcher.is_wanted() && !is_enough(so_far));
    go_on(watcher).map(|()| report)
}

/// By the monsters' numbers, and by their hit points. Those within 2 points of `survival` come first.
pub fn balance_day(
    day: &Day,
    survival: f64,
    settings: Settings,
    watcher: &dyn Watcher<Vec<DaySuggestion>>,
) -> Result<Vec<DaySuggestion>> {
    Aim::WinChance(survival).check()?;
    let miss = |report: &DayReport| Miss::of_rate(survival, report.survival_rate, report.days);
    let at_most = |days: u64| Settings { fights: settings.fights.min(days), ..settings };
    let try_out = |day: &Day| {
        play_day(day, at_most(MOST_TO_TRY), watcher, |so_far| is_clearly_off(miss(so_far).after(so_far.days)))
    };
    let furthest = if miss(&try_out(day)?).is_too_easy() { REACH } else { REACH.recip() };
    let encounters: Vec<_> = (0..day.stages.len()).map(|stage| day.encounter(stage)).collect();
    let drafts: Vec<_> = encounters.iter().map(Draft::of).collect();
    let day_of = |drafts: &[Draft]| {
        let stages =
            drafts.iter().zip(&day.stages).map(|(draft, stage)| Stage { encounter: draft.encounter(), ..*stage });
        Day { name: day.name.clone(), stages: stages.collect() }
    };
    let changes_in = |drafts: &[Draft]| Vec::from_iter(drafts.iter().map(Draft::changes));

    let (ways, mut found) = ([Draft::with_numbers_times, Draft::with_hp_times], Vec::<DaySuggestion>::new());
    for (nth, scale) in ways.into_iter().enumerate() {
        watcher.see(&found, (nth as f32 + 0.2) / ways.len() as f32);
        let rung = |factor| Vec::from_iter(drafts.iter().map(|draft| scale(draft, &draft.free_rows(), factor)));
        let mut ladder: Vec<_> =
            factors(furthest).map(rung).filter(|rung| rung.iter().all(Draft::is_playable)).collect();
        ladder.dedup_by_key(|rung| changes_in(rung));
        let Some((best, _)) = bisect(&ladder, |rung| try_out(&day_of(rung)), miss)? else { continue };
        let (changes, day) = (changes_in(best), day_of(best));
        if found.iter().all(|other| other.changes != changes) {
            let fresh = Settings { seed: !settings.seed, ..at_most(MOST_TO_CONFIRM) };
            let report = play_day(&day, fresh, watcher, |_| false)?;
            let on_target = Aim::is_near(survival, report.survival_rate);
            found.push(DaySuggestion { changes, day, report, on_target });
            found.sort_by_key(|it| !it.on_target);
        }
    }
    Ok(found)
}
