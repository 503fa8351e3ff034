//! The report of `check`: a sound file, as the program understood it.

use super::phrase::{counted, man, recruit, spot, titled};
use super::table::{Table, row};
use super::{Block, Report, Rulings};
use crate::battle::Staff;
use crate::doctrine::Doctrine;
use crate::rules::Side;
use crate::scenario::{Brigade, Rulebook, Scenario};
use crate::source::listing;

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
    if !field.places.is_empty() {
        let mut places = Table::new(["Place", "At", "Cover", "Points", "Held by"]);
        for place in &field.places {
            let holder = place.held_by.map_or("nobody", |side| &scenario.armies[side].name);
            places.push(row![&place.name, spot(field, place.spot), place.cover, place.points, holder]);
        }
        report.blocks.push(Block::Table(places));
    }
    report.blocks.extend(Side::BOTH.into_iter().flat_map(|side| order_of_battle(scenario, side, None)));
    report
}

pub fn rulebook(name: &str, rulebook: &Rulebook) -> Report {
    Report::new(format!("{name} is a sound rule file"), Some(Rulings::of_rulebook(rulebook)))
}

pub fn doctrine<D: Doctrine>(doctrine: &D) -> Report {
    let mut report = Report::new(format!("{} is a sound {}", doctrine.name(), D::NOUN), None);
    report.say("Names of brigades, sectors and places in it are checked when a scenario uses it.");
    report
}

/// An army as it is deployed. With a `staff`, the men are those of one battle.
pub(super) fn order_of_battle(scenario: &Scenario, side: Side, staff: Option<&Staff>) -> [Block; 3] {
    let (army, field) = (&scenario.armies[side], &scenario.field);
    let cinc = army.cinc.name.as_deref().unwrap_or("The CinC");
    let leads = army.cinc.troops.map(|troops| format!(", bound to {}", army.brigades[troops].name)).unwrap_or_default();
    let (start, plan, strategy) = (spot(field, army.cinc.spot), army.plan.name(), army.strategy.name());
    let command =
        format!("{cinc} starts at {start}{leads}, with speed {}. Plan: {plan}. Strategy: {strategy}.", army.cinc.speed);
    let mut table = Table::new(["Brigade", "Brigadier", "Who is", "Starts at", "Under", "Units"]);
    for (index, brigade) in army.brigades.iter().enumerate() {
        let (name, nature) = brigade.brigadier.as_ref().map_or(("–", "–".to_owned()), |appointed| {
            let nature = staff.and_then(|staff| staff.0[side][index]).map_or(recruit(appointed.recruit), man);
            let modifier = army.modifier + appointed.modifier;
            (&appointed.name, if modifier == 0 { nature } else { format!("{nature}, rolls at {modifier:+}") })
        });
        table.push(row![
            &brigade.name,
            name,
            nature,
            spot(field, brigade.spot),
            titled(brigade.order),
            units(scenario, brigade)
        ]);
    }
    [Block::Heading(army.name.clone()), Block::Paragraph(command), Block::Table(table)]
}

fn units(scenario: &Scenario, brigade: &Brigade) -> String {
    let groups = brigade.units.chunk_by(|a, b| a == b).map(|alike| {
        let unit = &alike[0];
        let elite = unit.elite.map(|rating| format!(" (elite {rating})")).unwrap_or_default();
        format!("{} {}{elite}", alike.len(), unit.name.as_ref().unwrap_or(&scenario.types[unit.kind].name))
    });
    listing(&groups.collect::<Vec<_>>(), "and")
}
