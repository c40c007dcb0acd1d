# Tests of the diagnosis behind --check.
rst_add_test(check_tests SOURCES cow_test.cpp diagnose_test.cpp picture_test.cpp LIBRARIES rst_learn)
