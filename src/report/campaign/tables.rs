//! The tables that `campaign` leaves.

use crate::report::table::{Cell, Table, row};
use crate::rules::{CareerRoll, Fate};
use crate::source::Word;
use crate::study::campaign::{CampaignResult, Milestone, RowShares, Scores};

pub(super) fn all(result: &CampaignResult<'_>) -> Vec<(&'static str, Table)> {
    let mut tables = vec![
        ("ratings", ratings(result)),
        ("careers", careers(result)),
        ("mean-ratings", mean_ratings(result)),
        ("characters", characters(result)),
        ("rolls", rolls(result)),
        ("promotions", waits(result, Milestone::Promotion)),
        ("scores", scores(result)),
        ("armies", armies(result)),
        ("levers", levers(result)),
        ("career-rows", career_rows(result)),
    ];
    let campaign = result.campaign;
    tables.extend(campaign.may_change_characters().then(|| ("post-characters", post_characters(result))));
    tables.extend(campaign.has_fate(Fate::Replaced).then(|| ("replacements", waits(result, Milestone::Replacement))));
    tables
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

fn post_characters(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed("battle,army,brigadier,character,share,low,high,n");
    for battle in 0..=result.campaign.length() {
        for (officer, who) in men(result) {
            for character in result.campaign.rules().characters.iter() {
                let share = Cell::estimate(result.share_with_character(officer, battle, character));
                table.push(row![battle, ..who, character.word(), ..share, result.tally.campaigns]);
            }
        }
    }
    table
}

fn careers(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed(
        "army,brigadier,rating,character,change,change_low,change_high,rose,rose_low,rose_high,sank,sank_low,sank_high,\
         never_promoted,never_promoted_low,never_promoted_high,served,median_wait,n,\
         never_changed,never_changed_low,never_changed_high,new_character,new_character_low,new_character_high,\
         replaced,replaced_low,replaced_high",
    );
    for (officer, who) in men(result) {
        let (recruit, length) = (result.campaign.officers[officer].recruit, result.campaign.length());
        let [rose, sank] = result.ends(officer);
        let ratings = [result.change(officer), rose, sank, result.never_reached(Milestone::Promotion, officer)];
        let others = [
            result.never_reached(Milestone::AnyChange, officer),
            result.reached_by(Milestone::NewCharacter, officer, length),
            result.reached_by(Milestone::Replacement, officer, length),
        ];
        table.push(row![
            ..who,
            recruit.rating,
            recruit.character.map(Cell::word),
            ..ratings.into_iter().flat_map(Cell::estimate),
            result.campaign.served(officer, length),
            result.median_wait(officer),
            result.tally.campaigns,
            ..others.into_iter().flat_map(Cell::estimate)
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

fn roll_cells(result: &CampaignResult<'_>, RowShares { earned, passed, changed }: RowShares) -> Vec<Cell> {
    row![..[earned, passed, changed].into_iter().flat_map(Cell::estimate), result.tally.campaigns]
}

fn rolls(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed(&format!("army,brigadier,roll,{ROLL_COLUMNS}"));
    for (officer, who) in men(result) {
        for &roll in CareerRoll::ALL {
            let shares = result.tally.officers[officer].rolls.of(roll).shares();
            table.push(row![..who, roll.word(), ..roll_cells(result, shares)]);
        }
    }
    table
}

/// All men together, and then each.
fn career_rows(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed(&format!("army,brigadier,row,then,becomes,{ROLL_COLUMNS}"));
    let each = men(result).map(|(officer, who)| (Some(officer), who.map(Some)));
    for (officer, who) in [(None, [None; 2])].into_iter().chain(each) {
        for (index, row) in result.campaign.career_rows.iter().enumerate() {
            let cells = roll_cells(result, result.row_shares(index, officer));
            table.push(row![..who, &row.label, row.fate.word(), row.becomes.map(Cell::word), ..cells]);
        }
    }
    Table { totals: result.campaign.career_rows.len(), ..table }
}

fn levers(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed(&format!("settings,{ROLL_COLUMNS}"));
    for (lever, sums) in result.levers.iter().zip(&result.tally.levers) {
        table.push(row![lever.sets.join(" "), ..roll_cells(result, sums.of(CareerRoll::Improving).shares())]);
    }
    table
}

/// When each post first reaches the milestone.
fn waits(result: &CampaignResult<'_>, milestone: Milestone) -> Table {
    let mut table = Table::headed("army,brigadier,battle,served,share,low,high,by_then,by_then_low,by_then_high,n");
    for (officer, who) in men(result) {
        for battle in 1..=result.campaign.length() {
            table.push(row![
                ..who,
                battle,
                result.campaign.served(officer, battle),
                ..Cell::estimate(result.reached_in(milestone, officer, battle)),
                ..Cell::estimate(result.reached_by(milestone, officer, battle)),
                result.tally.campaigns
            ]);
        }
    }
    table
}

const SCORE_COLUMNS: &str = "score,low,high,frozen,frozen_low,frozen_high,diff,diff_low,diff_high,n,\
                             alone,alone_low,alone_high,alone_diff,alone_diff_low,alone_diff_high";

fn score_cells(result: &CampaignResult<'_>, Scores { actual, frozen, gain, alone, gain_alone }: Scores) -> Vec<Cell> {
    row![
        ..[actual, frozen, gain].into_iter().flat_map(Cell::estimate),
        result.tally.campaigns,
        ..[alone, gain_alone].into_iter().flat_map(Cell::estimate)
    ]
}

fn scores(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::headed(&format!("battle,scenario,army,{SCORE_COLUMNS}"));
    for (engagement, battle) in result.campaign.battles().zip(1_usize..) {
        for army in engagement.armies.0 {
            let cells = score_cells(result, result.tally.score(result.campaign, army, battle));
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
