from .build import build_graph
from .export import (
    EDGE_HEADINGS,
    NODE_HEADINGS,
    has_headings,
    write_edges,
    write_graphml,
    write_nodes,
)
from .extraction import EXTRACTOR_VERSION, extract_facts
from .facts import Era, Fact, Point, era_of, facts_from_rows, facts_to_rows, points_in
from .lookup import Match, related, search
from .matching import resource_links, rule_baskets
from .model import (
    CaseRecord,
    ChapterRecord,
    CourseRecord,
    Edge,
    ElementLink,
    ElementRecord,
    Graph,
    Node,
    Relation,
    ResourceRecord,
    StudentRecord,
)
from .neo4j_store import LoadSummary, load_graph
from .rules import Rule, association_rules

__all__ = [
    "EDGE_HEADINGS",
    "EXTRACTOR_VERSION",
    "NODE_HEADINGS",
    "CaseRecord",
    "ChapterRecord",
    "CourseRecord",
    "Edge",
    "ElementLink",
    "ElementRecord",
    "Era",
    "Fact",
    "Graph",
    "LoadSummary",
    "Match",
    "Node",
    "Point",
    "Relation",
    "ResourceRecord",
    "Rule",
    "StudentRecord",
    "association_rules",
    "build_graph",
    "era_of",
    "extract_facts",
    "facts_from_rows",
    "facts_to_rows",
    "has_headings",
    "load_graph",
    "points_in",
    "related",
    "resource_links",
    "rule_baskets",
    "search",
    "write_edges",
    "write_graphml",
    "write_nodes",
]
