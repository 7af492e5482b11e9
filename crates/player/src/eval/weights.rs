//! Everything that the evaluation derives from the rules, once for each game.

use nightrider::definition::{Converted, Wdl};
use nightrider::{BySide, Piece, Rules, Side, Square, SquareSet};

use super::blasts::Blast;
use super::goals::Goals;
use super::index;
use super::phased::Phased;
use super::room::Room;
use super::set_table::{SetTable, inverse, width};
use super::squares::centrality;
use super::study::pause;
use super::survey::Survey;
use super::values::Valuation;
use crate::traits::{SearchTraits, goals};

/// The classes of value within which pieces trade about evenly. Pawns are the lowest, and royals the highest.
pub const TIERS: usize = 6;
/// What an exchange counts for a royal that cannot be spared.
pub const ROYAL_VALUE: i32 = 20_000;
/// The value from which a piece can lead an attack by itself.
const HEAVY: i32 = 700;

/// What the evaluation knows about one piece.
pub struct Profile {
    pub piece: Piece,
    pub pawn: bool,
    pub royal: bool,
    /// Its attacks do not depend on other pieces.
    pub fixed: bool,
    pub hops: bool,
    /// It attacks along open lines from afar.
    pub rides: bool,
    pub rides_files: bool,
    pub colourbound: bool,
    pub confined: bool,
    pub heavy: bool,
    /// A piece of little value that is strong where no pawn can drive it off.
    pub likes_outposts: bool,
    pub tier: usize,
    /// What it counts for in an exchange.
    pub worth: i32,
    /// What it adds to the means of attack, by which the phase of the game is told.
    pub force: i32,
    /// What it counts for on the board apart from its square, for White, as does `in_hand` in the hand.
    pub material: Phased,
    pub in_hand: Phased,
    /// Its bonus by the number of safe squares that it has.
    pub mobility: [Phased; 32],
    /// Its bonus by its distance from its own royal.
    pub guarding: [i16; 8],
    /// Its bonus by its distance from the enemy royal.
    pub closing: [i16; 8],
    /// Danger to a royal whose surroundings it attacks.
    pub pressure: i32,
    /// Danger to a royal that it can check safely.
    pub check_danger: i32,
}

/// Tables by piece and square are indexed by [`Weights::at`], and those by side and square likewise.
pub struct Weights {
    pub rules: Rules,
    pub traits: SearchTraits,
    pub area: usize,
    pub coordinates: Vec<(i8, i8)>,
    /// The king steps between any two squares.
    distances: Vec<u8>,
    pub profiles: Vec<Profile>,
    /// The pieces that ever attack, from the least worth up.
    pub attackers: BySide<Vec<usize>>,
    /// Material and placement, for White.
    pub squares: Vec<Phased>,
    /// The squares that a piece attacks on some board.
    pub attacks: SetTable,
    /// The squares from which a piece attacks a square on some board.
    pub sources: SetTable,
    pub influence: SetTable,
    pub pawns: PawnWeights,
    /// By square, the squares next to it and itself.
    pub neighbours: SetTable,
    /// By side and square, where an attack on a royal that stands there counts.
    pub rings: SetTable,
    /// How far out each square lies, from 0 in the middle to 100 in a corner.
    pub remoteness: Vec<i32>,
    pub dark: SquareSet,
    /// The squares from the middle of the board onward.
    pub forward: BySide<SquareSet>,
    /// The number of confined pieces that each side starts with.
    pub guards: BySide<i32>,
    /// Royals can be attacked.
    pub checks: bool,
    pub castles: bool,
    /// What having the move is worth.
    pub tempo: i32,
    pub goals: Goals,
    pub blast: Option<Blast>,
    /// Both sides' force at the start.
    pub full_force: i32,
    pub has_heavies: bool,
    /// Attacks mean what they do in chess, so that mobility, threats and royal safety count.
    pub positional: bool,
    /// The game is won by mate alone, so that small advantages in material can be too small.
    pub mate_only: bool,
    pub room: Room,
    /// Where territory counts, the squares that a piece is taken to spread to, by piece and square.
    pub steps: SetTable,
    /// What each legal move is worth to the side to move.
    pub per_move: i32,
}

