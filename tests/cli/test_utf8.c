/* Characters of UTF-8, against libunistring. */
#include "common/harness.h"

#include "io/phrase.h"
#include "io/utf8.h"
#include "support/bits.h"

#include <unictype.h>
#include <unistr.h>

static void assert_decoded_alike(const uint8_t *bytes, size_t size) {
    const pk_string text = {(const char *)bytes, size};
    uint32_t expected = 0, found = 0;
    const int length = u8_mbtoucr(&expected, bytes, size);
    assert_int_equal(decode_utf8(text, &found), length > 0 ? length : 0);
    assert_true(length <= 0 || found == expected);
    assert_int_equal(is_utf8(text), u8_check(bytes, size) == NULL);
}

static void every_start_is_decoded_alike(void **state) {
    (void)state;
    static const uint8_t edges[] = {0x7f, 0x80, 0xbf, 0xc0};
    for (uint32_t start = 0; start <= UINT16_MAX; start++) {
        for (size_t i = 0; i < COUNT_OF(edges) * COUNT_OF(edges); i++) {
            const uint8_t bytes[] = {(uint8_t)(start >> 8), (uint8_t)start,
                                     edges[i / COUNT_OF(edges)], edges[i % COUNT_OF(edges)]};
            for (size_t size = 1; size <= sizeof bytes; size++)
                assert_decoded_alike(bytes, size);
        }
    }
}

/* An older library does not know the last seven marks for Egyptian hieroglyphs. */
static void the_invisible_are_those_of_unicode(void **state) {
    (void)state;
    const uint32_t mask = UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf | UC_CATEGORY_MASK_Z;
    for (uint32_t code = 0; code <= 0x10ffff; code++)
        assert_int_equal(is_invisible(code),
                         (code != ' ' && uc_is_general_category_withtable(code, mask)) ||
                             (code >= 0x13439 && code <= 0x1343f));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_start_is_decoded_alike),
        cmocka_unit_test(the_invisible_are_those_of_unicode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
