//! Files and flags as people really write them give the bytes of the clean ones, or a message that names the cause.

use crate::*;

const SCENARIO: &str = r#"format = 1
name = "Zenda"
turns = 8

[types."Jäger"]
based_on = "infantry"
range = 3

[[field.place]]
name = "Pont d'Arc"
sector = "center"
band = 5
points = 2
cover = true

[[army]]
name = "Großmark"
modifier = -1
plan = "orders/plan.toml"
strategy = "orders/strategy.toml"

[[army.brigade]]
name = "Görz"
brigadier = "Count von Plötz"
rating = 2
character = "brash"
sector = "center"
units = [{ type = "infantry", count = 2 }, "Jäger"]

[[army.brigade]]
brigadier = "Jean d'Arc"
units = ["cavalry", "cavalry"]

[[army]]
name = "Blue"

[[army.brigade]]
brigadier = "Otto"
units = [{ type = "infantry", count = 4 }]
"#;
const PLAN: &str = r#"format = 1
about = "Görz waits."
params.patience = 2

[[rule]]
when = "brigade == Görz and turn - 1 <= patience and strength > 50%"
want = "hold"

[[rule]]
when = "sector == center and character != cowardly and gap > 2"
want = "oppose"

[[rule]]
want = "assault"
"#;
const STRATEGY: &str = r#"format = 1
about = "No café."
rank = "units - 1"

[[rule]]
when = "attempts < 2"
do = "runner"
"#;
const RULES: &str = r#"format = 1
name = "Plötz's own"

[rules]
tie = "willful"
modifier = -1
brash_decline = true

[battle]
wavers_at = 0.25
"#;
const CAMPAIGN: &str = r#"format = 1
name = "Plötz's war"

[[engagement]]
scenario = "zenda.toml"
repeat = 2
set = ["army.2.plan=orders/plan.toml", "army.2.brigade.1.name=Görz"]
"#;
const ROSTER: &str = "army,brigadier,rating,character
Großmark,Count von Plötz,3,cautious
Großmark,Jean d'Arc,2,unsure
Blue,Otto,2,brash
";
const TOML: [(&str, &str); 5] = [
    ("club/zenda.toml", SCENARIO),
    ("club/orders/plan.toml", PLAN),
    ("club/orders/strategy.toml", STRATEGY),
    ("club/house.toml", RULES),
    ("club/war.toml", CAMPAIGN),
];
/// Between them, these read every kind of file.
const RUN: &str = "run club/zenda.toml --rules club/house.toml --roster men.csv -n 40 --format json --no-files";
const WAR: &str = "campaign club/war.toml -n 10 --format csv --no-files";

type Saving = fn(&str) -> Vec<u8>;

