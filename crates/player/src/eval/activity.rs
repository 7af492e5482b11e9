//! The terms that come from what the pieces attack: mobility, threats, and danger to the royals.

use nightrider::bits::Bits;
use nightrider::{BySide, Side, Square};

use super::board::{EvalBoard, PieceAttacks};
use super::pawns::PawnEntry;
use super::phased::Phased;
use super::terms::{Term, Terms};
use super::weights::TIERS;
use super::{sign, size};

const OPEN_FILE: Phased = Phased(24, 8);
const HALF_OPEN_FILE: Phased = Phased(11, 5);
const OUTPOST: Phased = Phased(22, 12);
const BOTH_COLOURS: Phased = Phased(26, 48);
/// For each own pawn on the colour of a colourbound rider.
const HEMMED_IN: Phased = Phased(-2, -5);
const THREAT_BY_PAWN: Phased = Phased(52, 38);
const THREAT_BY_LESSER: Phased = Phased(36, 30);
const HANGING: Phased = Phased(22, 18);
/// For each square that both sides attack and the enemy does not hold more firmly.
const CONTROL: Phased = Phased(3, 1);
const DEFENDED: Phased = Phased::flat(3);
const FLIGHT: Phased = Phased::flat(5);
/// The most pieces of a side whose checks are looked at.
const CHECKERS: usize = 12;

/// What one side's pieces attack.
struct Attacks<B: Bits> {
    /// By the tier of the attacker.
    by_tier: [B; TIERS],
    /// The side's pieces, by tier.
    tiers: [B; TIERS],
    all: B,
    twice: B,
    /// The pieces that attack the surroundings of the enemy royal, their summed pressure, and the attacks
    /// next to it.
    king_attackers: i32,
    pressure: i32,
    contacts: i32,
    /// Danger from lines to the enemy royal that are one piece short of being attacks.
    latent: i32,
    heavies: i32,
    guards: i32,
    /// Pieces with a move to a square from which they might check.
    checkers: [(u16, Square); CHECKERS],
    checker_count: usize,
}

/// Adds the positional terms, and returns the squares that each side attacks once and twice.
#[inline(always)]
pub fn add<B: Bits>(
    board: &EvalBoard<B>,
    pawn_entry: &PawnEntry<B>,
    mover: Side,
    terms: &mut Terms,
) -> BySide<[B; 2]> {
    let royals = BySide([board.royal(Side::White), board.royal(Side::Black)]);
    let scan = Scan { board, pawn_entry, royals };
    let mut attacks = BySide([scan.pawn_attacks(Side::White), scan.pawn_attacks(Side::Black)]);
    for us in Side::BOTH {
        // Hidden from the optimiser, wide sets stay in memory as vectors and are not split into words. That saves a
        // sixth of the evaluation's instructions in chu shogi.
        scan.officers(us, std::hint::black_box(&mut attacks[us]), terms);
    }
    let roles = [
        (mover, Term::MoverThreats, Term::MoverHanging, Term::MoverAttack),
        (!mover, Term::WaiterThreats, Term::WaiterHanging, Term::WaiterAttack),
    ];
    for (us, threats, hanging, attack) in roles {
        let (ours, theirs, sign) = (&attacks[us], &attacks[!us], sign(us));
        let victims = board.sides[!us] & !board.royals;
        let contested = ours.all & theirs.all & !theirs.by_tier[0] & !(theirs.twice & !ours.twice);
        terms[threats] = scan.threats(victims, ours, theirs) * sign;
        terms[hanging] = HANGING * (size(victims & ours.all & !theirs.all) * sign);
        terms[Term::Control] += CONTROL * (size(contested) * sign);
        terms[Term::Defended] += DEFENDED * (size(board.sides[us] & !board.royals & ours.all) * sign);
        terms[Term::FreePassers] += scan.passers(us, ours, theirs) * sign;
        if let Some(royal) = royals[!us] {
            terms[attack] = scan.danger(!us, royal, theirs, ours) * sign;
            let flights = board.weights.neighbours.get::<B>(royal.index()) & !board.sides[!us] & !ours.all;
            terms[Term::Flights] -= FLIGHT * (size(flights).min(3) * sign);
        }
    }
    BySide(attacks.0.each_ref().map(|attacks| [attacks.all, attacks.twice]))
}

