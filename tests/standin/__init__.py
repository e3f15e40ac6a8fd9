"""The stand-in GitHub: real HTTP servers on loopback, and a way to stage what happens on them.

    with StandIn() as github:
        pr = github.repository("acme/app").pull()
        pr.run("CI").job("test").fail(actions_log("KeyError: 'NL'"))
        print(pr.wait_for_comment("KeyError"))

It runs in a thread of its own, so that the same plain calls serve synchronous and asynchronous tests.
"""

from tests.standin import faults
from tests.standin.github import StandIn
from tests.standin.logs import actions_log

__all__ = ["StandIn", "actions_log", "faults"]
