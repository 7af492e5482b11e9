//! Seeded random games, as the TOML that a user would write, so that a failure can be pasted into a file.

use nightrider::{Position, Rng, Rules, betza};

/// Runs `test` on the positions of a short random play of each of `count` games. `NIGHTRIDER_SEEDS=A..B`
/// tries other games.
pub fn for_each_position(first_seed: u64, count: u64, mut test: impl FnMut(&mut Position, &mut Rng)) {
    let chosen = std::env::var("NIGHTRIDER_SEEDS").ok().map(|range| {
        let (start, end) = range.split_once("..").expect("a range such as 0..100");
        start.parse().unwrap()..end.parse().unwrap()
    });
    let mut failed = Vec::new();
    for seed in chosen.unwrap_or(first_seed..first_seed + count) {
        let mut rng = Rng::with_seed(seed);
        let (mut text, mut last_fen, mut played) = (String::new(), String::new(), Vec::new());
        let run = std::panic::AssertUnwindSafe(|| {
            let rules = (0..200).find_map(|_| {
                text = game(&mut rng);
                Rules::from_toml(&text).ok()
            });
            let mut position = rules.expect("most random games are playable").start();
            // Every fourth game is long enough for endgames and repetitions.
            for _ in 0..if seed % 4 == 0 { 60 } else { 12 } {
                last_fen = position.fen();
                test(&mut position, &mut rng);
                let Some(mv) = position.random_move(&mut rng) else { break };
                played.push(position.uci(mv));
                position.play(mv);
            }
        });
        if std::panic::catch_unwind(run).is_err() {
            eprintln!("seed {seed}, after [{}], at {last_fen}\n{text}", played.join(" "));
            failed.push(seed);
        }
    }
    assert!(failed.is_empty(), "failing seeds: {failed:?}");
}

/// Picks one of the words between bars.
fn pick<'a>(rng: &mut Rng, choices: &'a str) -> &'a str {
    rng.choice(choices.split('|').collect::<Vec<_>>()).unwrap()
}

fn one_in(rng: &mut Rng, odds: u8) -> bool {
    rng.u8(..odds) == 0
}

fn sometimes<'a>(rng: &mut Rng, odds: u8, choices: &'a str) -> &'a str {
    if one_in(rng, odds) { pick(rng, choices) } else { "" }
}

fn atom(rng: &mut Rng) -> String {
    let atom = pick(rng, "W|F|K|R|B|Q|W|F|K|R|B|Q|N|N|D|A|H|C|Z|G|FX|NY");
    format!("{atom}{}", sometimes(rng, 4, "2|3|4|0|0|*"))
}

fn leg(rng: &mut Rng, first: bool, last: bool) -> String {
    let directions = if first {
        sometimes(rng, 2, "f|f|b|s|v|fs|fh|l|fr|rf|bh|hr")
    } else {
        pick(rng, "f|f|f|fs|fs|s|b|fl|r|bs|fz|q||fi|bi")
    };
    let modes = if last {
        sometimes(rng, 2, "m|m|c|c|c|ce|mce|k|d|mcd|t|x|uc|ud")
    } else {
        pick(rng, "|||y|y|p|mp|g|c|c|mc|tp|d|x|mo|uc")
    };
    let extra = sometimes(rng, 3, if last { "p|p|g|n|n|j|o|oo|nn" } else { "n|j|o" });
    format!("{}{directions}{modes}{extra}", if first { sometimes(rng, 8, "i|i|i|ii") } else { "" })
}

/// A term from anywhere in the notation, the common shapes most often.
fn term(rng: &mut Rng) -> String {
    loop {
        let text = match rng.u8(..20) {
            0..=8 => leg(rng, true, true) + &atom(rng),
            9..=11 => format!("{}a{}{}", leg(rng, true, false), leg(rng, false, true), atom(rng)),
            12 => format!(
                "{}a{}a{}{}",
                leg(rng, true, false),
                leg(rng, false, false),
                leg(rng, false, true),
                atom(rng)
            ),
            13 | 14 => {
                let (outer, link) = (sometimes(rng, 3, "v|m|c|i|fh"), pick(rng, "-|?"));
                format!(
                    "{outer}[{}{}{link}{}{}]",
                    leg(rng, true, false),
                    atom(rng),
                    leg(rng, false, true),
                    atom(rng)
                )
            }
            15 => format!("{}{}{}", sometimes(rng, 3, "m|c|p"), pick(rng, "z|q"), atom(rng)),
            16 => pick(
                rng,
                "(a)2K|(a)2K|aR|mafsB|(af)3W|(paf)2cR|(a)N|(cafma)cafmF|(ca)2W|(afq)3K|mU|cU|O|fI|I|mbI|fceI|@3|jf@0",
            )
            .into(),
            _ => pick(
                rng,
                "mRcpR|gQ|afsW|nA|afsafW|[F?R]|[W?B]|asR|fkR|caKmcabK|[cQ-mK]|caibR|NN|nCnZ|pQ|ifmW3fceF",
            )
            .into(),
        };
        if betza::parse(&text).is_ok() {
            return text;
        }
    }
}

