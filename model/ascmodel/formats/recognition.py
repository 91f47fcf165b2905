"""How each of the toolchain's text formats begins, and the module that reads it."""

import re

from ascmodel.formats.graphdef.textproto import GAP

READERS = (
    ("graphdef.reader", re.compile(rf"{GAP}(?:asc_graph_attr|asc_node|graph_name)\s*[:{{<]").match),
    ("dumps.onnx_text", re.compile(rf"{GAP}(?:(?:ir_version|producer_name)\s*:|graph\s*\{{\s*node\s*\{{)").match),
    ("dumps.ge_proto", re.compile(rf'{GAP}(?:(?:graph|op)\s*:?\s*\{{|(?:name|input)\s*:\s*"|version\s*:\s*\d)').match),
    ("dumps.envelope", re.compile(r"""\s*+["']?\{.*?"compute_graph\\*"\s*:""", re.DOTALL).match),
    ("dumps.text_dump", re.compile(r"^[ \t]*+Graph:[^\n]*+\n\s*+(?:Sizes:|={20})", re.MULTILINE).search),
)
