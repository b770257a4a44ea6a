"""Recommend items by matrix factorisation, with sparse embeddings.

Every user and every item gets a short vector, and a rating is predicted from their dot product.
A batch touches few of those vectors, so with sparse=True a step updates only them.
"""

import argparse
import codecs
import csv
import math
import re
from collections.abc import Iterator
from pathlib import Path

import matplotlib.pyplot as plt
from tqdm import trange

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import Tensor, nn

Rating = tuple[str, str, float]  # the user, the item, and what one thought of the other

SEPARATORS = ("::", "\t", ";", ",", "|", " ")
HEADINGS = (
    "user|customer|reviewer|member|uid",
    "item|movie|film|product|book|song|isbn|iid",
    "rating|score|stars",
)


class Recommender(nn.Module):
    def __init__(self, users: int, items: int, mean: float, factors: int = 8) -> None:
        super().__init__()
        self.user_factors = nn.Embedding(users, factors, sparse=True)
        self.item_factors = nn.Embedding(items, factors, sparse=True)
        self.user_bias = nn.Embedding(users, 1, sparse=True)  # some people are generous
        self.item_bias = nn.Embedding(items, 1, sparse=True)  # some items are just good
        for table in self.parameters():
            nn.init.normal_(table, std=0.05)
        self.mean = nn.Buffer(torch.tensor(mean))

    def forward(self, users: Tensor, items: Tensor) -> Tensor:
        match = (self.user_factors(users) * self.item_factors(items)).sum(dim=-1)
        bias = (self.user_bias(users) + self.item_bias(items)).squeeze(-1)
        prediction: Tensor = self.mean + bias + match
        return prediction

    def penalty(self, users: Tensor, items: Tensor) -> Tensor:
        """Weight decay for the rows in a batch: it stops a user's few ratings being memorised."""
        factors = torch.cat([self.user_factors(users), self.item_factors(items)], dim=1)
        return factors.square().sum(dim=1).mean()


def read_lines(path: Path) -> list[tuple[int, str]]:
    """The numbered lines of a file, less blank ones, comments and Excel's "sep=" line."""
    data = path.read_bytes()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")  # Excel's choice on Windows
    if "\0" in text:
        raise ValueError("this is not a text file; unpack it, or save it as CSV")
    lines = enumerate(re.split(r"\r\n?|\n", text), start=1)
    return [(n, line) for n, line in lines if not re.fullmatch(r'[\s,;"]*|# .*|"?sep=.+', line)]


def split(lines: list[tuple[int, str]], separator: str) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows, as fields. Quotes protect separators and line breaks, as in any CSV."""
    texts = (line.strip(" ") for _, line in lines)
    if separator == "::":
        texts, separator = (line.replace("::", "\t") for _, line in lines), "\t"
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    while reader.line_num < len(lines):
        n, _ = lines[reader.line_num]
        try:
            yield n, [field.strip() for field in next(reader)]
        except csv.Error as error:
            raise ValueError(f"line {n} has a stray quote: {error}") from None


def find_separator(lines: list[str]) -> str:
    """The first separator that cuts most lines into three fields or more."""
    for separator in SEPARATORS:
        if 2 * sum(line.count(separator) >= 2 for line in lines) > len(lines):
            return separator
    raise ValueError(
        "expected a user, an item and a rating on each line, between commas, tabs, semicolons "
        f"or '::', but found {repr(lines[-1][:60]) if lines else 'nothing'}"
    )


def number(field: str) -> float | None:
    """The value of "4.5" or "4,5", or None for what is not a finite number."""
    try:
        value = float(field.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def find_columns(header: list[str]) -> list[int]:
    """Where the user, the item and the rating are, going by the header's names."""
    names = [re.sub("[^a-z]", "", name.lower()) for name in header]
    columns = []
    for words in HEADINGS:
        # "movieId" is a better match than "movieTitle", and "Book-Rating" is not the book.
        for pattern in (f"({words})(id)?", f".*({words})(id|s)?", f"({words}).*"):
            if found := [i for i, name in enumerate(names) if re.fullmatch(pattern, name)]:
                columns.append(found[0])
                break
    if len(set(columns)) == 3:
        return columns
    if len(header) == 3 and columns == sorted(columns):
        return [0, 1, 2]
    raise ValueError(f"which of {header} are the user, item and rating? Say so with --columns")


def read_ratings(path: Path, columns: list[int] | None = None) -> list[Rating]:
    """Reads ratings as people save them, or raises a ValueError that says what is wrong."""
    lines = read_lines(path)
    separator = find_separator([line for _, line in lines[:100]])
    rows = list(split(lines, separator))
    while len(rows) > 1 and sum(map(bool, rows[0][1])) == 1:
        del rows[0]  # a title above the table
    first = rows[0][1]
    if all(number(field) is None for field in first):
        columns = columns or find_columns(first)
        del rows[0]
    columns = columns or [0, 1, 2]

    ratings = []
    for n, fields in rows:
        if len(fields) <= max(columns) or any(fields[len(first) :]):
            expected = max(len(first), max(columns) + 1)
            raise ValueError(f"line {n} has {len(fields)} fields, not {expected}: {fields}")
        user, item, field = (fields[column] for column in columns)
        if not user or not item:
            raise ValueError(f"line {n} has no {'item' if user else 'user'}: {fields}")
        if (rating := number(field)) is None:
            raise ValueError(f"line {n}: the rating {field!r} is not a number")
        ratings.append((user, item, rating))
    if len(ratings) < 2:
        raise ValueError(f"training and testing need two ratings or more, not {len(ratings)}")
    return ratings


