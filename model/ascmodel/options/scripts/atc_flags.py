"""The flags of atc, and the spellings that it accepts for them."""

import re
from functools import cache

from ascmodel.options.engine.registry import shipped_registry
from ascmodel.options.settings import FUSION_FILE, LEVEL, SWITCH

RAW_OPTIONS_FLAG = "--raw_ge_options"

_BINARY = ("0", "1")
RESULT_FLAGS: dict[str, tuple[str, ...]] = {
    "--precision_mode": (
        "force_fp16",
        "force_fp32",
        "cube_fp16in_fp32out",
        "must_keep_origin_dtype",
        "allow_fp32_to_fp16",
        "allow_fp32_to_bf16",
        "allow_mix_precision",
        "allow_mix_precision_fp16",
        "allow_mix_precision_bf16",
    ),
    "--precision_mode_v2": (
        "fp16",
        "origin",
        "cube_fp16in_fp32out",
        "cube_hif8",
        "mixed_float16",
        "mixed_bfloat16",
        "mixed_hif8",
    ),
    "--op_select_implmode": (
        "high_precision",
        "high_performance",
        "high_precision_for_all",
        "high_performance_for_all",
    ),
    "--output_type": ("FP32", "FP16", "UINT8", "INT8", "HIF8", "HIF4", "FP8E5M2", "FP8E4M3FN"),
    "--allow_hf32": ("true", "false"),
    "--buffer_optimize": ("l1_optimize", "l2_optimize", "off_optimize"),
    "--deterministic": _BINARY,
    "--deterministic_level": ("0", "1", "2", "3"),
    "--disable_reuse_memory": _BINARY,
    "--atomic_clean_policy": _BINARY,
    "--sparsity": _BINARY,
    "--enable_small_channel": (),
    "--keep_dtype": (),
    "--customize_dtypes": (),
    "--modify_mixlist": (),
    "--op_precision_mode": (),
    "--optypelist_for_implmode": (),
    "--input_fp16_nodes": (),
}
"""The flags that can change what a model computes, with the values that atc accepts if it has a list of them."""

_OTHER_FLAGS = """
    ac_parallel_enable aicore_num auto_tune_mode build_config cal_conf check_report cluster_config compress_weight_conf
    compression_optimize_conf core_type debug_dir device_id display_model_info dump_mode dynamic_batch_size dynamic_dims
    dynamic_image_size enable_attr_compression enable_compress_weight enable_scope_fusion_passes enable_single_stream
    external_weight framework h2d_overlapped_with_compute hccl_sub_comm_config help host_env_cpu host_env_os
    input_format input_hint_shape input_shape input_shape_range insert_op_conf is_input_adjust_hw_layout
    is_output_adjust_hw_layout is_weight_clip jit_compile json log mdl_bank_path mode model om op_bank_path
    op_compiler_cache_dir op_compiler_cache_mode op_debug_config op_debug_level op_name_map out_nodes output
    quant_dumpable raw_ge_options save_original_model shape_generalized_build_mode singleop soc_version
    static_model_ops_lower_limit status_check target tiling_schedule_optimize virtual_type weight
"""


@cache
def option_flags() -> dict[str, str]:
    """The option key behind each flag that bears on passes."""
    registered = {option.flag: name for name, option in shipped_registry().options.items() if option.flag}
    return {"--oo_level": LEVEL, "--optimization_switch": SWITCH, "--fusion_switch_file": FUSION_FILE} | registered


@cache
def all_flags() -> frozenset[str]:
    return frozenset([*option_flags(), *RESULT_FLAGS, *(f"--{name}" for name in _OTHER_FLAGS.split())])


def flag_named(text: str) -> str | None:
    """atc takes one dash or two, hyphens for underscores, and any start of a name that fits only one flag."""
    if not (match := re.fullmatch(r"--?([A-Za-z]{2}[\w-]*)", text)):
        return None
    flag = f"--{match[1].replace('-', '_')}"
    longer = [] if flag in all_flags() else [known for known in all_flags() if known.startswith(flag)]
    return longer[0] if len(longer) == 1 else flag
