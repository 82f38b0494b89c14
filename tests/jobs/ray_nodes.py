"""Keep the nodes of a Ray cluster, by the lines ``add NAME`` and ``kill NAME`` on stdin. The first is the head."""

import os
import socket
import sys

assert [name for _, name in socket.if_nameindex()] == ["lo"], "Ray may start only where there is nothing but loopback"
answers = os.fdopen(os.dup(1), "w", buffering=1)
os.dup2(2, 1)

from ray.cluster_utils import Cluster  # noqa: E402

cluster, nodes = Cluster(), {}
for line in sys.stdin:
    verb, name = line.split()
    if verb == "add":
        os.environ["NODE"] = name  # The node's workers inherit it.
        nodes[name] = cluster.add_node(**({} if nodes else {"gcs_server_port": 6379, "include_dashboard": False}))
    else:
        cluster.remove_node(nodes.pop(name), allow_graceful=False)  # SIGKILL
    print("done", file=answers)
