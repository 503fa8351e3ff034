//! A position on the field.

/// A sector and a band.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub sector: u8,
    pub band: u8,
}

impl Spot {
    /// 1 if `goal` lies toward the last sector, -1 toward the first, and 0 in this one.
    #[inline]
    pub fn heading_across(self, goal: Self) -> i8 {
        goal.sector.cmp(&self.sector) as i8
    }

    /// 1 if `goal` lies toward the last band, -1 toward the first, and 0 on this one.
    #[inline]
    pub fn heading_along(self, goal: Self) -> i8 {
        goal.band.cmp(&self.band) as i8
    }

    /// One sector nearer to `goal`, or one band nearer within its sector.
    #[inline]
    pub fn straight_toward(self, goal: Self) -> Self {
        match self.heading_across(goal) {
            0 => Self { band: self.band.wrapping_add_signed(self.heading_along(goal)), ..self },
            heading => Self { sector: self.sector.wrapping_add_signed(heading), ..self },
        }
    }
}
