//! A game's mechanisms and ends in plain words.

use nightrider::definition::*;
use nightrider::{Rules, Side};

use super::phrases::*;

/// How the game is played: its turns, and each mechanism that it uses.
pub fn play(rules: &Rules) -> Vec<String> {
    let (game, grid) = (rules.definition(), rules.grid());
    let mut said = Sentences::default();
    let first = rules.side_name(rules.start().side());
    said.add(format!(
        "The board has {} and {}, and {first} begins",
        counted(grid.files(), "file"),
        counted(grid.ranks(), "rank")
    ));
    said.when(game.wrap != Wrap::None, "The left and right edges are joined");
    said.when(game.wrap == Wrap::Torus, "So are the top and bottom edges");
    said.when(!game.shuffle.is_empty(), "The start position is dealt at random");
    turns(rules, &mut said);
    checks(rules, &mut said);
    hands(rules, &mut said);
    effects(rules, &mut said);
    said.when(game.duties.capture == CaptureDuty::Must, "A player who can capture must");
    said.when(game.duties.capture == CaptureDuty::Most, "A player must capture as many pieces as possible");
    said.when(game.duties.drop, "No piece may move while one can be dropped");
    said.when(game.duties.superko, "No move may bring back an earlier board");
    for trade in game.trades.iter() {
        let one = one_of(rules, &trade.pieces);
        let near = only_if(trade.adjacent_exempt, ", unless they are neighbours");
        let also = only_if(
            !trade.unless_also_taking.is_empty(),
            ". Taking a valuable piece on the way lifts the ban",
        );
        said.when(trade.protected, format!("{one} may not capture another that is protected{near}{also}"));
        let reply =
            format!("Just after a lesser piece has taken {one}, a lesser piece may not take one elsewhere");
        said.when(trade.counter_strike, reply);
    }
    said.0
}

fn turns(rules: &Rules, said: &mut Sentences) {
    let turn = &rules.definition().turn;
    if let Some(faces) = turn.die {
        let when = if turn.shared_roll { "each pair of turns, and serves both players" } else { "each turn" };
        said.add(format!("A die with {faces} faces is rolled before {when}"));
    }
    let opening = turn.first_moves.map_or(String::new(), |moves| format!(" (the very first has {moves})"));
    said.when(turn.moves > 1, format!("A turn has {} moves{opening}, and giving check ends it", turn.moves));
    sided(rules, &turn.pass, |who, pass| match pass {
        Pass::Never => {}
        Pass::Always => said.add(format!("{who} may pass")),
        Pass::WhenStuck => said.add(format!("{who} passes when no move is possible")),
    });
}

/// Speaks of both sides at once where they are alike.
fn sided<T: PartialEq>(rules: &Rules, value: &Sided<T>, mut say: impl FnMut(&str, &T)) {
    match value.of(Side::White) == value.of(Side::Black) {
        true => say("A player", value.of(Side::White)),
        false => Side::BOTH.into_iter().for_each(|of| say(rules.side_name(of), value.of(of))),
    }
}

fn royals(rules: &Rules) -> Pieces {
    List(rules.kinds().filter(|&kind| rules.piece(kind).royal).map(|kind| rules.id(kind).into()).collect())
}

fn checks(rules: &Rules, said: &mut Sentences) {
    let (check, royals) = (&rules.definition().check, royals(rules));
    if let Some(vital) = &check.vital {
        let (one, most) = (one_of(rules, &vital.pieces), vital.at_most);
        let few = match usize::from(most) {
            1 => " if it is its side's only one".into(),
            most => only_if(most < rules.grid().area(), format!(" while its side has at most {most}")),
        };
        said.add(format!("{one} may not be left open to capture{few}"));
        said.when(vital.not_all_attacked, "However many there are, they may not all be attacked at once");
    }
    if royals.is_empty() {
        return;
    }
    let royal = pieces(rules, &royals);
    said.when(check.enforced, format!("No move may leave one's own {royal} open to capture"));
    said.when(!check.enforced, format!("Check restricts nothing: the {royal} can be captured"));
    sided(rules, &check.keep, |who, keep| {
        said.when(*keep == Keep::Last, format!("{who} needs to keep only one {royal}"))
    });
    said.when(!check.giving, "No move may give check");
    said.when(!check.flight, format!("A {royal} in check may move only to capture the checker"));
    said.when(
        check.facing_truce,
        "When the royal pieces face each other, the next move must part them, or pass",
    );
    said.when(rules.definition().castling.opposite, "The players may not castle on the same wing");
}

