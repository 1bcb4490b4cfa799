use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Dialect::{Pool, Standard};
use super::*;

fn parsed(text: &str, dialect: Dialect) -> Expression {
    Expression::parse(text, dialect).unwrap_or_else(|cause| panic!("{text}: {cause}"))
}

fn roll(text: &str, dialect: Dialect) -> Roll {
    parsed(text, dialect).roll(&mut Roller::seeded(3)).unwrap()
}

fn odds(text: &str, dialect: Dialect) -> Odds {
    parsed(text, dialect).odds().unwrap()
}

#[track_caller]
fn assert_exact(text: &str, dialect: Dialect, mean: f64, ends: (i64, Option<i64>)) {
    let odds = odds(text, dialect);
    assert!(odds.is_exact() && (odds.totals.mean() - mean).abs() < 1e-6, "{text}: {}", odds.totals.mean());
    assert_eq!((odds.min, odds.max), (Some(ends.0), ends.1), "{text}");
}

#[test]
fn the_same_text_means_different_things_in_each_dialect() {
    for (text, standard, pool) in [
        ("2d6+3", 10.0, 13.0),
        ("2d6+1d4", 9.5, 12.0),
        ("8d6/2", 13.75, 12.0),
        ("10d6>=5", 10.0 / 3.0, 35.0),
        ("2d20kh", 13.825, 21.0),
        ("4d6d1", 15_869.0 / 1_296.0, 14.0),
        ("1d6!=5", 4.2, 3.5),
    ] {
        let means = [Standard, Pool].map(|dialect| odds(text, dialect).totals.mean());
        assert!((means[0] - standard).abs() < 1e-9 && (means[1] - pool).abs() < 1e-9, "{text}: {means:?}");
    }
}

#[test]
fn standard_notation_is_read_as_players_write_it() {
    assert_exact("2 × D6 − 1", Standard, 6.0, (1, Some(11)));
    assert_exact("-1/2", Standard, -1.0, (-1, Some(-1)));
    assert_exact("2d6+1:8", Standard, 8.0, (3, Some(13)));
    assert_exact("0d6 + 2d6dl5", Standard, 0.0, (0, Some(0)));
    assert_exact("MAX (1, 1d4-2)", Standard, 1.25, (1, Some(2)));
    assert_exact("1d4+d20 advantage", Standard, 16.325, (2, Some(24)));
    assert_exact("1d20 adv adv dis", Standard, 10.5, (1, Some(20)));
    assert_exact("4d6kh3rr1", Standard, 13.4336, (6, Some(18)));
    assert_exact("1d6!p", Standard, 4.0, (1, None));
    assert_exact("1d6!!ma8", Standard, 62.0 / 36.0 + 2.5 - 15.0 / 36.0, (1, Some(8)));
    assert_exact("1d1000000rr>2", Standard, 1.5, (1, Some(2)));
}

#[test]
fn a_comparison_counts_a_lone_term_and_checks_anything_else() {
    let (counted, checked) = (roll("3d1 >= 1", Standard), roll("(3d1)>=4", Standard));
    assert_eq!((counted.total, counted.successes, counted.passed), (3, Some(3), None));
    assert_eq!((checked.total, checked.successes, checked.passed), (3, None, Some(false)));
    assert_eq!(roll("3d1ro>=1", Standard).successes, None);
}

#[test]
fn pool_defaults_and_spare_endings_follow_the_documents() {
    assert_exact("2d6+0>=5f<=2dl1+4", Pool, 161.0 / 36.0 + 4.0, (5, Some(10)));
    assert_exact("2d6=+3dl5", Pool, 3.0, (3, Some(3)));
    assert_exact("1d{2,4,6}r", Pool, 5.0, (4, Some(6)));
    assert_exact("1d1d4r>4", Pool, 1.75, (1, Some(4)));
    assert_exact("1d{-3,3}/2", Pool, 0.0, (-1, Some(1)));
    assert_eq!(odds("4d6kh3>=10", Pool), odds("4d6 kh3 t>=10", Pool));
    assert_eq!(odds("4d6==5r1r2", Pool), odds("4d6=5r2", Pool));
}

