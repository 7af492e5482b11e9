//! Time and memory to load the largest game that a definition can hold.

use cpu_time::ThreadTime;
use nightrider::Rules;

/// A 26x26 game with 200 types, no two of which move alike, and one of each on the board.
fn definition() -> String {
    let leaps = ["N", "C", "Z", "A", "D", "G", "H", "FX", "NY", "WD"];
    let rides = ["R", "B", "R4", "fRbB", "NN", "mRcpR", "gQ", "[F?R]", "[W?B]", "afsW"];
    let id = |index: usize| {
        format!("{}{}", char::from(b'a' + (index / 26) as u8), char::from(b'a' + (index % 26) as u8))
    };
    let moves =
        |index: usize| format!("{}{}{}", leaps[index % 10], rides[index / 10 % 10], ["", "fF"][index / 100]);
    let pieces: String = (1..200).map(|index| format!("{} = '{}'\n", id(index), moves(index))).collect();
    let row = |rank: usize| {
        (26 * rank..26 * (rank + 1)).map(|index| format!("({})", id(index % 200))).collect::<String>()
    };
    let rows = [row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7).replacen("(aa)", "(ab)", 1)]
        .join("/");
    let white: Vec<_> = rows.split('/').rev().map(str::to_uppercase).collect();
    let start = format!("{rows}/{}{} w - - 0 1", "26/".repeat(10), white.join("/"));
    format!("board = '26x26'\nstart = '{start}'\n[pieces]\naa = {{ moves = 'K', royal = true }}\n{pieces}")
}

/// The most memory that this process has held, by Linux's count.
fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() / 1024.0
}

pub fn largest_game() {
    let text = definition();
    let clock = ThreadTime::now();
    let rules = Rules::from_toml(&text).unwrap_or_else(|error| panic!("{error}"));
    let moves = rules.start().legal_moves().len();
    let milliseconds = 1e3 * clock.elapsed().as_secs_f64();
    println!(
        "26x26 with 200 types: loaded, and {moves} moves listed, in {milliseconds:.0} ms and {:.0} MB.",
        peak_megabytes()
    );
}
