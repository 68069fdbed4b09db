/* CPU quotas, read from a folder that stands in for the system's. */
#include "common/harness.h"

#include "support/system/linux/cgroup.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static int enter_new_folder(void **state) {
    static char folder[64];
    *state = mkdtemp(memcpy(folder, "/tmp/permkit-test-XXXXXX", sizeof "/tmp/permkit-test-XXXXXX"));
    return *state ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static int remove_folder(void **state) {
    return nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void make_folder(const char *path) {
    assert_int_equal(mkdir(path, 0700), 0);
}

static void save(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static uint32_t cores_for(const char *membership) {
    save("membership", membership);
    return pk_cgroup_cores("membership", ".");
}

static void the_least_quota_on_the_way_up_counts(void **state) {
    (void)state;
    make_folder("jobs");
    make_folder("jobs/a:b");
    save("jobs/a:b/cpu.max", "max 100000\n");
    assert_int_equal(cores_for("0::/jobs/a:b\n"), UINT32_MAX);
    save("jobs/cpu.max", "250000 100000\n");
    assert_int_equal(cores_for("0::/jobs/a:b\n"), 3);
    save("jobs/a:b/cpu.max", "800000 100000\n");
    assert_int_equal(cores_for("0::/jobs/a:b\n"), 3);
    save("jobs/a:b/cpu.max", "1000 100000\n");
    assert_int_equal(cores_for("0::/jobs/a:b\n"), 1);
}

static void a_container_has_its_group_at_the_root(void **state) {
    (void)state;
    save("cpu.max", "100000 50000\n");
    assert_int_equal(cores_for("0::/\n"), 2);
    assert_int_equal(cores_for("0::/a/path/on/the/host\n"), 2);
}

static void version_1_counts_if_it_has_the_processor(void **state) {
    (void)state;
    make_folder("cpu");
    make_folder("cpu/job");
    save("cpu.max", "700000 100000\n");
    save("cpu/cpu.cfs_quota_us", "-1\n");
    save("cpu/cpu.cfs_period_us", "100000\n");
    save("cpu/job/cpu.cfs_quota_us", "400000\n");
    save("cpu/job/cpu.cfs_period_us", "100000\n");
    assert_int_equal(cores_for("3:cpuset:/\n2:cpuacct,cpu:/job\n1:name=systemd:/\n0::/\n"), 4);
    assert_int_equal(cores_for("2:cpu:/\n0::/\n"), UINT32_MAX);
    assert_int_equal(cores_for("3:cpuset:/job\n2:cpuacct:/job\n0::/\n"), 7);
}

static void what_cannot_be_read_is_no_limit(void **state) {
    (void)state;
    assert_int_equal(pk_cgroup_cores("missing", "."), UINT32_MAX);
    assert_int_equal(cores_for("\nnonsense\n1:\n"), UINT32_MAX);
    static const char *const settings[] = {"", "100000", "100000 0\n", "0 100000\n"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        save("cpu.max", settings[i]);
        assert_int_equal(cores_for("0::/\n"), UINT32_MAX);
    }
    char very_long[5000] = "0::/";
    memset(very_long + 4, 'x', sizeof very_long - 5);
    assert_int_equal(cores_for(very_long), UINT32_MAX);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_least_quota_on_the_way_up_counts),
        IN_FOLDER(a_container_has_its_group_at_the_root),
        IN_FOLDER(version_1_counts_if_it_has_the_processor),
        IN_FOLDER(what_cannot_be_read_is_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
