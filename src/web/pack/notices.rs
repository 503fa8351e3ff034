//! The license notices of all that the single page holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use serde_json::Value;

const CREDITS: &str = "\
The battle of Kolin contains information from the Database of Battles, Version 1990 (CDB90) of the US Army Concepts
Analysis Agency, as revised by Jeffrey B. Arnold (https://github.com/jrnold/CDB90), made available under the Open Data
Commons Attribution License (https://opendatacommons.org/licenses/by/1-0/).

The engine is built with the Rust standard library, copyright the Rust Project Contributors (MIT OR Apache-2.0), and
with these crates. Where one offers the MIT license among others, it is used under that:
";

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The crates that the library needs, directly or through others, as `cargo metadata` describes them.
pub fn crates(metadata: &Value) -> Vec<&Value> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![&metadata["resolve"]["root"]]);
    while let Some(id) = waiting.pop() {
        let node = list(&metadata["resolve"]["nodes"]).iter().filter(|node| node["id"] == *id);
        let is_for_the_library = |it: &&Value| list(&it["dep_kinds"]).iter().any(|kind| kind["kind"].is_null());
        let needed = node.flat_map(|node| list(&node["deps"])).filter(is_for_the_library).map(|it| &it["pkg"]);
        waiting.extend(needed.filter(|id| found.insert(id.as_str())));
    }
    list(&metadata["packages"]).iter().filter(|it| found.contains(&it["id"].as_str())).collect()
}

pub fn folder(of_crate: &Value) -> &Path {
    Path::new(of_crate["manifest_path"].as_str().unwrap_or_default()).parent().unwrap_or(Path::new(""))
}

/// A list of the `crates`, and then each notice once, under the names of those that have it.
pub fn text(crates: &[&Value]) -> io::Result<String> {
    let (mut text, mut notices) = (CREDITS.to_owned(), BTreeMap::<String, BTreeSet<&str>>::new());
    notices.entry(include_str!("../../../docs/font-notice.txt").to_owned()).or_default().insert("The DejaVu fonts");
    for it in crates {
        let [name, version, license] = ["name", "version", "license"].map(|key| it[key].as_str().unwrap_or_default());
        let authors = Vec::from_iter(list(&it["authors"]).iter().filter_map(Value::as_str)).join(", ");
        text += format!("\n{name} {version} ({license}) {authors}").trim_end();
        // Where there is a choice we take the MIT license, whose text is short.
        let takes_mit = license.contains("MIT") && !license.contains("AND") && folder(it).join("LICENSE-MIT").exists();
        for entry in fs::read_dir(folder(it))? {
            let path = entry?.path();
            let file = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            if takes_mit && file.contains("APACHE") {
                continue;
            }
            if path.is_file() && ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|it| file.starts_with(it)) {
                notices.entry(String::from_utf8_lossy(&fs::read(path)?).trim().to_owned()).or_default().insert(name);
            }
        }
    }
    for (notice, names) in notices {
        text += &format!("\n\n===== {} =====\n\n{notice}", Vec::from_iter(names).join(", "));
    }
    Ok(text)
}
