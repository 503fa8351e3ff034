use std::cmp::Ordering;

use proptest::prelude::*;

use super::{Strategy, *};
use crate::formula::{Dead, Fact, Facts, Names};
use crate::rules::{Limits, Rules};
use crate::scenario::Rulebook;
use crate::source::fixtures::{PlainProblem, briefs, seeded};
use crate::source::{Node, Problems, Source};

const ENDLESS: f64 = f64::INFINITY;

/// Facts that are 0 unless listed.
struct Given<'a>(&'a [(Fact, f64)]);

impl Facts for Given<'_> {
    fn get(&self, fact: Fact) -> f64 {
        self.0.iter().find(|(known, _)| *known == fact).map_or(0.0, |(_, value)| *value)
    }
}

fn load_node<T: Doctrine>(given: &Node, params: &str) -> Result<T, Problems> {
    let owned = |names: &[&str]| names.iter().map(ToString::to_string).collect::<Vec<_>>();
    let (brigades, sectors) = (owned(&["Horse", "West Wing", "Cavalry"]), owned(&["west", "center"]));
    let names = Names { brigades: &brigades, sectors: &sectors, places: &owned(&["The mill", "The king's oak"]) };
    let (params, mut problems) = (Node::parse(&Source::built_in("params", params))?, Problems::default());
    let loaded = T::load(given, Some(&params), &Rulebook::defaults().rules, Some(names), &mut problems);
    problems.finish(loaded)
}

fn load<T: Doctrine>(text: &str, params: &str) -> Result<T, Problems> {
    load_node(&Node::parse(&Source::built_in("test.toml", text))?, params)
}

fn built_in<T: Doctrine>(name: &str, params: &str) -> T {
    let file = Node::parse(&Source::built_in("test.toml", &format!("given = '{name}'"))).unwrap();
    load_node(file.get("given").unwrap(), params).unwrap_or_else(|problems| panic!("{problems}"))
}

fn compile(when: &str) -> Result<Strategy, Problems> {
    load(&format!("params = {{ near = 2 }}\n[[rule]]\nwhen = {}\ndo = 'runner'", toml::Value::from(when)), "")
}

/// The answer is the same whichever of the facts are known before the battle.
fn holds(when: &str, facts: &[(Fact, f64)]) -> bool {
    let strategy = compile(when).unwrap_or_else(|problems| panic!("{problems}"));
    let knowing = |known: &[(Fact, f64)]| {
        let reduced = strategy.reduced(&|fact| known.iter().find(|(other, _)| *other == fact).map(|(_, value)| *value));
        reduced.action(&Given(facts)) == Action::Runner
    };
    let holds = knowing(&[]);
    assert!(facts.chunks(1).chain([facts]).all(|known| knowing(known) == holds), "{when}");
    holds
}

fn check(facts: &[(Fact, f64)], true_ones: &[&str], false_ones: &[&str]) {
    for when in true_ones {
        assert!(holds(when, facts), "should hold: {when}");
    }
    for when in false_ones {
        assert!(!holds(when, facts), "should not hold: {when}");
    }
}

#[track_caller]
fn only<T>(result: Result<T, Problems>) -> PlainProblem {
    let mut found = briefs(&result.err().expect("it should be refused"));
    assert_eq!(found.len(), 1, "{found:#?}");
    found.remove(0)
}

#[test]
fn each_sign_compares_as_on_paper() {
    let signs = [("<", "100"), ("<=", "110"), ("==", "010"), ("=", "010"), (">=", "011"), (">", "001")];
    for (sign, expected) in signs.into_iter().chain([("!=", "101"), ("<>", "101")]) {
        for right in ["3", "enemy_distance"] {
            let at = |turn| holds(&format!("turn {sign} {right}"), &[(Fact::Turn, turn), (Fact::EnemyDistance, 3.0)]);
            assert_eq!([2.0, 3.0, 4.0].map(|turn| if at(turn) { "1" } else { "0" }).concat(), expected, "{sign}");
        }
    }
}

