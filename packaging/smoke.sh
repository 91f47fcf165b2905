#!/bin/sh
# Do each job once with an installed copy, in an empty folder: smoke.sh PROGRAM EXAMPLES [--without-qt]
set -eu
PROGRAM=$1 EXAMPLES=$2
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
cd "$WORK"

for suffix in pbtxt pb py cpp; do
    "$PROGRAM" convert "$EXAMPLES/softmax.ascg" "softmax.$suffix" --set 's0=8' --set 'z1=ceil(n/8)'
done
"$PROGRAM" formula softmax.pb >formula.py
"$PROGRAM" check softmax.pbtxt softmax.pb softmax.py softmax.cpp formula.py
"$PROGRAM" diff softmax.pb softmax.py
if [ $# -gt 2 ]; then
    "$PROGRAM" render softmax.pbtxt softmax.png 2>&1 | grep -q 'Qt is not installed'
    "$PROGRAM" softmax.pbtxt 2>&1 | grep -q 'Qt is not installed'
else
    "$PROGRAM" render softmax.pbtxt softmax.png
    test -s softmax.png
fi
"$PROGRAM" run softmax.py --size n=100 --out golden.npz >/dev/null
"$PROGRAM" rule "$EXAMPLES/rule_pool.json" >/dev/null
"$PROGRAM" options "$EXAMPLES/options-atc.sh" --level O1 --fix >/dev/null
"$PROGRAM" profile report "$EXAMPLES/profile-synthetic.csv" --out report.html >/dev/null
test -s golden.npz
test -s report.html
echo "$PROGRAM works."
