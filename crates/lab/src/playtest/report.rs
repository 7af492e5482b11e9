//! The figures of a report.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::selfplay::{Activity, GameLog, Winner};
use super::{Estimate, Proof, Shard, findings, values};
use crate::referee::estimate::rounded;

/// The most bars in a chart over the plies of a game.
const MAX_BANDS: usize = 24;
const SHORT_WINS: usize = 3;

/// What self-play shows about a game. It prints as text, serialises to JSON, and has [`Report::html`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub game: String,
    pub title: String,
    /// The side that moves first, and the other.
    pub sides: [String; 2],
    pub games: usize,
    /// The games that differ in their moves.
    pub distinct_games: usize,
    pub seeds: Vec<u64>,
    /// The nodes searched for a move.
    pub nodes: u64,
    pub opening_plies: u32,
    pub max_plies: u32,
    /// What a designer should know, in sentences.
    pub findings: Vec<String>,
    pub results: Results,
    /// The first player's points a game, with a drawn or unfinished game as half.
    pub first_player_score: Estimate,
    /// The share of games that were drawn or unfinished.
    pub draw_rate: Estimate,
    pub length: Length,
    pub branching: Branching,
    /// The most frequent first.
    pub endings: Vec<Ending>,
    /// The name of the piece in which values are counted. `None` if the games do not show any values.
    pub value_unit: Option<String>,
    pub pieces: Vec<PieceReport>,
    /// The types that were in play and have moves, but made none.
    pub never_moved: Vec<String>,
    /// The types that were in play and can promote, but did not.
    pub never_promoted: Vec<String>,
    /// The types that were never in play.
    pub never_seen: Vec<String>,
    /// The pieces of the start position that left their squares in no game.
    pub never_left_home: Vec<String>,
    /// `None` if the shard with game 0 is missing.
    pub proof: Option<Proof>,
    pub shortest_wins: Vec<ShortWin>,
    /// Each square's name and the moves that ended on it, rank by rank from White's edge. `None` is a hole.
    pub landings: Vec<Vec<Option<(String, u64)>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Results {
    pub first_wins: usize,
    pub draws: usize,
    pub second_wins: usize,
    pub unfinished: usize,
}

/// In plies.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Length {
    pub mean: Estimate,
    pub shortest: usize,
    pub median: usize,
    pub longest: usize,
    /// The count of games that ended in each band.
    pub histogram: Vec<Band>,
}

/// The count of legal moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Branching {
    pub mean: f64,
    pub most: u32,
    /// The share of plies with only one legal move.
    pub forced: f64,
    /// The mean in each band.
    pub by_ply: Vec<Band>,
}

/// A figure for the plies `from` to `to`, which count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Band {
    pub from: usize,
    pub to: usize,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ending {
    pub how: String,
    pub games: usize,
}

/// One piece type. Its moves, captures and promotions are means for a game, of both sides together.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PieceReport {
    pub id: String,
    pub name: String,
    pub at_start: u32,
    /// `None` where too few games had one side up a piece of this type.
    pub value: Option<Estimate>,
    pub moves: f64,
    pub captures: f64,
    pub promotions: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShortWin {
    pub plies: usize,
    pub ending: String,
    /// The start position, where it is dealt at random.
    pub fen: Option<String>,
    /// In SAN, with spaces between.
    pub moves: String,
}

fn ratio(part: u64, whole: usize) -> f64 {
    rounded(part as f64 / whole.max(1) as f64)
}

