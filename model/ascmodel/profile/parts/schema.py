"""perf-breakdown's closed schema for generation 2, as msgspec types. Only `fitting` uses the records."""

import re
from typing import Annotated, Any, Literal, get_args

from msgspec import UNSET, Meta, Struct, UnsetType

from ascmodel.i18n import tr

REFERENCE = re.compile(r"(.+):([0-9]{1,12})(?:-([0-9]{1,12}))?")

_Count = Annotated[int, Meta(ge=0)]
_Word = Annotated[str, Meta(min_length=1)]
_Reference = Annotated[str, Meta(pattern=f"^{REFERENCE.pattern}$")]
_Pair = tuple[_Count, _Count]
_Unknown = Literal["unknown"]
_Confidence = Literal["high", "medium", "low", "unknown"]
_ShapeNote = str | dict[str, Any] | None
_ExclusionReason = Literal[
    "profiler_marker", "stream_sync_placeholder", "cross_step_bookkeeping", "device_param_update", "empty_shape_noop"
]
EXCLUSION_REASONS: tuple[str, ...] = get_args(_ExclusionReason)


class _Entry(Struct, forbid_unknown_fields=True):
    pass


class _SourcedEntry(_Entry, kw_only=True):
    source_ref: _Reference = ""
    code_ref: _Reference = ""

    def __post_init__(self) -> None:
        if not (self.source_ref or self.code_ref):
            raise ValueError(tr("The key “{key}” is required.", key="source_ref / code_ref"))


class _MigrationEntry(_Entry):
    status: Literal["native_v2", "legacy_unverified"]
    source: str = ""
    note: str = ""


class _GroupEntry(_Entry):
    type: str
    classification: Literal["dense", "moe", "sliding", "full", "other", "unknown"] = "unknown"
    model_layer_indices: list[_Count] = []
    model_layer_range: _Pair = (0, 0)
    predicate: str | None = None
    confidence: _Confidence = "unknown"
    source_ref: str = ""


class _PredictionEntry(_Entry):
    type: str
    model_layer_indices: list[_Count]
    learned_module_count: _Count | _Unknown
    count_config_key: str | None = None
    confidence: _Confidence = "unknown"
    source_ref: str = ""


class _ArchitectureEntry(_Entry):
    source_of_truth: list[_Reference]
    num_main_layers: _Count | _Unknown
    layer_groups: list[_GroupEntry]
    prediction_modules: list[_PredictionEntry]


class _ScopeEntry(_Entry):
    kind: Literal["full_model", "rank_local", "pipeline_stage_local", "unknown"]
    rank: int | None = None
    pipeline_stage: int | None = None
    parallelism: dict[str, Annotated[int, Meta(gt=0)] | _Unknown | None] = {}
    evidence: list[str] = []
    confidence: _Confidence = "unknown"


class _InstanceEntry(_Entry):
    instance_id: str
    model_layer_index: _Count | _Unknown
    invocation_index: _Count
    layer_group_type: str = ""
    representative_instance_id: str | None = None
    op_range: _Pair = (0, 0)
    op_indices: list[_Count] = []


class _ExclusionEntry(_Entry):
    op_indices: list[_Count]
    evidence: str
    reason_code: _ExclusionReason


class _UnmappedEntry(_Entry):
    op_indices: list[_Count]
    reason: str = ""


class _KernelEntry(_Entry):
    name: str
    index: _Count = 0
    semantic: str = ""
    code_ref: str = ""
    shape_semantic: _ShapeNote = None
    op_indices: list[_Count] = []


class _OpDataEntry(_Entry):
    index: _Count = 0
    org_index: _Count = 0
    name: str = ""
    input_shapes: str = ""
    output_shapes: str = ""
    shape_raw: str = ""
    duration_us: Annotated[float, Meta(ge=0)] = 0
    stream_id: str = ""
    task_type: str = ""


class _BranchEntry(_SourcedEntry):
    name: str
    inputs: Annotated[list[str], Meta(min_length=1)]
    output: str
    semantic: str = ""
    kind: Literal["residual", "parallel", "skip", "gate", "cross_invocation"] = "residual"
    invocation_offset: int = 0


class _SiblingsEntry(_SourcedEntry):
    members: Annotated[list[str], Meta(min_length=2)]
    name: str = ""
    semantic: str = ""


class _NodeEntry(_Entry):
    name: str
    semantic: str = ""
    code_ref: str = ""
    op_indices: list[_Count] = []
    children: list["_NodeEntry"] = []
    kernels: list[_KernelEntry] = []
    branches: list[_BranchEntry] = []
    architecture_group_type: _Word = ""
    runtime_pattern: _Word = ""
    shape_semantic: _ShapeNote = None
    op_data: list[_OpDataEntry] = []
    parallel_siblings: list[_SiblingsEntry] = []
    stage_indices: list[_Count] = []
    instance_indices: list[_Count] = []


class _DeviationEntry(_Entry):
    source_ref: _Reference
    reason: str
    resolution: str
    construct: str = ""
    evidence: list[str] = []


class _FlowNodeEntry(_Entry):
    id: str
    structure: str = ""
    role: str = ""
    source_ref: _Reference = ""


class _FlowEdgeEntry(_Entry):
    source: str
    target: str
    source_ref: _Reference
    kind: Literal["activation", "residual", "parameter", "cache", "index", "runtime_carry"]
    source_port: str = ""
    target_port: str = ""
    invocation_offset: int = 0


class _DataflowEntry(_Entry):
    nodes: list[_FlowNodeEntry]
    edges: list[_FlowEdgeEntry]


class _RepeatEntry(_Entry):
    count: _Count | _Unknown = "unknown"
    indices: list[_Count] = []


class _ComponentEntry(_Entry):
    id: str
    definition: str
    source_ref: _Reference
    repeat: _RepeatEntry | UnsetType = UNSET
    sharing: Literal["independent_parameters", "shared_parameters", "unknown"] = "unknown"


class _VariantEntry(_Entry):
    source_ref: _Reference
    arm: Literal["then", "else"]
    condition: str = ""
    reason: str = ""


class _ExecutionEntry(_Entry):
    id: str
    entrypoint: str
    description: str = ""
    selected_variants: list[_VariantEntry] = []
    active_structures: list[str] = []


class ConfigSchema(_Entry):
    schema_version: Literal[2]
    model_name: str
    architecture: _ArchitectureEntry
    representative_step: int | str | None = None
    notes: str = ""
    migration: _MigrationEntry | UnsetType = UNSET
    trace_scope: _ScopeEntry | UnsetType = UNSET
    trace_instances: list[_InstanceEntry] = []
    structures: dict[str, _NodeEntry] = {}
    stages: dict[str, _NodeEntry] = {}
    runtime_auxiliary: list[_NodeEntry] = []
    excluded_profiler_ops: list[_ExclusionEntry] = []
    unmapped_ops: list[_UnmappedEntry] = []
    execution_profiles: list[_ExecutionEntry] = []
    deviations: list[_DeviationEntry] = []
    model_flow: list[str] = []
    dataflow: _DataflowEntry | UnsetType = UNSET
    component_groups: list[_ComponentEntry] = []
