import subprocess
import sys

from tests.server import CHECKOUT


def test_the_demo_shows_a_comment_turn_from_red_to_green():
    demo = subprocess.run([sys.executable, "-m", "tests.demo"], cwd=CHECKOUT, capture_output=True, text=True)
    assert (demo.returncode, demo.stderr) == (0, "")
    _, red, neutral, green = demo.stdout.split("<!-- whyred -->")
    assert "LookupError: teapot was sold" in red
    assert "\n+        raise LookupError(" in red
    assert "teapot" not in neutral + green
    assert "✅" in green
