# shellcheck shell=bash
# For the tests that go through every problem and shape.

# shapes_of PROBLEM: as the help lists them, so that a new shape is tested at once.
shapes_of() {
    permkit generate --help | sed -n "s/^  $1: \([a-z-]*\).*/\1/p" | grep .
}

# in_order_of KEY: answers `championship` by sorting on an awk expression of `name`.
in_order_of() {
    awk 'function repeated(word, size,  text) {
             while (length(text) < size) text = text word
             return substr(text, 1, size)
         }
         NR > 1 { name = $0; print '"$1"', NR - 1 }' | LC_ALL=C sort -k1,1 -k2,2n | cut -d' ' -f2
}

# by_last_card KEY: answers `cards` with one card for each value of an awk expression of `title`.
by_last_card() {
    awk 'function key(title) { return '"$1"' }
         function without_leading_a(text) { sub(/^a+/, "", text); return text }
         NR > 1 { books[NR - 1] = key($1); holders[key($2)] = NR - 1 }
         END { for (book = 1; book < NR; book++) print holders[books[book]] }'
}

# Answers "whose card is in book i?", which is the inverse of what `cards` asks.
by_owner() {
    permkit solve cards | awk '{ owners[$1] = NR } END { for (i = 1; i <= NR; i++) print owners[i] }'
}

from_first_line() {
    head -n 1 | permkit solve inversions 2>/dev/null || true
}
