import pytest

from meisho.core.spans import Span
from meisho.drafting.clauses import join_halves
from meisho.drafting.draft import Draft


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ("It faces the street", "It faces the street. It is old."),
        ("It faces the street,", "It faces the street. It is old."),
        ("It faces “Aoi Street.”", "It faces “Aoi Street.” It is old."),
        ("It faces “Aoi Street”", "It faces “Aoi Street”. It is old."),
    ],
)
def test_the_first_half_ends_with_one_stop(first, expected):
    head, tail = "葵通りに面しており、", "古い。"
    parts = [
        (Span(0, len(head)), Draft(head, "", first)),
        (Span(len(head), len(head + tail)), Draft(tail, "", "It is old.")),
    ]
    assert join_halves(head + tail, parts).after == expected
