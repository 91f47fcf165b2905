"""A value is either what bash gives atc, or unknown."""

import shutil
import subprocess

import pytest

from ascmodel.options.importing import import_text
from ascmodel.options.lint import lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.scripts.atc_calls import read_atc_calls
from ascmodel.options.scripts.script import rewrite
from ascmodel.options.settings import LEVEL, Settings, UserScript

FOLLOWED = r"""
A=x; export A=y B=$A; atc --oo_level=$B
A=x B=$A; atc --oo_level=$B
A=x; A=y atc --oo_level=$A
A=x; A=y true; atc --oo_level=$A
A=x; f() { atc --oo_level=$A; }; A=y f
A=x; A=y & wait; atc --oo_level=$A
A=x; (A=y); B=$(A=z); atc --oo_level=$A
A=x; A=y | atc --oo_level=$A
A=x; if A=y; false; then :; else atc --oo_level=$A; fi
A=x; if false; then :; elif A=y; false; then :; else atc --oo_level=$A; fi
A=x; true && A=y && atc --oo_level=$A
A=x; f() { A=y; }; f; atc --oo_level=$A
A=x; f() { local A=y IFS=,; }; f; atc --oo_level=$A
A=x; IFS=, read B <<< y; atc --oo_level=$A
A=x; old=$IFS; IFS=,; IFS=$old; atc --oo_level=$A
IFS=$'\n\t'; A="x y"; atc --oo_level=$A
readonly A=x; atc --oo_level=$A
A=x; unset -f A; atc --oo_level=$A
A=x; source ./set_env.sh; atc --oo_level=$A
A=x; bash -c 'A=y'; atc --oo_level=$A
export A=x; bash -c 'atc --oo_level=$A'
A=(x y); atc --oo_level="${A[*]}"
A=(); A+=(x); atc --oo_level=$A
f() { atc --oo_level=x "$@"; }; f --oo_level="a b"
f() { atc --oo_level=x "$@"; }; f
f() { atc --oo_level=$1; }; f p; f q
f() { atc --oo_level=$2$3; }; f "$1" q
f() { local m=$1; shift; atc --oo_level=$m$1; }; f p q
f() { atc --oo_level=$10; }; f p
f() { g z; atc --oo_level=$1; }; g() { shift; }; f p
f() { atc $*; }; f "" --oo_level=x
set -eo pipefail; set -- p q; atc --oo_level=$2
atc --oo_level="{a,b}*"
a=1; b=2; atc --oo_level=$a/$b-$a.x
a=1; c=0; c=$a-$a/$a; atc --oo_level=$c
a=1; atc --oo_level="$a $a$ \$a"'$a'\\$a
a=1; atc --oo_level=${a}/${a}-$a/${a}_$a.x
export AUTOFUSE_FLAGS=x; unset AUTOFUSE_FLAGS; atc --log=1
AUTOFUSE_FLAGS=x; export AUTOFUSE_FLAGS; atc --log=1
set -a; AUTOFUSE_FLAGS=x; atc --log=1
export "AUTOFUSE_FLAGS=x"; atc --log=1
(export AUTOFUSE_FLAGS=x); atc --log=1
env AUTOFUSE_FLAGS=x atc --log=1
env AUTOFUSE_FLAGS=x bash -c "atc --log=1"
f() { atc --log=1; }; AUTOFUSE_FLAGS=x f; AUTOFUSE_FLAGS=y f; f
""".strip().splitlines()

