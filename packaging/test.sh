#!/bin/sh
# Set up what is missing, then run the tests. Arguments go to pytest.
set -eu
ROOT=$(cd "$(dirname "$0")/.." && pwd)
. "$ROOT/packaging/setup.sh"

set_up dev
cd "$ROOT"
exec .venv/bin/python -m pytest -q -n auto --maxprocesses 4 "$@"
