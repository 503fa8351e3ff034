//! The sentences for brigades that come on late, and for those that leave the field.

use super::cast::Cast;
use crate::battle::BrigadeId;
use crate::report::phrase::counted;
use crate::scenario::Place;

/// A brigade's roll to come on, or what kept it off. Nothing if it simply comes.
pub(super) fn due(cast: &Cast<'_>, brigade: BrigadeId, face: Option<u8>, comes: bool) -> Option<String> {
    let needs = cast.army(brigade.side).brigades[brigade.index].arrives.and_then(|schedule| schedule.needs);
    let Some((face, needs)) = face.zip(needs) else {
        return (!comes).then(|| format!("{} no room to come on.", cast.brigade_does(brigade, "finds", "find")));
    };
    let upshot = match (comes, face >= needs) {
        (true, _) => "here at last",
        (false, true) => "but there is no room to come on",
        (false, false) => "still no sign",
    };
    Some(format!(
        "{} {needs}+ to arrive, and the die shows {face}: {upshot}.",
        cast.brigade_does(brigade, "needs", "need")
    ))
}

/// It follows "leaves".
pub(super) fn by_exit(exit: &Place) -> String {
    match exit.points {
        0 => format!("the field by {}", exit.name),
        points => format!("the field by {} ({} a unit)", exit.name, counted(points, "point")),
    }
}
