//! Two sets of rules whose odds are set side by side.

use crate::scenario::{Draft, Layers, Rulebook};
use crate::source::{Argument, Node, Origin, Problem, Problems, Source, Value, fold, printable};

/// Each with its name.
#[derive(Debug)]
pub struct RulePair(pub [(String, Rulebook); 2]);

impl RulePair {
    /// The key under which a manifest holds them.
    pub const KEY: &str = "side_by_side";

    /// Those with these `names`, each laid over the `draft` and under the `layers`. With no names, those that the rule
    /// `file` holds if it is the manifest of such a study. The draft has that file already.
    pub fn load(
        names: &[String],
        file: Option<&Node>,
        draft: &Draft,
        layers: &Layers,
    ) -> Result<Option<Self>, Problems> {
        let context = &layers.context;
        let kept = file.filter(|file| file.get("version").is_some()).map_or(&[][..], |it| it.list(Self::KEY));
        let typed = |name: &String| {
            let origin = Origin::whole(&Source::argument(Argument::RuleSets, name, context));
            Node::new(Value::Text(name.trim().to_owned()), &origin)
        };
        let (given, draft) = match (names, kept) {
            ([], []) => return Ok(None),
            // Each is whole, and the manifest's own rulebook must not show through it.
            ([], _) => (kept.to_vec(), &Draft::rules_alone()),
            _ => (names.iter().map(typed).collect(), draft),
        };
        let [first, second] = &given[..] else {
            let cause =
                format!("{} needs two sets of rules, and has {}", context.name(Argument::RuleSets), given.len());
            return Err(Problem::new(cause, "name two with a comma between, as in as-is,two-dice").into());
        };
        let load = |given: &Node| {
            draft.clone().with_rule_set(layers, given, Draft::rulebook).map_err(|found| found.at(&given.origin))
        };
        let mut both = [load(first)?, load(second)?];
        if fold(&both[0].0) == fold(&both[1].0) {
            both.iter_mut().zip(&given).for_each(|((name, _), given)| *name = printable(given.text().unwrap_or(name)));
        }
        if fold(&both[0].0) == fold(&both[1].0) {
            return Err(Problem::new(format!("`{}` is named twice", both[0].0), "name two different sets").into());
        }
        Ok(Some(Self(both)))
    }

    pub fn to_toml(&self) -> toml::Value {
        let whole = |(name, rulebook): &(String, Rulebook)| {
            let mut whole = rulebook.to_toml();
            whole.as_table_mut().map(|table| table.insert("name".to_owned(), name.as_str().into()));
            whole
        };
        toml::Value::Array(self.0.iter().map(whole).collect())
    }
}
