//! Random legal scenarios, as TOML text, for property tests.

mod field_rules;
mod house_rules;

pub use field_rules::{mirrored, with_field_rules};
pub use house_rules::with_house_rules;

use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use toml::{Table, Value};

use super::{Arm, Model};
use crate::doctrine::{Doctrine, Plan, Strategy as Delivery};
use crate::rules::{Character, Order, Side, Switches, Withdraw};
use crate::source::{Kind, Setting, Word};

const ARMIES: [&str; 2] = ["Red", "Blue"];
const AUTHORS: Withdraw = Withdraw { is_on: false };
const NEW_TYPES: [&str; 3] = ["guard", "militia", "raider"];

/// A value, or `None` to leave its key out.
type OptionalValue = BoxedStrategy<Option<Value>>;

/// Tries the same `cases` in every run, and writes no file.
pub fn runner(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(1);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 500, ..Config::default() })
}

/// The text of a scenario that loads. Most are small and have the armies near each other, so that much happens.
pub fn scenario() -> impl Strategy<Value = String> {
    constraints().prop_flat_map(|constraints| {
        let armies = Side::BOTH.map(|side| constraints.army(side)).to_vec();
        let parts = vec![
            ("turns", always(prop_oneof![30 => 1..=16_i64, 1 => 17..=60_i64])),
            ("rules", always(constraints.rules())),
            ("battle", sometimes(0.6, model())),
            ("types", always(types())),
            ("field", always(constraints.field())),
            ("army", always(armies)),
        ];
        table(parts).prop_map(|scenario| scenario.to_string())
    })
}

fn always<T: Into<Value> + std::fmt::Debug>(values: impl Strategy<Value = T> + 'static) -> OptionalValue {
    values.prop_map(|value| Some(value.into())).boxed()
}

fn sometimes<T: Into<Value> + std::fmt::Debug + 'static>(
    chance: f64,
    values: impl Strategy<Value = T> + 'static,
) -> OptionalValue {
    weighted(chance, values.prop_map(Into::into)).boxed()
}

