rst_add_test(scene_tests
    SOURCES camera_test.cpp scene_test.cpp transforms_test.cpp
    LIBRARIES rst_scenes opencv_imgproc ${rst_lens_module})
