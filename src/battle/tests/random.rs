//! Random scenarios under the referee, with proof that its checks had something to check.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::any;

use super::Fought;
use super::referee::{Seen, judge};
use crate::dice::Luck;
use crate::doctrine::{Doctrine, Plan, Strategy};
use crate::engine::Engine;
use crate::rules::Switches;
use crate::scenario::{BUILT_IN, Model, Scenario, arbitrary, fixtures};
use crate::source::{Kind, Stored};

/// Each must come up several times, or the check that goes with it proves little.
const CASES: &[&str] = &[
    "opening roll",
    "perfect decree",
    "order to personal troops",
    "long journey",
    "runner gains by the CinC's crossing",
    "pinned CinC sends a runner",
    "freed CinC rides",
    "CinC carries on a crossing",
    "CinC turns around",
    "visit",
    "runner outlasts a visit",
    "runners arrive together",
    "order arrives out of date",
    "elite is outranked",
    "elite follows the order",
    "elite follows its brigadier",
    "plan assault",
    "plan oppose",
    "plan hold",
    "plan opening",
    "adaptive keeps cover",
    "adaptive guards",
    "adaptive comes up",
    "adaptive closes before it attacks",
    "adaptive stands off with guns",
    "adaptive sends in the horse",
    "adaptive presses on",
    "adaptive meets the enemy",
    "adaptive sallies",
    "adaptive has the odds",
    "adaptive runs out of time",
    "adaptive skirmishes",
    "CinC keeps to his man",
    "CinC takes the nearer of equals",
    "CinC draws lots",
    "silent says nothing",
    "runner-once gives up",
    "ride-only leaves a man waiting",
    "shrewd spares a runner",
    "shrewd risks a runner to an idle man",
    "shrewd leaves a distant man to come up",
    "no runner is allowed",
    "runner is sent",
    "holds still",
    "is pinned by a charge",
    "has spent its move evading",
    "coward's retreat is cut short",
    "coward retreats",
    "cannot fall back",
    "falls back",
    "falls back short",
    "advances under Oppose",
    "must charge a wavering enemy",
    "passes the nearest for a wavering enemy",
    "charge is blocked",
    "artillery stays out",
    "evades after its own move",
    "evades and is caught",
    "evades and escapes",
    "unit is crossing",
    "charges into another sector",
    "advances into another sector",
    "charger holds its fire",
    "artillery moved and cannot fire",
    "wavering unit is charged and cannot fire",
    "has no die left to fire",
    "fires at its charger",
    "fires at the least picked",
    "fires wavering",
    "fires from very far",
    "fires at close range",
    "fires at long range",
    "fires after moving",
    "fires at cover",
    "first charger is shot down",
    "charger is charged",
    "melee",
    "melee while wavering",
    "melee against a wavering foe",
    "melee against cover",
    "cavalry against steady infantry",
    "easier than the easiest hit",
    "harder than the hardest hit",
    "stands",
    "recoils",
    "has room for only part of its retreat",
    "place changes hands",
    "place is taken",
    "place is kept from afar",
    "place is contested",
    "draw",
    "broken army loses though ahead",
    "visited",
    "recalled",
    "brigade-broken",
    "out-of-hits",
    "cannot-retreat",
    "with-brigade",
    "army-broke",
    "both-broke",
    "last-turn",
];

/// The values that each setting has had.
#[derive(Default)]
struct Variety(BTreeMap<String, BTreeSet<String>>);

impl Variety {
    fn add(&mut self, key: &str, value: impl ToString) {
        self.0.entry(key.to_owned()).or_default().insert(value.to_string());
    }

    fn survey(&mut self, scenario: &Scenario) {
        for table in [scenario.rules.store(), scenario.model.store()] {
            table.as_table().into_iter().flatten().for_each(|(key, value)| self.add(key, value));
        }
        self.add("depth", scenario.field.depth);
        self.add("sector_width", scenario.field.sector_width);
        for (_, army) in scenario.armies.iter() {
            self.add("plan", army.plan.name());
            self.add("strategy", army.strategy.name());
            self.add("brigades", army.brigades.len());
            self.add("units", [512, 256, 64, 0].into_iter().find(|over| army.unit_count() > *over).unwrap_or(0));
            for unit in army.brigades.iter().flat_map(|brigade| &brigade.units) {
                self.add("move", scenario.types[unit.kind].pace);
            }
        }
    }

    fn assert_has<T: ToString>(&self, key: &str, values: impl IntoIterator<Item = T>) {
        for value in values.into_iter().map(|value| value.to_string()) {
            assert!(self.0[key].contains(&value), "`{key}` was never {value}");
        }
    }

