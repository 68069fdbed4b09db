/* The minimal build knows compressed data, but can only refuse it. */
#include "io/codecs.h"
#include "io/report.h"

const struct encoder bgzf_encoder = {0}, zstandard_encoder = {0};

static bool refuse(const struct input *input, const char *tool) {
    fail_at(input, NULL, "this is %s data, which the minimal build of permkit cannot read", tool);
    return explain("Unpack it first, as with '%s -d FILE', or use the full build.", tool);
}

bool gzip_decode(const struct input *input, const pk_context *context, struct store *out) {
    (void)context, (void)out;
    return refuse(input, "gzip");
}

bool zstandard_decode(const struct input *input, const pk_context *context, struct store *out) {
    (void)context, (void)out;
    return refuse(input, "zstd");
}
