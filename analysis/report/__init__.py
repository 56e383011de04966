"""The figures and report.html of any results."""
