//! Trials on workers that share no memory, as those of a page that was opened from disk.
//!
//! Such a worker cannot wait for another in the middle of a study. But a study always takes the same course, so each
//! worker starts it from the beginning, and is handed the results of the rounds that were fought before. A round is one
//! call for trials. At the first new round the leader pauses, and then each worker fights its share of that round.
//! When no new round comes, the leader reaches the report.
#![cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Stop;

/// Why a study ended before its report.
#[derive(Debug, PartialEq)]
pub enum Pause {
    /// The leader has come to a new round.
    NewRound,
    /// A worker has fought its share of that round.
    Fought(Vec<u8>),
}

/// One pass through a study.
#[derive(Clone)]
pub struct Sharing {
    workers: usize,
    /// The position of this worker, from 0. The leader has none, and fights nothing.
    position: Option<usize>,
    so_far: Arc<Mutex<SoFar>>,
}

struct SoFar {
    shares: VecDeque<Vec<u8>>,
    pause: Option<Pause>,
}

impl Sharing {
    /// `shares` are those of all earlier rounds: round by round, and within a round by position.
    pub fn new(workers: usize, position: Option<usize>, shares: Vec<Vec<u8>>) -> Self {
        Self { workers, position, so_far: Arc::new(Mutex::new(SoFar { shares: shares.into(), pause: None })) }
    }

    pub fn take_pause(&self) -> Option<Pause> {
        self.so_far().pause.take()
    }

    pub(super) fn workers(&self) -> usize {
        self.workers
    }

    pub(super) fn is_leader(&self) -> bool {
        self.position.is_none()
    }

    /// The result of each of the `batches`, if this round was fought before. They are dealt to the workers in turn, so
    /// that each gets its part of the dear ones.
    pub(super) fn round<B, T: Serialize + DeserializeOwned>(
        &self,
        batches: &[B],
        fight: impl Fn(&B) -> T,
    ) -> Result<Vec<T>, Stop> {
        if batches.is_empty() {
            return Ok(Vec::new());
        }
        let mut so_far = self.so_far();
        if so_far.shares.len() < self.workers {
            let fought = |position| Vec::from_iter(batches.iter().skip(position).step_by(self.workers).map(&fight));
            so_far.pause = Some(match self.position {
                None => Pause::NewRound,
                Some(position) => Pause::Fought(postcard::to_allocvec(&fought(position)).expect("sums are plain data")),
            });
            return Err(Stop::Cancelled);
        }
        let read = |bytes: Vec<u8>| postcard::from_bytes::<Vec<T>>(&bytes).expect("this program wrote it").into_iter();
        let mut shares = Vec::from_iter(so_far.shares.drain(..self.workers).map(read));
        let dealt = |at: usize| shares[at % self.workers].next().expect("every batch was dealt to a worker");
        Ok((0..batches.len()).map(dealt).collect())
    }

    fn so_far(&self) -> MutexGuard<'_, SoFar> {
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
