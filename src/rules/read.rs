//! Reads `[rules]`: the switches, and the designer's own dice, characters and rows.

use std::sync::Arc;

use super::switches::{FACES, MOST_FACES};
use super::{
    Career, Character, Characters, Conduct, Fate, Response, Row, RowList, Rules, Switches, Temper, Written,
    authors_page,
};
use crate::dice::Pool;
use crate::formula::{Condition, Formula, Names, PARAMS, Scope, Vocabulary, named_numbers};
use crate::source::{Kind, Node, Problem, Problems, Setting, Stored, Value, Word, fold, last_stated, words};

const MOST_ROWS: usize = 64;
const MOST_CAREER_ROWS: usize = 16;
const MOST_CHARACTERS: usize = 16;

words! {
    pub enum Then {
        Obeys = "obeys",
        Delays = "delays",
        Willful = "willful",
        Ignores = "ignores",
        Assault = "assault",
        Oppose = "oppose",
        Hold = "hold",
        Retreat = "retreat",
        Reroll = "reroll",
    }
}

const NAME: Setting = Setting::optional("name", Kind::NAME, "its number", "What reports and changes call this row.");
const WHEN: Setting = Setting::optional("when", Kind::Verbatim, "always", "The condition for this row.");

const ADJUST: &[Setting] =
    &[NAME, WHEN, Setting::required("add", Kind::Formula, "What it adds to the roll, rounded down. Plus is harder.")];

const RESULT: &[Setting] = &[
    NAME,
    WHEN,
    Setting::required("then", Kind::Word(Then::WORDS), "What the brigadier then does."),
    Setting::optional("turns", Kind::Whole(1, 20), "1", "How many turns he delays."),
];

const CHARACTER: &[Setting] = &[
    Setting::optional(
        "wants",
        Kind::OneOrMore { of: &Kind::Word(Conduct::WORDS), most: 100 },
        "as the author has it",
        "What he does when he is willful. From a list, one is drawn each time.",
    ),
    Setting::optional("max_rating", Rules::RATING, "that of the rules", "The highest rating of such a man."),
    Setting::optional("about", Kind::PROSE, "nothing", "A few words on him, for the reference sheet."),
];

const CAREER: &[Setting] = &[
    NAME,
    Setting::optional("when", Kind::Verbatim, "every battle", "What earns it."),
    Setting::optional("dice", Kind::NAME, "those of the rules", "The dice of its roll."),
    Setting::optional("passes", Kind::Verbatim, "there is no roll", "The condition on its roll."),
    Setting::required("then", Kind::Word(Fate::WORDS), "What then happens to the brigadier."),
    Setting::optional("character", Character::KIND, "none", "The character that he becomes."),
];

const HOUSE: &[Setting] = &[
    Setting::optional("dice", Kind::NAME, "one `die`", "The dice in place of `die`, as in 2d6, d10+1 or 3d6kh2."),
    Setting::optional("runner_lost", Kind::Formula, "0", "The chance that a runner never arrives."),
    Setting::optional("params", PARAMS, "none", "Named numbers, which any formula may use."),
    Setting::optional(
        "characters",
        Kind::Named { of: &Kind::Table(CHARACTER), most: MOST_CHARACTERS },
        "the author's four",
        "New characters, and changes to the author's.",
    ),
    Setting::optional(
        "adjust",
        Kind::List { of: &Kind::Table(ADJUST), least: 0, most: MOST_ROWS },
        "none",
        "Every row that holds adds to the roll for an order.",
    ),
    Setting::optional(
        "result",
        Kind::List { of: &Kind::Table(RESULT), least: 1, most: MOST_ROWS },
        "the author's",
        "The first row that holds decides the roll for an order.",
    ),
    Setting::optional(
        "career",
        Kind::List { of: &Kind::Table(CAREER), least: 0, most: MOST_CAREER_ROWS },
        "the author's",
        "Every row is tried, in order, after each battle.",
    ),
];

impl Rules {
    pub const SETTINGS: &[Setting] =
        &Setting::joined::<{ Switches::SETTINGS.len() + HOUSE.len() }>(Switches::SETTINGS, HOUSE);

    /// Reads a checked `[rules]` table. Without `names`, any name of a brigade, sector or place is taken on trust.
    ///
    /// Whatever has a problem is left out, so that the rest of the file can be checked too.
    pub fn read(table: &Node, names: Option<Names<'_>>, problems: &mut Problems) -> Option<Self> {
        let mut switches = Switches::load(table)?;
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

        let params = named_numbers(table, problems);
        let usable_params = table.is_sound(&["params"]).then_some(&params[..]);
        let vocabulary = characters.vocabulary(Scope::BeforeTheRoll, names, usable_params);
        let mut reader = RowReader { vocabulary, characters: &characters, problems };
        let runner_lost = table.stated("runner_lost").and_then(|node| reader.chance(node));
        let adjustments = reader.rows(table, RowList::Adjust, RowReader::adjustment).unwrap_or_default();
        let results = reader.results(table);
        let careers = reader.rows(table, RowList::Career, |reader, row| reader.career(row, &dice));
        let names = Arc::new(reader.vocabulary.name_lists());

        // The designer's named numbers may hide facts, so the author's rows are read without them.
        reader.vocabulary = characters.vocabulary(Scope::Result, None, Some(&[]));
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
        };
        if problems.is_empty() {
            problems.note(rules.refuse_endless_rolls(0, table));
        }
        Some(rules)
    }
}

