//! What a question of the page is about: a battle's text, or a campaign that is made of several.

use serde::Deserialize;

use super::host::context;
use crate::dice::Luck;
use crate::scenario::{Arm, BUILT_IN, Scenario};
use crate::source::{FileKind, MAX_FILE_BYTES, Node, Problem, Problems, Source, Word, file_text, printable, tidy};
use crate::study::request::{Input, Subject};

const MOST_CHANGES: usize = 1000;

#[derive(Debug, Deserialize)]
pub struct Sketch {
    /// A label only: nothing is read or written under it.
    name: String,
    pub text: String,
    /// Each is `KEY=VALUE`. Only a question that a report suggests has any, since the forms edit the text.
    #[serde(default)]
    sets: Vec<String>,
}

/// A battle of the designer's own campaign.
#[derive(Debug, Deserialize)]
pub struct Engagement {
    #[serde(flatten)]
    sketch: Sketch,
    repeat: u32,
}

impl Sketch {
    /// What a command line calls it. An unchanged built-in text has its name. Any other has a mark that is made from
    /// the text, so that no two share a command line.
    fn stem(&self) -> String {
        if let Some(built_in) = BUILT_IN.iter().find(|file| file.text == self.text) {
            return built_in.name.to_owned();
        }
        let name = tidy(&printable(&self.name)).to_lowercase();
        let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let name: String = Vec::from_iter(words).join("-").chars().take(40).collect();
        let name = if name.is_empty() { "battle" } else { name.trim_end_matches('-') };
        format!("{name}-{:08x}", Luck::of_text(&self.text).lot() >> 32)
    }

    /// The built-in name, or else the file to download.
    pub fn file(&self) -> String {
        let is_built_in = BUILT_IN.iter().any(|file| file.text == self.text);
        self.stem() + if is_built_in { "" } else { ".toml" }
    }

    pub fn subject(&self) -> Result<Subject, Problem> {
        if self.text.len() as u64 > MAX_FILE_BYTES || self.sets.len() > MOST_CHANGES {
            let cause = format!("this is over the limit of 1 MiB of text and {MOST_CHANGES} changes");
            return Err(Problem::new(cause, "check that it is the right file"));
        }
        let input = Input::Text { file: self.file(), stem: self.stem(), text: self.text.clone() };
        Ok(Subject { scenario: Some(input), sets: self.sets.clone(), ..Subject::default() })
    }

    /// The same name and changes, with another `text`.
    pub fn with_text(&self, text: String) -> Self {
        Self { name: self.name.clone(), text, sets: self.sets.clone() }
    }

    /// One campaign file that holds all the `engagements`, under the name and the changes of this sketch.
    pub fn campaign_of(&self, engagements: &[Engagement]) -> Result<Self, Problems> {
        let row = |Engagement { sketch, repeat }: &Engagement| -> Result<toml::Value, Problems> {
            let file = Node::parse(&Source::in_memory(&sketch.name, &sketch.text, &context()))?;
            let mut scenario = toml::Table::from_iter([("name".to_owned(), sketch.name.as_str().into())]);
            if let Some(toml::Value::Table(written)) = FileKind::Scenario.expect(&file)?.to_toml() {
                scenario.extend(written);
            }
            let row = [("repeat".to_owned(), (*repeat).into()), ("scenario".to_owned(), scenario.into())];
            Ok(toml::Table::from_iter(row).into())
        };
        let rows = engagements.iter().map(row).collect::<Result<Vec<_>, _>>()?;
        let file = [("name".to_owned(), "Your campaign".into()), ("engagement".to_owned(), rows.into())];
        let text = file_text(&toml::Table::from_iter(file).into());
        Ok(Self { name: "campaign".to_owned(), ..self.with_text(text) })
    }
}

/// The changes that give each of the `others` the rules, the battle model and the three arms of `scenario`.
pub fn changes_to_match<'a>(scenario: &Scenario, others: impl IntoIterator<Item = &'a Scenario>) -> Vec<String> {
    let own = scenario.rulebook().to_toml();
    let others = Vec::from_iter(others.into_iter().map(|other| other.rulebook().to_toml()));
    let arms = Arm::WORDS.iter().map(|arm| format!("types.{arm}"));
    let mut changes = Vec::new();
    for path in ["rules", "battle"].map(str::to_owned).into_iter().chain(arms) {
        let at = |all: &toml::Value, key: &str| path.split('.').chain([key]).try_fold(all, toml::Value::get).cloned();
        let settings =
            path.split('.').try_fold(&own, toml::Value::get).and_then(toml::Value::as_table).into_iter().flatten();
        let differing = settings.filter(|(key, _)| others.iter().any(|other| at(other, key) != at(&own, key)));
        changes.extend(differing.map(|(key, value)| format!("{path}.{key}={}", typed(value))));
    }
    changes
}

/// A value as it goes after `KEY=`. A plain word needs no quotes.
fn typed(value: &toml::Value) -> String {
    let is_word = |text: &&str| text.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-');
    value.as_str().filter(is_word).map_or_else(|| value.to_string(), str::to_owned)
}
