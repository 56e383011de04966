import sys

from ..common import report

sys.exit(report("tools.benchmark", sys.argv[1:], by_name=["large"]) > 0)
