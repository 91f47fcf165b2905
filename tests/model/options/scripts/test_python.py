"""torchair and TensorFlow scripts are read without running them, and changed where they stand."""

import pytest

from ascmodel.options.edits import set_pass
from ascmodel.options.engine.autofuse import set_flag
from ascmodel.options.engine.registry import COMPILE_STAT, MULTI_STREAM, TOPO_SORTING
from ascmodel.options.exporting import export, native_form
from ascmodel.options.importing import choose_call, import_text
from ascmodel.options.lint import lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import FUSION_FILE, LEVEL, SWITCH, Settings

TORCHAIR = """\ufeffimport torchair\r
def build():\r
    cfg = torchair.CompilerConfig()  # 配置\r
    cfg.mode = "reduce-overhead"\r
    cfg.experimental_config.frozen_parameter = True\r
    名字 = 1; cfg.ge_config.oo_level = 'O1'\r
    return cfg\r
"""
TF1 = """op = config.graph_options.rewrite_options.custom_optimizers.add()
op.name = "NpuOptimizer"
op.parameter_map["oo_level"].s = tf.compat.as_bytes("O1")
if args.dump:
    op.parameter_map["enable_dump"].b = True
run(config)
"""
ESTIMATOR = 'run = NPURunConfig(\n    model_dir=d,\n    oo_level="O1",\n)\n'
TF2 = """import npu_device
def start():
    npu_device.global_options().oo_level = "O1"
    npu_device.open().as_default()
"""


def read(text):
    return import_text(Settings(), text).settings


def written(settings):
    return export(Resolution(settings), native_form(settings.front_end)).text


def codes(settings):
    return [finding.code for finding in lint(Resolution(settings)) if finding.code.startswith("script")]


@pytest.mark.parametrize("script", [TORCHAIR, TF1, ESTIMATOR, TF2])
def test_a_script_comes_back_unchanged_or_with_only_the_new_value(script):
    settings = read(script)
    assert settings.options == {LEVEL: "O1"}
    assert written(settings) == script
    assert written(settings.with_key(LEVEL, "O3")) == script.replace("O1", "O3")


@pytest.mark.parametrize(
    ("script", "after", "added"),
    [
        (TORCHAIR, "'O1'", '; cfg.ge_config.export_compile_stat = "0"'),
        (TF1, "= True", '\nop.parameter_map["export_compile_stat"].i = 0'),
        (ESTIMATOR, '"O1"', ", export_compile_stat=0"),
        (TF2, '"O1"', "\n    npu_device.global_options().export_compile_stat = 0"),
    ],
)
def test_a_new_option_is_added_where_it_always_runs(script, after, added):
    assert written(read(script).with_key(COMPILE_STAT, "0")) == script.replace(after, after + added)


@pytest.mark.parametrize("script", [TF1, ESTIMATOR, TF2])
def test_a_removed_option_takes_its_line_along(script):
    kept = "".join(line for line in script.splitlines(keepends=True) if "oo_level" not in line)
    assert written(read(script).with_key(LEVEL, None)) == kept


@pytest.mark.parametrize(
    "lines",
    [
        'S = "A:off;B:on"',
        'A = "A"\nS = f"{A}:off" + ";B:on"',
        'S = "A:off"\nS += ";B:on"',
        'from settings import *\nS = "A:off;B:on"',
        'S = "old"\nS = ";".join(["A:off", "B:on"])',
    ],
)
def test_plain_assignments_are_followed(lines):
    settings = read(f'{lines}\nop.parameter_map["optimization_switch"].s = tf.compat.as_bytes(S)\n')
    assert (settings.switch, codes(settings)) == ("A:off;B:on", [])


@pytest.mark.parametrize(
    "lines",
    [
        "c.ge_config.oo_level = args.level",
        'L = "O1"\nif fast:\n    L = "O3"\nc.ge_config.oo_level = L',
        'L = "O1"\ndef f():\n    global L\n    L = "O3"\nc.ge_config.oo_level = L',
        'if fast:\n    c.ge_config.oo_level = "O3"',
        'L = "O1"\ntry:\n    import fast\n    L = "O3"\nexcept ImportError:\n    pass\nc.ge_config.oo_level = L',
        'L = "O1"\nfrom settings import *\nc.ge_config.oo_level = L',
        'c.ge_config.oo_level = "O"\nc.ge_config.oo_level += "1"',
        'c.ge_config.oo_level, other = "O1", 2',
        'other = c.ge_config.oo_level = "O1"',
        'c.ge_config.oo_level: str = "O1"',
        'engine = c.ge_config\nengine.oo_level = "O1"',
        'setattr(c.ge_config, "oo_level", "O1")',
    ],
)
def test_a_value_that_cannot_be_known_is_reported_and_the_rest_is_read(lines):
    script = f'c = CompilerConfig()\nc.ge_config.optimization_switch = "PrunePass:off"\n{lines}\n'
    settings = read(script)
    assert (settings.options, codes(settings)) == ({SWITCH: "PrunePass:off"}, ["script-value"])
    assert written(settings) == script
    assert read(written(settings.with_key(LEVEL, "O1"))).options[LEVEL] == "O1"


