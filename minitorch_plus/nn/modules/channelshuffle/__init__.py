"""The channelshuffle layers."""

__all__: list[str] = []
