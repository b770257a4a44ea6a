import pytest

import minitorch_plus as mt
from minitorch_plus import nn


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.pt"


def network(width=3):
    return nn.Sequential(nn.Linear(2, width), nn.BatchNorm1d(width), nn.Linear(width, 1))


def tied():
    model = nn.ModuleDict({"embed": nn.Embedding(4, 2), "head": nn.Linear(2, 4, bias=False)})
    model["head"].weight = model["embed"].weight
    return model


def weights(model):
    return {key: value.tolist() for key, value in model.state_dict().items()}


def prefixed(model, *names):
    for name in reversed(names):
        model = nn.ModuleDict({name: model})
    return model


@pytest.mark.parametrize(
    "pack",
    [
        lambda m: m.state_dict(),
        lambda m: {"model": m.state_dict(), "optimizer": {"state": {}}, "rng": mt.ones(1)},
        lambda m: {"state_dict": m.state_dict(), "model": "resnet"},
        lambda m: {"model_state_dict": m.state_dict(), "model": {"width": 3}},
        lambda m: prefixed(m, "module").state_dict(),
        lambda m: {"model": prefixed(m, "_orig_mod", "module").state_dict()},
    ],
)
def test_weights_are_found_as_people_save_them(path, pack):
    source, target = network(), network()
    mt.save(pack(source), path)
    target.load(path)
    assert weights(target) == weights(source)


def test_a_models_own_layer_called_module_or_model_is_not_mistaken(path):
    for names in (["module"], ["model"]):
        source, target = prefixed(network(), *names), prefixed(network(), *names)
        mt.save(prefixed(source, "module").state_dict(), path)
        target.load(path)
        assert weights(target) == weights(source)


def test_ambiguous_and_foreign_files_say_what_they_hold(path):
    mt.save({"model": network().state_dict(), "state_dict": network().state_dict()}, path)
    with pytest.raises(RuntimeError, match=r"ambiguous.*under 'model'.*under 'state_dict'"):
        network().load(path)
    mt.save({"generator": network().state_dict(), "epoch": 1}, path)
    with pytest.raises(RuntimeError, match="keys 'generator', 'epoch'"):
        network().load(path, strict=False)
    mt.save(mt.ones(1), path)
    with pytest.raises(RuntimeError, match="holds a Tensor"):
        network().load(path)


def test_all_mismatches_are_reported_and_nothing_changes(path):
    state = network().state_dict()
    state.update({"2.weight": mt.ones(5, 5), "1.bias": 3, "extra": mt.ones(1)})
    del state["2.bias"]
    mt.save(state, path)
    model = network()
    before = weights(model)
    with pytest.raises(RuntimeError) as error:
        model.load(path)
    for part in ('Missing key(s): "2.bias"', '"extra"', "[5, 5] in the file", "1.bias should be"):
        assert part in str(error.value)
    with pytest.raises(RuntimeError, match=r"size mismatch for 2\.weight"):
        model.load(path, strict=False)
    assert weights(model) == before


def test_without_strict_what_matches_is_loaded(path):
    mt.save({"0.bias": mt.ones(3), "extra": mt.ones(1)}, path)
    model = network()
    result = mt.serialization._model_files.load_model(model, path, strict=False)
    assert model[0].bias.tolist() == [1, 1, 1]
    assert result.unexpected_keys == ["extra"] and "0.weight" in result.missing_keys


@pytest.mark.parametrize("name", ["a.pt", "a.safetensors"])
def test_the_models_ties_are_kept(tmp_path, name):
    source, target = tied(), tied()
    source.save(tmp_path / name)
    assert list(mt.load(tmp_path / name)) == ["embed.weight", "head.weight"]
    target.load(tmp_path / name)
    assert target["head"].weight is target["embed"].weight and weights(target) == weights(source)


def test_one_name_of_a_tie_is_enough_and_two_that_differ_are_noticed(path):
    model = tied()
    mt.save({"embed.weight": mt.ones(4, 2)}, path)
    model.load(path)
    assert model["head"].weight.sum().item() == 8
    mt.save({"embed.weight": mt.ones(4, 2), "head.weight": mt.zeros(4, 2)}, path)
    with pytest.warns(UserWarning, match="different values"):
        model.load(path)
    assert model["embed"].weight.sum().item() == 0


def test_old_batch_norms_and_lazy_layers_load(path):
    source, target = network(), network()
    target[0] = nn.LazyLinear(3)
    mt.save({k: v for k, v in source.state_dict().items() if "num_batches" not in k}, path)
    target.load(path)
    assert weights(target) == weights(source)


def test_a_users_own_save_or_load_wins():
    model = nn.Module()
    model.save, model.load = [4, 6], nn.Linear(1, 1)
    assert model.save == [4, 6] and isinstance(model.load, nn.Linear)
