"""Attributions by gradients, by hooks and by perturbation."""

import torch
from captum import attr, metrics, robust
from torch import nn

REGIONS = torch.arange(72).view(1, 2, 6, 6) // 18


def model_and_images():
    features = nn.Conv2d(2, 3, 3), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten()
    model = nn.Sequential(*features, nn.Linear(12, 5), nn.Tanh(), nn.Linear(5, 3))
    return model.eval(), torch.randn(2, 2, 6, 6)


def case_gradients():
    model, x = model_and_images()
    methods = attr.IntegratedGradients, attr.Saliency, attr.DeepLift, attr.GuidedBackprop
    found = [method(model).attribute(x, target=1) for method in methods]
    smoothed = attr.NoiseTunnel(attr.Saliency(model)).attribute(x, nt_samples=3, target=1)
    return found, smoothed, attr.GradientShap(model).attribute(x, x.flip(0), target=[0, 2])


def case_layers_and_neurons():
    model, x = model_and_images()
    methods = attr.LayerConductance, attr.LayerGradCam, attr.LayerIntegratedGradients
    found = [method(model, model[0]).attribute(x, target=2) for method in methods]
    return found, attr.NeuronConductance(model, model[4]).attribute(x, 1, target=0)


def case_perturbations():
    model, x = model_and_images()
    methods = attr.FeatureAblation, attr.ShapleyValueSampling, attr.KernelShap
    found = [method(model).attribute(x, target=0, feature_mask=REGIONS) for method in methods]
    return found, attr.Occlusion(model).attribute(x, (1, 3, 3), (1, 2, 2), target=0)


def case_a_model_that_answers_with_futures():
    model, x = model_and_images()

    def later(batch):
        future = torch.futures.Future()
        future.set_result(model(batch))
        return future

    return attr.FeatureAblation(later).attribute_future(x, target=0, feature_mask=REGIONS).wait()


def case_robustness():
    model, x = model_and_images()
    sensitivity = metrics.sensitivity_max(attr.Saliency(model).attribute, x, target=0)
    return sensitivity, robust.FGSM(model).perturb(x, 0.1, 1)
