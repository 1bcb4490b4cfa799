//! Well-known traits, recognised by what they say. Most are a feature of the catalogue with the stat block's figures.

use std::sync::LazyLock;

use super::attack::WEB_WALKER;
use super::context::{Context, with_numbers};
use super::items::myself;
use super::reading::Reading;
use crate::core::model::{
    Ability, Check, Cost, Damage, Edition, Effect, Fact, Modifier, Occasion, Quality, Section, Set, Status, Tag, Until,
    Use, Whose,
};
use crate::dice::Formula;
use crate::library::bundled_content;
use crate::library::import::reader::grammar::provisos::{self, ALLY_IS_NEAR};
use crate::library::import::reader::grammar::tree::{Proviso, apply, not, trigger};
use crate::library::import::reader::words::{Match, Rules, Words, phrase, rule};

/// From Large to Small, as the books' oozes do.
const HALVINGS: u8 = 2;
const MOVING: &str = "On the move";
const HALTED: &str = "Regeneration halted";

enum Meaning {
    /// A feature of the catalogue, with these numbers.
    Feature(&'static str, Vec<(&'static str, Formula)>),
    Piece(Ability),
    /// It comes with the piece before, at no cost.
    Companion(Ability),
    Modifier(Modifier),
    /// The piece before needs this too.
    Needs(Check),
    /// The piece before works at 0 hit points too.
    EvenWhenDown,
    /// It only makes sense after a sentence that is played.
    Sequel,
    /// It must have a limit in its title.
    Limited,
    /// It must take a bonus action, which these words did not say.
    BonusAction,
    MagicalWeapons,
    /// Its mechanics are in the figures of other entries.
    Included,
    /// Likewise, if one of its attacks deals these dice.
    InItsAttacks(Formula),
    /// It moves outside its turn, this share of its speed.
    Moves {
        share: f32,
        provokes: bool,
    },
    WebWalker,
    Caveat(&'static str),
}
use Meaning::{Caveat, Companion, Needs, Piece, Sequel};

/// Returns whether the sentence is such a trait. If not, `reading` is as it was.
pub fn read(sentence: Words, reading: &mut Reading, context: Context) -> bool {
    let mut words = sentence;
    let mut proviso = words.attempt(|words| provisos::read(words).filter(|_| words.clone().read(&TRAITS).is_some()));
    let Some(meanings) = words.read(&TRAITS) else { return false };
    proviso = proviso.or_else(|| provisos::read(&mut words));
    let (passage, proviso) = (reading.passage, proviso.unwrap_or_default());
    let is_standing = matches!(passage.section(), Section::Traits | Section::Reactions);
    let is_bonus = passage.section() == Section::BonusActions;
    let fits = |meaning: &Meaning| match meaning {
        Sequel | Needs(_) | Meaning::EvenWhenDown => !reading.pieces.is_empty() || !reading.modifiers.is_empty(),
        Meaning::Limited => passage.title.is_limited(),
        Meaning::BonusAction => is_bonus || sentence.mention(phrase!("bonus action")),
        Meaning::WebWalker => passage.title.name == WEB_WALKER,
        Meaning::Modifier(_) | Meaning::MagicalWeapons | Meaning::Included => proviso.checks().is_empty(),
        Meaning::Feature(name, _) => context
            .catalog
            .feature(name)
            .is_some_and(|it| it.ability.modifiers.is_empty() || proviso.checks().is_empty()),
        Meaning::InItsAttacks(dice) => {
            let mut attacks = context.names.actions.iter().filter_map(|action| action.attack.as_ref());
            attacks.any(|attack| attack.plain_damage().any(|damage| damage.amount == *dice))
        }
        Meaning::Moves { .. } => {
            (passage.section() == Section::LegendaryActions || is_bonus) && passage.words().sentences().count() == 1
        }
        Piece(_) | Companion(_) | Caveat(_) => true,
    };
    let is_movement = meanings.iter().any(|it| matches!(it, Meaning::BonusAction | Meaning::Moves { .. }));
    if !words.is_empty() || !meanings.iter().all(fits) || !is_standing && !is_movement {
        return false;
    }
    reading.gaps.caveats(&proviso.caveats);
    meanings.into_iter().all(|meaning| add(meaning, &proviso, reading, context).is_some())
}

