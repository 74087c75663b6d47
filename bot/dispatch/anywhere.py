"""The commands that also work in direct messages, and for a user who has installed the app on their own account."""

from discord import app_commands
from discord.ext import commands

# Discord sets this for a whole group, so the rest of /fear is offered too, and says that it needs a campaign.
ANYWHERE = frozenset({"roll", "rc", "attack", "fear", "odds", "rules", "help", "forget"})


def offer_anywhere(cog: commands.Cog) -> None:
    for command in [cog.app_command] if cog.app_command else cog.get_app_commands():
        if command.name in ANYWHERE:
            command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
