// Has the help text, and passes each of the other tasks on.
#include "app/output/tasks.hpp"

#include <iostream>

#include "app/loading.hpp"
#include "app/output/batch.hpp"
#include "app/output/checking.hpp"
#include "app/output/model_info.hpp"
#include "app/window/window.hpp"

namespace rst::app {
namespace {

constexpr const char* usage = R"(Usage: Rasterizer [options] [MODEL] [PICTURE]
       Rasterizer [options] MODEL... --into DIR

Draws the course's two triangles, or a MODEL, in a window, or saves a PICTURE with no display.
The extension says which file is which.

Examples:
  Rasterizer                              the window; A and D turn the triangles
  Rasterizer -r 20 output.png             save them, turned by 20 degrees
  Rasterizer output.png normal            assignment 3's cow, with that shader
  Rasterizer --check mine.png             find out why your picture differs
  Rasterizer --explain 400,200            follow one pixel through the pipeline
  Rasterizer bunny.obj picture.png        a lit picture of a model
  Rasterizer models --into pictures       one of each model in a folder
  Rasterizer part.stl --size 640x480 --intrinsics 600,600,319.5,239.5 \
      --pose 0,0,0,0,0,2 --depth depth.tiff

Scene:
  -r, --rotate DEGREES    turn the scene
  --axis X,Y,Z            about this axis (z; for a model, the up direction)
  --scene NAME            two-triangles (default), assignment 1's triangle, assignment 3's cow,
                          or a chequered floor
  --assets DIR            a further folder that a MODEL's files may lie in; or the cow's models/spot

Picture:
  --size WxH              700x700 by default; up to 16384 a side
  --aa MODE               off, 2x2 (default), 4x4, rotated, or coverage for the black edge
  --wireframe             all edges, and no faces
  --edges                 the visible edges, over the faces
  --outlines              only silhouettes, steps and creases, over the faces
  --color COLOUR          in place of the model's own
  --shading MODE          lit (a model's default), flat, unlit, or the course's normal, phong (the
                          cow's default), texture, bump and displacement
  --light X,Y,Z           one light, shining this way in the camera's frame (x right, y down, z ahead)
  --light-at X,Y,Z        or from this point
  --ambient A             the share of it that reaches every side; 0.2 by default
  --strength S            what it adds where it falls square-on; 1 - A by default
  --point-size PIXELS     of a point cloud; 3 by default
  --point-shape SHAPE     disc (default) or square
  --interpolation MODE    perspective (default), or affine for the classic fault
  --filter MODE           of textures: nearest, bilinear or trilinear
  --cull SIDE             back, front or none, in place of what the model says
  --background COLOUR     a name, R,G,B, '#RRGGBB', transparent, or a photograph's file
  --opacity A             of the model over that photograph, from 0 to 1
  --frames N              one full turn, as PICTURE_0000 and onwards
  --into DIR              save DIR/NAME.png for each MODEL, or each in a folder
  --overwrite             let --into replace pictures that exist already

Camera, in the model file's coordinates:
  --view SIDE             the whole model from the front, back, left, right, top, bottom or X,Y,Z
  --eye X,Y,Z  --target X,Y,Z  --up X,Y,Z
  --fov DEGREES           vertical; 45 by default
  --ortho                 orthographic; with --scale S, at S pixels to a unit
  --near D  --far D       leave out what is nearer or further than this
  --intrinsics FX,FY,CX,CY   OpenCV's camera matrix
  --pose RX,RY,RZ,TX,TY,TZ   the rvec and tvec of solvePnP
  --distortion K1,K2,P1,P2[,...]   OpenCV's coefficients
  --camera FILE           a calibration from OpenCV, ROS, Kalibr, ORB-SLAM, RealSense or Open3D
  --camera-name NAME      which camera, if the file has several
  --poses FILE            a frame for each line: rvec and tvec, or a matrix by rows.
                          Each takes the model into the camera's frame (x right, y down, z ahead)
  --invert-poses          they go the other way, camera to world, as KITTI's do

Maps, taken at each pixel's centre:
  --depth FILE            distance along the view axis: tiff, pfm, exr, npy or 16-bit png
  --depth-scale S         what a png's values are multiplied by; 1000 by default
  --ids FILE              each triangle's index, or -1: tiff or npy
  --mask FILE             the silhouette
  --normals FILE          x, y and z in the camera's frame: npy, pfm, exr or tiff

Learning:
  --check PICTURE...      name the mistakes, also of a folder; honours -r, --axis, --scene and
                          --wireframe
  --csv FILE              with --check: a row for each picture
  --report FILE           with --check: yours, the right one and the difference
  --right FILE            with --check: the right picture alone
  --lang en|zh            the language of --check and --explain; the system's by default
  --explain X,Y           the matrices, and one pixel's samples, depths and shading;
                          0,0 is the top left

Other:
  --info                  describe the MODEL, and draw nothing
  --kernel NAME           scalar, the plain loop (the course's scenes), or vector (models)
  --threads N             all cores by default
  -h, --help  --version

Exit status: 0 on success, 1 if --check found mistakes, 2 on an error.
)";

void print_version() {
    std::cout << "Rasterizer " RST_VERSION "\nvector target: " << vector_target()
              << "\nmodel formats:";
    for (const std::string& format : model_formats()) {
        std::cout << " " << format;
    }
    std::cout << "\n";
}

}  // namespace

int run_task(const Options& options) {
    int status = 0;
    if (options.task == Task::Help) {
        std::cout << usage << "\n" << keys_text();
    } else if (options.task == Task::Version) {
        print_version();
    } else if (options.task == Task::Info) {
        print_model_info(load_mesh(options.model, Loading().callbacks, options.assets), std::cout);
    } else if (options.task == Task::Batch) {
        status = save_batch(options);
    } else {
        status = check_pictures(options);
    }
    flush_output();
    return status;
}

}  // namespace rst::app
