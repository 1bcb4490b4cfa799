//! Exact odds. Every step draws on one budget of work, and gives `None` once that is spent or a value overflows.

use super::{Chances, Distribution};
use crate::dice::pool::Pool;
use crate::dice::standard::Node;
use crate::dice::term::{Operator, Tally, Term, Test};

/// In multiplications: a fraction of a second.
const BUDGET: usize = 150_000_000;
/// What it costs to list a value and sort it among others.
const SORTING: usize = 40;
/// Explosions are followed until they are this unlikely.
const NEGLIGIBLE: f64 = 1e-16;

pub(super) fn standard(root: &Node, check: Option<Test>, is_wanted: &dyn Fn() -> bool) -> Option<Chances> {
    let mut work = Work { left: BUDGET, is_wanted };
    let totals = work.node(root)?;
    let mut successes = None;
    for term in root.terms().into_iter().filter(|term| term.success.is_some()) {
        let more = work.term(term, Tally::Successes)?;
        successes = Some(work.join(&successes.unwrap_or_else(|| certain(0)), Operator::Add, &more)?);
    }
    let pass_chance = check.map(|check| totals.chance_that(|total| check.holds(total)));
    Some(Chances { totals, successes, pass_chance, samples: None })
}

/// `cases` holds every way that the subrolls can come out.
pub(super) fn pool(pool: &Pool, cases: &[Vec<i64>], is_wanted: &dyn Fn() -> bool) -> Option<Chances> {
    let mut work = Work { left: BUDGET, is_wanted };
    let subrolls = pool.subrolls.iter().map(|subroll| work.term(subroll, Tally::Sum)).collect::<Option<Vec<_>>>()?;
    let (mut totals, mut successes, mut pass_chance) = (Vec::new(), Vec::new(), None);
    for sums in cases {
        let chances = subrolls.iter().zip(sums).map(|(subroll, &sum)| subroll.chance_that(|value| value == sum));
        let weight: f64 = chances.product();
        let settled = pool.settle(sums).ok()?;
        let sum = work.term(&settled.term, Tally::Sum)?;
        let total = work.join(&sum, Operator::Add, &certain(settled.bonus))?;
        if let Some(check) = settled.check {
            *pass_chance.get_or_insert(0.0) += weight * total.chance_that(|total| check.holds(total));
        }
        totals.extend(total.iter().map(|(value, chance)| (value, chance * weight)));
        successes.extend(work.term(&settled.term, Tally::Successes)?.iter().map(|(n, chance)| (n, chance * weight)));
    }
    Some(Chances { totals: work.sort(totals)?, successes: Some(work.sort(successes)?), pass_chance, samples: None })
}

fn certain(value: i64) -> Distribution {
    Distribution(vec![(value, 1.0)])
}

/// Each face that can stand once rerolling is over, with its chance.
fn standing(term: &Term) -> Vec<(i64, f64)> {
    let is_rerolled = |face| term.reroll.is_some_and(|reroll| reroll.test.holds(face));
    let each = 1.0 / term.faces.count() as f64;
    let rerolled = term.faces.all().filter(|&face| is_rerolled(face)).count() as f64 * each;
    let once = term.reroll.is_some_and(|reroll| reroll.once);
    let chance = |face| match (once, is_rerolled(face)) {
        (true, true) => Some(each * rerolled),
        (true, false) => Some(each * (1.0 + rerolled)),
        (false, true) => None,
        (false, false) => Some(each / (1.0 - rerolled)),
    };
    term.faces.all().filter_map(|face| Some((face, chance(face)?))).collect()
}

/// The chance of each number of hits in so many tries. Logarithms keep a thousand dice within range.
fn binomial(tries: usize, chance: f64) -> Vec<f64> {
    if chance >= 1.0 {
        return (0..=tries).map(|hits| f64::from(hits == tries)).collect();
    }
    let mut log = tries as f64 * (-chance).ln_1p();
    let next = |hits: usize| {
        let this = log.exp();
        log += ((tries - hits) as f64 / (hits + 1) as f64 * chance / (1.0 - chance)).ln();
        this
    };
    (0..=tries).map(next).collect()
}

struct Work<'a> {
    left: usize,
    is_wanted: &'a dyn Fn() -> bool,
}

