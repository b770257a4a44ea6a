import re
from pathlib import Path

import torch as oracle

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_training_loop_learns_and_pytorch_reads_what_it_saves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", README, re.DOTALL)[1], {})
    model = oracle.nn.Sequential(oracle.nn.Linear(2, 32), oracle.nn.ReLU(), oracle.nn.Linear(32, 2))
    model.load_state_dict(oracle.load("circle.pt"))
    points = oracle.tensor([[0.1, 0.2], [2.0, -1.0], [-0.9, 0.0], [0.0, 1.5]])
    assert model(points).argmax(1).tolist() == [1, 0, 1, 0]


def test_the_links_lead_to_every_page_and_to_nothing_missing():
    links = {ROOT / target for target in re.findall(r"\]\(([^)]+)\)", README)}
    assert [link for link in links if not link.exists()] == []
    assert set(ROOT.glob("docs/*.rst")) <= links


def test_each_of_the_two_commands_has_its_windows_form():
    unix, windows = (
        re.findall(rf"```{shell}\n(.*?)```", README, re.DOTALL) for shell in ("sh", "bat")
    )
    translated = "".join(unix[:2]).replace(".venv/bin/", ".venv\\Scripts\\")
    assert windows == [translated.replace("python3", "python")]
