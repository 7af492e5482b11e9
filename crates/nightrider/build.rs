//! Rebuilds the catalogue when a game is added or removed, which embedding alone does not notice.

fn main() {
    println!("cargo::rerun-if-changed=games");
}
