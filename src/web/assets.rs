//! The files of the page, as the server sends them and as the single page holds them.

use crate::report::html;

/// The page, with `HEAD` where its styles and scripts belong, and `FOOT` where its notices do.
pub const HTML: &str = include_str!("page/index.html");
/// A place in `HTML`.
pub const HEAD: &str = "<!-- head -->";
/// A place in `HTML`.
pub const FOOT: &str = "<!-- foot -->";
/// That of reports, which the page shows.
pub const REPORT_STYLE: &str = html::STYLE;
/// That of reports, which the page shows.
pub const REPORT_SCRIPT: &str = html::SCRIPT;
/// The page's own.
pub const STYLE: &str = concat!(include_str!("page/workbench.css"), include_str!("page/field.css"));
/// What each worker of the single page runs.
pub const WORKER_SCRIPT: &str = include_str!("page/engine/worker.js");

macro_rules! modules {
    ($($name:literal),+) => { [$(include_str!(concat!("page/", $name, ".js"))),+] };
}

/// The page's modules as one, since a page on disk cannot load others. Each comes after those that it imports, every
/// `import` is on one line, and no two modules declare the same name.
pub fn script() -> String {
    let modules = modules![
        "dom",
        "strings",
        "engine/refused",
        "engine/server",
        "engine/workers",
        "engine/engine",
        "keep/battle",
        "keep/store",
        "keep/released",
        "keep/link",
        "state",
        "jobs",
        "forms/tree",
        "editing",
        "forms/problems",
        "forms/controls",
        "forms/condition",
        "forms/rows",
        "questions/gauges",
        "questions/score",
        "questions/dials",
        "questions/options",
        "questions/list",
        "questions/answer",
        "questions/view",
        "field/changes",
        "field/map",
        "field/inspector",
        "field/view",
        "play/game",
        "play/orders",
        "play/view",
        "views/battles",
        "views/share",
        "views/rules",
        "views/plans",
        "views/text",
        "frame",
        "main"
    ];
    modules.iter().flat_map(|text| text.split_inclusive('\n')).filter(|line| !line.starts_with("import ")).collect()
}
