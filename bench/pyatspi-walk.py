"""Prints the nodes and milliseconds of pyatspi's walk over one process: role, name, states and bounds of each."""
import sys
import time

import pyatspi


def walk(node):
    node.getRole(), node.name, node.getState()
    try:
        node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
    except NotImplementedError:
        pass
    return 1 + sum(walk(child) for child in node if child is not None)


pyatspi.setTimeout(60000, 60000)
program = None
while not program:
    time.sleep(0.1)
    program = next((each for each in pyatspi.Registry.getDesktop(0) if each and each.get_process_id() == int(sys.argv[1]) and each.childCount), None)
start = time.perf_counter()
print(walk(program) - 1, (time.perf_counter() - start) * 1000)
