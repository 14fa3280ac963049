"""A paid job from the quote to the revised delivery, and then a second client's.

It is done by key presses, with the real model. The files are model-written.
"""

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from openpyxl import Workbook, load_workbook
from PySide6.QtWidgets import QApplication

from meisho.project.rows import State
from meisho_gui.features.sentence_panel import SentencePanel

GLOSSARY = """松江観光協会 対訳表,,,
No.,日本語,英語,備考
1,松江城,Matsue Castle,
2,松江駅,Matsue Station,
3,ぼてぼて茶,botebotecha,斜体。初出は (tea with rice) を補足
"""
CASTLE = "松江城は国宝です。"
BOATS = "船内は|*禁煙|で、運航状況は|@公式サイト|でご確認ください。"
TEA = "月照寺でぼてぼて茶を味わえます。"
BUS = "松江駅の7番のりばから|*循環バス|に乗ってください。"
HOURS = "受付は9時から、見学は17時までです。"
FEE = "入場料は680円です。"
PAMPHLET = [CASTLE, BOATS, TEA, BUS, HOURS, FEE]
SIGNS = [
    ("場所", "日本語", "英語", "文字数上限"),
    ("天守", "関係者以外立入禁止", None, 20),
    ("天守", "靴を脱いでください", None, 12),
    ("堀", "出口", "Way Out", 10),
    ("門", CASTLE, None, 40),
]


def write_pamphlet(path, paragraphs):
    """Runs are divided by |. One that starts with * is bold, and one with @ is a link."""
    document = docx.Document()
    for text in paragraphs:
        paragraph = document.add_paragraph()
        for part in text.split("|"):
            run = paragraph.add_run(part.lstrip("*@"))
            run.bold = part.startswith("*") or None
            if part.startswith("@"):
                link = OxmlElement("w:hyperlink")
                address = document.part.relate_to("https://example.com/", RELATIONSHIP_TYPE.HYPERLINK, True)
                link.set(qn("r:id"), address)
                run.element.addprevious(link)
                link.append(run.element)
    document.save(path)
    return path


def delivered(path):
    """Each paragraph, with *bold*, _italics_ and [links]."""

    def marked(part):
        if hasattr(part, "address"):
            return f"[{part.text}]"
        text = f"_{part.text}_" if part.italic else part.text
        return f"*{text}*" if part.bold else text

    return ["".join(map(marked, each.iter_inner_content())) for each in docx.Document(path).paragraphs]


def entering(user, text, key="Return"):
    return lambda _dialog: (user.type(text), user.press(key))


def pressing(user, *keys):
    return lambda _dialog: user.press(*keys)


def on_words(user, words, key):
    start = user.table.editor.text().index(words)
    user.press("Ctrl+Home", *["Right"] * start, *["Shift+Right"] * len(words), key)


def write(user, english):
    """Returns the kinds of its findings."""
    user.rewrite(english)
    user.wait(lambda: user.window.row.translation == english)
    return {finding.kind for finding in user.window.row.findings}


def confirm(user):
    user.press("Ctrl+Return")
    user.settle()


def quote(user, file, *keys):
    """The price of `file` at 10 yen a character, as the exported quote has it."""
    path = file.with_suffix(".quote.xlsx")

    def step(dialog):
        user.through("Alt+F", user.name_file(file))
        user.press(*keys, "Alt+P")
        user.rewrite("10")
        user.wait(lambda: dialog.counts)
        user.through("Alt+E", user.name_file(path))
        user.wait(lambda: path.name in dialog.status.text())
        user.press("Esc")

    user.through("F4", step)
    return list(load_workbook(path).active.values)[-1][-1]


def take_on(user, name, glossary, *style_keys):
    user.through("Ctrl+Shift+K", entering(user, name))
    user.settle()
    user.choose("Ctrl+I", glossary, user.accept)
    user.through("Ctrl+,", pressing(user, "Tab", "Tab", "Tab", *style_keys, "Return"))
    user.settle()


