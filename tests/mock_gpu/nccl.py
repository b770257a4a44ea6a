"""``cupy.cuda.nccl``, through MPI between processes.

A call is not queued, since a rank that put it off would hold up the others. It runs its stream, and
then does its work.
"""

import sys as _sys

import numpy as _np

from . import machine as _machine, runtime as _runtime

available = True
NCCL_SUM, NCCL_PROD, NCCL_MAX, NCCL_MIN = range(4)
NCCL_INT8, NCCL_UINT8, NCCL_INT32, NCCL_UINT32, NCCL_INT64, NCCL_UINT64 = range(6)
NCCL_FLOAT16, NCCL_FLOAT32, NCCL_FLOAT64, NCCL_BFLOAT16 = range(6, 10)

_DTYPES = ["i1", "u1", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "bfloat16"]
_OPS = [_np.add, _np.multiply, _np.maximum, _np.minimum]
_groups = []  # for each open group, what is to be done at its end


def get_unique_id():
    mpi = _sys.modules.get("mpi4py.MPI")
    return (mpi.COMM_WORLD.rank if mpi else 0).to_bytes(128, "little")


def groupStart():
    _groups.append([])


def groupEnd():
    for step in _groups.pop():
        step()


def _memory(pointer, count, datatype):
    assert all(type(number) is int for number in (pointer, count, datatype))
    return _machine.memory(pointer, count, _DTYPES[datatype])


def _combined(parts, op):
    return _OPS[op].reduce(_np.stack(parts), dtype=parts[0].dtype)


class NcclCommunicator:
    def __init__(self, ndev, commId, rank, config=None):
        assert type(commId) is bytes and len(commId) == 128
        self._size, self._rank, self._comm, self._board = ndev, rank, None, [None] * ndev
        self._device = _machine.thread.device
        if ndev > 1 and config != "one thread":
            world, first = _sys.modules["mpi4py.MPI"].COMM_WORLD, int.from_bytes(commId, "little")
            if world.rank == first:
                places = dict([(rank, first), *(world.recv(tag=1) for _ in range(ndev - 1))])
                members = [places[place] for place in range(ndev)]
                for other in set(members) - {first}:
                    world.send(members, other, 2)
            else:
                members = world.sendrecv((rank, world.rank), first, 1, source=first, recvtag=2)
            self._comm = world.Create_group(world.group.Incl(members))

    @staticmethod
    def initAll(devices):
        assert len(set(devices)) == len(devices) and max(devices) < _machine.GPUS
        count = len(devices)
        comms = [NcclCommunicator(count, bytes(128), rank, "one thread") for rank in range(count)]
        for comm, device in zip(comms, devices, strict=True):
            comm._board, comm._device = comms[0]._board, device
        return comms

    def rank_id(self):
        return self._rank

    def size(self):
        return self._size

    def destroy(self):
        self._comm = self._board = None

    def check_async_error(self):
        pass

    def broadcast(self, sendbuff, recvbuff, count, datatype, root, stream):
        self._collect(stream, sendbuff, recvbuff, count, datatype, lambda parts: parts[root])

    def allGather(self, sendbuf, recvbuf, count, datatype, stream):
        self._collect(stream, sendbuf, recvbuf, count, datatype, _np.concatenate)

    def allReduce(self, sendbuf, recvbuf, count, datatype, op, stream):
        self._collect(stream, sendbuf, recvbuf, count, datatype, lambda parts: _combined(parts, op))

    def reduce(self, sendbuf, recvbuf, count, datatype, op, root, stream):
        kept = count if self._rank == root else 0
        self._collect(
            stream, sendbuf, recvbuf, count, datatype, lambda parts: _combined(parts, op)[:kept]
        )

    def reduceScatter(self, sendbuf, recvbuf, recvcount, datatype, op, stream):
        mine, count = (
            slice(self._rank * recvcount, (self._rank + 1) * recvcount),
            recvcount * self._size,
        )
        self._collect(
            stream, sendbuf, recvbuf, count, datatype, lambda parts: _combined(parts, op)[mine]
        )

    def send(self, sendbuf, count, datatype, peer, stream):
        _runtime.stream_of(stream, self._device).run()
        data = _memory(sendbuf, count, datatype).view("u1")
        if self._comm is None:
            self._board[peer] = data
        else:
            _groups[-1].append(self._comm.Isend(data, peer).Wait)

    def recv(self, recvbuf, count, datatype, peer, stream):
        _runtime.stream_of(stream, self._device).run()
        data = _memory(recvbuf, count, datatype).view("u1")
        if self._comm is None:
            _groups[-1].append(lambda: _np.copyto(data, self._board[peer]))
        else:
            _groups[-1].append(self._comm.Irecv(data, peer).Wait)

    def _collect(self, stream, source, target, count, datatype, result_of):
        _runtime.stream_of(stream, self._device).run()
        data = self._board[self._rank] = _memory(source, count, datatype).copy()

        def finish():
            result = result_of(self._comm.allgather(data) if self._comm else self._board)
            _memory(target, result.size, datatype)[:] = result

        if _groups:
            _groups[-1].append(finish)
        else:
            assert self._comm or self._size == 1, "one thread's GPUs deadlock outside a group"
            finish()
