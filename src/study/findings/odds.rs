//! The worst cases among the exact odds, and the men who roll alike.

use crate::odds::{Fraction, decimal};
use crate::rules::{Brigadier, Character, Order, Rating};
use crate::study::odds::Case;

/// The first of the cases in which disobedience is likeliest. `None` if no order is ever disobeyed.
pub fn most_disobeyed(cases: &[Case]) -> Option<&Case> {
    cases.iter().rev().max_by_key(|case| &case.disobeyed).filter(|case| case.disobeyed > Fraction::default())
}

/// The turns of resending after which the order is as likely as not to be in force, in every case. `None` if some case
/// needs more turns than were worked out.
pub fn turns_to_an_even_chance(cases: &[Case]) -> Option<usize> {
    let turns = |case: &Case| Some(case.in_force.iter().position(|chance| decimal(chance) >= 0.5)? + 1);
    cases.iter().map(turns).collect::<Option<Vec<usize>>>()?.into_iter().max()
}

/// Which way some chances go from one set of rules to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shift {
    Up,
    Down,
    None,
    Mixed,
    NoPairs,
}

impl Shift {
    /// Each pair is a chance before and after.
    pub fn of<'a>(pairs: impl Iterator<Item = [&'a Fraction; 2]>) -> Self {
        let ways = Vec::from_iter(pairs.map(|[before, after]| after.cmp(before)));
        match (ways.iter().any(|way| way.is_gt()), ways.iter().any(|way| way.is_lt())) {
            _ if ways.is_empty() => Self::NoPairs,
            (true, true) => Self::Mixed,
            (true, false) => Self::Up,
            (false, true) => Self::Down,
            (false, false) => Self::None,
        }
    }
}

/// Men of one rating who roll alike for some orders.
#[derive(Clone, Debug)]
pub struct Alike<'a, T> {
    pub rating: Rating,
    pub who: Who,
    /// Empty for every order.
    pub orders: Vec<Order>,
    /// One of their rolls.
    pub roll: &'a T,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    /// Whoever is not in another group of this rating.
    Usual,
    Only(Vec<Character>),
}

/// Groups the `rolls`, which go by man, so that a table or a chart shows each kind once. `whose` gives the man and the
/// order of one. Within a rating, the usual kind comes first.
pub fn alike<T>(rolls: &[T], whose: fn(&T) -> (Brigadier, Order), is_like: fn(&T, &T) -> bool) -> Vec<Alike<'_, T>> {
    let mut groups: Vec<(Alike<'_, T>, Vec<Character>)> = Vec::new();
    for his in rolls.chunk_by(|a, b| whose(a).0 == whose(b).0) {
        let Brigadier { rating, character } = whose(&his[0]).0;
        for (at, roll) in his.iter().enumerate().filter(|(at, it)| !his[..*at].iter().any(|other| is_like(it, other))) {
            let mut orders = Vec::from_iter(his[at..].iter().filter(|it| is_like(it, roll)).map(|it| whose(it).1));
            if orders.len() == his.len() {
                orders.clear();
            }
            let fits = |it: &Alike<'_, T>| it.rating == rating && it.orders == orders && is_like(it.roll, roll);
            match groups.iter_mut().find(|(group, _)| fits(group)) {
                Some((_, characters)) => characters.push(character),
                None => groups.push((Alike { rating, who: Who::Usual, orders, roll }, vec![character])),
            }
        }
    }
    let mut all = Vec::new();
    for rated in groups.chunk_by_mut(|(a, _), (b, _)| a.rating == b.rating) {
        rated.sort_by_key(|(group, characters)| (!group.orders.is_empty(), std::cmp::Reverse(characters.len())));
        let (first, everyone) = (&rated[0].1, rated.iter().all(|(_, characters)| *characters == rated[0].1));
        let has_usual = rated[0].0.orders.is_empty() && first.len() > 2;
        for (at, (group, characters)) in rated.iter().enumerate() {
            let who = if everyone || at == 0 && has_usual { Who::Usual } else { Who::Only(characters.clone()) };
            all.push(Alike { rating: group.rating, who, orders: group.orders.clone(), roll: group.roll });
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chances are in sixths.
    fn case(rating: u8, disobeyed: u8, in_force: [u8; 3]) -> Case {
        let sixths = |count: u8| Fraction::new(count.into(), 6_u8.into());
        Case {
            man: Brigadier { rating, character: Character::BRASH },
            sent: Order::Hold,
            adjustments: Vec::new(),
            throws: Default::default(),
            lost: Ok(sixths(0)),
            upshots: Vec::new(),
            passed: sixths(6 - disobeyed),
            disobeyed: sixths(disobeyed),
            in_force: in_force.map(sixths).into(),
        }
    }

    #[test]
    fn the_worst_case_is_the_first_of_the_most_disobeyed() {
        let cases = [case(1, 2, [6; 3]), case(2, 4, [6; 3]), case(3, 4, [6; 3])];
        assert_eq!(most_disobeyed(&cases).map(|case| case.man.rating), Some(2));
        assert!(most_disobeyed(&[case(1, 0, [6; 3])]).is_none());
    }

    #[test]
    fn men_who_roll_alike_are_shown_once() {
        let needs = |character, sent| match (character, sent) {
            (Character::BRASH, Order::Hold) => 1,
            _ => 3,
        };
        let characters = [Character::BRASH, Character::UNSURE, Character::CAUTIOUS, Character::COWARDLY];
        let roll = |character, sent| (Brigadier { rating: 3, character }, sent, needs(character, sent));
        let rolls =
            characters.map(|it| [Order::Assault, Order::Oppose, Order::Hold].map(|sent| roll(it, sent))).concat();
        let groups = alike(&rolls, |it| (it.0, it.1), |a, b| a.2 == b.2);
        let brash = Who::Only(vec![Character::BRASH]);
        assert_eq!(
            Vec::from_iter(groups.into_iter().map(|group| (group.who, group.orders, group.roll.2))),
            [
                (Who::Usual, vec![], 3),
                (brash.clone(), vec![Order::Assault, Order::Oppose], 3),
                (brash, vec![Order::Hold], 1)
            ]
        );
    }

    #[test]
    fn an_even_chance_waits_for_the_slowest_case() {
        let [quick, slow, hopeless] = [[4, 5, 6], [1, 3, 4], [0, 1, 2]].map(|in_force| case(1, 0, in_force));
        assert_eq!(turns_to_an_even_chance(&[slow, quick.clone()]), Some(2));
        assert_eq!(turns_to_an_even_chance(&[quick, hopeless]), None);
    }
}