const SAVINGS: [(&str, Saving); 10] = [
    ("a byte order mark", |text| format!("\u{feff}{text}").into()),
    ("two of them", |text| format!("\u{feff}\u{feff}{text}").into()),
    ("UTF-16", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("UTF-16, big end first", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ("UTF-16 with no mark", |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("the same, big end first", |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ("Windows-1252", |text| text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()),
    ("Windows line ends", |text| text.replace('\n', "\r\n").into()),
    ("old Mac line ends", |text| text.replace('\n', "\r").into()),
    ("accents apart from their letters", |text| text.replace('ö', "o\u{308}").replace('ä', "a\u{308}").into()),
];

fn club() -> Desk {
    let desk = Desk::new();
    TOML.iter().chain(&[("men.csv", ROSTER)]).for_each(|(name, text)| desk.write(name, text));
    desk
}

/// `text` with each `old` made `new`. It must hold one, or the test would show nothing.
#[track_caller]
fn with(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old}");
    text.replace(old, new)
}

#[test]
fn every_kind_of_file_is_read_however_it_was_saved() {
    let desk = club();
    let results = || [RUN, WAR, "check club/zenda.toml --roster men.csv"].map(|line| desk.ok(line));
    let clean = results();
    for (form, save) in SAVINGS {
        TOML.iter().chain(&[("men.csv", ROSTER)]).for_each(|(name, text)| desk.write(name, save(text)));
        assert_eq!(results(), clean, "{form}");
    }
}

#[test]
fn toml_is_read_as_people_type_it() {
    let desk = club();
    let results = || [RUN, WAR].map(|line| desk.ok(line));
    let clean = results();
    let forms: [&[(&str, &str)]; 14] = [
        &[
            ("\"brash\"", "\" BRASH \""),
            ("\"willful\"", "\"Willful\""),
            ("\"hold\"", "\"Hold \""),
            ("\"runner\"", "'RUNNER'"),
        ],
        &[("[[army", "[[Army"), ("when", "When"), ("[rules]", "[ RULES ]"), ("repeat", "Repeat"), (" and ", " AND ")],
        &[("true", "True")],
        &[("true", "\"TRUE\"")],
        &[("= 2", "= 2.0"), ("= 1\n", "= 1.0\n"), ("< 2", "< 2.0")],
        &[("= 2", "= \" 2\""), ("= -1", "= '-1'"), ("0.25", "\"25 %\""), ("< 2", "< '2'"), ("= 1\n", "= '1'\n")],
        &[
            ("character", "characteristic"),
            ("center", "centre"),
            ("willful", "wilful"),
            ("brash_decline", "brash-decline"),
        ],
        &[(" ", "\u{a0}")],
        &[(" = ", "\u{200b}\u{202f}=\t"), ("50%", "50\u{a0}%"), ("von", "\u{feff} von"), ("cavalry", "cav\u{ad}alry")],
        &[("-1", "–1"), (" - ", " – ")],
        &[("= -1", "= \"−1\""), (" - ", "−")],
        &[("\n\n", " # Shift+Enter\u{2028}")],
        &[("= \"orders/plan.toml\"", r"= 'orders\plan.toml'"), ("=orders/", r"=orders\\")],
        &[("\"zenda.toml\"", "\" zenda.toml \""), ("army.2.plan=", " Army . 2 . plan = ")],
    ];
    for changes in forms {
        assert!(changes.iter().all(|(old, _)| TOML.iter().any(|(_, text)| text.contains(old))), "{changes:?}");
        for (name, text) in TOML {
            desk.write(name, changes.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new)));
        }
        assert_eq!(results(), clean, "{changes:?}");
    }
}

#[test]
fn a_roster_is_read_as_spreadsheets_save_it() {
    let desk = club();
    let clean = desk.ok(RUN);
    let semicolons = ROSTER.replace(',', ";");
    let reordered = "Notes\tCHARACTERISTIC\t Rating \tBrigadier\tArmy\nloud\tCautious\t3\tCount von Plötz\tGroßmark\n\
        \tunsure\t2\tJean d'Arc\tGroßmark\n\"a\nb\"\tbrash\t2\tOtto\tBlue";
    for text in [
        semicolons.clone(),
        format!("sep=;\n{semicolons}"),
        format!("\"sep=~\"\n{}", ROSTER.replace(',', "~")),
        with(&semicolons, ";2;", ";2,00;"),
        with(ROSTER, ",2,", ",\"2,0\","),
        with(ROSTER, ",2,", ",2.000,"),
        format!("Our club, 1757\n\n,,,\n{}", ROSTER.replace('\n', "\n,,,\n\n")),
        ROSTER.replace(',', "\u{a0}, ").replace(" von ", "\u{a0}von  "),
        with(ROSTER, "d'Arc", "d’Arc"),
        with(ROSTER, "Otto", "OTTO\u{200b}"),
        reordered.to_owned(),
    ] {
        desk.write("men.csv", &text);
        assert_eq!(desk.ok(RUN), clean, "{text}");
    }
}

/// The roster and the history after an evening, which begins with those of an earlier one as `save` saves them.
fn evening(save: impl Fn(&str) -> Vec<u8>) -> (String, [Vec<u8>; 2]) {
    let desk = club();
    desk.ok("roster battle men.csv --name Zenda --disobeyed Otto --routed Otto --improving-die Otto=1");
    let files = ["men.csv", "men.history.csv"];
    files.iter().for_each(|name| desk.write(name, save(desk.read(name).trim_start_matches('\u{feff}'))));
    let lines = ["undo men.csv", "recruit men.csv Zorn --seed 1", "history men.csv --no-files --format csv"];
    (
        lines.map(|line| desk.ok(&format!("roster {line}"))).concat(),
        files.map(|name| fs::read(desk.path(name)).unwrap()),
    )
}

#[test]
fn an_update_keeps_the_form_of_the_roster_and_of_its_history() {
    let (shown, files) = evening(|text| text.into());
    let files = files.map(|bytes| String::from_utf8(bytes).unwrap());
    // A new row is written with whole letters, so that one form is left out.
    for (form, save) in &SAVINGS[..9] {
        assert_eq!(evening(save), (shown.clone(), files.each_ref().map(|text| save(text))), "{form}");
    }
    assert_eq!(evening(SAVINGS[9].1).0, shown);
}

#[test]
fn a_history_is_read_after_a_spreadsheet_has_saved_it() {
    let shown = evening(|text| text.into()).0;
    let resaved = |text: &str| {
        let mut writer = csv::WriterBuilder::new().delimiter(b';').from_writer(b"Our club\n\n".to_vec());
        for row in csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).records() {
            let cell = |cell: &str| match cell {
                "end" | "battle" | "brash" | "yes" | "rating" => cell.to_uppercase(),
                _ if cell.parse::<u8>().is_ok() => format!("{cell},0"),
                _ => cell.to_owned(),
            };
            writer.write_record(row.unwrap().iter().rev().map(cell)).unwrap();
        }
        writer.into_inner().unwrap()
    };
    assert_eq!(evening(resaved).0, shown);
}

