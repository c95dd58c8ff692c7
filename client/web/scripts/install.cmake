# Installs the packages that building and testing need, unless that has been done since the lock last changed.
# node_modules is in the source tree, so build folders share it, and one that `npm ci` made in full is kept.

set(root "${CMAKE_CURRENT_LIST_DIR}/..")
if("${root}/package-lock.json" IS_NEWER_THAN "${root}/node_modules/.package-lock.json")
  execute_process(COMMAND "${NPM}" ci --omit=dev --prefer-offline --loglevel=error
                  WORKING_DIRECTORY "${root}" COMMAND_ERROR_IS_FATAL ANY)
endif()
