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

install_system_packages() {
    command -v apt-get >/dev/null || return 0
    wanted=$QT_LIBRARIES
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

# Arguments go to `uv sync`. Once it has succeeded it is skipped, so later starts are quick and work offline.
set_up() {
    stamp=$ROOT/.venv/set-up-$({ echo "$ROOT $*"; cat "$ROOT/pyproject.toml"; } | cksum | cut -d ' ' -f 1)
    [ -e "$stamp" ] && return
    find_python
    install_system_packages
    find_uv
    UV_PROJECT_ENVIRONMENT=$ROOT/.venv "$UV" sync --project "$ROOT" --python "$(command -v "$PYTHON")" --inexact "$@"
    "$ROOT/.venv/bin/python" -m compileall -q "$ROOT/model" "$ROOT/gui"
    touch "$stamp"
}
