"""`ascstudio rule`: check a JSON inference rule and try it on some inputs."""

import sys

import click

from ascmodel.errors import InputError
from ascstudio.cli.output import exit_on_errors, finding_json, json_option, print_findings, print_json, print_table


@click.command("rule")
@click.argument("file", metavar="RULE.json")
@click.option(
    "--input",
    "inputs",
    multiple=True,
    metavar="SHAPE[=DATA]",
    help="One per input, in order: 16,s0 or, with data for v symbols, 2=4,8. Write [] for a scalar, none if absent.",
)
@click.option("--outputs", type=click.IntRange(min=0), metavar="N", help="How many outputs the node has.")
@json_option
def command(file: str, inputs: tuple[str, ...], outputs: int | None, as_json: bool) -> None:
    """Check a JSON inference rule and try it on shapes.

    With no --input, the rule is tried on its own symbols.
    """
    from ascmodel.ir.dtypes import dtype_name
    from ascmodel.rules import parse_tensor, read_rule_file

    rule = read_rule_file(file)
    tensors = []
    for text in inputs or rule.sample_inputs:
        try:
            tensors.append(parse_tensor(text))
        except InputError as error:
            raise InputError(error.message, f"--input {text[:60]!r}") from error
    outcome = rule.run(tensors, outputs)
    findings = [each.in_file(file) for each in rule.findings + outcome.findings]
    if as_json:
        shapes = outcome.shapes and [
            [size.text if size.integer is None else size.integer for size in dims] for dims in outcome.shapes
        ]
        print_json(
            {
                "shapes": shapes,
                "compile_time_shapes": rule.compile_time_shapes,
                "dtypes": rule.dtypes,
                "dtype_names": rule.dtypes and [*map(dtype_name, rule.dtypes)],
                "findings": [*map(finding_json, findings)],
            }
        )
    else:
        if rows := [(index, *row) for index, row in enumerate(rule.describe(outcome))]:
            print_table(("output", "shape", "dtype", "compile time"), rows)
        print_findings(findings, err=not rule.is_json)
    if not rule.is_json:
        sys.exit(2)
    exit_on_errors(findings)
