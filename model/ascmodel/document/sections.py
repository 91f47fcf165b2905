"""The findings of a document's options and profile. The checks load only when there is something to check."""

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place, Severity
from ascmodel.options.settings import Settings
from ascmodel.profile.setup import ProfileSetup
from ascmodel.progress import Progress, unwatched


def check_options(settings: Settings) -> list[Finding]:
    if settings == Settings():
        return []
    from ascmodel.options.lint import lint
    from ascmodel.options.resolution import Resolution

    return lint(Resolution(settings))


def check_profile(setup: ProfileSetup, progress: Progress = unwatched) -> list[Finding]:
    if setup.capture is None:
        return []
    from ascmodel.profile.review import review

    try:
        reviewed = review(setup, None, progress)
    except InputError as error:
        return [unreadable_profile(error)]
    return reviewed.findings if reviewed else []


def unreadable_profile(error: InputError) -> Finding:
    place = Place(str(error.file) if error.file else None, error.line)
    return Finding("profile.unreadable", Severity.ERROR, error.message, place)
