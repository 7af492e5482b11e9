//! Results on their way out. Unlike `println!`, these report a closed pipe as an error.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::destination::Destination;

/// Prints text as it is, its colours only to a terminal that wants them.
pub fn text(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

/// Prints a value as one line of JSON.
pub fn json(value: &impl serde::Serialize) -> Result<()> {
    Ok(std::io::stdout().write_all((serde_json::to_string(value)? + "\n").as_bytes())?)
}

/// Saves a picture as SVG or PNG, by the file's extension. `svg` is told whether it must do without fonts.
pub fn picture(path: &Path, inputs: &[PathBuf], svg: impl FnOnce(bool) -> String) -> Result<()> {
    let bytes = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => svg(false).into_bytes(),
        Some(extension) if extension == "png" => nightrider_draw::png(&svg(true))?,
        _ => bail!("the name of a picture must end in .svg or .png, and {} does not", path.display()),
    };
    Destination::new(path, inputs)?.replace(bytes)
}

/// A count with its noun: "1 move", "2 moves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
