//! Puts an ability's mechanics into words.

use super::checks::describe_checks;
use super::{Person, capitalised, counted, figures, join_with, listed};
use crate::core::model::{
    Ability, Area, Cast, Cost, Damage, DamageType, Effect, Modifier, Occasion, Quality, Save, Set, Status, Tag, Target,
    Until, Use, Variables, Who, Whose, Word,
};
use crate::dice::Formula;

/// Describes the abilities of one creature, with its numbers filled in.
#[derive(Clone, Copy)]
pub struct Describer<'a> {
    variables: &'a Variables,
    user: Person,
    /// Whom the effects that are being described fall on.
    affected: Person,
}

fn damage_dealt(types: Set<DamageType>) -> String {
    if types.is_empty() { "the damage".to_owned() } else { format!("the {} damage", listed(types, "and")) }
}

impl<'a> Describer<'a> {
    pub fn new(variables: &'a Variables, user: Person) -> Self {
        Self { variables, user, affected: if user == Person::It { user } else { Person::Target } }
    }

    pub fn user(&self) -> Person {
        self.user
    }

    fn affecting(self, affected: Person) -> Self {
        Self { affected, ..self }
    }

    /// Says whom the ability's effects fall on. An action without a target is aimed at its user.
    fn aimed(self, Ability { target, on, by, .. }: &Ability) -> Self {
        let has_no_other = |on| matches!(on, Occasion::FightStart | Occasion::TurnStart | Occasion::TurnEnd);
        match target.who {
            Who::Me => self.affecting(self.user),
            Who::Other if on.is_none_or(|on| has_no_other(on) && *by == Whose::Me) => self.affecting(self.user),
            _ => Self::new(self.variables, self.user),
        }
    }

    /// What befalls the affected creature. In the third person, the subject goes without saying.
    fn befalls(&self, predicate: &str) -> String {
        if self.affected == Person::You { self.affected.clause(predicate) } else { predicate.to_owned() }
    }

