//! One brigade as it stands on the field.

use super::unit::Unit;
use super::unit_set::UnitSet;
use crate::odds::Faces;
use crate::rules::{Conduct, Order, Summons};
use crate::scenario::{Model, Spot};

/// A set of one army's brigades, of which there are at most 64.
pub(super) type Brigades = UnitSet<1>;

const _: () = assert!(size_of::<Brigade<'_, 1>>() == 64);

/// In a small army it fills one line of the cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Brigade<'a, const W: usize> {
    pub index: usize,
    pub members: UnitSet<W>,
    /// Personal troops have nobody to summon.
    pub summons: Option<Summons<'a>>,
    pub faces: Faces,
    pub conduct: Conduct,
    pub opening: Order,
    pub wanted: Order,
    /// Where its brigadier was as the turn began.
    pub spot: Spot,
    /// The units that it can still lose before it breaks; 0 once it has.
    pub resolve: u16,
    pub full_hits: i32,
    pub runners_out: u8,
    pub runners_sent: u8,
    /// Runners sent since the wanted order last changed.
    pub attempts: u8,
}

impl<const W: usize> Brigade<'_, W> {
    /// The brigade at `index` of the army that has these `units`.
    pub fn muster(model: &Model, brigade: &crate::scenario::Brigade, index: usize, units: &[Unit]) -> Self {
        let members: UnitSet<W> = (0..units.len()).filter(|unit| usize::from(units[*unit].brigade) == index).collect();
        Self {
            index,
            members,
            summons: None,
            faces: Faces::default(),
            conduct: brigade.order.into(),
            opening: brigade.order,
            wanted: brigade.order,
            spot: brigade.spot,
            resolve: Model::threshold(model.brigade_breaks_at, brigade.units.len()) as u16,
            full_hits: members.iter().map(|unit| units[unit].hits).sum(),
            runners_out: 0,
            runners_sent: 0,
            attempts: 0,
        }
    }
}
