import pytest


@pytest.fixture(autouse=True)
def _empty_shelf(tmp_path, monkeypatch):
    monkeypatch.setenv("MEISHO_HOME", str(tmp_path / "翻訳 作業"))
