//! Gives each clause its meaning, in the light of those before it.

use super::context::Context;
use super::items::{Item, Parent};
use super::outcome::{Outcome, Sentence, Setting};
use crate::core::model::{
    Ability, Area, Check, Condition, Cost, Damage, Effect, Fact, Leech, Occasion, Roll, Row, Set, Summon, Summoned,
    Use, Whose,
};
use crate::dice::Formula;
use crate::library::import::reader::grammar::sentence::tells;
use crate::library::import::reader::grammar::tree::{
    Branch, Clause, Many, Moment, Node, Proviso, Subject, Whom, not, trigger,
};

impl Outcome {
    /// Fails with the index of the first clause that makes no sense here, and may then be left half changed.
    pub fn take(&mut self, nodes: &[Node], context: Context) -> Result<(), usize> {
        self.begin_sentence(nodes);
        for (at, node) in nodes.iter().enumerate() {
            let count = self.items.0.len();
            self.sentence.span = node.span.clone();
            self.clause(&node.clause, nodes, context).ok_or(at)?;
            if tells(&node.clause) && self.items.0.len() > count {
                self.sentence.last_clause = count;
            }
        }
        // "If X, it is subjected to the following effect" governs the next sentence.
        if nodes.iter().any(|node| tells(&node.clause)) {
            self.sentence.guards.clear();
        }
        Ok(())
    }

    fn begin_sentence(&mut self, nodes: &[Node]) {
        let count = self.items.0.len();
        let is_announced = nodes.iter().any(|node| matches!(node.clause, Clause::Save(_)));
        let before = std::mem::take(&mut self.sentence);
        self.parent = match before.outside_turn.unwrap_or(self.parent) {
            // Only its own sentence hangs on a bad failure.
            Parent::Botched(save) if !self.statuses_under(Parent::Botched(save)) => Parent::Failed(save),
            parent => parent,
        };
        self.sentence = Sentence {
            guards: if is_announced { before.guards } else { Vec::new() },
            first_item: count,
            last_clause: count,
            has_duration: nodes.iter().any(|node| matches!(node.clause, Clause::Until(_) | Clause::Meanwhile(_))),
            ..Sentence::default()
        };
    }

    fn clause(&mut self, clause: &Clause, sentence: &[Node], context: Context) -> Option<()> {
        let is_anchored = self.sentence.extended.is_some()
            || self.sentence.has_branched
            || self.items.0.len() > self.sentence.first_item;
        let may_be_about_the_gap = self.has_lost_the_thread && tells(clause) && !matches!(clause, Clause::Save(_));
        if may_be_about_the_gap && !is_anchored && self.sentence.guards.is_empty() {
            return None;
        }
        match clause {
            Clause::Scene(whom) => self.scene(whom)?,
            Clause::Costs(cost) => self.cost(cost, sentence)?,
            Clause::When(moment) => self.when(moment)?,
            Clause::EachTurn { on, is_mine } => self.each_turn(*on, *is_mine)?,
            Clause::Subject(Subject::Me) => self.sentence.is_about_me = Some(true),
            Clause::Subject(Subject::Pronoun) => {}
            Clause::Subject(Subject::Those(whom)) => self.those(whom)?,
            Clause::If(proviso) => self.provided(proviso),
            Clause::OnlyIf(proviso) => self.only_if(proviso)?,
            Clause::Otherwise => self.otherwise()?,
            Clause::Save(call) => self.save(*call)?,
            Clause::Branch(branch) => self.branch(*branch)?,
            Clause::Failed(state) => self.threat.contains(state).then(|| self.branch(Branch::FirstFailure))??,
            Clause::Relief(relief) => self.relief(relief)?,
            Clause::Damage(damage) => self.damage(damage),
            Clause::OtherDamage(parts, proviso) => self.other_damage(parts, proviso)?,
            Clause::Do(effect) => self.deed(effect),
            // Swallowing ends the grapple by itself.
            Clause::DoToTarget(Effect::Remove(_)) if self.items.swallowing().is_some() => {}
            Clause::DoToTarget(Effect::Use(step)) => self.strike(step, sentence)?,
            Clause::DoToTarget(effect) => _ = self.push(effect.clone(), false),
            Clause::FromDamage(effect) => self.follow_damage(effect)?,
            Clause::Answer(on, effect) => self.answer(*on, effect)?,
            Clause::Has(status) => self.has(status.clone())?,
            Clause::AsSpell(name) => self.as_spell(name, context)?,
            Clause::Summon { chance, one_of } => self.summon(*chance, one_of, context)?,
            Clause::While(hold) => self.extend(*hold)?,
            Clause::Until(endings) => self.until(endings)?,
            Clause::Meanwhile(endings) => self.sentence.meanwhile.extend_from_slice(endings),
            Clause::Repeat { on, is_once } => self.repeat(*on, *is_once)?,
            Clause::Ends => self.ends()?,
            Clause::Wakes => self.wakes()?,
            &Clause::Immune { once_it_ends, to_all_of_its_kind } => self.immune(once_it_ends, to_all_of_its_kind)?,
            Clause::Limit(limit) => self.limits.push(*limit),
            Clause::Retch { damage, dc } => self.retch(*damage, *dc, context)?,
            Clause::Caveat(text) => self.gaps.caveat(text),
            Clause::Nothing => {}
            Clause::Skipped => {
                self.gaps.leave_out(self.sentence.span.clone());
                self.sentence.has_skipped = true;
            }
            Clause::Unread => return None,
        }
        Some(())
    }

