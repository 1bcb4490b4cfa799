//! What rehearsals find over many encounters.

use rayon::prelude::*;

use super::encounters::flags;
use crate::core::model::Encounter;
use crate::core::sim::{Settings, Simulation};
use crate::library::bundled_content;
use crate::text::verdict;

const SHOWN: usize = 40;

pub fn report(encounters: &[Encounter]) {
    let rehearse = |encounter: &Encounter| {
        let simulation =
            Simulation::new(encounter, bundled_content(), Settings { fights: 4_000, ..Settings::default() });
        let report = simulation.expect("it has been played already").report();
        let told =
            verdict::lessons(&report).into_iter().map(|sentence| format!("{sentence}\n    {}", flags(encounter)));
        Vec::from_iter(report.lessons.iter().map(|it| it.gain).zip(told))
    };
    let mut lessons: Vec<(f64, String)> = encounters.par_iter().flat_map_iter(rehearse).collect();
    lessons.sort_by(|one, other| other.0.total_cmp(&one.0));
    lessons.iter().take(SHOWN).for_each(|(_, lesson)| println!("{lesson}"));
    let points = 100.0 * lessons.iter().map(|(gain, _)| gain).sum::<f64>() / encounters.len() as f64;
    println!("{} lessons in {} encounters, worth {points:.2} points an encounter", lessons.len(), encounters.len());
}