    /// The user, where "it" would be taken for the target.
    fn users(&self) -> &'static str {
        if self.user == Person::It { "the user's" } else { self.user.possessive() }
    }

    /// "when it or an ally hits".
    pub fn occasion(&self, by: Whose, on: Occasion) -> String {
        let subject = match by {
            Whose::Me => self.user.pronoun().to_owned(),
            Whose::MeOrAlly => format!("{} or an ally", self.user.pronoun()),
            Whose::Ally | Whose::Enemy => by.to_string(),
        };
        let predicate = match on {
            Occasion::TurnStart if self.user != Person::It => "starts a turn",
            Occasion::TurnEnd if self.user != Person::It => "ends a turn",
            _ => on.name(),
        };
        let predicate = if by == Whose::Me { self.user.agreeing(predicate) } else { predicate.to_owned() };
        format!("when {subject} {predicate}")
    }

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
        let more =
            self.variables.get("lair_uses").filter(|_| uses.text().contains("lair_uses")).map_or(0.0, |it| it.mean());
        match self.variables.fold(uses) {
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
            let holder = self.affecting(self.user);
            let modifiers = ability.modifiers.iter().map(|it| self.user.agreeing(&holder.modifier(it)));
            sentences.push(format!("{} {}", self.user.pronoun(), join_with(modifiers, "and")));
        }
        if !ability.casts.is_empty() {
            let spells = join_with(ability.casts.iter().map(|it| self.cast(it)), "or");
            sentences.push(self.affecting(self.user).befalls(&format!("casts {spells}")));
        }
        if !ability.effects.is_empty() {
            let occasion = ability.on.map(|on| self.occasion(ability.by, on));
            let checks =
                (!ability.requires.is_empty()).then(|| format!("if {}", describe_checks(&ability.requires, self.user)));
            let opening: Vec<_> = occasion.into_iter().chain(checks).collect();
            let (aim, effects) = (self.target(ability), self.aimed(ability).effects(&ability.effects));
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
        self.variables.fold(formula).map_or_else(|_| formula.text().to_owned(), |amount| amount.to_string())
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
            (_, Who::Ally, _) => format!("{} or an ally{within}", self.user.reflexive()),
            (_, Who::Engaged, _) => format!("each enemy next to {}{within}", self.user.pronoun()),
            (_, Who::Summons, _) => format!("{} summoned creatures{within}", self.user.possessive()),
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
            text += &format!(" (if {})", describe_checks(filter, self.user));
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
        let (them, their) = (self.affected.pronoun(), self.affected.possessive());
        let by_user = |predicate: &str| self.affecting(self.user).befalls(predicate);
        match effect {
            Effect::Attack(attack) if attack.hit.is_empty() => format!("{} to hit", self.bonus(&attack.bonus)),
            Effect::Attack(attack) => {
                let (hit, miss) = (capitalised(&self.effects(&attack.hit)), self.outcome("on a miss", &attack.miss));
                format!("{} to hit. {hit}{miss}", self.bonus(&attack.bonus))
            }
            Effect::Save(save) => self.save(save),
            Effect::Damage(damage) => self.damage(damage),
            Effect::Heal(amount) => self.befalls(&format!("heals {}", self.formula(amount))),
            Effect::HealFrom(pool) => by_user(&format!("heals out of {pool}")),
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
                format!("{their} hit point maximum falls by {amount}")
            }
            Effect::Leech(leech) => {
                let share = leech.share.map(|share| format!("{} of ", figures::percent(share.into())));
                let regains = format!("regains {}{}", share.unwrap_or_default(), damage_dealt(leech.types));
                if self.user == Person::It { format!("the user {regains}") } else { self.user.clause(&regains) }
            }
            Effect::Revive(amount) => {
                self.befalls(&format!("returns to life with {} hit points", self.formula(amount)))
            }
            Effect::Stabilize => self.befalls("is stable"),
            Effect::Drop => self.befalls("drops to 0 hit points"),
            Effect::Cure(conditions) => self.befalls(&format!("is no longer {}", listed(*conditions, "or"))),
            Effect::Dispel => format!("the other side's spells on {them} end"),
            Effect::Separate => self.befalls("is moved clear"),
            Effect::Push(feet) => self.befalls(&format!("is pushed {feet} ft")),
            Effect::Pull(feet) => self.befalls(&format!("is pulled {feet} ft")),
            Effect::Teleport(feet) => self.befalls(&format!("teleports {feet} ft")),
            Effect::Hide => self.befalls("tries to hide"),
            Effect::Exhaust(levels) => self.befalls(&format!("gains {} of exhaustion", counted(*levels, "level"))),
            Effect::Renew(hp) => self.befalls(&format!("has {} hit points again", self.formula(hp))),
            Effect::DamageDiceAtLeast(face) => format!("damage dice count as {face} at least"),
            Effect::TakeInstead => by_user("takes the damage instead"),
            Effect::RefundSlot => "the slot is not spent".to_owned(),
            Effect::RollIs(face) => format!("the d20 shows {}", self.formula(face)),
            Effect::RollAtLeast(face) => format!("the d20 counts as {} at least", self.formula(face)),
            Effect::TotalAtLeast(total) => format!("the roll comes to {} at least", self.formula(total)),
            Effect::Split(_) => self.befalls(&format!("splits in two, each with half {their} hit points")),
            Effect::Gain { pool, amount } => format!("{} {pool}", self.bonus(amount)),
            Effect::RegainReaction => self.befalls(&format!("has {their} reaction again")),
            Effect::Source(effects) if self.user == Person::It => format!("for its source, {}", self.effects(effects)),
            Effect::Source(effects) => format!("for yourself, {}", self.affecting(Person::You).effects(effects)),
            Effect::Absorb(kinds) => format!("{} damage heals {} instead", listed(*kinds, "or"), self.user.pronoun()),
            Effect::Boost { amount, per_level: 0 } => by_user(&format!("adds {} to the spell", self.formula(amount))),
            Effect::Boost { amount, per_level } => {
                by_user(&format!("adds {} to the spell, and {per_level} for each spell level", self.formula(amount)))
            }
            Effect::Reroll => "the d20 is rolled again".to_owned(),
            Effect::Kill => self.befalls("dies"),
            Effect::Apply(status) => self.status(status),
            Effect::Remove(name) => by_user(&format!("ends {name}")),
            Effect::End => "the effect ends".to_owned(),
            Effect::Summon(summon) => {
                let packs =
                    summon.one_of.iter().map(|pack| format!("{} × {}", self.formula(&pack.count), pack.creature));
                by_user(&format!("summons {}", join_with(packs, "or")))
            }
            Effect::Vanish => self.befalls("vanishes"),
            Effect::ExtraAction => self.befalls("gains another action"),
            Effect::Use(step) => self.step(step),
            Effect::If { checks, then, otherwise } => {
                let rest =
                    if otherwise.is_empty() { String::new() } else { format!(", or else {}", self.effects(otherwise)) };
                format!("if {}, {}{rest}", describe_checks(checks, self.user), self.effects(then))
            }
            Effect::Myself(effects) => {
                format!("for {}, {}", self.user.reflexive(), self.affecting(self.user).effects(effects))
            }
            Effect::AddDamage(damage) => by_user(&format!("adds {}", self.damage(damage))),
            Effect::ReduceDamage(amount) => by_user(&format!("takes {} off the damage", self.formula(amount))),
            Effect::ScaleDamage(0.5) => by_user("halves the damage"),
            Effect::ScaleDamage(factor) => by_user(&format!("multiplies the damage by {factor}")),
            Effect::RerollDamage(low) => by_user(&format!("rerolls damage dice of {low} or less")),
            Effect::Adjust(amount) => format!("{} to the roll", self.bonus(amount)),
            Effect::Advantage => "the roll has advantage".to_owned(),
            Effect::Disadvantage => "the roll has disadvantage".to_owned(),
            Effect::Critical => "a hit is critical".to_owned(),
            Effect::Succeed => "that is a success".to_owned(),
            Effect::Cancel => "that is prevented".to_owned(),
        }
    }

    fn damage(&self, damage: &Damage) -> String {
        format!("{} {}", self.formula(&damage.amount), damage.kind.map_or("damage", Word::name))
    }

    fn save(&self, save: &Save) -> String {
        let plus = if save.plus_damage { " + the damage" } else { "" };
        let scores = join_with([save.of].into_iter().chain(save.or).map(Word::name), "or");
        let against = if save.against_poison { " against poison" } else { "" };
        let mut text = format!("DC {}{plus} {scores} save{against}", self.formula(&save.dc));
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
            return format!("{} once for each of {} {pool}", join_with(&step.any_of, "or"), self.user.possessive());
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
        let is_yours = self.affected == Person::You;
        let holder =
            Self::new(self.variables, if self.affected == Person::Target { Person::Holder } else { self.affected });
        let conditions = status.conditions.iter().map(|it| if is_yours { format!("is {it}") } else { it.to_string() });
        let mut parts = Vec::from_iter(conditions);
        parts.extend(status.modifiers.iter().map(|modifier| self.modifier(modifier)));
        parts.extend(status.form.iter().map(|form| format!("becomes a {}", join_with(&form.of, "or"))));
        parts.extend(status.grants.iter().map(|granted| format!("gains \"{}\"", holder.mechanics(granted))));
        let what = match join_with(parts.iter().map(|part| self.affected.agreeing(part)), "and") {
            what if what.is_empty() => status.name.clone(),
            what if is_yours => format!("you {what}"),
            what => what,
        };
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
            Until::SourceTurnStart => format!("until {} next turn", self.users()),
            Until::SourceTurnEnd => format!("until the end of {} next turn", self.users()),
            Until::HolderTurnStart => format!("until {} next turn", self.affected.possessive()),
            Until::HolderTurnEnd => format!("until the end of {} next turn", self.affected.possessive()),
            Until::ThisTurnEnd => "this turn".to_owned(),
            Until::Concentration => "concentration".to_owned(),
            Until::SaveEnds => "save again at the end of each turn".to_owned(),
            Until::Escape(dc) => format!("escape DC {}", self.formula(dc)),
            Until::Damaged => "until damaged".to_owned(),
            Until::Healed => "until healed".to_owned(),
            Until::TempHpGone => "while the temporary hit points last".to_owned(),
            Until::HolderDrops | Until::HolderUnconscious | Until::SourceGone | Until::SourceIncapacitated => {
                return None;
            }
        })
    }

    /// A predicate whose verb is in the third person.
    fn modifier(&self, modifier: &Modifier) -> String {
        let (them, their) = (self.affected.pronoun(), self.affected.possessive());
        match modifier {
            Modifier::Ac(bonus) => format!("has {} AC", self.bonus(bonus)),
            Modifier::CriticalOn(face) => format!("scores a critical hit on {face} or more"),
            Modifier::Resist(kinds) => format!("resists {}", listed(*kinds, "and")),
            Modifier::Speed(feet) => format!("has {} ft of speed", figures::signed((*feet).into())),
            Modifier::Immune(kinds) => format!("is immune to {}", listed(*kinds, "and")),
            Modifier::Vulnerable(kinds) => format!("is vulnerable to {}", listed(*kinds, "and")),
            Modifier::LosesDefences(kinds) => format!("loses {their} defences against {}", listed(*kinds, "and")),
            Modifier::IgnoresResistance(kinds) => format!("ignores resistance to {}", listed(*kinds, "and")),
            Modifier::ImmuneTo(conditions) => format!("cannot be {}", listed(*conditions, "or")),
            Modifier::SaveAdvantage(scores) => format!("has advantage on {} saves", listed(*scores, "and")),
            Modifier::SaveAdvantageAgainst(conditions) => {
                format!("has advantage on saves against being {}", listed(*conditions, "or"))
            }
            Modifier::RestHealing(amount) => {
                format!("adds {} to what friends heal in a short rest", self.formula(amount))
            }
            Modifier::RegainsSlot(level) => format!("regains a slot of up to level {level} once a day"),
            Modifier::Initiative(bonus) => format!("has {} to initiative", self.bonus(bonus)),
            Modifier::Is(Quality::Idle) if self.affected != Person::It => "takes no turns".to_owned(),
            Modifier::Is(Quality::Slowed) => "has an action or a bonus action, and one attack at most".to_owned(),
            Modifier::Is(Quality::Enclosed) => format!("can target only what holds {them}"),
            Modifier::Is(Quality::ShootsInMelee) => {
                format!("has no disadvantage on ranged attacks for an enemy next to {them}")
            }
            Modifier::Is(quality) => quality.to_string(),
        }
    }
}
