//! The page's questions about a game in which the designer commands.

use serde::Deserialize;
use serde_json::{Value, json};

use super::host::WorkbenchHost;
use super::question::check_range;
use super::reply::tables_json;
use crate::answer::Host;
use crate::commander::Choice;
use crate::engine::{Help, Stand};
use crate::report::{PAGE, play, replay};
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::source::{Problem, Problems};
use crate::study::play::Play;
use crate::study::request::Subject;
use crate::trials::MOST_TRIALS;

/// The thinking of the CinC who gives advice, or finishes the battle.
const HELPERS_THINKING: u32 = 1000;
/// Enough for a chance to be within about two points.
const BATTLES_OF_A_REVIEW: u64 = 2000;

#[derive(Debug, Deserialize)]
pub struct PlayQuestion {
    /// The battle of the run, whose dice and brigadiers it has.
    number: u64,
    /// The person's army, `1` or `2`.
    army: u8,
    /// The other CinC's thinking. With 0 he follows his scripts.
    opponent: u32,
    choices: Vec<Choice>,
    /// The turns whose choices a thinker made in his place.
    #[serde(default)]
    thinkers_turns: Vec<usize>,
    wants: Wants,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Wants {
    /// The battle so far, and what he may do now.
    Field,
    Advice,
    /// A thinker commands from here on.
    Finish,
    Review,
}

impl PlayQuestion {
    pub fn reply(&self, mut subject: Subject, seed: u64, host: &WorkbenchHost<'_>) -> Result<Value, Problems> {
        check_range("the battle's number", self.number, 1..=MOST_TRIALS)?;
        check_range("the army", self.army.into(), 1..=2)?;
        let side = Side::BOTH[usize::from(self.army) - 1];
        subject.sets.push(format!("army.{}.cinc.thinking={}", side.enemy() as u8 + 1, self.opponent));
        // The review names the opponent in its own words.
        let scenario = Scenario { changes: Vec::new(), ..host.loader(&subject).scenario()?.0 };
        let help = match self.wants {
            Wants::Field | Wants::Review => Help::None,
            Wants::Advice => Help::Advises(HELPERS_THINKING),
            Wants::Finish => Help::Finishes(HELPERS_THINKING),
        };
        let game = Play::new(&scenario, seed, self.number, side);
        let played = game.play(&self.choices, help, &host.interrupt());
        host.stop_if_interrupted()?;
        let (viewer, briefing) = match (&played.stand, self.wants) {
            (Stand::Over(outcome), Wants::Review) => {
                let (thinkers_turns, trials) = (self.thinkers_turns.clone(), host.trials("battles")?);
                let review = game.review(&played, *outcome, thinkers_turns, BATTLES_OF_A_REVIEW, &trials)?;
                let (report, page) = (play::report(&review), json!({ "name": PAGE, "text": play::page(&review)? }));
                return Ok(
                    json!({ "html": report.fragment()?.into_string(), "tables": tables_json(&report), "files": [page] }),
                );
            }
            (Stand::ToMove(_), Wants::Review) => {
                return Err(Problem::new("this game is not over", "play it to its end").into());
            }
            (Stand::Over(outcome), _) => (replay::battles(&scenario, &[("", &game.replay(&played, *outcome))]), None),
            (Stand::ToMove(briefing), _) => {
                let viewer = replay::so_far(&scenario, &game.staff, &played.events, (side, briefing.turn));
                (viewer, Some(play::briefing_json(&game, briefing)))
            }
        };
        let choices = Vec::from_iter(game.choices_in(&played).into_iter().map(|[his, _]| his));
        Ok(json!({ "html": viewer.into_string(), "choices": choices, "briefing": briefing }))
    }
}
