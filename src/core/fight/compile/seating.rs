//! Gives each creature a seat, and keeps seats for those that it can summon.

use crate::core::fight::steady_hash;
use std::collections::HashMap;

use super::{Builder, Unplayable};
use crate::core::fight::{Participant, Seat, SeatPlan, Seats, Snapshot};
use crate::core::model::{Quality, Side, limits};

impl Builder<'_> {
    /// `entrants` are those of the snapshot who were not summoned, in the order of their seats.
    pub(super) fn seats(
        &mut self,
        snapshot: &Snapshot,
        entrants: &[&Participant],
    ) -> Result<Vec<SeatPlan>, Unplayable> {
        let in_use = |owner: &Participant| {
            let followers = snapshot.order.iter().filter(|it| it.id.summoner() == Some(owner.id));
            followers.map(|it| it.id.followers_needed()).max().unwrap_or(0)
        };
        let in_use = Vec::from_iter(entrants.iter().map(|it| in_use(it)));
        let taken = entrants.len() + in_use.iter().sum::<usize>();
        let mut spare = limits::CREATURES.checked_sub(taken).ok_or(Unplayable::TooMany(taken as u64))?;
        let mut seats = self.principal_seats(snapshot, entrants)?;
        for (owner, in_use) in in_use.into_iter().enumerate() {
            let more = self.tables[seats[owner].profile].followers.saturating_sub(in_use).min(spare);
            spare -= more;
            for nth in 0..in_use + more {
                let seat = Seat::new(seats.len());
                seats[owner].followers.insert(seat);
                let summoner = &seats[owner];
                seats.push(SeatPlan {
                    id: summoner.id.follower(nth),
                    name: String::new(),
                    followers: Seats::NONE,
                    surprised: false,
                    cover: None,
                    is_goal: false,
                    flees: Default::default(),
                    makes_death_saves: false,
                    stream: steady_hash([summoner.stream, nth as u64]),
                    ..*summoner
                });
            }
        }
        Ok(seats)
    }

    fn principal_seats(&mut self, snapshot: &Snapshot, entrants: &[&Participant]) -> Result<Vec<SeatPlan>, Unplayable> {
        let mut copies: HashMap<(Side, &str), u64> = HashMap::new();
        let mut seats = Vec::new();
        for it in entrants {
            let (creature, profile) = (&snapshot.sheets[it.sheet], self.section(&snapshot.sheets, it.sheet, it.side)?);
            let is_alert = self.tables[profile].standing.qualities.contains(Quality::NeverSurprised);
            let copy = copies.entry((it.side, &creature.name)).and_modify(|copy| *copy += 1).or_default();
            seats.push(SeatPlan {
                id: it.id,
                name: it.name.clone(),
                sheet: it.sheet,
                side: it.side,
                profile,
                owner: Seat::new(seats.len()),
                followers: Seats::NONE,
                line: it.line,
                surprised: it.surprised && !is_alert,
                arrives: it.staging.arrives.map_or(1, |round| u16::from(round).clamp(1, limits::ROUNDS)),
                flees: it.staging.flees,
                is_grounded: it.staging.grounded || !self.space.allows_flight(),
                cover: it.staging.cover,
                is_goal: it.staging.is_goal,
                makes_death_saves: it.makes_death_saves,
                stream: steady_hash(creature.name.bytes().map(u64::from).chain([it.side as u64, *copy])),
            });
        }
        Ok(seats)
    }
}
