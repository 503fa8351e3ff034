//! Reads `[rules]`: the switches, and the designer's own dice, characters and rows.

mod characters;
mod rows;
mod settings;

use std::sync::Arc;

use characters::{character, characters};
use rows::{RowReader, dice};
use settings::{HOUSE, Then};

use super::switches::{FACES, MOST_FACES};
use super::{Character, Conduct, RowList, Rules, Switches, Withdraw};
use crate::dice::Pool;
use crate::formula::{Names, Scope, named_numbers};
use crate::source::{Kind, Node, Problems, Setting, Stored, last_stated};

impl Rules {
    pub const SETTINGS: &[Setting] =
        &Setting::joined::<{ Switches::SETTINGS.len() + HOUSE.len() }>(Switches::SETTINGS, HOUSE);

    /// Reads a checked `[rules]` table. Without `names`, any name of a brigade, sector or place is taken on trust.
    ///
    /// Whatever has a problem is left out, so that the rest of the file can be checked too.
    pub fn read(table: &Node, names: Option<Names<'_>>, problems: &mut Problems) -> Option<Self> {
        let mut switches = Switches::load(table)?;
        let faces = Kind::Whole(2, MOST_FACES.into());
        problems.narrow(table, "die", faces, || format!("{}, or write other dice as dice = \"2d6\"", faces.describe()));
        let own_dice = table.stated("dice").map(|node| problems.note(dice(node)));
        let dice = own_dice.clone().flatten().unwrap_or_else(|| Pool::die(switches.die));
        if table.get("result").is_none() && table.is_sound(&["dice"]) && !matches!(own_dice, Some(None)) {
            check_automatic_faces(&switches, &dice, table, problems);
        }
        cut_rating_table(&mut switches, table, problems);
        let characters = characters(&switches, table, problems);
        let mut known = |node: &Node| problems.note(character(node, &characters)).is_some();
        let listed = table.stated("character_table").map_or(&[][..], Node::items);
        if table.is_sound(&["characters"]) && listed.iter().filter(|node| !known(node)).count() > 0 {
            switches.character_table = characters.iter().collect();
        }
        switches.character_table.retain(|listed| characters.check(*listed).is_ok());

        let (withdraw, params) = (withdraw(table, problems), named_numbers(table, problems));
        let usable_params = table.is_sound(&["params"]).then_some(&params[..]);
        let vocabulary = characters.vocabulary(Scope::BeforeTheRoll, withdraw, names, usable_params);
        let mut reader = RowReader { vocabulary, characters: &characters, problems };
        let runner_lost = table.stated("runner_lost").and_then(|node| reader.chance(node));
        let adjustments = reader.rows(table, RowList::Adjust, RowReader::adjustment).unwrap_or_default();
        let results = reader.results(table);
        let careers = reader.rows(table, RowList::Career, |reader, row| reader.career(row, &dice));
        let names = Arc::new(reader.vocabulary.name_lists());

        // The designer's named numbers may hide facts, so the author's rows are read without them.
        reader.vocabulary = characters.vocabulary(Scope::Result, withdraw, None, Some(&[]));
        let rules = Self {
            results: results.unwrap_or_else(|| reader.authors_results(table, &switches, &dice)),
            careers: careers.unwrap_or_else(|| reader.authors_careers(table, &switches, &dice)),
            house: house(table),
            switches,
            dice,
            adjustments,
            runner_lost,
            names,
            characters,
            params,
            withdraw,
        };
        if problems.is_empty() {
            problems.note(rules.refuse_endless_rolls(0, table));
        }
        Some(rules)
    }
}

/// Whether the fourth order is on. If it is off, no character or result may use it.
fn withdraw(table: &Node, problems: &mut Problems) -> Withdraw {
    // A refused value counts as on, so that the order's uses are not reported as well.
    let withdraw = Withdraw { is_on: table.read("withdraw") == Some(true) || !table.is_sound(&["withdraw"]) };
    for character in table.get("characters").map_or(&[][..], Node::entries) {
        withdraw.check_key::<Conduct>(&character.node, "wants", problems);
    }
    table.list("result").iter().for_each(|row| withdraw.check_key::<Then>(row, "then", problems));
    withdraw
}

