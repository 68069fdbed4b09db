/* Tests of `championship`. In most shapes each name is made without regard to the others, so the
 * hard ones use few letters, and even a handful of names are likely to clash. */
#include "problems/championship/championship.h"

#include "problems/collisions.h"
#include "support/pages.h"

#include <inttypes.h>

/* Writes at most LONGEST_TEAM_NAME letters, and returns how many of them are the name. */
typedef size_t name_fn(struct pk_rng *rng, char *name);

static bool write_teams(struct generation *job, name_fn *draw_name) {
    output_format(job->output, "%" PRIu32 "\n", job->n);
    for (uint32_t team = 0; team < job->n && !job->output->error; team++) {
        char line[LONGEST_TEAM_NAME + 1];
        size_t length = draw_name(&job->rng, line);
        line[length] = '\n';
        output_bytes(job->output, line, length + 1);
    }
    return true;
}

static void draw_letters(struct pk_rng *rng, char *letters, size_t count, uint32_t alphabet) {
    for (size_t i = 0; i < count; i++)
        letters[i] = (char)('a' + pk_rng_below(rng, alphabet));
}

static size_t random_name(struct pk_rng *rng, char *name) {
    size_t length = draw_between(rng, 1, LONGEST_TEAM_NAME);
    draw_letters(rng, name, length, ALPHABET);
    return length;
}

/* The word starts with its middle letter, so a prefix belongs now before a longer one, now
 * after. */
static size_t prefix_name(struct pk_rng *rng, char *name) {
    static const char word[LONGEST_TEAM_NAME + 1] = "babcbbabacbcbabbcaba";
    memcpy(name, word, LONGEST_TEAM_NAME);
    return draw_between(rng, 1, LONGEST_TEAM_NAME);
}

static size_t power_name(struct pk_rng *rng, char *name) {
    enum { LONGEST_ROOT = 4 };
    uint32_t root = draw_between(rng, 1, LONGEST_ROOT);
    draw_letters(rng, name, root, 2);
    for (size_t i = root; i < LONGEST_TEAM_NAME; i++)
        name[i] = name[i - root];
    return (size_t)root * draw_between(rng, 1, LONGEST_TEAM_NAME / root);
}

/* Each Fibonacci word is the two before it joined: a, ab, aba, abaab. Half have a and b swapped. */
static size_t fibonacci_name(struct pk_rng *rng, char *name) {
    static const char *const longest[] = {"abaababaabaab", "babbababbabba"};
    static const size_t lengths[] = {1, 2, 3, 5, 8, 13};
    const char *word = longest[pk_rng_below(rng, COUNT_OF(longest))];
    size_t length = lengths[pk_rng_below(rng, COUNT_OF(lengths))];
    memcpy(name, word, length);
    return length;
}

/* Repeated, aa..ab and aa..aba agree for as long as any two names of their lengths can. */
static size_t late_name(struct pk_rng *rng, char *name) {
    uint32_t run = draw_between(rng, LONGEST_TEAM_NAME - 4, LONGEST_TEAM_NAME - 2);
    memset(name, 'a', LONGEST_TEAM_NAME);
    name[run] = 'b';
    return draw_between(rng, run + 1, run + 2);
}

/* One letter, or a run of it with another at the end. */
static size_t lopsided_name(struct pk_rng *rng, char *name) {
    uint32_t length =
        pk_rng_below(rng, 2) ? 1 : draw_between(rng, LONGEST_TEAM_NAME - 3, LONGEST_TEAM_NAME);
    memset(name, 'b', length);
    if (length > 1)
        name[length - 1] = pk_rng_below(rng, 2) ? 'a' : 'c';
    return length;
}

static size_t equal_name(struct pk_rng *rng, char *name) {
    (void)rng;
    memset(name, 'z', LONGEST_TEAM_NAME);
    return LONGEST_TEAM_NAME;
}

static size_t binary_name(struct pk_rng *rng, char *name) {
    size_t length = draw_between(rng, 1, LONGEST_TEAM_NAME);
    draw_letters(rng, name, length, 2);
    return length;
}

/* As late_name(), with runs of any length and either letter the greater. So of two names that a
 * short key cannot tell apart, now the longer belongs first and now the shorter. */
