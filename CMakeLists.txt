# Weft's libraries inside another CMake project, through add_subdirectory or FetchContent. The targets
# are those of find_package(Weft). Each exists if what it needs is found, and is built only if it is
# linked. The weft command, the tests and installing are left to the Makefile.
cmake_minimum_required(VERSION 3.13...3.25)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "CMake would overwrite Weft's Makefile here. Give it another folder with -B.")
endif()

file(STRINGS include/weft/base.h version REGEX "^#define WEFT_VERSION \"")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Weft VERSION ${version} LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
  add_compile_options(-O2)
endif()
get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
set(CMAKE_POSITION_INDEPENDENT_CODE ${can_share})
include_directories(. include)

# Sets `sources` to the C files in the folders.
function(weft_find_sources)
  list(TRANSFORM ARGN APPEND /*.c)
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(sources ${found} PARENT_SCOPE)
endfunction()

# Adds Weft::COMPONENT. What follows the library's name is for add_library.
function(weft_add_library component library)
  add_library(${library} ${ARGN})
  add_library(Weft::${component} ALIAS ${library})
  target_include_directories(${library} INTERFACE include)
  set_target_properties(${library} PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

# The core
find_path(Weft_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb DOC "The folder of the stb headers")
if(NOT Weft_STB_INCLUDE_DIR)
  message(FATAL_ERROR "Weft needs the stb headers. Install them, or set Weft_STB_INCLUDE_DIR.")
endif()
set(folders base image sprite raster path text render canvas tile present)
list(TRANSFORM folders PREPEND src/)
weft_find_sources(blitters blitters/* ${folders})
add_library(weft-objects OBJECT ${sources})
target_include_directories(weft-objects SYSTEM PRIVATE ${Weft_STB_INCLUDE_DIR})

set(core_libraries m)
find_package(Threads QUIET)
if(CMAKE_USE_PTHREADS_INIT AND NOT EMSCRIPTEN AND NOT WASI)
  list(APPEND core_libraries Threads::Threads)
else()
  target_compile_definitions(weft-objects PRIVATE WEFT_NO_THREADS)
endif()
target_link_libraries(weft-objects PRIVATE ${core_libraries})
weft_add_library(weft weft $<TARGET_OBJECTS:weft-objects>)
target_link_libraries(weft PRIVATE ${core_libraries})

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(weft_sdl2 QUIET IMPORTED_TARGET sdl2>=2.0.18)
  pkg_check_modules(weft_import QUIET IMPORTED_TARGET yajl expat zlib libzstd libpcre2-8)
  pkg_check_modules(weft_shaping QUIET IMPORTED_TARGET harfbuzz fribidi>=1.0)
  pkg_check_modules(weft_drm QUIET libdrm)
endif()

# A project that has found or built SDL2 already gets that one.
if(TARGET SDL2::SDL2)
  set(sdl2 SDL2::SDL2)
elseif(weft_sdl2_FOUND)
  set(sdl2 PkgConfig::weft_sdl2)
else()
  set(sdl2 "")
endif()

if(sdl2)
  # The screens, which the drop-in has too, take only headers from SDL2 and libdrm.
  set(headers $<TARGET_PROPERTY:${sdl2},INTERFACE_INCLUDE_DIRECTORIES> ${weft_drm_INCLUDE_DIRS})
  weft_find_sources(src/screen src/screen/*)
  add_library(weft-screen-objects OBJECT EXCLUDE_FROM_ALL ${sources})
  target_include_directories(weft-screen-objects SYSTEM PRIVATE ${headers})

  weft_find_sources(src/sdl)
  weft_add_library(sdl2 weft-sdl2 EXCLUDE_FROM_ALL ${sources} $<TARGET_OBJECTS:weft-screen-objects>)
  target_link_libraries(weft-sdl2 PUBLIC weft ${sdl2} PRIVATE ${core_libraries} ${CMAKE_DL_LIBS})
endif()

# The drop-in holds its own copy of the core. A program links SDL2 after it.
if(sdl2 AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  weft_find_sources(src/dropin src/dropin/backend)
  weft_add_library(render weft-render SHARED EXCLUDE_FROM_ALL ${sources}
                   src/recording/record.c src/recording/inventory.c src/recording/writer.c
                   $<TARGET_OBJECTS:weft-objects> $<TARGET_OBJECTS:weft-screen-objects>)
  target_include_directories(weft-render SYSTEM PRIVATE ${headers})
  target_link_libraries(weft-render PRIVATE ${core_libraries} ${CMAKE_DL_LIBS} INTERFACE ${sdl2})
  target_link_options(weft-render PRIVATE LINKER:-Bsymbolic
                      "LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/dropin/exports.map")
endif()

find_path(Weft_GIF_INCLUDE_DIR gif_lib.h)
find_library(Weft_GIF_LIBRARY gif)
if(weft_import_FOUND AND Weft_GIF_INCLUDE_DIR AND Weft_GIF_LIBRARY)
  find_package(Iconv REQUIRED)
  weft_find_sources(src/import)
  weft_add_library(import weft-import EXCLUDE_FROM_ALL ${sources})
  target_include_directories(weft-import SYSTEM PRIVATE ${Weft_GIF_INCLUDE_DIR})
  target_link_libraries(weft-import PUBLIC weft
                        PRIVATE PkgConfig::weft_import ${Weft_GIF_LIBRARY} Iconv::Iconv ${core_libraries})
endif()

if(weft_shaping_FOUND)
  weft_find_sources(src/shaping)
  weft_add_library(shaping weft-shaping EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(weft-shaping PUBLIC weft PRIVATE PkgConfig::weft_shaping)
endif()
