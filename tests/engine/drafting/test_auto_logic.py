"""The logic of `auto`, against models with one scripted fault each."""

import re
from dataclasses import replace

import pytest

from meisho.checks.checker import Checker
from meisho.checks.finding import OF_DOUBT, FindingKind
from meisho.checks.placement import How
from meisho.core.spans import Span
from meisho.drafting.candidates import verify
from meisho.drafting.drafter import Drafter, Options
from meisho.glossary.entries import Entry
from meisho.glossary.matching import Glossary
from meisho.models.translator import Hypothesis, Model

GLOSSARY = Glossary(
    [
        Entry("仁和寺", "Ninnaji Temple"),
        Entry("高台寺", "Kōdaiji Temple"),
        Entry("本願寺", "Hongwanji"),
        Entry("駅弁", "ekiben", forbidden=("lunch box",)),
        Entry("平成", "Heisei"),
        Entry("円", "circle"),
    ]
)


class Scripted:
    """Answers by the first pattern that matches, and keeps what it was asked.

    In an answer, | separates tries, @ gives one its score, and … cuts it off.
    """

    def __init__(self, script):
        self.script, self.asked, self.fingerprint = script, [], repr(script)

    def translate(self, requests, beam=4, progress=None):
        self.asked += [request.source for request in requests]
        return [self._answer(request) for request in requests]

    def score(self, pairs, progress=None):
        return [[-float(place) for place in range(len(text.split()) + 1)] for _source, text in pairs]

    def _answer(self, request):
        if request.prefix:
            return (Hypothesis(f"{request.prefix} is old.", -1),)
        answers = (
            m.expand(answer)
            for pattern, answer in self.script.items()
            if (m := re.search(pattern, request.source))
        )
        tries = (text.partition("@-") for text in next(answers, "?").split("|"))
        return tuple(
            Hypothesis(t.removesuffix("…"), -float(score or 1), not t.endswith("…"))
            for t, _at, score in tries
        )


def draft(text, script, **options):
    model = Scripted(script)
    [result] = Drafter(Model("scripted", model, Scripted({})), GLOSSARY).draft([text], **options)
    # A script doesn't translate the words around its terms, so every draft here would be doubted.
    return replace(result, flags=tuple(f for f in result.flags if f.kind not in OF_DOUBT)), model.asked


def kinds(result):
    return [flag.kind for flag in result.flags]


@pytest.mark.parametrize(
    ("sign", "english"),
    [
        ("仁和寺", "Ninnaji Temple"),
        ("【仁和寺】", "[Ninnaji Temple]"),
        ("■ 仁和寺・高台寺", "■ Ninnaji Temple, Kōdaiji Temple"),
        ("・仁和寺→高台寺　約15分", "• Ninnaji Temple → Kōdaiji Temple about 15 minutes"),
        ("①1,000円", "① 1,000 yen"),
        ("大人500円／小人300円", "Adults: 500 yen/Children: 300 yen"),
        ("仁和寺（にんなじ）：9時～17時", "Ninnaji Temple: 9:00–17:00"),
        ("80台、600円", "80; 600 yen"),
        ("平成23年", "2011 (Heisei 23)"),
        ("仁和寺 1,200円～（2名～）", "Ninnaji Temple 1,200 yen and up (2 people and up)"),
        ("～17時", "Until 17:00"),
        ("Free Wi-Fi / Open 24h", "Free Wi-Fi / Open 24h"),
    ],
)
def test_a_sign_of_terms_and_numbers_never_reaches_the_model(sign, english):
    result, asked = draft(sign, {})
    assert (result.after, result.flags, asked) == (english, (), [])
    assert all(term.target_span.of(english) == term.target for term in result.terms)


def test_a_stock_label_has_its_usual_english():
    result, _asked = draft("定休日：月曜日（最終受付16:30）", {})
    assert (result.after, result.flags) == ("Closed: Monday (Last admission 16:30)", ())


def test_a_label_that_was_only_romanised_is_flagged():
    result, _asked = draft("手荷物", {"荷物": "Tenimotsu"})
    assert kinds(result) == [FindingKind.ROMANISED]


