"""The rnn layers."""

__all__: list[str] = []
