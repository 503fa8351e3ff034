//! Reports and problems as the page gets them. `page/types.d.ts` describes them.

use serde_json::{Value, json};

use crate::report::{ChartError, PAGE, Report, command};
use crate::source::{Problem, Problems, decode};
use crate::study::request::{Input, Request, Subject};

impl From<ChartError> for Problems {
    fn from(error: ChartError) -> Self {
        Problem::new(error.to_string(), "ask for less at a time").into()
    }
}

/// The report of a `request`, with the further questions that it suggests.
pub fn study_json(report: &Report, request: &Request) -> Result<Value, Problems> {
    let mut reply = report_json(report, &request.subject, &command::line(request))?;
    reply["suggestions"] = report.suggestions().map(|it| it.request.as_ref().and_then(suggestion_json)).collect();
    Ok(reply)
}

/// A report on a `subject`, with its files to download and its command `line`.
pub fn report_json(report: &Report, subject: &Subject, line: &str) -> Result<Value, Problems> {
    let (fragment, file) = (report.fragment()?, |(name, text)| json!({ "name": name, "text": text }));
    let page = (PAGE.to_owned(), report.page_with_command(&fragment, line, "beside any file that it names"));
    let input = match &subject.scenario {
        Some(Input::Text { file, text, .. }) if file.ends_with(".toml") => Some((file.clone(), text.clone())),
        _ => None,
    };
    Ok(json!({
        "title": report.title(),
        "html": fragment.into_string(),
        "command": line,
        "input": input.map(file),
        "tables": tables_json(report),
        "files": std::iter::once(page).chain(report.text_files()?).map(file).collect::<Value>(),
        "suggestions": [],
    }))
}

pub fn tables_json(report: &Report) -> Value {
    report.csv_files().map(|(name, csv)| json!({ "name": name, "csv": String::from_utf8_lossy(&csv) })).collect()
}

/// What the page must change in its query to ask this. `None` if it would need a file.
fn suggestion_json(Request { study, subject, seed, amount, .. }: &Request) -> Option<Value> {
    let built_in = match &subject.scenario {
        Some(Input::Named(name)) => Some(name),
        Some(Input::Text { .. }) | None => None,
    };
    let count = amount.map(|amount| amount.forecast_count());
    let question = json!({ "kind": "study", "study": study, "count": count, "built_in": built_in });
    let asked = json!({ "question": question, "sets": subject.sets, "thinking": subject.thinking, "seed": seed });
    (subject.rules.is_none() && subject.roster.is_none()).then_some(asked)
}

pub fn problem_json(problem: &Problem) -> Value {
    json!({ "cause": problem.cause(), "fix": problem.fix(), "line": problem.line(), "setting": problem.flag_text() })
}

/// The reply to a question that has no answer.
pub fn problems_json(problems: Problems) -> Value {
    json!({ "problems": problems.iter().map(problem_json).collect::<Value>() })
}

/// An uploaded file is read as one on disk would be, whatever its encoding.
pub fn decoded_json(bytes: &[u8]) -> Value {
    decode(bytes, "that file").map_or_else(|problem| problems_json(problem.into()), |text| json!({ "text": text }))
}
