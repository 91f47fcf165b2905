"""The graph engine's JSON shape and dtype inference rules, which define custom ops. See docs/rules.md."""

from ascmodel.rules.rule import Outcome, Rule, op_name_error, read_rule, read_rule_file
from ascmodel.rules.tensors import RuleInput, parse_tensor
from ascmodel.rules.writer import write_rule

__all__ = [
    "Outcome",
    "Rule",
    "RuleInput",
    "op_name_error",
    "parse_tensor",
    "read_rule",
    "read_rule_file",
    "write_rule",
]
