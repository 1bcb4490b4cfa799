//! Turns "8d6, and 1d6 more for each slot level" into a formula, and back.

use eframe::egui::Ui;

use crate::dice::{Amount, Formula, Handful};
use crate::ui::widgets::{self, chip, fields};

/// What makes a spell stronger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    /// A slot above this level.
    Slot(u8),
    /// Its caster's reaching levels 5, 11 and 17.
    Cantrip,
}

impl Growth {
    pub fn of_level(level: u8) -> Self {
        if level == 0 { Self::Cantrip } else { Self::Slot(level) }
    }

    /// The variable that grows, and the least that it is.
    fn variable(self) -> (&'static str, i32) {
        match self {
            Self::Slot(level) => ("slot", level.into()),
            Self::Cantrip => ("tier", 1),
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Slot(_) => "More a slot level",
            Self::Cantrip => "More at levels 5, 11, 17",
        }
    }
}

/// An amount that grows by equal steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Growing {
    base: Amount,
    step: Amount,
    adds_modifier: bool,
}

impl Growing {
    /// `None` if the formula grows in another way, or reads anything else.
    pub fn read(formula: &Formula, growth: Growth) -> Option<Self> {
        let (variable, least) = growth.variable();
        let at = |formula: &Formula, steps: i32, modifier: f32| {
            let value = |name: &str| match name {
                "spell_mod" => Some(modifier.into()),
                _ => (name == variable).then(|| ((least + steps) as f32).into()),
            };
            formula.fold(&value).ok().map(|amount| sum(&[(&amount, 1)]))
        };
        let base = at(formula, 0, 0.0)?;
        let step = sum(&[(&at(formula, 1, 0.0)?, 1), (&base, -1)]);
        let read = Self { adds_modifier: at(formula, 0, 1.0)? != base, base, step };
        let written = read.formula(growth)?;
        (0..9).all(|steps| at(&written, steps, 3.0) == at(formula, steps, 3.0)).then_some(read)
    }

    pub fn formula(&self, growth: Growth) -> Option<Formula> {
        let (variable, least) = growth.variable();
        let line = |base: f32, step: f32| {
            let growing = if step == 1.0 { variable.to_owned() } else { format!("{step}*{variable}") };
            match base - step * least as f32 {
                _ if step == 0.0 => base.to_string(),
                0.0 => format!("({growing})"),
                rest => format!("({growing}{rest:+})"),
            }
        };
        let count = |of: &Amount, sides| of.dice.iter().find(|it| it.sides == sides).map_or(0.0, |it| it.count as f32);
        let dice = sum(&[(&self.base, 1), (&self.step, 1)]).dice.into_iter().map(|Handful { sides, .. }| {
            format!("{}d{sides}", line(count(&self.base, sides), count(&self.step, sides)))
        });
        let mut terms = Vec::from_iter(dice);
        if terms.is_empty() || self.base.constant != 0.0 || self.step.constant != 0.0 {
            terms.push(line(self.base.constant, self.step.constant));
        }
        terms.extend(self.adds_modifier.then(|| "spell_mod".to_owned()));
        terms.join("+").replace("+-", "-").parse().ok()
    }
}

/// Each amount so many times, with dice of one size put together.
fn sum(amounts: &[(&Amount, i32)]) -> Amount {
    let mut total = Amount::default();
    for &(amount, times) in amounts {
        total.constant += amount.constant * times as f32;
        for dice in &amount.dice {
            match total.dice.iter_mut().find(|it| it.sides == dice.sides) {
                Some(same) => same.count += dice.count * times,
                None => total.dice.push(Handful { count: dice.count * times, ..*dice }),
            }
        }
    }
    total.dice.retain(|dice| dice.count != 0);
    total
}

/// Keeps an amount and its step as they were when the spell's level changes.
pub fn move_to(formula: &mut Formula, from: Growth, to: Growth) {
    let growing = Growing::read(formula, from).filter(|it| it.step != Amount::default());
    if let Some(moved) = growing.and_then(|it| it.formula(to)) {
        *formula = moved;
    }
}

/// Two fields, for the amount and its step. Returns `false`, and shows nothing, if the formula is of another shape.
pub fn editor(ui: &mut Ui, name: &str, formula: &mut Formula, growth: Growth, offers_modifier: bool) -> bool {
    let Some(mut growing) = Growing::read(formula, growth) else { return false };
    let before = growing.clone();
    widgets::columns(ui, &[1.0, 1.0], |ui, column| match column {
        0 => _ = fields::labelled(ui, name, |ui| fields::parsed(ui, name, &mut growing.base, Amount::to_string, read)),
        _ => {
            let show = |step: &Amount| if *step == Amount::default() { String::new() } else { step.to_string() };
            let read = |text: &str| if text.trim().is_empty() { Ok(Amount::default()) } else { read(text) };
            let name = format!("{name}: {}", growth.label().to_lowercase());
            fields::labelled(ui, growth.label(), |ui| fields::parsed(ui, &name, &mut growing.step, show, read));
        }
    });
    if offers_modifier {
        let toggle = chip(ui, "Plus the casting modifier", growing.adds_modifier);
        growing.adds_modifier ^= toggle.accessible_name(format!("{name} plus the casting modifier")).clicked();
    }
    if let Some(edited) = growing.formula(growth).filter(|_| growing != before) {
        *formula = edited;
    }
    true
}

fn read(text: &str) -> Result<Amount, String> {
    let amount = text.trim().trim_start_matches('+').parse::<Formula>().ok().and_then(|formula| formula.literal().ok());
    let amount = amount.map(|amount| sum(&[(&amount, 1)])).filter(|it| it.dice.iter().all(|dice| dice.count > 0));
    amount.ok_or_else(|| "dice such as 2d6, or a number".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_words(formula: &str, level: u8) -> Option<(String, String, bool)> {
        let read = Growing::read(&formula.parse().unwrap(), Growth::of_level(level))?;
        Some((read.base.to_string(), read.step.to_string(), read.adds_modifier))
    }

    #[test]
    fn the_usual_ways_of_growing_are_read_as_an_amount_and_a_step() {
        for (formula, level, base, step, adds_modifier) in [
            ("(slot+5)d6", 3, "8d6", "1d6", false),
            ("(3*slot-8)d6+40", 6, "10d6 + 40", "3d6", false),
            ("(slot)d8+spell_mod", 1, "1d8", "1d8", true),
            ("(tier)d10", 0, "1d10", "1d10", false),
            ("slot-1", 2, "1", "1", false),
            ("2d8-1+(slot-2)d4", 2, "2d8 - 1", "1d4", false),
        ] {
            assert_eq!(in_words(formula, level), Some((base.to_owned(), step.to_owned(), adds_modifier)));
        }
    }

    #[test]
    fn any_other_formula_is_left_as_it_is() {
        for formula in ["(slot/2)d8", "min(slot,5)", "1d6+pb", "2*spell_mod"] {
            assert_eq!(in_words(formula, 2), None, "{formula}");
        }
    }

    #[test]
    fn a_spell_keeps_its_dice_when_its_level_changes() {
        let mut formula = "(slot+5)d6".parse().unwrap();
        move_to(&mut formula, Growth::Slot(3), Growth::Slot(5));
        assert_eq!(formula.text(), "(slot+3)d6");
    }
}
