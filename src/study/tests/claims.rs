//! How often the studies claim what is not so, and how often they find what is. Between mirror images the truth is
//! known: each scores 50%, and every man has an equal. docs/statistics.md has the figures of the long test.

use super::*;
use crate::campaign::Campaign;
use crate::scenario::Draft;
use crate::study::ArmyMetric;
use crate::study::blame::Blame;
use crate::study::campaign::Campaigns;
use crate::study::findings::blame::BlameFindings;
use crate::study::findings::campaign::{Fates, clear_gain, clear_gain_alone};
use crate::study::findings::run::{Balance, most_disobedient};
use crate::study::findings::significance::{Sign, is_clearly_above};
use crate::study::findings::sweep::{Spread, SweepFindings};
use crate::study::grid::Grid;
use crate::study::sensitivity::Sensitivity;
use crate::study::sweep::Sweep;
use crate::study::tune::{Goal, Meets, Target, Tune};

const SCORE: ArmyMetric = ArmyMetric { side: Side::First, metric: Metric::Score };
/// The first gives 5 cells, the first three give 100, and all give 500.
const VARIED: [&str; 4] =
    ["battle.morale=2..6", "rules.die=4,6,8,10", "types.infantry.hits=3..7", "rules.modifier=-2..2"];
const JUST_MISSED: [f64; 2] = [0.501, 0.9];

/// On how many seeds a claim was made.
#[derive(Clone, Copy, Debug, Default)]
struct Claims {
    /// Judged by the 95% intervals alone.
    plain: u32,
    /// As the study judges it.
    told: u32,
    /// A sweep did not rank its two ends, but said that some cells differ.
    partly: u32,
}

impl Claims {
    fn add(&mut self, plain: bool, told: bool) {
        (self.plain, self.told) = (self.plain + u32::from(plain), self.told + u32::from(told));
    }
}

fn mirrors(settings: usize) -> Grid {
    let varied = Vec::from_iter(VARIED[..settings].iter().map(ToString::to_string));
    let draft = Draft::open("meeting".as_ref(), &Default::default()).unwrap();
    let grid = Grid::new(draft, &varied, &Default::default()).unwrap();
    assert!((0..grid.size()).all(|cell| grid.scenario(&grid.cell(cell)).unwrap().is_mirror()));
    grid
}

fn tune_says_yes(grid: &Grid, [low, high]: [f64; 2], battles: u64, seeds: u64) -> Claims {
    let (scenario, trials, target) =
        (fixtures::built_in("meeting", &[]), Trials::on(1), Target { army_metric: SCORE, low, high });
    let mut tune =
        Tune::new((grid, &scenario), Goal::Targets(vec![target]), 0, (battles, None), &trials).unwrap().unwrap();
    let mut claims = Claims::default();
    for seed in 1..=seeds {
        tune.seed = seed;
        let finalists = tune.fight(&trials).unwrap().finalists;
        let is_within = finalists.iter().any(|finalist| target.is_met(finalist.figures.get(SCORE)) == Meets::Yes);
        claims.add(is_within, finalists[0].meets == Meets::Yes);
    }
    claims
}

/// For the grid as it is, and then with each of the `intruders` in the place of its last cell.
fn sweep_ranks(grid: &Grid, intruders: &[Scenario], battles: u64, seeds: u64) -> Vec<Claims> {
    let trials = Trials::on(1);
    let mut sweep = Sweep::new(grid, 0, Amount::Count(battles), &trials).unwrap().unwrap();
    let mut claims = vec![Claims::default(); 1 + intruders.len()];
    for seed in 1..=seeds {
        sweep.seed = seed;
        let mut scores = Vec::from_iter(sweep.fight_whole(&trials).unwrap().iter().map(|cell| cell.get(SCORE)));
        let own = scores.pop().unwrap();
        let others = intruders.iter().map(|scenario| run(scenario, seed, battles).metric(Side::First, Metric::Score));
        for (last, claims) in [own].into_iter().chain(others).zip(&mut claims) {
            match SweepFindings::of(scores.iter().copied().chain([last])).spread() {
                Spread::Clear { highest, lowest, .. } => claims.add(is_clearly_above(highest.1, lowest.1), true),
                Spread::Partial { highest, lowest, .. } => {
                    claims.add(is_clearly_above(highest.1, lowest.1), false);
                    claims.partly += 1;
                }
                Spread::Unclear { highest, lowest, .. } => claims.add(is_clearly_above(highest.1, lowest.1), false),
                Spread::Undefined | Spread::Constant(_) => {}
            }
        }
    }
    claims
}

#[test]
fn tune_seldom_says_yes_to_a_target_that_every_cell_just_misses() {
    let claims = tune_says_yes(&mirrors(1), JUST_MISSED, 50, 400);
    assert!(claims.told <= 10 && claims.plain > 10, "{claims:?} of 400");
}

#[test]
fn tune_says_yes_to_a_target_that_every_cell_meets_with_room() {
    assert_eq!(tune_says_yes(&mirrors(1), [0.3, 0.7], 200, 10).told, 10);
}

#[test]
fn a_sweep_seldom_ranks_equal_cells_and_finds_one_that_is_far_apart() {
    let helpless = fixtures::built_in("meeting", &["army.2.strategy=silent", "army.1.strategy=perfect"]);
    let few = sweep_ranks(&mirrors(1), &[helpless], 100, 100);
    assert!(few[0].told + few[0].partly <= 5 && few[1].told >= 95, "{few:?} of 100");
    let many = sweep_ranks(&mirrors(3), &[], 40, 40)[0];
    assert!(many.told + many.partly <= 2 && many.plain > 2, "{many:?} of 40");
}

