//! What a side can try in a rehearsal.

use serde::Serialize;

use crate::core::fight::{NameId, Plan, ProfileId, steady_hash};
use crate::core::model::Side;

/// A plan that a side can try. A report has it with names in place of indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "idea", rename_all = "snake_case")]
pub enum Idea<C = ProfileId, A = NameId> {
    LeaveOut {
        creature: C,
        ability: A,
    },
    OpenWith {
        creature: C,
        ability: A,
    },
    /// The heroes hold nothing back.
    SpendFreely,
    /// The heroes go for it first.
    GoFor {
        creature: C,
    },
    /// The heroes make their enemies spend their Legendary Resistance.
    Drain,
    StayGrounded {
        creature: C,
    },
}

impl Idea {
    /// Whose play it changes, unless that is all the heroes'.
    fn player(self) -> Option<ProfileId> {
        match self {
            Self::LeaveOut { creature, .. } | Self::OpenWith { creature, .. } | Self::StayGrounded { creature } => {
                Some(creature)
            }
            Self::GoFor { .. } | Self::Drain | Self::SpendFreely => None,
        }
    }

    pub fn side(self, plan: &Plan) -> Side {
        self.player().map_or(Side::Heroes, |creature| plan[creature].side)
    }

    /// Whether one would undo the other, so that tried together neither could be judged.
    pub fn contradicts(self, other: Self) -> bool {
        match (self, other) {
            (Self::OpenWith { .. }, Self::OpenWith { .. }) => self.player() == other.player(),
            (Self::OpenWith { creature, ability }, left_out) | (left_out, Self::OpenWith { creature, ability }) => {
                left_out == Self::LeaveOut { creature, ability }
            }
            (Self::GoFor { .. }, Self::GoFor { .. }) => true,
            _ => false,
        }
    }

    /// It goes by names, so that it is the same in whatever order creatures and their abilities are listed.
    pub fn key(self, plan: &Plan) -> u64 {
        steady_hash(format!("{:?} {:?}", self.side(plan), self.named(plan)).bytes().map(u64::from))
    }

    pub fn named(self, plan: &Plan) -> Idea<String, String> {
        let name = |creature: ProfileId| plan[creature].name.clone();
        match self {
            Self::LeaveOut { creature, ability } => {
                Idea::LeaveOut { creature: name(creature), ability: plan[ability].clone() }
            }
            Self::OpenWith { creature, ability } => {
                Idea::OpenWith { creature: name(creature), ability: plan[ability].clone() }
            }
            Self::SpendFreely => Idea::SpendFreely,
            Self::GoFor { creature } => Idea::GoFor { creature: name(creature) },
            Self::Drain => Idea::Drain,
            Self::StayGrounded { creature } => Idea::StayGrounded { creature: name(creature) },
        }
    }
}
