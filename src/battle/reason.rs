//! Why a CinC who thinks did as he did. It changes nothing on the field, and is only told.

use crate::rules::{Order, Side};

/// The brigades that an idea is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Troops {
    Army,
    /// Those whose brigadiers are in this sector.
    Sector(u8),
    Brigade(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// This order, until he thinks better of it.
    Order(Order),
    /// This order for so many turns.
    OrderFor(Order, u8),
    /// This order, by runner after runner until it is obeyed.
    OrderByRunner(Order),
    OrderInPerson(Order),
    /// This order, sent first to those who are farthest, so that all have it in the same turn.
    OrderTogether(Order),
    BackToThePlan,
    /// He rides to the brigadier until he reaches him.
    Ride,
    /// He rides to the brigadier and stays a turn, though he has no new order for him yet.
    WaitBeside,
    /// He rides to nobody in this turn.
    StayPut,
    /// A runner in this turn.
    Runner,
    /// No runner and no visit in this turn.
    Silence,
    /// From now on he rides to one, and sends runners to the rest, whatever his strategy says.
    Insist,
}

impl Act {
    /// The order that it names.
    pub fn order(self) -> Option<Order> {
        match self {
            Self::Order(order) | Self::OrderFor(order, _) | Self::OrderTogether(order) => Some(order),
            Self::OrderByRunner(order) | Self::OrderInPerson(order) => Some(order),
            Self::BackToThePlan | Self::Ride | Self::WaitBeside | Self::StayPut => None,
            Self::Runner | Self::Silence | Self::Insist => None,
        }
    }
}

/// A change to what he means to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Idea {
    pub troops: Troops,
    pub act: Act,
}

/// The best idea that he had in a turn, against carrying on as he meant to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    pub side: Side,
    pub idea: Idea,
    /// The order that he would otherwise want, if it is the same for all those troops.
    pub otherwise: Option<Order>,
    pub is_adopted: bool,
    /// The battles that he imagined each way.
    pub battles: u32,
    /// What he scored in them, with 2 for a win and 1 for a draw.
    pub half_points_with: u32,
    pub half_points_without: u32,
}
