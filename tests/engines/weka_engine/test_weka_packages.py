"""Packages from a repository that the tests build, and serve on this machine."""

import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.cli import main
from wekabridge.engines.weka import packages


@pytest.fixture(scope="module")
def repository(tmp_path_factory, make_parity_jar):
    """Return its address and folder. ``parity`` needs ``base``, and its 2.0.0 a later WEKA."""
    root, work = tmp_path_factory.mktemp("repository"), tmp_path_factory.mktemp("sources")
    handler = partial(SimpleHTTPRequestHandler, directory=root)
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    address = f"http://127.0.0.1:{server.server_port}"
    make_parity_jar(work / "base/base.jar", "weka.filters.Through", "weka.filters.AllFilter")
    make_parity_jar(work / "parity/lib/library.jar", "org.example.Odd")
    make_parity_jar(work / "parity/parity.jar", "weka.classifiers.misc.Parity", "org.example.Odd")
    for name, version, depends in [
        ("base", "1.0.0", "weka (>=3.7.1)"),
        ("parity", "2.0.0", "weka (>=4.0.0)"),
        ("parity", "1.0.0", "weka (>=3.7.1), base (>=1.0.0)"),
    ]:
        facts = f"PackageName={name}\nVersion={version}\nTitle=The {name}\nDepends={depends}\n"
        facts += f"PackageURL={address}/{name}{version}.zip\n"
        (work / name / "Description.props").write_text(facts)
        shutil.make_archive(root / f"{name}{version}", "zip", work / name)
        (root / name).mkdir(exist_ok=True)
        for file in (version, "Latest"):
            (root / name / f"{file}.props").write_text(facts)
        with (root / name / "versions.txt").open("a") as versions:
            print(version, file=versions)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield address, root
    server.shutdown()
    server.server_close()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WEKA_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_a_package_is_installed_used_and_removed(repository, wisconsin, tmp_path, capsys):
    def command(*words):
        with pytest.raises(SystemExit) as stop:
            main(["packages", *words, "--json"])
        out, err = capsys.readouterr()
        assert not stop.value.code, err
        return [(each["name"], each["version"]) for each in json.loads(out)["packages"]]

    both = [("base", "1.0.0"), ("parity", "1.0.0")]
    assert command("install", "parity", "--repository", repository[0]) == both
    assert command("list") == both

    parity = (wisconsin.column(0) % 2).tolist()
    job = {"classifier": "Parity", "filters": ["Through"]}
    assert wb.run(wisconsin, **job).predictions.predicted.tolist() == parity
    np.testing.assert_array_equal(wb.filter(wisconsin, "Through").values, wisconsin.values)
    wb.save_model(wb.fit(wisconsin, **job), tmp_path / "m.model")
    assert wb.predict(tmp_path / "m.model", wisconsin).probabilities[:, 1].tolist() == parity

    with pytest.raises(wb.SpecError, match="base is needed by parity"):
        packages.remove("base")
    assert command("remove", "parity") == both[1:]
    with pytest.raises(wb.DataError, match=r"needs the class weka\.classifiers\.misc\.Parity"):
        wb.load_model(tmp_path / "m.model")


def test_a_zip_goes_where_the_explorer_looks(repository, wisconsin, tmp_path, monkeypatch):
    monkeypatch.delenv("WEKA_HOME")
    for variable in ("HOME", "USERPROFILE", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    (package,) = packages.install(str(repository[1] / "parity1.0.0.zip"))
    assert package.folder == tmp_path / "wekafiles" / "packages" / "parity"
    assert (package.folder / "parity.jar").is_file()
    assert "also install base" in package.note
    packages.install(str(repository[1] / "base1.0.0.zip"))
    assert wb.fit(wisconsin, classifier="Parity").serialized


@pytest.mark.parametrize(
    ("name", "version", "message"),
    [
        ("ADTree", None, "no package named ADTree. The class ADTree is in the package alternating"),
        ("parity", "2.0.0", "does not suit WEKA"),
        ("parity", "3.0.0", "no version 3.0.0"),
    ],
)
def test_what_cannot_be_installed_is_explained(repository, home, name, version, message):
    with pytest.raises(wb.SpecError, match=message):
        packages.install(name, version, repository[0])
    assert not list(home.glob("packages/*/"))


def test_only_an_installed_package_can_be_removed(home):
    with pytest.raises(wb.SpecError, match=r"No package named \.\. is installed"):
        packages.remove("..")
    assert home.is_dir()
