import pytest

from wekabridge_arff import InputError, atomic_write, refuse_overwrite


def test_a_file_is_replaced_only_at_the_end(saved):
    path = saved("old")
    path.chmod(0o600)
    with atomic_write(path) as file:
        file.write(b"new")
        file.flush()
        assert path.read_text() == "old"
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_an_interrupted_write_leaves_nothing_behind(saved):
    path = saved("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path):
        raise KeyboardInterrupt
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


def test_a_link_is_followed_and_folders_are_made(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "new" / "file")
    with atomic_write(tmp_path / "link") as file:
        file.write(b"new")
    assert (tmp_path / "new" / "file").read_text() == "new"


def test_impossible_targets_are_named(saved, tmp_path):
    for path in (tmp_path, saved("old") / "below"):
        with pytest.raises(InputError, match=f"Cannot write .*{path.name}"), atomic_write(path):
            pass


def test_an_input_is_recognised_under_any_name(saved, tmp_path):
    source = saved("data")
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    for name in (source.name, "soft", "hard"):
        with pytest.raises(InputError, match="would overwrite the input"):
            refuse_overwrite(tmp_path / name, None, source)
    refuse_overwrite(saved("other", "other.csv"), source, tmp_path / "absent")
