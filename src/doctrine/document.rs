//! What plans and strategies share: finding the file, and its named numbers.

use std::path::Path;

use crate::formula::{Dead, FACTS, Fact, FactEntry, Names, PARAMS, Scope, Vocabulary, mentions, named_numbers};
use crate::rules::{Characters, Limits, Rules, Withdraw};
use crate::source::{
    Context, FileKind, Kind, Node, Problem, Problems, Setting, Source, Stored, Value, Word, check, position_of,
    stem_of, suggest,
};

pub(super) const MOST_RULES: usize = 256;

pub(super) const NAME: Setting = Setting::optional("name", Kind::NAME, "the file's name", "What reports call it.");
pub(super) const ABOUT: Setting = Setting::optional("about", Kind::PROSE, "nothing", "What it does, in a sentence.");
pub(super) const NUMBERS: Setting = Setting::with("params", PARAMS, "{}", "Named numbers for its conditions.");
pub(super) const WHEN: Setting = Setting::optional("when", Kind::Verbatim, "always", "The condition for this rule.");

/// A file that is compiled into the program.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

impl BuiltIn {
    /// The built-in file called `name`, or else the file at `path`. Messages call both a `noun`.
    pub fn find(
        all: &[Self],
        name: &str,
        path: &Path,
        noun: &str,
        context: &Context,
    ) -> Result<std::sync::Arc<Source>, Problem> {
        let names: Vec<&str> = all.iter().map(|built_in| built_in.name).collect();
        match position_of(name, &names) {
            Some(index) => Ok(Source::in_memory(&format!("{} (built in)", names[index]), all[index].text, context)),
            None if name.trim().is_empty() || !(context.files.exists(path) || name.contains(['.', '/', '\\'])) => {
                let file = context
                    .files
                    .with_hidden_ending(path)
                    .and_then(|path| Some(path.file_name()?.display().to_string()));
                let fix = file.map_or_else(|| suggest(name, &names), |file| format!("did you mean `{file}`?"));
                Err(Problem::new(format!("`{name}` is neither a built-in {noun} nor a file"), fix))
            }
            None => Source::read(path, context),
        }
    }
}

/// A plan or a strategy.
pub trait Doctrine: Sized {
    const KIND: FileKind;
    const SETTINGS: &[Setting];
    const BUILT_IN: &[BuiltIn];

