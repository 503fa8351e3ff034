//! What the workbench answers at each address. They serve its own page, and are no interface for other programs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::ask::{Query, problems_json};
use super::guard::guard;
use super::host::WorkbenchHost;
use crate::report::html;
use crate::source::{MAX_FILE_BYTES, Problem, decode};
use crate::{campaign, scenario};

/// A scenario of the largest size, with room for JSON's escapes.
const LARGEST_REQUEST: usize = 2 * MAX_FILE_BYTES as usize;
/// How many studies may run at once. Each uses every core.
const MOST_AT_ONCE: usize = 3;

/// A long plan makes a battle slower than its size suggests, so time is bounded as well as work.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/report.css", STYLE, html::STYLE),
    ("/report.js", SCRIPT, html::SCRIPT),
    ("/workbench.css", STYLE, include_str!("page/workbench.css")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/editor.js", SCRIPT, include_str!("page/editor.js")),
    ("/form.js", SCRIPT, include_str!("page/form.js")),
    ("/gauges.js", SCRIPT, include_str!("page/gauges.js")),
    ("/server.js", SCRIPT, include_str!("page/server.js")),
    ("/state.js", SCRIPT, include_str!("page/state.js")),
    ("/views.js", SCRIPT, include_str!("page/views.js")),
];

#[derive(Clone)]
struct ServerState {
    threads: Option<usize>,
    /// One permit for each study that may be at work.
    permits: Arc<Semaphore>,
}

pub fn all(port: u16, threads: Option<usize>) -> Router {
    let files = FILES
        .iter()
        .fold(Router::new(), |router, &(path, kind, text)| router.route(path, get(([(CONTENT_TYPE, kind)], text))));
    files
        .route("/api/shelf", get(built_in_files))
        .route("/api/decode", post(decode_upload))
        .route("/api/ask", post(ask))
        .with_state(ServerState { threads, permits: Arc::new(Semaphore::new(MOST_AT_ONCE)) })
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(port, guard))
}

async fn built_in_files() -> Json<Value> {
    let scenarios: Vec<Value> =
        scenario::BUILT_IN.iter().map(|file| json!({ "name": file.name, "text": file.text })).collect();
    Json(
        json!({ "scenarios": scenarios, "campaigns": campaign::BUILT_IN.iter().map(|file| file.name).collect::<Vec<_>>() }),
    )
}

/// An uploaded file is read as one on disk would be, whatever its encoding.
async fn decode_upload(bytes: Bytes) -> Json<Value> {
    Json(
        decode(&bytes, "that file")
            .map_or_else(|problem| problems_json(problem.into()), |text| json!({ "text": text })),
    )
}

/// Calls the work off when the page stops waiting for it.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// A mistake in a scenario is an answer like any other, so it comes with status 200.
async fn ask(State(server): State<ServerState>, Json(query): Json<Query>) -> Json<Value> {
    let permit = server.permits.acquire_owned().await;
    let cancel = CancelOnDrop(Arc::default());
    let cancelled = Arc::clone(&cancel.0);
    let work = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        query.reply(WorkbenchHost::new(server.threads, cancelled))
    });
    let answer = match tokio::time::timeout(LONGEST_WAIT, work).await {
        Ok(Ok(answer)) => answer,
        Ok(Err(_)) => Err(Problem::new("the workbench failed at this", "try the same on the command line").into()),
        Err(_) => {
            Err(Problem::new("this takes more than the workbench's minute", "ask for fewer, or use the command line")
                .into())
        }
    };
    Json(answer.unwrap_or_else(problems_json))
}
