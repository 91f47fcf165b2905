"""Shell scripts are read as bash runs them, and changed where they stand."""

import shutil
import subprocess

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ascmodel.errors import InputError
from ascmodel.options.edits import set_pass
from ascmodel.options.engine.autofuse import set_flag
from ascmodel.options.exporting import export
from ascmodel.options.importing import choose_call, import_file, import_text
from ascmodel.options.lint import fix_settings, lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import FUSION_FILE, LEVEL, SWITCH, Settings

needs_bash = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")


def read(text):
    return import_text(Settings(), text).settings


def written(settings):
    return export(Resolution(settings), "atc").text


def codes(settings):
    return [finding.code for finding in lint(Resolution(settings))]


def received(script):
    """The arguments that a stand-in for atc gets from bash."""
    stand_in = 'atc() { printf "%s\\0" "$@"; }; export -f atc\n'
    run = subprocess.run(["bash", "-c", stand_in + script, "run", "8", "x y"], capture_output=True, check=True)
    return run.stdout.decode().split("\0")[:-1]


SCRIPTS = [
    'bs=$1\natc --output=net_bs${bs} \\\n  --input_shape="x:${bs},3" --oo_level=O1 --soc_version="$2" --m=$(echo z)\n',
    "atc --model=a --oo_level O1 \\\n  --optimization_switch='A:off' # 模型\n",
    'LEVEL=O1\natc --oo-level=$LEVEL --output="net_$LEVEL"\n',
    'OPTS="--log=error -oo_level=O1"\natc $OPTS --model=a\n',
    'OPTS="--log=error"\nOPTS+=" --oo_lev=O1"\nOPTS="$OPTS --x=1"\natc --model=a ${OPTS}\n',
    'flags=(--model="a b" "--oo_level=O1"\n  --optimization_switch="A:off")\natc "${flags[@]}"\n',
    'convert="atc --model=$1 --oo_level=O1"\necho "$convert" >&2\n$convert\n',
    'convert="atc --oo_level=O1 --optimization_switch=\'A:off;B:on\'"\neval "$convert"\n',
    "convert='atc --oo_level=O1 --m=$1'\neval $convert\n",
    "bash -c 'atc --oo_level=O1 --optimization_switch=\"A:off\"'\n",
    "tool=atc\nbuild() {\n  $tool --oo_level=$LEVEL 2>/dev/null --model=$1\n}\nLEVEL=O1\nbuild m\n",
    'L=O1\nif [ -n "$1" ]; then cd . && atc --oo_level="$L"; fi\n',
]


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_script_is_read_and_comes_back_unchanged(script):
    settings = read(script)
    assert (settings.front_end, settings.options[LEVEL]) == ("atc", "O1")
    assert written(settings) == script


@needs_bash
@pytest.mark.parametrize("script", SCRIPTS)
@hypothesis.settings(max_examples=6, deadline=None)
@given(st.none() | st.text("A:;'\"$`\\!( 中", min_size=1, max_size=6), st.sampled_from([None, "O3"]))
def test_bash_hands_atc_the_new_values_and_all_else_as_before(script, switch, level):
    text, notes = export(Resolution(read(script).with_key(SWITCH, switch).with_key(LEVEL, level)), "atc")
    hypothesis.assume(not notes)

    def split(words):
        words = "\0".join(words).replace("--oo_level\0", "--oo_level=").split("\0")
        own = {word[2:4].strip("_"): word.partition("=")[2] for word in words if word.lstrip("-")[:2] in ("oo", "op")}
        return sorted(own.values()), [word for word in words if word and word.lstrip("-")[:2] not in ("oo", "op")]

    assert split(received(text)) == (sorted(filter(None, (switch, level))), split(received(script))[1])


