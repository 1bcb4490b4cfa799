//! Well-known traits and reactions, recognised by what they say and played with the numbers that they give.

use super::clauses::{BLOODIED, damage};
use super::reading::{Known, Reading};
use super::resilience;
use super::trigger::on;
use super::wording::Sentence;
use crate::core::model::{
    Ability, Check, Condition, Cost, DamageType, Effect, Fact, Modifier, Occasion, Quality, Save, Score, Section, Set,
    Status, Tag, Target, Until, Use, Who, Whose,
};
use crate::library::import::figures::{dice, words_in};
use crate::library::import::pattern::{Cursor, Groups, pattern};

type Rule = fn(&mut Cursor, &mut Reading, &Known) -> Option<()>;

const RULES: [Rule; 16] = [
    saving_throws,
    resilience::against_conditions,
    resilience::against_turning,
    resilience::web_walking,
    resilience::absorption,
    resilience::splitting,
    advantage,
    extra_damage,
    movement,
    regeneration,
    last_stand,
    quick_reactions,
    defence,
    weapons,
    rampage,
    invisibility,
];
/// Those that can be something the creature does, not something it is.
const ACTION_RULES: [Rule; 2] = [movement, invisibility];
const ENGAGED_IS_NEAR: &str = "An ally is next to the target when it has engaged it.";

/// Returns whether the sentence is such a trait. A rule changes `reading` only if it fits.
pub fn read(sentence: &Sentence, reading: &mut Reading, known: &Known) -> bool {
    let rules: &[Rule] = match reading.section() {
        Section::Traits | Section::Reactions => &RULES,
        _ => &ACTION_RULES,
    };
    rules.iter().any(|rule| {
        let mut cursor = Cursor(&sentence.wording);
        let fits = rule(&mut cursor, reading, known).is_some();
        if fits && !cursor.is_done() {
            reading.gaps.leave_out_part(cursor.0);
        }
        fits
    })
}

pub fn not(check: Check) -> Check {
    Check::Not(Box::new(check))
}

pub fn doing(effects: impl Into<Vec<Effect>>, trigger: Ability) -> Ability {
    Ability { effects: effects.into(), ..trigger }
}

/// Used whenever it can be.
pub fn always(piece: Ability) -> Ability {
    Ability { when: Some(Vec::new()), ..piece }
}

pub fn on_self(piece: Ability) -> Ability {
    Ability { target: Target { who: Who::Me, ..Target::default() }, ..piece }
}

fn saving_throws(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    if cursor.skip(pattern!(r"^(?:if|when) @ fails a sav(?:e|ing throw), it (?:can choose to succeed|succeeds|can succeed) instead")) {
        // Without a stated limit it would never fail a save.
        if reading.cost().is_empty() {
            reading.add_cost(Cost::PerDay(3.into()));
            reading.gaps.caveat("No number of uses is given, so it has three.");
        }
        reading.add(always(doing([Effect::Succeed], on(Occasion::WouldFail, Vec::new()))));
    } else if cursor.skip(pattern!(
        r"^(?:@|it) has advantage on saving throws against (?:all other )?(?:spells(?: and (?:other )?magic(?:al effects)?)?|magic)$"
    )) {
        reading.modifiers.push(Modifier::Is(Quality::MagicResistant));
    } else if let Some(found) =
        cursor.eat(pattern!(r"^@ has advantage on (%SCORE(?:%AND%SCORE)*) saving throws( against (?:magic|spells))?$"))
    {
        let scores: Set<Score> = words_in(found.text(1)).collect();
        if found.has(2) {
            let against_magic = vec![Check::SaveOf(scores), Check::Tags(Set::of([Tag::Magical]))];
            reading.add(doing([Effect::Advantage], on(Occasion::Save, against_magic)));
        } else {
            reading.modifiers.push(Modifier::SaveAdvantage(scores));
        }
    } else if cursor.skip(pattern!(r"^if @ is subjected to an effect that allows it to make a dexterity saving throw .* no damage .* fails")) {
        reading.modifiers.push(Modifier::Is(Quality::Evasive));
    } else {
        let found = cursor.eat(pattern!(r"^@ (?:can't be|is immune to being) (%CONDITION(?:%AND%CONDITION)*)$"))?;
        reading.modifiers.push(Modifier::ImmuneTo(words_in(found.text(1)).collect()));
    }
    Some(())
}

