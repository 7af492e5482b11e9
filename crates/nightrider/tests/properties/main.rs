//! What holds for every game and every piece: seeded properties, and the XBetza conformance cases.

mod explosions;
mod fast_paths;
mod play;
mod pushing;
mod random;
mod repetition;
mod symmetry;
mod traits;
mod why;
mod xbetza;
