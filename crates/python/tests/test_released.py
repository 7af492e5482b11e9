"""Pickles that earlier releases wrote open whole."""

import gzip
import json
import pickle
from pathlib import Path
from typing import Any

import pytest
from nightrider import Board

FOLDER = Path(__file__).parent / "released" / "605c0dd"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())


def stored(name: str) -> Any:
    return pickle.loads(gzip.decompress((FOLDER / f"{name}.pickle.gz").read_bytes()))


@pytest.mark.parametrize(("file", "name"), [(file, name) for file in ("boards", "catalogue") for name in EXPECTED[file]])
def test_a_board_has_all_its_moves(file: str, name: str) -> None:
    board, then = pickle.loads(stored(file)[name]), EXPECTED[file][name]
    for twin in (board, pickle.loads(pickle.dumps(board))):
        assert (twin.rules.name, len(twin.move_stack)) == (then["game"], then["moves"])
        # That release left out the last fields of some FENs.
        assert twin.fen().startswith(then["fen"])


def test_rules_play_the_same() -> None:
    rules = stored("values")["rules"]
    for name, then in EXPECTED["rules"].items():
        assert {"game": rules[name].name, "fen": rules[name].start_fen, "perft3": Board(rules[name]).perft(3)} == then


def test_small_values_keep_their_fields() -> None:
    assert {name: repr(value) for name, value in stored("values")["values"].items()} == EXPECTED["values"]


def test_a_report_keeps_its_games() -> None:
    report = stored("values")["report"].to_dict()
    assert {field: report[field] for field in EXPECTED["report"]} == EXPECTED["report"]
