//! What the forms show of a text: what it says, what is in force, and what is wrong.

use serde_json::{Map, Value, json};

use super::scenario_in;
use super::tree::{path_to, tree_of};
use crate::doctrine::Doctrine;
use crate::formula::{FACTS, Fact, Scope};
use crate::report::plainly;
use crate::rules::{Career, OrderRoll, Response, Row, RowList, Rules};
use crate::scenario::Scenario;
use crate::source::{Problem, Problems};
use crate::study::Loader;
use crate::web::host::context;
use crate::web::reply::problem_json;
use crate::web::subject::Sketch;

pub fn describe(sketch: &Sketch) -> Value {
    let (written, file) = (scenario_in(&sketch.text).ok().map(|(node, _)| node), sketch.file());
    let load = |subject| Loader::new(&subject, context(), |_| ()).scenario();
    let (loaded, problems) = match sketch.subject().map_err(Problems::from).and_then(load) {
        Ok((scenario, _)) => (Some(of_scenario(&scenario)), Problems::default()),
        Err(problems) => (None, problems),
    };
    let mistake = |problem: &Problem| {
        let offset = problem.offset().filter(|_| problem.file() == Some(&file));
        let mut told = problem_json(problem);
        told["path"] = written.as_ref().zip(offset).and_then(|(node, offset)| path_to(node, offset)).into();
        told["line"] = offset.and(problem.line()).into();
        told
    };
    let mistakes: Value = problems.iter().map(mistake).collect();
    json!({ "file": file, "tree": written.as_ref().map(tree_of), "loaded": loaded, "mistakes": mistakes })
}

fn of_scenario(scenario: &Scenario) -> Value {
    let rules = &scenario.rules;
    let mut in_force = json!(scenario.to_toml());
    if !rules.has_own(RowList::Result) {
        in_force["rules"]["result"] = rules.results.iter().map(result_row).collect();
    }
    if !rules.has_own(RowList::Career) {
        in_force["rules"]["career"] = rules.careers.iter().map(career_row).collect();
    }
    let is_asked = |fact: Fact| rules.roll_reads(&|read| read.entry().name == fact.entry().name);
    let asked = FACTS.iter().filter(|it| OrderRoll::is_of_the_situation(it.fact()) || it.fact() == Fact::InPerson);
    let character = |it: &crate::rules::Profile| json!({ "name": it.character.to_string(), "wants": it.wants, "max_rating": it.cap });
    json!({
        "readings": readings(scenario, &in_force),
        "remarks": remarks(scenario),
        "inForce": in_force,
        "idle": Map::from_iter(rules.idle_switches().iter().map(|it| (it.key.to_owned(), it.why.into()))),
        "characters": rules.characters.profiles().iter().map(character).collect::<Value>(),
        "arms": Map::from_iter(scenario.types.iter().map(|it| (it.name.clone(), json!(it.arm)))),
        "rollAsks": asked.filter(|it| is_asked(it.fact())).map(|it| it.name).collect::<Value>(),
        "oddity": scenario.oddity(),
        "work": work(scenario),
        "oddsWork": rules.men().count() * rules.orders().len() * work_of_a_roll(rules),
    })
}

fn row<T>(row: &Row<T>, rest: Value) -> Value {
    let mut all = json!({ "name": row.name, "when": row.when.as_ref().map(|when| &when.text) });
    if let (Some(all), Value::Object(rest)) = (all.as_object_mut(), rest) {
        all.extend(rest);
        all.retain(|_, value| !value.is_null());
    }
    all
}

fn result_row(it: &Row<Response>) -> Value {
    let rest = match it.then {
        Response::Obeys => json!({ "then": "obeys" }),
        Response::Delays(turns) => json!({ "then": "delays", "turns": turns }),
        Response::Willful => json!({ "then": "willful" }),
        Response::Ignores => json!({ "then": "ignores" }),
        Response::Does(conduct) => json!({ "then": conduct }),
        Response::Reroll => json!({ "then": "reroll" }),
    };
    row(it, rest)
}

