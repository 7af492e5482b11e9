"""Times each operation of the command line, the Python package and the server on every game, in CPU time.

Install a release build of the package, then run `python bench/interfaces.py target/release/nightrider`. Linux only.
"""

import argparse
import http.client
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nightrider
from nightrider import Board, Player, Rules

INVENTED = Path(__file__).parent / "speed" / "games"
PLIES = 40
PLAYOUT_PLIES = 200
NODES = 2000
WORST_SHOWN = 4

# Seconds for each operation.
Times = dict[str, float]


@dataclass
class Sample:
    """A game, and a position some random plies into it that still has moves."""

    name: str
    file: Path | None

    def __post_init__(self) -> None:
        self.board = random_game(self.load(), PLIES)
        while self.board.is_game_over(claim_draw=True):
            self.board.pop()
        self.move = random.Random(1).choice(self.board.legal_moves)
        # The move backward is seldom legal, and takes the longer way through `why`.
        self.refused = f"{self.move.to_square or 'a1'}{self.move.from_square or 'b3'}"

    def load(self) -> Rules:
        return Rules.from_file(self.file) if self.file else Rules.from_text(f'extends = "{self.name}"')


def random_game(rules: Rules, plies: int) -> Board:
    board, choice = Board(rules), random.Random(1).choice
    for _ in range(plies):
        if board.is_game_over():
            break
        board.push(choice(board.legal_moves))
    return board


def least(job: Callable[[], object], clock: Callable[[], float], calls: int = 1, rounds: int = 3) -> float:
    """The time of one call, in the quickest round."""

    def once() -> float:
        start = clock()
        for _ in range(calls):
            job()
        return (clock() - start) / calls

    return min(once() for _ in range(rounds))


def python_times(sample: Sample) -> Times:
    board, move, rules = sample.board, sample.move, sample.board.rules
    quick: dict[str, Callable[[], object]] = {
        "list": lambda: board.legal_moves,
        "play, undo": lambda: (board.push(move), board.pop()),
        "SAN, both ways": lambda: board.parse_san(board.san(move)),
        "FEN, both ways": lambda: Board(rules, board.fen()),
        "why": lambda: board.why(sample.refused),
    }
    plies = len(random_game(rules, PLAYOUT_PLIES).move_stack)
    return {
        "load": least(sample.load, time.process_time),
        **{name: least(job, time.process_time, calls=20) for name, job in quick.items()},
        "search": least(lambda: Player("full").search(board, nodes=NODES), time.process_time, rounds=2),
        "playout, a ply": least(lambda: random_game(rules, PLAYOUT_PLIES), time.process_time, rounds=2) / plies,
    }


