# Sourced by the other scripts, with ROOT set to the checkout. Defines set_up, which fills $ROOT/.venv.

QT_LIBRARIES="libegl1 libgl1 libx11-6 libx11-xcb1 libxkbcommon0 libxkbcommon-x11-0 libdbus-1-3 libfontconfig1
    libfreetype6 libglib2.0-0 libzstd1 zlib1g libxcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1
    libxcb-randr0 libxcb-render0 libxcb-render-util0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-util1
    libxcb-xfixes0 libxcb-xkb1 fonts-dejavu-core fonts-wqy-microhei"

fail() {
    echo "Asc Studio: $*" >&2
    exit 2
}

find_python() {
    for PYTHON in python3 python python3.14 python3.13 python3.12 python3.11; do
        "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    fail "Python 3.11 or newer is needed, and none is on the PATH."
}

# Qt's oldest wheels for Linux need glibc 2.31 on aarch64 and 2.28 on x86-64.
qt_runs_here() {
    "$PYTHON" -c 'import platform, sys
name, version = platform.libc_ver()
oldest = [2, 31] if platform.machine() == "aarch64" else [2, 28]
sys.exit(name == "glibc" and [int(part) for part in version.split(".")] < oldest)'
}

install_system_packages() {
    command -v apt-get >/dev/null || return 0
    wanted=
    if qt_runs_here; then wanted=$QT_LIBRARIES; fi
    command -v uv >/dev/null || "$PYTHON" -c 'import ensurepip' 2>/dev/null || wanted="$wanted python3-venv"
    missing=
    for package in $wanted; do
        # Newer releases add t64 to some names.
        dpkg-query -W -f '${Status}\n' "$package" "${package}t64" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    sudo=
    if [ "$(id -u)" != 0 ]; then
        sudo=sudo
        printf 'These system packages are missing:%s\nInstall them with sudo apt-get? [y/N] ' "$missing" >&2
        read -r answer || answer=
        case $answer in
            [Yy]*) ;;
            *) echo "Going on without them. The window may not open." >&2; return 0 ;;
        esac
    fi
    $sudo apt-get update -qq >&2
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
}

find_uv() {
    UV=$(command -v uv) && return
    UV=$ROOT/.tools/bin/uv
    [ -x "$UV" ] && return
    "$PYTHON" -m venv "$ROOT/.tools" || fail "Python's venv module is needed. On Debian it is in python3-venv."
    "$ROOT/.tools/bin/python" -m pip install --quiet uv >&2
}

# `uv sync` would pick the newest versions, whether or not they have wheels for this system.
install() {
    "$UV" pip install --python "$ROOT/.venv" --compile-bytecode --only-binary :all: "$@"
}

# The argument, if any, is a dependency group to add. After one success it is skipped, so later starts work offline.
set_up() {
    stamp=$ROOT/.venv/set-up-$({ echo "$ROOT $*"; cat "$ROOT/pyproject.toml"; } | cksum | cut -d ' ' -f 1)
    [ -e "$stamp" ] && return
    find_python
    install_system_packages
    find_uv
    [ -x "$ROOT/.venv/bin/python" ] || "$UV" venv --quiet --allow-existing --python "$(command -v "$PYTHON")" "$ROOT/.venv"
    if qt_runs_here; then
        install --editable "$ROOT" ${1:+--group "$ROOT/pyproject.toml:$1"}
    else
        echo "This system is too old for Qt. Setting up the command line, without the window and render." >&2
        "$PYTHON" "$ROOT/packaging/without_qt.py" | install --requirements -
        install --no-deps --editable "$ROOT"
    fi
    "$ROOT/.venv/bin/python" -m compileall -q "$ROOT/model" "$ROOT/gui"
    touch "$stamp"
}
