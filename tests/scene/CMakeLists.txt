# OpenCV 5 moved cv::projectPoints.
if(TARGET opencv_calib3d)
    set(projection_module opencv_calib3d)
else()
    set(projection_module opencv_geometry)
endif()
rst_add_test(scene_tests
    SOURCES camera_test.cpp transforms_test.cpp
    LIBRARIES rst_scenes ${projection_module})
