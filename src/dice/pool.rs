//! The parser of the pool dialect.
//!
//! Any number after the count may be a subroll, so a [`Pool`] becomes a [`Term`] only once those are rolled.

use super::DiceError;
use super::scanner::Scanner;
use super::term::{Comparison, End, Explosion, Faces, Operator, Reroll, Selection, Term, Test};

const MAX_DICE: i64 = 200;
const MAX_SIDES: i64 = 100;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pool {
    count: i64,
    faces: PoolFaces,
    /// In the order typed, since a later rule replaces an earlier one.
    rules: Vec<Rule>,
    pub subrolls: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq)]
enum PoolFaces {
    Sides { sides: Quantity, position: usize },
    Listed(Vec<i64>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quantity {
    Fixed(i64),
    /// An index into [`Pool::subrolls`].
    Subroll(usize),
}

type OpenTest = (Comparison, Quantity);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    PerDie(Operator, Quantity),
    Total(Operator, Quantity),
    Tested(Method, Option<OpenTest>),
    Keep(End, Option<Quantity>),
    Drop(End, Option<Quantity>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    Success,
    Failure,
    NaturalSuccess,
    NaturalFailure,
    Reroll { once: bool },
    Explode { compounds: bool, penetrates: bool },
    Check,
}

const METHODS: [(&str, Method); 10] = [
    ("ro", Method::Reroll { once: true }),
    ("r", Method::Reroll { once: false }),
    ("xxp", Method::Explode { compounds: true, penetrates: true }),
    ("xx", Method::Explode { compounds: true, penetrates: false }),
    ("xp", Method::Explode { compounds: false, penetrates: true }),
    ("x", Method::Explode { compounds: false, penetrates: false }),
    ("f", Method::Failure),
    ("ns", Method::NaturalSuccess),
    ("nf", Method::NaturalFailure),
    ("t", Method::Check),
];

/// A pool whose every number is known.
pub(super) struct Settled {
    pub term: Term,
    pub bonus: i64,
    pub natural_success: Option<Test>,
    pub natural_failure: Option<Test>,
    pub check: Option<Test>,
}

impl Pool {
    /// `sums` holds a sum for each subroll.
    pub fn settle(&self, sums: &[i64]) -> Result<Settled, DiceError> {
        let value = |quantity| match quantity {
            Quantity::Fixed(number) => number,
            Quantity::Subroll(index) => sums[index],
        };
        let faces = match &self.faces {
            PoolFaces::Sides { sides, position } => Faces::Sides(checked_sides(value(*sides), *position)?),
            PoolFaces::Listed(faces) => Faces::Listed(faces.clone()),
        };
        let (lowest, highest) = (faces.lowest(), faces.highest());
        let mut term = Term::new(0, self.count, faces);
        term.success = Some(Test { comparison: Comparison::AtLeast, number: highest });
        let mut settled = Settled { term, bonus: 0, natural_success: None, natural_failure: None, check: None };
        let selection = |end, count: Option<Quantity>| {
            let usual = if end == End::Highest { highest.max(0) } else { 1 };
            Some(Selection { end, count: count.map_or(usual, value) })
        };
        for &rule in &self.rules {
            match rule {
                Rule::PerDie(operator, number) => settled.term.per_die = Some((operator, value(number))),
                Rule::Total(operator, number) => {
                    settled.bonus = operator.apply(settled.bonus, value(number)).ok_or(DiceError::overflow(0))?;
                }
                Rule::Keep(end, count) => settled.term.keep = selection(end, count),
                Rule::Drop(end, count) => settled.term.drop = selection(end, count),
                Rule::Tested(method, test) => {
                    let test = test.map(|(comparison, number)| Test { comparison, number: value(number) });
                    settled.adopt(method, |usual| test.unwrap_or(Test::equal(usual)), (lowest, highest));
                }
            }
        }
        settled.term.check_it_ends()?;
        Ok(settled)
    }

    /// The lowest and the highest sum of each subroll.
    pub fn subroll_ends(&self) -> impl Iterator<Item = (i64, i64)> {
        self.subrolls.iter().map(|subroll| (subroll.count, subroll.count * subroll.faces.highest()))
    }
}

impl Settled {
    fn adopt(&mut self, method: Method, test_or: impl Fn(i64) -> Test, (lowest, highest): (i64, i64)) {
        match method {
            Method::Success => self.term.success = Some(test_or(highest)),
            Method::Failure => self.term.failure = Some(test_or(lowest)),
            Method::NaturalSuccess => self.natural_success = Some(test_or(highest)),
            Method::NaturalFailure => self.natural_failure = Some(test_or(lowest)),
            Method::Reroll { once } => self.term.reroll = Some(Reroll { test: test_or(lowest), once }),
            Method::Explode { compounds, penetrates } => {
                self.term.explosion = Some(Explosion { test: test_or(highest), compounds, penetrates });
            }
            Method::Check => self.check = Some(test_or(0)),
        }
    }
}

/// Faces in braces may be words, which no rule applies to.
pub(super) enum Parsed {
    Numbers(Box<Pool>),
    Words { count: i64, faces: Vec<String> },
}

pub(super) fn parse(text: &str) -> Result<Parsed, DiceError> {
    let mut parser = Parser { scanner: Scanner::new(text, false)?, subrolls: Vec::new() };
    parser.scanner.skip_spaces();
    let start = parser.scanner.position;
    let count = parser.scanner.optional_number()?;
    let count = count.ok_or_else(|| DiceError::new(start, "a pool begins with its number of dice, as in 1d6"))?;
    let count = checked_count(count, start)?;
    parser.scanner.expect("d")?;
    let position = parser.scanner.position;
    let faces = if parser.scanner.eat("{") {
        let faces = parser.custom_faces()?;
        if !faces.iter().all(|face| is_whole_number(face)) {
            parser.rules()?;
            return Ok(Parsed::Words { count, faces });
        }
        let numbers = faces.iter().map(|face| face.parse()).collect::<Result<_, _>>();
        PoolFaces::Listed(numbers.map_err(|_| DiceError::new(position, "one of these faces is too large"))?)
    } else {
        let sides = parser.optional_quantity()?;
        let sides = sides.ok_or_else(|| DiceError::new(position, "expected the number of sides, or faces in { }"))?;
        PoolFaces::Sides { sides, position }
    };
    let pool = Pool { count, faces, rules: parser.rules()?, subrolls: parser.subrolls };
    // What fails with both the lowest and the highest subrolls is refused now, and the rest when it happens.
    let (lowest, highest): (Vec<_>, Vec<_>) = pool.subroll_ends().unzip();
    pool.settle(&highest).or_else(|_| pool.settle(&lowest))?;
    Ok(Parsed::Numbers(Box::new(pool)))
}

fn is_whole_number(face: &str) -> bool {
    let digits = face.strip_prefix('-').unwrap_or(face);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn checked_count(count: i64, position: usize) -> Result<i64, DiceError> {
    if count <= MAX_DICE { Ok(count) } else { Err(DiceError::new(position, "a pool holds at most 200 dice")) }
}

fn checked_sides(sides: i64, position: usize) -> Result<i64, DiceError> {
    match sides {
        1..=MAX_SIDES => Ok(sides),
        _ => Err(DiceError::new(position, format!("a pool's dice have 1 to 100 sides, not {sides}"))),
    }
}

struct Parser {
    scanner: Scanner,
    subrolls: Vec<Term>,
}

impl Parser {
    fn custom_faces(&mut self) -> Result<Vec<String>, DiceError> {
        let mut faces = Vec::new();
        loop {
            self.scanner.skip_spaces();
            let face = self.scanner.take_while(|c| c.is_alphanumeric() || c == '-');
            if face.is_empty() {
                return Err(self.scanner.error("expected a face: letters, digits or a minus sign"));
            }
            faces.push(face);
            if self.next_of(&[(",", ())]).is_none() {
                break;
            }
        }
        if faces.len() < 2 {
            return Err(self.scanner.error("list two or more faces, with commas"));
        }
        self.scanner.expect("}")?;
        Ok(faces)
    }

    /// Everything after the dice, up to the end of the text.
    fn rules(&mut self) -> Result<Vec<Rule>, DiceError> {
        use Operator::{Add, Divide, Multiply, Subtract};
        let mut rules = Vec::new();
        if let Some(operator) = self.next_of(&[("+", Add), ("-", Subtract), ("*", Multiply), ("/", Divide)]) {
            rules.push(Rule::PerDie(operator, self.quantity()?));
        }
        while let Some(operator) = self.next_of(&[("=+", Add), ("=-", Subtract)]) {
            rules.push(Rule::Total(operator, self.quantity()?));
        }
        rules.extend(self.comparison()?.map(|test| Rule::Tested(Method::Success, Some(test))));
        while let Some(method) = self.method()? {
            rules.push(method);
        }
        while let Some(operator) = self.next_of(&[("+", Add), ("-", Subtract)]) {
            rules.push(Rule::Total(operator, self.quantity()?));
        }
        rules.extend(self.comparison()?.map(|test| Rule::Tested(Method::Check, Some(test))));
        self.scanner.finish()?;
        Ok(rules)
    }

    fn method(&mut self) -> Result<Option<Rule>, DiceError> {
        let rule = if let Some(method) = self.next_of(&METHODS) {
            let bare = self.optional_quantity()?.map(|number| (Comparison::Equal, number));
            Rule::Tested(method, if bare.is_some() { bare } else { self.comparison()? })
        } else if let Some(end) = self.next_of(&[("kh", End::Highest), ("kl", End::Lowest), ("k", End::Highest)]) {
            Rule::Keep(end, self.optional_quantity()?)
        } else if let Some(end) = self.next_of(&[("dh", End::Highest), ("dl", End::Lowest), ("d", End::Lowest)]) {
            Rule::Drop(end, self.optional_quantity()?)
        } else {
            return Ok(None);
        };
        Ok(Some(rule))
    }

    fn next_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        self.scanner.skip_spaces();
        self.scanner.eat_any(choices)
    }

    fn comparison(&mut self) -> Result<Option<OpenTest>, DiceError> {
        self.scanner.skip_spaces();
        self.scanner.comparison().map(|comparison| Ok((comparison, self.quantity()?))).transpose()
    }

    fn quantity(&mut self) -> Result<Quantity, DiceError> {
        self.optional_quantity()?.ok_or_else(|| self.scanner.error("expected a number"))
    }

    fn optional_quantity(&mut self) -> Result<Option<Quantity>, DiceError> {
        self.scanner.skip_spaces();
        let start = self.scanner.position;
        let Some(number) = self.scanner.optional_number()? else { return Ok(None) };
        if !(self.scanner.peek_at(1).is_some_and(|c| c.is_ascii_digit()) && self.scanner.eat("d")) {
            return Ok(Some(Quantity::Fixed(number)));
        }
        let sides_at = self.scanner.position;
        let sides = checked_sides(self.scanner.number()?, sides_at)?;
        self.subrolls.push(Term::new(start, checked_count(number, start)?, Faces::Sides(sides)));
        Ok(Some(Quantity::Subroll(self.subrolls.len() - 1)))
    }
}