@pytest.mark.parametrize("source", ["昼食は900円からあります。", "昼食は900円（目安）よりあります。"])
def test_a_lowest_price_that_lost_its_from_is_flagged(source):
    assert FindingKind.MISSING_FACT in kinds(draft(source, {"昼食": "Lunch is available for 900 yen."})[0])
    assert not kinds(draft(source, {"昼食": "Lunch is available from 900 yen."})[0])


def test_a_route_number_that_became_a_count_is_not_accepted():
    result, _asked = draft("9系統のバスに乗る。", {"バス": "Take the 9 buses."})
    assert "Route 9" in result.after and FindingKind.FORCED in kinds(result)


def test_one_of_a_unit_is_singular():
    result, _asked = draft("1週間前に予約する。", {"予約": "Book 1 weeks in advance."})
    assert result.after == "Book 1 week in advance."


def test_the_models_own_name_is_replaced():
    result, _asked = draft(
        "仁和寺は古い。", {"^仁和寺$": "Niwa-ji Temple", "^仁和寺は": "Niwa-ji Temple is old."}
    )
    assert (result.after, result.terms[0].how, result.flags) == ("Ninnaji Temple is old.", How.REPLACED, ())


def test_a_model_that_copies_is_given_the_english_and_its_gloss_is_dropped():
    script = {"([A-Za-z][A-Za-z -]+)": r"I bought a \1 (a meal).", "駅弁を": "I bought some food."}
    result, _asked = draft("駅弁を買った。", script)
    assert (result.after, result.terms[0].how) == ("I bought an ekiben.", How.INLINE)


def test_a_model_that_cannot_copy_is_given_a_synonym_that_it_renders_stably():
    script = {"^仁和寺は": "It is old.", "^仁和寺$": "?", "寺$": "Daigo Temple", "寺": "Daigo Temple is old."}
    result, _asked = draft("仁和寺は古い。", script)
    assert (result.after, result.terms[0].how) == ("Ninnaji Temple is old.", How.SYNONYM)
    assert result.terms[0].stand_in.endswith("寺")


def test_a_piece_of_a_stand_in_is_never_shown():
    leaky = "Daigo Temple is old in Daigo."
    script = {
        "^仁和寺は": "It is old.",
        "^仁和寺$": "?",
        "寺$": "Daigo Temple",
        "古い": leaky,
        "寺": "Daigo Temple.",
    }
    result, _asked = draft("仁和寺は古い。", script)
    assert "Daigo" not in result.after + "".join(attempt.text for attempt in result.attempts)
    assert "Ninnaji Temple" in result.after
    assert kinds(result) == [FindingKind.FORCED]


def test_a_gloss_on_a_stand_in_is_not_taken_for_a_later_bracket():
    glossed = "Daigo Temple (of Shingon) is old (and big)."
    script = {
        "^仁和寺は": "It is old.",
        "^仁和寺$": "?",
        "寺$": "Daigo Temple",
        "古い": glossed,
        "寺": "Daigo Temple.",
    }
    result, _asked = draft("仁和寺は古い（大きい）。", script)
    assert "Shingon" not in result.after


def test_a_wrong_number_is_carried_by_an_easy_one():
    script = {"(35)0円": r"It costs \g<1>0 yen.", "です": "It costs 120,000 yen."}
    result, _asked = draft("この壺は1億2万円です。", script)
    assert (result.after, result.flags) == ("It costs 100,020,000 yen.", ())


def test_an_address_reaches_the_model_only_for_the_before_column():
    result, asked = draft("詳しくはa_b@example.orgまで。", {"([A-Za-z][A-Za-z -]+)": r"For details, ask \1."})
    assert result.after == "For details, ask a_b@example.org."
    assert sum("example" in source for source in asked) == 1