fn hands(rules: &Rules, said: &mut Sentences) {
    let hands = &rules.definition().hands;
    let form = only_if(hands.keep_promotion, ", and stays promoted");
    said.when(hands.captured == Captured::Captor, format!("A captured piece joins its captor's hand{form}"));
    said.when(
        hands.captured == Captured::Owner,
        format!("A captured piece returns to its owner's hand{form}"),
    );
    let place = match hands.place {
        Placement::Anywhere => "",
        Placement::Bracketing => " where it brackets a line of enemy pieces",
        Placement::BesideOwn => " next to a friendly piece",
        Placement::ApartFromEnemy => " with no enemy beside it on the rank or file",
        Placement::Stacked => " on the first rank or on top of another piece",
        Placement::SlidIn => " where a piece sliding in from the edge would stop",
    };
    let within = hands.zone.as_ref().map_or(String::new(), |within| format!(", on {}", zone(rules, within)));
    let what = match hands.unlimited.is_empty() {
        true => "a piece from the hand".into(),
        false => one_of(rules, &hands.unlimited),
    };
    said.when(
        hands.drops || !hands.unlimited.is_empty(),
        format!("A turn can put {what} on an empty square{place}{within}"),
    );
    if let Some(first) = &hands.fill_first {
        said.add(format!("While {} is empty, pieces are put only there", zone(rules, first)));
    }
    said.when(hands.drop_flipped, "A piece may be dropped with either face up");
    said.when(!hands.drop_checks, "A drop may not give check");
    said.when(
        hands.gating,
        "A piece that first leaves the back rank may leave one from the hand in its place",
    );
    said.when(hands.waiting.is_some(), "A waiting piece enters when the piece in front of it first moves");
}

fn effects(rules: &Rules, said: &mut Sentences) {
    let game = rules.definition();
    let area = |betza: &str| match betza {
        "K" => "the eight squares around".into(),
        "W" => "the four squares beside".into(),
        other => format!("the squares that {other} reaches from"),
    };
    for blast in game.blasts.iter() {
        let deed =
            if blast.quiet { "moves".into() } else { format!("captures {}", one_of(rules, &blast.taking)) };
        let spared = only_if(!blast.spares.is_empty(), format!(", except {}", one_of(rules, &blast.spares)));
        let mover = match blast.survivors.is_empty() {
            true => "The mover is removed too".into(),
            false => format!(
                "{} survives its own blast",
                sentence(&one_of(rules, &blast.survivors)).trim_end_matches('.')
            ),
        };
        let fate = if blast.leaves_walls { "turned into a wall" } else { "removed" };
        let (by, area) = (one_of(rules, &blast.by), area(&blast.area));
        said.add(format!("When {by} {deed}, every piece on {area} it is {fate}{spared}. {mover}"));
    }
    for spell in game.spells.iter() {
        let effect = match spell.effect {
            SpellEffect::Freeze => "enemy pieces cannot move",
            SpellEffect::Burn => "an enemy piece that lands is removed",
            SpellEffect::Protect => "friendly pieces cannot be captured",
        };
        said.add(format!("On {} {}, {effect}", area(&spell.area), one_of(rules, &spell.by)));
    }
    if let Some(conversion) = &game.conversion {
        said.add(match conversion.of {
            Converted::Neighbours => "Enemy pieces next to where a piece arrives change sides",
            Converted::Bracketed => {
                "Enemy pieces in a line between the new piece and a friendly one change sides"
            }
        });
    }
    if let Some(enclosure) = &game.enclosure {
        let own = if enclosure.suicide { "may" } else { "may not" };
        said.add(format!(
            "A group with no empty point beside it is captured. A move {own} bring that fate on its own group"
        ));
    }
    if let Some(walls) = &game.walls {
        let place = match walls.place {
            WallPlace::Anywhere => "any empty square",
            WallPlace::InReach => "a square that the moved piece could move to next",
            WallPlace::Behind => "the square that the piece left",
            WallPlace::Edge => "an empty square on the rim or beside a wall",
        };
        let when =
            if walls.instead_of_move { "Instead of moving, a player may put" } else { "Each move also puts" };
        let within =
            walls.zone.as_ref().map_or(String::new(), |within| format!(" (on {})", zone(rules, within)));
        let single = only_if(walls.single, ", and the older wall vanishes");
        said.add(format!("{when} a wall on {place}{within}{single}. A wall blocks, and cannot be captured"));
    }
    for scoring in game.scoring.iter() {
        let (one, points) = (one_of(rules, &scoring.piece), counted(scoring.points, "point"));
        said.add(match &scoring.arrives {
            Some(on) => format!(
                "When {one} arrives on {}, its owner gains {points}, whoever moved it",
                zone(rules, on)
            ),
            None => format!("Capturing {one} gains {points}"),
        });
    }
}