#[test]
fn arithmetic_binds_as_on_paper() {
    let sums = ["2 + turn * 4 == 14", "(2 + turn) * 4 == 20", "10 - turn - 2 == 5", "24 / turn / 2 == 4"];
    check(&[(Fact::Turn, 3.0)], &sums, &["2 + turn * 4 == 20", "10 - turn - 2 == 9"]);
    check(&[(Fact::Turn, 3.0)], &["-turn + 5 == 2", "2 - -turn == 5", "turn-1==2", "1 + 2 * 3 == 7"], &[]);
}

#[test]
fn not_binds_before_and_and_and_before_or() {
    check(
        &[(Fact::Turn, 3.0)],
        &["true or false and false", "false and false or true", "not true or true", "not turn == 4", "not not true"],
        &["(true or false) and false", "not false and false", "not (true or true)", "true and true and false"],
    );
}

#[test]
fn a_flag_is_a_condition_and_a_condition_in_brackets_is_a_number() {
    check(
        &[(Fact::InCover, 1.0), (Fact::Turn, 3.0)],
        &[
            "in_cover",
            "not guarding",
            "in_cover == true",
            "guarding == false",
            "(turn > 1) + (turn > 5) + in_cover == 2",
        ],
        &["guarding", "in_cover == guarding"],
    );
}

#[test]
fn a_percentage_is_a_share() {
    let equal = ["losses == 30%", "losses == 0.3", "losses == .3", "losses < 30.5%", "100% == 1"];
    check(&[(Fact::Losses, 0.3)], &equal, &["losses == 3%", "losses < 30%", "losses > 30%"]);
}

#[test]
fn in_takes_numbers_formulas_words_and_names() {
    check(
        &[(Fact::Turn, 3.0), (Fact::Order, 2.0), (Fact::Opening, 2.0), (Fact::Brigade, 1.0)],
        &[
            "turn in [1, 3]",
            "turn in [near + 1]",
            "turn not in [1, 2]",
            "order in [assault, hold]",
            "order in [opening]",
        ],
        &["turn in [2, 4]", "turn not in [3]", "not turn in [3]", "brigade in [Horse]", "brigade not in ['West Wing']"],
    );
}

#[test]
fn nested_lists_do_not_multiply() {
    // Were the left side copied for each option, this would take 4^30 nodes.
    let when = (0..30).fold("turn in [3]".to_owned(), |inner, _| format!("({inner}) in [4,3,2,1]"));
    assert!(holds(&when, &[(Fact::Turn, 3.0)]));
    assert!(!holds(&when, &[(Fact::Turn, 2.0)]));
}

#[test]
fn names_match_however_they_are_typed() {
    check(
        &[(Fact::Brigade, 1.0), (Fact::Sector, 1.0), (Fact::Character, 3.0)],
        &["brigade == 'West Wing'", "\"west  wing\" == brigade", "Brigade = west_wing AND sector = Centre"],
        &["brigade == Horse", "sector == west", "character != cowardly"],
    );
}

#[test]
fn a_name_may_also_be_that_of_a_fact() {
    let facts = [(Fact::Brigade, 2.0), (Fact::Broken(2), 1.0), (Fact::Cavalry, 0.5)];
    let true_ones = ["brigade == Cavalry", "Cavalry == brigade", "brigade in [Cavalry]", "broken(Cavalry)"];
    check(&facts, &true_ones, &["cavalry == 100%"]);
}

#[test]
fn a_fact_about_a_name_asks_for_that_one() {
    check(
        &[(Fact::Holder(1), 1.0), (Fact::DistanceTo(1), 4.0), (Fact::OrderOf(1), 2.0), (Fact::Broken(0), 1.0)],
        &["holder(\"The king's oak\") == enemy", "holder('the mill') == us", "order_of('West Wing') == hold"],
        &[
            "distance_to('The mill') == 4",
            "distance_to(\"The king's oak\") != 4",
            "broken(west_wing) or not broken(Horse)",
        ],
    );
}

#[test]
fn thirds_are_equal_however_they_are_reached() {
    check(
        &[(Fact::Good, 1.0 - 2.0 / 3.0), (Fact::Harm, 1.0 / 3.0)],
        &["good == 1/3", "good == harm", "good <= 1/3", "harm >= good", "good in [1/3]", "good > 0.333333"],
        &["good > 1/3", "good > harm", "harm < good", "good != harm", "good == 33%"],
    );
}

