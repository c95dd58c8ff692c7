set(sources Character.cs Client.cs ClientInput.cs ClientOptions.cs Entity.cs Geometry.cs HostTransport.cs
            Items.cs Native.cs Notices.cs Status.cs Utf8.cs)
list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
footfall_install_data(csharp/Footfall ${sources} Footfall.asmdef)

find_program(FOOTFALL_MCS mcs)
if(NOT FOOTFALL_MCS)
  message(STATUS "Mono's mcs was not found, so the C# binding is installed as source only")
  return()
endif()

# Unity 2021.3 takes C# 9, and mcs stops at 7.2.
set(FOOTFALL_MCS_FLAGS -nologo -langversion:7.2 -optimize+ -unsafe $<$<BOOL:${FOOTFALL_WERROR}>:-warnaserror+>
    CACHE INTERNAL "")
set(assembly "${PROJECT_BINARY_DIR}/csharp/Footfall.dll")
add_custom_command(
  OUTPUT "${assembly}"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${PROJECT_BINARY_DIR}/csharp"
  COMMAND "${FOOTFALL_MCS}" ${FOOTFALL_MCS_FLAGS} -target:library "-out:${assembly}" ${sources}
  DEPENDS ${sources}
  VERBATIM COMMAND_EXPAND_LISTS)
add_custom_target(footfall_csharp ALL DEPENDS "${assembly}")
footfall_install_data(csharp "${assembly}" BUILT_BY footfall_csharp)

# footfall_csharp_program(target file.exe sources...) builds a program beside Footfall.dll.
function(footfall_csharp_program target file)
  set(folder "${PROJECT_BINARY_DIR}/csharp")
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE sources)
  add_custom_command(
    OUTPUT "${folder}/${file}"
    COMMAND "${FOOTFALL_MCS}" ${FOOTFALL_MCS_FLAGS} "-r:${folder}/Footfall.dll" "-out:${folder}/${file}" ${sources}
    DEPENDS ${sources} footfall_csharp "${folder}/Footfall.dll"
    VERBATIM COMMAND_EXPAND_LISTS)
  add_custom_target(${target} ALL DEPENDS "${folder}/${file}")
endfunction()
