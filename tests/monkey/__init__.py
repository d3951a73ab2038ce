"""People who use the bot at random on SimCord, with the same checks after every step.

| File | Job |
|---|---|
| `world.py` | The server, its people and its clock |
| `eyes.py` | Every version of every message, and who can see it |
| `hands.py` | One step: do it, note it, and run the checks |
| `whims.py` | Which step comes next |
| `checks.py` | What must hold after each step |
| `secrecy.py` | What each seat alone may know |
| `finishing.py` | Playing every open table to its end |
| `run.py` | A whole run from a seed |

Everyone reads the made-up language of `tests/pseudo.py`, so English that escapes is a failure.

A new command, option or `Action` joins by itself. A new kind of event needs a method and a weight
in `whims.py`, and a new kind of secret a pattern in `secrecy.py`.
"""
