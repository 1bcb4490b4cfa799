//! Makes an action, a trigger or a standing trait of an [`Outcome`].

use super::items::{Parent, myself, simplified};
use super::outcome::{Outcome, Setting};
use super::reading::{Gaps, Reading};
use crate::core::model::{
    Ability, Area, Check, Condition, Cost, Effect, Fact, Modifier, Occasion, Quality, Section, Set, Status, Tag,
    Target, Until, Who, Whose, limits,
};
use crate::library::import::reader::grammar::tree::{GRAPPLED, Limit, Many, SWALLOWED, Whom, apply, not, trigger};
use crate::library::import::reader::words::phrase;

/// Up to this many feet, "around it" is read as "engaged with it".
const CLOSE: u16 = 10;
const ENGAGED: &str = "It affects the enemies that are engaged with it.";
pub const AREA: &str = "It catches a number of enemies that fits its size, and no allies.";

impl Outcome {
    /// Adds what it comes to. If that is nothing that can be played, its words are left out.
    pub fn finish(self, reading: &mut Reading) {
        let spans = Vec::from_iter(self.items.0.iter().map(|item| item.span.clone()));
        let fallback = self.gaps.clone();
        let is_played = match self.is_standing() && reading.passage.section() != Section::Reactions {
            true => self.add_standing(reading),
            false => self.add_piece(reading),
        };
        if is_played.is_none() {
            reading.gaps.absorb(fallback.without_caveats());
            spans.into_iter().for_each(|span| reading.gaps.leave_out(span));
        }
    }

    fn add_piece(self, reading: &mut Reading) -> Option<()> {
        let is_reaction = reading.passage.section() == Section::Reactions || self.costs.contains(&Cost::Reaction);
        let takes_time = self.costs.iter().any(|cost| matches!(cost, Cost::Action | Cost::Bonus));
        (self.moment.is_some() || !is_reaction && (self.setting == Setting::Action || takes_time)).then_some(())?;
        // These are taken at a set time, and answer nothing.
        let is_timed = matches!(reading.passage.section(), Section::LegendaryActions | Section::LairActions);
        (self.moment.is_none() || !is_timed).then_some(())?;
        let companions = self.companions.clone();
        // What is told afterwards, such as how it is cured, does not make it magical.
        let told = self.items.live().map(|(_, item)| item.span.end).max().unwrap_or_default();
        let (mut piece, gaps) = self.piece()?;
        let is_magic = reading.passage.text[..told].contains("magically")
            || reading.passage.words().mention(phrase!("against this magic"));
        piece.tags.set(Tag::Magical, is_magic);
        reading.gaps.absorb(gaps);
        reading.add(piece);
        reading.pieces.extend(companions);
        Some(())
    }

    /// `None` if it does nothing, or never said to whom.
    pub fn piece(mut self) -> Option<(Ability, Gaps)> {
        // In an event, a guard may be about the other creature, who must then stay the target.
        let has_no_other = self
            .moment
            .as_ref()
            .is_none_or(|it| it.by == Whose::Me && matches!(it.on, Occasion::TurnStart | Occasion::TurnEnd));
        let is_for_me = self.items.live().all(|(_, item)| item.is_on_me && (item.guards.is_empty() || has_no_other));
        let effects = self.effects(is_for_me);
        (!effects.iter().all(|effect| matches!(effect, Effect::Remove(_)))).then_some(())?;
        let mut piece = Ability { effects, cost: self.costs.clone(), ..Ability::default() };
        let aim = self.aim.take().unwrap_or_default();
        // Nothing is done only to hurt oneself, and what was aimed at others was not meant for its user.
        let only_hurts = piece.effects.iter().all(|effect| matches!(effect, Effect::Damage(_)));
        (!is_for_me || self.moment.is_some() || !only_hurts && !aim.place.is_stated()).then_some(())?;
        let proviso = self.demands.clone().and(aim.proviso.clone());
        self.gaps.caveats(&proviso.caveats);
        piece.requires = proviso.own;
        let mut filter = proviso.target;
        filter.extend(self.not_yet_immune.clone());
        self.restrict(&mut piece.requires, &mut filter);
        if let Some(moment) = self.moment.clone() {
            (piece.on, piece.by) = (Some(moment.on), moment.by);
            piece.requires.splice(0..0, moment.proviso.checks());
            self.gaps.caveats(&moment.proviso.caveats);
            let strikes = piece.effects.iter().any(|effect| matches!(effect, Effect::Use(_)));
            let helps_me = self.items.live().any(|(_, item)| item.is_on_me);
            // The dead do nothing more for themselves.
            (moment.on != Occasion::Dropped || !strikes && !helps_me).then_some(())?;
            piece.when = strikes.then(Vec::new);
            let is_own_turn = matches!(moment.on, Occasion::TurnStart | Occasion::TurnEnd) && moment.by == Whose::Me;
            piece.requires.extend(is_own_turn.then_some(Check::Is(Fact::AboveZero)));
            let is_of_the_event = moment.by == Whose::Enemy
                || !aim.place.is_stated()
                || !moment.is_about_me && aim.many != Some(Many::Each);
            if is_of_the_event && (!is_own_turn || is_for_me) {
                piece.requires.extend(filter);
                piece.requires.extend(self.nearness(&aim, moment.by)?);
                piece.target = if is_for_me { myself() } else { Target::default() };
                // An attack after a kill needs someone else to go to.
                piece.target.another = strikes && piece.requires.contains(&Check::Is(Fact::TargetDown));
                piece.target.who = if piece.target.another { Who::Enemy } else { piece.target.who };
                return Some((piece, self.gaps));
            }
        }
        piece.target = if is_for_me { myself() } else { Target { filter, ..self.target(&aim, &piece.effects)? } };
        let Target { who, area, count, .. } = &piece.target;
        let is_for_several = *who == Who::Engaged || area.is_some() || count.is_some();
        if is_for_several && piece.effects.iter().any(|effect| matches!(effect, Effect::Myself(_))) {
            self.gaps.caveat("What it does for itself comes once for each creature that it catches.");
        }
        Some((piece, self.gaps))
    }

