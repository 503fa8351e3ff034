//! `--help` and `completions`.

use crate::*;

/// Every command, subcommands too, with its help. The program itself comes first, with no name.
pub fn helps(desk: &Desk, command: &str) -> Vec<(String, String)> {
    let help = desk.ok(&format!("{command} --help"));
    let listed = help.split("Commands:\n").nth(1).unwrap_or_default().lines().take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let inner: Vec<_> = names
        .filter(|name| !["", "help"].contains(name))
        .flat_map(|name| helps(desk, format!("{command} {name}").trim()))
        .collect();
    [vec![(command.to_owned(), help)], inner].concat()
}

/// The `idiots` commands under "Example", without the shell's words around them.
pub fn examples(help: &str) -> Vec<&str> {
    let lines = help.split_once("\nExample").map_or("", |(_, rest)| rest).lines();
    lines.filter_map(|line| line[line.find("idiots ")?..].split([')', '|', '>']).next()).map(str::trim).collect()
}

#[test]
fn every_help_has_examples_and_they_run() {
    let all = helps(&Desk::new(), "");
    assert!(all.len() >= 23 && all.iter().any(|(command, _)| command == "roster undo"));
    for (command, help) in &all {
        let (desk, examples) = (Desk::new(), examples(help));
        assert!(examples.iter().any(|line| line.starts_with(&format!("idiots {command}"))), "{help}");
        // The files that examples speak of.
        for (kind, file) in [("scenario", "my-battle"), ("strategy", "mine"), ("rules", "house")] {
            desk.ok(&format!("new {kind} {file}"));
        }
        if !examples.iter().any(|line| line.contains("roster new")) {
            desk.ok("roster new club.csv --from ridge --seed 1");
            desk.ok("roster battle club.csv");
        }
        for line in examples {
            if line.contains("--open") {
                // It would open a browser. Flags are read in order, so a wrong one is refused before help is given.
                desk.ok(&format!("{line} --help"));
            } else {
                desk.ok(&shortened(line, &all));
            }
        }
    }
}

/// With few battles, if the command fights many and the example does not say how many.
fn shortened(line: &str, helps: &[(String, String)]) -> String {
    let fights =
        |(command, help): &(String, String)| line.split(' ').nth(1) == Some(command) && help.contains("-n <N>");
    let has_count = line.contains(" -n ") || line.contains("--precision");
    if helps.iter().any(fights) && !has_count { format!("{line} -n 40") } else { line.to_owned() }
}

#[test]
fn every_shell_learns_every_command_and_how_to_install_it() {
    let desk = Desk::new();
    let (all, own) = (helps(&desk, ""), desk.ok("completions --help"));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(examples(&own).contains(&format!("idiots completions {shell}").as_str()), "{own}");
        let script = desk.ok(&format!("completions {}", shell.to_uppercase()));
        assert_has(&script, &all.iter().flat_map(|(command, _)| command.split(' ')).collect::<Vec<_>>());
        assert_has(&script, &["no-files", "improving-die"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_flags_and_words() {
    let desk = Desk::new();
    desk.write("script", desk.ok("completions bash"));
    for (typed, offered) in [
        ("sw", "sweep"),
        ("roster un", "undo"),
        ("run ridge --pre", "--precision"),
        ("odds --character co", "cowardly"),
        ("new str", "strategy"),
    ] {
        let tab = format!(
            r#". ./script; COMP_WORDS=(idiots {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
               _idiots idiots "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[*]}}""#
        );
        let output = Command::new("bash").args(["-c", &tab]).current_dir(desk.path("")).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap().trim(), offered);
    }
}
