"""The knowledge graph: entities, relations and knowledge matching; exports; Neo4j."""

import lazy_loader

# Scoring needs only the facts, and should not wait for the concepts' patterns and dictionary.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