pub fn is_known(mut sentence: Words) -> bool {
    sentence.read(&TRAITS).is_some()
}

/// The old editions' way to say that a creature teleports from shadow to shadow.
pub fn read_shadow_jump(words: Words, reading: &mut Reading) -> Option<()> {
    let mut sentences = words.sentences();
    let opening = phrase!("ME (can|has ability to) travel between shadow as if by mean of dimension door [spell] $");
    (sentences.next()?.start_with(opening) && !words.mention(phrase!("dc|damage|only|bonus action|reaction")))
        .then_some(())?;
    let feet = words.find(phrase!("{feet: #} feet"))?.number("feet")?;
    let is_daily = words.mention(phrase!("per day"));
    let cost = [Cost::Action].into_iter().chain(is_daily.then(|| Cost::PerDay(1.into()))).collect();
    reading.gaps.caveat(format!(
        "It jumps {feet} feet from any dim light or darkness{}.",
        if is_daily { ", once a day" } else { "" }
    ));
    let (requires, effects) = (vec![Check::Is(Fact::InShadow)], vec![Effect::Teleport(feet)]);
    reading.add(Ability { cost, requires, target: myself(), effects, ..Ability::default() });
    Some(())
}

/// Entries that the books print word for word for many creatures, and that a bundled monster has the mechanics of.
pub fn read_whole(words: Words, reading: &mut Reading) -> Option<()> {
    let leadership = phrase!(
        "for 1 minute ME can utter special command or warning when nonhostile creature [that] it can see within 30 feet of it make attack roll or save . \
         creature can add 1d4 to its roll provided it can hear and understand ME . creature can benefit from only 1 leadership die at time . \
         this effect end if ME is incapacitated [.] $"
    );
    words.start_with(leadership).then_some(())?;
    let knight = bundled_content().on_offer(Edition::Of2014).creature("Knight")?;
    let known = knight.abilities.iter().find(|ability| ability.name == "Leadership")?;
    reading.gaps.caveat(known.note.clone());
    let (name, text, note) = Default::default();
    reading.add(Ability { name, text, note, cost: Vec::new(), ..known.clone() });
    Some(())
}

fn add(meaning: Meaning, proviso: &Proviso, reading: &mut Reading, context: Context) -> Option<()> {
    match meaning {
        Meaning::Feature(name, numbers) => {
            let feature = context.catalog.feature(name)?;
            let unstated = feature.numbers.iter().filter(|(name, _)| numbers.iter().all(|(stated, _)| stated != name));
            let unstated = Vec::from_iter(unstated.map(|(name, number)| (name.as_str(), number.default.clone())));
            let mut ability = Ability { name: String::new(), text: String::new(), ..feature.ability.clone() };
            let note = std::mem::take(&mut ability.note);
            if !feature.numbers.is_empty() {
                ability = with_numbers(&ability, &[numbers, unstated].concat())?;
            }
            reading.gaps.caveat(if note.starts_with("An ally is next to the target") { ALLY_IS_NEAR } else { &note });
            reading.modifiers.append(&mut ability.modifiers);
            let parts = std::mem::take(&mut ability.parts);
            if !ability.effects.is_empty() {
                add(Piece(Ability { fidelity: Default::default(), ..ability }), proviso, reading, context)?;
            }
            reading.pieces.extend(parts);
        }
        Piece(mut piece) => {
            piece.requires.extend(proviso.checks());
            reading.add(piece);
        }
        Companion(piece) => reading.pieces.push(Ability { quiet: true, ..piece }),
        Meaning::Modifier(modifier) => reading.modifiers.push(modifier),
        Needs(check) => reading.pieces.first_mut()?.requires.push(check),
        Meaning::EvenWhenDown => {
            reading.pieces.first_mut()?.requires.retain(|check| *check != Check::Is(Fact::AboveZero))
        }
        Meaning::MagicalWeapons => (reading.makes_weapons_magical, reading.is_played_elsewhere) = (true, true),
        Meaning::Included | Meaning::InItsAttacks(_) | Meaning::WebWalker => reading.is_played_elsewhere = true,
        Meaning::Moves { share, provokes } => {
            let feet = (f32::from(context.creature.speed.in_a_fight()) * share) as i16;
            let modifiers =
                [Modifier::Speed(feet)].into_iter().chain((!provokes).then_some(Modifier::Is(Quality::NeverProvokes)));
            let until = vec![if reading.passage.section() == Section::BonusActions {
                Until::ThisTurnEnd
            } else {
                Until::HolderTurnEnd
            }];
            let moving = Status { name: MOVING.to_owned(), modifiers: modifiers.collect(), until, ..Status::default() };
            let when = Some(vec![not(Check::Is(Fact::EnemyInReach)), not(Check::Holds(MOVING.to_owned()))]);
            reading.gaps.caveat("It does so only with no enemy in reach, and the move is added to its own turn's.");
            add(
                Piece(Ability { when, target: myself(), effects: vec![apply(moving)], ..Ability::default() }),
                proviso,
                reading,
                context,
            )?;
        }
        Caveat(text) => reading.gaps.caveat(text),
        Sequel | Meaning::Limited | Meaning::BonusAction => {}
    }
    Some(())
}

