//! Values as users write them.

/// `0.3` or `30%`. A percentage is read by its exponent and not divided, so that both give the very same float.
pub fn number_or_percent(text: &str) -> Option<f64> {
    let text = text.trim();
    text.strip_suffix('%').map_or(text.parse(), |percent| format!("{}e-2", percent.trim()).parse()).ok()
}

/// A value as it goes after `--set KEY=`, without quotes.
pub fn bare(value: &toml::Value) -> String {
    value.to_string().replace('"', "")
}

/// A table as the text of a file.
pub fn file_text(table: &toml::Value) -> String {
    table.as_table().map(ToString::to_string).unwrap_or_default()
}
