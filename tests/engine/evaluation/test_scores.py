import pytest

from meisho.evaluation.scores import contest, score, sign_test, terms_found


def test_the_papers_sign_test():
    assert round(sign_test(43, 25), 3) == 0.019


@pytest.mark.parametrize(
    ("won", "lost", "p"), [(0, 0, 1), (0, 3, 1), (3, 0, 1 / 8), (2, 1, 1 / 2), (5001, 5000, 1 / 2)]
)
def test_sign_test(won, lost, p):
    assert sign_test(won, lost) == p


@pytest.mark.parametrize(
    ("translation", "terms", "found"),
    [
        ("The heian period.", ["Heian Period"], 1),
        ("Two torii gates.", ["torii gate"], 1),
        ("Narai", ["Nara"], 0),
        ("Kyoto Station", ["Kyoto", "Kyoto Station"], 1),
        ("Nara and Nara", ["Nara"], 1),
        ("Nara", ["Nara", "Nara"], 1),
    ],
)
def test_terms_found(translation, terms, found):
    assert terms_found(translation, terms) == found


def test_scores():
    text = ["We walked to Nara today."]
    assert score(text, text, [["Nara", "Uji"]]) == pytest.approx((50, 100, 100))
    assert score(text, text, [[]]).term_accuracy is None


def test_contest():
    assert contest(["cat", "cat", "x", "y"], ["x", "x", "cat", "y"], ["cat"] * 4) == (2, 1, 1)
