import io
import struct
import sys

import pytest
from PIL import Image
from tensorboardX.proto.event_pb2 import Event
from tensorboardX.summary import scalar

import minitorch_plus as torch
from minitorch_plus.utils.tensorboard import SummaryWriter


def logged(folder):
    found = {}
    for path in folder.rglob("events.*"):
        file = io.BytesIO(path.read_bytes())
        while header := file.read(12):
            event = Event.FromString(file.read(struct.unpack("<QI", header)[0] + 4)[:-4])
            found |= {value.tag: (event.step, value) for value in event.summary.value}
    return found


def test_tensors_reach_the_event_files(tmp_path):
    x = torch.tensor([0.25, 0.5], requires_grad=True)
    with SummaryWriter(tmp_path) as writer:
        writer.add_scalar("loss", x.sum().bfloat16(), 3)
        writer.add_scalars("pair", {"first": x[0]}, 4)
        writer.add_histogram("weights", x)
        writer.add_image("red", torch.tensor([1.0, 0, 0]).view(3, 1, 1))
        writer.add_images("batch", torch.ones(2, 3, 1, 1))
        writer.add_text("note", "hello")
        writer.add_pr_curve("curve", torch.tensor([0, 1]), x)
        writer.add_hparams({"lr": x[0]}, {"best": x[1]}, run_name="a")
        writer.add_embedding(x[None], ["point"])
    found = logged(tmp_path)
    assert (found["loss"][0], found["loss"][1].simple_value) == (3, 0.75)
    assert (found["pair"][1].simple_value, found["best"][1].simple_value) == (0.25, 0.5)
    assert found["weights"][1].histo.sum == 0.75 and found["batch"][1].image.width == 2
    assert found["note/text_summary"][1].tensor.string_val == [b"hello"] and "curve" in found
    red = Image.open(io.BytesIO(found["red"][1].image.encoded_image_string))
    assert red.getpixel((0, 0)) == (255, 0, 0)
    assert next(tmp_path.rglob("tensors.tsv")).read_text().split() == ["0.25", "0.5"]


def test_without_tensorboardx_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "tensorboardX", None)
    with pytest.raises(ImportError, match=r"\[tensorboard\]"):
        SummaryWriter()


def test_tags_are_written_as_given(tmp_path):
    with SummaryWriter(tmp_path) as writer:
        writer.add_scalar("training loss (mean) é", 1.0, 0)
    assert list(logged(tmp_path)) == ["training loss (mean) é"]


def test_ready_made_records_reach_the_event_file(tmp_path):
    with SummaryWriter(tmp_path) as writer:
        writer.file_writer.add_summary(scalar("loss", 0.5), 2)
    step, value = logged(tmp_path)["loss"]
    assert (step, value.simple_value) == (2, 0.5)
