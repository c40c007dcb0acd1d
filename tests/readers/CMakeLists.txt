rst_add_test(reader_tests
    SOURCES decimal_test.cpp formats_test.cpp geometry_test.cpp habits_test.cpp large_test.cpp names_test.cpp
        guard_test.cpp
    LIBRARIES rst_scene)
target_compile_definitions(reader_tests PRIVATE RST_TEST_MODELS="${CMAKE_CURRENT_SOURCE_DIR}/models"
    RST_HAS_MESHOPT=$<AND:$<BOOL:${nlohmann_json_FOUND}>,$<BOOL:${meshoptimizer_FOUND}>>)

if(pugixml_FOUND AND libzip_FOUND)
    target_sources(reader_tests PRIVATE 3mf_test.cpp)
    target_include_directories(reader_tests SYSTEM PRIVATE ${RST_LIBZIP_HEADERS})
endif()
if(assimp_FOUND AND pugixml_FOUND)
    target_sources(reader_tests PRIVATE assimp_test.cpp fbx_test.cpp)
elseif(NOT assimp_FOUND)
    target_sources(reader_tests PRIVATE assimp_absent_test.cpp)
endif()
if(nlohmann_json_FOUND)
    target_sources(reader_tests PRIVATE gltf_test.cpp)
else()
    target_sources(reader_tests PRIVATE gltf_absent_test.cpp)
endif()
if(meshoptimizer_FOUND)
    target_link_libraries(reader_tests PRIVATE meshoptimizer::meshoptimizer)
endif()
