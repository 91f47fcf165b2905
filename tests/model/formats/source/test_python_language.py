"""A script gives what Python gives, or is refused. The programs are the tests' own, so they are run to compare."""

import pytest

from ascmodel.errors import InputError
from ascmodel.formats.python_reader import read


def programs(text):
    return [pytest.param(each, id=" ".join(each.split())[:60]) for each in text.strip().split("\n\n")]


def document(code):
    return read(f"from autofuse.pyautofuse import ascir\n{code}\nascir.ops.Data('x', ascir.HintGraph(str(n)))\n")


FOLLOWED = """
g = (x for x in range(3)); n = list(g), list(g)

z = zip([1, 2], [3, 4]); n = dict(z), list(z)

a = [1, 2]; k = 1; g = (x * k for x in a); a.append(3); k = 5; a = []; n = sum(g)

g = map(str, range(5)); n = "1" in g, next(g), any(g), list(g), next(g, 7)

it = iter(range(5)); n = list(zip(it, it))

n = [1, 1, 1]
for i, x in enumerate(n):
    n[(i + 1) % 3] += x

g = (x for x in range(4))
for x in g:
    break
n = [*g]

n = []
for x in (len(n) for _ in range(3)):
    n.append(x)

d = {1: 2}; v = d.values(); d[3] = 4; n = list(v), len(v), 4 in v, sorted(d.items()), max(d.keys())

n = list({3, 1, 2}), {1, 2} == {2, 1}, {1, 3} < {2, 3, 4}, (1,) == {1}, {2}

y = 0; n = [y := i for i in range(3)], y

a = [0, 0]; at = [0, 1]; a[at.pop()] += 5; n = a, at

a = [1, 2]
assert a.pop() == 2
n = a

n = isinstance(True, int), isinstance(zip(), list), +True

class A:
    k = 1
    def f(self): return "a"
    @classmethod
    def own(cls): return cls.k
class B(A): pass
class C(A):
    def f(self): return "c"
class D(B, C): pass
A.k = 2; C.k = 3
n = D().f(), B.k, D.own(), isinstance(D(), A), isinstance(A(), B), A() == A()

from dataclasses import dataclass
@dataclass
class A:
    a: int
@dataclass
class B(A):
    b: int = 2
    def __post_init__(self): self.a *= 10
n = B(1).a, B(1, 5).b

n = []
class A:
    def __enter__(self): return 4
    def __exit__(self, *error): n.append(5)
with A() as x:
    n.append(x)

def times(k): return lambda f: lambda: f() * k
@times(3)
def f(): return 2
n = f()

n = range(2) == [0, 1], range(2) == range(0, 2), isinstance(range(2), list), isinstance(1.0, (int, (float,)))

x = 5
class A:
    x = 1
    y = [x for _ in range(x)]
n = A.y

x = 1
def f():
    x = 2
    def g():
        global x
        x += 5
    g()
f(); n = x

class A:
    __k = 1
    def k(self): return self.__k
class B(A):
    __k = 2
n = B().k(), hasattr([], "size"), getattr(A(), "other", 3)

import os
d = {"k": 1}
if os.sep: print(d.get("k"))
n = d["k"]

class A: k = 1
a = A(); a.k = 2; del a.k; n = a.k

try:
    n = 1
except ValueError:
    n = 2

import os
class A:
    def __str__(self): return "a"
print(f"{A()}", "%s" % A(), str(A()), list(x for x in "ab" if os.sep)); n = 1
"""

REFUSED = """
class A:
    def __len__(self): return 0
n = 1 if A() else 2

class A:
    def __eq__(self, other): return True
n = 1 == A()

class A:
    def __str__(self): return "a"
n = f"{A()}"

from dataclasses import dataclass
@dataclass
class A:
    a: int
n = A(1) in [A(1)]

class A:
    def __setattr__(self, name, value): pass
a = A(); a.k = 1; n = hasattr(a, "k")

class A:
    @property
    def k(self): return 1
    @k.setter
    def k(self, value): pass
a = A(); a.k = 2; n = a.k

from enum import Enum
class A(Enum):
    K = 1
n = A.K == 1

a = [1]
if os.sep: a.append(2)
n = len(a)

a = [1]; a.insert(0, os.sep); n = a[0]

d = {}; d.update(os.environ); n = d.get("PATH", 1)

d = {}
if os.sep: d["k"] = 1
n = "k" in d

n = len([1, *os.sep])

def f(a, b=8): return b
n = f(*os.pardir)

a = [1]; add = a.append
if os.sep: add(2)
n = len(a)

n = hasattr([], "sort")

first, *rest = os.environ; n = len(rest)

n = {os.sep: 1}.get("/", 2)

n = len(list(x for x in "ab" if os.sep))

g = iter([1, 2])
if os.sep: next(g)
n = next(g)

try:
    import absent
    n = 1
except ImportError:
    n = 2
"""


@pytest.mark.parametrize("code", programs(FOLLOWED))
def test_the_value_is_that_of_python(code):
    names = {}
    exec(code, names)
    assert document(code).graphs[0].name == str(names["n"])


@pytest.mark.parametrize("code", programs(REFUSED))
def test_what_is_not_followed_is_refused_with_its_line(code):
    with pytest.raises(InputError, match="only running the script") as caught:
        document(f"import os\n{code}")
    assert caught.value.line


def test_a_skipped_decorator_is_reported():
    read = document("from functools import cache\n@cache\ndef f(): return 1\nn = f()")
    assert any("@functools.cache" in notice.message for notice in read.notices)


def test_a_dict_that_grows_in_its_own_loop_fails_as_in_python():
    with pytest.raises(InputError, match="changed size"):
        document("d = {1: 2}\nfor k in d:\n    d[k + 1] = 0")


def test_a_long_chain_of_iterators_is_refused():
    with pytest.raises(InputError):
        document("g = [1]\nfor _ in range(50_000):\n    g = zip(g)\nn = len(list(g))")
