#!/bin/sh
# Set up what is missing, then run ascstudio with the given arguments.
set -eu
ROOT=$(cd "$(dirname "$0")/.." && pwd)
. "$ROOT/packaging/setup.sh"

set_up
exec "$ROOT/.venv/bin/ascstudio" "$@"
