# Doxygen's input filter: it marks the headers' plain comments as documentation, and keeps every line
# in its place. The first comment describes the file. One that starts a line describes the
# declarations after it, up to the next blank line. One that follows code describes that code.

# Comments are plain text, in which Doxygen must see no command or HTML. Parentheses after a
# function's name make it a link; a pattern such as weft_fill_* gets none.
function escape(text) {
    gsub(/[\\@&<>%]/, "\\\\&", text)
    gsub(/weft_[a-z0-9_]*(\(\))?/, "&()", text)
    gsub(/\(\)\(\)/, "()", text)
    gsub(/_\(\)/, "_", text)
    return text
}

function starts_declaration(line) {
    return line ~ /^(WEFT_API|static|typedef|struct|enum|#define) /
}

/^$/ { shared = "" }

!open && (start = index($0, "/*")) {
    code = substr($0, 1, start - 1)
    $0 = substr($0, start + 2)
    open = 1
    leading = code == "" && NR > 1
    if (leading) shared = ""
    printf "%s", code (NR == 1 ? "/** @file " FILENAME : code ~ /[^ ]/ ? "/**<" : "/**")
}

open {
    print escape($0)
    open = !index($0, "*/")
    sub(/\*\/$/, "")
    sub(/^ \*/, "")
    if (leading) shared = shared escape($0)
    described = leading
    next
}

starts_declaration($0) {
    if (shared != "" && !described) printf "/**%s*/ ", shared
    described = 0
}

{ print }
