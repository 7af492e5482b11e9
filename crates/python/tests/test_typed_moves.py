"""Python reads each move of one table as the command line and the server do."""

from pathlib import Path

import nightrider
import pytest
from nightrider.batch import Batch

TABLE = Path(__file__).parents[2] / "session" / "tests" / "typed_moves.tsv"
ROWS = [line.split("\t") for line in TABLE.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


@pytest.mark.parametrize(("game", "before", "text", "expected"), ROWS)
def test_a_board_and_a_batch_read_the_move(game: str, before: str, text: str, expected: str) -> None:
    board = nightrider.Board(game)
    for move in before.split():
        board.push(move)
    batch = Batch(game, 1, fen=board.fen())
    if expected == "-":
        with pytest.raises(nightrider.Error):
            board.push(text)
        with pytest.raises(nightrider.Error):
            batch.actions_for(0, text)
    else:
        board.push(text)
        assert board.move_stack[-1] == expected
        assert batch.actions_for(0, text) == batch.actions_for(0, expected)