fn check_automatic_faces(switches: &Switches, dice: &Pool, table: &Node, problems: &mut Problems) {
    let Switches { auto_obey, auto_fail, coward_assault, .. } = *switches;
    let totals = dice.naturals().len();
    let (those_dice, have) = match table.stated("dice") {
        None => (format!("a die of {totals} faces"), format!("the die has {totals} faces")),
        Some(_) => (format!("the {totals} totals of {dice}"), format!("{dice} has {totals} totals")),
    };
    if table.is_sound(&["die"]) {
        for (key, taken) in [("auto_obey", auto_fail), ("auto_fail", auto_obey), ("coward_assault", 0)] {
            let most = totals.saturating_sub(taken.into()).min(MOST_FACES.into());
            problems.narrow(table, key, FACES, || Kind::Whole(0, most as i64).describe());
        }
    }
    let keys = ["auto_obey", "auto_fail", "die", "dice"];
    if usize::from(auto_obey + auto_fail) > totals && table.is_sound(&keys) {
        let cause = format!("`auto_obey` ({auto_obey}) and `auto_fail` ({auto_fail}) overlap on {those_dice}");
        problems.add(last_stated(table, &keys), cause, format!("make them add up to {totals} or less"));
    }
    let keys = ["coward_assault", "die", "dice"];
    if usize::from(coward_assault) > totals && table.is_sound(&keys) {
        let cause = format!("`coward_assault` is {coward_assault}, and {have}");
        problems.add(last_stated(table, &keys), cause, format!("use {totals} or less"));
    }
}

/// If `max_rating` was lowered, the default table is cut to it. A stated one must fit.
fn cut_rating_table(switches: &mut Switches, table: &Node, problems: &mut Problems) {
    let (highest, max_rating) = (switches.rating_table.iter().copied().max().unwrap_or(1), switches.max_rating);
    if table.is_sound(&["max_rating"]) {
        problems.narrow(table, "rating_table", Rules::RATING, || Kind::Whole(1, max_rating.into()).describe());
    }
    if highest > max_rating && table.stated("rating_table").is_some() && table.is_sound(&["max_rating"]) {
        let cause = format!("`rating_table` gives a rating of {highest}, and `max_rating` is {max_rating}");
        problems.add(last_stated(table, &["rating_table", "max_rating"]), cause, "lower the one, or raise the other");
    }
    switches.rating_table.iter_mut().for_each(|rating| *rating = max_rating.min(*rating));
}

/// The keys other than switches that were written. Numbers and names are put in the forms that we print.
fn house(table: &Node) -> toml::Table {
    fn tidied(key: &str, value: toml::Value) -> toml::Value {
        use toml::Value::{Array, Float, Integer, String, Table};
        match (key, value) {
            ("add" | "runner_lost", String(text)) => {
                let number = text.parse().ok().filter(|number: &f64| number.is_finite()).map(Float);
                text.parse().ok().map(Integer).or(number).unwrap_or(String(text))
            }
            ("params", Table(all)) => Table(all.into_iter().map(|(name, it)| (name, tidied("number", it))).collect()),
            ("number", Float(whole)) if whole.fract() == 0.0 => Integer(whole as i64),
            ("characters", Table(all)) => {
                Table(all.into_iter().map(|(name, it)| (Character::named(&name).to_string(), it)).collect())
            }
            ("adjust", Array(rows)) => Array(rows.into_iter().map(|row| tidied("row", row)).collect()),
            ("row", Table(row)) => Table(row.into_iter().map(|(key, it)| (key.clone(), tidied(&key, it))).collect()),
            (_, value) => value,
        }
    }
    let written =
        |setting: &Setting| Some((setting.key.to_owned(), tidied(setting.key, table.stated(setting.key)?.to_toml()?)));
    // `withdraw = false` is the author's own game.
    HOUSE.iter().filter_map(written).filter(|(_, value)| value.as_bool() != Some(false)).collect()
}
