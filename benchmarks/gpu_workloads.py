"""Two models at the sizes that people train on a GPU, written as those of ``workloads.py`` are."""

from workloads import DEVICE, F, conv_bn, labels, momentum, nn, resnet18, torch


def training(model, x, target, optimizer, dtype):
    """A step with clipping. Under autocast to ``dtype``, float16's loss is scaled."""
    scaler = torch.amp.GradScaler(DEVICE, enabled=dtype is torch.float16)

    def step():
        optimizer.zero_grad()
        with torch.autocast(DEVICE, dtype, enabled=dtype is not None):
            loss = F.cross_entropy(model(x).flatten(0, -2), target.flatten())
        scaler.scale(loss).backward()
        scaler.unscale_(optimizer)
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        scaler.step(optimizer)
        scaler.update()
        return loss.item()

    return step


def imagenet(dtype):
    model = resnet18([*conv_bn(3, 64, 7, 2), nn.ReLU(True), nn.MaxPool2d(3, 2, 1)], 1000).to(DEVICE)
    images = torch.randn(128, 3, 224, 224).to(DEVICE)
    return training(model, images, labels(1000, 128), momentum(model), dtype)


class Block(nn.Module):
    def __init__(self, width, heads, dropout):
        super().__init__()
        self.heads, self.norm1, self.norm2 = heads, nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.mlp = nn.Sequential(
            nn.Linear(width, 4 * width), nn.GELU("tanh"), nn.Linear(4 * width, width)
        )
        self.drop = nn.Dropout(dropout)

    def forward(self, x):
        batch, length, width = x.shape
        parts = self.qkv(self.norm1(x)).split(width, dim=2)
        q, k, v = (part.view(batch, length, self.heads, -1).transpose(1, 2) for part in parts)
        mixed = F.scaled_dot_product_attention(q, k, v, dropout_p=self.drop.p, is_causal=True)
        x = x + self.drop(self.out(mixed.transpose(1, 2).contiguous().view(batch, length, width)))
        return x + self.drop(self.mlp(self.norm2(x)))


class GPT2(nn.Module):
    def __init__(self, dropout, vocabulary=50304, width=768, context=1024):
        super().__init__()
        self.tokens, self.places = nn.Embedding(vocabulary, width), nn.Embedding(context, width)
        self.drop = nn.Dropout(dropout)
        self.blocks = nn.Sequential(*(Block(width, 12, dropout) for _ in range(12)))
        self.norm = nn.LayerNorm(width)
        for table in (self.tokens, self.places):
            nn.init.normal_(table.weight, std=0.02)

    def forward(self, tokens):
        x = self.tokens(tokens) + self.places(torch.arange(tokens.size(1), device=tokens.device))
        return F.linear(self.norm(self.blocks(self.drop(x))), self.tokens.weight)


def language(dtype, dropout=0.0):
    model = GPT2(dropout).to(DEVICE)
    groups = [
        {"params": [p for p in model.parameters() if p.ndim > 1], "weight_decay": 0.1},
        {"params": [p for p in model.parameters() if p.ndim == 1], "weight_decay": 0.0},
    ]
    optimizer = torch.optim.AdamW(groups, lr=1e-4, betas=(0.9, 0.95))
    return training(model, labels(50304, 8, 1024), labels(50304, 8, 1024), optimizer, dtype)


def resnet18_fp32():
    return imagenet(None)


def resnet18_bf16():
    return imagenet(torch.bfloat16)


def resnet18_fp16():
    return imagenet(torch.float16)


def gpt2_fp32():
    return language(None)


def gpt2_bf16():
    return language(torch.bfloat16)


def gpt2_fp16():
    return language(torch.float16)


FULL_SIZE = [resnet18_fp32, resnet18_bf16, resnet18_fp16, gpt2_fp32, gpt2_bf16, gpt2_fp16]
