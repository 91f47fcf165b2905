import pytest

from ascmodel.profile.capture import read_capture
from tests.model.profile import synthetic


@pytest.fixture
def capture_of(tmp_path):
    """Read CSV rows under the usual header, or a synthetic model."""
    made = []

    def read(source, seed=0, header=synthetic.HEADER):
        rows = synthetic.rows_of(source, seed)[0] if isinstance(source, synthetic.Model) else source
        made.append(path := tmp_path / f"capture{len(made)}.csv")
        path.write_text("\n".join([header, *rows, ""]), encoding="utf-8")
        return read_capture(path)

    return read
