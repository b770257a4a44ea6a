"""What ``gradcheck`` raises."""


class GradcheckError(RuntimeError):
    """A derivative failed ``gradcheck``."""
