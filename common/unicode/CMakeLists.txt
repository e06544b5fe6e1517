# Defines common/util/unicode.hpp with ICU. It is linked as an object file, since the libraries that call it come
# both before and after it on the linker's command line.
add_library(stampede_unicode_objects OBJECT icu_unicode.cpp)
target_link_libraries(stampede_unicode_objects PRIVATE ICU::uc ICU::i18n)
stampede_target(stampede_unicode_objects)

add_library(stampede_unicode INTERFACE)
target_link_libraries(stampede_unicode INTERFACE $<TARGET_OBJECTS:stampede_unicode_objects> ICU::i18n ICU::uc)
add_dependencies(stampede_unicode stampede_unicode_objects)
