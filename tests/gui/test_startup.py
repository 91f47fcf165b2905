import subprocess
import sys


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()


def test_pyside_hooks_imports_in_the_way_that_the_start_undoes():
    """If this fails, PySide has changed its hook: read how, before changing or deleting ours."""
    assert run(
        "import builtins\n"
        "from PySide6 import QtWidgets\n"
        "print(builtins.__import__.__name__)\n"
        "from ascstudio.startup import begin_start; begin_start()\n"
        "from PySide6.QtSvg import *\n"
        "print(builtins.__import__.__name__, QSvgRenderer.__name__)"
    ) == ["__feature_import__", "__lazy_import__", "QSvgRenderer"]


def test_a_window_with_a_graph_loads_no_slow_library():
    assert run(
        "import sys\n"
        "from ascstudio.app import Application, Studio\n"
        "from ascstudio.window.preferences import Preferences\n"
        "app = Application([]); studio = Studio(app, Preferences()); studio.start()\n"
        "for _ in range(9): app.processEvents()\n"
        "print('inspector' in studio.windows[0].tab.panels)\n"
        "print(*{'numpy', 'polars', 'pyqtgraph', 'sympy', 'networkx', 'google.protobuf'} & sys.modules.keys())"
    ) == ["True"]


def test_plots_load_in_steps_once_and_the_cost_panel_leaves_networkx_to_its_worker():
    assert run(
        "import sys, ascstudio.panels.cost.panel, ascstudio.panels.values.panel\n"
        "from ascstudio.plot_loading import load_plots\n"
        "print('networkx' in sys.modules, *('pyqtgraph' in sys.modules for _ in load_plots()), *load_plots())"
    ) == ["False", "False", "False", "False", "False", "True"]
