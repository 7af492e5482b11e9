//! `nightrider piece`

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use nightrider::definition::Source;
use nightrider::probe::{EnPassant, NamedMove, Probe, ProbeError, Probed};
use nightrider::{Side, Square, betza};
use nightrider_draw::{MoveDiagram, move_diagram_svg};
use serde_json::json;

use crate::args::RulesArgs;
use crate::output;
use crate::report::Refusal;

/// The most moves that are spelt out under the diagram.
const LISTED: usize = 24;

#[derive(clap::Args)]
pub struct Args {
    /// The piece's moves in XBetza, such as "mRcpR" or "[F?R]"
    #[arg(value_name = "BETZA")]
    betza: String,
    /// Files by ranks
    #[arg(long, default_value = "9x9")]
    board: String,
    /// Where the piece stands [default: the middle]
    #[arg(long, value_name = "SQUARE")]
    at: Option<String>,
    /// Pieces of its own side: a1,b2
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    friends: Vec<String>,
    /// Pieces of the other side
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    foes: Vec<String>,
    /// The piece is Black's, and moves down the board
    #[arg(long)]
    black: bool,
    /// The piece has moved before
    #[arg(long)]
    moved: bool,
    /// Squares that are not part of the board
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    holes: Vec<String>,
    /// Foes that are royal
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    royals: Vec<String>,
    /// The friends that have not moved, for castling [default: all]
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    partners: Option<Vec<String>>,
    /// A foe that can be taken en passant, then the squares it passed: d5,d6
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    passed: Vec<String>,
    /// How the friends move, for a piece that borrows moves
    #[arg(long, value_name = "BETZA", default_value = "", hide_default_value = true)]
    friend_betza: String,
    /// How the piece that moved last moves, for an imitator
    #[arg(long, value_name = "BETZA")]
    last_betza: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Draw to this .svg or .png file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesArgs,
}

