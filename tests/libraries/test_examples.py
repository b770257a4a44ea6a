import re
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(name, *arguments):
    command = [sys.executable, "-m", "minitorch_plus", "run", EXAMPLES / name, *arguments]
    return subprocess.check_output(command, text=True)


def test_lora_lowers_the_perplexity_and_saves_a_small_adapter(tmp_path):
    printed = run("lora.py", "--quick", "--out", tmp_path)
    before, after = map(float, re.search(r"([\d.]+) before, ([\d.]+) after", printed).groups())
    assert after < 0.97 * before
    assert (tmp_path / "lora/adapter_model.safetensors").stat().st_size < 1e6


def test_the_search_finds_a_paragraph_that_shares_no_word_with_the_question(tmp_path):
    notes = "Rent is due monthly.\r\n\r\nKittens purr when\r\nhappy.\r\n \r\nBoil pasta briefly."
    (tmp_path / "notes.txt").write_bytes(notes.encode("utf-8-sig"))
    printed = run("semantic_search.py", "sounds of a cat", "--text", tmp_path / "notes.txt")
    assert printed.splitlines()[0].endswith("Kittens purr when happy.")
