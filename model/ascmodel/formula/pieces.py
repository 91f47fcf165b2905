"""Ready-made groups of nodes: those that are built in, and those that the user saved as formulas."""

from pathlib import Path

from msgspec import Struct

from ascmodel.files import read_text
from ascmodel.i18n import mark, tr


class Piece(Struct, frozen=True):
    title: str
    formula: str | Path = ""
    """A function, or the file that holds one. Its first argument is the node that the piece is added after."""
    reads: bool = True
    feeds: bool = True

    @property
    def name(self) -> str:
        return self.title if isinstance(self.formula, Path) else tr(self.title)

    @property
    def text(self) -> str:
        return read_text(self.formula) if isinstance(self.formula, Path) else self.formula


_SOFTMAX = """
def softmax(x):
    wide = x.float()
    row_max = wide.amax(-1, keepdim=True)
    shifted = wide - row_max
    exp = shifted.exp()
    row_total = exp.sum(-1, keepdim=True)
    ratio = exp / row_total
    return ratio.to(x.dtype)
"""
_LAYER_NORM = """
def layer_norm(x):
    wide = x.float()
    mean = wide.mean(-1, keepdim=True)
    centred = wide - mean
    variance = centred.square().mean(-1, keepdim=True)
    scale = torch.rsqrt(variance + 1e-5)
    normed = centred * scale
    return normed.to(x.dtype)
"""
_RMS_NORM = """
def rms_norm(x):
    wide = x.float()
    mean_square = wide.square().mean(-1, keepdim=True)
    scale = torch.rsqrt(mean_square + 1e-5)
    normed = wide * scale
    return normed.to(x.dtype)
"""

PIECES = {
    "input": Piece(mark("Data + Load"), reads=False),
    "output": Piece(mark("Store + Output"), feeds=False),
    "softmax": Piece(mark("Softmax, step by step"), _SOFTMAX),
    "layer_norm": Piece(mark("Layer norm"), _LAYER_NORM),
    "rms_norm": Piece(mark("RMS norm"), _RMS_NORM),
}


def saved_pieces(folder: Path | None) -> list[Piece]:
    """A file is read when its piece is added."""
    return [Piece(file.stem, file) for file in sorted(folder.glob("*.py"))] if folder else []