    pub fn scene(&mut self, whom: &Whom) -> Option<()> {
        self.is_opening().then_some(())?;
        if whom.place.is_stated() || whom.many.is_some() || !whom.proviso.checks().is_empty() || whom.moment.is_some() {
            self.aim_at(whom)?;
            self.sentence.is_about_me = Some(false);
        }
        Some(())
    }

    fn cost(&mut self, cost: &Cost, sentence: &[Node]) -> Option<()> {
        let is_time = matches!(cost, Cost::Action | Cost::Bonus | Cost::Reaction);
        let is_of_a_strike = sentence.iter().any(|node| matches!(node.clause, Clause::DoToTarget(Effect::Use(_))));
        let is_of_an_escape =
            sentence.iter().any(|node| matches!(node.clause, Clause::Until(_))) && *cost == Cost::Action;
        match self.sentence.first_item == 0 && self.setting != Setting::Hit {
            false if is_of_a_strike || is_of_an_escape => {}
            false if is_time => return None,
            _ => self.costs.push(cost.clone()),
        }
        Some(())
    }

    fn when(&mut self, moment: &Moment) -> Option<()> {
        let is_first_sentence = self.sentence.first_item == 0 && self.setting != Setting::Hit;
        (is_first_sentence && self.moment.is_none()).then_some(())?;
        // What an action says of later turns and deaths holds only once it is used.
        (self.setting == Setting::Trait || self.aim.is_none() && self.costs.is_empty()).then_some(())?;
        self.moment = Some(moment.clone());
        self.setting = Setting::Trait;
        if moment.on == Occasion::Hit {
            for item in self.items.0.iter_mut().filter(|item| item.parent == Parent::None) {
                if let Effect::Damage(damage) = &item.effect {
                    item.effect = Effect::AddDamage(damage.clone());
                }
            }
        }
        Some(())
    }

    fn each_turn(&mut self, on: Occasion, is_mine: bool) -> Option<()> {
        if !self.is_opening() {
            return self.during(on, is_mine);
        }
        let is_theirs = !is_mine && self.sentence.is_about_me == Some(false);
        let moment = if is_theirs {
            Moment::theirs(on, Whose::Enemy, Proviso::default())
        } else {
            Moment::mine(on, Proviso::default())
        };
        // Books list auras among the actions too, but there they have no limit and no other cost.
        (self.moment.is_none() && self.costs.is_empty()).then_some(())?;
        (self.moment, self.setting) = (Some(moment), Setting::Trait);
        Some(())
    }

    fn those(&mut self, whom: &Whom) -> Option<()> {
        self.sentence.is_about_me = Some(false);
        if self.is_opening() {
            return self.aim_at(whom);
        }
        if let Some(hold) = whom.hold
            && self.extend(hold).is_some()
        {
            return Some(());
        }
        let aimed = self.aim.as_ref();
        let is_someone_else = whom.place.is_stated() && aimed.is_none_or(|aim| aim.place != whom.place)
            || whom.is_friend
            || whom.moment.is_some()
            || matches!(whom.many, Some(Many::UpTo(_)));
        let is_of_a_lost_status = whom.hold.is_some() && (whom.proviso.target.is_empty() || self.has_lost_the_thread);
        (!is_someone_else && !is_of_a_lost_status).then_some(())?;
        let is_new = |check: &Check| aimed.is_none_or(|aim| !aim.proviso.target.contains(check));
        self.sentence.guards.extend(whom.proviso.checks().into_iter().filter(is_new));
        self.gaps.caveats(&whom.proviso.caveats);
        Some(())
    }

