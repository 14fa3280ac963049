import re
from pathlib import Path

import pytest

from meisho.lexicon.topics import _clues, topics, topics_in_reach

NOTICES = Path(__file__).parents[1] / "checks" / "harmful_errors.tsv"


def test_every_topic_that_a_notice_names_is_in_reach_and_few_others_are():
    notices = [line.split("\t")[0] for line in NOTICES.read_text("utf-8").splitlines()[1:]]
    reached = [set(topics_in_reach(notice)) for notice in notices]
    for topic in topics().values():
        pattern = re.compile(topic.japanese)
        assert all(
            topic in own for notice, own in zip(notices, reached, strict=True) if pattern.search(notice)
        )
    assert sum(map(len, reached)) < len(notices) * len(topics()) / 5


@pytest.mark.parametrize(
    ("pattern", "clues"),
    [
        ("日中|昼間|蚊", {"日中", "昼間", "蚊"}),
        ("上の?階", {"上"}),
        ("お?手洗", {"お", "手", "洗"}),
        ("(?<=の)裏(?:側|手)", {"裏"}),
        ("(?:電源|火)を消|オフに", {*"電源火を消", "オフ"}),
    ],
)
def test_a_clue_is_never_a_letter_that_may_be_left_out(pattern, clues):
    assert set(_clues(pattern)) == clues
