# Reads a header of 1.0 as `cc -E -dD` prints it, and writes C that compiles after the current header
# only if each of its macros, enum values, struct layouts, typedefs and signatures is unchanged.

function assert(condition, what) {
    printf "_Static_assert(%s, \"%s differs from 1.0\");\n", condition, what
}

function first_match(text, pattern) {
    return match(text, pattern) ? substr(text, RSTART, RLENGTH) : ""
}

function check_macro(name, value) {
    printf "#ifndef %s\n#error \"%s differs from 1.0\"\n#endif\n", name, name
    if (value == "" || name ~ /^WEFT_(VERSION|API|PRINTF)$/) return
    if (name == "WEFT_BLITTER_VERSION") assert(name " >= " value, name)
    else if (value ~ /^"/) assert("!__builtin_strcmp(" name ", " value ")", name)
    else assert("SAME_VALUE(" name ", " value ") && SAME_TYPE(" name ", " value ")", name)
}

# An enum may gain values.
function check_enum(name, body,    count, values, i, value) {
    count = split(body, values, ",")
    gsub(/WEFT_/, "OLD_WEFT_", body)
    print "enum Old" name " {" body "};"
    if (name != "") assert("sizeof(" name ") == sizeof(enum Old" name ")", name)
    for (i = 1; i <= count; i++) {
        value = first_match(values[i], "WEFT_[A-Z0-9_]+")
        if (value != "") assert("(int)" value " == (int)OLD_" value, value)
    }
}

# The list of initialisers finds a field that was added where there was padding.
function check_struct(name, body,    new, old, count, fields, i, field, initialisers) {
    new = "struct " name
    old = "struct Old" name
    print old " {" body "};"
    assert("sizeof(" new ") == sizeof(" old ") && _Alignof(" new ") == _Alignof(" old ")", name)
    gsub(/\) *\([^)]*\)/, "", body)
    count = split(body, fields, /[,;]/)
    for (i = 1; i < count; i++) {
        field = fields[i]
        sub(/ *\[.*/, "", field)
        field = first_match(field, "[a-z_0-9]+$")
        assert("SAME_FIELD(" new ", " old ", " field ")", name "." field)
        initialisers = initialisers (fields[i] ~ /\[/ ? "{0}" : "old->" field) ", "
    }
    print new " copy_" name "(" old " *old) { return (" new "){" initialisers "}; }"
}

# A typedef or a function must be there already, and may be declared again only with the same type.
function check_declaration(text,    head, body, name) {
    head = first_match(text, "^[^{]*")
    body = first_match(text, "[{].*[}]")
    body = substr(body, 2, length(body) - 2)
    name = first_match(head, "Weft[A-Za-z]+")
    if (body != "" && head ~ /enum/) check_enum(name, body)
    else if (body != "") check_struct(name, body)
    if (body != "" && head ~ /typedef/) text = head name
    else if (body != "") return

    if (text ~ /^ *typedef.*\(\*/) name = first_match(first_match(text, "[(][*]Weft[A-Za-z]+"), "Weft.*")
    else if (text ~ /^ *typedef/) name = first_match(text, "Weft[A-Za-z]+$")
    else name = first_match(text, "weft_[a-z0-9_]+")
    assert("sizeof(__typeof__(" name ") *)", name)
    print text ";"
}

BEGIN {
    # Only in this form does clang compare floats in an assertion.
    print "#define SAME_VALUE(a, b) (__builtin_constant_p((a) == (b)) ? (a) == (b) : 0)"
    print "#define SAME_TYPE(a, b) __builtin_types_compatible_p(__typeof__(a), __typeof__(b))"
    print "#define SAME_FIELD(a, b, field) (__builtin_offsetof(a, field) == \\"
    print "    __builtin_offsetof(b, field) && SAME_TYPE(&((a *)0)->field, &((b *)0)->field))"
}

/^# [0-9]+ "/ { ours = $3 ~ /\/1\.0\/weft\//; next }
!ours { next }

$1 == "#define" {
    name = first_match($2, "^[A-Z0-9_]+")
    $1 = $2 = ""
    sub(/^ +/, "")
    check_macro(name, $0)
    next
}

{
    pending = pending " " $0
    depth += gsub(/[{]/, "&") - gsub(/[}]/, "&")
    if (depth == 0 && sub(/; *$/, "", pending)) {
        check_declaration(pending)
        pending = ""
    }
}
