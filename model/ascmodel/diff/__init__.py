"""What differs between two graphs, or two documents. See docs/comparing.md."""

from ascmodel.diff.documents import Comparison, compare_documents
from ascmodel.diff.fields import FieldChange
from ascmodel.diff.graphs import GraphDiff, NodeChange, diff_graphs

__all__ = ["Comparison", "FieldChange", "GraphDiff", "NodeChange", "compare_documents", "diff_graphs"]
