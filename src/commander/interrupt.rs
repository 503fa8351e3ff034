//! The signal that calls off long work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// One thinker's battle can take minutes, so he looks at this himself. Once it is raised he stops thinking, and whoever
/// asked for the battle must throw it away. The default is never raised.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl From<Arc<AtomicBool>> for Interrupt {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

impl Interrupt {
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