    fn assert_is_wide(&self) {
        for setting in Switches::SETTINGS.iter().chain(Model::SETTINGS) {
            let least = match setting.kind {
                Kind::Word(words) => words.len(),
                Kind::Flag => 2,
                _ => 3,
            };
            assert!(self.0[setting.key].len() >= least, "`{}` was only {:?}", setting.key, self.0[setting.key]);
        }
        self.assert_has("depth", [2, 3, 11, 64]);
        self.assert_has("sector_width", 1..=5);
        self.assert_has("move", 0..=4);
        self.assert_has("brigades", [1, 64]);
        self.assert_has("units", [0, 64, 256, 512]);
        self.assert_has("plan", Plan::BUILT_IN.iter().map(|plan| plan.name));
        self.assert_has("strategy", Strategy::BUILT_IN.iter().map(|strategy| strategy.name));
    }
}

#[test]
fn random_battles_keep_every_rule() {
    let found = RefCell::new((Seen::default(), Variety::default()));
    let result = arbitrary::runner(2000).run(&(arbitrary::scenario(), any::<u64>()), |(text, seed)| {
        let (scenario, (seen, variety)) = (fixtures::text(&text, &[]), &mut *found.borrow_mut());
        variety.survey(&scenario);
        let mut engine = Engine::new(&scenario);
        for number in 1..=2 {
            judge(&scenario, &Fought::by(&mut engine, &scenario, Luck::seeded(seed).battle(number)), seen);
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));

    let (seen, variety) = found.into_inner();
    variety.assert_is_wide();
    let rare: Vec<_> = CASES.iter().filter(|case| seen.cases.get(*case).is_none_or(|count| *count < 5)).collect();
    assert!(rare.is_empty(), "{rare:?} hardly came up: {:#?}", seen.cases);
    for kind in ["initiative", "obedience", "elite", "fire", "melee", "morale"] {
        let (excess, variance) = seen.luck[kind];
        assert!(excess.abs() < 4.0 * variance.sqrt(), "{kind} dice are off by {excess}, with variance {variance}");
    }
}

#[test]
fn a_reused_engine_fights_as_a_fresh_one() {
    let result = arbitrary::runner(300).run(&(arbitrary::scenario(), any::<u64>()), |(text, seed)| {
        let scenario = fixtures::text(&text, &[]);
        let mut reused = Engine::new(&scenario);
        for luck in (1..=4).map(|number| Luck::seeded(seed).battle(number)) {
            let fresh = Fought::by(&mut Engine::new(&scenario), &scenario, luck);
            assert!(Fought::by(&mut reused, &scenario, luck) == fresh, "an earlier battle left a trace");
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn the_built_in_scenarios_keep_every_rule_under_every_strategy() {
    for (name, strategy) in BUILT_IN.iter().flat_map(|file| Strategy::BUILT_IN.iter().map(|how| (file.name, how.name)))
    {
        let scenario = fixtures::built_in(name, &[&format!("army.1.strategy={strategy}")]);
        let (mut engine, mut seen) = (Engine::new(&scenario), Seen::default());
        for number in 1..=20 {
            judge(&scenario, &Fought::by(&mut engine, &scenario, Luck::seeded(1).battle(number)), &mut seen);
        }
        assert!(seen.cases.contains_key("fires at long range"), "the armies of {name} never met under {strategy}");
    }
}

/// Windows gives a program's first thread a stack of one megabyte, of which the callers need their share.
#[test]
fn armies_at_the_edge_of_each_width_keep_every_rule_on_a_small_stack() {
    for count in [64, 65, 256, 257, 512, 513, 1024] {
        let brigade = |count| format!("[[army.brigade]]\nunits = [{{ type = 'infantry', count = {count} }}]\n");
        let brigades = [count / 2, count - count / 2].into_iter().zip(["Left", "Right"]);
        let brigades: String = brigades.map(|(count, name)| brigade(count) + &format!("name = '{name}'\n")).collect();
        let army = |name| format!("[[army]]\nname = '{name}'\nplan = 'assault'\nstrategy = 'perfect'\n{brigades}");
        let scenario = fixtures::text(&(army("Red") + &army("Blue")), &[]);
        let fought = std::thread::scope(|scope| {
            let fight = || Fought::by(&mut Engine::new(&scenario), &scenario, Luck::seeded(1));
            std::thread::Builder::new().stack_size(768 << 10).spawn_scoped(scope, fight).unwrap().join().unwrap()
        });
        let mut seen = Seen::default();
        judge(&scenario, &fought, &mut seen);
        assert!(seen.cases.contains_key("melee"), "armies of {count} never met");
    }
}
