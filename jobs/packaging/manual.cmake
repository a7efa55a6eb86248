# Writes the man page `page` from the help of the program `sprague`, so that the two never differ.

function(ask variable)
  execute_process(COMMAND ${sprague} ${ARGN} OUTPUT_VARIABLE text RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "${sprague} ${ARGN}: ${failed}")
  endif()
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(add_section title text)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  file(APPEND ${page} ".SH ${title}\n.nf\n${text}.fi\n")
endfunction()

ask(version --version)
string(REGEX MATCH "^sprague [0-9.]+" version "${version}")
file(WRITE ${page} ".TH SPRAGUE 1 \"\" \"${version}\"\n"
                   ".SH NAME\nsprague \\- solve combinatorial games exhaustively\n")
ask(overview --help)
add_section(DESCRIPTION "${overview}")

string(REGEX MATCHALL "\n  [a-z]+" commands "${overview}")
foreach(command ${commands})
  string(STRIP ${command} command)
  string(TOUPPER ${command} title)
  ask(help ${command} --help)
  add_section(${title} "${help}")
endforeach()

add_section(FILES "Under the prefix of the installation:
  share/doc/sprague      the manual
  share/sprague/jobs     job files, for 'sprague run'
  share/sprague/examples programs that call the library
  share/sprague/lua      examples of users' games
  share/sprague/slurm    the submit script and its settings
")
