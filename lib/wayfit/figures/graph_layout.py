"""Positions for rooms that have none, so that distances on the map resemble distances through the doors."""

import numpy as np
from scipy.sparse import csgraph, csr_array

from wayfit.study.maze import Maze

PIVOTS = 30
MOST_ROOMS_REFINED = 400
REFINEMENTS = 100


def _adjacency(maze: Maze) -> csr_array:
    doors = csr_array(
        (np.ones(len(maze.door_from)), (maze.door_from, maze.door_to)), shape=(len(maze.rooms),) * 2
    )
    return doors + doors.T


def separate_parts(maze: Maze) -> np.ndarray:
    """A number for each room, shared by those that doors join."""
    return csgraph.connected_components(_adjacency(maze), directed=False)[1]


def lay_out(maze: Maze) -> np.ndarray:
    """A door is about 1 long. Parts of the maze that no door joins are set side by side."""
    rooms, graph, part = len(maze.rooms), _adjacency(maze), separate_parts(maze)
    members = np.split(np.argsort(part, kind="stable"), np.cumsum(np.bincount(part))[:-1])
    shapes = [_lay_out_connected(graph[inside][:, inside]) for inside in members]
    width = np.sqrt(sum(np.prod(shape.max(axis=0) + 2) for shape in shapes))
    positions, x, y, row_height = np.empty((rooms, 2)), 0.0, 0.0, 0.0
    for inside, shape in zip(members, shapes, strict=True):
        if x >= width:
            x, y, row_height = 0.0, y - row_height - 2, 0.0
        positions[inside] = shape * [1, -1] + [x, y]
        x, row_height = x + shape[:, 0].max() + 2, max(row_height, shape[:, 1].max())
    return positions


def _lay_out_connected(graph: csr_array) -> np.ndarray:
    rooms = graph.shape[0]
    if rooms <= 2:
        return np.column_stack([np.arange(rooms), np.zeros(rooms)])
    points = _scale_from_pivots(graph)
    if rooms <= MOST_ROOMS_REFINED:
        points = _reduce_stress(points, csgraph.shortest_path(graph, unweighted=True))
    origin, destination = graph.nonzero()
    doors = (points[origin] - points[destination]) @ [1, 1j]
    # Turn the map so that its doors run across and up as far as they can, which squares a grid.
    turned = (points @ [1, 1j]) * np.exp(-1j * np.angle((doors**4).sum()) / 4) / np.abs(doors).mean()
    points = np.column_stack([turned.real, turned.imag])
    # The first room goes towards the top left, as in a grid.
    points *= np.where(points[0] > points.mean(axis=0), -1, 1)
    return points - points.min(axis=0)


def _scale_from_pivots(graph: csr_array) -> np.ndarray:
    """Classical scaling of the distances to a few rooms that lie far apart (pivot MDS)."""
    distances = [csgraph.dijkstra(graph, indices=0, unweighted=True)]
    nearest = distances[0]
    for _ in range(min(PIVOTS, graph.shape[0]) - 1):
        distances.append(csgraph.dijkstra(graph, indices=int(nearest.argmax()), unweighted=True))
        nearest = np.minimum(nearest, distances[-1])
    squared = np.square(distances).T
    centred = squared - squared.mean(axis=0) - squared.mean(axis=1, keepdims=True) + squared.mean()
    directions, sizes, _ = np.linalg.svd(centred, full_matrices=False)
    return directions[:, :2] * np.sqrt(sizes[:2])


def _reduce_stress(points: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """Stress majorisation, with near pairs weighted most."""
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / len(points))
    # Rooms with the same neighbours start on the same spot, and need a nudge to part.
    spots = points @ [1, 1j] + 0.01 * np.exp(2.4j * np.arange(len(points)))
    for _ in range(REFINEMENTS):
        apart = spots[:, None] - spots
        pull = (weights * distances / np.maximum(np.abs(apart), 1e-9) * apart).sum(axis=1)
        spots = inverse @ pull.real + 1j * (inverse @ pull.imag)
    return np.column_stack([spots.real, spots.imag])
