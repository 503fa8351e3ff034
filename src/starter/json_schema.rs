//! The list of settings as a JSON Schema, for editors. It has only the usual spelling of each key and word.
//! It cannot express how one setting limits another.

use serde_json::{Map, Value, json};

use super::Starter;
use crate::scenario::Arm;
use crate::source::{Fallback, Kind, Setting, Word, parsed_default};

/// The newest version of JSON Schema that all the common TOML editors read.
const DRAFT: &str = "http://json-schema.org/draft-07/schema#";
const PERCENTAGE: &str = "^-?[0-9]*\\.?[0-9]+ ?%$";

pub(super) fn of(starter: Starter) -> Value {
    let head = json!({ "$schema": DRAFT, "title": format!("A {} for Surrounded by Idiots", starter.kind()) });
    joined(head, table(starter.settings()))
}

fn joined(first: Value, second: Value) -> Value {
    [first, second].iter().filter_map(Value::as_object).flat_map(Map::clone).collect()
}

fn table(settings: &[Setting]) -> Value {
    let properties: Value = settings.iter().map(|setting| (setting.key, property(setting))).collect();
    let required = settings.iter().filter(|setting| matches!(setting.default, Fallback::Required));
    let required: Value = required.map(|setting| setting.key).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn property(setting: &Setting) -> Value {
    let mut description = setting.help.to_owned();
    // An editor suggests the allowed words but does not show a number's range, so the description has to.
    if let Kind::Whole(..) | Kind::Number(..) = setting.kind {
        description += &format!(" Use {}.", setting.kind.describe());
    }
    let about = match setting.default {
        Fallback::Required | Fallback::Value("{}") => json!({ "description": description }),
        Fallback::Described(words) => json!({ "description": format!("{description} If left out: {words}.") }),
        Fallback::Value(text) => {
            let default = parsed_default(text).to_toml();
            json!({ "description": format!("{description} If left out: {text}."), "default": default })
        }
    };
    joined(about, values(setting.key, &setting.kind))
}

fn values(key: &str, kind: &Kind) -> Value {
    match kind {
        Kind::Whole(low, high) => json!({ "type": "integer", "minimum": low, "maximum": high }),
        Kind::Number(low, high) => {
            json!({ "type": ["number", "string"], "minimum": low, "maximum": high, "pattern": PERCENTAGE })
        }
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Word(words) => json!({ "type": "string", "enum": words }),
        Kind::Text(longest) => offering(key, json!({ "type": "string", "minLength": 1, "maxLength": longest })),
        Kind::WordOrName(words) => json!({ "anyOf": [{ "enum": words }, { "type": "string", "minLength": 1 }] }),
        Kind::Verbatim => json!({ "type": "string" }),
        Kind::Formula => json!({ "type": ["number", "string"] }),
        Kind::OneOrMore { of, most } => {
            json!({ "anyOf": [values(key, of), values(key, &Kind::List { of, least: 1, most: *most })] })
        }
        Kind::List { of, least, most } => {
            json!({ "type": "array", "items": values(key, of), "minItems": least, "maxItems": most })
        }
        Kind::Table(settings) => table(settings),
        Kind::Named { of, most } => {
            json!({ "type": "object", "additionalProperties": values(key, of), "maxProperties": most })
        }
        Kind::Shorthand(settings) => json!({ "anyOf": [name(settings[0].key), table(settings)] }),
        Kind::Document(settings) => json!({ "anyOf": [name(key), table(settings)] }),
    }
}

fn name(key: &str) -> Value {
    offering(key, json!({ "type": "string", "minLength": 1 }))
}

/// A schema that allows whatever `text` does, and suggests the built-in names for `key`.
fn offering(key: &str, text: Value) -> Value {
    let names: Vec<&str> = match (key, Starter::parse(key)) {
        ("type" | "based_on", _) => Arm::WORDS.to_vec(),
        (_, Some(starter)) => starter.built_in().iter().map(|file| file.name).collect(),
        _ => return text,
    };
    json!({ "anyOf": [{ "enum": names }, text] })
}
