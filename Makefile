# A thin layer over CMake; docs/install.md lists the targets. Only those that call ensure-packages
# install any packages.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ_SECONDS ?= 300
MAKEFLAGS += --no-print-directory

# $(call build,DIRECTORY,SETTINGS,TARGETS)
define build
	@scripts/configure $(1) $(2) $(CMAKE_FLAGS)
	@cmake --build $(1) --parallel $(JOBS) --target $(3)
endef

CTEST_OPTIONS = --parallel $(JOBS) --output-on-failure --no-tests=error $(CTEST_FLAGS)
WITH_TESTS = -DBUILD_TESTING=ON
ASAN = -DCMAKE_BUILD_TYPE=RelWithDebInfo -DPERMKIT_SANITIZE=address,undefined
MINIMAL = -DPERMKIT_MINIMAL=ON
WINDOWS = $(MINIMAL) --toolchain cmake/toolchains/windows.cmake
TSAN = -DCMAKE_BUILD_TYPE=RelWithDebInfo -DPERMKIT_SANITIZE=thread
FUZZING = $(ASAN) -DPERMKIT_FUZZ=ON -DBUILD_TESTING=OFF
NPM = npm --prefix web
NODE_MODULES = web/node_modules/.package-lock.json
COVERAGE = -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS='--coverage -fprofile-update=prefer-atomic'
DEBIAN = -DBUILD_TESTING=OFF -DPERMKIT_STATIC_DEPENDENCIES=OFF -DCMAKE_INSTALL_PREFIX=/usr \
         -DPERMKIT_ZSH_COMPLETION_DIR=share/zsh/vendor-completions

# The targets share build directories and apt's lock; each build is parallel within.
.NOTPARALLEL:
.PHONY: all demo install package test test-compat test-asan test-tsan test-races test-aarch64 \
        test-no-avx test-wheel minimal windows test-windows test-32-bit check-macos web test-web \
        coverage fuzz bench lint format clean problem-packages

# Builds $(BUILD)/permkit, and all else that gets installed.
all:
ifeq ($(wildcard $(BUILD)/cmake_install.cmake),)
	@scripts/configure $(BUILD) -DBUILD_TESTING=OFF $(CMAKE_FLAGS)
else ifdef CMAKE_FLAGS
	@scripts/configure $(BUILD) $(CMAKE_FLAGS)
endif
	@cmake --build $(BUILD) --parallel $(JOBS) --target products

demo:
	@scripts/ensure-packages build
	@$(MAKE) all
	@scripts/demo $(BUILD)/permkit

# CMake takes DESTDIR from the environment. Not every shell expands the tilde of PREFIX=~/.local.
install: all
	@cmake --install $(BUILD) $(if $(PREFIX),--prefix '$(PREFIX:~/%=$(HOME)/%)')

minimal:
	@scripts/ensure-packages minimal
	$(call build,$(BUILD)-minimal,$(MINIMAL) -DBUILD_TESTING=OFF,products)

windows:
	@scripts/ensure-packages windows
	$(call build,$(BUILD)-windows,$(WINDOWS) -DBUILD_TESTING=OFF,permkit)

# Debian's Emscripten needs Debian's modules, which a Node.js from elsewhere does not look for.
web: export NODE_PATH = /usr/share/nodejs
web: $(NODE_MODULES)
	@scripts/ensure-packages web
	@emcmake scripts/configure $(BUILD)-web $(MINIMAL) $(CMAKE_FLAGS)
	@cmake --build $(BUILD)-web --parallel $(JOBS) --target engine
	@$(NPM) run --silent build '$(abspath $(BUILD)-web)'

$(NODE_MODULES): web/package-lock.json
	@scripts/ensure-packages node
	@$(NPM) ci

# One package for each problem, for DOMjudge or Kattis; docs/judging.md has the rest.
problem-packages:
	@scripts/ensure-packages build package
	@$(MAKE) all
	@scripts/assemble-packages $(BUILD)/permkit $(BUILD)/packages

package:
	@scripts/ensure-packages build package
	$(call build,$(BUILD)-package,$(DEBIAN),package)

test:
	@scripts/ensure-packages build test
	$(call build,$(BUILD),$(WITH_TESTS),all)
	@ctest --test-dir $(BUILD) $(CTEST_OPTIONS)