CHANGES = r"""
((A++))
(( B = 1, A += 2 ))
((--A))
echo $((A++))
B=$((A=5))
B[A++]=1
: > $((A=5))
let A++
let "A = 5"
n=A; (($n=5))
for ((A=3; A<5; A++)); do :; done
for ((; A<5; A++)); do :; done
printf -v A 5
n=$(echo A); printf -v "$n" 5
read -r A <<< 5
command read A <<< 5
n=$(echo A); read $n <<< 5
declare -i A; A=2+3
declare -u A=x
declare -n R=A; R=5
declare "A=5"
n=A; export $n=5
export $(echo A=5)
eval "$(echo A=5)"
n=$(echo A); eval "$n=5"
source ./other.sh
A=; : ${A:=5}
A=; echo "${A:=5}"
time A=5
mapfile -t A <<< 5
exec {A}> log
coproc A { :; }
[[ A++ -eq 1 ]]
B="A=5"; ((B))
B=abc; : ${B:A++}
: "${B:-$((A=5))}"
A=a:~
A=5 export A
f() { local A=2; declare -g A=5; }; f
f() { A=5; }; unset -f f; f
false && f() { A=5; }; f
A=(1 2); A=([1]=1 [0]=5)
IFS=1
IFS=$(echo 1)
A=~
f() { A=5; return; A=1; }; f
f() { A=5; }; $(echo f)
if true; then f() { A=5; }; else f() { A=1; }; fi; f
for i in 1; do A=5; break; A=1; done
trap 'A=5' USR1; kill -USR1 $$
""".strip().splitlines()

UNKNOWN = (
    [f"A=1; {change}; atc --oo_level=$A" for change in CHANGES]
    + r"""
A=1; for i in 1 2; do atc --oo_level=$A; ((A++)); done
A=1; f() { A=2; }; for i in 1 2; do atc --oo_level=$A; f; done
A=1; false && A=2 || atc --oo_level=$A
A=1; case a in a) A=2 ;& b) atc --oo_level=$A ;; esac
A=1; f() { local A; atc --oo_level=$A; }; f
A=1; bash -c 'atc --oo_level=$A'
f() { atc --oo_level=$2; }; f $1 q
f() { while [ $1 ]; do atc --oo_level=$1; shift; done; }; f p q
atc --oo_level=O{1,3}
atc --oo_level=O{1..3}
atc --oo_level *.sh
atc --oo_level=$"a"
AUTOFUSE_FLAGS=x; atc --log=1
export AUTOFUSE_FLAGS=x; true && unset AUTOFUSE_FLAGS; atc --log=1
for i in 1 2; do atc --log=1; export AUTOFUSE_FLAGS=x; done
""".strip().splitlines()
)

STAND_IN = """#!/bin/sh
for each; do case $each in --oo_level=*) level=${each#*=};; esac; done
printf "%s\\n" "$level|$AUTOFUSE_FLAGS"
"""


def from_bash(script, folder):
    (folder / "atc").write_text(STAND_IN)
    (folder / "atc").chmod(0o700)
    (folder / "set_env.sh").write_text("")
    run = subprocess.run(["bash", "-c", f"PATH=.:$PATH\n{script}"], cwd=folder, capture_output=True, text=True)
    return run.stdout.splitlines()


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("script", FOLLOWED)
def test_the_values_are_those_of_bash(script, tmp_path):
    calls = read_atc_calls(script)
    assert not any(call.unknown or call.extras for call in calls)
    read = [f"{call.values.get(LEVEL, '')}|{call.values.get('AUTOFUSE_FLAGS', '')}" for call in calls]
    assert read == from_bash(script, tmp_path)


@pytest.mark.parametrize("script", UNKNOWN)
def test_what_is_not_followed_is_unknown(script):
    (call,) = read_atc_calls(script)
    assert call.unknown
    assert not call.values


def test_a_missing_export_is_named():
    settings = import_text(Settings(), "AUTOFUSE_FLAGS=--enable_autofuse=true\natc --log=info\n").settings
    (finding,) = lint(Resolution(settings))
    assert "without “export”" in finding.message
    assert finding.place.line == 1


def test_a_flag_that_a_function_is_given_is_changed_where_it_stands():
    script = 'build() { atc --log=info "$@"; }\nbuild --oo_level=O1\n'
    assert rewrite(UserScript(script, "shell"), {LEVEL: "O3"}).text == script.replace("O1", "O3")
