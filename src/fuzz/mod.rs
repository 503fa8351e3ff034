//! What must hold of each reader on any bytes. The fuzzer in `tests/fuzz` and the tests here call the same functions.
//!
//! They load with the default `Context`, which has no files: a fuzzed path could be a device that never answers.

use std::fs;

use crate::campaign::Campaign;
use crate::doctrine::{Doctrine, Plan};
use crate::report::{self, Format};
use crate::roster::{
    BattleAccount, Book, Careers, HistoryEntry, RecruitDice, RosterError, TableDice, TypedFaces, roll_call,
};
use crate::rules::{Brigadier, Recruit};
use crate::scenario::{Draft, Layers, Scenario};
use crate::source::{
    Assignment, Context, FileKind, Node, Problems, Source, Variation, decode, file_text, fold, number_or_percent,
};
use crate::study::campaign::Campaigns;
use crate::study::replay::Replay;
use crate::study::tune::Goal;
use crate::trials::{Amount, Trials};

mod house_rules;
mod shard;
#[cfg(test)]
mod tests;

/// Panics only if something that must hold of the bytes does not.
pub type FuzzTarget = fn(&[u8]);

/// Each by its name.
pub const READERS: &[(&str, FuzzTarget)] = &[
    ("scenario", file),
    ("condition", condition),
    ("key", key),
    ("values", values),
    ("dice", house_rules::dice),
    ("rules", house_rules::rules),
    ("roster", roster),
    ("shard", shard::shard),
];

/// Separates the files within one input.
const FILE_SEPARATOR: u8 = b'\x0c';

thread_local! {
    static RIDGE: Draft = Draft::open("ridge".as_ref(), &Context::default()).unwrap().with_documents_read();
    static TRIALS: Trials = Trials::new(Some(1), Default::default(), Box::new(())).unwrap();
}

fn ridge() -> Draft {
    RIDGE.with(Draft::clone)
}

/// What was read. A refusal must give a cause and a fix, and no control character.
fn accepted<T>(outcome: Result<T, impl Into<Problems>>) -> Option<T> {
    let problems: Problems = match outcome {
        Ok(read) => return Some(read),
        Err(problems) => problems.into(),
    };
    assert!(!problems.is_empty(), "it was refused for no reason");
    for problem in problems.iter() {
        let words = [problem.cause(), problem.fix()];
        assert!(words.iter().all(|text| !text.is_empty() && !text.contains(char::is_control)), "{words:?}");
    }
    assert!(problems.to_string().contains("help"));
    None
}

fn tree(text: &str) -> Result<Node, Problems> {
    Node::parse(&Source::built_in("fuzz.toml", text))
}

fn sound<T>(outcome: Result<T, Problems>) -> T {
    outcome.unwrap_or_else(|problems| panic!("what we wrote was refused:\n{problems}"))
}

/// Checks that the scenario, printed and loaded again, fights the same battle, and that the battle can be reported.
fn fight(scenario: &Scenario) {
    let table = scenario.to_toml();
    let again = sound(tree(&file_text(&table)).and_then(|tree| Draft::of_tree(&tree, "again")?.scenario()));
    assert_eq!(again.to_toml(), table);
    let [first, second] = [scenario, &again].map(|scenario| Replay::fight(scenario, 1, 1));
    assert!(first.events == second.events);
    let telling = report::replay::Telling::new(vec![&first], true, report::Wanted::ALL);
    assert!(!report::replay::report(&first, &telling).render(Format::Json).is_empty());
}

/// Each number that a strict TOML reader finds in the file is the one in force.
fn assert_in_force(written: &toml::Value, loaded: &toml::Value) {
    let number = |value: &toml::Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    match (written, loaded) {
        (toml::Value::Table(written), toml::Value::Table(loaded)) => {
            // Identical units are printed as one entry, and a rating may be cut to its cap.
            for (key, value) in written.iter().filter(|(key, _)| !["units", "rating"].contains(&fold(key).as_str())) {
                loaded.get(key).into_iter().for_each(|loaded| assert_in_force(value, loaded));
            }
        }
        (toml::Value::Array(written), toml::Value::Array(loaded)) => {
            assert_eq!(written.len(), loaded.len());
            written.iter().zip(loaded).for_each(|(written, loaded)| assert_in_force(written, loaded));
        }
        _ => assert!(number(written).zip(number(loaded)).is_none_or(|(a, b)| a == b), "{written} became {loaded}"),
    }
}

