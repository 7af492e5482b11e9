"""The functions of pyffish 0.0.90, so that `from nightrider import pyffish` moves a program over.

A `fen` can be `startpos`, and `moves` are played from it first. Results are for the side to move.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from pathlib import Path

from . import _native
from ._native import Error, Library, Replay, Rules

error = Error

FEN_OK = 1
FEN_INVALID_PROMOTED_PIECE = -12

NOTATION_DEFAULT = 0
NOTATION_SAN = 1
NOTATION_LAN = 2
NOTATION_SHOGI_HOSKING = 3
NOTATION_SHOGI_HODGES = 4
NOTATION_SHOGI_HODGES_NUMBER = 5
NOTATION_JANGGI = 6
NOTATION_XIANGQI_WXF = 7
NOTATION_THAI_SAN = 8
NOTATION_THAI_LAN = 9

VALUE_DRAW = 0
VALUE_MATE = 32000

# These tune a search or a protocol, so they change the answer to no call here.
_IDLE_OPTIONS = frozenset(
    (
        *(
            "clear hash",
            "debug log file",
            "evalfile",
            "hash",
            "move overhead",
            "multipv",
            "nodestime",
            "ponder",
        ),
        *(
            "skill level",
            "slow mover",
            "syzygy50moverule",
            "syzygypath",
            "syzygyprobedepth",
            "syzygyprobelimit",
        ),
        *(
            "threads",
            "tsumemode",
            "uci_analysemode",
            "uci_chess960",
            "uci_elo",
            "uci_limitstrength",
            "uci_showwdl",
        ),
        *("uci_variant", "use nnue", "usemillisec"),
    )
)


class _Variants:
    """The games that have been loaded, each compiled when it is first used."""

    def __init__(self) -> None:
        self.library = Library()
        self._compiled: dict[tuple[str, bool], Rules] = {}
        # The latest text for each set of games, in the order of their first loading and of their last.
        self._by_first: dict[frozenset[str], tuple[str, str]] = {}
        self._by_last: dict[frozenset[str], tuple[str, str]] = {}
        self._lock = threading.Lock()

    def add(self, text: str, file_name: str) -> None:
        alone = Library()
        alone.add_text(text, file_name)
        names = frozenset(alone.names())
        with self._lock:
            reloaded = self._by_last.pop(names, None) is not None
            self._by_first[names] = self._by_last[names] = (text, file_name)
            if reloaded:
                # Starting afresh frees the old text. The first round defines parents, the second settles who wins.
                library = Library()
                for source in (*self._by_first.values(), *self._by_last.values()):
                    library.add_text(*source)
                self.library = library
            else:
                self.library.add_text(text, file_name)
            self._compiled = {}

    def rules(self, name: str, mark_promotion: bool = False) -> Rules:
        compiled, key = self._compiled, (name, mark_promotion)
        if (rules := compiled.get(key)) is None:
            rules = compiled[key] = _native.load_variant(self.library, name, mark_promotion)
        return rules


_variants = _Variants()


def _replay(variant: str, fen: str, moves: Sequence[str], chess960: bool) -> Replay:
    return Replay(_variants.rules(variant), fen, moves, bool(chess960))


def _ended(result: int | None) -> tuple[bool, int]:
    return result is not None, (result or 0) * VALUE_MATE


def version() -> tuple[int, int, int]:
    """The version of pyffish whose interface this is."""
    return (0, 0, 90)


def info() -> str:
    """The engine's name and version."""
    return f"nightrider {_native.VERSION}"


def variants() -> list[str]:
    """The names of Fairy-Stockfish's games and the loaded ones. The catalogue's other names work too."""
    return sorted({*_native.built_in_variants(), *_variants.library.names()})


def set_option(name: str, value: object) -> None:
    """Load the file of games that `VariantPath` names. The engine's other options have no effect."""
    if name.lower() == "variantpath":
        if str(value) not in ("", "<empty>"):
            path = Path(str(value))
            _variants.add(_native.read_text(path), str(path))
    elif name.lower() not in _IDLE_OPTIONS:
        raise ValueError(f"No such option {name!r}")


