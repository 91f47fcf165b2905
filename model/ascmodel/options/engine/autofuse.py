"""The environment variables AUTOFUSE_FLAGS and AUTOFUSE_DFX_FLAGS: `--key=value` items between semicolons."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from ascmodel.i18n import mark
from ascmodel.options.engine.causes import Cause, CauseKind
from ascmodel.options.engine.switch import append_item, items
from ascmodel.options.settings import Settings

MAIN = "AUTOFUSE_FLAGS"
DFX = "AUTOFUSE_DFX_FLAGS"
VARIABLES = (MAIN, DFX)
MASTER_SWITCH = "enable_autofuse"
BOOLEAN = ("true", "false")
_FAMILIES = ("reduce", "concat", "slice", "split", "transpose", "gather", "matmul", "conv")


class AutofuseFlag(NamedTuple):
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


def _number(name: str, variable: str, help: str, default: int, maximum: int, needs: str | None = None) -> AutofuseFlag:
    return AutofuseFlag(name, variable, help, str(default), (), maximum, needs=needs)


_TRADEOFF = "att_enable_multicore_ub_tradeoff"
_STEPS = tuple(str(2**power) for power in range(1, 11))
_INTERNAL = mark("Internal to the compiler, and not in its guide.")
_ENABLE_HELP = mark("Further kinds of op to fuse, separated by commas.")
_PRECISION_HELP = mark("Op types whose precision is not raised, separated by commas, or all.")
_FLAGS = (
    AutofuseFlag(MASTER_SWITCH, MAIN, mark("The master switch of automatic fusion.")),
    AutofuseFlag("autofuse_enable_pass", MAIN, _ENABLE_HELP, "", _FAMILIES, is_list=True),
    AutofuseFlag(
        "autofuse_disable_pass", MAIN, mark("Cancels entries of autofuse_enable_pass."), "", _FAMILIES, is_list=True
    ),
    AutofuseFlag("autofuse_enhance_precision_blacklist", MAIN, _PRECISION_HELP, "", (), is_list=True),
    _number("max_fusion_size", MAIN, mark("The most nodes in one fused kernel; 0 means no fusion."), 64, 2**64 - 1),
    _number("recomputation_threshold", MAIN, mark("A result with more readers is stored, not recomputed."), 1, 255),
    AutofuseFlag("autofuse_enable_pgo", MAIN, mark("Choose tilings by measuring them.")),
    AutofuseFlag("experimental_enable_jit_executor_v2", MAIN, mark("Use the experimental just-in-time executor.")),
    AutofuseFlag("autofuse_att_algorithm", DFX, mark("The tiling solver."), "AxesReorder", ("AxesReorder", "HighPerf")),
    AutofuseFlag("att_accuracy_level", DFX, mark("The accuracy of the tiling solver."), "1", ("0", "1")),
    AutofuseFlag("att_profiling", DFX, mark("Profile the tiling solver.")),
    AutofuseFlag(_TRADEOFF, DFX, mark("Trade the use of cores against the use of the unified buffer.")),
    _number("att_ub_threshold", DFX, mark("The unified buffer's share in that trade, in percent."), 20, 100, _TRADEOFF),
    _number("att_corenum_threshold", DFX, mark("The cores' share in that trade, in percent."), 40, 100, _TRADEOFF),
    AutofuseFlag(
        "autofuse_pgo_algo", DFX, mark("How measured tuning searches."), "core_select", ("core_select", "pruning")
    ),
    AutofuseFlag("autofuse_pgo_step_max", DFX, mark("The largest step of measured tuning."), "16", _STEPS),
    _number("autofuse_pgo_topn", DFX, mark("How many candidates are measured; 0 means all."), 5, 2**31 - 1),
    AutofuseFlag("codegen_compile_debug", DFX, mark("Keep the generated code and the graph dumps.")),
    AutofuseFlag("debug_dir", DFX, mark("Where debug files go; by default, the working directory."), "", ()),
    AutofuseFlag("disable_lifting", DFX, mark("Never turn a fused node back into its original ops.")),
    AutofuseFlag("skip_node_names_cfg", DFX, mark("An ini file that lists nodes to leave unfused."), "", ()),
    AutofuseFlag("subgraph_recover", DFX, _INTERNAL),
    AutofuseFlag("att_enable_small_shape_strategy", DFX, _INTERNAL),
    AutofuseFlag("autofuse_enable_tiling_cache", DFX, _INTERNAL, ""),
    AutofuseFlag("force_schedule_result", DFX, _INTERNAL, "", ()),
    AutofuseFlag("force_tiling_case", DFX, _INTERNAL, "", ()),
    AutofuseFlag("force_template_op_name", DFX, _INTERNAL, "", ()),
)
FLAGS = {flag.name: flag for flag in _FLAGS}


def variable_text(settings: Settings, variable: str) -> str:
    return settings.autofuse_flags if variable == MAIN else settings.autofuse_dfx_flags


def with_variable(settings: Settings, variable: str, text: str) -> Settings:
    return replace(settings, **{variable.lower(): text})


def given_values(settings: Settings, flag: AutofuseFlag) -> list[str]:
    """What the compiler reads for a flag, the winner first."""
    split = (item.split("=") for _, item in items(variable_text(settings, flag.variable)))
    return [parts[1] for parts in split if len(parts) == 2 and parts[0] == f"--{flag.name}"][::-1]


def flag_causes(settings: Settings, flag: AutofuseFlag) -> list[Cause]:
    causes = [Cause(CauseKind.VARIABLE, value, flag.variable) for value in given_values(settings, flag)]
    if not causes:
        return [Cause(CauseKind.DEFAULT, flag.default)]
    if flag.is_list or flag.accepts(causes[0].value):
        return causes
    return [Cause(CauseKind.FALLBACK, flag.default), *causes]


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
