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
        ("vector<bool> v{false}; auto b = v[0]; b = true; n = to_string(v[0]);", "1"),
        ("list<int> l{1}; l.push_back(2); for (int x : l) n += to_string(x);", "12"),
        ("vector<int> v{2, 1}; int*p=v.data(); p[0]=7; n=to_string(v[0]);", "7"),
        ("n=to_string(~0u) + to_string(~5);", "4294967295-6"),
        ("stringstream s; uint8_t u=65; s<<u; n=s.str();", "A"),
        ('vector<string> v{3, "a"}; n=to_string(v.size());', "3"),
        ("vector<double> v{1.5, 1.5}; n=to_string(accumulate(v.begin(), v.end(), 0));", "2"),
        (
            "uint32_t a=1; n=to_string(-a) + to_string(a-2U) + to_string(-1u) + to_string(0xFFFFFFFF+1u);",
            "4294967295429496729542949672950",
        ),
        ("for(uint32_t i=2; i<3; --i) n+=to_string(i);", "210"),
        ("double d=2; n=to_string((true?1:d)/2);", "0.500000"),
        ("size_t d=2; n=to_string(true?-1:d);", "18446744073709551615"),
        ("double d=2; n=to_string((true?1:sqrt(d))/2);", "0.500000"),
        ("n=string{'a', 'b'};", "ab"),
        ("vector<double> v(2); iota(v.begin(), v.end(), 1); n=to_string(v[0]/2);", "0.500000"),
        ("vector<int> v(2); fill(v.begin(), v.end(), 1.5); n=to_string(v[0]*2);", "2"),
        ("vector<vector<int>> v{3}; n=to_string(v.size());", "3"),
        ("char c='a'; stringstream s; s<<+c<<c+1<<(char)(c+1)<<(uint8_t)66; n=s.str();", "9798bB"),
        ("int a=1; const double &r=a; a=2; n=to_string(r/2);", "0.500000"),
        ("int a=1; decltype(a) b=2.5; n=to_string(b*2);", "4"),
        ("n=to_string(max<int>(1.5, 1.2)*2);", "2"),
        ("n=to_string(max<double>(1, 0)/2);", "0.500000"),
        ("auto p=make_pair<int, double>(1, 1); n=to_string(p.second/2);", "0.500000"),
        ("pair<int, int> p=make_pair(1.5, 2.5); n=to_string(p.first*2);", "2"),
        ("int a[3]={1, 2, 3}; auto p=a; p[0]=9; n=to_string(a[0]);", "9"),
        ("map<uint8_t, int> m; m[257]=4; n=to_string(m.count(1));", "1"),
        ("n=to_string((int64_t)1e18+1) + to_string(9007199254740993LL==9007199254740992.0);", "10000000000000000011"),
        ("int a=1; int b=exchange(a, 3); n=to_string(a);", "3"),
        ("struct P{int a=1, b=a+1, c=7; }; P p{5}; n=to_string(p.b) + to_string(p.c);", "67"),
        ("struct P{int a=1, b=2; }; P p; n=to_string(p.b);", "2"),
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
        "int64_t size = 1024 * 1024 * 1024 * 4; n = to_string(size);",
        "list<int> l{1, 2}; auto it = l.begin(); l.insert(it, 7); n = to_string(*it);",
        "uint32_t a=1; int b=-2; n=to_string(a+b);",
        'stringstream s("ab"); s<<"c"; n=s.str();',
        "uint32_t a=1; int64_t b=2; n=to_string(a-b);",
        "n=to_string((1U + 1) + -5);",
        "vector<int64_t> v{65536, 65536}; n=to_string(accumulate(v.begin(), v.end(), 1, multiplies<int64_t>()));",
        "struct B{unsigned a:2; }; B b; b.a=7; n=to_string(b.a);",
        "char c=300; n=to_string(c);",
        'string s="a\\0b"; n=to_string(s.size());',
        "auto p=make_unique<int>(1); auto q=move(p); n=to_string(p==nullptr);",
        "struct P{int a; P(int x):a(x){} P(const P&o):a(o.a+1){} }; P p(2); P q=p; n=to_string(q.a);",
        'struct P{int a; operator bool()const{return a; } }; P p{0}; n=p?"y":"n";',
        'optional<int> o=0; n=o?"y":"n";',
        'int a=1; istringstream s("5"); s>>a; n=to_string(a);',
        "int a=1; auto t=tie(a); get<0>(t)=4; n=to_string(a);",
        "int a=1; pair<int&, int> t(a, 1); t.first=4; n=to_string(a);",
        'try{ string s="a"; n=s.substr(5); }catch(...){n="b"; }',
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
