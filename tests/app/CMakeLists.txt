rst_add_test(flag_tests SOURCES close_watch_test.cpp flags_test.cpp memory_budget_test.cpp LIBRARIES rst_app)
