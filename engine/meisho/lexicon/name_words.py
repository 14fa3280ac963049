"""Ordinary Japanese that tells where a name starts and ends, and how Buddhist names are read."""

import re
import tomllib

from meisho_resources import ROOT

# That file says what each list is for.
_LISTS = tomllib.loads((ROOT / "name_words.toml").read_text(encoding="utf-8"))
TITLES = tuple(_LISTS["titles"].split())
LEADING = tuple(_LISTS["leading"].split())
TRAILING = tuple(_LISTS["trailing"].split())
DESCRIPTIVE = tuple(_LISTS["descriptive"].split())
REGIONS = tuple(_LISTS["regions"].split())
LANDMARKS = tuple(_LISTS["landmarks"].split())
FALSE_ENDINGS = tuple(_LISTS["false_endings"].split())
EVERYDAY = frozenset(_LISTS["everyday"].split())
CLANS = tuple(_LISTS["clans"].split())
_PAIR = re.compile(r"(\S+) (\S+)")
BUDDHIST = {kanji: kana for kana, group in _PAIR.findall(_LISTS["buddhist"]) for kanji in group}
POSITIONS = "前後横脇裏側辺隣内外上下左右東西南北近い口間中方面元下半来どり"
FIELD = re.compile(
    "[仏佛菩禅僧尼宗神祭祀堂殿塔廟茶庭雅]"
    "|如来|観音|地蔵|明王|天王|不動|弥陀|薬師|曼荼羅|伽藍|本尊|朱印|山水|山門|三門|楼門|唐門|方丈|庫裏|鐘楼|書院"
    "|灯籠|絵馬|参道|拝観|法要|法会|供養|写経|縁起|巡礼|札所|霊場|門跡|本山|開山|開基|山号|稲荷|八幡|天満|山車|山鉾"
    "|舞妓|芸妓|歌舞伎|狂言|能楽|浮世絵|屏風|襖絵|絵巻|蒔絵|町家|町屋|数寄屋|懐石|精進|湯葉|友禅|天守|内裏|埴輪"
    "|鳥居|.(?:料理|造り?|焼|織|染|塗|漬|像|餅)$"
)
"""Words of religion, buildings, the arts and food, which a general model is likely to get wrong."""
