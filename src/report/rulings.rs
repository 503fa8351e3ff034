//! The rulings that a result rests on, and whatever else was changed from the usual.

use std::collections::BTreeSet;

use super::phrase::counted;
use super::players::Players;
use super::table::{Table, row};
use crate::campaign::Campaign;
use crate::rules::{IdleSetting, RowList, Rules};
use crate::scenario::{Rulebook, Scenario};
use crate::source::{Fallback, Setting, Stored, Word, bare, changed};
use crate::study::grid::Grid;

#[derive(Clone, Debug)]
pub struct Rulings {
    rules: Rules,
    /// How the battle model differs from its defaults. `None` where no battle was fought.
    model: Option<Vec<Change>>,
    /// The keys of the rules that have no one value in force, since the study's battles differ in them.
    varied: BTreeSet<String>,
    /// Whether the `rules` are those of the first of the study's scenarios, from which the remarks tell the others.
    is_first_of_several: bool,
    /// The settings that have no effect in any of the study's battles.
    idle: Vec<IdleSetting>,
    /// `None` where no battle was fought, or the report itself says who commanded.
    pub(super) players: Option<Players>,
    /// Whole sentences.
    remarks: Vec<String>,
}

/// A setting that differs from the usual.
#[derive(Clone, Debug)]
struct Change {
    key: String,
    value: String,
}

fn changes(prefix: &str, now: &toml::Value, usual: &toml::Value) -> Vec<Change> {
    changed(now, usual).map(|(key, value)| Change { key: format!("{prefix}{key}"), value }).collect()
}

/// The value of a key under `[rules]`, in brief: a designer's rows are too long for small print.
fn in_brief(setting: &Setting, value: Option<&toml::Value>) -> String {
    match (value, setting.default) {
        (Some(toml::Value::Array(rows)), _) if RowList::parse(setting.key).is_some() => {
            if rows.is_empty() {
                "none".to_owned()
            } else {
                format!("{} of its own", counted(rows.len() as u64, "row"))
            }
        }
        (Some(toml::Value::Table(named)), _) if setting.key == "characters" => {
            format!("[{}]", Vec::from_iter(named.keys().map(String::as_str)).join(", "))
        }
        (Some(value), _) => bare(value),
        (None, Fallback::Described(words) | Fallback::Value(words)) => words.replace('`', ""),
        (None, Fallback::Required) => String::new(),
    }
}

/// Both are what `Rules::store` gives.
fn rule_changes(now: &toml::Value, usual: &toml::Value) -> Vec<Change> {
    let differing = Rules::SETTINGS.iter().filter(|setting| now.get(setting.key) != usual.get(setting.key));
    differing.map(|it| Change { key: it.key.to_owned(), value: in_brief(it, now.get(it.key)) }).collect()
}

fn model_changes(now: &Rulebook, usual: &Rulebook) -> Vec<Change> {
    let pairs = now.types().filter_map(|now| Some((now, usual.types().find(|usual| usual.name == now.name)?)));
    let types = pairs.flat_map(|(now, usual)| changes(&format!("{} ", now.name), &now.to_toml(), &usual.to_toml()));
    changes("", &now.model.store(), &usual.model.store()).into_iter().chain(types).collect()
}

/// How many men of the roster have no brigade, if any.
fn sitting_out(attendance: &[bool]) -> Option<String> {
    let absent = attendance.iter().filter(|is_present| !**is_present).count();
    let verb = if absent == 1 { "sits" } else { "sit" };
    (absent > 0).then(|| format!("Of the roster's {} men, {absent} {verb} out.", attendance.len()))
}

/// How the rules of an `other` scenario differ from those of the `first`, and how its battle model does.
fn differences(other: &Scenario, first: &Scenario) -> [Vec<Change>; 2] {
    [rule_changes(&other.rules.store(), &first.rules.store()), model_changes(&other.rulebook(), &first.rulebook())]
}

fn no_effect(IdleSetting { key, why }: &IdleSetting) -> String {
    format!("`{key}` has no effect, since {why}.")
}