fn career_row(it: &Row<Career>) -> Value {
    row(it, json!({ "passes": it.then.passes.as_ref().map(|passes| &passes.text), "then": it.then.fate }))
}

/// Each condition in plain words, under its path with dots between the steps.
fn readings(scenario: &Scenario, in_force: &Value) -> Map<String, Value> {
    let rules: &Rules = &scenario.rules;
    let mut all = Map::new();
    let mut read = |list: String, key: &str, scope, params: &[(String, f64)]| {
        let rows = in_force.pointer(&format!("/{}", list.replace('.', "/"))).and_then(Value::as_array);
        for (row, at) in rows.into_iter().flatten().zip(0..) {
            let words = row[key].as_str().map(|text| plainly(text, scope, params, rules));
            all.extend(words.map(|words| (format!("{list}.{at}.{key}"), words.into())));
        }
    };
    for (list, key, scope) in [
        (RowList::Adjust, "when", Scope::BeforeTheRoll),
        (RowList::Result, "when", Scope::Result),
        (RowList::Career, "when", Scope::Career),
        (RowList::Career, "passes", Scope::CareerRoll),
    ] {
        read(format!("rules.{list}"), key, scope, rules.params_of(list));
    }
    read("victory".to_owned(), "when", Scope::Victory, &rules.params);
    for (army, at) in scenario.armies.0.iter().zip(0..) {
        let [plan, strategy] =
            [army.plan.document(), army.strategy.document()].map(|it| [it.params(), &rules.params].concat());
        read(format!("army.{at}.plan.rule"), "when", Scope::Plan, &plan);
        read(format!("army.{at}.strategy.rule"), "when", Scope::Strategy, &strategy);
    }
    all
}

/// The comment on each named number of a plan or a strategy, under its path.
fn remarks(scenario: &Scenario) -> Map<String, Value> {
    let mut all = Map::new();
    for (army, at) in scenario.armies.0.iter().zip(0..) {
        for (noun, document) in [("plan", army.plan.document()), ("strategy", army.strategy.document())] {
            let remark = |(name, _): &(String, f64)| {
                Some((format!("army.{at}.{noun}.{name}"), document.remark_on(name)?.into()))
            };
            all.extend(document.params().iter().filter_map(remark));
        }
    }
    all
}

/// About what one battle costs, in turns of one unit. From this the page knows what is quick enough to fight unasked.
fn work(scenario: &Scenario) -> u64 {
    let (mut size, mut thinking) = (scenario.field.places.len(), 0);
    for army in &scenario.armies.0 {
        // Commanding a brigade costs about as much as a unit or two, and more under a long plan.
        let written = [army.plan.document(), army.strategy.document()].map(|it| it.to_toml().to_string().len());
        size += army.unit_count() + army.brigades.len() * (2 + (written[0] + written[1]) / 2000);
        thinking += u64::from(army.cinc.mind.thinking);
    }
    let (rules, turns) = (&scenario.rules, u64::from(scenario.turns));
    let brigades: usize = scenario.armies.0.iter().map(|army| army.brigades.len()).sum();
    // The odds of such a roll cannot be kept for the next.
    if rules.results_read(&OrderRoll::is_of_the_situation) {
        size += brigades * work_of_a_roll(rules) / 10;
    }
    // A CinC imagines a quarter of a battle, on average, for each of his thoughts.
    (size + brigades * rules.adjustments.len() / 10) as u64 * turns * (1 + thinking * turns / 4)
}

/// About how many short conditions are tried to find the odds of one roll.
fn work_of_a_roll(rules: &Rules) -> usize {
    let lengths = rules.results.iter().map(|row| 1 + row.when.as_ref().map_or(0, |when| when.text.len() / 40));
    rules.dice.totals().len() * lengths.sum::<usize>()
}
