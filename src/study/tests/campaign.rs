use super::*;
use crate::campaign::Campaign;
use crate::rules::CareerRoll;
use crate::study::campaign::{CampaignResult, Campaigns, Milestone, RollSums};

fn fight(campaign: &Campaign, seed: u64, count: u64) -> CampaignResult<'_> {
    Campaigns { campaign, seed, amount: Amount::Count(count) }.fight(&Trials::on(1)).unwrap()
}

fn campaign(sets: &[&str]) -> Campaign {
    let sets = [&["army.*.strategy=runner-resend", "rules.opening_orders=rolled"], sets].concat();
    Campaign::of_scenario(fixtures::built_in("minimal", &sets), 10, String::new()).unwrap()
}

/// The men are rolled once, so the battles of a campaign are much alike. Counted as independent, they would not cover.
#[test]
fn intervals_cover_because_a_campaign_is_the_sample() {
    let campaign = campaign(&[]);
    let figures = |result: &CampaignResult<'_>| {
        let (tally, scores) = (&result.tally, result.tally.whole_score(&campaign, 0));
        let rolls = &tally.levers[0];
        [
            scores.actual,
            rolls.disobeyed.share(),
            rolls.of(CareerRoll::Improving).shares().earned,
            result.mean_rating(0, 10),
            result.reached_by(Milestone::Promotion, 1, 10),
        ]
        .map(Option::unwrap)
    };
    let truths = figures(&fight(&campaign, 0, 60_000));
    let samples: Vec<_> = (1..=600).map(|seed| figures(&fight(&campaign, seed, 100))).collect();
    for (index, truth) in truths.iter().enumerate() {
        let covered = samples.iter().filter(|sample| sample[index].contains(truth.value)).count();
        // Four standard errors of 600 repeats are 21.
        assert!((549..=591).contains(&covered), "figure {index}: {covered} of 600");
    }
}

#[test]
fn a_lever_counts_what_the_first_battle_under_it_would_give() {
    // In a first battle nothing has fed back yet, and these rulings change no battle without elites.
    let one_battle = |sets: &[&str]| campaign(sets).lengthened(1);
    let standing = one_battle(&[]);
    let result = fight(&standing, 1, 3000);
    assert_eq!(result.levers.len(), 5);
    for (lever, sums) in result.levers.iter().zip(&result.tally.levers).skip(1) {
        let pulled = one_battle(&lever.sets.iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(&fight(&pulled, 1, 3000).tally.levers[0], sums, "{:?}", lever.sets);
        let rises = |sums: &RollSums| sums.of(CareerRoll::Improving).changed.part();
        assert!(rises(sums) > rises(&result.tally.levers[0]));
    }
}
