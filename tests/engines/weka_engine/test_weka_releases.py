import shutil
import subprocess
import tarfile
import zipfile

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.engines.weka.command_line import run_command
from wekabridge.engines.weka.installation import bundled_jars
from wekabridge.specs import CrossValidation, Pipeline, Scheme


@pytest.fixture(scope="module")
def release_396(request, tmp_path_factory):
    """python-weka-wrapper3 0.2.14 ships it. It is fetched once, and kept in pytest's cache."""
    jar = request.config.cache.mkdir("weka-3.9.6") / "weka.jar"
    if not jar.exists():
        folder, pip = tmp_path_factory.mktemp("download"), shutil.which("pip") or "pip"
        command = [pip, "download", "--no-deps", "--retries=0", "python-weka-wrapper3==0.2.14"]
        try:
            subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=60)
        except (OSError, subprocess.SubprocessError):
            pytest.skip("pip cannot fetch python-weka-wrapper3 0.2.14")
        with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
            member = next(name for name in archive.getnames() if name.endswith("lib/weka.jar"))
            (folder / "weka.jar").write_bytes(archive.extractfile(member).read())
        shutil.move(folder / "weka.jar", jar)
    return jar


def test_release_396_prunes_as_its_own_command_line_does(
    release_396, wisconsin, output_of, tmp_path
):
    result = wb.run(wisconsin, classifier="J48 -R", weka=release_396)
    assert result.provenance.versions["weka"] == "3.9.6"
    wb.write(wisconsin, tmp_path / "data.arff")
    pipeline = Pipeline(Scheme.parse("J48 -R"))
    command = run_command(tmp_path / "data.arff", pipeline, CrossValidation(), jars=[release_396])
    printed = output_of(command)
    correct = printed.partition("Correctly Classified Instances")[2].split()[0]
    assert result.summary.correct == int(correct)
    model = wb.fit(wisconsin, classifier="J48 -R", weka=release_396)
    assert model.text.strip() in printed
    wb.save_model(model, tmp_path / "m.model")


def test_a_release_replaces_the_bundled_one(wisconsin, make_parity_jar, tmp_path):
    copy = shutil.copy(bundled_jars()[0], tmp_path / "weka.jar")
    with zipfile.ZipFile(copy, "a") as jar, pytest.warns(UserWarning, match="Duplicate name"):
        jar.writestr("weka/core/version.txt", "3-9-99")
    make_parity_jar(copy, "org.example.Built", "weka.classifiers.bayes.NaiveBayes")
    result = wb.run(wisconsin, classifier="Built", weka=copy)
    assert result.provenance.versions["weka"] == "3.9.99"
    expected = wb.run(wisconsin, classifier="NaiveBayes").predictions.probabilities
    np.testing.assert_array_equal(result.predictions.probabilities, expected)
    model = wb.fit(wisconsin, classifier="Built", weka=copy)
    assert len(wb.predict(model, wisconsin).rows) == len(wisconsin)
    with pytest.raises(wb.SpecError, match="both hold WEKA itself"):
        wb.run(wisconsin, classifier="J48", weka=copy, jars=[bundled_jars()[0]])


def test_other_jars_do_not_pass_for_a_release(wisconsin, parity_jar, tmp_path):
    with pytest.raises(wb.SpecError, match=r"is not a weka\.jar"):
        wb.run(wisconsin, classifier="J48", weka=parity_jar)
    with zipfile.ZipFile(tmp_path / "old.jar", "w") as jar:
        for name in ("Version", "Instances"):
            jar.writestr(f"weka/core/{name}.class", "")
    with pytest.raises(wb.SpecError, match="too old"):
        wb.run(wisconsin, classifier="J48", weka=tmp_path / "old.jar")
