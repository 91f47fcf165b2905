import pytest

from ascmodel.document.document import Document
from ascmodel.formats import ascg
from ascmodel.options.comparing import compare_settings
from ascmodel.options.exporting import export, native_form
from ascmodel.options.importing import import_text
from ascmodel.options.lint import lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import LEVEL, Settings
from ascmodel.storage.option_files import read_options

SHELL = "TOKEN=hunter2\natc --model=$TOKEN.onnx --output=$1 --oo_level=O3 --precision_mode=force_fp32\n"
PYTHON = 'login("hunter2")\nconfig = CompilerConfig()\nconfig.ge_config.oo_level = "O3"\n'


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ASCSTUDIO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def document_of(script):
    return Document(options=import_text(Settings(), script).settings.with_key(LEVEL, "O1"))


def exported(settings):
    return export(Resolution(settings), native_form(settings.front_end))


@pytest.mark.parametrize("script", [SHELL, PYTHON])
def test_a_document_lacks_the_script_and_its_owner_still_changes_it_in_place(script, tmp_path):
    document = document_of(script)
    (tmp_path / "a.ascg").write_text(text := ascg.write(document))
    assert "hunter2" not in text
    assert ascg.write(ascg.read(text)) == text
    assert ascg.read(text).options == read_options(tmp_path / "a.ascg") == document.options
    assert exported(ascg.read(text).options).text == script.replace("O3", "O1")


@pytest.mark.parametrize("script", [SHELL, PYTHON])
def test_another_user_gets_the_same_effect_and_is_told_what_is_missing(script, tmp_path, monkeypatch):
    document = document_of(script)
    text = ascg.write(document)
    monkeypatch.setenv("ASCSTUDIO_HOME", str(tmp_path / "other"))
    shared = ascg.read(text)
    assert compare_settings(document.options, shared.options) == []
    assert "script-absent" in [finding.code for finding in lint(Resolution(shared.options))]
    assert "export-lost" in [note.code for note in exported(shared.options).notes]
    assert ascg.write(shared) == text


def test_a_document_is_saved_where_the_script_cannot_be_kept(home):
    home.touch()
    assert ascg.read(ascg.write(document_of(SHELL))).options.merged == {LEVEL: "O1"}


def test_a_key_from_a_document_is_no_pattern():
    ascg.write(document_of(SHELL))
    assert ascg.read(ascg.write(Document(options=Settings(script_key="*")))).options.script is None
