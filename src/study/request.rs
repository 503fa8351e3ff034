//! A request: which study, of which scenario, with which options. Every front end builds one, shards carry one, and
//! command lines are printed from one.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::compare::Varies;
use crate::odds::Fraction;
use crate::rules::{Character, Order, Rating, Side};
use crate::scenario::sets_thinking;
use crate::trials::{Amount, DEFAULT_SEED};

/// It holds what was asked, as it was asked: names are not looked up, and `None` stands for a default. The front end
/// checks that each number is within its range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub study: Study,
    pub subject: Subject,
    pub seed: Option<u64>,
    pub amount: Option<Amount>,
    pub asked_in: AskedIn,
}

/// Where a request comes from. It changes no result, only the order of the words in its command line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AskedIn {
    Terminal,
    Workbench,
    Manifest,
}

/// A scenario, and the layers over it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    /// For some studies it may be a campaign. The exact odds need none.
    pub scenario: Option<Input>,
    /// A built-in rule set, or a file.
    pub rules: Option<PathBuf>,
    pub roster: Option<PathBuf>,
    /// For both CinCs. It goes under the `sets`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thinking: Option<u32>,
    /// Each is `KEY=VALUE`.
    pub sets: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    /// A built-in name, or else a path.
    Named(PathBuf),
    /// Text that is in no file. Messages and command lines call it `file`, and reports call it `stem`.
    Text { file: String, stem: String, text: String },
}

/// An `army` is a name, `1` or `2`. The default is the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Study {
    /// With `each`, it also lists every battle.
    Run {
        each: bool,
    },
    Replay(ReplayOptions),
    Odds(OddsOptions),
    Careers(CareerOptions),
    Compare(CompareOptions),
    Blame {
        army: Option<String>,
    },
    /// `length` is how many times a single scenario is fought.
    Campaign {
        length: Option<usize>,
    },
    /// The campaign with this `number`, told as a story.
    Chronicle {
        length: Option<usize>,
        number: u64,
    },
    Sweep(SweepOptions),
    Tune(TuneOptions),
    Sensitivity(MetricChoice),
    /// The dearer questions are asked of this `army` alone.
    Playtest {
        army: Option<String>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReplayOptions {
    /// The default is the first.
    pub battle: Option<u64>,
    /// The campaign that the battle is taken from.
    pub campaign: Option<u64>,
    /// The brigadier who obeys in a twin of the battle.
    pub what_if: Option<String>,
    /// That brigadier's army. The default is to search both.
    pub army: Option<String>,
    pub brief: bool,
}

/// An empty list takes everything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OddsOptions {
    pub ratings: Vec<Rating>,
    pub characters: Vec<Character>,
    pub sent: Vec<Order>,
    /// The situation. Each is `FACT=VALUE`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<String>,
    /// Two sets of rules to set side by side, or none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rule_sets: Vec<String>,
    /// The turns that a runner's ride takes.
    pub journey: Option<u8>,
    /// For how many turns resending is followed.
    pub turns: Option<u8>,
}

impl OddsOptions {
    pub const DEFAULT_TURNS: u8 = 12;
}

/// The chances are those that a battle earns the improving roll alone, the declining roll alone, and both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CareerOptions {
    pub ratings: Vec<Rating>,
    pub characters: Vec<Character>,
    pub improving: Option<Fraction>,
    pub declining: Option<Fraction>,
    pub both: Option<Fraction>,
    pub length: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CompareOptions {
    pub army: Option<String>,
    /// What varies, and the candidates' names. No names stand for all built-in ones.
    pub candidates: Option<(Varies, Vec<String>)>,
    /// More scenarios, each a built-in name or a path, in which the same candidates are compared.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also_in: Vec<PathBuf>,
    pub until_decided: bool,
    pub tournament: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepOptions {
    /// Each is `KEY=VALUES`.
    pub vary: Vec<String>,
    /// What the chart shows.
    pub shown: MetricChoice,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TuneOptions {
    /// Each is `KEY=VALUES`.
    pub vary: Vec<String>,
    /// Each is `army.A.METRIC=LOW..HIGH`.
    pub targets: Vec<String>,
    pub maximize: Option<String>,
    /// The most battles in all.
    pub budget: Option<u64>,
}

/// A `metric` of the `army`, or `army.A.METRIC`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MetricChoice {
    pub metric: String,
    pub army: Option<String>,
}

/// An army as a request names it.
pub fn army_number(side: Side) -> Option<String> {
    Some((side as u8 + 1).to_string())
}

impl Request {
    /// With the default seed and amount.
    pub fn new(study: Study, subject: Subject, asked_in: AskedIn) -> Self {
        Self { study, subject, seed: None, amount: None, asked_in }
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    pub fn amount(&self, has_a_thinker: bool) -> Amount {
        self.amount.unwrap_or(Amount::usual(has_a_thinker))
    }

    /// The same question where both CinCs have this much `thinking`, with the usual amount.
    pub fn with_thinking(&self, thinking: u32) -> Self {
        let mut subject = Subject { thinking: Some(thinking), ..self.subject.clone() };
        // Such a change would be laid over ours.
        subject.sets.retain(|set| !set.split_once('=').is_some_and(|(key, _)| sets_thinking(key)));
        Self { subject, amount: None, ..self.clone() }
    }

    /// Another `study` of the same subject, on the same dice.
    pub fn follow_up(&self, study: Study) -> Self {
        Self { seed: self.seed, ..Self::new(study, self.subject.clone(), self.asked_in) }
    }
}

impl Study {
    /// What its output folder and its manifest call it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Run { .. } => "run",
            Self::Replay(_) => "replay",
            Self::Odds(_) | Self::Careers(_) => "odds",
            Self::Compare(_) => "compare",
            Self::Blame { .. } => "blame",
            Self::Campaign { .. } => "campaign",
            Self::Chronicle { .. } => "chronicle",
            Self::Sweep(_) => "sweep",
            Self::Playtest { .. } => "playtest",
            Self::Tune(_) => "tune",
            Self::Sensitivity(_) => "sensitivity",
        }
    }
}

impl Subject {
    /// A built-in name or a path, with no layers.
    pub fn named(name: impl Into<PathBuf>) -> Self {
        Self { scenario: Some(Input::Named(name.into())), ..Self::default() }
    }

    /// Every single change, in the order in which they are laid. Each is `KEY=VALUE`.
    pub fn changes(&self) -> Vec<String> {
        let thinking = self.thinking.map(|thinking| format!("army.*.cinc.thinking={thinking}"));
        thinking.into_iter().chain(self.sets.iter().cloned()).collect()
    }

    /// Every name in it that may be a path.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.clone().paths_mut().map(std::mem::take).collect()
    }

    /// The same with its paths as they are printed. JSON cannot hold a path that is not Unicode.
    pub fn with_unicode_paths(mut self) -> Self {
        self.paths_mut().for_each(|path| *path = Path::new(&*path.to_string_lossy()).to_owned());
        self
    }

    fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let scenario = if let Some(Input::Named(path)) = &mut self.scenario { Some(path) } else { None };
        [scenario, self.rules.as_mut(), self.roster.as_mut()].into_iter().flatten()
    }
}
