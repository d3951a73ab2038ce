"""All SQL. A function takes a connection and values, changes none of them, and returns values.

It runs on the event loop, inside a transaction that `Database` has opened. So it hands slow work to
a thread, and keeps its statements few: each is a trip to the connection's thread and back.
"""
