"""The binary form of AscGraphDef.

To protobuf every nested message is declared as bytes, so that equal parts are converted only once.
"""

from functools import cache, lru_cache
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place, Severity
from ascmodel.formats.graphdef import reader, writer
from ascmodel.formats.graphdef.scalars import float_literal, read_scalar, wrong_value
from ascmodel.formats.graphdef.schema import BINARY_REST, LIST_TYPES, SCHEMA
from ascmodel.formats.graphdef.textproto import Message, print_value, quote, unquote_bytes
from ascmodel.i18n import tr

_Declared = descriptor_pb2.FieldDescriptorProto
_NUMERIC = {
    "int": _Declared.TYPE_INT64,
    "enum": _Declared.TYPE_INT64,
    "bool": _Declared.TYPE_BOOL,
    "float": _Declared.TYPE_FLOAT,
}


def read(data: bytes) -> Document:
    @cache
    def decode(part: bytes, kind: str) -> Message:
        proto = _class_of(kind).FromString(part)
        message: list[tuple[str, str | Message]] = []
        for declared, content in proto.ListFields():
            field = SCHEMA[kind][declared.name]
            message += [
                (declared.name, decode(value, field.kind) if field.kind in SCHEMA else _literal(value, field.kind))
                for value in (content if field.repeated else (content,))
            ]
        if len(UnknownFieldSet(proto)):
            for name in SCHEMA[kind]:
                proto.ClearField(name)
            message.append((BINARY_REST, quote(proto.SerializeToString())))
        return tuple(message)

    try:
        message = decode(data, "AscGraphDef")
    except DecodeError as error:
        raise InputError(tr("This binary file is cut short, or is not an AscGraphDef.")) from error
    return reader.read_message(message)


def write(document: Document, index: int) -> tuple[bytes, list[Finding]]:
    unnumbered: set[str] = set()

    @cache
    def encode(message: Message, kind: str) -> bytes:
        proto = _class_of(kind)()
        for name, value in message:
            field = SCHEMA[kind].get(name)
            if field is None:
                if name == BINARY_REST and isinstance(value, str):
                    proto.MergeFromString(unquote_bytes(value))
                else:
                    unnumbered.add(name)
                continue
            is_message = field.kind in SCHEMA and isinstance(value, tuple)
            content = encode(value, field.kind) if is_message else _content(name, field.kind, value)
            if field.repeated:
                getattr(proto, name).append(content)
            else:
                setattr(proto, name, content)
        return bytes(proto.SerializeToString())

    message, findings = writer.to_message(document, index)
    try:
        data = encode(message, "AscGraphDef")
    except DecodeError as error:
        raise InputError(tr("The kept field {name} is damaged.", name=BINARY_REST)) from error
    if unnumbered:
        sentence = tr(
            "These fields have no known number, so they are left out: {names}. A .pbtxt file keeps them.",
            names=", ".join(sorted(unnumbered)),
        )
        findings.append(Finding("fields-lost", Severity.WARNING, sentence, Place(graph=document.graphs[index].name)))
    return data, findings


def _literal(value: Any, kind: str) -> str:
    if kind == "enum" and 0 <= value < len(LIST_TYPES):
        return str(LIST_TYPES[value])
    if kind == "float":
        return float_literal(value)
    return str(value).lower() if kind in _NUMERIC else quote(value)


def _content(name: str, kind: str, literal: str | Message) -> Any:
    if kind in SCHEMA or not isinstance(literal, str):
        raise wrong_value(name, print_value(literal))
    if kind == "enum":
        return LIST_TYPES.index(literal) if literal in LIST_TYPES else read_scalar(name, "int", literal)
    return read_scalar(name, kind, literal) if kind in _NUMERIC else unquote_bytes(literal)


@lru_cache(maxsize=1)
def _pool() -> descriptor_pool.DescriptorPool:
    # In proto2 a field that was set is written even if it is zero, so the bytes hold just what the message does.
    file = descriptor_pb2.FileDescriptorProto(name="asc_graph.proto", syntax="proto2")
    for kind, fields in SCHEMA.items():
        message = file.message_type.add(name=kind)
        for name, field in fields.items():
            label = _Declared.LABEL_REPEATED if field.repeated else _Declared.LABEL_OPTIONAL
            declared_type = _NUMERIC.get(field.kind, _Declared.TYPE_BYTES)
            declared = message.field.add(name=name, number=field.number, label=label, type=declared_type)
            if field.repeated and field.kind in _NUMERIC:
                declared.options.packed = True
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return pool


@cache
def _class_of(kind: str) -> Any:
    return message_factory.GetMessageClass(_pool().FindMessageTypeByName(kind))
