# The diagnosis behind --check.
target_sources(rst_learn PRIVATE
    diagnose.cpp
    filled_fit.cpp
    placement.cpp
    report.cpp
    student_picture.cpp
    wireframe_fit.cpp)