pub struct PawnWeights {
    /// By side and square, the squares ahead on the file.
    pub ahead: SetTable,
    /// By piece and square, the squares that it could come to attack.
    pub spans: SetTable,
    /// The squares of each file.
    pub files: SetTable,
    /// The bonus for a pawn that no enemy pawn can stop, by piece and square.
    pub passed: Vec<Phased>,
    /// The squares from which a pawn gains much by its next move.
    pub promoting: BySide<SquareSet>,
    /// Pawns block each other and guard each other, so that their structure counts.
    pub structure: bool,
    /// Whether a side has pawns for a royal to hide behind.
    pub shelters: BySide<bool>,
}

impl Weights {
    /// An upper estimate of the bytes that deriving the weights takes. Once derived, they take about half.
    pub fn bytes(rules: &Rules) -> usize {
        let (area, pieces) = (rules.grid().area(), 2 * rules.kinds().len());
        let set = size_of::<u64>() * width(area);
        let surveys = 3 * size_of::<SquareSet>() + size_of::<Option<usize>>() + size_of::<Phased>();
        let by_piece = size_of::<Profile>() + area * (5 * set + 2 * size_of::<Phased>() + surveys);
        // A goal's pattern has up to four windows at each square, in a vector that can be twice as large.
        let by_square = area + set * (8 + 8 * goals(rules).count());
        pieces * by_piece + area * by_square
    }

    /// Pauses between short steps, for [`Study`](super::Study).
    pub async fn derive(rules: Rules) -> Weights {
        let rules = &rules;
        let (traits, facts, grid) = (SearchTraits::of(rules), rules.facts(), rules.grid());
        let valuation = Valuation::new(rules, traits).await;
        let (mut tables, mut profiles) = (Vec::new(), Vec::new());
        let entries = valuation.surveys.len() * grid.area();
        let [mut attacks, mut sources, mut influence] =
            [(); 3].map(|()| SetTable::with_capacity(grid.area(), entries));
        for survey in &valuation.surveys {
            tables.push(valuation.square_table(survey).await);
            profiles.push(Profile::new(&valuation, survey));
            attacks.extend(survey.attacks.iter().copied());
            sources.extend(inverse(&survey.attacks));
            influence.extend(survey.influence.iter().copied());
        }
        assign_tiers(&mut profiles);
        let goals = Goals::new(&valuation, &mut tables).await;
        let pawns = PawnWeights::new(&valuation).await;
        let (mut squares, mut distances) =
            (Vec::with_capacity(entries), Vec::with_capacity(grid.area().pow(2)));
        for (table, profile) in tables.iter().zip(&profiles) {
            squares.extend(table.iter().map(|&entry| entry * super::sign(profile.piece.side())));
        }
        for from in grid.squares() {
            distances.extend(grid.squares().map(|to| grid.distance(from, to)));
            pause().await;
        }
        let starting = || profiles.iter().zip(&valuation.surveys).filter(|(_, survey)| survey.count > 0);
        let attackers = BySide::new(|side| {
            let attacks = |&piece: &usize| valuation.surveys[piece].mobility[0].attacks > 0.0;
            let mut pieces: Vec<_> = (side.index()..profiles.len()).step_by(2).filter(attacks).collect();
            pieces.sort_by_key(|&piece| profiles[piece].worth);
            pieces
        });
        let neighbours = |square| grid.select(|other| grid.distance(square, other) <= 1) & *grid.playable();
        let ring = |side: Side, square: Square| {
            // A royal on an edge is attacked through as many squares as one in the open.
            let inward =
                |at: i32, extent: u8| at.min(i32::from(extent) - 2).max(1.min(i32::from(extent) - 1));
            let (x, y) = grid.xy(square);
            let centre = grid.square(inward(x, grid.files()), inward(y, grid.ranks())).unwrap_or(square);
            let front = grid.step(square, side.turn((0, 1))).filter(|_| traits.recycles).unwrap_or(square);
            neighbours(centre) | neighbours(front)
        };
        let has_royals = valuation.royal.iter().any(|kinds| !kinds.is_empty());
        let brackets = facts.conversion == Some(Converted::Bracketed);
        let territorial = facts.has_walls && !has_royals && facts.stalemate == Wdl::Loss;
        let mut steps = SetTable::new(grid.area());
        for survey in valuation.surveys.iter().filter(|_| territorial) {
            let step = |at| {
                if survey.range > 3 { survey.targets(at) & grid.neighbours(at) } else { survey.targets(at) }
            };
            steps.extend(grid.squares().map(step));
            pause().await;
        }
        let chains = facts.pieces.iter().any(|piece| piece.chains);
        Weights {
            rules: rules.clone(),
            traits,
            area: grid.area(),
            coordinates: grid.squares().map(|at| (grid.file(at) as i8, grid.rank(at) as i8)).collect(),
            attackers,
            distances,
            squares,
            attacks,
            sources,
            influence,
            pawns,
            neighbours: SetTable::of(rules, grid.squares().map(neighbours)),
            rings: SetTable::of(
                rules,
                Side::BOTH.iter().flat_map(|&side| grid.squares().map(move |at| ring(side, at))),
            ),
            remoteness: (grid.squares().map(|square| centrality(grid, square)))
                .map(|(across, along)| (100.0 - 50.0 * (across + along)) as i32)
                .collect(),
            dark: grid.dark(),
            forward: BySide::new(|side| grid.select(|at| 2 * grid.own_rank(side, at) + 2 >= grid.ranks())),
            guards: BySide::new(|side| {
                let guards =
                    starting().filter(|(profile, _)| profile.confined && profile.piece.side() == side);
                guards.map(|(_, survey)| survey.count).sum()
            }),
            checks: facts.allows_check,
            castles: Side::BOTH.iter().any(|&side| !rules.castling(side).kings.is_empty()),
            tempo: if traits.recycles { 35 } else { 14 * i32::from(traits.null_move) },
            goals,
            blast: Blast::of(rules),
            full_force: starting().map(|(profile, survey)| profile.force * survey.count).sum(),
            has_heavies: starting().any(|(profile, _)| profile.heavy),
            positional: !(traits.misere || chains || territorial)
                && (has_royals || facts.conversion.is_none()),
            mate_only: has_royals
                && facts.goals.is_empty()
                && !(traits.recycles || traits.misere)
                && facts.stalemate == Wdl::Draw
                && !facts.bare_royal_loses
                && facts.tiebreak.is_none(),
            room: match () {
                _ if territorial => Room::Territory,
                _ if brackets => Room::Frontier,
                _ => Room::Plenty,
            },
            steps,
            per_move: match () {
                _ if brackets => 14,
                _ if traits.misere => 6,
                _ => 0,
            },
            profiles,
        }
    }

