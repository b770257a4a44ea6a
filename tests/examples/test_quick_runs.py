"""Every example's --quick learns something, and leaves a model and a picture or a text."""

import re

import pytest
from PIL import Image

import minitorch_plus as torch


def figure(printed, label):
    """The number that follows a label."""
    return float(re.search(re.escape(label) + r" *(-?[\d.]*\d)", printed)[1])


def assert_is_a_picture(path):
    with Image.open(path) as image:
        darkest, lightest = image.convert("L").getextrema()
    assert lightest - darkest > 128


def test_the_tour_finds_derivatives_and_the_waves_in_its_data(quick, tmp_path):
    printed = quick("tour")
    assert re.search(r"slope of x\^3 at 2 +tensor\(12\.\)", printed)
    assert re.search(r"another backward\(\) +tensor\(24\.\)", printed)
    amplitudes = torch.load(tmp_path / "tour.pt")["amplitudes"]
    assert amplitudes.tolist() == pytest.approx([1, 0, 0.5, 0, 0], abs=0.03)
    assert_is_a_picture(tmp_path / "tour.png")


def test_the_cnn_learns_and_resumes_to_the_same_weights(quick, tmp_path):
    assert figure(quick("fashion_cnn"), "test accuracy:") > 90
    assert_is_a_picture(tmp_path / "fashion_cnn.png")
    straight = torch.load(tmp_path / "fashion_cnn.pt")

    quick("fashion_cnn", "--stop-after", 1)
    with pytest.raises(SystemExit):
        quick("fashion_cnn", "--resume", "--epochs", 5)
    assert "resuming after epoch 1" in quick("fashion_cnn", "--resume")
    resumed = torch.load(tmp_path / "fashion_cnn.pt")
    assert all(torch.equal(resumed[name], straight[name]) for name in straight)


def test_the_gan_draws_varied_discs(quick, example, tmp_path):
    assert figure(quick("dcgan"), "variety:") > 40
    generator = example("dcgan").build_generator(8).load(tmp_path / "dcgan.pt").eval()
    pictures = generator(torch.randn(50, 32))[:, 0]
    assert pictures[:, 12:16, 12:16].mean() > 0.7
    assert pictures[:, :3, :3].mean() < -0.7
    assert_is_a_picture(tmp_path / "dcgan.png")


def test_the_recommender_beats_the_mean_and_says_that_its_ratings_are_made_up(quick, tmp_path):
    printed = quick("recommender")
    assert "made up" in printed
    assert figure(printed, "test RMSE:") < 0.6 * figure(printed, "against")
    saved = torch.load(tmp_path / "recommender.pt")
    assert len(saved["model"]["item_factors.weight"]) == len(saved["items"]) == 100
    assert_is_a_picture(tmp_path / "recommender.png")


def test_the_recommender_suggests_only_what_a_user_has_not_rated(quick, tmp_path):
    (tmp_path / "r.csv").write_text("Ann;Up;4\nAnn;Heat;2\nBo;Up;5\nBo;Jaws;3,5\n")
    printed = quick("recommender", "r.csv")
    assert "4 ratings from 2 to 5 (mean 3.625), by 2 users of 3 items" in printed
    assert "recommended for Ann: Jaws\n" in printed


def test_the_lstm_beats_letter_frequencies(quick, tmp_path):
    printed = quick("lstm_text")
    assert figure(printed, "held-out text:") < 3.8  # frequencies alone give about 4.5
    assert " the " in (tmp_path / "lstm_text.txt").read_text(encoding="utf-8")
    saved = torch.load(tmp_path / "lstm_text.pt")
    assert len(saved["model"]["head.bias"]) == len(saved["alphabet"])


def test_the_lstm_learns_a_short_text_in_any_script_by_heart(quick, tmp_path):
    (tmp_path / "song.txt").write_text("春夏秋冬、" * 30, encoding="utf-16")
    assert "春夏秋冬、" * 5 in quick("lstm_text", "song.txt", "--prompt", "春")


def test_the_transformer_translates_unseen_dates(quick, tmp_path):
    assert figure(quick("seq2seq"), "exactly right:") > 80
    sample = (tmp_path / "seq2seq.txt").read_text()
    assert len(re.findall(r"(\d\d)\.(\d\d)\.(\d{4})  ->  \3-\2-\1", sample)) >= 7
    assert "head.weight" in torch.load(tmp_path / "seq2seq.pt")


def test_the_gpt_beats_letter_frequencies_without_seeing_ahead(quick, example, tmp_path):
    assert figure(quick("gpt"), "held-out text:") < 4.1
    assert (tmp_path / "gpt.txt").read_text(encoding="utf-8").startswith("The Rays of Light")
    model = example("gpt").GPT(48, 1).load(tmp_path / "gpt.safetensors")
    red, ray = model(torch.tensor([list(b"the red"), list(b"the ray")]))
    assert torch.allclose(red[:5], ray[:5], atol=1e-5)
    assert not torch.allclose(red[5:], ray[5:], atol=1e-2)


def test_the_resnet_is_fine_tuned_for_three_classes(quick, tmp_path):
    assert figure(quick("resnet18"), "after fine-tuning:") > 80
    assert len(torch.load(tmp_path / "resnet18.safetensors")["fc.bias"]) == 3
    assert_is_a_picture(tmp_path / "resnet18.png")


def test_the_cache_does_not_change_what_gpt2_writes(quick, example, tmp_path):
    assert "the same text" in quick("distilgpt2")
    assert (tmp_path / "distilgpt2.txt").read_text().startswith("The best way")
    model = example("distilgpt2").untrained()[0].load(tmp_path / "distilgpt2.safetensors")
    tokens, cache = torch.randint(50, (2, 9)), {}
    in_pieces = [model(piece, cache) for piece in tokens.split([5, 1, 3], dim=1)]
    assert torch.allclose(in_pieces[-1], model(tokens, {}), atol=1e-5)


def test_the_custom_function_layer_and_optimizer_paint_the_photo(quick, tmp_path):
    printed = quick("custom")
    assert "gradcheck passes: True" in printed
    assert figure(printed, "ratio:") > 23  # the mean colour gives about 18
    assert torch.load(tmp_path / "custom.pt")["1.frequency"].std() > 0.01
    assert_is_a_picture(tmp_path / "custom.png")
