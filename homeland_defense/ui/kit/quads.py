"""The one draw call behind the interface: rounded boxes and atlas pictures, in the order given.

Edges are smoothed in the shader and pictures are copied pixel for pixel, so no multisampling is needed.
"""

import math
import struct

import arcade
from arcade.gl import BufferDescription
from arcade.types import Color
from PIL import Image
from pyglet.image.atlas import Allocator

_VERTEX = """#version 330
uniform vec2 viewport;
in vec4 place;  // centre, half size
in vec2 heading;
in vec3 edge;  // corner radius, border width, softness
in vec2 source;
in vec4 top, bottom, border;
out vec2 offset;
out vec4 fill;
flat out vec2 extent, origin;
flat out vec3 shape;
flat out vec4 rim;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    offset = (corner * 2.0 - 1.0) * (place.zw + edge.z);
    vec2 pixel = place.xy + offset.x * heading + offset.y * vec2(-heading.y, heading.x);
    gl_Position = vec4((pixel / viewport * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    fill = mix(top, bottom, corner.y);
    extent = place.zw; origin = source; shape = edge; rim = border;
}"""

_FRAGMENT = """#version 330
uniform sampler2D atlas;
in vec2 offset;
in vec4 fill;
flat in vec2 extent, origin;
flat in vec3 shape;
flat in vec4 rim;
out vec4 color;
void main() {
    if (shape.z == 0.0) {
        color = fill * texelFetch(atlas, ivec2(origin + extent + offset), 0);
    } else {
        vec2 beyond = abs(offset) - extent + shape.x;
        float depth = shape.x - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
        color = mix(rim, fill, shape.y > 0.0 ? clamp(depth - shape.y + 0.5, 0.0, 1.0) : 1.0);
        color.a *= smoothstep(-0.65, 0.65, depth / shape.z);
    }
}"""

_QUAD = struct.Struct("11f12B")
_ATTRIBUTES = ["place", "heading", "edge", "source", "top", "bottom", "border"]


def shape_quad(
    place: tuple[float, float, float, float],
    edge: tuple[float, float, float],
    colors: tuple[Color, Color, Color],
    heading: tuple[float, float] = (1, 0),
) -> bytes:
    return _QUAD.pack(*place, *heading, *edge, 0, 0, *colors[0], *colors[1], *colors[2])


def picture_quad(left: int, top: int, region: tuple[int, int, int, int], tint: Color) -> bytes:
    u, v, width, height = region
    place = (left + width / 2, top + height / 2, width / 2, height / 2)
    return _QUAD.pack(*place, 1, 0, 0, 0, 0, u, v, *tint, *tint, *tint)


class QuadRenderer:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._context = context
        self._program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._buffer = context.buffer(reserve=_QUAD.size, usage="stream")
        layout = BufferDescription(self._buffer, "4f 2f 3f 2f 4f1 4f1 4f1", _ATTRIBUTES, instanced=True)
        self._geometry = context.geometry([layout], mode=context.TRIANGLE_STRIP)
        self._atlas = context.texture((1, 1))

    def empty_atlas(self, scale: float) -> None:
        """Start afresh, with room for many screens' pictures at so many pixels a unit."""
        side = min(2048 * math.ceil(scale / 1.5), self._context.info.MAX_TEXTURE_SIZE)
        if side != self._atlas.width:
            self._atlas = self._context.texture((side, side))
        self._space = Allocator(side, side)

    def store(self, picture: Image.Image) -> tuple[int, int, int, int]:
        """Put a picture, or a mask to be tinted, in the atlas. Raises AllocatorException when it is full."""
        if picture.mode == "L":
            white = Image.new("L", picture.size, 255)
            picture = Image.merge("RGBA", (white, white, white, picture))
        region = (*self._space.alloc(*picture.size), *picture.size)
        self._atlas.write(picture.tobytes(), viewport=region)
        return region

    def draw(self, quads: bytes, viewport: tuple[int, int]) -> None:
        if not quads:
            return
        self._buffer.orphan(len(quads))
        self._buffer.write(quads)
        self._program["viewport"] = viewport
        self._atlas.use(0)
        self._context.blend_func = self._context.BLEND_DEFAULT
        with self._context.enabled(self._context.BLEND):
            self._geometry.render(self._program, vertices=4, instances=len(quads) // _QUAD.size)
