import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = os.environ.get("ASCSTUDIO_TEST_PLATFORM", "offscreen")
# A window that a test starts must leave the real settings and recovery copies alone.
_home = tempfile.TemporaryDirectory()
os.environ["ASCSTUDIO_HOME"] = _home.name

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp_cls():
    from ascstudio.app import Application

    return Application


def pytest_configure(config):
    """A warning that our own code causes is an error, and so is an exception that nothing catches."""
    for rule in (
        "error:::asc(model|studio|resources)",
        "error::pytest.PytestUnhandledThreadExceptionWarning",
        "error::pytest.PytestUnraisableExceptionWarning",
    ):
        config.addinivalue_line("filterwarnings", rule)
