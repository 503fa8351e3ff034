//! The report of `check`: a sound file, as the program understood it.

use super::odds::sheet::house_rules;
use super::phrase::{arrival, capitalized, counted, man, recruit, spot, titled};
use super::table::{Table, row};
use super::{Block, Report, Rulings, check_field};
use crate::battle::Staff;
use crate::campaign::Campaign;
use crate::doctrine::Doctrine;
use crate::formula::Dead;
use crate::rules::{DeadRow, Side};
use crate::scenario::{Brigade, Rulebook, Scenario, UnitType};
use crate::source::{FileKind, Word, listing};
use crate::study::check::DeadRule;

pub fn scenario(scenario: &Scenario) -> Report {
    let mut report = Report::new(format!("{} is a sound scenario", scenario.name), Some(Rulings::of_battle(scenario)));
    report.blocks.extend(scenario.about.clone().map(Block::Paragraph));
    let field = &scenario.field;
    report.say(format!(
        "{} on a field {} deep, with {} ({}) that cost {} to enter.",
        counted(scenario.turns, "turn"),
        counted(field.depth, "band"),
        counted(field.sectors.len() as u64, "sector"),
        field.sectors.join(", "),
        counted(field.sector_width, "band")
    ));
    report.blocks.extend(check_field::blocks(scenario));
    report.blocks.push(types(scenario.types.iter()));
    report.blocks.extend(scenario.oddity().map(Block::Paragraph));
    report.blocks.extend(Side::BOTH.into_iter().flat_map(|side| order_of_battle(scenario, side, None)));
    report.blocks.extend(house_rules(&scenario.rules));
    report
}

pub fn rulebook(name: &str, rulebook: &Rulebook) -> Report {
    let mut report = Report::new(format!("{name} is a sound rule file"), Some(Rulings::of_rulebook(rulebook)));
    report.blocks.extend(house_rules(&rulebook.rules));
    report.blocks.extend((!report.blocks.is_empty()).then(|| Block::Heading("Types of unit".to_owned())));
    report.blocks.push(types(rulebook.types()));
    report
}

pub fn campaign(campaign: &Campaign) -> Report {
    let mut report =
        Report::new(format!("{} is a sound campaign", campaign.name), Some(Rulings::of_campaign(campaign)));
    report.blocks.extend(campaign.about.clone().map(Block::Paragraph));
    let mut battles = Table::new(["Scenario", "Times", "Armies"]);
    for engagement in &campaign.engagements {
        battles.push(row![
            &engagement.scenario.name,
            engagement.repeat,
            listing(&engagement.armies.0.map(|army| &campaign.armies[army]), "and")
        ]);
    }
    let mut men = Table::new(["Army", "Brigadier", "Starts as", "Battles"]);
    for (index, officer) in campaign.officers.iter().enumerate() {
        men.push(row![
            &campaign.armies[officer.army],
            &officer.name,
            recruit(officer.recruit),
            campaign.served(index, campaign.length())
        ]);
    }
    report.blocks.extend([Block::Table(battles), Block::Table(men)]);
    report.blocks.extend(campaign.oddities().into_iter().map(Block::Paragraph));
    report
}

/// `key` is where its rules have their outcome.
pub fn doctrine<D: Doctrine>(doctrine: &D, key: &str) -> Report {
    let (mut report, document) =
        (Report::new(format!("{} is a sound {}", doctrine.name(), D::KIND), None), doctrine.document());
    report.blocks.extend(document.about().map(Block::Paragraph));
    let mut rules = Table::new(["When", &capitalized(key)]);
    document
        .rules(key)
        .into_iter()
        .for_each(|(when, then)| rules.push(row![when.unwrap_or("always".to_owned()), then]));
    report.blocks.extend((!rules.rows.is_empty()).then_some(Block::Table(rules)));
    report
        .blocks
        .extend(document.rank().map(|rank| Block::Paragraph(format!("He rides to the man with the highest {rank}."))));
    let numbers: Vec<String> = document.params().iter().map(|(name, value)| format!("{name} = {value}")).collect();
    report
        .blocks
        .extend((!numbers.is_empty()).then(|| Block::Paragraph(format!("Named numbers: {}.", numbers.join(", ")))));
    report.say("Names of brigades, sectors and places in it are checked when a scenario uses it.");
    report
}