static size_t run_name(struct pk_rng *rng, char *name) {
    static const char letter_pairs[][2] = {{'a', 'b'}, {'b', 'a'}, {'y', 'z'}, {'z', 'y'}};
    const char *letters = letter_pairs[pk_rng_below(rng, COUNT_OF(letter_pairs))];
    uint32_t run = draw_between(rng, 1, LONGEST_TEAM_NAME - 2);
    memset(name, letters[0], LONGEST_TEAM_NAME);
    name[run] = letters[1];
    return draw_between(rng, run + 1, run + 2);
}

/* A run of a or of z, as short or as long as can be. One in four ends in the next letter inward. */
static size_t extreme_name(struct pk_rng *rng, char *name) {
    static const char *const letter_pairs[] = {"ab", "zy"};
    static const size_t lengths[] = {1, LONGEST_TEAM_NAME - 1, LONGEST_TEAM_NAME,
                                     LONGEST_TEAM_NAME};
    const char *letters = letter_pairs[pk_rng_below(rng, COUNT_OF(letter_pairs))];
    size_t length = lengths[pk_rng_below(rng, COUNT_OF(lengths))];
    memset(name, letters[0], length);
    name[length - 1] = letters[pk_rng_below(rng, 4) == 0];
    return length;
}

/* Rivals are two names of p and q letters whose repetitions agree for p + q - gcd(p, q) - 1
 * letters. By the theorem of Fine and Wilf, names that agree for one more agree for ever.
 *
 * If x and y are rivals then so are x and xy, which reduces the lengths as in Euclid's algorithm.
 */
static void spell_rivals(char *x, size_t p, char *y, size_t q, const char letters[2]) {
    if (p == q) {
        memset(x, letters[0], p);
        memset(y, letters[0], q);
        y[q - 1] = letters[1];
    } else if (p < q) {
        spell_rivals(x, p, y + p, q - p, letters);
        memcpy(y, x, p);
    } else {
        spell_rivals(x + q, p - q, y, q, letters);
        memcpy(x, y, q);
    }
}

/* Every length for the first name, with every length for the second, and either name the lesser. */
enum { RIVALRIES = LONGEST_TEAM_NAME * LONGEST_TEAM_NAME * 2, ALL_RIVALS = 2 * RIVALRIES };

static void draw_two_letters(struct pk_rng *rng, char letters[2]) {
    do
        draw_letters(rng, letters, 2, ALPHABET);
    while (letters[0] == letters[1]);
}

/* The same reduction, but it may stop early, and ends in random names. */
static void spell_near_rivals(struct pk_rng *rng, char *x, size_t p, char *y, size_t q) {
    enum { LETTERS = 3, STEPS_TO_A_STOP = 5 };
    if (p > q) {
        spell_near_rivals(rng, y, q, x, p);
    } else if (p == q || pk_rng_below(rng, STEPS_TO_A_STOP) == 0) {
        draw_letters(rng, x, p, LETTERS);
        draw_letters(rng, y, q, LETTERS);
    } else {
        spell_near_rivals(rng, x, p, y + p, q - p);
        memcpy(y, x, p);
    }
}

/* A sort key that repeats names too little to order some input also misorders one of these pairs,
 * whether its ties go by length or by place. The later rounds are for a key that loses a bit of
 * some letter, and for one that is filled up with something other than the repetition. */
static bool write_rivals(struct generation *job) {
    enum { ROUND_REVERSED = 1, ROUND_OF_ANY_LETTERS, FIRST_NEAR_ROUND };
    uint32_t rivalries[RIVALRIES];
    for (uint32_t i = 0; i < RIVALRIES; i++)
        rivalries[i] = i;
    pk_rng_shuffle(&job->rng, rivalries, RIVALRIES);
    output_format(job->output, "%" PRIu32 "\n", job->n);
    for (uint64_t team = 0; team < job->n && !job->output->error; team += 2) {
        const uint32_t rivalry = rivalries[team / 2 % RIVALRIES];
        const size_t p = rivalry / 2 / LONGEST_TEAM_NAME + 1,
                     q = rivalry / 2 % LONGEST_TEAM_NAME + 1;
        char letters[2] = {rivalry % 2 ? 'b' : 'a', rivalry % 2 ? 'a' : 'b'};
        const uint64_t round = team / ALL_RIVALS;
        if (round == ROUND_OF_ANY_LETTERS)
            draw_two_letters(&job->rng, letters);
        char names[2][LONGEST_TEAM_NAME + 1] = {""};
        if (round < FIRST_NEAR_ROUND)
            spell_rivals(names[0], p, names[1], q, letters);
        else
            spell_near_rivals(&job->rng, names[0], p, names[1], q);
        output_format(job->output, "%s\n", names[round == ROUND_REVERSED]);
        if (team + 1 < job->n)
            output_format(job->output, "%s\n", names[round != ROUND_REVERSED]);
    }
    return true;
}

