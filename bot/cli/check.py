"""`whyred check`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from bot.cli.config_file import EXTENDS_NOT_FOLLOWED, load_file, print_faults
from bot.cli.options import misnamed_configs, repository_configs
from bot.cli.terminal import echo
from bot.diagnosis.rule_check import faults_for_author, faults_in_pack
from bot.report.strings import count, printable
from bot.rules.config import CONFIG_PATHS
from bot.rules.config.errors import Fault
from bot.rules.packs import pack_files
from bot.shipped import PACKS


@click.command()
@click.option("--pack", is_flag=True, help="Check each FILE as a built-in pack, wherever it lies.")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(path_type=Path, readable=False))
def check(files: tuple[Path, ...], pack: bool) -> None:
    """Validate a config, or a rule pack, and run its rules' examples.

    Without FILE, checks this repository's .github/whyred.yml and the built-in packs.
    Exits with status 1 on any fault, and prints each as FILE:LINE: MESSAGE.
    """
    configs = files or repository_configs()
    results = [_check(printable(str(path)), [path], pack and bool(files)) for path in configs]
    misnamed = () if files else misnamed_configs()
    for path in misnamed:
        print_faults(path, [Fault(1, f"this file is not read; the config must be named {CONFIG_PATHS[0]}")])
    if not (configs or misnamed):
        echo(click.style(f"There is no {CONFIG_PATHS[0]} here, so only the built-in rules apply.", dim=True))
    if not files:
        results.append(_check("built-in packs", pack_files(), as_pack=True))
    sys.exit(0 if all(results) and not misnamed else 1)


def _check(name: str, paths: Sequence[Path], as_pack: bool) -> bool:
    rules = examples = 0
    is_sound = True
    notes = []
    for path in paths:
        loaded = load_file(path)
        is_pack = as_pack or path.resolve().parent == PACKS.resolve()
        faults = faults_in_pack(loaded) if is_pack else faults_for_author(loaded)
        print_faults(path, faults)
        is_sound &= not faults
        rules += len(loaded.sound_rules)
        examples += sum(len(rule.examples.match) + len(rule.examples.no_match) for rule in loaded.sound_rules.values())
        if loaded.config.extends:
            notes.append(f"  Note: {EXTENDS_NOT_FOLLOWED}.")
    if is_sound:
        summary = f"{click.style('✓', fg='green')} {name}: {count(rules, 'rule')}, {count(examples, 'example')} passed"
        echo("\n".join([summary, *(click.style(note, dim=True) for note in notes)]))
    return is_sound
