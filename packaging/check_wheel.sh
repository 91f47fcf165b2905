#!/bin/sh
# Build the wheel, install it on its own, and run the main job with it from outside the checkout.
set -eu
ROOT=$(cd "$(dirname "$0")/.." && pwd)
. "$ROOT/packaging/setup.sh"

find_python
find_uv
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
"$UV" build --quiet --wheel --out-dir "$WORK" "$ROOT"
cd "$WORK"
"$UV" venv --quiet --python "$(command -v "$PYTHON")" env
"$UV" pip install --quiet --python env ./*.whl
sh "$ROOT/packaging/smoke.sh" "$WORK/env/bin/ascstudio" "$(echo "$WORK"/env/lib/*/site-packages/ascresources/examples)"
