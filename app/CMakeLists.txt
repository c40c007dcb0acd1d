add_library(rst_app STATIC
    batch.cpp camera_file.cpp pose_columns.cpp pose_file.cpp tree.cpp checking.cpp frame_files.cpp
    flag_value.cpp flags.cpp input_files.cpp model_info.cpp native_window.cpp options.cpp output_files.cpp
    output_format.cpp overlays.cpp picture.cpp questions.cpp spelling.cpp subject.cpp tasks.cpp terminal.cpp view.cpp
    window.cpp)
rst_configure_target(rst_app)
rst_join_sources(rst_app)
rst_optimize_less(rst_app 1)
target_compile_definitions(rst_app PRIVATE RST_VERSION="${PROJECT_VERSION}")
target_link_libraries(rst_app PUBLIC rst::scene opencv_highgui PRIVATE rst_learn)

if(NOT yaml-cpp_FOUND)
    target_sources(rst_app PRIVATE yaml_absent.cpp)
else()
    target_sources(rst_app PRIVATE yaml.cpp)
    # Version 0.8 renamed its target.
    target_link_libraries(rst_app PRIVATE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
endif()