@pytest.mark.parametrize(
    ("said", "flag"),
    [
        ("Do not do not do not run.", FindingKind.LOOP),
        ("Do not run in the…", FindingKind.CUT_OFF),
        ("Do not run in the ⁇ .", FindingKind.UNKNOWN_WORD),
        ("Do not run in the 廊下.", FindingKind.JAPANESE),
        ("Please run in the corridor.", FindingKind.NEGATION),
        ("Do not run after 1868.", FindingKind.EXTRA_NUMBER),
    ],
)
def test_what_cannot_be_mended_is_flagged(said, flag):
    result, _asked = draft("廊下を走らないでください。", {"廊下": said})
    assert kinds(result) == [flag]
    assert "⁇" not in result.after


def test_a_count_and_a_price_that_read_as_one_number_are_flagged():
    result, _asked = draft("餅は2個500円です。", {"餅": "Rice cakes are 2, 500 yen."})
    assert kinds(result) == [FindingKind.EXTRA_NUMBER]


@pytest.mark.parametrize(
    ("source", "said"),
    [("餅は500円です。", "It is 500 yen, and costs 500 yen."), ("餅は5月2日です。", "May 2 is on May 2.")],
)
def test_a_fact_that_is_said_twice_is_flagged(source, said):
    assert kinds(draft(source, {"餅": said})[0]) == [FindingKind.EXTRA_NUMBER]


@pytest.mark.parametrize(
    ("source", "said", "mended"),
    [
        ("2番出口を出る。", "Leave by the Exit 2.", "Leave by Exit 2."),
        ("17時に出る。", "Leave at the 17:00.", "Leave at 17:00."),
        ("17時の便で出る。", "Take the 17:00 bus.", "Take the 17:00 bus."),
    ],
)
def test_an_exit_or_a_time_takes_no_article(source, said, mended):
    assert draft(source, {"出": said})[0].after == mended


def test_a_term_does_not_replace_the_end_of_another_temples_name():
    script = {"^本願寺$": "Hongan-ji Temple", "別": "Higashi Hongan-ji Temple is another."}
    result, _asked = draft("東本願寺と本願寺は別です。", script)
    assert result.terms[0].how is How.FORCED


def test_a_number_that_lost_its_limit_is_flagged():
    assert kinds(draft("12歳以下なら無料です。", {"無料": "Age 12 is free."})[0]) == [
        FindingKind.MISSING_FACT
    ]
    assert kinds(draft("12歳以下なら無料です。", {"無料": "Age 12 and under is free."})[0]) == []


def test_a_loop_is_retried_in_clauses():
    script = {
        "入り、庭": "We enter we enter we enter the gate.",
        "入り": "We enter the gate",
        "庭": "We see the garden.",
    }
    result, _asked = draft("古い門から入り、庭をゆっくり見ます。", script)
    assert (result.after, kinds(result)) == ("We enter the gate. We see the garden.", [FindingKind.SPLIT])


def test_a_forbidden_translation_beside_the_term_is_flagged():
    result, _asked = draft("駅弁を買った。", {"買": "I bought an ekiben lunch box."})
    assert kinds(result) == [FindingKind.FORBIDDEN]


def test_a_term_inside_another_name_is_flagged_and_can_be_switched_on():
    script = {"門": "The gate of West Hongwanji"}
    result, _asked = draft("西本願寺の門", script)
    assert (result.terms, kinds(result)) == ((), [FindingKind.INSIDE_WORD])
    result, _asked = draft("西本願寺の門", script, switched=[[result.passed_over[0].source_span]])
    assert ([term.target for term in result.terms], result.flags) == (["Hongwanji"], ())


def test_a_match_can_be_switched_off():
    result, _asked = draft("仁和寺", {"寺": "Niwa Temple"}, switched=[[Span(0, 3)]])
    assert (result.after, result.terms, result.flags) == ("Ninna-ji Temple", (), ())


def test_a_fluent_models_right_answer_is_left_alone():
    result, _asked = draft("受付は1階です。", {"受付": "Reception is on the ground floor."})
    assert (result.after, result.flags) == ("Reception is on the ground floor.", ())


