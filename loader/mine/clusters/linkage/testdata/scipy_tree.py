"""Prints a digest of SciPy's tree for the matrix that linkage_test.go makes, and the time it took.

usage: scipy_tree.py POINTS LEVELS [METHOD]
"""
import sys
import time
import zlib

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist

DIMENSIONS = 20

points, levels = int(sys.argv[1]), int(sys.argv[2])
state, coordinates = 1, []
for _ in range(points * DIMENSIONS):
    state = state * 48271 % 2147483647
    coordinates.append(state % levels)
distances = pdist(np.reshape(coordinates, (points, DIMENSIONS)))

for method in sys.argv[3:] or ["average"]:
    start = time.process_time()
    tree = linkage(distances, method)
    seconds = time.process_time() - start
    merges = "".join(f"{left:.0f} {right:.0f} {distance:.6f} {size:.0f}\n" for left, right, distance, size in tree)
    print(f"{method}: {zlib.crc32(merges.encode()):#010x} in {seconds:.2f} CPU seconds")
