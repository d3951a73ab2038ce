"""A time at which something must be done, whoever it is for."""

from typing import Literal, NamedTuple

# Table time stands still while the bot cannot play. Wall time is the calendar's.
Time = Literal["table", "wall"]

TABLE = "table"  # the job of seeing to a table, whose id is the owner


class Job(NamedTuple):
    """What is to be done, and for whom. It has at most one wake-up."""

    name: str
    owner: str = ""  # such as a table's id or a server's, but never a user's


class WakeUp(NamedTuple):
    """When a job is due, and in which time."""

    job: Job
    due: float
    time: Time
