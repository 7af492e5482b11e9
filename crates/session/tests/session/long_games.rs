//! A move late in a long game copies no more than an early one.

use nightrider::{Game, Rules};
use nightrider_session::Session;
use nightrider_session::entry::{ActionEntry, ActionSpace};

const CYCLE: [&str; 4] = ["g1f3", "g8f6", "f3g1", "f6g8"];
/// What longer move numbers can add to the texts of a move.
const SLACK_BYTES: u64 = 200;

fn endless_chess() -> Rules {
    Rules::from_toml("extends = \"chess\"\n[ending]\nquiet_moves = 0\nrepetition = { count = 0 }").unwrap()
}

/// `play` makes the move of one ply. The least of three rounds is compared, since a list can double in one.
fn assert_level(plies: usize, mut play: impl FnMut(&str)) {
    let mut round = || allocation_counter::measure(|| CYCLE.into_iter().for_each(&mut play)).bytes_total;
    let bytes: Vec<_> = (0..plies / CYCLE.len()).map(|_| round()).collect();
    let least = |rounds: &[u64]| *rounds.iter().min().unwrap();
    let (early, late) = (least(&bytes[2..5]), least(&bytes[bytes.len() - 3..]));
    assert!(late <= early + SLACK_BYTES, "{early} bytes at first, and {late} at ply {plies}");
}

#[test]
fn in_a_session() {
    let mut session = Session::new(Game::new(endless_chess().start()), 1);
    assert_level(30_000, |text| {
        session.play_text(text).unwrap();
        session.take_back(None).unwrap();
        session.play_text(text).unwrap();
    });
}

#[test]
fn by_actions() {
    let rules = endless_chess();
    let (mut session, space) = (Session::new(rules.start(), 1), ActionSpace::new(&rules));
    let mut entry = ActionEntry::default();
    assert_level(30_000, |text| {
        assert_eq!(entry.begin(&session, &space), Ok(None));
        let position = session.position();
        let actions = entry.clone().actions_for(position, &space, position.parse_move(text).unwrap());
        session.play(entry.choose(position, &space, actions.unwrap()[0]).unwrap());
    });
}
