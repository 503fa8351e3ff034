//! The report of `campaign --tell`: one campaign as a chronicle of careers.

use super::lesson;
use super::words::{man_or_post, name};
use crate::report::chart::{Axis, Ink, Line, Lines, Mark, Panel, Plot};
use crate::report::phrase::{counted, man, titled};
use crate::report::replay::result;
use crate::report::table::{Cell, Table, row};
use crate::report::{Block, Report, Rulings, Suggestion};
use crate::rules::{Brigadier, CareerRoll, Lesson};
use crate::source::{Word, listing};
use crate::study::campaign::{Chronicle, Milestone};
use crate::study::findings::chronicle::{Movement, disobeyed_without_a_roll, times_reached, turned_on_careers};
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
        let otherwise = turned_on_careers(chapter).then(|| {
            let end = chapter.frozen.winner.map_or("it would have been a draw".to_owned(), |side| {
                format!("{} would have won", scenario.armies[side].name)
            });
            let frozen =
                if campaign.may_change_characters() { "as he started the campaign" } else { "at his first rating" };
            format!(" With every man {frozen}, {end}.")
        });
        report.say(format!("{}.{}", result(scenario, &chapter.outcome), otherwise.unwrap_or_default()));
        let mut lines = Vec::new();
        for service in &chapter.services {
            let who = holder(chronicle, service.officer, battle);
            if !std::mem::replace(&mut has_served[service.officer], true) && battle > 1 {
                lines.push(format!("{who} ({}) joins the army.", man(service.man)));
            }
            let deeds = service.exploits.deeds(&scenario.rules);
            lines
                .extend(service.lessons.iter().map(|it| format!("{who} {}", lesson::told(it, deeds, &scenario.rules))));
        }
        let unschooled: Vec<String> =
            disobeyed_without_a_roll(chapter).into_iter().map(|officer| holder(chronicle, officer, battle)).collect();
        if !unschooled.is_empty() {
            lines.push(format!("{} disobeyed, and earned no roll.", listing(&unschooled, "and")));
        }
        report.blocks.extend((!lines.is_empty()).then(|| Block::List("Careers".to_owned(), lines)));
        let replay =
            ReplayOptions { battle: Some(battle as u64), campaign: Some(chronicle.number), ..ReplayOptions::default() };
        let replay = request.follow_up(Study::Replay(replay));
        report.blocks.push(Block::Commands(vec![Suggestion::new("The battle, die by die:", replay)]));
    }
    report.heading("Their ratings, from the start and after each battle");
    report.blocks.push(Block::Table(careers(chronicle)));
    if Milestone::Replacement.is_in(campaign) {
        report.say("A bar marks where a new man took the post.");
    }
    report.tables = vec![("chronicle", table(chronicle)), ("career-rolls", career_rolls(chronicle))];
    report.text_file = Some("chronicle.txt");
    chart(&mut report, chronicle);
    report
}

/// The holder of a post at the start or after a battle.
#[derive(Clone, Copy)]
struct Holder {
    man: Brigadier,
    /// He has just taken the post.
    is_new: bool,
}

/// From the start, and after each battle.
fn holders(chronicle: &Chronicle<'_>, officer: usize) -> Vec<Holder> {
    let later = chronicle.chapters.iter().map(|chapter| {
        let services = chapter.services.iter().filter(|service| service.officer == officer);
        let is_new = services.flat_map(|service| &service.lessons).any(Lesson::is_replacement);
        Holder { man: chapter.men[officer], is_new }
    });
    [Holder { man: chronicle.first[officer], is_new: false }].into_iter().chain(later).collect()
}

/// What to call the man who holds the officer's post in `battle`.
fn holder(chronicle: &Chronicle<'_>, officer: usize, battle: usize) -> String {
    let name = name(chronicle.campaign, officer);
    match holders(chronicle, officer)[..battle].iter().filter(|holder| holder.is_new).count() {
        0 => name,
        1 => format!("{name}'s successor"),
        number => format!("{name}'s successor no. {number}"),
    }
}

fn headline(chronicle: &Chronicle<'_>) -> String {
    let (campaign, Movement { rose, sank }) = (chronicle.campaign, Movement::of(chronicle));
    let battles = counted(chronicle.chapters.len() as u64, "battle");
    if !campaign.has_careers() {
        return format!("These rules have no careers, so nobody changed in {battles}");
    }
    let all = counted(chronicle.first.len() as u64, man_or_post(campaign, "brigadier", "post"));
    let count = |milestone: Milestone, noun, rest| {
        milestone.is_in(campaign).then(|| counted(times_reached(chronicle, milestone) as u64, noun) + rest)
    };
    let others =
        [count(Milestone::NewCharacter, "change", " of character"), count(Milestone::Replacement, "replacement", "")];
    let others = Vec::from_iter(others.into_iter().flatten());
    let others = if others.is_empty() { String::new() } else { format!(", with {}", listing(&others, "and")) };
    format!("In {battles}, {rose} of {all} ended higher than they began, and {sank} lower{others}")
}

