"""Changes to settings that reach every place where a name is set."""

from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.options.engine.fusion_file import FileEntry, FusionFile, parse_fusion_file, read_or_refuse
from ascmodel.options.engine.registry import registry_for
from ascmodel.options.engine.switch import append_item, meant_entries, replace_item
from ascmodel.options.limits import check_size
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import CONTROL_KEYS, DISABLE_LIST, FUSION_FILE, SWITCH, PassKind, Settings
from ascmodel.options.spelling import NAME, shown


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
        # TensorFlow 2 glues its marker to whatever comes last.
        closing = ";" if settings.front_end.startswith("tensorflow") and not text.endswith(";") else ""
        text = append_item(text, wanted[0]) + closing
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
    return set_in_switch(cleared, name, state)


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
