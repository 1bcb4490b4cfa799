//! Puts an ability's mechanics into words.

use super::{capitalised, counted, figures, join_with};
use crate::core::model::{
    Ability, Area, Cast, Check, Cost, Damage, DamageType, Effect, Modifier, Save, Set, Status, Tag, Target, Until, Use,
    Variables, Who, Word,
};
use crate::dice::Formula;

/// Describes the abilities of one creature, with its numbers filled in.
pub struct Describer<'a>(pub &'a Variables);

fn listed<T: Word>(set: Set<T>, conjunction: &str) -> String {
    join_with(set.iter().map(Word::name), conjunction)
}

fn damage_dealt(types: Set<DamageType>) -> String {
    if types.is_empty() { "the damage".to_owned() } else { format!("the {} damage", listed(types, "and")) }
}

impl Describer<'_> {
    /// "Fire Breath (Recharge 5–6)".
    pub fn title(&self, ability: &Ability) -> String {
        let limit = |cost: &Cost| match cost {
            Cost::Recharge(6..) => Some("Recharge 6".to_owned()),
            Cost::Recharge(face) => Some(format!("Recharge {face}–6")),
            Cost::RechargeChance(chance) => Some(format!("Recharge {}", figures::percent((*chance).into()))),
            Cost::PerDay(uses) => Some(self.daily_uses(uses)),
            Cost::PerRest(uses) => Some(format!("{}/Rest", self.formula(uses))),
            Cost::OncePerRound => Some("1/Round".to_owned()),
            Cost::Legendary(points @ 2..) => Some(format!("Costs {points} Actions")),
            _ => None,
        };
        let limits: Vec<_> = ability.cost.iter().filter_map(limit).collect();
        if limits.is_empty() { ability.name.clone() } else { format!("{} ({})", ability.name, limits.join(", ")) }
    }

    fn daily_uses(&self, uses: &Formula) -> String {
        let more = self.0.get("lair_uses").filter(|_| uses.text().contains("lair_uses")).map_or(0.0, |it| it.mean());
        match self.0.fold(uses) {
            Ok(most) if more > 0.0 => format!("{}/Day, or {most}/Day in its lair", most.mean() - more),
            _ => format!("{}/Day", self.formula(uses)),
        }
    }

    pub fn text(&self, ability: &Ability) -> String {
        if ability.text.is_empty() { self.mechanics(ability) } else { ability.text.clone() }
    }

    pub fn mechanics(&self, ability: &Ability) -> String {
        let mut sentences = Vec::new();
        if !ability.modifiers.is_empty() {
            sentences.push(format!("It {}", join_with(ability.modifiers.iter().map(|it| self.modifier(it)), "and")));
        }
        if !ability.casts.is_empty() {
            sentences.push(format!("casts {}", join_with(ability.casts.iter().map(|it| self.cast(it)), "or")));
        }
        if !ability.effects.is_empty() {
            let occasion = ability.on.map(|on| format!("when {} {on}", ability.by));
            let checks = (!ability.requires.is_empty()).then(|| format!("if {}", describe_checks(&ability.requires)));
            let opening: Vec<_> = occasion.into_iter().chain(checks).collect();
            let (aim, effects) = (self.target(ability), self.effects(&ability.effects));
            let body = match ability.effects.first() {
                Some(Effect::Attack(_)) => format!("{aim}, {effects}"),
                _ if aim.is_empty() => effects,
                _ => format!("{aim}. {}", capitalised(&effects)),
            };
            sentences.push(if opening.is_empty() { body } else { format!("{}: {body}", opening.join(", ")) });
        }
        let sentences = sentences.iter().map(|sentence| capitalised(sentence) + ".");
        sentences.chain(ability.parts.iter().map(|part| self.mechanics(part))).collect::<Vec<_>>().join(" ")
    }

    fn cast(&self, cast: &Cast) -> String {
        let level = cast.level.map(|level| format!(" at {} level", figures::ordinal(level)));
        let dc = cast.dc.as_ref().map(|dc| format!(" (DC {})", self.formula(dc)));
        format!("{}{}{}", cast.spell, level.unwrap_or_default(), dc.unwrap_or_default())
    }

    pub fn formula(&self, formula: &Formula) -> String {
        self.0.fold(formula).map_or_else(|_| formula.text().to_owned(), |amount| amount.to_string())
    }

    fn bonus(&self, formula: &Formula) -> String {
        let text = self.formula(formula);
        text.strip_prefix('-').map_or_else(|| format!("+{text}"), |rest| format!("−{rest}"))
    }

    fn target(&self, ability: &Ability) -> String {
        let Target { who, range, area, count, shots, hp_pool, another, filter } = &ability.target;
        let within = range.map(|feet| format!(" within {feet} ft")).unwrap_or_default();
        let mut text = match (area, who, ability.effects.first()) {
            (Some(Area::Cone(feet)), ..) => format!("{feet}-foot cone"),
            (Some(Area::Line(feet)), ..) => format!("{feet}-foot line"),
            (Some(Area::Radius(feet)), ..) => format!("{feet}-foot radius{within}"),
            (Some(Area::Cube(feet)), ..) => format!("{feet}-foot cube{within}"),
            (Some(Area::Emanation(feet)), ..) => format!("{feet}-foot emanation"),
            (Some(Area::SquareFeet(size)), ..) => {
                format!("an area of {} square feet", figures::grouped((*size).into()))
            }
            (_, _, Some(Effect::Attack(_))) => range.map_or("melee".to_owned(), |feet| format!("ranged {feet} ft")),
            (_, Who::Me | Who::Other, _) => return String::new(),
            (_, who, _) => format!("{who}{within}"),
        };
        for tag in [Tag::Reach, Tag::Magical, Tag::Silvered, Tag::Adamantine]
            .into_iter()
            .filter(|&tag| ability.tags.contains(tag))
        {
            text += &format!(", {tag}");
        }
        if *another {
            text += ", against another creature";
        }
        if let Some(count) = count {
            text += &format!(", up to {} targets", self.formula(count));
        }
        if let Some(shots) = shots {
            text += &format!(", {} times", self.formula(shots));
        }
        if let Some(pool) = hp_pool {
            text += &format!(", weakest first, up to {} hit points", self.formula(pool));
        }
        if !filter.is_empty() {
            text += &format!(" (if {})", describe_checks(filter));
        }
        text
    }

    fn effects(&self, effects: &[Effect]) -> String {
        let mut text = String::new();
        for (index, effect) in effects.iter().enumerate() {
            text += match (index.checked_sub(1).map(|before| &effects[before]), effect) {
                (None, _) => "",
                (Some(Effect::Damage(_)), Effect::Damage(_)) => " plus ",
                (Some(Effect::Use(_)), Effect::Use(_)) if index + 1 == effects.len() => " and ",
                (Some(Effect::Use(_)), Effect::Use(_)) => ", ",
                _ => "; ",
            };
            text += &self.effect(effect);
        }
        text
    }

    fn effect(&self, effect: &Effect) -> String {
        match effect {
            Effect::Attack(attack) if attack.hit.is_empty() => format!("{} to hit", self.bonus(&attack.bonus)),
            Effect::Attack(attack) => {
                let (hit, miss) = (capitalised(&self.effects(&attack.hit)), self.outcome("on a miss", &attack.miss));
                format!("{} to hit. {hit}{miss}", self.bonus(&attack.bonus))
            }
            Effect::Save(save) => self.save(save),
            Effect::Damage(damage) => self.damage(damage),
            Effect::Heal(amount) => format!("heals {}", self.formula(amount)),
            Effect::HealFrom(pool) => format!("heals out of {pool}"),
            Effect::TempHp(amount) => format!("{} temporary hit points", self.formula(amount)),
            Effect::Check(check) => {
                let plus = if check.plus_spell_level { " + the spell's level" } else { "" };
                let (bonus, dc) = (self.bonus(&check.bonus), self.formula(&check.dc));
                let outcomes =
                    self.outcome("on a success", &check.success) + &self.outcome("on a failure", &check.fail);
                format!("a {bonus} check against DC {dc}{plus}{outcomes}")
            }
            Effect::Roll(roll) => {
                let rows = roll.table.iter().map(|row| self.outcome(&format!("up to {}", row.up_to), &row.effects));
                format!("roll a d{}{}", roll.die, rows.collect::<String>())
            }
            Effect::Drain(drain) => {
                let amount = drain.amount.as_ref().map_or_else(|| damage_dealt(drain.types), |it| self.formula(it));
                format!("its hit point maximum falls by {amount}")
            }
            Effect::Leech(leech) => {
                let share = leech.share.map(|share| format!("{} of ", figures::percent(share.into())));
                format!("the user regains {}{}", share.unwrap_or_default(), damage_dealt(leech.types))
            }
            Effect::Revive(amount) => format!("returns to life with {} hit points", self.formula(amount)),
            Effect::Stabilize => "is stable".to_owned(),
            Effect::Drop => "drops to 0 hit points".to_owned(),
            Effect::Cure(conditions) => format!("is no longer {}", listed(*conditions, "or")),
            Effect::Dispel => "the other side's spells on it end".to_owned(),
            Effect::Separate => "is moved clear".to_owned(),
            Effect::Push(feet) => format!("is pushed {feet} ft"),
            Effect::Pull(feet) => format!("is pulled {feet} ft"),
            Effect::Teleport(feet) => format!("teleports {feet} ft"),
            Effect::Hide => "tries to hide".to_owned(),
            Effect::Exhaust(levels) => format!("gains {} of exhaustion", counted(*levels, "level")),
            Effect::Renew(hp) => format!("has {} hit points again", self.formula(hp)),
            Effect::DamageDiceAtLeast(face) => format!("damage dice count as {face} at least"),
            Effect::TakeInstead => "takes the damage instead".to_owned(),
            Effect::RefundSlot => "the slot is not spent".to_owned(),
            Effect::RollIs(face) => format!("the d20 shows {}", self.formula(face)),
            Effect::Split(_) => "splits in two, each with half its hit points".to_owned(),
            Effect::Gain { pool, amount } => format!("{} {pool}", self.bonus(amount)),
            Effect::RegainReaction => "has its reaction again".to_owned(),
            Effect::Source(effects) => format!("for its source, {}", self.effects(effects)),
            Effect::Absorb(kinds) => format!("{} damage heals it instead", listed(*kinds, "or")),
            Effect::Boost { amount, per_level: 0 } => format!("adds {} to the spell", self.formula(amount)),
            Effect::Boost { amount, per_level } => {
                format!("adds {} to the spell, and {per_level} for each of its levels", self.formula(amount))
            }
            Effect::Reroll => "the d20 is rolled again".to_owned(),
            Effect::Kill => "dies".to_owned(),
            Effect::Apply(status) => self.status(status),
            Effect::Remove(name) => format!("ends {name}"),
            Effect::End => "the effect ends".to_owned(),
            Effect::Summon(summon) => {
                let packs =
                    summon.one_of.iter().map(|pack| format!("{} × {}", self.formula(&pack.count), pack.creature));
                format!("summons {}", join_with(packs, "or"))
            }
            Effect::Vanish => "vanishes".to_owned(),
            Effect::ExtraAction => "gains another action".to_owned(),
            Effect::Use(step) => self.step(step),
            Effect::If { checks, then, otherwise } => {
                let rest =
                    if otherwise.is_empty() { String::new() } else { format!(", or else {}", self.effects(otherwise)) };
                format!("if {}, {}{rest}", describe_checks(checks), self.effects(then))
            }
            Effect::Myself(effects) => format!("for itself, {}", self.effects(effects)),
            Effect::AddDamage(damage) => format!("adds {}", self.damage(damage)),
            Effect::ReduceDamage(amount) => format!("takes {} off the damage", self.formula(amount)),
            Effect::ScaleDamage(0.5) => "halves the damage".to_owned(),
            Effect::ScaleDamage(factor) => format!("multiplies the damage by {factor}"),
            Effect::RerollDamage(low) => format!("rerolls damage dice of {low} or less"),
            Effect::Adjust(amount) => format!("{} to the roll", self.bonus(amount)),
            Effect::Advantage => "the roll has advantage".to_owned(),
            Effect::Disadvantage => "the roll has disadvantage".to_owned(),
            Effect::Critical => "a hit is critical".to_owned(),
            Effect::Succeed => "it succeeds".to_owned(),
            Effect::Cancel => "that is prevented".to_owned(),
        }
    }

    fn damage(&self, damage: &Damage) -> String {
        format!("{} {}", self.formula(&damage.amount), damage.kind.map_or("damage", Word::name))
    }

    fn save(&self, save: &Save) -> String {
        let plus = if save.plus_damage { " + the damage" } else { "" };
        let scores = join_with([save.of].into_iter().chain(save.or).map(Word::name), "or");
        let mut text = format!("DC {}{plus} {scores} save", self.formula(&save.dc));
        if !save.fail.is_empty() {
            text += &format!("{} {}", if save.half { ":" } else { " or" }, self.effects(&save.fail));
        }
        if save.half {
            text += ", half the damage on a success";
        }
        text + &self.outcome("on a failure by 5 or more", &save.botch) + &self.outcome("on a success", &save.success)
    }

    fn outcome(&self, case: &str, effects: &[Effect]) -> String {
        if effects.is_empty() { String::new() } else { format!("; {case}, {}", self.effects(effects)) }
    }

    fn step(&self, step: &Use) -> String {
        const NUMBERS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];
        if let Some(pool) = &step.times_from {
            return format!("{} once for each of its {pool}", join_with(&step.any_of, "or"));
        }
        let times = self.formula(&step.times);
        let spelled =
            times.parse().ok().and_then(|times: usize| NUMBERS.get(times)).map_or(times.as_str(), |word| word);
        let plural = if times == "1" { "" } else { "s" };
        match (step.any_of.is_empty(), step.melee) {
            (true, true) => format!("{spelled} melee attack{plural}"),
            (true, false) => format!("{spelled} weapon attack{plural}"),
            _ if times == "1" => join_with(&step.any_of, "or"),
            _ => format!(
                "{} {}",
                join_with(&step.any_of, "or"),
                if times == "2" { "twice".to_owned() } else { format!("{spelled} times") }
            ),
        }
    }

    fn status(&self, status: &Status) -> String {
        let mut parts: Vec<_> = status.conditions.iter().map(|condition| condition.to_string()).collect();
        parts.extend(status.modifiers.iter().map(|modifier| self.modifier(modifier)));
        parts.extend(status.form.iter().map(|form| format!("becomes a {}", join_with(&form.of, "or"))));
        parts.extend(status.grants.iter().map(|granted| format!("gains \"{}\"", self.mechanics(granted))));
        let what = if parts.is_empty() { status.name.clone() } else { join_with(parts, "and") };
        let cause = status.only_while.filter(|&cause| !status.conditions.contains(cause));
        let what = cause.map(|cause| format!("{what} while {cause}")).unwrap_or(what);
        let endings = self.endings(&status.until);
        if endings.is_empty() { what } else { format!("{what} ({endings})") }
    }

    pub fn endings(&self, endings: &[Until]) -> String {
        endings.iter().filter_map(|until| self.ending(until)).collect::<Vec<_>>().join("; ")
    }

    fn ending(&self, until: &Until) -> Option<String> {
        Some(match until {
            Until::Rounds(10) => "1 minute".to_owned(),
            Until::Rounds(rounds) => counted(*rounds, "round"),
            Until::SourceTurnStart => "until the user's next turn".to_owned(),
            Until::SourceTurnEnd => "until the end of the user's next turn".to_owned(),
            Until::HolderTurnStart => "until its next turn".to_owned(),
            Until::HolderTurnEnd => "until the end of its next turn".to_owned(),
            Until::ThisTurnEnd => "this turn".to_owned(),
            Until::Concentration => "concentration".to_owned(),
            Until::SaveEnds => "save again at the end of each turn".to_owned(),
            Until::Escape(dc) => format!("escape DC {}", self.formula(dc)),
            Until::Damaged => "until damaged".to_owned(),
            Until::TempHpGone => "while the temporary hit points last".to_owned(),
            Until::HolderDrops | Until::HolderUnconscious | Until::SourceGone | Until::SourceIncapacitated => {
                return None;
            }
        })
    }

    fn modifier(&self, modifier: &Modifier) -> String {
        match modifier {
            Modifier::Ac(bonus) => format!("has {} AC", self.bonus(bonus)),
            Modifier::CriticalOn(face) => format!("scores a critical hit on {face} or more"),
            Modifier::Resist(kinds) => format!("resists {}", listed(*kinds, "and")),
            Modifier::Speed(feet) => format!("has {} ft of speed", figures::signed((*feet).into())),
            Modifier::Immune(kinds) => format!("is immune to {}", listed(*kinds, "and")),
            Modifier::Vulnerable(kinds) => format!("is vulnerable to {}", listed(*kinds, "and")),
            Modifier::LosesDefences(kinds) => format!("loses its defences against {}", listed(*kinds, "and")),
            Modifier::IgnoresResistance(kinds) => format!("ignores resistance to {}", listed(*kinds, "and")),
            Modifier::ImmuneTo(conditions) => format!("cannot be {}", listed(*conditions, "or")),
            Modifier::SaveAdvantage(scores) => format!("has advantage on {} saves", listed(*scores, "and")),
            Modifier::SaveAdvantageAgainst(conditions) => {
                format!("has advantage on saves against being {}", listed(*conditions, "or"))
            }
            Modifier::Initiative(bonus) => format!("has {} to initiative", self.bonus(bonus)),
            Modifier::Is(quality) => quality.to_string(),
        }
    }
}

