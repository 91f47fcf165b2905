"""The pattern of blanks and comments in protobuf text, for its parser and for recognising it."""

GAP = r"(?>(?:[\s\xa0]++|#[^\n]*+)*)"
