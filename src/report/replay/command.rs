//! The sentences of the command phase: who was sent what, the dice, what was needed, and what he did.

use super::cast::Cast;
use crate::battle::{BrigadeId, Dismissal, Event, Staff};
use crate::report::phrase::rule::thrown;
use crate::report::phrase::{counted, man, spot, titled};
use crate::report::roll::{MadeRoll, deed};

fn roll(staff: &Staff, cast: &Cast<'_>, turn: u8, event: Event) -> Option<String> {
    let Event::Roll { brigade, sent, in_person, is_opening, throw, verdict, whim, reception, .. } = event else {
        return None;
    };
    let roll = staff.order_roll(cast.scenario, brigade, sent)?;
    let who = format!("{} ({})", cast.leader(brigade), man(roll.brigadier()));
    let arrival = match (is_opening, in_person) {
        (true, _) => format!("{who} is to open with {}.", titled(sent)),
        (false, true) => format!("{who} must roll even so."),
        (false, false) => format!("A runner brings {} to {who}.", titled(sent)),
    };
    let made = MadeRoll { roll, faces: &roll.rules.dice.shown(throw), adjustments: cast.adjustments(), verdict };
    let whim =
        whim.map(|face| format!(" His whim is a {face} on d{}.", roll.profile().wants.len())).unwrap_or_default();
    Some(format!("{arrival} {}{whim} {}", made.sentences(), deed(sent, reception, usize::from(turn) + brigade.index)))
}

/// The sentence for an event of the command phase, and the brigade that it is about.
pub(super) fn sentence(staff: &Staff, cast: &Cast<'_>, turn: u8, event: Event) -> Option<(BrigadeId, String)> {
    let (field, rules) = (&cast.scenario.field, &cast.scenario.rules);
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
                Dismissal::BrigadeGone => "finds that the brigade has left the field",
            };
            (brigade, format!("The runner with {} for {} {fate}.", titled(order), cast.leader(brigade)))
        }
        Event::Roll { brigade, .. } => (brigade, roll(staff, cast, turn, event)?),
        Event::DelayEnds { brigade, order } => {
            (brigade, format!("{} at last obeys the order to {}.", cast.leader(brigade), titled(order)))
        }
        Event::EliteRoll { unit, sent, throw, follows_order } => {
            let (role, name, face) = (cast.role(unit), cast.unit(unit), thrown(&rules.dice, &rules.dice.shown(throw)));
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
