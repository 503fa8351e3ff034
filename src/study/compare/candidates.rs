//! The candidates of a comparison, each loaded and checked before any battle is fought.

use std::path::{Path, PathBuf};

use crate::doctrine::{BuiltIn, Doctrine, Plan, Strategy};
use crate::rules::Side;
use crate::scenario::{self, Draft, Layers, Scenario};
use crate::source::{
    Argument, Node, Origin, Problem, Problems, Source, Stored, Value, fold, position_of, printable, words,
};

const MOST_CANDIDATES: usize = 32;
const CONTROL: &str = "perfect";

words! {
    pub enum Varies {
        Strategies = "strategies",
        Plans = "plans",
        RuleSets = "rule-sets",
    }
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub name: String,
    pub scenario: Scenario,
    /// A control is shown apart, and is not counted as a rival.
    pub is_control: bool,
    /// The file that it came from.
    pub file: Option<PathBuf>,
}

/// The first candidate is the baseline.
#[derive(Clone, Debug)]
pub struct Lineup {
    pub scenario: Scenario,
    /// The name of its folder under `output`.
    pub stem: String,
    /// What it is called among several, and how many there are. Each is another chance of a false verdict.
    pub label: String,
    pub scenarios: u64,
    pub side: Side,
    pub varies: Varies,
    pub candidates: Vec<Candidate>,
}

impl Lineup {
    /// `listed` is what varies and the candidates' names, or none for all built-in ones. With nothing listed, a
    /// comparison's manifest gives its own candidates, and any other scenario the strategies.
    pub fn of(
        draft: &Draft,
        layers: &Layers,
        army: Option<&str>,
        listed: Option<(Varies, &[String])>,
    ) -> Result<Self, Problems> {
        let (stem, kept) =
            (draft.stem.clone(), draft.manifest.clone().filter(|it| listed.is_none() && it.get("candidate").is_some()));
        let kept_varies = kept.as_ref().and_then(|manifest| manifest.read("varies"));
        let (varies, names) = listed.unwrap_or((kept_varies.unwrap_or(Varies::Strategies), &[]));
        let (argument, context) = (varies.argument(), &layers.context);
        let typed = |name: &str| {
            Node::new(Value::Text(name.trim().to_owned()), &Origin::whole(&Source::argument(argument, name, context)))
        };
        // The scenario may need one of the rule sets, say for a unit type. Then only the candidates that lack it are
        // reported.
        let scenario = draft.clone().with(layers).scenario().or_else(|problems| {
            let mut rule_sets = names.iter().filter(|_| varies == Varies::RuleSets).take(MOST_CANDIDATES);
            rule_sets.find_map(|name| Some(with_rules(draft, layers, &typed(name)).ok()?.1)).ok_or(problems)
        })?;
        let (side, label) = (scenario.side(army)?, scenario.name.clone());
        let mut lineup = Self { side, scenario, stem, label, scenarios: 1, varies, candidates: Vec::new() };
        // `None` stands for the army's own.
        let entries: Vec<(Option<Node>, bool)> = match &kept {
            Some(manifest) => manifest
                .list("candidate")
                .iter()
                .map(|it| (Some(it.get("is").unwrap_or(it).clone()), it.read("control") == Some(true)))
                .collect(),
            None if names.is_empty() => {
                let own = (varies != Varies::RuleSets).then_some((None, false));
                let others = varies.built_in().iter().filter(|file| !lineup.is_own(file.name));
                own.into_iter().chain(others.map(|file| (Some(typed(file.name)), file.name == CONTROL))).collect()
            }
            None => names.iter().map(|name| ((!lineup.is_own(name)).then(|| typed(name)), false)).collect(),
        };
        if !(2..=MOST_CANDIDATES).contains(&entries.len()) {
            let fix = format!("list from 2 to {MOST_CANDIDATES}, with commas between and the baseline first");
            let cause = format!("{} needs several candidates, and has {}", context.name(argument), entries.len());
            return Err(Problem::new(cause, fix).into());
        }
        let mut problems = Problems::default();
        for (given, is_control) in entries {
            let Some(given) = given else {
                let own =
                    Candidate { name: lineup.own_name(), scenario: lineup.scenario.clone(), is_control, file: None };
                problems.note(lineup.admit(own));
                continue;
            };
            let loaded = match varies {
                Varies::Strategies => lineup.with_doctrine(&given, |army| &mut army.strategy, &mut problems),
                Varies::Plans => lineup.with_doctrine(&given, |army| &mut army.plan, &mut problems),
                Varies::RuleSets => {
                    problems.note(with_rules(draft, layers, &given).map_err(|found| found.at(&given.origin)))
                }
            };
            let Some((name, scenario)) = loaded else { continue };
            let is_built_in =
                |text: &&str| varies.built_in().iter().any(|file| position_of(text, &[file.name]).is_some());
            let file = given
                .text()
                .filter(|text| !is_built_in(text))
                .and_then(|text| context.files.canonical(Path::new(text)));
            problems.note(
                lineup
                    .admit(Candidate { name, scenario, is_control, file })
                    .map_err(|problem| problem.at(&given.origin)),
            );
        }
        problems.finish(Some(lineup))
    }

