//! The trailing `key=value` fields.

use std::fmt::Write;

use super::write::Detail;
use super::{FenError, Word, board, layout};
use crate::definition::{FenField, did_you_mean};
use crate::mechanisms::Mechanisms;
use crate::notation::{letters, quote};
use crate::{BySide, Kind, Occupant, Origin, Passed, Rules, Setup, Side, Square, SquareSet};

/// One field: its key, how its value is read, and what is written for it, if anything.
struct Field {
    key: &'static str,
    read: fn(Word, &mut Reading) -> Result<(), FenError>,
    write: fn(&Writing) -> Option<String>,
}

/// Every field, in the order in which they are written.
const FIELDS: [Field; 18] = [
    Field {
        key: "side",
        read: |value, to| {
            to.setup.side = match value.text {
                "w" => Side::White,
                "b" => Side::Black,
                _ => return Err(value.expected("`w` or `b`")),
            };
            Ok(())
        },
        write: |from| (from.lacks(FenField::Side) && from.setup.side == Side::Black).then(|| "b".into()),
    },
    Field {
        key: "moved",
        read: |value, to| to.squares(value).map(|squares| to.corrections.moved = squares),
        write: |from| list(from.corrections.moved.iter().map(|square| from.name(square))),
    },
    Field {
        key: "unmoved",
        read: |value, to| to.squares(value).map(|squares| to.corrections.unmoved = squares),
        write: |from| list(from.corrections.unmoved.iter().map(|square| from.name(square))),
    },
    Field {
        key: "ep",
        read: |value, to| {
            let right = |item| {
                let (square, victim) = parts(item, ':', "e3:e4")?;
                Ok(Passed { square: square.square(to.rules)?, victim: victim.square(to.rules)? })
            };
            to.corrections.passed = Some(value.split(',').map(right).collect::<Result<_, _>>()?);
            Ok(())
        },
        write: |from| {
            let rights = from.corrections.passed.iter().flatten();
            list(rights.map(|right| format!("{}:{}", from.name(right.square), from.name(right.victim))))
        },
    },
    Field {
        key: "was",
        read: |value, to| value.split(',').try_for_each(|item| to.past(item)),
        write: |from| {
            list(from.rules.grid().squares().filter_map(|square| hidden_past(from.rules, from.setup, square)))
        },
    },
    Field {
        key: "checks",
        read: |value, to| {
            pair(parts(value, '+', "3+3")?, "a number of checks")
                .map(|checks| to.setup.extras.checks = checks)
        },
        write: |from| {
            let BySide([white, black]) = from.setup.extras.checks;
            let any_given = from.rules.checks_to_give().is_some_and(|all| [white, black] != [all; 2]);
            (any_given && from.lacks(FenField::Checks)).then(|| format!("{white}+{black}"))
        },
    },
    Field {
        key: "clock",
        read: |value, to| value.number("the halfmove clock").map(|clock| to.setup.clock = clock),
        write: |from| {
            let is_hidden = from.lacks(FenField::Clock) || count_in_layout(from.rules, from.setup).is_some();
            let decides = from.mechanisms().claims.quiet_moves > 0;
            (from.wants(decides) && is_hidden && from.setup.clock > 0).then(|| from.setup.clock.to_string())
        },
    },
    Field {
        key: "move",
        read: |value, to| {
            value.number::<u32>("the move number").map(|number| to.setup.number = number.max(1))
        },
        write: |from| {
            let decides =
                from.mechanisms().standstill.turns.is_some() || from.mechanisms().turn.first_moves.is_some();
            (from.wants(decides) && from.lacks(FenField::Move) && from.setup.number > 1)
                .then(|| from.setup.number.to_string())
        },
    },
    Field {
        key: "count",
        read: |value, to| {
            if to.rules.game().mechanisms.counting.is_empty() {
                return Err(value.error("this game has no endgame count"));
            }
            pair(parts(value, '/', "10/128")?, "a number of plies")
                .map(|BySide([plies, limit])| to.setup.extras.count = Some((limit, plies)))
        },
        write: |from| {
            let (limit, plies) = from.setup.extras.count?;
            count_in_layout(from.rules, from.setup).is_none().then(|| format!("{plies}/{limit}"))
        },
    },
    Field {
        key: "die",
        read: |value, to| value.number("the face of the die").map(|face| to.setup.extras.die = Some(face)),
        write: |from| {
            from.setup.extras.die.filter(|_| from.lacks(FenField::Die)).map(|face| face.to_string())
        },
    },
    Field {
        key: "scores",
        read: |value, to| {
            pair(parts(value, ',', "3,0")?, "a score").map(|scores| to.setup.extras.scores = scores)
        },
        write: |from| {
            let BySide([white, black]) = from.setup.extras.scores;
            (from.lacks(FenField::Scores) && [white, black] != [0; 2]).then(|| format!("{white},{black}"))
        },
    },
    Field {
        key: "made",
        read: |value, to| {
            value.number("the moves made in this turn").map(|made| to.setup.extras.moves_made = made)
        },
        write: |from| unless_zero(from.setup.extras.moves_made),
    },
    Field {
        key: "strike",
        read: |value, to| value.square(to.rules).map(|square| to.setup.extras.strike = Some(square)),
        write: |from| {
            from.setup.extras.strike.filter(|_| from.lacks(FenField::Strike)).map(|square| from.name(square))
        },
    },
    Field {
        key: "imitate",
        read: |value, to| to.kind(value).map(|kind| to.setup.extras.imitated = Some(kind)),
        write: |from| from.setup.extras.imitated.map(|kind| from.rules.id(kind).into()),
    },
    Field {
        key: "passes",
        read: |value, to| value.number("a number of passes").map(|passes| to.setup.extras.passes = passes),
        write: |from| {
            unless_zero(from.setup.extras.passes).filter(|_| from.wants(true) || from.has_own_layout())
        },
    },
    Field {
        key: "facing",
        read: |value, to| value.number("a number of turns").map(|turns| to.setup.extras.facing = turns),
        // The first turn can be seen from the board.
        write: |from| {
            unless_zero(from.setup.extras.facing)
                .filter(|_| from.wants(from.setup.extras.facing > 1) || from.has_own_layout())
        },
    },
    Field {
        key: "goal",
        read: |value, to| {
            let number = value.number::<u8>("the number of a goal")?;
            if !(1..=to.rules.definition().goals.len()).contains(&number.into()) {
                return Err(value.expected("the number of one of the game's goals"));
            }
            to.setup.extras.met_goal = Some(number - 1);
            Ok(())
        },
        write: |from| {
            let index = usize::from(from.setup.extras.met_goal?);
            let goal = from.rules.definition().goals.get(index)?;
            let by_castling = [&goal.win, &goal.loss, &goal.draw]
                .into_iter()
                .flatten()
                .any(|condition| condition.castles.is_some());
            (from.wants(true) || from.has_own_layout() || !by_castling).then(|| (index + 1).to_string())
        },
    },
    Field {
        key: "chess960",
        read: |value, to| {
            to.setup.chess960 = true;
            if value.text == "1" { Ok(()) } else { Err(value.expected("`1`")) }
        },
        write: |from| {
            (from.wants(false) && from.setup.chess960 && !from.rules.definition().notation.chess960)
                .then(|| "1".into())
        },
    },
];

