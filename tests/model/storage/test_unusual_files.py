import gzip
import io
import json
import os
import sqlite3
import subprocess
import sys
import tarfile
import zipfile
from contextlib import closing

import pytest

from ascmodel import InputError, load, save
from ascmodel.options.importing import import_text
from ascmodel.profile.setup import ProfileSetup
from ascmodel.storage import documents, kinds, recovery
from ascmodel.storage.option_files import read_options
from ascmodel.storage.origin import Origin
from tests.cli.test_show_convert import run

EXAMPLES = documents.examples()["add"].parent
GBK = os.fsdecode("模型".encode("gbk"))
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names")


def command(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "ascstudio", *map(str, arguments)], env=os.environ | environment, capture_output=True
    )


@on_linux
def test_names_that_are_not_utf8_are_saved_and_come_back(tmp_path):
    document, path = documents.new_document(), tmp_path / f"{GBK}.ascg"
    document.profile = ProfileSetup(capture=str(tmp_path / f"{GBK}.csv"))
    save(document, path)
    assert load(path).profile == document.profile
    recovery.keep(slot := recovery.new_slot(tmp_path / GBK), document, path.name, Origin.of(path))
    copy = recovery.read(slot)
    assert (copy.name, copy.origin, copy.document()) == (path.name, Origin.of(path), document)


@on_linux
def test_names_that_are_not_utf8_are_printed(tmp_path):
    (path := tmp_path / f"{GBK}.ascg").write_text((EXAMPLES / "add.ascg").read_text().replace('"Add"', '"Newer"'))
    assert "\ufffd" in json.loads(command("check", path, "--json").stdout)["findings"][0]["file"]
    (capture := tmp_path / f"{GBK}.csv").write_bytes((EXAMPLES / "profile-synthetic.csv").read_bytes())
    assert command("profile", "report", capture, "--out", tmp_path / "a.html").returncode == 0


def test_a_gbk_pipe_takes_every_report():
    result = command("profile", "report", EXAMPLES / "profile-synthetic.csv", PYTHONIOENCODING="gbk")
    assert result.returncode == 0 and "us" in result.stdout.decode("gbk")


def test_an_outside_edit_of_the_same_size_is_noticed(tmp_path):
    save(documents.new_document(), path := tmp_path / "a.ascg")
    os.utime(path, (1, 1))
    origin = Origin.of(path)
    assert not origin.has_changed
    path.write_text(path.read_text().replace("s0", "s9"))
    assert origin.has_changed


def packed(name):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, "x")
    return data.getvalue()


def tar():
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return data.getvalue()


def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("create table a (b)")
        return connection.serialize()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\x08\x07\x12\x07pytorch\x1a\x031.9:\x9a\x02", "ONNX model"),
        (b"IMOD\0\1\0\0\0\0\0\x10", r"\.om model"),
        (database(), "SQLite"),
        (packed("[Content_Types].xml"), "spreadsheet"),
        (packed("dump/a.txt"), "archive"),
        (gzip.compress(b"a"), "archive"),
        (tar(), "archive"),
        (b'\x48\0\0\0\0\0\0\0{"w":{"dtype":"F32"}}\x80\xbf', "binary file"),
        ("asc_node {".encode("utf-16"), "Save it as UTF-8"),
        ("# 模型".encode("gbk"), "Save it as UTF-8"),
    ],
    ids=range(10),
)
def test_a_binary_file_is_called_what_it_is(tmp_path, data, words):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(InputError, match=words):
        load(tmp_path / "a")


@pytest.mark.parametrize(
    ("example", "name", "kind"), [("profile-synthetic.csv", "a.txt", "profile"), ("add.ascg", "a.csv", "graph")]
)
def test_content_decides(tmp_path, example, name, kind):
    (tmp_path / name).write_bytes((EXAMPLES / example).read_bytes())
    assert kinds.kind_of(tmp_path / name) == kind


@pytest.mark.parametrize(
    ("example", "name"),
    [("profile-synthetic.csv", "profile"), ("options-atc.sh", "options"), ("rule_pool.json", "rule")],
)
def test_a_file_for_another_command_is_sent_there(tmp_path, example, name):
    (tmp_path / "a.txt").write_bytes((EXAMPLES / example).read_bytes())
    result = run("check", str(tmp_path / "a.txt"))
    assert result.exit_code == 2 and result.stderr.endswith(f"ascstudio {name}\n")


def test_options_are_read_from_a_document_of_any_name(tmp_path):
    document = documents.new_document()
    document.options = import_text(document.options, "atc --oo_level=O1").settings
    save(document, path := tmp_path / "a.ascg")
    assert read_options(path.rename(tmp_path / "a.json")) == document.options
