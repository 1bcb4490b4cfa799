//! Compiles checks.

use super::profile::{Cause, Scope};
use crate::core::fight::Test;
use crate::core::model::{Check, loose_name};

impl Scope<'_, '_> {
    pub fn tests(&mut self, checks: &[Check]) -> Result<Box<[Test]>, Cause> {
        checks.iter().map(|check| self.test(check)).filter(|test| !matches!(test, Ok(Test::Always(true)))).collect()
    }

    fn test(&mut self, check: &Check) -> Result<Test, Cause> {
        Ok(match check {
            Check::Is(fact) => Test::Is(*fact),
            Check::Not(check) => match self.test(check)? {
                Test::Always(answer) => Test::Always(!answer),
                Test::Holds(name) => Test::Lacks(name),
                test => Test::Not(Box::new(test)),
            },
            Check::Any(checks) => any_of(checks.iter().map(|check| self.test(check)).collect::<Result<_, _>>()?),
            Check::Has(feature) => Test::Always(self.features.contains(&loose_name(feature))),
            Check::Positive(number) => Test::Always(self.number(number)? > 0.0),
            Check::Holds(name) => Test::Holds(self.builder.name(name)),
            Check::HoldsFromTarget(name) => Test::HoldsFromTarget(self.builder.name(name)),
            Check::School(schools) => Test::School(*schools),
            Check::AnyoneHolds(name) => Test::AnyoneHolds(self.builder.name(name)),
            Check::PoolAtLeast(pool, least) => Test::PoolAtLeast(self.known_pool(pool)?, *least),
            Check::WoundedThisTurn(least) => Test::WoundedThisTurn(*least),
            Check::RollAtMost(face) => Test::RollAtMost(*face),
            Check::SpellLevelAtMost(level) => Test::SpellLevelAtMost(self.number(level)? as u8),
            Check::TargetHpBelow(share) => Test::TargetHpBelow(*share),
            Check::TargetScoreAtMost(score, most) => Test::TargetScoreAtMost(*score, *most),
            Check::TargetPoolAtLeast(pool, least) => Test::TargetPoolAtLeast(self.known_pool(pool)?, *least),
            Check::TargetImmuneTo(conditions) => Test::TargetImmuneTo(*conditions),
            Check::TargetHasTrait(name) => Test::TargetHasTrait(self.builder.name(name)),
            Check::HpBelow(share) => Test::HpBelow(*share),
            Check::Tags(tags) => Test::Tags(*tags),
            Check::Using(name) => Test::Using(self.builder.name(name)),
            Check::DamageType(kinds) => Test::DamageType(*kinds),
            Check::DamageAtMost(most) => Test::DamageAtMost(*most),
            Check::Skill(skills) => Test::Skill(*skills),
            Check::SaveOf(scores) => Test::SaveOf(*scores),
            Check::TargetIs(kinds) => Test::TargetIs(*kinds),
            Check::TargetSizeAtMost(size) => Test::TargetSizeAtMost(*size),
            Check::TargetCrAtMost(rating) => Test::TargetCrAtMost(self.number(rating)?),
            Check::TargetHpAtMost(hp) => Test::TargetHpAtMost(self.number(hp)?),
            Check::TargetHas(conditions) => Test::TargetHas(*conditions),
            Check::TargetHolds(name) => Test::TargetHolds(self.builder.name(name)),
            Check::TargetHoldsFromAnyone(name) => Test::TargetHoldsFromAnyone(self.builder.name(name)),
        })
    }
}

fn any_of(mut tests: Vec<Test>) -> Test {
    tests.retain(|test| !matches!(test, Test::Always(false)));
    if tests.is_empty() || tests.iter().any(|test| matches!(test, Test::Always(true))) {
        return Test::Always(!tests.is_empty());
    }
    if tests.len() == 1 { tests.remove(0) } else { Test::Any(tests.into()) }
}
