import json
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import get_args

import hypothesis
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ascmodel.errors import InputError
from ascmodel.options.edits import rerouted, set_pass
from ascmodel.options.exporting import FORMS, export
from ascmodel.options.importing import import_file, import_text
from ascmodel.options.lint import fix_settings, is_mechanical, lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.rows import table_rows
from ascmodel.options.settings import DISABLE_LIST, LEVEL, SWITCH, FrontEnd, Settings
from ascmodel.options.translating import DEFAULT_FILE_NAME

FUSION = [
    "ConvBatchnormFusionPass",
    "TbeEltwiseFusionPass",
    "EinsumPass",
    "ARefreshCubeC0FusionPass",
    "ConcatCOptimize",
]
PASSES = [*FUSION, "PrunePass", "ConstantFoldingPass", "CondRemovePass", "InferShapePass", "FusionVirtualOpSetSwitch"]
ODD = ["ALL", "VendorXyzzy", "prunepass", "forbidden_close_pass", "fe_compile_o1_opt", "ge.oo.constantFolding"]

names = st.sampled_from(PASSES + ODD)
states = st.sampled_from(["on", "off"])
booleans = st.sampled_from(["true", "false", ""])
clean = st.builds("{}:{}".format, names, states)
faulty = st.builds(
    "{}{}{}{}".format,
    st.sampled_from(["", " ", "'", "$("]),
    names,
    st.sampled_from(":：="),
    st.sampled_from(["off", "0", "ON", "on\n", 'o"\\']),
)
switches = st.lists(clean | faulty | st.just(""), max_size=5).map(";".join)
scopes = st.fixed_dictionaries(
    {},
    optional={
        LEVEL: st.sampled_from(["O1", "O3"]),
        SWITCH: switches,
        "ge.oo.constantFolding": booleans,
        "ge.oo.deadCodeElimination": booleans,
        "ge.topoSortingMode": st.sampled_from(["", "0", "3"]),
        "fe_compile_o1_opt": booleans,
        "PrunePass": st.sampled_from(["true", "false", "on", "1"]),
        DISABLE_LIST: st.sampled_from(["ConstantFoldingPass", "PrunePass, RemoveSameConstPass"]),
    },
)
sections = st.dictionaries(names, st.sampled_from(["on", "off", "on "]), max_size=4)
json_files = st.fixed_dictionaries(
    {"Switch": st.fixed_dictionaries({"GraphFusion": sections, "UBFusion": sections})},
    optional={"ExceptionalPassOfO1Level": st.lists(names, max_size=2)},
).map(json.dumps)
line_files = st.dictionaries(names, states, min_size=1, max_size=4).map(
    lambda found: "".join(f"{k}:{v}\n" for k, v in found.items())
)
any_settings = st.builds(
    Settings,
    front_end=st.sampled_from(get_args(FrontEnd)),
    options=scopes,
    global_options=st.just({}) | scopes,
    fusion_file=st.none() | json_files | line_files,
    autofuse_flags=st.sampled_from(["", "--enable_autofuse=true;--max_fusion_size=8"]),
)


def differing(wanted, settings):
    actual = Resolution(settings)
    return [name for name, known in wanted.passes.items() if actual.verdict(known).runs != wanted.verdicts[name].runs]


@pytest.mark.parametrize("form", [name for name, form in FORMS.items() if form.front_end])
@hypothesis.settings(max_examples=30)
@given(any_settings)
def test_export_then_import_gives_the_same_verdicts(form, settings):
    wanted = Resolution(settings)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, DEFAULT_FILE_NAME).write_text(export(wanted, "fusion").text, encoding="utf-8")
        path = Path(folder, FORMS[form].file_name)
        text, notes = export(wanted, form)
        path.write_text(text, encoding="utf-8")
        imported = import_file(Settings(), path).settings
    assert imported.front_end == FORMS[form].front_end
    if "tensorflow2" not in (form, settings.front_end) or not any(note.code == "export-lost" for note in notes):
        assert differing(wanted, imported) == [] or (settings.front_end == form and wanted.table.unreached)
    assert form == "map" or imported.autofuse_flags == settings.autofuse_flags


@given(any_settings)
def test_a_fusion_switch_file_gives_the_same_verdicts_or_says_how_many_differ(settings):
    wanted = Resolution(rerouted(settings))
    text, notes = export(Resolution(settings), "fusion")
    names = differing(wanted, import_text(Settings(settings.front_end, {LEVEL: wanted.table.level}), text).settings)
    assert bool(names) == any(f"({len(names)})" in note.message for note in notes)


@given(any_settings, st.sampled_from(PASSES), states)
def test_a_toggle_always_takes_effect_and_touches_no_other_pass(settings, name, state):
    toggled = set_pass(settings, name, state)
    result = Resolution(toggled)
    assert result.verdicts[name].runs == (state == "on") or name in result.table.unreached
    assert set(differing(Resolution(settings), toggled)) <= {name}


@given(any_settings)
def test_every_fix_changes_something_and_fixing_comes_to_an_end(settings):
    stored = msgspec.json.encode(settings)
    for finding in lint(Resolution(settings)):
        assert finding.fix is None or finding.fix.apply(settings) != settings, finding
    assert not any(map(is_mechanical, lint(Resolution(fix_settings(settings)))))
    assert msgspec.json.decode(stored, type=Settings) == settings


SIGNS = "{}[]:;,=\"'\\\n\r #$(：；\ufeff\0"
JSON_KEYS = ['"Switch":', '"GraphFusion":', '"graph_fusion":', '"global":']
WORDS = ["on", "off", "null", "atc --", "--oo_level=", "--optimization_switch=", "AUTOFUSE_FLAGS=", "--enable_autofuse"]
FRAGMENTS = [*PASSES[3:7], *ODD, *SIGNS, *JSON_KEYS, *WORDS, "c.ge_config.oo_level="]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join))
def test_any_text_gives_settings_that_can_be_shown_or_a_clear_error(text):
    candidates = [
        Settings(options={SWITCH: text, DISABLE_LIST: text, text: text}, autofuse_flags=text, fusion_file=text)
    ]
    with suppress(InputError):
        candidates.append(import_text(Settings(), text).settings)
    for settings in candidates:
        resolution = Resolution(settings)
        assert all(row.reason for row in table_rows(resolution) if row.changed)
        assert all(export(resolution, form).text for form in FORMS)
        for finding in lint(resolution):
            assert finding.fix is None or isinstance(finding.fix.apply(settings), Settings)
