import base64
import re

import pytest

from meisho.cli import main
from meisho.core.errors import Cancelled, MeishoError
from meisho.models import downloading
from meisho.models.catalogue import PINS, find_in_catalogue, list_catalogue
from meisho.models.downloading import download_model, save_model
from meisho.models.installed import bytes_in, models_folder, part_folder
from meisho.models.installing import install_models
from meisho.models.store import STARTER, find_model, list_models, weights_at

pytest_plugins = ["tests.model_fixtures"]

WEIGHTS = "/large/quickmt/quickmt-en-ja"
both_hosts = pytest.mark.parametrize("name", ["quickmt", "argos"])


def test_listing_connects_to_nothing(host, capsys):
    assert main(["models", "list"]) == main(["models", "list", "--downloads"]) == 0
    _starter, recommended, large, fast = capsys.readouterr().out.splitlines()
    assert re.match(r"hy-mt3-1.8b\t.*1350 MB\tApache 2.0.*8 GB of memory\tRecommended", recommended)
    assert re.match(r"hy-mt3-7b\t.*16 GB of memory", large)
    assert re.match(r"quickmt\t.*810 MB\tCC BY 4.0.*JParaCrawl.*research", fast)
    assert host.asked == []


def test_every_offer_is_pinned_and_states_the_size_of_its_pins():
    for entry in list_catalogue():
        assert entry.pins
        for pin in entry.pins:
            assert re.fullmatch("[0-9a-f]{40} [0-9a-f]{64}", f"{pin.revision} {pin.sha256}")
        if all(pin.size for pin in entry.pins):
            assert sum(pin.size for pin in entry.pins) / 1e6 == pytest.approx(entry.megabytes, abs=10)


def test_only_the_pinned_commit_is_asked_for_while_it_is_there(host):
    download_model(find_in_catalogue("quickmt"))
    commits = {path.split("/")[4] for path, _headers in host.asked if "/resolve/" in path}
    assert commits == {pin.revision for pin in PINS["quickmt"]}


@both_hosts
def test_a_download_installs_both_ways_and_asks_for_nothing_else(name, host, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "private")
    reports = []
    assert download_model(find_in_catalogue(name), progress=lambda *report: reports.append(report)) == [name]
    assert not find_model(name).borrows_backward
    assert len(list(models_folder().iterdir())) == 2
    received = [done for done, total in reports if total]
    assert received == sorted(received)
    model = find_model(name)
    assert received[-1] > sum(weights_at(half).weights_size() for half in (model.forward, model.backward))
    for path, headers in host.asked:
        assert path.partition("?")[0] in {*host.pages, "/dead-mirror"}
        assert "eole" not in path
        assert "Authorization" not in headers
        assert "agent/" not in headers["User-Agent"]


@both_hosts
def test_a_download_is_saved_and_carried_to_an_offline_desk(name, host, repack):
    assert main(["models", "download", name, "--to", str(repack.folder)]) == 0
    assert list(repack.folder.iterdir()) == [repack.folder / name]
    assert find_model().name == STARTER
    host.asked.clear()
    assert main(["models", "install", str(repack.folder / name)]) == 0
    assert (find_model().name, find_model().borrows_backward, host.asked) == (name, False, [])


@both_hosts
def test_everything_goes_through_the_proxy(name, host, proxy):
    download_model(find_in_catalogue(name), proxy.address.replace("http://", "user:secret@"))
    assert host.asked == []
    password = "Basic " + base64.b64encode(b"user:secret").decode()
    assert {headers["Proxy-Authorization"] for _path, headers in proxy.asked} == {password}


def test_the_systems_proxy_is_the_default(host, proxy, monkeypatch):
    monkeypatch.setenv("http_proxy", proxy.address)
    assert download_model(find_in_catalogue("quickmt")) == ["quickmt"]
    assert host.asked == []


