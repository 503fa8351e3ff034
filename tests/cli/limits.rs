//! Each limit in the manual: input at it works, and input past it is refused by name.

use crate::*;

const BLUE: &str = "[[army]]\nname = 'Blue'\nbrigade = [{ units = ['infantry'] }]\n";
const ONE_BRIGADE: &str = "brigade = [{ units = ['infantry'] }]";
const RUN: &str = "run it.toml -n 2 --no-files";
const WAR: &str = "campaign it.toml -n 1 --no-files --format csv";
const PLANNED: &str = "run minimal -n 2 --no-files --set army.1.plan=it.toml";
const HEADER: &str = "army,brigadier,rating,character";

/// A scenario with `top` before its armies, and `red` as the rest of the first one's table.
fn scenario(top: &str, red: &str) -> String {
    format!("{top}\n[[army]]\nname = 'Red'\n{red}\n{BLUE}")
}

fn several(count: usize, joint: &str, one: impl Fn(usize) -> String) -> String {
    (0..count).map(one).collect::<Vec<_>>().join(joint)
}

fn list(count: usize, one: impl Fn(usize) -> String) -> String {
    format!("[{}]", several(count, ", ", one))
}

/// `line` writes what a size needs, and gives the command.
#[track_caller]
fn check_line(limit: usize, cause: &str, line: impl Fn(&Desk, usize) -> String) {
    let desk = Desk::new();
    desk.ok(&line(&desk, limit));
    assert_has(&desk.refused(&line(&desk, limit + 1)), &[cause]);
}

#[track_caller]
fn check_file(line: &str, limit: usize, cause: &str, file: impl Fn(usize) -> String) {
    check_line(limit, cause, |desk, size| {
        desk.write("it.toml", file(size));
        line.to_owned()
    });
}

#[test]
fn every_kind_of_file_may_have_1_mib() {
    for (line, text) in [
        (RUN, scenario("", ONE_BRIGADE)),
        (WAR, "engagement = ['minimal']".to_owned()),
        (PLANNED, "rule = [{ want = 'hold' }]".to_owned()),
        ("check minimal --set army.1.strategy=it.toml", "rule = [{ do = 'ride' }]".to_owned()),
        ("check minimal --rules it.toml", "rules.die = 8".to_owned()),
        ("check ridge --roster it.toml", format!("{HEADER}\nRuritania,Prince Otto,2,brash")),
    ] {
        check_file(line, 1 << 20, "limit of 1 MiB", |size| format!("{text}{}", "\n".repeat(size - text.len())));
    }
}

#[test]
fn the_largest_scenario_is_fought_and_none_larger() {
    let file = |[sectors, depth, turns, places, brigades, last]: [usize; 6]| {
        let sectors = list(sectors, |at| format!("'s{at}'"));
        let places = list(places, |at| format!("{{ name = 'p{at}', sector = 's0', band = 30 }}"));
        let count = |at| if at == 0 { last } else { 16 };
        let brigades = list(brigades, |at| format!("{{ units = [{{ type = 'infantry', count = {} }}] }}", count(at)));
        let top = format!("turns = {turns}\nfield = {{ sectors = {sectors}, depth = {depth}, place = {places} }}");
        format!("{top}\narmy = {}", list(2, |at| format!("{{ name = 'a{at}', brigade = {brigades} }}")))
    };
    let largest = [32, 64, 200, 64, 64, 16];
    let causes = ["limit of 32", "from 2 to 64", "from 1 to 200", "limit of 64", "limit of 64", "limit of 1024 units"];
    for (at, cause) in causes.into_iter().enumerate() {
        check_file(RUN, largest[at], cause, |size| {
            file(std::array::from_fn(|it| if it == at { size } else { largest[it] }))
        });
    }
}

#[test]
fn types_names_and_tables_are_limited() {
    let top = |text: String| scenario(&text, ONE_BRIGADE);
    let base = |at| if at == 0 { "cavalry".to_owned() } else { format!("t{}", at - 1) };
    check_file(RUN, 64, "limit of 64", |count| {
        top(several(count - 3, "\n", |at| format!("types.t{at}.based_on = '{}'", base(at))))
    });
    check_file(RUN, 200, "limit of 200", |length| top(format!("name = '{}'", "ö".repeat(length))));
    check_file(RUN, 2000, "limit of 2000", |length| top(format!("about = '{}'", "ö".repeat(length))));
    check_file(RUN, 1000, "limit of 1000", |count| top(format!("rules.rating_table = {:?}", vec![1; count])));
}

