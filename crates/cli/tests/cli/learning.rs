//! `learn`, and how each command finds, uses and refuses nets. No test needs a run to have gained anything.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use nightrider::Rules;
use nightrider_lab::nets::{self, Store};
use nightrider_player::Net;

use crate::{Run, command, file, finish, folder};

const LEAPERS: &str = "name = 'leapers'\nextends = 'chess'\npieces.n.moves = 'NW'";

/// A user with a store of their own.
struct User(PathBuf);

impl User {
    fn new(name: &str) -> User {
        User(folder(&format!("learning-{name}")))
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = command(args);
        command.env("NIGHTRIDER_NETS", self.0.join("nets")).current_dir(&self.0);
        command
    }

    fn run(&self, args: &[&str]) -> Run {
        finish(&mut self.command(args))
    }

    fn stored(&self, rules: &Rules) -> PathBuf {
        std::fs::create_dir_all(self.0.join("nets")).unwrap();
        Store { folder: Some(self.0.join("nets")) }.path(rules).unwrap()
    }

    fn net(&self, name: impl AsRef<Path>) -> Net {
        nets::read(&self.0.join(name)).unwrap()
    }

    /// What a short search finds, which differs from net to net.
    fn search(&self, game: &str, more: &[&str]) -> [serde_json::Value; 2] {
        let found = self.run(&[&["best", game, "--depth=4", "--json"], more].concat()).json();
        [found["score"].clone(), found["nodes"].clone()]
    }
}

#[track_caller]
fn assert_refused(run: Run, reason: &str) {
    assert!(run.status == 2 && run.err.contains(reason), "{}{}", run.out, run.err);
}

#[test]
fn every_kind_of_game_is_learned() {
    let user = User::new("kinds");
    for game in ["minishogi", "marad", "isolation", "marseillais", "chu", "horde", "go19", "clobber"] {
        let learned =
            user.run(&["learn", game, "--minutes=0.02", "--threads=1", "--out", game, "--json"]).json();
        assert_eq!(learned["trials"].as_array().unwrap().len(), 3, "{learned}");
        let net = user.net(game);
        assert_eq!(net.check(&Rules::named(game).unwrap()), Ok(()));
        assert!(net.proven.is_some() || net.draft.is_some());
        assert_eq!(
            net.runs.last().unwrap().command,
            format!("nightrider learn {game} --minutes 0.02 --threads 1 --seed 1")
        );
    }
}