def make_up_ratings(users: int, items: int, count: int) -> list[Rating]:
    """One to five stars, from hidden tastes and a little noise."""
    affinity = torch.randn(users, 4) @ torch.randn(4, items) / 2 + 0.4 * torch.randn(items)
    stars = (3.2 + affinity + 0.3 * torch.randn(users, items)).round().clamp(1, 5).tolist()
    pairs = (divmod(cell, items) for cell in torch.randperm(users * items)[:count].tolist())
    return [(f"user{user}", f"film{item}", stars[user][item]) for user, item in pairs]


def encode(names: list[str], device: str) -> tuple[list[str], Tensor]:
    """The distinct names, and each name's place among them."""
    places = {name: place for place, name in enumerate(dict.fromkeys(names))}
    return list(places), torch.tensor([places[name] for name in names], device=device)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "ratings",
        type=Path,
        nargs="?",
        help="a file with a user, an item and a rating on each line, such as MovieLens's "
        "ratings.csv, ratings.dat or u.data. Without one, ratings are made up",
    )
    parser.add_argument(
        "--columns",
        type=int,
        nargs=3,
        metavar=("USER", "ITEM", "RATING"),
        help="their places, counting from 1 (default: by the header, or else 1 2 3)",
    )
    parser.add_argument("--epochs", type=int, default=20)
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="make up fewer ratings")
    args = parser.parse_args()
    if args.columns and min(args.columns) < 1:
        parser.error("--columns counts from 1")
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    if args.ratings:
        try:
            ratings = read_ratings(args.ratings, args.columns and [c - 1 for c in args.columns])
        except (OSError, ValueError) as error:
            raise SystemExit(f"{args.ratings}: {error}") from None
    else:
        print("No file was given, so these ratings are made up.")
        ratings = make_up_ratings(*((200, 100, 10_000) if args.quick else (2000, 1000, 200_000)))
    user_names, users = encode([user for user, _, _ in ratings], args.device)
    item_names, items = encode([item for _, item, _ in ratings], args.device)
    stars = torch.tensor([rating for _, _, rating in ratings], device=args.device)
    print(
        f"{len(stars):,} ratings from {stars.min():g} to {stars.max():g} (mean {stars.mean():.3f}),"
        f" by {len(user_names):,} users of {len(item_names):,} items"
    )

    order = torch.randperm(len(stars), device=args.device)
    test, train = order.tensor_split([max(1, len(stars) // 10)])
    mean = float(stars[train].mean())
    model = Recommender(len(user_names), len(item_names), mean).to(args.device)
    optimizer = torch.optim.SparseAdam(list(model.parameters()), lr=0.02)
    scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, args.epochs)

    @torch.no_grad()
    def rmse(rows: Tensor) -> float:
        return math.sqrt(F.mse_loss(model(users[rows], items[rows]), stars[rows]))

    errors = [(rmse(train), rmse(test))]
    bar = trange(args.epochs, desc="training", unit="epoch")
    for _ in bar:
        for rows in train[torch.randperm(len(train), device=args.device)].split(1024):
            loss = F.mse_loss(model(users[rows], items[rows]), stars[rows])
            loss = loss + 0.05 * model.penalty(users[rows], items[rows])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
        scheduler.step()
        errors.append((rmse(train), rmse(test)))
        bar.set_postfix(test_rmse=f"{errors[-1][1]:.3f}")
    saved = {"model": model.state_dict(), "users": user_names, "items": item_names}
    torch.save(saved, args.out / "recommender.pt")

    with torch.no_grad():
        every_item = torch.arange(len(item_names), device=args.device)
        scores = model(torch.zeros_like(every_item), every_item)
    seen = set(items[users == 0].tolist())
    best = [item_names[i] for i in scores.argsort(descending=True).tolist() if i not in seen]
    print(f"recommended for {user_names[0]}:", ", ".join(best[:5]) or "(has rated everything)")

    baseline = (stars[test] - mean).square().mean().sqrt().item()
    figure, axes = plt.subplots(figsize=(6, 3.2), layout="constrained")
    axes.plot(errors, label=["training", "test"])
    axes.axhline(baseline, color="gray", linestyle=":", label="guessing the mean")
    axes.set(xlabel="epoch", ylabel="root mean squared error")
    axes.locator_params("x", integer=True)
    axes.legend()
    figure.savefig(args.out / "recommender.png")
    print(f"test RMSE: {errors[-1][1]:.3f}, against {baseline:.3f} for guessing the mean")


if __name__ == "__main__":
    main()
