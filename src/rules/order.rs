//! What a brigade can be told to do, and what it can end up doing.

use crate::source::{Argument, Context, Kind, Node, Problem, Problems, Word, choices, words};

words! {
    /// An order that can be sent.
    pub enum Order {
        Assault = "assault",
        Oppose = "oppose",
        Hold = "hold",
        /// Ours, and not the author's. `Rules::orders` has it only under `rules.withdraw`.
        Withdraw = "withdraw",
    }
}

words! {
    /// What a brigade or a unit is doing.
    pub enum Conduct {
        Assault = "assault",
        Oppose = "oppose",
        Hold = "hold",
        /// One full move to the rear, and then Hold. It cannot be ordered.
        Retreat = "retreat",
        Withdraw = "withdraw",
    }
}

impl From<Order> for Conduct {
    fn from(order: Order) -> Self {
        match order {
            Order::Assault => Self::Assault,
            Order::Oppose => Self::Oppose,
            Order::Hold => Self::Hold,
            Order::Withdraw => Self::Withdraw,
        }
    }
}

impl PartialEq<Order> for Conduct {
    fn eq(&self, order: &Order) -> bool {
        *self == Self::from(*order)
    }
}

impl Conduct {
    /// The order that the brigade is under once this turn's move is made.
    pub fn lasting(self) -> Order {
        match self {
            Self::Assault => Order::Assault,
            Self::Oppose => Order::Oppose,
            Self::Hold | Self::Retreat => Order::Hold,
            Self::Withdraw => Order::Withdraw,
        }
    }
}

const IS_OFF: &str = "these rules have no order `withdraw`";

/// Whether the fourth order is in the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Withdraw {
    pub is_on: bool,
}

impl Withdraw {
    /// The values of a type that are in the game.
    pub fn among<T: Word>(self) -> impl Iterator<Item = T> {
        T::ALL.iter().copied().filter(move |it| self.is_on || it.word() != Order::Withdraw.word())
    }

    pub fn words<T: Word>(self) -> Vec<&'static str> {
        self.among().map(T::word).collect()
    }

    /// Refuses an order that was typed as an argument, unless it is in the game.
    pub fn check_typed(self, order: Order, context: &Context) -> Result<(), Problem> {
        if order == Order::Withdraw && !self.is_on {
            let fix = format!("add {} rules.withdraw=true, or use another order", context.name(Argument::Set));
            return Err(Problem::new(IS_OFF, fix));
        }
        Ok(())
    }

    /// While the order is off, refuses it at `key`, which holds one `T` or a list of them. Nor is it then suggested in
    /// place of an unknown word.
    pub fn check_key<T: Word>(self, table: &Node, key: &str, problems: &mut Problems) {
        let Some(node) = table.get(key).filter(|_| !self.is_on) else { return };
        problems.narrow(table, key, Kind::Word(T::WORDS), || choices(&self.words::<T>()));
        for word in node.items().iter().chain([node]).filter(|word| word.text() == Some(Order::Withdraw.word())) {
            problems.add(&word.origin, IS_OFF, "set `withdraw = true` under [rules], or use another order");
        }
    }
}
