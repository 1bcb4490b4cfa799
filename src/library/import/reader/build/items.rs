//! Effects in the order in which they were read, each with what it hangs on. They are nested only at the end.

use super::reading::Gaps;
use crate::core::model::{
    Ability, Check, Condition, Effect, Fact, Modifier, Occasion, Quality, Save, Set, Status, Tag, Target, Until, Who,
};
use crate::library::import::reader::grammar::tree::{GRAPPLED, SWALLOWED, trigger};
use crate::library::import::reader::words::Span;

/// Indices are of other items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Parent {
    #[default]
    None,
    Failed(usize),
    Passed(usize),
    /// Failed by 5 or more.
    Botched(usize),
    /// That item's guards do not hold.
    Else(usize),
    /// The holder of that status meets this occasion.
    During(usize, Occasion),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub parent: Parent,
    pub guards: Vec<Check>,
    pub is_on_me: bool,
    pub effect: Effect,
    pub span: Span,
    /// It has been taken back, since words that bear on it were not understood.
    pub is_withdrawn: bool,
}

#[derive(Clone, Default)]
pub struct Items(pub Vec<Item>);

impl Items {
    pub fn status(&self, at: usize) -> Option<&Status> {
        let Effect::Apply(status) = &self.0.get(at)?.effect else { return None };
        Some(status)
    }

    pub fn status_mut(&mut self, at: usize) -> Option<&mut Status> {
        let Effect::Apply(status) = &mut self.0.get_mut(at)?.effect else { return None };
        Some(status)
    }

    pub fn save_mut(&mut self, at: usize) -> Option<&mut Save> {
        let Effect::Save(save) = &mut self.0.get_mut(at)?.effect else { return None };
        Some(save)
    }

    pub fn live(&self) -> impl DoubleEndedIterator<Item = (usize, &Item)> {
        self.0.iter().enumerate().filter(|(_, item)| !item.is_withdrawn)
    }

    /// The item that puts a creature inside.
    pub fn swallowing(&self) -> Option<usize> {
        self.live().map(|(at, _)| at).find(|&at| self.status(at).is_some_and(|it| it.name == SWALLOWED))
    }

    /// With `is_on_me`, the effects are for an ability that targets its user.
    pub fn effects(&self, parent: Parent, is_on_me: bool, gaps: &mut Gaps) -> Vec<Effect> {
        let mut effects: Vec<Effect> = Vec::new();
        for (at, item) in self.live().filter(|(_, item)| item.parent == parent) {
            let Some(mut effect) = self.effect(at, gaps) else {
                gaps.leave_out(item.span.clone());
                continue;
            };
            // What a critical hit adds is not doubled by it.
            if let Effect::Damage(damage) = &mut effect {
                damage.flat |= item.guards.contains(&Check::Is(Fact::Critical));
            }
            let is_swallowed = matches!(&effect, Effect::Apply(status) if status.name == SWALLOWED);
            if item.is_on_me && !is_on_me {
                effect = Effect::Myself(vec![effect]);
            }
            let otherwise = self.effects(Parent::Else(at), is_on_me, gaps);
            // Damage stays apart, so that it lands with the rest of the blow.
            let is_damage = |effect: &Effect| matches!(effect, Effect::Damage(_));
            let is_harm = is_damage(&effect);
            let steps = is_swallowed.then(|| Effect::Remove(GRAPPLED.to_owned())).into_iter().chain([effect]);
            match effects.last_mut() {
                _ if item.guards.is_empty() => effects.extend(steps),
                Some(Effect::If { checks, then, otherwise: none })
                    if *checks == item.guards && none.is_empty() && then.iter().any(is_damage) == is_harm =>
                {
                    then.extend(steps);
                    *none = otherwise;
                }
                _ => effects.push(Effect::If { checks: item.guards.clone(), then: steps.collect(), otherwise }),
            }
        }
        effects
    }

    /// `None` for a save or a status of which nothing was understood.
    fn effect(&self, at: usize, gaps: &mut Gaps) -> Option<Effect> {
        let Item { effect, is_on_me, .. } = &self.0[at];
        match effect {
            Effect::Save(save) => {
                let mut branch = |parent| self.effects(parent, false, gaps);
                let (fail, botch) = (branch(Parent::Failed(at)), branch(Parent::Botched(at)));
                let success = branch(Parent::Passed(at));
                let is_a_way_out =
                    success.contains(&Effect::End) || self.0.get(at + 1).is_some_and(|next| next.effect == Effect::End);
                let save = Save { fail, botch, success, ..save.clone() };
                (!save.fail.is_empty() || !save.botch.is_empty() || is_a_way_out).then_some(Effect::Save(save))
            }
            Effect::Apply(status) => Some(Effect::Apply(Box::new(self.whole_status(at, status, *is_on_me, gaps)?))),
            other => Some(other.clone()),
        }
    }

