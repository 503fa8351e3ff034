//! The flags that several commands share.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use num_traits::Zero;

use super::output::note;
use super::roster::RosterFlag;
use crate::campaign::Campaign;
use crate::odds::Fraction;
use crate::scenario::{Draft, Enclosures, Layers, Scenario};
use crate::source::{Problem, Problems, Word, number_or_percent, printable, tidy, whole_in};
use crate::study::Line;
use crate::study::compare::{Lineup, Varies};
use crate::trials::{Amount, DEFAULT_COUNT, DEFAULT_SEED, HIGHEST_SEED, MOST_THREADS, MOST_TRIALS};

/// An even score is known this closely after the most trials allowed.
const FINEST_PRECISION: f64 = 0.000_031;

/// Takes one of a type's words, in any letter case.
#[derive(Clone)]
pub struct WordParser<T>(PhantomData<T>);

pub fn word<T>() -> WordParser<T> {
    WordParser(PhantomData)
}

impl<T: Word + Send + Sync> TypedValueParser for WordParser<T> {
    type Value = T;

    fn parse_ref(&self, command: &clap::Command, arg: Option<&clap::Arg>, value: &OsStr) -> Result<T, clap::Error> {
        // clap's own parser words the refusal, with the choices and the nearest of them.
        let refusal = || PossibleValuesParser::new(T::WORDS).parse_ref(command, arg, value).err();
        T::parse(&value.to_string_lossy())
            .ok_or_else(|| refusal().unwrap_or(clap::Error::new(clap::error::ErrorKind::InvalidValue)))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(T::WORDS.iter().map(PossibleValue::new)))
    }
}

/// Takes a whole number in `range`, also as `100_000`, `100,000`, `100 000` or `1e5`.
pub fn whole<T: TryFrom<u64>>(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let text = tidy(text);
        let groups: Vec<&str> = text.split([',', '_', ' ']).collect();
        let digits = if groups[1..].iter().all(|group| group.len() == 3) { groups.concat() } else { String::new() };
        // Floats are exact only below 2^53.
        let exact = 0..=(*range.end()).min(HIGHEST_SEED - 1) as i64;
        let number = digits.parse().ok().or_else(|| whole_in(&digits, exact).map(|number| number as u64));
        let fitting = number.filter(|number| range.contains(number)).and_then(|number| number.try_into().ok());
        fitting.ok_or_else(|| {
            let doubt = if text.ends_with(".000") { ", with no point, which may stand for thousands" } else { "" };
            format!("use a whole number from {} to {}{doubt}", range.start(), range.end())
        })
    }
}

/// Takes `0.005` or `0.5%`.
fn precision(text: &str) -> Result<f64, String> {
    match number_or_percent(text) {
        Some(share) if (FINEST_PRECISION..=0.5).contains(&share) => Ok(share),
        Some(share) if share > 0.0 && share < FINEST_PRECISION => {
            Err(format!("that could take more than the limit of {MOST_TRIALS} battles; use {FINEST_PRECISION} or more"))
        }
        _ => Err("use a share above 0 and up to 0.5, such as 0.005, or a percentage, such as 0.5%".to_owned()),
    }
}

/// Takes an exact chance: `1/4`, `0.25` or `25%`.
pub fn chance(text: &str) -> Result<Fraction, String> {
    let number = |text: &str| {
        let (whole, decimals) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let digits: u32 = format!("{whole}{decimals}").parse().ok().filter(|_| decimals.len() <= 9)?;
        Some(Fraction::new(digits.into(), 10_u32.pow(decimals.len() as u32).into()))
    };
    let (part, whole) =
        text.split_once('/').or(text.trim().strip_suffix('%').map(|part| (part, "100"))).unwrap_or((text, "1"));
    let parts = number(part).zip(number(whole)).filter(|(part, whole)| part <= whole && !whole.is_zero());
    parts
        .map(|(part, whole)| part / whole)
        .ok_or("use a chance from 0 to 1, such as 1/4, 0.25 or 25%, of at most 9 digits".to_owned())
}

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct LayerFlags {
    /// A built-in rule set, or a file of [rules], [battle] and [types], laid over the scenario's
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Any one setting, laid over both; repeatable. `idiots list settings` shows the keys
    #[arg(long = "set", value_name = "KEY=VALUE")]
    sets: Vec<String>,
}

