# make              build, emit, report, simulate and make the bitstream
# make test         run every test
# make sim verify synth bitstream prog lint bench bench-fpga clean
# Settings go on the command line: make sim CIRCUIT=policy J=2 B=4 N=20 ARCH=fpga

CIRCUIT = rest
B = 8
N = 16
J =
ARCH =
ENGINE =
# Further options for nimhdl bitstream, such as --seven-segment.
BOARD_OPTIONS =

NIMHDL = target/release/nimhdl
is_file = $(filter-out rest target multihead policy bouton recurrent shootout,$(CIRCUIT))
size = --B $(B) --N $(N)$(ARCH:%= --arch %)
member = $(if $(is_file),"$(CIRCUIT)",$(CIRCUIT) $(size)$(J:%= --j %))
game = $(strip $(size) $(ENGINE:%=--engine %) $(BOARD_OPTIONS))

.PHONY: all build emit report sim verify synth bitstream prog test lint bench bench-fpga clean
.PHONY: simulators fpga-tools test-tools always
.NOTPARALLEL:

all: simulators fpga-tools emit report sim bitstream

build: $(NIMHDL)

$(NIMHDL): always
	@$(call install,cc:g++)
	cargo build --release --locked --target-dir target

emit: $(NIMHDL)
	@mkdir -p build
	$(NIMHDL) emit $(member) -o build/$(if $(is_file),circuit,$(CIRCUIT)).v

report verify: $(NIMHDL)
	$(NIMHDL) $@ $(member)

sim: simulators $(NIMHDL)
	$(NIMHDL) sim $(member) --simulator icarus
	$(NIMHDL) sim $(member) --simulator verilator

synth: fpga-tools $(NIMHDL)
	$(NIMHDL) synth $(member)

bitstream: fpga-tools build/nim.bin

# Rewritten only when the settings differ, so that the bitstream is rebuilt exactly then.
build/nim.settings: always
	@mkdir -p build
	@echo '$(game)' | cmp -s - $@ || echo '$(game)' > $@

build/nim.bin: build/nim.settings $(NIMHDL)
	$(NIMHDL) bitstream $(game) -o $@

prog: bitstream
	$(or $(NIMHDL_ICEPROG),iceprog) build/nim.bin

test: test-tools bitstream
	NIMHDL_BITSTREAM="$(CURDIR)/build/nim.bin" cargo test --locked

lint: simulators $(NIMHDL) build/linters
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	rm -rf build/lint
	$(NIMHDL) bitstream --seven-segment --sources build/lint/game
	cd build/lint/game && verilator --lint-only -Wall --top-module icebreaker *.v
	$(NIMHDL) testbench -o build/lint/testbench > /dev/null
	cd build/lint/testbench && verilator --lint-only -Wall --timing rest_tb.v rest.v
	build/linters/bin/ruff check --no-cache .
	build/linters/bin/mypy --cache-dir build/mypy --disallow-untyped-defs --ignore-missing-imports benches

bench: test-tools build/amaranth
	@$(call install,/usr/bin/time:time)
	NIMHDL_AMARANTH_PYTHON="$(CURDIR)/build/amaranth/bin/python" cargo bench --locked --bench speed --bench proofs

bench-fpga: fpga-tools
	cargo bench --locked --bench fpga

clean:
	rm -rf build target

build/linters: wanted = ruff mypy
build/amaranth: wanted = 'amaranth[builtin-yosys]==0.5.*'
build/linters build/amaranth:
	@python3 -c 'import ensurepip' 2> /dev/null || { $(call install,python3-venv:python3-venv); }
	python3 -m venv $@ && $@/bin/pip install --quiet $(wanted) || { rm -rf $@; exit 1; }

simulators:
	@$(call install,iverilog:iverilog verilator:verilator g++:g++)

fpga-tools:
	@$(call install,yosys:yosys nextpnr-ice40:nextpnr-ice40 icepack:fpga-icestorm)

browser = $(shell command -v chromium || command -v chromium-browser || command -v google-chrome)
numpy = $(shell for python in python3 /usr/bin/python3; do $$python -c 'import numpy' 2> /dev/null && echo found; done)

test-tools: simulators fpga-tools
	@$(call install,berkeley-abc:berkeley-abc dot:graphviz $(if $(browser),,chromium:chromium) $(if $(numpy),,numpy:python3-numpy))

# Takes COMMAND:PACKAGE pairs, and installs each package whose command is missing and has no NIMHDL_ override.
define install
missing=; for pair in $(1); do \
    override=$$(printenv "NIMHDL_$$(echo "$${pair%:*}" | tr 'a-z+-' 'A-ZX_')"); \
    command -v "$${override:-$${pair%:*}}" > /dev/null || missing="$$missing $${pair#*:}"; \
done; \
if [ -z "$$missing" ]; then :; \
elif command -v apt-get > /dev/null; then \
    [ "$$(id -u)" = 0 ] && sudo= || sudo='sudo '; \
    echo "Some tools are missing. Running: $${sudo}apt-get update; $${sudo}apt-get install -y$$missing"; \
    $${sudo}apt-get update; $${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y $$missing; \
else \
    echo "Install these (by their Debian names), then run make again:$$missing" >&2; exit 2; \
fi
endef
