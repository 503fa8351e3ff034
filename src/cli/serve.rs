use std::io::ErrorKind;

use super::console::browse;
use super::failure::Failure;
use super::output::print;
use super::values::whole;
use crate::source::Problem;
use crate::trials::MOST_THREADS;
use crate::web::Workbench;

/// The workbench: build, ask and play in a browser.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  idiots serve --open")]
pub struct Args {
    /// The port on this machine; 0 takes any that is free
    #[arg(long, value_name = "P", default_value_t = 1757, value_parser = whole::<u16>(0..=u16::MAX.into()))]
    port: u16,
    /// Show the workbench in the browser
    #[arg(long)]
    open: bool,
    /// How many threads; it never changes a result [default: all cores]
    #[arg(long, value_name = "T", value_parser = whole::<usize>(1..=MOST_THREADS))]
    threads: Option<usize>,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (port, another) = (self.port, "choose another with --port, or any free one with --port 0");
        let workbench = Workbench::open(port).map_err(|error| {
            Failure::Other(match error.kind() {
                ErrorKind::AddrInUse => {
                    Problem::new(format!("port {port} is in use, perhaps by another workbench"), another)
                }
                _ => Problem::new(format!("cannot listen on port {port}: {error}"), another),
            })
        })?;
        print(&format!("The workbench is at {}\nCtrl-C stops it.\n", workbench.address()))?;
        if self.open {
            browse(workbench.address().as_ref());
        }
        workbench
            .serve(self.threads)
            .map_err(|error| Failure::Other(Problem::new(format!("the workbench stopped: {error}"), "start it again")))
    }
}
