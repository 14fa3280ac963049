"""The main job, with the real model."""

import re

import pytest

from meisho.checks.checker import Checker
from meisho.checks.finding import OF_DOUBT, OF_DRAFTING
from meisho.checks.placement import How
from meisho.drafting.draft import Method
from meisho.drafting.drafter import Drafter, Options
from meisho.glossary.entries import Entry
from meisho.glossary.matching import Glossary
from meisho.japanese.script import has_japanese

TERMS = {
    "青嵐院": "Seiran-in Temple",
    "月見橋": "Tsukimi Bridge",
    "葛餅": "arrowroot cake",
    "嵐電": "the Randen Tram",
    "茶房みどり": "Café Midori & <Co>",
    "鴨川": "Kamogawa River",
}
EXPECTED = {
    "青嵐院から月見橋まで嵐電で行けます。": [],
    "茶房みどりでは葛餅が人気です。": [],
    "青嵐院の門は昭和42年に再建されました。": ["1967"],
    "入場料は大人1万5千円、子供八百円です。": ["15,000 yen for adults", "800 yen for children"],
    "鴨川の桜は三月下旬に咲きます。": ["late March"],
    "月見橋へは17系統のバスが便利です。": ["(Route|No.) 17"],
    "葛餅は650円からご用意しております。": ["from 650 yen"],
    "最終の船は午後4時45分に出ます。": ["4:45 p.m."],
    "予約はhttps://example.org/tea_room?d=3から受け付けます。": [
        re.escape("https://example.org/tea_room?d=3")
    ],
    "紅葉が見頃です🍁鴨川を歩きましょう。": ["🍁"],
    "朝は青嵐院で庭を眺め、"
    + "坂の店を見ながら歩き、川のそばで少し休み、" * 8
    + "夕方に月見橋を渡ります。": [],
}


@pytest.fixture(scope="module")
def drafts(starter):
    glossary = Glossary(Entry(*pair) for pair in TERMS.items())
    return dict(zip(EXPECTED, Drafter(starter, glossary).draft(list(EXPECTED)), strict=True))


@pytest.mark.parametrize("source", EXPECTED, ids=range(len(EXPECTED)))
def test_every_term_and_fact_is_in_the_english(drafts, source):
    draft = drafts[source]
    for japanese, english in TERMS.items():
        assert (english.lower() in draft.after.lower()) == (japanese in source)
    assert all(re.search(fact, draft.after) for fact in EXPECTED[source])
    assert not has_japanese(draft.after)
    assert not re.search(r"(?i)\b(the|temple|river|bridge) \1\b", draft.after)


@pytest.mark.parametrize("source", EXPECTED, ids=range(len(EXPECTED)))
def test_a_draft_says_where_and_how_each_term_got_in(drafts, source):
    draft = drafts[source]
    assert draft.before
    for term in draft.terms:
        assert term.source_span.of(source) == term.source
        assert term.target_span.of(draft.after).lower().startswith(term.target.lower())
        assert term.how is not How.FORCED or any(flag.subject == term.target for flag in draft.flags)


def test_the_chosen_try_shows_its_round_trip(drafts):
    draft = drafts["最終の船は午後4時45分に出ます。"]
    [chosen] = [attempt for attempt in draft.attempts if attempt.chosen]
    assert chosen.text == draft.after
    assert has_japanese(chosen.back_translation)
    assert 0 <= chosen.round_trip_bleu <= 100


def test_a_round_trip_that_decides_nothing_can_be_left_out(starter, drafts):
    lean = Drafter(starter, Glossary(Entry(*pair) for pair in TERMS.items()), Options(every_round_trip=False))
    made = lean.draft(list(drafts))
    assert [(d.after, len(d.attempts)) for d in made] == [(d.after, len(d.attempts)) for d in drafts.values()]
    assert sum(any(a.back_translation for a in d.attempts) for d in made) < len(made) / 2


@pytest.mark.parametrize("method", [Method.AUTO, Method.PLAIN, Method.PLACEHOLDER])
def test_a_draft_gets_the_findings_that_its_words_would_get_as_an_edit(starter, method):
    glossary = Glossary(Entry(*pair) for pair in TERMS.items())
    drafts = Drafter(starter, glossary, Options(method)).draft([*EXPECTED, "西鴨川の祭りは2月30日です。"])
    for draft in drafts:
        judged = tuple(flag for flag in draft.flags if flag.kind not in OF_DRAFTING | OF_DOUBT)
        assert judged == Checker(glossary).check(draft.source, draft.after).findings
    assert drafts[-1].flags


@pytest.mark.parametrize(("lexicon", "searches"), [(True, 1), (False, 2)])
def test_a_first_try_that_the_lexicon_finds_faithful_is_the_only_one(starter, monkeypatch, lexicon, searches):
    source, read, translate = "京都の庭は美しい。", set(), starter.forward.translate

    def watched(requests, *others, **more):
        read.update(request.source for request in requests if "美しい" in request.source)
        return translate(requests, *others, **more)

    monkeypatch.setattr(starter.forward, "translate", watched)
    [draft] = Drafter(starter, Glossary([Entry("京都", "Kyoto")]), Options(lexicon=lexicon)).draft([source])
    assert "Kyoto" in draft.after
    assert len(read) == searches