    pub fn effects(&mut self, is_for_me: bool) -> Vec<Effect> {
        let grapple = self
            .items
            .live()
            .find(|&(at, _)| self.items.status(at).is_some_and(|it| it.conditions.contains(Condition::Grappled)));
        let grapple = grapple.filter(|_| self.limits.contains(&Limit::HoldsOne)).map(|(at, _)| (at, GRAPPLED));
        if let Some((at, name)) = self.swallowing_one().map(|at| (at, SWALLOWED)).or(grapple) {
            self.items.0[at].guards.push(not(Check::AnyoneHolds(name.to_owned())));
        }
        let mut effects = self.items.effects(Parent::None, is_for_me, &mut self.gaps);
        if self.counts_hits && !effects.is_empty() {
            effects.push(apply(Status {
                name: self.hit_marker(),
                until: vec![Until::ThisTurnEnd],
                ..Status::default()
            }));
        }
        effects
    }

    /// The item that swallows, if there is room for only one creature.
    fn swallowing_one(&self) -> Option<usize> {
        self.items
            .swallowing()
            .filter(|_| self.limits.iter().any(|it| matches!(it, Limit::HoldsOne | Limit::SwallowsOne)))
    }

    /// Adds the limits that come of holding someone.
    pub fn restrict(&self, requires: &mut Vec<Check>, filter: &mut Vec<Check>) {
        if self.limits.contains(&Limit::OnlyTheHeld) && !self.limits.contains(&Limit::HoldsSeveral) {
            filter.push(Check::Any(vec![
                not(Check::AnyoneHolds(GRAPPLED.to_owned())),
                Check::TargetHolds(GRAPPLED.to_owned()),
            ]));
        }
        if self.swallowing_one().is_some() && self.setting == Setting::Action {
            requires.push(not(Check::AnyoneHolds(SWALLOWED.to_owned())));
        }
    }

    /// The check that stands for the size of an aura.
    fn nearness(&mut self, aim: &Whom, by: Whose) -> Option<Option<Check>> {
        let radius = match aim.place.area {
            Some(Area::Radius(feet)) => Some(feet),
            Some(_) => return None,
            None => aim.place.within,
        };
        match radius {
            None if aim.proviso.target.contains(&Check::TargetHolds(GRAPPLED.to_owned())) => Some(None),
            None if by == Whose::Enemy || aim.place.is_in_area => None,
            None => Some(None),
            Some(..=CLOSE) => {
                self.gaps.caveat(ENGAGED);
                Some(Some(Check::Is(Fact::EngagedWithTarget)))
            }
            Some(_) => {
                self.gaps.caveat("It affects every enemy, however far.");
                Some(None)
            }
        }
    }

