use clap_complete::Shell;

use super::failure::Failure;
use super::output::print;

/// Let the Tab key complete commands and flags in your shell.
#[derive(clap::Args)]
#[command(after_help = "Add the line for your shell to the file that it reads as it starts, and open a new window.

Examples:
  PowerShell, in the file that `notepad $PROFILE` opens:
    idiots completions powershell | Out-String | Invoke-Expression
  bash, in ~/.bashrc:
    eval \"$(idiots completions bash)\"
  zsh, in ~/.zshrc, after `autoload -U compinit && compinit`:
    eval \"$(idiots completions zsh)\"
  fish, in ~/.config/fish/config.fish:
    idiots completions fish | source
  elvish, in ~/.config/elvish/rc.elv:
    eval (idiots completions elvish | slurp)")]
pub struct Args {
    /// The shell to print a script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn execute(self, mut program: clap::Command) -> Result<(), Failure> {
        // The generator panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "idiots", &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}
