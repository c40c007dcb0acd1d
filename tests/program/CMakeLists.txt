string(REPLACE "," " " sanitizers "${RST_SANITIZE}")
set(house ${PROJECT_SOURCE_DIR}/examples/house.obj)

rst_add_test(program_tests
    SOURCES batch_test.cpp calibrated_test.cpp errors_test.cpp files_test.cpp learning_test.cpp
        pictures_test.cpp poses_test.cpp
    LIBRARIES rst_scenes opencv_imgcodecs)
add_dependencies(program_tests Rasterizer)
target_compile_definitions(program_tests PRIVATE
    RST_PROGRAM="$<TARGET_FILE:Rasterizer>" RST_HOUSE="${house}"
    RST_IS_SANITIZED=$<BOOL:${sanitizers}>)
if(assimp_FOUND AND pugixml_FOUND AND libzip_FOUND AND nlohmann_json_FOUND AND draco_FOUND AND RST_STB_HEADERS AND yaml-cpp_FOUND)
    target_sources(program_tests PRIVATE camera_files_test.cpp models_test.cpp)
    target_compile_definitions(program_tests PRIVATE RST_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")
endif()

add_test(NAME Example.PoseDatasetReachesItsLastObject COMMAND pose_dataset ${house})
set_tests_properties(Example.PoseDatasetReachesItsLastObject PROPERTIES PASS_REGULAR_EXPRESSION "view 3, object 2: [0-9]+ of [1-9]")
add_test(NAME Example.AssignmentZeroPrintsTheCoursesPoint COMMAND assignment0)
set_tests_properties(Example.AssignmentZeroPrintsTheCoursesPoint
    PROPERTIES PASS_REGULAR_EXPRESSION "^\\(1.70711, 4.12132, 1\\)")
add_test(NAME Example.DepthMapMeasuresTheFrontOfTheHouse COMMAND depth_map ${house})
set_tests_properties(Example.DepthMapMeasuresTheFrontOfTheHouse
    PROPERTIES PASS_REGULAR_EXPRESSION "triangle [012] at depth 4\n")

foreach(tool xvfb-run xdotool openbox wmctrl import)
    find_program(RST_${tool} ${tool})
    if(NOT RST_${tool})
        message(STATUS "Left out: the window's test. It needs ${tool}.")
        return()
    endif()
endforeach()
add_test(NAME Window.AnswersItsKeysAndMouse
    COMMAND xvfb-run -a -s "-screen 0 1024x900x24"
        ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh $<TARGET_FILE:Rasterizer>)
set_tests_properties(Window.AnswersItsKeysAndMouse PROPERTIES TIMEOUT 200 RUN_SERIAL ON)
