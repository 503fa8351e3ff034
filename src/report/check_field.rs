//! The parts of `check` that show a scenario's places, its ground and its victory rows.

use super::Block;
use super::phrase::rule::plainly;
use super::phrase::{capitalized, going, spot};
use super::table::{Table, row};
use crate::formula::{Dead, Scope};
use crate::scenario::{Field, Ground, Scenario, Victory};

/// Each part that the scenario uses.
pub(super) fn blocks(scenario: &Scenario) -> Vec<Block> {
    let tables = [places(scenario), ground(&scenario.field), victories(scenario)];
    let mut blocks = Vec::from_iter(tables.into_iter().filter(|table| !table.rows.is_empty()).map(Block::Table));
    blocks.extend(scenario.dead_victories().into_iter().map(|(row, why)| {
        let verdict = match why {
            Dead::NeverHolds => "can never hold. Check it against `turns`, and the units that have an exit.",
            Dead::Preempted => "is never reached: an earlier row always holds first. Move it up, or remove it.",
        };
        Block::Paragraph(format!("Note: in [[victory]], \"{}\" {verdict}", scenario.victories[row].name))
    }));
    blocks
}

fn places(scenario: &Scenario) -> Table {
    let field = &scenario.field;
    let has_exits = field.places.iter().any(|place| place.exit.is_some());
    let mut table =
        Table::new(["Place", "At", "Cover", "Points", "Held by"].into_iter().chain(has_exits.then_some("Exit for")));
    for place in &field.places {
        let [holder, leaver] =
            [place.held_by, place.exit].map(|army| army.map_or("nobody", |side| &scenario.armies[side].name));
        table.push(row![
            &place.name,
            spot(field, place.spot),
            place.cover,
            place.points,
            holder,
            ..has_exits.then_some(leaver)
        ]);
    }
    table
}

fn ground(field: &Field) -> Table {
    let mut table = Table::new(["Ground", "Sectors", "Bands", "It"]);
    for Ground { name, sectors, bands, going: effect } in &field.ground {
        let sectors = Vec::from_iter(sectors.iter().map(|sector| field.sectors[usize::from(*sector)].as_str()));
        let bands = Vec::from_iter(bands.iter().map(u8::to_string));
        table.push(row![name, sectors.join(", "), bands.join(", "), going(*effect)]);
    }
    table
}

fn victories(scenario: &Scenario) -> Table {
    let (mut table, params) =
        (Table::new(["Victory", "Winner", "If, as he sees it"]), Victory::params(&scenario.rules));
    for Victory { name, when, winner } in &scenario.victories {
        let condition = plainly(&when.text, Scope::Victory, &params, &scenario.rules);
        table.push(row![name, &scenario.armies[*winner].name, capitalized(&condition)]);
    }
    table
}
