"""``.. example-plot:: nn.ReLU`` draws the ``activation`` or ``rates`` that its example makes."""

import html
import io
import operator
import re

import matplotlib
from docutils import nodes
from docutils.parsers.rst import Directive
from matplotlib.figure import Figure
from reference_runs import run_example

import minitorch_plus as torch

_INK = "#010101"  # stands for the colour of the text, which the theme chooses
_STYLE = {
    **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor"], _INK),
    **dict.fromkeys(["xtick.color", "ytick.color", "grid.color"], _INK),
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.alpha": 0.12,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "",
}


def has_plot(value):
    return bool(re.search(r">>> (activation|rates) = ", value.__doc__ or ""))


def _draw_activation(axes, activation):
    for reach in 4, 8:  # the wider view is for a curve that bends further out
        x = torch.linspace(-reach, reach, 801, requires_grad=True)
        y = activation(x)
        (slope,) = torch.autograd.grad(y.sum(), x)
        if abs(activation(torch.tensor(8.0)) - y[-1] - 4 * slope[-1]) < 0.5:
            break
    axes.plot(x.tolist(), y.tolist(), label=repr(activation))
    axes.plot(x.tolist(), slope.tolist(), "--", label="its derivative")
    axes.set_xlabel("input")
    axes.legend()
    return f"{activation!r} and its derivative"


def _draw_rates(axes, rates):
    axes.plot(rates, ".-")
    axes.set(xlabel="calls of step", ylabel="learning rate", ylim=(0, None))
    return "The learning rates of the example"


class ExamplePlot(Directive):
    required_arguments = 1

    def run(self):
        names, file = run_example(operator.attrgetter(self.arguments[0])(torch)), io.StringIO()
        with matplotlib.rc_context(_STYLE):
            figure = Figure((6.4, 2.9))
            axes = figure.add_axes((0.1, 0.17, 0.88, 0.8))
            if "rates" in names:
                label = _draw_rates(axes, names["rates"])
            else:
                label = _draw_activation(axes, names["activation"])
            figure.savefig(file, format="svg", transparent=True, metadata={"Date": None})
        inner = file.getvalue().partition("<svg")[2].replace(_INK, "currentColor")
        inner = re.sub("<style.*?</style>", "", inner)  # which would apply to the whole page
        svg = f'<svg class="plot" role="img" aria-label="{html.escape(label)}"{inner}'
        return [nodes.raw("", svg, format="html")]


def setup(app):
    app.add_directive("example-plot", ExamplePlot)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
