"""Every way to ask how a game ends gives one answer, and a written position reloads to it."""

import pickle
from collections.abc import Callable

import pytest
from nightrider import Board, Player, Rules, TooComplexError, pyffish, read_pgn

KNIGHTS = "Nf3 Nf6 Ng1 Ng8 "
CROWD = """
pieces = { q = "(ca)Q", p = "W" }
start = "pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/ppppppp1/Qppppppp b"
"""


def played(game: str | Rules, fen: str | None, moves: str) -> Board:
    board = Board(game, fen)
    for move in moves.split():
        board.push(move)
    return board


@pytest.mark.parametrize(
    ("game", "fen", "moves", "result", "claimed"),
    [
        ("chess", None, KNIGHTS * 2, "*", "1/2-1/2"),
        ("chess", None, KNIGHTS * 4, "1/2-1/2", "1/2-1/2"),
        ("chess", "7k/8/8/8/8/8/8/KR6 w - - 148 90", "Ka2", "*", "1/2-1/2"),
        ("chess", "7k/8/8/8/8/8/8/KR6 w - - 149 90", "Ka2", "1/2-1/2", "1/2-1/2"),
        ("shogi", "4k4/9/9/9/9/9/9/9/K2R5[] w - - 0 1", "d1e1 e9d9 e1d1 d9e9 " * 3, "0-1", "0-1"),
        ("chu", "k11/12/12/12/12/12/12/12/12/12/12/KRG9 w -", "", "1-0", "1-0"),
    ],
)
def test_only_a_draw_that_is_not_yet_due_needs_a_claim(
    game: str, fen: str | None, moves: str, result: str, claimed: str
) -> None:
    board = played(game, fen, moves)
    [(tags, replayed)] = read_pgn(board.pgn())
    outcome = board.outcome()
    assert board.result() == tags["Result"] == replayed.result() == (outcome.result() if outcome else "*") == result
    assert (board.is_game_over(), board.result(claim_draw=True)) == (result != "*", claimed)
    assert board.pgn(Result="1-0").endswith("1-0\n\n")


@pytest.mark.parametrize("game", ["chess", "xiangqi", "shogi", "makruk", "janggi"])
def test_a_loop_until_the_game_is_over_ends(game: str) -> None:
    board = Board(game)
    for _ in range(2000):
        if board.is_game_over():
            break
        board.push(min(board.legal_moves, key=str))
    assert board.result() != "*"


@pytest.mark.parametrize(
    "ask",
    [
        Board.outcome,
        Board.result,
        Board.is_game_over,
        Board.is_stalemate,
        lambda board: board.legal_moves,
        lambda board: board.is_legal("a1a2"),
        lambda board: board.push("a1a2"),
        lambda board: board.perft(3),
        lambda board: Player().search(board, depth=1),
    ],
)
def test_a_position_too_complex_to_judge_is_an_error(ask: Callable[[Board], object]) -> None:
    with pytest.raises(TooComplexError):
        ask(played(Rules.from_text(CROWD), None, "h3h2"))


def test_a_game_too_complex_to_judge_is_stored_without_a_result() -> None:
    board = played(Rules.from_text(CROWD), None, "h3h2")
    assert '[Result "*"]' in board.pgn()
    assert pickle.loads(pickle.dumps(board)).move_stack == ["h3h2"]


@pytest.mark.parametrize(("game", "first", "second"), [("janggi", "e2e2", "e9e9"), ("go", "pass", "pass")])
def test_a_written_position_reloads_to_the_same_end(game: str, first: str, second: str) -> None:
    board = played(game, None, first)
    twins = [Board(game, board.fen()), eval(repr(board)), read_pgn(Board(game, board.fen()).pgn())[0][1]]
    for twin in [board, *twins]:
        twin.push(second)
        assert twin.result() == board.result() != "*"


def test_outside_programs_get_the_short_fen() -> None:
    board = played("janggi", None, "e2e2")
    assert pyffish.get_fen("janggi", "startpos", ["e2e2"]) == board.short_fen() != board.fen()
