"""Everything that the engine drops or misreads in silence, each with its mend."""

from ascmodel.findings import Finding, worst_first
from ascmodel.options.lint.effects import check_effects
from ascmodel.options.lint.file import check_file
from ascmodel.options.lint.keys import check_keys
from ascmodel.options.lint.shell import check_command
from ascmodel.options.lint.string import check_switch
from ascmodel.options.lint.variables import check_variables
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import Settings
from ascmodel.progress import Progress, unwatched

_CHECKS = (check_command, check_keys, check_switch, check_file, check_effects, check_variables)
_MEND_ROUNDS = 8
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
        "file-padded-key",
        "file-repeated-key",
        "file-trailing-text",
        "autofuse-unknown",
        "autofuse-inactive",
    }
)
"""Codes whose mend is a decision, not the repair of a slip."""


def lint(resolution: Resolution) -> list[Finding]:
    """The gravest first. Each `Fix.apply` maps settings to settings."""
    return worst_first(finding for check in _CHECKS for finding in check(resolution))


def is_slip(finding: Finding) -> bool:
    """It has a mend, and what was meant is clear."""
    return finding.fix is not None and finding.code not in _CHOICES


def mend_slips(settings: Settings, progress: Progress = unwatched) -> Settings:
    """Mend every slip, and then those that the mends uncover."""
    for _ in range(_MEND_ROUNDS):
        fixes = [finding.fix for finding in lint(Resolution(settings)) if finding.fix and is_slip(finding)]
        if not fixes:
            break
        for index, fix in enumerate(fixes):
            progress(index / len(fixes))
            settings = fix.apply(settings)
    return settings
