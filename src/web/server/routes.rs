//! What the workbench answers at each address. They serve its own page, and are no interface for other programs.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::guard::guard;
use crate::commander::Interrupt;
use crate::source::{MAX_FILE_BYTES, Problem};
use crate::trials::{Progress, Trials};
use crate::web::ask::Query;
use crate::web::assets;
use crate::web::catalog::catalog;
use crate::web::host::WorkbenchHost;
use crate::web::reply::{decoded_json, problems_json};

/// A scenario of the largest size as text and as a tree, with room for JSON's escapes.
const LARGEST_REQUEST: usize = 4 * MAX_FILE_BYTES as usize;
/// How many studies may run at once. Each uses every core.
const MOST_AT_ONCE: usize = 4;
/// The header under which the page names a question, so that it can ask how that is getting on.
const TICKET: &str = "x-ticket";

const HEAD: &str = r#"<link rel="stylesheet" href="report.css"><link rel="stylesheet" href="workbench.css">
<script src="report.js" defer></script><script src="main.js" type="module"></script>"#;

#[derive(Clone)]
struct ServerState {
    threads: Option<usize>,
    /// One permit for each study that may be at work.
    permits: Arc<Semaphore>,
    /// The progress of each open question, by its ticket.
    meters: Arc<Mutex<HashMap<String, Meter>>>,
}

impl ServerState {
    fn meters(&self) -> MutexGuard<'_, HashMap<String, Meter>> {
        self.meters.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Default)]
struct Meter {
    done: Arc<AtomicU64>,
    total: Arc<AtomicU64>,
}

impl Progress for Meter {
    fn expect(&self, total: u64) {
        self.total.store(total, Ordering::Relaxed);
    }

    fn advance(&self, done: u64) {
        self.done.fetch_add(done, Ordering::Relaxed);
    }
}

pub fn all(port: u16, threads: Option<usize>) -> Router {
    let file = |kind: &str, text: String| get(([(CONTENT_TYPE, format!("text/{kind}; charset=utf-8"))], text));
    Router::new()
        .route("/", file("html", assets::HTML.replace(assets::HEAD, HEAD)))
        .route("/report.css", file("css", assets::REPORT_STYLE.to_owned()))
        .route("/report.js", file("javascript", assets::REPORT_SCRIPT.to_owned()))
        .route("/workbench.css", file("css", assets::STYLE.to_owned()))
        .route("/main.js", file("javascript", assets::script()))
        .route("/api/shelf", get(async || Json(catalog())))
        .route("/api/decode", post(async |bytes: Bytes| Json(decoded_json(&bytes))))
        .route("/api/ask", post(ask))
        .route("/api/progress/{ticket}", get(progress))
        .with_state(ServerState { threads, permits: Arc::new(Semaphore::new(MOST_AT_ONCE)), meters: Arc::default() })
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(port, guard))
}

/// A question that the page is waiting for. Its work is called off when the page stops waiting.
struct OpenQuestion {
    server: ServerState,
    ticket: String,
    cancelled: Arc<AtomicBool>,
}

impl Drop for OpenQuestion {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
        self.server.meters().remove(&self.ticket);
    }
}

/// A mistake in a scenario is an answer like any other, so it comes with status 200.
async fn ask(State(server): State<ServerState>, headers: HeaderMap, Json(query): Json<Query>) -> Json<Value> {
    let ticket = headers.get(TICKET).and_then(|it| it.to_str().ok()).unwrap_or_default().to_owned();
    let open = OpenQuestion { server: server.clone(), ticket, cancelled: Arc::default() };
    let (meter, interrupt) = (Meter::default(), Interrupt::from(Arc::clone(&open.cancelled)));
    server.meters().insert(open.ticket.clone(), meter.clone());
    // The forms must not wait for a long study.
    let permit = if query.is_quick() { None } else { server.permits.acquire_owned().await.ok() };
    let work = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        let trials = || {
            meter.done.store(0, Ordering::Relaxed);
            Trials::new(server.threads, interrupt.clone(), Box::new(meter.clone()))
        };
        query.reply(WorkbenchHost::new(&trials, interrupt.clone()))
    });
    let failed = |_| Err(Problem::new("the workbench failed at this", "try the same on the command line").into());
    Json(work.await.unwrap_or_else(failed).unwrap_or_else(problems_json))
}

/// The trials that are done, and those that are expected.
async fn progress(State(server): State<ServerState>, Path(ticket): Path<String>) -> Json<Value> {
    let Meter { done, total } = server.meters().get(&ticket).cloned().unwrap_or_default();
    Json(json!([done, total].map(|count| count.load(Ordering::Relaxed))))
}
