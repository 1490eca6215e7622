"""Prints the nodes and milliseconds of pyatspi's first walk over one process: role, name, states and bounds of each."""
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
start = time.perf_counter()
program = next(each for each in pyatspi.Registry.getDesktop(0) if each.get_process_id() == int(sys.argv[1]))
print(walk(program) - 1, (time.perf_counter() - start) * 1000)
