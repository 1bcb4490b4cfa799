//! An estimated challenge rating, in words.

use super::{figures, join_with};
use crate::advice::Estimate;

/// "Plays like CR 7".
pub fn headline(estimate: &Estimate) -> String {
    format!("Plays like CR {}", figures::rating(estimate.cr))
}

/// "About as hard as Stone Giant (CR 7) or Hydra (CR 8)."
pub fn likeness(estimate: &Estimate) -> String {
    let peers = estimate.nearest.iter().map(|peer| format!("{} (CR {})", peer.name, figures::rating(peer.cr)));
    let how = if estimate.is_harder_than_all { "Harder than" } else { "About as hard as" };
    format!("{how} {}.", join_with(peers, "or"))
}