    #[inline(always)]
    pub fn at(&self, piece: usize, square: Square) -> usize {
        piece * self.area + square.index()
    }

    /// [`Grid::distance`](nightrider::Grid::distance), from a table.
    #[inline(always)]
    pub fn distance(&self, a: Square, b: Square) -> i32 {
        self.distances[self.at(b.index(), a)].into()
    }
}

impl Profile {
    fn new(valuation: &Valuation, survey: &Survey) -> Profile {
        let (grid, recycles) = (valuation.rules.grid(), valuation.traits.recycles);
        let (pawn, royal, confined) =
            (valuation.is_pawn(survey), valuation.is_royal(survey), valuation.is_confined(survey));
        let worth = valuation.worth(survey);
        let heavy = worth >= if recycles { HEAVY * 9 / 10 } else { HEAVY } && !royal;
        let rides = survey.range > 3 && !survey.attacks_fixed && !survey.hops;
        let far_on_file = |from: Square| {
            let far = |to| grid.file(to) == grid.file(from) && grid.distance(from, to) > 3;
            survey.attacks[from.index()].iter().any(far)
        };
        let rides_files = rides && survey.retreats && survey.domain.iter().any(far_on_file);
        let slope = match () {
            _ if royal && !valuation.rules.facts().allows_check => Phased::ZERO,
            _ if survey.range <= 1 || confined || royal => Phased(8, 8),
            _ if survey.hops => Phased(10, 10),
            _ if heavy => Phased(14, 26),
            _ if rides_files => Phased(20, 36),
            _ => Phased(28, 32),
        };
        let usual = (0.7 * survey.mobility[0].attacks + 1.0).sqrt();
        let general = survey.range == 1 && !pawn && !royal;
        let (guarding, closing) = match () {
            _ if pawn || royal || confined => ([0; 8], [0; 8]),
            _ if recycles && general => ([0, 48, 34, 14, 0, -8, -14, -18], [0, 40, 52, 28, 8, 0, -6, -10]),
            _ if recycles => ([0, 18, 14, 6, 0, 0, 0, 0], [0, 24, 30, 18, 8, 2, 0, 0]),
            _ if general => ([0, 16, 10, 4, 0, 0, 0, 0], [0, 30, 30, 20, 12, 6, 2, 0]),
            _ if survey.range <= 3 => ([0, 10, 8, 4, 0, -3, -6, -9], [0, 20, 26, 18, 8, 2, 0, 0]),
            _ if heavy => ([0; 8], [0, 20, 20, 14, 8, 3, 0, 0]),
            _ => ([0, 4, 4, 2, 0, 0, 0, 0], [0, 6, 6, 4, 2, 0, 0, 0]),
        };
        Profile {
            piece: survey.piece,
            pawn,
            royal,
            fixed: survey.attacks_fixed,
            hops: survey.hops,
            rides,
            rides_files,
            colourbound: survey.colourbound && rides,
            confined,
            heavy,
            likes_outposts: (200..450).contains(&worth) && survey.range > 1 && !royal,
            tier: 0,
            worth,
            force: if pawn || royal || confined { 0 } else { valuation.values[index(survey.piece)].0 },
            material: valuation.material(survey) * super::sign(survey.piece.side()),
            in_hand: valuation.hand_value(survey) * super::sign(survey.piece.side()),
            mobility: std::array::from_fn(|moves| slope.scaled((moves as f32 + 1.0).sqrt() - usual)),
            guarding,
            closing,
            pressure: match () {
                _ if royal || confined => 0,
                _ if heavy => 25,
                _ if survey.range <= 3 => 75,
                _ => 48,
            },
            check_danger: match () {
                _ if royal || confined => 0,
                _ if general || !survey.retreats => 300,
                _ if survey.hops => 400,
                _ if rides_files && !heavy => 880,
                _ => 700,
            },
        }
    }
}