struct Scan<'a, B: Bits> {
    board: &'a EvalBoard<B>,
    pawn_entry: &'a PawnEntry<B>,
    royals: BySide<Option<Square>>,
}

impl<B: Bits> Scan<'_, B> {
    /// The squares around the royal of `side` where attacks count.
    #[inline(always)]
    fn ring(&self, side: Side) -> B {
        let weights = &*self.board.weights;
        self.royals[side].map_or(B::EMPTY, |royal| weights.rings.get(weights.at(side.index(), royal)))
    }

    #[inline(always)]
    fn pawn_attacks(&self, us: Side) -> Attacks<B> {
        let mut attacks = Attacks {
            by_tier: [B::EMPTY; TIERS],
            tiers: [B::EMPTY; TIERS],
            all: self.pawn_entry.attacks[us],
            twice: self.pawn_entry.double_attacks[us],
            king_attackers: size(self.pawn_entry.attacks[us] & self.ring(!us)).min(2),
            pressure: 0,
            contacts: 0,
            latent: 0,
            heavies: 0,
            guards: 0,
            checkers: [(0, Square::from_index(0)); CHECKERS],
            checker_count: 0,
        };
        attacks.by_tier[0] = attacks.all;
        attacks
    }

    #[inline(always)]
    fn reach(&self, piece: usize, square: Square, ranging: bool) -> PieceAttacks<B> {
        let board = self.board;
        if ranging {
            return board.reach(piece, square, board.occupied);
        }
        let at = board.weights.at(piece, square);
        PieceAttacks { attacks: board.weights.attacks.get(at), targets: board.weights.influence.get(at) }
    }

    /// Scores the pieces other than pawns, and gathers their attacks.
    #[inline(always)]
    fn officers(&self, us: Side, attacks: &mut Attacks<B>, terms: &mut Terms) {
        let (board, pawn_entry, weights, them) = (self.board, self.pawn_entry, &*self.board.weights, !us);
        let officers = board.sides[us] & !board.pawns;
        let walls = board.occupied & !(board.sides[Side::White] | board.sides[Side::Black]);
        let blocked = if weights.pawns.structure { board.pawns | board.royals } else { board.occupied };
        let room = !(board.sides[us] & blocked | pawn_entry.attacks[them] | walls);
        let ring = self.ring(them) & !pawn_entry.double_attacks[them];
        let beside = self.royals[them].map_or(B::EMPTY, |royal| weights.neighbours.get(royal.index()));
        let outposts = pawn_entry.attacks[us] & !pawn_entry.spans[them] & B::of(&weights.forward[us]);
        let [mut mobility, mut files, mut aligned] = [Phased::ZERO; 3];
        let (mut guarding, mut closing, mut posted) = (0, 0, 0);
        let mut colourbound = B::EMPTY;
        for ranging in [false, true] {
            for square in (officers & if ranging { board.ranging } else { !board.ranging }).squares_by_word()
            {
                let piece = board.piece_on(square);
                let (profile, reach) = (&weights.profiles[piece], self.reach(piece, square, ranging));
                // A royal's line to the other royal is no attack on the squares between.
                let hits = if ranging && profile.royal {
                    reach.attacks & weights.neighbours.get(square.index())
                } else {
                    reach.attacks
                };
                attacks.twice |= attacks.all & hits;
                attacks.all |= hits;
                attacks.by_tier[profile.tier] |= hits;
                attacks.tiers[profile.tier] |= B::only(square);
                attacks.heavies += i32::from(profile.heavy);
                attacks.guards += i32::from(profile.confined);
                mobility += profile.mobility[((reach.targets & room).count() as usize).min(31)];
                posted += i32::from(profile.likes_outposts & outposts.has(square));
                if let Some(royal) = self.royals[us] {
                    guarding += i32::from(profile.guarding[weights.distance(square, royal).min(7) as usize]);
                }
                if ranging && weights.pawns.structure {
                    let open = profile.rides_files & !profile.heavy & !pawn_entry.closed[us].has(square);
                    files += if pawn_entry.closed[them].has(square) { HALF_OPEN_FILE } else { OPEN_FILE }
                        * open.into();
                    colourbound |= B::only(square).when(profile.colourbound);
                }
                let Some(royal) = self.royals[them] else { continue };
                closing += i32::from(profile.closing[weights.distance(square, royal).min(7) as usize]);
                let attacks_ring = i32::from((hits & ring).any() & (profile.pressure > 0));
                attacks.king_attackers += attacks_ring;
                attacks.pressure += attacks_ring * profile.pressure;
                attacks.contacts += attacks_ring * size(hits & beside);
                let sources: B = weights.sources.get(weights.at(piece, royal));
                attacks.checkers[attacks.checker_count] = (piece as u16, square);
                let may_check = (reach.targets & sources & !board.sides[us]).any();
                attacks.checker_count = (attacks.checker_count + usize::from(may_check)).min(CHECKERS - 1);
                if ranging && sources.has(square) && (profile.rides || profile.hops) {
                    let (bonus, danger) = self.alignment(square, royal, profile.hops);
                    aligned += bonus;
                    attacks.latent += danger;
                }
            }
        }
        let (dark, pawns) = (B::of(&weights.dark), board.pawns & board.sides[us]);
        let on = [(colourbound & dark).any(), (colourbound & !dark).any()];
        let hemmed =
            i32::from(on[0]) * (size(pawns & dark) - 3) + i32::from(on[1]) * (size(pawns & !dark) - 3);
        let sign = sign(us);
        terms[Term::Colours] += (BOTH_COLOURS * i32::from(on[0] & on[1]) + HEMMED_IN * hemmed) * sign;
        terms[Term::Mobility] += mobility * sign;
        terms[Term::Outposts] += OUTPOST * (posted * sign);
        terms[Term::Guarding] += Phased(guarding, guarding / 2) * sign;
        terms[Term::Closing] += Phased(closing, closing / 2) * sign;
        terms[Term::Files] += files * sign;
        terms[Term::Alignment] += aligned * sign;
    }

    /// The bonus for a piece on a line with the enemy royal, and the danger that it adds.
    #[inline(always)]
    fn alignment(&self, square: Square, royal: Square, hops: bool) -> (Phased, i32) {
        let weights = &*self.board.weights;
        let ((x, y), (to_x, to_y)) =
            (weights.coordinates[square.index()], weights.coordinates[royal.index()]);
        let (dx, dy) = (isize::from(to_x - x), isize::from(to_y - y));
        if dx != 0 && dy != 0 && dx.abs() != dy.abs() {
            return (Phased::ZERO, 0);
        }
        let (step, length) =
            (dx.signum() + dy.signum() * isize::from(weights.rules.grid().files()), dx.abs().max(dy.abs()));
        let along = |steps: isize| Square::from_index(square.index().wrapping_add_signed(steps * step));
        let between = (1..length).filter(|&steps| self.board.occupied.has(along(steps))).count();
        match (hops, between) {
            // Nothing can be put between a hopper and the royal, since it would be a screen.
            (true, 0) if length > 2 => (Phased(60, 25), 260),
            (true, 2) => (Phased(18, 6), 130),
            (true, 3) => (Phased(8, 0), 30),
            (false, 1) => (Phased(10, 6), 100),
            _ => (Phased::ZERO, 0),
        }
    }

    #[inline(always)]
    fn threats(&self, victims: B, ours: &Attacks<B>, theirs: &Attacks<B>) -> Phased {
        let (mut lesser, mut outranked) = (B::EMPTY, B::EMPTY);
        for tier in 2..TIERS - 1 {
            lesser |= ours.by_tier[tier - 1];
            outranked |= lesser & theirs.tiers[tier];
        }
        THREAT_BY_PAWN * size(victims & !self.board.pawns & ours.by_tier[0])
            + THREAT_BY_LESSER * size(outranked)
    }

    /// What the way ahead adds to passed pawns.
    #[inline(always)]
    fn passers(&self, us: Side, ours: &Attacks<B>, theirs: &Attacks<B>) -> Phased {
        let (board, weights) = (self.board, &*self.board.weights);
        let mut score = Phased::ZERO;
        for square in (self.pawn_entry.passed & board.sides[us]).squares() {
            let bonus = weights.pawns.passed[weights.at(board.piece_on(square), square)];
            let ahead: B = weights.pawns.ahead.get(weights.at(us.index(), square));
            let stop = ahead & weights.neighbours.get(square.index());
            let eighths = match () {
                _ if (stop & board.occupied).any() => -2,
                _ if !(ahead & (theirs.all | board.sides[!us])).any() => 8,
                _ if !(stop & theirs.all & !ours.all).any() => 3,
                _ => 0,
            };
            score += Phased(bonus.0 * eighths / 8, bonus.1 * eighths / 8);
            let outruns = |royal| {
                ahead.squares().all(|at| weights.distance(royal, at) > weights.distance(square, at) + 1)
            };
            if board.totals.force[!us] == 0 && eighths == 8 && self.royals[!us].is_some_and(outruns) {
                score.1 += 300;
            }
        }
        score
    }

    /// The squares from which a piece would check the royal.
    #[inline(always)]
    fn checking_squares(&self, piece: usize, royal: Square) -> B {
        let weights = &*self.board.weights;
        let (profile, sources) =
            (&weights.profiles[piece], weights.sources.get::<B>(weights.at(piece, royal)));
        // The other side's piece has the same lines, turned round.
        if profile.rides || profile.hops {
            sources & self.reach(piece ^ 1, royal, true).attacks
        } else {
            sources
        }
    }

    /// The penalty for the attack on the royal of `us`, which grows with the square of its parts.
    #[inline(always)]
    fn danger(&self, us: Side, royal: Square, ours: &Attacks<B>, theirs: &Attacks<B>) -> Phased {
        let (board, weights, them) = (self.board, &*self.board.weights, !us);
        let (traits, held) = (weights.traits, board.totals.held[them] > 0);
        let lacks_heavies =
            weights.has_heavies && theirs.heavies == 0 && !traits.recycles && !traits.counts_checks;
        if !weights.checks || lacks_heavies && theirs.king_attackers < 2 {
            return Phased::ZERO;
        }
        let guarded = ours.by_tier[..TIERS - 1].iter().fold(B::EMPTY, |all, &tier| all | tier);
        let weak = theirs.all & !guarded;
        let safe = !board.sides[them] & (!ours.all | weak & theirs.twice);
        let mut danger = theirs.king_attackers * theirs.pressure + 60 * theirs.contacts + theirs.latent;
        danger += 150 * size(weak & self.ring(us)) - 2 * self.pawn_entry.shelter[us];
        let mut safe_checks = 0;
        for &(piece, square) in &theirs.checkers[..theirs.checker_count] {
            let piece = usize::from(piece);
            let profile = &weights.profiles[piece];
            let checks =
                self.reach(piece, square, !profile.fixed).targets & self.checking_squares(piece, royal);
            if (checks & safe).any() {
                danger += profile.check_danger >> safe_checks.min(2);
                safe_checks += 1;
            } else if (checks & !board.sides[them]).any() {
                danger += profile.check_danger / 8;
            }
        }
        if held {
            let open = !board.occupied & (!ours.all | weak);
            for &piece in weights.attackers[them].iter().filter(|&&piece| board.hands[piece] > 0) {
                let profile = &weights.profiles[piece];
                danger += (profile.worth / 5).min(130) * i32::from(board.hands[piece].min(3));
                let checks = self.checking_squares(piece, royal) & open;
                if checks.any() {
                    let contact = (checks & weights.neighbours.get(royal.index())).any();
                    danger += if profile.pawn {
                        90
                    } else if contact {
                        360
                    } else if profile.rides {
                        130
                    } else {
                        260
                    };
                }
            }
        }
        if weights.profiles[board.piece_on(royal)].confined {
            // The guards of a palace are its shelter, and matter as long as the enemy can use their absence.
            let missing = (weights.guards[us] - ours.guards).max(0);
            danger += missing * board.totals.force[them] / 16 - 150;
        }
        if traits.recycles {
            let flights = weights.neighbours.get::<B>(royal.index()) & !board.sides[us] & !theirs.all;
            danger += theirs.king_attackers.min(3) * 45 * (2 - size(flights).min(3));
            danger -= 35 * size(guarded & weights.neighbours.get(royal.index())) - 120;
        }
        danger += if lacks_heavies { -750 } else { 0 } + if traits.counts_checks { 400 } else { 0 };
        let danger = danger.max(0);
        let divisor = if traits.recycles || traits.counts_checks { 6000 } else { 9000 };
        Phased(danger * danger.min(2400) / divisor, danger / 36)
    }
}
