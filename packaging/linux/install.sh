#!/bin/sh
# Add the app in this folder to the current user's menu, and let it open .ascg files.
set -eu
APP=$(cd "$(dirname "$0")" && pwd)
DATA=${XDG_DATA_HOME:-$HOME/.local/share}

install -D -m 644 "$APP/ascstudio.svg" "$DATA/icons/hicolor/scalable/apps/ascstudio.svg"
install -D -m 644 "$APP/ascstudio-mime.xml" "$DATA/mime/packages/ascstudio.xml"
mkdir -p "$DATA/applications"
quoted=$(printf '%s' "$APP/ascstudio" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{ grep -v '^Exec=' "$APP/ascstudio.desktop"; printf 'Exec="%s" open --keep-open %%F\n' "$quoted"; } >"$DATA/applications/ascstudio.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$DATA/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$DATA/applications"; fi
echo "Asc Studio is in the menu. Run this again if you move $APP."
