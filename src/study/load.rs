//! Loads the subject of a request, in each of the forms that studies need.

use std::path::Path;

use super::compare::Lineup;
use super::request::{CompareOptions, Input, Subject};
use crate::campaign::{self, Campaign};
use crate::roster::{Roster, roll_call};
use crate::scenario::{Draft, EnclosedFiles, Layers, Scenario};
use crate::source::{Argument, Context, Node, Problem, Problems, Source, printable};

pub struct Loader<'a> {
    subject: &'a Subject,
    context: Context,
    note: Box<dyn Fn(&str) + 'a>,
}

/// A scenario from which others can be made.
pub struct VariableScenario {
    pub draft: Draft,
    pub scenario: Scenario,
    /// With its rule file and the files that it names in place, but with no other layer, and no default filled in.
    pub written: toml::Value,
}

impl<'a> Loader<'a> {
    /// `note` is told of whatever is legal, but may be a typo.
    pub fn new(subject: &'a Subject, context: Context, note: impl Fn(&str) + 'a) -> Self {
        Self { subject, context, note: Box::new(note) }
    }

    /// The scenario, and the name of its folder under `output`.
    pub fn scenario(&self) -> Result<(Scenario, String), Problems> {
        self.finish(self.draft_under_rules()?).map(|(draft, scenario)| (scenario, draft.stem))
    }

    pub fn variable_scenario(&self) -> Result<VariableScenario, Problems> {
        let mut draft = self.draft_under_rules()?;
        let written = draft.clone().with_documents_read().to_toml();
        draft.enclosed = EnclosedFiles::of(draft.manifest.clone());
        for (file, _) in draft.enclosed.copies() {
            (self.note)(&printable(&format!("note: where a flag names {file}, the copy in the manifest is used")));
        }
        self.finish(draft).map(|(draft, scenario)| VariableScenario { draft, scenario, written })
    }

    /// One for each scenario of a comparison. A comparison's manifest gives all of its own.
    pub fn lineups(&self, options: &CompareOptions) -> Result<Vec<Lineup>, Problems> {
        let (layers, first) = (self.layers()?, self.draft()?);
        let stored = first.manifest.iter().flat_map(|manifest| manifest.list(Lineup::OTHERS_KEY));
        let stored = stored.map(|manifest| Draft::of_part(manifest, &first.stem));
        let named = options.also_in.iter().map(|name| self.open(name));
        let others = stored.chain(named).collect::<Result<Vec<_>, _>>()?;
        let lineups = Lineup::of_each(&[vec![first], others].concat(), &layers, options)?;
        self.call_roll(&layers, lineups.iter().map(|lineup| &lineup.scenario))?;
        let mut candidates = lineups.iter().flat_map(|lineup| &lineup.candidates);
        let unsuited = candidates.find_map(|it| Some((&it.name, it.scenario.ratings_for_other_dice()?)));
        unsuited.inspect(|(name, oddity)| (self.note)(&printable(&format!("note on {name}: {oddity}"))));
        Ok(lineups)
    }

    /// A campaign file, or a scenario that is fought `length` times.
    pub fn campaign(&self, length: Option<usize>) -> Result<Campaign, Problems> {
        let layers = self.layers()?;
        let campaign = match self.input()? {
            Input::Named(name) => Campaign::open(name, length, &layers),
            Input::Text { file, stem, text } => {
                Campaign::parse(&Source::in_memory(file, text, &self.context), stem.clone(), length, &layers)
            }
        }?;
        self.call_roll(&layers, campaign.scenarios())?;
        campaign.oddities().iter().for_each(|oddity| (self.note)(&format!("note: {oddity}")));
        Ok(campaign)
    }

    /// All layers, with the roster read.
    pub fn layers(&self) -> Result<Layers, Problems> {
        self.layers_enclosing(&mut EnclosedFiles::default())
    }

    /// For `scenarios` that were loaded with `layers`: notes who of the roster sits out, and refuses a likely typo.
    pub fn call_roll<'s>(
        &self,
        layers: &Layers,
        scenarios: impl IntoIterator<Item = &'s Scenario>,
    ) -> Result<(), Problems> {
        let Some(path) = &self.subject.roster else { return Ok(()) };
        let scenarios: Vec<&Scenario> = scenarios.into_iter().collect();
        if scenarios.is_empty() {
            let cause = format!("{} does not apply to a file with no armies", self.context.name(Argument::Roster));
            return Err(Problem::new(cause, "leave it out").into());
        }
        roll_call(&path.display().to_string(), &layers.men, &scenarios)?.inspect(|text| (self.note)(text));
        Ok(())
    }

    fn input(&self) -> Result<&Input, Problem> {
        self.subject.scenario.as_ref().ok_or_else(|| Problem::new("this study needs a scenario", "name one"))
    }

    fn draft(&self) -> Result<Draft, Problems> {
        match self.input()? {
            Input::Named(name) => self.open(name),
            Input::Text { file, stem, text } => Draft::of(&Source::in_memory(file, text, &self.context), stem),
        }
    }

    fn open(&self, name: &Path) -> Result<Draft, Problems> {
        Draft::open(name, &self.context).map_err(|problems| {
            let is_campaign = campaign::BUILT_IN.iter().any(|file| name.as_os_str() == file.name);
            let cause = format!("`{}` is a campaign, not a scenario", name.display());
            let fix = "give it to `idiots campaign`, once for each set of rules that you would compare";
            if is_campaign && !self.context.files.exists(name) { Problem::new(cause, fix).into() } else { problems }
        })
    }

    fn draft_under_rules(&self) -> Result<Draft, Problems> {
        Ok(self.draft()?.with(&self.layers_without_roster().split_at_rules().0))
    }

    /// Lays the roster and the changed settings over a `draft` that has its rule file already.
    fn finish(&self, mut draft: Draft) -> Result<(Draft, Scenario), Problems> {
        let (_, layers) = self.layers_enclosing(&mut draft.enclosed)?.split_at_rules();
        let draft = draft.with(&layers).with_documents_read();
        let scenario = draft.varied([])?;
        self.call_roll(&layers, [&scenario])?;
        scenario.oddity().inspect(|oddity| (self.note)(&format!("note: {}", printable(oddity))));
        Ok((draft, scenario))
    }

    fn layers_without_roster(&self) -> Layers {
        let (rules, sets) = (self.subject.rules.clone(), self.subject.changes());
        Layers { rules, men: Vec::new(), sets, context: self.context.clone() }
    }

    /// A copy of the roster among the `enclosed` files stands in for the file. The men are then enclosed for the next
    /// manifest, without the other columns, which may hold their owner's notes.
    fn layers_enclosing(&self, enclosed: &mut EnclosedFiles) -> Result<Layers, Problems> {
        let Some(path) = &self.subject.roster else { return Ok(self.layers_without_roster()) };
        let name = path.display().to_string();
        let roster = match enclosed.copy_of(&name).and_then(Node::text) {
            Some(text) => Roster::parse(text.as_bytes(), &name, None),
            None => Roster::read(path, &*self.context.files),
        }?;
        enclosed.add(&name, roster.plain()?.into());
        Ok(Layers { men: roster.men, ..self.layers_without_roster() })
    }
}
