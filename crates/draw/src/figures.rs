//! The drawings. Each stands on a plinth whose top is at 79, and animals face left.

use crate::figure::Figure;
use crate::figure::Part::{self, *};

const fn figure(
    names: &'static [&'static str],
    moves: &'static [&'static str],
    plinth: f32,
    parts: &'static [Part],
) -> Figure {
    Figure { names, moves, plinth, parts }
}

/// A knight that looks out from behind another figure.
macro_rules! knighted {
    ($partner:expr) => {
        &[Small(KNIGHT, 0.88, -13.0), Small($partner, 0.84, 17.0)]
    };
}

#[rustfmt::skip]
pub(crate) static FIGURES: &[Figure] = &[
    figure(&["pawn"], &["fmWfcF", "fmWfceF"], 46.0, PAWN),
    figure(&["knight", "horse", "mao"], &["N", "nN", "afsW"], 56.0, KNIGHT),
    figure(&["bishop"], &["B"], 54.0, BISHOP),
    figure(&["rook", "chariot", "castle"], &["R"], 56.0, ROOK),
    figure(&["queen"], &["Q"], 56.0, QUEEN),
    figure(&["king", "shah"], &[], 56.0, KING),
    figure(&["archbishop", "cardinal", "princess", "janus"], &["BN"], 74.0, knighted!(BISHOP)),
    figure(&["chancellor", "marshal", "marshall", "empress"], &["RN"], 74.0, knighted!(ROOK)),
    figure(&["amazon", "maharaja"], &["QN"], 74.0, &[Small(KNIGHT, 0.88, -13.0), Small(QUEEN, 0.72, 18.0)]),
    figure(&["centaur"], &["KN"], 74.0, knighted!(MAN)),
    figure(&["dragon-king", "bers", "admiral"], &["RF", "RK"], 54.0, &[Small(ROOK, 0.82, 0.0), Like(CORONET)]),
    figure(&["dragon-horse", "missionary"], &["BW", "BK"], 54.0, &[Small(BISHOP, 0.84, 0.0), Like(CORONET)]),
    figure(&["man", "commoner", "mann", "guard", "prince"], &["K"], 54.0, MAN),
    figure(&["ferz", "fers", "met", "advisor", "adviser"], &["F"], 50.0, FERZ),
    figure(&["wazir"], &["W"], 50.0, WAZIR),
    figure(&["silver", "silver-general", "khon"], &["FfW"], 52.0, SILVER),
    figure(&["gold", "gold-general", "general"], &["WfF"], 54.0, GOLD),
    figure(&["soldier", "hoplite", "berolina"], &["fW", "fsW", "fmFfcW", "fmFfceW"], 46.0, SOLDIER),
    figure(&["lance", "spear"], &["fR"], 46.0, LANCE),
    figure(&["elephant", "alfil"], &["A", "nA", "FA", "afF", "afsafW"], 60.0, ELEPHANT),
    figure(&["dabbaba", "war-machine", "machine"], &["D", "WD"], 62.0, DABBABA),
    figure(&["cannon", "pao"], &["mRcpR", "pR"], 62.0, CANNON),
    figure(&["archer", "vao", "bow"], &["mBcpB"], 52.0, ARCHER),
    figure(&["camel"], &["C"], 62.0, CAMEL),
    figure(&["zebra"], &["Z"], 56.0, ZEBRA),
    figure(&["giraffe"], &["FX"], 52.0, GIRAFFE),
    figure(&["unicorn"], &["BNN"], 56.0, UNICORN),
    figure(&["nightrider"], &["NN"], 60.0, NIGHTRIDER),
    figure(&["bull", "buffalo", "wildebeest", "gnu", "bison", "ox"], &["NC", "NCZ", "CZ"], 54.0, BULL),
    figure(&["lion"], &["KNAD"], 56.0, LION),
    figure(&["eagle", "hawk", "falcon", "gryphon", "griffon", "griffin"], &["FyafsF"], 58.0, EAGLE),
    figure(&["dragon"], &[], 58.0, DRAGON),
    figure(&["grasshopper", "locust"], &["gQ"], 70.0, GRASSHOPPER),
    figure(&["champion"], &["WAD"], 54.0, CHAMPION),
    figure(&["wizard"], &["FC"], 54.0, WIZARD),
    figure(&["ship", "boat"], &[], 54.0, SHIP),
];

pub(crate) const CORONET: &[Part] = &[Body("M38 26L34 10L43.5 17L50 6L56.5 17L66 10L62 26Z")];

