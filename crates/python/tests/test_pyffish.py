"""The drop-in against the real pyffish. NIGHTRIDER_CORPUS_STRIDE=1 takes every game of the corpus."""

import gzip
import json
import os
import random
from collections import defaultdict
from pathlib import Path

import nightrider
import pyffish as theirs
import pytest
from nightrider import pyffish as ours

SHARED = Path(os.environ.get("NIGHTRIDER_SHARED", Path(__file__).parents[3] / ".." / "shared"))
CORPUS = SHARED / "conformance" / "fsf"
STRIDE = int(os.environ.get("NIGHTRIDER_CORPUS_STRIDE", "12"))

# Games that we play by their rules where pyffish has a fault.
DIFFERENT = {
    "cfour-anyside": "pyffish slides pieces through blockers",
    "atlantis": "pyffish gives each move a wall on a1",
    "gale": "pyffish misses a chain that bends back",
    "elgam": "pyffish never moves a lame camel",
}
# Games in which we spell some moves otherwise.
SPELT_APART = {
    "caught-in-a-snag": "pyffish leaves out the sign of a check by a hopping king",
    "kyotoshogi": "pyffish gives two flipped drops one spelling",
    "micro": "pyffish gives two flipped drops one spelling",
}
NOTATIONS = {
    "shogi": ["SHOGI_HOSKING", "SHOGI_HODGES"],
    "xiangqi": ["XIANGQI_WXF"],
    "janggi": ["JANGGI"],
    "makruk": ["THAI_SAN", "THAI_LAN"],
}
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"


def answer(module, function, *arguments):
    try:
        value = getattr(module, function)(*arguments)
    except ValueError as error:
        return error
    if function == "legal_moves":
        return sorted(value)
    # pyffish leaves the value of a game that has not ended to chance.
    return (False, 0) if function.endswith("game_end") and not value[0] else value


def calls_about(variant, start, moves, chess960, rng):
    """Each function on a game's end, with its history, and on one position along the way."""
    yield "get_san_moves", variant, start, moves, chess960
    for notation in [
        "LAN",
        *(name for family in NOTATIONS if family in variant for name in NOTATIONS[family]),
    ]:
        yield "get_san_moves", variant, start, moves, chess960, getattr(ours, f"NOTATION_{notation}")
    for function in (
        "legal_moves",
        "get_fen",
        "is_immediate_game_end",
        "is_optional_game_end",
        "gives_check",
    ):
        yield function, variant, start, moves, chess960
    yield "has_insufficient_material", variant, start, moves, chess960
    yield "get_fen", variant, start, moves, chess960, "shogi" in variant, True, rng.choice([-1, 0, 9])
    if not answer(ours, "legal_moves", variant, start, moves, chess960):
        yield "game_result", variant, start, moves, chess960
    if moves:
        ply = rng.randrange(len(moves))
        fen = theirs.get_fen(variant, start, moves[:ply], chess960)
        yield "is_capture", variant, start, moves[:ply], moves[ply], chess960
        yield "piece_to_partner", variant, start, moves[: ply + 1], chess960
        yield "get_san", variant, fen, moves[ply], chess960, ours.NOTATION_SAN
        yield "get_fog_fen", fen, variant, chess960
        # No comparison here, since pyffish refuses some of its own FENs.
        assert ours.validate_fen(fen, variant, chess960) == ours.FEN_OK


def corpus_calls():
    for module in (ours, theirs):
        module.set_option("VariantPath", str(CORPUS / "variants.ini"))
    with gzip.open(CORPUS / "games.jsonl.gz", "rt") as lines:
        games = list(lines)
    for number in range(0, len(games), STRIDE):
        game = json.loads(games[number])
        variant, moves = game["variant"], [ply["move"] for ply in game["plies"]]
        # pyffish lists a mating shogi pawn drop, which the rules forbid.
        mates_by_drop = game["result"]["reason"] == "checkmate" and moves and moves[-1].startswith("P@")
        if variant not in DIFFERENT and not (mates_by_drop and "shogi" in variant):
            calls = calls_about(variant, game["start"], moves, game["chess960"], random.Random(number))
            yield from (call for call in calls if call[0] != "get_san_moves" or variant not in SPELT_APART)


