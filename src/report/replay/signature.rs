//! The signature: checksums of every event of many battles, as `replay --format csv` prints them.
//!
//! A change that moves one changes the battles that a seed gives. Say why in the commit and in the changelog, and raise
//! the version.

use super::events;
use crate::doctrine::{Doctrine, Strategy};
use crate::scenario::{BUILT_IN, Scenario, fixtures};
use crate::study::replay::Replay;

/// Those of the first release, so that a new column moves no checksum.
const FIRST_COLUMNS: usize = 22;

/// The CRC-32 of the events of the first `battles` of each scenario, at seed 1.
fn checksum(scenarios: impl Iterator<Item = Scenario>, battles: u64) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    for scenario in scenarios {
        for number in 1..=battles {
            let mut table = events::table(&Replay::fight(&scenario, 1, number));
            table.columns.truncate(FIRST_COLUMNS);
            table.rows.iter_mut().for_each(|row| row.truncate(FIRST_COLUMNS));
            checksum.update(&table.csv());
        }
    }
    checksum.finalize()
}

#[test]
fn the_built_in_scenarios_give_the_same_events_under_every_strategy() {
    let under_every_strategy = |name| {
        let led_by = |strategy| fixtures::built_in(name, &[&format!("army.1.strategy={strategy}")]);
        checksum(Strategy::BUILT_IN.iter().map(|strategy| led_by(strategy.name)), 20)
    };
    assert_eq!(
        BUILT_IN.iter().map(|file| (file.name, under_every_strategy(file.name))).collect::<Vec<_>>(),
        [
            ("meeting", 0x7623_4092),
            ("ridge", 0x66f1_3274),
            ("kolin", 0x6c48_cad8),
            ("river", 0xc16e_7a16),
            ("minimal", 0xfd97_a490),
            ("rearguard", 0x415d_0f3d),
            ("flank-march", 0xf367_e33e),
        ]
    );
}

#[test]
fn the_released_scenarios_that_were_rebalanced_give_the_same_events() {
    let under_every_strategy = |text| {
        let led_by = |strategy| fixtures::text(text, &[&format!("army.1.strategy={strategy}")]);
        checksum(Strategy::BUILT_IN.iter().map(|strategy| led_by(strategy.name)), 20)
    };
    let released = [
        include_str!("../../../tests/data/release-0.1/ridge.toml"),
        include_str!("../../../tests/data/release-0.1/kolin.toml"),
    ];
    assert_eq!(released.map(under_every_strategy), [0xad37_4262, 0xeb52_c679]);
}

#[test]
fn thinkers_give_the_same_events() {
    let thinking = |thinking| fixtures::built_in("meeting", &[&format!("army.*.cinc.thinking={thinking}")]);
    assert_eq!(checksum([20, 250, 1000].into_iter().map(thinking), 2), 0x83c0_4ace);
}

/// The engine is compiled once for each of four sizes of army.
#[test]
fn armies_of_every_size_give_the_same_events() {
    let with_infantry = |count| {
        let units =
            format!("army.*.brigade.*.units=[{{ type = 'infantry', count = {count} }}, 'cavalry', 'artillery']");
        let ruled = |ruling| fixtures::built_in("meeting", &[&units, &format!("rules.oppose_when_charged={ruling}")]);
        checksum(["caught", "evades"].into_iter().map(ruled), 2)
    };
    assert_eq!([12, 40, 100, 200].map(with_infantry), [0xf45e_53c4, 0xbc37_097d, 0x3b02_0f8a, 0xc35a_4a87]);
}
