//! What a brigade can be told to do, and what it can end up doing.

use crate::source::words;

words! {
    /// An order that can be sent.
    pub enum Order {
        Assault = "assault",
        Oppose = "oppose",
        Hold = "hold",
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
    }
}

impl From<Order> for Conduct {
    fn from(order: Order) -> Self {
        match order {
            Order::Assault => Self::Assault,
            Order::Oppose => Self::Oppose,
            Order::Hold => Self::Hold,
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
        }
    }
}