@pytest.mark.parametrize(
    ("script", "key", "value", "expected"),
    [
        (
            "\ufeffatc --m=$1 \\\r\n --n=2\r\nls\r\n",
            LEVEL,
            "O1",
            "\ufeffatc --m=$1 \\\r\n --n=2 --oo_level=O1\r\nls\r\n",
        ),
        ("atc --m=模型 -oo-level O1 > log", LEVEL, "O3", "atc --m=模型 -oo-level O3 > log"),
        ("atc --a \\\n  --oo_level=O1 \\\n  --b\n", LEVEL, None, "atc --a \\\n  --b\n"),
        ('atc --a \\\n  --oo_level="O1"\nls\n', LEVEL, None, "atc --a\nls\n"),
        ('atc --optimization_switch="A:off"', SWITCH, "A:off;B:on", 'atc --optimization_switch="A:off;B:on"'),
        ("atc --optimization_switch=A:off", SWITCH, "A:off;$B", "atc --optimization_switch='A:off;$B'"),
        ('atc --optimization_switch="$1"', SWITCH, "A:off", 'atc --optimization_switch="$1;A:off"'),
        ('c="atc --m=$1"\n. common.sh\n', SWITCH, "A:off", 'c="atc --m=$1 --optimization_switch=A:off"\n. common.sh\n'),
        ('c="atc --m=1"', SWITCH, "A:off;B:on", 'c="atc --m=1 --optimization_switch=A:off;B:on"'),
        ('c="atc --s="1,2""\nd=$c\n', LEVEL, "O1", 'c="atc --s="1,2" --oo_level=O1"\nd=$c\n'),
        ("atc --m=1\natc --m=2\n", LEVEL, "O1", "atc --m=1 --oo_level=O1\natc --m=2 --oo_level=O1\n"),
        ("[me@npu ~]$ atc --m=1 \\", LEVEL, "O1", "[me@npu ~]$ atc --m=1 --oo_level=O1 \\"),
        ("--log=1\n--oo_level=O3\n", LEVEL, "O1", "--log=1\n--oo_level=O1\n"),
    ],
)
def test_one_change_differs_only_there(script, key, value, expected):
    assert written(read(script).with_key(key, value)) == expected


def test_a_value_that_cannot_stand_in_a_variable_is_refused_with_a_note():
    script = 'c="atc --optimization_switch=A:off"\n$c\n'
    text, (note,) = export(Resolution(read(script).with_switch("A:off; B:off")), "atc")
    assert (text, note.code) == (script, "export-lost")


@pytest.mark.parametrize(
    "script",
    [
        "atc --oo_level=$1",
        "L=${1:-O1}\natc --oo_level=$L",
        'L=O1\nif [ "$1" ]; then L=O3; fi\natc --oo_level=$L',
        'L=O1\n[ "$1" ] && L=O3\natc --oo_level=$L',
        "L=O1\nfor i in 1 2; do atc --oo_level=$L; L=O3; done",
        "L=O1\nfor L in O1 O3; do atc --oo_level=$L; done",
        "L=O1\nread L\natc --oo_level=$L",
        "L=O1\nf() { [ $1 ] && L=O3; }\nf $1\natc --oo_level=$L",
    ],
)
def test_a_value_that_cannot_be_known_is_reported_and_the_rest_is_read(script):
    script = script.replace("atc ", "atc --optimization_switch=PrunePass:off ")
    settings = read(script)
    assert (settings.options, codes(settings)) == ({SWITCH: "PrunePass:off"}, ["script-value"])
    assert written(settings) == script
    assert "replaces" in export(Resolution(settings.with_key(LEVEL, "O1")), "atc").notes[0].message


def test_flags_that_a_branch_adds_are_reported():
    settings = read('c="atc --oo_level=O1"\nif [ "$1" ]; then c+=" --log=info"; fi\n$c\n')
    assert (settings.options, codes(settings)) == ({LEVEL: "O1"}, ["script-value"])


def test_text_that_only_mentions_atc_is_no_call():
    mentions = ["# atc --oo_level=O3", 'echo "atc --log=1"', "cat <<E\natc --log=1\nE", "atc --help", "rm old/atc -rf"]
    mentions.append('c="atc --input_shape="x: 1, 2""')  # this runs the command “1,”
    script = "\n".join([*mentions, "atc --oo_level=O1"])
    assert (read(script).options, codes(read(script))) == ({LEVEL: "O1"}, [])


def test_the_user_chooses_among_calls_that_differ():
    settings = read("atc --m=1 --oo_level=O1\natc --m=2\n")
    assert (settings.options, codes(settings)) == ({LEVEL: "O1"}, ["script-calls"])
    second = choose_call(set_pass(settings, "AddNPass", "on"), 1)
    assert (second.options, codes(second)) == ({}, [])
    assert written(second.with_key(LEVEL, "O3")).splitlines() == [
        "atc --m=1 --oo_level=O1 --optimization_switch=AddNPass:on",
        "atc --m=2 --oo_level=O3",
    ]
    with pytest.raises(InputError, match="no call 3"):
        choose_call(settings, 2)


