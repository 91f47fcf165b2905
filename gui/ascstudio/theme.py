"""Light and dark colours, and the style sheet. Widgets ask at paint time, so a new theme needs only a repaint."""

from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QFontInfo, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from ascmodel.findings import Severity
from ascmodel.i18n import mark

THEMES = {"system": mark("Follow the system"), "light": mark("Light"), "dark": mark("Dark")}
ICONS = Path(str(files("ascresources"))) / "icons"
CHINESE_FONT = "Noto Sans CJK SC"

_Role = QPalette.ColorRole


class Theme(Struct, frozen=True):
    name: str
    window: str
    base: str
    button: str
    hover: str
    selection: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    good: str
    warning: str
    error: str
    series: tuple[str, ...]

    def severity(self, severity: Severity) -> QColor:
        return QColor({Severity.ERROR: self.error, Severity.WARNING: self.warning}.get(severity, self.accent))

    def code_tones(self) -> dict[str, QColor]:
        """By the kind of a token."""
        kinds = ("call", "number", "text", "keyword")
        return {"comment": QColor(self.muted)} | {kind: self.nth(index) for index, kind in enumerate(kinds)}

    def nth(self, index: int) -> QColor:
        """A colour that tells the index-th thing of a kind from its neighbours."""
        return QColor(self.series[index % len(self.series)])


LIGHT = Theme(
    name="light",
    window="#f3f4f6",
    base="#ffffff",
    button="#ffffff",
    hover="#e6e9ee",
    selection="#d9e5fd",
    border="#d3d7de",
    text="#1d2330",
    muted="#667085",
    faint="#9aa3b2",
    accent="#2563eb",
    good="#15803d",
    warning="#b45309",
    error="#d92d20",
    series=("#2563eb", "#c2570c", "#0f8a6c", "#9333ea", "#c0266d", "#0e7f9e", "#6b7d0b", "#7c5c3b"),
)
DARK = Theme(
    name="dark",
    window="#22252c",
    base="#191b21",
    button="#2c3039",
    hover="#343945",
    selection="#2b3d63",
    border="#3a3f4b",
    text="#e4e7ec",
    muted="#98a2b3",
    faint="#667085",
    accent="#6ea0ff",
    good="#4ade80",
    warning="#fbbf24",
    error="#ff7b72",
    series=("#6ea0ff", "#ffa657", "#4fd1a5", "#c79bff", "#ff8fbe", "#56c8e8", "#c3d64e", "#cfa87e"),
)

SEVERITY_SIGNS = {Severity.ERROR: "✖", Severity.WARNING: "▲", Severity.INFO: "●"}


def theme() -> Theme:
    return DARK if QGuiApplication.palette().color(QPalette.ColorRole.Window).lightness() < 128 else LIGHT


@lru_cache(maxsize=512)
def mix(base: str, tint: str, share: float) -> QColor:
    a, b = QColor(base), QColor(tint)
    pairs = (a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue())
    return QColor(*(round(x + (y - x) * share) for x, y in pairs))


def faded(colour: QColor | str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


def apply_theme(app: QApplication, choice: str) -> None:
    """`choice` is `light`, `dark` or `system`."""
    scheme = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(choice, Qt.ColorScheme.Unknown)
    app.styleHints().setColorScheme(scheme)
    is_dark = choice == "dark" or (choice != "light" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    colours = DARK if is_dark else LIGHT
    sheet = Template(files("ascresources").joinpath("theme.qss").read_text("utf-8"))
    if not app.styleSheet():
        _prefer_chinese_glyphs(app)
    app.setStyleSheet("")  # Qt takes three times as long to replace a sheet as to set one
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
