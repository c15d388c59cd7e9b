"""Reading YAML whose aliases could stand for more than any machine can hold."""

from typing import Any

import yaml

MOST_VALUES = 1_000_000
DEEPEST = 50


class BoundedLoader(yaml.SafeLoader):
    def get_single_node(self) -> yaml.Node | None:
        try:
            document = super().get_single_node()
        except RecursionError:
            raise yaml.YAMLError("it is nested too deeply.") from None
        if document and _count_values(document, {}, 0) > MOST_VALUES:
            raise yaml.YAMLError(
                f"it has over {MOST_VALUES:,} values once its aliases (*name) are written out."
            )
        return document


class TextLoader(BoundedLoader):
    """Leaves scalars as text for the schema to read, since YAML makes 8 of `010` and false of `no`."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"`{key.value}` is given twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return node


def _count_values(node: yaml.Node, counted: dict[int, int], depth: int) -> int:
    if depth > DEEPEST:
        raise yaml.YAMLError("it is nested too deeply, or an alias (*name) holds itself.")
    if isinstance(node, yaml.ScalarNode):
        return 1
    if id(node) not in counted:
        inside = (
            [part for pair in node.value for part in pair]
            if isinstance(node, yaml.MappingNode)
            else node.value
        )
        counted[id(node)] = 1 + sum(_count_values(part, counted, depth + 1) for part in inside)
    return counted[id(node)]
