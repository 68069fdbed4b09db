/* A merge sort ends each half with zzzzzzzzzz, as if no title could be as great. */
#include "../right-parts.h"

static struct entry left[LIMIT + 1], right[LIMIT + 1];

static void merge_sort(struct entry *entries, size_t n) {
    if (n < 2)
        return;
    size_t half = n / 2;
    merge_sort(entries, half);
    merge_sort(entries + half, n - half);
    memcpy(left, entries, half * sizeof *entries);
    memcpy(right, entries + half, (n - half) * sizeof *entries);
    left[half] = right[n - half] = (struct entry){exact_key("zzzzzzzzzz"), 0};
    for (size_t i = 0, j = 0; i + j < n;) {
        struct entry *out = &entries[i + j];
        *out = left[i].key <= right[j].key ? left[i++] : right[j++];
    }
}

int main(void) {
    int n = read_shelf();
    for (int book = 1; book <= n; book++) {
        by_title[book - 1] = (struct entry){exact_key(titles[book]), book};
        by_card[book - 1] = (struct entry){exact_key(cards[book]), book};
    }
    merge_sort(by_title, (size_t)n);
    merge_sort(by_card, (size_t)n);
    for (int i = 0; i < n; i++)
        answer[by_title[i].book] = by_card[i].book;
    print_answer(n);
}
