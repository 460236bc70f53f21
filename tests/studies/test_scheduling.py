import os

from distributed import Client, LocalCluster

import wekabridge as wb
from systems import KILL

STUDY = {"splits": 24, "evaluator": "WrapperSubsetEval -B NaiveBayes -F 2"}
CONTEST = {"data": wb.load_wisconsin(), "classifiers": ["ZeroR", "NaiveBayes"], "repeats": 2}


def test_a_cluster_that_loses_a_worker_gives_the_serial_results():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster, set_as_default=False) as client:
        pids = list(client.run(os.getpid).values())
        killed_at = []

        def kill_one_midway(progress):
            if progress.done == 5:
                os.kill(pids[0], KILL)
                killed_at.append(progress.done)

        spread = wb.stability(
            **STUDY, scheduler=cluster.scheduler_address, progress=kill_one_midway
        )
        compared = wb.compare(**CONTEST, scheduler=cluster.scheduler_address)
        worked = client.run(lambda dask_worker: dask_worker.state.executed_count, on_error="ignore")
    assert killed_at == [5]
    assert sum(worked.values()) > 0
    assert spread.splits == wb.stability(**STUDY, jobs=1).splits
    assert compared.to_frame().equals(wb.compare(**CONTEST, jobs=1).to_frame())