fn advantage(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    if cursor.skip(pattern!(r"^at the start of its turn, @ can gain advantage on (?:all )?melee .* but attack rolls against it have advantage.*")) {
        let modifiers = vec![Modifier::Is(Quality::AttackedWithAdvantage)];
        let exposed = Status { modifiers, until: vec![Until::HolderTurnStart], ..Status::default() };
        let attacking = on(Occasion::Attack, vec![Check::Tags(Set::of([Tag::Melee])), Check::Is(Fact::MyTurn)]);
        reading.add(always(on_self(doing([Effect::Advantage, Effect::Apply(Box::new(exposed))], attacking))));
        return Some(());
    }
    if cursor.skip(pattern!(r"^any hit @ scores against a surprised creature is a critical hit")) {
        reading.add(doing([Effect::Critical], on(Occasion::Attack, vec![Check::Is(Fact::TargetSurprised)])));
        return Some(());
    }
    let found = cursor.eat(pattern!(
        r"^(?:(?:during its first turn|in the first round of (?:a )?combat|(while bloodied)), )?",
        r"@ has advantage on (?:an |all )?(melee )?attack rolls?"
    ))?;
    let check = if found.has(1) {
        BLOODIED
    } else if cursor.skip(pattern!(r"^against an? \w+ if at least one of (?:@'s|its) allies is within 5 feet of .*")) {
        reading.gaps.caveat(ENGAGED_IS_NEAR);
        Check::Is(Fact::AllyNearTarget)
    } else if cursor.skip(pattern!(r"^against any creature (?:it has|that is) surprised")) {
        Check::Is(Fact::TargetSurprised)
    } else if cursor.skip(pattern!(r"^against any creature that hasn't taken a turn")) {
        Check::Is(Fact::TargetYetToAct)
    } else if cursor
        .skip(pattern!(r"^against (?:any|a) creature that (?:doesn't have all|is missing any of) its hit points"))
    {
        Check::TargetHpBelow(1.0)
    } else {
        let found = cursor.eat(pattern!(r"^against (?:any|a) creature (?:that is )?(%CONDITION)( by (?:it|@))?$"))?;
        if found.has(2) {
            reading.gaps.caveat(format!("It does not matter by whom the target is {}.", found.text(1)));
        }
        Check::TargetHas(words_in::<Condition>(found.text(1)).collect())
    };
    let melee = found.has(2).then(|| Check::Tags(Set::of([Tag::Melee])));
    reading.add(doing([Effect::Advantage], on(Occasion::Attack, melee.into_iter().chain([check]).collect())));
    Some(())
}

/// Sneak Attack and Martial Advantage.
fn extra_damage(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    let found = cursor.eat(pattern!(
        r"^(?:once per turn, )?@ (?:can deal|deals) an extra %DAMAGE (?:to a creature it hits|when it hits a \w+) with a weapon attack ",
        r"(and has advantage on the attack roll, or when|if) (?:that|the) \w+ is within 5 feet of an ally.*"
    ))?;
    let added = Effect::AddDamage(damage(found.text(1), found.text(2))?);
    let mut requires = vec![Check::Tags(Set::of([Tag::Weapon]))];
    match found.text(3) {
        "if" => requires.push(Check::Is(Fact::AllyNearTarget)),
        _ => requires.extend([
            Check::Any(vec![Check::Is(Fact::Advantage), Check::Is(Fact::AllyNearTarget)]),
            not(Check::Is(Fact::Disadvantage)),
        ]),
    }
    reading.gaps.caveat(ENGAGED_IS_NEAR);
    reading.add(Ability { cost: vec![Cost::OncePerTurn], ..doing([added], on(Occasion::Hit, requires)) });
    Some(())
}

fn movement(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    if cursor.skip(pattern!(r"^@ (?:doesn't provoke|provokes no) (?:an )?opportunity attacks?(?: when it (?:flies|moves|swims) out of an enemy's reach)?$")) {
        reading.modifiers.push(Modifier::Is(Quality::NeverProvokes));
        return Some(());
    }
    let is_bonus = cursor.0.contains("bonus action") || reading.cost().contains(&Cost::Bonus);
    let found = cursor.eat(pattern!(
        r"^(?:on each of its turns, |as a bonus action, )?@ (?:can )?(?:use a bonus action to )?",
        r"(?:takes? the ((?:dash|disengage|hide|%AND)+) action|moves? up to its speed toward (?:an enemy|a hostile creature)(?: that)? it can see)",
        r"(?: as a bonus action)?(?: on each of its turns)?$"
    ));
    let actions = found.filter(|found| is_bonus && found.text(1) != "hide")?.text(1);
    let qualities = [
        (actions.is_empty() || actions.contains("dash")).then_some(Quality::DashesAsBonus),
        actions.contains("disengage").then_some(Quality::DisengagesAsBonus),
    ];
    reading.modifiers.extend(qualities.into_iter().flatten().map(Modifier::Is));
    if actions.contains("hide") {
        reading.gaps.caveat("It never hides.");
    }
    Some(())
}

