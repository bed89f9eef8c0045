"""playfarm from Python: a thin layer over the command line. See docs/python.md."""

from .jobs import SubmittedJob, run, submit
from .program import VERSION, InputError, PlayfarmError
from .questions import best, diff, findings, sensitivity, tune
from .results import Report, open, plot, report
from .simulators import Simulator, simulator

__version__ = VERSION
__all__ = [
    "InputError", "PlayfarmError", "Report", "Simulator", "SubmittedJob", "best", "diff",
    "findings", "open", "plot", "report", "run", "sensitivity", "simulator", "submit", "tune",
]
