//! Who commands in a study's battles: scripts, or CinCs who think.

use super::phrase::{counted, titled};
use super::{Block, Report, Suggestion};
use crate::rules::Side;
use crate::scenario::{Chooses, CincOption, Mind, Scenario, USUAL_THINKING};
use crate::study::request::Request;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Players {
    pub sentence: String,
    has_a_thinker: bool,
}

impl Players {
    pub fn of(scenario: &Scenario) -> Self {
        let [first, second] = Side::BOTH.map(|side| scenario.mind(side));
        let [one, other] = Side::BOTH.map(|side| &scenario.armies[side].name);
        let sentence = if first.is_scripted() && second.is_scripted() {
            "Both CinCs follow scripts.".to_owned()
        } else if first == second {
            format!("Each CinC {}.", manner(first))
        } else {
            format!("The CinC of {one} {}. That of {other} {}.", manner(first), manner(second))
        };
        Self { sentence, has_a_thinker: scenario.has_a_thinker() }
    }

    /// Those of a study whose battles do not all have the same.
    pub fn various() -> Self {
        Self { sentence: "How the CinCs decide is not the same in all these battles.".to_owned(), has_a_thinker: true }
    }

    /// Those of a study that has the battles of both.
    pub fn and(self, other: Self) -> Self {
        match (self.has_a_thinker || other.has_a_thinker, self == other) {
            (_, true) => self,
            (true, false) => Self::various(),
            (false, false) => Self { sentence: "No CinC thinks.".to_owned(), has_a_thinker: false },
        }
    }
}

fn manner(mind @ Mind { thinking, chooses, forgoes }: Mind) -> String {
    let battles = counted(thinking, "battle");
    let decides = match chooses {
        _ if !mind.thinks() => "follows his scripts".to_owned(),
        Chooses::Both => format!("thinks ahead, imagining up to {battles} a turn"),
        Chooses::Orders => {
            format!("chooses his orders by imagining up to {battles} a turn, and his strategy delivers them")
        }
        Chooses::Delivery => {
            format!("follows his plan, and chooses how to deliver it by imagining up to {battles} a turn")
        }
    };
    decides + &forgoes.map(|option| format!(", but never {}", uses(option))).unwrap_or_default()
}

/// "rides", "orders Hold".
pub(super) fn uses(option: CincOption) -> String {
    match option {
        CincOption::Ride => "rides".to_owned(),
        CincOption::Runner => "sends a runner".to_owned(),
        order => format!("orders {}", titled(order)),
    }
}

impl Report {
    /// Says who commanded, right after the answer. If scripts did, it gives the command that asks the same `request` of
    /// CinCs who think.
    pub fn tell_who_commanded(&mut self, request: &Request) {
        let Some(Players { sentence, has_a_thinker }) = self.rulings.as_ref().and_then(|it| it.players.clone()) else {
            return;
        };
        self.facts.insert("thinking".to_owned(), has_a_thinker.into());
        let block = if has_a_thinker {
            Block::Paragraph(sentence)
        } else {
            let caution = format!("{sentence} Players who think may fare otherwise. To check:");
            Block::Commands(vec![Suggestion::new(caution, request.with_thinking(USUAL_THINKING))])
        };
        self.blocks.insert(self.length_of_the_answer(), block);
    }
}
