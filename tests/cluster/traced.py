"""Runs cluster.py, and lists in the file `trace` what it and its workers do to save a shard."""

import os
import stat
import sys

import cluster

real_fsync = os.fsync


def note(step):
    with open("trace", "a") as trace:
        print(step, file=trace)


def fsync(descriptor):
    real_fsync(descriptor)
    note("sync folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "sync file")


def audit(event, arguments):
    if event == "os.rename" and "shard-" in str(arguments[1]):
        note("rename")
    if event == "shutil.rmtree" and cluster.SCRATCH in str(arguments[0]):
        note("delete original")


# Each local worker imports this file afresh, and so is traced too.
os.fsync = fsync
sys.addaudithook(audit)

if __name__ == "__main__":
    sys.exit(cluster.main(sys.argv[1:]))