def command_times(program: str, sample: Sample) -> Times:
    def run(command: str, *args: str) -> float:
        process = subprocess.Popen(
            [program, command, str(sample.file or sample.name), *args],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in ((0, 1) if command == "why" else (0,)):
            raise subprocess.CalledProcessError(process.returncode, process.args)
        return usage.ru_utime + usage.ru_stime

    fen = f"--fen={sample.board.fen()}"
    match = ["--first=random", "--second=random", "--games=2", "--opening-plies=0", f"--max-plies={PLAYOUT_PLIES}"]
    commands = {
        "load": ["perft", "0"],
        "list, SAN": ["moves", fen, "--json"],
        "play": ["perft", "0", f"--moves={' '.join(map(str, sample.board.move_stack))}"],
        "FEN": ["show", fen],
        "why": ["why", fen, sample.refused],
        "search": ["best", fen, f"--nodes={NODES}"],
        "two playouts": ["match", *match],
    }
    return {name: min(run(*command) for _ in range(2)) for name, command in commands.items()}


class Client:
    """Asks a server, and reads the CPU time that it has used."""

    def __init__(self, address: str, pid: int) -> None:
        self.connection = http.client.HTTPConnection(address.strip().removeprefix("http://").rstrip("/"))
        # As clock_getcpuclockid makes it, which Python lacks.
        self.clock_id = ~pid << 3 | 2

    def clock(self) -> float:
        return time.clock_gettime(self.clock_id)

    def ask(self, path: str, **body: object) -> Any:
        self.connection.request("POST" if body else "GET", path, json.dumps(body) if body else None)
        response = self.connection.getresponse()
        text = response.read()
        if response.status != http.client.OK:
            raise RuntimeError(f"{path} {body}: {text.decode()}")
        return json.loads(text) if path.startswith("/api") else text


@contextmanager
def serving(program: str) -> Iterator[Client]:
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "serve", "--port=0", f"--data={folder}/games.sqlite"]
        command += [f"--rules={file}" for file in INVENTED.glob("*.toml")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            assert server.stdout
            try:
                yield Client(server.stdout.readline(), server.pid)
            finally:
                server.terminate()


def server_times(client: Client, sample: Sample) -> Times:
    ask, clock, name, choice = client.ask, client.clock, sample.name, random.Random(1).choice
    times = {"load": least(lambda: ask(f"/api/rules/{name}/look"), clock, rounds=1)}
    times["rules page"] = least(lambda: ask(f"/rules/{name}"), clock, rounds=1)
    times["FEN"] = least(lambda: ask("/api/games", rules=name, opponent="local", fen=sample.board.fen()), clock)

    seat = ask("/api/games", rules=name, opponent="local")
    game, plays = f"/api/games/{seat['id']}", []
    while len(plays) < PLIES and (now := ask(game)["now"])["legal"]:
        legal = choice(now["legal"])
        wall = choice(legal["walls"]) if legal.get("walls") else None
        start = clock()
        ask(game, type="move", token=seat["token"], version=now["version"], move=legal["move"], wall=wall)
        plays.append(clock() - start)
    times["play, list, a ply"] = statistics.mean(plays)
    times["state"] = least(lambda: ask(game), clock)
    times["SAN, as PGN"] = least(lambda: ask(game, type="pgn"), clock)
    times["why"] = least(lambda: ask(game, type="test", move=sample.refused), clock)

    start, side = clock(), "black" if sample.board.turn else "white"
    seat = ask("/api/games", rules=name, opponent="computer", level=1, side=side, fen=sample.board.fen())
    rolls = int(str(sample.move).startswith("roll"))
    while True:
        # The computer never answers sooner, and each question costs the server time too.
        time.sleep(0.4)
        if len(ask(f"/api/games/{seat['id']}")["record"]) > rolls:
            break
    times["search, level 1"] = clock() - start
    return times


def report(interface: str, times: dict[str, Times]) -> None:
    print(f"\n| {interface}, microseconds | Chess | Median | Slowest |\n|---|--:|--:|---|")
    for operation in times["chess"]:
        costs = {game: row[operation] * 1e6 for game, row in times.items()}
        slowest = sorted(costs, key=costs.__getitem__, reverse=True)[:WORST_SHOWN]
        worst = ", ".join(f"{game} {figure(costs[game])}" for game in slowest)
        chess, median = figure(costs["chess"]), figure(statistics.median(costs.values()))
        print(f"| {operation} | {chess} | {median} | {worst} |", flush=True)


def figure(value: float) -> str:
    return f"{value:.1f}" if value < 10 else f"{value:,.0f}"


def main() -> None:
    interfaces = ["python", "command", "server"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a release build of the nightrider command")
    parser.add_argument("--games", nargs="+", help="only these, and chess")
    parser.add_argument("--interfaces", nargs="+", choices=interfaces, default=interfaces)
    args = parser.parse_args()

    files = dict.fromkeys(nightrider.games()) | {file.stem: file for file in sorted(INVENTED.glob("*.toml"))}
    samples = [Sample(name, files[name]) for name in (["chess", *args.games] if args.games else files)]
    if "python" in args.interfaces:
        report("Python", {sample.name: python_times(sample) for sample in samples})
    if "command" in args.interfaces:
        report("Command line", {sample.name: command_times(args.program, sample) for sample in samples})
    if "server" in args.interfaces:
        with serving(args.program) as client:
            report("Server", {sample.name: server_times(client, sample) for sample in samples})


if __name__ == "__main__":
    main()
