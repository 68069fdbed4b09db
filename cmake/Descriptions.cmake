# The manual and the shell completions, generated from the command tables into descriptions/.

if(WIN32)
  add_custom_target(permkit_descriptions)
  return()
endif()
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "Leaving out the manual and the completions: "
                 "a cross build needs CMAKE_CROSSCOMPILING_EMULATOR to generate them")
  add_custom_target(permkit_descriptions)
  return()
endif()

permkit_sources(describe_sources cli/manual)
add_executable(permkit_describe ${describe_sources})
target_link_libraries(permkit_describe PRIVATE permkit_cli)
permkit_configure(permkit_describe)

set(descriptions ${PROJECT_BINARY_DIR}/descriptions)
file(MAKE_DIRECTORY ${descriptions})
set_target_properties(permkit_describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY manual)

function(permkit_generate format template result)
  add_custom_command(OUTPUT ${descriptions}/${result}
                     COMMAND permkit_describe ${format} ${template} ${descriptions}/${result}
                     DEPENDS permkit_describe ${template} VERBATIM)
endfunction()

configure_file(cli/manual/templates/permkit.1.in manual/permkit.1.in @ONLY)
permkit_generate(manual ${PROJECT_BINARY_DIR}/manual/permkit.1.in permkit.1)
permkit_generate(bash ${PROJECT_SOURCE_DIR}/cli/manual/templates/completion.bash permkit.bash)
permkit_generate(zsh ${PROJECT_SOURCE_DIR}/cli/manual/templates/completion.zsh _permkit)
add_custom_target(permkit_descriptions ALL DEPENDS ${descriptions}/permkit.1
                  ${descriptions}/permkit.bash ${descriptions}/_permkit)
