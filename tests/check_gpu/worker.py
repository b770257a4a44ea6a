"""A plugin by which several pytest processes share the tests, each taking the next free one."""

import collections
import hashlib
import importlib.util
import json
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest

OPTIONAL = "ml_dtypes", "llvmlite", "tqdm", "jinja2"
_reports = []

if not importlib.util.find_spec("hypothesis"):  # the other tests of their files still run
    sys.modules["hypothesis"] = MagicMock(
        given=lambda *_, **__: pytest.mark.skip("needs hypothesis"),
        settings=lambda *_, **__: lambda test: test,
    )


def pytest_addoption(parser):
    parser.addoption("--worker", type=Path, help="a file to name the running test in")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    report = yield
    if report.failed:
        error = call.excinfo.value if call.excinfo else None
        for name in OPTIONAL if isinstance(error, ImportError) else ():
            if name in str(error) and not importlib.util.find_spec(name):
                report.outcome, report.longrepr = "skipped", ("", 0, f"Skipped: needs {name}")
    _reports.append(report)
    return report


def pytest_runtestloop(session):
    if session.testsfailed:
        raise session.Interrupted("some tests could not be collected")
    running = session.config.getoption("worker")
    _write(running.with_name("total"), len(session.items), running)
    for item in _widest_first(session.items):
        result = running.with_name(f"{hashlib.sha256(item.nodeid.encode()).hexdigest()}.result")
        try:
            result.with_suffix(".taken").touch(exist_ok=False)
        except FileExistsError:
            continue
        _write(running, [str(result), item.nodeid], running)
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        outcome, why = _outcome()
        _write(result, [item.nodeid, outcome, why], running)
        if outcome == "failed" and not _gpu_works():
            pytest.exit("after a kernel's fault, only a new process can use the GPU", 1)
        running.unlink()
    session.testsfailed = 0
    return True


def _widest_first(items):
    """All of ``tests/cuda``, then the first case of each other test, then the second, and so on."""
    seen = collections.Counter()

    def rank(item):
        seen[test := item.nodeid.partition("[")[0]] += 1
        return 0 if test.startswith("tests/cuda/") else seen[test]

    return sorted(items, key=rank)


def _outcome():
    reports, _reports[:] = _reports[:], []
    if failed := [report for report in reports if report.failed]:
        return "failed", failed[0].longreprtext[-3000:]
    if skipped := [report for report in reports if report.skipped]:
        why = getattr(skipped[0], "wasxfail", None) or skipped[0].longrepr[2]
        return "skipped", why.removeprefix("Skipped: ")
    return "passed", ""


def _gpu_works():
    try:
        sys.modules["minitorch_plus"].cuda.synchronize()
    except RuntimeError:
        return False
    return True


def _write(path, value, running):
    """All at once, since the process may be stopped at any moment."""
    (draft := running.with_suffix(".draft")).write_text(json.dumps(value))
    draft.replace(path)
