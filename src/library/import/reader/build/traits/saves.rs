//! Traits that help with saves or against magic, or that hinder the saves of others.

use std::sync::LazyLock;

use super::meaning::Meaning::{Caveat, Piece, Sequel};
use super::meaning::{Meaning, feature};
use crate::core::model::{Ability, Check, Effect, Fact, Modifier, Occasion, Set, Tag, Whose};
use crate::library::import::reader::grammar::tree::trigger;
use crate::library::import::reader::words::{Rules, rule};

pub static RULES: Rules<Vec<Meaning>> = LazyLock::new(|| {
    vec![
        rule(
            "(if|when) ME fail save it (can choose to succeed|succeed|can succeed|can count it as success) instead",
            |_| feature("Legendary Resistance"),
        ),
        rule(
            "[ME] has advantage on [all] save against [all other] (spell [AND [other] (magic|magical effect)]|magic) $",
            |_| feature("Magic Resistance"),
        ),
        rule("ME has advantage on save against being charmed and magic can't put ME to sleep", |_| {
            feature("Fey Ancestry")
        }),
        rule(
            "(if ME is subjected to effect that allow it to make|against effect that allow) dexterity save ... no damage ... \
             (fail|FAILURE) $",
            |_| feature("Evasion"),
        ),
        rule("it can't use this trait if it has incapacitated condition", |_| {
            Some(vec![Sequel, Caveat("It works even while incapacitated.")])
        }),
        rule(
            "ME is immune to spell and other magical effect|ME automatically succeed on save against spell and other magical effect and attack roll of spell automatically miss it",
            |found| {
                let magic = [Check::Tags(Set::of([Tag::Magical]))];
                let spared = match found.says("immune") {
                    true => trigger(Occasion::Targeted, [], [Effect::Cancel]),
                    false => trigger(Occasion::Attacked, [Check::Tags(Set::of([Tag::Spell]))], [Effect::Cancel]),
                };
                let caveat =
                    found.says("immune").then_some(Caveat("Magic that is no spell only fails to beat its saves."));
                Some(
                    [Piece(trigger(Occasion::WouldFail, magic, [Effect::Succeed])), Piece(spared)]
                        .into_iter()
                        .chain(caveat)
                        .collect(),
                )
            },
        ),
        rule(
            "ME (can't is affected or detected by|is immune to) spell of {level: #} [COLOUR] level or lower [unless it wish to is [affected]]",
            |found| {
                Some(vec![Piece(trigger(
                    Occasion::Targeted,
                    [Check::SpellLevelAtMost(found.formula("level")?)],
                    [Effect::Cancel],
                ))])
            },
        ),
        rule(
            "ME has advantage on dexterity save against (attack|effect) it can see [when it isn't CONDITIONS]",
            |_| feature("Danger Sense"),
        ),
        rule("ME has advantage on save against spell and other magical effect except those that ... $", |_| {
            Some(feature("Magic Resistance")?.into_iter().chain([Caveat("It has this against all magic.")]).collect())
        }),
        rule(
            "ME (is immune to|{aura: and (any|all) ... within FEET of it} has advantage on save against) [any] effect that turn undead",
            |found| {
                let turning = Check::Tags(Set::of([Tag::Turning]));
                if !found.has("aura") {
                    return Some(vec![Piece(trigger(Occasion::WouldFail, [turning], [Effect::Succeed]))]);
                }
                let nearby = trigger(Occasion::Save, [turning, Check::Is(Fact::Near)], [Effect::Advantage]);
                Some(vec![Piece(Ability { by: Whose::MeOrAlly, ..nearby }), Caveat("It helps every ally in its line.")])
            },
        ),
        rule(
            "while in FEET emanation originating from ME ME and its ally has advantage on attack roll and save",
            |_| {
                let nearby = |on| {
                    Piece(Ability { by: Whose::MeOrAlly, ..trigger(on, [Check::Is(Fact::Near)], [Effect::Advantage]) })
                };
                Some(vec![nearby(Occasion::Attack), nearby(Occasion::Save), Caveat("It helps every ally in its line.")])
            },
        ),
        rule("ME can't is {state: CONDITIONS} while it can see allied creature within FEET of it", |found| {
            let steady = Meaning::Modifier(Modifier::ImmuneTo(found.set("state")));
            Some(vec![steady, Caveat("It has this even with no ally in sight.")])
        }),
        rule(
            "death save made within FEET of ME has disadvantage\
             |[because of MY THING] spellcaster has disadvantage on concentration (check|save) while within FEET of ME",
            |found| {
                let kind = if found.says("death") { Tag::DeathSave } else { Tag::Concentration };
                let shaken = trigger(Occasion::Save, [Check::Tags(Set::of([kind]))], [Effect::Disadvantage]);
                Some(vec![
                    Piece(Ability { by: Whose::Enemy, ..shaken }),
                    Caveat("It affects every enemy, however far, and no ally."),
                ])
            },
        ),
    ]
});
