"""Replays one file of chess games with nightrider, pgn-extract and python-chess, and prints the ratios.

Every move is checked by all three, on one thread, and each is timed by the processor time of its whole process.

    cargo build --release && python3 bench/pgn.py [--games N] [--file games.pgn]
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import chess
import chess.pgn

TARGETS = {"pgn-extract": 2, "python-chess": 30}
DISTINCT_GAMES = 500
# python-chess at its quickest: it checks each move and builds no game tree.
PYTHON_CHESS = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8", errors="replace") as file:
    while chess.pgn.read_game(file, Visitor=chess.pgn.BoardBuilder) is not None:
        pass
"""


def random_game(rng: random.Random, clocks: bool) -> str:
    """A game of a usual length, with the tags that a site's export has."""
    board = chess.Board()
    for _ in range(rng.randrange(40, 120)):
        if board.is_game_over():
            break
        moves = list(board.legal_moves)
        weights = [20 if board.is_castling(move) else 4 if board.is_capture(move) else 1 for move in moves]
        board.push(rng.choices(moves, weights)[0])
    game = chess.pgn.Game.from_board(board)
    game.headers.update(Event="Rated blitz game", WhiteElo="1500", BlackElo="1500", TimeControl="300+0")
    if clocks:
        for ply, node in enumerate(game.mainline()):
            node.set_clock(300 - ply)
    return f"{game}\n\n"


def seconds(command: list[str], output: Path) -> float:
    with output.open("wb") as out:
        process = subprocess.Popen(command, stdout=out)
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--nightrider", default=str(Path(__file__).parent.parent / "target/release/nightrider"))
    parser.add_argument("--games", type=int, default=5000, help="the size of the made-up file")
    parser.add_argument("--file", type=Path, help="a PGN file to use instead")
    args = parser.parse_args()
    extract = shutil.which("pgn-extract", path=os.environ["PATH"] + ":/usr/games") or sys.exit("no pgn-extract")

    with tempfile.TemporaryDirectory() as folder:
        file, output = args.file or Path(folder, "games.pgn"), Path(folder, "output")
        if not args.file:
            rng = random.Random(1)
            games = [random_game(rng, clocks=index % 2 == 0) for index in range(DISTINCT_GAMES)]
            file.write_text("".join(games[index % DISTINCT_GAMES] for index in range(args.games)))

        ours = min(seconds([args.nightrider, "pgn", str(file), "--json"], output) for _ in range(3))
        rows = [json.loads(line) for line in output.read_text().splitlines()]
        assert args.file or len(rows) == args.games
        plies = sum(row["plies"] for row in rows)
        peers = {
            "pgn-extract": min(seconds([extract, "-r", "-s", "--quiet", str(file)], output) for _ in range(3)),
            "python-chess": seconds([sys.executable, "-c", PYTHON_CHESS, str(file)], output),
        }

    print(f"{len(rows)} games, {plies} plies")
    print(f"{'nightrider':13}{plies / ours:12,.0f} plies/s")
    for name, time in peers.items():
        print(f"{name:13}{plies / time:12,.0f} plies/s  {time / ours:6.1f}x  (target {TARGETS[name]}x)")


if __name__ == "__main__":
    main()
