//! Times the built program as a user runs it, start-up and all.

use std::ffi::OsStr;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rand::Rng;
use rand_pcg::Pcg64Mcg;

const ROUNDS: usize = 9;

const PROGRAM: &str = env!("CARGO_BIN_EXE_idiots");

fn command(program: &OsStr, line: &str) -> Command {
    let mut command = Command::new(program);
    command.args(shell_words::split(line).expect("its quotes are closed"));
    command
}

/// The main table of a study that writes no files.
pub fn idiots(line: &str) -> String {
    idiots_text(&format!("{line} --no-files --format csv"))
}

pub fn idiots_text(line: &str) -> String {
    run_program(PROGRAM.as_ref(), line)
}

/// What `program` prints.
pub fn run_program(program: &OsStr, line: &str) -> String {
    let output = command(program, line).output().expect("the program starts");
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// A number from a table. Row 0 is the header.
pub fn cell(table: &str, row: usize, column: usize) -> f64 {
    table
        .lines()
        .nth(row)
        .and_then(|line| line.split(',').nth(column)?.parse().ok())
        .expect("the table has that number")
}

/// The least that any simulator must do: draw one word for each unit in each turn.
pub fn floor(words: u64) {
    let mut dice = Pcg64Mcg::new(black_box(0xcafe_f00d_d15e_a5e5));
    black_box((0..words).fold(0, |all, _| all ^ dice.next_u64()));
}

/// Each job's best time in seconds. They take turns, so that a busy spell of the machine falls on all alike.
pub fn fastest<const N: usize>(jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (job, best) in jobs.iter().zip(&mut best) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

pub struct Cost {
    pub seconds: f64,
    /// Resident, in KiB, where the system tells it.
    pub peak_memory: Option<f64>,
}

/// That of one run of a study that writes its files.
pub fn cost(line: &str) -> Cost {
    let folder = tempfile::tempdir().expect("there is room for the files");
    let mut command = command(PROGRAM.as_ref(), line);
    command.arg("--out").arg(folder.path()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().expect("the program starts");
    let (start, mut peak) = (Instant::now(), None);
    loop {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let so_far =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
        peak = so_far.or(peak);
        if let Some(exit) = child.try_wait().expect("the program can be waited for") {
            assert!(exit.success(), "{line}");
            return Cost { seconds: start.elapsed().as_secs_f64(), peak_memory: peak };
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A running workbench, and its address.
pub struct Workbench(Child, String);

impl Workbench {
    pub fn start() -> Self {
        let mut child =
            command(PROGRAM.as_ref(), "serve --port 0").stdout(Stdio::piped()).spawn().expect("the program starts");
        let first_line =
            child.stdout.as_mut().and_then(|out| BufReader::new(out).lines().next()?.ok()).unwrap_or_default();
        Self(child, first_line.split('/').nth(2).unwrap_or_default().to_owned())
    }

    pub fn ask(&self, body: &str) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.1).expect("the workbench listens"), String::new());
        let head = format!(
            "Host: {}\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            self.1,
            body.len()
        );
        let asked = stream.write_all(format!("POST /api/ask HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes());
        asked.and_then(|()| stream.read_to_string(&mut answer)).expect("the workbench answers");
        assert!(answer.contains("\"command\""), "{answer}");
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}
