//! The command line as the host of a study: a progress bar, notes on standard error, and an output folder.

use std::io::Write;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console::note;
use super::failure::Failure;
use super::flags::context;
use super::output::OutputFlags;
use super::{resume, signals};
use crate::answer::{Answer, Destination, Host, answer};
use crate::commander::Interrupt;
use crate::report::Wanted;
use crate::source::Context;
use crate::store::{Checkpoint, CheckpointFile, Folder, Manifest};
use crate::study::Figures;
use crate::study::request::Request;
use crate::study::sweep::Sweep;
use crate::trials::{Progress, Shard, Stop, Trials};

pub struct Terminal<'a> {
    pub output: &'a OutputFlags,
    /// Whether a sweep was told to go on from where it stopped.
    pub resume: bool,
    threads: Option<usize>,
    /// That of a finished sweep. It is kept until the results are safely stored.
    checkpoint: Option<CheckpointFile>,
    /// `None` until the study begins, and if no files are wanted.
    folder: Option<Folder>,
}

impl<'a> Terminal<'a> {
    pub fn new(output: &'a OutputFlags, threads: Option<usize>) -> Self {
        Self { output, resume: false, threads, checkpoint: None, folder: None }
    }

    pub fn resuming(self, resume: bool) -> Self {
        Self { resume, ..self }
    }

    pub fn ask(mut self, request: &Request) -> Result<(), Failure> {
        let answer = answer(request, &mut self)?;
        self.deliver(&answer)
    }

    /// Stores an `answer` that it hosted, and shows it.
    pub fn deliver(self, answer: &Answer) -> Result<(), Failure> {
        self.output.deliver(&answer.report, self.folder, Manifest::of(answer))?;
        self.checkpoint.into_iter().for_each(CheckpointFile::remove);
        Ok(())
    }
}

impl Host for Terminal<'_> {
    type Error = Failure;

    fn context(&self) -> Context {
        context()
    }

    /// The bar shows on a terminal only, and goes when the trials are dropped.
    fn trials(&self, counted: &'static str) -> Result<Trials, Stop> {
        let style = ProgressStyle::with_template("{bar:32} {human_pos} of {human_len} {msg}, {eta} to go");
        let bar = ProgressBar::new(0).with_style(style.unwrap_or(ProgressStyle::default_bar())).with_message(counted);
        Trials::new(self.threads, self.interrupt(), Box::new(bar.with_finish(ProgressFinish::AndClear)))
    }

    fn note(&self, text: &str) {
        note(text);
    }

    fn wanted(&self) -> Wanted {
        self.output.wanted()
    }

    fn begin(&mut self, destination: &Destination<'_>) -> Result<(), Failure> {
        self.folder = self.output.open(destination.stem, destination.name, &destination.inputs)?;
        let Some(folder) = &self.folder else { return Ok(()) };
        folder.may_write_common_files(destination.name)?;
        Ok(destination.document.map_or(Ok(()), |document| folder.may_write(document))?)
    }

    fn create(&mut self, name: &str) -> Result<Option<Box<dyn Write>>, Failure> {
        let Some(folder) = &mut self.folder else { return Ok(None) };
        Ok(Some(Box::new(folder.create(name)?)))
    }

    fn fight_sweep(&mut self, sweep: &Sweep<'_>, trials: Trials) -> Result<Vec<Figures>, Failure> {
        let Some(folder) = &self.folder else {
            resume::announce(sweep, Shard::WHOLE, 0, self.resume);
            return Ok(sweep.fight_whole(&trials)?);
        };
        let mut checkpoint = Checkpoint::open(folder.path(), sweep, self.resume)?.map_err(resume::refusal)?;
        let done = checkpoint.cells.len() as u64;
        resume::announce(sweep, Shard::WHOLE, done, self.resume);
        let fought = sweep.fight(&trials, Shard::WHOLE, done, |sums| checkpoint.add(sums.figures()));
        fought.map_err(|stop| resume::stopped(stop, checkpoint.cells.len() as u64, sweep.grid.size()))?;
        self.checkpoint = Some(checkpoint.file);
        Ok(checkpoint.cells)
    }

    fn interrupt(&self) -> Interrupt {
        signals::catch().into()
    }
}

impl Progress for ProgressBar {
    fn expect(&self, total: u64) {
        self.set_length(total);
    }

    fn advance(&self, done: u64) {
        self.inc(done);
    }
}
