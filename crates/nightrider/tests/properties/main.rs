//! What holds for every game and every piece: seeded properties, and the XBetza conformance cases.

mod explosions;
mod kernels;
mod play;
mod pushing;
mod random;
mod why;
mod xbetza;