const STEM: Part = Body("M33 80C41 73 43 63 43 52H57C57 63 59 73 67 80Z");
const SHORT_STEM: Part = Body("M32 80C40 76 42 71 42 63H58C58 71 60 76 68 80Z");

const PAWN: &[Part] = &[STEM, Ball(50.0, 34.0, 13.0), Band(30.0, 45.0, 8.0)];

const SOLDIER: &[Part] = &[
    STEM,
    Body("M50 16C55 24 64 30 64 38Q64 44 58 47H42Q36 44 36 38C36 30 45 24 50 16Z"),
    Band(30.0, 45.0, 8.0),
    Line("M45 35L50 40L55 35"),
];

const ROOK: &[Part] = &[
    Body("M32 74L36 38H64L68 74Z"),
    Body("M27 15H38V23H44.5V15H55.5V23H62V15H73V32L64 41H36L27 32Z"),
    Line("M35 32H65"),
    Band(44.0, 71.0, 8.0),
];

const BISHOP: &[Part] = &[
    SHORT_STEM,
    Body("M50 18C60 26 69 35 69 46C69 53 64 58 60 61H40C36 58 31 53 31 46C31 35 40 26 50 18Z"),
    Ball(50.0, 14.0, 5.0),
    Band(34.0, 59.0, 8.0),
    Line("M58 33L49 47"),
];

const QUEEN: &[Part] = &[
    Body("M31 72L16 33L33 50L32 21L44 46L50 15L56 46L68 21L67 50L84 33L69 72Z"),
    Ball(15.0, 30.0, 5.0),
    Ball(31.5, 19.0, 5.0),
    Ball(50.0, 14.0, 5.0),
    Ball(68.5, 19.0, 5.0),
    Ball(85.0, 30.0, 5.0),
    Line("M35 63Q50 58 65 63"),
    Band(44.0, 71.0, 8.0),
];

const KING: &[Part] = &[
    Body("M46 7H54V14H61V22H54V36H46V22H39V14H46Z"),
    Body("M32 72C28 62 17 56 17 45C17 32 36 28 50 41C64 28 83 32 83 45C83 56 72 62 68 72Z"),
    Body("M50 30C58 30 61 37 58 45L50 60L42 45C39 37 42 30 50 30Z"),
    Line("M35 65Q50 61 65 65"),
    Band(44.0, 71.0, 8.0),
];

const MAN: &[Part] = &[
    Ball(50.0, 23.0, 6.0),
    Body("M33 72C30 63 23 57 23 47C23 35 36 29 50 29S77 35 77 47C77 57 70 63 67 72Z"),
    Line("M50 37V62M35 63H65"),
    Band(42.0, 71.0, 8.0),
];

const FERZ: &[Part] = &[
    SHORT_STEM,
    Body("M50 16L72 39L56 61H44L28 39Z"),
    Band(32.0, 59.0, 8.0),
    Line("M44 34L56 46M56 34L44 46"),
];

const WAZIR: &[Part] = &[
    SHORT_STEM,
    Body("M36 23H64Q68 23 68 27V54L60 61H40L32 54V27Q32 23 36 23Z"),
    Band(32.0, 59.0, 8.0),
    Line("M50 33V49M42 41H58"),
];

const SILVER: &[Part] = &[
    Body("M50 13C52 27 57 32 63 38C76 51 70 65 63 73H37C30 65 24 51 37 38C43 32 48 27 50 13Z"),
    Line("M40 54L50 45L60 54"),
    Band(38.0, 71.0, 8.0),
];

const GOLD: &[Part] = &[
    SHORT_STEM,
    Body("M50 14L72 28L66 61H34L28 28Z"),
    Band(36.0, 59.0, 8.0),
    Ink("M50 27L53 36H62L55 41.5L57.5 50L50 45L42.5 50L45 41.5L38 36H47Z"),
];

const LANCE: &[Part] = &[
    Body("M35 80C44 75 45 68 45 52H55C55 68 56 75 65 80Z"),
    Body("M50 9L66 42L55 54H45L34 42Z"),
    Band(28.0, 53.0, 8.0),
    Line("M50 26V45"),
];

const HORSE: Part = Body(
    "M29 80C29 66 42 62 46 49C42 52 37 52 33 55C30 58 28 62 23 61C18 60 14 56 15 51C19 43 25 37 28 29C30 25 33 23 \
     36 21L36 10L46 18C70 18 80 44 73 80Z",
);
const HORSE_FACE: &[Part] = &[Dot(36.0, 33.0, 2.8), Dot(21.5, 52.0, 1.8)];

