import random

import pytest

from ascmodel import InputError
from ascmodel.formats.graphdef.textproto import parse, print_message, print_value, quote, read_value, unquote

MESSAGE = (("a", "1"), ("a", "-2"), ("b", (("c", '"x # }"'), ("d", ()))))


@pytest.mark.parametrize(
    "text",
    [
        'a: 1\na: -2\nb {\n  c: "x # }"\n  d {\n  }\n}\n',
        'a: [1, -2] b: < c: "x # }"; d {} >',
        '# title\r\na:\r\n 1, a: -2 # two\r\nb\r\n{ c: "x # }" d: {} }\r\n# end',
    ],
)
def test_layout_is_free(text):
    assert parse(text) == MESSAGE


def test_printers_are_inverses_of_the_parser():
    assert parse(print_message(MESSAGE)) == MESSAGE
    assert read_value(print_value(MESSAGE)) == MESSAGE


def test_strings():
    assert unquote(parse("a: 'it\\'s' # note\n \"\\x41\\101\\u8282\\n\"")[0][1]) == "it'sAA节\n"
    assert quote('节"\n') == r'"\350\212\202\"\n"'
    dice = random.Random(1)
    for _ in range(300):
        text = "".join(dice.choices("\"'\\\n\r\0\x7f#{} a0节😀", k=dice.randrange(8)))
        assert unquote(parse(f"a: {quote(text)}")[0][1]) == text


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a {\n  b: 1\n", 2, "cut short"),
        ('a {\n  b: "op', 2, "cut short"),
        ("a: 1\n}\n", 2, "closes no block"),
        ("a: 1\nb = 2\nc: 3\n", 2, "'b = 2'"),
        ("a {" * 10_000, 1, "nested"),
    ],
)
def test_faults_have_a_place(text, line, words):
    with pytest.raises(InputError, match=words) as caught:
        parse(text)
    assert caught.value.line == line