#[test]
fn flags_are_read_as_people_type_them() {
    let desk = club();
    let output = |line: &str| desk.ok(&format!("{line} --format csv --no-files"));
    let [run, sweep, tune] = ["run", "sweep", "tune"].map(|command| format!("{command} club/zenda.toml -n 40"));
    let tune = format!("{tune} --vary turns=7,8 --budget 1000");
    for (command, clean, typed) in [
        (run.as_str(), "--set rules.tie=willful", "--set ' Rules . TIE = Wilful '"),
        (&run, "--set rules.modifier=-2", "--set rules.modifier=–2.0"),
        (&run, "--set rules.modifier=-2", "--set 'rules.modifier=\u{a0}\"−2\"'"),
        (&run, "--set rules.elites=false", "--set 'rules={ elites = False }'"),
        (
            &run,
            "--set army.1.brigade.1.character=unsure",
            "--set army.großmark.brigade.GO\u{308}RZ.characteristic=Unsure",
        ),
        (&run, "--set field.place.1.band=3", "--set 'field.place.Pont\u{a0}d’Arc.band=3'"),
        (&run, "--set field.sectors=[a,center]", "--set \"field.sectors=[ 'a', center, ]\""),
        (&run, "--set 'name=\"\\\"Mad\\\" Jack\"'", "--set 'name=\"Mad\" Jack'"),
        (&run, "--rules tie-willful --seed 2", "--rules ' Tie_Wilful' --seed 2.0"),
        (&sweep, "--vary rules.modifier=-1..1", "--vary 'rules.modifier= –1.0 .. 1'"),
        (&sweep, "--vary battle.wavers_at=0.25,0.5", "--vary 'battle.wavers_at=25%, \"0.50\"'"),
        (&sweep, "--vary rules.brash_decline=true,false", "--vary rules.brash_decline=True,FALSE"),
        (&sweep, "--vary rules.tie=obeys,willful", "--vary rules.tie=OBEYS,Wilful"),
        (&sweep, "--vary army.1.strategy=silent,ride-only", "--vary 'army.1.strategy=Silent, Ride Only'"),
        ("run ridge", "-n 9 --set turns=3 --seed 2", "–n 9 –set turns=3 —seed 2"),
        (&tune, "--maximize army.1.win", "--maximise army.1.win"),
        ("odds", "--character brash", "--characteristic brash"),
        (&tune, "--target army.1.win=0.25..0.75", "--target ' Army. \"GROßMARK\" .WIN = 25 % .. 75%'"),
        ("compare club/zenda.toml -n 40", "--army 2 --plans hold,assault", "--army ' blue' --plans 'HOLD, Assault'"),
        ("odds", "--rating 2 --character brash --sent hold", "--rating 2.0 --character ' Brash' --sent HOLD"),
    ] {
        assert_eq!(output(&format!("{command} {typed}")), output(&format!("{command} {clean}")), "{typed}");
    }
    for (clean, typed) in [
        (
            "runner men.csv Plötz --sent hold --modifier -1 --die 4",
            "runner men.csv PLO\u{308}TZ --sent Hold --modifier –1 --die 4.0",
        ),
        ("recruit men.csv Zorn --character brash --seed 1", "recruit men.csv ' Zorn' --characteristic BRASH --seed 1"),
    ] {
        assert_eq!(club().ok(&format!("roster {typed}")), club().ok(&format!("roster {clean}")), "{typed}");
    }
}

