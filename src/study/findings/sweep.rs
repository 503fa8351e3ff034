//! How far one figure moves over the cells of a sweep.

use super::significance::{is_clearly_above, stands_above};
use crate::stats::Estimate;

/// A cell's number, and its figure.
pub type RankedCell = (usize, Estimate);

#[derive(Clone, Debug)]
pub struct SweepFindings {
    /// The cells in which the figure is defined, the highest first.
    pub ranked: Vec<RankedCell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    /// No cell had anything to count.
    Undefined,
    /// Every cell came to the same value. The interval spans all of theirs.
    Constant(Estimate),
    /// No two cells are told apart. Among many cells, that can be so though their intervals do not all `overlap`.
    Unclear { highest: RankedCell, lowest: RankedCell, overlap: bool },
    /// The two ends cannot be told apart, but the first of a `surer` pair stands above the second.
    Partial { highest: RankedCell, lowest: RankedCell, surer: [RankedCell; 2] },
    /// The two ends differ. So many other cells cannot be told from the highest.
    Clear { highest: RankedCell, lowest: RankedCell, as_high: usize },
}

impl SweepFindings {
    /// From each cell's figure, in the order of the cells.
    pub fn of(figures: impl IntoIterator<Item = Option<Estimate>>) -> Self {
        let defined = figures.into_iter().enumerate().filter_map(|(cell, figure)| Some((cell, figure?)));
        let mut ranked: Vec<RankedCell> = defined.collect();
        ranked.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        Self { ranked }
    }

    pub fn spread(&self) -> Spread {
        let Some((&highest, &lowest)) = self.ranked.first().zip(self.ranked.last()) else { return Spread::Undefined };
        let figures = || self.ranked.iter().map(|(_, figure)| *figure);
        let is_lower = |figure: &Estimate| stands_above(highest.1, *figure, self.ranked.len());
        if highest.1.value == lowest.1.value {
            let span =
                |all: Estimate, it: Estimate| Estimate { low: all.low.min(it.low), high: all.high.max(it.high), ..all };
            Spread::Constant(figures().fold(highest.1, span))
        } else if is_lower(&lowest.1) {
            Spread::Clear { highest, lowest, as_high: figures().skip(1).filter(|figure| !is_lower(figure)).count() }
        } else {
            // An end may be a cell with little to count, whose wide interval hides a gap between others.
            let cells = || self.ranked.iter().copied();
            let above = cells().fold(highest, |best, cell| if cell.1.low > best.1.low { cell } else { best });
            let below = cells().fold(lowest, |best, cell| if cell.1.high < best.1.high { cell } else { best });
            if stands_above(above.1, below.1, self.ranked.len()) {
                Spread::Partial { highest, lowest, surer: [above, below] }
            } else {
                Spread::Unclear { highest, lowest, overlap: !is_clearly_above(above.1, below.1) }
            }
        }
    }

    /// The numbers of the `count` highest cells and the `count` lowest, each once, the highest first.
    pub fn extremes(&self, count: usize) -> Vec<usize> {
        let is_extreme = |rank: usize| rank < count || rank + count >= self.ranked.len();
        self.ranked.iter().enumerate().filter(|(rank, _)| is_extreme(*rank)).map(|(_, (cell, _))| *cell).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::about;
    use super::*;

    #[test]
    fn cells_are_ranked_only_if_the_two_ends_can_be_told_apart() {
        let spread =
            |reach| SweepFindings::of([about(4.0, reach), None, about(6.0, reach), about(3.0, reach)]).spread();
        let cell = |number, value, reach| (number, about(value, reach).unwrap());
        assert_eq!(spread(1.0), Spread::Clear { highest: cell(2, 6.0, 1.0), lowest: cell(3, 3.0, 1.0), as_high: 1 });
        assert_eq!(
            spread(1.5),
            Spread::Unclear { highest: cell(2, 6.0, 1.5), lowest: cell(3, 3.0, 1.5), overlap: true }
        );
        assert_eq!(
            SweepFindings::of([about(4.0, 1.0), None, about(4.0, 2.0)]).spread(),
            Spread::Constant(about(4.0, 2.0).unwrap())
        );
        assert_eq!(SweepFindings::of([None, None]).spread(), Spread::Undefined);
    }

    #[test]
    fn a_gap_that_is_clear_between_two_cells_is_not_among_500() {
        let ends = [about(6.0, 1.0), about(3.0, 1.0)];
        let among = |cells: usize| SweepFindings::of(ends.into_iter().chain(vec![about(4.5, 1.0); cells - 2])).spread();
        assert!(matches!(among(2), Spread::Clear { as_high: 0, .. }));
        assert!(matches!(among(500), Spread::Unclear { overlap: false, .. }));
    }

    #[test]
    fn one_noisy_cell_does_not_hide_a_gap_between_others() {
        let spread = |reach| SweepFindings::of([about(60.0, 40.0), about(53.0, reach), about(40.0, reach)]).spread();
        assert!(matches!(spread(4.0), Spread::Partial { highest: (0, _), surer: [(1, _), (2, _)], .. }));
        assert!(matches!(spread(7.0), Spread::Unclear { overlap: true, .. }));
        let crowd = [about(60.0, 40.0), about(53.0, 6.0), about(40.0, 6.0)].into_iter().chain([about(46.0, 9.0); 500]);
        assert!(matches!(SweepFindings::of(crowd).spread(), Spread::Unclear { overlap: false, .. }));
    }

    #[test]
    fn the_extremes_name_no_cell_twice() {
        let findings = SweepFindings::of([3.0, 5.0, 1.0, 4.0, 2.0].map(|value| about(value, 1.0)));
        assert_eq!(findings.extremes(2), [1, 3, 4, 2]);
        assert_eq!(findings.extremes(3), [1, 3, 0, 4, 2]);
    }
}
