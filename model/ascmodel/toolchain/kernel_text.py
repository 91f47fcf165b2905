"""The parts of the generated code that belong to one kernel. Most of the rest is a library that is pasted in."""

import re

_OWN_FUNCTION = re.compile(r"^.*\b(?:\w+_s\d+_g\d+_c\d+|VFCall\w+)\(|^.*__global__", re.MULTILINE)
_FIELD = re.compile(r"TILING_DATA_FIELD_DEF_T(?:_STRUCT)?\(([^,]+), *(\w+)\);?")
_STRUCT = re.compile(r"^BEGIN_TILING_DATA_DEF_T\((\w+)\)(.*?)^END_TILING_DATA_DEF_T", re.MULTILINE | re.DOTALL)


def own_functions(kernel: str) -> str:
    """From the first candidate's function to the end, which is the entry."""
    found = _OWN_FUNCTION.search(kernel)
    return kernel[found.start() :] if found else kernel


def tiling_structs(tiling_data: str) -> str:
    """As plain structs, in place of the macros that declare them."""
    structs = [
        "\n".join([f"struct {name} {{", *(f"  {kind} {field};" for kind, field in _FIELD.findall(body)), "};\n"])
        for name, body in _STRUCT.findall(tiling_data)
    ]
    return "\n".join(structs) or tiling_data
