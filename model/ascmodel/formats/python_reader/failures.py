"""What stops a script when it is run, though its graph can be read."""

from ascmodel.formats.python_reader.binding import Op, Recording
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL


def report_failures(recording: Recording, undefined_functions: dict[str, int]) -> None:
    """Only of a script that calls the compiler: a fragment or a library is not meant to be run."""
    if not any(graph.scheduled_at for graph in recording.graphs):
        return
    for name, line in undefined_functions.items():
        message = tr("Running this script fails, since it never defines {name}. An export of it works.", name=name)
        recording.fail("script-fails", message, line)
    # torch's inductor writes its own name, in lower case, for an op that it cannot lower.
    for op in (op for op in recording.ops if not op.is_known and op.type.islower()):
        message = tr("Running this script fails, since the toolchain has no op called {op}.", op=op.type)
        recording.fail("script-fails", message, op.line)
    for op in filter(_cannot_take_bool, recording.ops) if recording.soc is None else ():
        message = tr(
            "On Ascend 950 running this script fails: a comparison gives bool there, which {op} does not take. "
            "An export of it states uint8, and works.",
            op=op.type,
        )
        recording.fail("script-fails", message, op.line, ["v2"])


def _cannot_take_bool(op: Op) -> bool:
    ports = (port for port, source in op.inputs.items() if source.dtype is None and source.op.gives_bool)
    return op.is_known and any(not op.spec.takes({op.spec.input(port).type_var: BOOL}, "v2") for port in ports)
