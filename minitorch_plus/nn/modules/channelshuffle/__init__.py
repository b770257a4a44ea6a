"""The channelshuffle layers."""

from .channel_shuffle import ChannelShuffle

__all__ = ["ChannelShuffle"]