def translate_the_pamphlet(user):
    assert "Matsue Castle" in user.rows[0].drafted and "¥680" in user.rows[5].drafted
    assert "9:00 a.m." in user.rows[4].drafted and "5:00 p.m." in user.rows[4].drafted
    write(user, "Matsue Castle is a National Treasure.")
    confirm(user)

    write(user, "Smoking is not allowed on board. Sailings are listed online.")
    for words in ("online", "not allowed"):
        on_words(user, words, "Ctrl+P")
    confirm(user)

    write(user, "Try botebotecha at Gesshoji Temple.")
    user.through("Ctrl+M", entering(user, "Is it served all year?", "Ctrl+Return"))
    confirm(user)

    write(user, "Stop 7")  # Whatever the draft said, its bold words are now gone.
    assert "lost-formatting" in write(user, "Take the Lakeline from Stop 7 at Matsue Station.")
    on_words(user, "the Lakeline", "Ctrl+P")
    on_words(user, "Stop 7", "Ctrl+I")
    confirm(user)

    write(user, "Reception opens at 9:00 a.m., and visits end at 5:00 p.m.")
    confirm(user)

    assert write(user, "Teh admission fee  is 680 yen.") == {"spelling", "punctuation", "style"}
    user.press(*["Ctrl+."] * 3)
    confirm(user)
    assert not any(row.is_open for row in user.rows)


def ask_and_have_it_reviewed(user, folder):
    user.choose("Ctrl+Shift+X", folder / "質問.xlsx")
    questions = [line[4] for line in load_workbook(folder / "質問.xlsx").active.values][1:]
    assert questions[0] == "Is it served all year?" and "月照寺" in questions[1]

    user.choose("Ctrl+Shift+R", review := folder / "確認.docx")
    document = docx.Document(review)
    lines = [line.cells for line in document.tables[0].rows][1:]
    assert {cells[3].text for cells in lines} == {"Confirmed"}
    assert lines[2][2].text == "Try botebotecha (tea with rice) at Gesshoji Temple."
    for number, old, new in ((1, "are listed", "are shown"), (2, "Try", "Taste"), (5, "680", "860")):
        lines[number][2].text = lines[number][2].text.replace(old, new)
    lines[0][-1].text = "Good"
    document.save(review)
    user.choose("Ctrl+Shift+D", review, pressing(user, "Shift+A", "Return"))
    assert [len(row.notes) for row in user.rows] == [1, 0, 1, 0, 0, 1]  # The wrong price is only a note.
    assert user.session.memory.exact(TEA) == "Taste botebotecha at Gesshoji Temple."


def fill_in_the_signs(user, folder):
    book = Workbook()
    for line in SIGNS:
        book.active.append(line)
    book.save(folder / "看板.xlsx")
    user.choose("Ctrl+O", folder / "看板.xlsx", user.accept)
    assert [row.state for row in user.rows] == [State.DRAFT, State.DRAFT, State.EXISTING, State.MEMORY]
    confirm(user)
    assert (user.rows[0].translation, user.rows[0].findings) == ("Staff only", ())
    assert "over-limit" in write(user, "Take off your shoes")
    assert "over-limit" not in write(user, "Shoes off")
    confirm(user)
    user.choose("Ctrl+Shift+R", folder / "看板の確認.xlsx")
    assert load_workbook(folder / "看板の確認.xlsx").active["E3"].value == "Confirmed\nLength limit: 12"
    user.choose("Ctrl+Shift+E", folder / "看板.en.xlsx")
    english = "英語", "Staff only", "Shoes off", "Way Out", "Matsue Castle is a National Treasure."
    assert list(load_workbook(folder / "看板.en.xlsx").active.values) == [
        (place, japanese, cell, limit)
        for (place, japanese, _, limit), cell in zip(SIGNS, english, strict=True)
    ]


