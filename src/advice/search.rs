//! Finds the rung of a ladder that meets an aim.
//!
//! All rungs are tried on the same dice, and only until it is clear which way to go. The one that is picked is then
//! played on dice that the search has never seen, and only those figures are reported.

use super::aim::Miss;
use super::draft::Draft;
use super::{Aim, Change, Fit, Watcher, play_until};
use crate::core::model::Encounter;
use crate::core::sim::{Report, Settings};
use crate::error::Result;

const MOST_TO_TRY: u64 = 4_000;
const LEAST_TO_CONFIRM: u64 = 4_000;
const MOST_TO_CONFIRM: u64 = 16_000;
/// A rung this near the middle of the target ends the search.
const CLOSE_ENOUGH: f64 = 0.3;

/// A fight, checked with fresh dice.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub changes: Vec<Change>,
    pub encounter: Encounter,
    pub report: Report,
    pub fit: Fit,
    pub(super) size: f64,
    pub(super) miss: Miss,
}

impl Suggestion {
    /// On target, and not so near its edge that other dice would put it outside.
    pub(super) fn is_sure(&self) -> bool {
        self.fit != Fit::Misses && self.miss.size() + self.miss.noise.min(0.25) <= 1.0
    }
}

pub(super) struct Search<'a> {
    pub aim: Aim,
    settings: Settings,
    watcher: &'a dyn Watcher<Vec<Suggestion>>,
    confirmed: u64,
}

impl<'a> Search<'a> {
    /// No draft is played more often than `settings` say.
    pub fn new(aim: Aim, settings: Settings, watcher: &'a dyn Watcher<Vec<Suggestion>>) -> Result<Self> {
        aim.check().map(|()| Self { aim, settings, watcher, confirmed: 0 })
    }

    /// The best rung. If that is not on target, hit points up to `trim` times more or fewer close the gap.
    pub fn settle(&mut self, ladder: &[Draft], trim: f64) -> Result<Option<Suggestion>> {
        let Some((draft, report)) = self.nearest(ladder)? else { return Ok(None) };
        let mut miss = self.aim.miss(&report);
        if miss.size() <= 1.0 {
            let untrimmed = self.confirm(draft)?;
            if untrimmed.is_sure() {
                return Ok(Some(untrimmed));
            }
            miss = untrimmed.miss;
        }
        let furthest = if miss.is_too_easy() { trim } else { trim.recip() };
        let trims = draft.row_to_trim().map(|row| draft.by_hp(&[row], furthest)).unwrap_or_default();
        let trimmed = self.nearest(&trims)?.filter(|(_, report)| self.aim.miss(report).size() < miss.size());
        self.confirm(trimmed.map_or(draft, |(draft, _)| draft)).map(Some)
    }

    pub fn nearest<'l, 'd>(&self, ladder: &'l [Draft<'d>]) -> Result<Option<(&'l Draft<'d>, Report)>> {
        bisect(ladder, |draft| self.try_out(draft), |report| self.aim.miss(report))
    }

    fn try_out(&self, draft: &Draft) -> Result<Report> {
        let settings = Settings { fights: self.settings.fights.min(MOST_TO_TRY), ..self.settings };
        play_until(&draft.encounter(), settings, self.watcher, |report| {
            let miss = self.aim.miss(report).after(report.fights);
            is_clearly_off(miss) || miss.noise <= CLOSE_ENOUGH
        })
    }

    pub fn confirm(&mut self, draft: &Draft) -> Result<Suggestion> {
        self.confirmed += 1;
        let (encounter, seed) = (draft.encounter(), self.settings.seed.wrapping_add(self.confirmed << 32));
        let settings = Settings { fights: self.settings.fights.min(MOST_TO_CONFIRM), seed, ..self.settings };
        let report = play_until(&encounter, settings, self.watcher, |report| {
            let miss = self.aim.miss(report);
            let is_inside = report.fights >= LEAST_TO_CONFIRM && miss.size() + 2.0 * miss.noise <= 1.0;
            is_inside || report.fights >= LEAST_TO_CONFIRM / 4 && miss.size() - 2.0 * miss.noise > 1.0
        })?;
        let (fit, miss) = (self.aim.fit(&report), self.aim.miss(&report));
        Ok(Suggestion { changes: draft.changes(), size: draft.size(), encounter, report, fit, miss })
    }
}

/// Whether more trials could not change which way the search goes from here.
pub(super) fn is_clearly_off(miss: Miss) -> bool {
    miss.size() > CLOSE_ENOUGH + 2.0 * miss.noise
}

/// The rung that misses least of those that were played, and how it played.
pub(super) fn bisect<R, T>(
    mut ladder: &[R],
    play: impl Fn(&R) -> Result<T>,
    miss_of: impl Fn(&T) -> Miss,
) -> Result<Option<(&R, T)>> {
    let mut best: Option<(&R, T)> = None;
    while let (easier, [rung, harder @ ..]) = ladder.split_at(ladder.len() / 2) {
        let played = play(rung)?;
        let miss = miss_of(&played);
        if best.as_ref().is_none_or(|(_, best)| miss.size() <= miss_of(best).size()) {
            best = Some((rung, played));
        }
        if miss.size() <= CLOSE_ENOUGH {
            break;
        }
        ladder = if miss.is_too_easy() { harder } else { easier };
    }
    Ok(best)
}

/// What is worth showing: all that are sure, in the given order, and the nearest of the rest if those are too few.
pub(super) fn shortlist(found: &[Suggestion], order: impl Fn(&Suggestion) -> f64) -> Vec<Suggestion> {
    const AT_LEAST: usize = 2;
    let (mut sure, mut rest): (Vec<_>, Vec<_>) = found.iter().partition(|it| it.is_sure());
    rest.sort_by(|one, other| one.miss.size().total_cmp(&other.miss.size()).then(one.size.total_cmp(&other.size)));
    rest.truncate(AT_LEAST.saturating_sub(sure.len()));
    sure.sort_by(|one, other| order(one).total_cmp(&order(other)));
    let mut shown: Vec<_> = sure.into_iter().chain(rest).cloned().collect();
    shown.sort_by_key(|it| it.fit);
    shown
}
