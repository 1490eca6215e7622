"""Prints the milliseconds that pyatspi takes to walk a program, and how many nodes it saw."""
import sys
import time

import pyatspi


def walk(node):
    node.getRoleName(), node.name, node.getState().getStates()
    if node.getRole() != pyatspi.ROLE_APPLICATION:
        node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
    return 1 + sum(walk(child) for child in node if child)


app = None
while not app:
    time.sleep(0.1)
    app = next((each for each in pyatspi.Registry.getDesktop(0) if each and each.get_process_id() == int(sys.argv[1]) and each.childCount), None)
start = time.perf_counter()
count = walk(app)
print((time.perf_counter() - start) * 1000, count)
