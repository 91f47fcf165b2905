import json
import sys

import pytest

from ascmodel.errors import InputError
from ascmodel.options.importing import import_file, import_fusion_file, import_text
from ascmodel.options.lint import lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import FUSION_FILE, LEVEL, SWITCH, Counts, Settings


def pasted(text, settings=None):
    return import_text(settings or Settings(), text).settings


@pytest.mark.parametrize(
    "text",
    [
        'atc --model=m.onnx --oo_level=O1 --optimization_switch="A:off;B:on"',
        "$ /usr/local/Ascend/bin/atc --model m.onnx --oo_level O1 --optimization_switch 'A:off;B:on' > log 2>&1",
        "#!/bin/sh\r\n# don't edit\r\nsource env.sh && atc --model=m.onnx \\\r\n"
        '  --oo_level=O1 \\\r\n "--optimization_switch=A:off;B:on"\r\n',
        "[root@host ~]# atc --model=m.onnx \\\r --oo_level=O1 --optimization_switch='A:off;B:on'\r",
        "\ufeff--model=m.onnx\n--oo_level=O1\n--optimization_switch=A:off\\;B:on",
        "atc --model=m.onnx --oo_level=O1 --optimization_switch='A:off;B:on'; echo done | tee log",
    ],
)
def test_an_atc_command_however_it_is_written(text):
    settings = pasted(text, Settings(options={"stale": "1"}))
    assert (settings.front_end, settings.options) == ("atc", {LEVEL: "O1", SWITCH: "A:off;B:on"})


