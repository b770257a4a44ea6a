"""Write text with the real weights of DistilGPT2, and a key-value cache.

To choose a word, attention needs the keys and values of all the words before it. Those never
change, so the cache keeps them, and each step runs the network on one new token alone.

The weights (350 MB, Apache-2.0) are downloaded from Hugging Face on the first run.
"""

import argparse
import string
import time
from collections.abc import Iterator
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import CompiledTokenizer, Tokenizer, decoders, models
from tqdm import tqdm

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import Tensor, nn

Cache = dict[nn.Module, tuple[Tensor, Tensor]]  # each attention layer's keys and values so far

REPOSITORY = "distilbert/distilgpt2"
CONTEXT = 1024
END_OF_TEXT = 50256


# The layers have the names that the checkpoint uses.
class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.c_attn = nn.Linear(width, 3 * width)
        self.c_proj = nn.Linear(width, width)

    def forward(self, x: Tensor, cache: Cache) -> Tensor:
        packed = self.c_attn(x).unflatten(-1, (3, self.heads, -1))
        query, key, value = packed.permute(2, 0, 3, 1, 4)  # each (batch, head, position, feature)
        if self in cache:
            key = torch.cat([cache[self][0], key], dim=2)
            value = torch.cat([cache[self][1], value], dim=2)
        cache[self] = key, value

        # A new token sees all that is cached, and the new tokens up to itself.
        new, total = query.size(2), key.size(2)
        visible = torch.ones(new, total, dtype=torch.bool, device=x.device).tril(total - new)
        gathered = F.scaled_dot_product_attention(query, key, value, attn_mask=visible)
        output: Tensor = self.c_proj(gathered.transpose(1, 2).flatten(2))
        return output


class Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.ln_1 = nn.LayerNorm(width)
        self.attn = Attention(width, heads)
        self.ln_2 = nn.LayerNorm(width)
        self.mlp = nn.Sequential()
        self.mlp.add_module("c_fc", nn.Linear(width, 4 * width))
        self.mlp.add_module("gelu", nn.GELU(approximate="tanh"))
        self.mlp.add_module("c_proj", nn.Linear(4 * width, width))

    def forward(self, x: Tensor, cache: Cache) -> Tensor:
        x = x + self.attn(self.ln_1(x), cache)
        output: Tensor = x + self.mlp(self.ln_2(x))
        return output


class GPT2(nn.Module):
    def __init__(self, vocabulary: int, width: int, layers: int, heads: int) -> None:
        super().__init__()
        self.wte = nn.Embedding(vocabulary, width)
        self.wpe = nn.Embedding(CONTEXT, width)
        self.h = nn.ModuleList(Block(width, heads) for _ in range(layers))
        self.ln_f = nn.LayerNorm(width)

    def forward(self, tokens: Tensor, cache: Cache) -> Tensor:
        """Scores for the token that follows those in the cache and these, which join the cache."""
        start = next(iter(cache.values()))[0].size(2) if cache else 0
        x = self.wte(tokens) + self.wpe.weight[start : start + tokens.size(1)]
        for block in self.h:
            x = block(x, cache)
        return F.linear(self.ln_f(x[:, -1]), self.wte.weight)


def pretrained() -> tuple[GPT2, CompiledTokenizer]:
    stored = torch.load(hf_hub_download(REPOSITORY, "model.safetensors"), mmap=True)
    weights = {}
    for name, tensor in stored.items():
        if not name.endswith(".attn.bias"):  # a causal mask, which we make as we go
            transposed = ".c_" in name and tensor.ndim == 2  # stored as (inputs, outputs)
            weights[name.removeprefix("transformer.")] = tensor.T if transposed else tensor
    model = GPT2(vocabulary=50257, width=768, layers=6, heads=12)
    model.load_state_dict(weights)
    return model, Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json")).compile()


def untrained() -> tuple[GPT2, CompiledTokenizer]:
    """A stand-in for --quick: a tiny model with random weights, and a token for each letter."""
    letters = {letter: token for token, letter in enumerate(string.ascii_letters + " ,.")}
    tokenizer = Tokenizer(models.BPE(letters, merges=[]))
    tokenizer.decoder = decoders.Fuse()
    model = GPT2(vocabulary=len(letters), width=32, layers=2, heads=4)
    nn.init.normal_(model.wte.weight, std=0.05)
    return model, tokenizer.compile()


@torch.no_grad()
def generate(model: GPT2, tokens: Tensor, length: int, use_cache: bool) -> Iterator[int]:
    """Yields tokens, each drawn from the 40 likeliest."""
    cache: Cache = {}
    new = tokens
    for _ in range(length):
        logits = model(new, cache) if use_cache else model(tokens, {})
        scores, candidates = logits.topk(40)
        new = candidates.gather(1, torch.multinomial(F.softmax(scores / 0.8, dim=-1), 1))
        if new == END_OF_TEXT:
            return
        tokens = torch.cat([tokens, new], dim=1)
        yield int(new)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prompt", default="The best way to learn how a machine works is")
    parser.add_argument("--length", type=int, default=60, help="the most tokens to write")
    parser.add_argument("--seed", type=int, default=0, help="another seed writes another text")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="random weights; no download")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(args.seed)

    if args.quick:
        print("--quick uses random weights, so the text is nonsense.")
    model, tokenizer = untrained() if args.quick else pretrained()
    model.to(args.device).eval()
    model.save(args.out / "distilgpt2.safetensors")
    prompt = tokenizer.encode(args.prompt).ids
    if not prompt or len(prompt) + args.length > CONTEXT:
        parser.error(f"give a prompt that, with --length, comes to at most {CONTEXT} tokens")
    tokens = torch.tensor([prompt], device=args.device)

    # Write twice from one seed, to see that the cache changes nothing but the time.
    list(generate(model, tokens, 2, use_cache=True))  # the first call of a kernel compiles it
    written, seconds = [], []
    for use_cache in (True, False):
        torch.manual_seed(args.seed)
        start = time.perf_counter()
        steps = generate(model, tokens, args.length, use_cache)
        label = "with the cache" if use_cache else "without it"
        written.append(list(tqdm(steps, desc=label, total=args.length, unit="token")))
        seconds.append(time.perf_counter() - start)

    sample = tokenizer.decode(prompt + written[0]).rstrip()
    (args.out / "distilgpt2.txt").write_text(sample + "\n", encoding="utf-8")
    print(f"\n{sample}\n")
    outcome = "the same text" if written[0] == written[1] else "another text"
    print(f"the cache wrote {outcome}, {seconds[1] / seconds[0]:.1f} times as fast")


if __name__ == "__main__":
    main()
