//! The trailing `key=value` fields.

use std::fmt::{Display, Write};

use super::write::Detail;
use super::{FenError, Word, board, layout};
use crate::definition::{FenField, did_you_mean};
use crate::notation::{letters, quote};
use crate::{Kind, Occupant, Origin, Passed, Rules, Setup, Side, Square, SquareSet};

const KEYS: [&str; 18] = [
    "side", "moved", "unmoved", "ep", "was", "checks", "clock", "move", "count", "die", "scores", "made",
    "strike", "imitate", "passes", "facing", "goal", "chess960",
];

/// Where the rights and en-passant fields do not tell the whole truth.
#[derive(Default)]
pub(super) struct Corrections {
    pub moved: SquareSet,
    pub unmoved: SquareSet,
    pub passed: Option<Vec<Passed>>,
}

/// The running endgame count, where it can stand in for the en-passant squares and the clock. A limit of 0 there
/// would mean no count.
pub(super) fn count_in_layout(rules: &Rules, setup: &Setup) -> Option<(u16, u16)> {
    let has_place =
        || [FenField::EnPassant, FenField::Clock].iter().all(|field| layout(rules).contains(field));
    setup.count.filter(|&(limit, _)| limit > 0 && has_place())
}

pub(super) fn pair((first, second): (Word, Word), what: &str) -> Result<[u16; 2], FenError> {
    Ok([first.number(what)?, second.number(what)?])
}

pub(super) fn read<'a>(
    words: impl Iterator<Item = Word<'a>>,
    rules: &Rules,
    setup: &mut Setup,
) -> Result<Corrections, FenError> {
    let mut corrections = Corrections::default();
    let mut seen = Vec::new();
    for word in words {
        let (key, value) = word.split_once('=').ok_or_else(|| word.expected("the end of the FEN"))?;
        if seen.contains(&key.text) {
            return Err(key.error(format!("the field {} is given twice", quote(key.text))));
        }
        seen.push(key.text);
        let parts = |word: Word<'a>, sign, example: &str| {
            word.split_once(sign).ok_or_else(|| word.expected(&format!("a value such as `{example}`")))
        };
        let squares = || value.split(',').map(|name| name.square(rules)).collect::<Result<SquareSet, _>>();
        let kind =
            |id: Word| letters::by_id(rules.definition(), id.text).ok_or_else(|| id.expected("a piece"));
        match key.text {
            "side" if value.text == "w" => setup.side = Side::White,
            "side" if value.text == "b" => setup.side = Side::Black,
            "side" => return Err(value.expected("`w` or `b`")),
            "moved" => corrections.moved = squares()?,
            "unmoved" => corrections.unmoved = squares()?,
            "ep" => {
                let right = |item| {
                    let (square, victim) = parts(item, ':', "e3:e4")?;
                    Ok(Passed { square: square.square(rules)?, victim: victim.square(rules)? })
                };
                corrections.passed = Some(value.split(',').map(right).collect::<Result<_, _>>()?);
            }
            "was" => {
                for item in value.split(',') {
                    let (square, past) = parts(item, ':', "e8:p~")?;
                    let Occupant::Piece(piece) = &mut setup.board[square.square(rules)?.index()] else {
                        return Err(square.expected("the square of a piece"));
                    };
                    *piece = piece.with_origin(match past.text.strip_suffix('~') {
                        Some(id) => Origin::Promoted(kind(past.part(id))?),
                        None if past.text == "-" => Origin::Own,
                        None => Origin::Flipped(kind(past)?),
                    });
                }
            }
            "checks" => setup.checks = pair(parts(value, '+', "3+3")?, "a number of checks")?,
            "clock" => setup.clock = value.number("the halfmove clock")?,
            "move" => setup.number = value.number::<u32>("the move number")?.max(1),
            "count" if rules.definition().ending.counting.is_empty() => {
                return Err(key.error("this game has no endgame count"));
            }
            "count" => {
                let [plies, limit] = pair(parts(value, '/', "10/128")?, "a number of plies")?;
                setup.count = Some((limit, plies));
            }
            "die" => setup.die = Some(value.number("the face of the die")?),
            "scores" => setup.scores = pair(parts(value, ',', "3,0")?, "a score")?,
            "made" => setup.moves_made = value.number("the moves made in this turn")?,
            "strike" => setup.strike = Some(value.square(rules)?),
            "imitate" => setup.imitated = Some(kind(value)?),
            "passes" => setup.passes = value.number("a number of passes")?,
            "facing" => setup.facing = value.number("a number of turns")?,
            "goal" => {
                let goals = 1..=rules.definition().goals.len();
                let number = value.number::<u8>("the number of a goal")?;
                if !goals.contains(&number.into()) {
                    return Err(value.expected("the number of one of the game's goals"));
                }
                setup.met_goal = Some(number - 1);
            }
            "chess960" if value.text == "1" => setup.chess960 = true,
            "chess960" => return Err(value.expected("`1`")),
            _ => {
                let hint = did_you_mean(key.text, KEYS);
                return Err(key.error(format!("a FEN has no field {}{hint}", quote(key.text))));
            }
        }
    }
    Ok(corrections)
}