/// Starts a new tier wherever the worth jumps.
fn assign_tiers(profiles: &mut [Profile]) {
    let mut officers: Vec<_> = profiles.iter_mut().filter(|profile| !profile.pawn).collect();
    officers.sort_by_key(|profile| profile.worth);
    let dearest = officers.last().map_or(0, |profile| profile.worth);
    let (mut tier, mut floor) = (0, 0);
    for profile in officers {
        if profile.worth > floor + (floor / 3).max(dearest / 9) || tier == 0 {
            (tier, floor) = ((tier + 1).min(TIERS - 2), profile.worth);
        }
        profile.tier = if profile.royal { TIERS - 1 } else { tier };
    }
}

impl PawnWeights {
    async fn new(valuation: &Valuation<'_>) -> PawnWeights {
        const PASSED: [Phased; 7] = [
            Phased(70, 110),
            Phased(70, 110),
            Phased(48, 84),
            Phased(20, 46),
            Phased(4, 24),
            Phased(2, 12),
            Phased(0, 8),
        ];
        let (rules, grid) = (valuation.rules, valuation.rules.grid());
        let ahead = |side: Side, from: Square| {
            let file = (0..grid.ranks()).filter_map(|rank| grid.square(grid.file(from).into(), rank.into()));
            file.filter(|&to| grid.own_rank(side, to) > grid.own_rank(side, from)).collect::<SquareSet>()
        };
        let mut weights = PawnWeights {
            ahead: SetTable::of(
                rules,
                Side::BOTH.iter().flat_map(|&side| grid.squares().map(move |at| ahead(side, at))),
            ),
            spans: SetTable::with_capacity(grid.area(), valuation.surveys.len() * grid.area()),
            files: SetTable::of(rules, (0..grid.files()).map(|file| grid.select(|at| grid.file(at) == file))),
            passed: Vec::with_capacity(valuation.surveys.len() * grid.area()),
            promoting: Default::default(),
            structure: false,
            shelters: BySide::new(|side| valuation.pawn_ranks[side].is_some()),
        };
        for survey in &valuation.surveys {
            pause().await;
            let (pawn, side) = (valuation.is_pawn(survey), survey.piece.side());
            let prospect = valuation.prospects[index(survey.piece)].as_ref().filter(|_| pawn);
            weights.structure |= pawn && !survey.starts.is_empty() && valuation.is_divergent(survey);
            for square in grid.squares() {
                let path = if pawn { ahead(side, square) } else { SquareSet::EMPTY };
                let span = path
                    .iter()
                    .fold(survey.attacks[square.index()], |span, at| span | survey.attacks[at.index()]);
                weights.spans.extend([span]);
                let promise = prospect
                    .and_then(|prospect| Some((prospect.gain.0, prospect.distances[square.index()]?)));
                let (gain, moves) = promise.unwrap_or((0, usize::MAX));
                let share =
                    (gain as f32 / 800.0).min(1.1) * if valuation.traits.recycles { 0.4 } else { 1.0 };
                weights.passed.push(PASSED[moves.min(PASSED.len() - 1)].scaled(share));
                if moves <= 1 && gain >= 400 {
                    weights.promoting[side].insert(square);
                }
            }
        }
        weights
    }
}