def load_variant_config(config: str) -> None:
    """Add games, or replace those of the same names. A faulty game raises RulesError when it is used."""
    _variants.add(config, "")


def start_fen(variant: str) -> str:
    """The start position."""
    return _replay(variant, "startpos", (), False).fen(False, 0)


def two_boards(variant: str) -> bool:
    """Whether hands are filled from a partner's board."""
    return _native.hand_rules(_variants.rules(variant))[1]


def captures_to_hand(variant: str) -> bool:
    """Whether a captured piece goes to its captor's hand."""
    return _native.hand_rules(_variants.rules(variant))[0]


def legal_moves(variant: str, fen: str, moves: Sequence[str], chess960: bool = False) -> list[str]:
    """The legal moves, in coordinates."""
    return _replay(variant, fen, moves, chess960).legal_moves()


def get_fen(
    variant: str,
    fen: str,
    moves: Sequence[str],
    chess960: bool = False,
    sfen: bool = False,
    show_promoted: bool = False,
    count_started: int = 0,
) -> str:
    """The position. `count_started` is the ply at which a player began an endgame count, or -1 if none has."""
    rules = _variants.rules(variant, bool(show_promoted))
    return Replay(rules, fen, moves, bool(chess960)).fen(bool(sfen), count_started)


def get_fog_fen(fen: str, variant: str, chess960: bool = False) -> str:
    """The position with `*` on each square that the side to move cannot see."""
    return _replay(variant, fen, (), chess960).fog_fen()


def get_san(variant: str, fen: str, move: str, chess960: bool = False, notation: int = NOTATION_DEFAULT) -> str:
    """One move in a notation."""
    return _replay(variant, fen, (), chess960).notate((move,), notation)[0]


def get_san_moves(
    variant: str, fen: str, moves: Sequence[str], chess960: bool = False, notation: int = NOTATION_DEFAULT
) -> list[str]:
    """A line of moves in a notation."""
    return _replay(variant, fen, (), chess960).notate(moves, notation)


def gives_check(variant: str, fen: str, moves: Sequence[str], chess960: bool = False) -> bool:
    """Whether the side to move is in check."""
    return _replay(variant, fen, moves, chess960).is_check()


def is_capture(variant: str, fen: str, moves: Sequence[str], move: str, chess960: bool = False) -> bool:
    """Whether `move` would capture."""
    return _replay(variant, fen, moves, chess960).is_capture(move)


def piece_to_partner(variant: str, fen: str, moves: Sequence[str], chess960: bool = False) -> str:
    """The letter of the piece that the last move took, unpromoted, or an empty string."""
    return Replay(_variants.rules(variant, True), fen, moves, bool(chess960)).piece_to_partner()


def game_result(variant: str, fen: str, moves: Sequence[str], chess960: bool = False) -> int:
    """The value of a game that has no legal move left."""
    return _ended(_replay(variant, fen, moves, chess960).result())[1]


def is_immediate_game_end(variant: str, fen: str, moves: Sequence[str], chess960: bool = False) -> tuple[bool, int]:
    """Whether a goal of the variant has ended the game, and with what value."""
    return _ended(_replay(variant, fen, moves, chess960).goal_result())


def is_optional_game_end(
    variant: str, fen: str, moves: Sequence[str], chess960: bool = False, count_started: int = 0
) -> tuple[bool, int]:
    """Whether a player can claim an end, and with what value."""
    return _ended(_replay(variant, fen, moves, chess960).claim_result(count_started))


def has_insufficient_material(
    variant: str, fen: str, moves: Sequence[str], chess960: bool = False
) -> tuple[bool, bool]:
    """Whether White, and whether Black, lacks the material to win."""
    return _replay(variant, fen, moves, chess960).insufficient_material()


def validate_fen(fen: str, variant: str, chess960: bool = False) -> int:
    """FEN_OK, or a number below it that tells which part is wrong."""
    return _native.fen_code(_variants.rules(variant), fen, bool(chess960))
