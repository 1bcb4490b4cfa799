//! Compiles one creature.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::origin::Origin;
use super::{Builder, phases};
use crate::core::fight::{Castings, Economy, Moveset, Op, PoolId, PoolPlan, Profile, ProfileId, Refill, Standing};
use crate::core::model::limits::within;
use crate::core::model::{
    Ability, Catalog, Cost, Creature, DamageType, Flaw, Payment, Quality, Rest, Score, Set, Side, Skill, Status,
    Tactic, Tag, Variables, Variant, Who, Word, limits, loose_name, slot_name,
};
use crate::dice::{Amount, Formula};

/// Why something inside an ability is wrong. The caller knows which ability.
pub(super) type Cause = String;

/// What one creature's abilities can refer to.
pub(super) struct Scope<'a, 'b> {
    pub builder: &'b mut Builder<'a>,
    pub creature: &'b Creature,
    pub catalog: Catalog<'b>,
    pub side: Side,
    pub variables: Variables,
    pub features: HashSet<String>,
    pub extensions: Vec<(&'b str, &'b Status)>,
    pub variants: Vec<(&'b str, &'b Variant)>,
    pub pools: HashMap<String, PoolId>,
    /// Actions by name. `None` while one is being compiled.
    pub actions: HashMap<String, Option<Castings>>,
    /// The most that each ability can summon.
    pub followers: HashMap<String, usize>,
    pub first_move: usize,
    pub rest_healing: Option<Amount>,
    pub regains_slot: u8,
}

impl Builder<'_> {
    /// A summon's formulas can use its summoner's variables, after `owner_`.
    pub(super) fn profile(
        &mut self,
        creature: &Creature,
        side: Side,
        owner: Option<&Variables>,
    ) -> Result<ProfileId, Flaw> {
        check_figures(creature)?;
        let creature = &*phases::as_abilities(creature)?;
        let catalog = self.content.catalog_of(creature);
        let mut variables = Variables::of(creature, catalog)?;
        for name in ["level", "pb", "spell_attack", "spell_dc", "spell_mod", "slot"] {
            let value = owner.unwrap_or(&variables).get(name).map_or(0.0, Amount::mean);
            variables.set(&format!("owner_{name}"), value);
        }
        let features = catalog.features_of(creature);
        let known = features.iter().filter_map(|(used, feature)| Some((&feature.as_ref()?.ability, &used.tactic)));
        let basics = self
            .content
            .on_offer(self.scene.rules.edition)
            .basic_actions()
            .iter()
            .filter(|_| creature.recipe.is_some());
        let own = creature.abilities.iter().chain(basics).map(|ability| (ability, &Tactic::Usual));
        let abilities: Vec<_> = known.chain(own).filter(|(ability, _)| ability.is_played()).collect();
        let in_use = || abilities.iter().filter(|(_, tactic)| **tactic != Tactic::Never).map(|(ability, _)| *ability);
        let first_status = self.tables.statuses.len();
        let mut scope = Scope {
            features: features.iter().map(|(used, _)| loose_name(&used.name)).collect(),
            extensions: in_use().filter_map(|ability| Some((&*ability.name, ability.extends.as_ref()?))).collect(),
            variants: in_use().filter_map(|ability| Some((&*ability.name, ability.variant.as_ref()?))).collect(),
            ..Scope::new(self, creature, side, variables)
        };
        let (moveset, standing) = scope.moveset(&abilities)?;
        let names = features.iter().map(|(used, _)| &used.name).chain(creature.abilities.iter().map(|it| &it.name));
        let traits = names.map(|name| scope.builder.name(name)).collect();
        let profile = Profile { traits, ..scope.finish(moveset, standing, first_status) };
        self.tables.profiles.push(profile);
        Ok(ProfileId::new(self.tables.profiles.len() - 1))
    }
}

fn check_figures(creature: &Creature) -> Result<(), Flaw> {
    if creature.name.trim().is_empty() {
        return Err(Flaw::new("name", "must not be empty"));
    }
    within("name's length", creature.name.chars().count(), 1..=limits::NAME_CHARACTERS)?;
    within("hp", creature.hp, limits::HIT_POINTS)?;
    within("ac", creature.ac, limits::ARMOR_CLASS)?;
    within("level", creature.level, limits::LEVEL)?;
    within("strategy", creature.strategy, limits::STRATEGY)?;
    within("proficiency", creature.proficiency, limits::BONUS)?;
    within("initiative", creature.initiative.unwrap_or(0), limits::BONUS)?;
    within("casting.dc", creature.casting.dc, limits::BONUS)?;
    within("casting.modifier", creature.casting.modifier, limits::BONUS)?;
    creature.casting.modifiers.values().try_for_each(|&it| within("casting.modifiers", it, limits::BONUS))?;
    creature.scores.0.iter().try_for_each(|&score| within("scores", score, limits::SCORE))?;
    creature.saves.values().try_for_each(|&bonus| within("saves", bonus, limits::BONUS))?;
    creature.skills.values().try_for_each(|&bonus| within("skills", bonus, limits::BONUS))
}

