# One libFuzzer target a reader. docs/building.md says how to run them.
foreach(format obj ply stl gltf)
  add_executable(fuzz_${format} fuzz_reader.cpp)
  target_compile_definitions(fuzz_${format} PRIVATE RST_FUZZ_FORMAT="${format}")
  target_include_directories(fuzz_${format} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(fuzz_${format} PRIVATE -fsanitize=fuzzer,address)
  target_link_options(fuzz_${format} PRIVATE -fsanitize=fuzzer,address)
  target_link_libraries(fuzz_${format} PRIVATE rst_scene)

  file(GLOB seeds ../readers/models/*.${format} ../program/cases/*.${format} seeds/*.${format})
  file(COPY ${seeds} DESTINATION corpus_${format})
endforeach()
