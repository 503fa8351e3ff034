//! `--shard`, which `run`, `sweep` and `campaign` share.

use std::path::Path;

use super::console::note;
use super::failure::Failure;
use super::resume;
use super::terminal::Terminal;
use super::values::whole;
use crate::answer::prepare_shard;
use crate::report::{command, counted};
use crate::source::{Problem, printable};
use crate::store::{EarlierTry, OtherSweep, ShardFile};
use crate::study::request::Request;
use crate::study::shard::{Divisible, ShardLabel};
use crate::trials::{Amount, MOST_SHARDS, Shard, Trials};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ShardFlag {
    /// Do only part K of N, such as 3/16, and leave it for `idiots merge`. It needs -n, the count of the whole
    #[arg(long, value_name = "K/N", value_parser = shard, conflicts_with = "open", allow_hyphen_values = true)]
    shard: Option<Shard>,
}

fn shard(text: &str) -> Result<Shard, String> {
    let read = whole::<u64>(1..=MOST_SHARDS);
    let shard =
        text.split_once('/').and_then(|(number, of)| Some(Shard { number: read(number).ok()?, of: read(of).ok()? }));
    shard
        .filter(|shard| shard.is_legal())
        .ok_or_else(|| format!("write K/N, as in 3/16, with K from 1 to N, and N up to {MOST_SHARDS}"))
}

impl ShardFlag {
    /// Answers the whole `request`, or else leaves one shard of it.
    pub fn ask(&self, request: &Request, terminal: Terminal<'_>) -> Result<(), Failure> {
        let Some(shard) = self.shard else { return terminal.ask(request) };
        prepare_shard(request, shard, &terminal, |label, study, trials| {
            require_count(request)?;
            // By default a shard has a folder of its own, inside that of the whole study.
            let usual = Path::new(request.study.name()).join(Shard::folder(shard.number, shard.of));
            let folder = terminal.output.open(&label.study.stem, &usual.to_string_lossy(), &[])?;
            let folder = folder.ok_or(Problem::new("a shard's only result is its file", "leave out --no-files"))?;
            write(folder.path(), &label, study, trials, terminal.resume)
        })
    }
}

fn require_count(request: &Request) -> Result<(), Problem> {
    let cause = match request.amount {
        Some(Amount::Count(_)) => return Ok(()),
        Some(Amount::Precision(_)) => {
            "--shard cannot go with --precision, since no shard knows when the others have fought enough"
        }
        None => "--shard needs -n",
    };
    Err(Problem::new(cause, "give every shard the same -n: the count of the whole study"))
}

fn write(folder: &Path, label: &ShardLabel, study: Divisible<'_>, trials: Trials, resume: bool) -> Result<(), Failure> {
    let shard = label.shard;
    match (ShardFile::earlier_try(folder, label), study) {
        (EarlierTry::Finished, Divisible::Sweep(sweep)) if resume => {
            resume::announce(sweep, shard, sweep.pieces(shard).count() as u64, resume);
            return Ok(());
        }
        (EarlierTry::OtherInputs, _) if resume => return Err(resume::refusal(OtherSweep::Inputs).into()),
        (EarlierTry::OtherInputs, _) => {
            note(&format!("note: the folder has a {shard} of other inputs, which this one will replace."))
        }
        _ => {}
    }
    let mut file = ShardFile::open(folder, label)?;
    if let Divisible::Sweep(sweep) = study {
        resume::announce(sweep, shard, file.cells_saved, resume);
    }
    let fought = study.fight(shard, file.cells_saved, &trials, |frame| file.add(frame));
    drop(trials);
    let numbers = shard.numbers(label.study.count());
    let size = match study {
        Divisible::Run { .. } => fought.map(|()| counted(numbers.end - numbers.start, "battle"))?,
        Divisible::Campaigns(_) => fought.map(|()| counted(numbers.end - numbers.start, "campaign"))?,
        Divisible::Sweep(sweep) => {
            let (cells, battles) = resume::cells_and_battles(sweep, shard, 0);
            fought.map_err(|stop| resume::stopped(stop, file.cells_saved, cells))?;
            format!("{} in {}", counted(battles, "battle"), counted(cells, "cell"))
        }
    };
    note(&printable(&format!("Wrote {shard}, with {size}, to {}", file.finish()?.display())));
    advise_merge(folder, shard);
    Ok(())
}

fn advise_merge(folder: &Path, shard: Shard) {
    let has_its_own = folder.ends_with(Shard::folder(shard.number, shard.of));
    let all = folder.parent().filter(|parent| has_its_own && !parent.as_os_str().is_empty());
    note(&printable(&format!("When all are done, join them with: {}", command::merge(all.unwrap_or(folder)))));
    if !has_its_own {
        note("If the others have another --out, name their folders too.");
    }
}
