"""The binary as an engine for real clients: python-chess, and XBoard as a referee.

NIGHTRIDER names the binary. XBoard needs the programs xboard and xvfb-run.
"""

import os
import re
import subprocess
from pathlib import Path

import chess
import chess.engine
import chess.variant
import pytest

BINARY = os.environ.get("NIGHTRIDER", str(Path(__file__).parents[4] / "target" / "debug" / "nightrider"))
OWN_GAME = """
name = "wizards"
extends = "chess"
board = "7x7"
start = "rnwkwnr/ppppppp/7/7/7/PPPPPPP/RNWKWNR w - - 0 1"
[pieces]
w = { name = "Wizard", moves = "FC" }
k = { moves = "K" }
p = { moves = "fmWfcF" }
"""
OPENERS = [chess.engine.SimpleEngine.popen_uci, chess.engine.SimpleEngine.popen_xboard]


@pytest.mark.parametrize("opener", OPENERS)
@pytest.mark.parametrize("variant", ["chess", "crazyhouse", "atomic", "3check", "chess960"])
def test_python_chess_plays_a_whole_game(opener, variant):
    board = chess.Board.from_chess960_pos(7) if variant == "chess960" else chess.variant.find_variant(variant)()
    with opener(BINARY, timeout=60) as engine:
        while not board.is_game_over(claim_draw=True):
            depth = 4 if board.turn == chess.WHITE else 1
            board.push(engine.play(board, chess.engine.Limit(depth=depth, time=5)).move)
    assert board.ply() > 4


@pytest.mark.parametrize("opener", OPENERS)
def test_python_chess_analyses(opener):
    board = chess.Board("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    with opener(BINARY, timeout=60) as engine, engine.analysis(board) as analysis:
        info = next(info for info in analysis if "score" in info and info["score"].is_mate())
    assert (info["pv"][0].uci(), info["score"].white().mate()) == ("a1a6", 2)


def test_python_chess_ponders_and_gets_several_lines():
    board = chess.Board()
    with chess.engine.SimpleEngine.popen_uci(BINARY, timeout=60) as engine:
        engine.configure({"Threads": 2, "Hash": 2, "Skill Level": 20})
        assert len(engine.analyse(board, chess.engine.Limit(depth=4), multipv=3)) == 3
        for _ in range(3):
            played = engine.play(board, chess.engine.Limit(depth=5, white_clock=60, black_clock=60), ponder=True)
            board.push(played.move)
            board.push(played.ponder)
    assert board.is_valid()


@pytest.mark.parametrize("variant", ["normal", "capablanca", "xiangqi", "shogi", "chu", "wizards"])
def test_xboard_referees_a_whole_game(variant, tmp_path):
    (tmp_path / "own.toml").write_text(OWN_GAME)
    engine = f"{BINARY} --rules own.toml"
    command = ["xvfb-run", "-a", "xboard", "-noGUI", "-fcp", engine, "-scp", engine, "-variant", variant, "-mg", "1"]
    command += ["-depth", "3", "-secondOptions", "Skill Level=0", "-tc", "10", "-inc", "0", "-xponder", "-xanimate"]
    command += ["-testLegality", "true", "-testClaims", "true", "-saveGameFile", "game.pgn", "-debug"]
    command += ["-popupExitMessage", "false", "-saveSettingsOnExit", "false", "-soundMove", ""]
    environment = {**os.environ, "HOME": str(tmp_path), "PATH": os.environ["PATH"] + ":/usr/games"}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=240)
    game = (tmp_path / "game.pgn").read_text()
    assert "10." in game, game
    assert '[Result "1-0"]' in game, game
    assert not re.search("forfeit|illegal|invalid|false|on time|exit", game, re.IGNORECASE), game