/* The two names of a pair share a random start, so any sort must compare them with each other. */
static bool write_colliding(struct generation *job) {
    enum { PER_HASH = 4, START_LENGTH = LONGEST_TEAM_NAME - STEM_LENGTH };
    uint64_t pairs[COMMON_HASHES][2] = {0};
    for (size_t hash = 0; hash < COMMON_HASHES && hash * PER_HASH < job->n; hash++)
        if (!find_collision(&job->rng, hash, pairs[hash]))
            return false;
    output_format(job->output, "%" PRIu32 "\n", job->n);
    char line[LONGEST_TEAM_NAME + 1] = {[LONGEST_TEAM_NAME] = '\n'};
    for (uint32_t team = 0; team < job->n && !job->output->error; team++) {
        const uint32_t round = team / PER_HASH / COMMON_HASHES;
        const uint64_t stem = pairs[team / PER_HASH % COMMON_HASHES][(team + round) % 2];
        if (team % 2 == 0)
            draw_letters(&job->rng, line, START_LENGTH, ALPHABET);
        spell_word(line + START_LENGTH, team % PER_HASH >= 2 ? reversed_word(stem) : stem);
        output_bytes(job->output, line, sizeof line);
    }
    return true;
}

/* The name is the number in base 26, padded to the full length. */
static void write_numbered_name(struct output *output, uint32_t number) {
    char line[LONGEST_TEAM_NAME + 1] = {[LONGEST_TEAM_NAME] = '\n'};
    for (size_t i = LONGEST_TEAM_NAME; i-- > 0; number /= ALPHABET)
        line[i] = (char)('a' + number % ALPHABET);
    output_bytes(output, line, sizeof line);
}

static bool write_counting(struct generation *job, bool ascends) {
    output_format(job->output, "%" PRIu32 "\n", job->n);
    for (uint32_t team = 0; team < job->n && !job->output->error; team++)
        write_numbered_name(job->output, ascends ? team : job->n - 1 - team);
    return true;
}

static void swap_ranks(uint32_t *ranks, size_t i, size_t j) {
    uint32_t rank = ranks[i];
    ranks[i] = ranks[j];
    ranks[j] = rank;
}

/* Runs a quicksort with the middle pivot backward from sorted names, so that each of its first
 * splits takes off three unsorted names: at the left end, and later at the right. That overflows a
 * small stack. The depth is bounded, since such a quicksort is right and should not be too slow. */
static bool write_deep(struct generation *job) {
    enum { DEEPEST = 100, PART = 3 };
    uint32_t *ranks = pk_pages_new(job->n, sizeof *ranks);
    if (!ranks)
        return fail_no_memory();
    for (uint32_t team = 0; team < job->n; team++)
        ranks[team] = team;
    const size_t depth = min_size(DEEPEST, job->n / PART / 3), last = job->n - 1;
    for (size_t level = depth; level-- > 0;) {
        const size_t right = last - PART * level;
        swap_ranks(ranks, right, right - 1);
        swap_ranks(ranks, right - 2, (PART * depth + right) / 2);
    }
    for (size_t level = depth; level-- > 0;) {
        const size_t left = PART * level;
        swap_ranks(ranks, left, left + 1);
        swap_ranks(ranks, left + 2, (left + last) / 2);
    }
    output_format(job->output, "%" PRIu32 "\n", job->n);
    for (uint32_t team = 0; team < job->n && !job->output->error; team++)
        write_numbered_name(job->output, ranks[team]);
    pk_pages_free(ranks);
    return true;
}

static bool write_random(struct generation *job) {
    return write_teams(job, random_name);
}

static bool write_prefixes(struct generation *job) {
    return write_teams(job, prefix_name);
}

static bool write_powers(struct generation *job) {
    return write_teams(job, power_name);
}