    fn whole_status(&self, at: usize, status: &Status, is_on_me: bool, gaps: &mut Gaps) -> Option<Status> {
        let mut status = simplified(status.clone());
        let mut can_end = !status.until.is_empty() || status.only_while.is_some();
        for on in [Occasion::TurnStart, Occasion::TurnEnd, Occasion::Damaged] {
            let effects = self.effects(Parent::During(at, on), is_on_me, gaps);
            can_end |= effects.iter().any(|it| matches!(it, Effect::Save(save) if save.success.contains(&Effect::End)));
            match effects.as_slice() {
                [] => {}
                [Effect::Save(save)] if on == Occasion::TurnEnd && self.only_repeats(at, save) => {
                    status.until.push(Until::SaveEnds)
                }
                _ => status.grants.push(Ability { target: myself(), ..trigger(on, [], effects) }),
            }
        }
        let ends_it = |grant: &Ability| grant.effects.contains(&Effect::End);
        let only_a_way_out = |grant: &Ability| match grant.effects.as_slice() {
            [Effect::Save(save), ..] => save.fail.is_empty(),
            effects => effects == [Effect::End],
        };
        let is_marker = status.name.starts_with("Immune to ");
        if status.conditions.is_empty()
            && status.modifiers.is_empty()
            && status.grants.iter().all(only_a_way_out)
            && !is_marker
        {
            return None;
        }
        if status.conditions.contains(Condition::Grappled) {
            status.name = GRAPPLED.to_owned();
            if !status.until.iter().any(|until| matches!(until, Until::Escape(_))) {
                gaps.caveat("No escape DC is given, so it is 10 plus its Strength modifier.");
                status.until.push(Until::Escape("10+str".parse().ok()?));
            }
            status.until.extend([Until::SourceIncapacitated, Until::HolderDrops]);
            can_end = true;
        }
        // The prone stand up and the petrified are out of the fight, so neither needs an ending.
        let is_final = (status.conditions - Set::of([Condition::Prone, Condition::Petrified])).is_empty()
            && status.modifiers.is_empty()
            && status.grants.is_empty();
        if !can_end && !is_final && !status.grants.iter().any(ends_it) {
            gaps.caveat("What it brings lasts for the whole fight.");
        }
        Some(status)
    }

    /// Whether this is the save that brought the status, with nothing to it but a way out.
    fn only_repeats(&self, status: usize, repeat: &Save) -> bool {
        let (Parent::Failed(first) | Parent::Botched(first)) = self.0[status].parent else { return false };
        let is_same = matches!(&self.0[first].effect, Effect::Save(it) if (it.of, &it.dc) == (repeat.of, &repeat.dc));
        is_same && repeat.fail.is_empty() && repeat.success == [Effect::End]
    }
}

/// Puts the engine's own modifiers in place of triggers that say the same, since the AI can weigh those.
pub fn simplified(mut status: Status) -> Status {
    let as_modifier = |grant: &Ability| {
        Some(match (grant.on?, grant.requires.as_slice(), grant.effects.as_slice()) {
            (Occasion::Attack, [], [Effect::Advantage]) => Modifier::Is(Quality::AttacksWithAdvantage),
            (Occasion::Attack, [], [Effect::Disadvantage]) => Modifier::Is(Quality::AttacksWithDisadvantage),
            (Occasion::Attacked, [], [Effect::Advantage]) => Modifier::Is(Quality::AttackedWithAdvantage),
            (Occasion::Attacked, [], [Effect::Disadvantage]) => Modifier::Is(Quality::AttackedWithDisadvantage),
            (Occasion::Save, [], [Effect::Advantage]) => Modifier::SaveAdvantage(Set::all()),
            (Occasion::Save, [Check::SaveOf(scores)], [Effect::Advantage]) => Modifier::SaveAdvantage(*scores),
            (Occasion::Save, [Check::Tags(tags)], [Effect::Advantage]) if *tags == Set::of([Tag::Magical]) => {
                Modifier::Is(Quality::MagicResistant)
            }
            _ => return None,
        })
    };
    status.modifiers.extend(status.grants.iter().filter_map(as_modifier));
    status.grants.retain(|grant| as_modifier(grant).is_none());
    status.modifiers.dedup();
    status
}

pub fn myself() -> Target {
    Target { who: Who::Me, ..Target::default() }
}
