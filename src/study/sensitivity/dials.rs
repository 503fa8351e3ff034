//! The settings that `sensitivity` steps, and the values one step from each.

use super::RulebookPart;
use crate::formula::mentions;
use crate::rules::{Response, Row, RowList, Rules, Switches};
use crate::scenario::{Model, Scenario};
use crate::source::{Kind, Setting, Stored, number_or_percent};

/// These rules act only between battles, so no step of them is tested.
const CAREER_RULES: [&str; 5] = ["rise_modifier", "decline_modifier", "routed", "brash_decline", "routed_enemy"];
const SHARE_STEP: f64 = 0.1;

/// The values one step from `value`. A table of ratings moves as a whole.
fn neighbors(kind: &Kind, value: &toml::Value, rules: &Rules) -> Vec<toml::Value> {
    use toml::Value::{Array, Boolean, Float, Integer, String};
    match (kind, value) {
        (Kind::Word(words), String(word)) => {
            words.iter().filter(|other| *other != word).map(|other| (*other).into()).collect()
        }
        (_, Boolean(flag)) => vec![Boolean(!flag)],
        (_, Integer(whole)) => vec![Integer(whole.saturating_sub(1)), Integer(whole.saturating_add(1))],
        (_, Float(share)) => [-SHARE_STEP, SHARE_STEP].map(|step| Float(((share + step) * 1e9).round() / 1e9)).into(),
        (Kind::List { of: Kind::Whole(..), .. }, Array(ratings)) => {
            let ratings = ratings.iter().filter_map(toml::Value::as_integer);
            let moved = |step: i64| {
                Array(
                    ratings.clone().map(|rating| Integer((rating + step).clamp(1, rules.max_rating.into()))).collect(),
                )
            };
            [moved(-1), moved(1)].into_iter().filter(|moved| moved != value).collect()
        }
        _ => Vec::new(),
    }
}

/// A name as a part of a key.
fn in_key(name: &str) -> String {
    if name.chars().all(char::is_alphabetic) { name.to_owned() } else { toml::Value::from(name).to_string() }
}

/// A setting that can be stepped.
pub struct Dial {
    pub part: RulebookPart,
    pub key: String,
    pub from: toml::Value,
    pub steps: Vec<toml::Value>,
    /// Why no battle could feel it.
    pub idle: Option<String>,
}

pub fn of(scenario: &Scenario) -> impl Iterator<Item = Dial> {
    table_dials(scenario).into_iter().chain(house_dials(scenario))
}

/// The switches, and the numbers of the battle model.
fn table_dials(scenario: &Scenario) -> Vec<Dial> {
    let (rules, idle_switches) = (&scenario.rules, scenario.rules.idle_switches());
    let types = scenario.types.iter().map(|kind| {
        (RulebookPart::Model, format!("types.{}", in_key(&kind.name)), kind.to_toml(), crate::scenario::TYPE_NUMBERS)
    });
    let tables = [
        (RulebookPart::Rules, "rules".to_owned(), rules.store(), Switches::SETTINGS),
        (RulebookPart::Model, "battle".to_owned(), scenario.model.store(), Model::SETTINGS),
    ];
    let mut dials = Vec::new();
    for (part, table, values, settings) in tables.into_iter().chain(types) {
        for Setting { key: name, kind, .. } in settings {
            let Some(from) = values.get(name) else { continue };
            if *name == "engage_range" && !scenario.has_objectives() {
                continue;
            }
            let idle = match idle_switches.iter().find(|idle| idle.key == *name) {
                _ if part == RulebookPart::Model => None,
                _ if CAREER_RULES.contains(name) => Some("a career rule, which no single battle feels".to_owned()),
                idle => idle.map(|idle| format!("it has no effect, since {}", idle.why)),
            };
            let (key, steps) = (format!("{table}.{name}"), neighbors(kind, from, rules));
            dials.push(Dial { part, key, from: from.clone(), steps, idle });
        }
    }
    dials
}

/// The numbers in the designer's own rules. One inside a formula is stepped only if it has a name.
fn house_dials(scenario: &Scenario) -> Vec<Dial> {
    fn row_key<T>(list: RowList, row: &Row<T>, key: &str) -> String {
        format!("{list}.{}.{key}", row.name.as_deref().map_or(row.number.to_string(), in_key))
    }
    let (rules, written) = (&scenario.rules, |text: &str| number_or_percent(text));
    let mut numbers = Vec::from_iter(rules.params.iter().map(|(name, value)| (format!("params.{name}"), *value)));
    numbers.extend(rules.runner_lost.as_ref().and_then(|it| Some(("runner_lost".to_owned(), written(&it.text)?))));
    for row in rules.adjustments.iter() {
        numbers.extend(written(&row.then.text).map(|add| (row_key(RowList::Adjust, row, "add"), add)));
    }
    for row in rules.results.iter() {
        if let Response::Delays(turns) = row.then {
            numbers.push((row_key(RowList::Result, row, "turns"), turns.into()));
        }
    }
    let dial = |(key, number): (String, f64)| {
        let name = key.strip_prefix("params.");
        let sets_a_chance = |name| rules.runner_lost.as_ref().is_some_and(|chance| mentions(&chance.text, name));
        let is_share = (0.0..=1.0).contains(&number) && (key == "runner_lost" || name.is_some_and(sets_a_chance));
        let from = if number.fract() == 0.0 && !is_share { toml::Value::Integer(number as i64) } else { number.into() };
        let mut steps = neighbors(&Kind::Formula, &from, rules);
        if is_share {
            steps.iter_mut().for_each(|to| *to = to.as_float().unwrap_or(number).clamp(0.0, 1.0).into());
            steps.retain(|to| *to != from);
        }
        let is_idle = name.is_some_and(|name| !rules.roll_uses(name) && !scenario.plans_use(name));
        let idle = is_idle.then(|| "no rule of a single battle uses it".to_owned());
        Dial { part: RulebookPart::Rules, key: format!("rules.{key}"), from, steps, idle }
    };
    numbers.into_iter().map(dial).collect()
}
