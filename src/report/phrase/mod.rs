//! Figures and names as they read in a sentence.

mod figure;
pub mod rule;

pub use figure::*;

use crate::rules::{Brigadier, Recruit};
use crate::scenario::{Field, Going, Schedule, Spot};

/// "12,345".
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "1 turn", "2 turns".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "die") => format!("{count} dice"),
        _ => format!("{} {noun}s", grouped(count)),
    }
}

/// "Assault", "Brash": the rules write orders and characters with a capital.
pub fn titled(word: impl std::fmt::Display) -> String {
    capitalized(&word.to_string())
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// "an Unsure man rated 2".
pub fn a_man(Brigadier { rating, character }: Brigadier) -> String {
    format!("{} rated {rating}", character.a_man())
}

/// "Brash, rated 2".
pub fn man(Brigadier { rating, character }: Brigadier) -> String {
    recruit(Recruit { rating: Some(rating), character: Some(character), is_cut: false })
}

pub fn recruit(recruit: Recruit) -> String {
    match (recruit.character.map(titled), recruit.rating) {
        (Some(character), Some(rating)) => format!("{character}, rated {rating}"),
        (Some(character), None) => format!("{character}, rating rolled"),
        (None, Some(rating)) => format!("rated {rating}, character rolled"),
        (None, None) => "a newcomer".to_owned(),
    }
}

/// "west 4".
pub fn spot(field: &Field, spot: Spot) -> String {
    field.name_of(spot)
}

/// "in turn 4", "from turn 4, on 5+".
pub fn arrival(Schedule { turn, needs }: Schedule) -> String {
    needs.map_or(format!("in turn {turn}"), |needs| format!("from turn {turn}, on {needs}+"))
}

/// "costs 2 to enter, gives cover".
pub fn going(Going { cost, impassable, cover, room }: Going) -> String {
    let effects = [
        (cost > 1).then(|| format!("costs {cost} to enter")),
        cover.then(|| "gives cover".to_owned()),
        room.map(|room| format!("has room for {}", counted(room, "unit"))),
    ];
    match Vec::from_iter(effects.into_iter().flatten()) {
        _ if impassable => "is impassable".to_owned(),
        none if none.is_empty() => "is open".to_owned(),
        effects => effects.join(", "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_read_well() {
        assert_eq!(
            [counted(1_u8, "die"), counted(2_u8, "die"), counted(1_234_567_u32, "battle")],
            ["1 die", "2 dice", "1,234,567 battles"]
        );
    }
}
