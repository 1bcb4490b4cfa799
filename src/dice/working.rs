//! Turns the figures of a roll into the sum worked out, with a subtotal for each tag.

use super::body::Body;
use super::roller::{Handful, Outcome};
use super::standard::Node;
use super::term::{End, Operator};
use super::{Roll, Subtotal};

pub(super) fn explain(expression: &str, body: &Body, outcome: Outcome) -> Roll {
    let (working, mut subtotals) = match body {
        Body::Standard { root, .. } => {
            let worked = work(root, &mut outcome.handfuls.iter());
            (worked.text, worked.shares)
        }
        Body::Pool(pool) => {
            let mut text: String = outcome.handfuls.iter().map(listed).collect();
            if outcome.bonus != 0 {
                text += &format!(" {} {}", if outcome.bonus < 0 { '-' } else { '+' }, outcome.bonus.unsigned_abs());
            }
            let subrolls = pool.subrolls.iter().zip(&outcome.subrolls);
            let subrolls = subrolls.map(|(term, sum)| format!("{}d{} gave {sum}; ", term.count, term.faces.highest()));
            (subrolls.chain([text]).collect(), Vec::new())
        }
        Body::Words { .. } => (outcome.words.join(", "), Vec::new()),
    };
    if subtotals.iter().all(|share| share.tag.is_none()) {
        subtotals.clear();
    }
    subtotals.sort_by_key(|share| share.tag.is_none());
    Roll {
        expression: expression.to_owned(),
        total: outcome.total,
        working,
        remaining: outcome.handfuls.iter().flat_map(remaining).collect(),
        terms: outcome.handfuls.into_iter().map(|handful| handful.dice).collect(),
        words: outcome.words,
        subtotals,
        successes: outcome.successes,
        failures: outcome.failures,
        natural_successes: outcome.natural_successes,
        natural_failures: outcome.natural_failures,
        passed: outcome.passed,
    }
}

fn listed(handful: &Handful) -> String {
    format!("[{}]", handful.dice.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}

fn remaining(handful: &Handful) -> Vec<f64> {
    let mut values: Vec<_> = handful.dice.iter().filter(|die| !die.is_dropped).map(|die| die.value).collect();
    match handful.listed_from {
        Some(End::Lowest) => values.sort_by(f64::total_cmp),
        Some(End::Highest) => values.sort_by(|one, other| other.total_cmp(one)),
        None => {}
    }
    values
}

/// Part of an expression. Its shares add up to its value.
struct Worked {
    text: String,
    value: i64,
    shares: Vec<Subtotal>,
}

impl Worked {
    fn untagged(text: String, value: i64) -> Self {
        Self { text, value, shares: vec![Subtotal { tag: None, total: value }] }
    }

    fn has_tags(&self) -> bool {
        self.shares.iter().any(|share| share.tag.is_some())
    }
}

/// The roller has been through the same arithmetic, so no value overflows here.
fn work<'a>(node: &Node, handfuls: &mut impl Iterator<Item = &'a Handful>) -> Worked {
    match node {
        Node::Number(number) => Worked::untagged(number.to_string(), *number),
        Node::Dice(_) | Node::Symbolic(_) => {
            let (text, worth) = handfuls.next().map(|handful| (listed(handful), handful.worth)).unwrap_or_default();
            Worked::untagged(text, worth)
        }
        Node::Bracketed(inner) => {
            let inner = work(inner, handfuls);
            Worked { text: format!("({})", inner.text), ..inner }
        }
        Node::Negated(inner) => {
            let Worked { text, value, shares } = work(inner, handfuls);
            Worked { text: format!("-{text}"), value: -value, shares: scaled(shares, Operator::Multiply, -1) }
        }
        Node::Tagged(inner, tag) => {
            let Worked { text, value, shares } = work(inner, handfuls);
            let tagged = |share: Subtotal| Subtotal { tag: share.tag.or_else(|| Some(tag.clone())), ..share };
            Worked { text: format!("{text} {tag}"), value, shares: merged(shares.into_iter().map(tagged)) }
        }
        Node::Binary { operator, left, right, .. } => join(*operator, work(left, handfuls), work(right, handfuls)),
    }
}

fn join(operator: Operator, left: Worked, right: Worked) -> Worked {
    let value = operator.apply(left.value, right.value).unwrap_or_default();
    let (one, other) = (&left.text, &right.text);
    let text = match operator {
        Operator::Add => format!("{one} + {other}"),
        Operator::Subtract => format!("{one} - {other}"),
        Operator::Multiply => format!("{one} × {other}"),
        Operator::Divide => format!("{one} / {other}"),
        Operator::Min => format!("min({one}, {other})"),
        Operator::Max => format!("max({one}, {other})"),
    };
    let mut shares = match operator {
        Operator::Add => merged(left.shares.into_iter().chain(right.shares)),
        Operator::Subtract => merged(left.shares.into_iter().chain(scaled(right.shares, Operator::Multiply, -1))),
        Operator::Multiply if !left.has_tags() => scaled(right.shares, operator, left.value),
        Operator::Multiply | Operator::Divide => scaled(left.shares, operator, right.value),
        Operator::Min | Operator::Max if value == left.value => left.shares,
        Operator::Min | Operator::Max => right.shares,
    };
    // Shares that are divided are each rounded down, and the first takes up the difference.
    if let [first, rest @ ..] = &mut shares[..] {
        first.total = rest.iter().fold(value, |left_over, share| left_over.saturating_sub(share.total));
    }
    Worked { text, value, shares }
}

fn scaled(shares: Vec<Subtotal>, operator: Operator, by: i64) -> Vec<Subtotal> {
    let scale = |share: Subtotal| Subtotal { total: operator.apply(share.total, by).unwrap_or_default(), ..share };
    shares.into_iter().map(scale).collect()
}

fn merged(shares: impl Iterator<Item = Subtotal>) -> Vec<Subtotal> {
    let key = |share: &Subtotal| share.tag.as_deref().map(str::to_lowercase);
    let mut merged: Vec<Subtotal> = Vec::new();
    for share in shares {
        match merged.iter_mut().find(|known| key(known) == key(&share)) {
            Some(known) => known.total = known.total.saturating_add(share.total),
            None => merged.push(share),
        }
    }
    merged
}
