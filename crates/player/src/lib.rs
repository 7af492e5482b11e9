//! An opponent, a referee and a play-tester for any nightrider game.
