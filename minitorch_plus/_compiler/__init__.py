"""The compiler. It never looks at Python code: that runs on every call, just as it does eagerly.

Read it in this order:

* ``recorder`` takes each primitive from ``bind``, and hands back tensors that hold promises. The
  ops that it has put off are a ``Stretch``, and a path in a tree of steps. When a value is
  needed, it runs the stretch's program.
* ``lowering`` says what a primitive does to memory, as a ``Recipe`` of loops and calls.
* ``fusion`` drops the dead ones, and gathers the loops into groups. A ``Group`` is one formula.
* ``chaining`` finds kernels that share their rows. A ``Chain`` runs them a band at a time.
* ``buffers`` lays out the memory between kernels, and a ``Program`` runs them all in one call.
  A ``GpuProgram`` launches each one instead.
* ``replays`` repeats the programs and kernels of a backward pass whose ``graph_key`` it knows.
* ``allowance`` spares the graph the visits of Python's cycle collector.
"""
