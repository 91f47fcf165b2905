"""Changes to settings that reach every place where a name is set."""

import dataclasses
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.options.engine.front_ends import FRONT_ENDS
from ascmodel.options.engine.fusion_file import FileEntry, FusionFile, parse_fusion_file, read_or_refuse
from ascmodel.options.engine.registry import CONSTANT_FOLDING, registry_for
from ascmodel.options.engine.switch import append_item, meant_entries, replace_item
from ascmodel.options.limits import check_size
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import CONTROL_KEYS, DISABLE_LIST, FUSION_FILE, SWITCH, PassKind, Settings
from ascmodel.options.spelling import NAME, listed, shown


def with_file(settings: Settings, file: FusionFile) -> Settings:
    return replace(settings, fusion_file=file.text())


def with_file_text(settings: Settings, text: str) -> Settings:
    """With the fusion switch file rewritten, or dropped if the text is blank. Raises if the engine would refuse it."""
    if not text.strip():
        return replace(settings.with_key(FUSION_FILE, None), fusion_file=None)
    check_size(text)
    parse_fusion_file(text)
    return replace(settings, fusion_file=text)


def replace_in_switch(settings: Settings, old: str, new: str) -> Settings:
    return settings.with_switch(replace_item(settings.switch, old, new))


def set_in_switch(settings: Settings, name: str, state: str | None) -> Settings:
    """With one entry for the name, where its first one stood, or with none."""
    wanted = [f"{name}:{state}"] if state else []
    pieces = []
    for piece in settings.switch.split(";"):
        if name in piece and [entry[0] for entry in meant_entries(piece)] == [name]:
            pieces += wanted
            wanted = []
        else:
            pieces.append(piece)
    text = ";".join(pieces)
    if wanted:
        text = append_item(text, wanted[0])
    return settings if text == settings.switch else settings.with_switch(text)


def drop_from_disable_list(settings: Settings, name: str) -> Settings:
    listed = settings.merged.get(DISABLE_LIST, "").split(",")
    kept = [other for other in listed if other.strip() != name]
    return settings if kept == listed else settings.with_key(DISABLE_LIST, ",".join(kept) or None)


def set_pass(settings: Settings, name: str, state: str | None) -> Settings:
    """Turn a pass on or off, or back to its default, clearing whatever would hide that.

    The switch string takes the new state, unless the fusion switch file names the pass and has the power to set it.
    """
    cleared = drop_from_disable_list(settings.with_key(name, None), name)
    file, _ = read_or_refuse(settings.fusion_file)
    if name in file.by_name or name in file.exempt:
        cleared = with_file(cleared, file.without(name))
        if state and (known := Resolution(settings).passes.get(name)) and known.gate != "engine":
            file = file.without(name).with_entries([FileEntry(name, state, known.gate)])
            in_file = with_file(set_in_switch(cleared, name, None), file)
            if Resolution(in_file).verdict(known).causes[0].is_direct:
                return in_file
    return rerouted(set_in_switch(cleared, name, state), [name])


def file_with_states(resolution: Resolution, states: Mapping[str, str]) -> FusionFile:
    """The fusion switch file, changed so that it asks for these states."""
    file = resolution.file
    kept = [entry for entry in file.entries if entry.name not in states]
    added = [FileEntry(name, state, resolution.passes[name].gate) for name, state in states.items()]
    exempt = [name for name in file.exempt if name not in states]
    # An `on` in a section does nothing at O1; the list of exceptions is how a file says it.
    exempt += [name for name, state in states.items() if resolution.fusion_is_off and state == "on"]
    return dataclasses.replace(file, entries=(*kept, *added), exempt=tuple(exempt))


def rerouted(settings: Settings, only: Collection[str] | None = None) -> Settings:
    """Where the switch string never reaches a compile, move its entries to the settings that do, if they can."""
    if FRONT_ENDS[settings.front_end].passes_switch:
        return settings
    before = Resolution(settings)
    states = {
        name: cause.value
        for name, cause in before.table.unreached.items()
        if name in before.passes and (only is None or name in only)
    }
    folding = [name for name, known in before.passes.items() if CONSTANT_FOLDING in known.options]
    if all(states.get(name) == "off" for name in folding):
        settings = settings.with_key(CONSTANT_FOLDING, "false")
    # A new file must not take the place of one that the settings name and that is not loaded.
    if not before.file_error and (settings.fusion_file is not None or not settings.merged.get(FUSION_FILE)):
        fusion = {name: state for name, state in states.items() if before.passes[name].gate != "engine"}
        tried = Resolution(with_file(settings, file_with_states(before, fusion)))
        if working := {name: state for name, state in fusion.items() if tried.runs(name) == (state == "on")}:
            settings = with_file(settings, file_with_states(before, working))
    after = Resolution(settings)
    for name, state in states.items():
        if after.runs(name) == (state == "on"):
            settings = set_in_switch(settings, name, None)
    return settings


def no_route(settings: Settings, names: Sequence[str]) -> str:
    """Why `rerouted` left these entries behind."""
    if settings.fusion_file is None and (path := settings.merged.get(FUSION_FILE)):
        return tr("Import “{path}” first, so that fusion passes can be added to it.", path=shown(path))
    return tr("No other setting can set these passes ({count}): {names}.", count=len(names), names=listed(names))


def set_option(settings: Settings, name: str, value: str | None) -> Settings:
    settings = settings.with_key(name, value)
    return settings if name == SWITCH else set_in_switch(settings, name, None)


def add_pass(settings: Settings, name: str, kind: PassKind) -> Settings:
    """With a name that the registry lacks."""
    registry = registry_for(settings)
    if not NAME.fullmatch(name):
        raise InputError(tr("A name holds only letters, digits, dots, hyphens and underscores."))
    if name in registry.forbidden or name in registry.options or name in CONTROL_KEYS:
        raise InputError(tr("{name} is an option, not a pass.", name=shown(name)))
    if name in registry.passes and name not in settings.added_passes:
        raise InputError(tr("{name} is already known.", name=shown(name)))
    return replace(settings, added_passes=settings.added_passes | {name: kind})


def forget_pass(settings: Settings, name: str) -> Settings:
    return replace(settings, added_passes={key: kind for key, kind in settings.added_passes.items() if key != name})
