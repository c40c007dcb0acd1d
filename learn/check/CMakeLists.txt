# The diagnosis behind --check.
target_sources(rst_learn PRIVATE
    diagnose.cpp
    filled_fit.cpp
    picture_file.cpp
    report.cpp
    view.cpp
    wireframe_fit.cpp)
