//! The engine of the single page, as its workers call it. `page/engine/worker.js` is the other side.
//!
//! A call's inputs and its output are bytes. JavaScript copies them when it is asked to, so neither side frees what
//! the other holds.
#![expect(unsafe_code, reason = "functions cannot be shared with JavaScript without the keyword")]

use serde_json::Value;

use super::ask::Query;
use super::catalog::catalog;
use super::host::WorkbenchHost;
use super::reply::{decoded_json, problems_json};
use crate::commander::Interrupt;
use crate::source::Problem;
use crate::trials::{Pause, Progress, Sharing, Trials};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn input_length(number: usize) -> usize;
    fn copy_input(number: usize, to: *mut u8);
    fn take_output(from: *const u8, length: usize);
    safe fn expect_trials(total: f64);
    safe fn count_trials(done: f64);
}

/// What the output of `ask` is.
const REPLY: u32 = 0;
const NEW_ROUND: u32 = 1;
const SHARE: u32 = 2;

struct PageProgress;

impl Progress for PageProgress {
    fn expect(&self, total: u64) {
        expect_trials(total as f64);
    }

    fn advance(&self, done: u64) {
        count_trials(done as f64);
    }
}

fn input(number: usize) -> Vec<u8> {
    let mut bytes = vec![0; input_length(number)];
    // SAFETY: JavaScript writes as many bytes as it has just said.
    unsafe { copy_input(number, bytes.as_mut_ptr()) };
    bytes
}

fn output(bytes: &[u8]) {
    // SAFETY: JavaScript copies the bytes before it returns.
    unsafe { take_output(bytes.as_ptr(), bytes.len()) };
}

fn reply(json: &Value) -> u32 {
    output(json.to_string().as_bytes());
    REPLY
}

#[unsafe(no_mangle)]
extern "C" fn read_catalog() -> u32 {
    reply(&catalog())
}

/// The one input is a file.
#[unsafe(no_mangle)]
extern "C" fn decode() -> u32 {
    reply(&decoded_json(&input(0)))
}

/// One pass through a question, as `Sharing` describes it. The `inputs` are the query and then the shares of all
/// earlier rounds. The leader's `position` is -1.
#[unsafe(no_mangle)]
extern "C" fn ask(inputs: usize, workers: usize, position: i32) -> u32 {
    let sharing = Sharing::new(workers, position.try_into().ok(), (1..inputs).map(input).collect());
    let trials = || Ok(Trials::shared(sharing.clone(), Box::new(PageProgress)));
    let answer = match serde_json::from_slice::<Query>(&input(0)) {
        Ok(query) => query.reply(WorkbenchHost::new(&trials, Interrupt::default())),
        Err(error) => Err(Problem::new(format!("this question cannot be read: {error}"), "check its numbers").into()),
    };
    match sharing.take_pause() {
        None => reply(&answer.unwrap_or_else(problems_json)),
        Some(Pause::NewRound) => NEW_ROUND,
        Some(Pause::Fought(share)) => {
            output(&share);
            SHARE
        }
    }
}