static bool write_fibonacci(struct generation *job) {
    return write_teams(job, fibonacci_name);
}

static bool write_late(struct generation *job) {
    return write_teams(job, late_name);
}

static bool write_equal(struct generation *job) {
    return write_teams(job, equal_name);
}

static bool write_binary(struct generation *job) {
    return write_teams(job, binary_name);
}

static bool write_runs(struct generation *job) {
    return write_teams(job, run_name);
}

static bool write_lopsided(struct generation *job) {
    return write_teams(job, lopsided_name);
}

static bool write_extremes(struct generation *job) {
    return write_teams(job, extreme_name);
}

static bool write_ascending(struct generation *job) {
    return write_counting(job, true);
}

static bool write_descending(struct generation *job) {
    return write_counting(job, false);
}

const struct shape championship_shapes[] = {
    {"random", "Names of 1 to 20 random letters. Breaks printing each team's place.",
     .write = write_random},
    {"prefixes", "Prefixes of one word. Breaks a plain sort, and padding with any one letter.",
     .write = write_prefixes},
    {"powers", "Short words repeated, as ab and abab. Many orders are best. Breaks a map by name.",
     .write = write_powers},
    {"fibonacci",
     "Fibonacci words, whose repetitions agree beyond the longer name. Breaks a key in a double.",
     .write = write_fibonacci},
    {"late", "Names whose repetitions first differ as late as letter 38. Breaks a short sort key.",
     .write = write_late},
    {"equal", "One name of 20 letters. Breaks std::sort with <=; slow for a naive quicksort.",
     .write = write_equal},
    {"binary",
     "Random names of the letters a and b. Breaks most rules for a name that starts another.",
     .write = write_binary},
    {"runs", "Names such as aab, aaba, bba and bbab. Breaks a short key whose ties go by length.",
     .write = write_runs},
    {"lopsided", "The name b among names such as bbbbba. Breaks a key of too few repeats.",
     .write = write_lopsided},
    {"ascending", "Long names that differ only at the end, in order. Slow for a naive quicksort.",
     .write = write_ascending},
    {"descending", "The same in reverse. Slow for an insertion sort.", .write = write_descending},
    {"rivals",
     "For every two lengths, the names whose repetitions differ latest. Breaks short keys.",
     .write = write_rivals},
    {"extremes", "The least and greatest names: runs of a and of z. Breaks a sentinel.",
     .write = write_extremes},
    {"colliding",
     "Pairs of names that collide under 60 common polynomial hashes. Breaks trusting one.",
     .write = write_colliding},
    {"deep", "Takes a quicksort with the middle pivot 200 levels deep. Breaks a small stack.",
     .write = write_deep},
    {0},
};

const struct planned_test championship_suite[] = {
    {.example = "3\ndinamom\namkar\ndinamok\n", .size = 3},
    {.example = "2\nb\nba\n", .size = 2},
    TEST("random", 1),
    TEST("equal", 1),
    TEST("equal", 2),
    TEST("prefixes", 2),
    TEST("descending", 2),
    TEST("random", 3),
    TEST("prefixes", 3),
    TEST("fibonacci", 3),
    TEST("powers", 5),
    TEST("prefixes", 7),
    TEST("late", 9),
    TEST("fibonacci", 13),
    TEST("equal", 17),
    TEST("binary", 31),
    TEST("prefixes", 65),
    TEST("powers", 100),
    TEST("lopsided", 127),
    TEST("runs", 257),
    TEST("random", 1001),
    TEST("binary", 1025),
    TEST("runs", 4097),
    TEST("random", 9999),
    TEST("binary", 9999),
    TEST("random", 10000),
    TEST("prefixes", 10000),
    TEST("powers", 10000),
    TEST("fibonacci", 10000),
    TEST("late", 10000),
    TEST("equal", 10000),
    TEST("binary", 10000),
    TEST("runs", 10000),
    TEST("lopsided", 10000),
    TEST("ascending", 10000),
    TEST("descending", 10000),
    TEST("extremes", 4),
    TEST("extremes", 11),
    TEST("extremes", 50),
    TEST("rivals", 40),
    TEST("rivals", ALL_RIVALS),
    TEST("extremes", 10000),
    TEST("rivals", 10000),
    TEST("colliding", 10000),
    TEST("deep", 10000),
    {0},
};
