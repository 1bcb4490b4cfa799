//! Which monsters belong together, judged by type, name, language and where they can live.

use std::sync::{Arc, LazyLock};

use crate::core::model::{Creature, CreatureType, Edition, Side};
use crate::core::rules::xp;
use crate::library::{Library, Source, words};

/// From this affinity up, two monsters would fight side by side. Below it, one can only stand in for the other.
pub const COMPANIONS: u32 = 2;

/// Words in a name that say nothing of family.
const FILLERS: [&str; 12] =
    ["adult", "ancient", "dire", "form", "giant", "greater", "human", "hybrid", "lesser", "of", "the", "young"];
/// Languages that mark out a people.
const TONGUES: [&str; 15] = [
    "abyssal",
    "aquan",
    "auran",
    "celestial",
    "deep",
    "draconic",
    "giant",
    "gnoll",
    "goblin",
    "ignan",
    "infernal",
    "orc",
    "sylvan",
    "terran",
    "undercommon",
];

/// Names, each as its words. A name covers every creature whose own name has those words.
type Circle = Vec<Vec<String>>;

/// Each line names creatures that tradition puts together.
static CIRCLES: LazyLock<Vec<Circle>> =
    LazyLock::new(|| include_str!("../../assets/advice/circles.txt").lines().map(circle).collect());
static PEACEFUL: LazyLock<Circle> = LazyLock::new(|| circle(include_str!("../../assets/advice/peaceful.txt")));

fn circle(line: &str) -> Circle {
    line.split(',').map(words).collect()
}

/// One edition's bundled monsters, and all of the user's own.
pub fn monsters_of(library: &Library, edition: Edition) -> Vec<Arc<Creature>> {
    let mut creatures = library.creatures_with_stock(1..=1);
    creatures.retain(|(it, source)| it.side == Side::Monsters && (it.rules == edition || *source == Source::Own));
    creatures.into_iter().map(|(creature, _)| Arc::clone(creature)).collect()
}

/// A first guess at how much a monster adds to a fight. Numbers count for more than summed XP says.
pub fn weight(creature: &Creature) -> f64 {
    weight_of_xp(xp::for_challenge(creature.level))
}

pub fn weight_of_xp(xp: u32) -> f64 {
    f64::from(xp).powf(0.7)
}

/// A creature, with what ties it to others.
pub struct Nature {
    pub creature: Arc<Creature>,
    family: Vec<String>,
    tongues: Vec<&'static str>,
    /// The circles that it is in, each with its place there.
    circles: Vec<(usize, usize)>,
    is_peaceful: bool,
}

impl Nature {
    pub fn of(creature: &Arc<Creature>) -> Self {
        let name = words(&creature.name);
        let place_in = |circle: &Circle| circle.iter().position(|member| member.iter().all(|word| name.contains(word)));
        let mut family: Vec<_> = name.iter().filter(|word| !FILLERS.contains(&word.as_str())).cloned().collect();
        let mut spoken = words(&creature.languages);
        // A wolf spider is no wolf, and Giant Eagle is not Giant.
        if creature.kind == Some(CreatureType::Beast) {
            family = Vec::from_iter(family.pop());
            spoken.clear();
        }
        Self {
            family,
            tongues: TONGUES.into_iter().filter(|tongue| spoken.iter().any(|word| word == tongue)).collect(),
            circles: CIRCLES
                .iter()
                .enumerate()
                .filter_map(|(index, circle)| Some((index, place_in(circle)?)))
                .collect(),
            is_peaceful: place_in(&PEACEFUL).is_some() || creature.kind == Some(CreatureType::Celestial),
            creature: Arc::clone(creature),
        }
    }

    /// Whether it would be strange to meet it as a foe.
    pub fn is_peaceful(&self) -> bool {
        self.is_peaceful
    }

    /// Whether it would be strange to meet a crowd of them.
    pub fn is_solitary(&self) -> bool {
        use CreatureType::{Aberration, Dragon, Monstrosity, Ooze};
        self.creature.legendary_actions > 0
            || matches!(self.creature.kind, Some(Aberration | Dragon | Monstrosity | Ooze))
    }