def answer_an_e_mail(user):
    QApplication.clipboard().setText(f"> 松江城は国宝\n> です。{FEE}{TEA}\n\nよろしくお願いいたします。")

    def copy(_dialog):
        user.press("Ctrl+Return")
        user.wait(lambda: ">" not in QApplication.clipboard().text())
        user.press("Esc")

    user.through("Ctrl+Shift+T", copy)
    return QApplication.clipboard().text()


def test_the_job(user, folder):
    (folder / "glossary.csv").write_bytes(GLOSSARY.encode("cp932"))
    take_on(user, "Matsue", folder / "glossary.csv", "Down", "Tab", "Down")  # ¥ and the 12-hour clock.
    pamphlet = write_pamphlet(folder / "案内.docx", PAMPHLET)
    assert quote(user, pamphlet) == 10 * sum(letter not in "|*@" for letter in "".join(PAMPHLET))

    user.choose("Ctrl+O", pamphlet)
    translate_the_pamphlet(user)
    ask_and_have_it_reviewed(user, folder)
    user.choose("Ctrl+Shift+E", folder / "案内.en.docx")
    english = [
        "Matsue Castle is a National Treasure.",
        "Smoking is *not allowed* on board. Sailings are shown [online].",
        "Taste _botebotecha_ (tea with rice) at Gesshoji Temple.",
        "Take *the Lakeline* from _Stop 7_ at Matsue Station.",
        "Reception opens at 9:00 a.m., and visits end at 5:00 p.m.",
        "The admission fee is ¥680.",
    ]
    assert delivered(folder / "案内.en.docx") == english

    fill_in_the_signs(user, folder)
    assert answer_an_e_mail(user) == f"{english[0]} {english[5]} {english[2].replace('_', '')}\n\nThank you."

    # The revision changes a bus stop and a price.
    changed = [each.replace("7番", "12番").replace("680", "800") for each in PAMPHLET]
    revised = write_pamphlet(folder / "案内 改訂.docx", changed)
    user.choose("Ctrl+O", pamphlet)
    assert 0 < quote(user, revised, "Alt+R", "End") < 10 * len(BUS + FEE)

    def preview(dialog):
        assert dialog.table.item(2, 0).text() == "Repaired match"
        user.press("Return")

    user.choose("Ctrl+R", revised, preview)
    user.press("Ctrl+Shift+W")
    assert [row.state for row in user.session.segments.rows] == [State.REPAIRED] * 2
    assert user.feature(SentencePanel).panel.isVisible()
    confirm(user)
    confirm(user)
    user.choose("Ctrl+Shift+E", folder / "改訂.en.docx")
    english = [each.replace("Stop 7", "Stop 12").replace("680", "800") for each in english]
    assert delivered(folder / "改訂.en.docx") == english

    # A second client has other terms and another style, and gets nothing of the first's.
    (inn := folder.with_name("旅館")).mkdir()
    (inn / "glossary.csv").write_text("松江城,Chidori Castle", encoding="utf-8")
    take_on(user, "Inn", inn / "glossary.csv", "End", "Tab", "End")  # JPY and the 24-hour clock.
    user.choose("Ctrl+O", write_pamphlet(inn / "ご案内.docx", [CASTLE, HOURS, FEE]), user.accept)
    assert [row.state for row in user.rows] == [State.DRAFT] * 3
    for row, words in zip(user.rows, ("Chidori Castle", "17:00", "JPY 680"), strict=True):
        assert words in row.drafted
    user.wait(lambda: "Another client" in user.feature(SentencePanel).panel.toPlainText())
    write(user, "Chidori Castle is a treasure of the nation.")
    confirm(user)

    # The first client's next job is in their own words and style.
    notice = write_pamphlet(folder / "お知らせ.docx", [CASTLE, TEA, "駐車場は300円です。"])
    user.choose("Ctrl+O", notice, pressing(user, "M", "Return"))
    assert "¥300" in user.rows[2].drafted
    user.choose("Ctrl+Shift+E", folder / "お知らせ.en.docx")
    assert delivered(folder / "お知らせ.en.docx")[:2] == [english[0], english[2]]