impl Report {
    pub(super) fn of(shard: &Shard) -> Option<Report> {
        let Shard { subject, settings, games, .. } = shard;
        let count = |winner| games.iter().filter(|game| game.winner == winner).count();
        let [first_wins, draws, second_wins, unfinished] =
            [Winner::First, Winner::Draw, Winner::Second, Winner::Unfinished].map(count);
        let first_player_score = Estimate::score(first_wins, draws + unfinished, second_wins)?;
        let values = values::fit(games, &subject.pieces);
        let total = |kind: usize, field: fn(&Activity) -> u32| -> u64 {
            games.iter().filter_map(|game| game.activity.get(kind)).map(|did| u64::from(field(did))).sum()
        };
        let types = || subject.pieces.iter().enumerate();
        let pieces = types().map(|(kind, piece)| PieceReport {
            id: piece.id.clone(),
            name: piece.name.clone(),
            at_start: piece.at_start,
            value: values.as_ref().and_then(|values| values.by_type[kind]),
            moves: ratio(total(kind, |did| did.moves), games.len()),
            captures: ratio(total(kind, |did| did.captures), games.len()),
            promotions: ratio(total(kind, |did| did.promotions), games.len()),
        });
        let [mut never_moved, mut never_promoted, mut never_seen] = [const { Vec::new() }; 3];
        for (kind, piece) in types() {
            if piece.at_start == 0 && total(kind, |did| did.arrivals) == 0 {
                never_seen.push(piece.name.clone());
                continue;
            }
            if piece.has_moves && total(kind, |did| did.moves) == 0 {
                never_moved.push(piece.name.clone());
            }
            if piece.promotes && total(kind, |did| did.promotions) == 0 {
                never_promoted.push(piece.name.clone());
            }
        }
        let departures: BTreeSet<_> = games.iter().flat_map(|game| &game.departures).collect();
        let at_home = subject.placed.iter().filter(|piece| !departures.contains(&piece.square));
        let mut report = Report {
            game: subject.name.clone(),
            title: subject.title.clone(),
            sides: subject.sides.clone(),
            games: games.len(),
            distinct_games: games.iter().map(|game| (&game.fen, &game.moves)).collect::<BTreeSet<_>>().len(),
            seeds: games.iter().map(|game| game.seed).collect::<BTreeSet<_>>().into_iter().collect(),
            nodes: settings.nodes,
            opening_plies: settings.opening_plies,
            max_plies: settings.max_plies,
            findings: Vec::new(),
            results: Results { first_wins, draws, second_wins, unfinished },
            first_player_score,
            draw_rate: Estimate::share(draws + unfinished, games.len())?,
            length: Length::of(games),
            branching: Branching::of(games),
            endings: endings(games),
            value_unit: values.as_ref().map(|values| subject.pieces[values.unit].name.clone()),
            pieces: pieces.collect(),
            never_moved,
            never_promoted,
            never_seen,
            never_left_home: at_home.map(|piece| piece.label.clone()).collect(),
            proof: shard.proof.clone(),
            shortest_wins: shortest_wins(games),
            landings: landings(games, &subject.squares),
        };
        report.findings = findings::of(&report);
        Some(report)
    }
}

/// Cuts the plies up to the end of the longest game into bands of a round width.
fn bands(games: &[GameLog], value: impl Fn(usize, usize) -> f64) -> Vec<Band> {
    let longest = games.iter().map(|game| game.choices.len()).max().unwrap_or(0);
    let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let width = widths.find(|width| width * MAX_BANDS >= longest).unwrap_or(longest);
    let band = |from| Band { from, to: from + width - 1, value: value(from, from + width - 1) };
    (1..=longest).step_by(width).map(band).collect()
}

impl Length {
    fn of(games: &[GameLog]) -> Length {
        let mut plies: Vec<_> = games.iter().map(|game| game.choices.len()).collect();
        plies.sort_unstable();
        let ended = |from, to| plies.iter().filter(|plies| (from..=to).contains(*plies)).count() as f64;
        Length {
            mean: Estimate::mean(&plies.iter().map(|&plies| plies as f64).collect::<Vec<_>>()),
            shortest: plies[0],
            median: plies[plies.len() / 2],
            longest: plies[plies.len() - 1],
            histogram: bands(games, ended),
        }
    }
}

impl Branching {
    fn of(games: &[GameLog]) -> Branching {
        let choices = |from: usize, to: usize| {
            games.iter().flat_map(move |game| game.choices.iter().copied().take(to).skip(from - 1))
        };
        let mean = |from, to| ratio(choices(from, to).map(u64::from).sum(), choices(from, to).count());
        let all = || choices(1, usize::MAX);
        Branching {
            mean: mean(1, usize::MAX),
            most: all().max().unwrap_or(0),
            forced: ratio(all().filter(|&moves| moves == 1).count() as u64, all().count()),
            by_ply: bands(games, mean),
        }
    }
}

fn endings(games: &[GameLog]) -> Vec<Ending> {
    let mut counts = BTreeMap::new();
    games.iter().for_each(|game| *counts.entry(&game.ending).or_insert(0) += 1);
    let mut endings: Vec<_> =
        counts.into_iter().map(|(how, games)| Ending { how: how.clone(), games }).collect();
    endings.sort_by_key(|ending| Reverse(ending.games));
    endings
}

fn shortest_wins(games: &[GameLog]) -> Vec<ShortWin> {
    let wins = games.iter().filter(|game| matches!(game.winner, Winner::First | Winner::Second));
    let wins: BTreeSet<_> =
        wins.map(|game| (game.choices.len(), &game.ending, &game.fen, &game.moves)).collect();
    let shortest = wins.into_iter().take(SHORT_WINS).map(|(plies, ending, fen, moves)| ShortWin {
        plies,
        ending: ending.clone(),
        fen: fen.clone(),
        moves: moves.clone(),
    });
    shortest.collect()
}

fn landings(games: &[GameLog], squares: &[Vec<Option<String>>]) -> Vec<Vec<Option<(String, u64)>>> {
    let mut counts = BTreeMap::new();
    for (&square, &moves) in games.iter().flat_map(|game| &game.landings) {
        *counts.entry(square).or_insert(0) += u64::from(moves);
    }
    let mut totals = (0..).map(|square| counts.get(&square).copied().unwrap_or(0));
    squares.iter().map(|rank| rank.iter().map(|name| name.clone().zip(totals.next())).collect()).collect()
}
