//! Between the steps of a turn, brigadiers go where their units have gone, and so does a CinC with personal troops.

use crate::battle::event::{Event, Observer};
use crate::battle::setup::Setup;
use crate::battle::state::State;

/// A leader is with his first remaining unit that follows his order, or else with his first remaining unit. One whose
/// units have all routed stays where they last stood.
#[inline(always)]
pub fn follow_their_units<const W: usize, O: Observer>(setup: &Setup<'_, W>, state: &mut State<W>, observer: &mut O) {
    for army in &mut state.armies.0 {
        let army_setup = &setup.armies[army.side];
        if let Some(troops) = army.cinc.troops
            && let Some(spot) = army.brigadier_spot(army_setup, troops)
        {
            army.cinc.at = spot.into();
            observer.see(Event::CincAt { side: army.side, spot });
        }
        // A brigadier's spot follows from his units and is not stored, so it only needs telling.
        if O::WANTS_EVERY_EVENT {
            for brigade in army.unbroken {
                if let Some(spot) = army.brigadier_spot(army_setup, brigade) {
                    observer.see(Event::BrigadierAt { brigade: army.brigade_id(brigade), spot });
                }
            }
        }
    }
}
