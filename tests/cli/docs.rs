//! The manual must not fall behind the program.

use std::path::Path;

use crate::*;

const FINDINGS: &str = "docs/findings.md";
const TUTORIALS: &str = "docs/tutorials/";

#[test]
fn the_manual_names_every_setting_and_every_fact() {
    let desk = Desk::new();
    let manual = [
        include_str!("../../docs/rules.md"),
        include_str!("../../docs/house-rules.md"),
        include_str!("../../docs/battle.md"),
        include_str!("../../docs/field.md"),
        include_str!("../../docs/scenarios.md"),
        include_str!("../../docs/plans-and-strategies.md"),
    ]
    .concat();
    for setting in rows(&desk.ok("list settings --format csv")) {
        let key = setting["key"].trim_end_matches(".NAME").rsplit('.').next().unwrap();
        assert!(manual.contains(&format!("`{key}`")), "{key}");
    }
    for fact in rows(&desk.ok("list facts --format csv")) {
        assert!(manual.contains(&format!("`{}`", fact["fact"])), "{fact:?}");
    }
}

/// One page of the manual, with its path from the project's folder.
struct Page {
    path: String,
    text: String,
}

/// What a page gives a reader to do or to see, in its order.
enum Step {
    /// A line of a `sh` block, a `$` line of a `console` block, or inline code, if it starts with `idiots`. That leaves
    /// out cargo, and the lines for Slurm and GNU parallel, which `.ci/cluster` runs.
    Command(String),
    /// Lines that the last command prints, in this order: an `output` block, or the rest of a `console` block.
    Output(String),
    /// A block headed `toml FILE` is that file, which must pass `check`. With `under TEXT` or `replacing TEXT` after
    /// the name it is an edit, at the one line that starts so.
    File { head: String, text: String },
}

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

impl Page {
    fn read(path: &str) -> Self {
        Self { path: path.to_owned(), text: fs::read_to_string(project().join(path)).unwrap() }
    }

    fn all() -> Vec<Self> {
        let mut paths = vec!["README.md".to_owned(), "docs".to_owned()];
        let mut pages = Vec::new();
        while let Some(path) = paths.pop() {
            if let Ok(entries) = fs::read_dir(project().join(&path)) {
                paths.extend(entries.map(|entry| format!("{path}/{}", entry.unwrap().file_name().display())));
            } else if path.ends_with(".md") {
                pages.push(Self::read(&path));
            }
        }
        pages
    }

    /// All that is outside the fenced blocks.
    fn prose(&self) -> String {
        self.text.split("```").step_by(2).collect()
    }

    fn steps(&self) -> Vec<Step> {
        let command = |code: &str| code.starts_with("idiots ").then(|| Step::Command(unwrapped(code)));
        let mut steps = Vec::new();
        for (number, part) in self.text.split("```").enumerate() {
            if number % 2 == 0 {
                steps.extend(part.split('`').skip(1).step_by(2).filter_map(command));
                continue;
            }
            let (head, text) = part.split_once('\n').unwrap();
            match head.split_once(' ').unwrap_or((head, "")) {
                ("output", "") => steps.push(Step::Output(text.to_owned())),
                ("console", "") => steps.extend(text.lines().filter_map(|line| match line.strip_prefix("$ ") {
                    Some(typed) => command(typed),
                    None => Some(Step::Output(line.to_owned())),
                })),
                ("toml", head) if !head.is_empty() => steps.push(Step::File { head: head.into(), text: text.into() }),
                _ => steps.extend(text.lines().filter_map(|line| command(line.split(" #").next().unwrap()))),
            }
        }
        steps
    }

    /// Each figure such as `-0.2 (-0.7 to 0.3)` in the text of the findings. Other pages quote theirs as output.
    fn findings(&self) -> Vec<String> {
        let prose = if self.path == FINDINGS { self.prose() } else { String::new() };
        let words: Vec<&str> = prose.split_whitespace().collect();
        let figures = words.windows(4).filter(|four| four[1].starts_with('(') && four[2] == "to");
        figures.map(|four| four.join(" ").trim_end_matches(['.', ',', ':']).to_owned()).collect()
    }

    /// Does what the page says in an empty folder, and counts the commands run and the lines and figures found.
    fn follow(&self) -> (usize, usize) {
        let (desk, steps, findings) = (Desk::new(), self.steps(), self.findings());
        let (mut printed, mut quoted) = (Vec::new(), findings.len());
        for (number, step) in steps.iter().enumerate() {
            match step {
                Step::Command(line) => {
                    let is_quoted = !findings.is_empty() || matches!(steps.get(number + 1), Some(Step::Output(_)));
                    printed.extend(type_in(&desk, line, is_quoted));
                }
                Step::Output(text) => {
                    let whole = printed.last().unwrap();
                    let mut rest = whole.as_str();
                    for line in text.lines().filter(|line| !line.is_empty()).map(unwrapped) {
                        let found = rest.find(&format!(" {line} "));
                        let at = found.unwrap_or_else(|| panic!("{}: `{line}` is not next in:\n{whole}", self.path));
                        rest = &rest[at + 1 + line.len()..];
                        quoted += 1;
                    }
                }
                Step::File { head, text } => save(&desk, head, text),
            }
        }
        let is_printed = |figure: &&String| printed.iter().any(|text| text.contains(&format!(" {figure}")));
        let stale: Vec<_> = findings.iter().filter(|figure| !is_printed(figure)).collect();
        assert!(stale.is_empty(), "{}: no command prints {stale:?}", self.path);
        (printed.len(), quoted)
    }

