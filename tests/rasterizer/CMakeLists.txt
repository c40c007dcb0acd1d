rst_add_test(rasterizer_tests
    SOURCES buffers_test.cpp course_test.cpp errors_test.cpp opacity_test.cpp oracle_test.cpp
        shader_test.cpp
        shading_test.cpp watertight_test.cpp
    LIBRARIES rst_scenes)

rst_add_test(kernel_tests SOURCES kernel_test.cpp LIBRARIES rst_scenes Threads::Threads)
if(hwy_FOUND)
    target_sources(kernel_tests PRIVATE bin_budget_test.cpp highway_targets.cpp)
    target_link_libraries(kernel_tests PRIVATE hwy::hwy)
else()
    target_sources(kernel_tests PRIVATE no_targets.cpp)
endif()
if(OpenCV_VERSION VERSION_GREATER_EQUAL 4.5.2)
    target_sources(kernel_tests PRIVATE ../support/real_threads.cpp)
endif()
