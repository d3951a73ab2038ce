"""Jobs for real workers, apart from the tests so that a worker need not import pytest."""

import os
import time

import psutil


def pid(_=None):
    return os.getpid()


def hang(notes):
    """Note this process in a file, then stick in native code, where no other thread can run."""
    with notes.open("a") as file:
        file.write(f"{os.getpid()}\n")
    sum(range(10**18))


def hang_once(notes):
    return pid() if notes.exists() else hang(notes)


def die(_):
    os._exit(3)


class SlowToLoad:
    """Unpickling it takes time, as a job's first import does."""

    def __init__(self, seconds):
        self.seconds = seconds

    def __reduce__(self):
        return time.sleep, (self.seconds,)


def has_ended(process):
    """An orphan stays a zombie where nothing reaps it."""
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