const KNIGHT: &[Part] = &[HORSE, Like(HORSE_FACE), Line("M53 27C65 33 69 50 66 71")];

const ZEBRA: &[Part] = &[
    HORSE,
    Like(HORSE_FACE),
    Ink("M54 22L61 25L45 37ZM67 32L70 39L50 44ZM72 47L73 54L48 53ZM73 61V68L43 62ZM36 68L62 74L33 75Z"),
];

const UNICORN: &[Part] =
    &[Body("M27 34L9 8L35 24Z"), HORSE, Like(HORSE_FACE), Line("M53 28Q62 32 59 40Q68 45 63 54Q70 60 65 69")];

const NIGHTRIDER: &[Part] = &[
    Body("M46 19Q60 10 78 14L69 23Q80 24 90 32L77 37Q86 43 91 53L78 53Q85 61 86 72L72 68Z"),
    HORSE,
    Like(HORSE_FACE),
    Ink("M59 47A12.5 12.5 0 1 0 68 67A11 11 0 0 1 59 47Z"),
];

const CAMEL: &[Part] = &[
    Body(
        "M33 80C25 70 29 52 29 38C24 40 18 41 13 39C9 37 9 30 13 28L24 21C28 18 32 18 35 19L41 13L43 24C46 34 43 46 \
         48 54C53 52 55 35 66 35C78 35 80 52 85 60C88 67 82 74 76 80Z",
    ),
    Dot(30.0, 27.0, 2.6),
    Line("M15 34H20M56 59Q66 66 77 59"),
];

const GIRAFFE: &[Part] = &[
    Wire("M46 20L44 9M53 20L54 9"),
    Ball(44.0, 9.0, 2.5),
    Ball(54.0, 9.0, 2.5),
    Body(
        "M35 80C42 68 45 54 45 39C38 41 32 45 26 44C20 43 19 36 23 33L40 20C45 16 52 17 56 20L69 16Q68 26 60 29C61 48 65 66 70 80Z",
    ),
    Dot(43.0, 27.0, 2.6),
    Ink("M50 40L56 38L57 46L51 48ZM50 54L57 52L60 60L52 63ZM45 66L50 67L50 75L42 75ZM55 68L61 66L64 75H55Z"),
];

const ELEPHANT: &[Part] = &[
    Body(
        "M45 80C47 72 46 62 41 55C36 53 33 50 30 46C27 54 30 63 27 71C24 80 11 80 7 71L14 66C16 70 19 69 19 64C19 56 16 48 19 36C22 23 32 16 46 16C68 16 80 40 76 80Z",
    ),
    Body("M53 23C64 12 86 17 87 35C88 51 76 64 66 63C58 62 57 54 53 48"),
    Body("M39 48C39 57 37 63 33 69C43 67 49 59 48 49Z"),
    Dot(36.0, 33.0, 2.8),
    Line("M63 28C74 23 82 35 72 49"),
];

const DABBABA: &[Part] = &[
    Body("M25 68L31 36V22H41V29H45V22H55V29H59V22H69V36L75 68Z"),
    Ink("M45 52V44A5 5 0 0 1 55 44V52Z"),
    Ball(33.0, 68.0, 11.0),
    Ball(67.0, 68.0, 11.0),
    Dot(33.0, 68.0, 3.0),
    Dot(67.0, 68.0, 3.0),
];

const CANNON: &[Part] = &[
    Body("M52 52L80 73V80H60L46 66Z"),
    Ball(81.0, 57.0, 4.5),
    Body("M24 20L71 37C86 44 77 67 61 61L17 35Z"),
    Body("M22 15L29 18.5L19.5 39L12.5 35.5Z"),
    Ball(47.0, 61.0, 18.0),
    Line("M47 50V72M37.5 55.5L56.5 66.5M37.5 66.5L56.5 55.5"),
    Dot(47.0, 61.0, 4.0),
];

const ARCHER: &[Part] = &[
    Wire("M15 50L50 66L85 50"),
    Body("M12 50C22 24 78 24 88 50L81 53C68 35 32 35 19 53Z"),
    Body("M36 80C44 76 45.5 72 45.5 64V26H37L50 8L63 26H54.5V64C54.5 72 56 76 64 80Z"),
];