fn moves(rng: &mut Rng) -> String {
    let terms: String = (0..rng.u8(1..=3)).map(|_| term(rng)).collect();
    let limit = sometimes(
        rng,
        8,
        r#"from = "first-2-ranks"|to = "!last-rank all"|to = "first-3-ranks"|side = "black"|passes = true|safe_path = true"#,
    );
    if limit.is_empty() {
        format!("{terms:?}")
    } else {
        format!("[{terms:?}, {{ betza = {:?}, {limit} }}]", term(rng))
    }
}

fn leaps_and_rides(rng: &mut Rng) -> String {
    (0..rng.u8(1..=2))
        .map(|_| pick(rng, "N|B|R|Q|B|R|W|F|A|C|NN|DD|fR|mRcB|mNcW|fsWbB|R2|mnD|FimD"))
        .collect()
}

const PIECE_RULES: &str = r#"zone = "first-3-ranks"|zone = "all !centre"|iron = true|cannot_capture = "a"|cannot_hop = "b"|petrifies = true|startled_by = "a"|must_stay_mobile = true|passing = "always"|drop = { per_file = 1, mate = false }|drop = { in = "first-2-ranks" }|drop = { both_colours = true }|drop = { first = true }|push = { distance = 2 }|push = { directions = "K", distance = 3, up_to = true, alone = true, edge = "capture" }|push = { pieces = 1, whose = "enemy", edge = "capture" }|promotes = { to = "c", style = "flip", in = "last-2-ranks", when = "touching" }|promotes = { to = ["c", "k"], force = "never", on_capture = true, in = "all" }|promotes = { to = "c", style = "automatic" }"#;

const PAWN_RULES: &str = r#"promotes = { to = ["a", "b"] }|promotes = { to = ["a", "b"] }|promotes = { to = "a", limits = { a = 2 } }|promotes = { to = "a", from_hand = true }|promotes = { to = "b", style = "flip", in = "last-2-ranks" }|promotes = { to = "a", when = "standing", in = "last-3-ranks" }|must_stay_mobile = true"#;

/// Each entry holds the alternatives for one top-level key. The entries are drawn independently, so any two can meet.
const MECHANISMS: &[&str] = &[
    r#"wrap = "cylinder"|wrap = "torus""#,
    r#"check = { enforced = false }|check = { keep = "last" }|check = { giving = false }|check = { flight = false }|check = { vital = { pieces = "a" } }|check = { facing_truce = true }"#,
    r#"hands = { captured = "captor", drops = true }|hands = { captured = "captor", drops = true, drop_checks = false, drop_flipped = true }|hands = { captured = "owner", drops = true, in = "first-2-ranks" }|hands = { captured = "owner", gating = true }|hands = { unlimited = "a", drops = true }|hands = { unlimited = "a", drops = true, place = "beside-own" }|hands = { unlimited = "a", drops = true, place = "bracketing" }|hands = { unlimited = "a", drops = true, place = "stacked", fill_first = "centre" }"#,
    r#"turn = { pass = "always" }|turn = { pass = "when-stuck" }|turn = { moves = 2, first_moves = 1 }|turn = { die = 3 }"#,
    r#"duties = { capture = "must" }|duties = { capture = "most" }|duties = { drop = true }|duties = { superko = true }"#,
    r#"trades = { pieces = "a", protected = true, adjacent_exempt = true }|trades = { pieces = ["a", "b"], counter_strike = true }"#,
    r#"blasts = { spares = "p" }|blasts = { by = "a", area = "W", leaves_walls = true }|blasts = { by = "b", quiet = true, survivors = "b", area = "fF" }"#,
    r#"conversion = { of = "neighbours" }|conversion = { of = "bracketed" }"#,
    r#"enclosure = { suicide = true }|enclosure = {}"#,
    r#"spells = { by = "a", effect = "freeze" }|spells = { by = "b", effect = "burn" }|spells = { by = "a", effect = "protect" }|spells = [{ by = "a", effect = "protect" }, { by = "b", effect = "burn" }]"#,
    r#"walls = { place = "behind" }|walls = { place = "in-reach", in = "first-2-ranks" }|walls = { single = true, in = "centre" }|walls = { instead_of_move = true, place = "edge" }"#,
    r#"scoring = { arrives = "centre" }|scoring = { piece = "a", points = 2 }"#,
    r#"goals = { win = { piece = "k", reaches = "last-rank" } }|goals = { win = { leaves = "centre" } }|goals = { win = { checks = 2 } }|goals = { loss = { extinct = "a" } }"#,
    r#"ending = { stalemate = "loss" }|ending = { turns = 20 }|ending = { mate_needs = "a" }|ending = { repetition = { perpetual_check = true } }|ending = { counting = { moves = 8 } }"#,
    r#"side_effects = { spare_immune = false }|side_effects = { all_arrivals = false }"#,
];

