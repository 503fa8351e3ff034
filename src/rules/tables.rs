//! The rules in force: the switches, and the tables that they and the designer's own rows come to.

use std::sync::Arc;

use super::{
    Brigadier, Career, Characters, Conduct, Order, Rating, Response, Row, RowList, Switches, Withdraw, Written,
};
use crate::dice::Pool;
use crate::formula::{Fact, Formula, GameWords, NameLists, Names, Params, Scope, Vocabulary, mentions};
use crate::source::{Kind, Stored, Word};

/// The `[rules]` in force. They are made by `Rules::read`, and read as their switches do.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) switches: Switches,
    /// The dice of every roll that has none of its own.
    pub dice: Pool,
    pub characters: Characters,
    /// Every row that holds adds to the roll.
    pub adjustments: Arc<[Row<Written<Formula>>]>,
    /// The first row that holds decides, and the last always holds.
    pub results: Arc<[Row<Response>]>,
    pub careers: Arc<[Row<Career>]>,
    pub runner_lost: Option<Written<Formula>>,
    pub params: Vec<(String, f64)>,
    pub withdraw: Withdraw,
    /// The brigades, sectors and places that the rows' facts are positions among.
    pub names: Arc<NameLists>,
    /// What the designer wrote besides switches.
    pub(super) house: toml::Table,
}

impl std::ops::Deref for Rules {
    type Target = Switches;

    #[inline]
    fn deref(&self) -> &Switches {
        &self.switches
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.switches == other.switches && self.house == other.house
    }
}

impl Rules {
    pub const MODIFIER: Kind = Kind::Whole(-20, 20);
    pub const HIGHEST_RATING: Rating = 20;
    pub const RATING: Kind = Kind::Whole(1, Self::HIGHEST_RATING as i64);

    pub fn switches(&self) -> &Switches {
        &self.switches
    }

    /// The orders that can be sent: the author's three, and Withdraw if it is on.
    pub fn orders(&self) -> &'static [Order] {
        if self.withdraw.is_on { Order::ALL } else { &[Order::Assault, Order::Oppose, Order::Hold] }
    }

    /// Changes what earns a career row, or its modifier. No table is made from those switches, so none goes stale.
    pub fn set_career_switches(&mut self, from: &Switches) {
        let Switches { disobeyed, routed, routed_enemy, rise_modifier, decline_modifier, .. } = *from;
        self.switches =
            Switches { disobeyed, routed, routed_enemy, rise_modifier, decline_modifier, ..self.switches.clone() };
    }

    /// Every man whom these rules allow, by rating and then by character.
    pub fn men(&self) -> impl Iterator<Item = Brigadier> + Clone {
        let rated = move |rating| self.characters.iter().map(move |character| Brigadier { rating, character });
        (1..=self.max_rating).flat_map(rated).filter(|man| man.rating <= man.character.cap(self))
    }

    /// Whether the designer wrote this list of rows himself.
    pub fn has_own(&self, list: RowList) -> bool {
        self.house.contains_key(list.word())
    }

    /// The named numbers that the rows of a `list` may use. The author's use none.
    pub fn params_of(&self, list: RowList) -> &[(String, f64)] {
        if self.has_own(list) { &self.params } else { &[] }
    }

    /// The keys other than switches that the designer wrote, as he wrote them.
    pub fn house(&self) -> &toml::Table {
        &self.house
    }

    /// A `[rules]` table that gives these rules.
    pub fn store(&self) -> toml::Value {
        let mut all = self.switches.store();
        all.as_table_mut().into_iter().for_each(|all| all.extend(self.house.clone()));
        all
    }

    /// Whether anything between a runner's leaving and the end of the roll may ask for a fact that `counts`.
    pub fn roll_reads(&self, counts: &impl Fn(Fact) -> bool) -> bool {
        self.adjustments.iter().any(|row| row.reads(counts) || row.then.meaning.reads(counts))
            || self.runner_lost.as_ref().is_some_and(|chance| chance.meaning.reads(counts))
            || self.results_read(counts)
    }

    /// Whether an adjustment, a result or `runner_lost` uses the named number `name`.
    pub fn roll_uses(&self, name: &str) -> bool {
        let results = self.results.iter().filter(|_| self.has_own(RowList::Result)).filter_map(|row| row.when.as_ref());
        let conditions = self.adjustments.iter().filter_map(|row| row.when.as_ref()).chain(results).map(|it| &it.text);
        let formulas = self.adjustments.iter().map(|row| &row.then).chain(&self.runner_lost).map(|it| &it.text);
        conditions.chain(formulas).any(|text| mentions(text, name))
    }

    pub fn careers_use(&self, name: &str) -> bool {
        let mut conditions = self.careers.iter().flat_map(|row| row.when.iter().chain(&row.then.passes));
        self.has_own(RowList::Career) && conditions.any(|it| mentions(&it.text, name))
    }

    pub fn results_read(&self, counts: &impl Fn(Fact) -> bool) -> bool {
        self.results.iter().any(|row| row.reads(counts))
    }

    pub fn careers_read(&self, counts: &impl Fn(Fact) -> bool) -> bool {
        self.careers.iter().any(|row| row.reads(counts) || row.then.roll_reads(counts))
    }
}

impl Characters {
    /// The words of a condition that stands in `scope`.
    pub fn vocabulary<'a>(
        &self,
        scope: Scope,
        withdraw: Withdraw,
        names: Option<Names<'_>>,
        params: Option<&'a Params>,
    ) -> Vocabulary<'a> {
        let game = GameWords { orders: &withdraw.words::<Conduct>(), characters: &self.words() };
        Vocabulary::new(scope, game, names, params)
    }
}