    /// All that a reader may type into a shell: commands, and inline flags and settings.
    #[cfg(unix)]
    fn shell_examples(&self) -> Vec<String> {
        let commands =
            self.steps().into_iter().filter_map(|step| if let Step::Command(line) = step { Some(line) } else { None });
        let is_argument = |code: &&str| code.starts_with("--") || code.split(' ').next().unwrap().contains('=');
        let is_comparison = |code: &&str| code.starts_with(['<', '>', '!', '=']);
        let prose = self.prose();
        let inline = prose.split('`').skip(1).step_by(2).filter(|code| is_argument(code) && !is_comparison(code));
        commands.chain(inline.map(unwrapped)).collect()
    }

    /// Where its links and pictures lead.
    fn links(&self) -> Vec<String> {
        let prose = self.prose();
        let between = |start, end| prose.split(start).skip(1).map(move |rest: &str| rest.split(end).next().unwrap());
        between("](", ')').chain(between("src=\"", '"')).map(str::to_owned).collect()
    }

    /// As GitHub makes them from the headings.
    fn anchors(&self) -> Vec<String> {
        let anchor = |heading: &str| {
            let words = heading.trim_start_matches('#').trim().to_lowercase();
            words.replace(' ', "-").replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
        };
        self.prose().lines().filter(|line| line.starts_with('#')).map(anchor).collect()
    }
}

/// What `line` prints, unwrapped between two spaces. No browser is opened, and few battles are fought or imagined unless
/// the output is quoted. `serve`, a command's bare name and a pattern such as `run SCENARIO` cannot run: their flags must exist.
fn type_in(desk: &Desk, line: &str, is_quoted: bool) -> Option<String> {
    let mut words: Vec<&str> = line.split(' ').skip(1).collect();
    let name = &words[..if words[0] == "roster" { words.len().min(2) } else { 1 }];
    let help = desk.ok(&format!("{} --help", name.join(" ")));
    let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap();
    let is_blank =
        |word: &&str| word.contains('…') || word.contains(char::is_uppercase) && *word == word.to_uppercase();
    if words[0] == "serve" || (words == name && usage.contains('<')) || words.iter().any(is_blank) {
        assert_has(&help, &words.iter().copied().filter(|word| word.starts_with("--")).collect::<Vec<_>>());
        return None;
    }
    words.retain(|word| *word != "--open" || !help.contains("--open"));
    if !is_quoted && help.contains("-n <N>") && !words.contains(&"--precision") {
        match words.iter().position(|word| *word == "-n") {
            Some(at) => words[at + 1] = "40",
            None => words.extend(["-n", "40"]),
        }
        if words[0] == "playtest" && !line.contains("--think") {
            words.push("--think=8");
        }
    }
    Some(format!(" {} ", unwrapped(&desk.ok(&words.join(" ")))))
}

fn save(desk: &Desk, head: &str, text: &str) {
    let (name, edit) = head.split_once(' ').unwrap_or((head, ""));
    if let Some((how, start)) = edit.split_once(' ') {
        let old = desk.read(name);
        let mut lines: Vec<&str> = old.split_inclusive('\n').collect();
        let found: Vec<usize> = (0..lines.len()).filter(|at| lines[*at].starts_with(start)).collect();
        match (how, &found[..]) {
            ("under", &[at]) => lines.insert(at + 1, text),
            ("replacing", &[at]) => lines[at] = text,
            _ => panic!("`{head}` is no edit of one line in:\n{old}"),
        }
        desk.write(name, lines.concat());
    } else {
        desk.write(name, text);
    }
    desk.ok(&format!("check {name}"));
}

#[test]
fn the_tutorials_go_as_they_say() {
    let tutorials: Vec<_> = Page::all().into_iter().filter(|page| page.path.starts_with(TUTORIALS)).collect();
    assert!(tutorials.len() >= 3);
    for page in tutorials {
        let (commands, quoted) = page.follow();
        assert!(commands >= 4 && quoted >= 10, "{}: {commands} commands, {quoted} quoted lines", page.path);
    }
}

#[test]
fn the_findings_are_what_their_commands_print() {
    let page = Page::read(FINDINGS);
    let (commands, figures) = page.follow();
    assert_eq!(commands, page.text.lines().filter(|line| line.starts_with("idiots ")).count());
    // Every figure with an interval has a digit before its closing parenthesis.
    let written = page.prose().split(')').filter(|part| part.ends_with(|last: char| last.is_ascii_digit())).count();
    assert!(figures == written && figures >= 20, "{figures} figures of {written}");
}

