//! Reads the rows of adjustments, results and careers.

use std::sync::Arc;

use super::characters::character;
use super::settings::Then;
use crate::dice::Pool;
use crate::formula::{Condition, Formula, Scope, Vocabulary};
use crate::rules::{Career, Characters, Conduct, Fate, Response, Row, RowList, Switches, Written, authors_page};
use crate::source::{Node, Problem, Problems, Value, Word, fold, number_or_percent};

pub fn dice(node: &Node) -> Result<Pool, Problem> {
    Pool::parse(node.text().unwrap_or_default()).map_err(|problem| problem.at(&node.origin))
}

pub struct RowReader<'a> {
    pub vocabulary: Vocabulary<'a>,
    pub characters: &'a Characters,
    pub problems: &'a mut Problems,
}

impl RowReader<'_> {
    fn condition(&mut self, node: &Node, scope: Scope) -> Option<Written<Condition>> {
        self.vocabulary.scope = scope;
        Some(Written { meaning: self.problems.note(self.vocabulary.condition(node))?, text: node.text()?.to_owned() })
    }

    fn formula(&mut self, node: &Node) -> Option<Written<Formula>> {
        self.vocabulary.scope = Scope::BeforeTheRoll;
        Some(Written { meaning: self.problems.note(self.vocabulary.formula(node))?, text: node.text()?.to_owned() })
    }

    /// A formula is kept within 0 to 1, but a plain number outside that is a mistake.
    pub fn chance(&mut self, node: &Node) -> Option<Written<Formula>> {
        let chance = self.formula(node)?;
        if number_or_percent(&chance.text).is_some_and(|share| !(0.0..=1.0).contains(&share)) {
            let cause = format!("`runner_lost` is a share from 0 to 1, and cannot be {}", chance.text);
            self.problems.add(&node.origin, cause, "write one in ten as 0.1, or as \"10%\"");
        }
        Some(chance).filter(|chance| !matches!(chance.meaning, Formula::Constant(..=0.0)))
    }

    /// The designer's own rows, if he gave that list.
    pub fn rows<T>(
        &mut self,
        table: &Node,
        list: RowList,
        then: impl Fn(&mut Self, &Node) -> Option<T>,
    ) -> Option<Arc<[Row<T>]>> {
        let scope = match list {
            RowList::Adjust => Scope::BeforeTheRoll,
            RowList::Result => Scope::Result,
            RowList::Career => Scope::Career,
        };
        let (mut rows, mut names) = (Vec::new(), Vec::new());
        for (node, number) in table.stated(list.word())?.items().iter().zip(1..) {
            let name = node.read::<String>("name");
            if let Some(name) = &name {
                if names.contains(&fold(name)) {
                    let cause = format!("two rows of `{list}` are called `{name}`");
                    self.problems.add(node.origin_of("name"), cause, "rename one of them");
                }
                names.push(fold(name));
            }
            let when = node.stated("when").map(|when| self.condition(when, scope));
            if let (Some(then), false) = (then(self, node), matches!(when, Some(None))) {
                rows.push(Row { number, name, when: when.flatten(), then });
            }
        }
        Some(rows.into())
    }

    pub fn adjustment(&mut self, row: &Node) -> Option<Written<Formula>> {
        let node = row.stated("add")?;
        if node.text().and_then(number_or_percent).is_some_and(|add| add.fract() != 0.0) {
            self.problems.add(
                &node.origin,
                "a fraction cannot be added to the dice",
                "use a whole number, or a formula",
            );
        }
        self.formula(node)
    }

    pub fn results(&mut self, table: &Node) -> Option<Arc<[Row<Response>]>> {
        let rows = self.rows(table, RowList::Result, Self::response)?;
        let (last, others) = table.list("result").split_last()?;
        if let Some(when) = last.stated("when") {
            let fix = "end with a row that has a `then` and no `when`";
            self.problems.add(&when.origin, "the results do not say what happens when no row holds", fix);
        } else if let Some(early) = others.iter().find(|row| !row.is_refused() && row.get("when").is_none()) {
            let cause = "this row has no `when`, so the rows after it can never apply";
            self.problems.add(&early.origin, cause, "move it to the end, or give it a `when`");
        }
        Some(rows)
    }

    fn response(&mut self, row: &Node) -> Option<Response> {
        let then = row.read("then")?;
        if let Some(turns) = row.stated("turns").filter(|turns| then != Then::Delays && !turns.is_wildcard()) {
            let cause = format!("`turns` says how long he delays, and this row says `{then}`");
            self.problems.add(&turns.origin, cause, "remove it, or write then = \"delays\"");
        }
        Some(match then {
            Then::Obeys => Response::Obeys,
            Then::Delays => Response::Delays(row.read("turns").unwrap_or(1)),
            Then::Willful => Response::Willful,
            Then::Ignores => Response::Ignores,
            Then::Assault => Response::Does(Conduct::Assault),
            Then::Oppose => Response::Does(Conduct::Oppose),
            Then::Hold => Response::Does(Conduct::Hold),
            Then::Retreat => Response::Does(Conduct::Retreat),
            Then::Withdraw => Response::Does(Conduct::Withdraw),
            Then::Reroll => Response::Reroll,
        })
    }

    pub fn career(&mut self, row: &Node, usual_dice: &Pool) -> Option<Career> {
        let own_dice = row.stated("dice").map(|node| self.problems.note(dice(node)));
        let passes = row.stated("passes").map(|node| self.condition(node, Scope::CareerRoll));
        if let Some(dice) = row.stated("dice").filter(|dice| row.get("passes").is_none() && !dice.is_wildcard()) {
            let fix = "add one, as in passes = \"natural >= 5\", or remove `dice`";
            self.problems.add(&dice.origin, "this row has dice, but no `passes` to say what they must show", fix);
        }
        let fate = row.read("then")?;
        let becomes = match (fate, row.stated("character")) {
            (Fate::Becomes, Some(node)) => Some(self.problems.note(character(node, self.characters))?),
            (Fate::Becomes, None) if row.is_sound(&["character"]) => {
                let cause = "this row does not say which character he becomes";
                self.problems.add(row.origin_of("then"), cause, "add one, as in character = \"cautious\"");
                return None;
            }
            (_, Some(node)) if !node.is_wildcard() => {
                let fix = "write then = \"becomes\", or ask for his character in `when`";
                self.problems.add(&node.origin, format!("a row that says `{fate}` gives him no new `character`"), fix);
                None
            }
            _ => None,
        };
        let dice = own_dice.unwrap_or_else(|| Some(usual_dice.clone()))?;
        Some(Career { fate, becomes, dice, passes: passes.map_or(Some(None), |passes| passes.map(Some))? })
    }

    /// One of our own conditions.
    fn ours(&mut self, text: &str, scope: Scope, table: &Node) -> Option<Written<Condition>> {
        self.condition(&Node::new(Value::Text(text.to_owned()), &table.origin), scope)
    }

    pub fn authors_results(&mut self, table: &Node, switches: &Switches, dice: &Pool) -> Arc<[Row<Response>]> {
        let row = |((name, when, then), number): ((&str, Option<String>, Response), usize)| {
            let when = when.and_then(|when| self.ours(&when, Scope::Result, table));
            Row { number, name: Some(name.to_owned()), when, then }
        };
        authors_page::results(switches, dice).into_iter().zip(1..).map(row).collect()
    }

    pub fn authors_careers(&mut self, table: &Node, switches: &Switches, dice: &Pool) -> Arc<[Row<Career>]> {
        let row = |((name, when, passes, fate), number): ((&str, &str, &str, Fate), usize)| {
            let passes = self.ours(passes, Scope::CareerRoll, table);
            let then = Career { fate, becomes: None, dice: dice.clone(), passes };
            Row { number, name: Some(name.to_owned()), when: self.ours(when, Scope::Career, table), then }
        };
        authors_page::careers(switches).into_iter().zip(1..).map(row).collect()
    }
}