    fn aim_at(&mut self, whom: &Whom) -> Option<()> {
        let mut whom = whom.clone();
        match whom.moment.take() {
            Some(moment) if self.setting == Setting::Action && moment.by == Whose::Enemy && self.aim.is_some() => {
                self.gaps.caveat("It strikes once, as it is used, and does not linger.");
                whom.many = Some(Many::Each);
            }
            Some(moment) if self.moment.is_none() => (self.moment, self.setting) = (Some(moment), Setting::Trait),
            Some(_) => return None,
            None => {}
        }
        // "Each target" is each of those that were chosen.
        let mut known = self.aim.take().unwrap_or_default();
        // The first of two distances is how far off it happens, and the second how far it spreads from there.
        if let (Some(far), Some(near), None) = (known.place.within, whom.place.within, known.place.and(whom.place).area)
            && far > near
            && whom.many == Some(Many::Each)
        {
            known.place.area = Some(Area::Radius(near));
        }
        if matches!(known.many, Some(Many::UpTo(_))) && !whom.place.is_stated() && !whom.place.is_in_area {
            whom.many = None;
        }
        self.aim = Some(known.and(whom));
        Some(())
    }

    fn checks_of(&mut self, proviso: &Proviso) -> Vec<Check> {
        self.gaps.caveats(&proviso.caveats);
        self.counts_hits |= proviso.is_second_hit;
        let marked = proviso.is_second_hit.then(|| Check::TargetHolds(self.hit_marker()));
        proviso.checks().into_iter().chain(marked).collect()
    }

    fn provided(&mut self, proviso: &Proviso) {
        let is_before_an_aura = self.aim.is_some();
        if self.is_opening() && (!self.is_standing() || is_before_an_aura) && !proviso.is_second_hit {
            self.demands = std::mem::take(&mut self.demands).and(proviso.clone());
            return;
        }
        // A new condition on the target starts afresh from the hit.
        let is_fresh = !self.sentence.has_branched && self.items.0.len() == self.sentence.first_item;
        let is_after_a_drop = proviso.target.contains(&Check::Is(Fact::TargetDown));
        if is_fresh && (self.setting == Setting::Hit || is_after_a_drop) {
            self.parent = Parent::None;
        }
        let checks = self.checks_of(proviso);
        self.sentence.guards.extend(checks);
    }

    fn only_if(&mut self, proviso: &Proviso) -> Option<()> {
        let (checks, first) = (self.checks_of(proviso), self.sentence.last_clause);
        (first < self.items.0.len() && (checks.is_empty() || !self.is_plain_hit(first))).then_some(())?;
        self.items.0[first..].iter_mut().for_each(|item| item.guards.extend_from_slice(&checks));
        Some(())
    }

    fn otherwise(&mut self) -> Option<()> {
        let last = self.items.0.len().checked_sub(1).filter(|&last| !self.items.0[last].guards.is_empty())?;
        (self.parent, self.sentence.has_branched) = (Parent::Else(last), true);
        Some(())
    }

    fn deed(&mut self, effect: &Effect) {
        // "@ can then teleport" does not hang on the save before it.
        let is_afresh = !self.sentence.has_branched && self.items.0.len() == self.sentence.first_item;
        if is_afresh && self.sentence.is_about_me == Some(true) && matches!(effect, Effect::Teleport(_)) {
            self.parent = Parent::None;
        }
        self.push(effect.clone(), self.is_about_me());
    }

    fn damage(&mut self, damage: &Damage) {
        let is_added = self.occasion() == Some(Occasion::Hit) && self.parent == Parent::None;
        let effect = if is_added { Effect::AddDamage(damage.clone()) } else { Effect::Damage(damage.clone()) };
        self.push(effect, !is_added && self.is_about_me());
    }

    /// Each part takes the place of the damage of its own type.
    fn other_damage(&mut self, parts: &[Damage], proviso: &Proviso) -> Option<()> {
        let checks = self.checks_of(proviso);
        let fails = match checks.as_slice() {
            [] => return None,
            [one] => not(one.clone()),
            several => Check::Any(several.iter().cloned().map(not).collect()),
        };
        let count = self.items.0.len();
        for part in parts {
            let is_usual = |item: &Item| {
                matches!(&item.effect, Effect::Damage(it) if part.kind.is_none() || it.kind == part.kind)
                    && !item.guards.contains(&fails)
            };
            let usual = self.items.0[self.sentence.first_item..count].iter_mut().rfind(|item| is_usual(item))?;
            let Effect::Damage(Damage { kind, .. }) = usual.effect else { return None };
            let other = Item {
                effect: Effect::Damage(Damage { kind, ..part.clone() }),
                guards: [usual.guards.as_slice(), &checks].concat(),
                ..usual.clone()
            };
            usual.guards.push(fails.clone());
            self.items.0.push(other);
        }
        Some(())
    }

