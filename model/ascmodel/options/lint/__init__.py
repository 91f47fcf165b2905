"""Everything that the engine drops or misreads in silence, each with its fix."""

from ascmodel.findings import Finding, worst_first
from ascmodel.options.lint.atc import check_atc
from ascmodel.options.lint.autofuse import check_variables
from ascmodel.options.lint.effects import check_effects
from ascmodel.options.lint.fusion_file import check_file
from ascmodel.options.lint.keys import check_keys
from ascmodel.options.lint.script import check_script
from ascmodel.options.lint.switch import check_switch
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import Settings
from ascmodel.progress import Progress, unwatched

_CHECKS = (check_script, check_atc, check_keys, check_switch, check_file, check_effects, check_variables)
_FIX_ROUNDS = 8
_CHOICES = frozenset(
    {
        "switch-all",
        "unknown-pass",
        "protected-pass",
        "correctness-pass",
        "protected-passes-off",
        "hidden-setting",
        "hidden-switch",
        "repeated-flag",
        "flag-conflict",
        "file-padded-key",
        "file-repeated-key",
        "file-trailing-text",
        "autofuse-unknown",
        "autofuse-inactive",
    }
)
"""Codes whose fix is a decision that only the user can make."""


def lint(resolution: Resolution) -> list[Finding]:
    """The gravest first. Each `Fix.apply` maps settings to settings."""
    return worst_first(finding for check in _CHECKS for finding in check(resolution))


def is_mechanical(finding: Finding) -> bool:
    """It has a fix, and what was meant is clear."""
    return finding.fix is not None and finding.code not in _CHOICES


def fix_settings(settings: Settings, progress: Progress = unwatched) -> Settings:
    """Apply every mechanical fix, and then those that they uncover."""
    for _ in range(_FIX_ROUNDS):
        fixes = [finding.fix for finding in lint(Resolution(settings)) if finding.fix and is_mechanical(finding)]
        if not fixes:
            break
        for index, fix in enumerate(fixes):
            progress(index / len(fixes))
            settings = fix.apply(settings)
    return settings


mend_slips = fix_settings
"""The name that the first release's manual shows."""
