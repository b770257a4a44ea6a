"""Models inside an asyncio service: work runs off the event loop, and can be cancelled."""

from ._backend import Backend
from ._backend_state import BackendState
from ._model import Model
from ._queue_full_error import QueueFullError
from ._state_error import StateError
from ._trainable_model import TrainableModel
from ._training_config import TrainingConfig

__all__ = [
    "Backend",
    "BackendState",
    "Model",
    "QueueFullError",
    "StateError",
    "TrainableModel",
    "TrainingConfig",
]
