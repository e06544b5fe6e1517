# cmake -DINPUT_DIRECTORY=... -DFILES=a,b -DGAME_DIRECTORY=... -DOUTPUT=... -P Embed.cmake
# Writes the definitions of server/web/embedded.hpp, so that the server needs no asset files at run time.
# GAME_DIRECTORY is empty if the browser game was not built.
string(REPLACE "," ";" FILES "${FILES}")
set(arrays "")
set(entries "")

macro(embed_file name path)
  string(MAKE_C_IDENTIFIER ${name} identifier)
  # The hash makes a compiler cache notice a change of the file.
  file(SHA256 ${path} hash)
  string(APPEND arrays "// ${hash}\nconst unsigned char ${identifier}[] = {\n#embed \"${path}\"\n};\n")
  string(APPEND entries "        {\"${name}\", {reinterpret_cast<const char*>(${identifier}), sizeof(${identifier})}},\n")
endmacro()

foreach(file IN LISTS FILES)
  embed_file(${file} ${INPUT_DIRECTORY}/${file})
endforeach()

set(game_version "")
if(GAME_DIRECTORY)
  foreach(file game.css game.js game.wasm)
    embed_file(${file} ${GAME_DIRECTORY}/${file})
    string(SHA256 game_version "${game_version}${hash}")
    file(ARCHIVE_CREATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${file}.gz PATHS ${GAME_DIRECTORY}/${file}
         FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
    embed_file(${file}.gz ${CMAKE_CURRENT_BINARY_DIR}/${file}.gz)
  endforeach()
  string(SUBSTRING ${game_version} 0 16 game_version)
endif()

file(
  WRITE ${OUTPUT}
  "#include \"server/web/embedded.hpp\"
${arrays}
const stampede::server::EmbeddedFiles& stampede::server::get_embedded_files() {
    static const EmbeddedFiles files{
${entries}    };
    return files;
}
std::string_view stampede::server::get_game_version() {
    return \"${game_version}\";
}
")
