//! Quoting a word so that a shell gives it back unchanged.

pub fn quoted(word: &str) -> String {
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
