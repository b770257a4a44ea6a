"""Translate dates as people write them into ISO 8601, with nn.Transformer.

The encoder reads "Friday, 3 March 1989", and the decoder writes "1989-03-03", a character at a
time. The dates are made up, and those in the test never come up in training.
"""

import argparse
import datetime
import random
import string
from pathlib import Path

from tqdm import trange

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import Tensor, nn

PAD, START = 0, 1
ALPHABET = "_^ ,-./" + string.digits + string.ascii_letters
STYLES = (
    "{0.day} {0:%B %Y}",
    "{0:%b} {0.day}, {0.year}",
    "{0:%A}, {0.day} {0:%B %Y}",
    "{0:%d.%m.%Y}",
    "{0.month}/{0.day}/{0.year}",
)
LONGEST = 32


class Translator(nn.Module):
    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(len(ALPHABET), width)
        self.positions = nn.Embedding(LONGEST, width)
        self.transformer = nn.Transformer(
            d_model=width,
            nhead=4,
            num_encoder_layers=layers,
            num_decoder_layers=layers,
            dim_feedforward=2 * width,
            dropout=0.0,  # there are too many dates to learn by heart
            batch_first=True,
        )
        self.head = nn.Linear(width, len(ALPHABET))

    def embed(self, tokens: Tensor) -> Tensor:
        """Attention has no sense of order, so each character is told where it stands."""
        characters: Tensor = self.characters(tokens)
        return characters + self.positions.weight[: tokens.size(1)]

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        """Scores for the character after each one of the target."""
        no_peeking = nn.Transformer.generate_square_subsequent_mask(target.size(1), target.device)
        outputs = self.transformer(
            self.embed(source),
            self.embed(target),
            tgt_mask=no_peeking,
            src_key_padding_mask=source == PAD,
            memory_key_padding_mask=source == PAD,
        )
        logits: Tensor = self.head(outputs)
        return logits


def encode(texts: list[str], device: str) -> Tensor:
    """One row of codes for each text, padded to the longest."""
    length = max(map(len, texts))
    rows = [[ALPHABET.index(c) for c in text.ljust(length, ALPHABET[PAD])] for text in texts]
    return torch.tensor(rows, device=device)


@torch.no_grad()
def translate(model: Translator, texts: list[str], device: str) -> list[str]:
    """Greedy decoding: add the likeliest character, and ask again."""
    source = encode(texts, device)
    target = torch.full((len(texts), 1), START, device=device)
    for _ in "YYYY-MM-DD":
        following = model(source, target)[:, -1].argmax(dim=-1, keepdim=True)
        target = torch.cat([target, following], dim=1)
    return ["".join(ALPHABET[code] for code in row[1:]) for row in target.tolist()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, help="default: 1200")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="one style of date, briefly")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    random.seed(0)

    dates = [datetime.date(1900, 1, 1) + datetime.timedelta(days) for days in range(73_000)]
    random.shuffle(dates)
    held_out = 100 if args.quick else 1000
    test, train = dates[:held_out], dates[held_out:]
    styles, layers, steps = (STYLES[3:4], 1, 150) if args.quick else (STYLES, 2, 1200)
    steps = args.steps or steps

    model = Translator(width=64, layers=layers).to(args.device)
    optimizer = torch.optim.AdamW(model.parameters())
    scheduler = torch.optim.lr_scheduler.OneCycleLR(optimizer, max_lr=5e-3, total_steps=steps)

    bar = trange(steps, desc="training")
    for _ in bar:
        batch = random.sample(train, 32)
        source = encode([random.choice(styles).format(date) for date in batch], args.device)
        target = encode([ALPHABET[START] + date.isoformat() for date in batch], args.device)
        # Teacher forcing: the decoder sees the right answer so far, and predicts what follows.
        logits = model(source, target[:, :-1])
        loss = F.cross_entropy(logits.flatten(0, 1), target[:, 1:].flatten())
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        scheduler.step()
        bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
    model.save(args.out / "seq2seq.pt")

    questions = [styles[i % len(styles)].format(date) for i, date in enumerate(test)]
    answers = translate(model.eval(), questions, args.device)
    sample = "".join(f"{questions[i]:>28}  ->  {answers[i]}\n" for i in range(10))
    (args.out / "seq2seq.txt").write_text(sample, encoding="utf-8")
    print(sample)
    right = sum(answer == date.isoformat() for answer, date in zip(answers, test, strict=True))
    print(f"exactly right: {right / len(test):.1%} of {len(test):,} unseen dates")


if __name__ == "__main__":
    main()
