"""Programs that nobody here wrote, against the stand-in. script/test-clients installs them and runs these tests."""

import os
import socket
import subprocess

import pytest


@pytest.fixture(autouse=True)
def _no_way_out():
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.fail("Run these with script/test-clients, which keeps the clients off the network.")


@pytest.fixture
def client(tmp_path):
    """Runs a program with none of this user's settings, and gives its output."""

    def client(*command, status=0, **variables):
        home = tmp_path / "home"
        home.mkdir(exist_ok=True)
        environment = {"PATH": os.environ["PATH"], "HOME": str(home)} | variables
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, input="", capture_output=True, text=True, timeout=240
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return client
