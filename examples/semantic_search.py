"""Find the paragraphs of a book that answer a question, through sentence-transformers.

Each paragraph becomes a vector, and so does the question. Those that point the same way mean much
the same, whatever their words. This is a plain PyTorch program: run it after `minitorch link`, or
with `minitorch run`.

The weights (90 MB, Apache-2.0) are downloaded from Hugging Face on the first run.
"""

import argparse
import re
import textwrap
from pathlib import Path

from sentence_transformers import SentenceTransformer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
OPTICKS = Path(__file__).with_name("data") / "opticks.txt"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("question", nargs="?", default="How does a rainbow form?")
    parser.add_argument("--text", type=Path, default=OPTICKS, help="a file in UTF-8")
    args = parser.parse_args()

    try:
        text = args.text.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        parser.error(f"can't read {args.text} as UTF-8 text: {error}")
    paragraphs = [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]
    if not paragraphs:
        parser.error(f"{args.text} holds no text")

    model = SentenceTransformer(MODEL)  # it reads the first 256 tokens of each paragraph
    book = model.encode(paragraphs, show_progress_bar=True)
    scores = model.similarity(model.encode(args.question), book)[0]
    for score, index in zip(*scores.topk(min(3, len(paragraphs))), strict=True):
        print(f"{score:.2f}  {textwrap.shorten(paragraphs[index], 200)}")


if __name__ == "__main__":
    main()