fn regeneration(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    const HALTED: &str = "Regeneration halted";
    let quiet = |piece| Ability { name: HALTED.to_owned(), quiet: true, ..piece };
    if let Some(found) = cursor.eat(pattern!(
        r"^@ regains (%DICE) hit points at the start of (?:each of )?its turns?( if it has at least 1 hit point)?"
    )) {
        let mut requires = vec![Check::HpBelow(1.0), not(Check::Holds(HALTED.to_owned()))];
        requires.extend(found.has(2).then_some(Check::Is(Fact::AboveZero)));
        reading.add(doing([Effect::Heal(dice(found.text(1))?)], on(Occasion::TurnStart, requires)));
    } else if cursor.skip(pattern!(r"^@ can't regain hit points")) {
        reading.modifiers.push(Modifier::Is(Quality::CannotHeal));
    } else if reading.pieces.is_empty() {
        return None;
    } else if let Some(found) = cursor.eat(pattern!(
        r"^if (?:@|it) takes (%TYPE(?:%AND%TYPE)*) damage([^,]*), this trait doesn't function .* next turn"
    )) {
        if found.has(2) {
            reading.gaps.leave_out_part(found.text(2));
        }
        let halted = Status { name: HALTED.to_owned(), until: vec![Until::HolderTurnEnd], ..Status::default() };
        let seared = on(Occasion::Damaged, vec![Check::DamageType(words_in(found.text(1)).collect())]);
        reading.pieces.push(quiet(on_self(doing([Effect::Apply(Box::new(halted))], seared))));
    } else {
        cursor.eat(pattern!(
            r"^@ (?:dies|is destroyed) only if it starts its turn with 0 hit points and doesn't regenerate"
        ))?;
        reading.gaps.caveat("It counts as beaten once its whole side is down.");
        reading.pieces.extend([
            quiet(doing([Effect::Cancel], on(Occasion::WouldDrop, Vec::new()))),
            quiet(doing([Effect::Kill], on(Occasion::TurnStart, vec![not(Check::Is(Fact::AboveZero))]))),
        ]);
    }
    Some(())
}

/// Undead Fortitude and Relentless.
fn last_stand(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    if let Some(found) = cursor.eat(pattern!(
        r"^if damage reduces @ to 0 hit points, it (?:must make|makes) a (%SCORE) saving throw (?:with a dc of|\(dc) ",
        r"(\d+) ?(?:\+|plus) ?the damage taken\)?(?:,? unless the damage is (.*))?"
    )) {
        let save = Save::new(words_in(found.text(1)).next()?, found.number::<i32>(2)?.into(), Vec::new());
        let save = Effect::Save(Save { plus_damage: true, success: vec![Effect::Succeed], ..save });
        let mut requires = vec![not(Check::DamageType(words_in::<DamageType>(found.text(3)).collect()))];
        requires.extend(found.text(3).contains("critical").then(|| not(Check::Is(Fact::Critical))));
        reading.add(on_self(doing([save], on(Occasion::WouldDrop, requires))));
    } else if let Some(found) = cursor.eat(pattern!(
        r"^(?:if|when) @ (?:takes (\d+) damage or less that would reduce it|is reduced|would drop) to 0 hit points",
        r"(?: but not killed outright)?, it (?:is reduced|drops|can drop) to 1 hit point instead"
    )) {
        let requires = Vec::from_iter(found.number(1).map(Check::DamageAtMost));
        (!reading.cost().is_empty()).then_some(())?;
        reading.add(always(doing([Effect::Succeed], on(Occasion::WouldDrop, requires))));
    } else {
        let is_saved = cursor.skip(pattern!(r"^on a success(?:ful save)?, @ drops to 1 hit point instead"));
        (is_saved && !reading.pieces.is_empty()).then_some(())?;
    }
    Some(())
}

fn quick_reactions(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    cursor.eat(pattern!(r"^@ can take (?:one|a) reaction on (?:every|each) turn(?: (?:in|of) combat)?$"))?;
    let renewal =
        Ability { quiet: true, ..on_self(doing([Effect::RegainReaction], on(Occasion::TurnStart, Vec::new()))) };
    for by in [Whose::Enemy, Whose::Ally] {
        reading.add(Ability { by, ..renewal.clone() });
    }
    Some(())
}