def differences(calls):
    found = defaultdict(list)
    for call in calls:
        mine, expected = answer(ours, *call), answer(theirs, *call)
        if mine != expected:
            found[call[0]].append((call[1:], mine, expected))
    return found


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the conformance corpus is not here")
def test_agrees_on_the_corpus():
    assert not differences(corpus_calls())


def test_has_every_name_and_constant():
    for name in dir(theirs):
        if name.isupper():
            assert getattr(ours, name) == getattr(theirs, name)
        elif not name.startswith("_"):
            assert callable(getattr(ours, name))
    assert ours.version() == theirs.version()


def test_describes_each_built_in_game():
    names = nightrider._native.built_in_variants()
    assert len(names) == 121
    assert set(names) <= set(theirs.variants()) <= set(ours.variants())
    assert not differences((function, name) for name in names for function in ("two_boards", "captures_to_hand"))
    for name in names:
        assert ours.start_fen(name) == theirs.get_fen(name, "startpos", [])


def test_names_the_faulty_part_of_a_fen():
    fields = ["x", "w KQkq - 0 1 1", "w KX - 0 1", "w KQkq ee 0 1", "w KQkq - x 1", "w KQkq - 0 x", "w"]
    boards = [
        START + "[P]",
        START + "/8",
        START + "R",
        *(START.replace("q", new) for new in ("x", "+q", "k")),
    ]
    chess = [
        "",
        "8/8/8/3Kk3/8/8/8/8 w - - 0 1",
        "4k3/8/8/8/8/8/8/4K3 w K - 0 1",
        "8/8/8/8/8/8/8/4K3 w - - 0 1",
    ]
    chess += [f"{START} {rest}" for rest in fields] + [f"{board} w" for board in boards]
    cases = [(fen, "chess") for fen in chess] + [
        (f"{START}[X] w KQkq - 0 1", "crazyhouse"),
        (f"{START}[P w KQkq - 0 1", "crazyhouse"),
        (f"{START} w KQkq - 3+x 0 1", "3check"),
        ("4k3/8/8/8/8/8/8/4K3 w - x 0 1", "makruk"),
        ("4k4/9/9/9/9/9/9/9/3+GK4[] w - - 0 1", "shogi"),
    ]
    assert not differences(("validate_fen", *case) for case in cases)


@pytest.mark.parametrize("count_started", [-1, 0, 1, 60, 200])
@pytest.mark.parametrize("board", ["3k4/2m5/5M~2/4M3/3KS3/8/8/8", "3k4/8/8/4M3/3KS3/8/8/8"])
@pytest.mark.parametrize("variant", ["makruk", "cambodian"])
def test_counts_from_when_a_player_chose(variant, board, count_started):
    game = (variant, f"{board} w - 126 7 70", ["d4d5"], False)
    calls = [("get_fen", *game, False, True, count_started), ("is_optional_game_end", *game, count_started)]
    assert not differences(calls)


def test_games_can_be_redefined():
    ours.load_variant_config("[base:chess]\ndoubleStep = false\n")
    ours.load_variant_config("[child:base]\ncastling = false\n")
    assert len(ours.legal_moves("child", "startpos", [])) == 12
    ours.load_variant_config("[base:chess]\n")
    assert len(ours.legal_moves("base", "startpos", [])) == len(ours.legal_moves("child", "startpos", [])) == 20


def test_mistakes_raise():
    with pytest.raises(ours.error, match="did you mean `chess`"):
        ours.legal_moves("ches", "startpos", [])
    with pytest.raises(ValueError, match="e2e5"):
        ours.get_san("chess", "startpos", "e2e5")
    with pytest.raises(ValueError, match="nonsense"):
        ours.set_option("nonsense", 1)