#[test]
fn weights_that_have_won_no_trial_do_not_play() {
    let user = User::new("unproven");
    let before = user.search("atomic", &[]);
    let learned = user.run(&["learn", "atomic", "--minutes=0.0001"]);
    assert!(learned.out.contains("No trial has shown a gain"), "{}{}", learned.out, learned.err);
    assert_eq!(user.search("atomic", &[]), before);

    // A run that need not beat the game's net never replaces it.
    assert_refused(user.run(&["learn", "atomic", "--fresh"]), "name a file");
    let fresh = user.run(&["learn", "atomic", "--minutes=0.0001", "--fresh", "--out=fresh", "--json"]).json();
    assert_eq!(fresh["kept"], false);
    assert_eq!(user.search("atomic", &[]), before);
    assert_eq!(user.search("atomic", &["--net=fresh"]), user.search("atomic", &["--net=none"]));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_is_saved_and_goes_on() {
    let user = User::new("interrupted");
    let mut learn = user.command(&["learn", "gardner", "--minutes=0.5", "--threads=1", "--out=net"]);
    let mut child = learn.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let trial = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(trial.starts_with("Trial at "), "{trial}");
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    assert!(child.wait().unwrap().success());
    assert!(user.net("net").runs[0].core_minutes < 0.4);

    assert_eq!(user.run(&["learn", "gardner", "--minutes=0.001"]).status, 0);
    assert_eq!(user.net(user.stored(&Rules::named("gardner").unwrap())).runs.len(), 2);
}

#[test]
fn a_run_begins_from_a_related_net() {
    let (user, game) = (User::new("related"), file("related.toml", LEAPERS));
    let chess = Net::shipped(&Rules::named("chess").unwrap()).unwrap();
    nets::write(&user.0.join("chess"), &chess).unwrap();
    assert_eq!(user.run(&["learn", &game, "--minutes=0.00001", "--json"]).json()["from"], "chess");
    assert_eq!(
        user.run(&["learn", "crazyhouse", "--minutes=0.00001", "--from=chess", "--json"]).json()["from"],
        "chess"
    );
    assert_eq!(
        user.run(&["learn", "breakthrough", "--minutes=0.00001", "--json"]).json()["from"],
        serde_json::Value::Null
    );
    assert_refused(user.run(&["learn", "shogi", "--from=chess"]), "another board");
}

#[test]
fn a_stored_net_is_found_by_every_command_and_a_damaged_one_is_refused() {
    let (user, rules) = (User::new("found"), Rules::from_toml(LEAPERS).unwrap());
    let retitled = file("retitled.toml", format!("title = 'New'\nending.quiet_moves = 20\n{LEAPERS}"));
    let without = user.search(&retitled, &[]);
    let weights = Net::shipped(&Rules::named("chess").unwrap()).unwrap().proven;
    nets::write(&user.stored(&rules), &Net { proven: weights, ..Net::blank(&rules) }).unwrap();
    assert_ne!(user.search(&retitled, &[]), without);
    assert_eq!(user.search(&retitled, &["--net=none"]), without);

    let bytes = std::fs::read(user.stored(&rules)).unwrap();
    std::fs::write(user.stored(&rules), &bytes[..bytes.len() - 1]).unwrap();
    for name in ["best", "play", "match", "playtest", "learn"] {
        assert_refused(user.run(&[name, &retitled]), "is damaged");
    }
    for dialogue in
        ["uci\nsetoption name UCI_Variant value leapers\ngo depth 1\n", "xboard\nvariant leapers\ngo\n"]
    {
        let mut engine = user
            .command(&["--rules", &retitled])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        engine.stdin.take().unwrap().write_all(dialogue.as_bytes()).unwrap();
        let answer = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
        assert!(answer.contains("is damaged"), "{answer}");
    }
}

#[test]
fn no_other_file_is_overwritten_and_no_other_games_net_is_used() {
    let (user, game) = (User::new("refused"), file("refused.toml", LEAPERS));
    nets::write(&user.0.join("chess"), &Net::shipped(&Rules::named("chess").unwrap()).unwrap()).unwrap();
    assert_refused(user.run(&["best", &game, "--net=chess"]), "it was learned for chess");
    assert_refused(user.run(&["learn", &game, "--out=chess"]), "it was learned for chess");
    assert_refused(user.run(&["learn", &game, "--out", &game]), "not a net");
    assert_eq!(std::fs::read_to_string(&game).unwrap(), LEAPERS);
    assert_refused(user.run(&["learn", &game, "--out=no/such/folder"]), "cannot write");
    assert_refused(user.run(&["best", &game, "--net=missing"]), "cannot read missing");
    assert_refused(user.run(&["learn", &game, "--minutes=0"]), "above 0");
    assert_refused(user.run(&["match", "chess", "--second=random", "--second-net=chess"]), "a net is for");
}

#[test]
fn shards_of_different_nets_do_not_merge() {
    let user = User::new("shards");
    for net in ["auto", "none"] {
        let played =
            user.run(&["playtest", "atomic", "--games=2", "--nodes=50", "--net", net, "--save", net]);
        assert_eq!(played.status, 0, "{}", played.err);
    }
    assert_refused(user.run(&["playtest", "--merge", "auto", "none"]), "differ in the net");
}

#[test]
fn a_sequential_test_stops_once_it_is_decided() {
    let user = User::new("sequential");
    for (first, second, passed) in [("nightrider:3", "random", true), ("random", "nightrider:3", false)] {
        let run = user.run(&[
            "match",
            "breakthrough",
            "--first",
            first,
            "--second",
            second,
            "--test=0,100",
            "--json",
        ]);
        assert_eq!((run.status, &run.json()["sequential"]["passed"]), (i32::from(!passed), &passed.into()));
        assert!(run.json()["games"].as_u64() < Some(60));
    }
    assert_refused(user.run(&["match", "chess", "--test=5,0"]), "the lower first");
}