fn careers(chronicle: &Chronicle<'_>) -> Table {
    let campaign = chronicle.campaign;
    let mut table = Table::new(["Army", man_or_post(campaign, "Brigadier", "Post of"), "Character", "Ratings"]);
    for (index, officer) in campaign.officers.iter().enumerate() {
        let holders = holders(chronicle, index);
        let (mut characters, mut ratings) = (titled(holders[0].man.character), holders[0].man.rating.to_string());
        for (before, Holder { man, is_new }) in holders.iter().zip(&holders[1..]) {
            if *is_new || man.character != before.man.character {
                characters += &format!("{} {}", if *is_new { " |" } else { ", then" }, titled(man.character));
            }
            ratings += &format!("{} {}", if *is_new { " |" } else { "" }, man.rating);
        }
        table.push(row![&campaign.armies[officer.army], &officer.name, characters, ratings]);
    }
    table
}

fn table(chronicle: &Chronicle<'_>) -> Table {
    let mut table = Table::headed(
        "battle,scenario,winner,army,brigadier,character,rating_before,disobeyed,was_routed,routed_enemy,improving_die,\
         declining_die,rating,won,lost,served,character_after,replaced",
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
                chapter.men[service.officer].rating,
                ..[deeds.won, deeds.lost],
                deeds.served,
                chapter.men[service.officer].character.word(),
                service.lessons.iter().any(Lesson::is_replacement)
            ]);
        }
    }
    table
}

/// Every career row that was earned, in order.
fn career_rolls(chronicle: &Chronicle<'_>) -> Table {
    let mut table = Table::headed(
        "battle,army,brigadier,row,then,dice,faces,natural,passed,character_before,rating_before,character,rating",
    );
    for (chapter, battle) in chronicle.chapters.iter().zip(1_usize..) {
        for service in &chapter.services {
            let officer = &chronicle.campaign.officers[service.officer];
            for &Lesson { row, fate, throw, passed, before, after } in &service.lessons {
                let row = &chapter.scenario.rules.careers[row];
                let faces = |throw| Vec::from_iter(row.then.dice.shown(throw).iter().map(i16::to_string)).join(" ");
                table.push(row![
                    battle,
                    &chronicle.campaign.armies[officer.army],
                    &officer.name,
                    row.label(),
                    fate.word(),
                    throw.map(|_| Cell::word(&row.then.dice)),
                    throw.map(faces),
                    throw.map(|throw| throw.total.natural),
                    passed,
                    before.character.word(),
                    before.rating,
                    after.character.word(),
                    after.rating
                ]);
            }
        }
    }
    table
}

/// A post's ratings. Where characters change, the line takes the color of each, and breaks when a new man comes.
fn lines(chronicle: &Chronicle<'_>, officer: usize) -> Vec<Line> {
    let (campaign, holders) = (chronicle.campaign, holders(chronicle, officer));
    let army = campaign.officers[officer].army;
    let point = |battle: usize| (battle as f64, Mark::exact(holders[battle].man.rating.into()));
    if !campaign.may_change_characters() {
        return vec![Line::new(&campaign.armies[army], Ink::Series(army), (0..holders.len()).map(point).collect())];
    }
    let battles = Vec::from_iter(0..holders.len());
    let spells = battles.chunk_by(|a, b| !holders[*b].is_new && holders[*a].man.character == holders[*b].man.character);
    let line = |spell: &[usize]| {
        let Holder { man, is_new } = holders[spell[0]];
        let from = if is_new { spell[0] } else { spell[0].saturating_sub(1) };
        let ink = Ink::Series(campaign.rules().characters.position(man.character));
        Line::new(titled(man.character), ink, (from..=spell[spell.len() - 1]).map(point).collect())
    };
    spells.map(line).collect()
}

fn chart(report: &mut Report, chronicle: &Chronicle<'_>) {
    let campaign = chronicle.campaign;
    let panel = |officer: usize| {
        let heading = format!("{} ({})", name(campaign, officer), titled(chronicle.first[officer].character));
        Panel { heading, content: lines(chronicle, officer) }
    };
    let plot = Lines {
        x: Axis::counts("Battles fought", 0, campaign.length() as f64),
        y: Axis::counts("Rating", 1, campaign.rules().max_rating),
        panels: (0..campaign.officers.len()).map(panel).collect(),
    };
    let breaks = man_or_post(campaign, "", " A line breaks where a new man takes the post.");
    let subtitle = format!("{}, campaign {}.{breaks}", campaign.name, chronicle.number);
    report.chart("chronicle", headline(chronicle), subtitle, Plot::Lines(plot));
}