impl Args {
    fn probe(&self) -> Result<Probe> {
        let size = self
            .board
            .split_once(['x', 'X'])
            .and_then(|(files, ranks)| files.parse().ok().zip(ranks.parse().ok()));
        let (files, ranks) =
            size.with_context(|| format!("`{}` is no board size: write it like 9x9", self.board))?;
        let squares = |names: &[String]| -> Vec<String> {
            names.iter().flat_map(|names| names.split_whitespace()).map(str::to_ascii_lowercase).collect()
        };
        Ok(Probe {
            betza: self.betza.clone(),
            files,
            ranks,
            at: self.at.as_deref().map(str::to_ascii_lowercase),
            side: if self.black { Side::Black } else { Side::White },
            moved: self.moved,
            friends: squares(&self.friends),
            foes: squares(&self.foes),
            holes: squares(&self.holes),
            royals: squares(&self.royals),
            partners: squares(self.partners.as_ref().unwrap_or(&self.friends)),
            en_passant: squares(&self.passed)
                .split_first()
                .map(|(victim, passed)| EnPassant { victim: victim.clone(), squares: passed.to_vec() }),
            friend_betza: self.friend_betza.clone(),
            last_betza: self.last_betza.clone(),
        })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let probe = args.probe()?;
    let probed = probe.run().map_err(|error| match error {
        ProbeError::Betza { text, error } => {
            let source = Source::new(Some("BETZA"), &text);
            Refusal { faults: vec![source.error(error.span, error.message)], sources: vec![source] }.into()
        }
        other => anyhow::Error::from(other),
    })?;
    let words = betza::describe(&probe.betza)?;
    if let Some(path) = &args.out {
        output::picture(path, &args.rules.rules, |_| {
            move_diagram_svg(&MoveDiagram {
                files: probe.files,
                ranks: probe.ranks,
                at: probed.at,
                side: probe.side,
                betza: &probe.betza,
                friends: &probed.others(probe.side),
                foes: &probed.others(!probe.side),
                effects: &probed.effects,
            })
        })?;
    }
    if args.json {
        output::json(&json!({ "moves": probed.named_moves(), "description": words }))?;
    } else if args.out.is_some() {
        output::text(&format!("{words}\n"))?;
    } else {
        output::text(&format!("{}\n{words}\n{}", diagram(&probed), unusual_moves(&probed)))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A sign on the diagram, its style, and its entry in the key.
type Mark = (char, Style, &'static str);

const PIECE: Mark = ('@', Style::new().invert(), "the piece");
const MOVE: Mark = ('o', AnsiColor::Green.on_default(), "moves");
const BOTH: Mark = ('*', AnsiColor::Green.on_default(), "moves or captures");
const THREAT: Mark = ('+', AnsiColor::Red.on_default(), "would capture");
const CAPTURE: Mark = ('X', AnsiColor::Red.on_default(), "captures");
const OVERTAKEN: Mark = ('x', AnsiColor::Red.on_default(), "captures on the way");
const DISPLACED: Mark = ('%', AnsiColor::Cyan.on_default(), "displaces");
const FRIEND: Mark = ('F', AnsiColor::Blue.on_default(), "friend");
const FOE: Mark = ('E', AnsiColor::Magenta.on_default(), "enemy");
const KEY: [Mark; 9] = [PIECE, BOTH, MOVE, THREAT, CAPTURE, OVERTAKEN, DISPLACED, FRIEND, FOE];

fn marks(probed: &Probed) -> Vec<Option<Mark>> {
    let (position, threats) = (&probed.position, probed.threats());
    let own = |square| {
        position.piece_at(square).map(|piece| if piece.side() == position.side() { FRIEND } else { FOE })
    };
    let grid = position.rules().grid();
    let mut marks: Vec<_> =
        grid.squares().map(|square| own(square).or(threats.contains(square).then_some(THREAT))).collect();
    for effect in probed.effects.iter().filter(|effect| effect.from == probed.at) {
        for &victim in &effect.captures {
            let mark = &mut marks[victim.index()];
            *mark = Some(if victim == effect.to || *mark == Some(CAPTURE) { CAPTURE } else { OVERTAKEN });
        }
        if let Some((from, _)) = effect.displaced {
            marks[from.index()] = Some(DISPLACED);
        }
        if position.piece_at(effect.to).is_none() {
            marks[effect.to.index()] = Some(if threats.contains(effect.to) { BOTH } else { MOVE });
        }
    }
    marks[probed.at.index()] = Some(PIECE);
    marks
}

fn diagram(probed: &Probed) -> String {
    let (grid, marks, dim) = (probed.position.rules().grid(), marks(probed), Style::new().dimmed());
    let paint = |(sign, style, _): Mark| {
        let style = style.bold();
        format!("{style}{sign}{style:#}")
    };
    let cell = |square: Square| match marks[square.index()] {
        Some(mark) => format!(" {}", paint(mark)),
        None if grid.playable().contains(square) => format!(" {dim}.{dim:#}"),
        None => "  ".into(),
    };
    let mut text = String::new();
    for rank in (0..grid.ranks()).rev() {
        let row: String = grid.squares().filter(|&square| grid.rank(square) == rank).map(cell).collect();
        _ = writeln!(text, "{dim}{:>2}{dim:#} {row}", grid.rank_number(rank));
    }
    let files: String = (b'a'..).take(grid.files().into()).flat_map(|file| [' ', file.into()]).collect();
    let key = KEY.into_iter().filter(|&mark| marks.contains(&Some(mark)));
    let key: Vec<_> = key.map(|mark| format!("{} {}", paint(mark), mark.2)).collect();
    format!("{text}   {dim}{files}{dim:#}\n\n{}\n", key.join("   "))
}

/// The moves that one sign on the diagram cannot show.
fn unusual_moves(probed: &Probed) -> String {
    let (moves, at) = (probed.named_moves(), probed.position.rules().grid().name(probed.at));
    let describe = |mv: &NamedMove| {
        let mut deeds = Vec::new();
        if mv.captures.iter().any(|victim| *victim != mv.to) {
            deeds.push(format!("capturing on {}", mv.captures.join(" and ")));
        }
        deeds.extend(
            mv.castle.iter().map(|partner| format!("castling with {} to {}", partner.from, partner.to)),
        );
        deeds.extend(
            mv.unload.iter().map(|other| format!("putting the piece from {} on {}", other.from, other.to)),
        );
        deeds.extend(mv.mover.iter().map(|friend| format!("made by the friend on {friend}")));
        if deeds.is_empty() && mv.to == at {
            deeds.push("a pass".into());
        }
        (!deeds.is_empty()).then(|| format!("  to {}, {}\n", mv.to, deeds.join(", ")))
    };
    let lines: Vec<_> = moves.iter().filter_map(describe).collect();
    let more = if lines.len() > LISTED { "  ... (--json lists them all)\n" } else { "" };
    let heading = output::counted(moves.len(), "move")
        + if lines.is_empty() { " here.\n" } else { " here, among them:\n" };
    format!("\n{heading}{}{more}", lines[..lines.len().min(LISTED)].concat())
}
