target_sources(rst_scene PRIVATE
    build_mesh.cpp deformer.cpp flat_faces.cpp make_mesh.cpp materials.cpp mesh.cpp normals.cpp pbr.cpp
    triangulate.cpp twins.cpp vertices.cpp)