    fn follow_damage(&mut self, effect: &Effect) -> Option<()> {
        self.items.live().find(|(_, item)| matches!(item.effect, Effect::Damage(_)))?;
        let drained = self
            .items
            .live()
            .find_map(|(_, item)| if let Effect::Drain(it) = &item.effect { Some(it.types) } else { None });
        let effect = match (effect, drained) {
            (Effect::Leech(leech), Some(types)) if leech.types.is_empty() => {
                Effect::Leech(Leech { types, ..leech.clone() })
            }
            _ => effect.clone(),
        };
        // What follows from a save's damage follows from half of it too.
        let parents = match self.parent {
            Parent::Failed(save) | Parent::Passed(save) if self.items.save_mut(save)?.half => {
                vec![Parent::Passed(save), Parent::Failed(save)]
            }
            parent => vec![parent],
        };
        for parent in parents {
            self.parent = parent;
            self.push(effect.clone(), false);
        }
        Some(())
    }

    fn answer(&mut self, on: Occasion, effect: &Effect) -> Option<()> {
        let is_first = self.is_empty();
        let moment =
            self.moment.as_mut().filter(|it| is_first && matches!(it.on, Occasion::Damaged | Occasion::Attacked))?;
        moment.on = on;
        self.push(effect.clone(), false);
        Some(())
    }

    /// An attack that follows a hit is a trigger of its own, since it may have a cost of its own.
    fn strike(&mut self, step: &Use, sentence: &[Node]) -> Option<()> {
        let effect = Effect::Use(step.clone());
        if self.is_opening() {
            self.moment.as_ref()?;
            self.push(effect, false);
            return Some(());
        }
        let cause = match &self.moment {
            Some(moment) if moment.on == Occasion::Hit => moment.proviso.checks(),
            None if self.setting == Setting::Hit => vec![Check::Using(self.name.clone())],
            _ => return None,
        };
        let is_bonus = sentence.iter().any(|node| matches!(node.clause, Clause::Costs(Cost::Bonus)));
        // A failed save is known afterwards only by the fall that it brought.
        let is_fall =
            |item: &Item| matches!(&item.effect, Effect::Apply(it) if it.conditions.contains(Condition::Prone));
        let fallen = self.items.0[self.sentence.first_item..]
            .iter()
            .any(is_fall)
            .then(|| Check::TargetHas(Set::of([Condition::Prone])));
        let guards = Vec::from_iter(self.sentence.guards.iter().cloned().chain(fallen));
        (is_bonus && !guards.is_empty() && !self.counts_hits).then_some(())?;
        let follow_up = trigger(Occasion::AfterHit, [cause, guards].concat(), [effect]);
        self.companions.push(Ability { cost: vec![Cost::Bonus], when: Some(Vec::new()), ..follow_up });
        Some(())
    }

    fn summon(&mut self, chance: Option<u8>, kinds: &[(Formula, String)], context: Context) -> Option<()> {
        let known = |(count, name): &(Formula, String)| {
            let name = name.replace('@', &context.creature.name);
            let singular = name.strip_suffix("ve").map(|stem| format!("{stem}f"));
            let spellings = [Some(format!("{name}s")), singular, Some(name)];
            let creature = spellings.iter().flatten().find_map(|name| context.catalog.creature(name))?.name.clone();
            let count = (count.literal().ok()?.mean().round() as i32).into();
            Some(Summoned { creature, count, ac: None, hp: None })
        };
        let one_of = Vec::from_iter(kinds.iter().filter_map(known));
        (!one_of.is_empty()).then_some(())?;
        if one_of.len() < kinds.len() {
            self.gaps.caveat("It summons only the creatures that Augury comes with.");
        }
        if kinds.len() > 1 || kinds.iter().any(|(count, _)| count.text().contains('d')) {
            self.gaps.caveat("The kind that comes is picked at random, and their number is the average.");
        }
        let mut effect = Effect::Summon(Summon { one_of, then: Vec::new() });
        if let Some(up_to) = chance {
            effect = Effect::Roll(Roll { die: 100, table: vec![Row { up_to, effects: vec![effect] }] });
        }
        self.push(effect, true);
        Some(())
    }
}
