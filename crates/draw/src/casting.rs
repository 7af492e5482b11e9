//! Which figure stands for which piece.

use std::collections::HashSet;
use std::sync::LazyLock;

use nightrider::betza::{self, Action, Leg, LegGraph, OpenTo};
use nightrider::definition::PieceDef;

use crate::figure::Figure;
use crate::figures::FIGURES;

/// How a piece type is shown among figures.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Figure(&'static Figure),
    /// A royal piece that moves like the figure.
    Crowned(&'static Figure),
    /// Another type has the figure already, so this one wears its letter too.
    Badged(&'static Figure),
    Token,
}

/// The everyday moves of a piece, however they were spelt.
#[derive(Default, PartialEq)]
pub(crate) struct Gait {
    /// The moves of one leg.
    pub simple: HashSet<Leg>,
    pub bent: HashSet<LegGraph>,
}

impl Gait {
    pub fn of<'a>(spellings: impl IntoIterator<Item = &'a str>) -> Gait {
        let mut gait = Gait::default();
        let terms =
            spellings.into_iter().filter_map(|text| betza::parse(text).ok()).flat_map(|piece| piece.terms);
        for term in terms.filter(|term| term.open_to == OpenTo::Any) {
            match term.action {
                Action::Legs(graph) if graph.legs.iter().all(|leg| leg.next.is_empty()) => {
                    gait.simple.extend(graph.legs)
                }
                Action::Legs(graph) => drop(gait.bent.insert(graph)),
                _ => {}
            }
        }
        gait
    }

    /// Leaves out the moves that depend on where the piece stands.
    pub fn of_piece(piece: &PieceDef) -> Gait {
        Gait::of(piece.moves.iter().filter(|moves| moves.from.is_none()).map(|moves| moves.betza.as_str()))
    }

    pub fn figure(&self) -> Option<&'static Figure> {
        static KNOWN: LazyLock<Vec<(Gait, &Figure)>> = LazyLock::new(|| {
            FIGURES
                .iter()
                .flat_map(|figure| figure.moves.iter().map(move |&text| (Gait::of([text]), figure)))
                .collect()
        });
        KNOWN.iter().find(|(gait, _)| gait == self).map(|&(_, figure)| figure)
    }
}

pub(crate) fn by_name(name: &str) -> Option<&'static Figure> {
    Figure::named(&name.trim().to_lowercase().replace([' ', '_'], "-"))
}

/// The roles that suit a piece, by rank of the evidence: its name, its moves, what it is, a word of its name.
fn wishes(piece: &PieceDef) -> [Option<Role>; 4] {
    let name = piece.name.as_deref().unwrap_or_default();
    let by_moves = Gait::of_piece(piece).figure();
    let by_word = name.rsplit([' ', '-']).find_map(by_name);
    if piece.royal {
        // Whatever it is called, the piece to be mated must be easy to find.
        let plain = |figure: &&Figure| ["king", "man", "gold", "wazir"].contains(&figure.names[0]);
        let crowned = by_moves.or(by_name(name)).filter(|figure| !plain(figure)).map(Role::Crowned);
        return [crowned.or(Figure::named("king").map(Role::Figure)), None, None, None];
    }
    [by_name(name), by_moves, Figure::named("pawn").filter(|_| piece.pawn), by_word]
        .map(|figure| figure.map(Role::Figure))
}

/// A role for each piece. No two look alike unless their `art` says so.
pub(crate) fn cast(pieces: &[&PieceDef]) -> Vec<Role> {
    let mut roles: Vec<Option<Role>> =
        pieces.iter().map(|piece| piece.art.as_deref().and_then(by_name).map(Role::Figure)).collect();
    let key = |role: Role| match role {
        Role::Figure(figure) | Role::Badged(figure) => (figure.names[0], false),
        Role::Crowned(figure) => (figure.names[0], true),
        Role::Token => ("", false),
    };
    let mut taken: HashSet<_> = roles.iter().flatten().map(|&role| key(role)).collect();
    let wishes: Vec<_> = pieces.iter().map(|piece| wishes(piece)).collect();
    for rank in 0..4 {
        for (role, wishes) in roles.iter_mut().zip(&wishes).filter(|(role, _)| role.is_none()) {
            *role = wishes[rank].filter(|&wish| taken.insert(key(wish)));
        }
    }
    let understudy = |wishes: &[Option<Role>; 4]| match wishes.iter().flatten().next() {
        Some(Role::Figure(figure) | Role::Crowned(figure)) => Role::Badged(figure),
        _ => Role::Token,
    };
    roles.iter().zip(&wishes).map(|(role, wishes)| role.unwrap_or_else(|| understudy(wishes))).collect()
}
