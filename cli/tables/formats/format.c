#include "tables/formats/format.h"

#define ADDRESS(name) &format_##name,
#define NAME(name) #name,

const struct format *const formats[] = {EACH_FORMAT(ADDRESS) NULL};
const char *const format_names[] = {EACH_FORMAT(NAME) NULL};
