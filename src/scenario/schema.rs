//! The one list of settings. Validation, typed changes and `list` all read it.

use super::{Chooses, CincOption, MOST_THINKING, Model, Schedule, unit_type};
use crate::doctrine::{Doctrine, Plan, Strategy};
use crate::formula::PARAMS;
use crate::rules::{Character, Order, Rules};
use crate::source::{Kind, Setting, Word};

pub const MOST_SECTORS: usize = 32;
pub const MOST_BANDS: i64 = 64;
pub const MOST_PLACES: usize = 64;
const MOST_GROUND: usize = 256;
const MOST_VICTORIES: usize = 64;
pub const MOST_TURNS: u8 = 200;
pub const MOST_BRIGADES: usize = 64;
/// The limit for one army.
pub const MOST_UNITS: usize = 1024;

pub(super) const BAND: Kind = Kind::Whole(0, MOST_BANDS - 1);

const PLACE: &[Setting] = &[
    Setting::required("name", Kind::NAME, "The place's name."),
    Setting::required("sector", Kind::NAME, "The sector that it lies in."),
    Setting::required("band", BAND, "The band that it lies in."),
    Setting::with("cover", Kind::Flag, "false", "Whether it covers the units on it."),
    Setting::with("points", Kind::Whole(0, 10_000), "0", "What holding it is worth at the end, or leaving by it."),
    Setting::optional("held_by", Kind::NAME, "nobody", "The army that holds it at the start."),
    Setting::optional("exit", Kind::NAME, "no exit", "The army whose units leave here, if it is their objective."),
];

const GROUND: &[Setting] = &[
    Setting::required("name", Kind::NAME, "The ground's name."),
    Setting::optional(
        "sectors",
        Kind::OneOrMore { of: &Kind::NAME, most: MOST_SECTORS },
        "all",
        "The sectors that it lies in.",
    ),
    Setting::optional(
        "bands",
        Kind::OneOrMore { of: &BAND, most: MOST_BANDS as usize },
        "all",
        "Each band that it lies on.",
    ),
    Setting::with("cost", Kind::Whole(1, 20), "1", "Bands of movement that it costs to enter."),
    Setting::with("impassable", Kind::Flag, "false", "Whether nobody can enter it."),
    Setting::with("cover", Kind::Flag, "false", "Whether it covers the units on it."),
    Setting::optional("room", Kind::Whole(1, MOST_UNITS as i64), "no limit", "The most units on one of its spots."),
];

const VICTORY: &[Setting] = &[
    Setting::required("name", Kind::NAME, "What reports call this way to win."),
    Setting::required("when", Kind::Verbatim, "Its condition, as the winner sees things."),
    Setting::required("winner", Kind::NAME, "The army that then wins."),
];

const FIELD: &[Setting] = &[
    Setting::with(
        "sectors",
        Kind::List { of: &Kind::NAME, least: 1, most: MOST_SECTORS },
        "[west, center, east]",
        "The sectors' names, in a row.",
    ),
    Setting::with("depth", Kind::Whole(2, MOST_BANDS), "11", "Bands from baseline to baseline, counting both."),
    Setting::with("sector_width", Kind::Whole(1, 64), "3", "Bands of movement that it costs to enter the next sector."),
    Setting::optional(
        "place",
        Kind::List { of: &Kind::Table(PLACE), least: 0, most: MOST_PLACES },
        "none",
        "Named places.",
    ),
    Setting::optional(
        "ground",
        Kind::List { of: &Kind::Table(GROUND), least: 0, most: MOST_GROUND },
        "an open field",
        "Rivers, bridges, woods and the like. Where two overlap, the later counts.",
    ),
];

const CINC: &[Setting] = &[
    Setting::optional("name", Kind::NAME, "\"the CinC\"", "His name."),
    Setting::optional("sector", Kind::NAME, "the middle one", "The sector that he starts in."),
    Setting::optional("band", BAND, "his baseline", "The band that he starts in."),
    Setting::with("speed", Kind::Whole(1, 255), "3", "Bands that he rides in a turn."),
    Setting::optional("runner_speed", Kind::Whole(1, 255), "his own `speed`", "Bands that his runners ride in a turn."),
    Setting::optional("aides", Kind::Whole(0, 255), "no limit", "The most runners that he can have out at once."),
    Setting::optional("troops", Kind::NAME, "none", "The brigade that he leads himself, and cannot leave."),
    Setting::with(
        "thinking",
        Kind::Whole(0, MOST_THINKING as i64),
        "0",
        "The most battles that he imagines in a turn. With 0 he follows his plan and strategy.",
    ),
    Setting::with(
        "chooses",
        Kind::Word(Chooses::WORDS),
        "both",
        "What he chooses when he thinks. His scripts do the rest.",
    ),
    Setting::optional("forgoes", Kind::Word(CincOption::WORDS), "nothing", "What he never does, or never orders."),
];

const UNIT: &[Setting] = &[
    Setting::required("type", Kind::NAME, "The unit's type."),
    Setting::with("count", Kind::Whole(1, MOST_UNITS as i64), "1", "How many such units there are."),
    Setting::optional("name", Kind::NAME, "its type and number", "The unit's name."),
    Setting::optional("elite", Rules::RATING, "not elite", "Its own rating, for when its brigadier disobeys."),
];

