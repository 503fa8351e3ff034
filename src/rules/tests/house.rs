use crate::dice::{Luck, Throw};
use crate::formula::Dead;
use crate::rules::*;
use crate::scenario::fixtures::{rules, try_rules, try_text};
use crate::scenario::{Draft, RULE_SETS};
use crate::source::{Context, Node, Problems, Source};

fn file(text: &str) -> Result<Rules, Problems> {
    let mut draft = Draft::rules_alone();
    draft.lay_rules(&Node::parse(&Source::built_in("mine.toml", text))?);
    Ok(draft.rulebook()?.rules)
}

fn man(rating: Rating, character: &str) -> Brigadier {
    Brigadier { rating, character: Character::named(character) }
}

#[test]
fn each_mistake_gets_its_line_its_cause_and_a_fix() {
    for (text, line, cause, fix) in [
        ("[rules]\ndice = '2x6'", 2, "cannot be read", "2d6"),
        ("[rules]\ndice = '11d6'", 2, "limit of 10", "from 1 to 10"),
        ("[rules]\ndice = '2d2'\nauto_obey = 3", 3, "the 3 totals of 2d2", "3 or less"),
        (
            "[[rules.adjust]]\nwhen = 'natural == 6'\nadd = 1",
            2,
            "`natural` is not known in an adjustment",
            "result row",
        ),
        ("[[rules.adjust]]\nadd = 'roll / 2'", 2, "`roll` is not known", "result row"),
        ("[[rules.adjust]]\nwhen = 'under_fire'", 1, "has no `add`", "add `add`"),
        ("[[rules.adjust]]\nadd = true", 2, "cannot be `true`", "a formula"),
        ("[[rules.adjust]]\nwhen = 'good > 0.5'\nadd = 1", 2, "`good` is not known", "a strategy"),
        ("[[rules.adjust]]\nadd = 'far'", 2, "neither a fact nor", "[rules.params]"),
        ("[[rules.adjust]]\nname = 'a'\nadd = 1\n[[rules.adjust]]\nname = 'A'\nadd = 2", 5, "two rows", "rename"),
        (
            "[[rules.result]]\nwhen = 'won'\nthen = 'obeys'\n[[rules.result]]\nthen = 'hold'",
            2,
            "`won` is not known",
            "career",
        ),
        ("[[rules.result]]\nwhen = 'roll < 3'\nthen = 'obeys'", 2, "when no row holds", "no `when`"),
        ("[[rules.result]]\nthen = 'obeys'\n[[rules.result]]\nthen = 'hold'", 1, "can never apply", "move it"),
        ("[[rules.result]]\nthen = 'obeys'\nturns = 2", 3, "how long he delays", "delays"),
        ("[[rules.result]]\nthen = 'obey'", 2, "cannot be `obey`", "`obeys`"),
        (
            "[[rules.result]]\nwhen = 'rating < 5'\nthen = 'obeys'\n[[rules.result]]\nthen = 'reroll'",
            5,
            "rated 5",
            "not rolled again",
        ),
        ("[rules]\ndice = 'd{3,3}'\nauto_obey = 0\nauto_fail = 0\ntie = 'reroll'", 5, "for ever", "not rolled again"),
        ("[rules]\nrunner_lost = 10", 2, "a share from 0 to 1", "10%"),
        ("[rules]\ncharacter_table = ['drunk']", 2, "no character `drunk`", "[rules.characters]"),
        ("[[rules.adjust]]\nwhen = 'character == drunk'\nadd = 1", 2, "not a character", "[rules.characters]"),
        (
            "[rules.characters.a-b]\nwants = 'hold'\n[[rules.adjust]]\nadd = '(character == a-b)'",
            4,
            "`a` is neither",
            "quotes",
        ),
        ("[rules.characters.drunk]\nmax_rating = 3", 1, "has no `wants`", "add `wants`"),
        ("[rules.characters.drunk]\nwants = []", 2, "0 entries", "at least 1"),
        ("[rules.characters.drunk]\nwants = 'sleep'", 2, "cannot be `sleep`", "`retreat`"),
        ("[rules.characters.'=1+1']\nwants = 'hold'", 1, "cannot be the name", "start with a letter"),
        ("[rules.characters.honorificabilitudinitatibus]\nwants = 'hold'", 1, "limit of 20", "shorten"),
        ("[[rules.career]]\nwhen = 'natural == 1'\nthen = 'rises'", 2, "`natural` is not known", "`passes`"),
        ("[[rules.career]]\nwhen = 'turn > 1'\nthen = 'rises'", 2, "`turn` is not known", "a plan"),
        ("[[rules.career]]\nthen = 'becomes'", 2, "which character", "character ="),
        ("[[rules.career]]\nthen = 'becomes'\ncharacter = 'drunk'", 3, "no character `drunk`", "define it"),
        ("[[rules.career]]\nthen = 'rises'\ncharacter = 'brash'", 3, "no new `character`", "becomes"),
        ("[[rules.career]]\nthen = 'rises'\ndice = '2d6'", 3, "no `passes`", "passes ="),
    ] {
        let problems = file(text).expect_err(text);
        let [problem] = problems.iter().collect::<Vec<_>>()[..] else { panic!("{problems}") };
        assert!(
            problem.line() == Some(line) && problem.cause().contains(cause) && problem.fix().contains(fix),
            "{problems}"
        );
    }
}

