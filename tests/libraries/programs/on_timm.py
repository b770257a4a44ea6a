"""timm: a published ResNet, other architectures, and the parts of its training script."""

import numpy as np
import timm
import timm.optim
import timm.scheduler
import torch
from PIL import Image
from timm.data import Mixup, create_transform, resolve_model_data_config
from timm.loss import SoftTargetCrossEntropy
from timm.utils import ModelEmaV3

PUBLISHED = "resnet18.a1_in1k"


def photo():
    pixels = np.random.randint(0, 256, (12, 16, 3), np.uint8)
    return Image.fromarray(pixels).resize((320, 240), Image.BICUBIC)


def case_a_published_resnet():
    model = timm.create_model(PUBLISHED, pretrained=True).eval()
    backbone = timm.create_model(PUBLISHED, pretrained=True, features_only=True).eval()
    batch = create_transform(**resolve_model_data_config(model))(photo())[None]
    with torch.inference_mode():
        logits = model(batch)
        return logits, logits.topk(5).indices, [x.mean((2, 3)) for x in backbone(batch)]


def case_architectures_forward_and_backward():
    results = {}
    for name in "test_vit test_convnext test_efficientnet test_nfnet test_mambaout".split():
        model = timm.create_model(name, num_classes=5, drop_path_rate=0.1)
        logits = model(torch.randn(2, 3, 160, 160))
        logits.square().sum().backward()
        results[name] = logits, torch.stack([p.grad.norm() for p in model.parameters()])
    return results


def case_training_transforms():
    augment = create_transform(32, is_training=True, auto_augment="rand-m9", re_prob=0.9)
    return [augment(photo()) for _ in range(4)]


def case_training_with_mixup_a_schedule_and_an_average():
    results = {}
    for name, options in {"lamb": {}, "sgdp": {}, "adopt": {"foreach": True}}.items():
        model = torch.nn.Sequential(torch.nn.Flatten(), timm.layers.Mlp(48, 16, 5))
        optimizer = timm.optim.create_optimizer_v2(model, name, 0.01, 0.05, **options)
        schedule, _ = timm.scheduler.create_scheduler_v2(optimizer, num_epochs=4, warmup_epochs=1)
        average, mix = ModelEmaV3(model, 0.5), Mixup(0.8, 1.0, num_classes=5)
        for epoch in range(4):
            images, targets = mix(torch.randn(4, 3, 4, 4), torch.arange(4))
            optimizer.zero_grad()
            SoftTargetCrossEntropy()(model(images), targets).backward()
            optimizer.step()
            average.update(model)
            schedule.step(epoch + 1)
        results[name] = average.module.state_dict()
    return results