fn verb(verdict: Wdl) -> &'static str {
    match verdict {
        Wdl::Win => "wins",
        Wdl::Loss => "loses",
        Wdl::Draw => "draws",
    }
}

/// Every way in which the game ends.
pub fn ends(rules: &Rules) -> Vec<String> {
    let (game, royals) = (rules.definition(), royals(rules));
    let ending = &game.ending;
    let mut said = Sentences::default();
    for goal in game.goals.iter() {
        let who = goal.side.map_or("A player", |only| rules.side_name(only));
        for (verdict, condition) in [(Wdl::Win, &goal.win), (Wdl::Loss, &goal.loss), (Wdl::Draw, &goal.draw)]
        {
            if let Some(condition) = condition {
                said.add(format!("{who} {} {}", verb(verdict), meeting(rules, condition, goal.side)));
            }
        }
    }
    let has_check = (!royals.is_empty() && game.check.enforced) || game.check.vital.is_some();
    said.when(has_check, format!("A player who is checkmated {}", verb(ending.checkmate)));
    let royal = pieces(rules, &royals);
    said.when(
        !royals.is_empty() && !game.check.enforced,
        format!("A player who is left without a {royal} loses"),
    );
    let stuck = if has_check { "who has no move and is not in check" } else { "who has no move" };
    let by_count =
        only_if(ending.stalemate_by_count, " with fewer pieces; with more, the result is reversed");
    said.add(format!("A player {stuck} {}{by_count}", verb(ending.stalemate)));
    said.when(
        !ending.mate_not_by.is_empty(),
        format!("A mate by {} alone loses", one_of(rules, &ending.mate_not_by)),
    );
    let needed = one_of(rules, &ending.mate_needs);
    said.when(
        !ending.mate_needs.is_empty(),
        format!("A mate only draws unless {needed} gave one of the last checks"),
    );

    let level = if ending.tiebreak.is_some() { "ends the game" } else { "is a draw" };
    let can_pass = Side::BOTH.iter().all(|&side| *game.turn.pass.of(side) != Pass::Never);
    said.when(can_pass && ending.two_passes, format!("A second pass in a row {level}"));
    said.when(ending.full_board, format!("A full board {level}"));
    if let Some(turns) = ending.turns {
        said.add(format!("The end of turn {turns} {level}"));
    }
    let quiet =
        format!("A run of {} moves each with no capture or other progress {level}", ending.quiet_moves);
    said.when(ending.quiet_moves > 0, quiet);
    repetition(rules, level, &mut said);
    if let Some(tiebreak) = &ending.tiebreak {
        let black = rules.side_name(Side::Black);
        let komi = only_if(tiebreak.komi != 0.0, format!(", with {} added for {black}", tiebreak.komi));
        let favoured = rules.side_name(if tiebreak.komi < 0.0 { Side::White } else { Side::Black });
        said.add(match tiebreak.by {
            Count::Pieces if tiebreak.values.is_empty() => {
                format!("In place of a draw, more pieces win{komi}")
            }
            Count::Pieces => format!("In place of a draw, more material wins{komi}"),
            Count::Area => format!(
                "In place of a draw, the larger area wins: pieces and the points that they surround{komi}"
            ),
            Count::Score => format!("In place of a draw, the higher score wins{komi}"),
            Count::Nothing => format!("In place of a draw, {favoured} wins"),
        });
    }
    let mut limits: Vec<_> = ending.counting.iter().map(|counting| counting.moves).collect();
    limits.sort_unstable();
    limits.dedup();
    let moves = listed(limits.iter().map(u16::to_string), "or");
    said.when(
        !limits.is_empty(),
        format!("An endgame is drawn unless it is won in {moves} moves, by the material left"),
    );
    said.when(ending.bare_royal.is_some(), format!("A player who has only a {royal} left loses"));
    said.when(ending.only_promotions, "It is a draw when a player's last piece can do nothing but promote");
    said.0
}