    /// Compiles a document that has been checked against `SETTINGS`.
    fn compile(document: Document, names: Option<Names<'_>>, problems: &mut Problems) -> Option<Self>;

    fn document(&self) -> &Document;

    /// The position of each rule that can never decide anything, and why.
    fn dead_rules(&self, limits: Limits<'_>) -> Vec<(usize, Dead)>;

    fn name(&self) -> &str {
        &self.document().name
    }

    /// What `given` names or holds, as if it had been written in its place.
    fn in_place(given: &Node) -> Result<Node, Problems> {
        let Some(text) = given.text() else { return Ok(given.clone()) };
        let path = given.origin.source.resolve(text);
        let source = BuiltIn::find(Self::BUILT_IN, text, &path, Self::KIND.word(), &given.origin.source.context)
            .map_err(|problem| problem.at(&given.origin))?;
        let mut file = Node::parse(&source)?;
        Self::KIND.expect(&file).map_err(|problem| problem.at(&given.origin))?;
        let built_in =
            Self::BUILT_IN.iter().find(|it| source.path.is_none() && position_of(text, &[it.name]).is_some());
        let stem = built_in.map_or_else(|| stem_of(&path), |it| it.name.to_owned());
        if file.get("name").is_none()
            && let Some(name) = file.slot("name", &given.origin)
        {
            name.value = Value::Text(stem);
        }
        Ok(file)
    }

    /// Loads what `given` names or holds, with the numbers of `params` in place of its own. Without `names`, any
    /// name of a brigade, sector or place is taken on trust.
    fn load(
        given: &Node,
        params: Option<&Node>,
        rules: &Rules,
        names: Option<Names<'_>>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let mut tree = problems.note(Self::in_place(given))?;
        check(&mut tree, &format!("this {}", Self::KIND.word()), Self::SETTINGS, problems);
        let name = tree.read("name").unwrap_or_else(|| "custom".to_owned());
        let (own, characters) = (named_numbers(&tree, problems), rules.characters.clone());
        let mut document =
            Document { name, own_params: own.len(), params: own, characters, withdraw: rules.withdraw, tree };
        document.set_params(params.filter(|_| document.has_all_params()), Self::KIND.word(), problems);
        document.params.extend(shared_params(rules));
        Self::compile(document, names, problems)
    }
}

/// Those of the rules' named numbers that a plan or a strategy may use. None hides a fact, since the rules are laid over
/// plans that were written without them. But one may hide a fact that is newer than such numbers, or a new fact would
/// change what an old plan means.
fn shared_params(rules: &Rules) -> impl Iterator<Item = (String, f64)> {
    let is_newer = |entry: &FactEntry| matches!(entry.fact(), Fact::Arrived(_) | Fact::Exited | Fact::EnemyExited);
    let is_protected = move |name: &str| {
        FACTS.iter().any(|entry| entry.name == name && entry.known_in.contains(&Scope::Strategy) && !is_newer(entry))
    };
    rules.params.iter().filter(move |(name, _)| !is_protected(name)).cloned()
}

/// A plan or a strategy as it was written.
#[derive(Clone, Debug)]
pub struct Document {
    name: String,
    /// Its own named numbers, and then those of the rules.
    params: Vec<(String, f64)>,
    own_params: usize,
    characters: Characters,
    pub(super) withdraw: Withdraw,
    pub(super) tree: Node,
}

impl Document {
    fn has_all_params(&self) -> bool {
        self.tree.is_sound(&["params"])
    }

    fn set_params(&mut self, given: Option<&Node>, noun: &str, problems: &mut Problems) {
        for entry in given.map_or(&[][..], Node::entries) {
            let names: Vec<&str> = self.params.iter().map(|(name, _)| name.as_str()).collect();
            match (position_of(&entry.key, &names), f64::load(&entry.node)) {
                (Some(index), Some(value)) => self.params[index].1 = value,
                (Some(_), None) => {}
                // It may be meant for the other army. The scenario checks that it fits one of them.
                (None, _) if entry.node.is_wildcard() => {}
                (None, _) => {
                    let cause = format!("the {noun} `{}` has no number called `{}`", self.name, entry.written);
                    let fix = if names.is_empty() {
                        format!("remove it: that {noun} has no named numbers")
                    } else {
                        suggest(&entry.key, &names)
                    };
                    problems.add(&entry.origin, cause, fix);
                }
            }
        }
    }

    pub fn about(&self) -> Option<String> {
        self.tree.read("about")
    }

    /// Whether it says what `file` does, but for its name and any numbers that a scenario gave it.
    pub fn has_rules_of(&self, file: &BuiltIn) -> bool {
        let file = Node::parse(&Source::built_in(file.name, file.text));
        let part = |tree: &Node, key| tree.get(key).and_then(Node::to_toml);
        let numbers = |tree: &Node| -> Vec<(String, Option<f64>)> {
            let number =
                |node: &Node| node.to_toml().and_then(|it| it.as_float().or(it.as_integer().map(|whole| whole as f64)));
            tree.get("params")
                .map_or(&[][..], Node::entries)
                .iter()
                .map(|entry| (entry.key.clone(), number(&entry.node)))
                .collect()
        };
        file.is_ok_and(|file| {
            ["rule", "rank", "perfect"].iter().all(|key| part(&file, key) == part(&self.tree, key))
                && numbers(&file) == numbers(&self.tree)
        })
    }

    /// Each rule's condition, if it has one, and its outcome at `key`.
    pub fn rules(&self, key: &str) -> Vec<(Option<String>, Option<String>)> {
        self.tree.list("rule").iter().map(|rule| (rule.read("when"), rule.read(key))).collect()
    }

    /// The comment on the line that gives a named number.
    pub fn remark_on(&self, param: &str) -> Option<&str> {
        let origin = &self.tree.get("params")?.get(param)?.origin;
        Some(origin.source.text.get(origin.span.end..)?.lines().next()?.trim().strip_prefix('#')?.trim())
    }

    pub fn rank(&self) -> Option<String> {
        self.tree.read("rank")
    }

    /// Whether a `name` stands in one of its conditions, or in its rank.
    pub fn mentions(&self, name: &str) -> bool {
        let conditions = self.tree.list("rule").iter().filter_map(|rule| rule.read::<String>("when"));
        conditions.chain(self.rank()).any(|text| mentions(&text, name))
    }

    /// Whether it uses the rules' number of this `name`.
    pub fn uses_shared(&self, name: &str) -> bool {
        self.params.iter().position(|(it, _)| it == name).is_some_and(|at| at >= self.own_params) && self.mentions(name)
    }

    /// Its own named numbers, as they are in force.
    pub fn params(&self) -> &[(String, f64)] {
        &self.params[..self.own_params]
    }

    /// Whether it was read under rules that give its conditions the same meaning as these do.
    pub(super) fn fits(&self, rules: &Rules) -> bool {
        self.characters.iter().eq(rules.characters.iter())
            && self.withdraw == rules.withdraw
            && self.params[self.own_params..].iter().cloned().eq(shared_params(rules))
    }

    /// The whole document, to be written in place in a scenario.
    pub fn to_toml(&self) -> toml::Value {
        let mut table = toml::Table::from_iter([("name".to_owned(), self.name.store())]);
        let written = self.tree.entries().iter().filter(|entry| !["format", "params"].contains(&entry.key.as_str()));
        table.extend(written.filter_map(|entry| Some((entry.key.clone(), entry.node.to_toml()?))));
        if !self.params().is_empty() {
            let params = self.params().iter().map(|(name, value)| (name.clone(), value.store()));
            table.insert("params".to_owned(), toml::Value::Table(params.collect()));
        }
        table.into()
    }

    pub(super) fn vocabulary<'a>(&'a self, names: Option<Names<'a>>, scope: Scope) -> Vocabulary<'a> {
        self.characters.vocabulary(scope, self.withdraw, names, self.has_all_params().then_some(&self.params[..]))
    }
}
