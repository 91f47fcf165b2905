"""What a kernel's name says about it. The names themselves are data: `profile/kernels.json`."""

import re
from functools import lru_cache
from importlib.resources import files

import msgspec


class _Names(msgspec.Struct):
    listed: frozenset[str]
    listed_prefixes: tuple[str, ...]
    relatives: str
    advised: frozenset[str]
    self_explaining: frozenset[str]
    never_excluded: frozenset[str]
    never_excluded_prefixes: tuple[str, ...]
    families: dict[str, str]
    symbols: dict[str, str]


NAMES = msgspec.json.decode((files("ascresources") / "profile" / "kernels.json").read_bytes(), type=_Names)

_FAMILIES = {name: re.compile(pattern) for name, pattern in NAMES.families.items()}

MULTIPLYING = frozenset({"matmul", "experts"})
MIXTURE = frozenset({"experts", "routing"})
HEAVY = MULTIPLYING | MIXTURE | {"attention", "attention_grad"}


def normalised(name: str) -> str:
    """perf-breakdown's short name: `aclnnAdd_AddAiCore_Add` is `Add`, `hcom_allReduce__1_2_1` is `hcom_allReduce`."""
    if "/" in name or "_" not in name:
        return name or "Unknown"
    pieces = name.split("_")
    while pieces and pieces[-1].isdigit():
        pieces.pop()
    if not pieces:
        return name
    return pieces[-1] if pieces[-1][:1].isupper() else "_".join(filter(None, pieces))


def stated_kind(stated: str) -> str | None:
    """The operator type that a row states, unless that is a mere number."""
    return None if stated.isdigit() else stated.rstrip("_") or stated


def named_kind(op: str) -> str:
    """The operator type of a row that states none: the short name without its serial number (`Cast66`)."""
    return re.sub(r"(?<=[A-Za-z])(?:(?<=V)(\d)|(?<!V))\d+$", r"\1", op.rpartition("/")[2]) or op


@lru_cache(maxsize=2**17)
def is_backward(kind: str) -> bool:
    return re.search("Grad(?![a-z])|_grad|(?i:backward|backprop|_bwd)", kind) is not None


def is_exchange(kind: str) -> bool:
    """Whether it moves tokens between ranks, although its core type says that it computes."""
    return kind.startswith(("MoeDistribute", "CamMoe", "MoeDispatchNormal", "MoeCombineNormal"))


def is_listed(name: str) -> bool:
    return name in NAMES.listed or name.startswith(NAMES.listed_prefixes)


@lru_cache(maxsize=2**17)
def is_relative(name: str) -> bool:
    """Not on perf-breakdown's list, but of the same nature as a kernel that is."""
    return not is_listed(name) and re.search(NAMES.relatives, name, re.IGNORECASE) is not None


@lru_cache(maxsize=2**17)
def family(kind: str) -> str:
    """The role in a model, such as "norm" or "attention"; empty when the name does not tell."""
    lowered = kind[:200].lower()
    return next((name for name, pattern in _FAMILIES.items() if pattern.search(lowered)), "")
