target_sources(rst_scene PRIVATE guard.cpp input.cpp platform.cpp pose.cpp spelling.cpp text.cpp transforms.cpp)
if(NOT WIN32 AND NOT Iconv_IS_BUILT_IN)
    target_link_libraries(rst_scene PRIVATE Iconv::Iconv)
endif()
# conda puts GNU's iconv.h in front of the system's, and that one needs its own library.
find_library(RST_GNU_ICONV iconv HINTS ${OpenCV_INSTALL_PATH}/lib)
if(Iconv_IS_BUILT_IN AND RST_GNU_ICONV)
    target_link_libraries(rst_scene PRIVATE ${RST_GNU_ICONV})
endif()
