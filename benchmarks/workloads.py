"""The models that are benchmarked, in ordinary PyTorch style.

This one source runs on both libraries: the name ``torch`` is bound by the process that loads it.
Each workload builds its model and returns a function that takes one step and gives a loss.
"""

import importlib
import math
import os

torch = importlib.import_module(os.environ.get("BENCHMARK_LIBRARY", "minitorch_plus"))
nn, F = torch.nn, torch.nn.functional
# Models and data are drawn on the CPU and then moved, so that both libraries start alike.
DEVICE = os.environ.get("BENCHMARK_DEVICE", "cpu")


def training(model, x, target, optimizer=None, criterion=F.cross_entropy):
    model, x, target = model.to(DEVICE), x.to(DEVICE), target.to(DEVICE)
    optimizer = optimizer or torch.optim.Adam(model.parameters(), lr=1e-4)

    def step():
        optimizer.zero_grad()
        loss = criterion(model(x), target)
        loss.backward()
        optimizer.step()
        return loss.item()

    return step


def labels(classes, *shape):
    return torch.randint(0, classes, shape).to(DEVICE)


def momentum(model):
    return torch.optim.SGD(model.parameters(), lr=1e-4, momentum=0.9, weight_decay=5e-4)


def perceptron(a, b, c, d):
    return nn.Sequential(nn.Linear(a, b), nn.ReLU(), nn.Linear(b, c), nn.ReLU(), nn.Linear(c, d))


def tiny():
    return training(perceptron(16, 64, 64, 4), torch.randn(32, 16), labels(4, 32))


def mlp():
    return training(perceptron(784, 1024, 512, 10), torch.randn(256, 784), labels(10, 256))


def cnn():
    model = nn.Sequential(
        nn.Conv2d(1, 32, 3), nn.ReLU(), nn.Conv2d(32, 64, 3), nn.ReLU(), nn.MaxPool2d(2),
        nn.Dropout(0.25), nn.Flatten(), nn.Linear(9216, 128), nn.ReLU(), nn.Dropout(0.5),
        nn.Linear(128, 10),
    )  # fmt: skip
    return training(model, torch.randn(64, 1, 28, 28), labels(10, 64))