fn listed(changes: &[Change]) -> String {
    Vec::from_iter(changes.iter().map(|Change { key, value }| format!("{key}\u{a0}=\u{a0}{value}"))).join(", ")
}

impl Rulings {
    pub fn of_rules(rules: &Rules) -> Self {
        let (varied, remarks) = (BTreeSet::new(), Vec::new());
        let idle = rules.idle_settings(|_| false);
        Self { rules: rules.clone(), model: None, varied, is_first_of_several: false, idle, players: None, remarks }
    }

    pub fn of_rulebook(rulebook: &Rulebook) -> Self {
        Self { model: Some(model_changes(rulebook, Rulebook::defaults())), ..Self::of_rules(&rulebook.rules) }
    }

    pub fn of_battle(scenario: &Scenario) -> Self {
        Self::attended(scenario, &scenario.attendance)
    }

    fn attended(scenario: &Scenario, attendance: &[bool]) -> Self {
        let remark = (!scenario.changes.is_empty()).then(|| format!("Also set: {}.", scenario.changes.join(", ")));
        let players = Some(Players::of(scenario));
        let model = Some(model_changes(&scenario.rulebook(), Rulebook::defaults()));
        let ours = "Arrivals, objectives, ground, Withdraw and victory rows are ours too.";
        let ours = scenario.uses_field_rules().then(|| ours.to_owned());
        let remarks = ours.into_iter().chain(remark).chain(sitting_out(attendance)).collect();
        Self { model, players, remarks, idle: scenario.idle_rules(), ..Self::of_rules(&scenario.rules) }
    }

    /// The rulings of the campaign's first battle, and how the others differ.
    pub fn of_campaign(campaign: &Campaign) -> Self {
        let first = &campaign.engagements[0].scenario;
        let serves = |man| campaign.scenarios().any(|scenario| scenario.attendance.get(man) == Some(&true));
        let mut rulings = Self::attended(first, &(0..first.attendance.len()).map(serves).collect::<Vec<_>>());
        campaign.scenarios().for_each(|scenario| rulings.add_other(&scenario.name, scenario, first));
        rulings
    }

    /// The rulings of the `scenario` that a grid varies, without those that its cells change.
    pub fn of_grid(grid: &Grid, scenario: &Scenario) -> Self {
        let mut rulings = Self::of_battle(scenario);
        let varied = Vec::from_iter(grid.variations.iter().map(|it| grid.context.quoted_setting(&it.key)));
        rulings.remarks.push(format!("Varied: {}.", varied.join(", ")));
        // The keys alone would not tell: a value may be a whole table, or move another setting's default.
        for (at, cell) in sample_cells(grid).enumerate() {
            match at {
                0 => rulings.idle = cell.idle_rules(),
                _ => rulings.keep_idle(&cell.idle_rules()),
            }
            rulings.add_players(&cell);
            let [rules, model] = differences(&cell, scenario);
            rulings.varied.extend(rules.into_iter().map(|change| change.key));
            rulings.model.iter_mut().for_each(|own| own.retain(|own| model.iter().all(|it| it.key != own.key)));
        }
        rulings
    }

    /// Says how the rules of an `other` scenario, which goes by `name`, differ from those of the `first`.
    pub fn add_other(&mut self, name: &str, other: &Scenario, first: &Scenario) {
        self.add_players(other);
        self.add_differences(name, differences(other, first), other.idle_rules());
    }

    fn add_players(&mut self, other: &Scenario) {
        self.players = self.players.take().map(|players| players.and(Players::of(other)));
    }

    /// The same where there is no scenario.
    pub fn add_other_rules(&mut self, name: &str, other: &Rules) {
        let changes = [rule_changes(&other.store(), &self.rules.store()), Vec::new()];
        self.add_differences(name, changes, other.idle_settings(|_| false));
    }

