//! Playing, undoing, hashing and spelling moves.

use nightrider::{Event, Occupant, Setup};

use crate::random::for_each_position;

/// Applies events as a board that knows no rules would, checking each against what it holds.
fn replay(setup: &mut Setup, events: &[Event]) {
    let swap = |setup: &mut Setup, at: nightrider::Square, before, after| {
        assert_eq!(std::mem::replace(&mut setup.board[at.index()], after), before, "{at:?} in {events:?}");
    };
    let travels = |event: &Event| matches!(event, Event::Moved { .. } | Event::Pushed { .. });
    for together in events.chunk_by(|one, next| travels(one) && travels(next)) {
        for event in together {
            if let Event::Moved { piece, from, .. } | Event::Pushed { piece, from, .. } = *event {
                swap(setup, from, Occupant::Piece(piece), Occupant::Empty);
            }
        }
        for event in together {
            match *event {
                Event::Moved { piece, to: at, .. }
                | Event::Pushed { piece, to: at, .. }
                | Event::Dropped { piece, at } => {
                    swap(setup, at, Occupant::Empty, Occupant::Piece(piece));
                }
                Event::Captured { piece, at } => swap(setup, at, Occupant::Piece(piece), Occupant::Empty),
                Event::Transformed { at, before, after } => {
                    swap(setup, at, Occupant::Piece(before), Occupant::Piece(after))
                }
                Event::WallPlaced { at } => swap(setup, at, Occupant::Empty, Occupant::Wall),
                Event::WallRemoved { at } => swap(setup, at, Occupant::Wall, Occupant::Empty),
                Event::HandGained { side, kind } => setup.hands[side][kind.index()] += 1,
                Event::HandLost { side, kind } => setup.hands[side][kind.index()] -= 1,
                Event::Scored { side, points } => setup.extras.scores[side] += points,
                Event::Rolled { face } => setup.extras.die = Some(face),
                _ => panic!("an unknown event in {events:?}"),
            }
        }
    }
}

#[test]
fn events_hashes_and_undo_keep_step_with_the_board() {
    let mut events = Vec::new();
    for_each_position(2000, 300, |position, rng| {
        let (before, hash, moves) = (position.setup(), position.hash(), position.legal_moves());
        for mv in rng.choose_multiple(moves.iter().copied(), 10) {
            let text = position.uci(mv);
            position.play_with_events(mv, &mut events);
            let (after, after_hash) = (position.setup(), position.hash());

            let mut replayed = before.clone();
            replay(&mut replayed, &events);
            assert!(replayed.board == after.board, "{text}: the board after {events:?}");
            assert_eq!(
                (&replayed.hands, replayed.extras.scores),
                (&after.hands, after.extras.scores),
                "{text}: {events:?}"
            );

            let fresh =
                position.rules().position(&after).unwrap_or_else(|error| panic!("after {text}: {error}"));
            assert_eq!(fresh.hash(), after_hash, "the hash after {text}");

            assert_eq!(position.undo(), Some(mv));
            assert!(position.setup() == before && position.hash() == hash, "undoing {text}");
            position.play(mv);
            assert!(
                position.setup() == after && position.hash() == after_hash,
                "playing {text} without events"
            );
            position.undo();
        }
        assert!(position.legal_moves() == moves, "the moves after undoing");
    });
}

#[test]
fn what_is_written_reads_back() {
    for_each_position(3000, 300, |position, rng| {
        let (fen, moves) = (position.full_fen(), position.legal_moves());
        let read = position.rules().parse_fen(&fen, false).unwrap_or_else(|error| panic!("own FEN: {error}"));
        assert_eq!(read.full_fen(), fen);
        assert_eq!(read.hash(), position.hash(), "the hash of the FEN");
        let default = position.rules().parse_fen(&position.fen(), false).unwrap();
        assert_eq!(default.hash(), position.hash(), "the hash of the default FEN");
        assert_eq!(
            (default.outcome(), default.claim()),
            (read.outcome(), read.claim()),
            "the end of the default FEN"
        );
        if !position.rules().definition().duties.superko {
            assert!(read.legal_moves() == moves, "the moves of the FEN");
        }
        for mv in rng.choose_multiple(moves, 6) {
            for text in [position.uci(mv), position.san(mv)] {
                assert_eq!(position.parse_move(&text), Ok(mv), "{text}");
            }
        }
    });
}
