"""The rules that meet the core only through its hooks. Each is a folder here, and one line of this list."""

from admiral_ref.rules.machinery.registry import Registry
from admiral_ref.rules.modules.aircraft import Aircraft
from admiral_ref.rules.modules.areas import Areas
from admiral_ref.rules.modules.barrage import Barrage
from admiral_ref.rules.modules.edge import Edge
from admiral_ref.rules.modules.evasion import Evasion
from admiral_ref.rules.modules.forts import Forts
from admiral_ref.rules.modules.islands import Islands
from admiral_ref.rules.modules.last_turn import LastTurn
from admiral_ref.rules.modules.mines import Mines
from admiral_ref.rules.modules.missions import Missions
from admiral_ref.rules.modules.night import Night
from admiral_ref.rules.modules.reminders import Reminders
from admiral_ref.rules.modules.risks import Risks
from admiral_ref.rules.modules.secondaries import Secondaries
from admiral_ref.rules.modules.shoals import Shoals
from admiral_ref.rules.modules.smoke import Smoke
from admiral_ref.rules.modules.squadrons import Squadrons

# The hooks are asked in this order.
MODULES = Registry(
    [
        Islands(),
        Reminders(),
        Areas(),
        Risks(),
        Smoke(),
        Evasion(),
        Shoals(),
        Mines(),
        Barrage(),
        Forts(),
        Aircraft(),
        Secondaries(),
        Squadrons(),
        Night(),
        Missions(),
        Edge(),
        LastTurn(),
    ]
)
