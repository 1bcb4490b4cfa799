//! A mythic trait, which brings a creature back at 0 hit points with further legendary actions.

use super::build::reading::Reading;
use super::passage::Passage;
use super::words::phrase;
use crate::core::model::{BossPhase, PhaseStart, Section};

/// `None` unless the entry is such a trait. The phase has no abilities yet.
pub fn read(passage: &Passage) -> Option<(Reading<'_>, BossPhase)> {
    let words = passage.words();
    let is_mythic = passage.title.name.contains("Mythic") || words.mention(phrase!("mythic"));
    (passage.section() == Section::Traits && is_mythic).then_some(())?;
    let falls =
        words.find(phrase!("(if|when) ME [would] (is reduced|drop) to 0 hp [it don't die or fall unconscious]"))?;
    let rises = words
        .find(phrase!("[instead] (its current hp total [instead] reset to|ME [instead] regain) {hp: AMOUNT} hp"))?;
    let hp = rises.formula("hp")?.literal().ok()?.mean() as u32;
    let unlocks = words.find(phrase!("ME can [now] use option in mythic action section [for # hour]"));
    let award = words.find(phrase!("award ... (.|$)"));
    let mut understood =
        Vec::from_iter([Some(falls), Some(rises), unlocks, award].into_iter().flatten().map(|it| it.words.span()));
    understood.sort_by_key(|span| span.start);
    let mut reading = Reading::of(passage);
    reading.is_played_elsewhere = true;
    let ends = [0].into_iter().chain(understood.iter().map(|span| span.end));
    let starts = understood.iter().map(|span| span.start).chain([passage.text.len()]);
    for (from, to) in ends.zip(starts).filter(|(from, to)| from < to) {
        let between = words.from(from).up_to(words.from(to));
        if !between.start_with(phrase!("[(.|and|;)+] $")) {
            reading.gaps.leave_out(between.span());
        }
    }
    Some((
        reading,
        BossPhase { name: passage.title.name.clone(), starts: PhaseStart::Zero, hp: Some(hp), ..BossPhase::default() },
    ))
}
