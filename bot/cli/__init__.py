"""The `whyred` command. Each subcommand is the function of its name in the module of its name."""

from importlib import import_module

import click

# Listed here so that a command is imported only to be run: `explain` must not wait for the server's libraries.
SUMMARIES = {
    "explain": "Say why the jobs that wrote these logs failed.",
    "check": "Validate a config and run its rules' examples.",
    "rules": "List and search the rules.",
    "preview": "Print the comment for a real pull request, without posting it.",
    "serve": "Run the GitHub App.",
    "worker": "Work through the queue, without serving HTTP.",
    "doctor": "Check a deployment.",
    "top": "List a repository's commonest failures.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(SUMMARIES.items()))


@click.group("whyred", cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="whyred", message="%(package)s %(version)s")
def main() -> None:
    """Tell a pull request's author why CI is red."""