#[test]
fn rows_and_characters_have_limits() {
    let rows = |list: &str, row: &str, count| file(&format!("[[rules.{list}]]\n{row}\n").repeat(count)).is_ok();
    assert_eq!([64, 65].map(|count| rows("adjust", "add = 1", count)), [true, false]);
    assert_eq!([16, 17].map(|count| rows("career", "then = 'rises'", count)), [true, false]);
    let characters =
        |count| (0..count).map(|at| format!("rules.characters.c{at}.wants = 'hold'\n")).collect::<String>();
    assert_eq!([16, 17].map(|count| file(&characters(count)).is_ok()), [true, false]);
}

const TWO_ARMIES: &str = "[[army]]\nname = 'Red'\nbrigade = [{ name = 'Lost', units = ['infantry'] }]\n\
                          [[army]]\nname = 'Blue'\nbrigade = [{ name = 'Van', units = ['infantry'] }]";

#[test]
fn a_scenario_checks_the_names_in_its_rules_and_every_modifier() {
    let cause = |sets: &[&str]| try_text(TWO_ARMIES, sets).err().map(|problems| problems.first_cause());
    assert_eq!(cause(&["rules.adjust=[{ when = 'brigade == Van or broken(Lost)', add = 1 }]"]), None);
    assert_eq!(cause(&["rules.adjust=[{ when = 'brigade == Rear', add = 1 }]"]).unwrap(), "Rear is not a brigade");
    let rerolls = "rules.result=[{ when = 'roll > 6', then = 'reroll' }, { then = 'obeys' }]";
    assert_eq!(cause(&[rerolls, "army.2.modifier=5"]), None);
    assert!(cause(&[rerolls, "army.2.modifier=6"]).unwrap().ends_with("at +6 for ever"));
    assert_eq!(cause(&["army.1.brigade.1.character=drunk"]).unwrap(), "there is no character drunk");
}

#[test]
fn a_plan_may_use_the_rules_characters_and_numbers_and_a_new_fact_breaks_no_name() {
    let plan = "army.1.plan={ rule = [{ when = 'brigade == Lost or character == drunk and turn > late', want = 'hold' }, { want = 'assault' }] }";
    assert!(try_text(TWO_ARMIES, &[plan, "rules.characters.drunk.wants=hold", "rules.params.late=3"]).is_ok());
    assert!(try_text(TWO_ARMIES, &[plan, "rules.params.late=3"]).is_err());
    assert!(try_text(TWO_ARMIES, &[plan, "rules.characters.drunk.wants=hold"]).is_err());
}

