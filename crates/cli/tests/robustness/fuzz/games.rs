//! Whole games in the three formats. Whatever loads is played.

use nightrider::{Rng, catalog};
use nightrider_import::{Library, built_in_names};
use serde_json::json;

use super::invent::{self, BETZA};
use super::mutate::{mutate, pick};
use super::{Case, exercise, fuzz};

const BUILT_IN_OPTIONS: &str = include_str!("../../../../import/src/ini/built-in.ini");
const OTHER_OPTIONS: &str = "promotionRank = 3|doubleStepRank = 3|dropOnTop = true|tripleStepRegionWhite = *2|\
    enPassantRegion = *3|castlingRank = 2|castlingKingFile = a|oppositeCastling = true|dropNoDoubledCount = 2|\
    enclosingDrop = snort|enclosingDrop = anyside|flipEnclosedPieces = quadwrangle|wallingRule = edge|\
    wallOrMove = true|wallingRegion = *4 a*|passWhite = true|mustDropType = p|flagPieceCount = 2|connectN = 3|\
    connectNxN = 2|collinearN = 3|connectRegion1White = *1|connectRegion2White = *5|connectValue = loss|\
    castlingWins = Kq|nFoldRule = 1|nMoveRule = 1|gating = true|pieceValueMg = p:100|promotionLimit = q:1|\
    customPiece1 = n:lhNrhN|customPiece2 = b:mRcpRnAA|customPiece3 = p:fmWfceFifmnD|king = k:KN|maxFile = 12";

const DIAGRAMS: [&str; 3] = [
    "pawn::::a2-h2\nknight:N:::b1,g1\nbishop::::c1,f1\nrook::::a1,h1\nqueen::::d1\nking::::e1",
    "files=5\nranks=5\nsymmetry=rotate\nmaxPromote=2\npromoOffset=3\nroyal=3\nholdingsType=-1\npawn::fW::a2\n\
     rook::::e1:1\nking::K::a1\ntokin:+P:WfF::\ndragon:+R:RF::",
    "<p>A game</p><div class=\"idiagram\">\nfiles=10<br>\nranks=10 symmetry=none\npawn::::a3-j3,,a8-j8\nhole::::a5\n\
     lion:LN:KNADcaKmcabK:lion:c2,,c9\ncannon::::b2,i2,,b9\nrook::::a1,,j10\nking::KisO3::f1,,f10\n</div>",
];
const DIAGRAM_LINES: &str = "files=9|ranks=9|firstRank=0|symmetry=rotate|maxPromote=2|promoZone=3|promoChoice=!P*QN2|\
    promoChoice=+|promoOffset=1|holdingsType=1|holdingsType=-1|royal=2|extinction=3|stalemate=win|baring=0|iron=4|\
    antiTrade=2|protected=3|tradeThreshold=1|counterStrike=2|castleFlip=1|autoGate=1|shuffle=N!BRQK|shuffle=:RK|\
    morph=R/.Q/!|morph=*/*|captureMatrix=/.@4/\"/0!?|captureMatrix=//.Q3|blastZone=W|atomicCapture=0|spell=burn|\
    spell=freeze|spell=protect|spellZone=N|trackPieces=2|trackedTypes=2|zonal=1|hole::::d4|camel:C:C::a3:2,1";

fn load_and_play(case: &mut Case, file: &str, text: &str) -> bool {
    case.note(text);
    let mut library = Library::new();
    library.add(file, text);
    let faults = library.check();
    for fault in faults.iter().filter(|fault| fault.file.as_deref().is_none_or(|name| name == file)) {
        assert!(fault.line > 0 && text.get(fault.span.clone()).is_some(), "{fault} has no place");
    }
    match library.names().last().map(|name| library.load(name)) {
        Some(Ok(rules)) => {
            exercise::play(&mut case.rng, &rules);
            true
        }
        _ => {
            assert!(!faults.is_empty(), "`check` finds nothing wrong with a game that does not load");
            false
        }
    }
}

fn sometimes_mutated(rng: &mut Rng, text: &str, donor: &str) -> String {
    if rng.u8(..4) == 0 { mutate(rng, text, donor) } else { text.into() }
}

#[test]
fn invented_games() {
    fuzz("invented", 60, |case| {
        let mut rules = case.catalogue_game();
        let mut game = json!({ "extends": rules.name() });
        for _ in 0..case.rng.u8(2..14) {
            invent::try_change(case, &mut game, &mut rules);
        }
        case.note(&invent::toml(&game));
        exercise::play(&mut case.rng, &rules);
        game.as_object().unwrap().len() > 1
    });
}

#[test]
fn toml_text() {
    fuzz("toml", 150, |case| {
        let [text, donor] =
            [(); 2].map(|()| catalog::source(&case.rng.choice(catalog::names()).unwrap()).unwrap());
        let text = mutate(&mut case.rng, &text, &donor);
        load_and_play(case, "game.toml", &text)
    });
}

#[test]
fn ini_text() {
    let options: Vec<_> = BUILT_IN_OPTIONS.lines().filter(|line| line.contains(" = ")).collect();
    fuzz("ini", 150, |case| {
        let rng = &mut case.rng;
        let mut text = format!("[base:{}]", rng.choice(built_in_names().collect::<Vec<_>>()).unwrap());
        for _ in 0..rng.u8(1..6) {
            let line = match rng.u8(..12) {
                0 => "[heir:base]".into(),
                1 => format!("customPiece1 = n:{}", pick(rng, BETZA)),
                2..6 => pick(rng, OTHER_OPTIONS).into(),
                _ => rng.choice(&options).unwrap().to_string(),
            };
            text = format!("{text}\n{}", sometimes_mutated(rng, &line, BUILT_IN_OPTIONS));
        }
        let text = sometimes_mutated(rng, &text, BUILT_IN_OPTIONS);
        load_and_play(case, "games.ini", &text)
    });
}

#[test]
fn diagram_text() {
    fuzz("diagram", 150, |case| {
        let rng = &mut case.rng;
        let mut lines: Vec<_> = rng.choice(DIAGRAMS).unwrap().lines().map(str::to_owned).collect();
        for _ in 0..rng.u8(1..5) {
            let line = match rng.u8(..8) {
                0 => format!("beast::{}::b4", pick(rng, BETZA)),
                _ => pick(rng, DIAGRAM_LINES).into(),
            };
            lines.insert(rng.usize(..lines.len()), sometimes_mutated(rng, &line, DIAGRAM_LINES));
        }
        let text = sometimes_mutated(rng, &lines.join("\n"), DIAGRAM_LINES);
        load_and_play(case, "game.txt", &text)
    });
}
