# Install rules and CPack settings. `./run package` builds the .deb files and the client archive.
include(GNUInstallDirs)
find_program(HELP2MAN help2man)

function(install_program name component summary)
  if(NOT TARGET ${name})
    return()
  endif()
  install(TARGETS ${name} COMPONENT ${component})
  # The manual pages are generated from --help-all, so that each option is described once.
  if(HELP2MAN AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(
      OUTPUT ${name}.6
      COMMAND ${HELP2MAN} --section=6 --no-info --source=Stampede --name=${summary} --help-option=--help-all
              --output=${name}.6 $<TARGET_FILE:${name}>
      DEPENDS ${name}
      VERBATIM)
    add_custom_target(${name}-manual ALL DEPENDS ${name}.6)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT ${component})
  endif()
endfunction()

install_program(stampede client "the dinosaur game as a race")
install_program(stampede-tty client "the dinosaur game as a race, in a terminal")
install_program(stampede-cli client "bots, boards and replays for Stampede")
install_program(stampede-server server "host Stampede races and their leaderboard")

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/stampede RENAME copyright COMPONENT client)
if(STAMPEDE_DESKTOP)
  install(FILES packaging/stampede.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
  install(FILES packaging/stampede.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
          COMPONENT client)
endif()
if(STAMPEDE_SERVER)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/stampede-server RENAME copyright COMPONENT server)
  install(FILES packaging/stampede-server.service DESTINATION lib/systemd/system COMPONENT server)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Stampede authors")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME stampede)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The game, for a desktop or a terminal.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS ca-certificates)
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "stampede-server, fonts-unifont")
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME stampede-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The race server and its leaderboard.")
include(CPack)