#[test]
fn a_plan_or_a_strategy_is_limited() {
    let plan = |when: String| format!("rule = [{{ when = '{when}', want = 'hold' }}, {{ want = 'assault' }}]");
    let rules = |count: usize, outcome: &str| {
        let when = |at| if at + 1 < count { "when = 'turn > 9', " } else { "" };
        format!("rule = {}", list(count, |at| format!("{{ {}{outcome} }}", when(at))))
    };
    check_file(PLANNED, 256, "limit of 256", |count| rules(count, "want = 'hold'"));
    check_file(&PLANNED.replace("plan=", "strategy="), 256, "limit of 256", |count| rules(count, "do = 'ride'"));
    let params = |count| several(count, "", |at| format!("params.p{at} = 1\n"));
    check_file(PLANNED, 64, "limit of 64", |count| params(count) + &plan("true".to_owned()));
    check_file(PLANNED, 1000, "limit of 1000", |length| plan(format!("{:length$}", "gap+".repeat(248) + "1 > 2")));
    for (open, close) in [("(", ")"), ("not ", ""), ("-", "")] {
        check_file(PLANNED, 32, "limit of 32", |depth| {
            plan(format!("{}gap > 1{}", open.repeat(depth), close.repeat(depth)))
        });
    }
}

#[test]
fn a_campaign_is_limited() {
    check_file(WAR, 100, "limit of 100", |count| format!("engagement = {}", list(count, |_| "'minimal'".into())));
    check_file(WAR, 100, "limit of 100", |count| {
        format!("engagement = ['minimal', {{ scenario = 'minimal', repeat = {} }}]", count - 1)
    });
    check_line(100, "from 1 to 100", |_, length| format!("campaign minimal -n 1 --no-files --length {length}"));
    check_file(WAR, 1000, "limit of 1000", |count| {
        format!("[[engagement]]\nscenario = 'minimal'\nset = {}", list(count, |_| "'turns=3'".into()))
    });
    // Blue's one man, and Red's in battles of up to 60.
    check_file("check it.toml", 256, "limit of 256 brigadiers", |count| {
        let men: Vec<_> = (1..count).map(|man| format!("{{ brigadier = 'm{man}', units = ['infantry'] }}")).collect();
        let battle = |men: &[String]| {
            format!(
                "[[engagement]]\nscenario.army = [{{ name = 'Red', brigade = [{}] }}, {{ name = 'Blue', {ONE_BRIGADE} }}]\n",
                men.join(",")
            )
        };
        men.chunks(60).map(battle).collect()
    });
}

#[test]
fn a_short_file_cannot_stand_for_a_huge_one() {
    // The plan has a little over 200,000 bytes, and 4 MiB has room for 20 of those.
    check_line(20, "limit of 4 MiB", |desk, count| {
        let rule = format!("[[rule]]\nwhen = '{:976}'\nwant = 'hold'\n", "gap > 1");
        desk.write("plan.toml", format!("{}[[rule]]\nwant = 'hold'", rule.repeat(200)));
        desk.write("one.toml", scenario("", &format!("plan = 'plan.toml'\n{ONE_BRIGADE}")));
        desk.write("it.toml", format!("engagement = {}", list(count, |_| "'one.toml'".into())));
        "check it.toml".to_owned()
    });
    // For each of 1,024 units, 1,024 bytes.
    check_line(1024, "with each `*` written out", |desk, length| {
        desk.write(
            "it.toml",
            scenario("", &format!("brigade = [{{ units = {} }}]", list(1024, |_| "'infantry'".into()))),
        );
        format!("check it.toml --set '{:length$}'", "army.1.brigade.1.units.*.name=Foot")
    });
}

#[test]
fn a_campaign_stops_reading_after_four_broken_scenarios() {
    let desk = Desk::new();
    desk.write("it.toml", format!("engagement = {}", list(100, |at| format!("'lost{at}.toml'"))));
    assert_has(&desk.refused(WAR), &["no file lost3.toml", "4 problems found"]);
}

#[test]
fn keys_and_values_are_limited() {
    check_line(1000, "limit of 1000 characters", |_, length| format!("check minimal --set '{:length$}=3'", "turns"));
    let desk = Desk::new();
    let parts = |count| desk.refused(&format!("check minimal --set {}=3", several(count, ".", |_| "rules".into())));
    assert!(!parts(16).contains("limit") && parts(17).contains("limit of 16"));
    // The values are read and counted before any cell is, and the last of these is no number of turns.
    let values = |range: &str| desk.refused(&format!("sweep minimal --no-files --vary turns={range}"));
    assert_has(&values("1..100000"), &["`turns` cannot be `100000`"]);
    assert_has(&values("1..60000 --vary rules.die=1..40001"), &["all --vary flags are over the limit of 100000"]);
    for range in ["1..100001", "1..100000,0", "0..1:0.000000000001", "1..1000 --vary rules.die=0..100"] {
        assert_has(&values(range), &["limit of 100000"]);
    }
}

