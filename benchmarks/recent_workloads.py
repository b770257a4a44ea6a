"""Nine workloads in the style of today's models, written as those of ``workloads.py`` are."""

import math

from workloads import DEVICE, F, labels, nn, torch, training


class RMSNorm(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(width))

    def forward(self, x):
        wide = x.float()
        unit = wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + 1e-6)
        return self.weight * unit.to(x.dtype)


def rotated(x, cos, sin):
    first, second = x.chunk(2, dim=-1)
    return x * cos + torch.cat([-second, first], dim=-1) * sin


class LlamaBlock(nn.Module):
    def __init__(self, width, hidden, head, kv_heads):
        super().__init__()
        self.head, self.norm1, self.norm2 = head, RMSNorm(width), RMSNorm(width)
        self.q, self.out = (nn.Linear(width, width, bias=False) for _ in range(2))
        self.k, self.v = (nn.Linear(width, head * kv_heads, bias=False) for _ in range(2))
        self.gate, self.up = (nn.Linear(width, hidden, bias=False) for _ in range(2))
        self.down = nn.Linear(hidden, width, bias=False)

    def forward(self, x, cos, sin, cache):
        (batch, length, width), h = x.shape, self.norm1(x)
        q, k, v = (
            layer(h).view(batch, length, -1, self.head).transpose(1, 2)
            for layer in (self.q, self.k, self.v)
        )
        q, k = rotated(q, cos, sin), rotated(k, cos, sin)
        if cache is not None:
            if self in cache:
                k, v = (torch.cat(pair, 2) for pair in zip(cache[self], (k, v), strict=True))
            cache[self] = k, v
        mixed = F.scaled_dot_product_attention(q, k, v, is_causal=length > 1, enable_gqa=True)
        x = x + self.out(mixed.transpose(1, 2).reshape(batch, length, width))
        h = self.norm2(x)
        return x + self.down(F.silu(self.gate(h)) * self.up(h))


class Llama(nn.Module):
    def __init__(self, vocabulary, width, hidden, depth, head=64, kv_heads=2):
        super().__init__()
        self.tokens, self.norm = nn.Embedding(vocabulary, width), RMSNorm(width)
        self.blocks = nn.ModuleList(LlamaBlock(width, hidden, head, kv_heads) for _ in range(depth))
        self.head = nn.Linear(width, vocabulary, bias=False)
        angles = torch.outer(torch.arange(512.0), 1e4 ** -(torch.arange(0, head, 2) / head))
        self.register_buffer("cos", angles.cos().repeat(1, 2))
        self.register_buffer("sin", angles.sin().repeat(1, 2))

    def forward(self, tokens, start=0, cache=None):
        x, places = self.tokens(tokens), slice(start, start + tokens.size(1))
        for block in self.blocks:
            x = block(x, self.cos[places], self.sin[places], cache)
        return self.head(self.norm(x))


def llama(autocast=False):
    model, tokens = Llama(2048, 256, 688, 3).to(DEVICE), labels(2048, 4, 129)
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-4, weight_decay=0.1)

    def step():
        with torch.autocast(DEVICE, dtype=torch.bfloat16, enabled=autocast):
            loss = F.cross_entropy(model(tokens[:, :-1]).flatten(0, 1), tokens[:, 1:].flatten())
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        return loss.item()

    return step


def llama_autocast():
    return llama(autocast=True)


def decoding(dtype=torch.float32, convert=lambda model: model):
    """Eight tokens from a model of 60M parameters, after a prompt of 96 that is in the cache."""
    model, filled = convert(Llama(16000, 640, 1728, 9).eval().to(DEVICE, dtype)), {}
    prompt, following = labels(16000, 1, 96), labels(16000, 1, 8)
    with torch.no_grad():
        model(prompt, 0, filled)

    @torch.no_grad()
    def step():
        cache, chosen = dict(filled), []
        # The tokens that go in are fixed, so that a near tie can't lead the libraries apart.
        for place, token in enumerate(following.split(1, dim=1), prompt.size(1)):
            logits = model(token, place, cache)[:, -1].float()
            chosen.append(logits.argmax(-1).item())
        return logits.logsumexp(-1).item()

    return step