def test_files_that_a_command_names_are_read_from_beside_it(tmp_path):
    (tmp_path / "开关.cfg").write_text("ALL:off\n")
    raw = {"compile options": {"global": {LEVEL: "O1"}, "graph": {SWITCH: "A:off"}}}
    (tmp_path / "raw.json").write_text(json.dumps(raw))
    script = tmp_path / "run.sh"
    script.write_text(
        "atc --oo_level=O3 --fusion_switch_file=/server/开关.cfg --raw_ge_options=raw.json", encoding="utf-8"
    )
    settings = import_file(Settings(), script).settings
    assert settings.fusion_file == "ALL:off\n"
    assert settings.merged == {LEVEL: "O3", SWITCH: "A:off", FUSION_FILE: "/server/开关.cfg"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs names that are not UTF-8")
def test_a_folder_whose_name_is_not_utf_8(tmp_path):
    (folder := tmp_path / "\udcc4\udca3").mkdir()
    (folder / "off.cfg").write_text("ALL:off\n")
    (folder / "run.sh").write_text("atc --fusion_switch_file=off.cfg")
    for name in ("off.cfg", "run.sh"):
        settings = import_file(Settings(), folder / name).settings
        assert (settings.options, settings.fusion_file) == ({FUSION_FILE: "off.cfg"}, "ALL:off\n")


def test_a_missing_named_file_is_reported_until_it_is_imported(tmp_path):
    settings = pasted("atc --fusion_switch_file=/server/x.cfg")
    assert [finding.code for finding in lint(Resolution(settings))] == ["file-not-loaded"]
    (tmp_path / "x.cfg").write_text("{}")
    settings = import_file(settings, tmp_path / "x.cfg").settings
    assert lint(Resolution(settings)) == []
    assert settings.options == {FUSION_FILE: "/server/x.cfg"}


@pytest.mark.parametrize("text", ["A:off; B:off", '"A:off; B:off"\n'])
def test_a_switch_string_keeps_its_faults(text):
    assert pasted(text) == Settings(options={SWITCH: "A:off; B:off"})


def test_lines_are_a_fusion_switch_file():
    assert pasted("A:off\nB:on\n") == Settings(fusion_file="A:off\nB:on\n")


def test_the_three_scopes():
    settings = pasted('{"compile options": {"global": {"a": "1"}, "session": {"b": "2"}, "graph": {"c": "3"}}}')
    assert settings.scopes == {"graph": {"c": "3"}, "session": {"b": "2"}, "global": {"a": "1"}}


@pytest.mark.parametrize(
    "text", ["export AUTOFUSE_FLAGS='--enable_autofuse=true;--a=1'", "--enable_autofuse=true;--a=1"]
)
def test_autofuse_flags_leave_the_options_alone(text):
    before = Settings(options={LEVEL: "O1"})
    assert pasted(text, before) == Settings(options={LEVEL: "O1"}, autofuse_flags="--enable_autofuse=true;--a=1")


def test_a_python_script_is_read_not_run():
    text = "    raise SystemExit\n    run = NPURunConfig(oo_level='O1', oo_constant_folding=False)\n"
    assert pasted(text).with_script(None) == Settings("tensorflow", {LEVEL: "O1", "ge.oo.constantFolding": "false"})


ONE = '"graph_fusion": {"P": {"effect_times": "1", "match_times": "2"}}'
TWO = '"graph_fusion": {"P": {"effect_times": "2", "match_times": "4"}}'


@pytest.mark.parametrize(
    "text",
    [
        f'{{"session_and_graph_id_0_1": {{{TWO}}}}}',
        f'{{"session_and_graph_id_0_1": {{{ONE}}}, "session_and_graph_id_0_1": {{{ONE}}}}}',
        f'{{"session_and_graph_id": "0_0", {TWO}, "ub_fusion": null}}',
        f'[{{"session_and_graph_id": "0_0", {ONE}}}, {{"session_and_graph_id": "0_1", {ONE}}}]',
        f"[ {{{TWO}}} ]",
        f"\ufeff{{{ONE}}}\r\n{{{ONE}}}\r\n",
    ],
)
def test_fusion_result_layouts(text):
    settings = pasted(text)
    assert settings == Settings(fusion_result={"P": Counts("graph", matched=4, applied=2)})
    assert Resolution(settings).registry.passes["P"].kind == "graph"


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b"", 1, "empty"),
        (b'// saved\n{"a": "1"}', 1, "before the JSON"),
        (b"hello world", 1, "not an atc command"),
        (b"\xc4\xa3\xd0\xcd\xff", 1, "UTF-8"),
        (b'{\n"Switch": {\n"GraphFusion": {"A": "off",}}}', 3, "no comma"),
        (b'{"Switch": {\n"GraphFusion": {\n"A": "off",\n"B": "0"}}}', 4, "on or off"),
        (b'{\n"switch": {}}', 2, "not one of Switch"),
        (b"A:off\nB:off\nA:on\n", 3, "second time"),
        (b"A:off\r\n\r\nB:off\r\n", 2, "Windows"),
        (b'{\n"ge.oo.constantFolding": false}', 2, "string"),
        (b'{"a": "1",\n"a": "2"}', 2, "twice"),
        (b'{"compile options": {\n"grahp": {}}}', 2, "scopes"),
        (b'{"a": "\\ud800"}', 1, "character"),
        (b'{"graph_fusion": {\n"P": {"match_times": "x"}}}', 2, "whole numbers"),
        (b'\natc --optimization_switch="A:off', 2, "never closed"),
        (b"\natc --model='a --b=1", 2, "never closed"),
        (b"config = CompilerConfig()\nprint 1", 2, "not valid Python"),
        pytest.param(b"[" * 100_000, 1, "nested", id="deep"),
        pytest.param(b"A:on;" * 6000, None, "limited", id="long"),
    ],
)
def test_bad_input_names_file_line_and_cause(tmp_path, data, line, cause):
    path = tmp_path / "input"
    path.write_bytes(data)
    with pytest.raises(InputError, match=cause) as caught:
        import_file(Settings(), path)
    assert (caught.value.file, caught.value.line) == (path, line)


def test_a_bom_spoils_the_first_line_as_it_does_in_the_engine(tmp_path):
    path = tmp_path / "switch.cfg"
    path.write_text("TbeEltwiseFusionPass:off\n", encoding="utf-8-sig")
    assert Resolution(import_fusion_file(Settings(), path)).verdicts["TbeEltwiseFusionPass"].runs
