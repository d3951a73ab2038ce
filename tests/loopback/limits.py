"""Discord's limits on time, on rates and on what a message may hold."""

import math
import time
from dataclasses import dataclass


@dataclass
class Limits:
    """Times are in seconds. A rate of None is not enforced."""

    deadline: float = 3
    token_life: float = 900
    nonce_life: float = 180
    global_rate: int | None = 50
    global_window: float = 1
    channel_rate: int | None = 5
    channel_window: float = 5
    thread_rate: int = 50  # in one channel
    thread_window: float = 300

    @classmethod
    def off(cls, **others):
        return cls(**{"global_rate": None, "channel_rate": None, **others})


class ApiError(Exception):
    def __init__(self, status, code=0, headers=None, **body):
        self.status, self.code, self.headers = status, code, headers or {}
        self.body = {"message": f"Refused with {status}", "code": code, **body}


def too_many(retry_after, is_global=False, headers=None, code=0):
    headers = {
        **(headers or {}),
        "Via": "1.1 loopback",  # without it, discord.py takes a 429 for a ban
        "Retry-After": str(math.ceil(retry_after)),
        "X-RateLimit-Scope": "global" if is_global else "user",
        **({"X-RateLimit-Global": "true"} if is_global else {}),
    }
    return ApiError(429, code, headers, retry_after=retry_after, **{"global": is_global})


class Bucket:
    """A window opens with its first request."""

    def __init__(self):
        self._used = 0
        self._resets_at = 0.0

    def take(self, rate, window):
        """How many requests are left (below 0 if this one is refused), and for how long."""
        now = time.monotonic()
        if now >= self._resets_at:
            self._used, self._resets_at = 0, now + window
        self._used += 1
        return rate - self._used, math.ceil((self._resets_at - now) * 1000) / 1000


def bucket_headers(name, rate, left, reset_after):
    return {
        "X-RateLimit-Bucket": name,
        "X-RateLimit-Limit": str(rate),
        "X-RateLimit-Remaining": str(max(left, 0)),
        "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
        "X-RateLimit-Reset-After": f"{reset_after:.3f}",
    }


def broken_limits(body):
    """The name of each limit that a message's body goes over."""
    rows = [row["components"] for row in body.get("components") or ()]
    items = [item for row in rows for item in row]
    ids = [item["custom_id"] for item in items if "custom_id" in item]
    embeds = body.get("embeds") or ()
    descriptions = [embed.get("description", "") for embed in embeds]
    fields = [field for embed in embeds for field in embed.get("fields", ())]
    embedded = [
        *descriptions,
        *(embed.get("title", "") + embed.get("footer", {}).get("text", "") for embed in embeds),
        *(field["name"] + field["value"] for field in fields),
    ]
    broken = {
        "content": len(body.get("content") or "") > 2000,
        "nonce": len(str(body.get("nonce", ""))) > 25,
        "embeds": len(embeds) > 10 or sum(map(len, embedded)) > 6000,
        "description": any(len(text) > 4096 for text in descriptions),
        "field": any(len(field["value"]) > 1024 for field in fields),
        "rows": len(rows) > 5,
        "row": any(not 0 < len(r) <= (5 if all(i["type"] == 2 for i in r) else 1) for r in rows),
        "label": any(len(item.get("label") or "") > 80 for item in items),
        "options": any(not 0 < len(item["options"]) <= 25 for item in items if item["type"] == 3),
        "custom_id": any(len(custom_id) > 100 for custom_id in ids),
        "repeated custom_id": len(set(ids)) < len(ids),
    }
    return [name for name, is_broken in broken.items() if is_broken]
