//! Rosters as people and spreadsheets save them.

use proptest::prelude::*;

use crate::roster::Roster;
use crate::roster::entry::BrigadierChange;
use crate::roster::history::History;
use crate::roster::names::Spelling;
use crate::rules::{Brigadier, Character};

fn parse(bytes: &[u8]) -> Roster {
    Roster::parse(bytes, "men.csv", None).unwrap_or_else(|problems| panic!("{problems}"))
}

fn men(roster: &Roster) -> Vec<(&str, &str, Brigadier)> {
    roster.men.iter().map(|man| (man.army.as_str(), man.name.as_str(), man.brigadier)).collect()
}

fn brash(rating: u8) -> Brigadier {
    Brigadier { rating, character: Character::BRASH }
}

fn change(name: &str, before: Option<u8>, after: Option<u8>) -> BrigadierChange<'_> {
    BrigadierChange { army: "Red", name, before: before.map(brash), after: after.map(brash), succeeds: None }
}

#[test]
fn each_form_is_read_alike_and_kept_by_an_update() {
    let forms = [
        (
            "army,brigadier,rating,character\nRed,Plötz,2,brash",
            "army,brigadier,rating,character\nRed,Plötz,3,brash\nRed,'=Zorn,1,brash",
        ),
        (
            "sep=;\r\nOur club, 1757;;\r\n;;;;\r\nCharacteristic; RATING ;Notes;Brigadier;Army\r\nBrash;2,0;\"a;\r\n\"\"b\"\"\";Plötz;Red\r\n;;note;;\r\n",
            "sep=;\r\nOur club, 1757;;\r\n;;;;\r\nCharacteristic; RATING ;Notes;Brigadier;Army\r\nBrash;3;\"a;\r\n\"\"b\"\"\";Plötz;Red\r\nbrash;1;;'=Zorn;Red\r\n;;note;;\r\n",
        ),
        (
            "army\tbrigadier\trating\tcharacter\tpay\r\rRed\t \"Plötz\" \t\"2.0\"\tBRASH\t=1+1\r",
            "army\tbrigadier\trating\tcharacter\tpay\r\rRed\t \"Plötz\" \t3\tBRASH\t=1+1\rRed\t'=Zorn\t1\tbrash\t\r",
        ),
    ];
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|letter| letter as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for ((old, new), encode) in forms.iter().flat_map(|form| encodings.map(|encode| (form, encode))) {
        let roster = parse(&encode(old));
        assert_eq!(men(&roster), [("Red", "Plötz", brash(2))], "{old}");
        let bytes = roster.rewritten(&[change("Plötz", Some(2), Some(3)), change("=Zorn", None, Some(1))]).unwrap();
        assert_eq!(bytes, encode(new), "{new}");
        assert_eq!(men(&parse(&bytes)), [("Red", "Plötz", brash(3)), ("Red", "=Zorn", brash(1))]);
    }
}

#[test]
fn a_name_that_the_encoding_lacks_is_refused() {
    let roster = parse(b"army,brigadier,rating,character\nRed,Pl\xf6tz,2,brash\n");
    let message = roster.rewritten(&[change("Łoś", None, Some(1))]).unwrap_err().to_string();
    assert!(message.contains("windows-1252, which has no `Ł`"), "{message}");
}

#[test]
fn typos_and_dropped_titles_are_near_and_other_men_are_not() {
    let is_nearly = |one, other| Spelling::of(one).is_nearly(&Spelling::of(other));
    for (one, other) in [("Count von Plotz", "Count von Plötz"), ("Otto", "Prince Otto"), ("Baron Stum", "Baron Stumm")]
    {
        assert!(is_nearly(one, other), "{one}");
    }
    for (one, other) in [("Baron von Nebelberg", "Baron von Krummberg"), ("General 1", "General 2"), ("Ney", "Lee")] {
        assert!(!is_nearly(one, other), "{one}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_name_reads_back_and_leaves_no_trace(name in "[-a=+@'\",;|ö]{1,6}( [a\"]{1,2})?", separator in "[,;\t]") {
        let old = "army,brigadier,rating,character\nRed,Otto,2,brash\n".replace(',', &separator);
        let joined = parse(&parse(old.as_bytes()).rewritten(&[change(&name, None, Some(1))]).unwrap());
        prop_assert_eq!(men(&joined), [("Red", "Otto", brash(2)), ("Red", &name, brash(1))]);
        prop_assert_eq!(joined.rewritten(&[change(&name, Some(1), None)]).unwrap(), old.as_bytes());
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_with_a_fix(at in 0..2000_usize, lost in 0..9_usize, junk in "[\",;\r\nö0-9]{0,4}") {
        let damaged = |file: &[u8]| {
            let at = at % file.len();
            [&file[..at], junk.as_bytes(), &file[file.len().min(at + lost)..]].concat()
        };
        let roster = Roster::parse(&damaged(include_bytes!("../../../tests/data/roster/club.csv")), "a", None);
        let history = History::read(&damaged(include_bytes!("../../../tests/data/roster/club.history.csv")), "a", |_| false);
        let messages = [roster.err().map(|it| it.to_string()), history.err().map(|it| it.to_string())];
        prop_assert!(messages.iter().flatten().all(|message| message.contains("help")));
    }
}
