//! What each piece is worth on each square.

use nightrider::definition::Converted;
use nightrider::{Grid, Square};

use super::index;
use super::phased::Phased;
use super::study::pause;
use super::survey::Survey;
use super::values::Valuation;

/// The share of its material value that a piece counts for where the aim is to be rid of it.
const MISERE_SHARE: f32 = -0.25;

/// From 0 on the edge to 1 in the middle, across the board and along it.
pub fn centrality(grid: &Grid, square: Square) -> (f32, f32) {
    let along =
        |at: u8, extent: u8| f32::from(at.min(extent - 1 - at)) / f32::from((extent - 1) / 2).max(1.0);
    (along(grid.file(square), grid.files()), along(grid.rank(square), grid.ranks()))
}

impl Valuation<'_> {
    /// The piece's material and placement, by square.
    pub async fn square_table(&self, survey: &Survey) -> Vec<Phased> {
        let (facts, value) = (self.rules.facts(), self.values[index(survey.piece)]);
        let brackets = facts.conversion == Some(Converted::Bracketed);
        let (is_royal, is_pawn) = (self.is_royal(survey), self.is_pawn(survey));
        let (open_mobility, confined) = (survey.open_mobility(), self.is_confined(survey));
        let entry = |square| match () {
            _ if self.traits.misere && !is_royal => self.material(survey),
            _ if brackets && survey.domain.is_empty() => value + Phased::flat(self.permanence(square)),
            _ if survey.domain.is_empty() || facts.conversion.is_some() && !is_royal => value,
            _ if is_royal => value + self.royal_square(survey, square, confined),
            _ if is_pawn => value + self.pawn_square(survey, square),
            _ if confined => value + Phased(4, 3) * (survey.targets(square).len() as i32 - 2),
            _ => {
                value
                    + self.officer_square(survey, square, open_mobility)
                    + self.promotion_bonus(survey, square.index())
            }
        };
        let mut table = Vec::with_capacity(self.rules.grid().area());
        for square in self.rules.grid().squares() {
            table.push(entry(square));
            if self.rules.grid().file(square) == 0 {
                pause().await;
            }
        }
        table
    }

    /// What the piece is worth on the board, wherever it stands.
    pub fn material(&self, survey: &Survey) -> Phased {
        let value = self.values[index(survey.piece)];
        let is_burden = self.traits.misere && !self.is_royal(survey);
        if is_burden { Phased::flat(-60) + value.scaled(MISERE_SHARE) } else { value }
    }

    /// What the piece is worth in hand.
    pub fn hand_value(&self, survey: &Survey) -> Phased {
        let (worth, value) = (self.worth(survey), self.values[index(survey.piece)]);
        match () {
            _ if self.traits.misere => Phased::flat(-60) + value.scaled(MISERE_SHARE),
            _ if self.traits.recycles => Phased::flat(worth + if self.is_pawn(survey) { 0 } else { 25 }),
            _ => value.scaled(0.93),
        }
    }

    fn royal_square(&self, survey: &Survey, square: Square, confined: bool) -> Phased {
        let (grid, side) = (self.rules.grid(), survey.piece.side());
        let ((across, along), rank) = (centrality(grid, square), i32::from(grid.own_rank(side, square)));
        if confined {
            let home =
                survey.starts.iter().map(|start| i32::from(grid.distance(start, square))).min().unwrap_or(0);
            return Phased(-14, -4) * (home + rank);
        }
        let end = 34.0 * (across.sqrt() + along.sqrt()) - 45.0 + 2.0 * rank.min(5) as f32;
        let Some(pawn_rank) = self.pawn_ranks[side].filter(|_| self.rules.facts().allows_check) else {
            return Phased::rounded(0.0, end);
        };
        let from_edge = grid.file(square).min(grid.files() - 1 - grid.file(square));
        let wing = [18, 30, 6, -14, -20][usize::from(from_edge).min(4)];
        // Behind the pawns any rank is home.
        let exposure = (rank + 1 - i32::from(pawn_rank)).max(0) as usize;
        let middle = wing - [0, 14, 48, 80, 105, 120][exposure.min(5)];
        if self.traits.recycles { Phased::flat(middle * 3 / 2) } else { Phased(middle, end as i32) }
    }

    fn pawn_square(&self, survey: &Survey, square: Square) -> Phased {
        let (grid, side) = (self.rules.grid(), survey.piece.side());
        let (across, _) = centrality(grid, square);
        let advance =
            (i32::from(grid.own_rank(side, square)) - i32::from(self.pawn_ranks[side].unwrap_or(1))).max(0);
        let Some(prospect) = &self.prospects[index(survey.piece)] else {
            // With nothing to promote to, it is worth the moves it has gained and its nearness to the enemy royal.
            let at_start = survey.starts.iter().map(|from| survey.targets(from).len()).max().unwrap_or(1);
            let gained = survey.targets(square).len() as i32 - at_start as i32;
            let royals =
                self.surveys.iter().filter(|other| other.piece.side() != side && self.is_royal(other));
            let nearest = royals
                .flat_map(|royal| royal.starts.iter())
                .map(|at| i32::from(grid.distance(at, square)))
                .min();
            let spent = grid.own_rank(side, square) + 1 == grid.ranks();
            let nearness = if spent { -1 } else { (5 - nearest.unwrap_or(5)).max(0) };
            return Phased(20, 24) * gained
                + Phased(12, 10) * nearness
                + Phased::rounded(14.0 * across, 8.0 * across);
        };
        const ADVANCE: [Phased; 5] =
            [Phased(55, 75), Phased(55, 75), Phased(22, 30), Phased(7, 10), Phased(2, 3)];
        let near = prospect.distances[square.index()].and_then(|moves| ADVANCE.get(moves)).copied();
        let near = near.unwrap_or_default().scaled((prospect.gain.0 as f32 / 700.0).clamp(0.5, 1.0));
        if self.traits.forced_capture {
            // Men that stay at home keep the enemy from promoting.
            let guard = if grid.own_rank(side, square) == 0 { 12.0 } else { 0.0 };
            return near.scaled(0.4) + Phased::rounded(guard + 6.0 * across, 2.0 * advance as f32);
        }
        let centre = if self.is_divergent(survey) { (30.0 * across * across - 5.0) / 2.0 } else { 4.0 };
        near + Phased::rounded(centre * advance.min(2) as f32 + 8.0 * across.sqrt() - 5.0, 0.0)
    }

    /// Whether the piece cannot take what blocks it, as with the pawn of chess.
    pub fn is_divergent(&self, survey: &Survey) -> bool {
        survey
            .domain
            .iter()
            .all(|from| !(survey.quiet[from.index()] - survey.attacks[from.index()]).is_empty())
    }

    fn officer_square(&self, survey: &Survey, square: Square, open_mobility: f32) -> Phased {
        let (grid, side) = (self.rules.grid(), survey.piece.side());
        let (across, along) = centrality(grid, square);
        let rank = grid.own_rank(side, square);
        let progress = f32::from(rank) / f32::from(grid.ranks() - 1).max(1.0);
        let value = self.values[index(survey.piece)].0;
        let freedom = survey.targets(square).len() as f32 / open_mobility.max(1.0) - 1.0;
        let centre = across.sqrt() + along.sqrt() - 1.3;
        let short = survey.range <= 3;
        let (mut middle, mut end) = match () {
            // In a game of drops, where a general belongs depends on the royals.
            _ if survey.range == 1 && self.traits.recycles => (18.0 * freedom.min(0.0), 0.0),
            _ if short && !survey.retreats => (10.0 * freedom.min(0.0) - 25.0 * progress * progress, 0.0),
            _ if short => {
                (22.0 * freedom + 10.0 * centre + 30.0 * progress.min(0.7), 16.0 * freedom + 12.0 * centre)
            }
            _ if value >= 700 => (3.0 * centre, 16.0 * centre),
            _ => (16.0 * freedom + 10.0 * across, 10.0 * freedom + 4.0 * centre + 8.0 * progress),
        };
        if survey.retreats && survey.range > 1 && value < 450 && rank == 0 && !survey.hops {
            middle -= 12.0;
        }
        if !short && !survey.hops && (450..700).contains(&value) && rank + 2 == grid.ranks() {
            (middle, end) = (middle + 16.0, end + 10.0);
        }
        Phased::rounded(middle, if self.traits.recycles { middle } else { end })
    }

    /// Where lines are turned over, a square is worth the lines on which it cannot be bracketed, and a
    /// square that opens the way to a corner is a liability.
    fn permanence(&self, square: Square) -> i32 {
        let grid = self.rules.grid();
        let safe_lines = |square| {
            let ends = |&(dx, dy): &(i8, i8)| {
                grid.step(square, (dx, dy)).and(grid.step(square, (-dx, -dy))).is_none()
            };
            [(1, 0), (0, 1), (1, 1), (1, -1)].iter().filter(|step| ends(step)).count()
        };
        let by_corner = grid.neighbours(square).iter().any(|at| safe_lines(at) == 4);
        match (safe_lines(square), by_corner) {
            (4, _) => 400,
            (3, true) => -30,
            (_, true) => -110,
            (3, false) => 20,
            _ => 0,
        }
    }
}
