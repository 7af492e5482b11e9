//! The tables that moves and threats are read from, and the code that builds each from XBetza terms.

pub(crate) mod budget;
pub(crate) mod floods;
pub(crate) mod kernels;
pub(crate) mod lanes;
pub(crate) mod leg_paths;
pub(crate) mod lines;
pub(crate) mod loops;
pub(crate) mod offsets;
pub(crate) mod piece_moves;
pub(crate) mod rays;
pub(crate) mod set_table;
pub(crate) mod setwise;
pub(crate) mod terms;
