"""Passes annotated games between nightrider, python-chess and pgn-extract. The argument is the binary."""

import io
import json
import os
import random
import shutil
import subprocess
import sys

import chess
import chess.pgn
import chess.variant

BOARDS = [
    chess.Board,
    lambda: chess.Board.from_chess960_pos(random.randrange(960)),
    lambda: chess.Board("4k3/pp6/8/8/8/8/6PP/R3K3 b Q - 3 30"),
    chess.variant.CrazyhouseBoard,
    chess.variant.AtomicBoard,
    chess.variant.AntichessBoard,
    chess.variant.HordeBoard,
    chess.variant.KingOfTheHillBoard,
    chess.variant.RacingKingsBoard,
    chess.variant.ThreeCheckBoard,
]


def grow(node, board, plies, depth):
    for _ in range(plies):
        if board.is_game_over():
            return
        child = node.add_variation(random.choice(list(board.legal_moves)))
        if random.random() < 0.1:
            child.comments = ["Réti (1889) liked this; 100% sound"]
            child.nags.add(random.randrange(1, 20))
            child.set_clock(random.randrange(6000) / 2)
        if depth < 3 and random.random() < 0.05:
            grow(node, board.copy(), 6, depth + 1)
        board.push(child.move)
        node = child


def make_game(board):
    game = chess.pgn.Game.from_board(board)
    grow(game, board, 160, 0)
    game.headers["Result"] = board.result()
    return game


def output(command, text):
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr + done.stdout[-2000:]
    return done.stdout


def check_replay(text, games):
    rows = [json.loads(line) for line in output([sys.argv[1], "pgn", "-", "--json"], text).splitlines()]
    for row, game in zip(rows, games, strict=True):
        end = game.end().board()
        assert (row["plies"], row["result"]) == (len(end.move_stack), game.headers["Result"]), (row, str(game))
        assert row["fen"].split()[0].split("[")[0].replace("~", "") == end.board_fen(promoted=False), row


def tree(node):
    children = [tree(child) for child in node.variations]
    return node.move, " ".join(node.comments).split(), node.nags, node.clock(), children


def main():
    random.seed(1)
    games = [make_game(board()) for board in BOARDS for _ in range(6)]
    theirs = "\n\n".join(map(str, games))
    check_replay(theirs, games)

    ours = io.StringIO(output([sys.argv[1], "pgn", "-", "--export"], theirs))
    for game in games:
        read = chess.pgn.read_game(ours)
        assert not read.errors, str(game)
        assert tree(read) == tree(game), str(game)

    orthodox = [game for game in games if type(game.board()) is chess.Board]
    exported = output([sys.argv[1], "pgn", "-", "--export"], "\n\n".join(map(str, orthodox)))
    extract = shutil.which("pgn-extract", path=os.environ["PATH"] + ":/usr/games")
    for notation in ["-Wsan", "-Wlalg", "-Wxlalg"]:
        check_replay(output([extract, "-s", notation], exported), orthodox)


main()
