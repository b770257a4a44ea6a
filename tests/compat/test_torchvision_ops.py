"""Our versions of torchvision's detection operators, against loops over their definitions."""

import itertools
import math

import numpy as np
import pytest

import minitorch_plus as mt

SCALE, BINS, SHAPE = 0.5, (2, 3), (2, 12, 7, 9)
ROIS = np.array(
    [
        [0, 1.2, 2.1, 14.6, 11.3],
        [1, -5.0, -4.4, 6.2, 7.0],  # over two edges
        [1, 9.0, 7.0, 25.0, 21.0],  # over the others, with corners that round half up
        [0, 4.1, 4.2, 4.5, 4.7],  # inside one pixel
        [0, 40.0, 40.0, 50.0, 50.0],  # outside
    ]
)


@pytest.fixture(scope="module")
def ops():
    mt.ops.load_library("site-packages/torchvision/_C.so")
    return mt.ops.torchvision


def normal(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape)


def blend(plane, y, x):
    """Bilinear, with zeros outside."""
    rows, columns = (
        np.maximum(1 - abs(np.arange(n) - at), 0) for n, at in zip(plane.shape, (y, x), strict=True)
    )
    return rows @ plane @ columns


def aligned_bin(plane, box, i, j, samples, aligned):
    places = []
    for (start, end), index, bins, n in zip(box, (i, j), BINS, plane.shape, strict=True):
        size = (end - start if aligned else max(end - start, 1)) / bins
        count = samples if samples > 0 else math.ceil(size)
        points = start - aligned / 2 + (index + (np.arange(count) + 0.5) / count) * size
        places.append([np.clip(p, 0, n - 1) if -1 <= p <= n else math.inf for p in points])
    return np.mean([blend(plane, y, x) for y, x in itertools.product(*places)])


def whole_bin(plane, box, i, j, inclusive, reduce):
    window = []
    for edges, index, bins, n in zip(box, (i, j), BINS, plane.shape, strict=True):
        start, end = (int(math.copysign(abs(edge) + 0.5, edge)) for edge in edges)
        size = max(end - start + inclusive, 1) / bins
        cuts = start + math.floor(index * size), start + math.ceil((index + 1) * size)
        window.append(slice(*np.clip(cuts, 0, n - 1 + inclusive)))
    pixels = plane[tuple(window)]
    return reduce(pixels) if pixels.size else 0


POOLINGS = [
    ("roi_align", (2, False), aligned_bin, (2, False)),
    ("roi_align", (-1, True), aligned_bin, (-1, True)),
    ("ps_roi_align", (-1,), aligned_bin, (-1, True)),
    ("ps_roi_pool", (), whole_bin, (False, np.mean)),
    ("roi_pool", (), whole_bin, (True, np.max)),
]


def pool(ops, name, x, rois, settings):
    found = getattr(ops, name)(mt.tensor(x), mt.tensor(rois), SCALE, *BINS, *settings)
    return found if isinstance(found, tuple) else (found,)


@pytest.mark.parametrize(("name", "settings", "one_bin", "rule"), POOLINGS)
def test_a_pooling_follows_its_definition(ops, name, settings, one_bin, rule):
    x, sensitive = normal(*SHAPE), name.startswith("ps")
    wanted = np.zeros((len(ROIS), 2 if sensitive else 12, *BINS))
    for k, c, i, j in np.ndindex(wanted.shape):
        plane = x[int(ROIS[k, 0]), (c * 2 + i) * 3 + j if sensitive else c]
        wanted[k, c, i, j] = one_bin(plane, ROIS[k, [[2, 4], [1, 3]]] * SCALE, i, j, *rule)
    np.testing.assert_allclose(pool(ops, name, x, ROIS, settings)[0], wanted, atol=1e-12)
    assert pool(ops, name, x, ROIS[:0], settings)[0].shape == (0, *wanted.shape[1:])


@pytest.mark.parametrize(("name", "settings"), [case[:2] for case in POOLINGS])
def test_a_poolings_gradient_matches_finite_differences(ops, name, settings):
    x, step = normal(*SHAPE), 1e-6 * normal(*SHAPE, seed=1)
    y, *notes = pool(ops, name, x, ROIS, settings)
    seed = mt.tensor(normal(*y.shape, seed=2))
    rest = (*SHAPE, *settings) if name == "roi_align" else (*settings, *SHAPE)
    grad = getattr(ops, f"_{name}_backward")(seed, mt.tensor(ROIS), *notes, SCALE, *BINS, *rest)
    change = ((pool(ops, name, x + step, ROIS, settings)[0] - y) * seed).sum()
    assert (grad.numpy() * step).sum() == pytest.approx(change.item(), rel=1e-6)


def test_autocast_leaves_the_products_inside_alone(ops):
    x, rois = normal(*SHAPE).astype("f"), ROIS.astype("f")
    with mt.autocast("cpu"):
        (y,) = pool(ops, "roi_align", x, rois, (2, False))
    assert mt.equal(y, pool(ops, "roi_align", x, rois, (2, False))[0])


