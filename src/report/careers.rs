//! The report of `odds` for careers.

use super::chart::{Axis, Columns, Layer, Mark, Panel, Plot};
use super::odds::exact;
use super::phrase::{a_man, capitalized, counted, man, percent};
use super::table::{Cell, Table, row};
use super::{Block, Report, Rulings};
use crate::odds::{Fraction, decimal};
use crate::rules::{CareerRoll, Rules};
use crate::source::listing;
use crate::study::careers::{CareerOddsResult, Prospect};
use crate::study::findings::careers::{LongestWait, Wait};

pub fn report(result: &CareerOddsResult<'_>) -> Report {
    let length = counted(result.battles.last().copied().unwrap_or(0), "battle");
    let mut report = Report::new(format!("Exact careers over {length}"), Some(Rulings::of_rules(result.rules)));
    let roll_chances = &result.roll_chances;
    let given = format!(
        "A battle earns the improving roll alone with chance {}, the declining roll alone with {}, and both with {}.",
        roll_chances.improving, roll_chances.declining, roll_chances.both
    );
    report.say(format!("{}.", headline(result)));
    report.say(format!("{given}{}", who_declines(result.rules)));
    report.blocks.push(Block::Main(shown(result)));
    report.tables = vec![("career-odds", spreads(result)), ("promotion-wait", waits(result))];
    let panel = |prospect: &Prospect| {
        let layer = |rating: u8| {
            let chances = result.battles.iter().zip(&prospect.spreads);
            let points = chances.map(|(battle, spread)| (f64::from(*battle), Mark::exact(chance_of(spread, rating))));
            Layer::rated(rating, result.rules.max_rating, points.collect())
        };
        Panel { heading: man(prospect.man), content: (1..=result.rules.max_rating).map(layer).collect() }
    };
    let (x, y) = (Axis::counts("Battles fought", 0, 1), Axis::shares("Chance of each rating"));
    let plot = Plot::Columns(Columns { x, y, panels: result.prospects.iter().map(panel).collect() });
    report.chart("career-odds", headline(result), format!("Exact. {given}"), plot);
    report
}

fn who_declines(rules: &Rules) -> String {
    let open = Vec::from_iter(rules.characters.iter().filter(|it| CareerRoll::Declining.is_open_to(*it, rules)));
    match open.len() {
        0 => " Under these rules nobody takes the declining roll.".to_owned(),
        all if all == rules.characters.count() => String::new(),
        _ => format!(
            " Only {} takes the declining roll.",
            listing(&Vec::from_iter(open.iter().map(|it| it.a_man())), "or")
        ),
    }
}

fn chance_of(spread: &[Fraction], rating: u8) -> f64 {
    spread.get(usize::from(rating) - 1).map_or(0.0, decimal)
}

fn headline(result: &CareerOddsResult<'_>) -> String {
    let Some(LongestWait { man, battles, is_shared }) = LongestWait::among(&result.prospects) else {
        return "None of these men can count on a promotion".to_owned();
    };
    let who = if is_shared { format!("A man rated {}", man.rating) } else { capitalized(&a_man(man)) };
    format!("{who} waits {:.1} battles on average for a promotion", decimal(battles))
}

fn shown(result: &CareerOddsResult<'_>) -> Table {
    let ratings = || 1..=result.rules.max_rating;
    let columns = ["Starts as".to_owned()].into_iter().chain(ratings().map(|rating| format!("Ends at {rating}")));
    let mut table = Table::new(columns.chain(["Mean wait for a promotion".to_owned()]));
    for prospect in &result.prospects {
        let last = prospect.spreads.last().map_or(&[][..], Vec::as_slice);
        let chances = ratings()
            .map(|rating| chance_of(last, rating))
            .map(|it| if it == 0.0 { "–".to_owned() } else { percent(it) });
        let wait = match Wait::of(prospect, result.rules) {
            Wait::Battles(wait) => format!("{:.1} battles", decimal(wait)),
            Wait::AfterAFall(wait) => format!("{:.1} battles, after a fall", decimal(wait)),
            Wait::MayNeverEnd => "may never come".to_owned(),
            Wait::AtHisCap => "he is at his cap".to_owned(),
        };
        table.push(row![man(prospect.man), ..chances, wait]);
    }
    table
}

fn spreads(result: &CareerOddsResult<'_>) -> Table {
    let mut table = Table::headed("start_rating,character,battle,rating,numerator,denominator,probability");
    for Prospect { man, spreads, .. } in &result.prospects {
        for (battle, spread) in result.battles.iter().zip(spreads) {
            for (index, chance) in spread.iter().enumerate() {
                table.push(row![man.rating, man.character.word(), *battle, index + 1, ..exact(chance)]);
            }
        }
    }
    table
}

fn waits(result: &CareerOddsResult<'_>) -> Table {
    let mut table = Table::headed("start_rating,character,numerator,denominator,battles");
    for Prospect { man, expected_wait, .. } in &result.prospects {
        table.push(row![
            man.rating,
            man.character.word(),
            ..expected_wait.as_ref().map_or([const { Cell::Empty }; 3], exact)
        ]);
    }
    table
}
