/* Whole numbers as R, NumPy and spreadsheets write them: 3, +3, 3.0, "3" and 1e+05. */
#ifndef TEXT_WHOLE_NUMBER_H
#define TEXT_WHOLE_NUMBER_H

#include "text/decimal.h"

/* As parse_decimal(). The digits are read exactly, so 3.0000000000000000001 is no whole number. */
enum decimal_status parse_whole_number(pk_string text, uint64_t *value);

#endif