impl LayerFlags {
    pub fn layers(&self) -> Layers {
        Layers { rules: self.rules.clone(), sets: self.sets.clone(), ..Layers::default() }
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.rules.iter().cloned().collect()
    }

    fn echo(&self, line: Line) -> Line {
        let line = self.rules.iter().fold(line, |line, path| line.flag("--rules", path.display()));
        self.sets.iter().fold(line, |line, set| line.flag("--set", set))
    }
}

#[derive(clap::Args)]
pub struct ScenarioFlags {
    /// A scenario file, or the name of a built-in one (see `idiots list`)
    scenario: PathBuf,
    #[command(flatten)]
    layers: LayerFlags,
    #[command(flatten)]
    roster: RosterFlag,
}

impl ScenarioFlags {
    /// The scenario, and the name of its folder under `output`.
    pub fn load(&self) -> Result<(Scenario, String), Problems> {
        self.finish(self.open()?).map(|(draft, scenario)| (scenario, draft.stem))
    }

    /// The draft from which other scenarios can be made, the scenario, and the same as it was written: with its rule file
    /// and the files that it names in place, and no other flag.
    pub fn load_to_vary(&self) -> Result<(Draft, Scenario, toml::Value), Problems> {
        let mut draft = self.open()?;
        let written = draft.clone().with_documents_read().to_toml();
        draft.enclosures = Enclosures::of(draft.manifest.clone());
        for (file, _) in draft.enclosures.copies() {
            note(&printable(&format!("note: where a flag names {file}, the copy in the manifest is used")));
        }
        self.finish(draft).map(|(draft, scenario)| (draft, scenario, written))
    }

    /// With the flags that the scenario as it was written lacks.
    pub fn echo_unwritten(&self, line: Line) -> Line {
        self.roster.echo(line.flags("--set", &self.layers.sets))
    }

    fn open(&self) -> Result<Draft, Problems> {
        Ok(Draft::open(&self.scenario)?.with(&Layers { rules: self.layers.rules.clone(), ..Layers::default() }))
    }

    /// Lays the roster and --set over a `draft` that was opened.
    fn finish(&self, mut draft: Draft) -> Result<(Draft, Scenario), Problems> {
        let layers =
            self.roster.onto_enclosing(Layers { rules: None, ..self.layers.layers() }, &mut draft.enclosures)?;
        let draft = draft.with(&layers).with_documents_read();
        let scenario = draft.varied([])?;
        self.roster.call_roll(&layers, [&scenario])?;
        scenario.oddity().inspect(|oddity| note(&format!("note: {}", printable(oddity))));
        Ok((draft, scenario))
    }

    pub fn load_lineup(&self, army: Option<&str>, listed: Option<(Varies, &[String])>) -> Result<Lineup, Problems> {
        let layers = self.roster.onto(self.layers.layers())?;
        let lineup = Lineup::of(&Draft::open(&self.scenario)?, &layers, army, listed)?;
        self.roster.call_roll(&layers, [&lineup.scenario])?;
        Ok(lineup)
    }

    /// A campaign file, or the scenario fought `length` times.
    pub fn load_campaign(&self, length: Option<usize>) -> Result<Campaign, Problems> {
        let layers = self.roster.onto(self.layers.layers())?;
        let campaign = Campaign::open(&self.scenario, length, &layers)?;
        self.roster.call_roll(&layers, campaign.scenarios())?;
        campaign.oddities().iter().for_each(|oddity| note(&format!("note: {oddity}")));
        Ok(campaign)
    }

