import kornia as K
import torch
from kornia import augmentation, color, feature, filters, geometry, losses


def images(*shape):
    """Smooth, so that corners and matches don't hang on rounding."""
    return filters.gaussian_blur2d(torch.rand(shape or (2, 3, 24, 32)), 5, (1.0, 1.0))


def with_gradient(function, x):
    y = function(x := x.clone().requires_grad_())
    return y, torch.autograd.grad((y * torch.rand(y.shape)).sum(), x)


def case_filters_and_colour():
    x = images()
    functions = [
        filters.sobel, color.rgb_to_lab, color.rgb_to_hsv, K.enhance.normalize_min_max,
        lambda x: filters.median_blur(x, 3),
        lambda x: filters.bilateral_blur(x, 3, 0.1, (1.0, 1.0)),
        lambda x: K.morphology.dilation(x, torch.ones(3, 3)),
    ]  # fmt: skip
    return [with_gradient(f, x) for f in functions], filters.canny(x), K.enhance.equalize_clahe(x)


def case_geometry():
    x, corners = images(), torch.tensor([[0.0, 0], [31, 0], [31, 23], [0, 23]]).repeat(2, 1, 1)
    matrix = geometry.get_perspective_transform(corners, corners + torch.randn(2, 4, 2))
    points = torch.rand(2, 12, 2) * 20
    fitted = geometry.find_homography_dlt(points, geometry.transform_points(matrix, points))
    return (
        with_gradient(lambda m: geometry.warp_perspective(x, m, (16, 16)), matrix),
        geometry.rotate(x, torch.tensor([30.0, -10.0])),
        geometry.resize(x, (11, 13), antialias=True),
        geometry.transform_points(fitted, points),
        geometry.liegroup.Se3.exp(torch.randn(2, 6)).matrix(),
    )


def case_augmentation():
    pipeline = augmentation.AugmentationSequential(
        augmentation.ColorJitter(0.2, 0.2, 0.2, 0.1),
        augmentation.RandomHorizontalFlip(),
        augmentation.RandomAffine(20, (0.1, 0.1), p=1.0),
        augmentation.RandomResizedCrop((16, 16)),
        data_keys=["input", "keypoints"],
    )
    results = pipeline(images(), torch.rand(2, 5, 2) * 20)
    return results, pipeline.inverse(*results)[1]


def case_features():
    grey = images(1, 1, 48, 48)
    describe = feature.SIFTDescriptor(16)
    descriptors = describe(K.contrib.extract_tensor_patches(grey, 16, 16)[0])
    return (
        feature.harris_response(grey) * 1e6,
        descriptors,
        feature.match_nn(descriptors, descriptors.flip(0))[1],
    )


def case_losses():
    x, target, labels = images(), images(), torch.randint(3, (2, 24, 32))
    functions = [
        losses.total_variation,
        lambda x: losses.ssim_loss(x, target, 5),
        lambda x: losses.psnr_loss(x, target, 1.0),
        lambda x: losses.dice_loss(x, labels),
        lambda x: losses.focal_loss(x, labels, 0.25, reduction="mean"),
    ]
    return [with_gradient(function, x) for function in functions]
