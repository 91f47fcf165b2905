"""What `run`, `cost` and `schedule` share: sizes for a graph's symbols."""

from collections.abc import Mapping

import click

size_option = click.option(
    "--size", "sizes", multiple=True, metavar="SYMBOL=N", help="A symbol's value, in place of its sample."
)


def print_sizes(sizes: Mapping[str, int]) -> None:
    from ascmodel.symbols import assignments

    if sizes:
        click.echo(f"At {assignments(sizes)}")
