"""Batched against one-at-a-time serving of the ``mlp`` model. The aim is 3 times or more.

    python benchmarks/serving.py [--requests N] [--clients N]

Each client sends one row, and awaits the answer before it sends the next. Every answer is
checked against the model's own, so none can be lost or go to the wrong client.
"""

import argparse
import asyncio
import sys
import time
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parent.parent))
import workloads

import minitorch_plus as torch


async def throughput(predict, rows, clients, expected):
    answers = [None] * len(rows)

    async def client(first):
        for index in range(first, len(rows), clients):
            answers[index] = await predict(rows[index])

    for _ in range(3):
        await asyncio.gather(*map(predict, rows[:clients]))
    start = time.perf_counter()
    await asyncio.gather(*map(client, range(clients)))
    elapsed = time.perf_counter() - start
    if not torch.allclose(torch.cat(answers), expected, atol=1e-5):
        sys.exit("some answers are wrong")
    return len(rows) / elapsed


async def main(requests, clients):
    module, inputs = workloads.perceptron(784, 1024, 512, 10), torch.randn(requests, 784)
    rows = inputs.split(1)

    async def direct(row):
        with torch.no_grad():
            return module(row)

    expected = await direct(inputs)
    async with torch.runtime.Backend() as backend:
        single = await backend.load_model(module)
        batched = await backend.load_model(module, batch_dim=0)
        best = await throughput(batched.predict, rows, clients, expected)
        print(f"{f'{clients} clients, batched':34}{best:8.0f} requests/s")
        for title, predict, count in (
            ("1 client", single.predict, 1),
            (f"{clients} clients, not batched", single.predict, clients),
            ("the module itself, with no runtime", direct, 1),
        ):
            rate = await throughput(predict, rows, count, expected)
            print(f"{title:34}{rate:8.0f} requests/s; batched is {best / rate:.1f} times that")
    print(f"all {requests} answers arrived and were right, each time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--requests", type=int, default=10_000)
    parser.add_argument("--clients", type=int, default=64)
    asyncio.run(main(**vars(parser.parse_args())))
