import sys

from ..common import report

sys.exit(report("tools.scorecard", sys.argv[1:]) > 0)
