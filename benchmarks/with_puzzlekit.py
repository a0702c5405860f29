"""A peer for `peers.py`: puzzlekit solves each Slitherlink, then looks for a second solution.

Records come on standard input. Each of the two solves has one worker and 10 seconds.
"""

import json
import sys

from puzzlekit.solvers.slitherlink import SlitherlinkSolver

for line in sys.stdin:
    rows = [list(row.replace(".", "-").replace("?", "-")) for row in json.loads(line)["clues"]]
    peer = SlitherlinkSolver(len(rows), len(rows[0]), rows)
    result = peer.solve({"time_limit_sec": 10, "num_search_workers": 1})
    status = result.solution_data["status"]
    if status in ("Optimal", "Feasible"):
        edges = peer.arc_vars.values()
        peer.model.add_bool_or([~edge if peer.solver.value(edge) else edge for edge in edges])
        status = peer.solver.status_name(peer.solver.solve(peer.model))
    print(status)