/// A note for each rule that can never decide anything, at the top of the `report`.
pub fn note_dead_rules(report: &mut Report, rules: &[DeadRule]) {
    let note = |DeadRule { kind, name, used_by, number, why }: &DeadRule| {
        let user = used_by.as_ref().map(|[scenario, army]| format!(", as {army} uses it in {scenario},"));
        let verdict = match (why, kind) {
            (Dead::NeverHolds, FileKind::Strategy) => {
                "can never hold. Check its comparisons, and remember that a strategy is asked only about a brigadier \
                 who is not under the wanted order."
            }
            (Dead::NeverHolds, _) => "can never hold. Check its comparisons.",
            (Dead::Preempted, _) => "is never used: an earlier rule always decides first. Move it up, or remove it.",
        };
        Block::Paragraph(format!("Note: rule {number} of the {kind} {name}{} {verdict}", user.unwrap_or_default()))
    };
    report.blocks.splice(..0, rules.iter().map(note));
}

/// The same for the rows of house rules.
pub fn note_dead_rows(report: &mut Report, rows: &[DeadRow]) {
    let note = |DeadRow { list, label, why }: &DeadRow| {
        let verdict = match why {
            Dead::NeverHolds => {
                "can never apply. Check its comparisons against the dice, the ratings and the characters, and remember \
                 that `in_person` needs visit = \"rolls\"."
            }
            Dead::Preempted => "is never reached: an earlier row always decides first. Move it up, or remove it.",
        };
        Block::Paragraph(format!("Note: in [[rules.{list}]], \"{label}\" {verdict}"))
    };
    report.blocks.splice(..0, rows.iter().map(note));
}

fn types<'a>(all: impl Iterator<Item = &'a UnitType>) -> Block {
    let mut table = Table::new(["Type", "Arm", "Move", "Range", "Fire", "Melee", "Impetus", "Hits"]);
    all.for_each(|it| {
        table.push(row![&it.name, it.arm.word(), ..[it.pace, it.range, it.fire, it.melee, it.impetus, it.hits]])
    });
    Block::Table(table)
}

/// An army as it is deployed. With a `staff`, the men are those of one battle.
pub(super) fn order_of_battle(scenario: &Scenario, side: Side, staff: Option<&Staff>) -> [Block; 3] {
    let (army, field) = (&scenario.armies[side], &scenario.field);
    let cinc = army.cinc.name.as_deref().unwrap_or("The CinC");
    let leads = army.cinc.troops.map(|troops| format!(", bound to {}", army.brigades[troops].name)).unwrap_or_default();
    let (start, plan, strategy) = (spot(field, army.cinc.spot), army.plan.name(), army.strategy.name());
    let runners = army.cinc.runner_speed.map(|speed| format!(", runners of speed {speed}")).unwrap_or_default();
    let aides = army.cinc.aides.map(|aides| format!(", and {}", counted(aides, "aide"))).unwrap_or_default();
    let command = format!(
        "{cinc} starts at {start}{leads}, with speed {}{runners}{aides}. Plan: {plan}. Strategy: {strategy}.",
        army.cinc.speed
    );
    let has_objectives = army.brigades.iter().any(|brigade| brigade.objective.is_some());
    let columns = ["Brigade", "Brigadier", "Who is", "Starts at", "Under", "Units"];
    let mut table = Table::new(columns.into_iter().chain(has_objectives.then_some("Objective")));
    for (index, brigade) in army.brigades.iter().enumerate() {
        let (name, nature) = brigade.brigadier.as_ref().map_or(("–", "–".to_owned()), |appointed| {
            let nature = staff.and_then(|staff| staff.0[side][index]).map_or(recruit(appointed.recruit), man);
            let modifier = army.modifier + appointed.modifier;
            (&appointed.name, if modifier == 0 { nature } else { format!("{nature}, rolls at {modifier:+}") })
        });
        let when = brigade.arrives.map(|schedule| format!(", {}", arrival(schedule))).unwrap_or_default();
        let objective = brigade.objective.map_or("–", |place| &field.places[place].name);
        table.push(row![
            &brigade.name,
            name,
            nature,
            spot(field, brigade.spot) + &when,
            titled(brigade.order),
            units(scenario, brigade),
            ..has_objectives.then_some(objective)
        ]);
    }
    [Block::Heading(army.name.clone()), Block::Paragraph(command), Block::Table(table)]
}

fn units(scenario: &Scenario, brigade: &Brigade) -> String {
    let groups = brigade.units.chunk_by(|a, b| a == b).map(|alike| {
        let unit = &alike[0];
        let elite = unit.elite.map(|rating| format!(" (elite {rating})")).unwrap_or_default();
        match (&unit.name, alike.len()) {
            (Some(name), 1) => format!("{name}{elite}"),
            (name, count) => format!("{count} {}{elite}", name.as_ref().unwrap_or(&scenario.types[unit.kind].name)),
        }
    });
    listing(&groups.collect::<Vec<_>>(), "and")
}
