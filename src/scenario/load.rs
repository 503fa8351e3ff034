//! Merges a scenario file, a rule file and single changes into one tree, and validates the result once.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::army::ArmyReader;
use super::field_reader::FieldReader;
use super::references::{has_all_names, refuse_duplicates};
use super::schema::{RULE_FILE, SCENARIO};
use super::{Army, DOCUMENTS, EnclosedFiles, Field, RosterMan, Rulebook, Scenario, Victory, all_settings, unit_type};
use crate::doctrine::{BuiltIn, Doctrine, LoadCache, Plan, Strategy};
use crate::formula::{Fact, Names};
use crate::rules::{BySide, Rules, Side};
use crate::source::{
    Argument, Assignment, Context, FileKind, Kind, Node, Origin, Problem, Problems, Setting, Source, Value, Variation,
    check, fold, listing, position_of, printable, stem_of, suggest,
};

pub const BUILT_IN: &[BuiltIn] = &[
    BuiltIn { name: "meeting", text: include_str!("../../scenarios/meeting.toml") },
    BuiltIn { name: "ridge", text: include_str!("../../scenarios/ridge.toml") },
    BuiltIn { name: "kolin", text: include_str!("../../scenarios/kolin.toml") },
    BuiltIn { name: "river", text: include_str!("../../scenarios/river.toml") },
    BuiltIn { name: "minimal", text: include_str!("../../scenarios/minimal.toml") },
    BuiltIn { name: "rearguard", text: include_str!("../../scenarios/rearguard.toml") },
    BuiltIn { name: "flank-march", text: include_str!("../../scenarios/flank-march.toml") },
];

/// Those that only flip a switch. `compare` takes these if it is given no names, since they fit any scenario.
pub const RULINGS: &[BuiltIn] = RULE_SETS.split_at(6).0;

pub const RULE_SETS: &[BuiltIn] = &[
    BuiltIn { name: "as-is", text: include_str!("rule_sets/as-is.toml") },
    BuiltIn { name: "tie-willful", text: include_str!("rule_sets/tie-willful.toml") },
    BuiltIn { name: "tie-reroll", text: include_str!("rule_sets/tie-reroll.toml") },
    BuiltIn { name: "rolled-openings", text: include_str!("rule_sets/rolled-openings.toml") },
    BuiltIn { name: "no-elites", text: include_str!("rule_sets/no-elites.toml") },
    BuiltIn { name: "one-runner", text: include_str!("rule_sets/one-runner.toml") },
    BuiltIn { name: "authors-page", text: include_str!("rule_sets/authors-page.toml") },
    BuiltIn { name: "two-dice", text: include_str!("rule_sets/two-dice.toml") },
    BuiltIn { name: "second-edition", text: include_str!("rule_sets/second-edition.toml") },
    BuiltIn { name: "fortunes-of-war", text: include_str!("rule_sets/fortunes-of-war.toml") },
];

const RULEBOOK: [&str; 3] = ["rules", "battle", "types"];

/// What is laid over a scenario, in this order.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    pub rules: Option<PathBuf>,
    /// The men of a roster.
    pub men: Vec<RosterMan>,
    /// Each is `KEY=VALUE`.
    pub sets: Vec<String>,
    /// How the files that they name are read, and what messages call them.
    pub context: Context,
}

impl Layers {
    /// The lowest layer alone, and the others. Something else may then be laid between the two.
    pub fn split_at_rules(&self) -> (Self, Self) {
        let rules = Self { rules: self.rules.clone(), context: self.context.clone(), ..Self::default() };
        (rules, Self { rules: None, ..self.clone() })
    }
}

/// A scenario or a rule file with its layers, not yet validated.
#[derive(Clone, Debug)]
pub struct Draft {
    tree: Node,
    settings: &'static [Setting],
    /// The file's name without its folder and ending.
    pub stem: String,
    /// The whole file, if the scenario came out of a manifest.
    pub manifest: Option<Arc<Node>>,
    pub enclosed: EnclosedFiles,
    changes: Vec<String>,
    /// The size of all changes so far in bytes, as if each `*` were written out. It has a limit.
    spent: usize,
    men: Vec<RosterMan>,
    caches: DocumentCaches,
    problems: Problems,
}

#[derive(Clone, Debug, Default)]
struct DocumentCaches {
    plans: LoadCache<Plan>,
    strategies: LoadCache<Strategy>,
}

impl Draft {
    /// The scenario with a built-in `name`, or else at that path.
    pub fn open(name: &Path, context: &Context) -> Result<Self, Problems> {
        Self::find(&name.to_string_lossy(), name, context)
    }

    /// Like `open`, but if `name` is not built in, the file is at `path`.
    pub fn find(name: &str, path: &Path, context: &Context) -> Result<Self, Problems> {
        Self::of(&BuiltIn::find(BUILT_IN, name, path, "scenario", context)?, &stem_of(path))
    }

