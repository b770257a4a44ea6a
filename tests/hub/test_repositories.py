"""Loads models from a folder, and from a stand-in for GitHub on the loopback interface."""

import http.server
import io
import json
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from minitorch_plus import hub

HUBCONF = '''
dependencies = ["numpy"]

def scaled(x, by=2):
    """Multiplies."""
    from beside_hubconf import ONE
    return ONE * x * by

def _hidden(): pass
'''
FILES = {"top/hubconf.py": HUBCONF, "top/beside_hubconf.py": "ONE = 1"}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


class GitHub(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen[self.path] = self.headers["Authorization"]
        page = self.server.pages.get(self.path, b"[]" if "?" in self.path else 404)
        self.send_response(page if isinstance(page, int) else 200)
        self.send_header("Location", "/moved?page=2")
        self.end_headers()
        self.wfile.write(b"" if isinstance(page, int) else page)

    def log_message(self, *args):
        pass


def heads(*names):
    return json.dumps([{"name": name, "commit": {"sha": "c0ffee12"}} for name in names]).encode()


@pytest.fixture(autouse=True)
def github(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("TORCH_HOME", str(tmp_path))
    monkeypatch.setenv("GITHUB_TOKEN", "made-up")
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), GitHub) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr("minitorch_plus.hub._repository.SITE", url)
        monkeypatch.setattr("minitorch_plus.hub._repository.API", f"{url}/api")
        server.seen, server.pages = {}, {}
        for owner in ("ann", "pytorch"):
            server.pages[f"/api/repos/{owner}/nets/branches?per_page=100&page=1"] = heads("master")
            server.pages[f"/api/repos/{owner}/nets/tags?per_page=100&page=1"] = heads("v/1")
            for ref in ("master", "v/1", "c0ffee", "f04c"):
                server.pages[f"/{owner}/nets/zipball/{ref}"] = zipped(FILES)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
    sys.modules.pop("beside_hubconf", None)


def cached():
    return sorted(path.name for path in Path(hub.get_dir()).glob("*"))


def test_a_folder_is_loaded_without_a_request(github, tmp_path):
    zipfile.ZipFile(io.BytesIO(zipped(FILES))).extractall(tmp_path)
    folder, before = tmp_path / "top", list(sys.path)
    assert hub.load(folder, "scaled", 3, by=5, source="local") == 15
    with pytest.raises(RuntimeError, match=r"Cannot find callable other .* \['scaled'\]"):
        hub.load(folder, "other", source="local")
    (folder / "hubconf.py").write_text("dependencies = ['os', 'no_such.thing']")
    with pytest.raises(RuntimeError, match=r"Missing dependencies: no_such\.thing"):
        hub.load(folder, "scaled", source="local")
    assert sys.path == before and not github.seen


def test_a_repository_is_cached_as_pytorch_caches_it(github):
    assert hub.load("ann/nets:v/1", "scaled", 4, trust_repo=True) == 8
    assert cached() == ["ann_nets_v_1", "trusted_list"]
    github.seen.clear()
    assert hub.list("ann/nets:v/1") == ["scaled"]
    assert hub.help("ann/nets:v/1", "scaled") == "Multiplies." and not github.seen
    assert Path(hub.get_dir(), "trusted_list").read_text() == "ann_nets\n"


def test_the_default_branch_is_main_then_master_and_the_cache_serves_when_github_cannot(github):
    github.pages["/pytorch/nets/tree/main/"] = 503
    with pytest.raises(RuntimeError, match="not in the cache"):
        hub.list("pytorch/nets")
    for status in (404, 503):
        github.pages["/pytorch/nets/tree/main/"] = status
        assert hub.list("pytorch/nets") == ["scaled"] and cached() == ["pytorch_nets_master"]
    github.pages["/pytorch/nets/tree/main/"] = b""
    github.pages["/pytorch/nets/zipball/main"] = zipped({"top/hubconf.py": "new = len"})
    assert hub.list("pytorch/nets", skip_validation=True) == ["new"]


@pytest.mark.parametrize(
    ("answer", "error"), [("", RuntimeError), ("no\n", RuntimeError), ("what\n", ValueError)]
)
def test_nothing_is_fetched_without_trust(github, monkeypatch, answer, error):
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    with pytest.raises(error):
        hub.list("ann/nets:master")
    assert not github.seen and not cached()


def test_a_yes_is_remembered_for_every_ref_unless_asking_is_demanded(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("Y\n"))
    assert hub.list("ann/nets:master") == hub.list("ann/nets:c0ffee") == ["scaled"]
    with pytest.raises(RuntimeError, match="Untrusted repository ann/nets"):
        hub.list("ann/nets:master", trust_repo=False)


def test_a_commit_of_a_fork_needs_skip_validation_and_only_the_api_sees_the_token(github):
    github.pages["/api/repos/pytorch/nets/tags?per_page=100&page=2"] = 302
    with pytest.raises(ValueError, match="fork"):
        hub.list("pytorch/nets:f04c")
    assert hub.list("pytorch/nets:f04c", skip_validation=True) == ["scaled"]
    assert "/moved?page=2" in github.seen
    for path, token in github.seen.items():
        assert token == ("token made-up" if path.startswith("/api") else None)


def test_a_name_of_both_a_tag_and_a_branch_gives_the_branch(github):
    github.pages["/pytorch/nets/zipball/master"] = 300
    github.pages["/pytorch/nets/zipball/refs/heads/master"] = zipped(FILES)
    with pytest.warns(UserWarning, match="using the branch"):
        assert hub.list("pytorch/nets:master") == ["scaled"]


@pytest.mark.parametrize(
    "name", ["../out.py", "top/../../out.py", "top\\..\\out.py", "second/a.py"]
)
def test_a_bad_archive_leaves_the_old_files_and_a_good_one_replaces_them(github, tmp_path, name):
    hub.list("pytorch/nets:master")
    github.pages["/pytorch/nets/zipball/master"] = zipped({**FILES, name: ""})
    with pytest.raises(ValueError, match="archive"):
        hub.list("pytorch/nets:master", force_reload=True)
    assert hub.list("pytorch/nets:master") == ["scaled"] and cached() == ["pytorch_nets_master"]
    assert not list(tmp_path.rglob("out.py"))
    github.pages["/pytorch/nets/zipball/master"] = zipped({"top/hubconf.py": "new = len"})
    assert hub.list("pytorch/nets:master", force_reload=True) == ["new"]


@pytest.mark.parametrize("text", ["nets", "./nets", "pytorch/..", "pytorch/nets:../../../ann/nets"])
def test_a_malformed_name_is_refused_before_any_request(github, text):
    with pytest.raises(ValueError, match="owner/name"):
        hub.load(text, "scaled")
    assert not github.seen