    /// What the army's own plan or strategy is called here. A changed copy does not take a built-in one's name.
    fn own_name(&self) -> String {
        fn name_of<D: Doctrine>(own: &D) -> String {
            let is_namesake = D::BUILT_IN
                .iter()
                .any(|file| fold(file.name) == fold(own.name()) && !own.document().has_rules_of(file));
            if is_namesake { format!("{} (own)", own.name()) } else { own.name().to_owned() }
        }
        let army = &self.scenario.armies[self.side];
        if self.varies == Varies::Plans { name_of(&army.plan) } else { name_of(&army.strategy) }
    }

    fn is_own(&self, name: &str) -> bool {
        self.varies != Varies::RuleSets && fold(name) == fold(&self.own_name())
    }

    /// The scenario with the plan or strategy `given`, and its name.
    fn with_doctrine<D: Doctrine>(
        &self,
        given: &Node,
        slot: fn(&mut scenario::Army) -> &mut D,
        problems: &mut Problems,
    ) -> Option<(String, Scenario)> {
        let mut scenario = self.scenario.clone();
        let own = slot(&mut scenario.armies[self.side]);
        *own = self
            .scenario
            .with_names(self.side, |names| D::load(given, None, &self.scenario.rules, Some(names), problems))?;
        Some((own.name().to_owned(), scenario))
    }

    /// Adds a candidate. Two with the same name are told apart by their files' names, if they can be.
    fn admit(&mut self, mut candidate: Candidate) -> Result<(), Problem> {
        let file_name =
            |candidate: &Candidate| Some(printable(&candidate.file.as_ref()?.file_name()?.to_string_lossy()));
        let twice = |name: &str| {
            Problem::new(format!("`{name}` is named twice"), "list each candidate once, each with a name of its own")
        };
        if candidate.file.is_some() && self.candidates.iter().any(|other| other.file == candidate.file) {
            return Err(twice(&candidate.name));
        }
        let shared = fold(&candidate.name);
        if let Some(other) = self.candidates.iter_mut().find(|other| fold(&other.name) == shared) {
            for namesake in [other, &mut candidate] {
                namesake.name = file_name(namesake).unwrap_or(std::mem::take(&mut namesake.name));
            }
        }
        if self.candidates.iter().any(|other| fold(&other.name) == fold(&candidate.name)) {
            return Err(twice(&candidate.name));
        }
        self.candidates.push(candidate);
        Ok(())
    }

    /// The candidates in full, for a manifest.
    pub fn to_toml(&self) -> toml::Value {
        let entry = |candidate: &Candidate| {
            let army = &candidate.scenario.armies[self.side];
            let mut whole = match self.varies {
                Varies::Strategies => army.strategy.document().to_toml(),
                Varies::Plans => army.plan.document().to_toml(),
                Varies::RuleSets => candidate.scenario.rulebook().to_toml(),
            };
            whole.as_table_mut().map(|table| table.insert("name".to_owned(), candidate.name.store()));
            toml::Value::Table(
                [("control".to_owned(), candidate.is_control.into()), ("is".to_owned(), whole)].into_iter().collect(),
            )
        };
        toml::Value::Array(self.candidates.iter().map(entry).collect())
    }
}

impl Varies {
    /// The part of a request that lists such candidates.
    pub fn argument(self) -> Argument {
        match self {
            Self::Strategies => Argument::Strategies,
            Self::Plans => Argument::Plans,
            Self::RuleSets => Argument::RuleSets,
        }
    }

    /// The built-in candidates within the rules, with the default first.
    pub(super) fn for_any_scenario(self) -> Vec<String> {
        let mut names = Vec::from_iter(self.built_in().iter().map(|file| file.name).filter(|name| *name != CONTROL));
        names.sort_by_key(|name| *name != Strategy::DEFAULT);
        names.into_iter().map(str::to_owned).collect()
    }

    fn built_in(self) -> &'static [BuiltIn] {
        match self {
            Self::Strategies => Strategy::BUILT_IN,
            Self::Plans => Plan::BUILT_IN,
            Self::RuleSets => scenario::RULINGS,
        }
    }
}

fn with_rules(draft: &Draft, layers: &Layers, given: &Node) -> Result<(String, Scenario), Problems> {
    draft.clone().with_rule_set(layers, given, Draft::scenario)
}
