"""The editor of a document's custom ops."""

from ascstudio.panels.rule_editor.editor import RuleEditor

__all__ = ["RuleEditor"]
