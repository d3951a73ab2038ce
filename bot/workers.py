"""Pictures and AI run in other processes, since a thread would hold up every commit."""

import asyncio
import ctypes
import logging
import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from importlib.machinery import ModuleSpec
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from typing import Any, TypeVar

T = TypeVar("T")

TIME_LIMIT = 6  # seconds for one job, from when its worker has taken it
TAKE_LIMIT = 6  # seconds to take a job, which includes a new worker's start and imports
# A start that ran out of time may only have been slow, so the next one gets longer.
SLOW_START_LIMIT = 30
PR_SET_PDEATHSIG = 1  # from Linux's prctl.h

log = logging.getLogger(__name__)
_starting = threading.Lock()


class WorkerError(Exception):
    """A job got no answer: its worker died or hung, or the workers were closed."""


class Workers:
    """Runs jobs in order on `count` processes, and replaces a process that dies or hangs.

    With a count of 0, work runs in this process, and so has no time limit.
    A worker never loads the main script, so work must come from a module that it can import.
    """

    def __init__(self, count: int, *, time_limit: float | None = TIME_LIMIT) -> None:
        self._workers = [_Worker(time_limit) for _ in range(count)]
        # Last in, first out, so that a process is started only when the others are busy.
        self._free: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._free.put(worker)
        # A job waits here for a thread, and no limit runs until it has one.
        self._threads = ThreadPoolExecutor(max(count, 1), "workers")
        self._closed = False

    async def run(self, work: Callable[[Any], T], argument: object) -> T:
        """Raises what `work` raised, or WorkerError if two tries got no answer."""
        if not self._workers:
            return work(argument)
        job = pickle.dumps((work, argument))
        name = getattr(work, "__name__", "a job")  # never a repr, which could show a hand
        try:
            answer = await self._queue(job, name)
        except WorkerError:
            # At the back, so that a job that always hangs lets the others through first.
            answer = await self._queue(job, name)
        result: T
        result, error = pickle.loads(answer)
        if error is not None:
            raise error
        return result

    async def close(self) -> None:
        """Waits for no job: those that are running or queued raise WorkerError."""
        self._closed = True
        for worker in self._workers:
            worker.retire()
        await asyncio.to_thread(self._clear_up)

    async def _queue(self, job: bytes, name: str) -> bytes:
        if self._closed:
            raise WorkerError("the workers are closed")
        return await asyncio.wrap_future(self._threads.submit(self._ask_a_worker, job, name))

    def _ask_a_worker(self, job: bytes, name: str) -> bytes:
        worker = self._free.get()
        try:
            return worker.ask(job, name)
        finally:
            self._free.put(worker)

    def _clear_up(self) -> None:
        self._threads.shutdown()
        for worker in self._workers:
            worker.discard_process()


@asynccontextmanager
async def own_worker(count: int) -> AsyncIterator[Callable[..., Awaitable[Any]]]:
    """For long work, behind which no picture or AI move may queue. `count` is as for `Workers`."""
    worker = Workers(min(count, 1), time_limit=None)
    try:
        yield worker.run
    finally:
        await worker.close()


class _Worker:
    """One process at a time, started when a job needs it. Only `retire` is for the event loop."""

    def __init__(self, time_limit: float | None) -> None:
        self._time_limit = time_limit
        self._process: BaseProcess | None = None
        self._line: socket.socket | None = None
        self._start_was_slow = False
        self._retired = False

    def ask(self, job: bytes, name: str) -> bytes:
        is_new, is_taken = self._line is None, False
        try:
            line = self._line or self._start()
            line.settimeout(SLOW_START_LIMIT if self._start_was_slow else TAKE_LIMIT)
            _send(line, job)
            _receive(line)  # "taken"
            is_taken, self._start_was_slow = True, False
            line.settimeout(self._time_limit)
            _send(line, b"")  # "go ahead"
            return _receive(line)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            exit_code = self.discard_process()
            if self._retired:
                raise WorkerError("the workers are closed") from None
            if isinstance(error, TimeoutError):
                self._start_was_slow = is_new and not is_taken
                fate = "hung"
            elif exit_code is None:
                fate = f"was lost ({error})"
            else:
                fate = f"died with exit code {exit_code}"
            what = f"a worker {fate} {'during' if is_taken else 'before'} {name}"
            log.warning("%s: replacing it", what)
            raise WorkerError(what) from None

    def retire(self) -> None:
        self._retired = True
        if process := self._process:
            process.kill()

    def discard_process(self) -> int | None:
        """Returns its exit code."""
        process, line = self._process, self._line
        self._process = self._line = None
        if process:
            process.kill()  # a stopped process would not act on SIGTERM
            process.join(1)
        if line:
            line.close()
        return process.exitcode if process else None

    def _start(self) -> socket.socket:
        if not self._retired:
            self._line, theirs = socket.socketpair()
            with theirs:
                context = multiprocessing.get_context("spawn")
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                _start_without_script(process)
            self._process = process
            # Asked again, since `retire` cannot kill a process that it does not yet see.
            if not self._retired:
                return self._line
        raise EOFError


def _start_without_script(process: BaseProcess) -> None:
    """A spawned process runs the main script again, and an unguarded one would start another bot.

    multiprocessing skips a main module whose spec is named `__main__`, so it has one meanwhile.
    """
    main = sys.modules["__main__"]
    with _starting:
        its_own = getattr(main, "__spec__", None)
        main.__spec__ = ModuleSpec("__main__", None)
        try:
            process.start()
        finally:
            main.__spec__ = its_own


def _send(line: socket.socket, message: bytes) -> None:
    # A socket, not a multiprocessing.Pipe, whose sends and half-read messages have no time limit.
    line.sendall(pickle.dumps(message))


def _receive(line: socket.socket) -> bytes:
    """The two ends take turns, so there is never a second message for the buffer to swallow."""
    with line.makefile("rb") as stream:
        message: bytes = pickle.load(stream)
    return message


def _serve(line: socket.socket) -> None:
    """The life of a worker process."""
    _follow_parent()
    with suppress(EOFError, ConnectionError):
        while True:
            work, argument = pickle.loads(_receive(line))  # this does the job's imports
            _send(line, b"")  # "taken"
            _receive(line)  # "go ahead", so that the two ends keep taking turns
            _send(line, _answer(work, argument))


def _answer(work: Callable[[Any], object], argument: object) -> bytes:
    try:
        return pickle.dumps((work(argument), None))
    except Exception as error:
        error.add_note(f"In the worker: {traceback.format_exc()}")  # pickling drops a traceback
        return pickle.dumps((None, error))


def _follow_parent() -> None:
    """Outlive Ctrl-C, but not the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        # Unlike the thread below, this works on a process that is stopped or stuck in native code.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()
