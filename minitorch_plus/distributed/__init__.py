"""Communication between the processes of a job, over MPI and NCCL.

Nothing here imports or starts MPI until ``init_process_group`` is called.
"""

from .. import _exports
from ._backend import Backend as Backend
from ._collectives import (
    all_gather as all_gather,
    all_gather_into_tensor as all_gather_into_tensor,
    all_gather_single as all_gather_single,
    all_to_all as all_to_all,
    all_to_all_single as all_to_all_single,
    barrier as barrier,
    broadcast as broadcast,
    gather as gather,
    monitored_barrier as monitored_barrier,
    scatter as scatter,
)
from ._dist_backend_error import DistBackendError as DistBackendError
from ._dist_error import DistError as DistError
from ._group_member import GroupMember as GroupMember
from ._groups import (
    destroy_process_group as destroy_process_group,
    get_backend as get_backend,
    get_default_backend_for_device as get_default_backend_for_device,
    get_global_rank as get_global_rank,
    get_group_rank as get_group_rank,
    get_node_local_rank as get_node_local_rank,
    get_process_group_ranks as get_process_group_ranks,
    get_rank as get_rank,
    get_world_size as get_world_size,
    init_process_group as init_process_group,
    is_available as is_available,
    is_backend_available as is_backend_available,
    is_gloo_available as is_gloo_available,
    is_initialized as is_initialized,
    is_mpi_available as is_mpi_available,
    is_nccl_available as is_nccl_available,
    is_torchelastic_launched as is_torchelastic_launched,
    new_group as new_group,
)
from ._objects import (
    all_gather_object as all_gather_object,
    broadcast_object_list as broadcast_object_list,
    gather_object as gather_object,
    recv_object_list as recv_object_list,
    scatter_object_list as scatter_object_list,
    send_object_list as send_object_list,
)
from ._p2p_op import P2POp as P2POp, batch_isend_irecv as batch_isend_irecv
from ._point_to_point import irecv as irecv, isend as isend, recv as recv, send as send
from ._process_group import ProcessGroup as ProcessGroup
from ._reduce_op import ReduceOp as ReduceOp
from ._reductions import (
    all_reduce as all_reduce,
    all_reduce_coalesced as all_reduce_coalesced,
    reduce as reduce,
    reduce_scatter as reduce_scatter,
    reduce_scatter_single as reduce_scatter_single,
    reduce_scatter_tensor as reduce_scatter_tensor,
)
from ._subgroups import (
    new_subgroups as new_subgroups,
    new_subgroups_by_enumeration as new_subgroups_by_enumeration,
)
from ._work import Work as Work
from .constants import default_pg_timeout as default_pg_timeout

group = GroupMember

_exports.publish(__name__)
