"""Stands in for somebody's cluster: prints its address, and serves until its input ends."""

import sys

import cluster

if __name__ == "__main__":
    with cluster.local_cluster(2) as local:
        print(local.scheduler_address, flush=True)
        sys.stdin.read()
