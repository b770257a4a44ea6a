"""The layouts of checkpoint files."""
