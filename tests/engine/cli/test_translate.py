import json
import socket

import pytest

from meisho.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "観光 案内"
    folder.mkdir()
    (folder / "用語.csv").write_bytes("仁和寺,Ninnaji Temple\r\n平安時代,Heian Period\r\n".encode("cp932"))
    (folder / "本文.txt").write_text("仁和寺は平安時代に建てられました。\n\nOpen 24h\n", "utf-8")
    monkeypatch.chdir(folder)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("Meisho opened a connection"))
    return folder


@pytest.mark.parametrize("method", ["auto", "synonym"])
def test_a_text_comes_back_line_for_line_with_its_terms(folder, capfd, method):
    assert main(["translate", "本文.txt", "-g", "用語.csv", "--method", method, "--report", "r.json"]) == 0
    sentence, blank, english = capfd.readouterr().out.splitlines()
    assert "Ninnaji Temple" in sentence
    assert "Heian Period" in sentence
    assert (blank, english) == ("", "Open 24h")
    [segment] = json.loads((folder / "r.json").read_text("utf-8"))["segments"]
    assert segment["after"] == sentence
    assert [sentence[slice(*term["target_span"])] for term in segment["terms"]] == [
        "Ninnaji Temple",
        "Heian Period",
    ]


def test_an_input_is_never_overwritten(folder, capfd):
    before = (folder / "本文.txt").read_bytes()
    assert main(["translate", "本文.txt", "-o", "./本文.txt"]) == 1
    assert (folder / "本文.txt").read_bytes() == before
    assert "本文.txt" in capfd.readouterr().err


def test_a_missing_file_is_refused_in_one_line(folder, capfd):
    assert main(["translate", "無い.txt"]) == 1
    [line] = capfd.readouterr().err.splitlines()
    assert "無い.txt" in line