@pytest.mark.parametrize(
    ("source", "said", "styled"),
    [
        ("餅は大人800円です。", "Adults pay JPY 800.", "Adults pay 800 yen."),
        ("餅は9:00～17:00です。", "It is 9 a.m. to 5 p.m. daily.", "It is 9:00–17:00 daily."),
        (
            "餅は9:00～17:00です。",
            "It opens at 9 am and closes at 5 pm.",
            "It opens at 9:00 and closes at 17:00.",
        ),
        ("餅は9:00～17:00です。", "It is from 9 am to 5 pm.", "It is from 9:00 to 17:00."),
        ("餅は500～800円です。", "It is ¥500 to ¥800.", "It is 500–800 yen."),
        ("餅は2027年4月1日(木)です。", "It is on the 1st of April.", "It is on Thursday, April 1, 2027."),
        ("餅は1/5です。", "It is on January 5.", "It is on 1/5."),
        ("餅は3個です。", "There are three.", "There are three."),
        ("餅は平安時代からある。", "It is from the Heian period (794–1185).", "It is from the Heian period."),
    ],
)
def test_a_fact_is_put_into_the_house_style_and_the_sentence_keeps_its_words(source, said, styled):
    result, _asked = draft(source, {"餅": said})
    assert (result.after, result.flags) == (styled, ())


def test_a_price_that_lost_its_payer_is_tried_again():
    script = {"350円": "It is 350 yen.", "餅": "It is 500 yen."}
    assert draft("餅は大人500円です。", script)[0].after == "It is 500 yen for adults."


def test_swapped_times_lose_to_a_try_that_has_them_right():
    wrong, right = "It opens at 17:00 and closes at 9:00.", "It opens at 9:00, and it closes at 17:00."
    source = "門は9時に開き17時に閉まる。"
    assert kinds(draft(source, {"門": wrong})[0]) == [FindingKind.ORDER]
    assert draft(source, {"門": f"{wrong}|{right}"})[0].after == right


def test_a_second_name_for_a_term_is_flagged():
    result, _asked = draft("仁和寺は古い。", {"古い": "Ninnaji Temple is the old Ninnaji Hall."})
    assert kinds(result) == [FindingKind.OTHER_NAME]


def test_the_models_own_name_beside_the_term_is_flagged():
    script = {"^仁和寺$": "Niwa Temple", "仁和寺は": "Ninnaji Temple is old, as Niwa is."}
    result, _asked = draft("仁和寺は古い。", script)
    assert [(flag.kind, flag.target_span.of(result.after)) for flag in result.flags] == [
        ("model-name", "Niwa")
    ]


def test_findings_are_placed_in_the_whole_segment():
    result, _asked = draft("庭です。仁和寺は古い。", {"庭": "It is a garden.", "古い": "It is old."})
    [flag] = result.flags
    assert (flag.kind, flag.source_span.of(result.source), flag.target_span.of(result.after)) == (
        "forced",
        "仁和寺",
        "Ninnaji Temple",
    )
    [flag] = draft("庭です。門は古い。", {"庭": "It is a garden.", "古い": "The gate is old…"})[0].flags
    assert (flag.kind, flag.source_span.of("庭です。門は古い。")) == ("cut-off", "門は古い。")


def test_many_sentences_keep_their_order_across_threads():
    model = Scripted({r"([0-9]+)番": r"It is number \1."})
    drafts = Drafter(Model("scripted", model, Scripted({})), GLOSSARY).draft(
        [f"席は{n}番です。" for n in range(150)]
    )
    assert [each.after for each in drafts] == [f"It is number {n}." for n in range(150)]


@pytest.mark.parametrize(
    "tries",
    [
        pytest.param("We see a big park.|We see a big lake.@-0.5", id="the model's score"),
        pytest.param(
            "We see a big park.|We see a big lake.|We saw a big lake.@-1.01|We see a big lake!@-1.01",
            id="agreement",
        ),
        pytest.param("We see a big Kagami.@-0.99|We see a big lake.", id="stray names"),
        pytest.param("We go by, we go to a lake.@-0.99|We go by, we do to a lake.", id="repeated pairs"),
        pytest.param("A great lake, great fun.@-0.99|A great lake, super fun.", id="repeated words"),
    ],
)
def test_each_signal_can_decide_between_tries(tries):
    assert draft("湖だ。", {"湖": tries})[0].after == tries.split("|")[1].partition("@")[0]


