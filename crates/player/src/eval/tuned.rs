//! The scales of the derived terms where there is no net. The lab's `tune` example writes this file.

use super::terms::Scales;

/// By [`Style`](crate::traits::Style).
pub const SCALES: [Scales; 3] = [
    // Hunt
    [
        [1.00, 1.00], // Officers
        [1.06, 0.95], // Pawns
        [1.04, 0.93], // Hands
        [0.80, 0.91], // Placement
        [1.03, 0.80], // WeakPawns
        [1.31, 0.80], // ConnectedPawns
        [0.86, 1.24], // PassedPawns
        [0.77, 1.00], // Shelter
        [0.44, 1.00], // Castling
        [0.91, 0.90], // Mobility
        [0.90, 1.00], // Outposts
        [0.94, 0.90], // Guarding
        [1.20, 1.03], // Closing
        [1.68, 1.05], // Files
        [0.65, 1.07], // Alignment
        [1.18, 0.86], // Colours
        [1.64, 0.86], // Control
        [1.00, 1.00], // Territory
        [1.49, 1.30], // MoverThreats
        [1.39, 0.99], // WaiterThreats
        [1.37, 1.68], // MoverHanging
        [1.17, 1.68], // WaiterHanging
        [0.83, 1.02], // MoverAttack
        [0.58, 0.99], // WaiterAttack
        [0.80, 1.07], // MoverRace
        [0.59, 1.04], // WaiterRace
        [1.00, 1.14], // FreePassers
        [0.51, 1.02], // Cover
        [1.00, 1.00], // Moves
        [1.28, 0.73], // Tempo
        [1.00, 1.00], // Patterns
        [0.84, 0.45], // Stocks
        [1.17, 0.62], // Checks
        [1.00, 1.00], // Points
        [0.60, 0.87], // Flights
        [0.61, 0.96], // Defended
    ],
    // Drops
    [
        [1.00, 1.00],  // Officers
        [1.30, 1.00],  // Pawns
        [1.04, 1.00],  // Hands
        [0.85, 1.00],  // Placement
        [1.66, 1.00],  // WeakPawns
        [1.52, 1.00],  // ConnectedPawns
        [1.41, 1.00],  // PassedPawns
        [0.88, 1.00],  // Shelter
        [1.28, 1.00],  // Castling
        [1.10, 1.00],  // Mobility
        [1.00, 1.00],  // Outposts
        [0.72, 1.00],  // Guarding
        [1.85, 1.00],  // Closing
        [1.23, 1.00],  // Files
        [1.33, 1.00],  // Alignment
        [1.29, 1.00],  // Colours
        [0.83, 1.00],  // Control
        [1.00, 1.00],  // Territory
        [2.91, 1.00],  // MoverThreats
        [2.89, 1.00],  // WaiterThreats
        [3.24, 1.00],  // MoverHanging
        [1.66, 1.00],  // WaiterHanging
        [0.55, 1.00],  // MoverAttack
        [0.34, 1.00],  // WaiterAttack
        [0.83, 1.00],  // MoverRace
        [0.88, 1.00],  // WaiterRace
        [1.10, 1.00],  // FreePassers
        [-0.15, 1.00], // Cover
        [1.00, 1.00],  // Moves
        [0.98, 1.00],  // Tempo
        [1.00, 1.00],  // Patterns
        [1.00, 1.00],  // Stocks
        [1.00, 1.00],  // Checks
        [1.00, 1.00],  // Points
        [0.30, 1.00],  // Flights
        [0.71, 1.00],  // Defended
    ],
    // Other
    [
        [1.00, 1.00], // Officers
        [2.23, 1.69], // Pawns
        [0.96, 1.00], // Hands
        [1.34, 1.22], // Placement
        [0.38, 1.00], // WeakPawns
        [0.77, 1.00], // ConnectedPawns
        [1.00, 1.00], // PassedPawns
        [1.00, 1.00], // Shelter
        [1.00, 1.00], // Castling
        [0.32, 1.25], // Mobility
        [1.00, 1.00], // Outposts
        [0.99, 1.00], // Guarding
        [0.53, 0.86], // Closing
        [1.00, 1.00], // Files
        [0.98, 0.99], // Alignment
        [1.00, 1.00], // Colours
        [0.83, 1.01], // Control
        [1.45, 1.00], // Territory
        [1.06, 1.01], // MoverThreats
        [1.14, 1.02], // WaiterThreats
        [1.25, 1.11], // MoverHanging
        [0.89, 0.94], // WaiterHanging
        [1.00, 1.00], // MoverAttack
        [1.00, 1.00], // WaiterAttack
        [0.33, 1.36], // MoverRace
        [0.16, 1.71], // WaiterRace
        [1.00, 1.00], // FreePassers
        [0.89, 0.25], // Cover
        [2.49, 2.57], // Moves
        [0.70, 1.12], // Tempo
        [1.00, 1.00], // Patterns
        [0.09, 0.34], // Stocks
        [1.00, 1.00], // Checks
        [1.00, 1.00], // Points
        [0.96, 1.01], // Flights
        [0.09, 0.99], // Defended
    ],
];
