"""Causes and jobs for the tests of the report."""

from pathlib import Path

from bot.diagnosis.compared import ComparedLines
from bot.diagnosis.result import Cause, Diagnosis
from bot.rules.phrase import Phrase
from bot.verdicts.job import FailedJob, Reading

LOGS = Path(__file__).parents[1] / "logs"


def cause(message="KeyError: 'NL'", **fields):
    usual = {"rule": "python/exception", "category": "test", "title": Phrase("Test failed"), "fingerprint": message}
    return Cause(message=message, **usual | fields)


def job(name, *causes, problem=None, **diagnosis):
    diagnosis = {"compared": ComparedLines()} | diagnosis
    return FailedJob(name=name, reading=Reading(diagnosis=Diagnosis(causes=causes, **diagnosis), problem=problem))
