"""Python, evaluated over its syntax tree and never executed. Scripts and formulas are both read with it."""
