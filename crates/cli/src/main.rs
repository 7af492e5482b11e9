//! The nightrider command line.

fn main() {}