#[test]
fn a_named_number_cannot_reach_into_the_authors_rows() {
    let rules = &rules(&["params.roll=9", "params.natural=9"]);
    let roll = Given::default().work_out(OrderRoll::new(man(3, "unsure"), Order::Hold, rules)).unwrap();
    assert_eq!(roll.odds.passes.share(), 0.5);
}

#[test]
fn a_change_reaches_a_row_by_its_name_or_position_and_a_list_is_replaced_whole() {
    let added = |sets: &[&str]| {
        let rules = &try_rules(Some("second-edition"), sets).unwrap();
        let given = Given::read(&["journey=3".to_owned()], rules, &Context::default()).unwrap();
        given.work_out(OrderRoll::new(man(3, "Glory Hunter"), Order::Hold, rules)).unwrap().added
    };
    assert_eq!(added(&[]), 3);
    assert_eq!(added(&["adjust.Stale News.add=5"]), 7);
    assert_eq!(added(&["adjust.3.add=journey * -1.5"]), -4);
    assert_eq!(added(&["params.far=3"]), 2);
    assert_eq!(added(&["adjust=[{ add = '+0.1 * 30' }]", "modifier=1"]), 4);
}

#[test]
fn printed_rules_load_back_the_same() {
    for built_in in RULE_SETS {
        let rules = try_rules(Some(built_in.name), &[]).unwrap();
        let text = toml::Table::from_iter([("rules".to_owned(), rules.store())]).to_string();
        assert_eq!(format!("{:?}", file(&text).unwrap()), format!("{rules:?}"), "{text}");
    }
}

#[test]
fn a_change_to_one_of_the_four_keeps_what_it_leaves_out() {
    let profile = |name: &str, sets: &[&str]| {
        let profile = rules(sets).characters.of(Character::named(name)).clone();
        (profile.wants, profile.cap)
    };
    assert_eq!(profile("cowardly", &["characters.Cowardly.wants=hold"]), (vec![Conduct::Hold], 4));
    assert_eq!(profile("cowardly", &["characters.cowardly.max_rating=5"]), (vec![Conduct::Retreat], 5));
    assert_eq!(profile("brash", &["characters.brash.max_rating=9"]), (vec![Conduct::Assault], 5));
}

#[test]
fn bad_facts_of_the_situation_are_refused() {
    let rules = rules(&[]);
    for (stated, cause) in [
        (&["journey"][..], "ends too soon"),
        (&["jurney=3"], "neither a fact"),
        (&["journey=-1"], "cannot be -1"),
        (&["journey=1.5"], "cannot be 1.5"),
        (&["journey=turn"], "another fact"),
        (&["in_person=maybe"], "not true or false"),
        (&["strength=50"], "a share"),
        (&["rating=3"], "not a fact of the situation"),
        (&["won=true"], "not known"),
        (&["turn=1", "Turn = 2"], "given twice"),
    ] {
        let stated: Vec<String> = stated.iter().map(ToString::to_string).collect();
        let found = Given::read(&stated, &rules, &Context::default()).unwrap_err().cause();
        assert!(found.contains(cause), "{stated:?}: {found}");
    }
}

/// Each of `conditions` is a result row, before a last one.
fn dead_results(dice: &str, conditions: &[&str]) -> Vec<(String, Dead)> {
    let rows: String = conditions.iter().map(|when| format!("{{ when = '{when}', then = 'obeys' }}, ")).collect();
    let rules = rules(&[&format!("dice={dice}"), &format!("result=[{rows}{{ then = 'hold' }}]")]);
    rules.dead_rows(Limits::of(&rules)).into_iter().map(|row| (row.label, row.why)).collect()
}

