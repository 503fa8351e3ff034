//! A closed pipe, a full disk, a read-only folder and Ctrl-C end cleanly and lose nothing.

use std::process::Stdio;

use crate::*;

/// Commands that only print.
const PRINTERS: [&str; 7] =
    ["--help", "roster runner --help", "--version", "completions zsh", "list schemas plan", "check ridge", "list"];
/// Commands that write and then print, each with a file that must come of it.
const WRITERS: [(&str, &str); 5] = [
    ("new plan", "my-plan.toml"),
    ("roster new men.csv --from ridge", "men.csv"),
    ("replay ridge --out replay", "replay/story.txt"),
    ("run minimal -n 5 --each --format csv --out run", "run/battles.csv"),
    ("sweep minimal -n 5 --vary turns=1..2 --out sweep", "sweep/sweep.csv"),
];

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_is_no_failure_and_loses_no_file() {
    let desk = Desk::new();
    let status = |line| desk.command(line).stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap().code();
    PRINTERS.iter().for_each(|line| assert_eq!(status(line), Some(0), "{line}"));
    for (line, file) in WRITERS {
        assert_eq!(status(line), Some(0), "{line}");
        assert!(desk.read(file).len() > 100);
    }
    assert_eq!(["run nowhere", "run --nothing", "", "new plan"].map(status), [Some(2); 4]);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_does_not_fit_is_a_failure_and_loses_no_file() {
    let (desk, full) = (Desk::new(), || fs::File::options().write(true).open("/dev/full").unwrap());
    let complaint = |line| {
        let output = desk.command(line).stdout(full()).output().unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert_has(&err, &["cannot write to standard output", "free some space"]);
        assert_eq!(output.status.code(), Some(1), "{line}");
        err
    };
    PRINTERS.iter().for_each(|line| drop(complaint(line)));
    for (line, file) in WRITERS {
        assert_has(&complaint(line), &["Wrote"]);
        assert!(desk.read(file).len() > 100);
    }
    // Notes that cannot be written change nothing.
    let status = |line| desk.command(line).stderr(full()).output().unwrap().status.code();
    assert_eq!([WRITERS[3].0, "run nowhere", "run --nothing"].map(status), [0, 2, 2].map(Some));
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::net::UnixStream;
    use std::os::unix::process::CommandExt;
    use std::process::Child;

    use super::*;

    /// A desk whose commands heed signals. They would inherit an ignored one from tests that were started with `&` or
    /// `nohup`, but a signal that has a handler is reset in a new program.
    fn heeding_desk() -> Desk {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, std::sync::Arc::new(true.into())).unwrap();
        }
        Desk::new()
    }

    impl Desk {
        /// `line`, after the shell has done `first`.
        fn command_after(&self, first: &str, line: &str) -> Command {
            let (mut shell, inner) = (Command::new("sh"), self.command(line));
            shell.args(["-c", &format!("{first}; exec \"$0\" \"$@\"")]).arg(inner.get_program()).args(inner.get_args());
            shell.current_dir(self.path("")).env_remove("CLICOLOR_FORCE");
            shell
        }

        /// Runs `command`, which must fail with `parts` and leave the desk and its folder `it` as they were.
        fn assert_fails_cleanly(&self, command: &mut Command, parts: &[&str]) {
            let before = (self.files(""), self.files("it"));
            let output = command.output().unwrap();
            assert_has(&String::from_utf8(output.stderr).unwrap(), parts);
            assert_eq!(output.status.code(), Some(1), "{command:?}");
            assert!(before == (self.files(""), self.files("it")), "{command:?}");
        }

        /// How much of `battles.csv` a run in `it` has written aside.
        fn streamed(&self) -> u64 {
            let length = |stage: fs::DirEntry| fs::metadata(stage.path().join("battles.csv")).ok().map(|it| it.len());
            fs::read_dir(self.path("it")).into_iter().flatten().flatten().filter_map(length).sum()
        }
    }

    /// A desk with earlier results in `it`, and a roster.
    fn used_desk() -> Desk {
        let desk = heeding_desk();
        desk.ok("run minimal -n 20 --each --out it");
        desk.ok("roster new men.csv --from ridge");
        desk
    }

    fn wait_until(child: &mut Child, is_so: impl Fn() -> bool) {
        while !is_so() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }

    fn send(signal: &str, child: &Child) {
        assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
    }

    /// A limit on the size of files stands in for a full disk, which only root could make. A block is 512 bytes.
    #[test]
    fn a_write_that_runs_out_of_room_changes_nothing() {
        let desk = used_desk();
        desk.write("by-hand.csv", "army,brigadier,rating,character\nRed,Otto,2,brash\n");
        for (blocks, line) in [
            (0, "run minimal -n 30 --out it"),
            (8, "run minimal -n 30 --out it"),
            (8, "run minimal -n 1e9 --each --out it"),
            (8, "odds"),
            (8, "roster history men.csv"),
            (0, "new plan"),
            (1, "new plan"),
            (0, "roster new more.csv --from ridge"),
            (1, "roster new more.csv --from ridge"),
            (0, "roster recruit by-hand.csv"),
            (0, "roster recruit men.csv"),
            (1, "roster recruit men.csv"),
            (1, "roster battle men.csv"),
        ] {
            let mut command = desk.command_after(&format!("ulimit -f {blocks}"), line);
            desk.assert_fails_cleanly(&mut command, &["cannot write", "limit on a file's size"]);
        }
    }

    #[test]
    fn a_study_whose_files_do_not_fit_still_shows_its_answer() {
        let (desk, line) = (Desk::new(), "run minimal -n 30 --format csv");
        let output = desk.command_after("ulimit -f 8", line).output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8(output.stdout).unwrap()), (Some(1), desk.ok(line)));
    }

    #[test]
    fn a_sweep_keeps_its_cells_through_a_full_disk_and_ctrl_c() {
        let (desk, line) = (heeding_desk(), "sweep minimal --vary turns=1..200 -n 500 --threads 1");
        desk.ok(&format!("{line} --out whole"));
        let line = format!("{line} --out it");
        let output = desk.command_after("ulimit -f 16", &line).output().unwrap();
        let (name, first) = desk.files("it").pop_first().unwrap();
        let saved = format!("with {} of 200 cells saved", (first.split(|byte| *byte == b'\n').count() - 2) / 38);
        assert_has(&String::from_utf8(output.stderr).unwrap(), &["cannot write", &saved, "a file's size", "--resume"]);
        assert!(output.status.code() == Some(1) && desk.read("whole/sweep.csv").as_bytes().starts_with(&first));

        let mut child = desk.command(&format!("{line} --resume")).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(&mut child, || desk.files("it")[&name].len() > first.len());
        send("INT", &child);
        let output = child.wait_with_output().unwrap();
        assert_has(&String::from_utf8(output.stderr).unwrap(), &["already saved", "interrupted", "--resume"]);
        assert_eq!((output.status.code(), desk.files("it").len()), (Some(1), 1));

        assert!(!desk.expect(0, &format!("{line} --resume")).1.contains("Ahead: 200"));
        assert!(desk.files("it") == desk.files("whole"));
    }

    #[test]
    fn a_read_only_folder_is_refused_before_any_work_and_can_still_be_read() {
        let (desk, shelf) = (used_desk(), Desk::new());
        let set_mode = |path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        // Nothing stops root, so root acts as nobody, with a copy of the program that nobody can reach.
        let is_root = fs::metadata(desk.path("")).unwrap().uid() == 0;
        assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_idiots")).arg(shelf.path("")).status().unwrap().success());
        ["", "idiots"].into_iter().for_each(|name| set_mode(shelf.path(name), 0o755));
        ["men.csv", "men.history.csv"].into_iter().for_each(|name| set_mode(desk.path(name), 0o666));
        ["", "it"].into_iter().for_each(|name| set_mode(desk.path(name), 0o555));
        let command = |line: &str| {
            let mut command = Command::new(shelf.path("idiots"));
            command.args(line.split(' ')).current_dir(desk.path("")).env_remove("CLICOLOR_FORCE");
            if is_root {
                command.uid(65_534).gid(65_534);
            }
            command
        };
        for line in [
            "run minimal -n 1e9",
            "run minimal -n 1e9 --each --out it",
            "sweep minimal -n 1e9 --vary turns=1..2 --out it",
            "new plan",
            "roster new more.csv",
            "roster recruit men.csv",
            "roster battle men.csv",
        ] {
            desk.assert_fails_cleanly(&mut command(line), &["cannot write", "check that you may write"]);
        }
        for line in ["run minimal -n 5 --no-files", "roster show men.csv", "completions bash"] {
            assert!(command(line).output().unwrap().status.success(), "{line}");
        }
        ["", "it"].into_iter().for_each(|name| set_mode(desk.path(name), 0o755));
    }

    #[test]
    fn an_interrupted_or_killed_run_leaves_earlier_results_as_they_were() {
        let desk = used_desk();
        let before = desk.files("it");
        let stop_with = |signal| {
            let mut child = desk.command("run minimal -n 1e9 --each --out it").stderr(Stdio::null()).spawn().unwrap();
            wait_until(&mut child, || desk.streamed() > 0);
            send(signal, &child);
            child.wait().unwrap().code()
        };
        for signal in ["INT", "TERM"] {
            assert_eq!(stop_with(signal), Some(1));
            assert!(desk.files("it") == before);
        }
        assert_eq!(stop_with("KILL"), None);
        assert!(before.iter().all(|(name, bytes)| desk.files("it")[name] == *bytes));
        // The next run sweeps up what the killed one left.
        desk.ok("run minimal -n 20 --each --out it");
        assert!(desk.files("it") == before);
    }

    #[test]
    fn ctrl_c_stops_every_long_study_and_leaves_no_folder() {
        for study in ["compare", "blame", "campaign", "sensitivity", "tune --vary turns=5..9 --maximize army.1.score"] {
            let desk = heeding_desk();
            let mut child = desk.command(&format!("{study} ridge -n 1e8")).stderr(Stdio::piped()).spawn().unwrap();
            wait_until(&mut child, || desk.path("output").exists());
            send("INT", &child);
            let output = child.wait_with_output().unwrap();
            assert_has(&String::from_utf8(output.stderr).unwrap(), &["nothing was written"]);
            assert!(output.status.code() == Some(1) && desk.files("").is_empty(), "{study}");
        }
    }

    /// Each of these battles would take many minutes.
    #[test]
    fn ctrl_c_stops_a_cinc_in_the_middle_of_his_thinking() {
        let slow = "meeting --think=100000 --set 'army.*.brigade.*.units.1.count=200' --set turns=200";
        for study in
            ["run", "blame", "campaign", "campaign --tell 1", "playtest", "compare", "sweep --vary rules.modifier=0,1"]
        {
            let desk = heeding_desk();
            let mut child = desk.command(&format!("{study} {slow}")).stderr(Stdio::null()).spawn().unwrap();
            wait_until(&mut child, || desk.path("output").exists());
            std::thread::sleep(std::time::Duration::from_millis(100));
            send("INT", &child);
            assert_eq!(child.wait().unwrap().code(), Some(1), "{study}");
        }
    }

    #[test]
    fn ctrl_c_lets_an_entry_or_a_new_file_finish() {
        let desk = used_desk();
        for (line, shown) in [("roster recruit men.csv Zorn", "Zorn"), ("new plan", "idiots check my-plan.toml")] {
            // With its output full to the brim, the command cannot end before the signal comes.
            let (mut reader, mut writer) = UnixStream::pair().unwrap();
            writer.set_nonblocking(true).unwrap();
            while writer.write(b" ").is_ok() {}
            writer.set_nonblocking(false).unwrap();
            let stdout = std::os::fd::OwnedFd::from(writer);
            let mut child = desk.command(line).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap();
            assert!(BufReader::new(child.stderr.take().unwrap()).lines().any(|line| line.unwrap().contains("Wrote")));
            send("INT", &child);
            let mut out = String::new();
            reader.read_to_string(&mut out).unwrap();
            assert_eq!(child.wait().unwrap().code(), Some(0));
            assert_has(&out, &[shown]);
        }
    }

    #[test]
    fn a_signal_that_was_ignored_at_the_start_stays_ignored_and_the_others_still_stop_the_study() {
        let cases = [("HUP", "TERM"), ("INT", "TERM"), ("TERM", "INT"), ("INT", "HUP")];
        // Only Linux tells a program whether the last two signals are ignored.
        for (ignored, heeded) in &cases[..if cfg!(target_os = "linux") { 4 } else { 2 }] {
            let (desk, line) = (heeding_desk(), "run minimal -n 1e9 --each --threads 1 --out it");
            let mut child =
                desk.command_after(&format!("trap '' {ignored}"), line).stderr(Stdio::null()).spawn().unwrap();
            wait_until(&mut child, || desk.streamed() > 0);
            send(ignored, &child);
            let so_far = desk.streamed();
            wait_until(&mut child, || desk.streamed() > so_far + 2_000_000);
            send(heeded, &child);
            assert_eq!(child.wait().unwrap().code(), Some(1), "{heeded}");
            assert!(desk.files("").is_empty());
        }
    }
}
