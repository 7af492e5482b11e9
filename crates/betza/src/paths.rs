//! The squares that a leap passes over.

/// Each shortest path of a leap, as the offsets of the squares between its ends.
///
/// A path is an ordering of the orthogonal and diagonal unit steps that add up to the leap, so a
/// straight leap has one. The parser refuses `n` and `j` on leaps with more than
/// [`LAME_PATHS`](crate::limits::LAME_PATHS) of them.
///
/// ```
/// assert_eq!(nightrider_betza::lame_paths(1, 2), [[(0, 1)], [(1, 1)]]);
/// assert_eq!(nightrider_betza::lame_paths(-3, 0), [[(-1, 0), (-2, 0)]]);
/// ```
pub fn lame_paths(dx: i8, dy: i8) -> Vec<Vec<(i8, i8)>> {
    let mut paths = Vec::new();
    extend((0, 0), (dx, dy), &mut Vec::new(), &mut paths);
    paths
}

fn extend(at: (i8, i8), end: (i8, i8), path: &mut Vec<(i8, i8)>, paths: &mut Vec<Vec<(i8, i8)>>) {
    let (dx, dy) = (end.0 - at.0, end.1 - at.1);
    if dx.abs() <= 1 && dy.abs() <= 1 {
        paths.push(path.clone());
        return;
    }
    let straight = if dx.abs() > dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) };
    let straight = (dx.abs() != dy.abs()).then_some(straight);
    let diagonal = (dx != 0 && dy != 0).then_some((dx.signum(), dy.signum()));
    for step in straight.into_iter().chain(diagonal) {
        let next = (at.0 + step.0, at.1 + step.1);
        path.push(next);
        extend(next, end, path, paths);
        path.pop();
    }
}

/// How many paths [`lame_paths`] gives: the ways to place the diagonal steps among all of them.
pub(crate) fn count(small: i8, large: i8) -> u64 {
    (0..small as u64).fold(1, |ways, placed| ways * (large as u64 - placed) / (placed + 1))
}
