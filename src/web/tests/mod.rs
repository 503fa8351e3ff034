mod document;
mod play;
mod studies;

use serde_json::{Value, json};

use super::ask::Query;
use super::host::WorkbenchHost;
use super::reply::problems_json;
use crate::commander::Interrupt;
use crate::scenario::BUILT_IN;
use crate::trials::{Stop, Trials};

fn built_in(name: &str) -> &'static str {
    BUILT_IN.iter().find(|file| file.name == name).unwrap().text
}

fn query(text: &str, question: Value) -> Value {
    json!({ "sketch": { "name": "mine", "text": text }, "seed": 7, "question": question })
}

fn reply_on(query: &Value, trials: &dyn Fn() -> Result<Trials, Stop>) -> Value {
    let query: Query = serde_json::from_value(query.clone()).unwrap();
    query.reply(WorkbenchHost::new(trials, Interrupt::default())).unwrap_or_else(problems_json)
}

fn reply(query: &Value) -> Value {
    reply_on(query, &|| Ok(Trials::on(1)))
}

fn ask(text: &str, question: Value) -> Value {
    reply(&query(text, question))
}
