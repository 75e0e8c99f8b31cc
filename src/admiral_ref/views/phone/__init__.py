"""All that a seat's page shows, as JSON in one language. Each button comes with the order that it gives."""

from typing import Any

# It goes only to our own script, so it is no promise and has no declared shape.
Part = dict[str, Any]