test-compat:
	@scripts/ensure-packages build test compat
	$(call build,$(BUILD),$(WITH_TESTS),permkit permkit_shared permkit_python)
	@PERMKIT_BUILD=$(abspath $(BUILD)) bats tests/compat

# Installs the Python package in three ways, with newer tools than Debian has.
test-wheel:
	@scripts/ensure-packages build test
	@scripts/test-wheel

# Clang has libFuzzer, and its ThreadSanitizer is twice as fast as GCC 12's.
test-asan test-tsan test-races fuzz: export CC = clang

test-asan:
	@scripts/ensure-packages build test clang
	$(call build,$(BUILD)-asan,$(WITH_TESTS) $(ASAN),all)
	@ctest --test-dir $(BUILD)-asan $(CTEST_OPTIONS)

test-tsan:
	@scripts/ensure-packages build test clang
	$(call build,$(BUILD)-tsan,$(WITH_TESTS) $(TSAN),all)
	@ctest --test-dir $(BUILD)-tsan $(CTEST_OPTIONS)

test-races:
	@scripts/ensure-packages build test clang
	$(call build,$(BUILD)-tsan,$(WITH_TESTS) $(TSAN),threaded_tests)
	@ctest --test-dir $(BUILD)-tsan --label-regex threaded $(CTEST_OPTIONS)

test-aarch64:
	@scripts/ensure-packages build test emulator aarch64
	$(call build,$(BUILD)-aarch64,$(WITH_TESTS) --toolchain cmake/toolchains/aarch64.cmake,all)
	@ctest --test-dir $(BUILD)-aarch64 $(CTEST_OPTIONS)

test-no-avx:
	@scripts/ensure-packages build test emulator
	$(call build,$(BUILD)-no-avx,$(WITH_TESTS) --toolchain cmake/toolchains/emulated-x86-64.cmake,all)
	@scripts/test-processors $(BUILD)-no-avx $(CTEST_OPTIONS)

test-windows:
	@scripts/ensure-packages windows wine
	$(call build,$(BUILD)-windows,$(WINDOWS) $(WITH_TESTS),permkit portable_tests)
	@scripts/under-wine $(BUILD)-windows ctest --test-dir $(BUILD)-windows -L portable $(CTEST_OPTIONS)

test-32-bit:
	@scripts/ensure-packages minimal i686
	$(call build,$(BUILD)-i686,$(MINIMAL) $(WITH_TESTS) --toolchain cmake/toolchains/i686.cmake,permkit portable_tests)
	@ctest --test-dir $(BUILD)-i686 -L portable $(CTEST_OPTIONS)

test-web: web minimal
	@scripts/ensure-packages browser
	@PERMKIT_BUILD='$(abspath $(BUILD))' $(NPM) test --silent

check-macos:
	@scripts/ensure-packages build
	@scripts/check-macos $(BUILD)-macos $(JOBS)

# Counts from the build itself, or from an earlier run, must not pass for the tests'.
coverage:
	@scripts/ensure-packages build test coverage
	$(call build,$(BUILD)-coverage,$(WITH_TESTS) $(COVERAGE),all)
	@find $(BUILD)-coverage -name '*.gcda' -delete
	@ctest --test-dir $(BUILD)-coverage --exclude-regex '^install/' $(CTEST_OPTIONS)
	@scripts/report-coverage $(BUILD)-coverage

fuzz:
	@scripts/ensure-packages build clang
	$(call build,$(BUILD)-fuzz,$(FUZZING),fuzzers)
	@scripts/fuzz $(BUILD)-fuzz $(FUZZ_SECONDS) $(JOBS) $(FUZZERS)

bench:
	@scripts/ensure-packages build bench
	@$(MAKE) all
	@cmake --build $(BUILD) --parallel $(JOBS) --target benchmarks
	@python3 bench/run.py --build $(BUILD) $(BENCH_FLAGS)

lint: $(NODE_MODULES)
	@scripts/ensure-packages build test lint
	@scripts/lint

format:
	@git ls-files -co --exclude-standard '*.c' '*.h' '*.cpp' | xargs clang-format -i
	@$(if $(wildcard $(NODE_MODULES)),$(NPM) run --silent format)

clean:
	rm -rf $(BUILD) $(addprefix $(BUILD)-,package wheel free-threaded lint asan tsan aarch64 no-avx coverage fuzz \
	    minimal windows i686 macos web) web/node_modules