#[test]
fn an_endless_value_is_above_every_number_and_equal_to_itself() {
    check(
        &[(Fact::Gap, ENDLESS), (Fact::Odds, ENDLESS)],
        &["gap > 1000000", "turn < gap", "gap == odds", "gap >= odds", "gap in [1/0]", "-gap < 0", "1 / gap == 0"],
        &["gap <= near", "gap == 0", "gap > odds", "gap < 1/0", "gap in [0, 1]"],
    );
    check(&[(Fact::Gap, ENDLESS)], &["gap * 0 == 0", "gap - gap == 0", "units / enemies == 0"], &[]);
}

#[test]
fn a_named_number_can_be_overridden() {
    let second_try = Given(&[(Fact::Attempts, 1.0)]);
    assert_eq!(built_in::<Strategy>("runner-once", "").reduced(&|_| None).action(&second_try), Action::Wait);
    let patient: Strategy = built_in("runner-once", "Tries = 2.0");
    assert_eq!(patient.reduced(&|_| None).action(&second_try), Action::Runner);
    assert_eq!(patient.document().params(), [("tries".to_owned(), 2.0)]);
}

#[test]
fn each_slip_in_a_condition_is_marked_and_has_a_fix() {
    for (when, marked, cause, fix) in [
        ("ratnig < 2", "ratnig", "neither a fact nor a named number", "did you mean `rating`?"),
        ("turn > naer", "naer", "neither a fact nor a named number", "did you mean `near`?"),
        ("turn > xyzzy", "xyzzy", "neither a fact nor a named number", "under [params]"),
        ("holdr('The mill') == us", "holdr", "neither a fact", "did you mean `holder`?"),
        ("order == asault", "asault", "is not an order", "did you mean `assault`?"),
        ("brigade == 'Guard'", "'Guard'", "not a brigade of this army", "use `Horse`, `West Wing` or `Cavalry`"),
        ("holder('The mil') == us", "'The mil'", "is not a place", "did you mean `The mill`?"),
        ("holder == us", "holder", "needs a name", "write holder('PLACE')"),
        ("broken(3)", "3", "is not a brigade", "like with like"),
        ("order < 2", "order", "is not a number", "like with like"),
        ("order == character", "character", "is not an order", "like with like"),
        ("in_cover and turn + 1", "turn + 1", "is a number, not a condition", "compare it with something"),
        ("1 < turn < 5", "<", "is not expected here", "join conditions with `and`"),
        ("turn > * 2", "*", "is not expected here", "a fact, a number or a name belongs here"),
        ("turn > 1 and or turn < 3", "or", "is not expected here", "a fact, a number or a name belongs here"),
        ("turn in 3", "3", "is not expected here", "`[` belongs here"),
        ("turn in []", "]", "is not expected here", "a fact, a number or a name belongs here"),
        ("turn not 3", "3", "is not expected here", "`in` belongs here"),
        ("(turn > 1", "", "ends too soon", "`)` belongs here"),
        ("", "", "ends too soon", "a fact, a number or a name belongs here"),
        ("turn > 1.2.3", "1.2.3", "is not a number", "0.3 or 30%"),
        ("brigade == 'Horse", "'Horse", "a quote is not closed", "close it"),
        ("brigade == ‘Horse’", "‘", "has no meaning", "curly quotes"),
        ("in_cover && guarding", "&", "has no meaning", "write `and`"),
        ("in_cover || guarding", "|", "has no meaning", "write `or`"),
        ("!in_cover", "!", "has no meaning", "write `not`"),
    ] {
        let found = only(compile(when));
        assert_eq!((found.line, found.marked.as_str()), (3, marked), "{when}");
        assert!(found.cause.contains(cause) && found.fix.contains(fix), "{when}: {found:?}");
    }
}