/// On how many of 200 seeds each claim is made. For a rate of 5% that is 10, and four standard errors more make 22.
fn assert_seldom<const N: usize>(claims: impl FnMut(u64) -> [bool; N]) {
    let all = Vec::from_iter((1..=200).map(claims));
    let counts: [usize; N] = std::array::from_fn(|claim| all.iter().filter(|made| made[claim]).count());
    println!("{counts:?} of 200");
    assert!(counts.iter().all(|count| *count <= 22), "{counts:?} of 200");
}

#[test]
fn a_run_seldom_puts_an_army_or_a_man_above_his_mirror_image() {
    let scenario = fixtures::built_in("meeting", &["army.*.strategy=runner-resend", "army.*.brigade.1.rating=1"]);
    assert_seldom(|seed| {
        let result = run(&scenario, seed, 100);
        [Balance::of(&result).favorite().is_some(), most_disobedient(&result, Side::BOTH).is_some()]
    });
}

#[test]
fn sensitivity_seldom_finds_a_step_that_favors_one_of_two_mirror_images() {
    let draft = Draft::open("meeting".as_ref(), &Default::default()).unwrap();
    let scenario = fixtures::built_in("meeting", &[]);
    let (mut study, trials) = (Sensitivity::new(&draft, &scenario, SCORE, 0), Trials::on(1));
    assert_seldom(|seed| {
        study.seed = seed;
        let result = study.fight(Amount::Count(20), &trials).unwrap();
        [(0..study.steps.len()).any(|step| Sign::of(result.difference(step, Metric::Score)).is_clear())]
    });
}

#[test]
fn blame_seldom_singles_out_one_of_two_equal_men() {
    let wings = "army.*.brigade=[{sector='west',order='hold',units=['cavalry']},{sector='east',order='hold',units=['cavalry']}]";
    let scenario = &fixtures::built_in("meeting", &[wings, "army.1.strategy=runner-once", "army.*.plan=oppose"]);
    let culprits = |seed, battles| {
        let blame = Blame { scenario, side: Side::First, seed, amount: Amount::Count(battles) };
        BlameFindings::of(&blame.fight(&Trials::on(1)).unwrap()).culprits.len()
    };
    assert_eq!(culprits(0, 2000), 2);
    // With so few battles, often only one of them clearly costs anything.
    assert_seldom(|seed| [culprits(seed, 100) == 1]);
}

#[test]
fn a_campaign_seldom_puts_an_army_or_a_man_above_his_mirror_image() {
    let sets = ["army.*.strategy=runner-resend", "army.*.brigade.*.rating=1", "rules.routed=any-unit"];
    let campaign = &Campaign::of_scenario(fixtures::built_in("meeting", &sets), 5, String::new()).unwrap();
    assert_seldom(|seed| {
        let result = Campaigns { campaign, seed, amount: Amount::Count(30) }.fight(&Trials::on(1)).unwrap();
        [clear_gain(&result, 0).is_some(), matches!(Fates::of(&result).largest_change(), Some((_, Some(_))))]
    });
}

#[test]
fn a_campaign_seldom_finds_worth_in_careers_that_have_none() {
    // Ratings move, and decide which faces obey. But half the faces obey at any rating, so no rating is better.
    let sets = [
        "army.*.strategy=runner-resend",
        "army.*.brigade.*.rating=2",
        "rules.opening_orders=rolled",
        r#"rules.career=[{ when = "served == 1", then = "rises" }]"#,
        r#"rules.result=[{ when = "natural >= rating and natural < rating + 3", then = "obeys" }, { then = "willful" }]"#,
    ];
    let campaign = &Campaign::of_scenario(fixtures::built_in("minimal", &sets), 4, String::new()).unwrap();
    assert_seldom(|seed| {
        let result = Campaigns { campaign, seed, amount: Amount::Count(100) }.fight(&Trials::on(1)).unwrap();
        [(0..2).any(|army| clear_gain_alone(&result, army).is_some())]
    });
}

#[test]
#[ignore = "it takes a quarter of an hour"]
fn the_rates_of_false_claims_and_the_power() {
    let intruders = ["army.2.strategy=runner-resend", "army.2.strategy=runner-once", "army.2.strategy=silent"]
        .map(|set| fixtures::built_in("meeting", &[set]));
    for intruder in &intruders {
        println!("An intruder scores {:?}", run(intruder, 0, 100_000).metric(Side::First, Metric::Score));
    }
    for (grid, seeds) in [(mirrors(1), 1000), (mirrors(4), 300)] {
        let (wrong, cells) = (tune_says_yes(&grid, JUST_MISSED, 200, seeds), grid.size());
        println!("{cells} cells, {seeds} seeds, tune for {JUST_MISSED:?}: {wrong:?}");
        for target in [[0.45, 0.9], [0.4, 0.9]] {
            println!(
                "{cells} cells, {seeds} seeds, tune for {target:?}: {:?}",
                tune_says_yes(&grid, target, 200, seeds)
            );
        }
        let ranked = sweep_ranks(&grid, &intruders, 200, seeds);
        println!("{cells} cells, {seeds} seeds, sweep, alone and with each intruder: {ranked:?}");
        assert!(u64::from(wrong.told) * 40 <= seeds && u64::from(ranked[0].told + ranked[0].partly) * 20 <= seeds);
    }
}
