//! Even scenarios made from a seed: two armies in mirror image, on the field of `meeting`.

use std::collections::BTreeSet;

use crate::dice::{Luck, Stream};
use crate::rules::{Order, Side};
use crate::scenario::{BUILT_IN, fixtures};

const SECTORS: [&str; 3] = ["west", "center", "east"];
const LAST_BAND: usize = 10;

/// What a brigade's units are drawn from. Half the brigades draw on all three arms.
const DEPOTS: [&[&str]; 6] = [
    &["infantry"],
    &["cavalry"],
    &["infantry", "infantry", "artillery"],
    &["infantry", "infantry", "cavalry", "artillery"],
    &["infantry", "infantry", "infantry", "cavalry", "artillery"],
    &["infantry", "cavalry", "artillery"],
];

struct BrigadeSketch {
    units: Vec<&'static str>,
    /// Its sector and its bands from the baseline, unless it is left to the default deployment.
    post: Option<(&'static str, usize)>,
}

impl BrigadeSketch {
    fn draw(dice: &mut Stream, is_posted: bool) -> Self {
        let depot = pick(dice, &DEPOTS);
        let units = (0..between(dice, 1, 6)).map(|_| pick(dice, depot)).collect();
        Self { units, post: is_posted.then(|| (pick(dice, &SECTORS), between(dice, 1, 3))) }
    }

    fn text(&self, band_of: fn(usize) -> usize) -> String {
        let post = self.post.map(|(sector, bands)| format!("sector = '{sector}'\nband = {}\n", band_of(bands)));
        format!("[[army.brigade]]\nunits = {:?}\n{}", self.units, post.unwrap_or_default())
    }
}

fn between(dice: &mut Stream, least: usize, most: usize) -> usize {
    least + dice.draw().below(most - least + 1)
}

fn pick<T: Copy>(dice: &mut Stream, options: &[T]) -> T {
    options[dice.draw().below(options.len())]
}

/// A scenario file with 2 to 12 brigades a side, of 1 to 6 units each. Half the seeds leave the deployment to the
/// default. All else is the default too: rolled brigadiers under Oppose, `adaptive` and `shrewd`.
pub fn text(seed: u64) -> String {
    let dice = &mut Luck::seeded(seed).stream();
    let is_posted = pick(dice, &[false, true]);
    let brigades: Vec<BrigadeSketch> =
        (0..between(dice, 2, 12)).map(|_| BrigadeSketch::draw(dice, is_posted)).collect();
    let army = |name: &str, band_of: fn(usize) -> usize| {
        let brigades: String = brigades.iter().map(|brigade| brigade.text(band_of)).collect();
        format!("[[army]]\nname = '{name}'\n{brigades}")
    };
    format!("{}{}{}", field(), army("Red", |bands| bands), army("Blue", |bands| LAST_BAND - bands))
}

/// The file of `meeting`, up to its armies.
fn field() -> &'static str {
    let meeting = BUILT_IN.iter().find(|file| file.name == "meeting").unwrap();
    meeting.text.split_once("[[army]]").unwrap().0
}

#[test]
fn the_armies_are_mirror_images_of_every_size() {
    let mut sizes = BTreeSet::new();
    for seed in 1..=100 {
        let scenario = fixtures::text(&text(seed), &[]);
        let [red, blue] = Side::BOTH.map(|side| {
            let brigades = scenario.armies[side].brigades.iter().map(|brigade| {
                let kinds: Vec<_> = brigade.units.iter().map(|unit| unit.kind).collect();
                (brigade.spot.sector, scenario.field.band_from_baseline(side, brigade.spot.band), brigade.order, kinds)
            });
            brigades.collect::<Vec<_>>()
        });
        assert_eq!(red, blue, "seed {seed}");
        assert!(red.iter().all(|(_, _, order, _)| *order == Order::Oppose) && scenario.field.places.len() == 3);
        sizes.insert(red.len());
    }
    assert_eq!(sizes, (2..=12).collect());
}
