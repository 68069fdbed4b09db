# The page's engine, as engine.js and engine.wasm: the minimal program with the table of commands of
# web/engine/. The linker then has no need of the table in permkit_cli.

permkit_sources(engine_sources web/engine)
add_executable(engine cli/main.c ${engine_sources})
target_link_libraries(engine PRIVATE permkit_cli)
permkit_configure(engine)
# web/src/emscripten.d.ts describes what these make.
target_link_options(engine PRIVATE -sMODULARIZE -sENVIRONMENT=worker -sINVOKE_RUN=0
                    -sEXPORTED_RUNTIME_METHODS=FS,callMain -sEXIT_RUNTIME -sDYNAMIC_EXECUTION=0
                    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB)