def test_a_computed_switch_string_keeps_its_entries():
    settings = set_pass(read("c.ge_config.optimization_switch = args.switch\n"), "PrunePass", "off")
    assert written(settings) == 'c.ge_config.optimization_switch = (args.switch or "") + ";PrunePass:off"\n'


def test_a_file_in_a_computed_folder_is_known_by_its_name():
    settings = read("NPURunConfig(fusion_switch_file=os.path.join(here(), 'off.cfg'))")
    assert settings.options == {FUSION_FILE: "{here()}/off.cfg"}
    assert "export-lost" in [note.code for note in export(Resolution(settings), "atc").notes]


def test_each_configuration_object_is_a_call():
    settings = read(TF1 + TF1.replace("O1", "O3"))
    assert (settings.options, codes(settings)) == ({LEVEL: "O1"}, ["script-calls"])
    assert written(choose_call(settings, 1).with_key(LEVEL, "O1")) == TF1 * 2


def test_a_mode_that_skips_the_graph_engine_is_reported():
    assert codes(read(TORCHAIR)) == ["script-mode"]


def test_a_new_variable_goes_to_the_top():
    text = written(set_flag(read('"""Train."""\n' + TF2), "enable_autofuse", "true"))
    assert text == '"""Train."""\nimport os\nos.environ["AUTOFUSE_FLAGS"] = "--enable_autofuse=true"\n' + TF2


@pytest.mark.parametrize("form", ["tensorflow", "tensorflow2"])
def test_tensorflow_takes_sorting_statistics_and_streams(form):
    options = {LEVEL: "O3", TOPO_SORTING: "1", COMPILE_STAT: "2", MULTI_STREAM: "cv"}
    text, notes = export(Resolution(Settings(options=options)), form)
    assert (read(text).options, notes) == (options, [])
    assert "= 2\n" in text


def test_a_new_tensorflow_1_script_loads_the_adapter_and_turns_two_rewrites_off():
    text = export(Resolution(Settings()), "tensorflow").text
    assert "from npu_bridge" in text
    assert text.count("= RewriterConfig.OFF") == 2


@pytest.mark.parametrize(
    "script",
    [
        TF1 + 'options = op.parameter_map\noptions["oo_level"].s = b"O3"\n',
        TF1 + 'del op.parameter_map["oo_level"]\n',
        TF2.replace("    npu_device.open", '    npu_device.global_options().oo_level += "x"\n    npu_device.open'),
        'def f():\n    c = CompilerConfig()\n    if fast:\n        return c\n    c.ge_config.oo_level = "O1"\n',
        'c = CompilerConfig()\nos.environ.setdefault("AUTOFUSE_FLAGS", "--enable_autofuse=true")\n',
        'c = CompilerConfig()\nos.environ["AUTOFUSE_FLAGS"] += ";--enable_autofuse=true"\n',
        "c = CompilerConfig()\nfor name, value in options.items():\n    setattr(c.ge_config, name, value)\n",
    ],
)
def test_a_change_that_is_not_followed_is_reported(script):
    settings = read(script)
    assert (settings.options, codes(settings)) == ({}, ["script-value"])


def test_a_method_reads_the_name_of_the_module():
    method = "    def f(self):\n        c = CompilerConfig()\n        c.ge_config.oo_level = L\n"
    assert read(f'L = "O1"\nclass A:\n    L = "O3"\n{method}').options == {LEVEL: "O1"}


def test_an_absolute_part_starts_a_path_again():
    script = 'op.parameter_map["fusion_switch_file"].s = tf.compat.as_bytes(os.path.join("a", "/b", "c.cfg"))'
    assert read(script).options == {FUSION_FILE: "/b/c.cfg"}