struct Reading<'a> {
    rules: &'a Rules,
    setup: &'a mut Setup,
    corrections: Corrections,
}

impl Reading<'_> {
    fn squares(&self, names: Word) -> Result<SquareSet, FenError> {
        names.split(',').map(|name| name.square(self.rules)).collect()
    }

    fn kind(&self, id: Word) -> Result<Kind, FenError> {
        letters::by_id(self.rules.definition(), id.text).ok_or_else(|| id.expected("a piece"))
    }

    /// Reads what the piece on a square once was.
    fn past(&mut self, item: Word) -> Result<(), FenError> {
        let (square, past) = parts(item, ':', "e8:p~")?;
        let origin = match past.text.strip_suffix('~') {
            Some(id) => Origin::Promoted(self.kind(past.part(id))?),
            None if past.text == "-" => Origin::Own,
            None => Origin::Flipped(self.kind(past)?),
        };
        let Occupant::Piece(piece) = &mut self.setup.board[square.square(self.rules)?.index()] else {
            return Err(square.expected("the square of a piece"));
        };
        *piece = piece.with_origin(origin);
        Ok(())
    }
}

struct Writing<'a> {
    rules: &'a Rules,
    setup: &'a Setup,
    corrections: &'a Corrections,
    detail: Detail,
}

impl Writing<'_> {
    /// Whether state is wanted that other programs would not miss, given whether it `decides` the game.
    fn wants(&self, decides: bool) -> bool {
        self.detail >= if decides { Detail::Deciding } else { Detail::Full }
    }

    fn lacks(&self, field: FenField) -> bool {
        !layout(self.rules).contains(&field)
    }

    fn has_own_layout(&self) -> bool {
        self.rules.definition().notation.fen.is_some()
    }

    fn mechanisms(&self) -> &Mechanisms {
        &self.rules.game().mechanisms
    }

    fn name(&self, square: Square) -> String {
        self.rules.grid().name(square)
    }
}

fn parts<'a>(word: Word<'a>, sign: char, example: &str) -> Result<(Word<'a>, Word<'a>), FenError> {
    word.split_once(sign).ok_or_else(|| word.expected(&format!("a value such as `{example}`")))
}

fn list(items: impl Iterator<Item = String>) -> Option<String> {
    items.reduce(|list, item| list + "," + &item)
}

fn unless_zero(count: u8) -> Option<String> {
    (count > 0).then(|| count.to_string())
}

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
    setup.extras.count.filter(|&(limit, _)| limit > 0 && has_place())
}

pub(super) fn pair((first, second): (Word, Word), what: &str) -> Result<BySide<u16>, FenError> {
    Ok(BySide([first.number(what)?, second.number(what)?]))
}

pub(super) fn read<'a>(
    words: impl Iterator<Item = Word<'a>>,
    rules: &Rules,
    setup: &mut Setup,
) -> Result<Corrections, FenError> {
    let mut reading = Reading { rules, setup, corrections: Corrections::default() };
    let mut seen = Vec::new();
    for word in words {
        let (key, value) = word.split_once('=').ok_or_else(|| word.expected("the end of the FEN"))?;
        if seen.contains(&key.text) {
            return Err(key.error(format!("the field {} is given twice", quote(key.text))));
        }
        seen.push(key.text);
        let field = FIELDS.iter().find(|field| field.key == key.text).ok_or_else(|| {
            let hint = did_you_mean(key.text, FIELDS.map(|field| field.key));
            key.error(format!("a FEN has no field {}{hint}", quote(key.text)))
        })?;
        (field.read)(value, &mut reading)?;
    }
    Ok(reading.corrections)
}

/// Appends the state that the layout has not shown.
pub(super) fn write(
    rules: &Rules,
    setup: &Setup,
    corrections: &Corrections,
    detail: Detail,
    text: &mut String,
) {
    let writing = Writing { rules, setup, corrections, detail };
    for field in &FIELDS {
        if let Some(value) = (field.write)(&writing) {
            _ = write!(text, " {}={value}", field.key);
        }
    }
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
