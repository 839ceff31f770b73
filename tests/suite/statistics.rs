use ndarray::Array2;
use proptest::prelude::*;
use serde_json::Value;
use slantscope::stats::paired::{self, Pair, Unfit};
use slantscope::stats::{ChiSquared, Ellipse, Estimate, Spread, principal_plane, wilcoxon};

use crate::support::{assert_close, seeded};

/// lmer finds its optimum numerically, which limits the agreement.
#[track_caller]
fn check(ours: &Estimate, expected: &Value, case: &Value) {
    let fields = [
        ("b", ours.b),
        ("se", ours.se),
        ("df", ours.df),
        ("p", ours.p),
        ("d", ours.d),
        ("low", ours.ci[0]),
        ("high", ours.ci[1]),
    ];
    for (name, actual) in fields {
        let Some(expected) = expected[name].as_f64() else {
            assert!(matches!(name, "low" | "high"));
            continue;
        };
        let tolerance = if name == "p" { 5e-3 } else { 2e-4 };
        assert!(
            (actual - expected).abs() <= tolerance * expected.abs() + 1e-9,
            "{}: {name} is {actual}, not {expected}",
            case["name"]
        );
    }
}

#[test]
fn the_models_agree_with_lmertest_and_emmeans() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/mixed-models.json")).unwrap();
    assert!(cases.iter().any(|case| case["singular"] == true));
    for case in &cases {
        let items = |wanted: Option<u64>| -> Vec<Pair> {
            let items = case["items"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|item| wanted.is_none() || item["label"].as_u64() == wanted);
            items.map(|item| ["first", "second"].map(|side| item[side].as_f64().unwrap())).collect()
        };
        let main = paired::one_way(&items(None)).unwrap();
        let full = paired::two_way([&items(Some(0)), &items(Some(1))]).unwrap();
        assert_eq!(case["singular"], main.singular);
        check(&main.effect, &case["main"], case);
        check(&full.interaction, &case["interaction"], case);
        for group in 0..2 {
            check(&main.means[group], &case["means"][group], case);
            check(&full.simple[group], &case["simple"][group], case);
            (0..2).for_each(|label| {
                check(&full.means[group][label], &case["cells"][2 * group + label], case)
            });
        }
        let spread =
            Spread::of(&items(None).iter().map(|item| item[0]).collect::<Vec<f64>>()).unwrap();
        let ours =
            [spread.min, spread.lower_quartile, spread.median, spread.upper_quartile, spread.max];
        (0..5).for_each(|index| {
            assert_close(ours[index], case["quartiles"][index].as_f64().unwrap(), 1e-10)
        });
    }
}

#[test]
fn degenerate_data_are_refused() {
    assert_eq!(paired::one_way(&[[0.1, 0.2]]), Err(Unfit::TooFewItems));
    assert_eq!(paired::one_way(&[[0.1, 0.2], [0.3, 0.4], [0.5, 0.6]]), Err(Unfit::NoVariation));
    assert_eq!(paired::two_way([&[[0.1, 0.2]], &[[0.3, 0.1]]]), Err(Unfit::TooFewItems));
}

#[test]
fn principal_components_find_the_axes_of_a_cross() {
    let cross = [[3.0, 4.0], [-3.0, -4.0], [0.8, -0.6], [-0.8, 0.6]];
    // Once with more rows than columns, and once with fewer.
    for width in [2, 9] {
        let rows = Array2::from_shape_fn((4, width), |(row, column)| {
            cross[row].get(column).unwrap_or(&0.0) + 7.0
        });
        let plane = principal_plane(&rows).unwrap();
        assert_close(plane.explained[0], 25.0 / 26.0, 1e-9);
        assert_close(plane.scores[0][0], 5.0, 1e-9);
        assert_close(plane.scores[2][1].abs(), 1.0, 1e-9);
    }
}

fn items() -> impl Strategy<Value = Vec<Pair>> {
    prop::collection::vec([-1.0..1.0, -1.0..1.0], 2..40)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn swapping_the_groups_only_turns_the_signs(first in items(), second in items()) {
        let swapped = |items: &[Pair]| items.iter().map(|&[a, b]| [b, a]).collect::<Vec<Pair>>();
        let fit = paired::two_way([&first, &second]).unwrap();
        let mirror = paired::two_way([&swapped(&first), &swapped(&second)]).unwrap();
        assert_close(fit.interaction.b, -mirror.interaction.b, 1e-12);
        assert_close(fit.interaction.p, mirror.interaction.p, 1e-9);
        assert_close(fit.simple[0].t, mirror.simple[1].t, 1e-9);
    }

    #[test]
    fn d_and_p_do_not_depend_on_the_scale(items in items(), scale in 0.01..10.0, shift in -1.0..1.0) {
        let moved: Vec<Pair> = items.iter().map(|item| item.map(|value| value * scale + shift)).collect();
        let [before, after] = [items, moved].map(|items| paired::one_way(&items).unwrap().effect);
        assert_close(before.d, after.d, 1e-8);
        assert_close(before.p, after.p, 1e-8);
        prop_assert_eq!(before.is_significant(), before.ci[0] > 0.0 || before.ci[1] < 0.0);
    }
}

fn numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn wilcoxon_tests_agree_with_r() {
    for case in
        serde_json::from_str::<Vec<Value>>(include_str!("../fixtures/wilcoxon.json")).unwrap()
    {
        let ours = match &case["b"] {
            Value::Null => wilcoxon::signed_rank(&numbers(&case["a"])),
            b => wilcoxon::rank_sum(&numbers(&case["a"]), &numbers(b)),
        };
        let (ours, ci) = (ours.unwrap(), numbers(&case["ci"]));
        let expected = ["statistic", "p", "shift"].map(|key| case[key].as_f64().unwrap());
        for (actual, expected) in [ours.statistic, ours.p, ours.shift].into_iter().zip(expected) {
            assert_close(actual, expected, 1e-7 * expected.abs());
        }
        ours.ci
            .unwrap()
            .into_iter()
            .zip(ci)
            .for_each(|(actual, expected)| assert_close(actual, expected, 1e-7));
    }
    assert_eq!(wilcoxon::rank_sum(&[1.0, 1.0], &[1.0]), None);
    assert_eq!(wilcoxon::rank_sum(&[], &[1.0, 2.0]), None);
    assert_eq!(wilcoxon::rank_sum(&[3.0, 4.0], &[1.0, 2.0]).unwrap().ci, None);
}

/// R: `chisq.test(rbind(c(12, 5), c(7, 9), c(3, 11)))`
#[test]
fn the_chi_squared_test_agrees_with_r() {
    let test = ChiSquared::of(&[[12, 5], [7, 9], [3, 11]]).unwrap();
    assert_close(test.statistic, 7.5430243, 1e-6);
    assert_close(test.p, 0.023017232, 1e-8);
    assert_eq!(ChiSquared::of(&[[1, 0], [2, 0]]), None);
}

#[test]
fn an_ellipse_reaches_one_standard_deviation_along_each_axis() {
    let outline = Ellipse::of(&[[0.0, 0.0], [2.0, 5.0], [4.0, 4.0]]).unwrap().outline();
    let highest = |axis: usize| outline.iter().map(|point| point[axis]).fold(0.0, f64::max);
    assert_close(highest(0), 2.0 + 2.0, 1e-9);
    assert_close(highest(1), 3.0 + 7_f64.sqrt(), 0.005);
}
