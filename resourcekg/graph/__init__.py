"""The knowledge graph: entities, relations and knowledge matching; exports; Neo4j."""

from resourcekg.graph.matching import knowledge_matching, pair_associations
from resourcekg.graph.model import Edge, Graph, Node, node_id

__all__ = ["Edge", "Graph", "Node", "knowledge_matching", "node_id", "pair_associations"]
