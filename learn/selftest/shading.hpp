// The handout's four shaders, each with the slips that students make in it.
#pragma once

#include "homework.hpp"
#include "textures.hpp"

namespace selftest {

enum class Shading { Phong, Texture, Bump, Displacement };

// Choices that are all right.
struct Convention {
    int ambient_terms = 2;
    Vec eye{0, 0, 10};
    enum Tangent { Handout, Perpendicular, GramSchmidt } tangent = Handout;
    bool unit_bitangent = false;
    double height_shift = 0;  // Lookups differ by up to a texel in where they take the height.
};

enum class Slip {
    None,
    LastLightOnly,
    FirstLightOnly,
    LightReversed,
    ViewReversed,
    LightNotUnit,
    HalfFromLong,
    HalfNotUnit,
    NotSquared,
    NoFalloff,
    DistanceToEye,
    NoMax,
    NoPower,
    NoAmbient,
    NoDiffuse,
    NoSpecular,
    Reflection,
    TexelNotScaled,
    VertexColour,
    VFlipped,
    UvExchanged,
    NoSlopeU,
    NoSlopeV,
    NoSlopes,
    SlopesReversed,
    SlopesUnsigned,
    BitangentReversed,
    SlopesExchanged,
    OneChannel,
    FrameTransposed,
    NormalNotUnit,
    BumpLit,
    NotMoved,
    MovedAlongNew,
    LitWithOld
};

// A cause is named only if the shader with that slip gives every one of the student's colours.
std::vector<std::pair<Slip, Text>> known_slips() {
    return {
        {Slip::LastLightOnly,
         {"Only the last light counts: = for += in the loop?",
          "只有最后一个光源起作用，请检查循环里是否把 += 写成了 =。"}},
        {Slip::FirstLightOnly, {"Only the first light counts.", "只有第一个光源起作用。"}},
        {Slip::LightReversed,
         {"l is reversed: it runs from the point to the light.", "l 反了：它应从着色点指向光源。"}},
        {Slip::ViewReversed,
         {"v is reversed: it runs from the point to the eye.", "v 反了：它应从着色点指向相机。"}},
        {Slip::LightNotUnit, {"l is not normalised.", "l 没有归一化。"}},
        {Slip::HalfFromLong,
         {"Normalise l and v before you add them for h.",
          "求半程向量 h 之前，l 和 v 都要先归一化。"}},
        {Slip::HalfNotUnit, {"h is not normalised.", "半程向量 h 没有归一化。"}},
        {Slip::NotSquared,
         {"The intensity is divided by r, not by r squared.", "光强除以了 r，而不是 r 的平方。"}},
        {Slip::NoFalloff,
         {"The intensity is not divided by r squared.", "光强没有除以 r 的平方。"}},
        {Slip::DistanceToEye,
         {"r is measured to the eye, not to the light.", "r 算成了到相机的距离，而不是到光源的。"}},
        {Slip::NoMax,
         {"A light behind the surface darkens it: take max(0, n.l).",
          "背面的光源使表面变暗了：应取 max(0, n·l)。"}},
        {Slip::NoPower, {"n.h is not raised to the power p.", "n·h 没有取 p 次方。"}},
        {Slip::NoAmbient, {"The ambient term is missing.", "缺少环境光项。"}},
        {Slip::NoDiffuse, {"The diffuse term is missing.", "缺少漫反射项。"}},
        {Slip::NoSpecular, {"The specular term is missing.", "缺少高光项。"}},
        {Slip::Reflection,
         {"That is Phong's reflected ray; Blinn-Phong takes n.h.",
          "这是 Phong 模型的反射向量；Blinn-Phong 用的是 n·h。"}},
        {Slip::TexelNotScaled,
         {"The texture's colour is not divided by 255.", "纹理颜色没有除以 255。"}},
        {Slip::VertexColour,
         {"kd is the vertex's colour, not the texture's.", "kd 用的是顶点颜色，而不是纹理颜色。"}},
        {Slip::VFlipped,
         {"v is flipped: getColor takes 1 - v by itself.",
          "v 上下颠倒了：getColor 里已经取了 1 - v。"}},
        {Slip::UvExchanged, {"u and v are exchanged.", "u 和 v 写反了。"}},
        {Slip::NoSlopeU,
         {"dU is 0: is 1 / w divided in integers?", "dU 是 0，请检查 1 / w 是否写成了整数除法。"}},
        {Slip::NoSlopeV,
         {"dV is 0: is 1 / h divided in integers?", "dV 是 0，请检查 1 / h 是否写成了整数除法。"}},
        {Slip::NoSlopes,
         {"The normal is unchanged: are 1 / w and 1 / h divided in integers?",
          "法线没有变化，请检查 1 / w 和 1 / h 是否写成了整数除法。"}},
        {Slip::SlopesReversed,
         {"The slopes' signs are wrong: ln is (-dU, -dV, 1).",
          "dU、dV 的符号反了：ln 应是 (-dU, -dV, 1)。"}},
        {Slip::SlopesUnsigned,
         {"dU and dV have lost their signs: take each colour's norm() first, and then subtract.",
          "dU 和 dV 丢了正负号。应先分别求两个颜色的 norm()，再相减。"}},
        {Slip::BitangentReversed,
         {"dV has the wrong sign: b is n x t, and the step is to v + 1 / h.",
          "dV 的符号反了：b 是 n × t，且应向 v + 1 / h 取差分。"}},
        {Slip::SlopesExchanged, {"dU and dV are exchanged.", "dU 和 dV 写反了。"}},
        {Slip::OneChannel,
         {"The height is one channel; it should be the colour's norm().",
          "高度只取了一个通道，应为颜色的 norm()。"}},
        {Slip::FrameTransposed,
         {"TBN is transposed: t, b and n are its columns.", "TBN 转置了：t、b、n 应是它的三列。"}},
        {Slip::NormalNotUnit, {"The new normal is not normalised.", "新的法线没有归一化。"}},
        {Slip::BumpLit,
         {"It is lit; this shader shows the new normal itself.",
          "加了光照；这个着色器应直接显示新的法线。"}},
        {Slip::NotMoved,
         {"The point is not moved by kn * n * h(u, v).", "着色点没有移动 kn * n * h(u, v)。"}},
        {Slip::MovedAlongNew,
         {"The point moves along the new normal; move it along the old.",
          "着色点沿新法线移动了，应沿原来的法线。"}},
        {Slip::LitWithOld,
         {"It is lit with the old normal; light it with the new.",
          "光照用的是原来的法线，应使用新的。"}},
    };
}

constexpr std::array<Vec, 2> lights{{{20, 20, 20}, {-20, 20, 0}}};

Vec blinn_phong(Vec point, Vec n, Vec kd, const Convention& convention, Slip slip) {
    const auto unless = [&](Slip other, double value) { return slip == other ? 0 : value; };
    Vec sum = grey(unless(Slip::NoAmbient, 0.05 * convention.ambient_terms));
    for (int i = slip == Slip::LastLightOnly; i < 2 - (slip == Slip::FirstLightOnly); ++i) {
        const Vec to_light = (slip == Slip::LightReversed ? -1 : 1) * (lights[i] - point);
        const Vec to_eye = (slip == Slip::ViewReversed ? -1 : 1) * (convention.eye - point);
        const Vec l = slip == Slip::LightNotUnit ? to_light : unit(to_light), v = unit(to_eye);
        const Vec halfway = slip == Slip::HalfFromLong ? to_light + to_eye : l + v;
        const Vec h = slip == Slip::HalfNotUnit ? halfway : unit(halfway);
        const double r = length(slip == Slip::DistanceToEye ? to_eye : to_light);
        const double falloff = slip == Slip::NoFalloff ? 1 : slip == Slip::NotSquared ? r : r * r;
        const double diffuse = slip == Slip::NoMax ? dot(n, l) : std::max(0.0, dot(n, l));
        const double cosine = slip == Slip::Reflection ? dot(2 * dot(n, l) * n - l, v) : dot(n, h);
        const double shine = std::pow(std::max(0.0, cosine), slip == Slip::NoPower ? 1 : 150);
        sum = sum + 500 / falloff *
                        (unless(Slip::NoDiffuse, diffuse) * kd +
                         grey(unless(Slip::NoSpecular, 0.7937 * shine)));
    }
    return 255 * sum;
}

// `gain` multiplies both slopes.
Vec bumped_normal(Vec n, double gain, const Convention& convention, Slip slip) {
    const double s = std::hypot(n.x, n.z);
    Vec t{n.x * n.y / s, s, n.z * n.y / s};
    if (convention.tangent == Convention::Perpendicular) {
        t = {-t.x, t.y, -t.z};
    } else if (convention.tangent == Convention::GramSchmidt) {
        t = unit(t - dot(t, n) * n);
    }
    const Vec b = convention.unit_bitangent ? unit(cross(n, t)) : cross(n, t);
    const double k = slip == Slip::NoSlopes ? 0 : slip == Slip::SlopesReversed ? 0.02 : -0.02;
    Vec local{slip == Slip::NoSlopeU ? 0 : gain * k * slope_u,
              slip == Slip::NoSlopeV ? 0 : gain * k * slope_v, 1};
    if (slip == Slip::SlopesExchanged) {
        std::swap(local.x, local.y);
    } else if (slip == Slip::BitangentReversed) {
        local.y = -local.y;
    }
    const Vec normal = slip == Slip::FrameTransposed
                           ? Vec{dot(t, local), dot(b, local), dot(n, local)}
                           : blend({t, b, n}, local);
    return slip == Slip::NormalNotUnit ? normal : unit(normal);
}

Vec shade(Shading shading, const Fragment& f, const Convention& convention, Slip slip) {
    if (shading == Shading::Phong || slip == Slip::VertexColour) {
        return blinn_phong(f.position, f.normal, f.colour, convention, slip);
    }
    if (shading == Shading::Texture) {
        const Vec uv = slip == Slip::VFlipped      ? Vec{f.uv.x, 1 - f.uv.y, 0}
                       : slip == Slip::UvExchanged ? Vec{f.uv.y, f.uv.x, 0}
                                                   : f.uv;
        const Vec kd = (slip == Slip::TexelNotScaled ? 1 : 1.0 / 255) * block_colour(uv);
        return blinn_phong(f.position, f.normal, kd, convention, slip);
    }
    const double gain = slip == Slip::OneChannel ? 1.0 / 3 : 1;
    const double sign = slope_sign(f.uv);
    const Vec normal = bumped_normal(f.normal, slip == Slip::SlopesUnsigned ? gain : sign * gain,
                                     convention, slip);
    if (shading == Shading::Bump && slip != Slip::BumpLit) {
        return 255 * normal;
    }
    const bool moves = shading == Shading::Displacement && slip != Slip::NotMoved;
    const double distance =
        moves ? 0.1 * gain * (slope_height + sign * convention.height_shift) : 0;
    return blinn_phong(f.position + distance * (slip == Slip::MovedAlongNew ? normal : f.normal),
                       slip == Slip::LitWithOld ? f.normal : normal, f.colour, convention, slip);
}

// The handout's steps at one fragment, for a student to print their own beside.
Text worked_example(Shading shading, const Fragment& f) {
    Vec point = f.position, n = f.normal;
    const Vec kd = shading == Shading::Texture ? 1.0 / 255 * block_colour(f.uv) : f.colour;
    Text steps{"These are the right values, to compare with yours.",
               "下面是各个中间量的正确值，请把你的打印出来逐个对照。"};
    if (shading == Shading::Bump || shading == Shading::Displacement) {
        const double sign = slope_sign(f.uv);
        n = bumped_normal(n, sign, {}, Slip::None);
        steps = steps + fill({"h(u, v) = {0}, dU = {1}, dV = {2}, and the new normal is {3}.",
                              "h(u, v) = {0}，dU = {1}，dV = {2}，新的法线是 {3}。"},
                             {show(slope_height), show(0.02 * sign * slope_u),
                              show(0.02 * sign * slope_v), show(n)});
    }
    if (shading == Shading::Bump) {
        return steps;
    }
    point = point + (shading == Shading::Displacement ? 0.1 * slope_height : 0) * f.normal;
    const Vec v = unit(Convention{}.eye - point);
    steps = steps +
            fill({"The point is {0}, kd = {1} and v = {2}.", "着色点是 {0}，kd = {1}，v = {2}。"},
                 {show(point), show(kd), show(v)});
    for (const Vec light : lights) {
        const Vec l = unit(light - point), h = unit(l + v);
        const double r2 = dot(light - point, light - point);
        steps = steps + fill({"For the light at {0}: l = {1}, h = {2}, r^2 = {3}, ambient = 0.05, "
                              "diffuse = {4}, specular = {5}.",
                              "对 {0} 处的光源：l = {1}，h = {2}，r^2 = {3}，环境光项 = "
                              "0.05，漫反射项 = {4}，高光项 = {5}。"},
                             {show(light), show(l), show(h), show(r2),
                              show(500 / r2 * std::max(0.0, dot(n, l)) * kd),
                              show(500 / r2 * 0.7937 * std::pow(std::max(0.0, dot(n, h)), 150))});
    }
    return steps;
}

std::vector<Convention> conventions_for(Shading shading) {
    const bool has_relief = shading == Shading::Bump || shading == Shading::Displacement;
    const int shifts = shading == Shading::Displacement ? 30 : 0;
    std::vector<Convention> all;
    for (int shift = 0; shift <= 2 * shifts; ++shift) {
        for (int i = 0; i < (has_relief ? 24 : 4); ++i) {
            all.push_back({2 - i % 2, Vec{0, 0, i & 2 ? 0.0 : 10.0},
                           static_cast<Convention::Tangent>(i / 8), (i & 4) != 0,
                           0.5 * (shift <= shifts ? shift : shifts - shift)});
        }
    }
    return all;
}

}  // namespace selftest
