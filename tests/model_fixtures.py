"""The starter repacked into other makers' layouts, and servers on loopback that offer it."""

import hashlib
import json
import struct
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

import meisho_resources

REVISION = "0123456789abcdef0123456789abcdef01234567"


def as_binary_version_5(weights):
    """Before config.json, a flag among the weights told CTranslate2 to end the source."""
    count_at = 4 + 2 + struct.unpack_from("<H", weights, 4)[0] + 4  # Past the version, name and revision.
    count = struct.pack("<I", struct.unpack_from("<I", weights, count_at)[0] + 1)
    name = b"with_source_eos\0"
    flag = struct.pack("<H", len(name)) + name + struct.pack("<BBIb", 0, 1, 1, 1)  # One int8, which is 1.
    return struct.pack("<I", 5) + weights[4:count_at] + count + flag + weights[count_at + 4 :]


class Repacker:
    def __init__(self, folder):
        self.folder = folder

    def argos(self, direction="ja_en", **metadata):
        path = meisho_resources.ROOT / "models" / f"kyoto-starter-{direction}.argosmodel"
        with zipfile.ZipFile(path) as archive:
            files = {n.partition("/")[2]: archive.read(n) for n in archive.namelist() if not n.endswith("/")}
        files["metadata.json"] = json.dumps(json.loads(files["metadata.json"]) | metadata).encode()
        return files

    def old_argos(self):
        files = self.argos() | {"stanza/resources.json": b"{}"}
        del files["model/config.json"]
        files["model/model.bin"] = as_binary_version_5(files["model/model.bin"])
        for side in ("source", "target"):
            pieces = json.loads(files.pop(f"model/{side}_vocabulary.json"))
            files[f"model/{side}_vocabulary.txt"] = "".join(f"{piece}\n" for piece in pieces).encode()
        return files

    def flat(self, *tokenisers, direction="ja_en", adds_end=False):
        argos = self.argos(direction)
        files = {name.removeprefix("model/"): data for name, data in argos.items() if "model/" in name}
        config = json.loads(files["config.json"]) | {"add_source_eos": adds_end}
        files["config.json"] = json.dumps(config).encode()
        return files | dict.fromkeys(tokenisers, argos["sentencepiece.model"])

    def quickmt(self, direction="ja_en"):
        files = self.flat("src.spm.model", "tgt.spm.model", direction=direction)
        return files | {"eole-model/model.00.safetensors": b"checkpoint", "README.md": b"Credit"}

    def as_folder(self, name, files):
        for part, data in files.items():
            (self.folder / name / part).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name / part).write_bytes(data)
        return self.folder / name

    def as_archive(self, name, files, root="package/"):
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            for part, data in files.items():
                archive.writestr(root + part, data)
        return self.folder / name


@pytest.fixture
def repack(tmp_path):
    (tmp_path / "USB メモリ").mkdir()
    return Repacker(tmp_path / "USB メモリ")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """As a proxy, it is asked for whole addresses. It answers those from its own pages too."""
        self.server.asked.append((self.path, self.headers))
        self.server.answering.wait(60)
        path = urlsplit(self.path).path
        page = self.server.pages.get(path)
        self.send_response(404 if page is None else 302 if isinstance(page, str) else 200)
        if isinstance(page, str):
            self.send_header("Location", page)
        body = page if isinstance(page, bytes) else b""
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if path in self.server.cut else body)

    def log_message(self, *_arguments):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, pages):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.asked, self.cut = pages, [], set()
        self.answering = threading.Event()
        self.answering.set()
        self.address = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, _request, _client):
        """A cancelled download hangs up."""

    def stop(self):
        self.shutdown()
        self.server_close()

    def offer_repository(self, repository, files):
        siblings = []
        for name, data in files.items():
            siblings.append({"rfilename": name, "size": len(data)})
            link = f"/{repository}/resolve/{REVISION}/{name}"
            self.pages[link] = data
            if name == "model.bin":  # Large files have a checksum, and lie behind a redirect.
                digest = hashlib.sha256(data).hexdigest()
                siblings[-1]["lfs"] = {"size": len(data), "sha256": digest, "pointerSize": 134}
                self.pages |= {link: f"/large/{repository}", f"/large/{repository}": data}
        info = {"id": repository, "sha": REVISION, "siblings": siblings}
        self.pages[f"/api/models/{repository}"] = json.dumps(info).encode()


@pytest.fixture
def host(repack, monkeypatch):
    """Stands in for both Hugging Face and the Argos index."""
    server, index = Server({}), []
    for direction in ("ja_en", "en_ja"):
        server.offer_repository(f"quickmt/quickmt-{direction.replace('_', '-')}", repack.quickmt(direction))
        archive = repack.as_archive("served", repack.argos(direction))
        server.pages[f"/{direction}"] = archive.read_bytes()
        archive.unlink()
        codes = dict(zip(("from_code", "to_code"), direction.split("_"), strict=True))
        links = ["ipfs://unused", f"{server.address}/dead-mirror", f"{server.address}/{direction}"]
        index.append(codes | {"package_version": "1.10", "links": links})
        index.append(codes | {"package_version": "1.9", "links": [f"{server.address}/outdated"]})
    server.pages["/index.json"] = json.dumps(index).encode()
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("HF_ENDPOINT", server.address)
    monkeypatch.setattr("argostranslate.settings.remote_package_index", f"{server.address}/index.json")
    yield server
    server.stop()


@pytest.fixture
def proxy(host):
    server = Server(host.pages)
    yield server
    server.stop()
