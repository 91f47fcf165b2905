"""Every format. To add one, import it here."""
# ruff: noqa: F401

from ascmodel.formats.dumps import ENVELOPE, GE_PROTO, GE_READABLE, ONNX_TEXT, TEXT_DUMP
from ascmodel.formats.format import Format
from ascmodel.formats.formula import FORMULA
from ascmodel.formats.graphdef import GRAPHDEF_BINARY, GRAPHDEF_TEXT
from ascmodel.formats.own import DOCUMENT
from ascmodel.formats.source import CPP_CHAIN, CPP_STATEMENTS, PYTHON

FORMATS = sorted((each for each in list(globals().values()) if isinstance(each, Format)), key=lambda each: each.turn)
EXPORTS = sorted((each for each in FORMATS if each.write), key=lambda each: each.rank)
"""All that can be written but the document itself."""
