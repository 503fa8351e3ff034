//! What became of each brigade, and of each act of disobedience.

use super::cast::Cast;
use crate::battle::{BrigadeId, Event};
use crate::report::phrase::counted;
use crate::rules::{BySide, Side};
use crate::source::listing;
use crate::study::replay::Replay;

#[derive(Clone, Default)]
struct Fate {
    disobeyed_in: Vec<u8>,
    /// Whether it is now off the wanted order because he disobeyed.
    is_wayward: bool,
    wayward_turns: u32,
    wayward_hits_dealt: u32,
    wayward_hits_taken: u32,
    broke_in: Option<u8>,
}

pub(super) struct Aftermath<'a> {
    cast: Cast<'a>,
    fates: BySide<Vec<Fate>>,
    /// Each army's hits at the start, and at the end of each turn.
    pub strength: BySide<Vec<u32>>,
}

impl<'a> Aftermath<'a> {
    pub fn of(replay: &Replay<'a>) -> Self {
        let fates = BySide::new(|side| vec![Fate::default(); replay.scenario.armies[side].brigades.len()]);
        let mut aftermath = Self { cast: Cast::new(replay.scenario), fates, strength: BySide::default() };
        replay.events.iter().for_each(|event| aftermath.follow(*event));
        aftermath.note_strength();
        aftermath
    }

    fn note_strength(&mut self) {
        Side::BOTH.into_iter().for_each(|side| self.strength[side].push(self.cast.strength(side)));
    }

    fn fate(&mut self, brigade: BrigadeId) -> &mut Fate {
        &mut self.fates[brigade.side][brigade.index]
    }

    fn follow(&mut self, event: Event) {
        self.cast.follow(event);
        let turn = self.strength[Side::First].len() as u8;
        match event {
            Event::Turn(_) => self.note_strength(),
            Event::Roll { brigade, reception, .. } => {
                let fate = self.fate(brigade);
                fate.is_wayward = reception.disobeyed;
                fate.disobeyed_in.extend(reception.disobeyed.then_some(turn));
            }
            Event::Stance { brigade, wanted, conduct } => {
                let fate = self.fate(brigade);
                fate.is_wayward &= conduct != wanted;
                fate.wayward_turns += u32::from(fate.is_wayward);
            }
            Event::Fire { strike, .. } | Event::Melee(strike) => {
                let fate = self.fate(self.cast.role(strike.unit).brigade);
                fate.wayward_hits_dealt += u32::from(strike.hits) * u32::from(fate.is_wayward);
                let fate = self.fate(self.cast.role(strike.target).brigade);
                fate.wayward_hits_taken += u32::from(strike.hits) * u32::from(fate.is_wayward);
            }
            Event::BrigadeBreaks(brigade) => self.fate(brigade).broke_in = Some(turn),
            _ => {}
        }
    }

    /// A line for each brigade of `side`.
    pub fn fates(&self, side: Side) -> Vec<String> {
        let line = |(index, fate): (usize, &Fate)| {
            let brigade = BrigadeId { side, index };
            let (name, units) = (self.cast.brigade(brigade), self.cast.army(side).brigades[index].units.len());
            let end = match fate.broke_in {
                Some(turn) => format!("{name} broke in turn {turn}."),
                None => {
                    format!("{name} ended with {} of {}.", self.cast.remaining(brigade), counted(units as u64, "unit"))
                }
            };
            self.cast.brigadier(brigade).map_or(end.clone(), |man| format!("{man} {}. {end}", conduct(fate)))
        };
        self.fates[side].iter().enumerate().map(line).collect()
    }
}

fn conduct(fate: &Fate) -> String {
    let turns: Vec<String> = fate.disobeyed_in.iter().map(ToString::to_string).collect();
    let when = match &fate.disobeyed_in[..] {
        [] => return "never disobeyed".to_owned(),
        [0] => "disobeyed his opening order".to_owned(),
        [_] => format!("disobeyed in turn {}", turns[0]),
        [0, _] => format!("disobeyed his opening order, and again in turn {}", turns[1]),
        [0, ..] => format!("disobeyed his opening order, and again in turns {}", listing(&turns[1..], "and")),
        _ => format!("disobeyed in turns {}", listing(&turns, "and")),
    };
    match fate.wayward_turns {
        0 => format!("{when}, but was under the wanted order again before he could move"),
        turns => format!(
            "{when}. In {} of going his own way, his brigade dealt {} and took {}",
            counted(turns, "turn"),
            counted(fate.wayward_hits_dealt, "hit"),
            fate.wayward_hits_taken
        ),
    }
}