const BULL: &[Part] = &[
    Body("M31 80L36 56H64L69 80Z"),
    Body("M38 39C18 39 11 25 19 11C21 23 29 26 40 27ZM62 39C82 39 89 25 81 11C79 23 71 26 60 27Z"),
    Body("M34 40Q22 39 17 46Q26 53 36 49ZM66 40Q78 39 83 46Q74 53 64 49Z"),
    Body("M38 25Q50 20 62 25C72 34 67 48 62 58C66 68 60 73 50 73S34 68 38 58C33 48 28 34 38 25Z"),
    Dot(41.5, 42.0, 2.7),
    Dot(58.5, 42.0, 2.7),
    Line("M45 63V64M55 63V64"),
];

const LION: &[Part] = &[
    Body(
        "M50 10L59 15L70 14L74 23L84 28L82 38L87 47L80 55L80 65L70 69L65 80H35L30 69L20 65L20 55L13 47L18 38L16 28L26 \
         23L30 14L41 15Z",
    ),
    Line(
        "M50 29C56 25 61 25 64 24C71 24 72 32 68 36C70 47 65 56 61 62Q57 70 50 70T39 62C35 56 30 47 32 36C28 32 29 24 36 24C39 25 44 25 50 29Z",
    ),
    Dot(42.0, 41.0, 2.7),
    Dot(58.0, 41.0, 2.7),
    Ink("M44 49H56L50 57Z"),
    Line("M45 61Q49 61 50 56Q51 61 55 61"),
];

const EAGLE: &[Part] = &[
    Body("M28 80C30 66 36 58 34 47L32 27C38 15 54 13 64 19L78 19L72 28L81 35L74 39C77 52 76 66 73 80Z"),
    Body("M33 26C19 25 10 36 15 52C18 46 22 44 27 45L42 44C38 39 35 33 33 26Z"),
    Dot(47.0, 31.0, 3.0),
    Line("M41 25L55 28M39 63L45 70L52 62L59 70L67 61"),
];

const DRAGON: &[Part] = &[
    Body("M62 26L79 25L73 37L87 42L76 50L87 60L74 64L81 76L68 78Z"),
    Body("M44 24Q54 11 72 9Q62 17 59 28Z"),
    Body(
        "M31 80C31 66 46 61 47 49C40 51 33 56 22 57L19 52L34 42L14 43C10 39 11 32 16 29L21 32L32 28C38 20 48 19 56 22C74 \
         30 77 54 70 80Z",
    ),
    Ink("M36 34L47 29Q46 38 36 34Z"),
    Line("M50 58L58 60M44 65L56 67M39 72L54 74"),
];

const GRASSHOPPER: &[Part] = &[
    Wire("M23 40C20 28 23 18 33 12M18 41C11 32 9 24 12 15M32 62L25 70L27 79M43 64L41 72L45 79"),
    Body("M28 45C46 42 72 52 90 66C70 72 42 70 28 62Z"),
    Body("M22 37C32 37 36 46 33 55C31 62 24 66 17 65C10 58 10 37 22 37Z"),
    Body("M66 22L72 22L80 79H74Z"),
    Body("M45 58C46 44 57 29 66 20Q71 18 72 23C69 38 63 52 56 62C51 67 44 64 45 58Z"),
    Dot(22.0, 48.0, 3.2),
];

const CHAMPION: &[Part] = &[
    Body("M46 27C43 10 62 5 78 15C69 15 62 19 57 28Z"),
    Body("M29 80L32 69L28 62V46C28 32 38 24 50 24S72 32 72 46V62L68 69L71 80Z"),
    Ink("M35 44H65V51H53.5V69H46.5V51H35Z"),
];

const WIZARD: &[Part] = &[
    Body("M34 80L38 66H62L66 80Z"),
    Body("M30 66C37 50 40 34 47 20C52 10 65 9 76 19C68 18 62 21 61 27C61 40 65 54 70 66Z"),
    Band(66.0, 63.0, 9.0),
    Ink("M50 38L52.5 45H60L54 49.5L56 57L50 52.5L44 57L46 49.5L40 45H47.5Z"),
];

const SHIP: &[Part] = &[
    Body("M54 10C70 22 79 37 79 53H54Z"),
    Body("M47 20V53H23C33 45 42 33 47 20Z"),
    Body("M13 60H87C83 70 76 76 68 80H32C24 76 17 70 13 60Z"),
    Line("M32 69H68"),
];
