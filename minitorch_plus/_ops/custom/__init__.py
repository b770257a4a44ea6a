"""What interpreters see of the ops that users define with ``library``."""