    pub fn of(source: &Arc<Source>, stem: &str) -> Result<Self, Problems> {
        Self::of_tree(&Node::parse(source)?, stem)
    }

    pub fn of_tree(file: &Node, stem: &str) -> Result<Self, Problems> {
        let scenario = FileKind::Scenario.expect(file)?;
        let manifest = (!std::ptr::eq(scenario, file)).then(|| Arc::new(file.clone()));
        Ok(Self { manifest, ..Self::over_default_types(scenario.clone(), SCENARIO, stem) })
    }

    /// The `scenario` in a `part` of a manifest that has several. The part stands for the manifest.
    pub fn of_part(part: &Node, stem: &str) -> Result<Self, Problems> {
        let draft = Self::of_tree(part.get("scenario").unwrap_or(part), stem)?;
        Ok(Self { manifest: Some(Arc::new(part.clone())), ..draft })
    }

    /// The default rules with no scenario, to be read with `rulebook`.
    pub fn rules_alone() -> Self {
        Self::over_default_types(Node::table(&Origin::whole(&Source::built_in("the defaults", ""))), RULE_FILE, "")
    }

    fn over_default_types(file: Node, settings: &'static [Setting], stem: &str) -> Self {
        let mut tree = Node::table(&file.origin);
        if let Some(types) = tree.slot("types", &file.origin) {
            *types = unit_type::ARMS.clone();
        }
        tree.overlay(file);
        Self {
            tree,
            settings,
            stem: printable(stem),
            manifest: None,
            enclosed: EnclosedFiles::default(),
            changes: Vec::new(),
            spent: 0,
            men: Vec::new(),
            caches: DocumentCaches::default(),
            problems: Problems::default(),
        }
    }

    pub fn with(mut self, layers: &Layers) -> Self {
        if let Some(file) =
            layers.rules.as_deref().and_then(|name| self.problems.note(Self::rule_file(name, &layers.context)))
        {
            self.lay_rules(&file);
        }
        self.men.extend_from_slice(&layers.men);
        for text in &layers.sets {
            if self.problems.is_full() {
                break;
            }
            let Some(mut assignment) = self.problems.note(Assignment::typed(Argument::Set, text, &layers.context))
            else {
                continue;
            };
            if gives_a_document(&mut assignment) {
                // The army keeps its `plan_params` if the new plan has the old one's name. A path does not show the
                // name, so both files are read first.
                self = self.with_documents_read();
                self.read_document_in(&mut assignment);
            }
            let assigned = self.assign(&assignment).map_err(|problem| self.with_full_key(&assignment, problem));
            self.problems.note(assigned);
        }
        self
    }

    pub fn assign(&mut self, assignment: &Assignment) -> Result<(), Problem> {
        assignment.apply(&mut self.tree, self.settings, &mut self.spent)?;
        self.changes.extend(assignment.as_typed().filter(|_| !RULEBOOK.iter().any(|table| assignment.is_in(table))));
        Ok(())
    }

    /// The `problem` with a better fix, if the unknown key of `assignment` ends in a plan's or strategy's named number.
    pub fn with_full_key(&self, assignment: &Assignment, problem: Problem) -> Problem {
        // Loading the scenario is slow, so only the first problem gets this help.
        let is_worth_it = self.problems.is_empty() && problem.cause().starts_with("unknown key");
        let Some(name) = assignment.last_name().filter(|_| is_worth_it) else { return problem };
        let Ok(scenario) = self.clone().scenario() else { return problem };
        let mut keys = Vec::new();
        for (army, position) in scenario.armies.0.iter().zip(1..) {
            for (noun, document) in [("plan", army.plan.document()), ("strategy", army.strategy.document())] {
                let own = document.params().iter().filter(|(own, _)| fold(own) == name);
                keys.extend(own.map(|(own, _)| format!("`army.{position}.{noun}_params.{own}`")));
            }
        }
        if keys.is_empty() { problem } else { problem.with_fix(format!("did you mean {}?", listing(&keys, "or"))) }
    }

    /// The rule set with a built-in `name`, or else at that path.
    pub fn rule_file(name: &Path, context: &Context) -> Result<Node, Problems> {
        Node::parse(&BuiltIn::find(RULE_SETS, &name.to_string_lossy(), name, "rule set", context)?)
    }

