//! The sentences of the command phase: who was sent what, the die, what was needed, and what he did.

use super::cast::Cast;
use crate::battle::{BrigadeId, Dismissal, Event};
use crate::report::phrase::{counted, man, spot, titled};
use crate::rules::{Conduct, Given, Order, OrderRoll, Reception, Response};
use crate::study::replay::Replay;

/// What a willful man has to say for himself, by what he does.
fn excuse(conduct: Conduct, response: Response, variety: usize) -> &'static str {
    let excuses: &[&str] = match conduct {
        _ if response == Response::Does(Conduct::Assault) => {
            &["They shall not say that I was afraid!", "What would Mother think? Charge!"]
        }
        Conduct::Assault => &[
            "Nobody was ever ennobled for waiting.",
            "I can see the enemy from here!",
            "The ink has run. It says charge.",
        ],
        Conduct::Oppose => &[
            "Let us see how matters develop.",
            "Surely he meant something in between.",
            "A little closer, but not too close.",
        ],
        Conduct::Hold => &[
            "I shall want that in writing, twice.",
            "This is excellent ground.",
            "Not before the men have had their soup.",
        ],
        Conduct::Retreat => {
            &["I am needed with the baggage.", "The view is better from the rear.", "My horse is unwell."]
        }
    };
    excuses[variety % excuses.len()]
}

/// What passes under the author's results, on which a lower roll is never worse.
pub struct Needs {
    pub highest: Option<i16>,
    /// The total that is rolled again.
    pub again: Option<i16>,
}

impl Needs {
    pub fn of(roll: OrderRoll<'_>, added: i32) -> Self {
        let response = |total| roll.judge(total, added, &Given::default()).response(roll.rules);
        let last = |counts: fn(Response) -> bool| {
            roll.rules.dice.totals().iter().rfind(|(total, _)| counts(response(*total))).map(|(total, _)| total.natural)
        };
        Self { highest: last(Response::passes), again: last(|response| response == Response::Reroll) }
    }
}

/// "needs 2 or less", with whatever bears on that.
pub fn need(roll: OrderRoll<'_>, added: i32) -> String {
    let Needs { highest, again } = Needs::of(roll, added);
    let need = match highest {
        None => "cannot pass".to_owned(),
        Some(1) => "needs a 1".to_owned(),
        Some(face) => format!("needs {face} or less"),
    };
    let modifier = (added != 0).then(|| format!("the modifier is {added:+}"));
    let notes: Vec<String> =
        modifier.into_iter().chain(again.map(|face| format!("any {face} is rolled again"))).collect();
    if notes.is_empty() { need } else { format!("{need} ({})", notes.join("; ")) }
}

pub fn deed(sent: Order, reception: Reception, variety: usize) -> String {
    let does = match reception.conduct {
        Conduct::Assault => "assaults",
        Conduct::Oppose => "opposes",
        Conduct::Hold => "holds",
        Conduct::Retreat => "retreats a move, and will then hold",
    };
    if let Response::Delays(turns) = reception.response {
        format!("He will obey in {}.", counted(turns, "turn"))
    } else if reception.response == Response::Ignores {
        "He IGNORES it, and carries on as before.".to_owned()
    } else if reception.passed {
        format!("He obeys, and {does}.")
    } else if reception.conduct == sent {
        let counts = if reception.disobeyed { " It counts as disobeying all the same." } else { "" };
        format!("He is willful, and {does}: by luck, just what was asked.{counts}")
    } else {
        format!("\"{}\" He DISOBEYS, and {does}.", excuse(reception.conduct, reception.response, variety))
    }
}

fn roll(replay: &Replay<'_>, cast: &Cast<'_>, turn: u8, event: Event) -> Option<String> {
    let Event::Roll { brigade, sent, throw, added, verdict, reception, .. } = event else { return None };
    let order_roll = replay.staff.order_roll(replay.scenario, brigade, sent)?;
    let (who, face) = (format!("{} ({})", cast.leader(brigade), man(order_roll.brigadier())), throw.total.natural);
    let arrival = match turn {
        0 => format!("{who} is to open with {}.", titled(sent)),
        _ => format!("A runner brings {} to {who}.", titled(sent)),
    };
    let why = match verdict.label(order_roll.rules).as_str() {
        "saves-face" => ", on which a coward saves his name",
        "excused" => ", which in this battle does not count",
        "tie-passes" | "tie-fails" => ", a tie",
        _ => "",
    };
    let deed = deed(sent, reception, usize::from(turn) + brigade.index);
    Some(format!("{arrival} He {}, and rolls {face}{why}. {deed}", need(order_roll, added)))
}

/// The sentence for an event of the command phase, and the brigade that it is about.
pub(super) fn sentence(replay: &Replay<'_>, cast: &Cast<'_>, turn: u8, event: Event) -> Option<(BrigadeId, String)> {
    let (field, rules) = (&replay.scenario.field, &replay.scenario.rules);
    Some(match event {
        Event::Decree { brigade, order } => {
            (brigade, format!("{} over to {} at once.", cast.brigade_does(brigade, "goes", "go"), titled(order)))
        }
        Event::Ride { toward, from, to, crossing } => {
            let (cinc, man, reached) = (cast.cinc(toward.side), cast.leader(toward), spot(field, to));
            let how_far = match (from == to, crossing) {
                (true, _) => format!("and is still crossing from {reached}"),
                (false, true) => format!("as far as {reached} and a little beyond"),
                (false, false) => format!("as far as {reached}"),
            };
            (toward, format!("{cinc} rides toward {man}, {how_far}."))
        }
        Event::Visit { brigade, order, .. } => (
            brigade,
            format!(
                "{} gives {} the order in person: {}.",
                cast.cinc(brigade.side),
                cast.leader(brigade),
                titled(order)
            ),
        ),
        Event::Dispatch { brigade, order, journey, .. } => {
            let due = match journey {
                1 => "this turn".to_owned(),
                _ => format!("in turn {}, a journey of {}", u16::from(turn) + journey - 1, counted(journey, "turn")),
            };
            (brigade, format!("A runner leaves with {} for {}, due {due}.", titled(order), cast.leader(brigade)))
        }
        Event::Dismiss { brigade, order, why } => {
            let fate = match why {
                Dismissal::Visited => "finds the CinC there before him, and is dismissed",
                Dismissal::Recalled => "is recalled",
                Dismissal::BrigadeBroken => "finds the brigade broken",
                Dismissal::Lost => "never arrives",
            };
            (brigade, format!("The runner with {} for {} {fate}.", titled(order), cast.leader(brigade)))
        }
        Event::Roll { brigade, .. } => (brigade, roll(replay, cast, turn, event)?),
        Event::EliteRoll { unit, sent, throw, follows_order } => {
            let (role, name, face) = (cast.role(unit), cast.unit(unit), throw.total.natural);
            let elite = role.elite?;
            let need = i16::from(elite) - i16::from(rules.elite_modifier);
            let deed = if follows_order {
                format!("it follows the order sent, {}", titled(sent))
            } else {
                "it follows him".to_owned()
            };
            (role.brigade, format!("{name} (elite, rated {elite}) needs {need} or less, and rolls {face}: {deed}."))
        }
        _ => return None,
    })
}
