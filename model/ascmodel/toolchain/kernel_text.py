"""The parts of the generated code that belong to one kernel. Most of the rest is a library that is pasted in."""

import re

_OWN_FUNCTION = re.compile(
    r"^(?:template *<.*>\s*)?[^\n;]*(?:\bvoid +(?:\w+_s\d+_g\d+_c\d+\w*|VFCall\w+)|__global__[^(]*)\([^;{]*\{",
    re.MULTILINE,
)
_BRACE = re.compile("[{}]")
_FIELD = re.compile(r"TILING_DATA_FIELD_DEF_T(?:_STRUCT)?\(([^,]+), *(\w+)\);?")
_STRUCT = re.compile(r"^BEGIN_TILING_DATA_DEF_T\((\w+)\)(.*?)^END_TILING_DATA_DEF_T", re.MULTILINE | re.DOTALL)


def own_functions(kernel: str) -> str:
    """One for each candidate, those that they call on v2, and the entry that chooses among them."""
    return (
        "\n\n".join(kernel[head.start() : _end_of(kernel, head.end())] for head in _OWN_FUNCTION.finditer(kernel))
        or kernel
    )


def _end_of(text: str, body: int) -> int:
    depth = 1
    for brace in _BRACE.finditer(text, body):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.end()
    return len(text)


def tiling_structs(tiling_data: str) -> str:
    """As plain structs, in place of the macros that declare them."""
    structs = [
        "\n".join([f"struct {name} {{", *(f"  {kind} {field};" for kind, field in _FIELD.findall(body)), "};\n"])
        for name, body in _STRUCT.findall(tiling_data)
    ]
    return "\n".join(structs) or tiling_data
