"""The format of our own documents. It is written whole, and not a graph at a time as the exports are."""

from ascmodel.formats import ascg
from ascmodel.formats.format import Format
from ascmodel.i18n import mark

DOCUMENT = Format(
    title=mark("Asc Studio document"),
    recognise=lambda content: ascg.is_ascg(content.text),
    read=lambda content, _: ascg.read(content.text),
    suffix=".ascg",
    holds_fused=True,
    holds_soc=True,
)
