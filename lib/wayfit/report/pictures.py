"""Lighter copies of the figures."""

from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image


class Picture(NamedTuple):
    webp: bytes
    width: int
    height: int


def lighten(path: Path, widest: int, quality: int) -> Picture:
    with Image.open(path) as original:
        image = original.convert("RGB")
    # WebP holds no side longer than 16,383 pixels.
    image.thumbnail((widest, 16_383), Image.Resampling.LANCZOS)
    file = BytesIO()
    image.save(file, "WEBP", quality=quality, method=2)
    return Picture(file.getvalue(), *image.size)
