"""Train a small GPT from nothing, on the bytes of a text.

It is the design of the large ones: a stack of blocks, in each of which every position gathers from
those before it (attention) and then works on what it found (a small MLP).
"""

import argparse
import math
from pathlib import Path

from tqdm import trange

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import Tensor, nn

OPTICKS = Path(__file__).parent / "data" / "opticks.txt"
CONTEXT = 48  # how many bytes the model can look back on


class Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.attention_norm = nn.LayerNorm(width)
        self.query_key_value = nn.Linear(width, 3 * width)
        self.projection = nn.Linear(width, width)
        self.mlp = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )

    def forward(self, x: Tensor) -> Tensor:
        batch, length, _ = x.shape
        packed = self.query_key_value(self.attention_norm(x)).view(batch, length, 3, self.heads, -1)
        query, key, value = packed.permute(2, 0, 3, 1, 4)  # each (batch, head, position, feature)
        gathered = F.scaled_dot_product_attention(query, key, value, is_causal=True)
        # Each half adds to x instead of replacing it, which gives gradients a straight way back.
        x = x + self.projection(gathered.transpose(1, 2).flatten(2))
        output: Tensor = x + self.mlp(x)
        return output


class GPT(nn.Module):
    def __init__(self, width: int, layers: int, heads: int = 4) -> None:
        super().__init__()
        self.tokens = nn.Embedding(256, width)
        self.positions = nn.Embedding(CONTEXT, width)
        self.blocks = nn.Sequential(*(Block(width, heads) for _ in range(layers)))
        self.norm = nn.LayerNorm(width)
        nn.init.normal_(self.tokens.weight, std=0.05)
        nn.init.normal_(self.positions.weight, std=0.05)

    def forward(self, tokens: Tensor) -> Tensor:
        """Scores for the byte after each one. The table that reads bytes also scores them."""
        x = self.tokens(tokens) + self.positions.weight[: tokens.size(1)]
        return F.linear(self.norm(self.blocks(x)), self.tokens.weight)


def next_byte_loss(model: GPT, passages: Tensor) -> Tensor:
    return F.cross_entropy(model(passages[:, :-1]).flatten(0, 1), passages[:, 1:].flatten())


@torch.no_grad()
def write(model: GPT, prompt: str, length: int, device: str) -> str:
    tokens = torch.tensor([list(prompt.encode())], device=device)
    for _ in range(length):
        logits = model(tokens[:, -CONTEXT:])[:, -1]
        following = torch.multinomial(F.softmax(logits / 0.6, dim=-1), 1)  # 0.6 favours the likely
        tokens = torch.cat([tokens, following], dim=1)
    return bytes(tokens[0].tolist()).decode(errors="ignore")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "text", type=Path, nargs="?", default=OPTICKS, help="a UTF-8 file (default: Opticks)"
    )
    parser.add_argument("--prompt", default="The Rays of Light", help="how the sample starts")
    parser.add_argument("--steps", type=int, help="default: 1400")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="a tiny model, briefly")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    try:
        text = args.text.read_text(encoding="utf-8-sig").encode()
    except (OSError, UnicodeDecodeError) as error:
        raise SystemExit(f"{args.text} can't be read as UTF-8: {error}") from None
    if len(text) < 1000:
        raise SystemExit(f"{args.text} has {len(text)} bytes; at least 1,000 are needed")
    tokens = torch.tensor(list(text), device=args.device)
    cut = len(tokens) * 9 // 10
    train = tokens[:cut].unfold(0, CONTEXT + 1, 1)  # every passage, as a view: nothing is copied
    test = tokens[cut:].unfold(0, CONTEXT + 1, CONTEXT)

    width, layers, steps = (48, 1, 200) if args.quick else (96, 3, 1400)
    steps = args.steps or steps
    model = GPT(width, layers).to(args.device)
    print(f"{sum(parameter.numel() for parameter in model.parameters()):,} parameters")
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99), weight_decay=0.1)
    scheduler = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, max_lr=6e-3, total_steps=steps, pct_start=0.1, cycle_momentum=False
    )

    bar = trange(steps, desc="training")
    for _ in bar:
        loss = next_byte_loss(model, train[torch.randint(len(train), (16,), device=args.device)])
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        scheduler.step()
        bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
    model.save(args.out / "gpt.safetensors")

    sample = write(model.eval(), args.prompt or "\n", 400, args.device)
    (args.out / "gpt.txt").write_text(sample + "\n", encoding="utf-8")
    print(f"\n{sample}\n")
    with torch.no_grad():
        total = sum(float(next_byte_loss(model, batch)) * len(batch) for batch in test.split(64))
    print(f"held-out text: {total / len(test) / math.log(2):.2f} bits per byte")


if __name__ == "__main__":
    main()
