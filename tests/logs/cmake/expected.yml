could-not-find.log:
  recorded: CMake
  causes:
    - rule: cmake/missing-package
      category: dependency
      message: 'Could NOT find ALSA (missing: ALSA_LIBRARY ALSA_INCLUDE_DIR)'
      location: CMakeLists.txt:3

missing-package.log:
  recorded: CMake
  causes:
    - rule: cmake/missing-package
      category: dependency
      message: By not providing "FindLedger.cmake" in CMAKE_MODULE_PATH this project has
      location: CMakeLists.txt:3

missing-source.log:
  recorded: CMake
  causes:
    - rule: cmake/error
      category: configuration
      message: 'Cannot find source file:'
      location: CMakeLists.txt:3
