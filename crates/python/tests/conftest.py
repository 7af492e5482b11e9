import random

import pytest
from nightrider import Board


@pytest.fixture
def random_game():
    """Yields one board after each move of a seeded random game, starting with none played."""

    def play(game, plies, seed=0):
        board, rng = Board(game), random.Random(seed)
        yield board
        for _ in range(plies):
            if board.is_game_over(claim_draw=True):
                return
            board.push(rng.choice(board.legal_moves))
            yield board

    return play


@pytest.fixture(autouse=True)
def own_nets(tmp_path, monkeypatch):
    """Keeps the tests from the user's nets, and those from the tests."""
    monkeypatch.setenv("NIGHTRIDER_NETS", str(tmp_path / "nets"))
