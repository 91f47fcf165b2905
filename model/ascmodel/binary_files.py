"""Binary files that people bring in place of text: what each is, and what to bring."""

import re

from ascmodel.i18n import mark, tr

_KINDS = (
    (
        rb"IMOD",
        mark("This is a compiled .om model. Compile it again with DUMP_GE_GRAPH=1, and open the dump folder."),
    ),
    (
        rb"\x08[\x01-\x20][\x12\x1a\x22\x28\x32\x3a\x42]",
        mark(
            "This is a binary ONNX model, which holds no Asc graph. Compile it with DUMP_GE_GRAPH=1, and open the "
            "ge_onnx_*.pbtxt or ge_proto_*.txt files that this writes."
        ),
    ),
    (
        rb"SQLite format 3\0",
        mark("This is an SQLite database. If a profiler wrote it, open its output folder or its kernel_details.csv."),
    ),
    (
        rb"PK\x03\x04.*?(?:\[Content_Types\]\.xml|xl/|docProps/|opendocument)|\xd0\xcf\x11\xe0",
        mark("This is a spreadsheet or an office document. Save a table as CSV, or bring the profiler's own CSV file."),
    ),
    (
        rb"\x93NUMPY|PK\x03\x04.{26,300}?\.npy",
        mark("This holds NumPy arrays. Open a graph, and give the arrays to it as the inputs of a run."),
    ),
    (
        rb"PK\x03\x04.{26,300}?/data\.pkl",
        mark("This is a PyTorch checkpoint. Bring the asc_graph.py that torch.compile writes for a kernel."),
    ),
    (
        rb"PK[\x03\x05][\x04\x06]|\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]",
        mark("This is an archive. Unpack it, and open a file or a folder from it."),
    ),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF-",
        mark("This is a picture or a PDF. Bring the file that it shows."),
    ),
    (rb"\x7fELF", mark("This is compiled code. Bring the source or the dump that it was made from.")),
)
_HEAD = 4096


def is_binary(data: bytes) -> bool:
    """False for text, in whatever encoding."""
    head = data[:_HEAD]
    is_utf16 = re.match(rb"\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0", head)
    return not is_utf16 and re.search(rb"[\x00-\x08]|\A%PDF-|\ABZh", head) is not None


def explain_binary(data: bytes) -> str | None:
    """None for text, and for a kind that is not listed."""
    if not is_binary(data):
        return None
    known = next((sentence for start, sentence in _KINDS if re.match(start, data[:_HEAD], re.DOTALL)), None)
    return known and tr(known)
