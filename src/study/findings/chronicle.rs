//! What stands out in one campaign. A man is given by his position among the campaign's officers.

use crate::campaign::Service;
use crate::formula::Fact;
use crate::rules::Rating;
use crate::study::campaign::{Chapter, Chronicle, Milestone};

/// How many posts ended above their first rating, and how many below.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Movement {
    pub rose: usize,
    pub sank: usize,
}

impl Movement {
    pub fn of(chronicle: &Chronicle<'_>) -> Self {
        let last = chronicle.chapters.last().map_or(&chronicle.first, |chapter| &chapter.men);
        Self::between(chronicle.first.iter().zip(last).map(|(first, last)| (first.rating, last.rating)))
    }

    /// From each man's first rating and his last.
    fn between(ends: impl IntoIterator<Item = (Rating, Rating)>) -> Self {
        ends.into_iter().fold(Self::default(), |Self { rose, sank }, (first, last)| Self {
            rose: rose + usize::from(last > first),
            sank: sank + usize::from(last < first),
        })
    }
}

/// How often the milestone was reached, in all posts together.
pub fn times_reached(chronicle: &Chronicle<'_>, milestone: Milestone) -> usize {
    let services = chronicle.chapters.iter().flat_map(|chapter| &chapter.services);
    services.flat_map(|service| &service.lessons).filter(|lesson| milestone.is_reached_by(lesson)).count()
}

/// Whether the result would have been another, had every man stayed as he started.
pub fn turned_on_careers(chapter: &Chapter<'_>) -> bool {
    chapter.frozen.winner != chapter.outcome.winner
}

/// The men who disobeyed in this battle, and yet earned no career roll. None where no career row cares.
pub fn disobeyed_without_a_roll(chapter: &Chapter<'_>) -> Vec<usize> {
    let rules = &chapter.scenario.rules;
    let matters = rules.careers_read(&|fact| fact == Fact::Disobeyed);
    let got_away = |it: &&Service| matters && it.exploits.deeds(rules).disobeyed && it.lessons.is_empty();
    chapter.services.iter().filter(got_away).map(|service| service.officer).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_man_who_ends_where_he_began_neither_rose_nor_sank() {
        assert_eq!(Movement::between([(1, 3), (2, 2), (4, 5), (3, 2)]), Movement { rose: 2, sank: 1 });
    }
}
