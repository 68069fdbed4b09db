#!/usr/bin/env bats
# NumPy's .npy files, in and out.

load ../common/harness

# with_header DICTIONARY DATA [VERSION]: writes in.npy, whose data are not aligned.
with_header() {
    local length
    printf -v length '\\x%02x\\0' $((${#1} + 1))
    ((${3:-1} == 1)) || length+='\0\0'
    put in.npy "\\x93NUMPY\\x0${3:-1}\\0$length$1\\n$2"
}

# array TYPE SHAPE DATA [VERSION]
array() {
    with_header "{'descr': '$1', 'fortran_order': False, 'shape': $2, }" "${@:3}"
}

# vector TYPE NUMBER...
vector() {
    local number byte shift data='' width=${1:2}
    for number in "${@:2}"; do
        for ((byte = 0; byte < width; byte++)); do
            [[ $1 == '>'* ]] && shift=$((width - 1 - byte)) || shift=$byte
            printf -v data '%s\\x%02x' "$data" $((number >> 8 * shift & 255))
        done
    done
    array "$1" "($(($# - 1)),)" "$data"
}

@test "every integer type, in either byte order and base" {
    local type
    for type in {'<','>'}{i,u}{1,2,4,8} '|u1' '|i1'; do
        vector "$type" 3 1 2
        gives 'permkit convert in.npy' '3 1 2\n'
        vector "$type" 2 0 1
        gives 'permkit invert in.npy --base 0' '1 2 0\n'
        exits 1 'permkit invert in.npy' "in.npy: position 2 holds '0'" '--base 0'
    done
}

@test "a negative or huge number does not wrap into a valid one" {
    local type
    for type in {'<','>'}i{1,2,4,8}; do
        vector "$type" 1 -2
        exits 1 'permkit convert in.npy' "holds '-2'"
    done
    for type in {'<','>'}{i,u}8; do
        vector "$type" 1 4294967298
        exits 1 'permkit convert in.npy' "holds '4294967298'"
    done
    vector '<u8' -1 0
    exits 1 'permkit convert --from lehmer in.npy' "holds '18446744073709551615'"
    vector '|i1' {1..200}
    exits 1 'permkit convert in.npy' "holds '-128'"
    vector '|u1' {1..200}
    gives 'permkit convert --to rank in.npy' '0\n'
}

@test "versions 1 to 3, other writers' headers, pipes and gzip" {
    local version
    for version in 1 2 3; do
        array '|u1' '(2,)' '\x02\x01' $version
        gives 'permkit convert in.npy' '2 1\n'
    done
    with_header '{"shape":(2L,),"fortran_order":True,"descr":"<u1"}' '\x02\x01'
    gives 'gzip <in.npy | permkit convert' '2 1\n'
}

@test "the output is a version 1 file of <u4, in the base asked for" {
    local header
    printf -v header '%-117s' "{'descr': '<u4', 'fortran_order': False, 'shape': (2,), }"
    gives 'echo 2 1 | permkit convert -o p.npy && cat p.npy' \
        "\\x93NUMPY\\x01\\0v\\0$header\\n\\x02\\0\\0\\0\\x01\\0\\0\\0"
    gives 'echo 1 0 | permkit convert --base 0 -o p.npy && tail -c 8 p.npy' '\x01\0\0\0\0\0\0\0'
    gives 'echo 2 1 | permkit convert --to lehmer -o p.npy && tail -c 8 p.npy' '\x01\0\0\0\0\0\0\0'
}

@test "empty and large vectors go round" {
    local n
    for n in 0 600000; do
        gives "permkit random $n --seed 1 -o p.npy && permkit convert p.npy --to lehmer -o p.npy &&
               permkit convert --from lehmer p.npy | cmp - <(permkit random $n --seed 1)" ''
    done
}

@test "cycles and ranks are not vectors" {
    exits 2 'echo 2 1 | permkit convert --to rank -o p.npy' '.npy' '--to one-line'
    exits 2 "echo '(1 2)' | permkit invert --from cycles -o p.npy" "'cycles'"
    vector '|u1' 1
    exits 1 'permkit convert --from cycles in.npy' '.npy' '--from cycles'
}

@test "other types and shapes are refused by name" {
    local type shape
    for type in '<c8' '|b1' '<U1' '<M8[ns]' '<f16' '|O'; do
        array "$type" '(0,)' ''
        exits 1 'permkit convert in.npy' "type '$type'" 'astype'
    done
    for type in '<i3' '<i16' '<' '' '<int8' '<M8[x]'; do
        array "$type" '(0,)' ''
        exits 1 'permkit convert in.npy' 'expected a plain one'
    done
    with_header "{'descr': [('a', '<i4')], 'fortran_order': False, 'shape': (1,)}" '\0\0\0\0'
    exits 1 'permkit convert in.npy' "[('a', '<i4')]"
    for shape in '()' '(1, 1)' '(-1,)' '(1)' '(01,)' '(1,,)' '(,)' '[1]' '(1 1)'; do
        array '|u1' "$shape" '\x01'
        exits 1 'permkit convert in.npy' "shape '$shape'"
    done
}

@test "a declared count must be what the file holds" {
    array '<i8' '(4000000000,)' '\x01\0\0\0\0\0\0\0'
    exits 1 'permkit convert in.npy' 'declares 4000000000 numbers' 'followed by 8 bytes'
    array '<i8' '(2305843009213693953,)' '\x01\0\0\0\0\0\0\0'
    exits 1 'permkit convert in.npy' 'too many items'
    array '|u1' '(1,)' '\x01\x02'
    exits 1 'permkit convert in.npy' 'followed by 2 bytes'
}

@test "a damaged header is refused" {
    local header size
    for header in '' '{' '{,}' "{'descr': '|u1', 'shape': (1,)}" "{'other': 1}" \
        "{'descr': '|u1', 'descr': '|u1', 'fortran_order': False, 'shape': (1,)}"; do
        with_header "$header" '\x01\x01\x01'
        exits 1 'permkit convert in.npy' 'expected a dictionary'
    done
    array '|u1' '(1,)' '\x01' 4
    exits 1 'permkit convert in.npy' 'version 4.0'
    vector '|u1' 1
    for size in 6 9 12 40; do
        exits 1 "head -c $size in.npy | permkit convert" 'cut short'
    done
}

@test "a type without a byte order, or by another name, is read as NumPy reads it" {
    local type
    for type in '=i2' '|i2' i2 '<h' H int16; do
        array "$type" '(2,)' '\x02\0\x01\0'
        gives 'permkit convert in.npy' '2 1\n'
    done
}

@test "fortran_order is True or False" {
    local order
    for order in banana 0 "'False'" false; do
        with_header "{'descr': '|u1', 'fortran_order': $order, 'shape': (1,)}" '\x01'
        exits 1 'permkit convert in.npy' 'expected True or False'
    done
}

@test "floats that are whole numbers, and no others" {
    array '<f2' '(2,)' '\0\x40\0\x3c'
    gives 'permkit convert in.npy --strict' '2 1\n'
    array '>f4' '(2,)' '\x40\0\0\0\x3f\x80\0\0'
    gives 'permkit convert in.npy' '2 1\n'
    array '<f8' '(2,)' '\0\0\0\0\0\0\xf0\x3f\0\0\0\0\0\0\0\x80'
    gives 'permkit convert in.npy --from lehmer' '2 1\n'
    array '<f2' '(2,)' '\0\x3c\0\x41'
    exits 1 'permkit convert in.npy' "holds '2.5'"
    array '<f2' '(1,)' '\0\x7e'
    exits 1 'permkit convert in.npy --base 0' "holds 'nan'"
    array '<f4' '(1,)' '\0\0\x80\x4f'
    exits 1 'permkit convert in.npy --base 0' "holds '4294967296'"
}