def test_a_long_sentence_prefers_the_fuller_try():
    short = "We walked along the river in the early morning, and then we went back to our inn."
    full = short.replace("and then", "admired the autumn leaves on the mountains, and then")
    source = "早朝に川沿いを散歩して山々の紅葉を眺めてから宿泊先の旅館に戻りました。"
    assert draft(source, {"川": f"{short}@-0.9|{full}"})[0].after == full


def test_a_close_call_goes_to_the_better_round_trip():
    forward = Scripted({"湖": "We see a big pond.@-0.999|We see a big lake."})
    backward = Scripted({"pond": "池です", "lake": "大きな湖が見える。"})
    [result] = Drafter(Model("scripted", forward, backward), GLOSSARY).draft(["大きな湖が見える。"])
    assert result.after == "We see a big lake."


def test_a_try_with_the_term_and_a_fault_beats_a_clean_one_without_it():
    result, _asked = draft("仁和寺は古い。", {"古い": "It is old.|Ninnaji Temple is 9 old."})
    assert (result.terms[0].how, kinds(result)) == (How.MODEL, [FindingKind.EXTRA_NUMBER])


def test_a_doubt_about_the_japanese_is_no_reason_to_try_again():
    _result, asked = draft(
        "古い門の前に集まり、2月30日に庭を見ます。",
        {"門": "We gather before the old gate, and see the garden on February 30."},
    )
    assert all("門" in source for source in asked if "庭" in source)


def test_a_stand_in_that_is_said_twice_is_never_shown():
    result, _asked = draft(
        "料金は1億2万円です。", {"350円": "It is 350 yen, only 350 yen.", "です": "It is dear."}
    )
    assert "350" not in result.after


def test_a_stand_in_is_not_one_that_the_sentence_has_itself():
    script = {
        "は([0-9]+)0円で": r"It is \g<1>0 yen, and tea is 350 yen.",
        "茶": "It is dear, and tea is 350 yen.",
    }
    result, asked = draft("料金は1億2万円で茶が350円です。", script)
    assert result.after == "It is 100,020,000 yen, and tea is 350 yen."
    assert not any(source.count("350") > 1 for source in asked)


def test_a_term_that_is_only_a_gloss_on_the_models_word_does_not_count():
    script = {
        "ekiben": "I bought an ekiben.",
        "駅弁を": "I bought a meal (ekiben).",
        "([A-Za-z][A-Za-z -]+)": r"\1",
    }
    assert draft("駅弁を買った。", script)[0].after == "I bought an ekiben."


def test_a_term_is_forced_where_the_model_minds_it_least():
    result, _asked = draft("仁和寺は古い。", {"古い": "It is old in a way, and it is grey"})
    assert result.after.startswith(("Ninnaji Temple", "It is Ninnaji Temple"))


def test_clauses_that_are_not_sentences_are_joined_with_a_comma():
    script = {
        "先に、庭": "Beyond beyond beyond the gate.",
        "先に": "Beyond the old gate.",
        "庭": "We see the garden.",
    }
    assert (
        draft("古い門の先に、庭がゆっくり見えます。", script)[0].after
        == "Beyond the old gate, we see the garden."
    )


def test_a_long_sentence_is_never_cut_inside_a_term():
    glossary = Glossary([Entry("甲、乙", "A and B")])
    [cut] = Drafter(Model("scripted", Scripted({".": "A and B"}), Scripted({})), glossary).draft(
        ["庭" * 150 + "の甲、乙の" + "庭" * 30]
    )
    assert [term.source for term in cut.terms] == ["甲、乙"]


def test_a_name_is_not_made_plural_by_its_stand_in():
    script = {
        "^仁和寺は": "It is old.",
        "^仁和寺$": "?",
        "寺$": "Daigo Temple",
        "古い": "Daigo Temples are old.",
        "寺": "Daigo Temple.",
    }
    assert draft("仁和寺は古い。", script)[0].after.startswith("Ninnaji Temple ")