    pub fn files(&self) -> Vec<PathBuf> {
        [vec![self.scenario.clone()], self.layers.files(), self.roster.files()].concat()
    }

    /// The line of another `command` on the same scenario.
    pub fn line(&self, command: &str) -> Line {
        self.roster.echo(self.layers.echo(Line::new(command).word(self.scenario.display())))
    }
}

#[derive(clap::Args)]
pub struct ArmyFlag {
    /// Which army, by name or as 1 or 2 [default: the first]
    #[arg(long, value_name = "A")]
    army: Option<String>,
}

impl ArmyFlag {
    pub fn name(&self) -> Option<&str> {
        self.army.as_deref()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Dice")]
pub struct SeedFlag {
    /// The same seed gives the same dice
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED, value_parser = whole::<u64>(0..=HIGHEST_SEED), allow_negative_numbers = true)]
    pub seed: u64,
}

impl SeedFlag {
    pub fn echo(&self, line: Line) -> Line {
        if self.seed == DEFAULT_SEED { line } else { line.flag("--seed", self.seed) }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Dice")]
pub struct TrialFlags {
    /// How many to fight [default: 10000]
    #[arg(short = 'n', value_name = "N", value_parser = whole::<u64>(1..=MOST_TRIALS), allow_negative_numbers = true)]
    count: Option<u64>,
    /// Instead of -n: go on until the score's 95% interval is within this, such as 0.005 or 0.5%
    #[arg(long, value_name = "P", value_parser = precision, conflicts_with = "count", allow_negative_numbers = true)]
    precision: Option<f64>,
    #[command(flatten)]
    pub dice: SeedFlag,
    /// How many threads; it never changes a result [default: all cores]
    #[arg(long, value_name = "T", value_parser = whole::<usize>(1..=MOST_THREADS), allow_negative_numbers = true)]
    pub threads: Option<usize>,
}

impl TrialFlags {
    /// With the flags that a result depends on.
    pub fn echo(&self, line: Line) -> Line {
        self.dice.echo(line.flags("-n", self.count).flags("--precision", self.precision))
    }

    /// The count of the whole command, which must be stated for a shard.
    pub fn count_to_share(&self) -> Result<u64, Problem> {
        let cause = match self.precision {
            Some(_) => "--shard cannot go with --precision, since no shard knows when the others have fought enough",
            None => "--shard needs -n",
        };
        self.count.ok_or_else(|| Problem::new(cause, "give every shard the same -n: the count of the whole study"))
    }

    pub fn amount(&self) -> Amount {
        self.precision.map_or(Amount::Count(self.count.unwrap_or(DEFAULT_COUNT)), Amount::Precision)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them_and_never_guessed() {
        let read = whole::<u64>(0..=HIGHEST_SEED);
        assert_eq!(
            ["100000", "100,000", "100_000", "100\u{202f}000", "1e5"].map(|text| read(text).unwrap()),
            [100_000; 5]
        );
        assert_eq!(read("9007199254740992"), Ok(1 << 53));
        for text in ["1,5", "1.5", "10.000", "-1", "", "nan", "9007199254740993", "9007199254740993.0"] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_chance_is_exact() {
        assert_eq!(
            ["1/4", "0.25", "25%", ".1", "12.5%"].map(|text| chance(text).unwrap().to_string()),
            ["1/4", "1/4", "1/4", "1/10", "1/8"]
        );
        assert!(["2", "0/0", "-1/2", "1/", "", "0.1234567891", "1e-3"].iter().all(|text| chance(text).is_err()));
    }

    #[test]
    fn precision_is_a_share_or_a_percentage() {
        assert_eq!([precision("0.005"), precision("0.5%")], [Ok(0.005), Ok(0.005)]);
        assert!(["0", "5", "nan", "1e-9", "-1%"].iter().all(|text| precision(text).is_err()));
    }
}
