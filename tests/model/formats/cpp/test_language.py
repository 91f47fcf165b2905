"""The expected texts are what the same code gives when it is compiled."""

import pytest

from ascmodel import InputError, loads

GENERIC = 'template <typename T> string Kind() { return "any"; }\ntemplate <> string Kind<int>() { return "int"; }\n'


def name_after(code):
    return loads(f"{GENERIC}TEST(A, B) {{ std::string n; {code}\nAscGraph graph(n); }}").graphs[0].name


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("n = to_string(32 / sizeof(float) + sizeof(int64_t));", "16"),
        ('const char *a[] = {"p", "q"}; for (size_t i = 0; i < sizeof(a) / sizeof(a[0]); ++i) n += a[i];', "pq"),
        ("n += 'a' + 1; n.push_back('0' + 5); n += string(2, 'x' + 1); n.pop_back();", "b5y"),
        ("string s = \"ab\"; n = s.substr(s.rfind('/') + 1) + s.substr(s.find('/') + 1);", "abab"),
        ("n = to_string(0UL - 1 > 5);", "1"),
        ("auto i = 3; i = i / 2.0; auto d = 1.0; d = 3; n = to_string(i) + to_string(d / 2);", "11.500000"),
        ("n = to_string((true ? 1 : 2.0) / 2);", "0.500000"),
        ("vector<int> v{1}, w{2}; v.swap(w); n = to_string(w[0]);", "1"),
        ("vector<int> v{1, 2}; auto w = std::move(v); n = to_string(v.size()) + to_string(w.size());", "02"),
        ("int a[2] = {1, 2}; auto f = [](int *p, int q[]) { p[0] = q[1] = 7; }; f(a, a); n = to_string(a[0]);", "7"),
        ('struct R { string &s; void Add() { s += "z"; } }; R r{n}; R twin = r; twin.Add();', "z"),
        ('struct R { string &s; R(string &t) : s(t) {} void Add() { s += "z"; } }; R r(n); r.Add();', "z"),
        ("struct F { int k = 0; int operator()() { return k++; } }; F f; f(); n = to_string(f());", "1"),
        ("int k = 1; auto c = [k]() mutable { return ++k; }; auto d = c; c(); n = to_string(d());", "2"),
        ('stringstream out; out << "a"; out.str(""); out << "b"; out.clear(); n = out.str();', "b"),
        (
            "vector<int> v{1, 5, 1}; n = to_string(*max_element(v.begin(), v.end()) + count(v.begin(), v.end(), 1));",
            "7",
        ),
        ("n = Kind<int>() + Kind<float>();", "intany"),
    ],
)
def test_followed(code, expected):
    assert name_after(code) == expected


@pytest.mark.parametrize(
    "code",
    [
        'map<int, string, greater<int>> m{{1, "a"}, {2, "b"}}; for (auto &[k, v] : m) n += v;',
        'struct G { string &s; ~G() { s += "d"; } }; { G g{n}; }',
        'struct A { string F() { return "a"; } string G() { return F(); } };'
        'struct B : A { string F() { return "b"; } }; B b; n = b.G();',
        'struct A { virtual string F() { return "a"; } };'
        'struct B : A { string F() override { return "b"; } }; B b; A a = b; n = a.F();',
        'struct P { bool operator==(const P &) const { return true; } }; P a, b; n = a == b ? "y" : "n";',
    ],
)
def test_what_is_not_followed_gives_no_graph(code):
    with pytest.raises(InputError, match=r"depends on|cannot be evaluated"):
        name_after(code)


def test_a_failed_test_is_named_and_not_the_helper_that_it_never_reached():
    with pytest.raises(InputError, match="no element 3"):
        loads("AscGraph Make(int n) { return AscGraph(to_string(n)); }\nTEST(A, B) { vector<int> v; Make(v[3]); }")


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("void *p; p = &p; Use(p);", "nested too deeply"),
        ("struct S { vector<int> v; }; S s; s.v.resize(60000); for (;;) { S twin = s; }", "never ends"),
        ("vector<int> v(60000); for (;;) { auto f = [v] {}; }", "never ends"),
    ],
)
def test_endless_work_is_stopped(code, reason):
    with pytest.raises(InputError, match=reason):
        name_after(code)
