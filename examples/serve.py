"""Serve a model from asyncio, without ever blocking the event loop.

A network learns which colour word fits a red, green and blue. Then many clients ask it at once, and
the runtime joins their requests into batches. With --listen it goes on to answer over TCP: send a
line such as [255, 140, 0], and get a line of JSON back.
"""

import argparse
import asyncio
import json
import random
import time
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm, trange

import minitorch_plus as torch
from minitorch_plus import nn, runtime

COLORS = {
    "black": (0, 0, 0),
    "grey": (128, 128, 128),
    "white": (255, 255, 255),
    "red": (220, 20, 20),
    "orange": (255, 150, 0),
    "yellow": (255, 240, 40),
    "green": (30, 170, 40),
    "cyan": (40, 220, 230),
    "blue": (20, 50, 220),
    "purple": (140, 30, 170),
    "pink": (255, 140, 200),
}


def build_model() -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(3, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, len(COLORS))
    )


async def train(backend: runtime.Backend, steps: int, path: Path) -> None:
    """Each step runs on the backend's thread, so other tasks carry on meanwhile."""
    network = build_model()
    config = runtime.TrainingConfig(loss=nn.CrossEntropyLoss(), optimizer="adam", lr=3e-3)
    trainer = await backend.create_trainable_model(network, config)
    palette = torch.tensor(list(COLORS.values())) / 255
    bar = trange(steps, desc="training")
    for _ in bar:
        colors = torch.rand(256, 3)
        loss = await trainer.train_step(colors, torch.cdist(colors, palette).argmin(dim=1))
        bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
    await backend.run(network.save, path)  # any slow function can go off the loop


async def answer(model: runtime.Model, request: str | bytes) -> dict[str, Any]:
    """The service itself. A bad request gets an error, and troubles no other."""
    try:
        color = torch.tensor([json.loads(request)], dtype=torch.float32) / 255
        if color.shape != (1, 3) or not ((color >= 0) & (color <= 1)).all():
            raise ValueError("expected [red, green, blue], each from 0 to 255")
        logits = await model.predict(color)
    except (ValueError, TypeError, RuntimeError) as error:  # a full queue is a RuntimeError too
        return {"error": str(error)}
    chance, label = logits[0].softmax(dim=0).max(dim=0)
    return {"color": list(COLORS)[int(label)], "probability": round(float(chance), 2)}


async def throughput(model: runtime.Model, clients: int, requests: int) -> float:
    """Requests answered in a second, when this many clients each wait for one at a time."""
    pending = [json.dumps(random.choices(range(256), k=3)) for _ in range(requests)]

    async def client() -> None:
        while pending:
            reply = await answer(model, pending.pop())
            assert "color" in reply, reply
            bar.update()

    start = time.perf_counter()
    with tqdm(total=requests, desc=f"{clients} at a time", unit="request") as bar:
        await asyncio.gather(*(client() for _ in range(clients)))
    return requests / (time.perf_counter() - start)


async def converse(
    model: runtime.Model, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    """Answers the lines of one connection."""
    try:
        async for line in reader:
            writer.write(json.dumps(await answer(model, line)).encode() + b"\n")
            await writer.drain()
    finally:
        writer.close()


async def run(args: argparse.Namespace) -> None:
    steps, requests = (200, 256) if args.quick else (2000, 10_000)
    async with runtime.Backend() as backend:
        backend.active_device = args.device
        await train(backend, steps, args.out / "serve.pt")
        # batch_dim=0 lets requests that arrive together go through the model as one batch.
        model = await backend.load_model(args.out / "serve.pt", into=build_model(), batch_dim=0)

        questions = ["[255, 140, 0]", "[10, 30, 200]", "[1, 2]", "[250, 250, 245]", "[90, 190, 60]"]
        replies = await asyncio.gather(*(answer(model, question) for question in questions))
        pairs = zip(questions, replies, strict=True)
        sample = "".join(f"{question:>15} -> {json.dumps(reply)}\n" for question, reply in pairs)
        (args.out / "serve.txt").write_text(sample, encoding="utf-8")
        print(sample)

        alone = await throughput(model, 1, requests)
        together = await throughput(model, 64, requests)
        print(f"requests a second: {alone:,.0f} from one client, {together:,.0f} from 64")

        if args.listen is not None:
            server = await asyncio.start_server(partial(converse, model), "127.0.0.1", args.listen)
            port = server.sockets[0].getsockname()[1]
            print(f"listening on 127.0.0.1:{port}; Ctrl-C stops", flush=True)
            await server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listen", type=int, metavar="PORT", help="then serve, on 127.0.0.1")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="less training, and fewer requests")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    try:
        asyncio.run(run(args))
    except KeyboardInterrupt:
        print("stopped")


if __name__ == "__main__":
    main()
