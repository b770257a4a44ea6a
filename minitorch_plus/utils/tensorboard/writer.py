"""Writes event files through tensorboardX."""

from __future__ import annotations

import contextlib
import importlib
import os
import threading
from collections.abc import Iterator
from typing import Any, Self

from ..._basics import bfloat16
from ..._tensor import Tensor
from .._pytree import tree_map_only


class SummaryWriter:
    """Writes values for TensorBoard to show, each under a ``tag`` and at a ``global_step``.

    Args:
        log_dir: The folder; by default a new one under ``runs``.
        comment: Added to the default folder's name.
        purge_step: Hides what an earlier run logged from this step on.
        max_queue: How many events may wait to be written.
        flush_secs: How often they are written.
        filename_suffix: Added to the event files' names.
    """

    def __init__(
        self,
        log_dir: str | os.PathLike[str] | None = None,
        comment: str = "",
        purge_step: int | None = None,
        max_queue: int = 10,
        flush_secs: int = 120,
        filename_suffix: str = "",
    ) -> None:
        try:
            backend = importlib.import_module("tensorboardX")
        except ImportError as error:
            raise ImportError(
                "SummaryWriter needs tensorboardX: pip install 'minitorch_plus[tensorboard]'"
            ) from error
        folder = os.path.expanduser(log_dir) if log_dir else None
        self._writer = backend.SummaryWriter(
            folder, comment, purge_step, max_queue, flush_secs, filename_suffix
        )
        self.log_dir: str = self._writer.logdir

    @property
    def file_writer(self) -> Any:
        """What appends to the event file. Its ``add_summary`` takes records that are ready made."""
        return self._get_file_writer()

    def _get_file_writer(self) -> Any:  # Lightning calls it
        return self._writer._get_file_writer()

    def get_logdir(self) -> str:
        """The folder of the event files."""
        return self.log_dir

    def add_scalar(
        self,
        tag: str,
        scalar_value: Any,
        global_step: int | None = None,
        walltime: float | None = None,
    ) -> None:
        """Logs a number."""
        self._add("scalar", tag, scalar_value, global_step, walltime)

    def add_scalars(
        self,
        main_tag: str,
        tag_scalar_dict: dict[str, Any],
        global_step: int | None = None,
        walltime: float | None = None,
    ) -> None:
        """Logs several numbers for one chart."""
        self._add("scalars", main_tag, tag_scalar_dict, global_step, walltime)

    def add_histogram(
        self,
        tag: str,
        values: Any,
        global_step: int | None = None,
        bins: Any = "tensorflow",
        walltime: float | None = None,
        max_bins: int | None = None,
    ) -> None:
        """Logs how values are spread. ``bins`` may be anything that NumPy's histogram takes."""
        self._add("histogram", tag, values, global_step, bins, walltime, max_bins)

    def add_image(
        self,
        tag: str,
        img_tensor: Any,
        global_step: int | None = None,
        walltime: float | None = None,
        dataformats: str = "CHW",
    ) -> None:
        """Logs an image of bytes, or of floats in [0, 1]. It needs Pillow."""
        self._add("image", tag, img_tensor, global_step, walltime, dataformats)

    def add_images(
        self,
        tag: str,
        img_tensor: Any,
        global_step: int | None = None,
        walltime: float | None = None,
        dataformats: str = "NCHW",
    ) -> None:
        """Logs a batch of images as a grid."""
        self._add("images", tag, img_tensor, global_step, walltime, dataformats)

    def add_figure(
        self,
        tag: str,
        figure: Any,
        global_step: int | None = None,
        close: bool = True,
        walltime: float | None = None,
    ) -> None:
        """Logs a Matplotlib figure as an image."""
        self._add("figure", tag, figure, global_step, close, walltime)

    def add_text(
        self,
        tag: str,
        text_string: str,
        global_step: int | None = None,
        walltime: float | None = None,
    ) -> None:
        """Logs Markdown text."""
        self._add("text", tag, text_string, global_step, walltime)

    def add_pr_curve(
        self,
        tag: str,
        labels: Any,
        predictions: Any,
        global_step: int | None = None,
        num_thresholds: int = 127,
        weights: Any = None,
        walltime: float | None = None,
    ) -> None:
        """Logs precision against recall, from true labels and predicted probabilities."""
        self._add(
            "pr_curve", tag, labels, predictions, global_step, num_thresholds, weights, walltime
        )

    def add_embedding(
        self,
        mat: Any,
        metadata: Any = None,
        label_img: Any = None,
        global_step: int | None = None,
        tag: str = "default",
        metadata_header: Any = None,
    ) -> None:
        """Logs the rows of a matrix as points, with a label or an image for each."""
        self._add("embedding", mat, metadata, label_img, global_step, tag, metadata_header)

    def add_hparams(
        self,
        hparam_dict: dict[str, Any],
        metric_dict: dict[str, Any],
        *,
        run_name: str | None = None,
        global_step: int | None = None,
    ) -> None:
        """Logs a run's settings beside its results."""
        settings, results = tree_map_only(Tensor, Tensor.item, (hparam_dict, metric_dict))
        self._add("hparams", settings, results, run_name, global_step)

    def flush(self) -> None:
        """Writes out the events that are waiting."""
        self._writer.flush()

    def close(self) -> None:
        """Writes out what is waiting, and closes the files."""
        self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _add(self, kind: str, *arguments: Any) -> None:
        arguments = tree_map_only(Tensor, _on_host, arguments)
        with _tags_as_given():
            getattr(self._writer, f"add_{kind}")(*arguments)


_patching = threading.RLock()


@contextlib.contextmanager
def _tags_as_given() -> Iterator[None]:
    """tensorboardX turns spaces and punctuation into underscores, and has no switch for that."""
    summary: Any = importlib.import_module("tensorboardX.summary")
    with _patching:
        cleaner, summary._clean_tag = summary._clean_tag, lambda tag: tag
        try:
            yield
        finally:
            summary._clean_tag = cleaner


def _on_host(value: Tensor) -> Any:
    return (value.float() if value.dtype is bfloat16 else value).detach().cpu().numpy()
