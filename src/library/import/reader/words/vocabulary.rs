//! What kind of word each word is, and which words mean the same.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use crate::core::model::{Condition, CreatureType, DamageType, Score, Size, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Number,
    /// "+5".
    Signed,
    Dice,
    DamageType,
    Condition,
    Score,
    Size,
    CreatureType,
    /// A word of the rules, or punctuation. A phrase must name it to get past it.
    Rule,
    /// "of", "with", "its".
    Link,
    /// "the", "also". It is dropped.
    Filler,
    /// Any other word, such as "frigid" or "exhale".
    Colour,
}

/// The first of each line stands for the rest.
const SYNONYMS: &str = "\
    is are be being been become becoming was were
    isn't aren't wasn't
    has have having had
    hasn't haven't
    do does
    don't doesn't
    can may
    can't cannot
    take taking suffer suffering
    make making
    use using
    gain gaining get receive
    deal dealing inflict inflicting
    succeed succeeding
    it he she they him them
    its his their
    itself himself herself themselves
    that who which whom
    this these
    each every all
    when whenever
    creature character victim
    enemy foe opponent
    start begin beginning
    feet foot ft
    metre meter m
    toward towards
    fewer less
    extra additional
    blinded blind
    deafened deaf
    paralyzed paralysed
    unconscious asleep
    armor armour
    centered centred
    strength str
    dexterity dex
    constitution con fortitude
    intelligence int
    wisdom wis
    charisma cha
    1 one single
    2 two
    3 three
    4 four
    5 five
    6 six
    7 seven
    8 eight
    9 nine
    10 ten
    12 twelve";

/// Two words that are read as one.
const COMPOUNDS: [(&str, &str, &str); 11] = [
    ("saving", "throw", "save"),
    ("hit", "point", "hp"),
    ("hit", "dice", "hd"),
    ("armor", "class", "ac"),
    ("is", "not", "isn't"),
    ("has", "not", "hasn't"),
    ("do", "not", "don't"),
    ("can", "not", "can't"),
    ("in", "addition", "also"),
    ("spell", "casting", "spellcasting"),
    // What follows comes at another time.
    ("immediately", "plus", ";"),
];

const FILLERS: &str = "the a an also additionally then magically immediately instantly instantaneously directly \
    straight currently already";

const LINKS: &str = "of in on at to into onto with from by for as and or that this it its itself is has can up out \
    around over through upon off down forth like 's @";

/// A sentence with none of these, and no figure, only sets the scene.
const RULE_WORDS: &str = "\
    if unless when while until once twice after before during only except instead otherwise but not no isn't hasn't \
    don't can't never must either neither nor both whether each any other another same than more fewer half extra \
    plus per within without provided requires require following below table random randomly choose chance percent \
    creature target enemy ally attacker anyone someone everyone those caster spellcaster \
    attack hit miss damage save saving throw dc check roll ac hp action reaction bonus penalty turn round minute hour \
    day rest initiative speed feet reach range ranged melee spell cast concentration advantage disadvantage critical \
    take make deal gain regain lose heal fail failure failed succeed success successful repeat end start last escape \
    immune immunity resistance resistant vulnerable vulnerability exhaustion condition reduce reduced increase halve \
    halved die dead killed destroyed move teleport push pushed pull pulled knocked summon swallow swallowed engulf \
    engulfed grapple grappling vanish disappear polymorph transform attach underwater sunlight obscured terrain cover \
    use charm frighten stun paralyze restrain petrify deafen kill knock hide \
    cursed diseased bloodied surprised recharge automatically control dominated possessed confused slowed obscure ;";

type Spelling = Cow<'static, str>;

static VOCABULARY: LazyLock<HashMap<Spelling, (Spelling, Class)>> = LazyLock::new(|| {
    fn names<T: Word>(class: Class) -> impl Iterator<Item = (Cow<'static, str>, Class)> {
        T::ALL.iter().map(move |word| (word.name().to_lowercase().into(), class))
    }
    let listed = |list: &'static str, class| list.split_whitespace().map(move |word| (stem(word), class));
    let classes: HashMap<_, _> = names::<DamageType>(Class::DamageType)
        .chain(names::<Condition>(Class::Condition))
        .chain(names::<Score>(Class::Score))
        .chain(names::<Size>(Class::Size))
        .chain(names::<CreatureType>(Class::CreatureType))
        .chain(listed(RULE_WORDS, Class::Rule))
        .chain(listed(LINKS, Class::Link))
        .chain(listed(FILLERS, Class::Filler))
        .collect();
    let mut words: HashMap<_, _> = classes.iter().map(|(word, &class)| (word.clone(), (word.clone(), class))).collect();
    for line in SYNONYMS.lines() {
        let standard = line.split_whitespace().next().unwrap_or_default();
        let unlisted = if standard.parse::<u8>().is_ok() { Class::Number } else { Class::Colour };
        let class = classes.get(standard).copied().unwrap_or(unlisted);
        words.extend(line.split_whitespace().map(|word| (stem(word), (standard.into(), class))));
    }
    words
});

/// The standard form of a word in lower case: without a plural's or a verb's "s", and the first of its synonyms.
pub fn standard(word: &str) -> (Cow<'static, str>, Class) {
    let stem = stem(word);
    match VOCABULARY.get(stem.as_ref()) {
        Some((standard, class)) => (Cow::Borrowed(standard.as_ref()), *class),
        None => (Cow::Owned(stem.into_owned()), Class::Colour),
    }
}

pub fn compound(first: &str, second: &str) -> Option<&'static str> {
    COMPOUNDS.iter().find(|(one, other, _)| (*one, *other) == (first, second)).map(|&(_, _, whole)| whole)
}

/// Where a PDF has run two words together, as in "firedamage".
pub fn seam(word: &str) -> Option<usize> {
    const SHORTEST: usize = 7;
    let is_known = |part: &str| part.len() > 1 && VOCABULARY.contains_key(stem(part).as_ref());
    match word {
        "tohit" | "tothe" | "ofthe" | "ifthe" => Some(2),
        _ if !(SHORTEST..=3 * SHORTEST).contains(&word.len()) || !word.is_ascii() => None,
        _ => (2..word.len() - 1).rev().find(|&at| is_known(&word[..at]) && is_known(&word[at..])),
    }
}

fn stem(word: &str) -> Cow<'_, str> {
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    match word.strip_suffix('s') {
        Some(_) if word.len() <= 3 || ends_in(&["ss", "us", "is", "'s"]) => word.into(),
        Some(_) if word.len() > 4 && ends_in(&["ies"]) => format!("{}y", &word[..word.len() - 3]).into(),
        Some(_) if ends_in(&["ches", "shes", "sses"]) => word[..word.len() - 2].into(),
        Some(singular) => singular.into(),
        None => word.into(),
    }
}
