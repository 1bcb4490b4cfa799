//! Answers an ability's checks.

use super::{Moment, NameId, Scene, Seat, Seats, Test, View};
use crate::core::model::{Condition, Fact, Light, Quality, Word};
use crate::core::rules::damage;
use crate::core::rules::dying::Life;

impl View<'_> {
    #[inline(always)]
    pub fn all_hold(self, tests: &[Test], scene: &Scene) -> bool {
        tests.iter().all(|test| self.test_holds(test, scene))
    }

    // What loops or recurses is kept out of `test_holds`, which then needs no stack frame.
    #[inline(never)]
    fn test_fails(self, test: &Test, scene: &Scene) -> bool {
        !self.test_holds(test, scene)
    }

    #[inline(never)]
    fn lacks(self, seat: Seat, name: NameId) -> bool {
        self.state.held_by(seat).iter().all(|held| held.name != name)
    }

    #[inline(never)]
    fn any_holds(self, tests: &[Test], scene: &Scene) -> bool {
        tests.iter().any(|test| self.test_holds(test, scene))
    }

    #[inline(never)]
    fn anyone_holds(self, name: NameId, source: Seat) -> bool {
        self.state.field.holders.into_iter().any(|holder| self.holds_from(holder, name, source))
    }

    #[inline(never)]
    fn test_holds(self, test: &Test, scene: &Scene) -> bool {
        let (user, moment) = (&self.state[scene.user], scene.moment);
        match test {
            Test::Always(answer) => *answer,
            Test::Is(fact) => self.fact_holds(*fact, scene),
            Test::Not(test) => self.test_fails(test, scene),
            Test::Any(tests) => self.any_holds(tests, scene),
            Test::Holds(name) => self.holds(scene.user, *name),
            Test::HoldsFromTarget(name) => scene.target.is_some_and(|it| self.holds_from(scene.user, *name, it)),
            Test::School(schools) => {
                moment.cause.and_then(|cause| self.plan[cause].school).is_some_and(|school| schools.contains(school))
            }
            Test::Lacks(name) => self.lacks(scene.user, *name),
            Test::AnyoneHolds(name) => self.anyone_holds(*name, scene.user),
            Test::PoolAtLeast(pool, least) => self.state.pool(scene.user, *pool) >= *least,
            Test::WoundedThisTurn(least) => {
                let (damage, turn) = self.state.details[scene.user].wounded;
                turn == self.state.field.turn.number && damage >= *least
            }
            Test::RollAtMost(face) => (1..=*face).contains(&moment.d20),
            Test::SpellLevelAtMost(most) => self.spell_level(moment).is_some_and(|level| level <= *most),
            Test::TargetHpBelow(share) => {
                scene.target.is_some_and(|it| self.state[it].hp < share * self.state[it].max_hp)
            }
            Test::TargetScoreAtMost(score, most) => {
                scene.target.is_some_and(|it| self.profile(it).scores[score.index()] <= *most)
            }
            Test::TargetPoolAtLeast(pool, least) => scene.target.is_some_and(|it| self.state.pool(it, *pool) >= *least),
            Test::TargetImmuneTo(any) => {
                scene.target.is_some_and(|it| self.state[it].standing.immune_to.intersects(*any))
            }
            Test::TargetHasTrait(name) => scene.target.is_some_and(|it| self.profile(it).traits.contains(name)),
            Test::HpBelow(share) => user.hp < share * user.max_hp,
            Test::Tags(tags) => moment.tags.includes(*tags),
            Test::Using(name) => moment.cause.is_some_and(|cause| self.plan[cause].name == *name),
            Test::DamageType(kinds) if moment.damage.kinds().is_empty() => {
                moment.cause.is_some_and(|cause| self.plan[cause].damage_types.intersects(*kinds))
            }
            Test::DamageType(kinds) => moment.damage.kinds().intersects(*kinds),
            Test::DamageAtMost(most) => moment.damage.total() <= *most,
            Test::Skill(skills) => moment.skill.is_some_and(|skill| skills.contains(skill)),
            Test::SaveOf(scores) => moment.score.is_some_and(|score| scores.contains(score)),
            Test::TargetIs(kinds) => {
                scene.target.is_some_and(|it| self.profile(it).kind.is_some_and(|kind| kinds.contains(kind)))
            }
            Test::TargetSizeAtMost(size) => scene.target.is_some_and(|it| self.profile(it).size <= *size),
            Test::TargetCrAtMost(level) => scene.target.is_some_and(|it| self.profile(it).level <= *level),
            Test::TargetHpAtMost(hp) => scene.target.is_some_and(|it| self.state[it].hp <= *hp),
            Test::TargetHas(wanted) => {
                scene.target.is_some_and(|it| self.state[it].standing.conditions.intersects(*wanted))
            }
            Test::TargetHolds(name) => scene.target.is_some_and(|it| self.holds_from(it, *name, scene.user)),
            Test::TargetHoldsFromAnyone(name) => scene.target.is_some_and(|it| self.holds(it, *name)),
        }
    }

    #[inline(never)]
    pub(super) fn holds_from(self, holder: Seat, name: NameId, source: Seat) -> bool {
        self.state.held_by(holder).iter().any(|held| held.source == source && held.name == name)
    }

    /// The level of the spell behind an event.
    pub(super) fn spell_level(self, moment: &Moment) -> Option<u8> {
        self.plan[moment.cause?].spell_level
    }

    #[inline(never)]
    fn fact_holds(self, fact: Fact, &Scene { user, target, subject, moment }: &Scene) -> bool {
        let (me, field) = (&self.state[user], &self.state.field);
        let it = || target.map(|target| &self.state[target]);
        match fact {
            Fact::Conscious => !me.has(Condition::Unconscious),
            Fact::AboveZero => me.life == Life::Up,
            Fact::Concentrating => me.concentrating_on.is_some(),
            Fact::Engaged => !me.engaged.is_empty(),
            Fact::EnemyInReach => self.has_an_enemy_in_reach(user),
            Fact::MyTurn => self.is_turn_of(user),
            Fact::Attacked => self.is_turn_of(user) && field.turn.attacked,
            Fact::AttackedInMelee => self.is_turn_of(user) && field.turn.attacked_in_melee,
            Fact::UsedAction => self.is_turn_of(user) && field.turn.used_action,
            Fact::Charging => self.is_turn_of(user) && target.is_some() && field.turn.charged == target,
            Fact::HasMark => me.mark.is_some(),
            Fact::Critical => moment.critical,
            Fact::Advantage => moment.advantage && !moment.disadvantage,
            Fact::Disadvantage => moment.disadvantage && !moment.advantage,
            Fact::NoDamageLeft => moment.damage.total() <= 0.0,
            Fact::TargetDown => it().is_some_and(|it| it.life != Life::Up),
            Fact::TargetMarked => target.is_some() && me.mark == target,
            Fact::TargetAirborne => it().is_some_and(|it| it.is_airborne()),
            Fact::TargetSurprised => it().is_some_and(|it| it.surprised),
            Fact::TargetYetToAct => target.is_some_and(|it| self.state.details[it].turns.ended == 0),
            Fact::TargetCatchesDiseases => it().is_some_and(|it| !it.is(Quality::ImmuneToDisease)),
            Fact::Sees => target.is_some_and(|target| self.sees(user, target)),
            Fact::Near => self.are_near(user, subject),
            Fact::EngagedWithTarget => target.is_some_and(|target| me.engaged.contains(target)),
            Fact::AllyNearTarget => target.is_some_and(|target| self.has_an_ally_beside(user, target)),
            Fact::OneOnOne => target.is_some_and(|target| me.engaged == Seats::only(target)),
            Fact::Bloodied => damage::is_bloodied(me.hp, me.max_hp),
            Fact::TargetBloodied => it().is_some_and(|it| damage::is_bloodied(it.hp, it.max_hp)),
            Fact::Airborne => me.is_airborne(),
            Fact::InSunlight => self.light() == Light::Sunlight && !me.is(Quality::InMagicalDarkness),
            Fact::InShadow => self.light() >= Light::Dim || me.is(Quality::InMagicalDarkness),
            Fact::InDarkness => self.light() == Light::Dark || me.is(Quality::InMagicalDarkness),
            Fact::NeedsLight => self.is_blinded_by_the_dark(user),
            Fact::Underwater => self.plan.space.is_underwater(),
            Fact::CanHide => self.can_hide(user),
            Fact::Hidden => me.is(Quality::Hidden),
        }
    }

    #[inline(never)]
    fn has_an_enemy_in_reach(self, seat: Seat) -> bool {
        self.reach(seat).on_foot(self, self.speed(seat)).intersects(self.state.field.up)
    }
}
