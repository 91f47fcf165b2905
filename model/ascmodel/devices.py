"""What a kernel is compiled for: the devices of each SoC, and the releases of the toolchain."""

from typing import NamedTuple

from ascmodel.errors import InputError
from ascmodel.i18n import tr

ARCHITECTURES = {"v1": "2201", "v2": "3510"}
"""The toolchain's number for each SoC."""

KEPT_BACK = 256
"""The tiling function works with this much less UB than the device has."""
LEAST_TEMPORARY = 8192
GATHER_CACHE = 32 * 1024

_UB_BYTES = {"v1": 196_608, "v2": 253_952}
_MODELS = (
    ("v1", 48, "910B1 910B2 910B2C 910_9381 910_9382 910_9391 910_9392"),
    ("v1", 40, "910B3 910B4 910B4-1 910_9362 910_9363 910_9372"),
    ("v2", 56, "950PR_957x 950DT_957x"),
    ("v2", 64, "950PR_958x 950DT_958x"),
    ("v2", 72, "950PR_959x 950DT_959x 950DT_95Ax"),
)


class Device(NamedTuple):
    name: str
    """Such as `910B3`. A final `x` stands for any ending."""
    soc: str
    cores: int
    """Vector cores."""
    ub_bytes: int

    @property
    def title(self) -> str:
        return f"Ascend {self.name}"

    @property
    def platform(self) -> tuple[str, int, int]:
        """The arguments of the toolchain's `set_platform`."""
        return ARCHITECTURES[self.soc], self.cores, self.ub_bytes


DEVICES = {name: Device(name, soc, cores, _UB_BYTES[soc]) for soc, cores, names in _MODELS for name in names.split()}


class Release(NamedTuple):
    name: str
    missing_ops: frozenset[str] = frozenset()
    """The ops of the catalogue that it lacks."""
    has_bool: bool = True


_AFTER_9_1 = (
    "BesselJ0 BesselJ1 BesselY0 BesselY1 Frexp Igamma Igammac IndirectLoad IsInf MaskedFill Ndtr Ndtri "
    "ScaledModifiedBesselK0 ScaledModifiedBesselK1 ShiftedChebyshevPolynomialT ShiftedChebyshevPolynomialU "
    "ShiftedChebyshevPolynomialV ShiftedChebyshevPolynomialW SignBit Softmax SphericalBesselJ0 Unsupported Zeta"
)
RELEASES = {
    release.name: release
    for release in (
        Release("master"),
        Release("9.2.0-beta.1", frozenset({"IndirectLoad"})),
        Release("9.1.0", frozenset(_AFTER_9_1.split()), has_bool=False),
    )
}
"""`master` is commit 8d0b4fb, which the catalogue and the compile rules describe."""


def device_of(soc: str | None, name: str | None = None) -> Device:
    """The named device if it is of this SoC, else the SoC's first. With no SoC, v1 is taken: it has the smaller UB."""
    named = DEVICES.get(name or "")
    if named and soc in (None, named.soc):
        return named
    return next(device for device in DEVICES.values() if device.soc == (soc or "v1"))


def release_of(name: str | None) -> Release:
    return RELEASES.get(name or "", RELEASES["master"])


def find_device(text: str) -> Device:
    """Read a name as `npu-smi` or the runtime prints it, such as `Ascend910B3` or `950PR_9579`."""
    typed = text.strip().lower().removeprefix("ascend").strip()
    for name, device in DEVICES.items():
        if typed == name.lower() or (name.endswith("x") and typed.startswith(name[:-1].lower())):
            return device
    raise InputError(tr("{name} is not a known device. Use one of: {names}.", name=text, names=", ".join(DEVICES)))
