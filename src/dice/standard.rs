//! The parser of the standard dialect, which also reads the formulas in creature files.

use super::DiceError;
use super::scanner::Scanner;
use super::term::{Comparison, End, Explosion, Faces, Operator, Reroll, Selection, Term, Test};

pub(super) const MAX_DICE: i64 = 1_000;
pub(super) const MAX_SIDES: i64 = 1_000_000;
const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Number(i64),
    Dice(Box<Term>),
    Negated(Box<Node>),
    Bracketed(Box<Node>),
    Tagged(Box<Node>, String),
    Binary { operator: Operator, left: Box<Node>, right: Box<Node>, position: usize },
    Symbolic(Symbol),
}

/// What only a formula may hold.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symbol {
    Decimal(f64),
    Variable(String),
    Dice { count: Box<Node>, sides: Box<Node> },
}

pub(super) fn parse_formula(text: &str) -> Result<Node, DiceError> {
    let mut parser = Parser { scanner: Scanner::new(text, true)?, depth: 0, symbolic: true };
    let root = parser.sum()?;
    parser.scanner.finish()?;
    Ok(root)
}

/// A whole expression: its arithmetic, and the check on its total if there is one.
pub(super) fn parse(text: &str) -> Result<(Node, Option<Test>), DiceError> {
    let mut parser = Parser { scanner: Scanner::new(text, true)?, depth: 0, symbolic: false };
    let mut root = parser.sum()?;
    let mut edges = parser.edges();
    let mut check = parser.comparison()?;
    if let Some(term) = root.lone_term().filter(|term| term.success.is_none() && check.is_some()) {
        term.success = check.take();
        parser.suffixes(term)?;
        root = parser.tagged(root)?;
    }
    edges.extend(parser.edges());
    if let Some(&(position, end)) = edges.first() {
        let d20 = root.first_single_d20();
        let d20 = d20.ok_or_else(|| DiceError::new(position, "advantage and disadvantage need a single d20"))?;
        if edges.iter().all(|&(_, other)| other == end) {
            (d20.count, d20.keep) = (2, Some(Selection { end, count: 1 }));
        }
    }
    // rpgtk's tables end some rolls with a figure that means nothing to the roll.
    if parser.scanner.eat(":") {
        parser.scanner.skip_spaces();
        parser.scanner.number()?;
    }
    parser.scanner.finish()?;
    Ok((root, check))
}

impl Node {
    fn lone_term(&mut self) -> Option<&mut Term> {
        match self {
            Self::Dice(term) => Some(term),
            Self::Tagged(inner, _) => inner.lone_term(),
            _ => None,
        }
    }

    fn first_single_d20(&mut self) -> Option<&mut Term> {
        match self {
            Self::Dice(term) => (term.count == 1 && term.faces == Faces::Sides(20)).then_some(term),
            Self::Negated(inner) | Self::Bracketed(inner) | Self::Tagged(inner, _) => inner.first_single_d20(),
            Self::Binary { left, right, .. } => left.first_single_d20().or_else(|| right.first_single_d20()),
            Self::Number(_) | Self::Symbolic(_) => None,
        }
    }

    /// The dice terms, from left to right.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Dice(term) => vec![term],
            Self::Negated(inner) | Self::Bracketed(inner) | Self::Tagged(inner, _) => inner.terms(),
            Self::Binary { left, right, .. } => [left.terms(), right.terms()].concat(),
            Self::Number(_) | Self::Symbolic(_) => Vec::new(),
        }
    }
}

struct Parser {
    scanner: Scanner,
    depth: usize,
    symbolic: bool,
}

impl Parser {
    /// The words for advantage and disadvantage: where each stands, and which die it keeps.
    fn edges(&mut self) -> Vec<(usize, End)> {
        const WORDS: [(&str, End); 4] =
            [("advantage", End::Highest), ("adv", End::Highest), ("disadvantage", End::Lowest), ("dis", End::Lowest)];
        let next = || {
            self.scanner.skip_spaces();
            Some((self.scanner.position, self.scanner.eat_any(&WORDS)?))
        };
        std::iter::from_fn(next).collect()
    }