fn repetition(rules: &Rules, level: &str, said: &mut Sentences) {
    let rule = &rules.definition().ending.repetition;
    let who = rule.side.map_or("the player to move", |only| rules.side_name(only));
    let result = if rule.result == Wdl::Draw {
        format!("that {level}")
    } else {
        format!("{who} {}", verb(rule.result))
    };
    said.when(rule.count > 0, format!("When a position has come {} times, {result}", rule.count));
    let deeds = [
        (rule.perpetual_check, "checking"),
        (rule.perpetual_attack, "attacking"),
        (rule.chase.is_some(), "chasing"),
    ];
    let deeds = listed(deeds.into_iter().filter(|(applies, _)| *applies).map(|(_, deed)| deed), "or");
    said.when(!deeds.is_empty(), format!("A player who repeats by {deeds} with every move loses"));
    said.when(
        rule.shuttle.is_some(),
        "A player who takes one piece to and fro for four moves in a row loses",
    );
}

/// What a side does to meet a condition: "by giving 3 checks".
fn meeting(rules: &Rules, condition: &Condition, only: Option<Side>) -> String {
    let any = List(vec!["*".into()]);
    let kinds = condition.piece.as_ref().unwrap_or(&any);
    let (one, name) = (one_of(rules, kinds), pieces(rules, kinds));
    let place = |of: &Zone| zone_for(rules, of, only);
    let wings = |wings: &[Wing]| listed(wings.iter().map(|wing| format!("{wing:?}").to_lowercase()), "or");
    let axes =
        condition.along.iter().flat_map(|axes| axes.iter()).map(|axis| format!("{axis:?}").to_lowercase());
    let along = only_if(condition.along.is_some(), format!(", along {}", listed(axes, "or")));
    let of_kind = only_if(name != "piece", format!(" ({name})"));
    if let Some(target) = &condition.reaches {
        let who = if condition.count > 1 { format!("{} pieces{of_kind}", condition.count) } else { one };
        let timing = match condition.timing {
            Timing::AtOnce => String::new(),
            Timing::AfterReply => ", and keeping it there for a turn".into(),
            Timing::LevelTurns => format!(". {} gets one move to draw level", rules.side_name(Side::Black)),
        };
        let (safe, filled) =
            (only_if(condition.safe, ", unattacked"), only_if(condition.or_filled, " (one, if it is full)"));
        format!("by bringing {who} to {}{filled}{safe}{timing}", place(target))
    } else if let Some(target) = &condition.leaves {
        format!("by moving {one} off {}", place(target))
    } else if let Some(extinct) = &condition.extinct {
        let name = pieces(rules, extinct);
        let left = match (condition.at_most, condition.each && name == "piece") {
            (0, true) => "on losing every piece of any one type".into(),
            (0, _) if condition.each && rules.kinds_in(extinct).iter().count() > 1 => {
                format!("on having none left of any one of these: {name}")
            }
            (0, _) => format!("on having no {name} left"),
            (most, _) => format!("on being down to {}", counted(most, &name)),
        };
        let least = condition.opponent_at_least;
        left + &only_if(least > 0, format!(" while the opponent has at least {least}"))
            + &condition
                .opponent_at_most
                .map_or(String::new(), |most| format!(" while the opponent has at most {most}"))
            + &only_if(condition.board_only, ", not counting the hand")
            + &only_if(condition.reply, ", unless the reply levels that")
    } else if let Some(checks) = condition.checks {
        format!("by giving {}", counted(checks, "check"))
    } else if let Some(score) = condition.score {
        format!("on reaching {}", counted(score, "point"))
    } else if let Some(length) = condition.line {
        format!("by making an unbroken line of {length}{of_kind}{along}")
    } else if let Some(count) = condition.aligned {
        format!("by having {count} pieces{of_kind} on one line{along}")
    } else if let Some(size) = condition.block {
        format!("by filling a square of {size} by {size}{of_kind}")
    } else if let Some(ends) = &condition.connects {
        format!("by joining {} with a chain of pieces{of_kind}{along}", listed(ends.iter().map(place), "and"))
    } else if let Some(castles) = &condition.castles {
        format!("by castling {}", wings(castles))
    } else {
        format!(
            "on losing the right to castle {}",
            wings(condition.cannot_castle.as_ref().map_or(&[], |wings| wings))
        )
    }
}
