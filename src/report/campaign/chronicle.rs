//! The report of `campaign --tell`: one campaign as a chronicle of careers.

use super::name;
use crate::report::chart::{Axis, Ink, Line, Lines, Mark, Panel, Plot};
use crate::report::command;
use crate::report::phrase::{a_man, counted, man, titled};
use crate::report::replay::result;
use crate::report::table::{Cell, Table, row};
use crate::report::{Block, Report, Rulings};
use crate::rules::{CareerRoll, Deeds, Fate, Lesson, Rating, RowList, Rules};
use crate::source::{Word, listing};
use crate::study::campaign::Chronicle;
use crate::study::findings::chronicle::{Movement, disobeyed_without_a_roll, turned_on_ratings};
use crate::study::request::{ReplayOptions, Request, Study};

pub fn report(chronicle: &Chronicle<'_>, request: &Request) -> Report {
    let campaign = chronicle.campaign;
    let title = format!("{}: campaign {}, seed {}", campaign.name, chronicle.number, chronicle.seed);
    let mut report = Report::new(title, Some(Rulings::of_campaign(campaign)));
    report.say(format!("{}.", headline(chronicle)));
    let mut has_served = vec![false; campaign.officers.len()];
    for (chapter, battle) in chronicle.chapters.iter().zip(1..) {
        let scenario = chapter.scenario;
        report.heading(format!("Battle {battle}: {}", scenario.name));
        let otherwise = turned_on_ratings(chapter).then(|| {
            let end = chapter.frozen.winner.map_or("it would have been a draw".to_owned(), |side| {
                format!("{} would have won", scenario.armies[side].name)
            });
            format!(" With every man at his first rating, {end}.")
        });
        report.say(format!("{}.{}", result(scenario, &chapter.outcome), otherwise.unwrap_or_default()));
        let mut lines = Vec::new();
        for service in &chapter.services {
            let who = name(campaign, service.officer);
            if !std::mem::replace(&mut has_served[service.officer], true) && battle > 1 {
                lines.push(format!("{who} ({}) joins the army.", man(service.man)));
            }
            let deeds = service.exploits.deeds(&scenario.rules);
            lines.extend(service.lessons.iter().map(|it| format!("{who} {}", lesson(it, deeds, &scenario.rules))));
        }
        let unschooled: Vec<String> =
            disobeyed_without_a_roll(chapter).into_iter().map(|officer| name(campaign, officer)).collect();
        if !unschooled.is_empty() {
            lines.push(format!("{} disobeyed, and earned no roll.", listing(&unschooled, "and")));
        }
        report.blocks.extend((!lines.is_empty()).then(|| Block::List("Careers".to_owned(), lines)));
        let replay =
            ReplayOptions { battle: Some(battle as u64), campaign: Some(chronicle.number), ..ReplayOptions::default() };
        report.blocks.push(Block::Commands(vec![(
            "The battle, die by die:".to_owned(),
            command::line(&request.follow_up(Study::Replay(replay))),
        )]));
    }
    report.heading("Their ratings, from the start and after each battle");
    report.blocks.push(Block::Table(careers(chronicle)));
    report.tables.push(("chronicle", table(chronicle)));
    report.text_file = Some("chronicle.txt");
    chart(&mut report, chronicle);
    report
}

fn lesson(lesson: &Lesson, deeds: Deeds, rules: &Rules) -> String {
    let Lesson { row, fate, throw, passed, before, after } = *lesson;
    let (row, rating) = (&rules.careers[row], before.rating);
    let end = match fate {
        _ if !passed => format!("He stays at {rating}"),
        Fate::Rises | Fate::Falls if after == before => format!("He can go no further than {rating}"),
        Fate::Rises => format!("He RISES to {}", after.rating),
        Fate::Falls => format!("He SINKS to {}", after.rating),
        Fate::Becomes => format!("He BECOMES {}", man(after)),
        Fate::Replaced => format!("He is REPLACED by {}", a_man(after)),
    };
    let Some(throw) = throw.filter(|_| !rules.has_own(RowList::Career)) else {
        let roll = throw.map(|throw| format!(", and rolls {}", throw.total.natural));
        return format!("earns \"{}\"{}. {end}.", row.label(), roll.unwrap_or_default());
    };
    let totals = row.then.dice.totals();
    let passing = totals.iter().filter(|(total, _)| row.then.is_passed(*total, before, deeds, rules));
    let faces = match (fate, &passing.map(|(total, _)| total.natural).collect::<Vec<_>>()[..]) {
        (_, []) => "no face".to_owned(),
        (_, all) if all.len() == totals.len() => "any face".to_owned(),
        (Fate::Rises, [.., highest]) => format!("{highest} or less"),
        (_, [lowest, ..]) => format!("more than {}", lowest - 1),
    };
    let (deed, need) = match fate {
        Fate::Rises => ("was routed", format!("learns on {faces}")),
        _ => ("routed the enemy", format!("takes it for genius on {faces}")),
    };
    format!("disobeyed and {deed}. He {need}, and rolls {}. {end}.", throw.total.natural)
}

