//! Openings that differ from game to game without throwing any game away.

use std::time::Instant;

use nightrider::{Game, Move, Position, Rng, Rules};
use nightrider_player::{Limits, Player, SearchResult, Settings, Stop};

/// How far below the best move, in hundredths of a pawn, a move is still sound.
const MARGIN: i32 = 60;
/// How many random moves are tried before settling for the best.
const TRIES: usize = 6;
/// The search for each move of a match's opening.
const MATCH_NODES: u64 = 2_000;
/// A megabyte of hash table holds about this many nodes.
const NODES_PER_MB: u64 = 20_000;

/// A player that is limited by nodes, so that its moves are the same on any machine.
pub(crate) struct Adviser<'a> {
    player: Player,
    nodes: u64,
    stop: &'a Stop,
}

impl<'a> Adviser<'a> {
    pub fn new(nodes: u64, seed: u64, stop: &'a Stop) -> Adviser<'a> {
        let hash_mb = (nodes / NODES_PER_MB).clamp(1, 64) as usize;
        Adviser {
            player: Player::new(Settings { seed, hash_mb, ..Settings::default() }, Instant::now),
            nodes,
            stop,
        }
    }

    fn search(&mut self, position: &Position, limits: Limits) -> SearchResult {
        self.player.search_with(position, &limits, self.stop, |_| {}).unwrap_or_default()
    }

    pub fn best_move(&mut self, position: &Position) -> Option<Move> {
        self.search(position, Limits::nodes(self.nodes)).best
    }

    /// A random move among those that are nearly as good as the best.
    pub fn sound_move(&mut self, position: &Position, rng: &mut Rng) -> Option<Move> {
        let best = self.search(position, Limits::nodes(self.nodes));
        let mut moves = position.legal_moves();
        rng.shuffle(&mut moves);
        let is_sound = |&mv: &Move| {
            let depth = Some(best.depth.max(1));
            let limits = Limits { moves: vec![mv], depth, ..Limits::nodes(self.nodes) };
            Some(mv) == best.best
                || self.search(position, limits).score.centipawns() >= best.score.centipawns() - MARGIN
        };
        moves.into_iter().take(TRIES).find(is_sound).or(best.best)
    }
}

/// An opening for a pair of games. It stops short of a move that would end the game.
pub(super) fn choose(rules: &Rules, plies: u32, rng: &mut Rng, stop: &Stop) -> Game {
    let mut game = Game::new(rules.shuffled_start(rng));
    let mut adviser = Adviser::new(MATCH_NODES, rng.u64(..), stop);
    let mut played = 0;
    while played < plies && game.result().is_none() && !stop.is_stopped() {
        let position = game.position();
        let rolls = position.awaits_roll();
        let Some(mv) = (if rolls { position.random_move(rng) } else { adviser.sound_move(position, rng) })
        else {
            break;
        };
        game.play(mv);
        played += u32::from(!rolls);
    }
    if game.result().is_some() {
        game.undo();
    }
    game
}