const BRIGADE: &[Setting] = &[
    Setting::optional("name", Kind::NAME, "its number", "The brigade's name."),
    Setting::optional("brigadier", Kind::NAME, "made up", "Its brigadier's name."),
    Setting::optional("rating", Rules::RATING, "rolled", "His rating; higher is better."),
    Setting::optional("character", Character::KIND, "rolled", "What he does when he is willful."),
    Setting::optional("cut_to_cap", Kind::Flag, "false", "A rating above his cap is cut to it, as through `*`."),
    Setting::with("modifier", Rules::MODIFIER, "0", "Added to his runners' rolls. Plus is harder."),
    Setting::optional("sector", Kind::NAME, "dealt from the center out", "The sector that it starts in."),
    Setting::optional("band", BAND, "two from its baseline", "The band that it starts in."),
    Setting::with("order", Kind::Word(Order::WORDS), "oppose", "Its opening order."),
    Setting::optional(
        "arrives",
        Kind::Whole(1, MOST_TURNS as i64),
        "it starts there",
        "The turn at whose start it comes on.",
    ),
    Setting::optional(
        "arrives_on",
        Kind::Whole(1, Schedule::DIE as i64),
        "no roll",
        "From that turn, it comes on when a d6 shows this or more.",
    ),
    Setting::optional("objective", Kind::NAME, "the nearest enemy", "The place for which its units head."),
    Setting::required(
        "units",
        Kind::List { of: &Kind::Shorthand(UNIT), least: 1, most: MOST_UNITS },
        "Its units, as in [\"infantry\", \"artillery\"].",
    ),
];

const ARMY: &[Setting] = &[
    Setting::required("name", Kind::NAME, "The army's name."),
    Setting::with("modifier", Rules::MODIFIER, "0", "Added to all its runners' rolls. Plus is harder."),
    Setting::with("plan", Kind::Document(Plan::SETTINGS), "adaptive", "Which orders the CinC wants."),
    Setting::optional("plan_params", PARAMS, "the plan's own", "Values for the plan's named numbers."),
    Setting::with("strategy", Kind::Document(Strategy::SETTINGS), Strategy::DEFAULT, "How he delivers them."),
    Setting::optional("strategy_params", PARAMS, "the strategy's own", "Values for the strategy's named numbers."),
    Setting::section("cinc", CINC, "The commander-in-chief."),
    Setting::required(
        "brigade",
        Kind::List { of: &Kind::Table(BRIGADE), least: 1, most: MOST_BRIGADES },
        "Its brigades, each an [[army.brigade]].",
    ),
];

pub const NAME: Setting = Setting::optional("name", Kind::NAME, "the file's name", "What reports call it.");
pub const ABOUT: Setting = Setting::optional("about", Kind::PROSE, "nothing", "A few words on it, and any credit.");
pub const RULES: Setting = Setting::section("rules", Rules::SETTINGS, "The command rules.");
pub const BATTLE: Setting = Setting::section("battle", Model::SETTINGS, "The battle model.");
pub const TYPES: Setting =
    Setting::with("types", Kind::Named { of: &Kind::Table(unit_type::SETTINGS), most: 64 }, "{}", "Unit types.");

pub const RULE_FILE: &[Setting] = &[Setting::FORMAT, NAME, ABOUT, RULES, BATTLE, TYPES];

pub const SCENARIO: &[Setting] = &[
    Setting::FORMAT,
    NAME,
    ABOUT,
    Setting::with("turns", Kind::Whole(1, MOST_TURNS as i64), "12", "The last turn."),
    RULES,
    BATTLE,
    TYPES,
    Setting::section("field", FIELD, "The ground."),
    Setting::required(
        "army",
        Kind::List { of: &Kind::Table(ARMY), least: 2, most: 2 },
        "The two armies, each an [[army]].",
    ),
    Setting::optional(
        "victory",
        Kind::List { of: &Kind::Table(VICTORY), least: 0, most: MOST_VICTORIES },
        "none",
        "After each turn, the first row that holds ends the battle.",
    ),
];

/// Every setting that holds a value, with its full key. `*` stands for a name or a position.
pub fn all_settings() -> Vec<(String, Setting)> {
    fn walk(prefix: &str, settings: &[Setting], found: &mut Vec<(String, Setting)>) {
        for setting in settings {
            let key = format!("{prefix}{}", setting.key);
            match setting.kind {
                Kind::Table(inner) => walk(&format!("{key}."), inner, found),
                Kind::List { of: Kind::Table(inner) | Kind::Shorthand(inner), .. }
                | Kind::Named { of: Kind::Table(inner), .. } => walk(&format!("{key}.*."), inner, found),
                Kind::Named { of, .. } => found.push((format!("{key}.NAME"), Setting { kind: *of, ..*setting })),
                _ => found.push((key, *setting)),
            }
        }
    }
    let mut found = Vec::new();
    walk("", SCENARIO, &mut found);
    found
}
