"""Teach an LSTM to write like any text file, one character at a time.

The text is cut into parallel streams, which the network reads in short windows. Its state is
carried from each window to the next, but gradients stop at the join.
"""

import argparse
import codecs
import itertools
import math
from collections.abc import Iterator
from pathlib import Path

from tqdm import trange

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import Tensor, nn

State = tuple[Tensor, Tensor]  # the LSTM's output and its memory cells

OPTICKS = Path(__file__).parent / "data" / "opticks.txt"
STREAMS = 32
WINDOW = 32


class LanguageModel(nn.Module):
    def __init__(self, characters: int, width: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(characters, 32)
        self.lstm = nn.LSTM(32, width, batch_first=True)
        self.head = nn.Linear(width, characters)

    def forward(self, tokens: Tensor, state: State | None = None) -> tuple[Tensor, State]:
        """Scores for the character after each one, and the state after the last."""
        outputs, new_state = self.lstm(self.embedding(tokens), state)
        return self.head(outputs), new_state


def read_text(path: Path, encoding: str | None = None) -> str:
    """A file's text, with its byte-order mark dropped and its line ends made alike."""
    if encoding is None:
        start = path.read_bytes()[:4]
        if start in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
            encoding = "utf-32"
        elif start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            encoding = "utf-16"
    try:
        text = path.read_text(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise
        print(f"{path} is not UTF-8. Reading it as Windows-1252; --encoding names another.")
        text = path.read_text("cp1252", errors="replace")
    if "\0" in text:
        raise ValueError("this is not plain text; if it is UTF-16, add --encoding utf-16-le")
    if len(text) < 20:
        raise ValueError(f"{len(text)} characters are too few to learn from")
    return text.removeprefix("\ufeff")


def windows(tokens: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
    """One pass over the text, as pairs: some characters, and the character after each."""
    count = max(1, min(STREAMS, len(tokens) // WINDOW))
    streams = tokens[: len(tokens) // count * count].view(count, -1)
    return zip(streams[:, :-1].split(WINDOW, 1), streams[:, 1:].split(WINDOW, 1), strict=True)


def losses(model: LanguageModel, tokens: Tensor) -> Iterator[Tensor]:
    """The loss on each window of one pass."""
    state = None
    for inputs, targets in windows(tokens):
        logits, (hidden, cells) = model(inputs, state)
        state = hidden.detach(), cells.detach()
        yield F.cross_entropy(logits.flatten(0, 1), targets.flatten())


@torch.no_grad()
def write(model: LanguageModel, prompt: Tensor, length: int, temperature: float) -> list[int]:
    """Draws characters one by one, feeding each back in."""
    tokens, state, written = prompt[None], None, []
    for _ in range(length):
        logits, state = model(tokens, state)
        tokens = torch.multinomial(F.softmax(logits[:, -1] / temperature, dim=-1), 1)
        written.append(int(tokens))
    return written


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, nargs="?", default=OPTICKS, help="default: Opticks")
    parser.add_argument("--encoding", help="the file's, if it isn't found by itself")
    parser.add_argument("--prompt", help="how the sample starts (default: with held-out text)")
    parser.add_argument("--temperature", type=float, default=0.6, help="higher is bolder")
    parser.add_argument("--steps", type=int, help="default: 1200")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="a small network, briefly")
    args = parser.parse_args()
    if args.temperature <= 0:
        parser.error("--temperature must be above 0")
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    try:
        text = read_text(args.text, args.encoding)
    except (OSError, ValueError, LookupError) as error:
        raise SystemExit(f"{args.text}: {error}") from None
    alphabet = sorted(set(text))
    codes = {character: code for code, character in enumerate(alphabet)}
    print(f"{len(text):,} characters, of {len(alphabet)} kinds")
    tokens = torch.tensor([codes[character] for character in text], device=args.device)
    cut = len(text) * 9 // 10
    train, test = tokens[:cut], tokens[cut:]
    prompt = args.prompt or text[cut:].split("\n\n", 1)[-1][:30] or text[:30]
    if unknown := set(prompt) - set(alphabet):
        parser.error(f"--prompt has characters that the text lacks: {sorted(unknown)}")

    width, steps = (64, 100) if args.quick else (256, 1200)
    steps = args.steps or steps
    model = LanguageModel(len(alphabet), width).to(args.device)
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-2, weight_decay=0.05)
    scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, steps)

    passes = itertools.chain.from_iterable(losses(model, train) for _ in itertools.count())
    bar = trange(steps, desc="training")
    for _, loss in zip(bar, passes, strict=False):
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)  # recurrent gradients can explode
        optimizer.step()
        scheduler.step()
        bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
    torch.save({"model": model.state_dict(), "alphabet": alphabet}, args.out / "lstm_text.pt")

    start = torch.tensor([codes[character] for character in prompt], device=args.device)
    sample = prompt + "".join(alphabet[code] for code in write(model, start, 400, args.temperature))
    (args.out / "lstm_text.txt").write_text(sample + "\n", encoding="utf-8")
    print(f"\n{sample}\n")
    with torch.no_grad():
        bits = torch.stack(list(losses(model, test))).mean() / math.log(2)
    print(f"held-out text: {bits:.2f} bits per character")


if __name__ == "__main__":
    main()