#[test]
fn per_die_division_is_exact_for_tests_and_cut_for_the_sum() {
    let roll = roll("2d{3,3}/2>1", Pool);
    assert_eq!((roll.remaining, roll.successes, roll.total), (vec![1.5, 1.5], Some(2), 2));
}

#[test]
fn a_pool_lists_what_it_keeps_from_the_end_that_it_favours() {
    assert!(roll("20d20dl3", Pool).remaining.is_sorted_by(|one, other| one >= other));
    assert!(roll("20d20kl9", Pool).remaining.is_sorted());
}

#[test]
fn word_faces_ignore_modifiers_and_have_no_odds() {
    let roll = roll("3d{Sun,moon,7}+2kh1", Pool);
    assert_eq!((roll.words.len(), roll.total, roll.successes), (3, 0, None));
    assert!(parsed("1d{a,b}", Pool).odds().is_err());
}

#[test]
fn a_roll_shows_what_happened_to_every_die() {
    assert_eq!(
        roll("2d1ro1kh1mi3 + 2 >= 5", Standard).to_string(),
        "2d1ro1kh1mi3 + 2 >= 5: [(1r1→3), 1r1→3] + 2 = 5 (pass)"
    );
    let exploding = roll("50d2!", Standard);
    let count = |is: fn(&Die) -> bool| exploding.dice().filter(|die| is(die)).count();
    assert_eq!(count(|die| die.exploded), count(|die| die.is_extra));
    assert_eq!(count(|die| !die.is_extra), 50);
    assert!(roll("200d20kh1", Standard).has_natural_20() && !roll("200d20kh1", Standard).has_natural_1());
}

#[test]
fn subtotals_follow_tags_through_arithmetic() {
    let remarks = |text| roll(text, Standard).remarks();
    assert_eq!(remarks("3 + 2d1[fire] + 4[cold] - 1[Fire]"), ["1 fire", "4 cold", "3 untagged"]);
    assert_eq!(remarks("2*(3d1[fire] + 1)[cold]"), ["6 fire", "2 cold"]);
    assert_eq!(remarks("(3[fire] + 3[cold])/2"), ["2 fire", "1 cold"]);
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, dialect, position, problem) in [
        ("2d6 banana", Standard, 4, "makes no sense"),
        ("2d6=+3", Standard, 4, "expected a number"),
        ("2d6++3", Standard, 4, "expected dice"),
        ("3+1001d6", Standard, 2, "1,000"),
        ("2d20 adv", Standard, 5, "single d20"),
        ("1d6/(1d2*2-3)", Standard, 3, "zero"),
        ("1+1d1000000!>0", Standard, 2, "never end"),
        ("1d2rr1!", Standard, 0, "never end"),
        ("1d300", Pool, 2, "100 sides"),
        ("2D6", Pool, 1, "expected"),
        ("2d6s", Pool, 3, "makes no sense"),
        ("2d{1}", Pool, 4, "two or more"),
        ("1d6+201d6", Pool, 4, "200 dice"),
        ("1d6+5x>5", Pool, 0, "never end"),
    ] {
        let error = Expression::parse(text, dialect).unwrap_err();
        assert!(error.position() == position && error.problem().contains(problem), "{text}: {error}");
    }
}

#[test]
fn a_roll_that_runs_away_gives_no_total() {
    let problem = |text, dialect| {
        let (expression, mut roller) = (parsed(text, dialect), Roller::seeded(1));
        (0..100).find_map(|_| expression.roll(&mut roller).err()).unwrap().to_string()
    };
    assert!(problem("1000d1000!>1", Standard).contains("100,000"));
    assert!(problem("9223372036854775807+1d6", Standard).contains("too large"));
    assert!(problem("1d6r<=1d6", Pool).contains("never end"));
}

#[test]
fn the_longest_expression_is_rolled_and_one_more_character_is_refused() {
    let longest = format!("{}10", "1+".repeat(499));
    assert_eq!((roll(&longest, Standard).total, odds(&longest, Standard).max), (509, Some(509)));
    assert!(Expression::parse(&format!("{longest}0"), Standard).is_err());
}