#[test]
fn each_slip_in_a_plan_is_reported_once() {
    for (text, params, marked, cause) in [
        ("rule = [{ when = 'good > 0', want = 'hold' }, { want = 'hold' }]", "", "good", "not known in a plan"),
        ("rule = [{ when = 'in_cover', want = 'hold' }]", "", "'in_cover'", "when no rule holds"),
        ("rule = [{ want = 'hold' }, { want = 'oppose' }]", "", "{ want = 'oppose' }", "can never apply"),
        ("rule = [{ wen = 'in_cover', want = 'hold' }, { want = 'oppose' }]", "", "wen", "unknown key"),
        ("rule = [{ want = 'retreat' }]", "", "'retreat'", "`want` cannot be `retreat`"),
        ("rule = []", "", "[]", "`rule` has 0 entries"),
        ("params.and = 1\nrule = [{ want = 'hold' }]", "", "and", "already has a meaning"),
        ("params.2nd = 1\nrule = [{ want = 'hold' }]", "", "2nd", "cannot be the name of a number"),
        ("params.n = nan\nrule = [{ when = 'n > 1', want = 'hold' }, { want = 'hold' }]", "", "nan", "cannot be"),
        ("parms.n = 1\nrule = [{ when = 'n > 1', want = 'hold' }, { want = 'hold' }]", "n = 2", "parms", "unknown key"),
        ("params.near = 1\nrule = [{ want = 'hold' }]", "naer = 2", "naer", "has no number called `naer`"),
    ] {
        let found = only(load::<Plan>(text, params));
        assert!(found.marked == marked && found.cause.contains(cause), "{text}: {found:?}");
    }
}

#[test]
fn each_slip_in_a_strategy_is_reported_once() {
    for (text, marked, cause) in [
        ("name = 'idle'", "", "has no rule"),
        ("perfect = 'very'", "'very'", "`perfect` cannot be `very`"),
        ("perfect = true\nrule = [{ do = 'wait' }]", "{ do = 'wait' }", "has no use for rules"),
        ("rule = [{ do = 'runner' }, { do = 'wait' }]", "{ do = 'wait' }", "can never apply"),
        ("rank = '1 + order'\nrule = [{ do = 'ride' }]", "order", "is not a number"),
    ] {
        let found = only(load::<Strategy>(text, ""));
        assert!(found.marked == marked && found.cause.contains(cause), "{text}: {found:?}");
    }
}

#[test]
fn limits_are_met_and_not_passed() {
    let long = |length: usize| compile(&format!("{:length$}", "true"));
    let deep = |depth| compile(&format!("{}true{}", "(".repeat(depth), ")".repeat(depth)));
    let negated = |depth| compile(&format!("{}true", "not ".repeat(depth)));
    let signed = |depth| compile(&format!("{}1 < 2", "-".repeat(depth)));
    let rules = |count| load(&"[[rule]]\ndo = 'ride'\n".repeat(count), "");
    let params = |count| {
        let params: String = (0..count).map(|index| format!("params.n{index} = 1\n")).collect();
        load(&format!("{params}rule = [{{ when = 'n0 > 1', do = 'ride' }}]"), "n0 = 2")
    };
    type Make<'a> = &'a dyn Fn(usize) -> Result<Strategy, Problems>;
    let limits: [(Make, usize); 6] =
        [(&long, 1000), (&deep, 32), (&negated, 32), (&signed, 32), (&rules, 256), (&params, 64)];
    for (make, limit) in limits {
        assert!(make(limit).is_ok(), "{limit}");
        assert!(only(make(limit + 1)).cause.contains(&format!("limit of {limit}")), "{limit}");
    }
}

#[test]
fn the_first_rule_of_a_plan_that_holds_decides() {
    let plan: Plan = built_in("adaptive", "");
    let wanted = |facts: &[(Fact, f64)]| plan.reduced(&|_| None).want(&Given(facts));
    let (horse, far, guarding) = ((Fact::Cavalry, 1.0), (Fact::Gap, 4.0), (Fact::Guarding, 1.0));
    assert_eq!(wanted(&[(Fact::InCover, 1.0), horse, far]), Want::Hold);
    assert_eq!(wanted(&[guarding, horse, far, (Fact::EnemiesWavering, 0.2)]), Want::Hold);
    assert_eq!(wanted(&[guarding, horse, far, (Fact::EnemiesWavering, 0.25)]), Want::Oppose);
    assert_eq!(wanted(&[horse, far]), Want::Oppose);
    assert_eq!(wanted(&[horse, (Fact::Gap, 3.0), (Fact::Lead, -1.0)]), Want::Assault);
}