fn feature(name: &'static str) -> Option<Vec<Meaning>> {
    Some(vec![Meaning::Feature(name, Vec::new())])
}

fn feature_with(name: &'static str, number: &'static str, found: &Match) -> Option<Vec<Meaning>> {
    Some(vec![Meaning::Feature(name, vec![(number, found.formula("amount")?)])])
}

fn quality(quality: Quality) -> Option<Vec<Meaning>> {
    Some(vec![Meaning::Modifier(Modifier::Is(quality))])
}

fn always(piece: Ability) -> Meaning {
    Piece(Ability { when: Some(Vec::new()), ..piece })
}

fn sequel(_: &Match) -> Option<Vec<Meaning>> {
    Some(vec![Sequel])
}

fn bonus_moves(found: &Match) -> Option<Vec<Meaning>> {
    let hide = Ability { cost: vec![Cost::Bonus], target: myself(), effects: vec![Effect::Hide], ..Ability::default() };
    let hide = Piece(Ability { requires: vec![Check::Is(Fact::CanHide)], ..hide });
    let moves = [("dash", Quality::DashesAsBonus), ("disengage", Quality::DisengagesAsBonus)];
    let moves =
        moves.into_iter().filter(|(word, _)| found.says(word)).map(|(_, it)| Meaning::Modifier(Modifier::Is(it)));
    Some(moves.chain(found.says("hide").then_some(hide)).chain([Meaning::BonusAction]).collect())
}

fn halted_by(found: &Match) -> Option<Vec<Meaning>> {
    let halted = Status { name: HALTED.to_owned(), until: vec![Until::HolderTurnEnd], ..Status::default() };
    let seared = trigger(Occasion::Damaged, [Check::DamageType(found.set("types"))], [apply(halted)]);
    let seared = Ability { name: HALTED.to_owned(), target: myself(), ..seared };
    let holy = found.says("holy").then_some(Caveat("There is no holy water."));
    Some([Needs(not(Check::Holds(HALTED.to_owned()))), Companion(seared)].into_iter().chain(holy).collect())
}