/// Parry and Uncanny Dodge.
fn defence(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    if let Some(found) = cursor.eat(pattern!(
        r"^(?:response: )?@ adds \+?(\d+) to its ac against (?:one|an?|that) (melee |ranged )?attack",
        r"(?: that would hit it|, possibly causing it to miss)?"
    )) {
        let is_melee = found.text(2) == "melee " || reading.source().contains("by a melee attack");
        let kind = if is_melee { Some(Tag::Melee) } else { found.has(2).then_some(Tag::Ranged) };
        let requires = kind.map(|kind| Check::Tags(Set::of([kind]))).into_iter().chain([Check::Is(Fact::Sees)]);
        let parry = doing([Effect::Adjust((-found.number::<i32>(1)?).into())], on(Occasion::WouldBeHit, requires.collect()));
        reading.add(Ability { cost: vec![Cost::Reaction], ..parry });
    } else if cursor.skip(pattern!(r"^(?:response: )?@ halves the damage (?:\(round down\) )?(?:that )?it takes from (?:an|that) attack(?: that hits it)?")) {
        let struck = on(Occasion::Incoming, vec![Check::Tags(Set::of([Tag::Attack])), Check::Is(Fact::Sees)]);
        reading.add(Ability { cost: vec![Cost::Reaction], ..always(doing([Effect::ScaleDamage(0.5)], struck)) });
        } else if reading.section() != Section::Reactions {
        return None;
    } else {
        cursor.eat(pattern!(
            r"^(?:(?:to do so, )?@ must (?:be able to )?see the attacker(?: and be wielding a melee weapon)?",
            r"|trigger: @ is hit by an? (?:melee )?attack roll(?: while holding a weapon)?)$"
        ))?;
    }
    Some(())
}

fn weapons(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    let is_included = pattern!(r"\((?:already )?included in (?:the|its) attacks?\)$").is_match(cursor.0);
    let is_magical = cursor.skip(pattern!(r"^@'s (?:weapon )?attacks (?:are|count as) magical"));
    (is_included || is_magical).then_some(())?;
    if is_included {
        *cursor = Cursor("");
    }
    reading.makes_weapons_magical |= is_magical;
    reading.is_played_elsewhere = true;
    Some(())
}

fn rampage(cursor: &mut Cursor, reading: &mut Reading, known: &Known) -> Option<()> {
    cursor.eat(pattern!(
        r"^when @ reduces a creature to 0 hit points with a melee attack on its turn, (?:@|it) can take a bonus action to ",
        r"(?:move up to half its speed and )?make (?:an?|one)"
    ))?;
    let any_of = vec![known.eat_action(cursor)?.name.clone()];
    cursor.skip(pattern!("^attack"));
    let felled = vec![Check::Is(Fact::TargetDown), Check::Is(Fact::MyTurn), Check::Tags(Set::of([Tag::Melee]))];
    let attack = Effect::Use(Use::new(any_of, 1.into()));
    reading.gaps.caveat("It gains no extra movement.");
    reading
        .add(Ability { cost: vec![Cost::Bonus], ..always(on_self(doing([attack], on(Occasion::AfterHit, felled)))) });
    Some(())
}

fn invisibility(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    let unseen = Status { conditions: Set::of([Condition::Invisible]), ..Status::default() };
    if reading.section() == Section::Traits {
        cursor.eat(pattern!(r"^@ (?:is invisible|has the invisible condition)$"))?;
        reading.add(on_self(doing([Effect::Apply(Box::new(unseen))], on(Occasion::FightStart, Vec::new()))));
        return Some(());
    }
    (reading.section() != Section::Reactions).then_some(())?;
    let found = cursor.eat(pattern!(
        r"^@ (?:and its \w+ )?(?:magically )?(?:turns?|becomes?) invisible until it attacks((?: or|,) casts a spell)?(,? or uses [\w ]+)?",
        r"(?:,? or until its concentration (?:ends|is broken)(?:, up to 1 hour)?(?: \(as if concentrating on a spell\))?)?"
    ))?;
    if found.has(2) {
        reading.gaps.leave_out_part(found.text(2));
    }
    let occasions = [Some(Occasion::Attack), found.has(1).then_some(Occasion::Cast)].into_iter().flatten();
    let grants =
        occasions.map(|it| Ability { quiet: true, ..on_self(doing([Effect::End], on(it, Vec::new()))) }).collect();
    let until = Vec::from_iter(found.text(0).contains("concentration").then_some(Until::Concentration));
    reading.add(on_self(doing([Effect::Apply(Box::new(Status { grants, until, ..unseen }))], Ability::default())));
    Some(())
}
