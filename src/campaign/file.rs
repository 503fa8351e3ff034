//! A campaign from a campaign file, or from one scenario fought again and again.

use std::path::Path;
use std::sync::Arc;

use super::Campaign;
use super::officers::assemble;
use crate::doctrine::BuiltIn;
use crate::scenario::{self, ABOUT, BATTLE, Draft, Layers, NAME, RULES, SCENARIO, Scenario, TYPES};
use crate::source::{
    Argument, Assignment, FileKind, Kind, Node, Origin, Problem, Problems, Setting, Source, Stored, check, stem_of,
};

pub const BUILT_IN: &[BuiltIn] =
    &[BuiltIn { name: "succession", text: include_str!("../../scenarios/succession.toml") }];

/// The most battles in a campaign.
pub const LONGEST: usize = 100;
const USUAL_LENGTH: usize = 10;
/// The limit for all of a campaign's scenarios together, since a short file can name a large one a hundred times.
const MOST_BYTES: usize = 4 << 20;
/// After so many scenarios with problems, the rest are not read: they may all name one large, broken file.
const MOST_REFUSED: usize = 4;

const ENGAGEMENT: &[Setting] = &[
    Setting::required("scenario", Kind::Document(SCENARIO), "The scenario to fight."),
    Setting::with("repeat", Kind::Whole(1, LONGEST as i64), "1", "How many times in a row."),
    Setting::optional(
        "set",
        Kind::List { of: &Kind::Verbatim, least: 0, most: 1000 },
        "none",
        "Changes, each KEY=VALUE.",
    ),
];

pub const CAMPAIGN: &[Setting] = &[
    Setting::FORMAT,
    NAME,
    ABOUT,
    RULES,
    BATTLE,
    TYPES,
    Setting::required(
        "engagement",
        Kind::List { of: &Kind::Shorthand(ENGAGEMENT), least: 1, most: LONGEST },
        "The battles in order, each an [[engagement]].",
    ),
];

impl Campaign {
    /// `name` is a campaign or a scenario, built in or a file. Only a scenario takes a `length`.
    pub fn open(name: &Path, length: Option<usize>, layers: &Layers) -> Result<Self, Problems> {
        let built_in = [scenario::BUILT_IN, BUILT_IN].concat();
        let source = BuiltIn::find(&built_in, &name.to_string_lossy(), name, "scenario or campaign", &layers.context)?;
        Self::parse(&source, stem_of(name), length, layers)
    }

    /// The same from the text of a campaign or a scenario.
    pub fn parse(source: &Arc<Source>, stem: String, length: Option<usize>, layers: &Layers) -> Result<Self, Problems> {
        let tree = Node::parse(source)?;
        match length {
            _ if FileKind::of(&tree) != Some(FileKind::Campaign) => Self::of_scenario(
                Draft::of_tree(&tree, &stem)?.with(layers).scenario()?,
                length.unwrap_or(USUAL_LENGTH),
                stem,
            ),
            Some(_) => {
                let fix = format!("leave out {}, or edit the file", layers.context.name(Argument::Length));
                Err(Problem::new("a campaign file lists its own battles", fix).into())
            }
            None => Self::read(FileKind::Campaign.expect(&tree)?, stem, layers),
        }
    }

    pub fn of_scenario(scenario: Scenario, length: usize, stem: String) -> Result<Self, Problems> {
        let name = scenario.name.clone();
        assemble(Self { is_open_ended: true, ..Self::empty(name, stem) }, vec![(scenario, length, None)])
    }

    /// Makes a campaign of one scenario long enough to have a battle of this `number`. That changes no earlier battle.
    pub fn lengthened(mut self, number: u64) -> Self {
        if self.is_open_ended {
            self.engagements[0].repeat = number.min(LONGEST as u64) as usize;
        }
        self
    }

    fn empty(name: String, stem: String) -> Self {
        Self {
            name,
            about: None,
            stem,
            engagements: Vec::new(),
            armies: Vec::new(),
            officers: Vec::new(),
            career_rows: Vec::new(),
            is_open_ended: false,
        }
    }

