import os
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blooms_learn import BloomsError, host
from blooms_learn.errors import Faults
from blooms_learn.files import archives
from blooms_learn.files.archives import keep_open, kept_open, unpacked
from blooms_learn.files.disk import File


def zipped(name, contents, method=ZIP_DEFLATED):
    stream = BytesIO()
    with ZipFile(stream, "w", method) as archive:
        for path, content in contents.items():
            archive.writestr(path, content)
    return File(name, stream.getvalue())


def opened(file):
    faults = Faults()
    return dict(unpacked(file, faults)), faults


def test_folders_and_inner_archives_are_opened_and_the_systems_files_are_passed_over():
    inner = zipped("", {"b.json": "2"}).content
    hidden = {"dir/": "", "__MACOSX/dir/._a.json": "x", "dir/.DS_Store": "x"}
    archive = zipped("all.ZIP", {"./dir/a.json": "1", "late.zip": inner, **hidden})
    assert opened(archive) == ({"all.ZIP/./dir/a.json": b"1", "all.ZIP/late.zip/b.json": b"2"}, [])


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (zipped("a.zip", {}), "a.zip: this zip archive is empty"),
        (File("a.zip", zipped("", {"b": "1"}).content[:-30]), "a.zip: this zip archive is damaged"),
        (zipped("a.zip", {"b": "1"}, ZIP_BZIP2), "a.zip/b: it is packed in an unusual way"),
        (zipped("a.zip", dict.fromkeys("abcd", "")), "more than the limit of 3 files"),
        (zipped("a.zip", {"b": "0" * 1001}), "more than the limit"),
        (
            zipped("a.zip", {f"{n}.zip": zipped("", {"b": "0" * 450}).content for n in "1"} | {"c": "0" * 450}),
            "more than",
        ),
    ],
    ids=range(6),
)
def test_an_archive_that_cannot_be_had_is_named_with_the_cause(file, cause, monkeypatch):
    monkeypatch.setattr(archives, "MOST_FILES", 3)
    monkeypatch.setattr(archives, "LARGEST_CONTENTS", 1000)
    files, (fault,) = opened(file)
    assert (files, cause in fault) == ({}, True)


@given(st.integers(0, 130), st.integers(0, 255))
def test_a_damaged_archive_gives_its_file_or_a_fault(place, byte):
    content = bytearray(zipped("", {"tries.json": "some tries " * 9}).content)
    content[place % len(content)] = byte
    files, faults = opened(File("a.zip", bytes(content)))
    assert bool(faults) != (list(files.values()) == [b"some tries " * 9])


def test_the_latest_open_files_are_kept(monkeypatch, data_folder):
    monkeypatch.setattr(archives, "MOST_KEPT", 2)
    files = [File("Zoë/../a.txt", b"1"), File("Zoë/../a.txt", "Zoë")]
    name = keep_open(host.data_folder(), *files)
    assert kept_open(host.data_folder(), name) == files
    os.utime(data_folder / f"opened/{name}.zip", (0, 0))
    assert [kept_open(host.data_folder(), keep_open(host.data_folder(), file)) for file in files] == [
        [file] for file in files
    ]
    with pytest.raises(BloomsError, match="open it again"):
        kept_open(host.data_folder(), name)


def test_a_small_archive_cannot_hold_much_work():
    blown_up = zipped("a.zip", {"big.json": b"\xe9\n" * 10_000_000, "fair.json": "1"})
    files, (fault,) = opened(blown_up)
    assert files == {"a.zip/fair.json": b"1"} and fault.startswith("a.zip/big.json: it would unpack to over 100 times")
    files, (fault,) = opened(zipped("b.zip", {str(number): b"\xe9\n" * 99_000 for number in range(100)}))
    assert files == {} and "for an archive of its size" in fault
