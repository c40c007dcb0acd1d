# The model readers, as part of rst_scene.
target_sources(rst_scene PRIVATE
  ../load_mesh.cpp
  ../mesh.cpp
  build_mesh.cpp
  file_finder.cpp
  input.cpp
  mtl.cpp
  normals.cpp
  obj.cpp
  ply.cpp
  ply_header.cpp
  picture_checks.cpp
  stl.cpp
  text.cpp
  textures.cpp
  triangulate.cpp)

if(assimp_FOUND)
  target_sources(rst_scene PRIVATE assimp.cpp)
  target_link_libraries(rst_scene PRIVATE assimp::assimp)
else()
  target_sources(rst_scene PRIVATE assimp_absent.cpp)
endif()
