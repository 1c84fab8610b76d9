"""A flat-shaded orthographic renderer: one camera, one sun, soft shadows and an outline."""

import math
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from homeland_defense.ui.field.projection import ACROSS, DOWN, RISE, SQUASH

from .mesh import Mesh, unit
from .palette import OUTLINE, Floats, rgb

SUPERSAMPLE = 3
# Rows: to the right of the picture, down it, and towards the viewer.
CAMERA = np.array([[ACROSS, -ACROSS, 0], [DOWN, DOWN, -RISE], [ACROSS * RISE, ACROSS * RISE, SQUASH]])
SUN = unit((-0.42, 0.72, 0.92))
_SUN_SIDE = unit(np.cross(SUN, (0, 0, 1)))
SUN_VIEW = np.array([_SUN_SIDE, np.cross(SUN, _SUN_SIDE), SUN])
LIT, SHADED = np.array([1.10, 1.06, 0.97]), np.array([0.62, 0.67, 0.79])
SHADOW = rgb("#0E2A3C")
SHADOW_MAP = 768
NOTHING = -1e9


class Picture(NamedTuple):
    image: Image.Image
    anchor: tuple[int, int]  # where the model's origin falls, in pixels from the top left


@numba.njit
def _rasterise(triangles: Floats, width: int, height: int) -> tuple[Floats, NDArray[np.int32]]:
    """The nearest depth and its triangle (or -1) at each pixel."""
    depth = np.full((height, width), NOTHING)
    owner = np.full((height, width), -1, np.int32)
    for index, (a, b, c) in enumerate(triangles):
        area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        if abs(area) < 1e-9:
            continue
        for y in range(max(0, int(min(a[1], b[1], c[1]))), min(height, int(max(a[1], b[1], c[1])) + 1)):
            for x in range(max(0, int(min(a[0], b[0], c[0]))), min(width, int(max(a[0], b[0], c[0])) + 1)):
                dx, dy = x + 0.5 - a[0], y + 0.5 - a[1]
                to_b = (dx * (c[1] - a[1]) - dy * (c[0] - a[0])) / area
                to_c = (dy * (b[0] - a[0]) - dx * (b[1] - a[1])) / area
                z = a[2] + to_b * (b[2] - a[2]) + to_c * (c[2] - a[2])
                if min(to_b, to_c, 1 - to_b - to_c) > -1e-6 and z > depth[y, x]:
                    depth[y, x], owner[y, x] = z, index
    return depth, owner


def _sunlit(triangles: Floats, points: Floats) -> Floats:
    """How much of the sun reaches each point, from a shadow map."""
    seen = triangles @ SUN_VIEW.T
    corner = seen.min(axis=(0, 1))
    zoom = (SHADOW_MAP - 2) / np.ptp(seen, axis=(0, 1))[:2].max()
    nearest, _ = _rasterise((seen - corner) * (zoom, zoom, 1), SHADOW_MAP, SHADOW_MAP)
    u, v, height = ((points @ SUN_VIEW.T - corner) * (zoom, zoom, 1)).T
    taps = [
        ndimage.map_coordinates(nearest, [v + dv, u + du], order=0, cval=NOTHING) < height + 0.014
        for du, dv in ((-1.5, -0.5), (0.5, -1.5), (1.5, 0.5), (-0.5, 1.5))
    ]
    return np.mean(taps, axis=0)


def _shade(mesh: Mesh, triangles: Floats, faces: NDArray[np.int32], points: Floats) -> Floats:
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-14
    normals[normals @ CAMERA[2] < 0] *= -1
    normals = normals[faces]
    facing = normals @ SUN
    light = np.clip(facing * 1.15, 0, 1) ** 0.75 * (
        0.22 + 0.78 * _sunlit(triangles, points + normals * 0.018)
    )
    near_ground = 0.84 + 0.16 * np.clip(points[:, 2] / 0.3, 0, 1)
    sky = 1 + 0.09 * normals[:, 2] * (1 - light) + 0.06 * np.minimum(facing, 0)
    tone = (SHADED + np.outer(light, LIT - SHADED)) * (near_ground * sky)[:, None]
    tone[np.array(mesh.glowing)[faces]] = 1
    return np.clip(np.array(mesh.colours)[faces] * tone, 0, 1)


def _outline(depth: Floats, body: NDArray[np.bool_], width: float) -> NDArray[np.bool_]:
    """The pixels beside the body that are not in front of it."""
    distance, (rows, columns) = ndimage.distance_transform_edt(~body, return_indices=True)
    return ~body & (distance <= width) & (depth < depth[rows, columns])


def render(mesh: Mesh, scale: float, *, outline: float = 0.013, shadow: bool = True) -> Picture:
    """Draw the mesh at `scale` pixels a unit, with an outline that many units wide."""
    triangles = np.array(mesh.triangles)
    zoom = np.array([scale * SUPERSAMPLE, scale * SUPERSAMPLE, 1])
    heights = np.maximum(triangles[..., 2:], 0)
    cast = (triangles - heights * SUN / SUN[2]) @ CAMERA.T
    seen = triangles @ CAMERA.T
    extent = np.concatenate([seen, cast]) if shadow else seen[mesh.overlay_from :]
    left, top = (math.floor((low - 0.12) * scale) for low in extent.min(axis=(0, 1))[:2])
    right, bottom = (math.ceil((high + 0.12) * scale) for high in extent.max(axis=(0, 1))[:2])
    size = (right - left) * SUPERSAMPLE, (bottom - top) * SUPERSAMPLE
    shift = np.array([left, top, 0]) * SUPERSAMPLE

    depth, owner = _rasterise(seen * zoom - shift, *size)
    body = owner >= mesh.overlay_from
    rows, columns = np.nonzero(body)
    points = ((np.column_stack([columns + 0.5, rows + 0.5, depth[body]]) + shift) / zoom) @ CAMERA
    pixels = np.zeros((*body.shape, 4), np.float32)
    if shadow:
        low = triangles[heights.min(axis=(1, 2)) < 0.25] * (1.1, 1.1, 0) @ CAMERA.T
        for shape, blur, strength in ((cast, 0.014, 0.3), (low, 0.04, 0.26)):
            covered = (_rasterise(shape * zoom - shift, *size)[1] >= 0).astype(np.float32)
            for _ in range(2):
                covered = ndimage.uniform_filter(covered, int(blur * 2.4 * zoom[0]) | 1)
            pixels[..., 3] += covered * strength * (1 - pixels[..., 3])
        pixels[..., :3] = SHADOW
    if outline:
        pixels[_outline(depth, body, outline * zoom[0])] = (*rgb(OUTLINE), 0.9)
    pixels[body, :3] = _shade(mesh, triangles, owner[body], points)
    pixels[body, 3] = 1

    image = Image.fromarray(np.round(pixels.clip(0, 1) * 255).astype(np.uint8)).reduce(SUPERSAMPLE)
    box = image.getbbox() or (0, 0, 1, 1)
    return Picture(image.crop(box), (-left - box[0], -top - box[1]))
