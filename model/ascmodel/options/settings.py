"""Everything the user set, exactly as the engine would be given it. The fields are part of the .ascg format."""

from typing import Literal

from msgspec import Struct

FrontEnd = Literal["api", "atc", "tensorflow", "torchair"]
PassKind = Literal["engine", "graph", "ub"]


class Counts(Struct, frozen=True, omit_defaults=True):
    """What fusion_result.json says of one pass."""

    kind: PassKind
    matched: int = 0
    applied: int = 0
    repository_hits: int = 0


class Settings(Struct, frozen=True, omit_defaults=True):
    """Faulty text is kept as it is, so that its real effect can be shown. Never change a dict in place."""

    front_end: FrontEnd = "api"
    options: dict[str, str] = {}
    """The innermost (graph) scope. The level and the switch string are keys like any other."""
    session_options: dict[str, str] = {}
    global_options: dict[str, str] = {}
    fusion_file: str | None = None
    """The text of the fusion switch file."""
    autofuse_flags: str = ""
    autofuse_dfx_flags: str = ""
    atc_arguments: tuple[str, ...] = ()
    """The rest of a pasted atc command, such as --model=net.onnx."""
    added_passes: dict[str, PassKind] = {}
    """Names that the registry lacks."""
    fusion_result: dict[str, Counts] = {}
