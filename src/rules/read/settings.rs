//! The keys of a designer's own rules, and their limits.

use crate::formula::PARAMS;
use crate::rules::{Character, Conduct, Fate, Rules};
use crate::source::{Kind, Setting, Word, words};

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
        Withdraw = "withdraw",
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

pub const HOUSE: &[Setting] = &[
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
    Setting::optional("withdraw", Kind::Flag, "false", "Whether there is a fourth order, Withdraw, which is ours."),
];