def test_a_change_to_shared_text_names_the_other_calls():
    settings = choose_call(read('O="--oo_level=O1"\natc $O --m=1\natc $O --m=2\n'), 0)
    assert "3" in export(Resolution(settings.with_key(LEVEL, "O3")), "atc").notes[0].message


def test_autofuse_variables_are_changed_in_place():
    script = '#!/bin/sh\nexport AUTOFUSE_FLAGS="--enable_autofuse=true"\natc --m=1\n'
    settings = set_flag(set_flag(read(script), "max_fusion_size", "8"), "att_profiling", "true")
    assert written(settings).splitlines()[1:] == [
        'export AUTOFUSE_FLAGS="--enable_autofuse=true;--max_fusion_size=8"',
        "export AUTOFUSE_DFX_FLAGS=--att_profiling=true",
        "atc --m=1",
    ]
    assert written(import_text(settings, "atc --m=2").settings) == "atc --m=2"


def test_named_files_are_not_copied_into_the_script(tmp_path):
    (tmp_path / "on.cfg").write_text("ALL:off\n")
    (tmp_path / "raw.json").write_text('{"compile options": {"global": {"ge.oo.level": "O1", "PrunePass": "true"}}}')
    script = 'atc --fusion_switch_file="$(dirname $0)/on.cfg" --raw_ge_options=raw.json\n'
    (tmp_path / "run.sh").write_text(script)
    settings = import_file(Settings(), tmp_path / "run.sh").settings
    assert (settings.fusion_file, settings.merged[FUSION_FILE]) == ("ALL:off\n", "$(dirname $0)/on.cfg")
    assert written(settings) == script
    assert written(settings.with_key(LEVEL, "O3")) == script.replace("\n", " --oo_level=O3\n")


@pytest.mark.parametrize(
    ("script", "code", "fixed"),
    [
        (
            "atc --optimization_switch=AddNPass:off; PrunePass:off --m=$1",
            "shell-unquoted",
            'atc --optimization_switch="AddNPass:off;PrunePass:off" --m=$1',
        ),
        ("atc --input_shape=a:$1;b:$1 --m=1", "shell-unquoted", "atc --input_shape=a:$1\\;b:$1 --m=1"),
        ("atc --a=1\n  --b=2 \\ \n  --oo_level=O1\n", "shell-line-end", "atc --a=1 \\\n  --b=2 \\\n  --oo_level=O1\n"),
        ("atc --oo_levle=O1 --m=$1", "flag-misspelt", "atc --oo_level=O1 --m=$1"),
        ("atc --precision_mode=Force_FP16", "flag-value", "atc --precision_mode=force_fp16"),
        ('atc --output_type="a:0:FP16;b:0:fp32"', "flag-value", 'atc --output_type="a:0:FP16;b:0:FP32"'),
    ],
)
def test_a_fix_changes_the_script(script, code, fixed):
    assert codes(read(script)) == [code]
    settings = fix_settings(read(script))
    assert (written(settings), settings.options, codes(settings)) == (fixed, read(fixed).options, [])


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--precision_mode=force_fp61", ["flag-value"]),
        ("--precision_mode_v2=force_fp16", ["flag-value"]),
        ("--precision_mode=force_fp16 --precision_mode_v2=fp16", ["flag-conflict"]),
        ("--modify_mixlist=a.json", ["flag-conflict"]),
        ("--optypelist_for_implmode=Gelu", ["flag-conflict"]),
        ("--precision_mode=$1 --modify_mixlist=a.json --output_type=FP32 --op_select_implmode=high_precision", []),
    ],
)
def test_flags_that_change_results_are_checked_in_every_call(flags, expected):
    assert codes(read(f"atc --m=1\natc --m=2 {flags}")) == expected


def test_a_command_stored_by_the_first_release_is_exported_and_fixed():
    cut = ("--optimization_switch=AddNPass:off;PrunePass:off", "--log=info")
    settings = Settings("atc", {SWITCH: "AddNPass:off"}, atc_arguments=("--model=a b",), cut_by_shell=cut)
    assert codes(settings) == ["shell-unquoted"]
    expected = "atc --model='a b' --optimization_switch=\"AddNPass:off;PrunePass:off\" --log=info\n"
    assert written(fix_settings(settings)) == expected


@pytest.mark.parametrize(
    "script",
    ["a=xx\n" + "a=$a$a\n" * 40 + "atc --m=1", "atc --m=" + "$(" * 3000 + "a" + ")" * 3000],
    ids=["doubling", "deep"],
)
def test_a_script_that_explodes_is_refused(script):
    with pytest.raises(InputError):
        read(script)
