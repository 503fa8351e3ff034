//! A scenario's forms, made from the one list of settings. Each control is named by its key for `--set`.

use maud::{Markup, html};
use toml::Value;

use crate::doctrine::{BuiltIn, Doctrine};
use crate::report::capitalized;
use crate::rules::{Order, Rules};
use crate::scenario::{Army, Scenario, all_settings};
use crate::source::{Kind, Setting, Word, bare};

/// The rulings that designers reach for first. They get sliders, and the rest are folded away.
const THRESHOLDS: [&str; 6] = ["modifier", "tie", "die", "auto_obey", "auto_fail", "runner_extra_turns"];

/// A designer's rows and characters are edited as text.
const TABLES: [&str; 5] = ["params", "characters", "adjust", "result", "career"];

struct FormBuilder<'a> {
    settings: Vec<(String, Setting)>,
    rules: &'a Rules,
}

pub fn of(scenario: &Scenario) -> Markup {
    let (form, whole) = (FormBuilder { settings: all_settings(), rules: &scenario.rules }, scenario.to_toml());
    let is_threshold = |key: &str| THRESHOLDS.contains(&key);
    let idle = scenario.rules.idle_switches();
    let has_control = |key: &str| !TABLES.contains(&key) && idle.iter().all(|idle| idle.key != key);
    html! {
        details open {
            summary { "The roll" }
            @for key in THRESHOLDS { (form.fields("rules.", "rules.", &whole["rules"], |other| other == key && has_control(key))) }
            @for (name, value) in &scenario.rules.params {
                label.field {
                    span { (name) }
                    input name=(format!("rules.params.{name}")) type="number" step="any" value=(value) data-written=(value);
                }
            }
        }
        details { summary { "Other rulings" } (form.fields("rules.", "rules.", &whole["rules"], |key| !is_threshold(key) && has_control(key))) }
        @for (side, army) in scenario.armies.iter() {
            details { summary { (army.name) } (form.army(side as usize + 1, army, &whole["army"][side as usize])) }
        }
        details {
            summary { "The battle model" }
            (form.fields("", "", &whole, |key| key == "turns"))
            (form.fields("field.", "field.", &whole["field"], |key| key == "sector_width"))
            (form.fields("battle.", "battle.", &whole["battle"], |key| key != "engage_range" || scenario.has_objectives()))
        }
        details {
            summary { "Unit types" }
            @for kind in &scenario.types {
                fieldset {
                    legend { (kind.name) }
                    @let key = format!("types.{}.", Value::from(kind.name.as_str()));
                    (form.fields("types.*.", &key, &kind.to_toml(), |key| key != "based_on"))
                }
            }
        }
    }
}

impl FormBuilder<'_> {
    /// A control for each `wanted` setting directly under `pattern`, with its value from `table` and its key under `prefix`.
    fn fields(&self, pattern: &str, prefix: &str, table: &Value, wanted: impl Fn(&str) -> bool) -> Markup {
        let settings = self
            .settings
            .iter()
            .filter(|(key, setting)| key.strip_prefix(pattern) == Some(setting.key) && wanted(setting.key));
        html! { @for (_, setting) in settings { (field(&format!("{prefix}{}", setting.key), setting, table.get(setting.key), self.rules)) } }
    }

    fn army(&self, number: usize, army: &Army, table: &Value) -> Markup {
        let prefix = format!("army.{number}.");
        html! {
            (doctrine(&prefix, &army.plan))
            (doctrine(&prefix, &army.strategy))
            (self.fields("army.*.cinc.", &format!("{prefix}cinc."), &table["cinc"], |key| key == "speed"))
            (self.fields("army.*.", &prefix, table, |key| key == "modifier"))
            @for (index, man) in army.brigadiers() {
                fieldset {
                    legend { (man.name) ", " (army.brigades[index].name) }
                    @let is_stated = |key: &str| ["arrives", "arrives_on"].contains(&key) && table["brigade"][index].get(key).is_some();
                    @let wanted = |key: &str| ["rating", "character", "modifier", "order"].contains(&key) || is_stated(key);
                    (self.fields("army.*.brigade.*.", &format!("{prefix}brigade.{}.", address(&army.brigades[index].name, index)), &table["brigade"][index], wanted))
                }
            }
        }
    }
}

/// How a setting's key names a brigade. Its name is used, so that a change stays with the brigade when the text is
/// reordered. A default name such as `Brigade 2` is not in the text, so then its position is used.
fn address(name: &str, index: usize) -> String {
    let is_bare =
        name.starts_with(char::is_alphabetic) && name.chars().all(|letter| letter.is_alphanumeric() || letter == ' ');
    match name.strip_prefix("Brigade ").is_some_and(|number| number.parse::<u8>().is_ok()) {
        true => (index + 1).to_string(),
        false if is_bare => name.to_owned(),
        false => Value::from(name).to_string(),
    }
}

/// The choice of a plan or a strategy, and the named numbers of the army's own.
fn doctrine<D: Doctrine>(prefix: &str, own: &D) -> Markup {
    let (key, is_own) = (format!("{prefix}{}", D::KIND), |file: &&BuiltIn| own.document().has_rules_of(file));
    html! {
        label.field {
            span { (capitalized(&D::KIND.to_string())) }
            select name=(key) data-written="" {
                option value="" { (own.name()) }
                @for file in D::BUILT_IN.iter().filter(|file| !is_own(file)) { option { (file.name) } }
            }
        }
        @for (name, value) in own.document().params() {
            label.field.param data-of=(key) {
                span { (name) }
                input name=(format!("{key}_params.{name}")) type="number" step="any" value=(value) data-written=(value);
                @if let Some(remark) = own.document().remark_on(name) { small { (capitalized(remark)) } }
            }
        }
    }
}

fn field(key: &str, setting: &Setting, value: Option<&Value>, rules: &Rules) -> Markup {
    // A flag that is left out is off.
    let value = value.or(matches!(setting.kind, Kind::Flag).then_some(&Value::Boolean(false)));
    let written = value.map(bare).unwrap_or_default();
    let choice = |words: &[&str]| {
        html! {
            select name=(key) data-written=(written) {
                @if value.is_none() { option value="" { "rolled" } }
                @for word in words { option selected[*word == written] { (word) } }
            }
        }
    };
    html! {
        label.field {
            span { (capitalized(&setting.key.replace('_', " "))) }
            @match setting.kind {
                Kind::Word(Order::WORDS) => (choice(&rules.withdraw.words::<Order>())),
                Kind::Word(words) => (choice(words)),
                Kind::WordOrName(_) => (choice(&rules.characters.words())),
                Kind::Flag => (choice(&["true", "false"])),
                Kind::Whole(low, high) if key.strip_prefix("rules.").is_some_and(|key| THRESHOLDS.contains(&key)) => span.slider {
                    input name=(key) type="range" min=(low) max=(high) value=(written) data-written=(written);
                    b aria-hidden="true" { (written) }
                },
                Kind::Whole(low, high) => {
                    input name=(key) type="number" min=(low) max=(high) value=(written) data-written=(written) placeholder=[value.is_none().then_some("rolled")];
                },
                Kind::Number(..) => input name=(key) type="number" step="0.05" value=(written) data-written=(written);,
                _ => input name=(key) type="text" value=(written) data-written=(written);,
            }
            small { (setting.help) }
        }
    }
}
