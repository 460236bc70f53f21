"""No output replaces an input or another output, and related files are written all or none."""

import errno
from pathlib import Path

import pytest

from systems import posix_only
from wekabridge_arff import InputError, atomic_write
from wekabridge_arff.outputs import all_or_none, check_outputs

BEFORE = {"train": "old train", "test": "old test"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in BEFORE.items():
        Path(name).write_text(text)


def contents():
    return {path.name: path.read_text() for path in Path().iterdir()}


def write_new(*names):
    for name in names:
        with atomic_write(name) as file:
            file.write(b"new")


@pytest.mark.parametrize("name", ["./train", "absent/../train", "here/train", "soft", "hard"])
@posix_only
def test_an_input_or_output_is_recognised_under_any_name(name):
    Path("here").symlink_to(".")
    Path("soft").symlink_to("train")
    Path("hard").hardlink_to("train")
    with pytest.raises(InputError, match="would overwrite the input train"):
        check_outputs([None, name], [None, "absent", "train"])
    check_outputs([name, "other"], ["test"])


@pytest.mark.parametrize(
    ("outputs", "message"),
    [
        (["a", "absent/../a"], "named for two outputs"),
        (["a.csv", "A.CSV"], "named for two outputs"),
        (["a/b/c", "a"], "a is named for an output, and as the folder of a/b/c"),
        (["train/a"], "Cannot write train/a: .* is not a folder"),
        (["."], "it is a folder"),
    ],
)
def test_outputs_that_cannot_all_be_written_are_refused(outputs, message):
    with pytest.raises(InputError, match=message):
        check_outputs(outputs, [])


def test_files_appear_together_at_the_end():
    with all_or_none():
        write_new("train", "test", "extra")
        assert contents().items() > BEFORE.items()
        assert not Path("extra").exists()
    assert contents() == dict.fromkeys(["train", "test", "extra"], "new")


def test_a_full_disk_changes_nothing_and_names_the_users_file():
    def fill_the_disk():
        write_new("train", "extra")
        with atomic_write("test"):
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space left on device: 'test'"), all_or_none():
        fill_the_disk()
    assert contents() == BEFORE


@pytest.mark.parametrize("error", [OSError(errno.EACCES, "Denied"), KeyboardInterrupt()])
@pytest.mark.parametrize("failing", range(5))
def test_a_failure_at_any_rename_brings_the_old_files_back(monkeypatch, failing, error):
    """Windows cannot rename a file that a spreadsheet has open."""
    replace, calls = Path.replace, iter(range(99))

    def unreliable(path, target):
        visible = {text[:3] for name, text in contents().items() if not name.startswith(".")}
        assert visible != {"old", "new"}, "a kill here would leave a mixture"
        if next(calls) == failing:
            raise error
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", unreliable)
    with pytest.raises(type(error)), all_or_none():
        write_new("train", "extra", "test")
    assert contents() == BEFORE
