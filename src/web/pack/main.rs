//! Builds `output/idiots.html`: the workbench and its engine in one file.

mod notices;

use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use idiots::page_assets as assets;
use maud::{PreEscaped, html};
use serde_json::Value;
use sha2::{Digest, Sha256};

type Failure = Box<dyn Error>;

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: &str = "output/idiots.html";

fn main() -> ExitCode {
    match pack() {
        Ok(bytes) => {
            println!("The page is {PAGE}, and has {:.1} MB. Open it in a browser.", bytes as f64 / 1e6);
            ExitCode::SUCCESS
        }
        Err(failure) => {
            eprintln!("error: {failure}");
            ExitCode::FAILURE
        }
    }
}

fn pack() -> Result<usize, Failure> {
    env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--locked", "--format-version", "1", "--filter-platform", TARGET]);
    let metadata: Value = serde_json::from_slice(&cargo.stderr(Stdio::inherit()).output()?.stdout)?;
    let crates = notices::crates(&metadata);
    let page = page(&engine(&metadata, &crates)?, &notices::text(&crates)?)?;
    fs::create_dir_all("output")?;
    fs::write(PAGE, &page).map_err(|error| format!("cannot write {PAGE}: {error}"))?;
    Ok(page.len())
}

/// Compiles the library to WebAssembly.
fn engine(metadata: &Value, crates: &[&Value]) -> Result<Vec<u8>, Failure> {
    // The largest armies need this much stack.
    let mut flags = vec!["-Clink-arg=-zstack-size=8388608".to_owned()];
    // The page is passed around, so its messages must not name the folders of whoever built it.
    let homes = crates.iter().filter_map(|it| notices::folder(it).parent());
    flags.extend(homes.map(|home| format!("--remap-path-prefix={}=crates", home.display())));
    flags.dedup();
    let mut cargo = Command::new("cargo");
    cargo.args(["rustc", "--locked", "--lib", "--crate-type", "cdylib", "--profile", "page", "--target", TARGET]);
    if !cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).status()?.success() {
        return Err(
            format!("the engine was not built. If its target is missing, type: rustup target add {TARGET}").into()
        );
    }
    let target = Path::new(metadata["target_directory"].as_str().ok_or("cargo names no target folder")?);
    Ok(without_custom_sections(&fs::read(target.join(TARGET).join("page/idiots.wasm"))?))
}

/// They hold names for a debugger, and would add a quarter of a megabyte to the page.
fn without_custom_sections(module: &[u8]) -> Vec<u8> {
    let (header, mut rest) = module.split_at(8);
    let mut kept = header.to_vec();
    while let Some((&id, after)) = rest.split_first() {
        // A section's length has seven bits in each byte, and the top bit says that more follow.
        let digits = after.iter().take_while(|byte| **byte >= 0x80).count() + 1;
        let length = after[..digits].iter().rev().fold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
        let section = rest.split_off(..1 + digits + length).expect("the linker wrote whole sections");
        kept.extend_from_slice(if id == 0 { &[] } else { section });
    }
    kept
}

fn page(engine: &[u8], notices: &str) -> Result<String, Failure> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(engine)?;
    // A browser hashes a script with plain line ends, and a checkout on Windows may have others.
    let [report, own] = [assets::REPORT_SCRIPT, &assets::script()].map(|script| script.replace("\r\n", "\n"));
    let hashes = [&report, &own].map(|it| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(it)))).join(" ");
    // Only these scripts run, and nothing is fetched, whatever a link may hold.
    let policy = format!(
        "default-src 'none'; script-src {hashes} 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; \
         img-src data:; form-action 'none'; base-uri 'none'"
    );
    let head = html! {
        meta http-equiv="Content-Security-Policy" content=(policy);
        style { (PreEscaped(assets::REPORT_STYLE)) (PreEscaped(assets::STYLE)) }
    };
    let foot = html! {
        details #notices { summary { "Licenses and credits" } pre tabindex="0" { (notices) } }
        script #engine type="application/gzip" { (BASE64_STANDARD.encode(packed.finish()?)) }
        script #worker type="text/plain" { (PreEscaped(assets::WORKER_SCRIPT)) }
        script { (PreEscaped(report)) }
        script type="module" { (PreEscaped(own)) }
    };
    Ok(assets::HTML.replace(assets::HEAD, &head.into_string()).replace(assets::FOOT, &foot.into_string()))
}