fn dice(node: &Node) -> Result<Pool, Problem> {
    Pool::parse(node.text().unwrap_or_default()).map_err(|problem| problem.at(&node.origin))
}

fn character(node: &Node, characters: &Characters) -> Result<Character, Problem> {
    let character = Character::named(node.text().unwrap_or_default());
    characters.check(character).map(|()| character).map_err(|problem| problem.at(&node.origin))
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

fn characters(switches: &Switches, table: &Node, problems: &mut Problems) -> Characters {
    let mut tempers = authors_page::characters(switches);
    for entry in table.get("characters").map_or(&[][..], Node::entries) {
        let character = Character::named(&entry.written);
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '-';
        if !character.is_short_enough() {
            let cause = format!("this name is over the limit of {} letters", Character::LONGEST_NAME);
            problems.add(&entry.origin, cause, "shorten it, and say the rest in `about`");
        } else if !character.word().starts_with(char::is_alphabetic) || !character.word().chars().all(is_word) {
            let cause = format!("`{}` cannot be the name of a character", entry.written);
            problems.add(&entry.origin, cause, "start with a letter, and use only letters, digits, spaces and hyphens");
        }
        let authors = tempers.extract_if(.., |temper| temper.character == character).next();
        let wants = entry.node.read("wants").or_else(|| Some(authors.as_ref()?.wants.clone()));
        if wants.is_none() && entry.node.is_sound(&["wants"]) {
            let fix = "add `wants`: assault, oppose, hold or retreat, or a list of them";
            problems.add(&entry.origin, format!("the new character `{character}` has no `wants`"), fix);
        }
        let (cap, cap_key) = (switches.max_rating, "max_rating".to_owned());
        let wants = wants.unwrap_or_else(|| vec![Conduct::Hold]);
        let mut temper = Temper { character, wants, cap, cap_key, about: entry.node.read("about") };
        match (entry.node.read("max_rating"), authors) {
            (Some(own), _) => temper.lower_cap(own, &format!("characters.{character}.max_rating")),
            (None, Some(authors)) => temper.lower_cap(authors.cap, &authors.cap_key),
            (None, None) => {}
        }
        tempers.push(temper);
    }
    Characters::new(tempers)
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
    HOUSE.iter().filter_map(written).collect()
}

struct RowReader<'a> {
    vocabulary: Vocabulary<'a>,
    characters: &'a Characters,
    problems: &'a mut Problems,
}

