"""The compile rules against what the real scheduler and code generator did."""

import json
import re
from collections import Counter

import pytest

from ascmodel import load
from ascmodel.document.fixing import make_compile
from ascmodel.findings import has_errors
from ascmodel.formats.dump_check import DumpCheck
from ascmodel.formats.dump_folder import read_folder
from ascmodel.toolchain.log import causes_in
from tests.conformance.data import CONFORMANCE

COMPILE, DUMPS = CONFORMANCE / "compile", CONFORMANCE / "dumps"
AFTER_TILING = ("compile-split-row", "compile-two-phases")
"""The recorded verdicts compare values before tiling, so they call these wrong kernels accepted."""


def opened(path, soc):
    document = load(path)
    document.swap("soc", soc)
    return document


def test_failures_are_foretold_and_can_be_fixed():
    counts = Counter()
    for name, by_soc in json.loads((COMPILE / "verdicts.json").read_text())["graphs"].items():
        for soc, real in by_soc.items():
            document = opened(COMPILE / "graphs" / f"{name}.ascg", soc)
            is_good = real["verdict"] == "accepted"
            is_unseen = is_good and any(found.code in AFTER_TILING for found in document.findings())
            counts["unseen" if is_unseen else is_good, document.verdict().compiles] += 1
            if any(found.code.startswith("compile-") and has_errors([found]) for found in document.findings()):
                document.change(make_compile(document).edit)
                counts["fixed", document.verdict().compiles] += 1
    assert counts[False, False] == 465 and counts[False, True] == 0
    assert counts[True, False] <= 0.005 * counts[True, True]
    assert counts["unseen", False] <= 23
    assert counts["fixed", False] <= 0.125 * counts["fixed", True]  # most are MatMuls, which need a kernel of their own


@pytest.mark.parametrize(("name", "limits"), json.loads((COMPILE / "rows" / "limits.json").read_text()).items())
def test_row_limits_are_near_those_of_the_real_tiling_function(name, limits):
    for soc, real in limits.items():
        (found,) = opened(COMPILE / "rows" / f"{name}.ascg", soc).findings()
        assert 0.95 * real < int(re.search(r"about ([\d,]+)", found.message)[1].replace(",", "")) <= real


@pytest.mark.parametrize("folder", sorted(DUMPS.iterdir()), ids=lambda folder: folder.name)
def test_only_a_failed_compile_has_errors_and_it_opens_on_the_cause(folder):
    root = read_folder(folder)
    check = DumpCheck(root)
    if not folder.name.startswith("failing"):
        readable = (stage for stage in root.stages() if "onnx_levels" not in str(stage.folder))
        codes = {found.code for stage in readable for found in check.findings(stage, check.load(stage))}
        assert codes == ({"compile-softmax-tiles"} if folder.name == "softmax_v2" else set())
        assert (check.cause(), has_errors(check.all_findings())) == (None, False)
        return
    cause = check.cause()
    nodes = [found.place.node for found in check.findings(cause, check.load(cause))]
    assert nodes == [found.place.node for found in check.all_findings()]
    assert nodes == ["graph1_hint/sin" if "fused" in folder.name else "exp"]


def test_the_first_cause_of_each_log():
    causes = [causes_in(path.read_text())[0] for path in sorted((COMPILE / "logs").iterdir())]
    assert [cause[:24] for cause in causes] == [
        "Failed to get Gather neg",
        "Split node:halves links ",
        "[StaticUbTemplateFilter]",
    ]
