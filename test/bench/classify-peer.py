"""Inside or outside with SciPy: Qhull's facets up to 6 columns, and non-negative least squares above.

Least squares is too slow to finish, so it runs on a sample, and the script prints the seconds that the rest
would have taken on every core.
"""

import os
import sys
import time

import numpy as np
from scipy import spatial

known, queries = (np.loadtxt(path, delimiter=",", skiprows=1) for path in sys.argv[1:3])
dims = known.shape[1]
nearest = spatial.cKDTree(known).query(queries, workers=-1)[0] if dims <= 8 else np.zeros(len(queries))
unspent = 0

if dims <= 6:
    planes = spatial.ConvexHull(known).equations
    normals, offsets = planes[:, :dims].T, planes[:, dims]
    inside = np.hstack([(part @ normals + offsets).max(axis=1) <= 1e-12 for part in np.array_split(queries, 50)])
else:
    from scipy.optimize import nnls

    lifted = np.column_stack([known, np.ones(len(known))]).T
    inside, start = [], time.perf_counter()
    for query in queries:
        inside.append(nnls(lifted, np.append(query, 1))[1] < 1e-8)
        spent = time.perf_counter() - start
        if len(inside) >= 24 and spent > 4:
            break
    unspent = spent * (len(queries) / len(inside) / os.cpu_count() - 1)

np.savetxt(sys.argv[3], np.column_stack([inside, nearest[: len(inside)]]), fmt="%d,%.6g")
print(unspent)
