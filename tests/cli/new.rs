//! `new`: a first file that teaches, runs, and harms no other.

use crate::*;

pub const KINDS: [&str; 5] = ["scenario", "plan", "strategy", "rules", "campaign"];

/// The command that fights with `file`.
fn fight(kind: &str, file: &str) -> String {
    match kind {
        "scenario" => format!("run {file} -n 20"),
        "campaign" => format!("campaign {file} -n 5"),
        "rules" => format!("run ridge --rules {file} -n 20"),
        _ => format!("run ridge --set army.1.{kind}={file} -n 20"),
    }
}

/// A template with each of its suggestions switched on alone, and last with all of them.
pub fn with_suggestions(template: &str) -> Vec<String> {
    let is_suggested = |line: &str| {
        line.trim_start().strip_prefix('#').is_some_and(|rest| !rest.is_empty() && !rest.starts_with([' ', ':']))
    };
    let lines: Vec<&str> = template.lines().collect();
    let blocks: Vec<&[&str]> = lines.chunk_by(|one, next| is_suggested(one) == is_suggested(next)).collect();
    let suggestions: Vec<usize> = (0..blocks.len()).filter(|at| is_suggested(blocks[*at][0])).collect();
    let text = |on: &[usize]| {
        let line = |at, line: &str| line.replacen('#', "", usize::from(on.contains(&at))) + "\n";
        blocks.iter().enumerate().flat_map(|(at, block)| block.iter().map(move |it| line(at, it))).collect()
    };
    suggestions.chunks(1).chain([&suggestions[..]]).map(text).collect()
}

#[test]
fn every_new_file_runs_by_the_commands_that_it_names() {
    for kind in KINDS {
        let desk = Desk::new();
        let shown = desk.ok(&format!("new {kind} 'Plötz I'"));
        let commands: Vec<&str> = shown.lines().map(str::trim).filter(|line| line.starts_with("idiots ")).collect();
        assert_eq!(commands.len(), 3, "{shown}");
        assert_has(&desk.ok(commands[0]), &[&format!("is a sound {}", kind.trim_end_matches('s'))]);
        for command in &commands[1..] {
            assert_has(command, &["Plötz I.toml"]);
            let count = if command.contains("replay") { "" } else { "-n 20" };
            // Not even a note of something odd.
            assert_eq!(desk.expect(0, &format!("{command} {count} --no-files")).1, "", "{command}");
        }
    }
}

#[test]
fn every_suggestion_works_and_changes_something() {
    let desk = Desk::new();
    for kind in KINDS {
        desk.ok(&format!("new {kind}"));
        let file = format!("my-{kind}.toml");
        let mut seen = vec![desk.ok(&format!("check {file} --resolved"))];
        for text in with_suggestions(&desk.read(&file)) {
            desk.write(&file, &text);
            desk.ok(&format!("{} --no-files", fight(kind, &file)));
            let resolved = desk.ok(&format!("check {file} --resolved"));
            assert!(!seen.contains(&resolved), "{text}");
            seen.push(resolved);
        }
        assert!(seen.len() >= 5, "{kind}");
    }
}

#[test]
fn the_commands_and_flags_in_the_notes_work() {
    let desk = Desk::new();
    let mut tried = 0;
    for kind in KINDS {
        desk.ok(&format!("new {kind}"));
        let text = desk.read(&format!("my-{kind}.toml"));
        let lists = text.split('`').filter(|part| part.starts_with("idiots list")).map(str::to_owned);
        let sweep = |rest| format!("sweep ridge --set army.1.{kind}=my-{kind}.toml --vary {rest} -n 5 --no-files");
        let sweeps = text.lines().filter_map(|line| Some(sweep(line.split_once("--vary ")?.1)));
        for line in lists.chain(sweeps) {
            desk.ok(&line);
            tried += 1;
        }
    }
    assert!(tried >= 10);
}

