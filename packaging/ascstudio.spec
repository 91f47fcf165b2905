# PyInstaller recipe for the self-contained app. Run it through build_app.sh, or: pyinstaller packaging/ascstudio.spec
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent
ICON = ROOT / "resources" / "ascresources" / "icons" / "ascstudio.svg"


def native_icon():
    """Windows and macOS take the icon from the executable, and neither reads SVG."""
    from PySide6.QtGui import QImageReader
    from PySide6.QtCore import QSize

    path = Path(workpath) / {"win32": "ascstudio.ico", "darwin": "ascstudio.icns"}[sys.platform]
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(256, 256))
    reader.read().save(str(path))
    return str(path)


analysis = Analysis(
    [str(ROOT / "gui" / "ascstudio" / "__main__.py")],
    pathex=[str(ROOT / folder) for folder in ("model", "gui", "resources")],
    hiddenimports=["ascresources"],
    datas=[*collect_data_files("ascresources", include_py_files=True), *copy_metadata("ascstudio")],
    excludes=["tkinter", "pytest", "hypothesis", "mypy", "setuptools", "PySide6.QtQml", "PySide6.QtQuick"],
)
icon = native_icon() if sys.platform in ("win32", "darwin") else None
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="ascstudio", icon=icon)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="ascstudio")

if sys.platform == "darwin":
    kinds = [{"CFBundleTypeName": "Asc Studio document", "CFBundleTypeExtensions": ["ascg"], "CFBundleTypeRole": "Editor"}]
    BUNDLE(folder, name="Asc Studio.app", icon=icon, info_plist={"CFBundleDocumentTypes": kinds})
elif sys.platform == "linux":
    for extra in (ICON, *(HERE / "linux").iterdir()):
        shutil.copy(extra, Path(DISTPATH) / "ascstudio")
