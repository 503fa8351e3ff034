//! The built program, used as a designer uses it.

mod blame;
mod campaign;
mod campaign_rules;
mod claims;
mod compare;
mod docs;
mod endings;
mod field_rules;
mod files;
mod forms;
mod help;
mod house_rules;
mod input;
mod library;
mod limits;
mod new;
mod odds;
mod playtest;
mod replay;
mod roster;
mod run;
mod schemas;
mod sensitivity;
mod serve;
mod shards;
mod stored;
mod sweep;
mod thinking;
mod tune;
mod workbook;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

type Row = BTreeMap<String, String>;

/// An empty folder to work in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Everything in a folder, by name.
    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        entries
            .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap_or_default()))
            .collect()
    }

    /// `line` is split as a shell would split it.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_idiots"));
        let line = if cfg!(windows) { from_windows(line) } else { line.to_owned() };
        command.args(shell_words::split(line.trim_start_matches("idiots ")).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    /// Standard output and standard error, of a command that must end with `status`.
    fn expect(&self, status: i32, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let (out, err) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{out}{err}");
        (out, err)
    }

    fn ok(&self, line: &str) -> String {
        self.expect(0, line).0
    }

    /// The command must succeed with only so much memory.
    #[cfg(target_os = "linux")]
    fn ok_within(&self, megabytes: u32, line: &str) {
        let script = format!("ulimit -d {megabytes}000 && exec \"$0\" {line} > /dev/null");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_idiots")]).current_dir(self.path(""));
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    }

    /// The message for bad input.
    fn refused(&self, line: &str) -> String {
        let (out, err) = self.expect(2, line);
        assert_eq!(out, "", "{line}");
        err
    }

    /// The main table.
    fn table(&self, line: &str) -> Vec<Row> {
        rows(&self.ok(&format!("{line} --format csv --no-files")))
    }

    fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{line} --format json --no-files"))).unwrap()
    }

    /// Runs a study's own `repeat` line in its folder, and checks that the same tables come of it.
    fn assert_repeats(&self, line: &str) {
        drop(fs::remove_dir_all(self.path("first")));
        self.ok(&format!("{line} --out first"));
        let elsewhere = Self::new();
        elsewhere.write("manifest.toml", self.read("first/manifest.toml"));
        let manifest: toml::Table = self.read("first/manifest.toml").parse().unwrap();
        elsewhere.ok(&format!("{} --out again", manifest["repeat"].as_str().unwrap()));
        let tables = |mut files: BTreeMap<String, Vec<u8>>| {
            files.retain(|name, _| name.ends_with(".csv"));
            files
        };
        let first = tables(self.files("first"));
        assert!(!first.is_empty() && first == tables(elsewhere.files("again")), "{line}");
    }

    /// Checks that a study leaves the same bytes on 1, 3 and 8 threads, and gives its folder.
    fn assert_same_on_any_threads(&self, line: &str) -> &'static str {
        let [one, three, eight] = [1, 3, 8].map(|threads| {
            let shown = self.ok(&format!("{line} --threads {threads} --out threads-{threads}"));
            (shown, self.files(&format!("threads-{threads}")))
        });
        assert!(one.1.len() > 2 && one == three && one == eight, "{line}");
        "threads-1"
    }
}

/// `line` as a Unix shell needs it. On Windows a backslash belongs to a path unless it is before a quote, and two quotes
/// within quotes stand for one.
fn from_windows(line: &str) -> String {
    let (mut letters, mut unix, mut open) = (line.chars().peekable(), String::new(), None);
    while let Some(letter) = letters.next() {
        match (letter, open) {
            ('\'' | '"', None) => open = Some(letter),
            ('\\', None | Some('"')) | ('"', Some('"')) if letters.next_if_eq(&'"').is_some() => {
                unix += "\\\"";
                continue;
            }
            ('\\', None | Some('"')) => unix.push('\\'),
            _ => open = open.filter(|quote| *quote != letter),
        }
        unix.push(letter);
    }
    unix
}

#[test]
fn a_windows_line_is_split_as_windows_would() {
    let words = shell_words::split(&from_windows(r#"a\b "c\d ""e"".f" "" "\"g" 'h=""'"#)).unwrap();
    assert_eq!(words, [r"a\b", r#"c\d "e".f"#, "", "\"g", "h=\"\""]);
}

fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// The one row that has all these cells.
fn row<'a>(rows: &'a [Row], cells: &[(&str, &str)]) -> &'a Row {
    let found: Vec<_> = rows.iter().filter(|row| cells.iter().all(|(column, value)| row[*column] == *value)).collect();
    assert_eq!(found.len(), 1, "{cells:?}");
    found[0]
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} in {row:?}"))
}

/// Prose without its line breaks.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(unwrapped(text).contains(part), "`{part}` is not in:\n{text}");
    }
}
