# Installs the packages that building and testing need, unless that has been done since the lock last changed.
# node_modules is in the source tree, so build folders share it with each other and with `npm ci`.

set(root "${CMAKE_CURRENT_LIST_DIR}/..")
set(lock "${root}/package-lock.json")
set(installed "${root}/node_modules/.installed-lock.json")

execute_process(COMMAND "${CMAKE_COMMAND}" -E compare_files "${lock}" "${installed}" RESULT_VARIABLE differs
                OUTPUT_QUIET ERROR_QUIET)
if(differs AND "${lock}" IS_NEWER_THAN "${root}/node_modules/.package-lock.json")
  if(NOT EXISTS "${root}/node_modules/eslint") # The linters stay only with those who have installed them.
    set(omit --omit=dev)
  endif()
  execute_process(COMMAND "${NPM}" ci ${omit} --ignore-scripts --prefer-offline --loglevel=error
                  WORKING_DIRECTORY "${root}" COMMAND_ERROR_IS_FATAL ANY)
endif()
file(COPY_FILE "${lock}" "${installed}")
