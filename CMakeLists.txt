# The library alone, as broadphase::broadphase, for FetchContent and add_subdirectory.
# The program, the tests and installing are Meson's.
cmake_minimum_required(VERSION 3.14...3.25)

file(STRINGS meson.build version REGEX "^ *version: '[0-9.]+'" LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(broadphase VERSION ${version} LANGUAGES C)

set(library "${PROJECT_SOURCE_DIR}/src/broadphase")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${library}/*.c")
add_library(broadphase ${sources})
add_library(broadphase::broadphase ALIAS broadphase)

target_include_directories(broadphase
  PUBLIC "${library}/include"
  PRIVATE "${library}/core" "${library}/kernels" "${library}/methods" "${library}/queries")
target_compile_definitions(broadphase PRIVATE BP_VERSION="${PROJECT_VERSION}")
# A unity build would clash on the files' own names.
set_target_properties(broadphase PROPERTIES
  C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF
  DEFINE_SYMBOL BP_EXPORT VERSION ${PROJECT_VERSION} SOVERSION 1)

# These come after the parent's flags, and so undo its fast math. The kernels' short loops must be
# unrolled, even in a game that is otherwise built for debugging.
if(MSVC)
  target_compile_options(broadphase PRIVATE /fp:precise)
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  target_compile_options(broadphase PRIVATE
    -O3 -fno-fast-math -fno-finite-math-only -ffp-contract=off)
endif()

# GCC does not align the Win64 stack for AVX, yet spills to it with aligned moves.
if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_compile_options(broadphase PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
