import pytest

from meisho.english.repeats import find_loops


@pytest.mark.parametrize(
    ("english", "looping"),
    [
        ("The gate gate is old.", ["gate"]),
        ("See the hall of the king the hall of the king.", ["the hall of the king"]),
        ("We saw plums, plums, and plums.", ["plums"]),
        ("It is at Kamakamakamakamakama Temple.", ["Kama"]),
        ("The gate of the temple of the Fushimi-Momoyama-period lord.", []),
    ],
)
def test_a_loop_is_found_by_what_it_repeats(english, looping):
    assert [words for _span, words in find_loops(english)] == looping