def test_a_mistyped_proxy_is_refused_without_showing_its_password(host):
    with pytest.raises(MeishoError, match="HOST:PORT") as refusal:
        download_model(find_in_catalogue("quickmt"), host.address.replace("http://", "htp://user:secret@"))
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("quickmt", lambda host: host.cut.add(WEIGHTS), "failed.*goes on from"),
        ("quickmt", lambda host: host.pages.update({WEIGHTS: host.pages[WEIGHTS][::-1]}), "changed"),
        ("quickmt", lambda host: host.pages.clear(), r"HTTP 404.*\*\.hf\.co"),
        ("quickmt", lambda host: host.pages.update(dict.fromkeys(host.pages, b"<p>Log in")), "web page"),
        ("quickmt", lambda host: host.pages.update({p: b"?" for p in host.pages if "spm" in p}), "damaged"),
        ("argos", lambda host: host.pages.update({"/index.json": b"<p>Log in"}), "proxy"),
        ("argos", lambda host: host.pages.update({"/index.json": b"[]"}), "no longer"),
        ("argos", lambda host: host.pages.update({"/ja_en": b"Blocked"}), "^argos.*not a model"),
        ("argos", lambda host: host.cut.add("/en_ja"), "failed"),
    ],
)
def test_a_bad_download_installs_nothing_and_spoils_no_later_one(name, spoil, cause, host, repack):
    pages, entry = dict(host.pages), find_in_catalogue(name)
    spoil(host)
    with pytest.raises(MeishoError, match=cause):
        download_model(entry)
    with pytest.raises(MeishoError, match=cause):
        save_model(entry, repack.folder)
    assert [model.name for model in list_models()] == [STARTER]
    assert not (repack.folder / name).exists()
    host.pages, host.cut = pages, set()
    assert download_model(entry) == [name]


@both_hosts
def test_an_oversized_download_is_refused_before_it_arrives(name, host, monkeypatch):
    monkeypatch.setattr(downloading, "MOST_WEIGHTS_BYTES", 2_000_000)
    with pytest.raises(MeishoError, match="larger than 2 MB"):
        download_model(
            find_in_catalogue(name), progress=lambda done, _total: done and pytest.fail("It arrived.")
        )


def cancelled_halfway(entry):
    """Returns how much is kept, which is more than the first file's half."""

    def cancel(done, _total):
        if done > 7_000_000:
            raise Cancelled

    with pytest.raises(Cancelled):
        download_model(entry, progress=cancel)
    return bytes_in(part_folder(entry.name))


@both_hosts
@pytest.mark.parametrize("resumes", [True, False])
def test_a_cancelled_download_goes_on_where_it_stopped_if_the_server_allows(name, resumes, host):
    entry, host.resumes = find_in_catalogue(name), resumes
    kept = cancelled_halfway(entry)
    assert (kept > 7_000_000, len(list_models())) == (True, 1)
    host.asked.clear()
    assert download_model(entry) == [name]
    assert f"bytes={kept}-" in [headers["Range"] for _path, headers in host.asked]
    assert find_model(name).size == find_model(STARTER).size
    assert not part_folder(name).exists()


def test_a_line_that_keeps_breaking_still_gets_each_byte_once(host):
    host.most_at_once = 3_000_000
    assert download_model(find_in_catalogue("quickmt")) == ["quickmt"]
    stored = [path for path in models_folder().rglob("*") if path.is_file() and path.name != "meisho.json"]
    assert host.sent == sum(path.stat().st_size for path in stored)


def test_a_gateways_page_does_not_overwrite_what_has_arrived(host):
    entry = find_in_catalogue("quickmt")
    kept = cancelled_halfway(entry)
    host.pages, host.resumes = dict.fromkeys(host.pages, b"<p>Log in"), False
    with pytest.raises(MeishoError, match="web page"):
        download_model(entry)
    assert bytes_in(part_folder("quickmt")) == kept


def test_a_part_that_changed_on_disk_is_noticed_and_fetched_afresh(host):
    entry = find_in_catalogue("quickmt")
    cancelled_halfway(entry)
    with next(part_folder("quickmt").rglob("model.bin")).open("r+b") as weights:
        weights.write(b"changed")
    with pytest.raises(MeishoError, match="changed"):
        download_model(entry)
    assert download_model(entry) == ["quickmt"]


def test_an_unfinished_download_can_be_deleted_without_connecting(host, capsys):
    cancelled_halfway(find_in_catalogue("quickmt"))
    host.asked.clear()
    assert main(["models", "download", "quickmt", "--discard"]) == 0
    assert capsys.readouterr().out == "Deleted 7 MB of quickmt.\n"
    assert (list(models_folder().iterdir()), host.asked) == ([], [])


def test_the_recommended_model_is_installed_under_the_name_of_its_offer(
    host, tiny_gguf, tmp_path, monkeypatch
):
    [pin] = PINS["hy-mt3-1.8b"]
    served = host.offer(pin, {pin.weights: tiny_gguf(tmp_path / "tiny.gguf", chat=True).read_bytes()})
    monkeypatch.setitem(PINS, "hy-mt3-1.8b", (served._replace(revision="erased"),))
    host.pages[f"/{pin.repository}/resolve/main/{pin.weights}"] = f"/large/{pin.repository}"
    assert download_model(find_in_catalogue(None)) == ["hy-mt3-1.8b"]
    assert install_models(save_model(find_in_catalogue(None), tmp_path)) == ["hy-mt3-1.8b"]
