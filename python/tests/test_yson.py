import math
import random

import pytest

from weir import Attributed, _yson


def any_value(generator, depth=0):
    def text():
        return _yson.to_text(generator.randbytes(3)) + "".join(generator.choices('"\\\n;=]é🌊 a', k=3))

    makers = [
        text,
        lambda: generator.choice([None, True, False, math.inf, -math.inf, 1e300, 1e-7, "", []]),
        lambda: generator.randrange(-(2**63), 2**64),
        generator.random,
        lambda: [any_value(generator, depth + 1) for _ in range(3)],
        lambda: {text(): any_value(generator, depth + 1) for _ in range(3)},
        lambda: Attributed(generator.choice(makers[:-1])(), {text(): any_value(generator, depth + 1)}),
    ]
    return generator.choice(makers if depth < 3 else makers[:4])()


def test_what_is_written_reads_back():
    generator = random.Random(1)
    for _ in range(500):
        value = any_value(generator)
        assert repr(_yson.loads(_yson.dumps(value))) == repr(value)


def test_it_reads_what_the_engine_writes():
    assert _yson.loads('{"a"=<"c"="x">"p\\tq";"b"=[1u;-2;1.0E10;%true;#]}') == {
        "a": Attributed("p\tq", {"c": "x"}),
        "b": [1, -2, 1e10, True, None],
    }


@pytest.mark.parametrize("text", ["", "[1;", "{a 1}", "1 2", "}"])
def test_broken_text_is_refused(text):
    with pytest.raises(ValueError, match=r"YSON|convert"):
        _yson.loads(text)


def test_a_value_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(ValueError, match="nests deeper"):
        _yson.dumps(loop)


def test_a_small_unsigned_number_stays_unsigned():
    assert _yson.dumps(_yson.loads("[5u;5]")) == "[5u;5]"


@pytest.mark.parametrize("text", ['{"a;b"=[1;-2.5E3;"c=#"];"d"=%true;"e"=#}', "[true;NaN;null]", '["%true";%nan;7u]'])
def test_text_that_is_like_json_reads_as_any_other(text):
    with_an_escape = _yson.loads(f'[{text};"\\n"]')[0]
    assert repr(_yson.loads(text)) == repr(with_an_escape)
