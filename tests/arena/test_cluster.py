import json

import pytest
from distributed import LocalCluster
from typer.testing import CliRunner

from tilerummy.arena import ArenaError, Tournament, workers
from tilerummy.cli.main import app

BOTS = ("tests.arena.entrants:DiesOnce", "easy")


def loopback_cluster(size, **options):
    return LocalCluster(
        n_workers=size,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        **options,
    )


@pytest.mark.slow
def test_a_cluster_gives_the_local_results_although_a_worker_dies_and_stops_a_hung_bot(tmp_path):
    note = tmp_path / "died"
    with loopback_cluster(2, env={"DEATH_NOTE": str(note)}, local_directory=tmp_path) as cluster:
        options = ["--games", "80", "--seed", "5", "--json", "--scheduler"]
        run = CliRunner().invoke(app, ["arena", *BOTS, *options, cluster.scheduler_address])
        with workers.cluster(cluster.scheduler_address) as executor:
            hung = Tournament(("easy", "tests.arena.entrants:HoldsTheGil"), games=2, time_limit=1)
            assert [(each.player, each.seat) for each in hung.run(executor).forfeits] == [(1, 1)]
    assert run.exit_code == 0, run.output
    assert note.exists()
    local = Tournament(BOTS, games=80, seed=5, time_limit=None).run()
    assert not local.forfeits
    assert run.stdout.strip() == json.dumps(local.as_json())


def test_a_scheduler_with_no_workers_and_one_that_is_gone_are_reported(monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE_S", 3)
    with loopback_cluster(0) as cluster:
        address = cluster.scheduler_address
        with pytest.raises(ArenaError, match="has no workers"), workers.cluster(address):
            pass
    with pytest.raises(ArenaError, match="Cannot reach"), workers.cluster(address):
        pass


def test_losing_the_scheduler_in_mid_tournament_is_reported():
    with (
        loopback_cluster(1) as cluster,
        pytest.raises(ArenaError, match="Lost the Dask scheduler"),
        workers.cluster(cluster.scheduler_address) as executor,
    ):
        Tournament(("easy", "easy"), games=2000).run(executor, lambda _: cluster.close())
