"""Keeps messages current.

Each message has a slot. When something changes, the slot works out what its message should show,
compares that with what it shows, and makes the request between the two. A table's board, panels,
pings and result are all slots, and differ only in what they want.
"""
