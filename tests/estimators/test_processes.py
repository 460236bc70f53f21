"""A grid search whose workers each start WEKA, where Python's main module cannot be re-imported."""

import pickle
import subprocess
import sys

from jupyter_client.manager import start_new_kernel

import wekabridge as wb
from wekabridge_arff import to_frame

GRID_SEARCH = """
import pickle
import wekabridge as wb
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from wekabridge_arff import to_frame

X = to_frame(wb.load_wisconsin())
y = X.pop("class")
pipeline = make_pipeline(wb.WrapperSelector(wb.NaiveBayes()), wb.WekaClassifier("J48"))
grid = {"wekaclassifier__spec": ["J48", "ZeroR"]}
search = GridSearchCV(pipeline, grid, cv=wb.WekaKFold(2), n_jobs=2, error_score="raise").fit(X, y)
with open("best.pickle", "wb") as file:
    pickle.dump(search.best_estimator_, file)
print(search.best_params_["wekaclassifier__spec"], search.best_score_ > 0.9)
"""


def test_in_a_script_with_no_main_guard_and_back_through_a_pickle(tmp_path):
    (tmp_path / "search.py").write_text(GRID_SEARCH)
    command = [sys.executable, "search.py"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=240)
    assert (finished.stdout, finished.stderr) == ("J48 True\n", "")
    X = to_frame(wb.load_wisconsin())
    y = X.pop("class")
    assert pickle.loads((tmp_path / "best.pickle").read_bytes()).score(X, y) > 0.9


def test_in_a_notebook_kernel(tmp_path):
    messages = []
    manager, client = start_new_kernel(cwd=str(tmp_path))
    try:
        reply = client.execute_interactive(GRID_SEARCH, timeout=240, output_hook=messages.append)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert reply["content"]["status"] == "ok", reply["content"]
    assert "".join(message["content"].get("text", "") for message in messages) == "J48 True\n"