    fn add_differences(&mut self, name: &str, [rules, model]: [Vec<Change>; 2], idle: Vec<IdleSetting>) {
        let is_his_own = |idle: &&IdleSetting| rules.iter().any(|it| idle.key.split('.').next() == Some(&it.key));
        let in_vain: String = idle.iter().filter(is_his_own).map(|idle| format!(" {}", no_effect(idle))).collect();
        self.keep_idle(&idle);
        self.is_first_of_several = true;
        self.varied.extend(rules.iter().map(|change| change.key.clone()));
        let own = listed(&[rules, model].concat());
        let remark = format!("In {name}: {own}.{in_vain}");
        if !own.is_empty() && !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    /// Adds a whole sentence.
    pub fn remark(&mut self, remark: String) {
        self.remarks.push(remark);
    }

    fn keep_idle(&mut self, elsewhere: &[IdleSetting]) {
        self.idle.retain(|idle| elsewhere.iter().any(|other| other.key == idle.key));
    }

    /// A sentence for each setting that was stated or varied, and has no effect.
    fn idle(&self, changed: &[Change]) -> Vec<String> {
        // A key with a dot is no switch, and so has no default.
        let is_touched =
            |key: &str| key.contains('.') || self.varied.contains(key) || changed.iter().any(|it| it.key == key);
        let idle = self.idle.iter().filter(|idle| is_touched(&idle.key));
        idle.map(no_effect).collect()
    }

    pub fn sentence(&self) -> String {
        let (now, mut usual) = (self.rules.store(), Rulebook::defaults().rules.store());
        let idle = self.idle(&rule_changes(&now, &usual));
        // The tie is the widest gap in the author's page, so it is named even at its default.
        if !self.rules.has_own(RowList::Result) {
            usual.as_table_mut().map(|usual| usual.remove("tie"));
        }
        let mut rules = rule_changes(&now, &usual);
        rules.retain(|change| self.is_first_of_several || !self.varied.contains(&change.key));
        let rules = listed(&rules);
        let rules = if rules.is_empty() { "those not varied".to_owned() } else { format!("{rules}; the others") };
        let model = self.model.as_ref().map(|changed| {
            let changed = if changed.is_empty() { String::new() } else { format!(", with {}", listed(changed)) };
            format!("Movement and combat are this simulator's model, not the author's rules{changed}.")
        });
        let sentences = [format!("Rulings: {rules} at their defaults.")].into_iter().chain(idle).chain(model);
        sentences.chain(self.remarks.iter().cloned()).collect::<Vec<_>>().join(" ")
    }

    pub fn table(&self) -> Table {
        let (mut table, values) = (Table::new(["Ruling", "In force", "Meaning"]), self.rules.store());
        // The fourth order is no ruling on the author's page, so it is listed only where it is used.
        let is_in_play = |key: &str| key != "withdraw" || self.rules.withdraw.is_on || self.varied.contains(key);
        for setting in Rules::SETTINGS.iter().filter(|setting| is_in_play(setting.key)) {
            let value = match self.idle.iter().find(|idle| idle.key == setting.key) {
                _ if self.varied.contains(setting.key) => "varies".to_owned(),
                Some(IdleSetting { why, .. }) => format!("no effect, since {why}"),
                None => in_brief(setting, values.get(setting.key)),
            };
            table.push(row![setting.key, value, setting.help]);
        }
        table
    }

    /// A rule with no one value in force is null.
    pub fn json(&self) -> serde_json::Value {
        let mut json = serde_json::to_value(self.rules.store()).unwrap_or_default();
        self.varied.iter().for_each(|key| json[key] = serde_json::Value::Null);
        json
    }
}

/// The scenario under each value of each varied setting. Of numbers, which may be thousands, the first two stand for all:
/// one of them at least is not the scenario's own.
fn sample_cells(grid: &Grid) -> impl Iterator<Item = Scenario> {
    grid.variations.iter().enumerate().flat_map(move |(key, variation)| {
        let is_sampled = move |at: &usize| *at < 2 || variation.values[*at].number.is_none();
        (0..variation.values.len()).filter(is_sampled).filter_map(move |at| {
            let cell = Vec::from_iter((0..grid.variations.len()).map(|other| if other == key { at } else { 0 }));
            // In a grid too large to check whole, only each value by itself is sure to be legal.
            grid.scenario(&cell).or_else(|_| grid.draft.varied([&variation.values[at].assignment])).ok()
        })
    })
}