impl RowReader<'_> {
    fn condition(&mut self, node: &Node, scope: Scope) -> Option<Written<Condition>> {
        self.vocabulary.scope = scope;
        Some(Written { meaning: self.problems.note(self.vocabulary.condition(node))?, text: node.text()?.to_owned() })
    }

    fn formula(&mut self, node: &Node) -> Option<Written<Formula>> {
        self.vocabulary.scope = Scope::BeforeTheRoll;
        Some(Written { meaning: self.problems.note(self.vocabulary.formula(node))?, text: node.text()?.to_owned() })
    }

    /// A formula is kept within 0 to 1, but a plain number outside that is a mistake.
    fn chance(&mut self, node: &Node) -> Option<Written<Formula>> {
        let chance = self.formula(node)?;
        if crate::source::number_or_percent(&chance.text).is_some_and(|share| !(0.0..=1.0).contains(&share)) {
            let cause = format!("`runner_lost` is a share from 0 to 1, and cannot be {}", chance.text);
            self.problems.add(&node.origin, cause, "write one in ten as 0.1, or as \"10%\"");
        }
        Some(chance).filter(|chance| !matches!(chance.meaning, Formula::Constant(..=0.0)))
    }

    /// The designer's own rows, if he gave that list.
    fn rows<T>(
        &mut self,
        table: &Node,
        list: RowList,
        then: impl Fn(&mut Self, &Node) -> Option<T>,
    ) -> Option<Arc<[Row<T>]>> {
        let scope = match list {
            RowList::Adjust => Scope::BeforeTheRoll,
            RowList::Result => Scope::Result,
            RowList::Career => Scope::Career,
        };
        let (mut rows, mut names) = (Vec::new(), Vec::new());
        for (node, number) in table.stated(list.word())?.items().iter().zip(1..) {
            let name = node.read::<String>("name");
            if let Some(name) = &name {
                if names.contains(&fold(name)) {
                    let cause = format!("two rows of `{list}` are called `{name}`");
                    self.problems.add(node.origin_of("name"), cause, "rename one of them");
                }
                names.push(fold(name));
            }
            let when = node.stated("when").map(|when| self.condition(when, scope));
            if let (Some(then), false) = (then(self, node), matches!(when, Some(None))) {
                rows.push(Row { number, name, when: when.flatten(), then });
            }
        }
        Some(rows.into())
    }

    fn adjustment(&mut self, row: &Node) -> Option<Written<Formula>> {
        self.formula(row.stated("add")?)
    }

    fn results(&mut self, table: &Node) -> Option<Arc<[Row<Response>]>> {
        let rows = self.rows(table, RowList::Result, Self::response)?;
        let (last, others) = table.list("result").split_last()?;
        if let Some(when) = last.stated("when") {
            let fix = "end with a row that has a `then` and no `when`";
            self.problems.add(&when.origin, "the results do not say what happens when no row holds", fix);
        } else if let Some(early) = others.iter().find(|row| !row.is_refused() && row.get("when").is_none()) {
            let cause = "this row has no `when`, so the rows after it can never apply";
            self.problems.add(&early.origin, cause, "move it to the end, or give it a `when`");
        }
        Some(rows)
    }

    fn response(&mut self, row: &Node) -> Option<Response> {
        let then = row.read("then")?;
        if let Some(turns) = row.stated("turns").filter(|turns| then != Then::Delays && !turns.is_wildcard()) {
            let cause = format!("`turns` says how long he delays, and this row says `{then}`");
            self.problems.add(&turns.origin, cause, "remove it, or write then = \"delays\"");
        }
        Some(match then {
            Then::Obeys => Response::Obeys,
            Then::Delays => Response::Delays(row.read("turns").unwrap_or(1)),
            Then::Willful => Response::Willful,
            Then::Ignores => Response::Ignores,
            Then::Assault => Response::Does(Conduct::Assault),
            Then::Oppose => Response::Does(Conduct::Oppose),
            Then::Hold => Response::Does(Conduct::Hold),
            Then::Retreat => Response::Does(Conduct::Retreat),
            Then::Reroll => Response::Reroll,
        })
    }

    fn career(&mut self, row: &Node, usual_dice: &Pool) -> Option<Career> {
        let own_dice = row.stated("dice").map(|node| self.problems.note(dice(node)));
        let passes = row.stated("passes").map(|node| self.condition(node, Scope::CareerRoll));
        if let Some(dice) = row.stated("dice").filter(|dice| row.get("passes").is_none() && !dice.is_wildcard()) {
            let fix = "add one, as in passes = \"natural >= 5\", or remove `dice`";
            self.problems.add(&dice.origin, "this row has dice, but no `passes` to say what they must show", fix);
        }
        let fate = row.read("then")?;
        let becomes = match (fate, row.stated("character")) {
            (Fate::Becomes, Some(node)) => Some(self.problems.note(character(node, self.characters))?),
            (Fate::Becomes, None) if row.is_sound(&["character"]) => {
                let cause = "this row does not say which character he becomes";
                self.problems.add(row.origin_of("then"), cause, "add one, as in character = \"cautious\"");
                return None;
            }
            (_, Some(node)) if !node.is_wildcard() => {
                let fix = "write then = \"becomes\", or ask for his character in `when`";
                self.problems.add(&node.origin, format!("a row that says `{fate}` gives him no new `character`"), fix);
                None
            }
            _ => None,
        };
        let dice = own_dice.unwrap_or_else(|| Some(usual_dice.clone()))?;
        Some(Career { fate, becomes, dice, passes: passes.map_or(Some(None), |passes| passes.map(Some))? })
    }

    /// One of our own conditions.
    fn ours(&mut self, text: &str, scope: Scope, table: &Node) -> Option<Written<Condition>> {
        self.condition(&Node::new(Value::Text(text.to_owned()), &table.origin), scope)
    }

    fn authors_results(&mut self, table: &Node, switches: &Switches, dice: &Pool) -> Arc<[Row<Response>]> {
        let row = |((name, when, then), number): ((&str, Option<String>, Response), usize)| {
            let when = when.and_then(|when| self.ours(&when, Scope::Result, table));
            Row { number, name: Some(name.to_owned()), when, then }
        };
        authors_page::results(switches, dice).into_iter().zip(1..).map(row).collect()
    }

    fn authors_careers(&mut self, table: &Node, switches: &Switches, dice: &Pool) -> Arc<[Row<Career>]> {
        let row = |((name, when, passes, fate), number): ((&str, &str, &str, Fate), usize)| {
            let passes = self.ours(passes, Scope::CareerRoll, table);
            let then = Career { fate, becomes: None, dice: dice.clone(), passes };
            Row { number, name: Some(name.to_owned()), when: self.ours(when, Scope::Career, table), then }
        };
        authors_page::careers(switches).into_iter().zip(1..).map(row).collect()
    }
}
