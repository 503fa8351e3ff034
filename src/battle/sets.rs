//! An army's units, sorted by what they are and do.

use super::unit::Unit;
use super::unit_set::UnitSet;
use crate::rules::Conduct;
use crate::scenario::{Arm, Scenario};
use crate::source::Word;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sets<const W: usize> {
    /// Those that have not routed.
    pub standing: UnitSet<W>,
    pub wavering: UnitSet<W>,
    /// From one of these to the next, all units are of one brigade and type, under one order, and at one stage of a
    /// crossing.
    pub stack_starts: UnitSet<W>,
    pub cavalry: UnitSet<W>,
    pub artillery: UnitSet<W>,
    pub firearms: UnitSet<W>,
    /// Those that have no fire dice left when they waver.
    pub few_dice: UnitSet<W>,
    pub elites: UnitSet<W>,
    by_conduct: [UnitSet<W>; Conduct::ALL.len()],
    /// These five hold for one turn.
    pub moved: UnitSet<W>,
    pub charging: UnitSet<W>,
    pub charged: UnitSet<W>,
    pub evaded: UnitSet<W>,
    /// Those that were hit and waver, or will once this phase is over.
    pub shaken: UnitSet<W>,
}

impl<const W: usize> Sets<W> {
    pub fn new(units: &[Unit], scenario: &Scenario) -> Self {
        let none = UnitSet::EMPTY;
        // An elite unit may come under another order than its neighbors.
        let kind = |index: usize| (units[index].brigade, units[index].kind, units[index].elite.map(|_| index));
        let stack_starts = (0..units.len()).filter(|index| *index == 0 || kind(*index) != kind(index - 1)).collect();
        let those = |counts: &dyn Fn(&Unit) -> bool| (0..units.len()).filter(|unit| counts(&units[*unit])).collect();
        Self {
            standing: those(&|_| true),
            wavering: none,
            stack_starts,
            cavalry: those(&|unit| unit.arm == Arm::Cavalry),
            artillery: those(&|unit| unit.arm == Arm::Artillery),
            firearms: those(&|unit| unit.range > 0),
            few_dice: those(&|unit| scenario.types[usize::from(unit.kind)].fire <= scenario.model.wavering_dice),
            elites: those(&|unit| unit.elite.is_some()),
            by_conduct: [none; _],
            moved: none,
            charging: none,
            charged: none,
            evaded: none,
            shaken: none,
        }
    }

    #[inline]
    pub fn under(&self, conduct: Conduct) -> UnitSet<W> {
        self.by_conduct[conduct as usize]
    }

    #[inline]
    pub fn put_under(&mut self, conduct: Conduct, units: UnitSet<W>) {
        self.by_conduct.iter_mut().for_each(|set| *set -= units);
        self.by_conduct[conduct as usize] |= units;
    }
}
