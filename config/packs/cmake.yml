# CMake, and the package managers that it is used with.
rules:
  - id: error
    match: '^\s*CMake (?:Deprecation )?Error (?:\(dev\) )?at (?P<file>.+):(?P<line>\d+)(?: \(\w+\))?:$'
    followed_by: '^\s*(?P<message>\S.*)'
    within: 3
    category: configuration
    title: CMake cannot configure the project
    examples:
      match: ["CMake Error at CMakeLists.txt:3 (add_executable):\n  Cannot find source file:"]

  - id: bare-error
    match: '^\s*CMake Error(?:: (?P<message>.+)| in \S+:$)'
    category: configuration
    title: CMake cannot configure the project
    examples:
      match: ['CMake Error: The source directory "/app" does not appear to contain CMakeLists.txt.']

  - id: missing-package
    match: '^\s+(?:Could NOT find (?P<dependency>\w+)|By not providing "Find(?P<dependency>\w+)\.cmake"|Could not find a (?:package configuration file provided by|configuration file for package) "(?P<dependency>\w+)")'
    preceded_by: '^\s*CMake Error at (?P<file>.+):(?P<line>\d+) \((?:find_package|find_dependency|message)\):$'
    within: 1
    category: dependency
    title: CMake cannot find `{dependency}`
    advice: Install its development package, or add its prefix to `CMAKE_PREFIX_PATH`.
    examples:
      match: ["CMake Error at FindALSA.cmake:62 (message):\n  Could NOT find ALSA (missing: ALSA_LIBRARY)"]

  - id: frame
    role: frame
    match: '^\s+(?P<file>\S*(?:CMakeLists\.txt|\.cmake)):(?P<line>\d+) \(\w+\)$'
    examples:
      match: ["  CMakeLists.txt:3 (find_package)"]

  - id: probe
    role: noise
    match: '^\s*-- (?:Performing Test|Looking for|Could NOT find|Check(?:ing)? for|Detecting) '
    examples:
      match: ["-- Performing Test HAVE_AVX - Failed", "-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)"]

  - id: failed
    role: wrapper
    match: '^\s*(?:-- Configuring incomplete|CMake Generate step failed|See also ".*CMake\w+\.log")'
    examples:
      match: ["-- Configuring incomplete, errors occurred!"]

  - id: package-failed
    match: '^(?:error: building \S+ failed with: \w+|ERROR: (?:Missing prebuilt package for |Package ''.*'' not resolved))'
    category: dependency
    title: vcpkg or Conan cannot provide a package
    examples:
      match: ["error: building zlib:x64-linux failed with: BUILD_FAILED", "ERROR: Missing prebuilt package for 'zlib/1.3'"]
