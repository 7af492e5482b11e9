//! What a game promises by lacking a trait, checked on the plain engine.

use std::collections::BTreeSet;

use nightrider::{Event, Extras, Move, MoveKind, Occupant, Position, Setup, Side, Square, Traits};

use crate::random::for_each_position;

/// The traits that one move shows.
fn shown_by(before: &Position, mv: Move) -> Traits {
    let (mut after, mut events, side, effect) =
        (before.clone(), Vec::new(), before.side(), before.effect(mv));
    after.play_with_events(mv, &mut events);
    let taken = effect.as_ref().map_or(&[][..], |effect| &effect.captures);
    let landing = effect.as_ref().map(|effect| effect.to).or(mv.to());
    let mut shown = Traits::empty();
    let (mut has_arrived, mut arrivals) = (false, Vec::<Square>::new());
    for event in events {
        let side_effect = if taken.is_empty() { Traits::MOVE_EFFECTS } else { Traits::CAPTURE_EFFECTS };
        match event {
            Event::Moved { piece, to, .. }
            | Event::Pushed { piece, to, .. }
            | Event::Dropped { piece, at: to } => {
                has_arrived = true;
                arrivals.push(to);
                shown.set(
                    Traits::DISPLACES_PIECES,
                    shown.contains(Traits::DISPLACES_PIECES) || piece.side() != side,
                );
            }
            Event::Captured { at, .. } if has_arrived => {
                let traits = before.rules().traits();
                let burns = traits.contains(Traits::BURNS_ARRIVALS)
                    && (arrivals.contains(&at) || landing == Some(at));
                shown |= Traits::REMOVES_PIECES;
                if !burns && !traits.contains(Traits::MOVE_EFFECTS) {
                    shown |= side_effect;
                }
            }
            Event::Captured { .. } if mv.kind() == MoveKind::Push => shown |= Traits::REMOVES_PIECES,
            Event::Transformed { before, after, .. } if before.side() != after.side() => {
                shown |= Traits::REMOVES_PIECES | Traits::DISPLACES_PIECES | Traits::MOVE_EFFECTS;
            }
            _ => {}
        }
    }
    let mut extras = *after.extras();
    extras.passes = 0;
    let gains = Side::BOTH.iter().any(|&side| after.pieces(side).len() > before.pieces(side).len());
    let others = [
        (Traits::ADDS_PIECES, gains),
        (Traits::ADDS_STATE, extras != Extras::default()),
        (Traits::MULTIPLIES_MOVES, mv.wall().is_some() || mv.gate().is_some()),
    ];
    others.into_iter().filter(|&(_, holds)| holds).fold(shown, |all, (other, _)| all | other)
}

#[test]
fn no_move_shows_a_trait_that_its_game_lacks() {
    let mut seen = Traits::empty();
    for_each_position(4000, 300, |position, rng| {
        for mv in rng.choose_multiple(position.legal_moves(), 12) {
            let shown = shown_by(position, mv);
            assert!(position.rules().traits().contains(shown), "{} shows {shown:?}", position.uci(mv));
            seen |= shown;
        }
    });
    assert_eq!(seen.iter().count(), 7, "{seen:?}");
}

#[test]
fn progress_lasts_unless_a_game_undoes_it() {
    // A search of a few plies finds the short cycles that random play would miss.
    fn search(position: &mut Position, depth: u32, path: &mut Vec<(u64, u16)>, rng: &mut nightrider::Rng) {
        let (hash, clock) = (position.hash(), position.clock());
        if let Some(back) = path.iter().rev().position(|&(earlier, _)| earlier == hash) {
            assert!(
                usize::from(clock) > back,
                "the position came back after {} plies, with the clock at {clock}",
                back + 1
            );
        }
        path.push((hash, clock));
        for mv in rng.choose_multiple(position.legal_moves(), if depth == 0 { 0 } else { 4 }) {
            position.play(mv);
            search(position, depth - 1, path, rng);
            position.undo();
        }
        path.pop();
    }
    for_each_position(5000, 200, |position, rng| {
        if !position.rules().traits().contains(Traits::UNDOES_PROGRESS) && position.history().len() % 6 == 0 {
            search(position, 4, &mut Vec::new(), rng);
        }
    });
}

#[test]
fn the_hash_decides_the_moves_and_the_winner_unless_a_game_depends_on_the_path() {
    for_each_position(6000, 300, |position, _| {
        let rules = position.rules();
        if !rules.traits().contains(Traits::DEPENDS_ON_PATH) {
            let number = position.number().min(2);
            let fresh = rules.position(&Setup { clock: 0, number, ..position.setup() }).unwrap();
            let winner = |position: &Position| position.result().and_then(|outcome| outcome.winner);
            assert_eq!(
                (fresh.hash(), fresh.legal_moves(), winner(&fresh)),
                (position.hash(), position.legal_moves(), winner(position))
            );
        }
    });
}

/// Without royals, only the rules with these traits stand between a piece's legs and its legal moves.
#[test]
fn a_piece_makes_all_its_moves_unless_a_game_filters_ranks_or_alters_them() {
    let restricting = Traits::FILTERS_MOVES | Traits::RANKS_MOVES | Traits::ALTERS_ATTACKS;
    let mut compared = 0;
    for_each_position(7000, 300, |position, _| {
        if position.rules().traits().intersects(restricting) || position.history().len() % 4 != 0 {
            return;
        }
        let mut bare = position.rules().definition().clone();
        (bare.check, bare.goals, bare.ending, bare.duties.drop, bare.turn.die) = Default::default();
        for piece in bare.pieces.values_mut() {
            (piece.royal, piece.must_stay_mobile, piece.promotes, piece.drop, piece.push) =
                Default::default();
        }
        let rules = nightrider::Rules::compile(bare).unwrap().without_kernels();
        let position = rules
            .position(&Setup { extras: Extras::default(), passed: Vec::new(), ..position.setup() })
            .unwrap();
        let legal: BTreeSet<_> =
            position.legal_moves().into_iter().filter_map(|mv| position.effect(mv)).collect();
        let mut own = position
            .pieces(position.side())
            .iter()
            .flat_map(|from| position.pseudo_moves(from).unwrap_or_default());
        assert_eq!(own.find(|effect| !legal.contains(effect)), None);
        compared += 1;
    });
    assert!(compared > 100);
}

#[test]
fn nobody_wins_a_dead_position() {
    let mut dead = 0;
    for_each_position(8000, 300, |position, rng| {
        // Random games seldom get this far by themselves, so all but the royals and one piece are taken away.
        let (rules, mut setup) = (position.rules(), position.setup());
        let spared = rng.usize(..setup.board.len());
        for (index, occupant) in setup.board.iter_mut().enumerate() {
            if index != spared
                && !matches!(occupant, Occupant::Piece(piece) if rules.piece(piece.kind()).royal)
            {
                *occupant = Occupant::Empty;
            }
        }
        let Some(mut ending) =
            rules.position(&setup).ok().filter(Position::is_dead).filter(|start| start.outcome().is_none())
        else {
            return;
        };
        assert!(!rules.traits().contains(Traits::WINS_WITH_LITTLE));
        dead += 1;
        while ending.history().len() < 30
            && let Some(mv) = ending.random_move(rng)
        {
            ending.play(mv);
        }
        assert_eq!(ending.outcome().and_then(|outcome| outcome.winner), None, "{}", ending.fen());
    });
    assert!(dead > 50);
}
