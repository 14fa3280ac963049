import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meisho.cli import main
from meisho.core.errors import Cancelled
from meisho.core.spans import Span
from meisho.facts.style import HouseStyle, NameForm, NamingStyle
from meisho.formats.document import Furigana, Segment
from meisho.glossary.entries import Entry
from meisho.glossary.matching import Glossary
from meisho.learning.missing_terms import ReadingOrigin, suggest_terms
from meisho.settings import Settings, load_settings, save_settings, settings_path


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MEISHO_HOME", str(tmp_path_factory.mktemp("home")))


def suggested(*texts, **options):
    return suggest_terms([Segment(text, "") for text in texts], **options)


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("伏見稲荷大社", "Fushimi Inari-taisha Shrine"),
        ("西本願寺", "Nishi Hongan-ji Temple"),
        ("哲学の道", "Tetsugaku-no-michi Path"),
        ("宝ヶ池", "Takaragaike Pond"),
        ("仁和寺", "Ninna-ji Temple"),
        ("鞍馬寺", "Kurama-dera Temple"),
        ("東寺", "To-ji Temple"),
        ("三千院", "Sanzen-in Temple"),
        ("芳春院", "Hoshun-in Temple"),
        ("鴨川", "Kamo-gawa River"),
        ("宇治橋", "Uji-bashi Bridge"),
        ("渡月橋", "Togetsu-kyo Bridge"),
        ("富士山", "Mt. Fuji"),
        ("嵐山", "Mt. Arashiyama"),
        ("東福寺駅", "Tofukuji Station"),
        ("山陰本線", "San'in Main Line"),
        ("徳川家康", "Tokugawa Ieyasu"),
        ("藤原道長", "Fujiwara no Michinaga"),
        ("井上", "Inoue"),
        ("後白河天皇", "Emperor Goshirakawa"),
        ("五重塔", "five-story pagoda"),
        ("配水池", "distribution reservoir"),
        ("七福神", "Seven Lucky Gods"),
        ("岡山", "Okayama"),
        ("品川", "Shinagawa"),
        ("東京都", "Tokyo Metropolis"),
        ("偕楽園", "Kairaku-en Garden"),
        ("芋窪", "Imokubo"),
        ("福生市", "Fussa City"),
        ("玉川上水", "Tamagawa Aqueduct"),
        ("白雲寺", "Hakuun-ji Temple"),
    ],
)
def test_a_name_is_found_whole_and_spelt(japanese, english):
    [term] = suggested(f"きょうは{japanese}について話します。")
    assert (term.source, term.english, term.origin) == (japanese, english, ReadingOrigin.GUESS)
    assert term.span.of(term.context) == japanese


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("京都市左京区にある。", ["京都市", "左京区"]),
        ("世界遺産下鴨神社の境内", ["下鴨神社"]),
        ("現在東寺では", ["東寺"]),
        ("平等院鳳凰堂", ["平等院", "鳳凰堂"]),
        ("駅前の道を旅行会社の観光客がお寺へ歩く。", []),
        ("調査対象駅を歴代天皇が見た。", []),
        ("平成18年に三十人が来た。", []),
    ],
)
def test_where_names_start_and_end(text, names):
    assert [term.source for term in suggested(text)] == names


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        (NamingStyle(), ["Kiyomizu-dera Temple", "To-ji Temple"]),
        (NamingStyle(NameForm.JOINED), ["Kiyomizudera Temple", "Toji Temple"]),
        (NamingStyle(NameForm.BARE, macrons=True), ["Kiyomizu Temple", "Tōji Temple"]),
    ],
)
def test_house_style(style, expected):
    assert [term.english for term in suggested("清水寺と東寺", style=style)] == expected


def test_the_tourism_agencys_style_keeps_only_some_names_whole():
    terms = suggested("清水寺、日比谷公園、利根川、月山", style=NamingStyle(NameForm.AGENCY))
    assert {term.english for term in terms} == {
        "Kiyomizu-dera Temple",
        "Hibiya Park",
        "Tone River",
        "Mt. Gassan",
    }