impl Work<'_> {
    fn spend(&mut self, cost: usize) -> Option<()> {
        self.left = self.left.checked_sub(cost)?;
        (self.is_wanted)().then_some(())
    }

    fn sort(&mut self, chances: Vec<(i64, f64)>) -> Option<Distribution> {
        self.spend(chances.len() * SORTING / 4)?;
        Some(Distribution::of(chances))
    }

    fn map(&mut self, chances: &[(i64, f64)], change: impl Fn(i64) -> i128) -> Option<Distribution> {
        let changed = chances.iter().map(|&(value, chance)| Some((change(value).try_into().ok()?, chance)));
        self.sort(changed.collect::<Option<_>>()?)
    }

    fn node(&mut self, node: &Node) -> Option<Distribution> {
        match node {
            Node::Number(number) => Some(certain(*number)),
            Node::Dice(term) => self.term(term, term.standard_tally()),
            Node::Negated(inner) => self.node(inner).and_then(|inner| self.map(&inner.0, |value| -i128::from(value))),
            Node::Bracketed(inner) | Node::Tagged(inner, _) => self.node(inner),
            Node::Binary { operator, left, right, .. } => {
                let (left, right) = (self.node(left)?, self.node(right)?);
                self.join(&left, *operator, &right)
            }
            Node::Symbolic(_) => None,
        }
    }

    fn join(&mut self, left: &Distribution, operator: Operator, right: &Distribution) -> Option<Distribution> {
        let pairs = left.0.len().checked_mul(right.0.len())?;
        let lowest = operator.apply(left.0.first()?.0, right.0.first()?.0)?;
        let highest = operator.apply(left.0.last()?.0, right.0.last()?.0)?;
        // Sums that lie close together are gathered in place, with no sorting.
        if operator == Operator::Add && highest.abs_diff(lowest) < pairs as u64 {
            self.spend(pairs)?;
            let mut sums = vec![0.0; highest.abs_diff(lowest) as usize + 1];
            for &(one, chance) in &left.0 {
                for &(other, other_chance) in &right.0 {
                    sums[(one + other - lowest) as usize] += chance * other_chance;
                }
            }
            return Some(Distribution((lowest..=highest).zip(sums).filter(|&(_, chance)| chance > 0.0).collect()));
        }
        self.spend(pairs.checked_mul(SORTING)?)?;
        let pairs = left.iter().flat_map(|(one, chance)| {
            right.iter().map(move |(other, other_chance)| Some((operator.apply(one, other)?, chance * other_chance)))
        });
        Some(Distribution::of(pairs.collect::<Option<Vec<_>>>()?))
    }

    fn term(&mut self, term: &Term, tally: Tally) -> Option<Distribution> {
        self.spend(term.faces.count() * SORTING / 4)?;
        let faces = standing(term);
        let worth = |parts: i128| term.worth(tally, term.clamped(parts));
        if !term.compounds() && !term.selects() {
            let one = self.chain(term, &faces, |face, is_extra| worth(term.parts(face, is_extra)))?;
            return self.repeated(&one, term.count);
        }
        // Choosing among a number of dice that is itself random is left to sampling.
        if !term.compounds() && faces.iter().any(|&(face, _)| term.explodes_on(face)) {
            return None;
        }
        let one = self.chain(term, &faces, |face, is_extra| term.parts(face, is_extra))?;
        if term.selects() {
            return self.selected(term, &one, worth);
        }
        let one = self.map(&one.0, |parts| worth(parts.into()))?;
        self.repeated(&one, term.count)
    }

    /// The sum of one die and all that explodes from it.
    fn chain(&mut self, term: &Term, faces: &[(i64, f64)], value: impl Fn(i64, bool) -> i128) -> Option<Distribution> {
        let (exploding, stopping): (Vec<_>, Vec<_>) = faces.iter().partition(|&&(face, _)| term.explodes_on(face));
        let mut ended = self.map(&stopping, |face| value(face, false))?;
        if exploding.is_empty() {
            return Some(ended);
        }
        let mut going = self.map(&exploding, |face| value(face, false))?;
        let goes_on = self.map(&exploding, |face| value(face, true))?;
        let stops = self.map(&stopping, |face| value(face, true))?;
        while going.iter().map(|(_, chance)| chance).sum::<f64>() > NEGLIGIBLE {
            self.spend(SORTING * (SORTING + going.0.len()))?;
            ended.0.extend(self.join(&going, Operator::Add, &stops)?.0);
            going = self.join(&going, Operator::Add, &goes_on)?;
        }
        self.sort(ended.0)
    }

    fn repeated(&mut self, one: &Distribution, count: i64) -> Option<Distribution> {
        if count == 0 {
            return Some(certain(0));
        }
        let half = self.repeated(one, count / 2)?;
        let even = self.join(&half, Operator::Add, &half)?;
        if count % 2 == 0 { Some(even) } else { self.join(&even, Operator::Add, one) }
    }

    /// Goes through the values from low to high, deciding how many dice show each. That gives every die its rank.
    fn selected(&mut self, term: &Term, one: &Distribution, worth: impl Fn(i128) -> i128) -> Option<Distribution> {
        let dice = term.count as usize;
        let kept = term.kept_ranks(dice);
        let mut this_or_higher: Vec<f64> = one.iter().map(|(_, chance)| chance).collect();
        (1..this_or_higher.len()).rev().for_each(|index| this_or_higher[index - 1] += this_or_higher[index]);
        // The sums so far, by how many dice are placed. Dice past the last kept rank make no difference.
        let mut sums = vec![Vec::new(); kept.end + 1];
        sums[0].push((0_i64, 1.0));
        for ((parts, chance), left) in one.iter().zip(this_or_higher) {
            let worth = i64::try_from(worth(parts.into())).ok()?;
            for placed in (0..kept.end).rev() {
                let before = Distribution::of(std::mem::take(&mut sums[placed]));
                self.spend((before.0.len() + 1) * (dice - placed + 1) * SORTING)?;
                for (showing, odds) in binomial(dice - placed, chance / left).into_iter().enumerate() {
                    let now_placed = (placed + showing).min(kept.end);
                    let gain = worth.checked_mul(now_placed.saturating_sub(placed.max(kept.start)) as i64)?;
                    for (sum, so_far) in before.iter().filter(|_| odds > 0.0) {
                        sums[now_placed].push((sum.checked_add(gain)?, so_far * odds));
                    }
                }
            }
        }
        sums.pop().map(Distribution::of)
    }
}
