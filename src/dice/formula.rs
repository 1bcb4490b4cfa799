//! Formulas: dice notation with variables, as in `(slot+5)d6`, folded to an [`Amount`] before a fight.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize, Serializer};

use super::DiceError;
use super::standard::{self, MAX_DICE, MAX_SIDES, Node, Symbol};
use super::term::Operator;

const MAX_FIGURE: f64 = 1e9;

/// Keeps its text, so that a file is saved as it was written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Formula {
    text: String,
    root: Node,
}

/// A sum of plain dice and a constant.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Amount {
    pub dice: Vec<Handful>,
    pub constant: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handful {
    /// Negative for dice that are subtracted.
    pub count: i32,
    pub sides: u32,
}

impl Formula {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn fold(&self, variable: &dyn Fn(&str) -> Option<Amount>) -> Result<Amount, String> {
        fold(&self.root, variable).map_err(|problem| format!("\"{}\": {problem}", self.text))
    }

    /// The amount of a formula that has no variables.
    pub fn literal(&self) -> Result<Amount, String> {
        self.fold(&|_| None)
    }
}

fn fold(node: &Node, variable: &dyn Fn(&str) -> Option<Amount>) -> Result<Amount, String> {
    let number = |node: &Node| -> Result<f32, String> {
        Ok(fold(node, variable)?.as_number().ok_or("dice can only be added and subtracted here")?)
    };
    let amount = match node {
        Node::Number(number) => Amount::from(*number as f32),
        Node::Symbolic(Symbol::Decimal(number)) => Amount::from(*number as f32),
        Node::Symbolic(Symbol::Variable(name)) => variable(name).ok_or_else(|| format!("\"{name}\" is not known"))?,
        Node::Symbolic(Symbol::Dice { count, sides }) => Amount::of_dice(number(count)?, number(sides)?)?,
        Node::Dice(_) => return Err("only plain dice can be used here".into()),
        Node::Bracketed(inner) | Node::Tagged(inner, _) => fold(inner, variable)?,
        Node::Negated(inner) => fold(inner, variable)?.negated(),
        Node::Binary { operator, left, right, .. } => match operator {
            Operator::Add => fold(left, variable)?.plus(fold(right, variable)?),
            Operator::Subtract => fold(left, variable)?.plus(fold(right, variable)?.negated()),
            Operator::Multiply => Amount::from(number(left)? * number(right)?),
            Operator::Divide => Amount::from((number(left)? / number(right)?).floor()),
            Operator::Min => Amount::from(number(left)?.min(number(right)?)),
            Operator::Max => Amount::from(number(left)?.max(number(right)?)),
        },
    };
    if f64::from(amount.constant.abs()) <= MAX_FIGURE { Ok(amount) } else { Err("the result is too large".into()) }
}

impl Amount {
    fn of_dice(count: f32, sides: f32) -> Result<Self, &'static str> {
        if !(0.0..=MAX_DICE as f32).contains(&count) {
            return Err("the number of dice must be 0 to 1,000");
        }
        if !(1.0..=MAX_SIDES as f32).contains(&sides) {
            return Err("a die has 1 to 1,000,000 sides");
        }
        let handful = Handful { count: count as i32, sides: sides as u32 };
        Ok(Self { dice: Vec::from_iter((handful.count > 0).then_some(handful)), constant: 0.0 })
    }

    pub fn mean(&self) -> f32 {
        self.dice_mean() + self.constant
    }

    pub fn dice_mean(&self) -> f32 {
        self.dice.iter().map(|dice| dice.count as f32 * (dice.sides + 1) as f32 / 2.0).sum()
    }

    pub fn dice_max(&self) -> f32 {
        self.dice.iter().map(|dice| dice.count as f32 * dice.sides as f32).sum()
    }

    pub fn as_number(&self) -> Option<f32> {
        self.dice.is_empty().then_some(self.constant)
    }

    fn plus(mut self, other: Self) -> Self {
        self.dice.extend(other.dice);
        self.constant += other.constant;
        self
    }

    fn negated(mut self) -> Self {
        self.dice.iter_mut().for_each(|dice| dice.count = -dice.count);
        self.constant = -self.constant;
        self
    }
}

impl From<f32> for Amount {
    fn from(constant: f32) -> Self {
        Self { dice: Vec::new(), constant }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dice = self.dice.iter().map(|dice| (dice.count < 0, format!("{}d{}", dice.count.abs(), dice.sides)));
        let constant = (self.constant != 0.0 || self.dice.is_empty())
            .then(|| (self.constant < 0.0, ((self.constant.abs() * 100.0).round() / 100.0).to_string()));
        for (index, (negative, text)) in dice.chain(constant).enumerate() {
            let sign = match (index, negative) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            };
            write!(f, "{sign}{text}")?;
        }
        Ok(())
    }
}

impl FromStr for Formula {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let text = match text.trim().split_once(',') {
            Some((whole, fraction)) if is_digits(whole) && is_digits(fraction) => format!("{whole}.{fraction}"),
            _ => text.trim().to_owned(),
        };
        Ok(Self { root: standard::parse_formula(&text)?, text })
    }
}

impl From<f64> for Formula {
    fn from(number: f64) -> Self {
        let text = number.to_string();
        let root = standard::parse_formula(&text).unwrap_or(Node::Symbolic(Symbol::Decimal(number)));
        Self { text, root }
    }
}

impl From<i32> for Formula {
    fn from(number: i32) -> Self {
        f64::from(number).into()
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.text.parse::<i64>(), self.text.parse::<f64>()) {
            (Ok(whole), _) if whole.to_string() == self.text => serializer.serialize_i64(whole),
            (_, Ok(decimal)) if decimal.is_finite() && decimal.to_string() == self.text => {
                serializer.serialize_f64(decimal)
            }
            _ => serializer.serialize_str(&self.text),
        }
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Formula;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number, or dice such as \"2d6+3\"")
            }

            fn visit_i64<E>(self, number: i64) -> Result<Formula, E> {
                Ok((number as f64).into())
            }

            fn visit_u64<E>(self, number: u64) -> Result<Formula, E> {
                Ok((number as f64).into())
            }

            fn visit_f64<E>(self, number: f64) -> Result<Formula, E> {
                Ok(number.into())
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Formula, E> {
                text.parse().map_err(|error| E::custom(format!("\"{text}\": {error}")))
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folded(text: &str) -> Result<String, String> {
        let formula: Formula = text.parse().map_err(|error: DiceError| error.to_string())?;
        let variable = |name: &str| match name {
            "slot" => Some(Amount::from(3.0)),
            "dex" => Some(Amount::from(-1.0)),
            _ => None,
        };
        formula.fold(&variable).map(|amount| amount.to_string())
    }

    #[test]
    fn variables_count_dice_and_add_to_them() {
        assert_eq!(folded("min(slot+1,5)d8").unwrap(), "4d8");
        assert_eq!(folded("(slot/2)D8 + DEX").unwrap(), "1d8 - 1");
        assert_eq!(folded("1d(2*slot) - d4").unwrap(), "1d6 - 1d4");
    }

    #[test]
    fn a_decimal_comma_reads_like_a_point() {
        assert_eq!(folded("8,5"), folded("8.5"));
    }

    #[test]
    fn what_cannot_be_folded_is_explained() {
        assert!(folded("2d6*2").unwrap_err().contains("added and subtracted"));
        assert!(folded("luck").unwrap_err().contains("\"luck\" is not known"));
        assert!(folded("1/0").unwrap_err().contains("too large"));
        assert!(folded("5000d6").unwrap_err().contains("1,000"));
    }
}
