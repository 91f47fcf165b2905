"""A small stand-in for the toolchain's binding. The name of the graph says what it does."""

import shlex
import sys

BINDING = r'''
import os, re, signal, sys, time
from pathlib import Path
from types import SimpleNamespace

KERNEL = """
template <typename T> void Library() {{ }}
inline __aicore__ void {name}_0_s0_g0_c0(GM_ADDR x) {{
  if (x) {{ Work(); }}  // {facts}
}}
void MoreLibrary() {{ }}
extern "C" __global__ __aicore__ void {name}(GM_ADDR x) {{
}}
"""
TILING = """#define TILING_DATA_FIELD_DEF_T(type, name) type name;
BEGIN_TILING_DATA_DEF_T(AutofuseTilingData)
  TILING_DATA_FIELD_DEF_T(uint32_t, block_dim);
END_TILING_DATA_DEF_T;
"""
facts = [os.listdir()]


def log(where, text):
    print(f"[ERROR] [{where}.cpp:7]12 Function: ErrorNo: 4294967295(failed){text}", file=sys.stderr, flush=True)


class Op:
    def __init__(self, op, name, *graphs):
        self.attr = SimpleNamespace(ir_attr=SimpleNamespace())
        self.y = [name] * 4 if op == "AscBackend" else name
        facts.append(op)


class Ops:
    def __getattr__(self, op):
        return lambda *arguments: Op(op, *arguments)


def deserialize(kind, text):
    return SimpleNamespace(name=re.search('graph_name: "(.*)"', text)[1])


class Autofuser:
    def __init__(self, options):
        facts.append(options)

    def schedule(self, graph):
        Path(f"ascgraph_00000_{graph.name}_AfterGraphPass_0.txt").write_text("a stage")
        log("api_perf", "no matter, node = x")
        if graph.name == "crashes":
            os.kill(os.getpid(), signal.SIGKILL)
        if graph.name == "hangs":
            Path(os.environ["STAND_IN_PID"]).write_text(str(os.getpid()))
            time.sleep(60)
        if graph.name == "fails":
            log("optimize", "")
            log("autoschedule", "Cannot find loop axis for node: [exp_split_1].")
            raise RuntimeError("Optimize fail")
        print("chatter on standard output")
        return graph

    def codegen(self, graph):
        return TILING, "host code", KERNEL.format(name=graph.name, facts=facts)


AutofuserOptions = dict
utils = SimpleNamespace(set_platform=lambda *platform: facts.append(platform), deserialize=deserialize)
ascir = SimpleNamespace(utils=utils, ops=Ops(), FusedGraph=lambda name: SimpleNamespace(name=name))
'''
PYTHON = shlex.quote(sys.executable)


def install(folder, monkeypatch):
    """Returns the command that starts a Python which has it."""
    (package := folder / "site" / "autofuse").mkdir(parents=True)
    (package / "pyautofuse.py").write_text(BINDING)
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    monkeypatch.setenv("STAND_IN_PID", str(folder / "pid"))
    return PYTHON