static TRAITS: Rules<Vec<Meaning>> = LazyLock::new(|| {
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
            "ME has advantage on [its] attack [roll] [against (creature|target)] if at least 1 of MY ally is within 5 feet of IT \
             and ally ((isn't|don't has) incapacitated [condition]|is capable of attacking)\
             |ME has advantage on attack roll when its target is adjacent to at least 1 other @ WORD [WORD] capable of attacking",
            |_| feature("Pack Tactics"),
        ),
        rule(
            "at start of its turn ME can gain advantage on [all] melee [weapon] attack [roll] [it make] during that turn \
             but attack roll against it has advantage until start of its next turn",
            |_| feature("Reckless Attack"),
        ),
        rule(
            "[once per turn] ME [can] (deal|do) extra {amount: DICE} damage {with: ...} advantage [on [attack] roll] or (when|if) IT is within 5 feet of \
             ... that isn't incapacitated and (ME|COLOUR+) don't has disadvantage on [attack] roll",
            |found| {
                let names_one = found.part("with").mention(phrase!("with COLOUR attack")) && !found.says("weapon");
                let caveat = names_one.then_some(Caveat("Any of its weapons will do."));
                Some(feature_with("Sneak Attack", "sneak_damage", found)?.into_iter().chain(caveat).collect())
            },
        ),
        rule(
            "once per turn ME [can] deal extra {amount: DICE} damage to creature it hit with weapon attack if IT is within 5 feet of \
             ally of ME that isn't incapacitated",
            |found| {
                let extra = Effect::AddDamage(Damage { amount: found.formula("amount")?, kind: None, flat: false });
                let hit = trigger(
                    Occasion::Hit,
                    [Check::Tags(Set::of([Tag::Weapon])), Check::Is(Fact::AllyNearTarget)],
                    [extra],
                );
                Some(vec![Piece(Ability { cost: vec![Cost::OncePerTurn], ..hit }), Caveat(ALLY_IS_NEAR)])
            },
        ),
        rule("any hit ME score against surprised creature is critical hit", |_| {
            Some(vec![Piece(trigger(Occasion::Attack, [Check::Is(Fact::TargetSurprised)], [Effect::Critical]))])
        }),
        rule(
            "[as bonus action] ME [can] move up to its speed [or COLOUR speed] toward (enemy|hostile creature) [that] it can (see|sense)",
            |_| Some(vec![Meaning::Feature("Aggressive", Vec::new()), Meaning::BonusAction]),
        ),
        rule(
            "[on each of its turn|as bonus action] ME [can] [use bonus action to] [attempt to] [take] ([AND] (dash|disengage|hide))+ [action] \
             [as bonus action] [on each of its turn|at end of its turn] [even (while being observed|if under direct observation)]",
            bonus_moves,
        ),
        rule(
            "ME [can] (move|fly|swim) up to [{half: half}] its [COLOUR] speed [toward enemy it can see] \
             [{safely: without provoking opportunity attack}] [use any movement mode it wish]",
            |found| {
                Some(vec![Meaning::Moves {
                    share: if found.has("half") { 0.5 } else { 1.0 },
                    provokes: !found.has("safely"),
                }])
            },
        ),
        rule(
            "ME (don't provoke|provoke no) opportunity attack [when it (fly|move|swim) out of enemy 's reach] [{how: by climbing}]",
            |found| {
                let caveat = found.has("how").then_some(Caveat("It can always climb away."));
                Some(quality(Quality::NeverProvokes)?.into_iter().chain(caveat).collect())
            },
        ),
        rule("ME can move through other creature and object as [if it is] difficult terrain", |_| {
            let caveat = Caveat("It passes through whatever is in its way, so it provokes nobody.");
            Some(vec![Meaning::Modifier(Modifier::Is(Quality::NeverProvokes)), caveat])
        }),
        rule("ME take AMOUNT force damage if it end its turn inside [solid] object", sequel),
        rule(
            "[magical] darkness don't (impede|impair) MY darkvision|MY darkvision function in magical darkness",
            |_| quality(Quality::SeesInMagicalDarkness),
        ),
        rule("ME (ignore|is unaffected by) difficult terrain", |_| quality(Quality::IgnoresDifficultGround)),
        rule(
            "MY movement (is never|isn't) (impeded|affected) by difficult terrain [{slowing: and its speed can't is reduced by ... $}]",
            |found| {
                let caveat = found.has("slowing").then_some(Caveat("It can still be slowed."));
                Some(quality(Quality::IgnoresDifficultGround)?.into_iter().chain(caveat).collect())
            },
        ),
        rule(
            "for each FEET ME move (in|while touching) water or for each gallon of water splashed on it it take {amount: AMOUNT} {kind: TYPE} damage",
            |found| {
                let soaked = Effect::Damage(Damage::new(found.formula("amount")?, found.first("kind")?));
                let soaked = Ability {
                    target: myself(),
                    ..trigger(Occasion::TurnStart, [Check::Is(Fact::Underwater)], [soaked])
                };
                Some(vec![Piece(soaked), Caveat("It takes this once a turn, and only in a fight under water.")])
            },
        ),
        rule("ME shed bright light in FEET radius and dim light (for|in) extra FEET", |_| {
            Some(vec![Meaning::Modifier(Modifier::Is(Quality::ShedsLight))])
        }),
        rule("ME can make opportunity attack against (enemy|creature) that disengage", |_| {
            quality(Quality::IgnoresDisengage)
        }),
        rule(
            "[all] {types: TYPES} damage dealt by ME ignore [TYPE] resistance [to TYPE damage] [but not TYPE immunity]",
            |found| Some(vec![Meaning::Modifier(Modifier::IgnoresResistance(found.set("types")))]),
        ),
        rule("ME regain {amount: AMOUNT} hp at start of [each of] its turn [if it has at least 1 hp]", |found| {
            feature_with("Regeneration", "regeneration", found)
        }),
        rule(
            "if (ME|creature) take {types: TYPES} damage [or damage from holy water] this trait don't function (at start of|on) (MY|COLOUR 's) next turn\
             |this trait don't function if ME took {types: TYPES} damage since [end of] its (previous|last) turn",
            halted_by,
        ),
        rule("ME (die|is destroyed) [only] if it start its turn (with|at) 0 hp and [it] don't regenerate", |_| {
            let lingers = trigger(Occasion::WouldDrop, [], [Effect::Cancel]);
            let dies = trigger(Occasion::TurnStart, [not(Check::Is(Fact::AboveZero))], [Effect::Kill]);
            let dies = Companion(Ability { name: HALTED.to_owned(), ..dies });
            Some(vec![
                Meaning::EvenWhenDown,
                Companion(lingers),
                dies,
                Caveat("It counts as beaten once its whole side is down."),
            ])
        }),
        rule(
            "if damage reduce (ME|COLOUR) to 0 hp it [must] make constitution save (with dc of|< dc) 5 plus damage taken [>] \
             unless damage is radiant or from critical hit",
            |_| feature("Undead Fortitude"),
        ),
        rule("on SUCCESS (ME|COLOUR) drop to 1 hp instead", sequel),
        rule(
            "(if|when) ME (take {most: #} damage or fewer that would reduce it|is reduced|would drop) to 0 hp [but not killed outright] \
             it (is reduced|[can] drop) to 1 hp instead",
            |found| {
                let requires = Vec::from_iter(found.number("most").map(Check::DamageAtMost));
                Some(vec![Meaning::Limited, always(trigger(Occasion::WouldDrop, requires, [Effect::Succeed]))])
            },
        ),
        rule(
            "ME can take ([1] reaction on each turn [(in|of) combat]|{any: any number of reaction in round but it can react only once to each trigger})",
            |found| {
                let renewal = Ability {
                    quiet: true,
                    target: myself(),
                    ..trigger(Occasion::TurnStart, [], [Effect::RegainReaction])
                };
                let caveat = found.has("any").then_some(Caveat("It reacts once in a turn."));
                Some(
                    [Whose::Enemy, Whose::Ally]
                        .map(|by| Piece(Ability { by, ..renewal.clone() }))
                        .into_iter()
                        .chain(caveat)
                        .collect(),
                )
            },
        ),
        rule(
            "ME (add {amount: #|SIGNED} to its ac|(raise|increase) its ac by {amount: #}) against [1] melee attack [that would hit it]",
            |found| feature_with("Parry", "parry", found),
        ),
        rule(
            "[to do so] ME must ([is able to] see attacker [and [must] is wielding [melee] weapon]|is wielding (melee weapon|shield) to use this reaction)",
            sequel,
        ),
        rule("ME halve damage [that] it take from attack that hit it", |_| feature("Uncanny Dodge")),
        rule("ME [can] impose disadvantage on attack roll [made] against ally within 5 feet [of ME]", |_| {
            feature("Protection")
        }),
        rule(
            "MY [weapon|{one: COLOUR}] attack (is|count as) (magical|made with magical [< SIGNED >] weapon) [and ... < included ... >] \
             [{one: while it is in COLOUR form}]",
            |found| {
                Some(
                    [Meaning::MagicalWeapons]
                        .into_iter()
                        .chain(found.has("one").then_some(Caveat("All its attacks count as magical.")))
                        .collect(),
                )
            },
        ),
        rule(
            "(MY ac|ac of @) include its SCORE modifier|ME add [both] its SCORES modifier to its ac|ME has ac equal to 10 plus ... modifier $\
             |ME apply its SCORE modifier to all of its save ... $",
            |_| Some(vec![Meaning::Included]),
        ),
        rule(
            "(MY [COLOUR] attack|any weapon wielded by ME) (deal|do) [extra] {amount: DICE} TYPE damage [to its normal weapon damage] $",
            |found| Some(vec![Meaning::InItsAttacks(found.formula("amount")?)]),
        ),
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
        rule(
            "ME that hit with its COLOUR attack against creature that hasn't acted yet in this combat score critical hit",
            |_| {
                let early = trigger(Occasion::Attack, [Check::Is(Fact::TargetYetToAct)], [Effect::Critical]);
                Some(vec![Piece(early), Caveat("Any of its attacks will do.")])
            },
        ),
        rule("ME has disadvantage on ... and on attack roll while it ... in [direct] sunlight $", |_| {
            Some(vec![Piece(trigger(Occasion::Attack, [Check::Is(Fact::InSunlight)], [Effect::Disadvantage]))])
        }),
        rule(
            "ME take no damage from first attack against it each round [{rest: and ignore any COLOUR effect of attack}]",
            |found| {
                let spared =
                    trigger(Occasion::Incoming, [Check::Tags(Set::of([Tag::Attack]))], [Effect::ScaleDamage(0.0)]);
                let caveat = if found.has("rest") {
                    "It is the first hit, whose other effects still count."
                } else {
                    "It is the first hit."
                };
                Some(vec![always(Ability { cost: vec![Cost::OncePerRound], ..spared }), Caveat(caveat)])
            },
        ),
        rule("ME has advantage on save against spell and other magical effect except those that ... $", |_| {
            Some(feature("Magic Resistance")?.into_iter().chain([Caveat("It has this against all magic.")]).collect())
        }),
        rule(
            "ME in [complete] darkness is [considered] invisible to creature that rely on [normal vision or] darkvision",
            |_| {
                let in_the_dark = |on, effect| Piece(trigger(on, [Check::Is(Fact::InDarkness)], [effect]));
                let caveat = Caveat("It counts for attack rolls, whatever the other's senses.");
                Some(vec![
                    in_the_dark(Occasion::Attack, Effect::Advantage),
                    in_the_dark(Occasion::Attacked, Effect::Disadvantage),
                    caveat,
                ])
            },
        ),
        rule("(ME is|(SCENE|@)+ make it) immune to ranged weapon attack [except for those from siege weapon]", |_| {
            Some(vec![Piece(trigger(
                Occasion::Attacked,
                [Check::Tags(Set::of([Tag::Ranged, Tag::Weapon]))],
                [Effect::Cancel],
            ))])
        }),
        rule("ME can make opportunity attack when creature enter its reach", |_| {
            let strike = Effect::Use(Use { melee: true, ..Use::new(Vec::new(), 1.into()) });
            Some(vec![always(Ability { cost: vec![Cost::Reaction], ..trigger(Occasion::Approached, [], [strike]) })])
        }),
        rule(
            "creature [within FEET of @] provoke opportunity attack [from ME] even if it take disengage action [before leaving its reach]",
            |_| quality(Quality::IgnoresDisengage),
        ),
        rule("... < included (in ...|above|below) >|this bonus is (factored|included) (in|into) ... $", |_| {
            Some(vec![Meaning::Included])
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
        rule("ME ignore movement restriction caused by (web|webbing) [and ME know location ... $]", |_| {
            Some(vec![Meaning::WebWalker])
        }),
        rule(
            "(when|if) ME (is subjected to|would take) {types: TYPES} damage it [take no damage and] [instead] regain [number of] hp \
             equal to [TYPE] damage [dealt] [instead]",
            |found| {
                let types = found.set("types");
                Some(vec![Piece(trigger(Occasion::Incoming, [Check::DamageType(types)], [Effect::Absorb(types)]))])
            },
        ),
        rule(
            "when (ME|COLOUR) [that is SIZE or larger] (is subjected to|take) {types: TYPES} damage it split into 2 [new (COLOUR|@)] \
             if it has at least {least: #} hp",
            |found| {
                let checks = vec![not(Check::TargetHpAtMost((found.number::<i32>("least")? - 1).into()))];
                let split = Effect::If { checks, then: vec![Effect::Split(HALVINGS)], otherwise: Vec::new() };
                let cut = trigger(Occasion::Incoming, [Check::DamageType(found.set("types"))], [split]);
                Some(vec![
                    always(Ability { target: myself(), ..cut }),
                    Caveat("Whatever its size, it can be halved twice."),
                ])
            },
        ),
        rule("[each] new (COLOUR|@|KIND) (has hp equal to half|is 1 size smaller) ... $", sequel),
    ]
});
