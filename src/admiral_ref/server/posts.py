"""Reading what a page posts: not too much, not too often, and of the right shape."""

import asyncio
import json
import time
from collections import deque

from starlette.exceptions import HTTPException
from starlette.requests import Request

from admiral_ref.desk.remote import Posted

LARGEST_BODY = 64_000
MOST_IN_A_SECOND = 50
_MOST_ANSWERS = 100
_SECONDS_FOR_A_BODY = 10
_OF_CORRECTIONS = ("correct", "accept", "decline")
FIELD_TYPES: dict[str, tuple[type, ...]] = {
    "order": (str,),
    "id": (str, int),
    "version": (int,),
    "ask": (bool,),
    "roll": (bool,),
    "computer": (bool,),
    "end": (bool,),
    "answers": (list,),
    **dict.fromkeys(_OF_CORRECTIONS, (int,)),
}


class Pace:
    """A limit on how many orders one seat may send in a second."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=MOST_IN_A_SECOND)

    def allows_another(self) -> bool:
        """Say whether the seat may send an order now, and count it if so."""
        now = time.monotonic()
        if len(self._times) == MOST_IN_A_SECOND and now - self._times[0] < 1:
            return False
        self._times.append(now)
        return True


async def read_post(request: Request) -> tuple[Posted, str | None]:
    """Return what was posted and its id, if it has one. Raise an HTTP error for a slow or malformed body."""
    try:
        data = json.loads(await asyncio.wait_for(_read_body(request), _SECONDS_FOR_A_BODY))
    except TimeoutError:
        raise HTTPException(408, "The body took too long to arrive.") from None
    except (ValueError, RecursionError):
        raise HTTPException(400, "The body is not JSON.") from None
    if not isinstance(data, dict) or not (
        data.get("order") is not None or any(map(data.get, ("computer", "end", *_OF_CORRECTIONS)))
    ):
        raise HTTPException(400, 'The body must be an object with "order", "id" and "version".')
    for key, kinds in FIELD_TYPES.items():
        if data.get(key) is not None and type(data[key]) not in kinds:
            raise HTTPException(400, f'"{key}" is of the wrong type.')
    answers, text = data.get("answers") or [], data.get("order") or ""
    if len(answers) > _MOST_ANSWERS or any(isinstance(each, list | dict) for each in answers):
        raise HTTPException(400, '"answers" must be a short list of figures and words.')
    if len(text.strip().splitlines()) > 1:
        raise HTTPException(400, '"order" must be one line.')
    # Half of a surrogate pair could be neither saved nor shown.
    text = text.encode("utf-8", "replace").decode()
    answers = [
        " ".join(each.encode("utf-8", "replace").decode().splitlines()) if isinstance(each, str) else each
        for each in answers
    ]
    ask, roll, computer, end = (bool(data.get(key)) for key in ("ask", "roll", "computer", "end"))
    correct, accept, decline = map(data.get, _OF_CORRECTIONS)
    posted = Posted(text, data.get("version"), ask, roll, answers, computer, correct, accept, decline, end)
    return posted, None if data.get("id") is None else str(data["id"])


async def _read_body(request: Request) -> bytes:
    """Read the request's body, or refuse with 413 if it is too large."""
    too_large = HTTPException(413, f"The body is over {LARGEST_BODY // 1000} kB.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared[:20]) > LARGEST_BODY:
        raise too_large
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise too_large
    return body