    /// What `finish` makes of the draft under a rule set, and that set's name. The set is `given` by its name or path, or
    /// whole. It goes over the rule file of the `layers`, and under their others.
    pub fn with_rule_set<T>(
        self,
        layers: &Layers,
        given: &Node,
        finish: fn(Self) -> Result<T, Problems>,
    ) -> Result<(String, T), Problems> {
        let (below, above) = layers.split_at_rules();
        let mut draft = self.with(&below);
        let (file, stem) = match given.text() {
            Some(name) => (Self::rule_file(Path::new(name), &layers.context)?, stem_of(Path::new(name))),
            None => (given.clone(), "custom".to_owned()),
        };
        draft.lay_rules(&file);
        let name = file.read("name").unwrap_or(stem);
        let circumstance = format!("with the candidate `{}`", given.text().unwrap_or(&name));
        Ok((name, finish(draft.with(&above)).map_err(|problems| problems.within(&circumstance))?))
    }

    pub fn lay_rules(&mut self, file: &Node) {
        let Some(file) = self.problems.note(FileKind::Rules.expect(file)) else { return };
        if file.entries().is_empty() {
            self.problems.add(&file.origin, "this rule file is empty", "give it a [rules], [battle] or [types] table");
        }
        // Checked on a copy: the defaults that checking fills in must not cover the scenario's own values.
        check(&mut file.clone(), "a rule file", RULE_FILE, &mut self.problems);
        self.lay(file);
    }

    /// Lays the `[rules]`, `[battle]` and `[types]` of `file` over those of the draft.
    pub fn lay(&mut self, file: &Node) {
        let mut rulebook = file.clone();
        rulebook.retain(|entry| RULEBOOK.contains(&entry.key.as_str()));
        self.tree.overlay(rulebook);
    }

    /// Reads the armies' plans and strategies now, so that scenarios made from this need no file. One that cannot be
    /// read stays as it is, to be reported with the rest.
    pub fn with_documents_read(mut self) -> Self {
        if let Some(Node { value: Value::List(armies), .. }) = self.tree.get_mut("army") {
            self.enclosed.read_documents_of(armies);
        }
        self
    }

    /// Reads the plan or strategy that an `assignment` names, in the same way.
    pub fn read_document_in(&mut self, assignment: &mut Assignment) {
        for key in DOCUMENTS {
            assignment.value_at(key).into_iter().for_each(|node| self.enclosed.read_document(key, node));
        }
        self.enclosed.read_documents_of(assignment.tables_for("army"));
    }

    /// Reads a setting and the values that it is to take. Words and built-in names are labeled as we spell them.
    pub fn variation(text: &str, context: &Context) -> Result<Variation, Problem> {
        let mut variation = Variation::parse(text, context)?;
        let names = |files: &[BuiltIn]| files.iter().map(|file| file.name).collect::<Vec<_>>();
        let mut known = vec![("plan", names(Plan::BUILT_IN)), ("strategy", names(Strategy::BUILT_IN))];
        known.extend(all_settings().iter().filter_map(|(_, setting)| match setting.kind {
            Kind::Word(words) | Kind::WordOrName(words) => Some((setting.key, words.to_vec())),
            _ => None,
        }));
        if let Some((_, words)) = known.iter().find(|(key, _)| variation.values[0].assignment.value_at(key).is_some()) {
            for choice in &mut variation.values {
                position_of(&choice.label, words).inspect(|at| choice.label = words[*at].to_owned());
            }
        }
        Ok(variation)
    }

    /// The scenario with these changes.
    pub fn varied<'a>(&self, changes: impl IntoIterator<Item = &'a Assignment>) -> Result<Scenario, Problems> {
        let mut draft = self.clone();
        for assignment in changes {
            draft.assign(assignment).map_err(|problem| draft.with_full_key(assignment, problem))?;
        }
        draft.scenario()
    }

    /// The draft as it was written, with no default filled in.
    pub fn to_toml(&self) -> toml::Value {
        self.tree.to_toml().unwrap_or(toml::Table::new().into())
    }

    /// The draft's size in bytes as one file, plus that of the changes that made it.
    pub fn size(&self) -> usize {
        self.to_toml().to_string().len() + self.spent
    }

    /// Text that differs between two drafts whenever their scenarios could.
    pub fn fingerprint(&self) -> String {
        let men: Vec<_> = self.men.iter().map(|man| (&man.army, &man.name, man.brigadier)).collect();
        format!("{} {:?} {men:?}", self.to_toml(), self.changes)
    }

    pub fn rulebook(mut self) -> Result<Rulebook, Problems> {
        check(&mut self.tree, "a rule file", RULE_FILE, &mut self.problems);
        let rulebook = Rulebook::read(&self.tree, &mut self.problems);
        self.problems.finish(rulebook)
    }

    pub fn scenario(mut self) -> Result<Scenario, Problems> {
        check(&mut self.tree, "the scenario", SCENARIO, &mut self.problems);
        let scenario = read(&self.tree, &self.stem, &self.men, &self.caches, &mut self.problems);
        self.problems.finish(scenario.map(|scenario| Scenario { changes: self.changes, ..scenario }))
    }
}

