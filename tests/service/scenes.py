"""What the service's tests stage again and again."""

from tests.standin import actions_log


def traceback_log(message):
    traceback = ["Traceback (most recent call last):", '  File "shop/tax.py", line 4, in rate', "    return RATES[c]"]
    return actions_log("\n".join([*traceback, message]), command="python -m shop")


def fail(pr, message="KeyError: 'NL'", *, workflow="CI"):
    """A run with one failed job. The run is still going."""
    return pr.run(workflow).job("test").fail(traceback_log(message))


def only_comment(pr):
    [comment] = pr.bot_comments
    return comment.body


def is_green(body):
    return "✅" in body


def is_neutral(body):
    return "✅" not in body and "❌" not in body