#[test]
fn an_ending_that_notepad_added_is_found_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("mine.toml.txt", desk.ok("list scenarios minimal"));
    desk.write("men.csv.txt", ROSTER);
    for line in ["run mine", "run mine.toml"] {
        assert_has(&desk.refused(line), &["did you mean `mine.toml.txt`?"]);
    }
    assert_has(&desk.refused("run ridge --roster men.csv"), &["did you mean `men.csv.txt`?"]);
    let report = desk.ok("check mine.toml.txt --resolved");
    fs::rename(desk.path("mine.toml.txt"), desk.path("mine.toml")).unwrap();
    assert_eq!(desk.ok("check mine.toml --resolved"), report);
}

/// Each file, with a line that reads it.
const READINGS: [(&str, &str); 6] = [
    ("club/zenda.toml", RUN),
    ("club/orders/plan.toml", RUN),
    ("club/orders/strategy.toml", RUN),
    ("club/house.toml", RUN),
    ("club/war.toml", WAR),
    ("men.csv", RUN),
];

#[test]
fn what_is_not_text_is_named_wherever_it_is_given() {
    // The header of an old Office file, and the root entry whose class names the program. See Microsoft's [MS-CFB].
    let old_office = |class: u32, length: usize| {
        let mut bytes = vec![0; length];
        bytes[..8].copy_from_slice(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1");
        bytes[26] = 3;
        let sector = length / 512 - 2;
        bytes[48..52].copy_from_slice(&(sector as u32).to_le_bytes());
        let class = [&class.to_le_bytes()[..], b"\0\0\0\0\xc0\0\0\0\0\0\0\x46"].concat();
        bytes[length - 512 + 80..][..16].copy_from_slice(&class);
        bytes
    };
    let cases: [(Vec<u8>, &str); 13] = [
        (include_bytes!("../data/office/sheet.xlsx").into(), "an Excel workbook"),
        (include_bytes!("../data/office/text.docx").into(), "a Word file"),
        (include_bytes!("../data/office/sheet.ods").into(), "a LibreOffice workbook"),
        (include_bytes!("../data/office/text.odt").into(), "a LibreOffice document"),
        (old_office(0x0002_0820, 1024), "an Excel workbook"),
        (old_office(0x0002_0906, 2 << 20), "a Word file"),
        (old_office(0, 1024), "a workbook, a document or an archive"),
        (br"{\rtf1\ansi turns = 8\par}".into(), "rich text"),
        (b"%PDF-1.7\n".into(), "a PDF file"),
        (b"\n<!DOCTYPE html>".into(), "a web page"),
        (b"\xff\xfe\0\0a\0\0\0".into(), "UTF-32"),
        (b"# Pl\xc3\xb6tz\r\n# Pl\xf6tz".into(), "mixes two encodings: line 2"),
        (b"\xef\xbb\xbf# Pl\xf6tz".into(), "mixes two encodings: line 1"),
    ];
    for (name, line) in READINGS.into_iter().chain([("men.history.csv", "roster show men.csv")]) {
        let desk = club();
        for (bytes, cause) in &cases {
            desk.write(name, bytes);
            assert_has(&desk.refused(line), &[name.rsplit('/').next().unwrap(), cause]);
        }
    }
    assert_has(&club().refused("run men.csv"), &["is a CSV file", "--roster"]);
}

#[test]
fn a_newer_format_is_all_that_is_said_of_a_file() {
    for (name, line) in &READINGS[..5] {
        let desk = club();
        desk.write(name, with(&desk.read(name), "format = 1", "format = 2\nweather = 'rain'"));
        for line in [line, format!("check {name}").as_str()] {
            let message = desk.refused(line);
            assert_has(&message, &["in format 2", "newer version"]);
            assert!(!message.contains("weather"), "{message}");
        }
    }
}

#[test]
fn what_is_ambiguous_or_broken_is_refused_with_its_cause() {
    let [scenario, plan, _, rules, campaign, roster] = READINGS;
    for ((name, line), old, new, cause) in [
        (scenario, "\"Zenda\"", "“Zenda”", "curly quotes"),
        (scenario, "\"Zenda\"", "\"Zenda”", "curly quotes"),
        (scenario, "\"brash\"", "\"‘brash’\"", "curly quotes"),
        (scenario, "points = 2", "points = 2.000", "thousands"),
        (scenario, "points = 2", "points = '2,000'", "no comma"),
        (scenario, "turns = 8", "turns = '800%'", "a whole number"),
        (scenario, "turns = 8", "turns: 8", "`:` in place of `=`"),
        (scenario, "types.\"Jäger\"", "types.Jäger", "this key needs quotes"),
        (scenario, "orders/plan", r"orders\plan", "forward slashes"),
        (scenario, "orders/plan", r"orders\new", "forward slashes"),
        (scenario, "Jean d'Arc", "count von  Plo\u{308}tz", "two brigadiers of one army are called"),
        (plan, "== Görz", "== „Görz“", "curly quotes"),
        (plan, "50%", "0,5", "decimal point"),
        (plan, "<=", "≤", "write `<=`"),
        (plan, "50%", "'50'", "did you mean `50%`?"),
        (rules, "0.25", "0,25", "decimal point"),
        (rules, "0.25", "'0,25'", "decimal point"),
        (rules, "0.25", "25%", "a percentage needs quotes"),
        (rules, "\"willful\"", "willful", "put it in \"quotes\""),
        (campaign, "\"zenda.toml\"", "«zenda.toml»", "curly quotes"),
        (roster, "Jean d'Arc", "COUNT\u{a0}VON PLÖTZ", "two men called"),
        (roster, "Blue,Otto,2,brash", "\"Blue,Otto,2,brash\"", "in one cell"),
        (roster, "Blue,Otto,2,brash", "Blue;Otto;2;brash", "in one cell"),
        (roster, "Otto,2", "Otto,\"2,000\"", "no comma"),
    ] {
        let desk = club();
        desk.write(name, with(&desk.read(name), old, new));
        assert_has(&desk.refused(line), &[name, cause]);
    }
    for (flags, cause) in [
        ("run ridge --set rules.tie=“willful”", "curly quotes"),
        ("run ridge --set 'army.1.brigade.“West Wing”.order=hold'", "curly quotes"),
        ("run ridge --set \"'turns=8'\"", "double quotes"),
        ("run ridge --set battle.wavers_at=0,5", "decimal point"),
        ("run ridge --set name=“Zenda”", "curly quotes"),
        ("run ridge --set 'name=\"Zenda'", "a quote is not closed"),
        ("run ridge -n 10.000", "thousands"),
        ("run “mine.toml”", "curly quotes"),
        ("tune ridge --vary turns=7,8 --target army.1.win=0,4..0,6", "decimal point"),
        ("tune ridge --vary turns=7,8 --target army.1.turns=0...5", "not a target"),
    ] {
        assert_has(&Desk::new().refused(flags), &[cause]);
    }
}