#[test]
fn the_commands_of_all_other_pages_run() {
    let others = Page::all().into_iter().filter(|page| page.path != FINDINGS && !page.path.starts_with(TUTORIALS));
    let commands: usize = others.map(|page| page.follow().0).sum();
    assert!(commands >= 50, "{commands} commands");
}

/// The other tests split a line at its spaces and quotes. A real shell also expands braces, `*`, `$` and more.
#[cfg(unix)]
#[test]
fn bash_passes_on_every_example_of_the_manual_and_the_help_as_it_is_written() {
    let desk = Desk::new();
    // With `failglob`, a bare `*` is an error, as it is in zsh.
    let bash = |flags: &[&str], script: &str| {
        Command::new("bash")
            .args(flags)
            .args(["-O", "failglob", "-c", script])
            .current_dir(desk.path(""))
            .output()
            .unwrap()
    };
    let arrives_whole = |example: &str| {
        let words = String::from_utf8(bash(&[], &format!("printf '%s\\n' {example}")).stdout).unwrap();
        shell_words::split(example).is_ok_and(|expected| words.lines().eq(expected))
    };
    for broken in [r#"army.1={plan="hold",modifier=1}"#, "--set army.*.plan=hold", "--target score=<5", "--name O'Hara"]
    {
        assert!(!arrives_whole(broken), "{broken}");
    }

    let (pages, helps) = (Page::all(), help::helps(&desk, ""));
    let mut examples: Vec<String> = pages.iter().flat_map(Page::shell_examples).collect();
    examples.extend(helps.iter().flat_map(|(_, text)| help::examples(text)).map(str::to_owned));
    let broken: Vec<_> = examples.iter().filter(|example| !arrives_whole(example)).collect();
    assert!(broken.is_empty() && examples.len() >= 200, "of {} examples: {broken:#?}", examples.len());
    // Lines for other programs must at least parse.
    for block in pages.iter().flat_map(|page| page.text.split("```")).filter_map(|part| part.strip_prefix("sh\n")) {
        assert!(bash(&["-n"], block).status.success(), "{block}");
    }
}

#[test]
fn a_name_with_a_dot_is_set_as_the_manual_says() {
    let example = r#"--set "army.1.brigade.'St. Jean'.order=hold""#;
    assert!(Page::read("docs/scenarios.md").text.contains(example));
    let desk = Desk::new();
    desk.write("it.toml", desk.ok("list scenarios ridge").replacen("West Wing", "St. Jean", 1));
    let resolved: toml::Table = desk.ok(&format!("check it.toml --resolved {example}")).parse().unwrap();
    let brigade = &resolved["army"][0]["brigade"][0];
    assert_eq!([&brigade["name"], &brigade["order"]].map(|it| it.as_str().unwrap()), ["St. Jean", "hold"]);
}

#[test]
fn a_page_that_has_gone_wrong_is_caught() {
    let follows = |text: &str| {
        let page = Page { path: FINDINGS.into(), text: text.into() };
        std::panic::catch_unwind(|| page.follow()).is_ok()
    };
    let odds = |quote| format!("```sh\nidiots odds\n```\n```output\n{quote}\n```");
    assert!(follows(&odds("Exact odds\npasses 95/216")));
    for text in [
        &odds("passes 95/21"),
        &odds("passes 95/216\nExact odds"),
        "It is 1.5 (1.0 to 2.0), by `idiots odds`.",
        "| `idiots run waterloo` |",
        "`idiots run SCENARIO --loudly`",
        "```toml house.toml\n[rules]\ntie = 7\n```",
    ] {
        assert!(!follows(text), "{text}");
    }
}

#[test]
fn every_link_and_picture_is_there_and_the_readme_leads_to_every_page() {
    // The packaged crate has no pictures.
    let is_packaged = project().join("Cargo.toml.orig").exists();
    let (pages, mut count, mut broken) = (Page::all(), 0, Vec::new());
    for page in &pages {
        for link in page.links().iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path =
                if file.is_empty() { page.path.clone().into() } else { Path::new(&page.path).with_file_name(file) };
            let is_there = project().join(&path).exists() || (is_packaged && file.contains("output/examples/"));
            let has_anchor = || Page::read(path.to_str().unwrap()).anchors().iter().any(|known| known == anchor);
            if !is_there || (!anchor.is_empty() && !has_anchor()) {
                broken.push(format!("{}: {link}", page.path));
            }
            count += 1;
        }
    }
    assert!(broken.is_empty() && count >= 80, "of {count} links, these are broken: {broken:#?}");
    let contents = Page::read("README.md").links();
    for page in pages.iter().filter(|page| page.path != "README.md") {
        assert!(contents.contains(&page.path), "the README does not link {}", page.path);
    }
}
