# The readers and writers of files, as a part of rst_scene. An optional library swaps a source file.
target_sources(rst_scene PRIVATE
    file_finder.cpp load_mesh.cpp off.cpp stl.cpp obj/mtl.cpp obj/obj.cpp obj/obj_lines.cpp ply/ply.cpp
    ply/ply_header.cpp pictures/picture_checks.cpp pictures/textures.cpp
    cameras/camera_choice.cpp cameras/camera_file.cpp cameras/pose_columns.cpp cameras/pose_file.cpp cameras/tree.cpp
    output/encode.cpp output/input_files.cpp output/save.cpp)

set(formats obj ply stl off)

if(NOT yaml-cpp_FOUND)
    target_sources(rst_scene PRIVATE cameras/yaml_absent.cpp)
else()
    target_sources(rst_scene PRIVATE cameras/yaml.cpp)
    # Version 0.8 renamed its target.
    target_link_libraries(rst_scene PRIVATE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
endif()

if(libisal_FOUND)
    target_sources(rst_scene PRIVATE output/png.cpp)
    target_include_directories(rst_scene SYSTEM PRIVATE ${RST_ISAL_HEADERS})
    target_link_libraries(rst_scene PRIVATE ${RST_ISAL})
else()
    target_sources(rst_scene PRIVATE output/png_absent.cpp)
endif()

if(pugixml_FOUND)
    target_link_libraries(rst_scene PRIVATE pugixml::pugixml)
endif()

if(NOT nlohmann_json_FOUND)
    target_sources(rst_scene PRIVATE gltf/absent.cpp)
else()
    list(APPEND formats gltf glb)
    target_sources(rst_scene PRIVATE gltf/accessor.cpp gltf/extensions.cpp gltf/file.cpp gltf/gltf.cpp gltf/json.cpp
        gltf/materials.cpp gltf/nodes.cpp gltf/primitive.cpp)
    target_link_libraries(rst_scene PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

    if(draco_FOUND)
        target_sources(rst_scene PRIVATE gltf/draco.cpp)
        target_link_libraries(rst_scene PRIVATE draco::draco)
    else()
        target_sources(rst_scene PRIVATE gltf/draco_absent.cpp)
    endif()

    if(meshoptimizer_FOUND)
        target_sources(rst_scene PRIVATE gltf/meshopt.cpp)
        target_link_libraries(rst_scene PRIVATE meshoptimizer::meshoptimizer)
    else()
        target_sources(rst_scene PRIVATE gltf/meshopt_absent.cpp)
    endif()
endif()

if(assimp_FOUND)
    list(APPEND formats fbx)
    target_sources(rst_scene PRIVATE assimp/assimp.cpp assimp/fbx.cpp assimp/materials.cpp assimp/scene.cpp)
    target_link_libraries(rst_scene PRIVATE assimp::assimp)
    if(pugixml_FOUND)
        target_sources(rst_scene PRIVATE assimp/collada.cpp)
        list(APPEND formats dae)
    else()
        target_sources(rst_scene PRIVATE assimp/collada_absent.cpp)
    endif()
    list(APPEND formats 3ds)
else()
    target_sources(rst_scene PRIVATE assimp/absent.cpp)
endif()

if(pugixml_FOUND AND libzip_FOUND)
    target_sources(rst_scene PRIVATE 3mf/3mf.cpp 3mf/package.cpp 3mf/properties.cpp 3mf/slicers.cpp)
    list(APPEND formats 3mf)
    target_include_directories(rst_scene SYSTEM PRIVATE ${RST_LIBZIP_HEADERS})
    target_link_libraries(rst_scene PRIVATE ${RST_LIBZIP})
else()
    target_sources(rst_scene PRIVATE 3mf/absent.cpp)
endif()

if(RST_STB_HEADERS)
    target_sources(rst_scene PRIVATE pictures/tga.cpp)
    target_include_directories(rst_scene SYSTEM PRIVATE ${RST_STB_HEADERS})
else()
    target_sources(rst_scene PRIVATE pictures/tga_absent.cpp)
endif()

list(JOIN formats "\",\"" formats)
target_compile_definitions(rst_scene PRIVATE RST_MODEL_FORMATS="${formats}")
