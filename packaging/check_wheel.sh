#!/bin/sh
# Check that a plain install works where the users are: on their platforms, on the lowest versions, and without Qt.
set -eu
ROOT=$(cd "$(dirname "$0")/.." && pwd)
. "$ROOT/packaging/setup.sh"

find_python
find_uv
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
cd "$WORK"
"$UV" build --quiet --wheel --out-dir . "$ROOT"
"$PYTHON" "$ROOT/packaging/without_qt.py" >without_qt.txt

resolves() {
    requirements=$1
    shift
    for platform; do
        "$UV" pip compile --quiet --only-binary :all: --python-version 3.11 --python-platform "$platform" \
            "$requirements" >/dev/null
        echo "$(basename "$requirements") resolves on $platform."
    done
}
resolves "$ROOT/pyproject.toml" aarch64-manylinux_2_31 x86_64-manylinux_2_28 x86_64-pc-windows-msvc \
    aarch64-apple-darwin x86_64-apple-darwin
resolves without_qt.txt aarch64-manylinux_2_17 x86_64-manylinux_2_17

# The wheel in an environment of its own, named by the first argument. The others say what goes beside it.
install_wheel() {
    name=$1
    shift
    "$UV" venv --quiet --python "$(command -v "$PYTHON")" "$name"
    "$UV" pip install --quiet --python "$name" --only-binary :all: "$@"
    "$UV" pip install --quiet --python "$name" --no-deps ./*.whl
}
EXAMPLES=$ROOT/resources/ascresources/examples

install_wheel lowest --resolution lowest-direct --requirements "$ROOT/pyproject.toml"
sh "$ROOT/packaging/smoke.sh" "$WORK/lowest/bin/ascstudio" "$EXAMPLES"
"$UV" pip install --quiet --python lowest pytest pytest-qt hypothesis
(cd "$ROOT" && "$WORK/lowest/bin/python" -m pytest -q -p no:cacheprovider tests/gui/window)

install_wheel plain --requirements without_qt.txt
sh "$ROOT/packaging/smoke.sh" "$WORK/plain/bin/ascstudio" "$EXAMPLES" --without-qt