/// Whether the assignment gives a plan or a strategy, alone or within an army's table.
fn gives_a_document(assignment: &mut Assignment) -> bool {
    DOCUMENTS.into_iter().any(|key| {
        assignment.value_at(key).is_some() || assignment.tables_for("army").iter().any(|army| army.get(key).is_some())
    })
}

fn read(
    root: &Node,
    stem: &str,
    men: &[RosterMan],
    DocumentCaches { plans, strategies }: &DocumentCaches,
    problems: &mut Problems,
) -> Option<Scenario> {
    let Rulebook { rules, model, types } = Rulebook::read(root, problems)?;
    let nodes = root.list("army");
    refuse_duplicates(nodes.iter().filter_map(|army| army.stated("name")), "armies", problems);
    let army_names: Vec<String> = nodes.iter().filter_map(|army| army.read("name")).collect();
    let field_reader =
        FieldReader::read(root.get("field")?, has_all_names(root, "army").then_some(&army_names[..]), problems)?;
    let type_names: Vec<String> = root.get("types")?.entries().iter().map(|entry| entry.written.clone()).collect();
    let rules_are_sound =
        root.get("rules")?.is_sound(&["max_rating", "coward_max_rating", "character_table", "characters"]);
    let type_names = root.is_sound(&["types"]).then_some(&type_names[..]);
    let last_turn = root.read("turns").filter(|_| root.is_sound(&["turns"]));
    let reader = ArmyReader {
        field_reader: &field_reader,
        rules: &rules,
        plans,
        strategies,
        rules_are_sound,
        type_names,
        men,
        last_turn,
    };
    let mut starts = BySide::default();
    let [first, second] = Side::BOTH.map(|side| reader.army(nodes.get(side as usize)?, side, &mut starts, problems));
    let armies = BySide([first?, second?]);
    refuse_idle_params(
        nodes,
        "plan",
        &armies.0.each_ref().map(|army| army.plan.document().params()).concat(),
        problems,
    );
    refuse_idle_params(
        nodes,
        "strategy",
        &armies.0.each_ref().map(|army| army.strategy.document().params()).concat(),
        problems,
    );
    let rules = with_names_resolved(rules, root.get("rules")?, &field_reader.field, &armies, problems)?;
    // With a place refused, a row that names it would get a false error.
    let has_all_places =
        field_reader.has_all_names() && field_reader.place_names().len() == field_reader.field.places.len();
    let rows = if has_all_places { root.list("victory") } else { &[] };
    let victories = Victory::read_all(rows, &rules, &field_reader.field, &armies, problems);
    Some(Scenario {
        name: root.read("name").unwrap_or_else(|| stem.to_owned()),
        about: root.read("about"),
        turns: root.read("turns")?,
        types: types.into_iter().collect::<Option<_>>()?,
        field: field_reader.field,
        rules,
        model,
        attendance: RosterMan::attendance(men, &armies.0),
        armies,
        victories,
        changes: Vec::new(),
    })
}

/// The rules, with their names of brigades, sectors and places looked up, and checked at each brigade's modifier.
fn with_names_resolved(
    rules: Rules,
    table: &Node,
    field: &Field,
    armies: &BySide<Army>,
    problems: &mut Problems,
) -> Option<Rules> {
    if !problems.is_empty() {
        return Some(rules);
    }
    let mut modifiers: Vec<i8> =
        armies.0.iter().flat_map(|army| army.brigadiers().map(|(_, man)| army.modifier + man.modifier)).collect();
    modifiers.sort_unstable();
    modifiers.dedup();
    problems.note(modifiers.iter().filter(|it| **it != 0).try_for_each(|it| rules.refuse_endless_rolls(*it, table)));
    if !rules.roll_reads(&Fact::needs_names) {
        return Some(rules);
    }
    // The rules serve both armies, so they may name a brigade of either.
    let brigades: Vec<String> = armies.0.iter().flat_map(|army| &army.brigades).map(|it| it.name.clone()).collect();
    let places: Vec<String> = field.places.iter().map(|place| place.name.clone()).collect();
    Rules::read(table, Some(Names { brigades: &brigades, sectors: &field.sectors, places: &places }), problems)
}

/// Reports each named number that was set through `*`, and that is `known` to neither army's plan or strategy.
fn refuse_idle_params(armies: &[Node], noun: &str, known: &[(String, f64)], problems: &mut Problems) {
    let known: Vec<&String> = known.iter().map(|(name, _)| name).collect();
    let given = armies.iter().filter_map(|army| army.get(&format!("{noun}_params"))).flat_map(Node::entries);
    for entry in given.filter(|entry| entry.node.is_wildcard() && !known.contains(&&entry.key)) {
        let cause = format!("neither army's {noun} has a number called `{}`", entry.written);
        problems.add(&entry.origin, cause, suggest(&entry.key, &known));
    }
}
