import sys

from ..common import report

sys.exit(report("tools.benchmark", sys.argv[1:]) > 0)