impl<'a, 'b> Scope<'a, 'b> {
    pub fn new(builder: &'b mut Builder<'a>, creature: &'b Creature, side: Side, variables: Variables) -> Self {
        Self {
            creature,
            side,
            variables,
            features: HashSet::new(),
            extensions: Vec::new(),
            variants: Vec::new(),
            pools: HashMap::new(),
            actions: HashMap::new(),
            followers: HashMap::new(),
            first_move: builder.tables.moves.len(),
            rest_healing: None,
            regains_slot: 0,
            catalog: builder.content.catalog_of(creature),
            builder,
        }
    }

    fn moveset(&mut self, abilities: &[(&Ability, &Tactic)]) -> Result<(Moveset, Standing), Flaw> {
        let creature = self.creature;
        let mut moveset = Moveset::default();
        let mut standing =
            Standing { ac: creature.ac as i16, immune_to: creature.defences.conditions, ..Standing::NEUTRAL };
        standing.qualities |= senses(&creature.senses);
        standing.resist.set(DamageType::Fire, self.builder.space.is_underwater());
        for (level, &slots) in (1..).zip(&creature.casting.slots).filter(|(_, slots)| **slots > 0) {
            let pool = self.pool(&slot_name(level), slots.into(), Refill::After(Rest::LongRest));
            let pact = creature.casting.pact.filter(|pact| pact.level == level);
            let pool = &mut self.builder.tables.pools[pool.index()];
            (pool.slot_level, pool.short_rest_gives) = (Some(level), pact.map_or(0, |pact| pact.slots.into()));
        }
        for (ability, _) in abilities {
            self.declare_pools(ability).map_err(|cause| Flaw::new(&ability.name, cause))?;
        }
        for (name, payment) in creature.casting.known() {
            self.add_known_spell(name, payment, &mut moveset, &mut standing).map_err(|cause| Flaw::new(name, cause))?;
        }
        // Spells come first, so that a Multiattack can name them.
        let in_use = || abilities.iter().filter(|(_, tactic)| **tactic != Tactic::Never);
        for (ability, tactic) in
            in_use().filter(|it| !it.0.casts.is_empty()).chain(in_use().filter(|it| it.0.casts.is_empty()))
        {
            let origin = Origin { tactic, ..Origin::named(&ability.name) };
            self.add(ability, origin, &mut moveset, &mut standing).map_err(|cause| Flaw::new(&ability.name, cause))?;
        }
        let passing =
            Set::of([Quality::OutOfReach, Quality::Enclosed, Quality::Turncoat, Quality::Flying, Quality::Hidden]);
        if let Some(quality) = (standing.qualities & passing).iter().next() {
            return Err(Flaw::new("modifiers", format!("only a status can say that it {quality}")));
        }
        let is_hostile = |name: &&String| {
            let spell = self.catalog.spell(name).map(|spell| &spell.ability.target);
            spell.is_some_and(|target| target.area.is_some() || matches!(target.who, Who::Enemy | Who::Engaged))
        };
        if let Some(name) = creature.casting.precast.iter().find(is_hostile) {
            return Err(Flaw::new(
                "casting.precast",
                format!("{name} is aimed at enemies, so it cannot be cast beforehand"),
            ));
        }
        Ok((moveset, standing))
    }

    pub fn declare_pools(&mut self, ability: &Ability) -> Result<(), Cause> {
        for (name, pool) in &ability.pools {
            let size = self.uses(&pool.size)?;
            let start = pool.start.as_ref().map(|start| self.uses(start)).transpose()?;
            let refill = if start.is_some() { Refill::Counter } else { Refill::After(pool.refill) };
            let id = self.pool(name, size, refill);
            // Two features that bring one pool give the better of each.
            let known = &mut self.builder.tables.pools[id.index()];
            known.size = known.size.max(size);
            known.start = start.map_or(known.size, |start| start.min(known.size));
            known.short_rest_gives = known.short_rest_gives.max(pool.short_rest_gives.into());
            // A 2024 class gets one use back, even if its subclass of 2014 would get them all.
            if known.short_rest_gives > 0 {
                known.refill = Refill::After(Rest::LongRest);
            } else if refill == Refill::After(Rest::ShortRest) {
                known.refill = refill;
            }
            if let Some(alias) = &pool.alias {
                self.pools.entry(alias.to_lowercase()).or_insert(id);
            }
        }
        Ok(())
    }

