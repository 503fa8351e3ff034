//! The one page that an umpire needs at the table, under the rules in force.

use super::phrase::titled;
use super::replay::command::Needs;
use super::table::{Table, row};
use super::{Block, Rulings};
use crate::rules::{Brigadier, Character, Order, OrderRoll, Routed, Rules};

const MODIFIERS: [i8; 5] = [-2, -1, 0, 1, 2];

pub(super) fn sheet(rules: &Rules) -> Vec<Block> {
    let say = |text: &str| Block::Paragraph(text.to_owned());
    let coward = match rules.coward_assault {
        0 => String::new(),
        faces => format!(
            " But on {}, whatever he needs, he assaults to save his name.",
            span(rules.die - faces + 1, rules.die)
        ),
    };
    let mut blocks = vec![
        Block::Heading("When a runner arrives".to_owned()),
        say(&format!(
            "Roll one die of {} faces. On the faces shown, he takes the order. The CinC in person needs no roll.",
            rules.die
        )),
        Block::Table(needs(rules)),
        say(&match rules.modifier {
            0 => "The other columns are for an army's or a brigade's modifier.".to_owned(),
            own => format!(
                "The rules' own {own:+} is counted in already. The other columns are for an army's or a brigade's modifier on top."
            ),
        }),
        Block::Heading("Otherwise he is willful".to_owned()),
        say(&format!(
            "A Brash man assaults, an Unsure one opposes, and a Cautious one holds. A Cowardly one retreats a full move, and then holds.{coward}"
        )),
    ];
    let with = |modifier: i8| if modifier == 0 { String::new() } else { format!(" at {modifier:+}") };
    if rules.elites {
        let which = if rules.elite_must_outrank { " that is rated above him" } else { "" };
        let roll = with(rules.elite_modifier);
        blocks.push(say(&format!(
            "If he disobeys, each elite unit{which} rolls{roll}. On its rating or less, it follows the order sent."
        )));
    }
    let routed = if rules.routed == Routed::AnyUnit { "any of his units routed" } else { "his brigade broke" };
    let (highest, coward) = (rules.max_rating, Character::COWARDLY.cap(rules));
    blocks.push(Block::Heading("After the battle".to_owned()));
    blocks.push(say(&format!(
        "If he disobeyed and {routed}, roll{}. On his rating or less it rises by one, up to {highest}, or {coward} for a Cowardly man.",
        with(rules.rise_modifier)
    )));
    if rules.brash_decline {
        let beaten =
            if rules.routed_enemy == Routed::AnyUnit { "routed an enemy unit" } else { "broke an enemy brigade" };
        blocks.push(say(&format!(
            "If a Brash man disobeyed and {beaten}, roll{}. Over his rating, it falls by one.",
            with(rules.decline_modifier)
        )));
    }
    blocks.extend([Block::Heading("A new brigadier: roll once for each".to_owned()), Block::Table(newcomer(rules))]);
    blocks.push(Block::Paragraph(Rulings::of_rules(rules).sentence()));
    blocks
}

fn span(first: u8, last: u8) -> String {
    if first == last { first.to_string() } else { format!("{first}–{last}") }
}

/// What a brigadier must roll, by his rating and by the modifiers of his army and brigade.
fn needs(rules: &Rules) -> Table {
    let heading = |modifier: i8| if modifier == 0 { "As usual".to_owned() } else { format!("At {modifier:+}") };
    let mut table = Table::new(["Rating".to_owned()].into_iter().chain(MODIFIERS.map(heading)));
    for rating in 1..=rules.max_rating {
        let faces = |modifier: i8| {
            let roll = OrderRoll::new(Brigadier { rating, character: Character::UNSURE }, Order::Hold, rules);
            let Needs { highest, again } = Needs::of(roll, (rules.modifier + modifier).into());
            let again = again.map(|face| format!("; {face} again"));
            highest.map_or("none".to_owned(), |highest| span(1, highest as u8)) + &again.unwrap_or_default()
        };
        table.push(row![rating, ..MODIFIERS.map(faces)]);
    }
    table
}

fn newcomer(rules: &Rules) -> Table {
    let faces = rules.rating_table.len().max(rules.character_table.len());
    let mut table = Table::new(["Face".to_owned()].into_iter().chain((1..=faces).map(|face| face.to_string())));
    table.push(row!["Rating", ..(0..faces).map(|face| rules.rating_table.get(face).copied())]);
    table.push(row!["Character", ..(0..faces).map(|face| rules.character_table.get(face).copied().map(titled))]);
    table
}
