# `cmake --install`, `find_package(rst)` and the Debian package.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/rst)

# Libraries outside the system's folders, as conda's are, must still be found once installed.
set_target_properties(Rasterizer PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS Rasterizer)
install(TARGETS rst_rasterizer rst_scene EXPORT rstTargets
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
foreach(header IN LISTS rst_public_headers)
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rst/${folder})
endforeach()
install(FILES ${rst_header_aliases} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rst/scene)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

install(EXPORT rstTargets NAMESPACE rst:: DESTINATION ${package_dir})
configure_package_config_file(cmake/rstConfig.cmake.in rstConfig.cmake
    INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(rstConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/rstConfig.cmake ${PROJECT_BINARY_DIR}/rstConfigVersion.cmake
    DESTINATION ${package_dir})

# What is handed to others must suit their processors too.
if(RST_VECTOR_TARGET)
    install(CODE "message(STATUS \"Its kernel is for ${RST_VECTOR_TARGET} alone. For other machines, configure with -DRST_VECTOR_TARGET= and build again.\")")
    set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/AllTargets.cmake)
    file(WRITE ${CPACK_PROJECT_CONFIG_FILE}
        "execute_process(COMMAND \"${CMAKE_COMMAND}\" -DRST_VECTOR_TARGET= \"${PROJECT_BINARY_DIR}\")\n"
        "execute_process(COMMAND \"${CMAKE_COMMAND}\" --build \"${PROJECT_BINARY_DIR}\" --target Rasterizer)\n")
endif()

# dpkg-shlibdeps finds what the program needs. The static libraries need the -dev packages.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libeigen3-dev, libopencv-dev")
foreach(package hwy assimp pugixml zip isal yaml-cpp draco meshoptimizer)
    if(${package}_FOUND OR lib${package}_FOUND)
        string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", lib${package}-dev")
    endif()
endforeach()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME games101-rasterizer)
set(CPACK_PACKAGE_CONTACT "The GAMES101 rasterizer contributors")
set(CPACK_PACKAGE_DESCRIPTION
    "Draws pictures, depth maps and masks of meshes with no GPU, and diagnoses homework.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
