// What each habit does to a pixel, and what to say of it.
#include "learn/check/cow_shading.hpp"

namespace rst::learn {
namespace {

using Eigen::Vector3f;

enum Lookup { Nearest, Bilinear, BilinearFromCorners };
enum Frame { Course, UnitBitangent, SquareTangent, GramSchmidt };
enum Slope { BothSlopes, NoDu, NoDv, NoSlopes };
enum Bump { Shown, LitInstead, LitOnTop, NotNormalised };
enum Displacement { AlongOld, NotMoved, AlongNew };

Vector3f look_up(const cv::Mat& map, float u, float v, const Habits& habits) {
    const auto texel = [&](float column, float row) {
        const auto& bgra = map.at<cv::Vec4b>(
            static_cast<int>(std::clamp(row, 0.0F, static_cast<float>(map.rows - 1))),
            static_cast<int>(std::clamp(column, 0.0F, static_cast<float>(map.cols - 1))));
        return Vector3f(bgra[2], bgra[1], bgra[0]);
    };
    const float shift = habits.lookup == Bilinear ? 0.5F : 0;
    const float x = u * static_cast<float>(map.cols - habits.one_texel_short) - shift;
    const float y = (1 - v) * static_cast<float>(map.rows - habits.one_texel_short) - shift;
    if (habits.lookup == Nearest) {
        return texel(x, y);
    }
    const float s = x - std::floor(x);
    const float t = y - std::floor(y);
    return (1 - t) * ((1 - s) * texel(x, y) + s * texel(x + 1, y)) +
           t * ((1 - s) * texel(x, y + 1) + s * texel(x + 1, y + 1));
}

Vector3f lit(const Vector3f& kd, const Vector3f& point, const Vector3f& normal,
             const Habits& habits) {
    const Vector3f to_viewer = (habits.viewer == 0 ? viewer : Vector3f::Zero()) - point;
    Vector3f sum = Vector3f::Constant(habits.ambient == 0 ? 25.5F : 12.75F);
    for (const Vector3f& light : lights) {
        const Vector3f to_light = light - point;
        const Vector3f halfway = habits.half_vector == 0
                                     ? Vector3f(to_light.normalized() + to_viewer.normalized())
                                     : Vector3f(to_light + to_viewer);
        const float facing = normal.dot(halfway.normalized());
        const float shine = facing > 0.9F && habits.matte == 0 ? std::pow(facing, 150.0F) : 0;
        sum += (kd * std::max(normal.dot(to_light.normalized()), 0.0F) +
                Vector3f::Constant(255 * 0.7937F * shine)) *
               (500 / to_light.squaredNorm());
    }
    return sum;
}

Vector3f with_relief(const SurfacePoint& point, const Habits& habits, const cv::Mat& map) {
    const auto height_at = [&](float du, float dv) {
        const Vector3f rgb = look_up(map, point.uv.x() + du / static_cast<float>(map.cols),
                                     point.uv.y() + dv / static_cast<float>(map.rows), habits);
        return habits.height == 0 ? rgb.norm() : rgb[habits.height - 1];
    };
    const float height = height_at(0, 0);
    const float du =
        habits.slope == NoDu || habits.slope == NoSlopes ? 0 : kh * kn * (height_at(1, 0) - height);
    const float dv =
        habits.slope == NoDv || habits.slope == NoSlopes ? 0 : kh * kn * (height_at(0, 1) - height);

    const Vector3f& n = point.normal;
    const float s = std::max(std::sqrt(n.x() * n.x() + n.z() * n.z()), 1e-6F);
    const float lean = (habits.frame >= SquareTangent ? -n.y() : n.y()) / s;
    // Made square to the normal, the course's tangent is the true one times 1 - 2 y^2.
    const float sign = habits.frame == GramSchmidt && 2 * n.y() * n.y() > 1 ? -1 : 1;
    const Vector3f tangent = sign * Vector3f(n.x() * lean, s, n.z() * lean);
    const Vector3f bitangent =
        habits.frame == UnitBitangent ? n.cross(tangent).normalized() : n.cross(tangent);
    Vector3f tilted = n - du * tangent - dv * bitangent;
    if (habits.bump != NotNormalised) {
        tilted.normalize();
    }
    if (habits.shader == CourseShading::Bump) {
        const bool is_lit = habits.bump == LitInstead || habits.bump == LitOnTop;
        return (is_lit ? lit(cow_color, point.position, tilted, habits) : Vector3f::Zero()) +
               (habits.bump == LitInstead ? 0.0F : 255.0F) * tilted;
    }
    const float distance = habits.displacement == NotMoved ? 0 : kn * height;
    return lit(cow_color,
               point.position + distance * (habits.displacement == AlongNew ? tilted : n),
               habits.lit_with_old_normal != 0 ? n : tilted, habits);
}

constexpr unsigned bit(CourseShading shader) {
    return 1U << static_cast<int>(shader);
}

}  // namespace

void settle_what_was_meant(Habits& habits, bool is_displacement) {
    if (habits.bump == LitInstead || habits.displacement == NotMoved) {
        habits.shader = is_displacement ? CourseShading::Displacement : CourseShading::Bump;
        habits.bump = is_displacement ? Shown : LitInstead;
        habits.displacement = is_displacement ? NotMoved : AlongOld;
    }
    if (habits.shader == CourseShading::Displacement && habits.slope == NoSlopes) {
        habits.slope = BothSlopes;
        habits.displacement = AlongOld;
        habits.lit_with_old_normal = 1;
    }
}

bool is_plain_phong(const Habits& habits) {
    const bool is_flat = habits.slope == NoSlopes || habits.lit_with_old_normal != 0;
    return is_flat && (habits.bump == LitInstead || habits.displacement == NotMoved);
}

Vector3f shade(const SurfacePoint& point, const Habits& habits, const Cow& cow) {
    Vector3f rgb;
    if (habits.shader == CourseShading::Normal) {
        rgb = (point.normal + Vector3f::Ones()) * 127.5F;
    } else if (habits.shader >= CourseShading::Bump) {
        rgb = with_relief(point, habits,
                          habits.heights_from_texture == 0 ? cow.heights : cow.texture);
    } else {
        const bool is_textured = habits.shader == CourseShading::Texture;
        rgb = lit(is_textured ? look_up(habits.halvings > 0 ? cow.shrunken.at(habits.halvings - 1)
                                                            : cow.texture,
                                        point.uv.x(), point.uv.y(), habits)
                              : cow_color,
                  point.position, point.normal, habits);
    }
    return habits.channels == 0 ? rgb : rgb.reverse().eval();
}

const std::vector<Habit>& known_habits() {
    constexpr unsigned bump = bit(CourseShading::Bump);
    constexpr unsigned moved = bit(CourseShading::Displacement);
    constexpr unsigned relief = bump | moved;
    constexpr unsigned mapped = relief | bit(CourseShading::Texture);
    constexpr unsigned any_lit = mapped | bit(CourseShading::Phong);
    static const Text bilinear{"Its lookups are bilinear.", "纹理用了双线性插值。"};
    static const Text shrunken{"Its texture is shrunken, as for the bonus.",
                               "纹理缩小过，这是提高项的做法。"};
    static const Text square{
        "The tangent is square to the normal; the course's has two signs wrong.",
        "切线与法线垂直；课程给的公式有两处符号不对。"};
    static const Text slope_cure{
        "Usually 1 / width or 1 / height is an integer division: write 1.0f / width. Or one "
        "difference steps along the wrong axis.",
        "通常是 1 / width 或 1 / height 成了整数除法，应写成 1.0f / "
        "width；也可能是差分加错了坐标。"};
    static const Remark one_channel{
        "wrong-bump",
        {"the heights come from one channel of the map. Take the length of the whole colour: "
         "getColor(u, v).norm().",
         "高度只取了贴图的一个通道。应取整个颜色向量的长度：getColor(u, v).norm()。"}};
    // clang-format off
    static const std::vector<Habit> habits{
        {&Habits::channels, 1, ~0U, {"channels-swapped", {}}},
        {&Habits::ambient, 1, any_lit, {"", {
            "Ambient light is counted once, as in textbooks; the course's picture counts it for each light.",
            "环境光只算了一次，与教科书一致；课程的参考图对每个光源各算一次。"}}},
        {&Habits::viewer, 1, any_lit, {"", {
            "The viewer is at the origin, as befits eye space; the course's picture keeps (0, 0, 10).",
            "视点取在原点，这在相机空间里是对的；课程的参考图仍用 (0, 0, 10)。"}}},
        {&Habits::lookup, Bilinear, mapped, {"", bilinear}},
        {&Habits::lookup, BilinearFromCorners, mapped, {"", bilinear}},
        {&Habits::one_texel_short, 1, mapped, {"", {
            "Texture coordinates are scaled by the size less one.", "查纹理时 u、v 乘的是宽、高减 1。"}}},
        {&Habits::frame, UnitBitangent, relief, {"", {
            "The bitangent is normalised, which makes the relief a little stronger.",
            "副切线做了归一化，凹凸因此略强一些。"}}},
        {&Habits::frame, SquareTangent, relief, {"", square}},
        {&Habits::frame, GramSchmidt, relief, {"", square}},
        {&Habits::halvings, 1, bit(CourseShading::Texture), {"", shrunken}},
        {&Habits::halvings, 2, bit(CourseShading::Texture), {"", shrunken}},
        {&Habits::halvings, 3, bit(CourseShading::Texture), {"", shrunken}},
        {&Habits::half_vector, 1, any_lit, {"half-vector", {
            "the highlights are out of place, because the half vector is the sum of light and view "
            "vectors that are not normalised. Normalise each, add them, and normalise the sum.",
            "高光的位置不对：半程向量由没有归一化的光线向量和视线向量相加而来。先分别归一化，相加后再归一化。"}}},
        {&Habits::slope, NoDu, relief, {"lost-slope", Text{
            "dU is always 0, so the relief runs one way only.", "dU 恒为 0，凹凸只有一个方向。"} + slope_cure}},
        {&Habits::slope, NoDv, relief, {"lost-slope", Text{
            "dV is always 0, so the relief runs one way only.", "dV 恒为 0，凹凸只有一个方向。"} + slope_cure}},
        {&Habits::slope, NoSlopes, relief, {"lost-slope", Text{
            "dU and dV are always 0, so there is no relief.", "dU 和 dV 恒为 0，没有凹凸。"} + slope_cure}},
        {&Habits::height, 1, relief, one_channel},
        {&Habits::height, 2, relief, one_channel},
        {&Habits::height, 3, relief, one_channel},
        {&Habits::heights_from_texture, 1, relief, {"wrong-bump", {
            "the relief follows the cow's spots, because the heights come from spot_texture.png. Load hmap.jpg.",
            "凹凸跟着小牛的斑纹走，因为高度取自 spot_texture.png。应加载 hmap.jpg。"}}},
        {&Habits::bump, LitInstead, bump, {"wrong-bump", {
            "the cow is lit, but the bump shader should show the new normal itself: return it times 255. "
            "If this is meant as displacement, the point was not moved.",
            "结果里多算了光照，而 bump 应直接显示新的法线：返回法线乘 255。如果这是 displacement，那就是点没有移动。"}}},
        {&Habits::bump, LitOnTop, bump, {"wrong-bump", {
            "light is added to the new normal, which the bump shader should show unlit: return it times 255.",
            "新的法线上叠加了光照，而 bump 应直接显示它：返回法线乘 255。"}}},
        {&Habits::bump, NotNormalised, relief, {"wrong-bump", {
            "the new normal is not normalised, which washes the colours out. Normalise TBN * ln.",
            "新的法线没有归一化，颜色因此发白。请对 TBN * ln 归一化。"}}},
        {&Habits::displacement, NotMoved, moved, {"wrong-displacement", {
            "the relief is evenly lit, because the point is not moved. Add kn * h(u, v) * n to it before "
            "lighting it. If this is meant as bump, return the new normal, unlit.",
            "整体的明暗过于均匀，因为点没有移动。计算光照前先给它加上 kn * h(u, v) * n。如果这是 bump，应直接返回新的法线。"}}},
        {&Habits::displacement, AlongNew, moved, {"wrong-displacement", {
            "the glitter is too harsh, because the point is moved along the new normal. Move it first, "
            "along the old one.",
            "亮斑过于刺眼，因为点是沿新的法线移动的。应先沿原来的法线移动，再更新法线。"}}},
        {&Habits::lit_with_old_normal, 1, moved, {"wrong-displacement", {
            "the bright parts are out of place, because the point is lit with the old normal. Light it "
            "with normalize(TBN * ln). If you do, dU and dV are both 0: check your bump picture.",
            "明暗的位置不对，因为光照用的是原来的法线。应改用 normalize(TBN * ln)。如果已经这样做了，那就是 dU 和 dV 都为 0：请检查 bump 的图。"}}},
    };
    // clang-format on
    return habits;
}

}  // namespace rst::learn
