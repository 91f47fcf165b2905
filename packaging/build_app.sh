#!/bin/sh
# Build the self-contained app into dist/ascstudio, and try it.
set -eu
ROOT=$(cd "$(dirname "$0")/.." && pwd)
. "$ROOT/packaging/setup.sh"

set_up app
cd "$ROOT"
.venv/bin/pyinstaller --noconfirm --log-level WARN packaging/ascstudio.spec
sh packaging/smoke.sh "$ROOT/dist/ascstudio/ascstudio" "$ROOT/resources/ascresources/examples"