/// Appends the state that the layout has not shown.
pub(super) fn write(
    rules: &Rules,
    setup: &Setup,
    corrections: &Corrections,
    detail: Detail,
    text: &mut String,
) {
    let wanted = |decides: bool| detail >= if decides { Detail::Deciding } else { Detail::Full };
    let (definition, layout) = (rules.definition(), layout(rules));
    let lacks = |field| !layout.contains(&field);
    let name = |square| rules.grid().name(square);
    let list = |items: &mut dyn Iterator<Item = String>| {
        Some(items.collect::<Vec<_>>().join(",")).filter(|list| !list.is_empty())
    };
    let mut field = |key: &str, value: Option<&dyn Display>| {
        if let Some(value) = value {
            _ = write!(text, " {key}={value}");
        }
    };
    fn shown<T: Display>(value: &Option<T>) -> Option<&dyn Display> {
        value.as_ref().map(|value| value as _)
    }

    field("side", shown(&(lacks(FenField::Side) && setup.side == Side::Black).then_some('b')));
    field("moved", shown(&list(&mut corrections.moved.iter().map(name))));
    field("unmoved", shown(&list(&mut corrections.unmoved.iter().map(name))));
    let passed = corrections.passed.iter().flatten();
    field(
        "ep",
        shown(&list(&mut passed.map(|right| format!("{}:{}", name(right.square), name(right.victim))))),
    );
    field(
        "was",
        shown(&list(&mut rules.grid().squares().filter_map(|square| hidden_past(rules, setup, square)))),
    );

    let checks =
        lacks(FenField::Checks) && rules.checks_to_give().is_some_and(|all| setup.checks != [all; 2]);
    field("checks", shown(&checks.then(|| format!("{}+{}", setup.checks[0], setup.checks[1]))));
    let count_is_shown = count_in_layout(rules, setup).is_some();
    let clock_is_hidden = lacks(FenField::Clock) || count_is_shown;
    field(
        "clock",
        shown(
            &(wanted(definition.ending.quiet_moves > 0) && clock_is_hidden && setup.clock > 0)
                .then_some(setup.clock),
        ),
    );
    let number_decides = definition.ending.turns.is_some() || definition.turn.first_moves.is_some();
    field(
        "move",
        shown(&(wanted(number_decides) && lacks(FenField::Move) && setup.number > 1).then_some(setup.number)),
    );
    let count = setup.count.filter(|_| !count_is_shown);
    field("count", shown(&count.map(|(limit, plies)| format!("{plies}/{limit}"))));
    field("die", shown(&setup.die.filter(|_| lacks(FenField::Die))));
    let scores = lacks(FenField::Scores) && setup.scores != [0; 2];
    field("scores", shown(&scores.then(|| format!("{},{}", setup.scores[0], setup.scores[1]))));
    field("made", shown(&(setup.moves_made > 0).then_some(setup.moves_made)));
    field("strike", shown(&setup.strike.filter(|_| lacks(FenField::Strike)).map(name)));
    field("imitate", shown(&setup.imitated.map(|kind| rules.id(kind))));

    let own_layout = definition.notation.fen.is_some();
    let passes = setup.passes > 0
        && (wanted(definition.ending.two_passes) || own_layout && definition.ending.two_passes);
    field("passes", shown(&passes.then_some(setup.passes)));
    field(
        "facing",
        shown(&(setup.facing > 0 && (wanted(setup.facing > 1) || own_layout)).then_some(setup.facing)),
    );
    let by_castling = |index: &u8| {
        definition.goals.get(usize::from(*index)).is_some_and(|goal| {
            [&goal.win, &goal.loss, &goal.draw]
                .into_iter()
                .flatten()
                .any(|condition| condition.castles.is_some())
        })
    };
    let goal = setup.met_goal.filter(|index| wanted(true) || own_layout || !by_castling(index));
    field("goal", shown(&goal.map(|index| u16::from(index) + 1)));
    field(
        "chess960",
        shown(&(wanted(false) && setup.chess960 && !definition.notation.chess960).then_some(1)),
    );
}

/// The past of the piece on a square, if the board field would give it another.
fn hidden_past(rules: &Rules, setup: &Setup, square: Square) -> Option<String> {
    let Occupant::Piece(piece) = setup.board[square.index()] else { return None };
    let id = |kind: Kind| rules.id(kind);
    if piece.origin() == Origin::Own && !id(piece.kind()).starts_with('+')
        || board::as_read(rules, piece) == Some(piece)
    {
        return None;
    }
    let name = rules.grid().name(square);
    Some(match piece.origin() {
        Origin::Own => format!("{name}:-"),
        Origin::Flipped(kind) => format!("{name}:{}", id(kind)),
        Origin::Promoted(kind) => format!("{name}:{}~", id(kind)),
    })
}