#[test]
fn a_man_whom_he_cannot_ride_to_goes_on_to_the_next_rule() {
    let shrewd: Strategy = built_in("shrewd", "");
    let shrewd = shrewd.reduced(&|_| None);
    let (risky, even) =
        (Given(&[(Fact::Harm, 0.5), (Fact::Good, 0.4)]), Given(&[(Fact::Harm, 0.5), (Fact::Good, 0.5)]));
    assert_eq!(shrewd.action(&risky), Action::Ride);
    assert_eq!([&risky, &even].map(|facts| shrewd.action_from_afar(facts)), [Action::Wait, Action::Runner]);
}

#[test]
fn ranks_that_are_equal_on_paper_are_equal() {
    let strategy: Strategy = built_in("ride-to-worst", "");
    let strategy = strategy.reduced(&|_| None);
    let rank = |good, journey| strategy.rank(&Given(&[(Fact::Good, good), (Fact::Journey, journey)]));
    assert_eq!(rank(2.0 / 3.0, 1.0).compare(rank(0.0, 3.0)), Ordering::Equal);
    assert_eq!(rank(0.5, 1.0).compare(rank(0.0, 3.0)), Ordering::Greater);
    assert_eq!(rank(0.0, 0.0).compare(rank(0.5, 0.0)), Ordering::Equal);
}

#[test]
fn every_built_in_loads_under_its_own_name() {
    for BuiltIn { name, .. } in Plan::BUILT_IN {
        assert_eq!(built_in::<Plan>(name, "").name(), *name);
    }
    for BuiltIn { name, .. } in Strategy::BUILT_IN {
        let strategy: Strategy = built_in(name, "");
        assert_eq!((strategy.name(), strategy.is_perfect()), (*name, *name == "perfect"));
    }
}

fn jumble() -> impl proptest::strategy::Strategy<Value = String> {
    use proptest::strategy::Strategy as _;
    let pieces = "turn gap order hold near in_cover holder broken Horse 'west' and or not in true ( ) [ ] , < == != \
        + - * / 0 1.5 30% . ' é";
    let piece = prop::sample::select(pieces.split(' ').collect::<Vec<_>>());
    prop_oneof![4 => prop::collection::vec(piece, 0..9).prop_map(|pieces| pieces.join(" ")), 1 => ".{0,20}"]
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_text_is_a_condition_or_one_problem_on_its_line(when in jumble()) {
        match compile(&when) {
            Ok(_) => {
                let facts = [(Fact::Gap, ENDLESS), (Fact::Turn, 2.0)];
                prop_assert_ne!(holds(&when, &facts), holds(&format!("not ({when})"), &facts));
            }
            Err(problems) => {
                prop_assert_eq!(briefs(&problems).len(), 1);
                prop_assert!(problems.to_string().contains("test.toml:"));
            }
        }
    }
}

fn in_any_scenario() -> Limits<'static> {
    Limits { max_rating: Rules::HIGHEST_RATING, ..Limits::of(&Rulebook::defaults().rules) }
}

/// The dead rules of a strategy that has these conditions and outcomes, by their number from 1.
fn dead(rules: &[(&str, &str)]) -> Vec<(usize, Dead)> {
    let text: String =
        rules.iter().map(|(when, then)| format!("[[rule]]\nwhen = \"{when}\"\ndo = '{then}'\n")).collect();
    let strategy: Strategy = load(&format!("params.near = 2\n{text}"), "").unwrap();
    strategy.dead_rules(in_any_scenario()).into_iter().map(|(position, why)| (position + 1, why)).collect()
}

