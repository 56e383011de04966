"""What is measured of a child: probes, trials and monthly records."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(
    __name__, Lab="lab", Probe="probe", Record="record", tabulate="record", Tracker="tracking"
)
