//! Unit types: the three arms, and those that a scenario bases on them.

use std::sync::LazyLock;

use crate::source::{Kind, Node, Problems, Setting, Source, Stored, Word, fold, suggest, words};

words! {
    /// Artillery never charges and cannot move and fire. Cavalry fares worse against steady infantry.
    pub enum Arm {
        Infantry = "infantry",
        Cavalry = "cavalry",
        Artillery = "artillery",
    }
}

const INHERITED: &str = "as its base";
const DICE: Kind = Kind::Whole(0, 20);

pub(super) const SETTINGS: &[Setting] = &[
    Setting::optional("based_on", Kind::NAME, "needed for a new type", "The type that it starts from."),
    Setting::optional("move", Kind::Whole(0, 20), INHERITED, "Bands that it moves in a turn."),
    Setting::optional("range", Kind::Whole(0, 64), INHERITED, "How far it fires; 0 for no firearm."),
    Setting::optional("fire", DICE, INHERITED, "Dice that it fires."),
    Setting::optional("melee", DICE, INHERITED, "Dice that it rolls in melee."),
    Setting::optional("impetus", DICE, INHERITED, "Dice that it adds when it charges."),
    Setting::optional("hits", Kind::Whole(1, 100), INHERITED, "Hits that rout it."),
];

/// A type's settings, without `based_on`.
pub const TYPE_NUMBERS: &[Setting] = SETTINGS.split_at(1).1;

/// The three arms as a `[types]` table: the layer under every scenario.
pub(super) static ARMS: LazyLock<Node> = LazyLock::new(|| {
    Node::parse(&Source::built_in("the built-in types", include_str!("types.toml"))).expect("a test loads this file")
});

#[derive(Clone, Debug, PartialEq)]
pub struct UnitType {
    pub name: String,
    pub arm: Arm,
    pub pace: u8,
    pub range: u8,
    pub fire: u8,
    pub melee: u8,
    pub impetus: u8,
    pub hits: u8,
}

impl UnitType {
    /// Every type in the checked `[types]` table, in its order. One with a problem is `None`.
    pub(super) fn read_all(types: &Node, problems: &mut Problems) -> Vec<Option<Self>> {
        (0..types.entries().len()).map(|index| Self::read(types, index, problems)).collect()
    }

    fn read(types: &Node, index: usize, problems: &mut Problems) -> Option<Self> {
        let (arm, lineage) = lineage(types, index, problems)?;
        let number = |key| lineage.iter().find_map(|node| node.get(key)).and_then(u8::load);
        Some(Self {
            name: types.entries()[index].written.clone(),
            arm,
            pace: number("move")?,
            range: number("range")?,
            fire: number("fire")?,
            melee: number("melee")?,
            impetus: number("impetus")?,
            hits: number("hits")?,
        })
    }

    pub fn to_toml(&self) -> toml::Value {
        let base = (self.name != self.arm.word()).then(|| ("based_on".to_owned(), self.arm.store()));
        let numbers = [self.pace, self.range, self.fire, self.melee, self.impetus, self.hits];
        let numbers =
            TYPE_NUMBERS.iter().zip(numbers).map(|(setting, number)| (setting.key.to_owned(), number.store()));
        toml::Value::Table(base.into_iter().chain(numbers).collect())
    }
}

/// The arm of type `index`, and the tables of that type, of the type it is based on, and so on down to the arm.
fn lineage<'a>(types: &'a Node, index: usize, problems: &mut Problems) -> Option<(Arm, Vec<&'a Node>)> {
    let entries = types.entries();
    let names: Vec<&str> = entries.iter().map(|entry| entry.written.as_str()).collect();
    let mut path = vec![index];
    loop {
        let entry = &entries[path[path.len() - 1]];
        let (name, origin) = (&entry.written, entry.node.origin_of("based_on"));
        let base = match (Arm::parse(name), entry.node.read::<String>("based_on")) {
            _ if !entry.node.is_sound(&["based_on"]) => return None,
            (Some(arm), None) => return Some((arm, path.iter().map(|index| &entries[*index].node).collect())),
            (Some(_), Some(_)) => {
                problems.add(
                    origin,
                    format!("`{name}` is built in, and cannot be based on a type"),
                    "remove `based_on`",
                );
                return None;
            }
            (None, None) => {
                let others: Vec<&str> = names.iter().copied().filter(|other| other != name).collect();
                let fix = Some(suggest(name, &others)).filter(|fix| fix.ends_with('?'));
                let fix =
                    fix.unwrap_or_else(|| "for a new type, add `based_on`: infantry, cavalry or artillery".to_owned());
                problems.add(&entry.origin, format!("there is no type `{name}`, and it has no `based_on`"), fix);
                return None;
            }
            (None, Some(base)) => base,
        };
        let key = fold(&base);
        match entries.iter().position(|entry| entry.key == key) {
            Some(next) if !path.contains(&next) => path.push(next),
            Some(next) => {
                // Every type in a cycle of `based_on` gets here. All point at the same type, so that the cycle is
                // reported once.
                let last = &entries[*path.iter().skip_while(|index| **index != next).max()?];
                problems.add(
                    last.node.origin_of("based_on"),
                    format!("the type `{}` is based on itself", last.written),
                    "base it on infantry, cavalry or artillery",
                );
                return None;
            }
            None => {
                problems.add(origin, format!("there is no type `{base}`"), suggest(&base, &names));
                return None;
            }
        }
    }
}
