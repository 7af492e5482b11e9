from concurrent.futures import ThreadPoolExecutor

import nightrider
import pytest
from distributed import Client, LocalCluster
from nightrider import Board, NetError, Player, Rules, learn, playtest


def test_a_dask_cluster_does_the_self_play(tmp_path):
    rules = Rules.from_text('name = "mine"\nextends = "breakthrough"')
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    rounds = []
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        for game, name in [(rules, "value"), ("clobber", "policy")]:
            result = learn(
                game, 0.08, out=tmp_path / name, executor=client.get_executor(), workers=2, progress=rounds.append
            )
            assert result["games"] > 0
            assert rounds[-1]["games"] == result["games"]
            assert Player(net=tmp_path / name).search(Board(game), depth=1).pv
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert all(count > 0 for count in done.values())


def test_an_error_in_a_task_or_a_callback_is_raised_and_the_work_is_saved(tmp_path):
    def interrupt(_figures):
        raise KeyError("enough")

    with pytest.raises(KeyError, match="enough"):
        learn("gardner", 0.5, out=tmp_path / "net", threads=1, progress=interrupt)
    assert Player(net=tmp_path / "net").search(Board("gardner"), depth=1).pv

    pool = ThreadPoolExecutor(1)
    pool.shutdown()
    with pytest.raises(RuntimeError, match="shutdown"):
        learn("gardner", 0.5, executor=pool)


def test_a_player_has_the_shipped_net_unless_told_otherwise():
    def search(**options):
        found = Player(**options).search(Board("atomic"), depth=4)
        return found.score, found.nodes

    assert search() == search(net="auto") != search(net=None)
    assert playtest("atomic", 2, nodes=50) != playtest("atomic", 2, nodes=50, net=None)


def test_bad_nets_and_arguments_are_refused(tmp_path):
    learn("gardner", 0.001, out=tmp_path / "net")
    with pytest.raises(NetError, match="it was learned for gardner"):
        Player(net=tmp_path / "net").search(Board("chess"), depth=1)
    with pytest.raises(FileNotFoundError):
        playtest("chess", net=tmp_path / "missing")
    with pytest.raises(nightrider.Error, match="above 0"):
        learn("chess", float("nan"))


def test_numpy_reads_a_net(tmp_path):
    from safetensors.numpy import load_file

    learn("chess", 0.0001, out=tmp_path / "net")
    tensors = load_file(tmp_path / "net")
    assert tensors["proven.rows"].shape[1] == tensors["proven.output"].shape[2]
    assert tensors["proven.rows"].any()
