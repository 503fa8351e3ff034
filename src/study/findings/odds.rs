//! The worst cases among the exact odds.

use crate::odds::{Fraction, decimal};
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Brigadier, Character, Order};

    /// The chances are in sixths.
    fn case(rating: u8, disobeyed: u8, in_force: [u8; 3]) -> Case {
        let sixths = |count: u8| Fraction::new(count.into(), 6_u8.into());
        Case {
            man: Brigadier { rating, character: Character::BRASH },
            sent: Order::Hold,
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
    fn an_even_chance_waits_for_the_slowest_case() {
        let [quick, slow, hopeless] = [[4, 5, 6], [1, 3, 4], [0, 1, 2]].map(|in_force| case(1, 0, in_force));
        assert_eq!(turns_to_an_even_chance(&[slow, quick.clone()]), Some(2));
        assert_eq!(turns_to_an_even_chance(&[quick, hopeless]), None);
    }
}
