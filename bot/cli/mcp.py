"""`whyred mcp`."""

from importlib.util import find_spec

import click

from bot.cli.remarks import remark_on_trouble


@click.command()
def mcp() -> None:
    """Serve `why` and the log reader to a coding agent, over standard input and output.

    It speaks the Model Context Protocol, and finds its token as `whyred why` does.
    """
    if find_spec("mcp") is None:
        raise click.ClickException("This needs the extra `mcp`. In whyred's folder, run: pip install '.[mcp]'")
    from bot.ask.agent_tools import server

    remark_on_trouble()
    server.run()
