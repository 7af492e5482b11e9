"""Exact rules, an opponent and learning environments for board games described in a page of text.

`nightrider.pyffish`, `nightrider.batch` and `nightrider.pettingzoo` are imported separately.
"""

from ._learn import learn
from ._native import (
    VERSION,
    AmbiguousMoveError,
    Board,
    Error,
    Event,
    Explanation,
    FenError,
    IllegalMoveError,
    InvalidMoveError,
    Library,
    Move,
    NetError,
    Outcome,
    PgnError,
    Piece,
    Player,
    Report,
    Rules,
    RulesError,
    SearchResult,
    TooComplexError,
    games,
    read_pgn,
)
from ._playtest import playtest

__version__ = VERSION

WHITE = True
"""The side that a FEN writes as `w` and in upper case, whatever the game calls it."""
BLACK = False

__all__ = [
    "BLACK",
    "WHITE",
    "AmbiguousMoveError",
    "Board",
    "Error",
    "Event",
    "Explanation",
    "FenError",
    "IllegalMoveError",
    "InvalidMoveError",
    "Library",
    "Move",
    "NetError",
    "Outcome",
    "PgnError",
    "Piece",
    "Player",
    "Report",
    "Rules",
    "RulesError",
    "SearchResult",
    "TooComplexError",
    "games",
    "learn",
    "playtest",
    "read_pgn",
]
