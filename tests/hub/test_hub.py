import email.utils
import hashlib
import http.server
import io
import pickle
import threading
import time
import urllib.error
from fractions import Fraction

import pytest

import minitorch_plus as mt
from minitorch_plus import hub


def saved(obj):
    file = io.BytesIO()
    mt.save(obj, file)
    return file.getvalue()


BODY = saved({"w": mt.arange(3.0)})
DIGEST = hashlib.sha256(BODY).hexdigest()


class Scripted(http.server.BaseHTTPRequestHandler):
    """Answers each request with the next step of the server's script, and then with BODY."""

    def do_GET(self):
        self.server.requests += 1
        step = self.server.script.pop(0) if self.server.script else BODY
        if callable(step):
            status, headers, body = step(self.headers)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)
            return
        if step == "silence":
            self.server.finished.wait(10)
            return
        body = step if isinstance(step, bytes) else BODY
        self.send_response(step if isinstance(step, int) else 200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Location", "/moved.pt")
        self.end_headers()
        self.wfile.write(body[:100] if step == "cut" else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("TORCH_HOME", str(tmp_path))
    monkeypatch.setattr("minitorch_plus.hub._download.FIRST_PAUSE", 0.001)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.script, server.requests, server.finished = [], 0, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.mark.parametrize("trouble", [503, 302, "cut", "silence"])
def test_a_download_outlasts_passing_trouble(server, tmp_path, trouble):
    server.script = [trouble]
    hub.download_url_to_file(f"{server.url}/a", tmp_path / "a", DIGEST[:8], False, timeout=1)
    assert (tmp_path / "a").read_bytes() == BODY and server.requests == 2


@pytest.mark.parametrize(
    ("script", "error", "requests"),
    [
        ([404], urllib.error.HTTPError, 1),
        ([503] * 9, urllib.error.HTTPError, 3),
        (["cut"] * 9, ConnectionError, 3),
        ([b"other bytes"], RuntimeError, 1),
    ],
)
def test_a_failed_download_leaves_only_the_old_file(server, tmp_path, script, error, requests):
    server.script = script
    (tmp_path / "a").write_bytes(b"old")
    with pytest.raises(error):
        hub.download_url_to_file(f"{server.url}/a", tmp_path / "a", DIGEST[:8], False, retries=2)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
    assert server.requests == requests


def test_a_silent_server_times_out(server, tmp_path):
    server.script = ["silence"]
    with pytest.raises(OSError, match="timed out"):
        hub.download_url_to_file(f"{server.url}/a", tmp_path / "a", timeout=0.05, retries=0)
    assert not list(tmp_path.iterdir())


def test_the_second_load_comes_from_the_cache(server, tmp_path, capsys):
    for load in (hub.load_state_dict_from_url, mt.utils.model_zoo.load_url):
        assert load(f"{server.url}/net.pt?download=1")["w"].tolist() == [0, 1, 2]
    assert (tmp_path / "hub/checkpoints/net.pt").read_bytes() == BODY and server.requests == 1
    assert "100%" in capsys.readouterr().err


def test_the_hash_in_the_name_is_checked_in_the_cache_too(server, tmp_path):
    name = f"net-{DIGEST[:8]}.pt"
    (tmp_path / name).write_bytes(saved({"w": mt.zeros(3)}))
    loaded = hub.load_state_dict_from_url(f"{server.url}/{name}", tmp_path, check_hash=True)
    assert loaded["w"].tolist() == [0, 1, 2]
    with pytest.raises(RuntimeError, match="invalid hash value"):
        hub.load_state_dict_from_url(f"{server.url}/net-00000000.pt", check_hash=True)
    with pytest.raises(ValueError, match="check_hash needs"):
        hub.load_state_dict_from_url(f"{server.url}/net.pt", check_hash=True)


def test_a_sign_in_page_is_named_and_not_cached(server):
    server.script = [b"<html>Sign in</html>"]
    with pytest.raises(RuntimeError, match="HTML"):
        hub.load_state_dict_from_url(f"{server.url}/net.pt")
    assert hub.load_state_dict_from_url(f"{server.url}/net.pt")["w"].tolist() == [0, 1, 2]


def test_a_download_runs_no_code_unless_trusted(server, tmp_path, monkeypatch):
    monkeypatch.setattr("minitorch_plus.hub._cache._chosen_dir", None)
    hub.set_dir(tmp_path / "chosen")
    server.script = [saved(Fraction(1, 2))]
    with pytest.raises(pickle.UnpicklingError, match="Fraction"):
        hub.load_state_dict_from_url(f"{server.url}/net.pt")
    assert hub.load_state_dict_from_url(f"{server.url}/net.pt", weights_only=False) == 0.5
    assert (tmp_path / "chosen/checkpoints/net.pt").exists()


def in_parts(body, tag, most=150):
    """A step that honours ``Range`` and ``If-Range``, and breaks off after ``most`` bytes."""

    def answer(asked):
        start = int(asked.get("Range", "bytes=0-")[6:-1]) * (asked.get("If-Range") == tag)
        headers = {"Content-Length": len(body) - start, **({"ETag": tag} if tag else {})}
        if start:
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
        return 206 if start else 200, headers, body[start : start + most]

    return answer


def test_a_download_resumes_for_as_long_as_it_gets_further(server, tmp_path):
    server.script = [in_parts(BODY, '"1"')] * 99
    hub.download_url_to_file(f"{server.url}/a", tmp_path / "a", DIGEST, False, retries=1)
    assert (tmp_path / "a").read_bytes() == BODY and server.requests == -(-len(BODY) // 150)


@pytest.mark.parametrize("tags", [('"1"', '"2"'), (None, None)])
def test_parts_of_two_versions_are_never_joined(server, tmp_path, tags):
    server.script = [in_parts(BODY[::-1], tags[0]), in_parts(BODY, tags[1], len(BODY))]
    hub.download_url_to_file(f"{server.url}/a", tmp_path / "a", progress=False)
    assert (tmp_path / "a").read_bytes() == BODY


def test_a_busy_server_gets_the_time_that_it_asks_for(server, tmp_path, monkeypatch):
    pauses, date = [], email.utils.formatdate(time.time() + 100, usegmt=True)
    monkeypatch.setattr("minitorch_plus.hub._download.time.sleep", pauses.append)
    server.script = [lambda _, w=wait: (429, {"Retry-After": w}, b"") for wait in (7, date, 86400)]
    with pytest.raises(urllib.error.HTTPError) as refusal:
        hub.download_url_to_file(f"{server.url}/a", tmp_path / "a", progress=False, retries=9)
    assert pauses == [7, pytest.approx(90, abs=10)] and "86400" in refusal.value.__notes__[0]


@pytest.mark.parametrize("name", ["a.pt", "a.safetensors"])
def test_half_a_file_does_not_stay_in_the_cache(server, tmp_path, name):
    mt.save({"w": mt.ones(900)}, tmp_path / name, _use_new_zipfile_serialization=False)
    body, cached = (tmp_path / name).read_bytes(), tmp_path / "cache" / name
    server.script = [lambda _: (200, {}, body[:2000]), body, body]
    with pytest.raises(RuntimeError, match="cut off"):
        hub.load_state_dict_from_url(f"{server.url}/{name}", cached.parent)
    assert not cached.exists()
    for _ in range(2):  # the second time, as another program might have left it
        assert hub.load_state_dict_from_url(f"{server.url}/{name}", cached.parent)["w"].sum() == 900
        cached.write_bytes(body[:2000])
