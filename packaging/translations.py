"""Bring the Chinese translation up to date with the source, list what is left to translate, and compile it.

Run it after changing a text, fill in the unfinished entries of the .ts file, and run it again.
"""

import ast
import subprocess
import sysconfig
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "resources/ascresources/translations/ascstudio_zh_CN.ts"
CONTEXT = "ascstudio"


def modules() -> Iterator[tuple[Path, ast.Module]]:
    for path in sorted([*ROOT.glob("model/**/*.py"), *ROOT.glob("gui/**/*.py")]):
        yield path, ast.parse(path.read_bytes(), path)


def templates(tree: ast.AST) -> Iterator[ast.expr]:
    """The first argument of each `tr` and `mark` call."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("tr" | "mark"), [template, *_]):
                yield template


def literals(template: ast.expr) -> list[str]:
    match template:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp(_, one, other):
            return literals(one) + literals(other)
    return []


def source_texts() -> set[str]:
    return {text for _, tree in modules() for template in templates(tree) for text in literals(template)}


def read_catalogue() -> dict[str, str]:
    """Each text with its translation, which is empty while there is none."""
    messages = ElementTree.parse(CATALOGUE).iter("message")
    return {message.findtext("source", ""): message.findtext("translation", "") for message in messages}


def write_catalogue(translations: Mapping[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for text, translation in sorted(translations.items()):
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = text
        ElementTree.SubElement(message, "translation", {} if translation else {"type": "unfinished"}).text = translation
    ElementTree.indent(root)
    body = ElementTree.tostring(root, encoding="unicode")
    CATALOGUE.write_bytes(f'<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n{body}\n'.encode())


def update(known: Mapping[str, str]) -> None:
    translations = {text: known.get(text, "") for text in sorted(source_texts())}
    write_catalogue(translations)
    subprocess.run([Path(sysconfig.get_path("scripts")) / "pyside6-lrelease", "-silent", CATALOGUE], check=True)
    for text, translation in translations.items():
        if not translation:
            print(f"unfinished: {text!r}")


if __name__ == "__main__":
    update(read_catalogue())
