//! A hero's ability scores.

use super::sheet::Sheet;
use crate::core::model::{EntryKind, Gains, Score, Scores, Word};

const HIGHEST_SCORE: u8 = 20;
const HIGHEST_BY_MAGIC: u8 = 30;
/// The feats of this level come after every improvement, and can raise a score past 20.
const EPIC_LEVEL: u8 = 19;

/// What its class begins with, and all that raises that.
pub(super) fn usual(sheet: &Sheet) -> Scores {
    use EntryKind::*;
    let rules = sheet.first_class();
    let mut dearest_first =
        Vec::from_iter(rules.raises.iter().chain(Score::ALL.iter().filter(|it| !rules.raises.contains(it))).copied());
    let from =
        |kinds: &'static [EntryKind]| sheet.grants.iter().filter(|it| kinds.contains(&it.kind)).map(|it| it.gains);
    // A Hexblade paladin swings with Charisma, and so raises that before Strength.
    let attacks_with = Vec::from_iter(from(&[Subclass]).flat_map(|it| &it.weapon_bonuses).filter_map(|it| it.score));
    dearest_first
        .sort_by_key(|score| !(attacks_with.contains(score) && rules.raises.iter().take(2).any(|it| it == score)));
    let raises_scores = |gains: &Gains| !gains.scores.is_empty() || !gains.raise.is_empty();
    let origin: &[_] = if from(&[Background]).any(raises_scores) { &[Background] } else { &[Ancestry] };
    let mut scores = rules.scores;
    let boons = || sheet.perks(Feat).filter(|feat| feat.level >= EPIC_LEVEL).flat_map(|feat| &feat.gains);
    from(origin)
        .chain(from(&[Feat, Style, Option]).filter(|gains| !boons().any(|boon| std::ptr::eq(boon, *gains))))
        .for_each(|gains| add(&mut scores, gains, &dearest_first, HIGHEST_SCORE));
    for _ in 0..sheet.feats_allowed().saturating_sub(sheet.feats_bought()).min(sheet.improvements()) {
        improve(&mut scores, &dearest_first);
    }
    boons()
        .chain(from(&[Class, Subclass, Item]))
        .for_each(|gains| add(&mut scores, gains, &dearest_first, HIGHEST_BY_MAGIC));
    for (score, &least) in sheet.gains().flat_map(|gains| &gains.scores_at_least) {
        scores.0[score.index()] = scores.0[score.index()].max(least.min(HIGHEST_BY_MAGIC));
    }
    scores
}

fn add(scores: &mut Scores, gains: &Gains, dearest_first: &[Score], limit: u8) {
    let is_open = |score: &&Score| match gains.raise_among.is_empty() {
        true => !gains.scores.contains_key(score),
        false => gains.raise_among.contains(**score),
    };
    let before = *scores;
    let chosen = dearest_first.iter().filter(is_open).filter(|score| before.0[score.index()] < limit).zip(&gains.raise);
    for (score, &bonus) in gains.scores.iter().chain(chosen) {
        let score = &mut scores.0[score.index()];
        *score = score.saturating_add(bonus).min(limit).max(*score);
    }
}

/// Two points for the dearest score that has room. If one evens it out, the other evens out the next that is odd.
fn improve(scores: &mut Scores, raises: &[Score]) {
    let first = |scores: &Scores, wanted: fn(u8) -> bool| {
        raises
            .iter()
            .map(|score| score.index())
            .find(|&index| scores.0[index] < HIGHEST_SCORE && wanted(scores.0[index]))
    };
    let Some(dearest) = first(scores, |_| true) else { return };
    scores.0[dearest] += 1;
    if let Some(next) = first(scores, |score| score % 2 == 1).or_else(|| first(scores, |_| true)) {
        scores.0[next] += 1;
    }
}
