"""A client of `rootnum serve` that needs only the standard library of Python 3.9 or later."""

from . import models
from .operations import Client
from .transport import ProblemError

__all__ = ["Client", "ProblemError", "models"]
