//! The command line of a request, for a user to copy.

use std::fmt::{self, Display};
use std::path::Path;

use super::shell::quoted;
use crate::scenario::USUAL_THINKING;
use crate::source::Argument;
use crate::study::request::{AskedIn, Input, MetricChoice, Request, Study, Subject};
use crate::trials::Amount;

// Printed lines are part of reports and manifests, whose bytes must not change. Each of these lists has the flags that
// come first in lines from one place. The other flags follow in the order in which they were added.
const TERMINAL_ORDER: &[&str] = &[
    "--rules",
    "--set",
    "--roster",
    "--length",
    "-n",
    "--precision",
    "--seed",
    "--vary",
    "--metric",
    "--army",
    "--campaign",
];
const WORKBENCH_ORDER: &[&str] =
    &["--rules", "--set", "--roster", "--seed", "--length", "--battle", "--brief", "--army"];
const MANIFEST_ORDER: &[&str] = &["--rules", "--battle", "--tell"];
const TUNED_ORDER: &[&str] = &["--rules", "--set", "--roster", "--seed"];

/// The flag that gives an `argument`.
pub fn flag(argument: Argument) -> String {
    format!("--{argument}")
}

/// The line that asks for a `request`.
pub fn line(request: &Request) -> String {
    Invocation::of(request).to_string()
}

/// The same with more `changes`, each `KEY=VALUE`. They come last, where they stand out.
pub fn line_with_changes(request: &Request, changes: &[String]) -> String {
    Invocation::of(request).flags("--set", changes).to_string()
}

/// The line of a `run` with the `changes` that `tune` chose.
pub fn tuned(run: &Request, changes: &[String]) -> String {
    Invocation::of(run).ordered(TUNED_ORDER).flags("--set", changes).to_string()
}

/// The line that leaves a shard of a `request` in a `folder`. `number` may be a letter that stands for many.
pub fn shard(request: &Request, number: impl Display, of: u64, folder: &Path) -> String {
    Invocation::of(request).flag("--shard", format!("{number}/{of}")).flag("--out", folder.display()).to_string()
}

pub fn merge(folder: &Path) -> String {
    Invocation::new("merge").operand(folder.display()).to_string()
}

pub fn check(subject: &Subject) -> String {
    Invocation::new("check").subject(subject).to_string()
}

pub fn roster_history(roster: &Path, rules: &str) -> String {
    Invocation::new("roster history").operand(roster.display()).flag("--rules", rules).to_string()
}

pub fn roster_undo(roster: &Path) -> String {
    Invocation::new("roster undo").operand(roster.display()).to_string()
}

struct Invocation {
    command: &'static str,
    operands: Vec<String>,
    /// Each flag, and its value if it takes one.
    flags: Vec<(String, Option<String>)>,
}

impl Invocation {
    fn new(command: &'static str) -> Self {
        Self { command, operands: Vec::new(), flags: Vec::new() }
    }

    fn of(request: &Request) -> Self {
        let line = Self::new(request.study.name());
        let line = match request.amount {
            Some(Amount::Count(count)) => line.flag("-n", count),
            Some(Amount::Precision(precision)) => line.flag("--precision", precision),
            None => line,
        };
        line.flags("--seed", request.seed).study(&request.study).subject(&request.subject).ordered(
            match request.asked_in {
                AskedIn::Terminal => TERMINAL_ORDER,
                AskedIn::Workbench => WORKBENCH_ORDER,
                AskedIn::Manifest => MANIFEST_ORDER,
            },
        )
    }

    fn study(self, study: &Study) -> Self {
        match study {
            Study::Run { each } => self.switch("--each", *each),
            Study::Replay(it) => self
                .flags("--battle", it.battle)
                .flags("--campaign", it.campaign)
                .flags("--what-if", &it.what_if)
                .flags("--army", &it.army)
                .switch("--brief", it.brief),
            Study::Odds(it) => self
                .flags("--rating", &it.ratings)
                .flags("--character", &it.characters)
                .flags("--sent", &it.sent)
                .flags("--given", &it.given)
                .flags("--rule-sets", (!it.rule_sets.is_empty()).then(|| it.rule_sets.join(",")))
                .flags("--journey", it.journey)
                .flags("--turns", it.turns),
            Study::Careers(it) => self
                .flags("--rating", &it.ratings)
                .flags("--character", &it.characters)
                .flags("--improving", &it.improving)
                .flags("--declining", &it.declining)
                .flags("--both", &it.both)
                .flag("--length", it.length),
            Study::Compare(it) => {
                let mut line = self.flags("--army", &it.army);
                line.operands.extend(it.also_in.iter().map(|name| name.display().to_string()));
                if let Some((varies, names)) = &it.candidates {
                    line.flags.push((flag(varies.argument()), (!names.is_empty()).then(|| names.join(","))));
                }
                line.switch("--until-decided", it.until_decided).switch("--tournament", it.tournament)
            }
            Study::Blame { army } | Study::Playtest { army } => self.flags("--army", army),
            Study::Campaign { length } => self.flags("--length", length),
            Study::Chronicle { length, number } => {
                Self { command: "campaign", ..self }.flags("--length", length).flag("--tell", number)
            }
            Study::Sweep(it) => self.flags("--vary", &it.vary).metric(&it.shown),
            Study::Tune(it) => self
                .flags("--budget", it.budget)
                .flags("--vary", &it.vary)
                .flags("--target", &it.targets)
                .flags("--maximize", &it.maximize),
            Study::Sensitivity(choice) => self.metric(choice),
        }
    }

    fn metric(self, choice: &MetricChoice) -> Self {
        self.flag("--metric", &choice.metric).flags("--army", &choice.army)
    }

    fn subject(self, subject: &Subject) -> Self {
        let line = match &subject.scenario {
            Some(Input::Named(name)) => self.operand(name.display()),
            Some(Input::Text { file, .. }) => self.operand(file),
            None => self,
        };
        line.flags("--rules", subject.rules.as_deref().map(Path::display))
            .think(subject.thinking)
            .flags("--set", &subject.sets)
            .flags("--roster", subject.roster.as_deref().map(Path::display))
    }

    /// Its value must follow an equals sign, since it may be left out.
    fn think(self, thinking: Option<u32>) -> Self {
        match thinking {
            None => self,
            Some(USUAL_THINKING) => self.switch("--think", true),
            Some(thinking) => self.switch(&format!("--think={thinking}"), true),
        }
    }

    /// It comes before any that the line has.
    fn operand(mut self, operand: impl Display) -> Self {
        self.operands.insert(0, operand.to_string());
        self
    }

    fn flag(self, flag: &str, value: impl Display) -> Self {
        self.flags(flag, [value])
    }

    /// The flag once for each value.
    fn flags(mut self, flag: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        self.flags.extend(values.into_iter().map(|value| (flag.to_owned(), Some(value.to_string()))));
        self
    }

    fn switch(mut self, flag: &str, is_on: bool) -> Self {
        self.flags.extend(is_on.then(|| (flag.to_owned(), None)));
        self
    }

    fn ordered(mut self, first: &[&str]) -> Self {
        self.flags.sort_by_key(|(flag, _)| first.iter().position(|it| it == flag).unwrap_or(first.len()));
        self
    }
}

impl Display for Invocation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "idiots {}", self.command)?;
        let flags = self.flags.iter().flat_map(|(flag, value)| [flag].into_iter().chain(value));
        self.operands.iter().chain(flags).try_for_each(|word| write!(out, " {}", quoted(word)))
    }
}
