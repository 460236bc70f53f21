import os

import pytest

from systems import posix_only
from wekabridge_arff import InputError, atomic_write, refuse_overwrite


def test_a_file_is_replaced_only_at_the_end(saved):
    path = saved("old")
    path.chmod(0o600)
    mode = path.stat().st_mode
    with atomic_write(path) as file:
        file.write(b"new")
        file.flush()
        assert path.read_text() == "old"
    assert (path.read_text(), path.stat().st_mode) == ("new", mode)


def test_an_interrupted_write_leaves_nothing_behind(saved):
    path = saved("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path):
        raise KeyboardInterrupt
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


@posix_only
def test_a_link_is_followed_and_folders_are_made(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "new" / "file")
    with atomic_write(tmp_path / "link") as file:
        file.write(b"new")
    assert (tmp_path / "new" / "file").read_text() == "new"


def test_impossible_targets_are_named(saved, tmp_path):
    for path in (tmp_path, saved("old") / "below"):
        with pytest.raises(InputError, match=f"Cannot write .*{path.name}"), atomic_write(path):
            pass


@posix_only
def test_an_input_is_recognised_under_any_name(saved, tmp_path):
    source = saved("data")
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    for name in (source.name, "soft", "hard"):
        with pytest.raises(InputError, match="would overwrite the input"):
            refuse_overwrite(tmp_path / name, None, source)
    refuse_overwrite(saved("other", "other.csv"), source, tmp_path / "absent")


@pytest.mark.skipif(os.name != "nt", reason="only Windows keeps an open file from being replaced")
def test_a_file_that_is_open_elsewhere_is_named_and_kept(saved):
    path = saved("old")
    with path.open(), pytest.raises(OSError, match="close it there"), atomic_write(path) as file:
        file.write(b"new")
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]
