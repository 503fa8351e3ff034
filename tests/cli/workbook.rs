//! `tables.xlsx`, read as the zip of XML that it is. `.ci/spreadsheet` opens it in LibreOffice.

use roxmltree::{Document, Node};

use crate::*;

#[derive(Debug, PartialEq)]
enum Value {
    Text(String),
    Number(f64),
}

/// The values that are not empty, by row and column from 0.
type Sheet = BTreeMap<(usize, usize), Value>;

fn part(desk: &Desk, path: &str, name: &str) -> String {
    let mut archive = zip::ZipArchive::new(fs::File::open(desk.path(path)).unwrap()).unwrap();
    std::io::read_to_string(archive.by_name(name).unwrap()).unwrap()
}

fn each<'a>(document: &'a Document<'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().filter(move |node| node.has_tag_name(tag))
}

fn sheets(desk: &Desk, path: &str) -> BTreeMap<String, Sheet> {
    let [book, strings] = ["xl/workbook.xml", "xl/sharedStrings.xml"].map(|name| part(desk, path, name));
    let [book, strings] = [&book, &strings].map(|text| Document::parse(text).unwrap());
    let strings = Vec::from_iter(each(&strings, "t").map(|node| node.text().unwrap()));
    let read = |cell: Node| {
        let place = cell.attribute("r").unwrap();
        let (letters, row) = place.split_at(place.find(char::is_numeric).unwrap());
        let column = letters.bytes().fold(0, |column, letter| 26 * column + usize::from(letter - b'A') + 1);
        let content = cell.first_element_child()?;
        assert!(content.has_tag_name("v"), "{place} is a formula");
        let value = match cell.attribute("t") {
            Some("s") => Value::Text(strings[content.text()?.parse::<usize>().unwrap()].to_owned()),
            _ => Value::Number(content.text()?.parse().unwrap()),
        };
        Some(((row.parse::<usize>().unwrap() - 1, column - 1), value))
    };
    let sheet = |number| {
        let text = part(desk, path, &format!("xl/worksheets/sheet{number}.xml"));
        each(&Document::parse(&text).unwrap(), "c").filter_map(read).collect()
    };
    each(&book, "sheet").zip(1..).map(|(node, at)| (node.attribute("name").unwrap().to_owned(), sheet(at))).collect()
}

/// What a table's sheet must hold, if no name in it looks like a number or a formula.
fn expected(csv: &[u8]) -> Sheet {
    let mut sheet = Sheet::new();
    for (row, record) in csv::ReaderBuilder::new().has_headers(false).from_reader(csv).records().enumerate() {
        for (column, text) in record.unwrap().iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            // A spreadsheet keeps 15 digits.
            let number = text.parse().ok().filter(|_| text.len() <= 15 || text.contains('.'));
            sheet.insert((row, column), number.map_or_else(|| Value::Text(text.to_owned()), Value::Number));
        }
    }
    sheet
}

#[test]
fn every_study_leaves_a_sheet_for_each_table_with_the_same_values() {
    for line in [
        "run kolin -n 30 --each",
        "replay ridge",
        "odds",
        "odds --improving 30% --rating 1 --character brash --length 40",
        "sweep minimal -n 5 --vary rules.modifier=-1,1 --vary rules.tie=obeys,willful",
        "tune minimal -n 20 --vary turns=4,5 --maximize army.1.score",
        "sensitivity minimal -n 5",
        "compare ridge -n 10",
        "blame ridge -n 10",
        "campaign minimal -n 5 --length 2",
    ] {
        let desk = Desk::new();
        desk.ok(&format!("{line} --out it"));
        let table = |(name, csv): (String, Vec<u8>)| Some((name.strip_suffix(".csv")?.to_owned(), expected(&csv)));
        let tables: BTreeMap<_, _> = desk.files("it").into_iter().filter_map(table).collect();
        assert_eq!(sheets(&desk, "it/tables.xlsx"), tables, "{line}");
    }
}

#[test]
fn a_name_is_text_as_it_was_written_and_the_file_holds_no_clock() {
    let desk = Desk::new();
    desk.ok(r#"run minimal -n 5 --set 'army.1.name="=1+1"' --set 'army.2.name="1757"' --out it"#);
    let summary = &sheets(&desk, "it/tables.xlsx")["summary"];
    let armies = Vec::from_iter(summary.iter().filter(|((_, column), _)| *column == 0).map(|(_, value)| value));
    assert_eq!([armies[1], armies[armies.len() - 1]], [&Value::Text("=1+1".into()), &Value::Text("1757".into())]);
    assert_eq!(rows(&desk.read("it/summary.csv"))[0]["army"], "'=1+1");
    assert_eq!(part(&desk, "it/tables.xlsx", "docProps/core.xml").matches(">2000-01-01T00:00:00Z<").count(), 2);
}

#[test]
fn a_table_too_large_for_a_sheet_is_left_out_with_a_note() {
    let desk = Desk::new();
    // Both have just over 500,000 values.
    for (line, name, count, others) in [
        ("sweep minimal -n 1 --vary turns=1..20 --vary battle.wavers_at=0.01..0.99:0.01", "sweep", 20 * 99 * 38, 0),
        ("run minimal -n 41667 --each --set turns=1", "battles", 41_667, 5),
    ] {
        let note = format!("{name}.csv is too large for a sheet, and is left out of tables.xlsx.");
        assert_has(&desk.expect(0, &format!("{line} --out {name}")).1, &[&note]);
        let sheets = sheets(&desk, &format!("{name}/tables.xlsx"));
        assert_eq!((sheets.len(), &sheets["notes"][&(1, 0)]), (others + 1, &Value::Text(note)));
        assert_eq!(desk.read(&format!("{name}/{name}.csv")).lines().count(), count + 1);
    }
}

#[test]
fn another_commands_workbook_is_kept_beside_the_new_one() {
    let desk = Desk::new();
    desk.ok("run minimal -n 5 --out it");
    let first = desk.files("it").remove("tables.xlsx");
    desk.ok("odds --out it");
    assert!(first.is_some() && desk.files("it").remove("tables-run.xlsx") == first);
    assert!(sheets(&desk, "it/tables.xlsx").contains_key("odds"));
    desk.ok("run minimal -n 6 --out it");
    assert!(!desk.path("it/tables-run.xlsx").exists() && desk.path("it/tables-odds.xlsx").exists());
}