    pub fn needs_water(&self) -> bool {
        let speed = self.creature.speed;
        speed.swim > 0 && speed.swim / 2 >= speed.walk && speed.fly == 0
    }

    /// 0 for strangers, and more for each tie.
    pub fn affinity(&self, other: &Self) -> u32 {
        let is_stranded = |one: &Self, other: &Self| one.needs_water() && other.creature.speed.swim == 0;
        if is_stranded(self, other) || is_stranded(other, self) || self.is_peaceful != other.is_peaceful {
            return 0;
        }
        fn shared<T: PartialEq>(one: &[T], other: &[T]) -> u32 {
            one.iter().filter(|item| other.contains(item)).count() as u32
        }
        let family = 2 * shared(&self.family, &other.family).min(2);
        let by_kind = match (self.creature.kind, other.creature.kind) {
            (Some(one), Some(other)) if one != other => 0,
            // These types are too broad to make companions by themselves.
            (Some(CreatureType::Beast | CreatureType::Monstrosity | CreatureType::Humanoid), Some(_)) => 1 + family,
            (Some(_), Some(_)) => COMPANIONS + family,
            _ => family,
        };
        let is_beside = |one: &(usize, usize)| other.circles.iter().any(|other| one.0 == other.0 && one.1 != other.1);
        by_kind + 2 * shared(&self.tongues, &other.tongues).min(1) + 3 * u32::from(self.circles.iter().any(is_beside))
    }
}

/// The monsters that advice can draw on.
pub struct Bestiary(Vec<Nature>);

impl Bestiary {
    /// Those of challenge 0 make no difference to a fight, and are left out.
    pub fn new(monsters: &[Arc<Creature>]) -> Self {
        Self(monsters.iter().filter(|monster| monster.level > 0.0).map(Nature::of).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Nature> {
        self.0.iter()
    }

    /// The other monsters that have a tie to this one, with its strength.
    pub fn kin<'a>(&'a self, of: &Nature) -> Vec<(&'a Nature, u32)> {
        let others = self.iter().filter(|other| other.creature.name != of.creature.name);
        others.map(|other| (other, of.affinity(other))).filter(|&(_, affinity)| affinity > 0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::Speeds;
    use CreatureType::{Beast, Fiend, Humanoid, Ooze};

    fn nature(name: &str, kind: CreatureType, languages: &str, [walk, swim]: [u16; 2]) -> Nature {
        Nature::of(&Arc::new(Creature {
            kind: Some(kind),
            languages: languages.into(),
            speed: Speeds { walk, swim, ..Speeds::default() },
            ..Creature::blank(name, Side::Monsters)
        }))
    }

    #[test]
    fn a_shark_keeps_company_only_with_swimmers() {
        let shark = nature("Hunter Shark", Beast, "", [0, 40]);
        assert_eq!(shark.affinity(&nature("Camel", Beast, "", [50, 0])), 0);
        assert_eq!(shark.affinity(&nature("Lion", Beast, "", [50, 0])), 0);
        assert!(shark.affinity(&nature("Sahuagin", Humanoid, "Sahuagin", [30, 40])) >= COMPANIONS);
    }

    #[test]
    fn names_and_languages_tie_homebrew_together() {
        let on_foot = |name, kind, languages| nature(name, kind, languages, [30, 0]);
        let raider = on_foot("Fenfolk Raider", Humanoid, "Common");
        assert!(raider.affinity(&on_foot("Fenfolk Chief", Humanoid, "Common")) >= COMPANIONS);
        assert!(raider.affinity(&on_foot("Tax Collector", Humanoid, "Common")) < COMPANIONS);
        assert!(on_foot("Zealot", Humanoid, "Infernal").affinity(&on_foot("Gnasher", Fiend, "Infernal")) >= COMPANIONS);
        assert_eq!(on_foot("Black Bear", Beast, "").affinity(&on_foot("Black Pudding", Ooze, "")), 0);
        assert!(on_foot("Wolf", Beast, "").affinity(&on_foot("Giant Wolf Spider", Beast, "")) < COMPANIONS);
    }
}
