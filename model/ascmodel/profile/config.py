"""`analysis_config.json`, generations 1 and 2. The parsed JSON is what is kept; `Outline` is a typed view of it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct, field

from ascmodel.errors import InputError
from ascmodel.files import blamed_on
from ascmodel.i18n import tr
from ascmodel.overwriting import write_output
from ascmodel.profile.json_files import as_json, read_json
from ascmodel.profile.setup import Config

T = TypeVar("T")
Address = tuple[str | int, ...]
"""The keys that lead from the top of a config to a node."""

MAX_DEPTH = 64
MAX_CLAIMS = 10_000_000
MAX_LAYERS = 100_000
UNKNOWN = "unknown"


class Annotation(Struct):
    index: int | None = None
    name: str = ""
    semantic: Any = None
    shape_semantic: Any = None


class ConfigNode(Struct):
    name: str | None = None
    semantic: Any = None
    code_ref: Any = None
    op_indices: list[int] | None = None
    children: list["ConfigNode"] = []
    kernels: list[Annotation] = []
    branches: Any = None
    stage_indices: list[int] = []
    instance_indices: list[int] = []
    architecture_group_type: str = ""
    runtime_pattern: Any = None

    @property
    def own(self) -> list[int]:
        return self.op_indices or []

    @property
    def repeats(self) -> list[int]:
        return self.stage_indices or self.instance_indices

    def claims(self) -> list[int]:
        """Its own kernels and those of its descendants, as often as they are listed."""
        return self.own + [kernel for child in self.children for kernel in child.claims()]


def _listed_or_range(listed: list[int], bounds: list[int]) -> Sequence[int]:
    return listed or (range(bounds[0], bounds[1] + 1) if len(bounds) == 2 else ())


class Instance(Struct):
    instance_id: str | int = "?"
    model_layer_index: int | str = UNKNOWN
    invocation_index: int | str = 0
    layer_group_type: str = ""
    representative_instance_id: str | int | None = None
    op_range: list[int] = []
    op_indices: list[int] = []

    @property
    def kernels(self) -> Sequence[int]:
        return _listed_or_range(self.op_indices, self.op_range)


class Group(Struct):
    """A layer group or a prediction module."""

    type: str = ""
    classification: str = UNKNOWN
    model_layer_indices: list[int] = []
    model_layer_range: list[int] = []
    learned_module_count: int | str = 0
    source_ref: str = ""

    @property
    def layers(self) -> Sequence[int]:
        return _listed_or_range(self.model_layer_indices, self.model_layer_range)

    @property
    def is_sourced(self) -> bool:
        return self.source_ref not in ("", UNKNOWN)


class Architecture(Struct):
    """Also the form of a model manifest."""

    source_of_truth: list[str] = []
    num_main_layers: int | str = UNKNOWN
    layer_groups: list[Group] = []
    prediction_modules: list[Group] = []
    facts: Any = None
    evidence_gaps: Any = None


class TraceScope(Struct):
    kind: str = UNKNOWN
    evidence: Any = None


class KernelList(Struct):
    """An exclusion or an unmapped entry."""

    op_indices: list[int] = []
    evidence: Any = None


class LayerType(Struct):
    layer_indices: list[int] = []


class PlacedNode(NamedTuple):
    """A node, where findings say it is, and where it is in the JSON."""

    node: ConfigNode
    path: str
    address: Address

    def children(self) -> list["PlacedNode"]:
        return [
            PlacedNode(child, f"{self.path}/{child.name or '?'}", (*self.address, "children", position))
            for position, child in enumerate(self.node.children)
        ]

    def walk(self) -> Iterator["PlacedNode"]:
        yield self
        for child in self.children():
            yield from child.walk()


class Outline(Struct):
    schema_version: Any = None
    sizes: Any = field(default=None, name="config")
    architecture: Architecture = field(default_factory=Architecture)
    trace_scope: TraceScope = field(default_factory=TraceScope)
    trace_instances: list[Instance] = []
    structures: dict[str, ConfigNode] = {}
    layer_types: dict[str, LayerType] = {}
    layer_structure: dict[str, ConfigNode] = {}
    stages: dict[str, ConfigNode] = {}
    runtime_auxiliary: list[ConfigNode] = []
    excluded_profiler_ops: list[KernelList] = []
    unmapped_ops: list[KernelList] = []

    def template_roots(self) -> dict[str, PlacedNode]:
        section = "structures" if self.schema_version == 2 else "layer_structure"
        return {
            key: PlacedNode(node, f"{section}/{key}", (section, key)) for key, node in getattr(self, section).items()
        }

    def stage_roots(self) -> list[PlacedNode]:
        return [PlacedNode(node, f"stages/{key}", ("stages", key)) for key, node in self.stages.items()]

    def runtime_roots(self) -> list[PlacedNode]:
        return [
            PlacedNode(node, f"runtime_auxiliary[{position}]", ("runtime_auxiliary", position))
            for position, node in enumerate(self.runtime_auxiliary)
        ]

    def placed_nodes(self) -> Iterator[PlacedNode]:
        for root in (*self.stage_roots(), *self.template_roots().values(), *self.runtime_roots()):
            yield from root.walk()

    def instances_by_type(self) -> dict[str, list[Instance]]:
        groups: dict[str, list[Instance]] = {}
        for instance in self.trace_instances:
            groups.setdefault(instance.layer_group_type, []).append(instance)
        return groups


def named_representative(instances: list[Instance]) -> Instance | None:
    by_id = {instance.instance_id: instance for instance in reversed(instances)}
    named = (instance.representative_instance_id for instance in instances)
    return next((by_id[id] for id in named if id is not None and id in by_id), None)


def representative(instances: list[Instance]) -> Instance:
    """The instance whose kernel indices the template is written with."""
    return named_representative(instances) or instances[0]


def generation(config: Config) -> int:
    if config.get("schema_version") in (1, 2):
        return int(config["schema_version"])
    is_first = "layer_types" in config or "layer_structure" in config
    return 2 if not is_first and "architecture" in config and "trace_instances" in config else 1


def outline(config: Config) -> Outline:
    """Raises `InputError` where a value has a type that leaves its meaning open. Other mistakes are for the checks."""
    view = _view(config, Outline)
    view.schema_version = generation(config)
    _limit_layers(view.architecture)
    if sum(_length(instance.kernels) for instance in view.trace_instances) > MAX_CLAIMS:
        raise InputError(tr("The instances list more than the limit of {count} kernels.", count=MAX_CLAIMS))
    return view


def _view(document: Config, form: type[T]) -> T:
    try:
        return msgspec.convert(_without_nulls(document, MAX_DEPTH), form)
    except msgspec.ValidationError as error:
        raise InputError(tr("A value has the wrong type: {reason}", reason=error)) from error


def _without_nulls(value: Any, depth: int) -> Any:
    if not depth:
        raise InputError(tr("The JSON is nested too deeply."))
    if isinstance(value, dict):
        return {
            key: item if type(item) in (str, int) and depth > 1 else _without_nulls(item, depth - 1)
            for key, item in value.items()
            if item is not None
        }
    if isinstance(value, list) and value and not isinstance(value[0], int):
        return [_without_nulls(item, depth - 1) for item in value]
    return value


def _length(indices: Sequence[int]) -> int:
    return max(0, indices.stop - indices.start) if isinstance(indices, range) else len(indices)


def _limit_layers(architecture: Architecture) -> None:
    count = architecture.num_main_layers
    listed = sum(_length(group.layers) for group in architecture.layer_groups + architecture.prediction_modules)
    if max(listed, count if isinstance(count, int) else 0) > MAX_LAYERS:
        raise InputError(tr("The architecture has more than the limit of {count} layers.", count=MAX_LAYERS))


def is_config(document: Config) -> bool:
    sections = (
        "architecture",
        "trace_instances",
        "structures",
        "layer_types",
        "layer_structure",
        "stages",
        "model_name",
    )
    return "operators" not in document and any(section in document for section in sections)


def read_config(path: str | Path) -> Config:
    with blamed_on(path):
        config = read_json(path)
        if not is_config(config):
            raise InputError(tr("This is not an analysis config: it has no stages, layers or architecture."))
        outline(config)
    return config


def save_config(path: str | Path, config: Config, *, force: bool = False) -> None:
    """People edit configs, so one that would change is replaced only by force."""
    write_output(path, as_json(config), force=force)


def read_manifest(path: str | Path) -> Architecture:
    with blamed_on(path):
        manifest = _view(read_json(path), Architecture)
        _limit_layers(manifest)
    return manifest


def copied(config: Config) -> Config:
    copy: Config = msgspec.json.decode(msgspec.json.encode(config))
    return copy


def at(config: Config, address: Address) -> Any:
    value: Any = config
    for key in address:
        value = value[key]
    return value


def consecutive(numbers: Iterable[int]) -> list[list[int]]:
    """Ascending numbers, cut wherever one is skipped."""
    stretches = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in stretch] for _, stretch in stretches]


def kernels_entry(kernels: Sequence[int]) -> Config:
    """How an instance states these ordered kernels."""
    is_range = bool(kernels) and kernels[-1] - kernels[0] == len(kernels) - 1
    return {"op_range": [kernels[0], kernels[-1]]} if is_range else {"op_indices": list(kernels)}


def instance_entries(
    kind: str, runs: Sequence[Sequence[int]], layers: Sequence[int] = (), model: int = 0
) -> list[Config]:
    """The `trace_instances` of one layer type; run number `model` is the representative."""
    return [
        {
            "instance_id": f"{kind}.{number}",
            "model_layer_index": layers[number] if layers else UNKNOWN,
            "invocation_index": layers[:number].count(layers[number]) if layers else 0,
            "layer_group_type": kind,
            "representative_instance_id": f"{kind}.{model}",
            **kernels_entry(run),
        }
        for number, run in enumerate(runs)
    ]


def completed(config: Config) -> Config:
    """With the keys that generation 2 requires. Facts that only the user has are left open."""
    blank = {"source_of_truth": [], "num_main_layers": UNKNOWN, "layer_groups": [], "prediction_modules": []}
    result = {"schema_version": 2, "model_name": UNKNOWN, **config}
    result["schema_version"] = 2
    result["architecture"] = blank | {k: v for k, v in (config.get("architecture") or {}).items() if v is not None}
    result["trace_scope"] = config.get("trace_scope") or {"kind": UNKNOWN}
    return result