#[test]
fn a_roster_is_limited() {
    let roster = |desk: &Desk, text: String| {
        desk.write("men.csv", text);
        "roster show men.csv".to_owned()
    };
    let men = |count| format!("{HEADER}\n{}", several(count, "\n\n", |man| format!("Red,m{man},1,brash")));
    check_line(1000, "limit of 1000 men", |desk, count| roster(desk, men(count)));
    check_line(16_384, "limit of 16384 columns", |desk, count| roster(desk, men(1) + &",".repeat(count - 4)));
    check_line(1000, "limit of 1000 men", |desk, count| {
        roster(desk, men(count - 1));
        "roster recruit men.csv Zorn".to_owned()
    });
}

#[test]
fn a_history_is_limited() {
    const COLUMNS: &str = "entry,event,army,brigadier,outcome,rating,character,end,\
        roll,die,typed,old_rating,old_character,undoes,rulings\n";
    let history = |desk: &Desk, men: usize, battles: usize, padding: usize| {
        desk.write("men.csv", HEADER);
        let start = several(men, "\n", |man| format!("1,start,Red,m{man},joins,1,brash"));
        let battles = several(battles, "", |battle| format!("{},battle,,,,,,end\n", battle + 2));
        let text = format!("{COLUMNS}{start},end\n{battles}");
        desk.write("men.history.csv", format!("{text}{}", " ".repeat(padding.saturating_sub(text.len()))));
    };
    check_line(32 << 20, "limit of 32 MiB", |desk, size| {
        history(desk, 1, 0, size);
        "roster show men.csv".to_owned()
    });
    check_line(250_000, "limit of 250000 rows", |desk, rows| {
        history(desk, 1, rows - 1, 0);
        "roster show men.csv".to_owned()
    });
    // An update adds a row for the man who left, and one for the battle.
    check_line(250_000, "limit of 250000 rows", |desk, rows| {
        history(desk, 1, rows - 3, 0);
        "roster battle men.csv".to_owned()
    });
    check_line(500, "limit of 250000 ratings", |desk, battles| {
        history(desk, 500, battles, 0);
        "roster history men.csv --no-files --format csv".to_owned()
    });
}

#[test]
fn what_refers_to_itself_is_refused() {
    let circle = several(61, "\n", |at| format!("types.t{at}.based_on = 't{}'", (at + 1) % 61));
    for (line, text, cause) in [
        (RUN, scenario("types.a.based_on = 'A'", ONE_BRIGADE), "based on itself"),
        (RUN, scenario(&circle, ONE_BRIGADE), "based on itself"),
        (RUN, scenario("", &format!("plan = 'it.toml'\n{ONE_BRIGADE}")), "is a scenario, not a plan"),
        (RUN, scenario("", &format!("strategy = './it.toml'\n{ONE_BRIGADE}")), "is a scenario, not a strategy"),
        (WAR, "engagement = ['it.toml']".to_owned(), "is a campaign, not a scenario"),
        (WAR, "[[engagement]]\nscenario.engagement = ['it.toml']".to_owned(), "is a campaign, not a scenario"),
        (WAR, "[[engagement]]\nscenario = 'ridge'\nset = ['army.1.plan=it.toml']".to_owned(), "not a plan"),
        (PLANNED, "params.a = 'a'\nrule = [{ want = 'hold' }]".to_owned(), "`a` cannot be `a`"),
    ] {
        let desk = Desk::new();
        desk.write("it.toml", text);
        assert_has(&desk.refused(line), &[cause]);
    }
}

#[test]
fn toml_nested_past_all_use_is_refused() {
    let desk = Desk::new();
    for (open, close) in [("[", "]"), ("{ a = ", "}")] {
        desk.write("it.toml", format!("name = {}1{}", open.repeat(100_000), close.repeat(100_000)));
        assert_has(&desk.refused(RUN), &["nested too deep"]);
    }
}

#[test]
fn too_many_types_are_blamed_on_the_file_that_adds_the_one_too_many() {
    let desk = Desk::new();
    let types = |numbers: std::ops::Range<u32>| -> String {
        numbers.map(|number| format!("[types.t{number}]\nbased_on = 'infantry'\n")).collect()
    };
    let armies =
        "army = [{ name = 'A', brigade = [{ units = ['t0'] }] }, { name = 'B', brigade = [{ units = ['t0'] }] }]\n";
    desk.write("full.toml", armies.to_owned() + &types(0..61));
    desk.write("over.toml", armies.to_owned() + &types(0..62));
    desk.write("more.toml", types(61..63));
    desk.ok("check full.toml");
    let built_in = "the count includes 3 from the built-in types";
    assert_has(&desk.refused("check over.toml"), &["65 entries", "over.toml:124:", "remove 1;", built_in]);
    assert_has(
        &desk.refused("check full.toml --rules more.toml"),
        &["more.toml:1:", "remove 2;", "and 61 from full.toml"],
    );
    assert_has(&desk.refused("check full.toml --set types.x.based_on=cavalry"), &["--set types.x", built_in]);
}
