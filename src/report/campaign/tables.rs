//! The tables that `campaign` leaves.

use crate::report::table::{Cell, Table, row};
use crate::rules::CareerRoll;
use crate::source::Word;
use crate::stats::wilson;
use crate::study::campaign::{CampaignResult, RollSums, Scores};

pub(super) fn all(result: &CampaignResult<'_>) -> Vec<(&'static str, Table)> {
    vec![
        ("ratings", ratings(result)),
        ("careers", careers(result)),
        ("mean-ratings", mean_ratings(result)),
        ("characters", characters(result)),
        ("rolls", rolls(result)),
        ("promotions", promotions(result)),
        ("scores", scores(result)),
        ("armies", armies(result)),
        ("levers", levers(result)),
    ]
}

/// Each man's position, and the cells that name him.
fn men<'a>(result: &'a CampaignResult<'_>) -> impl Iterator<Item = (usize, [&'a String; 2])> {
    let campaign = result.campaign;
    campaign.officers.iter().map(|officer| [&campaign.armies[officer.army], &officer.name]).enumerate()
}

fn ratings(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed("battle,army,brigadier,rating,share,low,high");
    for battle in 0..=result.campaign.length() {
        for (officer, who) in men(result) {
            for rating in 1..=result.campaign.rules().max_rating {
                table.push(row![battle, ..who, rating, ..Cell::estimate(result.share_rated(officer, battle, rating))]);
            }
        }
    }
    table
}

fn careers(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed(
        "army,brigadier,rating,character,change,change_low,change_high,rose,rose_low,rose_high,sank,sank_low,sank_high,\
         never_promoted,never_promoted_low,never_promoted_high,served,median_wait,n",
    );
    for (officer, who) in men(result) {
        let (recruit, sums, n) =
            (result.campaign.officers[officer].recruit, &result.tally.officers[officer], result.tally.campaigns);
        let figures = [
            result.change(officer),
            wilson(sums.rose, n),
            wilson(sums.sank, n),
            wilson(n - sums.first_promotions.iter().sum::<u64>(), n),
        ]
        .into_iter()
        .flat_map(Cell::estimate);
        table.push(row![
            ..who,
            recruit.rating,
            recruit.character.map(Cell::word),
            ..figures,
            result.campaign.served(officer, result.campaign.length()),
            result.median_wait(officer),
            n
        ]);
    }
    table
}

fn mean_ratings(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed("battle,army,brigadier,mean,low,high,n");
    for battle in 0..=result.campaign.length() {
        for (officer, who) in men(result) {
            table.push(row![
                battle,
                ..who,
                ..Cell::estimate(result.mean_rating(officer, battle)),
                result.tally.campaigns
            ]);
        }
    }
    table
}

fn characters(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed("battle,character,mean,low,high,n");
    for battle in 0..=result.campaign.length() {
        for character in result.campaign.rules().characters.iter() {
            table.push(row![
                battle,
                character.word(),
                ..Cell::estimate(result.character_rating(character, battle)),
                result.tally.campaigns
            ]);
        }
    }
    table
}

const ROLL_COLUMNS: &str =
    "earned,earned_low,earned_high,passed,passed_low,passed_high,changed,changed_low,changed_high,n";

fn roll_cells(result: &CampaignResult<'_>, sums: &RollSums, roll: CareerRoll) -> Vec<Cell> {
    let figures = [&sums.earned, &sums.passed, &sums.changed].map(|sums| sums[roll as usize].share());
    row![..figures.into_iter().flat_map(Cell::estimate), result.tally.campaigns]
}

fn rolls(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed(&format!("army,brigadier,roll,{ROLL_COLUMNS}"));
    for (officer, who) in men(result) {
        for &roll in CareerRoll::ALL {
            table.push(row![..who, roll.word(), ..roll_cells(result, &result.tally.officers[officer].rolls, roll)]);
        }
    }
    table
}

fn levers(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed(&format!("settings,{ROLL_COLUMNS}"));
    for (lever, sums) in result.levers.iter().zip(&result.tally.levers) {
        table.push(row![lever.sets.join(" "), ..roll_cells(result, sums, CareerRoll::Improving)]);
    }
    table
}

fn promotions(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed("army,brigadier,battle,served,share,low,high,by_then,by_then_low,by_then_high,n");
    let n = result.tally.campaigns;
    for (officer, who) in men(result) {
        let firsts = &result.tally.officers[officer].first_promotions;
        for (count, battle) in firsts.iter().zip(1..) {
            let by_then = Cell::estimate(result.promoted_by(officer, battle));
            table.push(row![
                ..who,
                battle,
                result.campaign.served(officer, battle),
                ..Cell::estimate(wilson(*count, n)),
                ..by_then,
                n
            ]);
        }
    }
    table
}

const SCORE_COLUMNS: &str = "score,low,high,frozen,frozen_low,frozen_high,diff,diff_low,diff_high,n";

fn score_cells(result: &CampaignResult<'_>, Scores { actual, frozen, gain }: Scores) -> Vec<Cell> {
    row![..[actual, frozen, gain].into_iter().flat_map(Cell::estimate), result.tally.campaigns]
}

fn scores(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed(&format!("battle,scenario,army,{SCORE_COLUMNS}"));
    for (engagement, battle) in result.campaign.battles().zip(1_usize..) {
        for army in engagement.armies.0 {
            let cells = score_cells(result, result.tally.score(army, battle));
            table.push(row![battle, &engagement.scenario.name, &result.campaign.armies[army], ..cells]);
        }
    }
    table
}

fn armies(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed(&format!("army,{SCORE_COLUMNS}"));
    for (army, name) in result.campaign.armies.iter().enumerate() {
        table.push(row![name, ..score_cells(result, result.tally.whole_score(result.campaign, army))]);
    }
    table
}
