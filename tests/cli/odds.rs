use crate::*;

#[test]
fn the_table_equals_every_reference_row() {
    let desk = Desk::new();
    let mut tables = BTreeMap::new();
    for expected in rows(include_str!("../data/final-order.csv")) {
        let line = format!("odds --set rules.tie={} --set rules.modifier={}", expected["tie"], expected["modifier"]);
        let table = tables.entry(line.clone()).or_insert_with(|| desk.table(&line));
        for outcome in ["assault", "oppose", "hold", "retreat"] {
            let case = ["rating", "character", "modifier", "sent"].map(|column| (column, expected[column].as_str()));
            let found = row(table, &[&case[..], &[("outcome", outcome)]].concat());
            let fraction = expected[outcome].split_once('/').unwrap_or((&expected[outcome], "1"));
            assert_eq!((found["numerator"].as_str(), found["denominator"].as_str()), fraction, "{expected:?}");
            assert!(
                (number(found, "probability") - number(found, "numerator") / number(found, "denominator")).abs() < 1e-9
            );
        }
    }
    assert_eq!(tables.len(), 6, "two ties, three modifiers");
}

#[test]
fn it_lists_every_legal_man_unless_narrowed() {
    let desk = Desk::new();
    assert_has(&desk.ok("odds"), &["A new brigadier passes 95/216"]);
    let table = desk.read("output/odds/odds.csv");
    assert!(table.starts_with("rating,character,modifier,sent,outcome,numerator,denominator,probability\n"));
    assert_eq!(rows(&table).len(), 19 * 3 * 6);
    assert_eq!(desk.table("odds --rating 5 --sent Hold").len(), 3 * 6);
    assert_has(&desk.refused("odds --rating 5 --character cowardly"), &["coward_max_rating"]);
}

#[test]
fn resending_follows_the_journeys() {
    let desk = Desk::new();
    desk.ok("odds --rating 2 --character brash --sent hold --journey 2 --turns 5 --out it");
    let table = rows(&desk.read("it/resending.csv"));
    let chances: Vec<String> = table.iter().map(|row| format!("{}/{}", row["numerator"], row["denominator"])).collect();
    assert_eq!(chances, ["0/1", "1/3", "1/3", "5/9", "5/9"]);
}

#[cfg(unix)]
#[test]
fn the_rule_file_may_be_a_pipe() {
    use std::io::Write;
    let desk = Desk::new();
    for flags in ["", "--improving 1/4", "--rule-sets as-is,tie-willful"] {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(b"[rules]\nmax_rating = 3\n").unwrap();
        drop(writer);
        let line = format!("odds {flags} --format csv --no-files");
        let piped = desk.command(&format!("{line} --rules /dev/stdin")).stdin(reader).output().unwrap();
        assert_eq!(String::from_utf8(piped.stdout).unwrap(), desk.ok(&format!("{line} --set rules.max_rating=3")));
    }
}