/// From the start, and after each battle.
fn ratings(chronicle: &Chronicle<'_>, officer: usize) -> impl Iterator<Item = Rating> {
    let later = chronicle.chapters.iter().map(move |chapter| chapter.men[officer].rating);
    [chronicle.first[officer].rating].into_iter().chain(later)
}

fn headline(chronicle: &Chronicle<'_>) -> String {
    let Movement { rose, sank } = Movement::of(chronicle);
    let (battles, men) =
        (counted(chronicle.chapters.len() as u64, "battle"), counted(chronicle.first.len() as u64, "brigadier"));
    format!("In {battles}, {rose} of {men} ended higher than they began, and {sank} lower")
}

fn careers(chronicle: &Chronicle<'_>) -> Table {
    let mut table = Table::new(["Army", "Brigadier", "Character", "Ratings"]);
    for (index, officer) in chronicle.campaign.officers.iter().enumerate() {
        let ratings: Vec<String> = ratings(chronicle, index).map(|rating| rating.to_string()).collect();
        table.push(row![
            &chronicle.campaign.armies[officer.army],
            &officer.name,
            titled(chronicle.first[index].character),
            ratings.join(" ")
        ]);
    }
    table
}

fn table(chronicle: &Chronicle<'_>) -> Table {
    let mut table = Table::headed(
        "battle,scenario,winner,army,brigadier,character,rating_before,disobeyed,was_routed,routed_enemy,improving_die,\
         declining_die,rating",
    );
    for (chapter, battle) in chronicle.chapters.iter().zip(1_usize..) {
        let (scenario, winner) =
            (chapter.scenario, chapter.outcome.winner.map(|side| &chapter.scenario.armies[side].name));
        for service in &chapter.services {
            let (officer, deeds) =
                (&chronicle.campaign.officers[service.officer], service.exploits.deeds(&scenario.rules));
            table.push(row![
                battle,
                &scenario.name,
                winner,
                &chronicle.campaign.armies[officer.army],
                &officer.name,
                service.man.character.word(),
                service.man.rating,
                ..[deeds.disobeyed, deeds.was_routed, deeds.routed_enemy],
                ..CareerRoll::ALL
                    .iter()
                    .map(|roll| Cell::from(service.lesson(*roll).and_then(|it| Some(it.throw?.total.natural)))),
                chapter.men[service.officer].rating
            ]);
        }
    }
    table
}

fn chart(report: &mut Report, chronicle: &Chronicle<'_>) {
    let campaign = chronicle.campaign;
    let panel = |officer: usize| {
        let army = campaign.officers[officer].army;
        let points = ratings(chronicle, officer)
            .zip(0..)
            .map(|(rating, battle)| (f64::from(battle), Mark::exact(rating.into())));
        let heading = format!("{} ({})", name(campaign, officer), titled(chronicle.first[officer].character));
        Panel { heading, content: vec![Line::new(&campaign.armies[army], Ink::Series(army), points.collect())] }
    };
    let plot = Lines {
        x: Axis::counts("Battles fought", 0, campaign.length() as f64),
        y: Axis::counts("Rating", 1, campaign.rules().max_rating),
        panels: (0..campaign.officers.len()).map(panel).collect(),
    };
    report.chart(
        "chronicle",
        headline(chronicle),
        format!("{}, campaign {}.", campaign.name, chronicle.number),
        Plot::Lines(plot),
    );
}