def test_integers_are_aligned_as_the_numbers_that_they_stand_for(ops):
    x = mt.tensor([[[[110, 120], [130, 143]]]], dtype=mt.uint8)
    rois = mt.tensor([[4, 4, 4, 6, 6]], dtype=mt.uint8)
    assert ops.qroi_align(x, rois, 0.1, 100, 0.5, 4, 1.0, 1, 1, 1, False).tolist() == [[[[126]]]]


@pytest.mark.parametrize("threshold", [0, 0.3, 0.5, 1])
@pytest.mark.parametrize("count", [0, 1, 300])
def test_nms_keeps_what_no_better_box_overlaps(ops, threshold, count):
    rng, kept = np.random.default_rng(0), []
    corners, sizes = rng.integers(0, 30, (count, 2)), rng.integers(1, 20, (count, 2))
    boxes, scores = np.hstack([corners, corners + sizes]), rng.integers(0, 50, count)
    for box in np.argsort(-scores, kind="stable"):
        far, near = np.minimum(boxes[kept], boxes[box]), np.maximum(boxes[kept], boxes[box])
        shared = (far[:, 2:] - near[:, :2]).clip(0).prod(1)
        if (shared / (sizes[kept].prod(1) + sizes[box].prod() - shared) <= threshold).all():
            kept.append(box)
    assert ops.nms(mt.tensor(boxes * 1.0), mt.tensor(scores * 1.0), threshold).tolist() == kept
    if threshold != 0.3:  # which float32 rounds to the other side
        assert ops.qnms(mt.tensor(boxes), mt.tensor(scores), threshold).tolist() == kept


def test_rotated_boxes_overlap_as_worked_by_hand(ops):
    root = math.sqrt(2)
    square, bar = [0, 0, 2, 2, 0], [0, 0, 4 * root, root, 45]
    others = [square, [0, 0, 2, 2, 45], [1, 0, 2, 2, 90], [2, 0, 2, 2, 0], [0, 0, 0, 0, 0]]
    found = ops.box_iou_rotated(mt.tensor([square]).float(), mt.tensor(others).float())
    assert found[0].tolist() == pytest.approx([1, 1 / root, 1 / 3, 0, 0], abs=1e-6)
    # The bar rises to the right, and so towards a negative y.
    found = ops.box_iou_rotated(mt.tensor([bar]), mt.tensor([[1, y, 0.5, 0.5, 0] for y in (-1, 1)]))
    assert found[0].tolist() == pytest.approx([1 / 32, 0], abs=1e-6)


def test_a_deformable_convolution_and_its_gradients(ops):
    shapes = (2, 4, 5, 6), (6, 2, 2, 3), (2, 24, 3, 2), (2, 12, 3, 2), (6,)
    x, weight, offset, mask, bias = arrays = [normal(*s, seed=i) for i, s in enumerate(shapes)]
    settings = 2, 1, 1, 0, 1, 2, 2, 2, True
    wanted = np.zeros((2, 6, 3, 2)) + bias[:, None, None]
    for n, f, i, j, c, u, v in np.ndindex(*wanted.shape, *weight.shape[1:]):
        channel = f // 3 * 2 + c
        tap = (channel // 2 * 2 + u) * 3 + v
        down, right = offset[n, 2 * tap : 2 * tap + 2, i, j]
        pixel = blend(x[n, channel], 2 * i - 1 + u + down, j + 2 * v + right)
        wanted[n, f, i, j] += weight[f, c, u, v] * mask[n, tap, i, j] * pixel
    tensors, seed = list(map(mt.tensor, arrays)), mt.tensor(normal(*wanted.shape))
    y = ops.deform_conv2d(*tensors, *settings)
    np.testing.assert_allclose(y, wanted, atol=1e-12)
    for index, grad in enumerate(ops._deform_conv2d_backward(seed, *tensors, *settings)):
        step, moved = mt.tensor(1e-7 * normal(*shapes[index], seed=9)), list(tensors)
        moved[index] = moved[index] + step
        change = ((ops.deform_conv2d(*moved, *settings) - y) * seed).sum()
        assert (grad * step).sum().item() == pytest.approx(change.item(), rel=1e-5)


@pytest.mark.parametrize(
    ("name", "x", "rois", "message"),
    [
        ("roi_pool", normal(*SHAPE), ROIS[:, 1:], r"\[5, 4\]"),
        ("roi_pool", normal(*SHAPE), ROIS.astype("f"), "rois is torch.float32"),
        ("roi_pool", normal(1, 1, 4, 4), ROIS, r"one of the 1 images, but got \[1.0"),
        ("roi_pool", normal(*SHAPE), ROIS * [1, 1, 1, np.nan, 1], "must be finite"),
        ("ps_roi_pool", normal(2, 5, 4, 4), ROIS, r"got 5 and \[2, 3\]"),
    ],
)
def test_bad_regions_are_refused(ops, name, x, rois, message):
    with pytest.raises(RuntimeError, match=message):
        pool(ops, name, x, rois, ())


def test_only_torchvisions_libraries_load(ops):
    mt.ops.load_library("torchvision/_C_stable.so")  # a later release's name for the same
    assert ops._cuda_version() == -1
    for path in ("torch_scatter/_C.so", "torchvision/video_reader.so"):
        with pytest.raises(OSError, match=f"Could not load this library: {path}"):
            mt.ops.load_library(path)