def decoding_bf16():
    return decoding(torch.bfloat16)


class BertLayer(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.heads = heads
        self.q, self.k, self.v, self.out = (nn.Linear(width, width) for _ in range(4))
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.norm1, self.norm2 = (nn.LayerNorm(width, eps=1e-12) for _ in range(2))

    def forward(self, x, mask):
        q, k, v = (
            layer(x).unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for layer in (self.q, self.k, self.v)
        )
        mixed = F.scaled_dot_product_attention(q, k, v, attn_mask=mask)
        x = self.norm1(x + self.out(mixed.transpose(1, 2).flatten(2)))
        return self.norm2(x + self.down(F.gelu(self.up(x))))


class Bert(nn.Module):
    def __init__(self, vocabulary=8000, width=384, heads=12, depth=4):
        super().__init__()
        self.tokens, self.places = nn.Embedding(vocabulary, width), nn.Embedding(512, width)
        self.norm = nn.LayerNorm(width, eps=1e-12)
        self.layers = nn.ModuleList(BertLayer(width, heads) for _ in range(depth))

    def forward(self, tokens, present):
        places = torch.arange(tokens.size(1), device=tokens.device)
        x, weights = self.norm(self.tokens(tokens) + self.places(places)), present.float()
        mask = (1 - weights[:, None, None, :]) * torch.finfo(x.dtype).min
        for layer in self.layers:
            x = layer(x, mask)
        return F.normalize((x * weights[..., None]).sum(1) / weights.sum(1, keepdim=True))


def bert():
    model, tokens = Bert().eval().to(DEVICE), labels(8000, 8, 96)
    present = torch.arange(96, device=DEVICE) < 48 + labels(48, 8, 1)

    @torch.inference_mode()
    def step():
        sentences = model(tokens, present)
        return (sentences @ sentences.T).mean().item()

    return step


class TimedBlock(nn.Module):
    def __init__(self, a, b, time_width):
        super().__init__()
        self.norm1, self.norm2 = nn.GroupNorm(8, a), nn.GroupNorm(8, b)
        self.conv1, self.conv2 = (
            nn.Conv2d(n, b, 3, padding=1, padding_mode="reflect") for n in (a, b)
        )
        self.time = nn.Linear(time_width, 2 * b)
        self.shortcut = nn.Conv2d(a, b, 1) if a != b else nn.Identity()

    def forward(self, x, time):
        scale, shift = self.time(F.silu(time))[:, :, None, None].chunk(2, dim=1)
        h = self.norm2(self.conv1(F.silu(self.norm1(x)))) * (1 + scale) + shift
        return self.conv2(F.silu(h)) + self.shortcut(x)


class DiffusionUNet(nn.Module):
    def __init__(self, widths=(32, 64, 96), time_width=128):
        super().__init__()
        self.time = nn.Sequential(nn.Linear(64, time_width), nn.SiLU())
        self.stem, self.head = nn.Conv2d(3, widths[0], 3, padding=1), nn.Conv2d(widths[0], 3, 1)
        pairs = list(zip((widths[0], *widths), widths, strict=False))
        self.down = nn.ModuleList(TimedBlock(a, b, time_width) for a, b in pairs)
        self.up = nn.ModuleList(TimedBlock(a + b, a, time_width) for a, b in pairs[:0:-1])

    def forward(self, x, t):
        angles = t[:, None] * torch.exp(torch.arange(32, device=x.device) * (-math.log(1e4) / 32))
        x, time, skips = self.stem(x), self.time(torch.cat([angles.sin(), angles.cos()], 1)), []
        for block in self.down:
            x = block(F.avg_pool2d(x, 2) if skips else x, time)
            skips.append(x)
        for block, skip in zip(self.up, skips[-2::-1], strict=True):
            larger = F.interpolate(x, scale_factor=2, mode="bilinear")
            x = block(torch.cat([larger, skip], 1), time)
        return self.head(x)


def diffusion():
    model, t = DiffusionUNet().to(DEVICE), labels(1000, 8)
    images, noise = (torch.randn(8, 3, 32, 32).to(DEVICE) for _ in range(2))
    signal = torch.cumprod(1 - torch.linspace(1e-4, 0.02, 1000), 0).to(DEVICE)
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-4)

    def step():
        share = signal[t].view(-1, 1, 1, 1)
        loss = F.mse_loss(model(share.sqrt() * images + (1 - share).sqrt() * noise, t), noise)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return loss.item()

    return step


