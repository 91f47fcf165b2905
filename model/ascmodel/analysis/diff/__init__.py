"""What differs between two graphs, or two documents. See docs/comparing.md."""

from ascmodel.analysis.diff.documents import Comparison, compare_documents
from ascmodel.analysis.diff.fields import FieldChange
from ascmodel.analysis.diff.graphs import GraphDiff, NodeChange, diff_graphs

__all__ = ["Comparison", "FieldChange", "GraphDiff", "NodeChange", "compare_documents", "diff_graphs"]
