"""The rules that meet the core only through its hooks. Each is a folder here, and one line of this list."""

from admiral_ref.rules.machinery.registry import Registry

# The hooks are asked in this order.
MODULES = Registry(
    __name__,
    {
        "islands": "always",
        "reminders": "always",
        "areas": "shared",
        "risks": "shared",
        "smoke": "optional",
        "evasion": "optional",
        "shoals": "optional",
        "mines": "optional",
        "barrage": "optional",
        "forts": "optional",
        "aircraft": "optional",
        "secondaries": "optional",
        "squadrons": "optional",
        "night": "optional",
        "missions": "optional",
        "edge": "always",
        "last_turn": "always",
    },
    by_card={"fixed": "forts"},
)