    fn finish(self, moveset: Moveset, standing: Standing, first_status: usize) -> Profile {
        let (creature, tables) = (self.creature, &self.builder.tables);
        let mut weapons: Vec<_> = moveset.actions.iter().map(|castings| castings[0]).collect();
        weapons.retain(|&id| {
            let what = &tables[id];
            what.economy == Economy::Action
                && what.spends.is_empty()
                && what.tags.contains(Tag::Weapon)
                && !what.tags.contains(Tag::Improvised)
                && matches!(*what.ops, [Op::Attack(_)])
        });
        let mut pools: Vec<_> = self.pools.values().copied().collect();
        pools.sort();
        pools.dedup();
        let recharges =
            |&pool: &PoolId| matches!(tables[pool].refill, Refill::EachRound | Refill::NextTurn | Refill::Roll { .. });
        let lowest_casting = |name: &String| self.actions.get(&loose_name(name))?.as_ref()?.first().copied();
        Profile {
            name: creature.name.clone(),
            side: self.side,
            level: creature.level,
            size: creature.size,
            kind: creature.kind,
            max_hp: creature.hp as f32,
            initiative: self.variables.initiative_of(creature, self.catalog).clamp(-500, 500),
            scores: creature.scores.0,
            traits: Vec::new(),
            precast: creature.casting.precast.iter().filter_map(lowest_casting).collect(),
            saves: std::array::from_fn(|index| creature.save_bonus(Score::ALL[index])),
            modifiers: std::array::from_fn(|index| creature.modifier(Score::ALL[index])),
            skills: std::array::from_fn(|index| creature.skill_bonus(Skill::ALL[index])),
            speed: self.builder.space.speed_of(creature, standing.qualities.contains(Quality::IgnoresDifficultGround)),
            swims: creature.speed.swim > 0,
            has_reach: weapons.iter().any(|&id| tables[id].tags.contains(Tag::Reach)),
            passive_perception: creature.passive_perception(),
            strategy: creature.strategy,
            habits: creature.habits.clone(),
            flies: creature.speed.fly > 0,
            improvises: creature.recipe.is_some(),
            defences: creature.defences,
            guarded: creature.defences.damage_types(),
            standing,
            moveset,
            melee_weapons: weapons.iter().copied().filter(|&id| tables[id].aim.is_melee()).collect(),
            weapons,
            recharging: pools.iter().copied().filter(recharges).collect(),
            pools,
            followers: self.followers.values().sum(),
            statuses: tables.statuses.len() - first_status,
            rest_healing: self.rest_healing,
            regains_slot: self.regains_slot,
        }
    }

    /// The creature's pool of this name, made if it is new.
    pub fn pool(&mut self, name: &str, size: u16, refill: Refill) -> PoolId {
        let key = if refill == Refill::EachTurn { format!("{name} (each turn)") } else { name.to_lowercase() };
        *self.pools.entry(key).or_insert_with(|| {
            let pools = &mut self.builder.tables.pools;
            pools.push(PoolPlan {
                name: name.to_owned(),
                size,
                start: size,
                refill,
                slot_level: None,
                short_rest_gives: 0,
            });
            PoolId::new(pools.len() - 1)
        })
    }

    pub fn known_pool(&self, name: &str) -> Result<PoolId, Cause> {
        self.pools.get(&name.to_lowercase()).copied().ok_or_else(|| format!("there is no pool named \"{name}\""))
    }

    /// The slot levels that can pay for an ability, in order of preference. `None` stands for no slot.
    pub fn slot_levels(&self, ability: &Ability, origin: &Origin) -> Vec<Option<u8>> {
        let lowest = origin.spell.map_or(1, |(level, _)| level);
        let levels: Vec<u8> = match ability.cost.iter().find(|cost| matches!(cost, Cost::Slot | Cost::SlotUpTo(_))) {
            _ if origin.spell.is_some_and(|(_, payment)| payment != Payment::Slot) => return vec![None],
            Some(&Cost::SlotUpTo(best)) => (lowest..=best.min(9)).rev().chain(best.min(9) + 1..=9).collect(),
            Some(_) => (lowest..=9).collect(),
            None => return vec![None],
        };
        levels.into_iter().filter(|&level| self.known_pool(&slot_name(level)).is_ok()).map(Some).collect()
    }

    pub fn amount(&self, formula: &Formula) -> Result<Amount, Cause> {
        self.variables.fold(formula)
    }

    pub fn number(&self, formula: &Formula) -> Result<f32, Cause> {
        self.amount(formula)?.as_number().ok_or_else(|| format!("\"{}\" must be a number, not dice", formula.text()))
    }

    /// A whole number within limits. `what` names it in the error.
    pub fn whole(&self, formula: &Formula, what: &str, range: RangeInclusive<i32>) -> Result<i32, Cause> {
        let number = self.number(formula)? as i32;
        let cause = || format!("{what} must be from {} to {}, not {number}", range.start(), range.end());
        if range.contains(&number) { Ok(number) } else { Err(cause()) }
    }

    pub fn uses(&self, formula: &Formula) -> Result<u16, Cause> {
        Ok(self.whole(formula, "the number of uses", 0..=limits::USES.into())? as u16)
    }
}

/// What a stat block's senses, such as "darkvision 60 ft.", let it do. Their ranges cover any fight.
fn senses(text: &str) -> Set<Quality> {
    use Quality::*;
    let (text, unerring) = (text.to_lowercase(), Set::of([SeesUnseen, SeesInMagicalDarkness]));
    let senses = [
        ("darkvision", Set::of([Darkvision])),
        ("tremorsense", Set::of([Darkvision])),
        ("truesight", unerring),
        ("blindsight", unerring | Set::of([Blindsight])),
    ];
    senses.into_iter().filter(|(name, _)| text.contains(name)).fold(Set::EMPTY, |all, (_, gives)| all | gives)
}
