# Reads a student's main.cpp: adapts a copy to our headers, and warns of what will go wrong. Each
# change keeps the lines where they were, so that the compiler's messages fit the original.

function(rst_homework_warning)
    string(CONCAT text ${ARGN})
    message(WARNING " ${COURSE_MAIN}: ${text}") # The space keeps it on one line.
endfunction()

# Without comments. Semicolons and brackets would confuse CMake's lists, so they become @, < and >.
function(rst_plain_code source result)
    string(REGEX REPLACE "//[^\n]*" "" code "${source}")
    string(REGEX REPLACE "/\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" code "${code}")
    string(REPLACE ";" "@" code "${code}")
    string(REPLACE "[" "<" code "${code}")
    string(REPLACE "]" ">" code "${code}")
    set(${result} "${code}" PARENT_SCOPE)
endfunction()

# The starter's headers, under any folder, letter case or extension, all become one of ours.
function(rst_adapt_includes variable)
    set(source "${${variable}}")
    string(REGEX MATCHALL "#[ \t]*include[ \t]*[\"<][^\"<>\n;]+[\">]" includes "${source}")
    foreach(line IN LISTS includes)
        string(TOLOWER "${line}" lower)
        if(lower MATCHES "[\"</\\\\]([a-z_]*(rasteri[sz]er|triangle)[a-z0-9_]*|shader|texture|obj_loader|global)\\.h(pp)?[\">]"
            AND NOT lower MATCHES "<rst/")
            string(REPLACE "${line}" "#include \"rasterizer.hpp\"" source "${source}")
        endif()
    endforeach()
    set(${variable} "${source}" PARENT_SCOPE)
endfunction()

# A student's own members for anti-aliasing are left out. Any other that we lack is named.
function(rst_adapt_members variable code header)
    set(source "${${variable}}")
    file(READ "${header}" known)
    if(code MATCHES "rst::[Rr]asterizer[ \t]+([A-Za-z_0-9]+)")
        set(object ${CMAKE_MATCH_1})
        string(REGEX MATCHALL "[^A-Za-z_0-9.]${object}\\.[A-Za-z_0-9]+" uses "${code}")
        list(TRANSFORM uses REPLACE "^[^.]*\\." "")
        list(REMOVE_DUPLICATES uses)
        foreach(member IN LISTS uses)
            string(TOLOWER "${member}" lower)
            if(known MATCHES " ${member}\\(")
                continue()
            elseif(lower MATCHES "^draw.*(aa|alias|sampl)")
                string(REGEX REPLACE "${object}\\.${member}([ \t]*\\()" "${object}.draw\\1" source "${source}")
                rst_homework_warning("${member} is your own, and draw takes its place.")
                continue()
            endif()
            set(before "${source}")
            if(lower MATCHES "aa|alias|sampl")
                string(REGEX REPLACE "([\n;{)][ \t]*)${object}\\.${member}[^A-Za-z_0-9][^;\n]*;" "\\1{}" source "${source}")
            endif()
            if(NOT source STREQUAL before)
                rst_homework_warning("${member} is your own, and is left out: this rasterizer has 2x2 MSAA.")
            else()
                rst_homework_warning("it cannot compile, because ${member} is your own addition to the "
                    "rasterizer, and ours takes its place. Leave those lines out.")
            endif()
        endforeach()
    endif()
    string(REGEX REPLACE "rst::[Rr]asterizer([^A-Za-z_0-9])" "${course_class}\\1" source "${source}")
    set(${variable} "${source}" PARENT_SCOPE)
endfunction()

# Eigen leaves a new matrix as it finds the memory, so its first use must set all of it.
function(rst_warn_of_unset_matrices code)
    set(word "[^A-Za-z_0-9]")
    while(code MATCHES "Matrix4f[ \t]+([A-Za-z_0-9]+)[ \t]*@(.*)")
        set(name ${CMAKE_MATCH_1})
        set(code " ${CMAKE_MATCH_2}")
        string(REGEX MATCH "[^A-Za-z_0-9]${name}${word}[^@]*" use "${code}")
        string(REGEX MATCHALL "${word}${name}[ \t]*\\([^()]*\\)[ \t]*=" entries "${code}")
        list(LENGTH entries entry_count)
        if(use AND entry_count LESS 16 AND NOT use MATCHES "^.${name}[ \t\r\n]*(<<|\\.set|\\.fill|\\.row|\\.col|\\.block)"
            AND (NOT use MATCHES "^.${name}[ \t\r\n]*=" OR use MATCHES "=(.*${word})?${name}(${word}|$)"))
            rst_homework_warning("the matrix '${name}' is read before it is set, so your own build may "
                "draw nothing. Start it as Eigen::Matrix4f::Identity().")
        endif()
    endwhile()
endfunction()
