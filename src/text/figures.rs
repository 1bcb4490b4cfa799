//! Numbers, with no more digits than they deserve.

/// "10,000".
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "+3", "−1".
pub fn signed(number: i32) -> String {
    format!("{}{}", if number < 0 { '−' } else { '+' }, number.unsigned_abs())
}

/// At most one decimal, and none that is 0.
pub fn amount(number: impl Into<f64>) -> String {
    ((number.into() * 10.0).round() / 10.0 + 0.0).to_string()
}

/// A whole percentage, which says so when it only rounds to 0 or 100.
pub fn percent(rate: f64) -> String {
    rounded_percent(rate, 0)
}

/// With a decimal if the margin of error is below one point.
pub fn percent_within(rate: f64, margin: f64) -> String {
    rounded_percent(rate, usize::from(margin < 0.01))
}

/// With enough decimals to tell it from `bound`, so that 4% is never said to be more than 4%.
pub fn percent_beside(rate: f64, bound: f64) -> String {
    rounded_percent(rate, [0.01, 0.001, 0.0001].into_iter().filter(|&step| (rate - bound).abs() < step).count())
}

fn rounded_percent(rate: f64, decimals: usize) -> String {
    let (value, step) = (100.0 * rate, 0.1_f64.powi(decimals as i32));
    match value {
        ..=0.0 => "0%".to_owned(),
        100.0.. => "100%".to_owned(),
        _ if value <= step / 2.0 => format!("<{step:.decimals$}%"),
        _ if value >= 100.0 - step / 2.0 => format!(">{:.decimals$}%", 100.0 - step),
        _ => format!("{value:.decimals$}%"),
    }
}

pub fn margin(margin: f64) -> String {
    if margin < 0.01 { format!("± {:.1}", (100.0 * margin).max(0.1)) } else { format!("± {:.0}", 100.0 * margin) }
}

/// A change of a rate, in percentage points.
pub fn points(change: f64) -> String {
    match (100.0 * change).round() as i32 {
        0 => "no change".to_owned(),
        change @ (-1 | 1) => format!("{} pt", signed(change)),
        change => format!("{} pts", signed(change)),
    }
}

/// "1/4", "5".
pub fn rating(level: f32) -> String {
    let fraction = [8.0, 4.0, 2.0].into_iter().find(|&below| level * below == 1.0);
    fraction.map_or_else(|| level.to_string(), |below| format!("1/{below}"))
}

/// "a Wisdom", "an Intelligence".
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']) { "an" } else { "a" })
}

pub fn ordinal(number: u8) -> String {
    let ending = match number {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_thing_is_never_rounded_to_never() {
        assert_eq!([0.0, 0.002, 0.005, 0.314, 0.999, 1.0].map(percent), ["0%", "<1%", "<1%", "31%", ">99%", "100%"]);
        assert_eq!([percent_within(0.9684, 0.002), percent_within(0.9684, 0.02)], ["96.8%", "97%"]);
    }

    #[test]
    fn a_rate_never_reads_as_the_bound_that_it_passes() {
        let said = [(0.2, 0.12), (0.044, 0.04), (0.0014, 0.001)].map(|(rate, bound)| percent_beside(rate, bound));
        assert_eq!(said, ["20%", "4.4%", "0.14%"]);
    }

    #[test]
    fn numbers_are_written_as_a_book_would() {
        assert_eq!([grouped(1_234_567), rating(0.125), amount(7.0), signed(-1)], ["1,234,567", "1/8", "7", "−1"]);
    }
}
