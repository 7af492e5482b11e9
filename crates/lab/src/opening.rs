//! Openings that differ from game to game without throwing any game away.

use std::time::Instant;

use nightrider::{Game, Move, Position, Rng, Rules, TooComplex};
use nightrider_player::{Limits, Net, Player, SearchResult, Settings, Stop};
use nightrider_session::Session;

/// How far below the best move, in hundredths of a pawn, a move is still sound.
const MARGIN: i32 = 60;
/// How many random moves are tried before settling for the best.
const TRIES: usize = 6;
/// The search for each move of a match's opening.
const MATCH_NODES: u64 = 2_000;
/// A megabyte of hash table holds about this many nodes.
const NODES_PER_MB: u64 = 20_000;

/// The generator for one numbered game or opening of a run. Near seeds and numbers give unrelated streams.
pub(crate) fn numbered_rng(seed: u64, number: u64) -> Rng {
    Rng::with_seed(Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number).u64(..))
}

/// The seed for the dice of that game, which the sides' own draws do not shift.
pub(crate) fn dice_seed(seed: u64, number: u64) -> u64 {
    numbered_rng(!seed, number).u64(..)
}

/// A player that is limited by nodes, so that its moves are the same on any machine.
pub(crate) struct Adviser<'a> {
    player: Player,
    nodes: u64,
    stop: &'a Stop,
}

impl<'a> Adviser<'a> {
    pub fn new(rules: &Rules, net: Option<&Net>, nodes: u64, seed: u64, stop: &'a Stop) -> Adviser<'a> {
        let hash_mb = (nodes / NODES_PER_MB).clamp(1, 64) as usize;
        let mut player = Player::new(Settings { seed, hash_mb, ..Settings::default() }, Instant::now);
        player.set_net(rules, net).expect("the net has been checked");
        Adviser { player, nodes, stop }
    }

    fn search(&mut self, position: &Position, limits: Limits) -> Result<SearchResult, TooComplex> {
        self.player.search_with(position, &limits, self.stop, |_| {})
    }

    /// The game must not be over, here and below.
    pub fn best_move(&mut self, position: &Position) -> Result<Move, TooComplex> {
        self.search(position, Limits::nodes(self.nodes))?.best.ok_or(TooComplex)
    }

    /// A random move among those that are nearly as good as the best.
    pub fn sound_move(&mut self, position: &Position, rng: &mut Rng) -> Result<Move, TooComplex> {
        let best = self.search(position, Limits::nodes(self.nodes))?;
        let mut moves = position.legal_moves();
        rng.shuffle(&mut moves);
        let stop = self.stop;
        for mv in moves.into_iter().take(TRIES).take_while(|_| !stop.is_stopped()) {
            let limits =
                Limits { moves: vec![mv], depth: Some(best.depth.max(1)), ..Limits::nodes(self.nodes) };
            if Some(mv) == best.best
                || self.search(position, limits)?.score.centipawns() >= best.score.centipawns() - MARGIN
            {
                return Ok(mv);
            }
        }
        best.best.ok_or(TooComplex)
    }
}

/// Begins a game of a match. The opening stops short of a move that would end the game.
pub(crate) fn begin(
    rules: &Rules,
    plies: u32,
    rng: &mut Rng,
    dice_seed: u64,
    stop: &Stop,
) -> Result<Session, TooComplex> {
    let mut session = Session::new(Game::new(rules.shuffled_start(rng)), dice_seed);
    // With no net, so that the openings of a seed do not change with what has been learned.
    let mut adviser = Adviser::new(rules, None, MATCH_NODES, rng.u64(..), stop);
    while session.plies() < plies as usize && session.end()?.is_none() && !stop.is_stopped() {
        session.play(adviser.sound_move(session.position(), rng)?);
    }
    if session.plies() > 0 && session.end()?.is_some() {
        session.take_back(None).expect("a move was played");
    }
    Ok(session)
}
