if(assimp_FOUND)
  set(assimp_tests assimp_test.cpp)
else()
  set(assimp_tests assimp_absent_test.cpp)
endif()

rst_add_test(reader_tests
  SOURCES decimal_test.cpp formats_test.cpp geometry_test.cpp names_test.cpp ${assimp_tests}
  LIBRARIES rst_scene)
target_compile_definitions(reader_tests PRIVATE RST_TEST_MODELS="${CMAKE_CURRENT_SOURCE_DIR}/models")
