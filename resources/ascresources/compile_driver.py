"""Compiles one kernel with pyautofuse. Asc Studio sends this to a Python's standard input, with a call of `main`.

It runs wherever the toolchain is, so it needs Python 3.7 and nothing else. It forks, so that the log and the stages
outlive a crash, and keeps the time limit itself, since stopping `docker exec` or `ssh` does not stop what they started.
"""

from __future__ import annotations

import json
import os
import shutil
import signal
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from typing import Any

MARK = "ASCSTUDIO-RESULT "
MOST_LOG = 2_000_000
MOST_STAGES = 64_000_000


def main(request_json: str) -> None:
    request = json.loads(request_json)
    folder = Path(tempfile.mkdtemp(prefix="ascstudio-"))
    try:
        (folder / "work").mkdir()
        began = time.monotonic()
        child = os.fork()
        if not child:
            run_child(request, folder)
        result = wait_for(child, began + request["timeout"])
        result["seconds"] = time.monotonic() - began
        if (folder / "result.json").exists():
            result.update(json.loads(read(folder / "result.json")))
        result["log"] = read(folder / "log.txt")[:MOST_LOG]
        result["stages"] = stages_in(folder / "work")
        print("\n" + MARK + json.dumps(result), flush=True)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def wait_for(child: int, deadline: float) -> dict[str, Any]:
    try:
        while time.monotonic() < deadline:
            ended, status = os.waitpid(child, os.WNOHANG)
            if ended:
                child = 0
                return {"signal": signal.Signals(os.WTERMSIG(status)).name} if os.WIFSIGNALED(status) else {}
            print(end=" ", flush=True)  # this fails once nobody listens, which is how Cancel arrives from afar
            time.sleep(0.01)
        return {"timed_out": True}
    finally:
        if child:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def run_child(request: dict[str, Any], folder: Path) -> None:
    try:
        os.chdir(folder / "work")
        log = os.open(folder / "log.txt", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        os.dup2(log, 1)
        os.dup2(log, 2)
        os.environ.update(ASCEND_GLOBAL_LOG_LEVEL="3", ASCEND_SLOG_PRINT_TO_STDOUT="1", ASCEND_LOG_PRINT_TO_STDOUT="1")
        os.environ["AUTOFUSE_DFX_FLAGS"] = f"--codegen_compile_debug=true;--debug_dir={folder / 'work'}"
        (folder / "partial.json").write_text(json.dumps(compiled(request)))
        (folder / "partial.json").rename(folder / "result.json")
        sys.stdout.flush()
        import_module("ctypes").CDLL(None).fflush(None)
    finally:
        os._exit(0)


def compiled(request: dict[str, Any]) -> dict[str, Any]:
    try:
        binding = import_module("autofuse.pyautofuse")
    except ImportError as error:
        return {"import_error": str(error)}
    try:
        ascir = binding.ascir
        ascir.utils.set_platform(*request["platform"])
        graphs = [ascir.utils.deserialize("asc_graph", text) for text in request["graphs"]]
        options = {"graph_type": 1} if any(node["op"] == "AscBackend" for node in request["nodes"]) else {}
        fuser = binding.Autofuser(binding.AutofuserOptions(**options))
        scheduled = fuser.schedule(fused_graph(ascir, request, graphs) if request["nodes"] else graphs[0])
        return dict(zip(("tiling_data", "tiling", "kernel"), fuser.codegen(scheduled)))  # noqa: B905
    except Exception as error:
        return {"raised": f"{type(error).__name__}: {error}"}


def fused_graph(ascir: Any, request: dict[str, Any], graphs: list[Any]) -> Any:
    fused = ascir.FusedGraph(request["name"])
    ops: list[Any] = []  # an output does not keep its op alive
    outputs: list[Any] = []
    for node in request["nodes"]:
        wrapped = [] if node["graph"] is None else [graphs[node["graph"]]]
        op = getattr(ascir.ops, node["op"])(node["name"], *wrapped, fused)
        if not wrapped:
            op.attr.ir_attr.index = node["index"]
        if node["inputs"]:
            op.x = [outputs[at][port] for at, port in node["inputs"]]
        ops.append(op)
        outputs.append(op.y if wrapped else [op.y])
    return fused


def stages_in(folder: Path) -> dict[str, str]:
    """The text dumps, the earliest first. The ONNX files beside them hold nothing more."""
    stages, room = {}, MOST_STAGES
    for path in sorted(folder.rglob("ascgraph_*.txt"), key=lambda path: path.name):
        room -= path.stat().st_size
        if room > 0:
            stages[path.name] = read(path)
    return stages


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
