//! The enemy's command as a player sees it from across the field: who rides and what the brigades do, but not why.

use super::cast::Cast;
use crate::battle::Event;
use crate::report::phrase::{spot, titled};
use crate::rules::{Conduct, Side};
use crate::scenario::{MOST_BRIGADES, Scenario};

pub(super) struct Sealed<'a> {
    pub side: Side,
    cast: Cast<'a>,
    /// What each brigade was doing as the turn began.
    before: [Conduct; MOST_BRIGADES],
    lines: Vec<String>,
}

impl<'a> Sealed<'a> {
    pub fn new(scenario: &'a Scenario, side: Side) -> Self {
        Self { side, cast: Cast::new(scenario), before: [Conduct::Hold; _], lines: Vec::new() }
    }

    /// Whether an event would tell what that CinC wants, or has sent. A new kind of event must say.
    pub fn is_secret(&self, event: Event) -> bool {
        match event {
            Event::Reason(reason) => reason.side == self.side,
            Event::Want { brigade, .. }
            | Event::Decree { brigade, .. }
            | Event::Ride { toward: brigade, .. }
            | Event::Visit { brigade, .. }
            | Event::Dispatch { brigade, .. }
            | Event::Dismiss { brigade, .. }
            | Event::Adjust { brigade, .. }
            | Event::Roll { brigade, .. }
            | Event::DelayEnds { brigade, .. }
            | Event::Stance { brigade, .. } => brigade.side == self.side,
            Event::EliteRoll { unit, .. } => unit.side == self.side,
            Event::Turn(_)
            | Event::Due { .. }
            | Event::Arrive { .. }
            | Event::Initiative(_)
            | Event::Move { .. }
            | Event::RetreatEnds(_)
            | Event::BrigadierAt { .. }
            | Event::CincAt { .. }
            | Event::Charge { .. }
            | Event::Fire { .. }
            | Event::Melee(_)
            | Event::Waver(_)
            | Event::Morale { .. }
            | Event::Rout { .. }
            | Event::BrigadeBreaks(_)
            | Event::ArmyBreaks(_)
            | Event::Take { .. }
            | Event::Exit { .. }
            | Event::BrigadeGone(_)
            | Event::ArmyGone(_)
            | Event::Victory(_) => false,
        }
    }

    /// Notes what can be seen of a secret event.
    pub fn watch(&mut self, event: Event) {
        let cast = &self.cast;
        self.lines.extend(match event {
            Event::Want { brigade, conduct, .. } => return self.before[brigade.index] = conduct,
            Event::Ride { from, to, .. } if from != to => {
                Some(format!("{} rides to {}.", cast.cinc(self.side), spot(&cast.scenario.field, to)))
            }
            Event::Dispatch { brigade, .. } => {
                Some(format!("A runner leaves for {} with a sealed order.", cast.leader(brigade)))
            }
            Event::Stance { brigade, conduct, .. } if conduct != self.before[brigade.index] => {
                Some(format!("{} to {}.", cast.brigade_does(brigade, "changes", "change"), titled(conduct)))
            }
            _ => None,
        });
    }

    /// A caption, and what has been seen since the last call.
    pub fn take_passage(&mut self) -> Option<(String, Vec<String>)> {
        let caption = format!("{}, as seen from afar", self.cast.army(self.side).name);
        (!self.lines.is_empty()).then(|| (caption, std::mem::take(&mut self.lines)))
    }
}