def conv_bn(a, b, kernel, stride=1, groups=1):
    conv = nn.Conv2d(a, b, kernel, stride, kernel // 2, groups=groups, bias=False)
    return [conv, nn.BatchNorm2d(b)]


class BasicBlock(nn.Module):
    def __init__(self, a, b, stride):
        super().__init__()
        self.body = nn.Sequential(*conv_bn(a, b, 3, stride), nn.ReLU(True), *conv_bn(b, b, 3))
        self.shortcut = nn.Sequential(*(conv_bn(a, b, 1, stride) if a != b else []))

    def forward(self, x):
        out = self.body(x)
        out += self.shortcut(x)
        return F.relu(out)


def resnet18(stem, classes):
    blocks = []
    for a, b in ((64, 64), (64, 128), (128, 256), (256, 512)):
        blocks += [BasicBlock(a, b, b // a), BasicBlock(b, b, 1)]
    head = nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(512, classes)
    return nn.Sequential(*stem, *blocks, *head)


def resnet():
    model = resnet18([*conv_bn(3, 64, 3), nn.ReLU(True)], 10)
    return training(model, torch.randn(32, 3, 32, 32), labels(10, 32), momentum(model))


class InvertedResidual(nn.Module):
    def __init__(self, a, b, stride, expansion):
        super().__init__()
        wide = a * expansion
        widen = [*conv_bn(a, wide, 1), nn.ReLU6(True)] if expansion > 1 else []
        depthwise = [*conv_bn(wide, wide, 3, stride, wide), nn.ReLU6(True)]
        self.body = nn.Sequential(*widen, *depthwise, *conv_bn(wide, b, 1))
        self.residual = stride == 1 and a == b

    def forward(self, x):
        return x + self.body(x) if self.residual else self.body(x)


def mobile():
    layers, a = [*conv_bn(3, 32, 3, 2), nn.ReLU6(True)], 32
    stages = [(16, 1, 1), (24, 2, 2), (32, 3, 2), (64, 4, 2), (96, 3, 1), (160, 3, 2), (320, 1, 1)]
    for b, count, stride in stages:
        for index in range(count):
            layers.append(InvertedResidual(a, b, 1 if index else stride, 1 if b == 16 else 6))
            a = b
    layers += [*conv_bn(a, 1280, 1), nn.ReLU6(True), nn.AdaptiveAvgPool2d(1), nn.Flatten()]
    model = nn.Sequential(*layers, nn.Dropout(0.2), nn.Linear(1280, 10))
    return training(model, torch.randn(16, 3, 96, 96), labels(10, 16), momentum(model))


class Recurrent(nn.Module):
    def __init__(self, kind, bidirectional):
        super().__init__()
        self.rnn = kind(256, 256, 2, batch_first=True, bidirectional=bidirectional)
        self.head = nn.Linear(256 * (1 + bidirectional), 10)

    def forward(self, x):
        return self.head(self.rnn(x)[0].mean(1))


def lstm():
    return training(Recurrent(nn.LSTM, False), torch.randn(32, 64, 256), labels(10, 32))


def gru():
    return training(Recurrent(nn.GRU, True), torch.randn(32, 64, 256), labels(10, 32))


def transformer():
    layer = nn.TransformerEncoderLayer(256, 4, 1024, dropout=0.0, batch_first=True)
    model = nn.TransformerEncoder(layer, 4)
    return training(model, torch.randn(8, 128, 256), torch.randn(8, 128, 256), criterion=F.mse_loss)


class GPTBlock(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.heads, self.norm1, self.norm2 = heads, nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.mlp = nn.Sequential(
            nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )
        self.drop = nn.Dropout(0.1)

    def forward(self, x, allowed, cache):
        batch, length, width = x.shape
        parts = self.qkv(self.norm1(x)).split(width, dim=2)
        q, k, v = (part.view(batch, length, self.heads, -1).transpose(1, 2) for part in parts)
        if cache is not None:
            if self in cache:
                k, v = (torch.cat(pair, 2) for pair in zip(cache[self], (k, v), strict=True))
            cache[self] = k, v
        scores = q @ k.transpose(-2, -1) * (1 / math.sqrt(k.size(-1)))
        weights = self.drop(F.softmax(scores.masked_fill(allowed == 0, -math.inf), dim=-1))
        mixed = (weights @ v).transpose(1, 2).contiguous().view(batch, length, width)
        x = x + self.drop(self.out(mixed))
        return x + self.drop(self.mlp(self.norm2(x)))


class GPT(nn.Module):
    def __init__(self, vocabulary=256, width=128, context=64):
        super().__init__()
        self.tokens, self.places = nn.Embedding(vocabulary, width), nn.Embedding(context, width)
        self.blocks = nn.ModuleList(GPTBlock(width, 4) for _ in range(4))
        self.norm, self.head = nn.LayerNorm(width), nn.Linear(width, vocabulary)
        self.register_buffer("causal", torch.tril(torch.ones(context, context)))

    def forward(self, tokens, start=0, cache=None):
        stop = start + tokens.size(1)
        x = self.tokens(tokens) + self.places(torch.arange(start, stop, device=tokens.device))
        for block in self.blocks:
            x = block(x, self.causal[start:stop, :stop], cache)
        return self.head(self.norm(x))


def gpt():
    model = GPT().to(DEVICE)
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-4)
    tokens, following = labels(256, 12, 64), labels(256, 12, 64)

    def step():
        logits = model(tokens)
        loss = F.cross_entropy(logits.view(-1, logits.size(-1)), following.view(-1))
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        return loss.item()

    return step


class UNet(nn.Module):
    def __init__(self, widths=(32, 64, 128)):
        super().__init__()
        self.down = nn.ModuleList(map(self.block, (3, *widths), widths))
        self.up = nn.ModuleList(nn.ConvTranspose2d(2 * n, n, 2, 2) for n in widths[-2::-1])
        self.merge = nn.ModuleList(self.block(2 * n, n) for n in widths[-2::-1])
        self.head = nn.Conv2d(widths[0], 3, 1)

    @staticmethod
    def block(a, b):
        layers = [(nn.Conv2d(n, b, 3, padding=1), nn.GroupNorm(8, b), nn.SiLU()) for n in (a, b)]
        return nn.Sequential(*layers[0], *layers[1])

    def forward(self, x):
        skips = []
        for block in self.down:
            x = block(F.max_pool2d(x, 2) if skips else x)
            skips.append(x)
        for up, merge, skip in zip(self.up, self.merge, skips[-2::-1], strict=True):
            x = merge(torch.cat([up(x), skip], 1))
        return self.head(x)


def unet():
    return training(
        UNet(), torch.randn(8, 3, 64, 64), torch.randn(8, 3, 64, 64), criterion=F.mse_loss
    )


def resnet_inference():
    model = resnet18([*conv_bn(3, 64, 7, 2), nn.ReLU(True), nn.MaxPool2d(3, 2, 1)], 1000).eval()
    model, image, label = model.to(DEVICE), torch.randn(1, 3, 224, 224).to(DEVICE), labels(1000, 1)
    return torch.no_grad()(lambda: F.cross_entropy(model(image), label).item())


def gpt_decoding():
    model, prompt = GPT().eval().to(DEVICE), labels(256, 1, 8)

    @torch.no_grad()
    def step():
        cache, tokens, start = {}, prompt, 0
        while start + tokens.size(1) <= 64:
            logits = model(tokens, start, cache)[:, -1]
            start, tokens = start + tokens.size(1), logits.argmax(-1, keepdim=True)
        return logits.logsumexp(-1).item()

    return step


TRAINING = [tiny, mlp, cnn, resnet, mobile, lstm, gru, transformer, gpt, unet]
INFERENCE = [resnet_inference, gpt_decoding]
