import random

import pytest

from bot.diagnosis import normalise

EXAMPLES = [example.encode() for piece in normalise.VOLATILE for example in piece.examples]


@pytest.mark.parametrize("piece", normalise.VOLATILE, ids=lambda piece: piece.name)
def test_each_piece_finds_its_examples(piece):
    erase = normalise.Eraser([piece])
    assert all(len(erase.in_line(example.encode())) < len(example) for example in piece.examples)


@pytest.mark.parametrize("piece", normalise.ASIDES, ids=lambda piece: piece.name)
def test_an_aside_is_left_out_of_a_shape(piece):
    assert all(len(normalise.without_asides(example.encode())) < len(example) for example in piece.examples)


def test_word_by_word_gives_what_a_search_of_the_whole_line_does():
    generator, erase = random.Random(1), normalise.Eraser(normalise.VOLATILE)
    words = [*EXAMPLES, *b" ".join(EXAMPLES).split(), b"-", b"s", b"5", b",", b"'", b"\t"]
    for _ in range(2000):
        line = b"".join(generator.choice(words) + generator.choice([b"", b" ", b" ", b"  "]) for _ in range(4))
        assert erase(line) == erase.in_line(line)


@pytest.mark.parametrize(
    ("line", "wording", "shape", "gist"),
    [
        ("took 3.5 s at tax.py:12:5", "tookattax.py", "tookattax.py", "took 0 at tax.py:0:0"),
        ("expected 3 ms, got 0.123456", "expected3ms,got~0.12", "expected,got", "expected 0, got 0"),
        ("==== E501 in wxyz123 v1.2 ====", "=E501inwxyz123v1.2=", "=E501inwxyzv=", "==== E501 in wxyz0 v1.0 ===="),
        ("exit code 137 in /tmp/x1/db", "exitcode137in", "exitcode137in", "exit code 137 in TMP"),
    ],
)
def test_what_stored_flakes_are_found_by_stays_the_same(line, wording, shape, gist):
    assert normalise.wording(line.encode()).decode() == wording
    assert normalise.shape(line.encode()).decode() == shape
    assert normalise.gist(line) == gist
