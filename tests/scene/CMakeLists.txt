# OpenCV 5 moved cv::projectPoints.
set(rst_lens_module $<IF:$<VERSION_LESS:${OpenCV_VERSION},5>,opencv_calib3d,opencv_geometry>)
rst_add_test(scene_tests
    SOURCES camera_test.cpp png_test.cpp scene_test.cpp technical_test.cpp transforms_test.cpp
    LIBRARIES rst_scenes opencv_imgproc opencv_imgcodecs ${rst_lens_module})
