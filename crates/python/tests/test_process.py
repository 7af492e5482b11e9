"""Living inside a user's process: signals, threads, imports and executors."""

import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import nightrider
import pytest
from distributed import Client, LocalCluster
from nightrider import Board, Rules, playtest

SETTINGS = {"games": 10, "seed": 7, "nodes": 200, "max_plies": 60}


@pytest.mark.parametrize(
    "call",
    ["Board().perft(12)", "Player().search(Board(), time=1000)", "playtest('shogi', 10_000, threads=2)"],
)
def test_ctrl_c_interrupts(call):
    script = (
        "import signal, threading; from nightrider import *\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start(); {call}"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert run.stderr.endswith("KeyboardInterrupt\n")
    assert run.returncode == -signal.SIGINT


def test_importing_brings_in_nothing_heavy():
    script = "import sys; old = set(sys.modules); import nightrider; print(*set(sys.modules) - old)"
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert {name.split(".")[0] for name in imported.stdout.split()} <= {"nightrider", "__future__"}


def test_threads_share_rules(random_game):
    rules = Rules.from_text(Rules("shogi").to_toml())

    def play(seed):
        *_, board = random_game(rules, 100, seed)
        return board.fen(), board.perft(2)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(16))) == [play(seed) for seed in range(16)]


def test_moves_do_not_keep_their_rules_alive():
    rules = Rules.from_text(Rules("chess").to_toml())
    before = sys.getrefcount(rules)
    moves = Board(rules).copy().legal_moves
    assert len(moves) == 20
    assert sys.getrefcount(rules) == before


def test_a_dask_cluster_gives_the_report_of_one_process():
    rules = Rules.from_text('name = "mine"\nextends = "jesonmor"')
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        spread = playtest(rules, **SETTINGS, executor=client.get_executor(), shard_size=3)
    alone = playtest(rules, **SETTINGS)
    assert spread.to_dict()["games"] == 10
    assert (spread.to_dict(), str(spread), spread.html()) == (alone.to_dict(), str(alone), alone.html())
    assert pickle.loads(pickle.dumps(spread)) == alone != playtest(rules, **{**SETTINGS, "seed": 8})


def test_a_failed_shard_raises_the_engines_error():
    over = Rules.from_text('name = "over"\nextends = "chess"\nstart = "k7/2Q5/1K6/8/8/8/8/8 b - - 0 1"')
    with ThreadPoolExecutor(2) as pool, pytest.raises(nightrider.Error, match="over in its start"):
        playtest(over, 8, executor=pool)