@pytest.mark.parametrize(
    ("text", "english", "origin"),
    [
        ("清水寺（せいすいじ）", "Seisui-ji Temple", ReadingOrigin.DOCUMENT),
        ("成相寺(なりあいじ、704年創建)", "Nariai-ji Temple", ReadingOrigin.DOCUMENT),
        ("私市駅《きさいちえき》", "Kisaichi Station", ReadingOrigin.DOCUMENT),
        ("藤原定家（ふじわらのさだいえ）", "Fujiwara no Sadaie", ReadingOrigin.DOCUMENT),
        ("翠嵐瀧寺（すいらんろうじ）", "Suiranro-ji Temple", ReadingOrigin.DOCUMENT),
        ("善峯（よしみね）寺", "Yoshimine-dera Temple", ReadingOrigin.GUESS),
        ("仁和寺（こちら）", "Ninna-ji Temple", ReadingOrigin.GUESS),
    ],
)
def test_a_reading_in_brackets_comes_first(text, english, origin):
    assert [(term.english, term.origin) for term in suggested(text)] == [(english, origin)]


def test_furigana_anywhere_serves_every_occurrence_and_only_it_is_stored():
    read = Segment("ここは清水寺です。", "", furigana=(Furigana(Span(3, 6), "せいすいじ"),))
    temple, river = suggest_terms([Segment("鴨川と清水寺", ""), read])
    assert (temple.count, temple.segment, river.count) == (2, 1, 1)
    assert temple.entry() == Entry("清水寺", "Seisui-ji Temple", "せいすいじ")
    assert river.entry("the Kamo") == Entry("鴨川", "the Kamo")


def test_a_glossary_covers_its_terms_but_not_longer_names():
    held = Entry("本願寺", "Honganji")
    glossary = Glossary([held, Entry("竜安寺", "Ryoanji")])
    [term] = suggested("本願寺と龍安寺と西本願寺", glossary=glossary)
    assert (term.source, term.holds) == ("西本願寺", (held,))


def test_progress_can_stop_it():
    def stop(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        suggested("東寺", progress=stop)


PARTS = [
    *"寺山川の道院東上ヶ家一（）、 ・ーッｶ゙𠮷々3",
    "神社",
    "藤原",
    "清水",
    "京都",
    "（じ）",
    "（やま）",
    "天皇",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=8).map("".join), st.sampled_from(NameForm))
def test_any_text_gives_latin_english_and_a_place_in_the_context(text, form):
    for term in suggested(text, style=NamingStyle(form)):
        assert term.english.isascii()
        assert term.span.of(text)


def test_the_command_follows_the_settings_and_survives_a_bad_file(tmp_path, capsys):
    (tmp_path / "a.txt").write_bytes("鴨川と東寺。\r\n東寺と\t仁和寺。".encode("cp932"))
    (tmp_path / "g.csv").write_text("仁和寺,Ninnaji\n", "utf-8")
    (tmp_path / "b.docx").write_bytes(b"no")
    save_settings(Settings(style=HouseStyle(naming=NamingStyle(NameForm.JOINED, True))))
    command = ["glossary", "suggest", str(tmp_path / "a.txt"), "-g", str(tmp_path / "g.csv")]
    assert main(command) == 0
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()]
    assert rows[0] == ["東寺", "Tōji Temple", "2", "とうじ", "guess", "鴨川と東寺。"]
    assert [row[0] for row in rows] == ["東寺", "鴨川"]
    assert main(["glossary", "suggest", str(tmp_path), "--names", "hyphen", "--no-macrons"]) == 1
    printed = capsys.readouterr()
    assert "To-ji Temple" in printed.out
    assert "b.docx" in printed.err


def test_settings_without_a_naming_style_still_load():
    save_settings(Settings())
    settings_path().write_text('{"version": 1, "theme": "dark"}')
    assert load_settings() == Settings(theme="dark")
