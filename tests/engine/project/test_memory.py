import pytest

from meisho.core.errors import MeishoError
from meisho.exchange.bilingual import write_bilingual
from meisho.exchange.rows import BilingualRow
from meisho.project.memory import Memory


@pytest.mark.parametrize(
    ("stored", "asked", "is_exact"),
    [
        ("拝観料は500円です。", "拝観料は５００円です。", True),
        ("ガイド", "ｶﾞｲﾄﾞ", True),
        ("拝観料は500円です。", "拝観料は600円です。", False),
        ("髙橋さんです。", "高橋さんです。", False),
        ("龍安寺です。", "竜安寺です。", False),
        ("①1,000円です", "11,000円です", False),
        ("出口 1 2です", "出口 12です", False),
    ],
)
def test_an_exact_match_hides_no_digit_or_name(memory, stored, asked, is_exact):
    memory.add(stored, "English")
    assert (memory.exact(asked) == "English") is is_exact
    assert any(hit.score == 100 for hit in memory.fuzzy(asked)) is is_exact


def test_a_fuzzy_match_shows_its_differences(memory):
    memory.import_pairs([(f"{number}番のバスに乗ります。", "Take a bus.") for number in range(2000)], "")
    memory.add("仁和寺の拝観料は500円です。", "Admission is 500 yen.")
    asked = "仁和寺の拝観料は800円でした。"
    [hit] = memory.fuzzy(asked)
    assert [span.of(hit.source) for span in hit.differences] == ["5", "す"]
    assert [span.of(asked) for span in hit.asked_differences] == ["8", "した"]
    assert memory.fuzzy("17番のバスに乗りました。")[0].source == "17番のバスに乗ります。"
    assert memory.fuzzy('" OR * NEAR(') == memory.fuzzy("") == []


def test_search_takes_both_languages_as_plain_text(memory):
    memory.add("１０％引きです。", "It is 10% off.")
    memory.add("門です。", "It is a Gate.")
    assert [hit.source for hit in memory.search("gate") + memory.search("門")] == ["門です。"] * 2
    assert [hit.target for hit in memory.search("%")] == ["It is 10% off."]
    assert memory.search("_") == []


def test_tmx_goes_out_and_comes_in_without_machine_drafts(memory, tmp_path):
    rows = [BilingualRow("門", "", "Gate", edited=True), BilingualRow("鐘", "", "Bel")]
    write_bilingual(tmp_path / "in.tmx", rows)
    memory.add("門", "My <gate> & more")
    assert memory.import_tmx(tmp_path / "in.tmx") == (1, 0, 1)
    assert memory.import_tmx(tmp_path / "in.tmx") == (0, 1, 1)
    assert (memory.exact("門"), memory.exact("鐘")) == ("My <gate> & more", None)
    assert memory.export_tmx(tmp_path / "out.tmx") == 2
    other = Memory(tmp_path / "other.sqlite")
    assert other.import_tmx(tmp_path / "out.tmx") == (2, 0, 0)
    assert other.exact("門") == "My <gate> & more"
    other.close()


def test_a_foreign_file_is_refused_untouched(tmp_path):
    (tmp_path / "memory.sqlite").write_bytes(b"Not a database. " * 99)
    with pytest.raises(MeishoError, match="not a Meisho file"):
        Memory(tmp_path / "memory.sqlite")
    assert (tmp_path / "memory.sqlite").read_bytes() == b"Not a database. " * 99


def test_many_sentences_are_looked_up_as_each_would_be(memory):
    sources = [f"第{number}号の庭" for number in range(600)]
    memory.import_pairs([(source, f"Garden {number}") for number, source in enumerate(sources)], "")
    memory.add("第599号の庭", "The last garden")
    memory.import_pairs([("第599号の庭", "Imported later")], "")
    found = memory.exact_for([*sources, "第１号の庭", "ない庭"])
    assert (len(found), found["第１号の庭"], found["第599号の庭"]) == (601, "Garden 1", "The last garden")
