//! Command lines that a user can copy.

use std::fmt::{self, Display};

use super::Gauge;
use crate::rules::Side;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct CommandLine(String);

impl CommandLine {
    pub fn new(command: &str) -> Self {
        Self(format!("idiots {command}"))
    }

    /// The line that repeats a study from its manifest.
    pub fn repeat(command: &str) -> Self {
        Self::new(command).word("manifest.toml")
    }

    pub fn word(self, word: impl Display) -> Self {
        Self(format!("{} {}", self.0, quoted(&word.to_string())))
    }

    pub fn flag(self, flag: &str, value: impl Display) -> Self {
        self.word(flag).word(value)
    }

    /// The flag once for each value.
    pub fn flags(self, flag: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        values.into_iter().fold(self, |line, value| line.flag(flag, value))
    }

    pub fn switch(self, flag: &str, is_on: bool) -> Self {
        if is_on { self.word(flag) } else { self }
    }

    pub fn trials(self, count: u64, seed: u64) -> Self {
        self.flag("-n", count).flag("--seed", seed)
    }

    pub fn army(self, side: Side) -> Self {
        self.flag("--army", side as u8 + 1)
    }

    pub fn gauge(self, gauge: Gauge) -> Self {
        self.flag("--metric", gauge.metric).army(gauge.side)
    }
}

impl Display for CommandLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

fn quoted(word: &str) -> String {
    if cfg!(windows) { quoted_for_windows(word) } else { quoted_for_unix(word) }
}

fn is_plain(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "-_./=:+".contains(letter))
}

/// Both PowerShell and cmd take a doubled quote for one. A last backslash is doubled, or it would escape the closing quote.
fn quoted_for_windows(word: &str) -> String {
    if is_plain(&word.replace('\\', "/")) {
        return word.to_owned();
    }
    let last_backslashes = &word[word.trim_end_matches('\\').len()..];
    format!("\"{}{last_backslashes}\"", word.replace('"', "\"\""))
}

/// Double quotes where they will do, since the line then serves on Windows too.
fn quoted_for_unix(word: &str) -> String {
    if is_plain(word) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_shell_gives_each_word_back() {
        for word in ["ridge", "a b.toml", "army.*.plan=hold", "army.1.brigade.\"O'Hara $HOME\".rating=2", "`id`;", ""] {
            let shell =
                std::process::Command::new("sh").arg("-c").arg(format!("printf '<%s>' {}", quoted(word))).output();
            assert_eq!(String::from_utf8(shell.unwrap().stdout).unwrap(), format!("<{word}>"));
        }
    }

    #[test]
    fn windows_gets_doubled_quotes() {
        assert_eq!(
            [r"C:\wars\a.toml", r#"brigade."West Wing".order=hold"#, r"my shards\", ""].map(quoted_for_windows),
            [r"C:\wars\a.toml", r#""brigade.""West Wing"".order=hold""#, r#""my shards\\""#, r#""""#]
        );
    }
}
