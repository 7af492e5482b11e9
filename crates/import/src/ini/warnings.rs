//! Lines that are valid, but probably do not do what their author meant.

use nightrider::definition::Placement;

use super::options::Options;
use super::piece_types::Type;
use super::section::Lines;
use super::syntax::Entry;
use super::values::Value;
use crate::region::Region;

/// The doubtful lines of a section that turned `inherited` into `options`.
pub fn of<'a>(lines: &Lines<'a>, inherited: &Options, options: &Options) -> Vec<(Entry<'a>, String)> {
    let mut found = lost_choices(lines, inherited, options);
    let mut warn = |key, applies: bool, message: &str| {
        found.extend(
            lines.first(key).filter(|_| applies).map(|entry| (entry, format!("`{}` {message}", entry.key))),
        );
    };
    warn(
        "doubleStep",
        options.double_step && !inherited.double_step && options.double_step_region == [Region::NONE; 2],
        "does nothing, as the parent has erased the double-step regions; set `doubleStepRegionWhite` and \
         `doubleStepRegionBlack` too",
    );
    warn("doubleStepRegion", !options.double_step, "does nothing while `doubleStep` is false");
    warn(
        "extinctionPieceTypes",
        options.extinction_value.is_none() && !options.extinction_types.is_empty() && !options.pseudo_royal,
        "does nothing without an `extinctionValue`",
    );
    warn(
        "extinctionValue",
        options.extinction_value.is_some() && options.extinction_types.is_empty(),
        "does nothing without `extinctionPieceTypes`",
    );
    warn(
        "seirawanGating",
        options.seirawan_gating && !options.gating,
        "does nothing without `gating = true`",
    );
    warn(
        "cambodianMoves",
        options.cambodian_moves && !options.gating,
        "does nothing without `gating = true`",
    );
    let is_unenclosed = options.placement == Placement::Anywhere && !options.fill_first.is_empty();
    warn("enclosingDropStart", is_unenclosed, "does nothing without an `enclosingDrop`");
    let kingless = !options.has(Type::KING);
    let no_king = "does nothing, as it speaks only of the `king` type, and the game has none";
    warn("dropChecks", kingless && !options.drop_checks, no_king);
    warn("checking", kingless && !options.checking, no_king);
    warn("checkCounting", kingless && options.check_counting, no_king);
    found.extend(small_flag_regions(lines, options));
    found
}

/// Naming a piece again takes it out of the promotion choices.
fn lost_choices<'a>(lines: &Lines<'a>, inherited: &Options, options: &Options) -> Vec<(Entry<'a>, String)> {
    if lines.first("promotionPieceTypes").is_some() {
        return Vec::new();
    }
    let lost = lines.pieces().filter_map(|(kind, entry)| {
        let letter = options.pieces.get(&kind)?.letter;
        let was_choice = inherited.promotion_choices.iter().any(|choices| choices.contains(kind));
        (inherited.type_of(letter) == Some(kind) && was_choice).then(|| {
            let message = format!(
                "naming `{letter}` again removes it from the promotion choices; delete this line, or set \
                 `promotionPieceTypes`"
            );
            (entry, message)
        })
    });
    lost.collect()
}

fn small_flag_regions<'a>(lines: &Lines<'a>, options: &Options) -> Vec<(Entry<'a>, String)> {
    let needed = u32::from(options.flag_count);
    let small = lines.of("flagRegion").filter_map(|entry| {
        let region = Value(entry.value).region().ok().filter(|region| !region.is_empty())?;
        let squares = (region & options.board.all()).len();
        let message =
            format!("the goal needs {needed} of these squares, but the board has {squares} different ones");
        (squares == 0 || squares < needed && !options.flag_blocked_win).then_some((entry, message))
    });
    small.collect()
}
