//! Teaches XBoard a game that it does not know: the board, the pieces, and where a lifted piece can go.

use nightrider::definition::Captured;
use nightrider::{Grid, Kind, Position, Rules, Side};
use nightrider_lab::referee::xboard_moves;
use nightrider_session::entry::{LegEntry, Target};

/// The variants whose rules XBoard has built in.
const KNOWN: [&str; 23] = [
    "normal",
    "fischerandom",
    "nocastle",
    "crazyhouse",
    "losers",
    "suicide",
    "giveaway",
    "atomic",
    "3check",
    "xiangqi",
    "shogi",
    "chu",
    "capablanca",
    "gothic",
    "janus",
    "shatranj",
    "courier",
    "knightmate",
    "makruk",
    "asean",
    "seirawan",
    "spartan",
    "grand",
];

/// The moves that XBoard's first pictures suggest, in its order. The king comes after all others.
const PICTURES: [&str; 13] = ["", "N", "B", "R", "Q", "F", "A", "BN", "RN", "W", "K", "mRcpR", "NN"];
/// The places in XBoard's table of pieces, without the king's.
const PLACES: usize = 43;

/// The `setup` and `piece` commands for a game. A user's game is described even if it has a known name.
pub fn setup_commands(rules: &Rules, is_users: bool) -> Vec<String> {
    if !is_users && KNOWN.contains(&xboard_moves::variant_name(rules)) {
        return Vec::new();
    }
    let grid = rules.grid();
    let flips: Vec<_> = rules.kinds().filter_map(|kind| Some((kind, rules.flip_of(kind)?))).collect();
    let start = rules.start();
    let is_used = |&kind: &Kind| {
        let at_start = Side::BOTH
            .iter()
            .any(|&side| start.count_of(side, kind) + u32::from(start.in_hand(side, kind)) > 0);
        at_start || !flips.iter().any(|&(_, flipped)| flipped == kind)
    };
    let kinds: Vec<_> = rules.kinds().filter(is_used).collect();
    let king = kinds.iter().copied().find(|&kind| rules.facts().royals.contains(kind));
    let others: Vec<_> = kinds.iter().copied().filter(|&kind| Some(kind) != king).collect();
    let holdings = if rules.has_hands() { others.len() } else { 0 };
    let parent = match (flips.is_empty(), rules.has_hands()) {
        (false, true) => "shogi",
        (false, false) => "chu",
        (true, true) if rules.facts().gating => "seirawan",
        (true, true) if rules.facts().captured == Captured::Captor => "crazyhouse",
        (true, true) => "bughouse",
        (true, false) => "fairy",
    };
    let table = piece_table(rules, &others, king, &flips);
    let (files, ranks) = (grid.files(), grid.ranks());
    let mut commands = vec![format!(
        "setup ({table}{}) {files}x{ranks}+{holdings}_{parent} {}",
        table.to_lowercase(),
        start.short_fen()
    )];
    let plain = kinds.iter().map(|&kind| (letter(rules, kind), kind));
    for (id, kind) in
        plain.chain(flips.iter().map(|&(kind, flipped)| (format!("+{}", letter(rules, kind)), flipped)))
    {
        match Side::BOTH.map(|side| betza(rules, kind, side)) {
            [white, black] if white == black => commands.push(format!("piece {id}& {white}")),
            [white, black] => commands
                .extend([format!("piece {id} {white}"), format!("piece {} {black}", id.to_lowercase())]),
        }
    }
    commands
}

fn letter(rules: &Rules, kind: Kind) -> String {
    rules.id(kind).to_uppercase()
}

/// All the piece's moves. XBoard cannot be told of zones, so it allows more than the game does.
fn betza(rules: &Rules, kind: Kind, side: Side) -> String {
    let moves = rules.piece(kind).moves.iter().filter(|moves| moves.side.is_none_or(|only| only == side));
    moves.flat_map(|moves| moves.betza.split_whitespace()).collect()
}

/// White's half of the table that gives each piece a picture.
fn piece_table(rules: &Rules, kinds: &[Kind], king: Option<Kind>, flips: &[(Kind, Kind)]) -> String {
    let mut places = vec![String::new(); PLACES];
    let picture = |kind: Kind| match betza(rules, kind, Side::White) {
        _ if rules.piece(kind).pawn => Some(0),
        moves => PICTURES.iter().position(|&picture| picture == moves),
    };
    let mut unplaced = Vec::new();
    for &kind in kinds {
        match picture(kind).filter(|&place| places[place].is_empty()) {
            Some(place) => places[place] = letter(rules, kind),
            None => unplaced.push(letter(rules, kind)),
        }
    }
    unplaced.extend(flips.iter().map(|&(kind, _)| format!("^{}", letter(rules, kind))));
    // The pictures of orthodox pieces would mislead, so the others go first.
    let free: Vec<_> = (5..PLACES).chain(1..5).filter(|&place| places[place].is_empty()).collect();
    for (place, id) in free.into_iter().zip(unplaced) {
        places[place] = id;
    }
    places.truncate(places.iter().rposition(|id| !id.is_empty()).map_or(0, |last| last + 1));
    places.push(king.map(|king| letter(rules, king)).unwrap_or_default());
    places.iter().map(|id| if id.is_empty() { "." } else { id }).collect()
}

/// Follows the user's mouse through the legs of a move.
#[derive(Default)]
pub struct Pointer(LegEntry);

/// A board of marks, written as a FEN is.
fn highlight(grid: &Grid, marks: &[Option<char>]) -> String {
    let rank = |rank: &[Option<char>]| -> String {
        let runs = rank.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)).collect()
    };
    format!("highlight {}", marks.chunks(grid.files().into()).rev().map(rank).collect::<Vec<_>>().join("/"))
}

impl Pointer {
    /// A user ends a move on a square from which it could go on by putting the piece there twice.
    pub fn without_idle_leg(text: &str) -> &str {
        let is_idle = |leg: &str| leg.split_at_checked(leg.len() / 2).is_some_and(|(from, to)| from == to);
        text.rsplit_once(',').filter(|(_, last)| is_idle(last)).map_or(text, |(legs, _)| legs)
    }

    /// The reply to `lift`, `put` or `hover`.
    pub fn answer(&mut self, position: &Position, command: &str, square: &str) -> Option<String> {
        let (rules, grid) = (position.rules(), position.rules().grid());
        let square = xboard_moves::parse_square(grid, square)?;
        let mut marks = vec![None; grid.area()];
        match command {
            "lift" => {
                for (target, what) in self.0.lift(position, square) {
                    marks[target.index()] = Some(match what {
                        Target::GoesOn => 'C',
                        Target::Promotion => 'M',
                        Target::Capture => 'R',
                        Target::Quiet => 'Y',
                    });
                }
                Some(highlight(grid, &marks))
            }
            "put" => {
                let choices: String =
                    self.0.put(position, square).into_iter().map(|kind| letter(rules, kind)).collect();
                (!choices.is_empty()).then(|| format!("choice {choices}"))
            }
            _ => {
                let victims = self.0.victims(position, square);
                victims.iter().for_each(|victim| marks[victim.index()] = Some('g'));
                marks[square.index()] = Some('R');
                (!victims.is_empty()).then(|| highlight(grid, &marks))
            }
        }
    }
}
