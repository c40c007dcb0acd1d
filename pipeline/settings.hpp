// The choices that a user of the rasterizer makes, shared by the class and the stages under it.
#pragma once

namespace rst {

/// What a texture shows outside 0..1.
enum class Wrap { Repeat, Clamp };

}  // namespace rst
