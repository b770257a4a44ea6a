"""For Lightning, which starts the averaging itself under manual optimization."""

from ....distributed import ProcessGroup as ProcessGroup, ReduceOp as ReduceOp, Work as Work
from ....nn.parallel._reducer import Reducer as Reducer