#[test]
fn a_condition_that_cannot_be_true_never_holds() {
    for when in [
        "order == wanted and rating <= 2",
        "order == hold and wanted == hold",
        "order in [wanted]",
        "wanted == retreat",
        "turn > 5 and turn < 3",
        "turn > 1 and turn < 2",
        "rating < 1 or rating > 20",
        "near > 3",
        "in_cover and not in_cover",
        "character == brash and character in [cowardly, unsure]",
        "character not in [brash, unsure, cautious, cowardly]",
        "good > 100%",
        "journey == 0",
        "not (gap > 2 or gap <= 2)",
    ] {
        assert_eq!(dead(&[(when, "runner")]), [(1, Dead::NeverHolds)], "{when}");
    }
}

#[test]
fn a_condition_that_can_be_true_is_not_called_dead() {
    for when in [
        "order != wanted",
        "order == opening",
        "order == retreat",
        "good > 0.1 and good < 0.2",
        "gap > 1000000 and gap == odds",
        "turn >= 5 and turn <= 5",
        "harm > good",
        // Without a scenario, these may be any two brigades.
        "broken(Horse) and not broken(Cavalry) and brigade != Horse",
    ] {
        assert_eq!(dead(&[(when, "runner")]), [], "{when}");
    }
}

#[test]
fn a_rule_is_preempted_only_if_earlier_ones_leave_it_no_case() {
    assert_eq!(dead(&[("rating <= 3", "wait"), ("rating <= 2", "runner")]), [(2, Dead::Preempted)]);
    assert_eq!(dead(&[("rating <= 2", "wait"), ("rating <= 3", "runner")]), []);
    assert_eq!(dead(&[("turn < 3", "wait"), ("turn > 2", "runner"), ("true", "wait")]), [(3, Dead::Preempted)]);
    assert_eq!(dead(&[("good < 0.5", "wait"), ("good > 0.5", "runner"), ("true", "wait")]), []);
    assert_eq!(dead(&[("true", "ride"), ("true", "runner")]), []);
    assert_eq!(dead(&[("turn < 5", "ride"), ("turn < 3", "ride")]), [(2, Dead::Preempted)]);
}

#[test]
fn no_built_in_has_a_dead_rule() {
    assert!(Plan::BUILT_IN.iter().all(|it| built_in::<Plan>(it.name, "").dead_rules(in_any_scenario()).is_empty()));
    assert!(
        Strategy::BUILT_IN.iter().all(|it| built_in::<Strategy>(it.name, "").dead_rules(in_any_scenario()).is_empty())
    );
}

fn small_condition() -> impl proptest::strategy::Strategy<Value = String> {
    use proptest::strategy::Strategy as _;
    let one_of = |words: &'static str| prop::sample::select(words.split('|').collect::<Vec<_>>());
    let comparison = (one_of("turn|attempts"), one_of("<|<=|==|!=|>"), 0..4_u8);
    let comparison = prop_oneof![
        3 => comparison.prop_map(|(fact, sign, number)| format!("{fact} {sign} {number}")),
        1 => one_of("in_cover|not in_cover|turn in [1, 3]|attempts not in [0, 2]").prop_map(str::to_owned),
    ];
    comparison.prop_recursive(2, 4, 2, move |part| {
        (part.clone(), one_of("and|or|and not"), part)
            .prop_map(|(one, joint, other)| format!("({one}) {joint} ({other})"))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn dead_rules_are_those_that_trying_every_case_finds(whens in prop::collection::vec(small_condition(), 1..5)) {
        let compiled: Vec<Strategy> = whens.iter().map(|when| compile(when).unwrap()).collect();
        let mut is_used = vec![false; whens.len()];
        for case in 0..50_u8 {
            let facts = [(Fact::Turn, case % 5 + 1), (Fact::Attempts, case / 5 % 5), (Fact::InCover, case / 25)];
            let facts = facts.map(|(fact, value)| (fact, f64::from(value)));
            let holds = |rule: &Strategy| rule.reduced(&|_| None).action(&Given(&facts)) == Action::Runner;
            compiled.iter().position(holds).into_iter().for_each(|first| is_used[first] = true);
        }
        let found = dead(&whens.iter().map(|when| (when.as_str(), "runner")).collect::<Vec<_>>());
        prop_assert!(found.iter().map(|(number, _)| *number).eq((1..=whens.len()).filter(|number| !is_used[number - 1])));
    }
}