def test_a_draft_that_keeps_the_negative_beats_a_likelier_one_that_loses_it():
    result, _asked = draft(
        "池の水は鳥も飲みません。",
        {"水": "Even birds drink the pond water.@-0.1|Even birds don't drink it.@-3"},
    )
    assert (result.after, kinds(result)) == ("Even birds don't drink it.", [])


def test_padded_drafts_far_behind_a_sound_one_do_not_sway_the_vote():
    padded = "|".join(f"See us these pages{more}.@-1.5" for more in ("", " here", " now", " too", " then"))
    answers = {"ページ": f"See this page.@-0.2|See us these pages, please.@-0.4|{padded}"}
    result, _asked = draft("こちらのページをご覧ください。", answers)
    assert {attempt.text for attempt in result.attempts} == {"See this page.", "See us these pages, please."}


def test_a_model_that_copies_is_also_given_an_eras_year_worked_out():
    script = {"(Okurazan Temple|Mirune Garden|Tesuwa Festival|Harunobe)": r"\1"}
    script |= {"宝暦": "Built in the Takarakoyo era, in 1751.", "": "Built in 1751."}
    _result, asked = draft("宝暦元(1751)年に建てられた。", script)
    assert "1751年に建てられた。" in asked


def test_the_less_promising_drafts_are_looked_at_when_the_first_are_wrong():
    wrong = "|".join(f"It costs {yen} yen.@-1" for yen in range(100, 900, 100))
    result, _asked = draft("買うと950円かかる。", {"": f"{wrong}|It costs 950 yen.@-1.2"})
    assert (result.after, result.flags) == ("It costs 950 yen.", ())


def test_a_draft_is_the_same_whether_or_not_its_tries_are_listed():
    script = {"": "The garden is old.@-1|The garden is very old.@-1.3"}
    model = Model("scripted", Scripted(script), Scripted({}))
    [listed], [brief] = (
        Drafter(model, GLOSSARY, Options(explain=explain)).draft(["庭は古い。"]) for explain in (True, False)
    )
    assert listed.after == brief.after == "The garden is old."
    assert (len(listed.attempts), len(brief.attempts)) == (2, 1)


@pytest.mark.parametrize(
    ("said", "mended"),
    [
        ("It is called 'the monk's garden'.", "It is called “the monk's garden”."),
        ('It is called "moss" or "Koke."', "It is called “moss” or “Koke.”"),
        ("The monks' and nuns' garden is called so.", "The monks' and nuns' garden is called so."),
    ],
)
def test_a_quotation_has_one_kind_of_marks(said, mended):
    assert draft("庭は「苔」と呼ばれる。", {"": said})[0].after == mended


@pytest.mark.parametrize(
    ("said", "mended"),
    [
        ("There is a fitness equipment.", "There is fitness equipment."),
        ("There is a “a garden”.", "There is a “garden”."),
        ("There is an equipment shed.", "There is an equipment shed."),
        ("There is a luggage for hire.", "There is luggage for hire."),
    ],
)
def test_a_needless_article_is_dropped(said, mended):
    assert draft("庭がある。", {"": said})[0].after == mended


def test_english_that_was_only_copied_does_not_raise_the_confidence():
    piece, said = Checker().read("庭は古い。"), Hypothesis("The garden is old.", -0.3)
    unaided, aided = (verify(piece, (), given, said, {}, "") for given in ("庭は古い。", "gardenは古い。"))
    assert aided.confidence < unaided.confidence == -0.3


@pytest.mark.parametrize("own", ["Omuro cherry blossoms bloom.", "It blooms, the Omuro cherry."])
def test_a_term_is_not_put_for_the_first_word_of_the_models_own_phrase(own):
    said = f"{own}@-0.3|Omuro cherry trees bloom.@-0.6"
    model = Scripted({"咲く": said, "御室桜": "Omuro"})
    glossary = Glossary([Entry("御室桜", "Omuro cherry trees")])
    [result] = Drafter(Model("scripted", model, Scripted({})), glossary).draft(["御室桜が咲く。"])
    assert [attempt.text for attempt in result.attempts if attempt.text] == ["Omuro cherry trees bloom."]