    pub fn read(file: &Node, stem: String, layers: &Layers) -> Result<Self, Problems> {
        let (mut root, mut problems) = (file.clone(), Problems::default());
        check(&mut root, "the campaign", CAMPAIGN, &mut problems);
        let nodes = root.list("engagement");
        let repeats: Vec<usize> = nodes.iter().map(|node| node.read::<u32>("repeat").unwrap_or(1) as usize).collect();
        if repeats.iter().sum::<usize>() > LONGEST {
            let cause =
                format!("the campaign has {} battles, over the limit of {LONGEST}", repeats.iter().sum::<usize>());
            problems.add(nodes[nodes.len() - 1].origin_of("repeat"), cause, "fight fewer");
        }
        let scenarios = scenarios(nodes, file, layers, &mut problems);
        let scenarios = problems.finish(scenarios)?;
        let origins = nodes.iter().map(|node| Some(node.origin_of("scenario").clone()));
        let listed = scenarios
            .into_iter()
            .zip(repeats)
            .zip(origins)
            .map(|((scenario, repeat), origin)| (scenario, repeat, origin));
        let name = root.read("name").unwrap_or_else(|| stem.clone());
        assemble(Self { about: root.read("about"), ..Self::empty(name, stem) }, listed.collect())
    }

    /// Loading this table gives the same campaign, and needs no other file.
    pub fn to_toml(&self) -> toml::Value {
        let engagements = self.engagements.iter().map(|engagement| {
            let entries = [("repeat", (engagement.repeat as u32).store()), ("scenario", engagement.scenario.to_toml())];
            toml::Value::Table(entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
        });
        let mut table =
            toml::Table::from_iter([("format".to_owned(), 1.into()), ("name".to_owned(), self.name.store())]);
        table.extend(self.about.as_ref().map(|about| ("about".to_owned(), about.store())));
        table.insert("engagement".to_owned(), toml::Value::Array(engagements.collect()));
        table.into()
    }
}

/// The scenario of each of the `engagements`, under all the `layers`.
fn scenarios(engagements: &[Node], campaign: &Node, layers: &Layers, problems: &mut Problems) -> Option<Vec<Scenario>> {
    let unset = Layers { sets: Vec::new(), ..layers.clone() };
    let flags =
        layers.sets.iter().filter_map(|text| problems.note(Assignment::typed(Argument::Set, text, &layers.context)));
    // A change need fit only some of the scenarios: a brigade may be missing from the others.
    let mut flags: Vec<(Assignment, Vec<Result<(), Problem>>)> = flags.map(|flag| (flag, Vec::new())).collect();
    let (mut scenarios, mut size, mut refused) = (Vec::new(), 0, 0);
    for (engagement, number) in engagements.iter().zip(1..) {
        let draft = draft(engagement, campaign, problems).map(|draft| {
            let mut draft = draft.with(&unset);
            for (flag, outcomes) in &mut flags {
                // Only the last scenario's problem is ever shown.
                let is_last = number == engagements.len();
                outcomes
                    .push(draft.assign(flag).map_err(|it| if is_last { draft.with_full_key(flag, it) } else { it }));
            }
            draft.with_documents_read()
        });
        size += draft.as_ref().map_or(0, Draft::size);
        if size > MOST_BYTES {
            let cause = format!("with this one, the scenarios are over the limit of {} MiB in all", MOST_BYTES >> 20);
            problems.add(engagement.origin_of("scenario"), cause, "use `repeat` for a scenario that is fought again");
            return None;
        }
        match draft.and_then(|draft| problems.note(draft.scenario())) {
            Some(scenario) => scenarios.push(scenario),
            None => refused += 1,
        }
        if refused == MOST_REFUSED || problems.is_full() {
            return None;
        }
    }
    for (_, outcomes) in flags {
        problems.note(outcomes.into_iter().reduce(Result::or).unwrap_or(Ok(())));
    }
    (refused == 0).then_some(scenarios)
}

/// An engagement's scenario, under the campaign's rules and the engagement's own changes.
fn draft(engagement: &Node, campaign: &Node, problems: &mut Problems) -> Option<Draft> {
    let given = engagement.stated("scenario")?;
    let draft = match given.text() {
        Some(name) => Draft::find(name, &given.origin.source.resolve(name), &given.origin.source.context),
        None => Draft::of_tree(given, "a battle"),
    };
    let mut draft = problems.note(draft.map_err(|found| found.at(&given.origin)))?;
    draft.lay(campaign);
    for change in engagement.list("set") {
        if problems.is_full() {
            break;
        }
        let text = change.text().unwrap_or_default();
        let place: Origin = change.origin.within(text, 0..text.len());
        // If the string has escapes, the file's text differs from its value, so the value becomes a source of its own.
        let apart = || {
            let (path, context) = (change.origin.source.path.clone(), change.origin.source.context.clone());
            let (name, text) = ("set =".to_owned(), text.to_owned());
            Origin::whole(&Arc::new(Source { name, text, path, is_flag: true, argument: None, context }))
        };
        let assignment = Assignment::read(&if place.text() == text { place } else { apart() });
        problems.note(assignment.and_then(|assignment| draft.assign(&assignment)));
    }
    Some(draft)
}
