//! Promotion in the style of chess or of shogi, and `morph`.

use nightrider::MAX_EXTENT;
use nightrider::definition::*;

use super::Diagram;
use super::settings::number;
use crate::findings::{Bad, Read};
use crate::region::Region;

/// An entry of `promoChoice`.
struct Choice {
    index: usize,
    /// White's squares on which it is offered.
    open: Region,
    from_hand: bool,
}

impl<'a> Diagram<'a> {
    pub(super) fn promotion_offset(&self) -> Read<'a, usize> {
        Ok(self.settings.number("promoOffset", 0..=self.types.len() as i32 - 1, 0)? as usize)
    }

    fn promoting_types(&self) -> Read<'a, usize> {
        Ok(self.types.len().min(self.settings.number("maxPromote", 0..=i32::MAX, 1)? as usize))
    }

    /// The type that shogi-style promotion turns this one into.
    pub(super) fn flip_target(&self, index: usize) -> Read<'a, Option<usize>> {
        let offset = self.promotion_offset()?;
        let target = if index + offset < self.types.len() { index + offset } else { offset };
        Ok((offset != 0 && index < self.promoting_types()? && target != index).then_some(target))
    }

    /// White's last ranks. Those of waiting pieces are out of play, so the last rank is the one before.
    fn last_ranks(&self, depth: i32) -> Read<'a, Region> {
        let depth = if depth == 1 && self.settings.switch("autoGate")? { 2 } else { depth };
        Ok(Region::ranks(self.board.ranks.saturating_sub(depth as u8)..=u8::MAX) & self.board.all())
    }

    pub(super) fn promotions(&self, game: &mut Definition) -> Read<'a, ()> {
        let zone = self.last_ranks(self.settings.number("promoZone", 0..=MAX_EXTENT.into(), 1)?)?;
        let is_shogi_style = self.promotion_offset()? != 0;
        for index in 0..self.promoting_types()? {
            let rules = match self.flip_target(index)? {
                _ if zone.is_empty() => Vec::new(),
                Some(target) => self.flips(target, zone, game.hands.captured == Captured::Nobody),
                None if is_shogi_style => Vec::new(),
                None => self.choices(index, zone, game)?,
            };
            let piece = &mut game.pieces[index];
            piece.promotes = List(rules);
            piece.resets_clock = (!piece.pawn).then_some(Sided::Both(true));
        }
        Ok(())
    }

    fn rule(&self, to: impl IntoIterator<Item = usize>, squares: Region) -> Promotion {
        let to = List(to.into_iter().map(|index| self.types[index].id.clone()).collect());
        Promotion { to, zone: self.board.zone([squares, self.for_black(squares)]), ..Promotion::default() }
    }

    fn flips(&self, target: usize, zone: Region, is_like_chu: bool) -> Vec<Promotion> {
        let flip =
            Promotion { when: Trigger::Touching, style: PromotionStyle::Flip, ..self.rule([target], zone) };
        if is_like_chu {
            vec![
                Promotion { when: Trigger::Entering, ..flip.clone() },
                Promotion { on_capture: true, ..flip },
            ]
        } else {
            vec![flip]
        }
    }

    /// The rules by which a type that ends a move in `zone` must take one of `promoChoice`.
    fn choices(&self, own: usize, zone: Region, game: &Definition) -> Read<'a, Vec<Promotion>> {
        let mut forced = zone;
        let mut groups: Vec<(Region, bool, Vec<usize>)> = Vec::new();
        for Choice { index, open, from_hand } in self.read_choices(game)? {
            let open = open & zone;
            match groups.iter_mut().find(|group| (group.0, group.1) == (open, from_hand)) {
                _ if index == own => forced = forced - open,
                _ if open.is_empty() => {}
                Some((_, _, members)) if members.contains(&index) => {}
                Some((_, _, members)) => members.push(index),
                None => groups.push((open, from_hand, vec![index])),
            }
        }
        if !forced.is_empty() && groups.iter().all(|group| group.0 != forced) {
            groups.push((forced, false, Vec::new()));
        }
        let rule = |(open, from_hand, members): (Region, bool, Vec<usize>)| Promotion {
            from_hand,
            force: if open == forced {
                members.is_empty().then_some(Force::Always)
            } else {
                Some(Force::Never)
            },
            ..self.rule(members, open)
        };
        Ok(groups.into_iter().map(rule).collect())
    }

    fn read_choices(&self, game: &Definition) -> Read<'a, Vec<Choice>> {
        let mut text = self.settings.value("promoChoice").unwrap_or("QNRB");
        if text.is_empty() {
            let open = (1..self.types.len()).filter(|&index| !game.pieces[index].royal);
            return Ok(open.map(|index| Choice { index, open: Region::ALL, from_hand: false }).collect());
        }
        let mut choices = Vec::new();
        while !text.is_empty() {
            let unmarked = text.trim_start_matches(['!', '*']);
            let marks = &text[..text.len() - unmarked.len()];
            let known = self.leading_id(unmarked);
            // An ID that no type has is skipped.
            let after = known.map_or(&unmarked[unmarked.ceil_char_boundary(1)..], |(_, after)| after);
            text = after.trim_start_matches(|digit: char| digit.is_ascii_digit());
            let depth = &after[..after.len() - text.len()];
            let Some((index, _)) = known else { continue };
            let open = if depth.is_empty() {
                Region::ALL
            } else {
                self.last_ranks(number(depth, 0..=MAX_EXTENT.into())?)?
            };
            let closed = if marks.contains('!') { self.last_ranks(1)? } else { Region::NONE };
            choices.push(Choice { index, open: open - closed, from_hand: marks.contains('*') });
        }
        Ok(choices)
    }

    pub(super) fn morphs(&self, game: &mut Definition) -> Read<'a, ()> {
        for (own, picture) in
            self.types.iter().enumerate().filter_map(|(own, piece)| Some((own, piece.morph?)))
        {
            let mut becomes = vec![Region::NONE; self.types.len()];
            let (mut closed, mut choosing) = (Region::NONE, Region::NONE);
            for (row, mut rest) in picture.split('/').enumerate() {
                for file in 0.. {
                    let Some(symbol) = rest.matches(|_| true).next() else { break };
                    let rank = usize::from(self.board.ranks)
                        .checked_sub(row + 1)
                        .filter(|_| file < self.board.files);
                    let outside =
                        || Bad(rest, format!("this picture is larger than the {} board", self.board.size()));
                    let square = Region::square(file, rank.ok_or_else(outside)? as u8);
                    let id = self.leading_id(rest);
                    match (symbol, id) {
                        (".", _) => {}
                        ("!", _) => closed = closed | square,
                        ("*", _) => choosing = choosing | square,
                        (_, Some((index, _))) => becomes[index] = becomes[index] | square,
                        _ => {
                            return Err(Bad(
                                symbol,
                                format!("`{symbol}` in `morph` is no ID, nor one of `.`, `!` and `*`"),
                            ));
                        }
                    }
                    rest = id.map_or(&rest[symbol.len()..], |(_, after)| after);
                }
            }
            let choices = self.choices(own, choosing, game)?;
            let changes = becomes
                .into_iter()
                .enumerate()
                .filter(|&(index, squares)| index != own && !squares.is_empty());
            let automatic = |(index, squares)| Promotion {
                style: PromotionStyle::Automatic,
                ..self.rule([index], squares)
            };
            let piece = &mut game.pieces[own];
            piece.promotes.0.extend(changes.map(automatic).chain(choices));
            piece.zone = self.board.limit([Region::ALL - closed, Region::ALL - self.for_black(closed)]);
        }
        Ok(())
    }
}