    pub fn target(&mut self, aim: &Whom, effects: &[Effect]) -> Option<Target> {
        let Whom { place, many, .. } = *aim;
        let count = if let Some(Many::UpTo(count @ 2..)) = many { Some(i32::from(count).into()) } else { None };
        if aim.is_friend || effects.iter().all(is_a_boon) {
            self.gaps.caveat(if place.is_stated() { "Allies are always in reach." } else { "" });
            let everyone = (many == Some(Many::Each)).then(|| (limits::ATTACKS_A_TURN as i32).into());
            return Some(Target { who: Who::Ally, count: count.or(everyone), ..Target::default() });
        }
        let grappled = [Check::TargetHolds(GRAPPLED.to_owned()), Check::TargetHas(Set::of([Condition::Grappled]))];
        let is_held = grappled.iter().any(|check| aim.proviso.target.contains(check));
        let is_dying_act = self.occasion() == Some(Occasion::Dropped);
        let is_for_all = many == Some(Many::Each) || is_dying_act;
        (place.is_stated() || !place.is_in_area && (is_held || many.is_some() && !is_for_all)).then_some(())?;
        let around_me = match place.area {
            Some(Area::Radius(feet)) if place.is_around_me => Some(feet),
            None if is_for_all => Some(place.within.unwrap_or_default()),
            _ => None,
        };
        // The dead are engaged with nobody.
        if around_me.is_some_and(|feet| feet <= CLOSE) && !is_dying_act {
            self.gaps.caveat(if is_held { "" } else { ENGAGED });
            return Some(Target { who: Who::Engaged, ..Target::default() });
        }
        let area = around_me.map(Area::Radius).or(place.area);
        let range = place.within.filter(|&feet| feet > 5 && around_me.is_none());
        if area.is_some() {
            self.gaps.caveat(AREA);
        } else if !place.is_stated() && !is_held {
            self.gaps.caveat("No range is given, so it is used in melee.");
        }
        Some(Target { who: Who::Enemy, range, area, count: count.filter(|_| area.is_none()), ..Target::default() })
    }

    /// "While in sunlight, @ has disadvantage on attack rolls".
    fn add_standing(mut self, reading: &mut Reading) -> Option<()> {
        let (mut modifiers, mut pieces) = (Vec::new(), Vec::new());
        for (at, item) in self.items.0.iter().enumerate() {
            let status =
                self.items.status(at).filter(|it| it.until.is_empty() && it.name.is_empty() && item.is_on_me)?;
            (item.parent == Parent::None && !item.is_withdrawn).then_some(())?;
            let mut status = status.clone();
            for grant in &mut status.grants {
                grant.requires.extend_from_slice(&item.guards);
                grant.quiet = false;
                (!grant.effects.contains(&Effect::End)).then_some(())?;
            }
            (item.guards.is_empty() || status.modifiers.is_empty()).then_some(())?;
            if !status.conditions.is_empty() {
                (status.conditions == Set::of([Condition::Invisible])).then_some(())?;
                if !item.guards.is_empty() {
                    self.gaps.caveat("Whether it is invisible is settled as the fight begins.");
                }
                let unseen = apply(Status { conditions: status.conditions, ..Status::default() });
                pieces
                    .push(Ability { target: myself(), ..trigger(Occasion::FightStart, item.guards.clone(), [unseen]) });
            }
            let status = simplified(status);
            modifiers.extend(status.modifiers);
            pieces.extend(status.grants);
        }
        // "Three times a day it has advantage" is a choice, which a standing trait cannot make.
        (!reading.passage.title.is_limited() || pieces.is_empty() && modifiers.is_empty()).then_some(())?;
        reading.gaps.absorb(self.gaps);
        reading.modifiers.extend(modifiers);
        reading.pieces.extend(pieces);
        Some(())
    }
}

/// Whether it is something that a creature would give only to its friends.
fn is_a_boon(effect: &Effect) -> bool {
    let helps = |modifier: &Modifier| match modifier {
        Modifier::Ac(bonus) => bonus.literal().is_ok_and(|bonus| bonus.mean() > 0.0),
        Modifier::Speed(feet) => *feet > 0,
        Modifier::Is(quality) => {
            matches!(
                quality,
                Quality::AttacksWithAdvantage | Quality::AttackedWithDisadvantage | Quality::MagicResistant
            )
        }
        Modifier::Vulnerable(_) | Modifier::LosesDefences(_) => false,
        _ => true,
    };
    let gives_an_edge = |grant: &Ability| match grant.effects.first() {
        Some(Effect::Advantage) => grant.on != Some(Occasion::Attacked),
        Some(Effect::Disadvantage) => grant.on == Some(Occasion::Attacked),
        Some(Effect::Adjust(bonus)) => bonus.literal().is_ok_and(|bonus| bonus.mean() > 0.0),
        other => other == Some(&Effect::End),
    };
    match effect {
        Effect::Heal(_) | Effect::TempHp(_) | Effect::Cure(_) | Effect::Stabilize => true,
        Effect::Apply(status) => {
            (status.conditions - Set::of([Condition::Invisible])).is_empty()
                && status.modifiers.iter().all(helps)
                && status.grants.iter().all(gives_an_edge)
        }
        _ => false,
    }
}