class GraphAttention(nn.Module):
    def __init__(self, edges, width, heads, head):
        super().__init__()
        self.register_buffer("edges", edges)
        self.project = nn.Linear(width, heads * head, bias=False)
        self.sender, self.receiver = (nn.Parameter(torch.randn(heads, head) / 8) for _ in range(2))

    def forward(self, x):
        (source, target), h = self.edges, self.project(x).unflatten(1, self.sender.shape)
        sent, received = (h * self.sender).sum(-1), (h * self.receiver).sum(-1)
        scores = F.leaky_relu(sent.index_select(0, source) + received.index_select(0, target), 0.2)
        weights = (scores - scores.max().detach()).exp()
        totals = torch.zeros_like(sent).scatter_add(0, target[:, None].expand_as(weights), weights)
        weights = weights / (totals.index_select(0, target) + 1e-16)
        messages = h.index_select(0, source) * weights.unsqueeze(-1)
        return torch.zeros_like(h).index_add(0, target, messages).flatten(1)


def graph_attention():
    nodes, edges = 5000, torch.randint(0, 5000, (2, 40000))
    model = nn.Sequential(
        GraphAttention(edges, 128, 4, 16), nn.ELU(), GraphAttention(edges, 64, 4, 16), nn.ELU(),
        nn.Linear(64, 10),
    )  # fmt: skip
    return training(model, torch.randn(nodes, 128), labels(10, nodes))


def physics():
    """Fits the Korteweg-de Vries equation, u_t + 6 u u_x + u_xxx = 0, in float64."""
    hidden = [layer for n in (2, 64, 64, 64) for layer in (nn.Linear(n, 64), nn.Tanh())]
    model = nn.Sequential(*hidden, nn.Linear(64, 1)).to(DEVICE, torch.float64)
    x, t = (torch.rand(1024, 1).to(DEVICE, torch.float64).requires_grad_() for _ in range(2))
    optimizer = torch.optim.Adam(model.parameters(), lr=1e-4)

    def slope(u, along):
        return torch.autograd.grad(u, along, torch.ones_like(u), create_graph=True)[0]

    def step():
        u = model(torch.cat([x, t], 1))
        u_x = slope(u, x)
        residual = slope(u, t) + 6 * u * u_x + slope(slope(u_x, x), x)
        start = model(torch.cat([x, torch.zeros_like(t)], 1)) - 0.5 / torch.cosh(x / 2) ** 2
        loss = residual.pow(2).mean() + start.pow(2).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return loss.item()

    return step


class RungeKutta(nn.Module):
    def __init__(self, steps=50, dt=0.02):
        super().__init__()
        self.steps, self.dt = steps, dt
        self.field = nn.Sequential(nn.Linear(4, 32), nn.Tanh(), nn.Linear(32, 4))

    def forward(self, y):
        path, dt = [], self.dt
        for _ in range(self.steps):
            k1 = self.field(y)
            k2 = self.field(y + dt / 2 * k1)
            k3 = self.field(y + dt / 2 * k2)
            k4 = self.field(y + dt * k3)
            y = y + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
            path.append(y)
        return torch.stack(path)


def ode():
    return training(RungeKutta(), torch.randn(16, 4), torch.randn(50, 16, 4), criterion=F.mse_loss)


RECENT = [
    llama, llama_autocast, decoding, decoding_bf16, bert, diffusion, graph_attention, physics, ode,
]  # fmt: skip
