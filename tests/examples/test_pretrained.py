"""The examples' pretrained models against PyTorch, which runs straight from the checkpoints."""

import pytest
import torch as reference
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from PIL import Image
from safetensors.torch import load_file

import minitorch_plus as torch

pytestmark = pytest.mark.network


def resnet18_logits(x):
    weights = load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))

    def layer(x, conv, norm, stride=1):
        kernel = weights[f"{conv}.weight"]
        x = F.conv2d(x, kernel, stride=stride, padding=kernel.size(-1) // 2)
        parts = ("running_mean", "running_var", "weight", "bias")
        return F.batch_norm(x, *(weights[f"{norm}.{part}"] for part in parts))

    x = F.max_pool2d(layer(x, "conv1", "bn1", 2).relu(), 3, 2, 1)
    for block in (f"layer{stage}.{index}" for stage in range(1, 5) for index in range(2)):
        shrinks = f"{block}.downsample.0.weight" in weights
        y = layer(x, f"{block}.conv1", f"{block}.bn1", 2 if shrinks else 1).relu()
        if shrinks:
            x = layer(x, f"{block}.downsample.0", f"{block}.downsample.1", 2)
        x = (x + layer(y, f"{block}.conv2", f"{block}.bn2")).relu()
    return F.linear(x.mean((2, 3)), weights["fc.weight"], weights["fc.bias"])


def distilgpt2_logits(tokens):
    stored = load_file(hf_hub_download("distilbert/distilgpt2", "model.safetensors"))
    weights = {name.removeprefix("transformer."): value for name, value in stored.items()}

    def dense(x, name):
        return x @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def norm(x, name):
        return F.layer_norm(x, [768], weights[f"{name}.weight"], weights[f"{name}.bias"])

    x = weights["wte.weight"][tokens] + weights["wpe.weight"][: len(tokens)]
    for block in (f"h.{index}" for index in range(6)):
        packed = dense(norm(x, f"{block}.ln_1"), f"{block}.attn.c_attn")
        heads = (part.view(-1, 12, 64).transpose(0, 1) for part in packed.split(768, dim=1))
        gathered = F.scaled_dot_product_attention(*heads, is_causal=True)
        x = x + dense(gathered.transpose(0, 1).flatten(1), f"{block}.attn.c_proj")
        hidden = dense(norm(x, f"{block}.ln_2"), f"{block}.mlp.c_fc")
        x = x + dense(F.gelu(hidden, approximate="tanh"), f"{block}.mlp.c_proj")
    return norm(x, "ln_f") @ weights["wte.weight"].T


def test_resnet18_gives_pytorchs_logits_and_sees_a_cat(example):
    script = example("resnet18")
    model, names = script.pretrained()
    with Image.open(script.CAT) as photo, torch.no_grad():
        batch = script.preparation(224)(photo)[None]
        logits = model.eval()(batch)
    expected = resnet18_logits(reference.tensor(batch.numpy()))
    reference.testing.assert_close(reference.tensor(logits.numpy()), expected, atol=1e-4, rtol=1e-4)
    assert names[int(logits.argmax())] in ("tabby", "tiger cat", "Egyptian cat")


def test_distilgpt2_gives_pytorchs_logits_with_and_without_its_cache(example):
    model, tokenizer = example("distilgpt2").pretrained()
    ids = tokenizer.encode("She was elected president of the United").ids
    tokens, cache = torch.tensor([ids]), {}
    with torch.no_grad():
        stepwise = [model(token, cache) for token in tokens.split(1, dim=1)]
        at_once = model(tokens, {})
    logits = reference.tensor(torch.cat([*stepwise, at_once]).numpy())
    expected = distilgpt2_logits(ids)[[*range(len(ids)), -1]]
    reference.testing.assert_close(logits, expected, atol=1e-3, rtol=1e-5)
    assert tokenizer.decode([int(at_once.argmax())]) == " States"
