"""Times the Python package beside python-chess, pyffish and PettingZoo, on one thread, in CPU time.

Install a release build and crates/python/requirements.txt, then run `python bench/python.py`.
"""

import argparse
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import chess
import nightrider
import numpy as np
import pyffish
from nightrider import pyffish as drop_in
from nightrider.batch import Batch
from pettingzoo.classic.chess.chess import env as pettingzoo_chess

GAMES = ["chess", "shogi", "xiangqi", "chu"]
MAX_PLIES = 200
BATCH_SIZE = 256
ROUNDS = 5

# Each `next` does some work, and says how many steps or calls that was.
Work = Iterator[int]


def rates(works: list[Work], seconds: float) -> list[float]:
    """Steps a second for each. They take turns, so that a busy machine slows them alike."""
    counts, times = [0] * len(works), [0.0] * len(works)
    for work in works:
        next(work)
    for _ in range(ROUNDS):
        for index, work in enumerate(works):
            start = time.process_time()
            while (spent := time.process_time() - start) < seconds / ROUNDS:
                counts[index] += next(work)
            times[index] += spent
    return [count / spent for count, spent in zip(counts, times, strict=True)]


def board_steps(new_board: Callable[[], Any]) -> Work:
    """Random games: list the moves, push one, test for the end."""
    uniform = random.Random(1).random
    while True:
        board, plies = new_board(), 0
        while plies < MAX_PLIES:
            moves = list(board.legal_moves)
            board.push(moves[int(uniform() * len(moves))])
            plies += 1
            if board.is_game_over():
                break
        yield plies


def batch_steps(game: str) -> Work:
    batch = Batch(game, BATCH_SIZE, max_plies=MAX_PLIES)
    while True:
        batch.step(batch.sample())
        yield BATCH_SIZE


def pettingzoo_steps() -> Work:
    env, rng = pettingzoo_chess(), random.Random(1)
    while True:
        env.reset()
        for _ in range(MAX_PLIES):
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(rng.choice(np.flatnonzero(observation["action_mask"]).tolist()))
            yield 1


def long_game(game: str, plies: int) -> list[str]:
    rng, board = random.Random(1), nightrider.Board(game)
    while len(board.move_stack) < plies:
        board.push(rng.choice(board.legal_moves))
        if board.is_game_over(claim_draw=True):
            board.reset()
    return [move.uci() for move in board.move_stack]


def calls(function: Callable[..., object], arguments: tuple[object, ...], repeats: int) -> Work:
    while True:
        for _ in range(repeats):
            function(*arguments)
        yield repeats


def compare_steps(seconds: float) -> None:
    boards = [board_steps(lambda game=game: nightrider.Board(game)) for game in GAMES]
    works = [board_steps(chess.Board), pettingzoo_steps(), *boards, *map(batch_steps, GAMES)]
    python_chess, pettingzoo, *ours = rates(works, seconds)
    print(f"Chess steps a second: python-chess {python_chess:,.0f}, PettingZoo {pettingzoo:,.0f}\n")
    print("| Game | `Board` steps/s | x python-chess | `Batch` steps/s | x python-chess | x PettingZoo |")
    print("|---|--:|--:|--:|--:|--:|")
    for game, board, batch in zip(GAMES, ours, ours[len(GAMES) :], strict=False):
        ratios = f"{batch / python_chess:.0f} | {batch / pettingzoo:.0f}"
        print(f"| {game} | {board:,.0f} | {board / python_chess:.0f} | {batch:,.0f} | {ratios} |")


def compare_pyffish(seconds: float) -> None:
    cells: dict[str, list[str]] = {}
    for game in GAMES:
        *history, move = long_game(game, 101)
        fen = drop_in.get_fen(game, "startpos", history)
        cases = {
            "`legal_moves`, FEN": (game, fen, []),
            "`get_fen`, FEN and a move": (game, fen, [move]),
            "`get_san`, FEN": (game, fen, move),
            "`gives_check`, FEN and a move": (game, fen, [move]),
            "`legal_moves`, 100 moves": (game, "startpos", history),
            "`get_fen`, 100 moves": (game, "startpos", history),
            "`get_san_moves`, 100 moves": (game, "startpos", history),
            "`is_optional_game_end`, 100 moves": (game, "startpos", history),
        }
        for label, arguments in cases.items():
            name = label.split("`")[1]
            works = [calls(getattr(drop_in, name), arguments, 50)]
            if game in pyffish.variants():
                works.append(calls(getattr(pyffish, name), arguments, 1))
            ours, *theirs = rates(works, seconds / 4)
            cells.setdefault(label, []).append(f"{1e6 / ours:.1f}" + "".join(f" ({ours / t:.0f}x)" for t in theirs))
    print(f"\n| Microseconds (x pyffish) | {' | '.join(GAMES)} |\n|---|{'--:|' * len(GAMES)}")
    for label, row in cells.items():
        print(f"| {label} | {' | '.join(row)} |")


def time_import() -> None:
    script = "import time; t = time.process_time(); import nightrider; print(time.process_time() - t)"
    runs = sorted(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(9))
    print(f"\n`import nightrider`: {1000 * runs[4]:.1f} ms")


def resident_megabytes() -> float:
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmRSS"].split()[0]) / 1024


def watch_memory(label: str, total: int, work: Work) -> None:
    done, readings = 0, []
    for mark in (total // 10, total):
        while done < mark:
            done += next(work)
        readings.append(resident_megabytes())
    print(f"{label}: {readings[0]:.1f} MB after {total // 10:,}, {readings[1]:.1f} MB after {total:,}")


def finished_games(batch: Batch) -> Work:
    while True:
        step = batch.step(batch.sample())
        yield int((step.terminated | step.truncated).sum())


def reloads() -> Work:
    while True:
        for leaper in "CZNA":
            rules = nightrider.Rules.from_text(f'name = "mine"\nextends = "chess"\npieces.n.moves = "{leaper}"')
            drop_in.load_variant_config(f"[mine:chess]\ncustomPiece1 = n:{leaper}\n")
            assert len(nightrider.Board(rules).legal_moves) == len(drop_in.legal_moves("mine", "startpos", []))
            yield 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1.0, help="CPU time for each step rate")
    parser.add_argument("--memory", action="store_true", help="watch memory over many games instead (Linux)")
    options = parser.parse_args()
    if options.memory:
        boards = (1 for _ in board_steps(lambda: nightrider.Board("dobutsu")))
        watch_memory("Board games", 1_000_000, boards)
        watch_memory("Batch games", 1_000_000, finished_games(Batch("chess", BATCH_SIZE, max_plies=20)))
        watch_memory("Rule reloads", 10_000, reloads())
    else:
        compare_steps(options.seconds)
        compare_pyffish(options.seconds)
        time_import()


if __name__ == "__main__":
    main()