#[test]
fn the_new_files_fit_together() {
    let desk = Desk::new();
    fs::create_dir(desk.path("war")).unwrap();
    KINDS.iter().for_each(|kind| drop(desk.ok(&format!("new {kind} war/my-{kind}"))));
    let edit = |file: &str, old: &str, new: &str| desk.write(file, desk.read(file).replacen(old, new, 1));
    edit("war/my-scenario.toml", "\"adaptive\"", "\"my-plan.toml\"");
    edit("war/my-scenario.toml", "\"shrewd\"", "\"my-strategy.toml\"");
    edit("war/my-campaign.toml", "\"ridge\"", "\"my-scenario.toml\"");
    let resolved = desk.ok("check war/my-campaign.toml --rules war/my-rules.toml --resolved");
    assert_has(&resolved, &["The Bridge at Strelsau", "nerve = 1.5", "fool = 2", "tie = \"willful\""]);
    assert_eq!(desk.files("war").len(), 10);
}

#[test]
fn a_built_in_file_is_copied_whole() {
    let desk = Desk::new();
    desk.ok("new scenario ridge --from Ridge");
    assert_eq!(
        desk.read("ridge.toml"),
        format!("#:schema ./scenario.schema.json\n\n{}", include_str!("../../scenarios/ridge.toml"))
    );
    assert_has(&desk.refused("new plan --from adaptiv"), &["did you mean `adaptive`?"]);
    assert_eq!(desk.files("").len(), 2);
}

#[test]
fn nothing_is_overwritten_and_a_refusal_leaves_nothing() {
    let desk = Desk::new();
    desk.write("my-plan.toml", "mine");
    desk.write("folder.toml/a", "");
    let before = desk.files("");
    for (line, part) in [
        ("new plan", "my-plan.toml exists already"),
        ("new rules my-plan", "my-plan.toml exists already"),
        ("new plan folder.toml", "exists already"),
        ("new plan folder.toml/", "is a folder"),
        ("new plan ..", "is a folder"),
        ("new plan nowhere/a.toml", "there is no folder"),
        ("new plans", "similar value exists: 'plan'"),
    ] {
        assert_has(&desk.refused(line), &[part]);
        assert_eq!(desk.files(""), before, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_not_written_through() {
    let desk = Desk::new();
    for name in ["my-plan.toml", "plan.schema.json"] {
        std::os::unix::fs::symlink("elsewhere", desk.path(name)).unwrap();
    }
    assert_has(&desk.refused("new plan"), &["exists already"]);
    desk.ok("new plan other");
    assert!(!desk.path("elsewhere").exists());
}

#[test]
fn of_several_that_race_for_a_name_one_wins() {
    let desk = Desk::new();
    let status = |kind| desk.command(&format!("new {kind} it")).output().unwrap().status.code();
    let statuses = std::thread::scope(|scope| {
        KINDS.map(|kind| scope.spawn(move || status(kind))).map(|racer| racer.join().unwrap())
    });
    let winners: Vec<_> = KINDS.iter().zip(statuses).filter(|(_, status)| *status != Some(2)).collect();
    let [(kind, Some(0))] = winners[..] else { panic!("{statuses:?}") };
    let alone = Desk::new();
    alone.ok(&format!("new {kind} it"));
    assert!(desk.files("") == alone.files(""));
}

#[test]
fn a_schema_is_shared_and_another_of_its_name_is_left_alone() {
    let desk = Desk::new();
    desk.write("plan.schema.json", "mine");
    for name in ["a.toml", "b.toml"] {
        desk.ok(&format!("new plan {name}"));
        assert!(desk.read(name).starts_with("#:schema ./plan-2.schema.json\n"));
    }
    assert_eq!(desk.read("plan-2.schema.json"), desk.ok("list schemas plan"));
    assert_eq!((desk.read("plan.schema.json").as_str(), desk.files("").len()), ("mine", 4));
}
