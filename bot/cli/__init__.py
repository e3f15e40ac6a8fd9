"""The `whyred` command. Each subcommand is the function of its name in the module of its name."""

import errno
import sys
from importlib import import_module
from typing import Any

import click

# Listed here so that a command is imported only to be run: `explain` must not wait for the server's libraries.
SUMMARIES = {
    "replay": "Show what whyred would have said of the last red runs.",
    "why": "Say why a pull request's CI is red, and whose failure it is.",
    "explain": "Say why the jobs that wrote these logs failed.",
    "check": "Validate a config and run its rules' examples.",
    "rules": "List and search the rules.",
    "preview": "Print the comment for a real pull request, without posting it.",
    "mcp": "Serve `why` and the log reader to a coding agent.",
    "action": "Review a pull request from inside a GitHub workflow.",
    "serve": "Run the GitHub App.",
    "worker": "Work through the queue, without serving HTTP.",
    "doctor": "Check a deployment.",
    "top": "List a repository's costliest failures.",
}


class LazyGroup(click.Group):
    """Its `commands` are stand-ins, enough for the list in `--help` and for suggesting a misspelt one."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _stand_in, rest = super().resolve_command(ctx, args)
        return name, load_command(name) if name else None, rest

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ImportError as error:
            click.echo(f"Error: whyred is not installed whole, so install it again: {error}", err=True)
            ctx.exit(2)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            sys.stdout = None  # Or Python would try to flush it again as it exits.
            raise click.ClickException(f"Cannot write the output: {error.strerror}") from None


def load_command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
    return command


@click.group(
    "whyred",
    cls=LazyGroup,
    commands=[click.Command(name, short_help=summary) for name, summary in SUMMARIES.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="whyred", message="%(package)s %(version)s")
def main() -> None:
    """Tell a pull request's author why CI is red."""
