"""The one palette and style sheet of the application."""

from importlib.resources import files
from pathlib import Path
from string import Template

from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from ascmodel.i18n import mark
from ascstudio.theme import DARK, LIGHT, Theme

LOOKS = {"system": mark("Follow the system"), "light": mark("Light"), "dark": mark("Dark")}
ICONS = Path(str(files("ascresources"))) / "icons"
CHINESE_FONT = "Noto Sans CJK SC"

_Role = QPalette.ColorRole


def apply_look(app: QApplication, look: str) -> None:
    """`look` is `light`, `dark` or `system`."""
    scheme = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(look, Qt.ColorScheme.Unknown)
    app.styleHints().setColorScheme(scheme)
    is_dark = look == "dark" or (look != "light" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    colours = DARK if is_dark else LIGHT
    sheet = Template(files("ascresources").joinpath("look.qss").read_text("utf-8"))
    if not app.styleSheet():
        _prefer_chinese_glyphs(app)
    app.setPalette(_palette(colours))
    app.setStyleSheet(sheet.substitute(asdict(colours), icons=ICONS.as_posix()))


def _prefer_chinese_glyphs(app: QApplication) -> None:
    """Outside a Chinese locale, Linux falls back to this font's Japanese sibling, whose characters look wrong."""
    if QFontDatabase.hasFamily(CHINESE_FONT):
        font = app.font()
        font.setFamilies([QFontInfo(font).family(), CHINESE_FONT])
        app.setFont(font)


def _palette(colours: Theme) -> QPalette:
    palette = QPalette(QColor(colours.button), QColor(colours.window))
    texts = (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.HighlightedText)
    for roles, colour in (
        (texts, colours.text),
        ((_Role.Base, _Role.ToolTipBase), colours.base),
        ((_Role.AlternateBase,), colours.window),
        ((_Role.Highlight,), colours.selection),
        ((_Role.Accent, _Role.Link, _Role.LinkVisited), colours.accent),
        ((_Role.PlaceholderText,), colours.muted),
        ((_Role.Mid,), colours.border),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.faint))
    return palette