/// A scenario, a campaign, a rule file, a plan or a strategy.
fn file(bytes: &[u8]) {
    let Some(text) = accepted(decode(bytes, "fuzz.toml")) else { return };
    let Some(file) = accepted(tree(&text)) else { return };
    let draft = match FileKind::of(&file) {
        Some(FileKind::Campaign) => return campaign(&file),
        Some(FileKind::Scenario) | None => Draft::of_tree(&file, "fuzz"),
        Some(FileKind::Rules) => {
            let mut draft = ridge();
            draft.lay_rules(&file);
            Ok(draft)
        }
        Some(kind) => {
            let (mut draft, mut change) = (ridge(), Assignment::parse("--set", &format!("army.*.{kind}=0")).unwrap());
            *change.value_at(&kind.to_string()).unwrap() = file.clone();
            draft.assign(&change).map(|()| draft).map_err(Problems::from)
        }
    };
    let Some(scenario) = accepted(draft.and_then(Draft::scenario)) else { return };
    fight(&scenario);
    // A plan's numbers may be set beside it, and a manifest's own keys are not the scenario's.
    if let Ok(written) = text.parse::<toml::Table>()
        && !text.to_lowercase().contains("params")
        && file.get("version").is_none()
        && matches!(FileKind::of(&file), Some(FileKind::Scenario | FileKind::Rules))
    {
        assert_in_force(&written.into(), &scenario.to_toml());
    }
}

fn campaign(file: &Node) {
    let read = |file: &Node| Campaign::read(FileKind::Campaign.expect(file)?, "fuzz".to_owned(), &Layers::default());
    let Some(campaign) = accepted(read(file)) else { return };
    let table = campaign.to_toml();
    assert_eq!(sound(tree(&file_text(&table)).and_then(|tree| read(&tree))).to_toml(), table);
    let study = Campaigns { campaign: &campaign, seed: 1, amount: Amount::Count(1) };
    TRIALS.with(|trials| study.fight(trials).map(drop)).unwrap();
}

/// As a plan's condition, a strategy's condition and a strategy's rank.
fn condition(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let with = |key: &str, document: &str, condition: &str| {
        let document = document.replace("TEXT", &toml::Value::from(condition).to_string());
        ridge().varied([&Assignment::parse("--set", &format!("army.1.{key}={{ params.limit = 2, {document} }}"))?])
    };
    let plan = |when: &str, then: &str, otherwise: &str| {
        let rules = format!("rule = [{{ when = TEXT, want = '{then}' }}, {{ want = '{otherwise}' }}]");
        with(&Plan::KIND.to_string(), &rules, when)
    };
    for strategy in ["rule = [{ when = TEXT, do = 'ride' }]", "rank = TEXT, rule = [{ do = 'runner' }]"] {
        accepted(with("strategy", strategy, &text)).inspect(|scenario| drop(Replay::fight(scenario, 1, 1)));
    }
    let Some(scenario) = accepted(plan(&text, "hold", "assault")) else { return };
    fight(&scenario);
    let events = |scenario: &Scenario| Replay::fight(scenario, 1, 1).events;
    assert!(events(&scenario) == events(&sound(plan(&text.to_ascii_uppercase(), "hold", "assault"))));
    match plan(&format!("not ({text})"), "assault", "hold") {
        Ok(opposite) => assert!(events(&scenario) == events(&opposite)),
        Err(problems) => assert!(problems.first_cause().contains("limit"), "{problems}"),
    }
}

/// Each line is a `KEY=VALUE`.
fn key(bytes: &[u8]) {
    let sets: Vec<String> = String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect();
    let Some(scenario) = accepted(ridge().with(&Layers { sets: sets.clone(), ..Layers::default() }).scenario()) else {
        return;
    };
    fight(&scenario);
    // Where the last is TOML as it stands, a strict reader knows what it says.
    if let Some(Ok(written)) = sets.last().map(|set| set.parse::<toml::Table>())
        && !written.contains_key("army")
    {
        assert_in_force(&written.into(), &scenario.to_toml());
    }
}

