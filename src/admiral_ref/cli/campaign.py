"""`campaign`: the roster after a battle."""

from functools import partial

from admiral_ref.analysis.roster import campaign_data
from admiral_ref.cli.options import GameFile
from admiral_ref.cli.output import Output
from admiral_ref.desk.opening import EarlierBattle
from admiral_ref.views.terminal.campaign import campaign_blocks


def campaign_command(out: Output, game: GameFile) -> None:
    """Show a campaign after this battle: the battles won, and the ships lost, damaged or resting."""
    found = campaign_data(EarlierBattle(game).campaign())
    out.result(found, partial(campaign_blocks, found=found))
