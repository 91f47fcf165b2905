"""The environment variables AUTOFUSE_FLAGS and AUTOFUSE_DFX_FLAGS: `--key=value` items between semicolons."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from ascmodel.i18n import mark
from ascmodel.options.causes import Cause, Source
from ascmodel.options.settings import Settings
from ascmodel.options.switch import append_item, items

MAIN = "AUTOFUSE_FLAGS"
DFX = "AUTOFUSE_DFX_FLAGS"
VARIABLES = (MAIN, DFX)
MASTER_SWITCH = "enable_autofuse"
BOOLEAN = ("true", "false")
_FAMILIES = ("reduce", "concat", "slice", "split", "transpose", "gather", "matmul", "conv")


class Flag(NamedTuple):
    name: str
    variable: str
    help: str
    default: str = "false"
    choices: tuple[str, ...] = BOOLEAN
    """With none and no `maximum`, any text will do."""
    maximum: int | None = None
    is_list: bool = False
    needs: str | None = None
    """The flag that must be true for this one to count."""

    def accepts(self, value: str) -> bool:
        if self.maximum is not None:
            return re.fullmatch("[0-9]{1,20}", value) is not None and int(value) <= self.maximum
        if self.is_list:
            members = value.split(",") if value else []
            return all(member in self.choices if self.choices else member == member.strip() for member in members)
        return value in self.choices or not self.choices


def _number(name: str, variable: str, help: str, default: int, maximum: int, needs: str | None = None) -> Flag:
    return Flag(name, variable, help, str(default), (), maximum, needs=needs)


_TRADEOFF = "att_enable_multicore_ub_tradeoff"
_STEPS = tuple(str(2**power) for power in range(1, 11))
_INTERNAL = mark("Internal to the compiler, and not in its guide.")
_ENABLE_HELP = mark("Further kinds of op to fuse, separated by commas.")
_PRECISION_HELP = mark("Op types whose precision is not raised, separated by commas, or all.")
_FLAGS = (
    Flag(MASTER_SWITCH, MAIN, mark("The master switch of automatic fusion.")),
    Flag("autofuse_enable_pass", MAIN, _ENABLE_HELP, "", _FAMILIES, is_list=True),
    Flag("autofuse_disable_pass", MAIN, mark("Cancels entries of autofuse_enable_pass."), "", _FAMILIES, is_list=True),
    Flag("autofuse_enhance_precision_blacklist", MAIN, _PRECISION_HELP, "", (), is_list=True),
    _number("max_fusion_size", MAIN, mark("The most nodes in one fused kernel; 0 means no fusion."), 64, 2**64 - 1),
    _number("recomputation_threshold", MAIN, mark("A result with more readers is stored, not recomputed."), 1, 255),
    Flag("autofuse_enable_pgo", MAIN, mark("Choose tilings by measuring them.")),
    Flag("experimental_enable_jit_executor_v2", MAIN, mark("Use the experimental just-in-time executor.")),
    Flag("autofuse_att_algorithm", DFX, mark("The tiling solver."), "AxesReorder", ("AxesReorder", "HighPerf")),
    Flag("att_accuracy_level", DFX, mark("The accuracy of the tiling solver."), "1", ("0", "1")),
    Flag("att_profiling", DFX, mark("Profile the tiling solver.")),
    Flag(_TRADEOFF, DFX, mark("Trade the use of cores against the use of the unified buffer.")),
    _number("att_ub_threshold", DFX, mark("The unified buffer's share in that trade, in percent."), 20, 100, _TRADEOFF),
    _number("att_corenum_threshold", DFX, mark("The cores' share in that trade, in percent."), 40, 100, _TRADEOFF),
    Flag("autofuse_pgo_algo", DFX, mark("How measured tuning searches."), "core_select", ("core_select", "pruning")),
    Flag("autofuse_pgo_step_max", DFX, mark("The largest step of measured tuning."), "16", _STEPS),
    _number("autofuse_pgo_topn", DFX, mark("How many candidates are measured; 0 means all."), 5, 2**31 - 1),
    Flag("codegen_compile_debug", DFX, mark("Keep the generated code and the graph dumps.")),
    Flag("debug_dir", DFX, mark("Where debug files go; by default, the working directory."), "", ()),
    Flag("disable_lifting", DFX, mark("Never turn a fused node back into its original ops.")),
    Flag("skip_node_names_cfg", DFX, mark("An ini file that lists nodes to leave unfused."), "", ()),
    Flag("subgraph_recover", DFX, _INTERNAL),
    Flag("att_enable_small_shape_strategy", DFX, _INTERNAL),
    Flag("autofuse_enable_tiling_cache", DFX, _INTERNAL, ""),
    Flag("force_schedule_result", DFX, _INTERNAL, "", ()),
    Flag("force_tiling_case", DFX, _INTERNAL, "", ()),
    Flag("force_template_op_name", DFX, _INTERNAL, "", ()),
)
FLAGS = {flag.name: flag for flag in _FLAGS}


def variable_text(settings: Settings, variable: str) -> str:
    return settings.autofuse_flags if variable == MAIN else settings.autofuse_dfx_flags


def with_variable(settings: Settings, variable: str, text: str) -> Settings:
    return replace(settings, **{variable.lower(): text})


def given_values(settings: Settings, flag: Flag) -> list[str]:
    """What the compiler reads for a flag, the winner first."""
    split = (item.split("=") for _, item in items(variable_text(settings, flag.variable)))
    return [parts[1] for parts in split if len(parts) == 2 and parts[0] == f"--{flag.name}"][::-1]


def flag_causes(settings: Settings, flag: Flag) -> list[Cause]:
    causes = [Cause(Source.VARIABLE, value, flag.variable) for value in given_values(settings, flag)]
    if not causes:
        return [Cause(Source.DEFAULT, flag.default)]
    if flag.is_list or flag.accepts(causes[0].value):
        return causes
    return [Cause(Source.FALLBACK, flag.default), *causes]


def flag_value(settings: Settings, name: str) -> str:
    return flag_causes(settings, FLAGS[name])[0].value


def set_flag(settings: Settings, name: str, value: str | None) -> Settings:
    variable = FLAGS[name].variable
    others = (
        item
        for _, item in items(variable_text(settings, variable))
        if item.count("=") > 1 or item.partition("=")[0].strip(" -") != name
    )
    text = ";".join(others)
    return with_variable(settings, variable, text if value is None else append_item(text, f"--{name}={value}"))