#[test]
fn a_row_is_dead_only_if_no_throw_can_reach_it() {
    let dead = |number: u8, why| vec![(format!("row {number}"), why)];
    assert_eq!(dead_results("2d6", &["natural == 1"]), dead(1, Dead::NeverHolds));
    assert_eq!(dead_results("d6", &["doubles"]), dead(1, Dead::NeverHolds));
    assert_eq!(dead_results("d6", &["in_person"]), dead(1, Dead::NeverHolds));
    assert_eq!(dead_results("d6", &["character == cowardly and rating == 5"]), dead(1, Dead::NeverHolds));
    assert_eq!(dead_results("2d6", &["roll <= rating", "roll <= rating - 2"]), dead(2, Dead::Preempted));
    assert_eq!(dead_results("d6", &["roll <= rating", "roll > rating"]), dead(3, Dead::Preempted));
    assert_eq!(dead_results("2d6", &["roll <= rating - 2", "roll <= rating", "doubles", "roll == 13"]), []);
    for built_in in RULE_SETS {
        let rules = try_rules(Some(built_in.name), &[]).unwrap();
        assert_eq!(rules.dead_rows(Limits::of(&rules)), [], "{}", built_in.name);
    }
    let never_passes = rules(&["career=[{ name = 'luck', passes = 'natural == 7', then = 'rises' }]"]);
    assert_eq!(never_passes.dead_rows(Limits::of(&never_passes))[0].label, "luck");
}

#[test]
fn a_switch_is_idle_if_the_designers_rows_take_its_place() {
    let idle =
        |rule_set| Vec::from_iter(try_rules(rule_set, &[]).unwrap().idle_switches().into_iter().map(|it| it.key));
    assert_eq!(idle(None), [""; 0]);
    assert_eq!(idle(Some("two-dice")), ["die", "tie", "auto_obey", "auto_fail", "coward_assault"]);
    assert_eq!(idle(Some("second-edition")), ["decline_modifier", "brash_decline", "routed_enemy"]);
}

/// The holder of the post after a battle under `second-edition` in which each row's die shows its face.
fn after(mut man: Brigadier, deeds: Deeds, faces: [i16; 3], sets: &[&str]) -> (Brigadier, Vec<usize>) {
    let rules = try_rules(Some("second-edition"), sets).unwrap();
    let throw = |row: usize, dice: &crate::dice::Pool| Throw::new(dice.total_of(&[faces[row]]), Luck::default());
    let lessons = man.learn(deeds, &rules, throw, || self::man(1, "unsure"));
    (man, lessons.iter().map(|lesson| lesson.row).collect())
}

#[test]
fn career_rows_are_tried_in_order_on_the_man_as_he_then_stands() {
    let beaten = Deeds { was_routed: true, lost: true, disobeyed: true, served: 1, ..Deeds::default() };
    assert_eq!(after(man(4, "brash"), beaten, [5, 2, 1], &[]), (man(5, "brash"), vec![0, 1, 2]));
    assert_eq!(after(man(4, "brash"), beaten, [5, 1, 1], &[]), (man(3, "drunk"), vec![0, 1, 2]));
    assert_eq!(after(man(3, "drunk"), beaten, [5, 1, 1], &[]), (man(3, "drunk"), vec![0, 2]));
    assert_eq!(after(man(4, "brash"), beaten, [4, 2, 6], &[]).0, man(1, "unsure"));
    assert_eq!(after(man(4, "brash"), beaten, [4, 2, 1], &["rise_modifier=1"]).0, man(5, "brash"));
    assert_eq!(after(man(4, "brash"), Deeds { won: true, ..Deeds::default() }, [6; 3], &[]).1, [0; 0]);
    let retires = "career=[{ when = 'served >= 1', then = 'replaced' }, { then = 'rises' }]";
    assert_eq!(after(man(4, "brash"), beaten, [1; 3], &[retires]), (man(1, "unsure"), vec![0]));
}
