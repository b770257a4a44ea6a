"""The mode in which a model is exported."""

import enum


class TrainingMode(enum.Enum):
    """With ``dynamo=False``: export in evaluation mode, in the model's own, or in training mode."""

    EVAL = 0
    PRESERVE = 1
    TRAINING = 2