    /// This dialect has no "!=", because "!" explodes.
    fn comparison(&mut self) -> Result<Option<Test>, DiceError> {
        let start = self.scanner.position;
        self.scanner.skip_spaces();
        let comparison = self.scanner.comparison().filter(|&comparison| comparison != Comparison::Unequal);
        if comparison.is_none() {
            self.scanner.position = start;
        }
        comparison.map(|comparison| self.compared(comparison)).transpose()
    }

    fn function(&mut self) -> Option<Operator> {
        let start = self.scanner.position;
        let operator = self.scanner.eat_any(&[("min", Operator::Min), ("max", Operator::Max)])?;
        if self.scanner.expect("(").is_err() {
            self.scanner.position = start;
            return None;
        }
        Some(operator)
    }

    fn sum(&mut self) -> Result<Node, DiceError> {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Node, DiceError> {
        self.chain(&[("*", Operator::Multiply), ("/", Operator::Divide)], Self::signed)
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Result<Node, DiceError>,
    ) -> Result<Node, DiceError> {
        let mut left = operand(self)?;
        loop {
            self.scanner.skip_spaces();
            let position = self.scanner.position;
            let Some(operator) = self.scanner.eat_any(operators) else { return Ok(left) };
            left = Node::Binary { operator, left: Box::new(left), right: Box::new(operand(self)?), position };
        }
    }

    fn signed(&mut self) -> Result<Node, DiceError> {
        self.scanner.skip_spaces();
        let negative = self.scanner.eat("-");
        if self.symbolic && !negative {
            self.scanner.eat("+");
        }
        self.scanner.skip_spaces();
        let atom = self.atom()?;
        let node = self.tagged(atom)?;
        Ok(if negative { Node::Negated(Box::new(node)) } else { node })
    }

    fn tagged(&mut self, node: Node) -> Result<Node, DiceError> {
        self.scanner.skip_spaces();
        if !self.scanner.eat("[") {
            return Ok(node);
        }
        let tag = self.scanner.take_while(|c| c != ']' && c != '[');
        if tag.trim().is_empty() {
            return Err(self.scanner.error("a tag needs a name"));
        }
        self.scanner.expect("]")?;
        Ok(Node::Tagged(Box::new(node), tag.trim().to_owned()))
    }

    fn atom(&mut self) -> Result<Node, DiceError> {
        let start = self.scanner.position;
        let operand = if let Some(operator) = self.function() {
            let left = Box::new(self.enclosed(",")?);
            Node::Binary { operator, left, right: Box::new(self.enclosed(")")?), position: start }
        } else if self.scanner.eat("(") {
            Node::Bracketed(Box::new(self.enclosed(")")?))
        } else if self.scanner.sees_digit() {
            self.number()?
        } else if self.sees_die() {
            Node::Number(1)
        } else if self.symbolic && self.scanner.peek().is_some_and(|c| c.is_ascii_alphabetic()) {
            let name = self.scanner.take_while(|c| c.is_ascii_alphabetic() || c == '_');
            return Ok(Node::Symbolic(Symbol::Variable(name.to_lowercase())));
        } else {
            return Err(self.scanner.error("expected dice or a number"));
        };
        if self.sees_die() { self.dice(start, operand) } else { Ok(operand) }
    }

    fn enclosed(&mut self, closer: &str) -> Result<Node, DiceError> {
        if self.depth == MAX_DEPTH {
            return Err(self.scanner.error("brackets may be nested at most 32 deep"));
        }
        self.depth += 1;
        let node = self.sum()?;
        self.depth -= 1;
        self.scanner.expect(closer)?;
        Ok(node)
    }

    fn number(&mut self) -> Result<Node, DiceError> {
        let whole = self.scanner.number()?;
        if !(self.symbolic && self.scanner.eat(".")) {
            return Ok(Node::Number(whole));
        }
        let decimal = format!("{whole}.{}", self.scanner.take_while(|c| c.is_ascii_digit()));
        let decimal = decimal.parse().map_err(|_| self.scanner.error("expected a number"))?;
        Ok(Node::Symbolic(Symbol::Decimal(decimal)))
    }

    /// In a formula, a "d" that more letters follow begins a variable such as `dex`.
    fn sees_die(&self) -> bool {
        let word_goes_on = self.scanner.peek_at(1).is_some_and(|c| c.is_ascii_alphabetic());
        self.scanner.sees("d") && !(word_goes_on && (self.symbolic || !self.scanner.sees("df")))
    }

    fn dice(&mut self, start: usize, count: Node) -> Result<Node, DiceError> {
        self.scanner.eat("d");
        if self.symbolic {
            let sides = if self.scanner.eat("(") { self.enclosed(")")? } else { Node::Number(self.sides()?) };
            return Ok(Node::Symbolic(Symbol::Dice { count: Box::new(count), sides: Box::new(sides) }));
        }
        let Node::Number(count @ 0..=MAX_DICE) = count else {
            return Err(DiceError::new(start, "the number of dice must be a whole number up to 1,000"));
        };
        let faces = if self.scanner.eat("f") { Faces::Listed(vec![-1, 0, 1]) } else { Faces::Sides(self.sides()?) };
        let mut term = Term::new(start, count, faces);
        self.suffixes(&mut term)?;
        Ok(Node::Dice(Box::new(term)))
    }

    fn sides(&mut self) -> Result<i64, DiceError> {
        let start = self.scanner.position;
        match if self.scanner.eat("%") { Some(100) } else { self.scanner.optional_number()? } {
            Some(sides @ 1..=MAX_SIDES) => Ok(sides),
            Some(_) => Err(DiceError::new(start, "a die has 1 to 1,000,000 sides")),
            None => Err(DiceError::new(start, "expected the number of sides")),
        }
    }

    fn suffixes(&mut self, term: &mut Term) -> Result<(), DiceError> {
        while self.suffix(term)? {}
        term.check_it_ends()
    }

    fn suffix(&mut self, term: &mut Term) -> Result<bool, DiceError> {
        const EXPLOSIONS: [(&str, (bool, bool)); 6] = [
            ("!!p", (true, true)),
            ("!!", (true, false)),
            ("!p", (false, true)),
            ("!", (false, false)),
            ("x", (false, false)),
            ("e", (false, false)),
        ];
        let scanner = &mut self.scanner;
        if scanner.sees("dis") {
            return Ok(false);
        } else if let Some(once) = scanner.eat_any(&[("ro", true), ("rr", false), ("r", false)]) {
            term.reroll = Some(Reroll { test: self.test()?.unwrap_or(Test::equal(term.faces.lowest())), once });
        } else if let Some((compounds, penetrates)) = scanner.eat_any(&EXPLOSIONS) {
            let test = self.test()?.unwrap_or(Test::equal(term.faces.highest()));
            term.explosion = Some(Explosion { test, compounds, penetrates });
        } else if scanner.eat("min") || scanner.eat("mi") {
            term.floor = Some(scanner.number()?);
        } else if scanner.eat("max") || scanner.eat("ma") {
            term.cap = Some(scanner.number()?);
        } else if let Some(end) = scanner.eat_any(&[("kh", End::Highest), ("kl", End::Lowest), ("k", End::Highest)]) {
            term.keep = Some(Selection { end, count: scanner.optional_number()?.unwrap_or(1) });
        } else if let Some(end) = scanner.eat_any(&[("dh", End::Highest), ("dl", End::Lowest), ("d", End::Lowest)]) {
            term.drop = Some(Selection { end, count: scanner.optional_number()?.unwrap_or(1) });
        } else if scanner.eat("cs") {
            term.success = Some(self.required_test()?);
        } else if term.success.is_some() && scanner.eat("f") {
            term.failure = Some(self.required_test()?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn test(&mut self) -> Result<Option<Test>, DiceError> {
        if self.scanner.sees_digit() {
            return Ok(Some(Test::equal(self.scanner.number()?)));
        }
        self.comparison()
    }

    fn compared(&mut self, comparison: Comparison) -> Result<Test, DiceError> {
        self.scanner.skip_spaces();
        let sign = if self.scanner.eat("-") { -1 } else { 1 };
        Ok(Test { comparison, number: sign * self.scanner.number()? })
    }

    fn required_test(&mut self) -> Result<Test, DiceError> {
        self.test()?.ok_or_else(|| self.scanner.error("expected a number or a comparison"))
    }
}