#[test]
fn a_distribution_describes_itself() {
    let totals = odds("2d6", Standard).totals;
    assert_eq!(([0.25, 0.5, 0.75].map(|share| totals.quantile(share)), totals.modes()), ([5, 7, 9], vec![7]));
    assert!((totals.standard_deviation().powi(2) - 35.0 / 6.0).abs() < 1e-9);
    assert_eq!([totals.at_least(2), totals.at_least(13)], [1.0, 0.0]);
    assert_eq!(totals.histogram(4).iter().map(Bin::label).collect::<Vec<_>>(), ["2–4", "5–7", "8–10", "11–12"]);
}

#[test]
fn sampled_odds_say_so_and_keep_the_true_range() {
    let odds = parsed("10d6x6kl5", Pool).odds_from(500, &mut Roller::seeded(1), &|| true).unwrap();
    assert_eq!((odds.samples, odds.min, odds.max), (Some(500), Some(5), Some(25)));
    let odds = parsed("1d6=+50d100", Pool).odds_from(50, &mut Roller::seeded(1), &|| true).unwrap();
    assert_eq!((odds.samples, odds.min, odds.max), (Some(50), Some(51), Some(5_006)));
}

const STANDARD_TERM: &str = "[1-4]d(4|6|10|F)(ro<2|rr1)?(!|!!|!p|!!p)?(mi2)?(ma5)?(kh2|kl1)?(dl1|dh1)?(cs>=3|cs>3f1)?";
const POOL: &str = "[1-4]d(4|6|\\{-1,0,2,2\\}|2d3)([-+*/](2|1d2))?(=[-+]1d3)?(>=3)?(ro?1)?(xx?p?)?(k[hl]2)?(d[hl]1)?";
const NEAR_NOTATION: &str = "([0-9]{1,2}d[0-9]{1,2})?([0-9]{1,2}|9223372036854775807|d|d[0-9]|k[hl]|d[hlF%]|r[or]?|!|xx?p?|m[ia]|min\\(|cs|n[sf]|[ft]|[-+*/()<>=,: ]|\\[a\\]|\\{-1,2\\}|adv|é){0,8}";

fn any_sound_notation() -> impl Strategy<Value = (String, Dialect)> {
    let standard = (STANDARD_TERM, "[-+*]", STANDARD_TERM, "(/2)?");
    let standard =
        standard.prop_map(|(left, operator, right, tail)| (format!("{left}{operator}{right}{tail}"), Standard));
    prop_oneof![standard, POOL.prop_map(|text| (text, Pool))]
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn any_text_is_rolled_or_refused_at_a_place_inside_it(text in prop_oneof![NEAR_NOTATION, "\\PC{0,30}"]) {
        for dialect in [Standard, Pool] {
            match Expression::parse(&text, dialect).and_then(|expression| expression.roll(&mut Roller::seeded(1))) {
                Ok(roll) => prop_assert!(roll.to_string().starts_with(text.trim())),
                Err(error) => prop_assert!(error.position() <= text.chars().count()),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn odds_agree_with_sampling((text, dialect) in any_sound_notation()) {
        const ROLLS: u32 = 2_000;
        let found = Expression::parse(&text, dialect).and_then(|expression| {
            Ok((expression.odds_from(1, &mut Roller::seeded(1), &|| true)?, odds::sampled(&expression, ROLLS)?))
        });
        prop_assume!(found.is_ok());
        let (odds, sampled) = found?;
        let range = odds.min.unwrap_or(i64::MIN)..=odds.max.unwrap_or(i64::MAX);
        prop_assert!(sampled.iter().all(|(total, _)| range.contains(&total)), "outside {range:?}");
        if odds.is_exact() {
            prop_assert!((odds.totals.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
            // By the Dvoretzky–Kiefer–Wolfowitz bound, an honest sample strays this far once in a million.
            let slack = (7.3 / f64::from(ROLLS)).sqrt();
            for (total, _) in sampled.iter() {
                prop_assert!((odds.totals.at_least(total) - sampled.at_least(total)).abs() < slack, "at {total}");
            }
        }
    }
}