/// As `--vary`, `--target` and `--maximize`.
fn values(bytes: &[u8]) {
    let (text, draft) = (String::from_utf8_lossy(bytes).into_owned(), ridge());
    let scenario = sound(draft.varied([]));
    accepted(Goal::parse(&[], Some(&text), &scenario, &Context::default()));
    if let Some(goal) = accepted(Goal::parse(std::slice::from_ref(&text), None, &scenario, &Context::default())) {
        assert!(goal.targets().iter().all(|target| target.low < target.high));
    }
    let Some(Variation { key, values }) = accepted(Variation::parse(&text, &Context::default())) else { return };
    for choice in [&values[0], &values[values.len() / 2], &values[values.len() - 1]] {
        assert_eq!(choice.number, number_or_percent(&choice.label).filter(|number| number.is_finite()));
        assert_eq!(values.iter().filter(|other| other.label == choice.label).count(), 1);
        let Some(cell) = accepted(draft.varied([&choice.assignment])) else { continue };
        fight(&cell);
        // A table's row must name the number that was fought.
        if let (Some(_), Ok(written)) = (choice.number, format!("{key}={}", choice.label).parse::<toml::Table>()) {
            assert_in_force(&written.into(), &cell.to_toml());
        }
    }
}

/// A roster, and after the separator its history.
fn roster(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let (path, layers) = (folder.path().join("club.csv"), Layers::default());
    for (name, bytes) in
        ["club.csv", "club.history.csv"].into_iter().zip(bytes.splitn(2, |byte| *byte == FILE_SEPARATOR))
    {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let problems = |refusal| match refusal {
        RosterError::Input(problems) => problems,
        RosterError::Disk(problem) => panic!("{problem}"),
    };
    let open = || Book::lock(&path, &layers).map_err(problems);
    let men = |book: &Book| -> Vec<(String, String, Brigadier)> {
        book.roster.men.iter().map(|man| (man.army.clone(), man.name.clone(), man.brigadier)).collect()
    };
    // Whatever is written is read back as it was meant, and nothing is mistaken for an edit by hand.
    let enter = |book: Book, mut entry: HistoryEntry| {
        accepted(book.write(&mut entry).map_err(problems))?;
        let book = sound(open());
        assert_eq!(
            book.entries.last().map(|last| (last.number, last.lines.len())),
            Some((entry.number, entry.lines.len()))
        );
        assert!(book.new_edits().is_none());
        Some(book)
    };
    let Some(book) = accepted(open()) else { return };
    let before = men(&book);
    if accepted(Careers::check_size(&book)).is_some() {
        assert!(Careers::of(&book).men.iter().all(|man| man.gain().abs() < 20));
    }
    let posted = Layers { men: book.roster.men.clone(), ..Layers::default() };
    if let Some(scenario) = accepted(ridge().with(&posted).scenario()) {
        accepted(roll_call("club.csv", &posted.men, &[&scenario]));
        drop(Replay::fight(&scenario, 1, 1));
    }
    let play = || {
        let none = || TypedFaces::new("--die", &[]);
        let dice = RecruitDice { table_dice: TableDice::new(Some(1), &book), rating: none(), character: none() };
        let anyone = Recruit { rating: None, character: None, is_cut: false };
        let entry = accepted(dice.recruit(&book.roster, None, Some("=Zorn; \"the Bold\", Jr"), anyone, &book.rules))?;
        let book = enter(book, entry)?;
        assert_eq!(men(&book)[..before.len()], before);
        let named: Vec<String> = before.iter().take(3).map(|(army, name, _)| format!("{army}/{name}")).collect();
        // House rules may ask who won.
        let armies: Vec<String> = book.roster.armies().into_iter().take(2).map(str::to_owned).collect();
        let (winner, loser) = if book.rules.house().is_empty() { Default::default() } else { armies.split_at(1) };
        let account = BattleAccount { disobeyed: &named, routed: &named, winner, loser, ..BattleAccount::default() };
        let entry = accepted(account.record(&book, &mut TableDice::new(Some(1), &book)))?;
        let mut book = enter(book, entry)?;
        for _ in 0..2 {
            let entry = sound(book.undo(false));
            book = enter(book, entry)?;
        }
        assert_eq!(men(&book), before);
        let entry = accepted(book.undo(true))?;
        enter(book, entry)
    };
    play();
}
