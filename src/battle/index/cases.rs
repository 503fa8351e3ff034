//! A rule's answer in every case, worked out once.

/// A function of four yes-or-no questions, as a table.
#[derive(Clone, Debug)]
pub struct Cases<T>([[[[T; 2]; 2]; 2]; 2]);

impl<T> Cases<T> {
    pub fn new(rule: impl Fn([bool; 4]) -> T) -> Self {
        let both = [false, true];
        Self(both.map(|a| both.map(|b| both.map(|c| both.map(|d| rule([a, b, c, d]))))))
    }

    #[inline(always)]
    pub fn get(&self, [a, b, c, d]: [bool; 4]) -> &T {
        &self.0[usize::from(a)][usize::from(b)][usize::from(c)][usize::from(d)]
    }
}
