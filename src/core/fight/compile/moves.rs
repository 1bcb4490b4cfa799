//! Compiles abilities into moves: one for each slot level and variant.

use super::origin::Origin;
use super::profile::{Cause, Scope};
use crate::core::fight::{
    Castings, CompiledFilter, Economy, Ending, Move, MoveId, Moveset, Op, Refill, SaveOp, Spend, Standing, Targeting,
    Test, Trigger, space,
};
use crate::core::model::{
    Ability, Area, Change, Check, Cost, Fact, Occasion, Payment, Rest, Set, Tactic, Tag, Target, Variant, Who, Whose,
    is_named, limits, loose_name, slot_name,
};

impl Scope<'_, '_> {
    /// Adds an ability and its parts to a creature or a status.
    pub fn add<'n>(
        &mut self,
        ability: &'n Ability,
        mut origin: Origin<'n>,
        moveset: &mut Moveset,
        standing: &mut Standing,
    ) -> Result<(), Cause> {
        if !ability.name.is_empty() {
            origin.name = &ability.name;
        }
        origin.is_magic |= origin.spell.is_some();
        self.add_modifiers(&ability.modifiers, standing)?;
        if !ability.effects.is_empty() {
            match ability.on {
                None => self.add_action(ability, origin, moveset)?,
                Some(on) => {
                    if let Some(castings) = self.castings(ability, origin, None)? {
                        let occasion = |applies: bool| applies.then_some(on).into_iter().collect();
                        standing.hears |= occasion(matches!(ability.by, Whose::Me | Whose::MeOrAlly));
                        standing.overhears |= occasion(matches!(ability.by, Whose::Ally | Whose::MeOrAlly));
                        standing.spies |= occasion(ability.by == Whose::Enemy);
                        moveset.add_trigger(Trigger::new(on, ability.by, castings, &self.builder.tables));
                    }
                }
            }
        }
        ability.casts.iter().try_for_each(|cast| self.add_cast(cast, (ability, origin), moveset, standing))?;
        ability.parts.iter().try_for_each(|part| self.add(part, origin, moveset, standing))
    }

    fn add_action(&mut self, ability: &Ability, origin: Origin, moveset: &mut Moveset) -> Result<(), Cause> {
        // A Multiattack that came earlier has compiled the attacks that it names.
        let key = loose_name(origin.name);
        let is_first_of_name = self.own_action(&key).is_some_and(|own| std::ptr::eq(own, ability));
        let castings =
            if is_first_of_name { self.action_named(origin.name)? } else { self.castings(ability, origin, None)? };
        if origin.spell.is_some() {
            self.actions.entry(key).or_insert_with(|| castings.clone());
            for (name, variant) in self.variants.clone() {
                moveset.actions.extend(self.castings(ability, origin, Some((name, variant)))?);
            }
        }
        moveset.actions.extend(castings);
        Ok(())
    }

    pub fn action_named(&mut self, name: &str) -> Result<Option<Castings>, Cause> {
        let key = loose_name(name);
        let own = self.own_action(&key);
        let key = if own.is_some() { format!("own {key}") } else { key };
        match (self.actions.get(&key), own) {
            (Some(None), Some(_)) => Err(format!("\"{name}\" uses itself")),
            (Some(castings), _) => Ok(castings.clone().filter(|castings| !castings.is_empty())),
            (None, None) if self.casts_unplayed(name) => Ok(None),
            (None, None) => Err(format!("there is no action named \"{name}\"")),
            (None, Some(ability)) if !ability.is_played() || ability.effects.is_empty() => Ok(None),
            (None, Some(ability)) => {
                self.actions.insert(key.clone(), None);
                let castings = self.deeper(|scope| scope.castings(ability, Origin::named(&ability.name), None))?;
                self.actions.insert(key, Some(castings.clone().unwrap_or_default()));
                Ok(castings)
            }
        }
    }

    /// `None` if the creature could never use it.
    fn castings(
        &mut self,
        ability: &Ability,
        origin: Origin,
        variant: Option<(&str, &Variant)>,
    ) -> Result<Option<Castings>, Cause> {
        let mut castings = Vec::new();
        for slot in self.slot_levels(ability, &origin) {
            if let Some(level) = slot.or(origin.spell.map(|(level, _)| level)) {
                self.variables.set("slot", level.into());
            }
            if self.tests(&ability.requires)?.iter().any(|test| matches!(test, Test::Always(false))) {
                continue;
            }
            if let Some((_, variant)) = variant
                && !self.fits(variant, ability)?
            {
                continue;
            }
            let compiled = self.compile_move(ability, origin, slot, variant)?;
            castings.push(self.push_move(compiled)?);
        }
        Ok((!castings.is_empty()).then(|| castings.into()))
    }

    pub fn push_move(&mut self, compiled: Move) -> Result<MoveId, Cause> {
        let moves = &mut self.builder.tables.moves;
        if moves.len() - self.first_move >= limits::MOVES {
            return Err("the creature has more than 2,000 actions and triggers".into());
        }
        debug_assert_eq!(compiled.id.index(), moves.len());
        Ok(moves.push_mut(compiled).id)
    }

    pub fn compile_move(
        &mut self,
        ability: &Ability,
        origin: Origin,
        slot: Option<u8>,
        variant: Option<(&str, &Variant)>,
    ) -> Result<Move, Cause> {
        let spell_level = origin.spell.map(|(level, _)| slot.unwrap_or(level));
        let origin = Origin { level: spell_level.or(origin.level), ..origin };
        let costs = ability.cost.iter().chain(variant.iter().flat_map(|(_, variant)| &variant.cost));
        let (mut economy, mut spends) = self.costs(costs, origin, slot)?;
        if economy == Economy::Free && ability.on.is_none() && !ability.cost.contains(&Cost::OncePerTurn) {
            spends.push(self.once_per_turn(origin.name));
        }
        if ability.tags.contains(Tag::Potion) && self.builder.procedure.potions_take_a_bonus_action {
            economy = Economy::Bonus;
        }
        let mut aim = self.aim(&ability.target)?;
        match variant.map(|(_, variant)| variant.change) {
            Some(Change::BonusAction) => economy = Economy::Bonus,
            Some(Change::SecondTarget) => aim.count = 2,
            Some(Change::OneMoreTarget) => aim.count = aim.count.saturating_add(1),
            None => {}
        }
        let ops = self.ops(&ability.effects, origin)?;
        let breadth = 1 + self.breadth_of(&ops);
        if breadth > limits::MOVES {
            return Err("it leads to more than 2,000 other actions".into());
        }
        if self.attacks_in(&ops) * u32::from(aim.shots) > limits::ATTACKS_A_TURN {
            return Err("it makes more than 100 attacks".into());
        }
        let spends_something = spends.iter().any(|spend| matches!(spend, Spend::Points(..)));
        let has_a_say = ability.on.is_none()
            || ability.optional
            || ability.when.is_some()
            || spends_something
            || economy != Economy::Free;
        let rule = match origin.tactic {
            Tactic::When(checks) if has_a_say => Some(checks),
            Tactic::Weighed => None,
            _ => ability.when.as_ref(),
        };
        let mut damage_types = Set::EMPTY;
        Op::walk(&ops, &mut |op| damage_types |= op.harms().iter().filter_map(|harm| harm.kind).collect());
        let is_plain = |op: &Op| {
            matches!(op, Op::Use(_))
                || matches!(op, Op::Attack(attack) if attack.riders.is_empty() && attack.on_a_miss.is_empty())
        };
        let tags = self.tags(ability, origin, &aim, &ops);
        let needs_concentration = !origin.is_granted && self.starts_concentration(&ops);
        let is_for_one =
            aim.spread.is_none() && (aim.count, aim.shots) == (1, 1) && !matches!(aim.who, Who::Engaged | Who::Summons);
        let can_be_warded = tags.contains(Tag::Spell) && !ops.iter().all(|op| matches!(op, Op::Tweak(_)));
        Ok(Move {
            id: MoveId::new(self.builder.tables.moves.len()),
            is_free: spends.is_empty() && origin.spell.is_none(),
            is_granted: origin.is_granted,
            is_direct: is_for_one && origin.spell.is_none() && !needs_concentration && !can_be_warded,
            name: self.builder.name(origin.name),
            variant: variant.map(|(name, _)| self.builder.name(name)),
            on: ability.on,
            economy,
            spell_level,
            takes_a_slot: slot.is_some() && spell_level.is_some(),
            school: origin.school,
            needs_concentration,
            tags,
            damage_types,
            requires: self.tests(&ability.requires)?,
            rule: rule.map(|checks| self.tests(checks)).transpose()?,
            optional: has_a_say,
            can_wait: can_wait(ability.on, &ops),
            worth: ability.worth.as_ref().map(|worth| self.amount(worth).map(|amount| amount.mean())).transpose()?,
            routine: ability.quiet
                || economy == Economy::Action
                    && spends.is_empty()
                    && !origin.is_magic
                    && !ability.tags.contains(Tag::Improvised)
                    && ops.iter().all(is_plain),
            spends: spends.into(),
            breadth,
            aim,
            ops,
        })
    }

    fn costs<'c>(
        &mut self,
        costs: impl Iterator<Item = &'c Cost>,
        origin: Origin,
        slot: Option<u8>,
    ) -> Result<(Economy, Vec<Spend>), Cause> {
        let (mut economy, mut spends) = (Economy::Free, Vec::new());
        if let Some((_, Payment::PerDay(uses))) = origin.spell {
            spends.push(Spend::Points(self.pool(origin.name, uses.into(), Refill::After(Rest::LongRest)), 1));
        }
        if let Some(level) = slot {
            spends.push(Spend::Points(self.known_pool(&slot_name(level))?, 1));
        }
        for cost in costs {
            let own_pool = |scope: &mut Self, size, refill| {
                Spend::Points(scope.pool(origin.payer.unwrap_or(origin.name), size, refill), 1)
            };
            match cost {
                Cost::Action => economy = Economy::Action,
                Cost::Bonus => economy = Economy::Bonus,
                Cost::Reaction => economy = Economy::Reaction,
                Cost::Lair => economy = Economy::Lair,
                Cost::Legendary(points) => {
                    economy = Economy::Legendary;
                    let uses = self.creature.legendary_actions.saturating_add(self.creature.lair_uses);
                    let pool = self.pool("Legendary actions", uses.into(), Refill::EachRound);
                    spends.push(Spend::Points(pool, (*points).max(1).into()));
                }
                Cost::Slot | Cost::SlotUpTo(_) => {}
                Cost::Pool { name, amount } => {
                    // Metamagic may draw on the pool that pays for the spell.
                    let (pool, points) = (self.known_pool(name)?, self.uses(amount)?);
                    match spends.iter_mut().find(|spend| spend.pool() == pool) {
                        Some(Spend::Points(_, earlier)) => *earlier = earlier.saturating_add(points),
                        _ => spends.push(Spend::Points(pool, points)),
                    }
                }
                Cost::Recharge(face) => {
                    let refill = Refill::Roll { sides: 6, at_least: (*face).into() };
                    spends.push(Spend::Points(self.pool(origin.whole, 1, refill), 1));
                }
                Cost::RechargeChance(chance) => {
                    let at_least = 101 - (chance.clamp(0.0, 1.0) * 100.0).round() as u32;
                    spends.push(own_pool(self, 1, Refill::Roll { sides: 100, at_least }));
                }
                Cost::PerDay(uses) => spends.push(own_pool(self, self.uses(uses)?, Refill::After(Rest::LongRest))),
                Cost::PerRest(uses) => spends.push(own_pool(self, self.uses(uses)?, Refill::After(Rest::ShortRest))),
                Cost::OncePerTurn => spends.push(self.once_per_turn(origin.name)),
                Cost::OncePerRound => {
                    let name = format!("{} (each round)", origin.payer.unwrap_or(origin.name));
                    spends.push(Spend::Points(self.pool(&name, 1, Refill::NextTurn), 1));
                }
            }
        }
        // What a move costs is read from its first spend.
        spends.sort_by_key(|spend| self.builder.tables[spend.pool()].refill == Refill::NextTurn);
        let mut pools: Vec<_> = spends.iter().map(Spend::pool).collect();
        pools.sort();
        if pools.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err("it is limited twice in the same way".into());
        }
        Ok((economy, spends))
    }

    fn once_per_turn(&mut self, name: &str) -> Spend {
        Spend::OncePerTurn(self.pool(name, u16::MAX, Refill::EachTurn))
    }

    pub fn aim(&mut self, target: &Target) -> Result<Targeting, Cause> {
        let several = |formula: &Option<_>, what| match formula {
            Some(formula) => self.whole(formula, what, 1..=limits::ATTACKS_A_TURN as i32).map(|count| count as u8),
            None => Ok(1),
        };
        Ok(Targeting {
            who: if target.area.is_some() { Who::Enemy } else { target.who },
            range: target.range.map(f32::from).or(target.area.map(space::extent)),
            spread: target.area.map(|area| space::spread(area, self.builder.scene.density)),
            // What spreads from its user, as Spirit Guardians does, picks whom it hurts.
            avoids_allies: target
                .area
                .is_some_and(|area| target.range.is_some() || !matches!(area, Area::Radius(_) | Area::Emanation(_))),
            is_for_another: target.another,
            count: several(&target.count, "the number of targets")?,
            shots: several(&target.shots, "the number of shots")?,
            hp_pool: target.hp_pool.as_ref().map(|pool| self.amount(pool)).transpose()?,
            filter: self.tests(&target.filter)?,
            needs_contact: target.filter.contains(&Check::Is(Fact::EngagedWithTarget)),
            compiled: Box::new(CompiledFilter::OPEN),
        })
    }

    fn tags(&self, ability: &Ability, origin: Origin, aim: &Targeting, ops: &[Op]) -> Set<Tag> {
        let mut tags = ability.tags;
        let mut add = |tag, applies: bool| tags.set(tag, applies || tags.contains(tag));
        let attacks = ops.iter().any(|op| matches!(op, Op::Attack(_)));
        let is_spell = origin.is_magic || ability.tags.contains(Tag::Spell);
        add(Tag::Spell, is_spell);
        add(Tag::Attack, attacks);
        add(Tag::Weapon, !is_spell && (attacks || ops.iter().any(|op| matches!(op, Op::Use(_)))));
        add(Tag::Melee, attacks && aim.range.is_none());
        add(Tag::Ranged, attacks && aim.range.is_some() && !ability.tags.contains(Tag::Melee));
        add(Tag::Magical, is_spell || attacks && self.creature.magical_attacks);
        add(Tag::Area, aim.spread.is_some());
        add(Tag::Damaging, Op::any(ops, &|op| !op.harms().is_empty()));
        add(Tag::Healing, Op::any(ops, &|op| matches!(op, Op::Heal(_))));
        add(Tag::Cantrip, origin.spell.is_some_and(|(level, _)| level == 0));
        tags
    }

    fn starts_concentration(&self, ops: &[Op]) -> bool {
        let tables = &self.builder.tables;
        Op::any(
            ops,
            &|op| matches!(op, Op::Apply(status) if tables[*status].standing.endings.contains(Ending::Concentration)),
        )
    }

    fn breadth_of(&self, ops: &[Op]) -> usize {
        let of_op = |op: &Op| match op {
            Op::Use(step) => step.options.named().iter().map(|&id| self.builder.tables[id].breadth).sum::<usize>(),
            _ => op.branches().map(|ops| self.breadth_of(ops)).sum(),
        };
        ops.iter().map(of_op).sum()
    }

    fn attacks_in(&self, ops: &[Op]) -> u32 {
        let attacks = |op: &Op| match op {
            Op::Use(step) => {
                let of_option = |&id: &MoveId| {
                    let what = &self.builder.tables[id];
                    self.attacks_in(&what.ops) * u32::from(what.aim.shots)
                };
                u32::from(step.times) * step.options.named().iter().map(of_option).max().unwrap_or(0).max(1)
            }
            _ => u32::from(matches!(op, Op::Attack(_))) + op.branches().map(|ops| self.attacks_in(ops)).sum::<u32>(),
        };
        ops.iter().map(attacks).fold(0, u32::saturating_add).min(10 * limits::ATTACKS_A_TURN)
    }
}

impl<'b> Scope<'_, 'b> {
    /// Whether a name is that of one of its spells, or of what casts one, that has no action to be used.
    fn casts_unplayed(&self, name: &str) -> bool {
        let casters = self.creature.abilities.iter().filter(|it| !it.casts.is_empty()).map(|it| it.name.as_str());
        casters.chain(self.creature.casting.known().map(|(spell, _)| spell)).any(|own| is_named(own, name))
    }

    fn own_action(&self, key: &str) -> Option<&'b Ability> {
        self.creature
            .abilities
            .iter()
            .find(|ability| ability.on.is_none() && ability.casts.is_empty() && loose_name(&ability.name) == key)
    }
}

fn can_wait(on: Option<Occasion>, ops: &[Op]) -> bool {
    use Occasion::*;
    let needs_its_event = |op: &Op| {
        matches!(
            op,
            Op::Tweak(_)
                | Op::Renew(_)
                | Op::Drain { .. }
                | Op::Leech { .. }
                | Op::Save(SaveOp { plus_damage: true, .. })
        )
    };
    matches!(on, Some(FightStart | TurnStart | TurnEnd | Damaged | Dropped)) && !Op::any(ops, &needs_its_event)
}
