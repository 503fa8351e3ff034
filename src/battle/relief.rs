//! Friction taken away from one army, to see what it cost.

/// The CinC knows nothing of it, and still decides on the real journeys and odds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Relief {
    /// Every runner arrives in the turn that he is sent.
    pub prompt: bool,
    /// A bit for each brigade whose brigadier does as he is told, whatever he rolls.
    pub obedient: u64,
}
