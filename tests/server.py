"""The real `whyred serve` or `whyred worker`, as a process of its own, wired to a stand-in GitHub."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.ports import Port

CHECKOUT = Path(__file__).resolve().parents[1]
QUICK = {"WHYRED_COALESCE_SECONDS": "0.05", "WHYRED_RETRY_SECONDS": "0.05"}
_SETTINGS = ("GITHUB_", "WHYRED_", "DATABASE_URL", "HOST", "PORT")
_PATIENCE_SECONDS = 90


def run_afresh(arguments, directory, environment, output):
    with output.open("ab") as file:
        command = [sys.executable, "-m", "bot", *arguments]
        return subprocess.Popen(command, cwd=directory, env=environment, stdout=file, stderr=file, process_group=0)


class Server:
    """Other keyword arguments are environment variables. None leaves one at the product's default."""

    def __init__(self, github, directory, *arguments, credentials=True, launch=run_afresh, **variables):
        self.github = github
        self.directory = Path(directory)
        self.arguments = arguments or ("serve",)
        self._launch = launch
        self._port = Port()
        self.port = self._port.number
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)},
            **(github.environment() if credentials else {"GITHUB_API_URL": github.api_url}),
            **QUICK,
            "HOST": "127.0.0.1",
            "PORT": self.port,
            "WHYRED_WORKER_PORT": self.port,
            "PYTHONPATH": CHECKOUT,
            **variables,
        }
        self._takes_webhooks = credentials and self.arguments[0] == "serve"
        self.output_file = self.directory / f"{self.arguments[0]}-{self.port}.out"
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    def start(self):
        """Returns once it listens, and has done what it does at every start."""
        self.spawn().wait_until_listening()
        if "--no-worker" not in self.arguments:
            self.settle()
        return self

    def spawn(self):
        environment = {name: str(value) for name, value in self.environment.items() if value is not None}
        self.process = self._launch(self.arguments, self.directory, environment, self.output_file)
        if self._takes_webhooks:
            self.github.webhook_url = f"{self.url}/webhook"
        return self

    def wait_until_listening(self):
        self._wait(lambda: self.get("/healthz")[0] == 200, "listen")
        return self

    def stop(self):
        """As a supervisor does. Gives the exit status."""
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(_PATIENCE_SECONDS)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self, wipe=False):
        self.kill()
        if wipe:
            for file in self.directory.glob("whyred.db*"):
                file.unlink()
        return self.start()

    def close(self):
        if self.process:
            self.kill()
            with suppress(ProcessLookupError):  # A child may be busy with a slow log for minutes yet.
                os.killpg(self.pid, signal.SIGKILL)
        self._port.release()

    @property
    def pid(self):
        return self.process.pid

    @property
    def output(self):
        """Of all its starts."""
        return self.output_file.read_text(errors="replace")

    @property
    def logs(self):
        return [json.loads(line) for line in self.output.split("\n")[:-1] if line.startswith("{")]

    def logged(self, text, **fields):
        """The records that have these fields, and the text in one of their values."""
        return [
            record
            for record in self.logs
            if fields.items() <= record.items() and any(text in str(value) for value in record.values())
        ]

    def wait_for_log(self, text, **fields):
        return self._wait(lambda: self.logged(text, **fields), f"log {text!r} with {fields}")[0]

    def request(self, method, path, body=None, headers=None):
        """(status, text), with status 0 if there was no answer."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read().decode()
        except OSError as error:
            return 0, str(error)
        finally:
            connection.close()

    def get(self, path):
        return self.request("GET", path)

    def metric(self, name, **labels):
        """The sum of the samples that have these labels."""
        status, text = self.get("/metrics")
        assert status == 200, f"{text}\n{self.output}"
        named = "\n".join(line for line in text.split("\n") if line.startswith(name))
        samples = (sample for family in text_string_to_metric_families(named) for sample in family.samples)
        return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())

    def settle(self, timeout=_PATIENCE_SECONDS):
        """Wait until every webhook has been answered and the queue is empty."""

        def is_quiet():
            events = len(self.github.events)
            self.github.flush()
            return self.metric("whyred_queue_depth") == 0 and events == len(self.github.events)

        self._wait(is_quiet, "empty its queue", timeout)

    def _wait(self, condition, what, timeout=_PATIENCE_SECONDS):
        start = time.monotonic()
        while True:
            has_ended = self.process.poll() is not None
            if value := condition():
                return value
            waited = time.monotonic() - start
            if has_ended or waited > timeout:
                raise TimeoutError(f"The server did not {what}. Its last output:\n{self.output[-6000:]}")
            time.sleep(min(0.03 + waited / 10, 0.2))  # Asking takes CPU from the work that is awaited.
