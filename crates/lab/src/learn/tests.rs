//! Learning by counts of games and nodes, so that the results do not depend on the machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Instant;

use nightrider::{Rng, Rules, Side};
use nightrider_player::net::{Guide, Model, Policy};
use nightrider_player::{Limits, Net, Player, Settings, Stop};
use nightrider_session::Session;

use super::practice::Experience;
use super::pupil::Pupil;
use super::{reinforce, selfplay};

fn player(rules: &Rules, model: Option<Model>) -> Player {
    let mut player = Player::new(Settings { hash_mb: 1, ..Settings::default() }, Instant::now);
    player.set_net(rules, Some(&Net { proven: model, ..Net::blank(rules) })).unwrap();
    player
}

#[test]
fn a_value_net_learns_what_the_derived_score_misjudges() {
    // Only the weakest pieces count at the end, which the derived score does not know.
    let bait = r#"
        board = "6x6"
        start = "r1n2r/bbggbb/6/6/BBGGBB/R2N1R w"
        pieces = { r = "R", n = "N", b = "K", g = "mW" }
        ending = { turns = 10, tiebreak = { by = "pieces", values = { r = 0, n = 0, b = 0, g = 1 } } }
    "#;
    let rules = Rules::from_toml(bait).unwrap();
    let mut rng = Rng::with_seed(1);
    let mut pupil = Pupil::new(&rules, None, rng.fork());
    for round in 0..20 {
        let (mut player, mut experience) = (player(&rules, Some(pupil.model())), Experience::default());
        for _ in 0..60 {
            selfplay::play(&mut player, rules.start(), 60, &mut rng, &Stop::new(), &mut experience.samples);
        }
        pupil.absorb(vec![experience]);
        pupil.train(pupil.rate(round as f32 / 20.0), &Stop::new());
    }
    let mut players = [player(&rules, Some(pupil.model())), player(&rules, None)];
    let lead = (0..60).map(|number| {
        let (mut session, learner) = (Session::new(rules.start(), 0), Side::BOTH[number % 2]);
        loop {
            if let Some(end) = session.end().unwrap() {
                return end.winner().map_or(0, |winner| if winner == learner { 1 } else { -1 });
            }
            let position = session.position();
            let best = players[usize::from(position.side() != learner)]
                .search(position, &Limits::depth(2))
                .unwrap()
                .best;
            session.play(if session.plies() < 4 { position.random_move(&mut rng) } else { best }.unwrap());
        }
    });
    let lead: i32 = lead.sum();
    assert!(lead >= 20, "it won {lead} more of 60 games than it lost");
}

#[test]
fn a_net_goes_into_training_and_comes_out_the_same() {
    let rules = Rules::named("crazyhouse").unwrap();
    let model = Net::shipped(&rules).unwrap().proven.unwrap();
    assert!(Pupil::new(&rules, Some(&model), Rng::with_seed(0)).model() == model);
}

#[test]
fn a_policy_learns_to_beat_even_odds() {
    let (rules, mut rng) = (Rules::named("clobber").unwrap(), Rng::with_seed(1));
    let looks = AtomicU32::new(0);
    let stop = Stop::polling(move || looks.fetch_add(1, Relaxed) > 4000);
    let (policy, ..) = reinforce::improve(&rules, Policy::default(), 0.2, &mut rng, &stop);
    let mut guides = [Guide::new(&rules, Some(Arc::new(policy))), Guide::new(&rules, None)];
    let won = (0..400).filter(|number| {
        let (mut position, learner) = (rules.start(), Side::BOTH[number % 2]);
        loop {
            let guide = &mut guides[usize::from(position.side() != learner)];
            guide.set_root(&position);
            match guide.draw(&position, &mut rng).unwrap() {
                Ok(mv) => position.play(mv),
                Err(outcome) => return outcome.winner == Some(learner),
            }
        }
    });
    let won = won.count();
    assert!(won >= 260, "{won} of 400");
}
