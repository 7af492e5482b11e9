//! `nightrider show`

use std::path::PathBuf;
use std::process::ExitCode;

use nightrider::definition::Tradition;
use nightrider_draw::{View, position_svg};

use crate::args::PositionArgs;
use crate::{board, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Draw to this .svg or .png file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Put the second player at the bottom
    #[arg(long)]
    flip: bool,
    /// In a picture, mark shogi and xiangqi pieces with Latin letters, as a PNG always does
    #[arg(long)]
    latin: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let game = args.position.game()?;
    let position = game.position();
    match &args.out {
        Some(path) => output::picture(path, &args.position.game.inputs(), |fontless| {
            position_svg(
                position,
                View { flipped: args.flip, latin: args.latin || fontless, ..View::default() },
            )
        })?,
        None => {
            let mut text = format!("{}FEN: {}\n", board::draw(position, args.flip), position.fen());
            if game.rules().definition().notation.tradition == Tradition::Shogi {
                text += &format!("SFEN: {}\n", position.sfen());
            }
            output::text(&text)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