fn table(entries: Vec<(&'static str, OptionalValue)>) -> BoxedStrategy<Table> {
    let (keys, values): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    let fill = move |values: Vec<Option<Value>>| {
        keys.iter().zip(values).filter_map(|(key, value)| Some(((*key).to_owned(), value?))).collect()
    };
    values.prop_map(fill).boxed()
}

/// Any value of a setting that does not depend on another, so that a new setting is tried without a change here.
fn any_value(setting: &Setting) -> OptionalValue {
    match setting.kind {
        Kind::Whole(low, high) => sometimes(0.2, prop_oneof![3 => low.max(-2)..=high.min(4), 1 => low..=high]),
        Kind::Number(low, high) => sometimes(0.4, prop_oneof![low..=high, select(vec![low, 0.3, 0.75, high])]),
        Kind::Flag => sometimes(0.6, any::<bool>()),
        Kind::Word(words) => sometimes(0.8, select(words)),
        _ => panic!("`{}` needs a strategy of its own", setting.key),
    }
}

fn model() -> BoxedStrategy<Table> {
    let entry = |setting: &Setting| match setting.key {
        "easiest_hit" => sometimes(0.2, 1..=3_i64),
        "hardest_hit" => sometimes(0.2, 3..=6_i64),
        _ => any_value(setting),
    };
    table(Model::SETTINGS.iter().map(|setting| (setting.key, entry(setting))).collect())
}

fn types() -> BoxedStrategy<Table> {
    let dice = || sometimes(0.5, prop_oneof![9 => 0..=4_i64, 1 => 5..=20_i64]);
    let new_type = || {
        table(vec![
            ("based_on", always(select(Arm::WORDS))),
            ("move", sometimes(0.8, prop_oneof![19 => 0..=4_i64, 1 => 5..=20_i64])),
            ("range", sometimes(0.6, prop_oneof![4 => 0..=6_i64, 1 => 7..=64_i64])),
            ("fire", dice()),
            ("melee", dice()),
            ("impetus", dice()),
            ("hits", sometimes(0.5, prop_oneof![19 => 1..=10_i64, 1 => 11..=100_i64])),
        ])
    };
    table(NEW_TYPES.map(|name| (name, always(new_type()))).to_vec())
}

/// A plan that often changes its orders, so that runners overtake each other and bring outdated ones.
fn fickle_plan() -> BoxedStrategy<Table> {
    let rule = (vec(1..=16_u8, 1..8), select(AUTHORS.words::<Order>())).prop_map(|(turns, want)| {
        Table::from_iter([("when".into(), format!("turn in {turns:?}").into()), ("want".into(), want.into())])
    });
    let last = table(vec![("want", always(select(vec!["assault", "opening", "present"])))]);
    table(vec![("rule", always((rule.clone(), rule, last).prop_map(<[Table; 3]>::from).prop_map(Vec::from)))])
}

fn built_in<D: Doctrine>() -> impl Strategy<Value = Value> {
    select(D::BUILT_IN).prop_map(|file| file.name.into())
}

/// What the rest of a scenario must agree with.
#[derive(Clone, Debug)]
struct Constraints {
    sectors: i64,
    depth: i64,
    /// The armies start within `spread` bands of this band, each on its own side of it unless they are mingled.
    front: i64,
    spread: i64,
    is_mingled: bool,
    brigades: RangeInclusive<usize>,
    units_in_group: RangeInclusive<i64>,
    die: i64,
    max_rating: i64,
    coward_max_rating: i64,
}

fn constraints() -> impl Strategy<Value = Constraints> {
    let sectors = prop_oneof![19 => 1..=4_i64, 1 => 5..=32_i64];
    let depth = prop_oneof![1 => Just(2), 12 => 3..=14_i64, 2 => 15..=63_i64, 1 => Just(64)];
    let lines = (0..64_i64, prop_oneof![9 => 1..=5_i64, 1 => Just(64)], proptest::bool::weighted(0.35));
    let size = prop_oneof![
        90 => Just((1..=5, 1..=3)),
        5 => Just((2..=5, 8..=24)),
        2 => Just((3..=5, 30..=60)),
        2 => Just((62..=64, 1..=1)),
    ];
    let caps = prop_oneof![3 => Just((6, 5, 4)), 1 => (2..=20_i64, 1..=20_i64, 1..=20_i64)];
    (sectors, depth, lines, size, caps).prop_map(|(sectors, depth, lines, size, caps)| Constraints {
        sectors,
        depth,
        front: 1 + lines.0 % (depth - 1),
        spread: lines.1,
        is_mingled: lines.2,
        brigades: size.0,
        units_in_group: size.1,
        die: caps.0,
        max_rating: caps.1,
        coward_max_rating: caps.2,
    })
}

fn sector_name(sector: i64) -> String {
    format!("sector {sector}")
}

/// Names each table of a list by its position.
fn named(noun: &'static str, mut tables: Vec<Table>) -> Vec<Table> {
    for (index, table) in tables.iter_mut().enumerate() {
        table.insert("name".into(), format!("{noun} {index}").into());
    }
    tables
}

impl Constraints {
    fn rules(&self) -> BoxedStrategy<Table> {
        let entry = |setting: &Setting| match setting.key {
            "die" => always(Just(self.die)),
            "max_rating" => always(Just(self.max_rating)),
            "coward_max_rating" => always(Just(self.coward_max_rating)),
            "auto_obey" | "auto_fail" => sometimes(0.3, 0..=self.die / 2),
            "coward_assault" => sometimes(0.3, 0..=self.die),
            "rating_table" => sometimes(0.3, vec(1..=self.max_rating, 1..8)),
            "character_table" => sometimes(0.3, vec(select(Character::WORDS), 1..8)),
            _ => any_value(setting),
        };
        table(Switches::SETTINGS.iter().map(|setting| (setting.key, entry(setting))).collect())
    }

    fn bands(&self) -> RangeInclusive<i64> {
        (self.front - self.spread).max(0)..=(self.front + self.spread).min(self.depth - 1)
    }

    fn sector(&self) -> impl Strategy<Value = String> + use<> {
        (0..self.sectors).prop_map(sector_name)
    }

    fn field(&self) -> BoxedStrategy<Table> {
        let place = table(vec![
            ("sector", always(self.sector())),
            ("band", always(self.bands())),
            ("cover", always(any::<bool>())),
            ("points", sometimes(0.7, 0..=5_i64)),
            ("held_by", sometimes(0.4, select(&ARMIES[..]))),
        ]);
        table(vec![
            ("sectors", always(Just((0..self.sectors).map(sector_name).collect::<Vec<_>>()))),
            ("depth", always(Just(self.depth))),
            ("sector_width", always(prop_oneof![5 => Just(1), 14 => 2..=5_i64, 1 => 6..=64_i64])),
            ("place", always(vec(place, 0..5).prop_map(|places| named("place", places)))),
        ])
    }

    /// The armies never draw the same spot.
    fn starting_spots(&self, side: Side) -> Vec<(i64, i64)> {
        let is_first = |(sector, band)| if self.is_mingled { (sector + band) % 2 == 0 } else { band < self.front };
        let spots = (0..self.sectors).flat_map(|sector| self.bands().map(move |band| (sector, band)));
        spots.filter(|spot| is_first(*spot) == (side == Side::First)).collect()
    }

    fn brigade(&self, side: Side) -> impl Strategy<Value = Table> + use<> {
        let group = table(vec![
            ("type", always(select([Arm::WORDS, &["infantry", "cavalry"], &NEW_TYPES].concat()))),
            ("count", always(self.units_in_group.clone())),
            ("elite", sometimes(0.3, 1..=self.max_rating)),
        ]);
        let brigade = table(vec![
            ("rating", sometimes(0.5, 1..=self.max_rating)),
            ("character", sometimes(0.5, select(Character::WORDS))),
            ("modifier", sometimes(0.2, -3..=3_i64)),
            ("order", sometimes(0.9, select(AUTHORS.words::<Order>()))),
            ("units", always(vec(group, 1..=3))),
        ]);
        let cap = self.coward_max_rating;
        (brigade, select(self.starting_spots(side))).prop_map(move |(mut brigade, (sector, band))| {
            let may_be_coward = brigade.get("character").is_none_or(|word| word.as_str() == Some("cowardly"));
            if let Some(Value::Integer(rating)) = brigade.get_mut("rating").filter(|_| may_be_coward) {
                *rating = cap.min(*rating);
            }
            brigade.extend([("sector".into(), sector_name(sector).into()), ("band".into(), band.into())]);
            brigade
        })
    }

    fn army(&self, side: Side) -> BoxedStrategy<Table> {
        let army = table(vec![
            ("name", always(Just(ARMIES[side as usize]))),
            ("modifier", sometimes(0.2, -3..=3_i64)),
            ("plan", sometimes(0.8, prop_oneof![built_in::<Plan>(), fickle_plan().prop_map(Value::from)])),
            ("strategy", sometimes(0.9, built_in::<Delivery>())),
        ]);
        let cinc = table(vec![
            ("sector", sometimes(0.5, self.sector())),
            ("band", sometimes(0.7, self.bands())),
            ("speed", sometimes(0.7, prop_oneof![19 => 1..=6_i64, 1 => 7..=255_i64])),
        ]);
        let brigades = vec(self.brigade(side), self.brigades.clone()).prop_map(|tables| named("brigade", tables));
        let assemble = |(mut army, mut cinc, mut brigades, troops): (Table, Table, Vec<Table>, Option<usize>)| {
            if let Some(troops) = troops.map(|troops| troops % brigades.len()) {
                brigades[troops].retain(|key, _| !["rating", "character", "modifier"].contains(&key));
                cinc.retain(|key, _| key == "speed");
                cinc.insert("troops".into(), brigades[troops]["name"].clone());
            }
            army.extend([("cinc".into(), cinc.into()), ("brigade".into(), brigades.into())]);
            army
        };
        (army, cinc, brigades, weighted(0.3, 0..64_usize)).prop_map(assemble).boxed()
    }
}
