/* There is one right answer to `inversions`, the jury's. */
#include "../checking.h"

int main(int argc, char **argv) {
    open_files(argc, argv);
    for (uint32_t place = 1; !is_at_end(input); place++) {
        read_trusted_number(input);
        uint32_t right = read_trusted_number(jury);
        uint32_t given = read_entry(place);
        if (given != right)
            reject("entry %" PRIu32 " is %" PRIu32 ", but should be %" PRIu32, place, given, right);
    }
    return conclude();
}
