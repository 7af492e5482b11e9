"""Pickles that earlier releases wrote open whole."""

import gzip
import json
import pickle
from pathlib import Path
from typing import Any

import pytest
from nightrider import Board, Error, Library, Rules, read_pgn

FOLDER = Path(__file__).parent / "released" / "605c0dd"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())


def stored(name: str) -> Any:
    return pickle.loads(gzip.decompress((FOLDER / f"{name}.pickle.gz").read_bytes()))


@pytest.mark.parametrize(
    ("file", "name"), [(file, name) for file in ("boards", "catalogue") for name in EXPECTED[file]]
)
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


def test_a_pickle_keeps_its_meaning_where_the_same_words_now_have_another() -> None:
    written = 'name = "stones"\nextends = "chess"\nnotation.pass_word = true\n'
    today = Rules.from_text(written)
    assert Rules.from_text(today.to_toml()) == pickle.loads(pickle.dumps(today)) == today
    assert "pass_by_piece" not in today.to_toml()
    without_format = today.to_toml().split("\n", 1)[1]
    assert "pass_by_piece = false" in Rules.from_text(without_format).to_toml()


def test_a_later_format_is_refused_by_name() -> None:
    load, (text, version) = Rules("chess").__reduce__()
    with pytest.raises(Error, match=f"format {version + 1}"):
        load(text, version + 1)
    version, moves = Board().__getstate__()
    with pytest.raises(Error, match=f"format {version + 1}"):
        Board().__setstate__((version + 1, moves))


@pytest.mark.parametrize("file", ["lines.pgn", "terminal.pgn", "match.pgn", "annotated.pgn"])
def test_saved_games_are_read_to_their_last_move(file: str) -> None:
    folder, library = Path(__file__).parents[2] / "cli" / "tests" / "released" / "605c0dd", Library()
    for path in folder.glob("*.toml"):
        library.add_file(path)
    expected = json.loads((folder / "expected.json").read_text())["pgn"]
    fens = [then["fen"] for name, then in expected.items() if name.startswith(file)]
    for (_, board), fen in zip(read_pgn((folder / file).read_text("utf-8"), library), fens, strict=True):
        assert pickle.loads(pickle.dumps(board)).fen().startswith(fen)


def test_small_values_keep_their_fields() -> None:
    assert {name: repr(value) for name, value in stored("values")["values"].items()} == EXPECTED["values"]


def test_a_report_keeps_its_games() -> None:
    report = stored("values")["report"].to_dict()
    assert {field: report[field] for field in EXPECTED["report"]} == EXPECTED["report"]
