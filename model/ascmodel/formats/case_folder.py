"""A test case of the toolchain's ascir_tool: a script, a config, and raw inputs and outputs."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct

from ascmodel.devices import DEVICES
from ascmodel.document.document import Document
from ascmodel.files import blamed_on, read_text
from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.json_text import decode_json

SCRIPT, CONFIG = "input_ascir.py", "ascir.json"
INPUTS, OUTPUTS = "input", "out"


class KernelConfig(Struct):
    """Everything is text. Shapes are separated by semicolons, and dtypes by commas."""

    graph_name: str = ""
    input_num: str | int = ""
    output_num: str | int = ""
    input_shapes: str = ""
    output_shapes: str = ""
    input_data_types: str = ""
    output_data_types: str = ""
    soc_version: str = ""


class CaseConfig(Struct):
    kernel_config: KernelConfig


def script_of(folder: Path) -> Path | None:
    """In a case's own folder, or in the tool's, where the last case that ran is kept."""
    return next((path for path in (folder / SCRIPT, folder / "py" / SCRIPT) if path.is_file()), None)


def is_case(path: Path) -> bool:
    return script_of(path) is not None


def folder_of(path: Path) -> Path | None:
    """Of a case that is named by its folder or by its script."""
    if path.name == SCRIPT:
        return path.parent.parent if path.parent.name == "py" else path.parent
    return path if is_case(path) else None


def read_config(file: Path) -> KernelConfig:
    with blamed_on(file):
        return decode_json(read_text(file), msgspec.json.Decoder(CaseConfig)).kernel_config


def take_config(document: Document, script: Path) -> None:
    """The device comes from the config beside the script, which must agree with the graph."""
    folder = folder_of(script.absolute())
    file = (
        next((path for path in (folder / CONFIG, folder / "config" / CONFIG) if path.is_file()), None)
        if folder
        else None
    )
    if file is None:
        return
    config = read_config(file)
    name = config.soc_version.removeprefix("Ascend")
    device = next((each for each in DEVICES.values() if re.fullmatch(each.name.replace("x", r"\w*"), name)), None)
    if device and document.soc in (None, device.soc):
        document.swap("soc", device.soc)
        document.swap("device", device.name)
    nodes = document.graphs[-1].nodes.values()
    for key, stated, ops in (
        ("input_num", config.input_num, ("Data", "ScalarData")),
        ("output_num", config.output_num, ("Output",)),
    ):
        count = len({node.attrs.get("index") for node in nodes if node.op in ops})
        if str(stated).strip() not in ("", str(count)):
            message = tr("{key} is {stated}, but the graph has {count}.", key=key, stated=stated, count=count)
            document.notices.append(Finding("case-config", Severity.WARNING, message, Place(file=str(file))))
