"""The things that a Japanese text names: hazards, directions and other topics, ingredients, and the rest."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from meisho.core.spans import Span
from meisho.english.topics import find_foods, find_wording
from meisho.facts.statements import Statement, find_statements
from meisho.japanese.folding import normalise
from meisho.japanese.romanisation import hepburn
from meisho.japanese.script import ANY_KANJI
from meisho.japanese.sentences import split_sentences
from meisho.japanese.tokens import Token, spelling, tokenise
from meisho.lexicon.index import Tag, shipped_lexicon
from meisho.lexicon.ingredients import Ingredient, ingredient_of, ingredients
from meisho.lexicon.topics import Topic, topics_in_reach

# Each word of a notice is compared with every other, which would be slow for a whole page.
_LONGEST_ROW = 500
_LONGEST_NOTICE = 64
_LONGEST_PLAIN_NOTICE = 20
_LONGEST_BRIEF_NOTICE = 32
_MOST_TOKENS = 3
# The tokeniser may take the かに of えび・かに for two particles, so these show where a word in kana is.
_STARTS_AN_ITEM = re.compile(
    r"(?<!\w)|(?<=[^\Wぁ-ん][とや])|(?<=(?:さば|えび|いか|かに|たこ|そば|ごま)[とや])"
)
_ENDS_AN_ITEM = re.compile("(?![ぁ-ん])|[のをがはとやもでに]")
_ENDS_A_NAME = re.compile("[寺院山川町村橋城]|神社|温泉")
_ALSO_ALIVE = "牛豚鶏鴨魚貝"
_STARTS_NO_WORD = ("助詞", "助動詞", "補助記号", "代名詞", "接頭辞", "連体詞", "接続詞")
# Prose ends as である, 建てた or 知られています do.
_PLAIN_ENDING = re.compile("(?:[うくぐつぶむるただり]|(?<![までっ])す|(?<![さまし])い|ず)\\W*$")
_NARRATIVE = re.compile(
    "(?:(?:建て|造ら|作ら|築か|創建さ)ら?れまし|でし|てい(?:まし)?|ありまし|なりまし|っ|い)た(?:。|$)"
    "|[0-9]年[^、。]{0,12}に|(?:知ら|呼ば|[言い]わ|伝え|親しま)れ|である"
)
# These make a notice of any sentence, however long.
_INSTRUCTS = re.compile(
    "(?:ください|下さい|ましょう|お願い(?:いた)?します|禁止(?:です|します)?|(?:でき|いただけ|おり)ません)\\W*$"
    "|アレルギー|アレルゲン|原材料"
)
_ABOUT_FOOD = re.compile(
    "食|料理|含|使[用っいわ]|入[りっ]|アレル|材料|成分|[焼煮揚炒蒸茹丼鍋汁麺漬粉油味]|ゆで|抜[きい]|だし|出汁|スープ|ソース|メニュー"
    "|フリー|飲|由来|製造|工場|刺身|寿司|添え|和え|召し上"
)
# The same kana, as other words: 駅のそば (beside the station), いくらですか (how much).
_NO_INGREDIENT = re.compile(
    "(?<=[のぐお])そば(?=[にでのを]|$)(?!を[使食打])|いくら(?![・、,の丼をとや)]|入り|$)|もも(?=肉)|(?<=[渡欧日北南])米|乳[酸児幼]"
    "|(?<=焼き|中華|沖縄)そば|(?<=[飲甘])酒|いか(?=[がにな])"
)


class NamedTopic(NamedTuple):
    span: Span
    topic: Topic
    sound: str
    """In Latin letters, since a translator may keep it as a name."""


class NamedIngredient(NamedTuple):
    span: Span
    ingredient: Ingredient


class NamedWord(NamedTuple):
    span: Span
    is_a_verb: bool
    wordings: tuple[str, ...]
    """The lexicon's English for it."""
    sound: str
    may_be_food: bool


