import pytest
from oracle import same, sample

RULES = {
    "mean": lambda swa: {},
    "mean, one at a time": lambda swa: {"avg_fn": swa.get_swa_avg_fn()},
    "exponential": lambda swa: {"multi_avg_fn": swa.get_ema_multi_avg_fn(0.75)},
    "exponential, one at a time": lambda swa: {"avg_fn": swa.get_ema_avg_fn(0.75)},
}


@pytest.mark.parametrize("use_buffers", [False, True])
@pytest.mark.parametrize("rule", RULES)
def test_averages_and_fresh_statistics_follow_pytorch(rule, use_buffers):
    def program(lib, batches):
        lib.manual_seed(0)
        swa = lib.optim.swa_utils
        model = lib.nn.Sequential(lib.nn.Linear(3, 2), lib.nn.BatchNorm1d(2)).double()
        averaged = swa.AveragedModel(model, use_buffers=use_buffers, **RULES[rule](swa))
        for batch in batches:
            model(batch)
            model[0].weight.data.add_(batch[:2])
            averaged.update_parameters(model)
        state = {
            name: value.clone()
            for name, value in averaged.state_dict().items()
            if "num_batches" not in name
        }
        swa.update_bn([(batch, None) for batch in batches], averaged.eval())
        return state, averaged(batches[0]), averaged.training, averaged.module[1].momentum

    same(program, sample(4, 5, 3), tolerance=1e-6)


@pytest.mark.parametrize("epochs, strategy", [(0, "cos"), (1, "cos"), (4, "cos"), (4, "linear")])
def test_swalr_follows_pytorch(epochs, strategy):
    def program(lib):
        optimizer, seen = lib.optim.SGD([lib.ones(1)], lr=1.0), []
        scheduler = lib.optim.swa_utils.SWALR(optimizer, 0.1, epochs, strategy)
        for _ in range(7):
            seen += scheduler.get_last_lr()
            optimizer.step()
            scheduler.step()
        return seen

    same(program)
