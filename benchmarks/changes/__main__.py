"""Verdicts, suspects and blame on real changes broken at random. `generate.py` has the method.

.venv/bin/python -m benchmarks.changes generate FOLDER --group held --seed 2
.venv/bin/python -m benchmarks.changes score FOLDER [--misses]
"""

import subprocess
import tempfile
from pathlib import Path

import click

from benchmarks.changes import generate, packages, score

FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)


@click.group()
def main() -> None:
    """Verdicts, suspects and blame on real changes broken at random."""


@main.command("generate")
@click.argument("folder", type=FOLDER)
@click.option("--group", type=click.Choice(["dev", "held"]), required=True, help="Which packages of packages.yml.")
@click.option("--seed", type=int, required=True)
@click.option("--rounds", default=3, show_default=True, help="For each change. A round gives up to three cases.")
@click.option("--only", default="", metavar="TEXT", help="Only the packages with this in their name.")
@click.option("--cache", type=FOLDER, default=Path(tempfile.gettempdir(), "whyred-changes"), help="For downloads.")
def generate_command(folder: Path, group: str, seed: int, rounds: int, only: str, cache: Path) -> None:
    """Add cases to FOLDER. This downloads packages and runs their tests. It needs git, gcc, npm, Go and apt."""
    chosen = [package for package in packages.load(group) if only in package.name]
    try:
        generate.generate(chosen, folder, packages.Cache(cache), seed, rounds)
    except subprocess.CalledProcessError as error:
        raise click.ClickException(f"{error}\n{error.output.decode(errors='replace')}") from None


@main.command("score")
@click.argument("folder", type=FOLDER)
@click.option("--command", help="How to start another whyred than this tree's.")
@click.option("--only", default="", metavar="TEXT", help="Only the cases with this in their id.")
@click.option("--misses", is_flag=True, help="List the cases that went wrong.")
def score_command(folder: Path, command: str | None, only: str, misses: bool) -> None:
    """Score whyred on the cases in FOLDER."""
    if not (folder / "cases.jsonl").exists():
        raise click.UsageError(f"{folder} has no cases.jsonl. Run `generate` first.")
    explain = score.by_command(command) if command else score.in_process
    score.print_score(score.score(folder, explain, only), with_misses=misses)


if __name__ == "__main__":
    main()
