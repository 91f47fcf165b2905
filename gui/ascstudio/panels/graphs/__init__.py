"""Finding one's way among graphs: those of the open document, and the stages of a dump folder."""
