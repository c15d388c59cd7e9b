"""Samples at which the walker cannot have been."""

import numpy as np

from wayfit.tracks.track import Track, quantile

LEAST_JUMP = 0.5
LONGEST_SPIKE = 25
"""In samples. A track that stays away for longer is believed."""


def is_code_for_lost(track: Track, logged: np.ndarray) -> np.ndarray:
    """Trackers write (0, 0) or (-1, -1) when they see nothing. It is a place only if the walker went there."""
    coded = (logged[:, 0] == logged[:, 1]) & (logged[:, 0] == np.round(logged[:, 0]))
    if not coded.any():
        return coded
    first = np.flatnonzero(coded & ~(np.roll(coded, 1) & track.follows & (track.stride == 0)))
    stays = np.cumsum(~track.follows | (track.stride > 0))
    after = np.searchsorted(stays, stays[first], side="right")
    strides = np.where(track.follows, track.stride, np.nan)
    nearest = np.fmin(strides[first], np.r_[strides, np.nan][after])
    others = track.keep(~coded) if not coded.all() else track
    moving = others.stride[(others.stride > 0) & (np.r_[0, np.diff(others.place)] == 1)]
    # Where every sample is a room's centre, or a whole number, such a pair is nothing special.
    on_lattice = (logged == np.round(logged)).all(axis=1)[~coded].mean() > 0.5 if not coded.all() else True
    usual = max(quantile(moving, 0.9), _crossing_stride(others)) * (3 if on_lattice else 1.05)
    return np.isin(stays, stays[first[nearest > max(usual, LEAST_JUMP / 2)]]) & bool(len(moving))


def is_spike(track: Track) -> np.ndarray:
    """A few samples that the track jumps to and back from, or that a trial jumps from or to at its very ends."""
    spikes = np.zeros(len(track), bool)
    limit = max(LEAST_JUMP, 6 * track.usual_strides[2], 3 * _crossing_stride(track))
    jumps = track.stride > limit * np.sqrt(track.ticks)
    if not jumps.any():
        return spikes
    starts = np.r_[np.flatnonzero(jumps | ~track.follows), len(track)]
    lengths, by_jump = np.diff(starts), np.r_[jumps[starts[:-1]], False]
    done = 0
    for piece in np.flatnonzero(by_jump).tolist():
        start = starts[piece]
        if piece < done:
            continue
        back = piece + 1
        while by_jump[back] and starts[back] - start <= LONGEST_SPIKE:
            bridge = np.hypot(*(track.points[starts[back]] - track.points[start - 1]))
            if bridge < min(track.stride[start], track.stride[starts[back]]) / 2:
                break
            back += 1
        away = starts[back] - start
        if not by_jump[piece - 1] and lengths[piece - 1] <= min(LONGEST_SPIKE, (lengths[piece] - 1) / 2):
            spikes[starts[piece - 1] : start] = True
        elif away <= LONGEST_SPIKE and (by_jump[back] or away < lengths[piece - 1] / 2):
            spikes[start : starts[back]], done = True, back + 1
    return spikes


def _crossing_stride(track: Track) -> float:
    """The usual stride into a room on the way to another. It is a whole room where walkers move by clicks."""
    first, room = track.first_of_run, track.room[track.first_of_run]
    onward = track.follows[first] & (np.roll(room, 2) != room) & (np.roll(room, 1) != np.roll(room, -1))
    strides = np.sort((track.stride / track.ticks)[first[onward]])
    return float(strides[len(strides) // 4]) if len(strides) else 0.0  # low, as some of these are the jumps
