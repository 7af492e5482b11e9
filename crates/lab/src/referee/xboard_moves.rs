//! How the XBoard protocol spells squares, moves and the names of games.

use nightrider::notation::MoveError;
use nightrider::{Grid, Move, MoveKind, Position, Rules, Square};
use nightrider_session::entry::victims_on_the_way;

const NULL_MOVE: &str = "@@@@";

/// The games that the protocol has its own name for, as (ours, the protocol's).
const VARIANT_NAMES: [(&str, &str); 1] = [("chess", "normal")];

/// The name that the `variant` command gives this game.
pub fn variant_name(rules: &Rules) -> &str {
    protocol_name(rules.name())
}

/// The same, from our name alone.
pub fn protocol_name(name: &str) -> &str {
    VARIANT_NAMES.iter().find(|(ours, _)| *ours == name).map_or(name, |(_, theirs)| theirs)
}

/// Our name for the game that a `variant` command names.
pub fn game_name(variant: &str) -> &str {
    VARIANT_NAMES.iter().find(|(_, theirs)| *theirs == variant).map_or(variant, |(ours, _)| ours)
}

/// What the protocol adds to our rank numbers: it counts from 0 on boards of ten ranks, and else from 1.
fn rank_shift(grid: &Grid) -> i32 {
    i32::from(grid.ranks() != 10) - i32::from(grid.rank_number(0))
}

/// Adds `shift` to every number in a move.
fn renumber(text: &str, shift: i32) -> String {
    let mut renumbered = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, from_number) = rest.split_at(start);
        let end = from_number.find(|c: char| !c.is_ascii_digit()).unwrap_or(from_number.len());
        let (number, after) = from_number.split_at(end);
        renumbered.push_str(before);
        match number.parse::<u8>() {
            Ok(rank) if before.ends_with(|c: char| c.is_ascii_lowercase()) && before != "roll" => {
                renumbered.push_str(&(i32::from(rank) + shift).to_string());
            }
            _ => renumbered.push_str(number),
        }
        rest = after;
    }
    renumbered + rest
}

pub fn parse_square(grid: &Grid, name: &str) -> Option<Square> {
    grid.parse(&renumber(name, -rank_shift(grid)))
}

/// Spells a legal move. One that captures on its way has a leg to each victim: `e4e5,e5f6`.
pub fn write(position: &Position, mv: Move) -> String {
    let grid = position.rules().grid();
    let uci = position.uci(mv);
    let text = match (mv.kind(), mv.from(), mv.via()) {
        _ if is_null(mv) => return NULL_MOVE.into(),
        (MoveKind::Castle, Some(king), Some(partner)) if position.is_chess960() && mv.gate().is_none() => {
            return if grid.file(partner) > grid.file(king) { "O-O" } else { "O-O-O" }.into();
        }
        _ => legs(position, mv, &uci).unwrap_or(uci),
    };
    renumber(&text, rank_shift(grid))
}

fn is_null(mv: Move) -> bool {
    let stays = mv.kind() == MoveKind::Pass || mv.kind() == MoveKind::Plain && mv.from() == mv.to();
    stays && mv.change().is_none() && mv.wall().is_none() && mv.gate().is_none()
}

fn legs(position: &Position, mv: Move, uci: &str) -> Option<String> {
    let grid = position.rules().grid();
    let victims = Some(victims_on_the_way(position, mv)).filter(|victims| !victims.is_empty())?;
    let stops = [&[mv.from()?], victims.as_slice(), &[mv.to()?]].concat();
    let legs: Vec<_> = stops.windows(2).map(|leg| grid.name(leg[0]) + &grid.name(leg[1])).collect();
    let promotion = uci.rsplit(|c: char| c.is_ascii_digit()).next()?;
    Some(legs.join(",") + promotion)
}

/// Reads a legal move as the protocol spells it, in coordinates or SAN.
pub fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    if text == NULL_MOVE {
        let pass = position.legal_moves().into_iter().find(|&mv| is_null(mv));
        return pass.ok_or_else(|| MoveError::Illegal("there is no pass in this position".into()));
    }
    // A final `=` declines a promotion.
    let text = text.strip_suffix('=').unwrap_or(text);
    if text.contains(',')
        && let Some(mv) = position.legal_moves().into_iter().find(|&mv| write(position, mv) == text)
    {
        return Ok(mv);
    }
    position.parse_move(&renumber(text, -rank_shift(position.rules().grid())))
}
