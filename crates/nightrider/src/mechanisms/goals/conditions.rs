//! From a goal's condition, as the definition has it, to its test.

use super::{Extinct, Selection, Test, ZoneGoal};
use crate::board::BySide;
use crate::definition::{self, Condition, Key, Resolver, Timing};
use crate::mechanisms::patterns::{Pattern, Shape};
use crate::mechanisms::traits::{Mechanism, Traits};

pub(super) fn resolve(resolver: &mut Resolver, key: &Key, condition: &Condition) -> Option<Test> {
    let c = condition;
    let kinds = c.piece.as_ref().map_or_else(|| resolver.kinds().collect(), |_| Vec::new());
    let kinds = c.piece.as_ref().map_or(kinds, |pieces| resolver.list(&key.at("piece"), pieces));
    let pattern = |resolver: &Resolver, shape| {
        Test::Pattern(
            Selection::new(resolver, kinds.clone()),
            Pattern::new(shape, c.along.as_ref().map(|along| &along[..])),
        )
    };
    let mut tests = Vec::new();
    if let Some(zone) = &c.reaches {
        let (pieces, zones) =
            (Selection::new(resolver, kinds.clone()), resolver.zones(&key.at("reaches"), zone));
        let reach = ZoneGoal {
            pieces,
            zones,
            count: c.count.into(),
            or_filled: c.or_filled,
            safe: c.safe,
            timing: c.timing,
        };
        tests.push(Test::Reach(Box::new(reach)));
    }
    if let Some(zone) = &c.leaves {
        tests.push(Test::Leave(
            kinds.iter().copied().collect(),
            Box::new(resolver.zones(&key.at("leaves"), zone)),
        ));
    }
    if let Some(pieces) = &c.extinct {
        let kinds = resolver.list(&key.at("extinct"), pieces);
        let singles = (c.each || kinds.len() == 1).then(|| kinds.clone());
        let groups = match c.each {
            true => kinds.into_iter().map(|kind| Selection::These(vec![kind])).collect(),
            false => vec![Selection::new(resolver, kinds)],
        };
        tests.push(Test::Extinct(Extinct {
            groups,
            singles,
            at_most: c.at_most.into(),
            opponent_at_least: c.opponent_at_least.into(),
            opponent_at_most: c.opponent_at_most.map_or(u32::MAX, u32::from),
            counts_hands: !c.board_only,
            reply: c.reply,
        }));
    }
    match c.connects.as_deref() {
        Some([from, to]) => {
            let [from, to] =
                [(0, from), (1, to)].map(|(index, zone)| resolver.zones(&key.at("connects").at(index), zone));
            tests.push(pattern(resolver, Shape::Chain(Box::new(BySide::new(|side| [from[side], to[side]])))));
        }
        Some(_) => resolver.refuse(&key.at("connects"), "give the two zones to connect"),
        None => {}
    }
    let shapes = [c.line.map(Shape::Line), c.aligned.map(Shape::Aligned), c.block.map(Shape::Block)];
    tests.extend(shapes.into_iter().flatten().map(|shape| pattern(resolver, shape)));
    tests.extend(c.checks.map(|_| Test::Checks));
    tests.extend(c.score.map(Test::Score));
    tests.extend(c.castles.as_ref().map(|wings| Test::Castle(wings.to_vec())));
    tests.extend(c.cannot_castle.as_ref().map(|wings| Test::CannotCastle(wings.to_vec())));
    if tests.len() != 1 && (c.connects.is_none() || !tests.is_empty()) {
        let names = "`reaches`, `leaves`, `extinct`, `checks`, `score`, `line`, `aligned`, `block`, `connects`, `castles` and `cannot_castle`";
        resolver.refuse(key, format!("a condition needs exactly one of {names}"));
    }
    let test = tests.pop()?;
    let (reach, extinct) = (matches!(test, Test::Reach(_)), matches!(test, Test::Extinct(_)));
    let shaped = matches!(test, Test::Pattern(..));
    let qualifiers = [
        ("piece", c.piece.is_some(), reach || shaped || c.leaves.is_some()),
        ("count", c.count != 1, reach),
        ("or_filled", c.or_filled, reach),
        ("safe", c.safe, reach),
        ("timing", c.timing != Timing::AtOnce, reach),
        ("at_most", c.at_most != 0, extinct),
        ("each", c.each, extinct),
        ("opponent_at_least", c.opponent_at_least != 0, extinct),
        ("opponent_at_most", c.opponent_at_most.is_some(), extinct),
        ("board_only", c.board_only, extinct),
        ("reply", c.reply, extinct),
        ("along", c.along.is_some(), shaped),
    ];
    for (name, ..) in qualifiers.into_iter().filter(|&(_, given, meaningful)| given && !meaningful) {
        resolver.refuse(&key.at(name), format!("`{name}` has no meaning in this condition"));
    }
    Some(test)
}

impl Mechanism for definition::Goal {
    fn traits(&self) -> Traits {
        let Self { win, loss, draw, side } = self;
        let decides = Traits::WINS_WITH_LITTLE.when(win.is_some() || loss.is_some());
        decides | win.traits() | loss.traits() | draw.traits() | Traits::FAVOURS_A_SIDE.when(side.is_some())
    }
}

impl Mechanism for definition::Condition {
    fn traits(&self) -> Traits {
        let Self {
            piece: _,
            reaches: _,
            count: _,
            or_filled: _,
            safe: _,
            timing,
            leaves,
            extinct: _,
            at_most: _,
            each: _,
            opponent_at_least: _,
            opponent_at_most: _,
            board_only: _,
            reply: _,
            checks,
            score: _,
            line: _,
            aligned: _,
            block: _,
            connects: _,
            along: _,
            castles,
            cannot_castle: _,
        } = self;
        Traits::ADDS_STATE.when(leaves.is_some() || castles.is_some() || checks.is_some())
            | Traits::FAVOURS_A_SIDE.when(*timing == Timing::LevelTurns)
    }
}
