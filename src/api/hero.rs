//! Building a hero.

use crate::core::model::{ClassLevel, Creature, Edition, Recipe};
use crate::error::{Error, Result};
use crate::library::builder;

/// The choices that a hero is built from. Whatever is not chosen is as usual for its class and level.
///
/// ```
/// use augury::{Edition, Hero};
///
/// let hero = Hero::new(Edition::Of2014, "Fighter", 5).subclass("Battle Master").item("Cloak of Protection").build()?;
/// assert_eq!((hero.name(), hero.armor_class()), ("Fighter 5", 19));
/// assert!(Hero::new(Edition::Of2024, "Fighter", 5).feat("Juggler").build().is_err());
/// # Ok::<(), augury::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Hero {
    edition: Edition,
    name: Option<String>,
    recipe: Recipe,
}

impl Hero {
    /// A hero of one class.
    pub fn new(edition: Edition, class: &str, level: u8) -> Self {
        Self { edition, name: None, recipe: Recipe::default() }.class(class, level)
    }

    /// Names it. Otherwise it goes by its classes and levels.
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// Adds levels in a further class.
    pub fn class(mut self, class: &str, level: u8) -> Self {
        self.recipe.classes.push(ClassLevel::new(class, level));
        self
    }

    /// Chooses the subclass of the class that was added last.
    pub fn subclass(mut self, name: &str) -> Self {
        self.recipe.classes.last_mut().into_iter().for_each(|taken| taken.subclass = Some(name.to_owned()));
        self
    }

    /// Chooses its ancestry, or species.
    pub fn ancestry(mut self, name: &str) -> Self {
        self.recipe.ancestry = Some(name.to_owned());
        self
    }

    /// Adds a feat, in place of better scores.
    pub fn feat(mut self, name: &str) -> Self {
        self.recipe.feats.push(name.to_owned());
        self
    }

    /// Adds a magic item.
    pub fn item(mut self, name: &str) -> Self {
        self.recipe.items.push(name.to_owned());
        self
    }

    /// Works out its figures. It fails if a choice is unknown, or is one that the rules forbid.
    pub fn build(self) -> Result<Creature> {
        let mut hero = builder::unbuilt(self.recipe, self.edition);
        hero.name = self.name.unwrap_or(hero.name);
        let hero = builder::rebuilt(&hero).unwrap_or(hero);
        match builder::problems(&hero).first() {
            Some(problem) => Err(Error::at(&hero.name, &problem.text)),
            None => Ok(hero),
        }
    }
}