class Named:
    """Each part is worked out once, when a rule first asks for it. Spans are in the text as it was typed."""

    def __init__(self, typed: str) -> None:
        self._typed, self._normalised = typed, normalise(typed)
        self.text = self._normalised.text
        self._tokens = tokenise(self.text)

    @cached_property
    def is_a_notice(self) -> bool:
        """A sign, a rule or a menu is translated closely. A description is retold, and may lose a "north"."""
        if len(self.text) > _LONGEST_ROW:
            return False
        sentences = [span.of(self.text) for span in split_sentences(self.text)]
        return bool(_INSTRUCTS.search(self.text)) or (
            not _NARRATIVE.search(self.text)
            and all(
                len(sentence)
                <= (_LONGEST_PLAIN_NOTICE if _PLAIN_ENDING.search(sentence) else _LONGEST_NOTICE)
                for sentence in sentences
            )
        )

    @property
    def is_brief(self) -> bool:
        """A longer text has words enough for one to look like another's opposite by chance."""
        return self.is_a_notice and len(self.text) <= _LONGEST_BRIEF_NOTICE

    @cached_property
    def is_about_food(self) -> bool:
        is_a_label = not re.search("[。?]", self.text) or self.text.endswith("す。")
        return self.is_a_notice and bool(is_a_label or _ABOUT_FOOD.search(self.text))

    @cached_property
    def statements(self) -> list[Statement]:
        return find_statements(self._typed)

    @cached_property
    def topics(self) -> list[NamedTopic]:
        if len(self.text) > _LONGEST_ROW:
            return []
        found = [
            (Span(*words.span()), topic)
            for topic in topics_in_reach(self.text)
            for words in _pattern(topic.japanese).finditer(self.text)
            if not _ENDS_A_NAME.match(self.text, words.end())
        ]
        whole = [(span, topic, tokens) for span, topic in found if (tokens := self._whole_words(span))]
        longest = (
            NamedTopic(self._normalised.original(span), topic, _sound(tokens))
            for span, topic, tokens in whole
            if not any(other.holds(span) and other != span for other, _topic, _tokens in whole)
        )
        return sorted(each for each in longest if not self._is_in_another_word(each))

    def _is_in_another_word(self, named: NamedTopic) -> bool:
        """大人気 (very popular) has no adult in it, as its English shows."""
        longer = (
            w for w in self.words if w.span.holds(named.span) and w.span != named.span and not w.is_a_verb
        )
        wordings = "; ".join(wording for word in longer for wording in word.wordings)
        patterns = filter(None, (named.topic.english, named.topic.also))
        return bool(wordings) and not any(find_wording(wordings, pattern) for pattern in patterns)

    @cached_property
    def ingredients(self) -> list[NamedIngredient]:
        found = []
        for words in _ingredient_pattern().finditer(self.text):
            span, ingredient = Span(*words.span()), ingredient_of(words[0])
            if ingredient and not _NO_INGREDIENT.match(self.text, span.start):
                place = self._normalised.original(span)
                if self._is_an_ingredient(span, place, ingredient):
                    found.append(NamedIngredient(place, ingredient))
        return found

    @cached_property
    def words(self) -> list[NamedWord]:
        """Nouns and verbs. A compound is there both whole and in parts."""
        return list(self._words())

    def _words(self) -> Iterator[NamedWord]:
        lexicon, tokens = shipped_lexicon(), self._tokens
        for start, first in enumerate(tokens):
            if first.pos[0] in _STARTS_NO_WORD or first.pos[1] in ("数詞", "非自立可能"):
                continue
            for end in range(start + 1, min(start + _MOST_TOKENS, len(tokens)) + 1):
                run, last = tokens[start:end], tokens[end - 1]
                if last.pos[0] in ("助詞", "助動詞", "補助記号"):
                    break
                japanese = spelling(run[:-1]) + (last.base if last.form else last.surface)
                entries = lexicon.words(japanese)
                if entries or len(run) == 1:
                    is_in_kana = not re.search("[^ぁ-ー]", japanese) and not last.form
                    yield NamedWord(
                        self._normalised.original(Span(first.start, last.end)),
                        last.pos[0] == "動詞",
                        tuple(wording for entry in entries for sense in entry.senses for wording in sense),
                        _sound(run),
                        is_in_kana or any(Tag.FOOD in e.tags or Tag.SPECIES in e.tags for e in entries),
                    )

    def _whole_words(self, span: Span) -> Sequence[Token]:
        """None if `span` cuts into a word, as 東 does into 東京. A verb or a compound may go on."""
        tokens = [token for token in self._tokens if token.start < span.end and span.start < token.end]
        if not tokens or tokens[0].start != span.start:
            return ()
        may_go_on = tokens[-1].form or (
            tokens[-1].pos[1] != "固有名詞" and len(ANY_KANJI.findall(span.of(self.text))) > 1
        )
        return tokens if tokens[-1].end == span.end or may_go_on else ()

    def _is_an_ingredient(self, span: Span, place: Span, ingredient: Ingredient) -> bool:
        """Part of a word is one if the word's English says so: 桜えび is a shrimp, 鯛焼き no bream."""
        is_kana = not re.search("[^ぁ-ん]", span.of(self.text))
        ends_an_item = bool(_ENDS_AN_ITEM.match(self.text, span.end))
        if is_kana and ends_an_item and _STARTS_AN_ITEM.match(self.text, span.start):
            return True
        longer = [word for word in self.words if word.span.holds(place) and word.span != place]
        if wordings := "; ".join(wording for word in longer for wording in word.wordings):
            is_eaten = any(word.may_be_food for word in longer) or bool(_ABOUT_FOOD.search(self.text))
            return is_eaten and any(food.says(ingredient) for food in find_foods(wordings))
        # The tokeniser may cut up a name in kana, as it does くるみ.
        if (
            span.end - span.start > 2
            and ends_an_item
            and any(t.start == span.start and t.pos[0] != "接尾辞" for t in self._tokens)
        ):
            return True
        # One kanji among others is more often part of a name, and 牛 may be a cow.
        around = self.text[max(0, span.start - 1) : span.end + 1]
        is_among_kanji = span.end - span.start == 1 and len(ANY_KANJI.findall(around)) > 1
        if (is_among_kanji or span.of(self.text) in _ALSO_ALIVE) and not _ABOUT_FOOD.search(self.text):
            return False
        tokens = self._whole_words(span)
        return bool(tokens) and not tokens[-1].form and tokens[0].pos[0] != "助詞"


def _sound(tokens: Sequence[Token]) -> str:
    return hepburn("".join(token.reading or token.surface for token in tokens))


@cache
def _pattern(japanese: str) -> re.Pattern[str]:
    return re.compile(japanese)


@cache
def _ingredient_pattern() -> re.Pattern[str]:
    spellings = (spelling for each in ingredients() for spelling in each.japanese)
    return re.compile("|".join(sorted(spellings, key=len, reverse=True)))
