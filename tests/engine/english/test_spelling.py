import gzip

from meisho.english.spelling import FOLDER, dictionary


def test_every_listed_word_is_found_and_nothing_beside_one():
    lines = gzip.decompress((FOLDER / "words.tsv.gz").read_bytes()).decode().splitlines()
    words = [line.partition("\t")[0] for line in lines]
    assert all(map(dictionary().weight, words))
    assert not any(map(dictionary().knows, ["", "!", "templ", "temple\t", "templex", "zzzzzz", "寺"]))