pub fn describe_checks(checks: &[Check]) -> String {
    join_with(checks.iter().map(describe_check), "and")
}

fn describe_check(check: &Check) -> String {
    match check {
        Check::Is(fact) => fact.to_string(),
        Check::Not(check) => negated(&describe_check(check)),
        Check::Any(checks) => join_with(checks.iter().map(describe_check), "or"),
        Check::Has(name) => format!("it has {name}"),
        Check::Positive(number) => format!("{} is above 0", number.text()),
        Check::Holds(name) => format!("it is under {name}"),
        Check::HoldsFromTarget(name) => format!("it is under the target's {name}"),
        Check::School(schools) => format!("the spell is of {}", listed(*schools, "or")),
        Check::AnyoneHolds(name) => format!("someone is under its {name}"),
        Check::PoolAtLeast(pool, least) => format!("its count of {pool} is {least} or more"),
        Check::WoundedThisTurn(least) => format!("the damage it took this turn is {least} or more"),
        Check::RollAtMost(face) => format!("the d20 is {face} or less"),
        Check::SpellLevelAtMost(level) => format!("the spell is of level {} or lower", level.text()),
        Check::TargetHpBelow(share) => {
            format!("the target is below {} of its hit points", figures::percent((*share).into()))
        }
        Check::TargetScoreAtMost(score, most) => format!("the target's {score} is {most} or less"),
        Check::TargetPoolAtLeast(pool, least) => format!("the target's count of {pool} is {least} or more"),
        Check::TargetImmuneTo(conditions) => format!("the target is immune to being {}", listed(*conditions, "or")),
        Check::TargetHasTrait(name) => format!("the target is one with {name}"),
        Check::HpBelow(share) => format!("it is below {} of its hit points", figures::percent((*share).into())),
        Check::Tags(tags) => format!("it is a {} effect", tags.iter().map(Word::name).collect::<Vec<_>>().join(" ")),
        Check::Using(name) => format!("it is using {name}"),
        Check::DamageType(kinds) => format!("the damage is {}", listed(*kinds, "or")),
        Check::DamageAtMost(most) => format!("the damage is {most} or less"),
        Check::SaveOf(scores) => format!("the save is of {}", listed(*scores, "or")),
        Check::TargetIs(kinds) => format!("the target is {}", listed(*kinds, "or")),
        Check::TargetSizeAtMost(size) => format!("the target is {size} or smaller"),
        Check::TargetCrAtMost(rating) => format!("the target is of CR {} or less", rating.text()),
        Check::TargetHpAtMost(hp) => format!("the target is at {} hit points or fewer", hp.text()),
        Check::TargetHas(conditions) => format!("the target is {}", listed(*conditions, "or")),
        Check::TargetHolds(name) => format!("the target is under its {name}"),
    }
}

fn negated(clause: &str) -> String {
    match (clause.contains(" is "), clause.contains(" has a ")) {
        (true, _) => clause.replacen(" is ", " is not ", 1),
        (_, true) => clause.replacen(" has a ", " has no ", 1),
        _ => format!("it is not so that {clause}"),
    }
}
