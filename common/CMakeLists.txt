# Each directory may include only those before it: see scripts/check_layout.py.
add_subdirectory(sim)
add_subdirectory(util)
add_subdirectory(art)
add_subdirectory(protocol)
add_subdirectory(crypto)
add_subdirectory(unicode)
add_subdirectory(io)
