# Run by cpack before it packs. It makes folders under the builder's umask, which may shut other users out.

execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)
