"""Python runs this first in any process that has the folder on its path. It is the registry's one line."""

from rockets import Rocketry

from admiral_ref.rules.modules import MODULES

MODULES.add(Rocketry())
