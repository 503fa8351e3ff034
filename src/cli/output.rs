//! Where a report goes: to standard output, and to the study's folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console::{browse, note};
use super::failure::Failure;
use super::signals;
use super::values::word;
use crate::disk::remedy;
use crate::report::{Format, PAGE, Report, WORKBOOK, Wanted, counted};
use crate::source::{MAX_FILE_BYTES, Problem, folder_name, printable};
use crate::store::{Folder, Manifest};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct FormatFlag {
    /// The form of the main table on standard output
    #[arg(long, value_name = "FORM", default_value = "table", value_parser = word::<Format>())]
    format: Format,
}

impl FormatFlag {
    pub fn show(&self, report: &Report) -> Result<(), Failure> {
        print_with(|out| report.write(self.format, out))?;
        if let (Format::Csv, Some(rulings)) = (self.format, report.small_print()) {
            note(&rulings.replace('\u{a0}', " "));
        }
        Ok(())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    #[command(flatten)]
    format: FormatFlag,
    /// The folder for tables and charts [default: under output/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write no files
    #[arg(long, conflicts_with = "out")]
    no_files: bool,
    /// Show report.html in the browser
    #[arg(long, conflicts_with = "no_files")]
    open: bool,
}

impl OutputFlags {
    pub fn wanted(&self) -> Wanted {
        Wanted { prose: matches!(self.format.format, Format::Table | Format::Markdown), files: !self.no_files }
    }

    /// The study's folder, by default `output/<stem>/<command>`. `inputs` are the files that the study reads.
    pub fn open(&self, stem: &str, command: &str, inputs: &[PathBuf]) -> Result<Option<Folder>, Failure> {
        // From here on, Ctrl-C must leave time to tidy up.
        signals::catch();
        let usual = Path::new("output").join(folder_name(stem)).join(command);
        Ok((!self.no_files).then(|| Folder::open(self.out.as_ref().unwrap_or(&usual), inputs)).transpose()?)
    }

    /// Files come first, so that a reader who closes the pipe loses none.
    pub fn deliver(&self, report: &Report, folder: Option<Folder>, manifest: Manifest) -> Result<(), Failure> {
        let Some(mut folder) = folder else { return self.format.show(report) };
        let stored = report.for_each_file(&manifest.repeat, |name, contents| folder.add(name, contents));
        signals::stop_if_interrupted()?;
        let path = printable(&folder.path().display().to_string());
        let (page, manifest_path) = (folder.path().join(PAGE), folder.path().join(Manifest::FILE));
        let published = stored.and_then(|()| folder.publish(&manifest));
        // The answer is shown even if it could not be stored.
        let shown = self.format.show(report);
        let count = |ending| published.iter().flatten().filter(|name| name.ends_with(ending)).count();
        let (tables, charts) = (count(".csv"), count(".png"));
        published?;
        note(&format!(
            "\nWrote {PAGE}, {} (CSV and {WORKBOOK}) and {} (SVG and PNG) to {path}",
            counted(tables as u64, "table"),
            counted(charts as u64, "chart")
        ));
        report.workbook_notes().iter().for_each(|text| note(&format!("note: {text}")));
        if std::fs::metadata(manifest_path).is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
            note(&format!(
                "note: {} has every setting, but is over the {} MiB that can be read back. To repeat this study, keep \
                 your own files and command.",
                Manifest::FILE,
                MAX_FILE_BYTES >> 20
            ));
        }
        if self.open {
            // Not the canonical path: on Windows that starts with `\\?\`, which browsers do not open.
            browse(std::path::absolute(&page).unwrap_or(page).as_os_str());
        }
        shown
    }
}

/// To standard output. A reader who has seen enough and closed the pipe is no failure.
pub fn print(text: &str) -> Result<(), Failure> {
    print_with(|out| out.write_all(text.as_bytes()))
}

fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = io::BufWriter::new(anstream::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Other(Problem::new(
            format!("cannot write to standard output: {error}"),
            format!("{}; any files that the command wrote are kept", remedy(&error)),
        ))),
        _ => Ok(()),
    }
}