pub fn game(rng: &mut Rng) -> String {
    let most = [3, 6, 6, 8, 8, 8, 8, 11, 11, 16, 26][rng.usize(..11)];
    let mut extent = || if one_in(rng, 4) { rng.usize(1..=most) } else { rng.usize(most * 2 / 3..=most) };
    let (files, ranks) = (extent(), extent());
    let holes: Vec<usize> =
        (0..if one_in(rng, 8) { 2 } else { 0 }).map(|_| rng.usize(..files * ranks)).collect();
    let castles = files >= 5 && ranks >= 3 && one_in(rng, 4);
    let mut lines = vec![format!("name = \"random\"\nboard = \"{files}x{ranks}\"")];
    lines.push(format!("start = \"{} w\"", start(rng, files, ranks, &holes, castles)));
    if !holes.is_empty() {
        let name = |hole| format!("{}{}", char::from(b'a' + (hole % files) as u8), hole / files + 1);
        lines.push(format!("holes = {:?}", holes.iter().copied().map(name).collect::<Vec<_>>().join(" ")));
    }
    let plain = one_in(rng, 3);
    lines.extend(
        MECHANISMS.iter().map(|choices| if plain { "" } else { sometimes(rng, 6, choices) }.to_string()),
    );

    // Only games of such pieces alone are swept from end to end.
    let orthodox = one_in(rng, 3);
    let king = if orthodox {
        pick(rng, "K|K|K|W|N|KimN").into()
    } else if one_in(rng, 2) {
        "K".into()
    } else {
        format!("{}{}", pick(rng, "K|W|"), term(rng))
    };
    let pawn = pick(rng, "fmWfceFifmnD|fmWfceFifmnD|fmFfceWifmnA|fmW*fceF|fW|fmWfceFfmnnD");
    lines.push(format!(
        "[pieces]\nk = {{ moves = \"{king}{}\", royal = true }}",
        if castles { "isO2" } else { "" }
    ));
    lines.push(format!("p = {{ moves = {pawn:?}, pawn = true, {} }}", pick(rng, PAWN_RULES)));
    for id in ["a", "b", "c"] {
        let moves = if orthodox {
            format!("{:?}", leaps_and_rides(rng))
        } else if one_in(rng, 15) {
            format!(r#"["mF", {{ betza = "{}", chain = true }}]"#, pick(rng, "cafmF|cafmW|cafmK|fcafmF"))
        } else {
            moves(rng)
        };
        let rule = if plain { "" } else { sometimes(rng, 4, PIECE_RULES) };
        lines.push(format!("{id} = {{ moves = {moves}{}{rule} }}", if rule.is_empty() { "" } else { ", " }));
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n") + "\n"
}

fn start(rng: &mut Rng, files: usize, ranks: usize, holes: &[usize], castles: bool) -> String {
    let area = files * ranks;
    let mut board = vec![' '; area];
    for _ in 0..rng.usize(area.min(40) / 6..=area.min(60) / 2 + 1) {
        board[rng.usize(..area)] = rng.choice(b"ppabcPPABC").map(|&id| char::from(id)).unwrap();
    }
    if castles {
        for (first, [partner, king]) in [(0, ['A', 'K']), (area - files, ['a', 'k'])] {
            board[first..first + files].fill(' ');
            (board[first], board[first + files / 2], board[first + files - 1]) = (partner, king, partner);
        }
    } else {
        pick(rng, "Kk|Kk|Kk|Kk|Kk|KKkk|KKk|k|").chars().for_each(|royal| board[rng.usize(..area)] = royal);
    }
    holes.iter().for_each(|&hole| board[hole] = ' ');
    let mut text = board.chunks(files).rev().map(String::from_iter).collect::<Vec<_>>().join("/");
    for run in (1..=files).rev() {
        text = text.replace(&" ".repeat(run), &run.to_string());
    }
    text
}
