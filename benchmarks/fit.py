"""Fits the best guess's weights to the development logs, and writes config/weights.json. Run it as `script/fit`.

The model is a softmax over the candidate lines of a failed step, and the fit makes the labelled lines likely. The
tools' packs are off, because the best guess is for tools that have none.
"""

import json
import sys
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from benchmarks import accuracy
from bot.diagnosis.log.failed_steps import failed_steps
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.paths import Paths
from bot.diagnosis.rank import guesses as scoring
from bot.diagnosis.rank.errors import guesses_of
from bot.diagnosis.read import decode
from bot.diagnosis.request import Request
from bot.diagnosis.scan.marks import Marker
from bot.diagnosis.scan.scanner import scan
from bot.diagnosis.scan.signs import ALARMING_SIGNS, CALMING_SIGNS
from bot.rules.budget import Budget
from bot.rules.ruleset import RuleSet

FOR, AGAINST = (0, None), (None, 0)
BOUNDS = {
    **dict.fromkeys(ALARMING_SIGNS, FOR),
    **dict.fromkeys(CALMING_SIGNS, AGAINST),
    **dict.fromkeys(scoring.SHAPES, FOR),
    "remoteness": AGAINST,
}
# Each weight is drawn towards one unit in its own direction, so a sign that few logs show still counts.
PRIOR = np.array([1.0 if bound is FOR else -1.0 for bound in BOUNDS.values()])
PULL = 4.0
FOLDS = 5


class Example(NamedTuple):
    project: str
    signs: np.ndarray
    """A row for each candidate line, and a column for each weight."""
    is_labelled: np.ndarray
    is_headline: np.ndarray
    """Whether the corpus's scorer would accept the line, which also allows a near miss."""


def guesses_in(case: dict) -> list[scoring.Guess]:
    with decode.opened(accuracy.CORPUS / case["log"]) as opened:
        log, request = Log(opened.file), Request()
        rules = RuleSet(accuracy.NO_TOOLS, job=None, branch=None, budget=Budget(request.rule_seconds))
        marker = Marker(log, rules)
        outline = scan(marker, failed_steps(log, request)[0], Paths(log, {}), request)
        return guesses_of(outline.errors, outline, marker)


def example_of(case: dict) -> Example:
    scorer, guesses = accuracy.scorer(), guesses_in(case)
    lines = scorer.read_lines(accuracy.CORPUS / case["log"])
    labelled = {number for first, last in case["lines"] for number in range(first, last + 1)}
    wanted = {scorer.clean(lines[number - 1]) for number in labelled if number <= len(lines)}
    near = {number + step for number in labelled for step in range(-scorer.NEAR, scorer.NEAR + 1)}
    is_labelled = np.array([scorer.clean(lines[each.line - 1]) in wanted for each in guesses], dtype=bool)
    is_near = np.array([each.line in near for each in guesses], dtype=bool)
    rows = [dict.fromkeys(each.signs, 1.0) | {"remoteness": scoring.remoteness(each.distance)} for each in guesses]
    signs = np.array([[row.get(name, 0.0) for name in BOUNDS] for row in rows]).reshape(-1, len(BOUNDS))
    return Example(case["project"].lower(), signs, is_labelled, is_labelled | is_near)


def fit(examples: list[Example], pull: float) -> np.ndarray:
    teaching = [example for example in examples if example.is_labelled.any()]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, slope = pull * np.sum((weights - PRIOR) ** 2) / 2, pull * (weights - PRIOR)
        for _, signs, is_labelled, _ in teaching:
            scores = signs @ weights
            value += np.logaddexp.reduce(scores) - np.logaddexp.reduce(scores[is_labelled])
            slope += softmax(scores) @ signs - softmax(scores[is_labelled]) @ signs[is_labelled]
        return value, slope

    result = minimize(loss, PRIOR, jac=True, method="L-BFGS-B", bounds=list(BOUNDS.values()))
    if not result.success:
        sys.exit(f"The fit did not converge: {result.message}")
    return result.x.round(1) + 0.0  # Adding zero turns -0.0 into 0.0.


def hits(examples: list[Example], weights: np.ndarray) -> int:
    return sum(each.is_headline[np.argmax(each.signs @ weights)] for each in examples if len(each.signs))


def cross_validated(examples: list[Example], pull: float) -> int:
    """Each log is judged by weights that saw no log of its project."""
    total = 0
    for fold in range(FOLDS):
        inside = [each for each in examples if accuracy.draw(each.project) % FOLDS == fold]
        outside = [each for each in examples if accuracy.draw(each.project) % FOLDS != fold]
        total += hits(inside, fit(outside, pull))
    return total


def main() -> None:
    if not accuracy.CORPUS.exists():
        sys.exit(f"The fit needs {accuracy.CORPUS}")
    cases = [case for case in accuracy.development(accuracy.all_cases()) if accuracy.is_real(case) and case["lines"]]
    examples = list(map(example_of, cases))
    weights = fit(examples, PULL)
    scoring.WEIGHTS_FILE.write_text(json.dumps(dict(zip(BOUNDS, weights.tolist(), strict=True)), indent=2) + "\n")
    print(
        f"Wrote {scoring.WEIGHTS_FILE.name} from {len(examples)} logs of {len({e.project for e in examples})} projects."
    )
    print("The best guess alone gives the headline in:")
    for title, count in (
        ("the logs that it was fitted to", hits(examples, weights)),
        (f"{FOLDS}-fold cross-validation by project", cross_validated(examples, PULL)),
    ):
        print(f"  {count / len(examples):.1%} ({count}/{len(examples)}) of {title}")


if __name__ == "__main__":
    main()
