//! `odds` for careers: exactly where a rating goes, given how often each roll is earned.

use super::odds::BrigadierFilter;
use crate::odds::{CareerChain, Fraction, RollChances};
use crate::rules::{Brigadier, Rules};
use crate::source::{Argument, Context, Problem};

/// A longer career is listed at about this many evenly spaced battles.
const MOST_LISTED: u16 = 100;
/// A limit on the size of all the fractions, which keeps the work to seconds.
const MOST_BITS: u64 = 5_000_000;

#[derive(Clone, Debug)]
pub struct CareerOdds<'a> {
    pub rules: &'a Rules,
    pub men: BrigadierFilter,
    pub roll_chances: RollChances,
    pub length: u16,
}

#[derive(Clone, Debug)]
pub struct Prospect {
    pub man: Brigadier,
    /// After each listed battle, the chance of each rating up to his cap.
    pub spreads: Vec<Vec<Fraction>>,
    pub expected_wait: Option<Fraction>,
}

#[derive(Clone, Debug)]
pub struct CareerOddsResult<'a> {
    pub rules: &'a Rules,
    pub roll_chances: RollChances,
    /// The battles after which the chances are listed, from 0 to the length.
    pub battles: Vec<u16>,
    pub prospects: Vec<Prospect>,
}

impl<'a> CareerOdds<'a> {
    pub fn work_out(self, context: &Context) -> Result<CareerOddsResult<'a>, Problem> {
        let Self { rules, men, roll_chances, length } = self;
        if !CareerChain::can_follow(rules) {
            let cause = "these career rows depend on more than the chances of a rise and a fall";
            return Err(Problem::new(cause, "fight the careers instead, with `idiots campaign` and the same rules"));
        }
        let earned = &roll_chances.improving + &roll_chances.declining + &roll_chances.both;
        if earned.numer() > earned.denom() {
            let [improving, declining, both] =
                [Argument::Improving, Argument::Declining, Argument::Both].map(|argument| context.name(argument));
            let cause = format!("{improving}, {declining} and {both} add up to {earned}, which is over 1");
            return Err(Problem::new(
                cause,
                format!("give {improving} and {declining} for the battles that earn that roll alone"),
            ));
        }
        let battles: Vec<u16> = (0..length).step_by(length.div_ceil(MOST_LISTED).into()).chain([length]).collect();
        let mut men = men.legal(rules, context)?;
        men.sort_by_key(|man| man.character);
        let mut prospects = Vec::new();
        for alike in men.chunk_by(|a, b| a.character == b.character) {
            let careers = CareerChain::new(alike[0].character, &roll_chances, rules);
            if careers.size_after(length) * men.len() as u64 > MOST_BITS {
                let [length, rating, character] =
                    [Argument::Length, Argument::Rating, Argument::Character].map(|argument| context.name(argument));
                let fix =
                    format!("use a shorter {length} or rounder chances, or narrow it with {rating} and {character}");
                return Err(Problem::new("the exact fractions would be too long to work out", fix));
            }
            prospects.extend(alike.iter().map(|&man| Prospect {
                man,
                spreads: careers.spreads(man.rating, &battles),
                expected_wait: careers.expected_wait(man.rating),
            }));
        }
        Ok(CareerOddsResult { rules, roll_chances, battles, prospects })
    }
}
