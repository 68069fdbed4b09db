#include "system/wide_text.h"

#include <errno.h>
#include <iconv.h>

enum wide_status convert_wide_text(const char *encoding, pk_string *text, char **out, size_t room) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return WIDE_NO_CONVERTER;
    char *next = (char *)text->data; /* iconv() only reads through it */
    const int error = iconv(converter, &next, &text->size, out, &room) == (size_t)-1 ? errno : 0;
    text->data = next;
    iconv_close(converter);
    return error == 0 || error == E2BIG ? WIDE_OK : error == EINVAL ? WIDE_CUT_SHORT : WIDE_DAMAGED;
}
